import random
import tracemalloc
from itertools import pairwise

import numpy as np
import pytest

from game.terrain.grid import TILE, gait_of
from game.terrain.routes import Router
from tests.support.grids import THEM, US, centre_of, grid_of, index_of, random_rows, steps_from, tile_under, tiles_of


def walk(rows, start, goal, *, side=US, heavy=False, may_breach=False):
    """Every tile that the route's lines pass over, in order, and the tile that it means to break, if any."""
    grid = grid_of(rows)
    route = Router(grid).find(gait_of(side, heavy), index_of(grid, start), *centre_of(goal), may_breach)
    tiles = [tile_under((route.x[0], route.z[0]))]
    for (x, z), (to_x, to_z) in pairwise(zip(route.x.tolist(), route.z.tolist(), strict=True)):
        for part in range(1, 129):
            tile = tile_under((x + (to_x - x) * part / 128, z + (to_z - z) * part / 128))
            if tile != tiles[-1]:
                tiles.append(tile)
    return tiles, None if route.obstacle is None else divmod(route.obstacle, grid.stride)[::-1]


def assert_legal(tiles, open_tiles):
    assert set(tiles) <= open_tiles
    for (x, z), (to_x, to_z) in pairwise(tiles):
        assert {(x, to_z), (to_x, z)} <= open_tiles, "cuts a corner"


@pytest.mark.parametrize("seed", range(40))
def test_routes_keep_to_open_ground_and_get_as_near_as_anything_could(seed):
    rng = random.Random(seed)
    rows, heavy = random_rows(rng), seed % 2
    open_tiles = tiles_of(rows, ".g" if heavy else ".fg")
    for _ in range(4):
        start, goal = rng.choice(sorted(open_tiles)), (rng.randrange(len(rows[0])), rng.randrange(len(rows)))
        tiles, obstacle = walk(rows, start, goal, heavy=heavy)
        gaps = {(x, z): (x - goal[0]) ** 2 + (z - goal[1]) ** 2 for x, z in steps_from(start, open_tiles)}
        assert (tiles[0], obstacle, gaps[tiles[-1]]) == (start, None, min(gaps.values()))
        assert_legal(tiles, open_tiles)


@pytest.mark.parametrize("seed", range(40))
def test_a_route_breaches_only_with_no_way_round_and_breaching_gets_there(seed):
    rng = random.Random(seed)
    rows = random_rows(rng, "~wgWWWGP")
    start = rng.choice(sorted(tiles_of(rows, ".")))
    goal = rng.choice(sorted(tiles_of(rows, ".") & set(steps_from(start, tiles_of(rows, ".gWGP")))))
    while goal not in steps_from(start, tiles_of(rows, ".g")):
        tiles, obstacle = walk(rows, start, goal, may_breach=True)
        assert_legal(tiles, tiles_of(rows, ".g"))
        if obstacle is None:
            assert abs(tiles[-1][0] - goal[0]) + abs(tiles[-1][1] - goal[1]) <= 1
            return
        x, z = obstacle
        assert rows[z][x] in "WGP"
        assert max(abs(x - tiles[-1][0]), abs(z - tiles[-1][1])) == 1
        rows[z], start = rows[z][:x] + "." + rows[z][x + 1 :], tiles[-1]
    tiles, obstacle = walk(rows, start, goal, may_breach=True)
    assert (tiles[-1], obstacle) == (goal, None)


def barrier(tiles):
    """Two fields, with these tiles in a column between them."""
    return ["." * 10 + tile + "." * 10 for tile in tiles]


@pytest.mark.parametrize("column", ["~" * 59 + "=", "W" * 59 + ".", "W" * 59 + "g", "G" * 59 + "f"])
def test_it_goes_round_however_far_that_is(column):
    tiles, obstacle = walk(barrier(column), (0, 0), (20, 0), may_breach=True)
    assert (tiles[-1], obstacle) == ((20, 0), None)
    assert (10, 59) in tiles


def test_a_gate_opens_for_its_own_side_only():
    rows = barrier("##G##")
    assert walk(rows, (0, 2), (20, 2), side=THEM)[0][-1] == (20, 2)
    assert walk(rows, (0, 2), (20, 2), side=US)[0][-1] == (9, 2)


def test_heavy_troops_go_round_a_forest():
    rows = barrier("f" * 11 + ".")
    assert (10, 11) not in walk(rows, (0, 0), (20, 0))[0]
    assert (10, 11) in walk(rows, (0, 0), (20, 0), heavy=True)[0]


@pytest.mark.parametrize("gate_at", [3, 6, 12, 20])
def test_it_breaks_a_gate_before_a_nearer_wall(gate_at):
    column = ("W" * gate_at + "PGGGP").ljust(30, "W")
    rows = ["." * 10 + tile * 2 + "." * 10 for tile in column]
    _, (x, z) = walk(rows, (0, 0), (21, 0), may_breach=True)
    assert rows[z][x] in "GP"


def test_it_breaks_a_wall_with_no_gate_but_never_its_own():
    assert walk(barrier("WWWWW"), (0, 2), (20, 2), may_breach=True)[1] == (10, 2)
    assert walk(barrier("wwwwW"), (0, 0), (20, 0), may_breach=True)[1] == (10, 4)
    assert walk(barrier("wwwww"), (0, 2), (20, 2), may_breach=True)[1] is None


def test_a_diagonal_line_of_rock_is_a_wall():
    rows = ["." * z + "#" + "." * (19 - z) for z in range(20)]
    tiles, _ = walk(rows, (15, 4), (4, 15))
    assert all(x > z for x, z in tiles)


def test_an_army_s_lines_are_judged_in_little_memory():
    grid, count = grid_of(["." * 100 + "#" + "." * 99] * 4), 20_000
    gaits, (x, z) = np.full(count, gait_of(US, False)), centre_of((0, 1))
    tiles = np.arange(count) % 199 + 1
    tracemalloc.start()
    clear = grid.lines_clear(gaits, np.full(count, x), np.full(count, z), tiles * TILE, np.zeros(count, int))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (clear == (tiles < 100)).all() and peak < 50_000_000
