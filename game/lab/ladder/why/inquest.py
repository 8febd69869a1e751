"""What one preset's losses had in common."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from game.chronicle.reasons import Handicap
from game.lab.ladder.standings import Rung
from game.lab.ladder.why.claims import Claim, Played, played_of
from game.lab.ladder.why.worth import Worth, worth_claims, worths_of
from game.lab.playing.account import Turn
from game.phrases import clock, listed
from game.rules.ruleset import Ruleset

_MOST_HANDICAPS = 3
_HANDICAPS: dict[Handicap, str] = {
    "outnumbered": "outnumbered",
    "outclassed": "outclassed",
    "flanked": "flanked",
    "charged": "ridden down",
    "impaled": "thrown onto spears",
    "uphill": "fighting uphill or off a bridge",
    "wading": "caught wading",
    "countered": "countered",
    "shot": "shot down",
    "towers": "under towers",
}
_WITHOUT_A_FIGHT = {
    "clock": "came when time ran out",
    "attrition": "came from being worn down, fight after fight",
    "resigned": "came by resigning",
}


def deciding_turn(match: Played) -> Turn | None:
    return match.account.turn if match.account.decider in ("fight", "commander") else None


@dataclass(frozen=True)
class Inquest:
    rung: Rung
    rules: Ruleset

    @cached_property
    def lost(self) -> list[Played]:
        return [match for match in played_of(self.rung.results) if match.measures.outcome == "defeat"]

    @cached_property
    def matches(self) -> list[Played]:
        """Those that the charts and tables are drawn from: the losses, or all if there are none."""
        return self.lost or played_of(self.rung.results)

    @cached_property
    def causes(self) -> list[Claim]:
        """Each loss is under one of them. The commonest is first."""
        groups: dict[tuple[str, str], list[Played]] = {}
        for match in self.lost:
            turn = deciding_turn(match)
            groups.setdefault((match.account.decider, turn.foe if turn else match.account.ending), []).append(match)
        return [self._cause(group) for group in sorted(groups.values(), key=len, reverse=True)]

    @property
    def typical(self) -> Played:
        """The middle loss of the commonest cause; with no loss, the match of middling length."""
        by_length = sorted(self.matches, key=lambda match: match.measures.seconds)
        return self.causes[0].example if self.causes else by_length[len(by_length) // 2]

    @cached_property
    def worths(self) -> list[Worth]:
        return worths_of(self.matches, self.rules)

    @cached_property
    def deaths(self) -> dict[tuple[int, int], tuple[int, int]]:
        """By square: the bot's side's, and its enemies'."""
        deaths: dict[tuple[int, int], tuple[int, int]] = {}
        for grave in (grave for match in self.matches for grave in match.account.graves):
            own, enemy = deaths.get((grave.x, grave.z), (0, 0))
            deaths[grave.x, grave.z] = own + grave.own, enemy + grave.enemy
        return deaths

    @cached_property
    def details(self) -> list[Claim]:
        return [*self._endings(), *self._deadliest_place(), *worth_claims(self.worths, self.matches)]

    def _cause(self, group: list[Played]) -> Claim:
        def when(match: Played) -> int:
            return turn.seconds if (turn := deciding_turn(match)) else match.last_moments

        group = sorted(group, key=when)
        example = group[(len(group) - 1) // 2]
        decider, share = example.account.decider, self._share(len(group))
        if turn := deciding_turn(example):
            how = "turned in a fight" if decider == "fight" else "came with a commander's fall, in a fight"
            first, last = clock(when(group[0])), clock(when(group[-1]))
            time = f"at {first}" if first == last else f"between {first} and {last}"
            words = f"{share} {how}{f' chiefly with {turn.foe}' * bool(turn.foe)}, {time}.{_handicaps(group)}"
        else:
            how = _WITHOUT_A_FIGHT.get(decider, "came with no deciding fight")
            end = clock(median_low(match.measures.seconds for match in group))
            words = f"{share} {how}, at {'about ' * (len(group) > 1)}{end}: “{example.account.ending}”"
        return Claim(decider, words, len(group), example, when(example))

    def _share(self, count: int) -> str:
        if count < len(self.lost):
            return f"{count} of {len(self.lost)} losses"
        return {1: "The one loss", 2: "Both losses"}.get(count, f"All {count} losses")

    def _endings(self) -> Iterator[Claim]:
        """A loss with no deciding fight has its ending in its cause."""
        fought = [match for match in self.lost if deciding_turn(match)]
        for ending, count in Counter(match.account.ending for match in fought).most_common():
            example = next(match for match in fought if match.account.ending == ending)
            yield Claim("ending", f"{self._share(count)} ended with “{ending}”", count, example, example.last_moments)

    def _deadliest_place(self) -> Iterator[Claim]:
        if not (total := sum(own for own, _ in self.deaths.values())):
            return
        x, z = place = max(self.deaths, key=lambda square: self.deaths[square][0])
        there = [(g, match) for match in self.matches for g in match.account.graves if (g.x, g.z) == place and g.own]
        grave, example = max(there, key=lambda pair: pair[0].own)
        words = (
            f"The deadliest square is at x {x}, z {z}: {self.deaths[place][0]} of the side's {total} dead fell there."
        )
        yield Claim("place", words, len(there), example, grave.seconds)


def _handicaps(group: list[Played]) -> str:
    counts = Counter(each for match in group if match.account.turn for each in match.account.turn.handicaps)
    if not counts:
        return " Neither numbers nor ground were against the bot."
    several = len(group) > 1
    named = [_HANDICAPS[each] + f" in {count}" * several for each, count in counts.most_common(_MOST_HANDICAPS)]
    return f" The bot's troops were {listed(named)}."
