"""A mission's conditions, stages and messages."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game.content.fields import (
    ONE_OR_MANY,
    BuildingId,
    Count,
    Flag,
    Id,
    Keyword,
    Length,
    Model,
    Name,
    Nation,
    Point,
    Seconds,
    Stock,
    ThingId,
    Word,
    word_of,
)
from game.content.maps import UNDEAD_OBJECTIVES
from game.content.rules import COMMANDERS

WINS = (
    "destroy_all_enemies",
    "eliminate_commanders",
    "control_structures",
    "capture_structures",
    "survive_duration",
    "survive_waves",
    "accumulate_resources",
    *UNDEAD_OBJECTIVES,
)
LOSSES = ("lose_commander", "only_commander_remaining", "lose_all_units", "lose_structure", "time_limit")
STAGES = (
    "capture_structures",
    "control_structures",
    "destroy_structures",
    "eliminate_commanders",
    "reach_position",
    "survive_time",
    "survive_waves",
    "accumulate_resources",
)
TRIGGERS = ("mission_start", "mission_victory", "mission_defeat", "structure_captured", "commander_defeated")


class Condition(Model):
    """Something to achieve or avoid. Each type reads only the keys that concern it."""

    type: str
    description: str = ""
    structure_types: Annotated[tuple[BuildingId, ...], ONE_OR_MANY] = ()
    structure_type: BuildingId = "barracks"
    min_count: Count = 1
    duration: Seconds = 0
    wave_count: Count = 1
    resources: Stock = Stock.model_construct()
    zone_id: Name = ""

    @property
    def structures(self) -> tuple[str, ...]:
        return self.structure_types or (self.structure_type,)


class Win(Condition):
    type: Annotated[str, Keyword("victory condition", WINS)] = "destroy_all_enemies"


class Loss(Condition):
    type: Annotated[str, Keyword("defeat condition", LOSSES)]


class OptionalObjective(Condition):
    """Always shown; ticked off if its type is one of the victory conditions."""

    type: Word = ""


class Stage(Condition):
    """A step that guides the player and decides nothing."""

    type: Annotated[str, Keyword("stage type", STAGES, "The stage is left out.")] = ""
    title: str = ""
    hint: str = ""
    required_count: Count = 1
    target: Point | None = None
    target_radius: Length = 6


class EventTrigger(Model):
    type: Annotated[str, Keyword("event trigger", ["timer"], "The event never happens.")] = "timer"
    time: Seconds = 0


class EventAction(Model):
    type: Annotated[str, Keyword("event action", ["show_message"], "It is left out.")] = "show_message"
    text: str = ""


class Event(Model):
    trigger: EventTrigger = EventTrigger.model_construct()
    actions: tuple[EventAction, ...] = ()


def _player_is_one(raw: Any) -> Any:
    return 1 if word_of(raw) == "player" else raw


OwnerFilter = Annotated[Id | None, BeforeValidator(_player_is_one, json_schema_input_type=int | str)]


class MessageTrigger(Model):
    type: Annotated[str, Keyword("message trigger", TRIGGERS, "The message is never shown.")] = "mission_start"
    delay: Seconds = 0
    owner_id: OwnerFilter = Field(None, description="Who lost it: an owner's number, or `player`.")
    by_owner_id: OwnerFilter = Field(None, description="Who took or killed it.")
    structure_type: BuildingId | None = None
    unit_type: ThingId | None = None
    nation: Nation = ""
    at: Point | None = None
    radius: Length = 30


class CommanderMessage(Model):
    speaker: Annotated[str, Keyword("speaker", [kind.id for kind in COMMANDERS], "No portrait is shown.")] = ""
    text: str = ""
    duration: Seconds = 9
    priority: Id = 0
    once: Flag = True
    trigger: MessageTrigger = MessageTrigger.model_construct()
