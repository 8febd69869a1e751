"""A chronicle as plain values. Owners are slots, types are ids, times are ticks, and places are in units."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from pydantic import Field

MOST_FIGHTS = 150
MOST_DEEDS = 300

Count = Annotated[int, Field(ge=0, lt=2**53)]
Reason = Literal["flanked", "charged", "impaled", "uphill", "wading", "countered", "shot", "towers"]
"""What can be said of a blow, from its victim's side."""
DeedKind = Literal["captured", "rising", "commander_fell", "razed"]
Key = TypeVar("Key")


def add_to(counts: dict[Key, int], key: Key, amount: int) -> None:
    counts[key] = counts.get(key, 0) + amount


@dataclass
class Harm:
    """The damage that one owner's troops took from another owner in a fight."""

    total: Count = 0
    reasons: dict[Reason, Count] = field(default_factory=dict)
    """They overlap: a charge on the flank counts under both."""
    strikers: dict[str, Count] = field(default_factory=dict)
    """By the type that dealt it."""
    counters: dict[str, dict[str, Count]] = field(default_factory=dict)
    """The `countered` damage, by the striker's type and then the victim's."""

    @classmethod
    def of(cls, harms: Iterable["Harm"]) -> "Harm":
        whole = cls()
        for harm in harms:
            whole.total += harm.total
            for reason, damage in harm.reasons.items():
                add_to(whole.reasons, reason, damage)
            for striker, damage in harm.strikers.items():
                add_to(whole.strikers, striker, damage)
            for striker, victims in harm.counters.items():
                for victim, damage in victims.items():
                    add_to(whole.counters.setdefault(striker, {}), victim, damage)
        return whole

    def share(self, reason: Reason) -> float:
        return self.reasons.get(reason, 0) / max(self.total, 1)


@dataclass
class Part:
    """One owner's part in a fight."""

    squads: Count = 0
    """The most fighting squads that it had there at once."""
    strength: Count = 0
    """Likewise, the most strength."""
    lost: dict[str, Count] = field(default_factory=dict)
    toll: Count = 0
    """The strength of those lost."""
    routs: Count = 0
    harm: dict[Count, Harm] = field(default_factory=dict)
    """By the owner who dealt it."""


@dataclass
class Fight:
    start: Count
    end: Count
    surges: list[tuple[Count, Count, Count, Count]] = field(default_factory=list)
    """The damage, tick, x and z of each spell that was heavier than any before it, and not slight beside the last."""
    parts: dict[Count, Part] = field(default_factory=dict)
    cells: list[tuple[Count, Count, Count]] = field(default_factory=list)
    """While it goes on: the column and row of each square that it covers, and when a blow last fell there."""

    @property
    def joined(self) -> int:
        """When it began in earnest, which may be long after the first arrow."""
        return self.surges[0][1]

    @property
    def place(self) -> tuple[int, int]:
        """Where it was then."""
        return self.surges[0][2:]

    @property
    def fallen(self) -> int:
        return sum(sum(part.lost.values()) for part in self.parts.values())

    def part(self, slot: int) -> Part:
        return self.parts.get(slot) or self.parts.setdefault(slot, Part())

    def of(self, slots: Collection[int]) -> list[Part]:
        return [part for slot, part in self.parts.items() if slot in slots]

    def concerns(self, slots: Collection[int]) -> bool:
        """Whether anyone fell in it, and these owners lost a squad or dealt or took a fifth of its damage."""
        harms = [(victim, *pair) for victim, part in self.parts.items() for pair in part.harm.items()]
        theirs = sum(harm.total for victim, striker, harm in harms if victim in slots or striker in slots)
        return bool(self.fallen and (self.lost(slots) or 5 * theirs >= sum(harm.total for *_, harm in harms)))

    def toll(self, slots: Collection[int]) -> int:
        return sum(part.toll for part in self.of(slots))

    def lost(self, slots: Collection[int]) -> Counter[str]:
        return sum((Counter(part.lost) for part in self.of(slots)), Counter())

    def harm(self, victims: Collection[int], strikers: Collection[int]) -> Harm:
        return Harm.of(harm for part in self.of(victims) for slot, harm in part.harm.items() if slot in strikers)


@dataclass(frozen=True)
class Deed:
    """A capture, a rising, a commander's fall or a camp's razing. The fields are those of its `Notice`."""

    kind: DeedKind
    tick: Count
    x: Count
    z: Count
    owner: Count
    by: Count
    what: str


@dataclass
class Service:
    """What one owner's troops or buildings of one type did, and suffered."""

    lost: Count = 0
    killed: Count = 0
    """Troops that died or scattered after a last blow from them."""
    dealt: Count = 0
    """To troops and to buildings."""
    taken: Count = 0


@dataclass
class Chronicle:
    since: Count = 0
    """Nothing is known of what came before."""
    fights: list[Fight] = field(default_factory=list)
    """In the order that they began. Past `MOST_FIGHTS` the slightest are forgotten, though `service` counts them."""
    deeds: list[Deed] = field(default_factory=list)
    service: dict[Count, dict[str, Service]] = field(default_factory=dict)
    last_blows: dict[Count, tuple[Count, str, Count, Count, Count]] = field(default_factory=dict)
    """By living troop: the owner and type that last hurt it, the tick, x and z. A runner may scatter long after."""

    def service_of(self, slot: int, kind: str) -> Service:
        kinds = self.service.setdefault(slot, {})
        return kinds.get(kind) or kinds.setdefault(kind, Service())
