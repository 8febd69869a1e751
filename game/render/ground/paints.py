"""The gradients in which a biome's ground is painted."""

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.tints import darker, lighter, mix
from game.render.ground.palette import Palette

SHADOW: Colour = (16, 22, 32)
SUNLIGHT: Colour = (255, 240, 176)
FOAM: Colour = (226, 234, 224)
SNOW: Colour = (240, 242, 246)
SHADED_SNOW: Colour = (128, 144, 176)
GRADIENT_STEPS = 1024


class Gradient:
    """Colours for a range of values. Each stop is a value, a colour and an opacity."""

    def __init__(self, *stops: tuple[float, Colour, float]) -> None:
        self.start, end = stops[0][0], stops[-1][0]
        self._scale = (GRADIENT_STEPS - 1) / (end - self.start)
        values, at = np.linspace(self.start, end, GRADIENT_STEPS), [stop[0] for stop in stops]
        channels = np.array([(*colour[::-1], 255 * opacity) for _, colour, opacity in stops]).T
        table = np.stack([np.interp(values, at, channel) for channel in channels], axis=1)
        self._table = table.round().astype(np.uint8).view(np.uint32).ravel()

    def picture(self, values: np.ndarray, opacity: np.ndarray | None = None) -> pygame.Surface:
        """`opacity`, from 0 to 1, takes the place of the stops' own."""
        pixels = self._table.take(((values - self.start) * self._scale).astype(np.intp), mode="clip")
        if opacity is not None:
            pixels.view(np.uint8)[:, 3::4] = opacity * 255
        return pygame.image.frombuffer(pixels.data, (values.shape[1], values.shape[0]), "BGRA")


class Paints:
    def __init__(self, palette: Palette) -> None:
        road, sand, shallows, deep = palette.road, palette.sand, palette.shallows, palette.deep
        shade, grass, sunlit = palette.shade, palette.grass, palette.sunlit
        # Two quick changes give patches of lush and of dry grass an edge.
        self.grass = Gradient(
            (-1.4, darker(shade, 0.2), 1), (-0.72, shade, 1), (-0.3, mix(shade, grass, 0.6), 1), (-0.2, grass, 1),
            (0.1, mix(grass, sunlit, 0.3), 1), (0.3, sunlit, 1), (0.95, palette.dry, 1),
            (1.6, lighter(palette.dry, 0.14), 1),
        )  # fmt: skip
        soil = darker(mix(road, palette.dry, 0.2), 0.05)
        self.soil = Gradient(
            (0.3, palette.dry, 0), (0.62, palette.dry, 0.32), (0.8, soil, 0.55), (1.05, soil, 0.8), (1.6, road, 0.9)
        )
        floor = palette.forest_floor
        self.forest = Gradient((-0.9, floor, 0), (0.2, floor, 0.6), (1.9, mix(floor, darker(road, 0.5), 0.5), 0.9))
        self.road = Gradient(
            (-0.9, palette.dry, 0), (-0.25, palette.dry, 0.3), (0.05, soil, 0.5), (0.3, mix(soil, road, 0.5), 0.88),
            (0.8, road, 0.96), (1.8, lighter(road, 0.05), 0.96),
        )  # fmt: skip
        mud = darker(mix(sand, road, 0.5), 0.42)
        self.water = Gradient(
            (-1, mud, 0), (-0.78, mud, 0.22), (-0.62, darker(sand, 0.12), 0.75), (-0.36, sand, 0.92),
            (-0.16, mix(sand, mud, 0.7), 1), (-0.02, darker(mud, 0.14), 1), (0.02, mix(shallows, FOAM, 0.3), 1),
            (0.07, mix(shallows, mud, 0.25), 1), (0.4, shallows, 1), (1.5, mix(shallows, deep, 0.66), 1),
            (3.4, deep, 1), (5.6, darker(deep, 0.16), 1),
        )  # fmt: skip
        bed = lighter(mix(shallows, sand, 0.26), 0.19)
        self.bed = Gradient(
            (-1.2, darker(shallows, 0.08), 1), (-0.5, lighter(shallows, 0.16), 1), (0.1, bed, 1),
            (0.55, lighter(mix(shallows, sand, 0.55), 0.16), 1), (0.68, darker(mix(sand, bed, 0.3), 0.14), 1),
            (0.85, sand, 1), (1.5, lighter(sand, 0.3), 1),
        )  # fmt: skip
        self.riffles = Gradient((0.3, FOAM, 0), (0.6, FOAM, 0.5), (1, FOAM, 0.85))
        self.cliff, self.mountain = _rock(palette.cliff), _rock(palette.mountain)
        self.scrub = Gradient((-1.5, darker(floor, 0.6), 1), (0, floor, 1), (1.3, palette.sunlit, 1))
        self.snow = Gradient((-1, SHADED_SNOW, 1), (0.3, SNOW, 1)) if palette.snowy else None
        self.light = Gradient((-1.3, SHADOW, 0.85), (-0.001, SHADOW, 0), (0.001, SUNLIGHT, 0), (1.3, SUNLIGHT, 0.6))


def _rock(colour: Colour) -> Gradient:
    """From a crevice to a sunlit edge: cool in the shade and warm in the light."""
    return Gradient(
        (-1.7, mix(colour, SHADOW, 0.86), 1), (-0.7, mix(colour, (30, 32, 44), 0.56), 1), (0, darker(colour, 0.1), 1),
        (0.6, lighter(colour, 0.2), 1), (1.4, lighter(colour, 0.52), 1),
    )  # fmt: skip
