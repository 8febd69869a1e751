"""What a mission's commanders say."""

from typing import Annotated

from pydantic import Field

from game.content.fields import BuildingId, CommanderId, Id, Length, NationId, OwnerFilter, Point, Seconds, ThingId
from game.documents.keywords import Keyword
from game.documents.model import Flag, Model

TRIGGERS = ("mission_start", "mission_victory", "mission_defeat", "structure_captured", "commander_defeated")


class Filters(Model):
    """Which captures, falls or deaths are meant."""

    owner_id: OwnerFilter = Field(None, description="Who lost it: an owner's number, or `player`.")
    by_owner_id: OwnerFilter = Field(None, description="Who took or killed it.")
    structure_type: BuildingId | None = None
    unit_type: ThingId | None = None
    nation: NationId = ""
    at: Point | None = None
    radius: Length = 30


class MessageTrigger(Filters):
    type: Annotated[str, Keyword("message trigger", TRIGGERS, "The message is never shown.")] = "mission_start"
    delay: Seconds = 0


class CommanderMessage(Model):
    LOOKS = ("id",)

    speaker: CommanderId = ""
    text: str = ""
    duration: Seconds = 9
    priority: Id = 0
    once: Flag = True
    trigger: MessageTrigger = MessageTrigger.model_construct()
