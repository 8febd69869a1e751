"""The matches that a ladder plays."""

import re

from game.bots import REGULAR
from game.lab.ladder.standings import Ladder
from game.lab.playing.bouts import Bout, launches
from game.storage.replays import SUFFIX


def bouts_of(ladder: Ladder) -> dict[str, Bout]:
    """By the name of its replay. Seed by seed, so that a run cut short still compares like with like."""
    bouts = {}
    for number, scenario in enumerate(ladder.scenarios, 1):
        stem = f"{number}-" * ladder.is_campaign + re.sub(r"[^A-Za-z0-9_]+", "_", scenario.id)[:60]
        of_scenario = [
            Bout(scenario.sources, preset, launch, ladder.seconds, scenario.override)
            for bot in ladder.bots
            for preset in ladder.presets
            for launch in launches(scenario, preset, ladder.seeds, ladder.seats, ladder.teams, bot)
        ]
        for bout in sorted(of_scenario, key=lambda bout: bout.launch.seed):
            bot = f"-{bout.launch.bot}" * (bout.launch.bot != REGULAR)
            bouts[f"{stem}{bot}-{bout.preset.id.replace('/', '_')}-{bout.launch.seed}{SUFFIX}"] = bout
    return bouts
