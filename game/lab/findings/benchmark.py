"""The bots' matches that stand beside the people's, and which bot each person is nearest."""

from collections.abc import Iterator
from statistics import fmean

from game.bots import BOTS, Bot
from game.content.scenario import Source
from game.kits.kit import Kit, Setting
from game.lab.findings.collection import Collection, Returned
from game.lab.playing.bouts import Bout, Measures

_COMPARED = ("seconds", "troops_lost", "strength_destroyed")
_AS_NEAR = 0.05
"""Bots whose distances differ by less than this cannot be told apart."""


def bot_bouts(kit: Kit, seeds: int, seconds: float) -> Iterator[tuple[Setting, Bout]]:
    """Seed by seed, so that a run that is stopped has tried every bot on every setting."""
    for seed in range(1, seeds + 1):
        for setting in kit.settings:
            packed, preset = setting
            rules = Source("rules.json", packed.rules) if packed.scenario.rules.changed else None
            for bot in BOTS:
                yield setting, Bout(packed.sources, preset, setting.launch(seed, bot), seconds, rules)


def nearest_bots(collection: Collection, person: Returned) -> list[Bot]:
    """The nearest, and then any that are about as near; none unless two bots have played the person's battles."""
    distances = {}
    for bot in BOTS:
        pairs = [(match.course.measures, collection.bots_on(match.setting, bot)) for match in person.matches]
        if all(theirs for _, theirs in pairs):
            distances[bot] = fmean(_distance(own, theirs) for own, theirs in pairs)
    if len(distances) < 2:
        return []
    in_order = sorted(distances, key=distances.__getitem__)
    return [bot for bot in in_order if distances[bot] - distances[in_order[0]] < _AS_NEAR]


def _distance(own: Measures, theirs: list[Measures]) -> float:
    """From 0 to 1. Winning counts for half, and the length, the losses and the damage done share the rest."""
    winning = abs((own.outcome == "victory") - fmean(each.outcome == "victory" for each in theirs))
    figures = [(getattr(own, name), fmean(getattr(each, name) for each in theirs)) for name in _COMPARED]
    return (winning + fmean(abs(one - other) / max(one, other, 1) for one, other in figures)) / 2
