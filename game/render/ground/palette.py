"""The colours and trees of each biome."""

from dataclasses import dataclass, replace

import numpy as np

from game.content.colours import Colour
from game.content.features import Biome
from game.render.art.tints import mix

TINT_SHARE = 0.12
BLEACHED = 0.8
"""Ground whose main colour is this near to white is salt or snow, which no tint of grass could show."""


@dataclass(frozen=True)
class Palette:
    shade: Colour = (82, 102, 60)
    grass: Colour = (108, 126, 66)
    sunlit: Colour = (136, 144, 78)
    dry: Colour = (166, 158, 98)
    road: Colour = (170, 148, 110)
    sand: Colour = (176, 162, 124)
    shallows: Colour = (82, 126, 130)
    deep: Colour = (40, 78, 100)
    forest_floor: Colour = (62, 80, 46)
    cliff: Colour = (148, 138, 112)
    mountain: Colour = (138, 132, 124)
    trees: tuple[str, ...] = ("oak_tree", "oak_tree", "pine_tree")
    flowers: tuple[Colour, ...] = ((222, 220, 196), (214, 192, 100), (196, 190, 150))
    snowy: bool = False


_BIOMES = {
    "grass_dry": Palette(
        shade=(112, 120, 68), grass=(146, 144, 84), sunlit=(170, 158, 100), dry=(190, 172, 120),
        road=(192, 164, 124), sand=(202, 184, 142), shallows=(80, 136, 136), deep=(36, 86, 110),
        forest_floor=(92, 94, 56), cliff=(174, 144, 108), mountain=(162, 140, 118),
        trees=("olive_tree", "olive_tree", "oak_tree", "cypress_tree"),
    ),
    "forest_mud": Palette(
        shade=(70, 94, 58), grass=(96, 116, 66), sunlit=(120, 132, 76), dry=(142, 136, 90),
        road=(148, 126, 96), sand=(150, 138, 106), shallows=(78, 116, 114), deep=(38, 70, 86),
        forest_floor=(56, 72, 46), cliff=(136, 126, 106), mountain=(126, 126, 122),
        trees=("pine_tree", "oak_tree", "pine_tree"), flowers=((212, 212, 196), (156, 148, 176), (204, 186, 108)),
    ),
    "soil_rocky": Palette(
        shade=(94, 110, 70), grass=(124, 132, 84), sunlit=(148, 146, 100), dry=(168, 156, 120),
        road=(180, 160, 128), sand=(184, 172, 140), forest_floor=(74, 84, 54), cliff=(154, 140, 120),
        trees=("pine_tree", "olive_tree", "pine_tree"), flowers=((218, 214, 196), (164, 142, 170), (208, 188, 108)),
    ),
    "alpine_mix": Palette(
        shade=(78, 102, 74), grass=(106, 126, 86), sunlit=(134, 144, 102), dry=(162, 162, 128),
        road=(160, 148, 124), sand=(166, 164, 150), shallows=(92, 138, 146), deep=(42, 84, 112),
        forest_floor=(58, 76, 58), cliff=(144, 138, 126), mountain=(134, 132, 128),
        trees=("pine_tree", "snowy_pine", "pine_tree"), flowers=((226, 228, 224), (136, 150, 190), (210, 198, 120)),
        snowy=True,
    ),
}  # fmt: skip
_SALT = Palette(
    shade=(186, 178, 162), grass=(208, 202, 192), sunlit=(218, 213, 202), dry=(228, 224, 216),
    road=(182, 160, 128), sand=(226, 220, 206), shallows=(120, 170, 168), deep=(58, 116, 134),
    forest_floor=(138, 134, 96), cliff=(180, 152, 120), mountain=(170, 150, 128),
    trees=("palm_tree", "olive_tree", "palm_tree"), flowers=((244, 244, 240), (240, 232, 226), (228, 234, 236)),
)  # fmt: skip
_SNOW = replace(
    _BIOMES["alpine_mix"], shade=(164, 178, 190), grass=(192, 202, 210), sunlit=(210, 217, 222), dry=(224, 229, 232),
    road=(158, 148, 134), sand=(196, 204, 208), forest_floor=(132, 148, 148), cliff=(132, 130, 128),
    trees=("snowy_pine", "snowy_pine", "pine_tree"), flowers=((240, 244, 248), (226, 232, 240), (214, 222, 230)),
)  # fmt: skip


def palette_of(biome: Biome | None) -> Palette:
    if biome is None:
        return Palette()
    base = _BIOMES.get(biome.ground_type.strip().lower(), Palette())
    if min(biome.grass_primary[:3], default=0) >= BLEACHED:
        base = _SNOW if base.snowy else _SALT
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
