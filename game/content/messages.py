"""What a mission's commanders say."""

from typing import Annotated

from pydantic import Field

from game.content.fields import BuildingId, CommanderId, Id, Length, NationId, OwnerFilter, Point, Seconds, ThingId
from game.documents.keywords import Keyword
from game.documents.model import LATER, Flag, Model

FORTUNES = ("first_contact", "under_attack", "attack_launched", "heavy_losses", "near_defeat", "owner_eliminated")
"""The triggers that are watched for, since no notice tells of them."""
TRIGGERS = (
    *("mission_start/match_start", "mission_victory", "mission_defeat", "structure_captured", "commander_defeated"),
    *("wave_incoming", "wave_cleared", *FORTUNES),
)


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
    final_wave: Annotated[Flag | None, LATER] = Field(None, description="Only the last assault, or all but it.")
    cooldown: Annotated[Seconds, LATER] = Field(0, description="As the message's own.")

    def unread_keys(self) -> dict[str, str]:
        return {} if self.type.startswith("wave_") else {"final_wave": "this trigger is not about waves"}


class CommanderMessage(Model):
    LOOKS = ("id",)

    speaker: CommanderId = Field(default="", description="Without one, the narrator.")
    text: str = ""
    duration: Seconds = Field(default=9, description="Seconds on show.")
    priority: Id = Field(default=0, description="A higher one goes first.")
    once: Flag = Field(default=True, description="Off, it is said each time.")
    cooldown: Annotated[Seconds, LATER] = Field(0, description="The least time between two showings.")
    trigger: MessageTrigger = MessageTrigger.model_construct()
