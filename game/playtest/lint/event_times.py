"""When events can first fire, and when the mission is sure to be over."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from game.content.conditions import SurviveDuration, TimeLimit
from game.content.event_names import EventNames
from game.content.scenario import Scenario
from game.content.triggers import AfterEvent, Timer, Trigger
from game.phrases import clock

Way = tuple[Trigger, ...]


def awaited(names: EventNames, way: Way) -> set[int]:
    return {names.event(each.event) for each in way if isinstance(each, AfterEvent)}


def first_firings(names: EventNames, is_open: Callable[[Way], bool]) -> dict[int, float]:
    """The earliest second of each event that can fire by an open way, if all else holds at once. It is Dijkstra's."""
    ways = [(index, way) for index, event in enumerate(names.events) for way in event.ways if is_open(way)]
    waiting = [awaited(names, way) for _, way in ways]
    followers: dict[int, list[int]] = {}
    due: list[tuple[float, int]] = []
    firsts: dict[int, float] = {}

    def set_off(at: int, now: float) -> None:
        index, way = ways[at]
        held = max([now, *(each.time for each in way if isinstance(each, Timer))])
        heappush(due, (held + names.events[index].delay, index))

    for at, others in enumerate(waiting):
        for other in others:
            followers.setdefault(other, []).append(at)
        if not others:
            set_off(at, 0)
    while due:
        now, index = heappop(due)
        if index in firsts:
            continue
        firsts[index] = now
        for at in () if names.events[index].verdict else followers.get(index, ()):
            waiting[at].remove(index)
            if not waiting[at]:
                set_off(at, now)
    return firsts


def sure_end(scenario: Scenario) -> tuple[float, str]:
    """The second by which the clock alone ends the mission, and what does it."""
    mission, events = scenario.mission, scenario.names.events
    if mission is None:
        return inf, ""
    wins = mission.wins if mission.victory_mode != "all" or len(mission.wins) == 1 else ()
    clocks: list[TimeLimit | SurviveDuration] = [each for each in mission.losses if isinstance(each, TimeLimit)]
    clocks += [each for each in wins if isinstance(each, SurviveDuration)]
    ends = [(each.duration, f"the {each.type} of {clock(each.duration)}") for each in clocks]
    sure = first_firings(scenario.names, lambda way: all(isinstance(each, Timer | AfterEvent) for each in way))
    ends += [
        (at, f"events[{index}] ends the mission at {clock(at)}") for index, at in sure.items() if events[index].verdict
    ]
    return min(ends, default=(inf, ""))
