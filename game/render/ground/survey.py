"""Turns a map's tiles into smooth fields, from which any zoom is painted."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from game.render.ground.fields import Field, blurred, distance_inside, lit, moved, outline, slopes
from game.render.ground.noise import clouds
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import surrounded

SNOW_HEIGHT = 8
BANK_WIDTH = 3.0
"""Of the grassy slope round high ground that has neither cliff nor ramp, in tiles."""
SHADOWS = ((1, 1, 58), (2, 1, 54), (2, 2, 48), (3, 2, 36))
"""How far east and south a height throws its shade, and how darkly, in hundredths."""


class Survey:
    """`water`, `ford`, `road`, `forest`, `crag` and `top` are about the distance in tiles inside their outlines.

    The fields exist once `steps` has been run through, which takes seconds on the largest maps.
    """

    def __init__(self, ground: Ground, seed: int) -> None:
        self._ground, self._random = ground, np.random.default_rng(abs(seed))
        # Unlike a generator, a chain is not closed when a painter that was running it is dropped.
        self.steps = chain(self._plain(), self._rocks())

    def _plain(self) -> Iterator[None]:
        # Each stage adds its share to these.
        tone, bare = self._clouds({44: 0.28, 15: 0.3, 5: 0.3}) - 0.08, self._clouds({13: 0.5, 4: 0.36})
        light = lit(self._clouds({22: 0.9, 9: 0.36}) + 0.25 * bare)
        bare += 0.3 * tone + 0.06
        yield
        yield from self._waters(light, tone, bare)
        yield from self._roads_and_woods(tone)
        yield from self._hills(light, tone, bare)
        yield from self._feet_of_rocks(light, bare)
        self.light, self.tone, self.bare = Field(light.clip(-0.75, 0.45)), Field(tone), Field(bare)

    def _waters(self, light: np.ndarray, tone: np.ndarray, bare: np.ndarray) -> Iterator[None]:
        ground, ford = self._ground, self._ground.ford_numbers > 0
        water = _under_bridges((ground.surface == Surface.WATER.value) | ford, ground.surface == Surface.BRIDGE.value)
        damp, shore = blurred(water, 2.6), outline(water)
        tone -= 0.9 * damp
        light -= 0.2 * lit(shore)
        yield
        # A bank is a beach in one place, and turf to the water's edge in another.
        shore *= np.where(water, 1, np.clip(1.25 - 1.1 * bare, 0.85, 2))
        shore += np.maximum(damp - 0.55, 0) * water * (7 + 3.5 * bare) * np.clip(1 - 2 * blurred(ford, 1.6), 0, 1)
        self.water = Field(shore)
        del damp, shore
        # The shallows run on under the banks, so that their outline shows only against deep water.
        self.ford = Field(
            outline(ford | ~water & (blurred(ford, 1.5) > blurred(water & ~ford, 1.5)) if ford.any() else ford)
        )
        self.shallows = Field(blurred(ford, 1) > 0.02)
        self.bars = Field(self._clouds({3: 0.85}) if ford.any() else ford)
        yield

    def _roads_and_woods(self, tone: np.ndarray) -> Iterator[None]:
        ground, ford = self._ground, self._ground.ford_numbers > 0
        # A road runs on into a ford, and is not rounded off short of the water.
        road = ground.road | (ground.surface == Surface.BRIDGE.value) | ford & ~surrounded(~ground.road, True)
        self.road = Field(outline(road))
        yield
        self.off_centre = Field(_off_centre(road))
        yield
        self.forest = Field(outline(ground.forest))
        tone -= 0.7 * blurred(ground.forest, 2.5)
        yield

    def _hills(self, light: np.ndarray, tone: np.ndarray, bare: np.ndarray) -> Iterator[None]:
        surface = self._ground.surface
        top, ramp = surface == Surface.HIGH.value, surface == Surface.RAMP.value
        self.top = Field(outline(top))
        if not top.any():
            self.rise = Field(top)
            return
        yield
        rise, run = _rise(surface)
        self.rise = Field(rise)
        yield
        # High ground does not fall away where it meets a mountain.
        run *= (1 - 3 * blurred(surface == Surface.ROCK.value, 1.3)).clip(0, 1)
        sun = lit(rise) * run
        del run
        # A shaded slope is darker than a sunny one is bright, and one that is lit from the side shows too.
        light += np.minimum(0.46 * sun, 0.62 * sun) - 0.4 * rise * (1 - rise)
        tone += 0.2 * sun.clip(0, 2) + rise * rise * (0.62 - 0.7 * tone)
        del sun, rise
        yield
        light += 1.6 * lit(blurred(top, 3)) * top
        bare += (blurred(ramp, 1) * 1.8 - 0.3).clip(0, 0.9) * (0.9 - bare) * ~top
        yield

    def _feet_of_rocks(self, light: np.ndarray, bare: np.ndarray) -> Iterator[None]:
        surface = self._ground.surface
        rock, below_top = surface == Surface.ROCK.value, surface != Surface.HIGH.value
        crag = rock | (surface == Surface.SLOPE.value)
        edge = outline(crag)
        self.crag = Field(edge)
        bare += (0.3 * edge + 0.42) * below_top
        del edge
        yield
        shade = np.zeros(surface.shape, np.uint8)
        for right, down, darkness in SHADOWS:
            # A cliff lies below its hilltop, and a mountain stands over it.
            shaded = moved(rock, right, down) | moved(crag, right, down) & below_top
            np.maximum(shade, shaded * np.uint8(darkness), out=shade)
        light -= 0.01 * blurred(shade, 0.6) * (~crag & (below_top | (shade > 0)))
        yield

    def _rocks(self) -> Iterator[None]:
        surface = self._ground.surface
        rock = surface == Surface.ROCK.value
        inward = _depth_in_rock(surface)
        yield
        massif = blurred(rock, 1)
        # A range levels off, and is all peaks and valleys beyond that.
        inward -= (inward - 9).clip(0) * (0.7 * massif)
        spurs = 0.5 - 2.4 * np.abs(self._clouds({11: 0.9, 4: 0.25}))
        spurs *= (inward / 2.4 - 1.1 + 0.75 * massif).clip(0, 4.5)
        height = 0.7 * blurred(inward + spurs, 0.7)
        del inward, spurs
        yield
        self.height = Field(height)
        snow_line = min(SNOW_HEIGHT, max(0.55 * float(height.max()), 2))
        self.massif = Field(massif * (1 + (height / snow_line).clip(0, 2)))
        east, south = slopes(height)
        self.crag_light, self.southward = Field((2.1 + massif) * east + south), Field(-south)
        yield

    def _clouds(self, sizes: dict[int, float]) -> np.ndarray:
        return clouds(self._random, self._ground.surface.shape, sizes)


def _under_bridges(water: np.ndarray, bridge: np.ndarray) -> np.ndarray:
    if not bridge.any():
        return water
    return water | bridge & (1.5 * blurred(water, 1.5) >= blurred(~water & ~bridge, 1.5))


def _rise(surface: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """0 on the plain and 1 on a hilltop, climbing evenly between them; and about how many tiles that climb takes."""
    top = surface == Surface.HIGH.value
    flank = (surface == Surface.RAMP.value) | (surface == Surface.SLOPE.value)
    to_top, from_plain = distance_inside(~top), distance_inside(top | flank)
    run = from_plain + to_top
    from_plain /= np.maximum(run, 1)
    # Seen from the south, a southern bank is the longest.
    to_top = np.minimum(to_top, (moved(to_top, 0, 1) + to_top) / 2)
    np.maximum(from_plain, 1 - to_top / BANK_WIDTH, out=from_plain)
    del to_top
    return blurred(from_plain, 0.8), (0.8 * run * flank).clip(BANK_WIDTH, 30)


def _depth_in_rock(surface: np.ndarray) -> np.ndarray:
    """How far each tile is from the foot of its mountain or cliff."""
    inward = distance_inside(surface == Surface.ROCK.value)
    # Seen from the south, a summit stands north of its mountain's middle.
    row, column = np.nonzero(inward)
    further = row + (0.45 * np.minimum(inward[row, column], 14) + 0.5).astype(np.int8)
    inward[row, column] = 1.2 * inward[np.minimum(further, len(inward) - 1), column]
    if (slope := surface == Surface.SLOPE.value).any():
        hill = slope | (surface == Surface.HIGH.value) | (surface == Surface.RAMP.value)
        np.maximum(inward, distance_inside(hill), out=inward)
    return inward


def _off_centre(road: np.ndarray) -> np.ndarray:
    """About the square of the distance from a road's middle, which unlike the distance itself enlarges smoothly."""
    east, south = slopes(blurred(road, 1.9))
    bend = np.full(road.shape, -1e-3, np.float32)
    bend[1:-1, 1:-1] = (east[1:-1, 2:] - east[1:-1, :-2] + south[2:, 1:-1] - south[:-2, 1:-1]) / 2
    return ((east * east + south * south) / bend.clip(-1, -1e-3) ** 2 + np.float32(3) * (bend > -0.01)).clip(0, 3)
