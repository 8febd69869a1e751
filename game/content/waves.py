"""A wave: troops that arrive at a time, after the wave before, or once the convoy reaches a checkpoint."""

from typing import Annotated

from pydantic import Field

from game.content.fields import Id, Place, Seconds
from game.content.reinforcements import Reinforcements
from game.documents.keywords import Keyword
from game.documents.model import LATER, Name
from game.rules.stock import Stock

_WAVE_TRIGGER = Keyword(
    "wave trigger", ["time", "after_previous_cleared/after_previous/on_cleared/cleared"], "Its timing is used.", "time"
)


class Wave(Reinforcements):
    LOOKS = ("id",)

    timing: Seconds = Field(0, description="When it lands.")
    warning_seconds: Seconds = Field(default=15, description="How long before it lands it is announced.")
    trigger: Annotated[str, _WAVE_TRIGGER] = Field(
        default="time",
        description="Whether it keeps to its timing, or waits for this owner's wave before it to be broken.",
    )
    grace_seconds: Seconds = Field(25, description="The pause after the previous wave is broken.")
    entry_point: Place | None = Field(default=None, description="Where it arrives. Without it, the owner's camp.")
    entry_points: tuple[Place, ...] = Field(default=(), description="Its roles take these in turn.")
    convoy_checkpoint: Annotated[Name, LATER] = Field("", description="Its timing counts from the convoy's arrival.")
    phase: Id | None = Field(default=None, description="Waves that share a phase are one assault.")
    clear_reward: Stock = Field(
        default=Stock.model_construct(), description="For the player, when all of its assault is broken."
    )

    def unread_keys(self) -> dict[str, str]:
        waiting = dict.fromkeys(("trigger", "grace_seconds"), "this wave waits for a convoy_checkpoint")
        return {
            **({"entry_point": "entry_points is given too"} if self.entry_points else {}),
            **({"grace_seconds": "the wave's trigger is its time"} if self.trigger == "time" else {}),
            **(waiting if self.convoy_checkpoint else {}),
        }

    @property
    def entries(self) -> tuple[Place, ...]:
        return self.entry_points or ((self.entry_point,) if self.entry_point else ())
