"""Barracks and shrines change hands when they are held against the odds for long enough."""

import numpy as np
from scipy import ndimage

from game.arrays import some
from game.sim.economy.structures import capture
from game.sim.nearby import within
from game.sim.state import NOBODY, WILD
from game.sim.units import ticks, units
from game.sim.world import World
from game.terrain.grid import PASSABLE_OR_PROP, SHIFT, gait_of

PERIOD = 10


def contest(world: World) -> None:
    troops, buildings, prizes = world.troops, world.buildings, world.town.capturable
    near = within(
        troops.x,
        troops.z,
        buildings.x[prizes][:, None],
        buildings.z[prizes][:, None],
        units(world.tuning.capture_radius),
    )
    intruders = near & (troops.side != buildings.side[prizes][:, None]) & (troops.side != WILD)
    if not (some(intruders) or some(buildings.held_for)):
        return
    for index in (intruders.any(axis=1) | (buildings.held_for[prizes] > 0)).nonzero()[0].tolist():
        building = int(prizes[index])
        holder = NOBODY
        if some(intruders[index]) and not buildings.warded[building] and not _is_under_towers(world, building):
            holder = _holder(world, _at_the_door(world, building, near[index]), int(buildings.side[building]))
        claimant = int(buildings.captor[building])
        owners = world.state.owners
        if holder != NOBODY and (claimant == NOBODY or owners[claimant].side == owners[holder].side):
            buildings.captor[building] = holder
            buildings.held_for[building] += PERIOD
            if buildings.held_for[building] >= ticks(world.tuning.capture_seconds):
                capture(world, building, holder)
        elif buildings.held_for[building]:
            buildings.held_for[building] -= PERIOD
            if buildings.held_for[building] <= 0:
                buildings.captor[building] = NOBODY


def _is_under_towers(world: World, building: int) -> bool:
    buildings, towers = world.buildings, world.town.towers
    if not len(towers) or not world.stats.camp[buildings.kind[building]]:
        return False
    towers = towers[(buildings.side[towers] == buildings.side[building]) & (towers != building)]
    x, z, reach = buildings.x[building], buildings.z[building], units(world.tuning.tower_guards_within)
    return some(within(buildings.x[towers], buildings.z[towers], x, z, reach))


def _at_the_door(world: World, building: int, near: np.ndarray) -> np.ndarray:
    """Those of the troops near it that could walk up to it without going far round."""
    troops, grid, walls = world.troops, world.grid, world.footprint(building)
    area = grid.clipped(walls.grown((units(world.tuning.capture_radius) >> SHIFT) + 1))
    inside = np.zeros(grid.codes[area.window].shape, bool)
    left, top = max(walls.left - area.left, 0), max(walls.top - area.top, 0)
    inside[top : walls.bottom - area.top, left : walls.right - area.left] = True
    present = near.copy()
    for side in set(troops.side[near].tolist()):
        gait, rows = gait_of(side, heavy=False), (near & (troops.side == side)).nonzero()[0]
        pieces, _ = ndimage.label(PASSABLE_OR_PROP[gait : gait + 256][grid.codes[area.window]] | inside)
        stands_in = pieces[(troops.z[rows] >> SHIFT) - area.top, (troops.x[rows] >> SHIFT) - area.left]
        present[rows] = stands_in == pieces[inside].max(initial=-1)
    return present


def _holder(world: World, present: np.ndarray, owner_side: int) -> int:
    """The slot that would take it: the human before an ally, else the strongest of the side that has the odds."""
    troops, owners = world.troops, world.state.owners
    health = np.bincount(troops.side[present], troops.health[present], 1)
    side = int(health.argmax())
    if side in (WILD, owner_side) or health[side] < world.tuning.capture_odds * (health.sum() - health[side]):
        return NOBODY
    holding = present & (troops.side == side)
    shares = np.bincount(troops.owner[holding], troops.health[holding])
    return next((int(slot) for slot in shares.nonzero()[0] if owners[slot].control == "human"), int(shares.argmax()))
