"""What a finished match turned on, if it turned on one thing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.chronicle.record import Chronicle, Fight
from game.content import conditions
from game.match import Match
from game.match.state import MEASURES, SAMPLE_TICKS
from game.mission.state import EndedBy
from game.mission.verdict import loss_conditions, win_conditions
from game.sim.state import NEUTRAL

_OF_THE_ARMY = 0.25
"""A fight that turns a match costs the losers at least this share of the army that they had,"""
_OF_THE_WHOLE = 0.2
"""and this share both of the strongest that they ever had and of all that they lost,"""
_MORE_THAN_THE_WINNERS = 0.15
"""and a share this much larger than it costs the winners."""
_OF_THE_WORST = 0.4
"""Of several, the first counts, unless it is slight beside the worst: the last is often only the mopping up."""
_WORN_DOWN = 0.5
_WORN_DOWN_FIGHTS = 3

Decider = Literal["fight", "commander", "resigned", "clock", "attrition", "objective", "nothing"]


@dataclass(frozen=True)
class Turning:
    by: Decider
    """`objective` is a goal that was met with no fight to decide it, and `nothing` a match with no winner."""
    fight: Fight | None
    """The one that decided it, by `fight` or `commander`; otherwise the costliest that `own` were in, if any."""
    own: frozenset[int]
    """The slots of the side that the story is told for: the human's, or else the winners'."""
    others: frozenset[int]
    fights: list[Fight]
    """All that `own` were in."""

    @property
    def deciding_fight(self) -> Fight | None:
        return self.fight if self.by in ("fight", "commander") else None


def turning_of(match: Match, chronicle: Chronicle) -> Turning:
    owners, winners = match.records, match.script.state.winners
    teller = match.human or next(
        (slot for slot, owner in enumerate(owners) if owner.is_seat and owner.id in winners), 1
    )
    own = frozenset(slot for slot, owner in enumerate(owners) if owner.side == owners[teller].side)
    others = frozenset(range(len(owners))) - own
    fights = [fight for fight in chronicle.fights if fight.concerns(own)]
    losers, victors = (own, others) if match.outcome == "defeat" else (_beaten(match, others), own)
    costliest = max(fights, key=lambda fight: (fight.toll(losers), fight.fallen), default=None)
    if match.outcome != "defeat" and not winners:
        return Turning("nothing", costliest, own, others, fights)
    ending = _decider(match)
    armies = _Armies(match, losers, victors)
    tolls = [toll for fight in fights if (toll := fight.toll(losers))]
    least = _OF_THE_WHOLE * max(sum(tolls), armies.losers.max())
    decisive = [fight for fight in fights if fight.toll(losers) >= least and armies.were_broken_in(fight)]
    # Those who had only to last did not win by any one fight, however well it went.
    if decisive and not (ending == "clock" and match.outcome != "defeat"):
        worst = max(fight.toll(losers) for fight in decisive)
        return Turning(
            "fight", next(f for f in decisive if f.toll(losers) >= _OF_THE_WORST * worst), own, others, fights
        )
    if ending == "commander" and (fatal := _fatal_fight(chronicle, fights, losers)):
        return Turning("commander", fatal, own, others, fights)
    if ending in ("resigned", "clock"):
        return Turning(ending, costliest, own, others, fights)
    worn = len(tolls) >= _WORN_DOWN_FIGHTS and sum(tolls) >= _WORN_DOWN * armies.losers.max() > armies.losers[-1]
    return Turning("attrition" if worn else "objective", costliest, own, others, fights)


def _condition(match: Match) -> conditions.Condition | None:
    """The one that ended it."""
    ending = match.script.state.ending
    if ending is None or ending.by not in (EndedBy.WIN, EndedBy.LOSS):
        return None
    return (win_conditions if ending.by == EndedBy.WIN else loss_conditions)(match.script)[ending.condition]


def _decider(match: Match) -> Decider:
    ending, condition = match.script.state.ending, _condition(match)
    if ending and ending.by == EndedBy.RESIGNING:
        return "resigned"
    if isinstance(condition, conditions.SurviveDuration | conditions.TimeLimit):
        return "clock"
    on_commanders = isinstance(condition, conditions.LoseCommander | conditions.EliminateCommanders)
    return "commander" if on_commanders or (ending and ending.by == EndedBy.COMMANDER_FELL) else "objective"


def _beaten(match: Match, others: frozenset[int]) -> frozenset[int]:
    """Whom a win was over: the other seats, and the undead if they had to be beaten."""
    seats = frozenset(slot for slot in others if match.records[slot].is_seat)
    on_zones = any(isinstance(condition, conditions.AboutZone) for condition in win_conditions(match.script))
    return others - {NEUTRAL} if on_zones or not seats else seats


def _fatal_fight(chronicle: Chronicle, fights: list[Fight], losers: frozenset[int]) -> Fight | None:
    """The one in which the last of their commanders to fall fell."""
    falls = [deed for deed in chronicle.deeds if deed.kind == "commander_fell" and deed.owner in losers]
    during = (fight for fall in falls[-1:] for fight in fights if fall.what in fight.lost([fall.owner]))
    return max(during, key=lambda fight: fight.end, default=None)


class _Armies:
    """The strength of each side over time."""

    def __init__(self, match: Match, losers: frozenset[int], victors: frozenset[int]) -> None:
        self._losing, self._winning = losers, victors
        self._ticks = match.state.history[:, 0, MEASURES.index("tick")]
        self._by_slot = match.state.history[:, :, MEASURES.index("strength")]
        self.losers = self._by_slot[:, list(losers)].sum(axis=1)

    def were_broken_in(self, fight: Fight) -> bool:
        """Whether the losers lost much of their army, more than the winners did, and never made it good."""
        first = max(int(np.searchsorted(self._ticks, fight.start, "right")) - 1, 0)
        during = slice(first, max(int(np.searchsorted(self._ticks, fight.end, "right")), first + 1))
        # Guards and undead elsewhere on the map are no part of the winners' army.
        victors = self._by_slot[:, [slot for slot in self._winning if slot in fight.parts]].sum(axis=1)
        had, faced = max(self.losers[during].max(), 1), max(victors[during].max(), 1)
        toll, their_toll = fight.toll(self._losing), fight.toll(self._winning)
        # A side that is reinforced as it fights can lose more than it ever has at once.
        share, their_share = toll / max(had, toll), their_toll / max(faced, their_toll)
        later = self._ticks > fight.end + SAMPLE_TICKS
        recovered = (self.losers[later] >= had) & (self.losers[later] * faced >= had * victors[later])
        return bool(share >= _OF_THE_ARMY and share - their_share >= _MORE_THAN_THE_WINNERS and not recovered.any())
