"""Drives the convoy along its route, halts it for ambushes, and delivers it."""

import numpy as np

from game.content.convoy import Convoy
from game.content.fields import HUMAN
from game.mission.state import DELIVERED, LOST, ROLLING, WAITING, ConvoyState, Script
from game.sim.bearings import bearing_of
from game.sim.combat.casualties import withdraw
from game.sim.events import Notice, NoticeKind
from game.sim.state import NOBODY
from game.sim.units import TICKS_PER_SECOND, units
from game.terrain.grid import TILE
from game.terrain.track import track_of

FINE = 100
"""`ConvoyState.driven` has so many to a unit, so that a slow convoy keeps its exact speed."""


def convoy_of(script: Script) -> tuple[Convoy, ConvoyState]:
    """As written, and as it stands."""
    assert script.scenario.mission and script.scenario.mission.convoy and script.state.convoy
    return script.scenario.mission.convoy, script.state.convoy


def start_convoy(script: Script) -> None:
    if script.scenario.mission and (convoy := script.scenario.mission.convoy):
        troops = script.world.troops
        # The wagons were enlisted after the map's troops, and belong to no force.
        ids = troops.id[script.world.stats.wagon[troops.kind] & (troops.force == NOBODY)][-len(convoy.wagons) :]
        script.state.convoy = ConvoyState(ids.tolist(), [ROLLING] * len(ids))
        _place_wagons(script)


def distance_of(script: Script, number: int) -> int:
    """How far along the route a wagon is."""
    convoy, state = convoy_of(script)
    return state.driven // FINE + (len(state.wagons) - 1 - number) * units(convoy.wagon_spacing)


def drive_convoy(script: Script) -> None:
    """Each tick. With every wagon lost, the checkpoints' waves still come as if the last had driven on."""
    (convoy, state), track, world = convoy_of(script), track_of(script.scenario), script.world
    for number in state.on_the_road:
        if (row := world.row_of(state.wagons[number])) == NOBODY or world.troops.health[row] <= 0:
            _strike_off(script, number, LOST, "wagon_lost")
    first = next(iter(state.on_the_road), len(state.wagons) - 1)
    if state.waiting and not _is_held(script):
        state.waiting = False
        world.notify(Notice("convoy_moves", HUMAN, *track.at(distance_of(script, first))[:2]))
    if not state.waiting and distance_of(script, first) < track.length:
        state.driven += round(convoy.speed * _going(script) * TILE * FINE / TICKS_PER_SECOND)
    while not state.waiting and state.reached < len(track.marks):
        if track.marks[state.reached] > distance_of(script, first):
            break
        _reach_next_point(script)
    _place_wagons(script)
    for number in () if state.waiting else state.on_the_road:
        if distance_of(script, number) >= track.length:
            _strike_off(script, number, DELIVERED, "wagon_delivered")
            withdraw(world, world.troops.id == state.wagons[number])


def _going(script: Script) -> float:
    """The whole convoy slows while any wagon is in a ford."""
    world, (_, state) = script.world, convoy_of(script)
    if not len(world.ground.fords):
        return 1
    rows = world.rows_of([state.wagons[number] for number in state.on_the_road])
    return float(
        world.fords[0, world.grid.ford[world.grid.tiles_at(world.troops.x[rows], world.troops.z[rows])]].min(initial=1)
    )


def _is_held(script: Script) -> bool:
    _, state = convoy_of(script)
    return any(
        wave.checkpoint == state.reached - 1 and wave.phase != NOBODY and not wave.over for wave in script.state.waves
    )


def _reach_next_point(script: Script) -> None:
    convoy, state = convoy_of(script)
    stop, place = convoy.route[state.reached], track_of(script.scenario).points[state.reached]
    for wave in script.state.waves if stop.id else ():
        if wave.checkpoint == state.reached and wave.status == WAITING:
            wave.due = script.world.state.tick + wave.pause
    state.reached += 1
    state.waiting = bool(stop.id) and _is_held(script)
    if state.on_the_road and (stop.name or state.waiting):
        script.world.notify(Notice("checkpoint", HUMAN, *place, stop.title))


def _strike_off(script: Script, number: int, fate: str, news: NoticeKind) -> None:
    convoy, state = convoy_of(script)
    state.fates[number], spot = fate, track_of(script.scenario).at(distance_of(script, number))
    script.world.notify(Notice(news, HUMAN, spot.x, spot.z, convoy.wagon_name(number)))


def _place_wagons(script: Script) -> None:
    """Whatever has pushed them."""
    (_, state), track, troops = convoy_of(script), track_of(script.scenario), script.world.troops
    if rolling := state.on_the_road:
        rows = troops.id.searchsorted([state.wagons[number] for number in rolling])
        x, z, dx, dz = np.array([track.at(distance_of(script, number)) for number in rolling]).T
        troops.x[rows] = troops.post_x[rows] = x
        troops.z[rows] = troops.post_z[rows] = z
        troops.step_x[rows] = troops.step_z[rows] = 0
        troops.facing[rows] = troops.bearing[rows] = bearing_of(dx, dz)
