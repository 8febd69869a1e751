"""The ledger: one row a force, saying what was authored, what a preset asked for, and what arrived."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

from game.difficulty import clamped_multiplier, round_half_up, scaled_force_count

TO_COME = ("wave", "event", "rising")
"""The sources of the forces that are not on the field at the start."""
log = logging.getLogger("muster.ledger")
_on_the_record = ContextVar("on_the_record", default=True)
"""Each thread has its own, so a preview made in the background cannot silence a match."""


@contextmanager
def off_the_record() -> Iterator[None]:
    """For previews and backdrops, whose rows would bury those of the matches really played."""
    before = _on_the_record.set(False)
    try:
        yield
    finally:
        _on_the_record.reset(before)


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
    fixed: bool = False
    """Whether its file keeps it the same at every preset."""
    nation: str = ""
    """Empty for its owner's."""

    @property
    def extras(self) -> int:
        return max(self.asked - self.authored, 0)


@dataclass
class Force:
    owner: int
    team: int | None
    preset: str | None
    source: str
    """`map`, `group`, `wave`, `event` or `rising`."""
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
    action: int = 0
    """For an event's troops, the spawn's place among its actions, and which of its firings they come at."""
    firing: int = 0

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
        return sum(map(self._clamped_from, self.roles))

    @property
    def unrounded(self) -> Fraction:
        return sum((role.written * clamped_multiplier(self._product(role)) for role in self.roles), Fraction(0))

    def _product(self, role: Role) -> Fraction:
        return _multiplied(*(factor for name, factor in self.multipliers.items() if name != "preset" or not role.fixed))

    def _clamped_from(self, role: Role) -> int:
        product = self._product(role)
        held = clamped_multiplier(product)
        # A commander's role is never scaled, and so is not what the held multiplier gives.
        if held == product or not role.written or role.asked != scaled_force_count(role.written, held):
            return 0
        return max(round_half_up(role.written * product), 1) - role.asked

    def record_plan(self) -> None:
        """So that a force that never comes is in the log too."""
        self._log()

    def record_arrival(self, count: int, tick: int) -> None:
        self.arrived, self.arrived_at = count, tick
        self._log()

    def _log(self) -> None:
        if _on_the_record.get():
            log.info("%s", self)

    def report(self) -> dict[str, Any]:
        row = {
            name: getattr(self, name)
            for name in ("owner", "team", "preset", "source", "index", "authored", "asked", "arrived")
        }
        row |= {"short": {"cap": self.short_of_cap, "ground": self.short_of_ground}, "spared": self.spared}
        row |= {"clamped": self.clamped, "exempt": self.exempt or None}
        if self.source in TO_COME:
            row["roles"] = [
                {"type": role.type, "authored": role.authored, "asked": role.asked}
                | ({"exempt": "fixed role"} if role.fixed else {})
                for role in self.roles
            ]
        return row if self.zone is None else row | {"zone": self.zone}

    def __str__(self) -> str:
        zone = "" if self.zone is None else f" zone={self.zone!r}"
        return (
            f"owner={self.owner} team={self.team} preset={self.preset} source={self.source}{zone} index={self.index} "
            f"authored={self.authored} asked={self.asked} arrived={self.arrived} "
            f"cap={self.short_of_cap} ground={self.short_of_ground} spared={self.spared} clamped={self.clamped}"
        )


@lru_cache(1024)
def _multiplied(*factors: str) -> Fraction:
    """Thousands of forces may be alike, and fractions are slow."""
    return prod(map(Fraction, factors), start=Fraction(1))
