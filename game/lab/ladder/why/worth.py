"""What each type dealt and took, for its cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from game.lab.ladder.why.claims import Claim, Played
from game.lab.playing.account import TypeRecord
from game.rules.ruleset import Ruleset

PER = 100
"""Resources, of any kind."""


@dataclass(frozen=True)
class Worth:
    """Of one side's troops or towers of one type. The figures are means for a match."""

    type: str
    name: str
    own: bool
    soldiers: bool
    """Not builders, healers or towers, whose damage is no measure against theirs."""
    price: int
    """Of one. 0 for a type that cannot be bought."""
    fielded: float
    lost: float
    dealt: float
    taken: float

    def for_cost(self, damage: float) -> float | None:
        return PER * damage / (self.price * self.fielded) if self.price else None

    def report(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("fielded", "lost", "dealt", "taken")}
        figures |= {"dealt_per_100": self.for_cost(self.dealt), "taken_per_100": self.for_cost(self.taken)}
        rounded = {name: figure and round(figure, 1) for name, figure in figures.items()}
        return {"type": self.type, "side": "own" if self.own else "enemy", "cost": self.price, **rounded}


def worths_of(matches: Sequence[Played], rules: Ruleset) -> list[Worth]:
    """The bot's side first, and on each side those that dealt most."""
    records: dict[tuple[str, bool], list[TypeRecord]] = {}
    for record in (record for match in matches for record in match.account.types):
        records.setdefault((record.type, record.own), []).append(record)
    worths = []
    for (name, own), its in records.items():
        kind = (troop := rules.troops.get(name)) or rules.buildings[name]
        soldiers = bool(troop and troop.damage and not troop.builds)
        means = (
            sum(getattr(each, key) for each in its) / len(matches) for key in ("fielded", "lost", "dealt", "taken")
        )
        worths.append(Worth(name, kind.name, own, soldiers, sum(kind.cost.amounts), *means))
    return sorted(worths, key=lambda worth: (not worth.own, -worth.dealt, worth.type))


def worth_claims(worths: Sequence[Worth], matches: Sequence[Played]) -> Iterator[Claim]:
    enemies = [worth for worth in worths if not worth.own]
    if total := sum(worth.dealt for worth in enemies):
        worst = enemies[0]
        yield _claim(
            f"Of the enemy's damage, {worst.dealt / total:.0%} came from one type: {worst.name}.", worst, matches
        )
    # A type that is hardly ever fielded says little about its price.
    values = {w: w.for_cost(w.dealt) or 0 for w in worths if w.own and w.soldiers and w.price and w.fielded >= 1}
    if len(set(values.values())) > 1:
        best, poorest = max(values, key=values.__getitem__), min(values, key=values.__getitem__)
        words = (
            f"The bot's best value was {best.name}, at {values[best]:,.0f} damage for each {PER} of cost. "
            f"Its poorest was {poorest.name}, at {values[poorest]:,.0f}."
        )
        yield _claim(words, best, matches)


def _claim(words: str, worth: Worth, matches: Sequence[Played]) -> Claim:
    """Its example is the type's best fight, in its best match."""
    fielded = [
        (r, match) for match in matches for r in match.account.types if (r.type, r.own) == (worth.type, worth.own)
    ]
    record, example = max(fielded, key=lambda pair: pair[0].dealt)
    return Claim(
        "type", words, len(fielded), example, example.last_moments if record.best_at is None else record.best_at
    )
