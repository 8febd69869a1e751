"""Turns a map's tiles into smooth fields, from which any zoom is painted."""

import numpy as np
from scipy import ndimage

from game.render.ground.noise import APRON, clouds
from game.terrain.ground import Ground, Surface

BORDER = APRON + 1
LEDGE_WIDTH = 1.6
LEDGE_GROWTH = 9
SNOW_DEPTH = 11


class Field:
    """One value a tile, continued beyond the map's edges."""

    def __init__(self, values: np.ndarray) -> None:
        self._values = np.pad(values.astype(np.float16), BORDER, "edge")

    def near(self, left: int, top: int, tiles: int, margin: int = 0) -> np.ndarray:
        """The samples that a square of tiles and its margin, 0 or 1, are enlarged from."""
        span = np.arange(1 - margin, tiles + margin + 2 * APRON + 1)
        return self._values.take(top + span, 0, mode="clip").take(left + span, 1, mode="clip").astype(np.float32)


class Survey:
    """`water`, `road`, `forest`, `crag` and `top` are about the distance in tiles inside their outlines."""

    def __init__(self, ground: Ground, seed: int) -> None:
        random, surface = np.random.default_rng(abs(seed)), ground.surface
        shape = surface.shape
        water, top, mountain = surface == Surface.WATER, surface == Surface.HIGH, surface == Surface.ROCK
        crag = mountain | (surface == Surface.SLOPE)
        rough = clouds(random, shape, {7: 0.6, 3: 0.45})

        water = _under_bridges(water, surface == Surface.BRIDGE)
        depth = np.maximum(_blurred(water, 2.6) - 0.55, 0) * water * (7 + 1.5 * rough)
        self.water = Field(_outline(water) + depth)
        self.road = Field(_outline(ground.road | (surface == Surface.BRIDGE)))
        self.forest = Field(_outline(ground.forest))
        self.crag = Field(_outline(crag))
        self.top = Field(_outline(top))

        inward = _distance_inside(crag | top)
        massif = _blurred(mountain, 1)
        ridges = 1 - 2.4 * np.abs(clouds(random, shape, {10: 0.9, 5: 0.3}))
        gullied = np.clip(inward / 3 - 1, 0, 1.8) * (1 - massif)
        height = _blurred(
            inward + np.clip(inward / 2.2, 0, 1 + 0.5 * massif) * (0.7 * rough + (massif * 2.2 + gullied) * ridges), 0.7
        )
        # Ledges widen as they climb, so that a great hill has a few bold ones.
        self.ledges = Field(np.log1p(np.maximum(height, 0) / LEDGE_GROWTH) * (LEDGE_GROWTH / LEDGE_WIDTH))
        snow_line = min(SNOW_DEPTH, max(0.55 * float(height.max()), 3))
        self.massif = Field(massif * (1 + np.clip(height / snow_line, 0, 2)))

        rise = _rise(surface)
        swell = clouds(random, shape, {22: 1.0, 9: 0.3})
        self.crag_light = Field(np.tanh(_lit(height) * 0.8) * (0.5 + 0.12 * massif))
        bank = _lit(_blurred(rise, 0.8) * 1.5 + _blurred(top, 0.9) * 0.7)
        self.light = Field(np.clip(np.minimum(bank, 0.45 * bank) + 0.7 * _lit(swell), -0.42, 0.2) * ~water)
        self.ramp = Field(_blurred(surface == Surface.RAMP, 1.2))
        self.rise = Field(rise)
        self.bare = Field(clouds(random, shape, {11: 0.55, 4: 0.4, 2: 0.2}))
        meadow = clouds(random, shape, {40: 0.36, 13: 0.3, 5: 0.2, 2: 0.1})
        self.tone = Field(meadow + 0.2 * rise - 0.8 * _blurred(water | ground.forest, 2.5))


def _blurred(values: np.ndarray, radius: float) -> np.ndarray:
    values = values.astype(np.float32)
    return ndimage.gaussian_filter(values, radius, mode="nearest", truncate=2.5) if values.any() else values


def _outline(inside: np.ndarray) -> np.ndarray:
    """Rounds off the staircase, but leaves every tile's centre on its own side, even a lone tile's."""
    smooth = (_blurred(inside, 1.1) - 0.5) * 2.8
    if not inside.any():
        return smooth
    sign = np.where(inside, np.float32(1), np.float32(-1))
    # Blurring wears a thin line away, so it is given its width back.
    thin = np.where(inside, ndimage.maximum_filter(smooth, 3), -ndimage.minimum_filter(smooth, 3)) < 0.3
    return sign * np.where(thin, 0.55, np.maximum(smooth * sign, 0.17))


def _under_bridges(water: np.ndarray, bridge: np.ndarray) -> np.ndarray:
    if not bridge.any():
        return water
    return water | bridge & (_blurred(water, 1.5) >= _blurred(~water & ~bridge, 1.5))


def _distance_inside(mask: np.ndarray) -> np.ndarray:
    distance = np.zeros(mask.shape, np.float32)
    for rows, columns in ndimage.find_objects(mask.astype(np.uint8)):
        window = slice(max(rows.start - 1, 0), rows.stop + 1), slice(max(columns.start - 1, 0), columns.stop + 1)
        distance[window] = ndimage.distance_transform_edt(mask[window])
    return distance


def _rise(surface: np.ndarray) -> np.ndarray:
    """0 on the plain and 1 on a hilltop, climbing evenly between them."""
    top = surface == Surface.HIGH
    hill = top | (surface == Surface.RAMP) | (surface == Surface.SLOPE)
    if not top.any():
        return np.zeros(surface.shape, np.float32)
    from_plain = _distance_inside(hill)
    return from_plain / np.maximum(from_plain + _distance_inside(~top), 1)


def _lit(height: np.ndarray) -> np.ndarray:
    """How much each slope faces the sun, which stands in the north-west."""
    down, right = np.gradient(height)
    return 0.8 * right + 0.6 * down
