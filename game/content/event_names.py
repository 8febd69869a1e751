"""What the names in a mission's events stand for, and the faults of those that stand for nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from game.content.actions import SetPosture, Spawn
from game.content.conditions import EventFired
from game.content.events import Event
from game.content.fields import HUMAN
from game.content.maps import MapFile
from game.content.missions import MissionFile
from game.content.phases import ScheduledWave, schedule
from game.content.regions import Region
from game.documents.errors import MOST_PROBLEMS, nearest_spelling, quoted
from game.documents.model import Model

Fault = tuple[str, str]
_OWNER_KEYS = ("owner", "from", "to")


def parts_of(index: int, event: Event) -> Iterator[tuple[str, Model]]:
    """Each trigger and action, with its JSON path."""
    yield f"events[{index}].trigger", event.trigger
    for key in ("if", "or", "actions"):
        yield from ((f"events[{index}].{key}[{place}]", part) for place, part in enumerate(getattr(event, key)))


def _waiting_for_events(mission: MissionFile) -> Iterator[tuple[str, Model]]:
    for key, goals in (("stages", mission.stages), ("optional_objectives", mission.optional_objectives)):
        yield from ((f"{key}[{at}]", goal) for at, goal in enumerate(goals) if isinstance(goal, EventFired))


class EventNames:
    """Ids are compared in any case. A mission's region replaces its map's of the same id."""

    def __init__(self, battlefield: MapFile, mission: MissionFile | None) -> None:
        self._map, self._mission = battlefield, mission
        self.events = mission.events if mission else ()
        regions = (*battlefield.regions, *(mission.regions if mission else ()))
        self.regions = {region.id.lower(): region for region in regions}
        self._events = {event.id.lower(): index for index, event in enumerate(self.events) if event.id}

    def region(self, name: str) -> Region:
        return self.regions[name.lower()]

    def event(self, name: str) -> int:
        return self._events[name.lower()]

    def stage(self, name: str) -> int | None:
        stages = self._mission.stages if self._mission else ()
        names = [stage.id.lower() for stage in stages] + [str(number + 1) for number in range(len(stages))]
        return names.index(name.lower()) % len(stages) if name.lower() in names else None

    def checkpoint(self, name: str) -> int | None:
        return self._mission.convoy.checkpoint(name) if self._mission and self._mission.convoy else None

    def waves(self, phase: int) -> list[int]:
        """Places in the schedule."""
        written = [at for at, due in enumerate(self._schedule) if due.wave.phase == phase]
        return written or [
            at for at, due in enumerate(self._schedule) if due.phase == phase - 1 and due.wave.phase is None
        ]

    @cached_property
    def _schedule(self) -> list[ScheduledWave]:
        return schedule(self._mission) if self._mission else []

    def faults(self) -> Iterator[Fault]:
        """Any of these would leave an event doing something other than what was written."""
        if not self._mission:
            return
        seats = set(self._mission.setups)
        owners = {0, *seats, *(zone.owner_id for zone in self._map.undead_zones)}
        ids = Counter(event.id.lower() for event in self.events)
        found = 0
        parts = (each for index, event in enumerate(self.events) for each in parts_of(index, event))
        for path, part in chain(parts, _waiting_for_events(self._mission)):
            allowed = seats - {HUMAN} if isinstance(part, SetPosture) else seats if isinstance(part, Spawn) else owners
            for key, cause in self._faults_of(part, allowed, ids):
                found += 1
                yield f"{path}.{key}", cause
            if found >= MOST_PROBLEMS:
                return

    def _faults_of(self, part: Model, owners: set[int], ids: Counter[str]) -> Iterator[Fault]:
        for key in _OWNER_KEYS:
            if (owner := getattr(part, key, None)) is not None and owner not in owners:
                choices = ", ".join("player" if each == HUMAN else str(each) for each in sorted(owners))
                yield key, f"owner {owner} cannot be meant here" + f"; choose from {choices}" * bool(owners)
        if (region := getattr(part, "region", "")) and region.lower() not in self.regions:
            yield "region", _unknown("region", region, self.regions)
        if (event := getattr(part, "event", "")) and ids[event.lower()] != 1:
            twice = f"{ids[event.lower()]} events have the id {quoted(event)}; give each its own"
            yield "event", twice if ids[event.lower()] else _unknown("event", event, self._events)
        if (zone := getattr(part, "zone_id", "")) and self._map.zone_index(zone) is None:
            yield "zone_id", _unknown("undead zone", zone, [each.id for each in self._map.undead_zones])
        if (stop := getattr(part, "checkpoint", "")) and self.checkpoint(stop) is None:
            route = self._mission.convoy.route if self._mission and self._mission.convoy else ()
            yield "checkpoint", _unknown("checkpoint", stop, [each.id for each in route if each.id])
        if (stage := getattr(part, "stage", "")) and self.stage(stage) is None:
            yield "stage", f"unknown stage {quoted(stage)}; give a stage's id, or its number from 1"
        if (phase := getattr(part, "phase", None)) is not None and not self.waves(phase):
            yield "phase", f"no wave is in phase {phase}; give a wave's phase, or an assault's number from 1"


def _unknown(what: str, name: str, known: Iterable[str]) -> str:
    nearest = nearest_spelling(name, known)
    return f"unknown {what} {quoted(name)}" + (
        f" (nearest: {nearest!r})" if nearest else f"; there is no {what} with an id"
    )
