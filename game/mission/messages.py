"""What the narrator and the commanders have to say."""

from dataclasses import replace

import numpy as np

from game.content.fields import HUMAN
from game.content.messages import FORTUNES, CommanderMessage, Filters
from game.mission.fortunes import new_fortunes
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


def said_by(script: Script, speaker: str, message: Message) -> Message:
    """A named commander has the portrait of the one whom he plays as."""
    kind = script.world.rules.named_commanders.get(speaker)
    return (
        replace(message, speaker=kind.id, name=kind.stands_for[speaker]) if kind else replace(message, speaker=speaker)
    )


def watch_fortunes(script: Script) -> None:
    """Once a second."""
    if script.scenario.mission and script.scenario.mission.remarks_on_fortunes:
        for fortune in new_fortunes(script):
            _trigger(script, fortune.kind, Notice("message", fortune.owner, fortune.x, fortune.z, by=fortune.by))


def hear(script: Script, notice: Notice) -> None:
    if notice.kind in _TRIGGERS:
        _trigger(script, _TRIGGERS[notice.kind], notice)
    elif notice.kind in ("wave_warning", "wave_landed", "wave_broken"):
        _hear_of_a_wave(script, notice)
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


def _hear_of_a_wave(script: Script, notice: Notice) -> None:
    waves = script.state.waves
    if (wave := waves[notice.subject]).phase == NOBODY:
        return
    final = wave.phase == max(each.phase for each in waves)
    if notice.kind != "wave_broken":
        if notice.kind == "wave_warning" or not wave.warned:
            _trigger(script, "wave_incoming", notice, final)
    elif all(each.over for each in waves if each.phase == wave.phase):
        _trigger(script, "wave_cleared", replace(notice, by=HUMAN), final)


def _trigger(script: Script, kind: str, notice: Notice | None, final_wave: bool | None = None) -> None:
    state, tick = script.state, script.world.state.tick
    for index, line in enumerate(script.scenario.mission.commander_messages if script.scenario.mission else ()):
        if line.trigger.type != kind or not line.text or index in state.spoken or tick < state.hushed.get(index, 0):
            continue
        if final_wave is not None and line.trigger.final_wave not in (None, final_wave):
            continue
        if notice is None or _concerns(script, line, notice):
            message = Message(tick + ticks(line.trigger.delay), line.text, "", line.duration, line.priority)
            state.pending.append(said_by(script, line.speaker, message))
            if line.once:
                state.spoken.append(index)
            elif (rest := max(line.cooldown, line.trigger.cooldown)) or kind not in _TRIGGERS.values():
                # The waves of one assault are announced together, and are one occasion.
                state.hushed[index] = tick + max(ticks(rest), 1)


def _concerns(script: Script, line: CommanderMessage, notice: Notice) -> bool:
    """A turn of fortune with no owner named is the speaker's own, and a first contact is either party's."""
    trigger, troops = line.trigger, script.world.troops
    if trigger.type == "first_contact":
        return matches(script, trigger, notice) or matches(
            script, trigger, replace(notice, owner=notice.by, by=notice.owner)
        )
    if (
        trigger.type in FORTUNES
        and trigger.type != "owner_eliminated"
        and trigger.owner_id is None
        and not trigger.nation
    ):
        kind = script.world.rules.named_commanders.get(line.speaker) or script.world.rules.troops.get(line.speaker)
        if notice.owner not in (troops.owner[troops.kind == kind.index].tolist() if kind else [HUMAN]):
            return False
    # Most turns of fortune have no one culprit.
    unknown_culprit = notice.by == NOBODY and trigger.type in FORTUNES
    return matches(script, trigger.model_copy(update={"by_owner_id": None}) if unknown_culprit else trigger, notice)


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
