"""Why one side had the worse of a fight, judged from its blows and its numbers."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from game.chronicle.record import Fight, Reason

Handicap = Reason | Literal["outnumbered", "outclassed"]

_TELLING_SHARES: dict[Reason, float] = {
    "flanked": 0.25,
    "charged": 0.12,
    "impaled": 0.08,
    "uphill": 0.2,
    "wading": 0.2,
    "countered": 0.25,
    "shot": 0.6,
    "towers": 0.15,
}
"""Of the damage taken. Less than this is found in any fight."""
_TELLING_ODDS = 1.3
"""Of numbers or strength; and of a share against the enemy's, since what both suffered alike explains nothing."""


class Finding(NamedTuple):
    handicap: Handicap
    weight: float
    """1 is just enough to tell."""
    figures: tuple[int, ...]
    """A reason's percentage of the damage taken; or else the enemy's squads and the side's own."""


def findings(fight: Fight, beaten: Collection[int], victors: Collection[int]) -> list[Finding]:
    """The weightiest first. None at all means a fair fight."""
    taken, dealt = fight.harm(beaten, victors), fight.harm(victors, beaten)
    found = [
        Finding(reason, taken.share(reason) / least, (round(100 * taken.share(reason)),))
        for reason, least in _TELLING_SHARES.items()
        if taken.share(reason) >= max(least, _TELLING_ODDS * dealt.share(reason))
    ]
    ours, theirs = fight.of(beaten), fight.of(victors)
    squads = sum(part.squads for part in theirs), sum(part.squads for part in ours)
    numbers = squads[0] / max(squads[1], 0.5)
    strength = sum(part.strength for part in theirs) / max(sum(part.strength for part in ours), 1)
    if numbers >= _TELLING_ODDS:
        found.append(Finding("outnumbered", _weight_of(numbers), squads))
    elif strength >= _TELLING_ODDS and squads[1]:
        found.append(Finding("outclassed", _weight_of(strength), squads))
    return sorted(found, key=lambda finding: -finding.weight)


def _weight_of(odds: float) -> float:
    """Odds tell as their square."""
    return (odds / _TELLING_ODDS) ** 2
