"""When a mission's waves and timed events come, read from its document so that a drag shows at once."""

from collections.abc import Mapping
from typing import NamedTuple

from game.content.fields import HUMAN
from game.content.waves import Wave
from game.documents.keywords import Keyword
from game.documents.model import word_of
from game.editing.forms import keys_of
from game.editing.patches import value_at
from game.editing.work import MISSION, Address, Work

EVENTS = 0
"""The lane of timed events. Each other lane is an owner's."""


class Beat(NamedTuple):
    address: Address
    lane: int
    seconds: float
    """At the earliest."""
    timed_by: Address
    """The number that moves it."""
    written: float
    waits: bool = False
    """Whether it waits for the wave before it, or for the convoy."""


def waves_of(work: Work, owner: int) -> Address:
    return MISSION.to("convoy", "reinforcements") if owner == HUMAN else work.setups[owner].to("waves")


def beats_of(work: Work, arrivals: Mapping[str, float]) -> list[Beat]:
    """`arrivals` are the convoy's at its checkpoints, by id in lower case."""
    keys, beats = keys_of(Wave), []
    triggers = keys["trigger"].kind.words
    assert isinstance(triggers, Keyword)
    for owner in work.setups:
        seconds = 0.0
        for index, wave in enumerate(work.entries(waves_of(work, owner))):
            address = waves_of(work, owner).to(index)
            checkpoint, trigger = (word_of(value_at(wave, (key,))) or "" for key in ("convoy_checkpoint", "trigger"))
            follows = triggers.canonical.get(trigger, "time") != "time" and index > 0 and not checkpoint
            key = keys["grace_seconds" if follows else "timing"]
            written = max(work.number(address.to(key.name), key.default), 0)
            seconds = written + (seconds + 1 if follows else arrivals.get(checkpoint, 0))
            beats.append(Beat(address, owner, seconds, address.to(key.name), written, follows or bool(checkpoint)))
    for index, event in enumerate(work.entries(events := MISSION.to("events"))):
        if word_of(value_at(event, ("trigger", "type"))) in (None, "timer"):
            written = max(work.number(timed_by := events.to(index, "trigger", "time")), 0)
            beats.append(
                Beat(
                    events.to(index),
                    EVENTS,
                    written + max(work.number(events.to(index, "delay")), 0),
                    timed_by,
                    written,
                )
            )
    return beats
