"""The quick ways to search far, and to fill large shapes, agree with looking at every tile."""

import random

import numpy as np
import pytest

from game.terrain import shapes
from game.terrain.grid import PASSABLE, TILE, WalkGrid, gait_of, is_open
from game.terrain.placing import Placer
from game.terrain.regions import Atlas
from game.terrain.row_index import RowIndex
from game.terrain.shaping import build_ground
from tests.support.grids import US, bare_grid, centre_of, grid_of, random_rows, scenario_of

NOBODY = np.zeros((2, 0), np.int64)


def some_point(rng, grid):
    """Often on a tile's edge or centre, where ties are."""
    return tuple(
        rng.randrange(-4, 2 * side + 4) * 128 + rng.choice([0, 0, 1, 77]) for side in (grid.width, grid.height)
    )


def lake():
    return bare_grid(
        build_ground(scenario_of(grid={"width": 120, "height": 120}, lakes=[{"x": 60, "z": 60, "radius": 50}]))
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_row_index_finds_the_nearest_tile_as_tiles_are_removed(seed):
    rng = random.Random(seed)
    grid = grid_of(random_rows(rng))
    wanted = is_open(grid.codes, True) & (np.random.default_rng(seed).random(grid.codes.shape) < 0.06)
    index = RowIndex(wanted)
    for _ in range(80):
        (x, z), most = some_point(rng, grid), rng.choice([3, 9, 99])
        tile = grid.nearest(x, z, wanted.__getitem__, most)
        assert index.nearest(x, z, grid.around(grid.tile_at(x, z), most)) == tile
        assert index.nearest(x, z) == grid.nearest(x, z, wanted.__getitem__)
        if tile is not None:
            wanted.flat[tile] = False
            index.remove(tile)


@pytest.mark.parametrize("seed", range(12))
def test_regions_give_the_nearest_tile_of_a_piece(seed):
    rng = random.Random(seed)
    grid, gait = grid_of(random_rows(rng)), gait_of(US, seed % 2 == 0)
    network = Atlas(grid).network(gait, breaching=seed % 3 == 0)
    for _ in range(40):
        (x, z), most, piece = some_point(rng, grid), rng.choice([3, 9, 99]), int(rng.choice(network.pieces))
        wanted = (network.pieces_in(np.s_[:, :]) == piece) & PASSABLE[gait : gait + 256][grid.codes]
        found = network.nearest_in_piece(piece, gait, x, z, grid.around(grid.tile_at(x, z), most))
        assert found == grid.nearest(x, z, wanted.__getitem__, most)


def test_batches_that_take_turns_in_a_lake_keep_to_their_own_crowds():
    grid, rng = lake(), random.Random(1)
    shore = np.array([centre_of((60, z)) for z in range(10)]).T
    batches = [(Placer(grid, *crowd), is_open(grid.codes, False)) for crowd in (NOBODY, shore)]
    batches[1][1][:10, 60] = False
    for _ in range(200):
        (placer, free), (x, z) = rng.choice(batches), centre_of((60, rng.randrange(55, 62)))
        tile = placer.nearest_open(x, z, False)
        assert tile == grid.nearest(x, z, free.__getitem__)
        placer.claim(tile)
        free.flat[tile] = False


def test_troops_in_a_lake_do_not_each_scan_it(monkeypatch):
    grid, windows, around = lake(), [], WalkGrid.around
    monkeypatch.setattr(WalkGrid, "around", lambda *arguments: windows.append(around(*arguments)) or windows[-1])
    placer = Placer(grid, *NOBODY)
    for _ in range(100):
        placer.claim(placer.nearest_open(60 * TILE, 60 * TILE, False))
    assert sum(grid.codes[area.window].size for area in windows) < grid.codes.size


@pytest.mark.parametrize("seed", range(20))
def test_a_shape_filled_in_blocks_has_the_same_tiles(seed, monkeypatch):
    rng, size = random.Random(seed), (150, 170)
    x, z, a, b, degrees = (rng.uniform(0, most) for most in (170, 150, 120, rng.choice([2, 90]), 360))

    def masks(block):
        monkeypatch.setattr(shapes, "_BLOCK", block)
        return [
            shapes.ellipse(size, x, z, a, b, degrees)[1].tolist(),
            shapes.strip(size, (x, z), shapes.heading(degrees), a, b)[1].tolist(),
            shapes.stroke(size, (x, z), (a, degrees), b)[1].tolist(),
        ]

    assert masks(8) == masks(1000)
