"""The ledger: one row a force, saying what was authored, what a preset asked for, and what arrived."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import Any

from game.difficulty import clamped_multiplier, round_half_up, scaled_force_count

log = logging.getLogger("muster.ledger")


@contextmanager
def off_the_record() -> Iterator[None]:
    """For previews and backdrops, whose rows would bury those of the matches really played."""
    before, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = before


@dataclass
class Role:
    type: str
    written: int
    """The count in the file."""
    authored: int
    """The count at Normal."""
    asked: int
    elite: bool = False
    title: str = ""

    @property
    def extras(self) -> int:
        return max(self.asked - self.authored, 0)


@dataclass
class Force:
    owner: int
    team: int | None
    preset: str | None
    source: str
    """`map`, `group`, `wave` or `rising`."""
    index: int
    roles: list[Role]
    multipliers: dict[str, str] = field(default_factory=dict)
    """Each factor by name, as an exact fraction: `preset`, and for a wave `strength`, `dial` and `escalation`."""
    exempt: str = ""
    """Why no preset reaches it, if none does."""
    zone: str | None = None
    label: str = ""
    arrived: int | None = None
    arrived_at: int | None = None
    short_of_cap: int = 0
    short_of_ground: int = 0
    spared: int = 0

    @property
    def written(self) -> int:
        return sum(role.written for role in self.roles)

    @property
    def authored(self) -> int:
        return sum(role.authored for role in self.roles)

    @property
    def asked(self) -> int:
        return sum(role.asked for role in self.roles)

    @property
    def clamped(self) -> int:
        """Troops never asked for because a multiplier stops at ×8; negative if the floor of ×0.1 added some."""
        product = prod(map(Fraction, self.multipliers.values()), start=Fraction(1))
        if (held := clamped_multiplier(product)) == product:
            return 0
        # A commander's role is never scaled, and so is not what the held multiplier gives.
        scaled = [role for role in self.roles if role.written and role.asked == scaled_force_count(role.written, held)]
        return sum(max(round_half_up(role.written * product), 1) - role.asked for role in scaled)

    def record_plan(self) -> None:
        """So that a force that never comes is in the log too."""
        log.info("%s", self)

    def record_arrival(self, count: int, tick: int) -> None:
        self.arrived, self.arrived_at = count, tick
        log.info("%s", self)

    def report(self) -> dict[str, Any]:
        row = {
            name: getattr(self, name)
            for name in ("owner", "team", "preset", "source", "index", "authored", "asked", "arrived")
        }
        row |= {"short": {"cap": self.short_of_cap, "ground": self.short_of_ground}, "spared": self.spared}
        row["clamped"] = self.clamped
        if self.source in ("wave", "rising"):
            row["roles"] = [{"type": role.type, "authored": role.authored, "asked": role.asked} for role in self.roles]
        return row if self.zone is None else row | {"zone": self.zone}

    def __str__(self) -> str:
        zone = "" if self.zone is None else f" zone={self.zone!r}"
        return (
            f"owner={self.owner} team={self.team} preset={self.preset} source={self.source}{zone} index={self.index} "
            f"authored={self.authored} asked={self.asked} arrived={self.arrived} "
            f"cap={self.short_of_cap} ground={self.short_of_ground} spared={self.spared} clamped={self.clamped}"
        )
