"""The colours and trees of each biome."""

from dataclasses import dataclass, replace

import numpy as np

from game.content.colours import Colour
from game.content.features import Biome
from game.render.art.tints import mix

TINT_SHARE = 0.12
BLEACHED = 0.8
"""Ground whose main colour is this near to white is salt, which no tint of grass could show."""


@dataclass(frozen=True)
class Palette:
    shade: Colour = (72, 118, 56)
    grass: Colour = (108, 150, 66)
    sunlit: Colour = (146, 172, 80)
    dry: Colour = (184, 182, 104)
    road: Colour = (196, 168, 118)
    sand: Colour = (222, 204, 150)
    shallows: Colour = (98, 184, 184)
    deep: Colour = (34, 96, 150)
    forest_floor: Colour = (56, 90, 46)
    cliff: Colour = (160, 138, 108)
    mountain: Colour = (142, 138, 134)
    trees: tuple[str, ...] = ("oak_tree", "oak_tree", "pine_tree")
    flowers: tuple[Colour, ...] = ((250, 246, 226), (248, 214, 84), (226, 84, 64))
    snowy: bool = False


_BIOMES = {
    "grass_dry": Palette(
        shade=(122, 138, 68), grass=(160, 162, 82), sunlit=(190, 180, 102), dry=(212, 190, 128),
        road=(214, 180, 132), sand=(232, 212, 160), shallows=(92, 190, 184), deep=(30, 108, 152),
        forest_floor=(86, 100, 52), cliff=(186, 152, 108), mountain=(170, 146, 122),
        trees=("olive_tree", "olive_tree", "oak_tree", "cypress_tree"),
    ),
    "forest_mud": Palette(
        shade=(70, 108, 60), grass=(98, 134, 68), sunlit=(128, 152, 78), dry=(146, 138, 88),
        road=(162, 132, 94), sand=(176, 160, 116), shallows=(98, 160, 150), deep=(36, 88, 120),
        forest_floor=(52, 80, 48), cliff=(138, 126, 106), mountain=(128, 130, 128),
        trees=("pine_tree", "oak_tree", "pine_tree"), flowers=((240, 240, 226), (170, 150, 226), (240, 206, 96)),
    ),
    "soil_rocky": Palette(
        shade=(100, 124, 72), grass=(134, 146, 86), sunlit=(164, 162, 106), dry=(182, 166, 128),
        road=(200, 176, 136), sand=(208, 194, 156), forest_floor=(70, 88, 54), cliff=(156, 140, 120),
        trees=("pine_tree", "olive_tree", "pine_tree"), flowers=((244, 240, 222), (186, 140, 210), (240, 206, 96)),
    ),
    "alpine_mix": Palette(
        shade=(78, 118, 84), grass=(110, 144, 94), sunlit=(146, 166, 116), dry=(184, 190, 156),
        road=(178, 162, 134), sand=(196, 196, 182), shallows=(126, 198, 208), deep=(44, 108, 160),
        forest_floor=(54, 82, 64), cliff=(144, 140, 132), mountain=(128, 134, 146),
        trees=("pine_tree", "snowy_pine", "pine_tree"), flowers=((250, 250, 250), (110, 140, 236), (244, 220, 110)),
        snowy=True,
    ),
}  # fmt: skip
_SALT = Palette(
    shade=(196, 190, 176), grass=(216, 211, 199), sunlit=(230, 226, 216), dry=(240, 238, 232),
    road=(190, 164, 128), sand=(244, 240, 230), shallows=(140, 214, 206), deep=(52, 140, 164),
    forest_floor=(138, 138, 92), cliff=(186, 156, 122), mountain=(176, 154, 132),
    trees=("palm_tree", "olive_tree", "palm_tree"), flowers=((255, 255, 255), (250, 240, 236), (236, 244, 248)),
)  # fmt: skip


def palette_of(biome: Biome | None) -> Palette:
    if biome is None:
        return Palette()
    bleached = min(biome.grass_primary[:3], default=0) >= BLEACHED
    base = _SALT if bleached else _BIOMES.get(biome.ground_type.strip().lower(), Palette())
    return replace(
        base,
        shade=_tinted(base.shade, biome.grass_primary),
        grass=_tinted(base.grass, biome.grass_primary),
        sunlit=_tinted(base.sunlit, biome.grass_secondary),
        dry=_tinted(base.dry, biome.grass_dry),
        road=_tinted(base.road, biome.soil_color),
        cliff=_tinted(base.cliff, biome.rock_low),
        mountain=_tinted(base.mountain, biome.rock_high),
    )


def _tinted(colour: Colour, tint: tuple[float, ...]) -> Colour:
    """Takes some of the tint's hue but keeps its own brightness, so that no map turns murky."""
    if len(tint) < 3:
        return colour
    hue = np.clip(tint[:3], 0.02, 1)
    red, green, blue = (int(part) for part in np.minimum(hue * sum(colour) / hue.sum(), 255))
    return mix(colour, (red, green, blue), TINT_SHARE)
