"""Tells a wave that its map has marooned from one whose quarry is only hiding."""

import numpy as np

from game.mission.state import Script
from game.sim.state import WILD
from game.terrain.grid import PASSABLE, gait_of


def is_marooned(script: Script, row: int) -> bool:
    """For a troop that can reach nothing now. It still counts if its enemy could come out and fight it."""
    side, owners = int(script.world.troops.side[row]), script.world.state.owners
    foes = [slot for slot in script.state.camps if owners[slot].side not in (side, WILD)]
    foes = [slot for slot in foes if slot == script.human] or foes
    return not _can_be_met(script, row, foes) or _is_penned(script, row, foes)


def _can_be_met(script: Script, row: int, foes: list[int]) -> bool:
    """By the wave's own side's paths, to which the enemy's walls are no bar: he can pull them down."""
    world, troops, buildings, grid = script.world, script.world.troops, script.world.buildings, script.world.grid
    camps = world.town.camps[np.isin(buildings.owner[world.town.camps], foes)]
    tiles, theirs = grid.tiles_at(troops.x, troops.z), np.isin(troops.owner, foes)
    # A camp can raise light troops.
    light = np.r_[
        tiles[theirs & ~world.stats.heavy[troops.kind]], grid.tiles_at(buildings.x[camps], buildings.z[camps])
    ]
    for heavy, starts in ((False, light), (True, tiles[theirs & world.stats.heavy[troops.kind]])):
        network = world.router.atlas.network(gait_of(int(troops.side[row]), heavy), True)
        if (piece := network.piece_at(tiles[row])) >= 0 and (network.pieces_at(starts) == piece).any():
            return True
    return False


def _is_penned(script: Script, row: int, foes: list[int]) -> bool:
    """Whether the map put it in a pocket, such as a clearing, apart from the wider ground where its enemies began."""
    world, grid, gait = script.world, script.world.grid, int(script.world.troops.gait[row])
    network = world.router.atlas.network(gait, True)
    own = network.piece_at(grid.tile_at(world.troops.x[row], world.troops.z[row]))
    homes = network.pieces_at(np.array([grid.tile_at(*script.state.camps[slot]) for slot in foes]))
    if (homes == own).any():
        return False
    pieces = network.pieces_at(PASSABLE[gait : gait + 256][grid.flat].nonzero()[0])
    return any(np.count_nonzero(pieces == home) > np.count_nonzero(pieces == own) for home in homes.tolist())
