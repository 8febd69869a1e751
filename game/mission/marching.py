"""Leads a wave to the camp that it is after, and then to whatever of its enemy is left."""

from collections.abc import Iterator

import numpy as np

from game.mission.marooning import is_marooned
from game.mission.state import Script
from game.sim.marches import march, raze
from game.sim.movement.formations import marching_pace
from game.sim.nearby import within
from game.sim.state import ATTACK_MOVE, IDLE, NOBODY, RAZE, WILD
from game.sim.table import Rows
from game.sim.units import stride, ticks, units
from game.terrain.grid import TILE

MOST_CANDIDATES = 12
SECOND_LOOK = ticks(5)


def steer(script: Script, slot: int, since: int, rows: Rows) -> None:
    """Once a second, for troops of one owner that set out at the tick `since`."""
    troops = script.world.troops
    hurrying = rows[troops.pace[rows] > marching_pace(script.world, rows)]
    if len(hurrying):
        nearly_there = within(
            troops.x[hurrying],
            troops.z[hurrying],
            troops.post_x[hurrying],
            troops.post_z[hurrying],
            units(script.world.tuning.wave_slows_within),
        )
        troops.pace[hurrying[nearly_there]] = marching_pace(script.world, rows)
    razing = rows[troops.order[rows] == RAZE]
    if len(razing) and len(razing := razing[script.world.state.tick - troops.pressed_at[razing] < ticks(1)]):
        march(script.world, razing, ATTACK_MOVE, int(troops.x[razing[0]]), int(troops.z[razing[0]]))
    if not len(idle := rows[troops.order[rows] == IDLE]):
        return
    idle = idle[troops.may_charge[idle] == 0]
    _send_a_party(script, slot, since, idle[troops.stranded[idle] == 0])
    if script.world.state.tick % SECOND_LOOK == 0:
        _send_a_party(script, slot, since, idle[troops.stranded[idle] > 0])


def _send_a_party(script: Script, slot: int, since: int, idle: Rows) -> None:
    """One of the idle, and those round it. Troops take turns to lead, and share the fate of a leader of their kind."""
    if not len(idle):
        return
    world, troops, tick = script.world, script.world.troops, script.world.state.tick
    leader = int(idle[tick // ticks(1) % len(idle)])
    gait = int(troops.gait[leader])
    pieces = world.router.atlas.network(gait, True).pieces_at(world.grid.tiles_at(troops.x[idle], troops.z[idle]))
    together = idle[pieces == pieces[idle.searchsorted(leader)]]
    party = together[
        within(
            troops.x[together],
            troops.z[together],
            troops.x[leader],
            troops.z[leader],
            units(script.world.tuning.wave_party_radius),
        )
    ]
    alike = together[troops.kind[together] == troops.kind[leader]]
    if _send_on(script, slot, leader, party):
        troops.stranded[alike] = 0
    elif not is_marooned(script, leader):
        troops.stranded[alike] = 0
        if tick % SECOND_LOOK == 0:
            _lie_in_wait(script, slot, leader, party)
    elif tick - since >= ticks(script.world.tuning.wave_patience):
        troops.stranded[alike] = 1


def _lie_in_wait(script: Script, slot: int, leader: int, party: Rows) -> None:
    """As near to a quarry in hiding as the ground allows, where it can be found and fought."""
    world, troops = script.world, script.world.troops
    here = int(troops.x[leader]), int(troops.z[leader])
    if (quarry := next(_objects(script, slot, leader), None)) is None:
        return
    tile = world.router.atlas.nearest_reachable(int(troops.gait[leader]), world.grid.tile_at(*here), *quarry[:2], True)
    x, z = here if tile is None else world.grid.centre(tile)
    if not within(troops.x[leader], troops.z[leader], x, z, units(world.tuning.wave_at_camp)):
        march(world, party, ATTACK_MOVE, x, z)


def _send_on(script: Script, slot: int, leader: int, party: Rows) -> bool:
    """False if the leader can reach nothing."""
    world, troops = script.world, script.world.troops
    from_x, from_z = int(troops.x[leader]), int(troops.z[leader])
    start, reach = world.grid.tile_at(from_x, from_z), int(script.world.stats.reach[troops.kind[leader]]) // TILE
    for x, z, camp in _objects(script, slot, leader):
        if not world.router.atlas.can_reach(
            int(troops.gait[leader]), start, x, z, reach + (0 if camp == NOBODY else 3)
        ):
            continue
        if camp != NOBODY and within(np.array(from_x), np.array(from_z), x, z, units(script.world.tuning.wave_at_camp)):
            if world.buildings.captor[camp] == NOBODY and len(
                armed := party[script.world.stats.armed[troops.kind[party]]]
            ):
                raze(world, armed, camp)
            return True
        march(world, party, ATTACK_MOVE, x, z)
        distance = int(np.sqrt((x - from_x) ** 2 + (z - from_z) ** 2))
        if distance > units(script.world.tuning.wave_hurries_beyond):
            troops.pace[party] = min(
                max(distance // ticks(script.world.tuning.wave_longest_march), marching_pace(world, party)),
                stride(script.world.tuning.wave_fastest_pace),
            )
        return True
    return False


def _lies_in_wait_for_wagons(script: Script, troop: int) -> bool:
    force = script.world.troops.force[troop]
    return any(
        wave.force == force and wave.checkpoint is not None and wave.phase != NOBODY for wave in script.state.waves
    )


def _objects(script: Script, slot: int, leader: int) -> Iterator[tuple[int, int, int]]:
    """What a wave goes for, best first, as a position and a camp or NOBODY: the human's things before others'."""
    world, troops = script.world, script.world.troops
    x, z = int(troops.x[leader]), int(troops.z[leader])
    if script.state.convoy and _lies_in_wait_for_wagons(script, leader):
        wagons = world.rows_of(script.state.convoy.wagons)
        for row in wagons[((troops.x[wagons] - x) ** 2 + (troops.z[wagons] - z) ** 2).argsort(kind="stable")[:3]]:
            yield int(troops.x[row]), int(troops.z[row]), NOBODY
    yield from _holdings(script, slot, x, z)


def first_quarry(script: Script, slot: int, x: int, z: int) -> tuple[int, int] | None:
    """Where a wave that is not after wagons would go from this place."""
    return next(((at_x, at_z) for at_x, at_z, _ in _holdings(script, slot, x, z)), None)


def _holdings(script: Script, slot: int, x: int, z: int) -> Iterator[tuple[int, int, int]]:
    world, troops, buildings = script.world, script.world.troops, script.world.buildings
    own_side, camps = world.state.owners[slot].side, world.town.camps
    for only_the_human in (True, False):
        for things, rows in ((buildings, camps), (troops, np.arange(len(troops)))):
            hostile = (things.side[rows] != own_side) & (things.side[rows] != WILD)
            rows = rows[hostile & ((things.owner[rows] == script.human) == only_the_human)]
            nearest_first = ((things.x[rows] - x) ** 2 + (things.z[rows] - z) ** 2).argsort(kind="stable")
            for row in rows[nearest_first[:MOST_CANDIDATES]].tolist():
                yield int(things.x[row]), int(things.z[row]), row if things is buildings else NOBODY
