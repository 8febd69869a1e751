"""A mission's timed events, and what its commanders say."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game.content.fields import BuildingId, CommanderId, Id, Length, NationId, Point, Seconds, ThingId
from game.documents.keywords import Keyword
from game.documents.model import Flag, Model, word_of

TRIGGERS = ("mission_start", "mission_victory", "mission_defeat", "structure_captured", "commander_defeated")


class EventTrigger(Model):
    type: Annotated[str, Keyword("event trigger", ["timer"], "The event never happens.")] = "timer"
    time: Seconds = 0


class EventAction(Model):
    type: Annotated[str, Keyword("event action", ["show_message"], "It is left out.")] = "show_message"
    text: str = ""


class Event(Model):
    LOOKS = ("id",)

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
    nation: NationId = ""
    at: Point | None = None
    radius: Length = 30


class CommanderMessage(Model):
    LOOKS = ("id", "pose", "voice_cue")

    speaker: CommanderId = ""
    text: str = ""
    duration: Seconds = 9
    priority: Id = 0
    once: Flag = True
    trigger: MessageTrigger = MessageTrigger.model_construct()
