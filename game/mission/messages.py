"""What the narrator and the commanders have to say."""

import numpy as np

from game.content.messages import Filters
from game.mission.state import Message, Script
from game.sim.events import Notice
from game.sim.nearby import within
from game.sim.state import NOBODY
from game.sim.units import ticks, units
from game.terrain.grid import to_units

LAST_WORDS = ticks(5)
"""A commander's line that is due this soon is still spoken when the match ends."""
_TRIGGERS = {"captured": "structure_captured", "commander_fell": "commander_defeated"}


def start_messages(script: Script) -> None:
    _trigger(script, "mission_start", None)


def hear(script: Script, notice: Notice) -> None:
    if notice.kind in _TRIGGERS:
        _trigger(script, _TRIGGERS[notice.kind], notice)
    elif notice.kind == "ended":
        tick = script.world.state.tick
        script.state.pending[:] = [
            message for message in script.state.pending if message.tick <= tick + LAST_WORDS * bool(message.speaker)
        ]
        _trigger(script, f"mission_{notice.what}", None)


def show_due_messages(script: Script) -> None:
    """Once the match is decided there is no more time to wait out a delay."""
    state, tick = script.state, script.world.state.tick
    due = [message for message in state.pending if message.tick <= tick or state.outcome]
    if due:
        state.pending[:] = [message for message in state.pending if message.tick > tick and not state.outcome]
    for message in sorted(due, key=lambda message: -message.priority):
        message.tick = tick
        state.messages.append(message)
        script.world.notify(Notice("message", subject=len(state.messages) - 1))


def _trigger(script: Script, kind: str, notice: Notice | None) -> None:
    for index, line in enumerate(script.scenario.mission.commander_messages if script.scenario.mission else ()):
        if line.trigger.type != kind or not line.text or index in script.state.spoken:
            continue
        if notice is None or matches(script, line.trigger, notice):
            due = script.world.state.tick + ticks(line.trigger.delay)
            script.state.pending.append(Message(due, line.text, line.speaker, line.duration, line.priority))
            script.state.spoken += [index] * line.once


def matches(script: Script, trigger: Filters, notice: Notice) -> bool:
    owners = script.world.state.owners
    filters = (
        (trigger.owner_id, owners[notice.owner].id),
        (trigger.by_owner_id, None if notice.by == NOBODY else owners[notice.by].id),
        (trigger.structure_type if notice.kind in ("captured", "razed") else trigger.unit_type, notice.what),
        (trigger.nation or None, owners[notice.owner].nation),
    )
    if any(wanted is not None and wanted != found for wanted, found in filters):
        return False
    at = trigger.at
    return at is None or bool(
        within(np.array(notice.x), np.array(notice.z), to_units(at.x), to_units(at.z), units(trigger.radius))
    )
