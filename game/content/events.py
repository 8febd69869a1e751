"""An event: a trigger, further triggers that must hold, and actions."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from pydantic import Field

from game.content.actions import Action, AnyAction, Verdict
from game.content.fields import MOST_ENTRIES, Seconds
from game.content.triggers import AnyTrigger, Timer, Trigger
from game.documents.model import LATER, ONE_OR_MANY, Model, Name, with_key
from game.phrases import listed

MOST_REPEATS = 1000
MOST_PROVISOS = 20
SHORTEST_REST = 1
Kind = TypeVar("Kind", bound=Action)


@with_key("or", Annotated[tuple[AnyTrigger, ...], ONE_OR_MANY], Field((), max_length=MOST_PROVISOS))
@with_key("if", Annotated[tuple[AnyTrigger, ...], ONE_OR_MANY], Field((), max_length=MOST_PROVISOS))
class Event(Model):
    """It fires `delay` seconds after its trigger and all of `if` first hold together, or any one of `or` does."""

    id: Name = Field(default="", description="By which stages and other events name it.")
    trigger: AnyTrigger = Field(Timer.model_construct(type="timer"), validate_default=False)
    delay: Seconds = Field(default=0, description="Seconds between the trigger and the actions.")
    repeat: int = Field(1, ge=1, le=MOST_REPEATS, description="How many times it can fire in all.")
    cooldown: Seconds = Field(0, description="The least time between two firings.")
    actions: tuple[AnyAction, ...] = Field((), max_length=MOST_ENTRIES, description="What happens, in order.")

    def unread_keys(self) -> dict[str, str]:
        return {} if self.repeat > 1 else {"cooldown": "the event fires only once; give it a repeat"}

    @property
    def triggers(self) -> tuple[Trigger, ...]:
        """Its own, then those of `if`, then those of `or`."""
        return self.trigger, *getattr(self, "if"), *getattr(self, "or")

    @property
    def ways(self) -> list[tuple[Trigger, ...]]:
        """The same triggers, grouped into sets of which any one sets it off."""
        return [(self.trigger, *getattr(self, "if")), *((other,) for other in getattr(self, "or"))]

    @property
    def rest(self) -> float:
        """The least seconds between two firings."""
        return max(self.cooldown, SHORTEST_REST)

    @property
    def is_timed(self) -> bool:
        """Whether the clock alone is enough to set it off."""
        return any(all(isinstance(trigger, Timer) for trigger in way) for way in self.ways)

    def doing(self, kind: type[Kind]) -> Iterator[tuple[int, Kind]]:
        """Its actions of one kind, each with its place in the list."""
        return ((place, action) for place, action in enumerate(self.actions) if isinstance(action, kind))

    @property
    def verdict(self) -> Verdict | None:
        """Its first, since nothing changes a match that has ended."""
        return next((action for _, action in self.doing(Verdict)), None)

    def words(self) -> str:
        """Such as `2 s after the player has 3 troops in pass`."""
        when = f"{self.delay:g} s after" if self.delay else "when"
        words = f"{when} " + ", or ".join(listed([trigger.words() for trigger in way]) for way in self.ways)
        return f"{words}, {self.repeats_in_words()}" if self.repeat > 1 else words

    def repeats_in_words(self) -> str:
        return f"up to {self.repeat:,} times, at least {self.rest:g} s apart"


Events = Annotated[
    tuple[Event, ...],
    Field(max_length=MOST_ENTRIES),
    LATER,
]
