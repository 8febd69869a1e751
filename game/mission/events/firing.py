"""When events fire."""

from collections.abc import Iterator

from game.content.events import Event
from game.content.messages import Filters
from game.content.triggers import Timer
from game.mission.events.actions import Cue, perform
from game.mission.events.triggers import NOTICES, times
from game.mission.messages import matches
from game.mission.state import NEVER, EventState, Script
from game.sim.events import Notice
from game.sim.refusals import Refusal, Why
from game.sim.units import ticks

LOOKS_EVERY = 5
"""Ticks between looks at what is not on the clock."""


def start_events(script: Script) -> None:
    script.state.events = [EventState([0] * len(event.triggers)) for event in script.scenario.names.events]
    script.state.next_event = 0 if script.state.events else NEVER


def count_happening(script: Script, notice: Notice) -> None:
    if notice.kind not in NOTICES.values():
        return
    for event, state in _events(script):
        for place, trigger in enumerate(event.triggers):
            if (
                NOTICES.get(trigger.type) == notice.kind
                and isinstance(trigger, Filters)
                and matches(script, trigger, notice)
            ):
                state.happened[place] += 1
                script.state.next_event = 0


def run_events(script: Script) -> None:
    """In the order of the file. One that waits for an earlier one in the file fires in the same tick."""
    tick, soonest = script.world.state.tick, NEVER
    for index, (event, state) in enumerate(_events(script)):
        if state.begun < event.repeat and tick >= state.rests_until and any(map(all, ways_met(script, event, state))):
            state.due.append(tick + ticks(event.delay))
            state.rests_until = tick + ticks(event.rest)
        if state.due and state.due[0] <= tick and script.state.outcome is None:
            del state.due[0]
            state.fired.append(tick)
            for place, action in enumerate(event.actions):
                perform(action, script, Cue(index, place, len(state.fired) - 1))
        soonest = min(soonest, *state.due[:1], _next_look(event, state, tick))
    script.state.next_event = soonest


def why_not_fire(script: Script, index: int) -> Refusal | None:
    if not 0 <= index < len(script.state.events):
        return Refusal(Why.NO_SUCH_EVENT)
    spent = len(script.state.events[index].fired) >= script.scenario.names.events[index].repeat
    return Refusal(Why.EVENT_SPENT) if spent else None


def fire_now(script: Script, index: int) -> None:
    """With the next tick, whatever it waits for. It is one of the event's firings."""
    event, state, tick = script.scenario.names.events[index], script.state.events[index], script.world.state.tick
    state.due[:1] = [tick]
    state.rests_until = tick + ticks(event.rest)
    script.state.next_event, script.state.forced = 0, True


def _events(script: Script) -> Iterator[tuple[Event, EventState]]:
    return zip(script.scenario.names.events, script.state.events, strict=False)


def ways_met(script: Script, event: Event, state: EventState) -> Iterator[list[bool]]:
    """A way's first trigger must have given cause for one more firing. For those of `if`, once is enough."""
    seen = iter(state.happened)
    for way in event.ways:
        yield [times(each, script, next(seen)) > (0 if place else state.begun) for place, each in enumerate(way)]


def _next_look(event: Event, state: EventState, tick: int) -> int:
    if state.begun >= event.repeat:
        return NEVER
    starts = (
        max([state.rests_until, *(ticks(each.time) for each in way if isinstance(each, Timer))]) for way in event.ways
    )
    return min(start if start > tick else tick - tick % LOOKS_EVERY + LOOKS_EVERY for start in starts)
