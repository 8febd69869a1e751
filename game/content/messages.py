"""A mission's timed events, and what its commanders say."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from game.content.fields import (
    BuildingId,
    Flag,
    Id,
    Keyword,
    Length,
    Model,
    Nation,
    Point,
    Seconds,
    ThingId,
    word_of,
)
from game.content.rules import COMMANDERS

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
    nation: Nation = ""
    at: Point | None = None
    radius: Length = 30


class CommanderMessage(Model):
    LOOKS = ("id", "pose", "voice_cue")

    speaker: Annotated[str, Keyword("speaker", [kind.id for kind in COMMANDERS], "No portrait is shown.")] = ""
    text: str = ""
    duration: Seconds = 9
    priority: Id = 0
    once: Flag = True
    trigger: MessageTrigger = MessageTrigger.model_construct()
