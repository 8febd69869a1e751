"""What an event waits for. Each model here has one function in `mission/events/triggers.py`."""

from typing import Annotated

from pydantic import Field

from game.content.conditions import AtLeastOne, ZoneId
from game.content.fields import HUMAN, Id, OwnerId, Seconds
from game.content.messages import Filters
from game.content.regions import RegionId
from game.documents.keywords import Keyword, OneOf
from game.documents.model import Model, Name, essential
from game.phrases import clock, counted


class Trigger(Model):
    """Of a type that Muster does not know, this is all that is read. It never holds."""

    type: str = ""

    def words(self) -> str:
        """To follow `when`."""
        return f"{self.type}, which never happens"


def whose(owner: int) -> str:
    return "the player" if owner == HUMAN else f"owner {owner}"


class Timer(Trigger):
    """The clock has reached the time."""

    time: Seconds = Field(default=0, description="Seconds from the start.")

    def words(self) -> str:
        return f"the clock reaches {clock(self.time)}"


class AboutRegion(Trigger):
    region: RegionId = ""
    owner: OwnerId = HUMAN
    count: AtLeastOne = 1


class RegionEntered(AboutRegion):
    """At least so many of the owner's troops are in the region."""

    def words(self) -> str:
        return f"{whose(self.owner)} has {counted(self.count, 'troop')} in {self.region}"


class RegionEmpty(AboutRegion):
    """Fewer than so many of the owner's troops are in the region."""

    def words(self) -> str:
        return f"{whose(self.owner)} has {_fewer_than(self.count)} in {self.region}"


class TroopsBelow(Trigger):
    """The owner has fewer troops than this, its commander included."""

    owner: OwnerId = HUMAN
    count: AtLeastOne = 1

    def words(self) -> str:
        return f"{whose(self.owner)} has {_fewer_than(self.count)}"


def _fewer_than(count: int) -> str:
    return "no troops" if count == 1 else f"fewer than {count} troops"


class Happening(Trigger, Filters):
    def _worded(self, subject: str, verb: str) -> str:
        owner = "" if self.owner_id is None else f" of {whose(self.owner_id)}"
        place = f" near ({self.at.x:g}, {self.at.z:g})" if self.at else ""
        culprit = "" if self.by_owner_id is None else f" by {whose(self.by_owner_id)}"
        return f"{subject.replace('_', ' ')}{owner}{place} is {verb}{culprit}"


class StructureCaptured(Happening):
    """A building has changed hands by force."""

    def words(self) -> str:
        return self._worded(f"a {self.structure_type or 'building'}", "captured")


class StructureDestroyed(Happening):
    """A building has been razed."""

    def words(self) -> str:
        return self._worded(f"a {self.structure_type or 'building'}", "destroyed")


class CommanderDefeated(Happening):
    """A commander has fallen."""

    def words(self) -> str:
        return self._worded(self.unit_type or "a commander", "defeated")


class WaveBroken(Trigger):
    """Every wave of an assault is broken."""

    phase: Id | None = Field(
        default=None, description="The waves' own `phase`, or else the assault's number from 1. Without it, any."
    )

    def words(self) -> str:
        return "an assault is broken" if self.phase is None else f"phase {self.phase} is broken"


class ZoneCleared(Trigger):
    """Every rising of the zone is dead."""

    zone_id: ZoneId = ""

    def words(self) -> str:
        return f"zone {self.zone_id} is cleared"


class StageDone(Trigger):
    """The player has finished a stage."""

    stage: Annotated[Name, essential("is missing; give a stage's id, or its number from 1")] = ""

    def words(self) -> str:
        return f"stage {self.stage} is done"


class CheckpointReached(Trigger):
    """The convoy's first wagon has reached a point of its route."""

    checkpoint: Annotated[Name, essential("is missing; give the id of a point of the convoy's route")] = ""

    def words(self) -> str:
        return f"the convoy reaches {self.checkpoint}"


class AfterEvent(Trigger):
    """Another event has fired."""

    event: Annotated[Name, essential("is missing; give the id of an event")] = ""

    def words(self) -> str:
        return f"{self.event} has fired"


TRIGGERS: dict[str, type[Trigger]] = {
    "timer": Timer,
    "region_entered": RegionEntered,
    "region_empty": RegionEmpty,
    "troops_below": TroopsBelow,
    "structure_captured": StructureCaptured,
    "structure_destroyed": StructureDestroyed,
    "commander_defeated": CommanderDefeated,
    "wave_broken": WaveBroken,
    "zone_cleared": ZoneCleared,
    "stage_done": StageDone,
    "checkpoint_reached": CheckpointReached,
    "after_event": AfterEvent,
}
AnyTrigger = Annotated[
    Trigger, OneOf(Keyword("event trigger", TRIGGERS, "The event never happens."), TRIGGERS, Trigger, usual="timer")
]
