"""An order, and the form of the function that rules on each kind."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from game.sim.refusals import Refusal
from game.sim.state import NOBODY

OrderKind = Literal[
    "move",  # `troops` to `x`, `z`, or into a line from there to `to_x`, `to_z`; likewise the next three
    "attack_move",
    "guard",  # or with a wagon's id as `target`, they escort it
    "patrol",
    "stop",  # `troops`; likewise hold
    "hold",
    "stance",  # `troops`; `what` is hold, defend or pursue
    "ability",  # commanders among `troops`
    "refill",  # `troops`
    "attack",  # `troops` at the troop whose id is `target`
    "raze",  # `troops` at building `target`
    "gather",  # builders among `troops`, at the source at `x`, `z`
    "build",  # builders, building type `what` at `x`, `z`, perhaps `turned`
    "repair",  # builders mend or finish building `target`
    "recruit",  # troop type `what` at building `target`
    "cancel",  # the last queued `what` (or any) at building `target`; or that building, if it is a site
    "upgrade",  # `what` at building `target`
    "demolish",  # building `target`, for no refund
    "rally",  # building `target`'s recruits to `x`, `z`
    "aim",  # tower `target` at the enemy whose id is first in `troops`; with none, it chooses for itself
    "buy",  # a lot of resource `what`; likewise sell
    "sell",
    "stand_in",  # `what` is "on", "off" or a bot's name: who plays the human's seat
    "signal",  # the interface saw `what`, which a lesson may be waiting for
    "fire",  # for playtests: the mission's event whose index is `target`
    "resign",
]


@dataclass(frozen=True)
class Order:
    """`x` and `z` count 256 to a tile from the map's corner. Any kind of number will do, and is made a whole one."""

    kind: OrderKind
    owner: int
    """The seat's id, not its slot."""
    troops: tuple[int, ...] = ()
    x: int = 0
    z: int = 0
    target: int = NOBODY
    what: str = ""
    queued: bool = False
    turned: bool = False
    to_x: int = NOBODY
    to_z: int = NOBODY

    def __post_init__(self) -> None:
        for name, plain in (
            ("owner", int),
            ("x", int),
            ("z", int),
            ("to_x", int),
            ("to_z", int),
            ("target", int),
            ("queued", bool),
            ("turned", bool),
        ):
            object.__setattr__(self, name, plain(getattr(self, name)))
        object.__setattr__(self, "troops", tuple(map(int, self.troops)))


Ruling = Refusal | Callable[[], object]
"""Why an order cannot be given, or else its effect, which has yet to happen."""
