"""Undead zones: they wake, rise wave after wave, and are cleared and purified."""

import numpy as np

from game.content.maps import Zone
from game.forces.arrivals import land, zone_circle
from game.forces.shrines import graves, undead_slot
from game.mission.rewards import reward
from game.mission.state import ASLEEP, AWAKE, CLEARED, PURIFIED, Script, ZoneState
from game.sim.combat.casualties import withdraw
from game.sim.enlisting import Newcomer
from game.sim.events import Notice, NoticeKind
from game.sim.state import FREE, GUARD, NOBODY, STILL, WILD
from game.sim.units import ticks, units


def start_zones(script: Script) -> list[ZoneState]:
    rows = iter(at for at, force in enumerate(script.state.ledger) if force.source == "rising")
    # The zones' shrines were the last buildings raised.
    built = len(script.world.buildings)
    shrines = range(built - len(script.scenario.map.undead_zones), built)
    return [
        ZoneState(shrine, [next(rows) for _ in zone.risings])
        for zone, shrine in zip(script.scenario.map.undead_zones, shrines, strict=True)
    ]


def sleeping_zones(script: Script) -> list[Zone]:
    return [
        zone
        for zone, state in zip(script.scenario.map.undead_zones, script.state.zones, strict=True)
        if state.status == ASLEEP
    ]


def guardians(script: Script, state: ZoneState) -> np.ndarray:
    """A mask of the troops."""
    force = script.world.troops.force
    return (force >= state.forces[0]) & (force <= state.forces[-1])


def run_zones(script: Script) -> None:
    buildings = script.world.buildings
    for index, (zone, state) in enumerate(zip(script.scenario.map.undead_zones, script.state.zones, strict=True)):
        if state.status == PURIFIED:
            continue
        if buildings.health[state.shrine] <= 0 or buildings.side[state.shrine] != WILD:
            _purify(script, index, zone, state)
        elif state.status == AWAKE:
            _keep_watch(script, index, zone, state)
        elif state.status == ASLEEP and (
            "mission_start" in zone.awaken_on or buildings.hurt_at[state.shrine] >= 0 or _is_entered(script, zone)
        ):
            wake(script, index)


def wake(script: Script, index: int) -> None:
    script.state.zones[index].status = AWAKE
    _rise(script, index, script.scenario.map.undead_zones[index], script.state.zones[index])


def _is_entered(script: Script, zone: Zone) -> bool:
    """A troop at rest that a crowd has shouldered over the edge has not entered, or extras would wake zones."""
    troops, circle = script.world.troops, zone_circle(zone)
    rows = (circle.holds(troops.x, troops.z) & (troops.side != WILD)).nonzero()[0]
    if not len(rows):
        return False
    at_rest = (troops.order[rows] <= GUARD) & (troops.action[rows] == FREE) & (troops.leg[rows] == STILL)
    return bool((~at_rest | circle.holds(troops.post_x[rows], troops.post_z[rows])).any())


def _announce(script: Script, kind: NoticeKind, index: int, zone: Zone, by: int = NOBODY) -> None:
    centre = zone_circle(zone)
    script.world.notify(Notice(kind, undead_slot(script.world, zone), centre.x, centre.z, zone.id, by, index))


def _rise(script: Script, index: int, zone: Zone, state: ZoneState) -> None:
    world, centre, at = script.world, zone_circle(zone), state.forces[state.risen]
    force, slot = script.state.ledger[at], undead_slot(world, zone)
    models = [
        Newcomer(role.type, slot, centre.x, centre.z, behavior="guard", leash=units(zone.leash), force=at)
        for role in force.roles
    ]
    rows = land(world, [(force, models)], sleeping_zones(script), graves(world, zone, state.shrine))
    world.events.risen += world.troops.id[rows].tolist()
    state.risen, state.risen_at, state.emptied_at = state.risen + 1, world.state.tick, None
    _announce(script, "rising", index, zone)


def _keep_watch(script: Script, index: int, zone: Zone, state: ZoneState) -> None:
    troops, tick = script.world.troops, script.world.state.tick
    living = guardians(script, state)
    state.beaten = state.risen - len(set(troops.force[living].tolist()))
    if len(attackers := troops.hurt_by[living & (troops.hurt_at >= 0)]):
        state.credit = int(np.bincount(attackers).argmax())
    if state.beaten == state.risen and state.emptied_at is None:
        state.emptied_at = tick
    if state.risen == len(zone.risings):
        if state.emptied_at is not None:
            state.status, script.world.buildings.warded[state.shrine] = CLEARED, 0
            _announce(script, "zone_cleared", index, zone, state.credit)
        return
    coming = zone.risings[state.risen]
    delay = zone.wave_delay if coming.wave_delay is None else coming.wave_delay
    timeout = zone.wave_timeout if coming.wave_timeout is None else coming.wave_timeout
    if (
        coming.trigger == "initial"
        or (state.emptied_at is not None and tick - state.emptied_at >= ticks(delay))
        or (coming.trigger == "next_wave" and tick - state.risen_at >= ticks(timeout))
    ):
        _rise(script, index, zone, state)


def _purify(script: Script, index: int, zone: Zone, state: ZoneState) -> None:
    world, buildings = script.world, script.world.buildings
    razed = buildings.health[state.shrine] <= 0
    state.status, state.credit = PURIFIED, int((buildings.hurt_by if razed else buildings.owner)[state.shrine])
    withdraw(world, guardians(script, state), killed=True)
    _announce(script, "zone_purified", index, zone, state.credit)
    reward(world, state.credit, zone.clear_reward.amounts)
