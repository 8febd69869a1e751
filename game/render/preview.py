"""A small picture of a whole map."""

from dataclasses import replace

import numpy as np
import pygame
from scipy import ndimage

from game.content.features import Biome
from game.render.art.scenery import ScenerySprites
from game.render.art.tints import darker
from game.render.camera import ZOOMS
from game.render.ground.painter import GroundPainter
from game.terrain.ground import PROP_YIELDS, Ground, listed_fords

FEWEST_TILES = 200
"""A large map is thinned to about this many tiles a side, or to half the picture's pixels if that is more."""
PROP_SPRITE_ZOOM = 3


def map_picture(ground: Ground, biome: Biome | None, size: tuple[int, int]) -> pygame.Surface:
    """As large as fits in `size`, with the map's own proportions. The picture's edges are the map's."""
    scale = min(size[0] / ground.width, size[1] / ground.height)
    fitted = max(round(ground.width * scale), 1), max(round(ground.height * scale), 1)
    stride = max(max(ground.surface.shape) // max(FEWEST_TILES, max(fitted) // 2), 1)
    stride = min(stride, max(min(ground.surface.shape) // 2, 1))
    zoom = next((zoom for zoom in ZOOMS if zoom >= scale * stride), ZOOMS[-1])
    scenery = ScenerySprites()
    painter = GroundPainter(_thinned(ground, stride), biome, scenery, detail=8 if zoom <= 8 else 16)
    picture = painter.whole(zoom)
    across, down = picture.width / ground.width, picture.height / ground.height
    for prop in np.argsort(ground.prop_z).tolist():
        kind, x, y = (
            str(ground.prop_kind[prop]),
            (ground.prop_x[prop] + 0.5) * across,
            (ground.prop_z[prop] + 0.5) * down,
        )
        if across >= PROP_SPRITE_ZOOM:
            sprite, anchor = scenery.prop(kind, round(across), prop)
            picture.blit(sprite, (x - anchor[0], y - anchor[1]))
        elif kind in PROP_YIELDS:
            colour = (
                painter.palette.forest_floor if PROP_YIELDS[kind] == "wood" else darker(painter.palette.mountain, 0.1)
            )
            picture.fill(colour, (x, y, max(round(across * 1.3), 1), max(round(across * 1.3), 1)))
    return pygame.transform.smoothscale(picture, fitted)


def _thinned(ground: Ground, stride: int) -> Ground:
    if stride == 1:
        return ground
    kept = slice(stride // 2, None, stride), slice(stride // 2, None, stride)
    bridges = ground.bridges / (stride, stride, 1, 1, stride, stride) + (0, 0, 0, 0, 0.5, 0.5)
    # Roads are thinner than the stride, and would fall apart if they were only sampled.
    road = ndimage.maximum_filter(ground.road, max(stride - 1, 1))[kept]
    fords = listed_fords(ground.ford_numbers[kept])
    return replace(
        ground, surface=ground.surface[kept], road=road, forest=ground.forest[kept], bridges=bridges, ford_tiles=fords
    )
