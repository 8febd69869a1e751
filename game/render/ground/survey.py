"""Turns a map's tiles into smooth fields, from which any zoom is painted."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy import ndimage

from game.render.ground.noise import APRON, clouds
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import surrounded

BORDER = APRON + 1
LEDGE_WIDTH = 1.6
LEDGE_GROWTH = 9
SNOW_DEPTH = 11


class Field:
    """One value a tile, continued beyond the map's edges."""

    def __init__(self, values: np.ndarray) -> None:
        same_everywhere = values.min() == values.max()
        self._values = np.pad((values[:1, :1] if same_everywhere else values).astype(np.float16), BORDER, "edge")

    def near(self, left: int, top: int, tiles: int, margin: int = 0) -> np.ndarray:
        """The samples that a square of tiles and its margin, 0 or 1, are enlarged from."""
        span = np.arange(1 - margin, tiles + margin + 2 * APRON + 1)
        return self._values.take(top + span, 0, mode="clip").take(left + span, 1, mode="clip").astype(np.float32)


class Survey:
    """`water`, `ford`, `road`, `forest`, `crag` and `top` are about the distance in tiles inside their outlines.

    The fields exist once `steps` has been run through, which takes seconds on the largest maps.
    """

    def __init__(self, ground: Ground, seed: int) -> None:
        self._ground, self._random = ground, np.random.default_rng(abs(seed))
        self.steps = chain(self._plain(), self._rocks(), self._hills())

    def _plain(self) -> Iterator[None]:
        ground, bridge = self._ground, self._ground.surface == Surface.BRIDGE.value
        ford = ground.ford_numbers > 0
        water = _under_bridges((ground.surface == Surface.WATER.value) | ford, bridge)
        depth = np.maximum(_blurred(water, 2.6) - 0.55, 0) * water * (7 + self._clouds({7: 0.9, 3: 0.7}))
        self.water = Field(_outline(water) + depth * np.clip(1 - 2 * _blurred(ford, 1.6), 0, 1))
        del depth
        # The shallows run on under the banks, so that their outline shows only against deep water.
        self.ford = Field(
            _outline(ford | ~water & (_blurred(ford, 1.5) > _blurred(water & ~ford, 1.5)) if ford.any() else ford)
        )
        yield
        self.road = Field(_outline(ground.road | bridge | _road_ends(ground.road, ford)))
        self.forest = Field(_outline(ground.forest))
        yield
        self.bare = Field(self._clouds({11: 0.55, 4: 0.4, 2: 0.2}))
        self.tone = Field(
            self._clouds({40: 0.36, 13: 0.3, 5: 0.2, 2: 0.1}) - 0.8 * _blurred(water | ground.forest, 2.5)
        )
        yield

    def _rocks(self) -> Iterator[None]:
        surface = self._ground.surface
        crag = (surface == Surface.ROCK.value) | (surface == Surface.SLOPE.value)
        self.crag = Field(_outline(crag))
        yield
        inward, massif = (
            _distance_inside(crag | (surface == Surface.HIGH.value)),
            _blurred(surface == Surface.ROCK.value, 1),
        )
        yield
        height = self._crag_height(inward, massif)
        del inward
        yield
        # Ledges widen as they climb, so that a great hill has a few bold ones.
        self.ledges = Field(np.log1p(np.maximum(height, 0) / LEDGE_GROWTH) * (LEDGE_GROWTH / LEDGE_WIDTH))
        snow_line = min(SNOW_DEPTH, max(0.55 * float(height.max()), 3))
        self.massif = Field(massif * (1 + np.clip(height / snow_line, 0, 2)))
        self.crag_light = Field(np.tanh(_lit(height) * 0.8) * (0.5 + 0.12 * massif))
        yield

    def _crag_height(self, inward: np.ndarray, massif: np.ndarray) -> np.ndarray:
        ridges = 1 - 2.4 * np.abs(self._clouds({10: 0.9, 5: 0.3}))
        ridges *= massif * 2.2 + np.clip(inward / 3 - 1, 0, 1.8) * (1 - massif)
        ridges += self._clouds({7: 0.42, 3: 0.32})
        return _blurred(inward + np.clip(inward / 2.2, 0, 1 + 0.5 * massif) * ridges, 0.7)

    def _hills(self) -> Iterator[None]:
        surface = self._ground.surface
        top = surface == Surface.HIGH.value
        self.top = Field(_outline(top))
        self.ramp = Field(_blurred(surface == Surface.RAMP.value, 1.2))
        yield
        rise = _rise(surface)
        self.rise = Field(rise)
        yield
        bank, swell = _lit(_blurred(rise, 0.8) * 1.5 + _blurred(top, 0.9) * 0.7), _lit(self._clouds({22: 0.7, 9: 0.2}))
        self.light = Field(np.clip(np.minimum(bank, 0.45 * bank) + swell, -0.42, 0.2))
        yield

    def _clouds(self, sizes: dict[int, float]) -> np.ndarray:
        return clouds(self._random, self._ground.surface.shape, sizes)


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
    thin = np.where(inside, surrounded(smooth < 0.3, True), surrounded(smooth > -0.3, True))
    return sign * np.where(thin, 0.55, np.maximum(smooth * sign, 0.17))


def _under_bridges(water: np.ndarray, bridge: np.ndarray) -> np.ndarray:
    if not bridge.any():
        return water
    return water | bridge & (_blurred(water, 1.5) >= _blurred(~water & ~bridge, 1.5))


def _road_ends(road: np.ndarray, ford: np.ndarray) -> np.ndarray:
    """A road runs on into a ford, and is not rounded off short of the water."""
    return ford & ~surrounded(~road, True) if ford.any() else ford


def _distance_inside(mask: np.ndarray) -> np.ndarray:
    distance = np.zeros(mask.shape, np.float32)
    for rows, columns in ndimage.find_objects(mask.astype(np.uint8)):
        window = slice(max(rows.start - 1, 0), rows.stop + 1), slice(max(columns.start - 1, 0), columns.stop + 1)
        # scipy's own distances pass through several 64-bit copies of the map.
        nearest = ndimage.distance_transform_edt(mask[window], return_distances=False, return_indices=True)
        nearest[0] -= np.arange(nearest.shape[1], dtype=np.int32)[:, None]
        nearest[1] -= np.arange(nearest.shape[2], dtype=np.int32)
        nearest *= nearest
        np.sqrt(nearest[0] + nearest[1], out=distance[window], dtype=np.float32)
    return distance


def _rise(surface: np.ndarray) -> np.ndarray:
    """0 on the plain and 1 on a hilltop, climbing evenly between them."""
    top = surface == Surface.HIGH.value
    hill = top | (surface == Surface.RAMP.value) | (surface == Surface.SLOPE.value)
    if not top.any():
        return np.zeros(surface.shape, np.float32)
    from_plain = _distance_inside(hill)
    return from_plain / np.maximum(from_plain + _distance_inside(~top), 1)


def _lit(height: np.ndarray) -> np.ndarray:
    """How much each slope faces the sun, which stands in the north-west."""
    if min(height.shape) < 2:
        return np.zeros_like(height)
    down, right = np.gradient(height)
    return 0.8 * right + 0.6 * down
