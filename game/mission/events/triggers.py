"""Whether each kind of trigger holds. Each model in `content/triggers.py` has its function here."""

from functools import singledispatch

import numpy as np

from game.content import triggers as kinds
from game.content.triggers import Trigger
from game.mission.state import Script
from game.sim.table import Rows
from game.sim.units import ticks
from game.terrain.areas import Area

ALWAYS = 2**31
NOTICES = {"structure_captured": "captured", "structure_destroyed": "razed", "commander_defeated": "commander_fell"}
"""The triggers that wait for a notice."""


def slot_of(script: Script, owner: int) -> int:
    """A seat's, the neutrals', or that of an undead zone's owner."""
    return next(slot for slot, each in enumerate(script.world.state.owners) if each.id == owner)


def troops_of(script: Script, owner: int, region: str = "") -> Rows:
    troops = script.world.troops
    rows = (troops.owner == slot_of(script, owner)).nonzero()[0]
    return rows[area_of(script, region).holds(troops.x[rows], troops.z[rows])] if region else rows


def area_of(script: Script, region: str) -> Area:
    return Area.of(script.scenario.names.region(region))


@singledispatch
def times(trigger: Trigger, script: Script, happened: int) -> int:
    """How many firings it has given cause for: one for each time that a thing happened, or `ALWAYS` while it is so."""
    return 0


@times.register
def _timer(trigger: kinds.Timer, script: Script, happened: int) -> int:
    return ALWAYS * (script.world.state.tick >= ticks(trigger.time))


@times.register
def _region_entered(trigger: kinds.RegionEntered, script: Script, happened: int) -> int:
    return ALWAYS * (len(troops_of(script, trigger.owner, trigger.region)) >= trigger.count)


@times.register
def _region_empty(trigger: kinds.RegionEmpty, script: Script, happened: int) -> int:
    return ALWAYS * (len(troops_of(script, trigger.owner, trigger.region)) < trigger.count)


@times.register
def _troops_below(trigger: kinds.TroopsBelow, script: Script, happened: int) -> int:
    return ALWAYS * bool(np.count_nonzero(script.world.troops.owner == slot_of(script, trigger.owner)) < trigger.count)


@times.register
def _happening(trigger: kinds.Happening, script: Script, happened: int) -> int:
    return happened


@times.register
def _wave_broken(trigger: kinds.WaveBroken, script: Script, happened: int) -> int:
    if trigger.phase is None:
        return len(script.state.phases_broken)
    return ALWAYS * all(script.state.waves[at].over for at in script.scenario.names.waves(trigger.phase))


@times.register
def _zone_cleared(trigger: kinds.ZoneCleared, script: Script, happened: int) -> int:
    return ALWAYS * script.state.zones[script.scenario.map.zone_index(trigger.zone_id) or 0].ended


@times.register
def _stage_done(trigger: kinds.StageDone, script: Script, happened: int) -> int:
    return ALWAYS * (script.scenario.names.stage(trigger.stage) in script.state.stages_done)


@times.register
def _checkpoint_reached(trigger: kinds.CheckpointReached, script: Script, happened: int) -> int:
    convoy = script.state.convoy
    return ALWAYS * bool(convoy and convoy.reached > (script.scenario.names.checkpoint(trigger.checkpoint) or 0))


@times.register
def _after_event(trigger: kinds.AfterEvent, script: Script, happened: int) -> int:
    return len(script.state.events[script.scenario.names.event(trigger.event)].fired)
