"""What an event does. Each model here has one function in `mission/events/actions.py`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from game.content.conditions import ZoneId
from game.content.fields import HUMAN, CommanderId, OwnerId, Place, Seconds, Standing, ThingId
from game.content.regions import RegionId
from game.content.reinforcements import Reinforcements
from game.documents.keywords import Keyword, OneOf
from game.documents.model import ONE_OR_MANY, Model, Name, essential, with_key
from game.rules.stock import Stock

POSTURES = ["field/open/expand", "garrison/hold/defend"]
_BEHAVIOURS = Keyword(
    "behavior",
    [
        "guard/defend/defensive",
        "hold/hold_position",
        "patrol",
        "retreat/move/withdraw/fall_back",
        "attack/attack_move/hunt",
        "free/release",
        "",
    ],
)


class Action(Model):
    """Of a type that Muster does not know, this is all that is read. It does nothing."""

    type: str = ""


class ShowMessage(Action):
    """The narrator or a commander speaks."""

    text: str = ""
    speaker: CommanderId = ""
    duration: Seconds = 9


class Orders(Standing):
    """With a `target`, troops go there first: fighting on the way, unless they retreat."""

    behavior: Annotated[str, _BEHAVIOURS] = ""
    target: Place | None = None

    def unread_keys(self) -> dict[str, str]:
        return super().unread_keys() | ({"target": "behavior is 'free'"} if self.behavior == "free" else {})


class Spawn(Action, Reinforcements, Orders):
    """Troops arrive, scaled and placed as a wave's are. With no orders, a computer's attack as a wave does."""

    owner: OwnerId
    at: Place | None = Field(default=None, description="Without it, the owner's camp.")


class Command(Action, Orders):
    """New orders for an owner's troops: those in a region, those that an event spawned, or with neither, all."""

    owner: OwnerId
    region: Name = ""
    event: Name = ""

    @model_validator(mode="after")
    def _says_what_to_do(self) -> Self:
        if not (self.behavior or self.target):
            raise ValueError("says nothing to do; give a behavior, a target, or both")
        return self


class GiveResources(Action):
    """No preset scales it."""

    owner: OwnerId = HUMAN
    resources: Annotated[
        Stock,
        essential('is missing or empty; write, say, "resources": {"gold": 200}', lambda stock: any(stock.amounts)),
    ] = Stock.model_construct()


@with_key("from", OwnerId, ...)
class Transfer(Action):
    """What one owner has in a region passes to another."""

    region: RegionId = ""
    to: OwnerId
    what: Annotated[str, Keyword("kind of thing", ["all/both", "troops/units", "buildings/structures"])] = "all"
    types: Annotated[tuple[ThingId, ...], ONE_OR_MANY] = Field(
        default=(), description="Only these. A commander changes sides only if he is named here."
    )

    @property
    def giver(self) -> int:
        return int(getattr(self, "from"))


class Reveal(Action):
    """The fog lifts from a region for a while."""

    region: RegionId = ""
    duration: Seconds = 10
    owner: OwnerId = HUMAN


class AwakenZone(Action):
    """A sleeping undead zone rises."""

    zone_id: ZoneId = ""


class SetPosture(Action):
    """A computer takes the field, or goes back to its camp and keeps to it."""

    owner: OwnerId
    posture: Annotated[str, Keyword("posture", POSTURES)]


class Verdict(Action):
    """The mission ends at once."""

    text: str = ""


ACTIONS: dict[str, type[Action]] = {
    "show_message": ShowMessage,
    "spawn": Spawn,
    "order": Command,
    "give_resources": GiveResources,
    "transfer": Transfer,
    "reveal": Reveal,
    "awaken_zone": AwakenZone,
    "set_posture": SetPosture,
    "victory": Verdict,
    "defeat": Verdict,
}
_TYPES = Keyword("event action", ACTIONS, "It is left out.", unsupported=("rockfall",))
AnyAction = Annotated[Action, OneOf(_TYPES, ACTIONS, Action, usual="show_message")]
