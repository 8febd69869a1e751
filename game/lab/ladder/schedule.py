"""The matches that a ladder plays."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from game.bots import REGULAR
from game.content.scenario import Scenario
from game.lab.ladder.standings import Against, Ladder
from game.lab.playing.bouts import Bout, launches
from game.storage.replays import SUFFIX

OLD = "old"
_LIKENESSES: tuple[Callable[[Scenario], str], ...] = (lambda each: each.sources[0].path.name, lambda each: each.id)


def bouts_of(ladder: Ladder) -> dict[str, Bout]:
    """By the name of its replay. Seed by seed, so that a run cut short still compares like with like."""
    bouts: dict[str, Bout] = {}
    olds = dict(ladder.against.pairs if ladder.against else ())
    for number, scenario in enumerate(ladder.scenarios, 1):
        stem = f"{number}-" * ladder.is_campaign + re.sub(r"[^A-Za-z0-9_]+", "_", scenario.id)[:60]
        named = _named_bouts(ladder, scenario, stem, SUFFIX)
        if scenario in olds:
            named += _named_bouts(ladder, olds[scenario], stem, f".{OLD}{SUFFIX}")
        bouts.update(sorted(named, key=lambda pair: pair[1].launch.seed))
    return bouts


def version_of(ladder: Ladder, replay_name: str) -> Ladder:
    """The one whose match it is."""
    return ladder.versions[-1] if replay_name.endswith(f".{OLD}{SUFFIX}") else ladder


def _named_bouts(ladder: Ladder, scenario: Scenario, stem: str, suffix: str) -> list[tuple[str, Bout]]:
    # An older version may lack a seat that the options name.
    seats = {owner: preset for owner, preset in ladder.seats.items() if owner in scenario.seats[1:]}
    teams = {} if scenario.mission else ladder.teams
    return [
        (
            f"{stem}{f'-{bot}' * (bot != REGULAR)}-{preset.id.replace('/', '_')}-{launch.seed}{suffix}",
            Bout(scenario.sources, preset, launch, ladder.seconds, scenario.override),
        )
        for bot in ladder.bots
        for preset in ladder.presets
        for launch in launches(scenario, preset, ladder.seeds, seats, teams, bot)
    ]


def played_against(ladder: Ladder, old_id: str, olds: Sequence[Scenario], is_campaign: bool) -> Ladder:
    """Two scenarios are always a pair. A campaign's missions are paired by file name, or else by id."""
    paired = {} if ladder.is_campaign or is_campaign else {ladder.scenarios[0]: olds[0]}
    for likeness in _LIKENESSES:
        for new in ladder.scenarios:
            alike = (old for old in olds if likeness(old) == likeness(new) and old not in paired.values())
            if new not in paired and (old := next(alike, None)):
                paired[new] = old
    pairs = tuple((new, paired[new]) for new in ladder.scenarios if new in paired)
    older = replace(ladder, id=old_id, scenarios=tuple(old for _, old in pairs), results=[])
    return replace(ladder, against=Against(older, pairs, tuple(old for old in olds if old not in paired.values())))
