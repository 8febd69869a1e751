import random

import numpy as np
import pytest

from game.terrain.footprints import Footprint
from game.terrain.grid import BREACH_COST, PASSABLE, gait_of
from game.terrain.regions import Atlas
from tests.support.grids import BUILT_TILES, US, centre_of, grid_of, index_of, lay, random_rows, steps_from, tiles_of


def flooded_pieces(open_tiles):
    pieces, left = set(), set(open_tiles)
    while left:
        piece = frozenset(steps_from(min(left), open_tiles))
        pieces.add(piece)
        left -= piece
    return pieces


def network_pieces(grid, network, open_tiles):
    tiles, pieces = sorted(open_tiles), {}
    numbers = network.pieces_at(np.array([index_of(grid, tile) for tile in tiles], int))
    for tile, number in zip(tiles, numbers.tolist(), strict=True):
        pieces.setdefault(number, set()).add(tile)
    return set(map(frozenset, pieces.values()))


@pytest.mark.parametrize("seed", range(20))
def test_regions_agree_with_a_flood_fill(seed):
    rows = random_rows(random.Random(seed))
    grid = grid_of(rows)
    atlas = Atlas(grid)
    for heavy, breaching, usable in [(0, False, ".fg"), (1, False, ".g"), (0, True, ".fgWGP"), (1, True, ".gWGP")]:
        open_tiles = tiles_of(rows, usable)
        network = atlas.network(gait_of(US, heavy), breaching)
        assert network_pieces(grid, network, open_tiles) == flooded_pieces(open_tiles)


@pytest.mark.parametrize("seed", range(12))
def test_regions_follow_changes_and_equal_a_fresh_build(seed):
    rng = random.Random(seed)
    grid = grid_of(random_rows(rng))
    atlas, gait, breaching = Atlas(grid), gait_of(US, seed % 2), seed % 3 == 0
    for changes in (0, 1, 1, 3, 12, 1):
        for _ in range(changes):
            x, z = rng.randint(-3, grid.width), rng.randint(-3, grid.height)
            area = Footprint(x, z, x + rng.randint(1, 13), z + rng.randint(1, 13))
            if rng.random() < 0.4:
                grid.clear(area)
            else:
                lay(grid, area, rng.choice(list(BUILT_TILES.values())))
        kept, fresh = atlas.network(gait, breaching), Atlas(grid).network(gait, breaching)
        assert np.array_equal(kept.regions.keys, fresh.regions.keys)
        assert np.array_equal(kept.graph.toarray(), fresh.graph.toarray())
    z, x = np.nonzero((BREACH_COST if breaching else PASSABLE)[grid.codes.astype(int) + gait])
    open_tiles = set(zip(x.tolist(), z.tolist(), strict=True))
    assert network_pieces(grid, kept, open_tiles) == flooded_pieces(open_tiles)


def test_the_nearest_reachable_tile_is_on_this_bank():
    grid = grid_of(["...~~....."] * 3)
    atlas, gait = Atlas(grid), gait_of(US, False)
    assert atlas.nearest_reachable(gait, 0, *centre_of((8, 1))) == index_of(grid, (2, 1))
    assert atlas.can_reach(gait, 0, *centre_of((8, 1)), within=6)
    assert not atlas.can_reach(gait, 0, *centre_of((8, 1)), within=5)
    assert not atlas.can_reach(gait, 0, *centre_of((8, 1)), within=0)
