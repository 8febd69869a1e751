"""What each kind of action does. Each model in `content/actions.py` has its function here."""

from functools import singledispatch
from typing import NamedTuple

import numpy as np

from game.arrays import among
from game.content import actions as kinds
from game.content.actions import Action
from game.forces.arrivals import land
from game.mission.events.commands import command, release
from game.mission.events.triggers import area_of, slot_of, troops_of
from game.mission.messages import said_by
from game.mission.rewards import reward
from game.mission.state import ASLEEP, EndedBy, Ending, Message, Script
from game.mission.undead import sleeping_zones, wake
from game.mission.verdict import end_mission
from game.sim.defection import change_sides
from game.sim.economy.structures import hand_over
from game.sim.enlisting import Newcomer
from game.sim.events import Notice
from game.sim.fog import update_fog
from game.sim.state import Revelation
from game.sim.units import ticks
from game.terrain.grid import to_units

_ATTACK = kinds.Orders.model_construct(behavior="attack")


class Cue(NamedTuple):
    """Which event, which of its actions, and which of its firings."""

    event: int
    action: int
    firing: int


@singledispatch
def perform(action: Action, script: Script, cue: Cue) -> None:
    """One of an unknown type does nothing."""


@perform.register
def _show_message(action: kinds.ShowMessage, script: Script, cue: Cue) -> None:
    if action.text:
        message = Message(script.world.state.tick, action.text, seconds=action.duration)
        script.state.pending.append(said_by(script, action.speaker, message))


def spawn_place(script: Script, spawn: kinds.Spawn) -> tuple[int, int]:
    return (
        (to_units(spawn.at.x), to_units(spawn.at.z)) if spawn.at else script.state.camps[slot_of(script, spawn.owner)]
    )


def spawn_models(script: Script, spawn: kinds.Spawn, at: int) -> list[Newcomer]:
    """One for each role of ledger row `at`."""
    slot, (x, z) = slot_of(script, spawn.owner), spawn_place(script, spawn)
    return [
        Newcomer(role.type, slot, x, z, role.nation, elite=role.elite, force=at)
        for role in script.state.ledger[at].roles
    ]


@perform.register
def _spawn(action: kinds.Spawn, script: Script, cue: Cue) -> None:
    world, slot, ledger = script.world, slot_of(script, action.owner), script.state.ledger
    if world.state.owners[slot].collapsed:
        return
    at = next(
        at for at, row in enumerate(ledger) if row.source == "event" and (row.index, row.action, row.firing) == cue
    )
    models = spawn_models(script, action, at)
    rows = land(world, [(ledger[at], models)], sleeping_zones(script))
    if action.behavior or action.target:
        command(script, slot, rows, action)
    elif slot != script.human:
        command(script, slot, rows, _ATTACK)
    world.notify(Notice("reinforced", slot, models[0].x, models[0].z, action.label))


@perform.register
def _order(action: kinds.Command, script: Script, cue: Cue) -> None:
    """Builders are left at their work, unless the order is for what an event spawned."""
    troops, rows = script.world.troops, troops_of(script, action.owner, action.region)
    if action.event:
        wanted = "event", script.scenario.names.event(action.event)
        forces = [at for at, row in enumerate(script.state.ledger) if (row.source, row.index) == wanted]
        rows = rows[among(troops.force[rows], forces)]
    else:
        rows = rows[~(script.world.stats.builds | script.world.stats.wagon)[troops.kind[rows]]]
    command(script, slot_of(script, action.owner), rows, action)


@perform.register
def _give_resources(action: kinds.GiveResources, script: Script, cue: Cue) -> None:
    reward(script.world, slot_of(script, action.owner), action.resources.amounts)


@perform.register
def _transfer(action: kinds.Transfer, script: Script, cue: Cue) -> None:
    world, area, taker = script.world, area_of(script, action.region), slot_of(script, action.to)
    troops, buildings, owners = world.troops, world.buildings, world.state.owners
    if owners[taker].collapsed or action.giver == action.to:
        return
    named = np.array([(kind.replaces or kind.id) in action.types for kind in world.rules.troop_types])
    rows = troops_of(script, action.giver, action.region)
    rows = rows[(named if action.types else ~world.stats.commander)[troops.kind[rows]] & (action.what != "buildings")]
    rows = rows[~world.stats.wagon[troops.kind[rows]]]
    if script.human is not None and owners[taker].side == owners[script.human].side:
        # A preset never adds to the player's side.
        rows = rows[troops.extra[rows] == 0]
    release(script, rows)
    change_sides(world, rows, taker)
    named = np.array([kind in action.types or not action.types for kind in world.rules.buildings])
    held = (buildings.owner == slot_of(script, action.giver)) & (buildings.health > 0) & (buildings.planned == 0)
    held &= named[buildings.kind] & area.holds(buildings.x, buildings.z) & (action.what != "troops")
    for building in held.nonzero()[0].tolist():
        hand_over(world, building, taker)
    if len(rows) or held.any():
        world.notify(Notice("changed_sides", taker, area.x, area.z, by=slot_of(script, action.giver)))


@perform.register
def _reveal(action: kinds.Reveal, script: Script, cue: Cue) -> None:
    state = script.world.state
    side = state.owners[slot_of(script, action.owner)].side
    state.revealed.append(Revelation(side, area_of(script, action.region), state.tick + ticks(action.duration)))
    update_fog(script.world)


@perform.register
def _awaken_zone(action: kinds.AwakenZone, script: Script, cue: Cue) -> None:
    index = script.scenario.map.zone_index(action.zone_id) or 0
    if script.state.zones[index].status == ASLEEP:
        wake(script, index)


@perform.register
def _set_posture(action: kinds.SetPosture, script: Script, cue: Cue) -> None:
    script.state.postures[slot_of(script, action.owner)] = action.posture


@perform.register
def _verdict(action: kinds.Verdict, script: Script, cue: Cue) -> None:
    if script.state.outcome is None:
        end_mission(script, action.type == "victory", Ending(EndedBy.EVENT, cue.event))
