"""Rule 18: where an extra stands."""

import random
from itertools import islice
from math import dist

import numpy as np
import pytest

from game.terrain.footprints import Footprint
from game.terrain.placing import Circle, Placer
from tests.support.grids import centre_of, grid_of, random_rows, steps_from, tile_under, tiles_of


def placer_on(rows, troops=(), **keys):
    return Placer(grid_of(rows), *np.array(troops, np.int64).reshape(-1, 2).T, **keys)


def ring(placer, origin, heavy=False):
    return [tile_under(spot) for spot in placer.ring(*centre_of(origin), heavy)]


@pytest.mark.parametrize("seed", range(40))
def test_the_ring_gives_exactly_the_free_tiles_within_24_steps_nearest_first(seed):
    rng = random.Random(seed)
    rows, heavy = random_rows(rng), seed % 2
    open_tiles = tiles_of(rows, "." if heavy else ".f")
    origin = rng.choice(sorted(open_tiles))
    troops = [(rng.randrange(len(rows[0]) * 256), rng.randrange(len(rows) * 256)) for _ in range(12)]
    steps = steps_from(origin, open_tiles)
    free = [tile for tile in steps if steps[tile] <= 24 and all(dist(centre_of(tile), t) >= 0.9 * 256 for t in troops)]
    free.sort(key=lambda tile: (steps[tile], dist(tile, origin), tile[1], tile[0]))
    placer = placer_on(rows, troops)
    assert ring(placer, origin, heavy) == free
    assert ring(placer, origin, heavy) == []


def test_it_walks_past_troops_and_stops_after_24_steps():
    placer = placer_on(["." * 40], [centre_of((x, 0)) for x in range(23)])
    assert ring(placer, (0, 0)) == [(23, 0), (24, 0)]


@pytest.mark.parametrize("tile", "~#wWgGP")
def test_it_never_crosses_water_rock_walls_or_gates(tile):
    assert ring(placer_on([f"..{tile}.."]), (0, 0)) == [(0, 0), (1, 0)]


def test_a_blocked_origin_starts_from_the_nearest_open_tile_at_any_distance():
    rows = ["~" * 70 + "." * 30] * 3
    assert ring(placer_on(rows), (2, 1))[0] == (70, 1)
    assert ring(placer_on(rows, [centre_of((70, 1))]), (2, 1))[0] == (70, 0)


def test_forest_is_a_blocked_origin_for_heavy_troops_only():
    assert ring(placer_on(["fff..."]), (0, 0))[0] == (0, 0)
    assert ring(placer_on(["fff..."]), (0, 0), heavy=True) == [(3, 0), (4, 0), (5, 0)]


def test_a_blocked_origin_passes_over_a_sealed_pocket():
    rows = ["..###" + "." * 30] * 4
    assert ring(placer_on(rows), (2, 0))[0] == (5, 0)


def test_a_yard_behind_a_gate_is_no_pocket():
    rows = ["..WWW" + "." * 30] * 3 + ["..GGG" + "." * 30]
    assert ring(placer_on(rows), (2, 0))[0] == (1, 0)


def test_a_camp_on_an_island_keeps_its_troops():
    rows = ["ww......~~" + "." * 90] * 6
    assert ring(placer_on(rows, camps=[Footprint(0, 0, 2, 6)]), (0, 0))[0] == (2, 0)


def test_it_wakes_no_zone_unless_it_starts_in_that_zone():
    zone = Circle(*centre_of((4, 0)), 256)
    assert ring(placer_on(["." * 8], sleeping=[zone]), (0, 0)) == [(0, 0), (1, 0), (2, 0), (6, 0), (7, 0)]
    assert ring(placer_on(["." * 8], sleeping=[zone]), (4, 0))[:3] == [(4, 0), (3, 0), (5, 0)]


def test_with_no_open_ground_there_is_no_tile():
    assert ring(placer_on(["~~~"]), (1, 0)) == []


def test_authored_troops_spill_past_the_ring_and_share_tiles_only_when_all_are_taken():
    spots = [tile_under(spot) for spot in islice(placer_on(["..~" + "." * 40]).fill(*centre_of((0, 0)), False), 44)]
    assert spots == [(x, 0) for x in (0, 1, *range(3, 43), 0, 0)]
