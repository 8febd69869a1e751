"""Barracks and shrines change hands when they are held against the odds for long enough."""

import numpy as np

from game.sim.economy.structures import capture
from game.sim.nearby import within
from game.sim.state import NOBODY, WILD
from game.sim.units import ticks, units
from game.sim.world import World

PERIOD = 10


def contest(world: World) -> None:
    troops, buildings, prizes = world.troops, world.buildings, world.town.capturable
    near = within(
        troops.x, troops.z, buildings.x[prizes, None], buildings.z[prizes, None], units(world.tuning.capture_radius)
    )
    intruders = near & (troops.side != buildings.side[prizes, None]) & (troops.side != WILD)
    for index in (intruders.any(axis=1) | (buildings.held_for[prizes] > 0)).nonzero()[0].tolist():
        building = int(prizes[index])
        holder = NOBODY if buildings.warded[building] else _holder(world, near[index], int(buildings.side[building]))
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
