"""Paints a chunk's earth, water and rock. Each layer is a field, roughened by noise and looked up in a gradient."""

from collections.abc import Generator, Iterator

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.tints import darker, lighter, mix
from game.render.ground.noise import Grain, Textures, enlarge
from game.render.ground.palette import Palette
from game.render.ground.survey import Field, Survey

SHADOW: Colour = (20, 22, 40)
SUNLIGHT: Colour = (255, 244, 208)
FOAM: Colour = (236, 248, 240)
SNOW: Colour = (240, 245, 252)
FACE_HEIGHT = 0.75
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

    def picture(self, values: np.ndarray) -> pygame.Surface:
        pixels = self._table.take(((values - self.start) * self._scale).astype(np.intp), mode="clip")
        return pygame.image.frombuffer(pixels.data, (values.shape[1], values.shape[0]), "BGRA")


class Paints:
    def __init__(self, palette: Palette) -> None:
        road, sand, cliff, mountain = palette.road, palette.sand, palette.cliff, palette.mountain
        self.grass = Gradient(
            (-1.3, darker(palette.shade, 0.14), 1), (-0.6, palette.shade, 1), (-0.05, palette.grass, 1),
            (0.45, palette.sunlit, 1), (0.95, palette.dry, 1), (1.4, mix(palette.dry, road, 0.7), 1),
        )  # fmt: skip
        soil = mix(road, palette.dry, 0.35)
        self.soil = Gradient((0.45, soil, 0), (0.72, soil, 0.22), (0.86, darker(soil, 0.08), 0.6), (1.3, soil, 0.75))
        self.forest = Gradient((-0.9, palette.forest_floor, 0), (0.2, palette.forest_floor, 0.7),
                               (1.9, darker(palette.forest_floor, 0.25), 0.95))  # fmt: skip
        self.road = Gradient(
            (-0.7, palette.dry, 0), (-0.14, palette.dry, 0.3), (0, darker(road, 0.22), 0.85), (0.2, road, 0.95),
            (0.45, lighter(road, 0.1), 1), (0.66, darker(road, 0.07), 1), (0.9, lighter(road, 0.12), 1),
            (1.8, road, 1),
        )  # fmt: skip
        self.water = Gradient(
            (-0.95, sand, 0), (-0.66, sand, 0.3), (-0.56, sand, 0.92), (-0.26, sand, 1), (-0.05, darker(sand, 0.24), 1),
            (0.01, FOAM, 1), (0.05, FOAM, 1), (0.11, mix(palette.shallows, sand, 0.35), 1), (0.4, palette.shallows, 1),
            (0.48, mix(palette.shallows, FOAM, 0.2), 1), (0.58, mix(palette.shallows, palette.deep, 0.14), 1),
            (1.9, mix(palette.shallows, palette.deep, 0.66), 1), (4, palette.deep, 1),
            (5.6, darker(palette.deep, 0.14), 1),
        )  # fmt: skip
        bed = mix(palette.shallows, sand, 0.42)
        self.shoal = Gradient(
            (-0.9, palette.shallows, 0), (-0.1, palette.shallows, 0.8), (0.25, bed, 0.95), (1.5, bed, 1)
        )
        gravel = mix(darker(sand, 0.25), palette.shallows, 0.25)
        self.gravel = Gradient(
            (-1, darker(palette.shallows, 0.12), 0.85),
            (-0.05, palette.shallows, 0),
            (0.05, gravel, 0),
            (1, gravel, 0.8),
        )
        self.riffles = Gradient((0.3, FOAM, 0), (0.55, FOAM, 0.75), (1, FOAM, 0.95))
        self.scree = Gradient((-1.0, cliff, 0), (-0.1, darker(cliff, 0.1), 0.55), (0.1, cliff, 1))
        self.scrub = Gradient((0.1, palette.shade, 0), (0.24, palette.shade, 0.6), (0.8, palette.grass, 0.8))
        peak = SNOW if palette.snowy else lighter(mountain, 0.3)
        self.mountain = Gradient((0.2, mountain, 0), (0.8, mountain, 1), (1.85, mountain, 1), (1.95, peak, 1))
        self.face = Gradient((0, darker(cliff, 0.45), 0), (1, darker(cliff, 0.45), 0.62))
        self.light = Gradient((-1.3, SHADOW, 0.8), (-0.001, SHADOW, 0), (0.001, SUNLIGHT, 0), (1.3, SUNLIGHT, 0.6))


class Canvas:
    """One square chunk being painted."""

    def __init__(
        self, survey: Survey, paints: Paints, textures: Textures, left: int, top: int, tiles: int, zoom: int
    ) -> None:
        self._survey, self._paints, self._zoom = survey, paints, zoom
        self._square = left, top, tiles
        self._wide_grain = textures.grain(zoom, left, top, tiles)
        self._grain = Grain(*(self._shifted(texture) for texture in self._wide_grain))
        self.picture = pygame.Surface((tiles * zoom, tiles * zoom), 0, 32)

    def paint(self) -> Iterator[None]:
        """Pauses between layers, so that the work can be spread over frames."""
        survey, paints, grain = self._survey, self._paints, self._grain
        wobble, blades, grit = _scaled(grain.wobble, 1), _scaled(grain.blades, 1), _scaled(grain.grit, 1)
        tone = self._pixels(survey.tone) + 0.24 * wobble + 0.24 * blades
        light = self._pixels(survey.light) + 0.05 * blades
        if self._reaches(survey.rise, 0.02):
            self._hill(tone, light, 0.2 * wobble + 0.12 * blades)
            yield
        self._lay(paints.grass, tone)
        if self._reaches(survey.bare, 0.4):
            self._lay(paints.soil, self._pixels(survey.bare) + 0.14 * wobble + 0.16 * blades)
        if self._reaches(survey.forest, -1.3):
            self._lay(paints.forest, self._pixels(survey.forest) + 0.5 * wobble + 0.4 * blades)
        yield
        if self._reaches(survey.road, -1.1):
            road = self._pixels(survey.road) + 0.24 * wobble + 0.14 * blades
            self._lay(paints.road, road)
            light += np.clip(road * 4, 0, 1) * (0.09 * grit + 0.06 * wobble - 0.05 * blades)
        if self._reaches(survey.water, -1.2):
            water = self._pixels(survey.water) + 0.11 * wobble + 0.03
            ripples = _scaled(grain.ripples, 1)
            self._lay(paints.water, water + np.clip(water - 0.5, 0, 1.6) * 0.34 * ripples)
            light += np.clip(water * 4 + 1, 0, 1) * (np.maximum(ripples - 0.45, 0) * 0.45 - light)
            if self._reaches(survey.ford, -1.1):
                yield
                self._ford(water, wobble, grit, ripples)
        if self._reaches(survey.crag, -1.3):
            yield
            light = yield from self._crags(light, wobble, grit)
        self._lay(paints.light, light)

    def _ford(self, water: np.ndarray, wobble: np.ndarray, grit: np.ndarray, ripples: np.ndarray) -> None:
        """Gravel shows through pale water, which breaks white over it and along the drop into the deep."""
        paints, ford = self._paints, self._pixels(self._survey.ford) + 0.3 * wobble
        afloat = np.clip(water * 5 - 0.4, 0, 1)
        inside = afloat * np.clip(ford * 3, 0, 1)
        self._lay(paints.shoal, (ford + 1) * afloat - 1)
        self._lay(paints.gravel, inside * (0.9 * wobble + _scaled(self._grain.facets, 0.4) + 0.35 * grit))
        drop = np.clip(1 - np.abs(ford) * 3.5, 0, 1)
        self._lay(paints.riffles, inside * 0.85 * ripples + afloat * drop * (0.4 + 0.5 * ripples))

    def _hill(self, tone: np.ndarray, light: np.ndarray, roughness: np.ndarray) -> None:
        """Adds a sunny top with a grassy lip, and low turf steps that climb the ramps to it."""
        top = self._pixels(self._survey.top) + roughness
        inside = np.clip(top * 7 + 0.5, 0, 1)
        rise = self._pixels(self._survey.rise)
        tone += 0.3 * inside + 0.2 * rise
        light += 0.2 * inside * np.clip(1 - top * 2.2, 0, 1) - 0.24 * (1 - inside) * np.clip(1 + top, 0, 1)
        climb = rise * 4.5 + 0.5 * roughness
        tread = climb - np.floor(climb)
        steps = np.minimum(tread * tread, (1 - tread) * 9) - 0.3
        light -= self._pixels(self._survey.ramp) * (1 - inside) * steps * 0.2

    def _crags(self, light: np.ndarray, wobble: np.ndarray, grit: np.ndarray) -> Generator[None, None, np.ndarray]:
        """Rock climbs in ledges, each with a face on its south side. Returns the lighting with theirs added."""
        survey, paints, zoom = self._survey, self._paints, self._zoom
        jagged = _scaled(self._wide_grain.blocks, 0.2) + _scaled(self._wide_grain.wobble, 0.14)
        outline = self._pixels(survey.crag, 1) + jagged * 0.8
        wide_rock = np.clip(outline * (zoom * 0.7) + 0.5, 0, 1)
        steps = np.maximum(self._pixels(survey.ledges, 1) + jagged * 1.5 + 0.35, 0)
        whole = np.floor(steps)
        level = (whole + np.minimum((steps - whole) * max(zoom * 0.9, 1) * (whole > 0), 1)).clip(1) * wide_rock
        rock = self._shifted(wide_rock)
        plateau = 0 * level
        if self._reaches(survey.top, -1.3):
            plateau = np.clip((self._pixels(survey.top, 1) - jagged * 0.8) * 2 + 1.6, 0, 1) * (1 - wide_rock)
            # Where no rock is near, the top runs into a ramp, and must show no edge.
            plateau *= np.clip(outline * 2 + 2.4, 0, 1)
            level += plateau * 40
        yield
        here = self._shifted(level)

        def above(right: float, down: float) -> np.ndarray:
            return np.clip(here - self._shifted(level, right, down), 0, 1)

        def below(right: float, down: float) -> np.ndarray:
            return np.clip(self._shifted(level, right, down) - here, 0, 1)

        bare = 1 - self._shifted(plateau)
        shaded = np.maximum(rock, np.clip(-self._pixels(survey.top) * 3 - 2.8, 0, 1))
        face = np.maximum(above(0.12, FACE_HEIGHT), self._shifted(plateau, 0, -FACE_HEIGHT)) * rock
        self._lay(paints.scree, self._shifted(outline) + (1 - rock) * (0.3 * grit - 2 * (1 - bare)) + 0.1 * rock)
        facets = _scaled(self._grain.facets, 1)
        self._lay(
            paints.scrub, (0.6 * wobble + 0.25 * grit - 0.3 * facets + 0.7 * self._pixels(survey.bare)) * (rock - face)
        )
        if self._reaches(survey.massif, 0.2):
            self._lay(paints.mountain, (self._pixels(survey.massif) + 0.3 * wobble) * rock - 0.5 * face * facets)
        self._lay(paints.face, face * min(zoom / 5, 1))
        yield

        relief = (rock - face) * (0.3 * facets + 0.5 * above(-0.08, -0.08) + 0.5 * above(0.02, FACE_HEIGHT + 0.1))
        relief += face * (_scaled(self._grain.strata, 0.42) + 0.14 * facets - 0.22 * above(0.06, 0.28))
        relief -= shaded * (0.26 * below(-0.42, -0.3) + 0.2 * below(-0.18, -0.12) + 0.36 * below(0.04, 0.05))
        relief += (1 - bare) * (
            0.45 * self._shifted(wide_rock, 0.06, 0.14) + 0.3 * self._shifted(wide_rock, -0.1, -0.1)
        )
        return light * (1 - rock) + rock * (self._pixels(survey.crag_light) + 0.06 * grit) + relief * min(zoom / 5, 1)

    def _reaches(self, field: Field, value: float) -> bool:
        return bool(field.near(*self._square).max() > value)

    def _pixels(self, field: Field, margin: int = 0) -> np.ndarray:
        return enlarge(field.near(*self._square, margin), self._zoom)

    def _shifted(self, wide: np.ndarray, right: float = 0, down: float = 0) -> np.ndarray:
        """The chunk's part of an array with a margin of one tile, looked up this many tiles away."""
        x, y, side = round((1 + right) * self._zoom), round((1 + down) * self._zoom), self._square[2] * self._zoom
        return wide[y : y + side, x : x + side]

    def _lay(self, gradient: Gradient, values: np.ndarray) -> None:
        self.picture.blit(gradient.picture(values))


def _scaled(texture: np.ndarray, amplitude: float) -> np.ndarray:
    return texture * np.float32(amplitude / 127)
