"""`ladder`: every preset over many seeds."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from game.cli.ladder_tables import print_ladder
from game.cli.launching import chosen_scenarios
from game.cli.running import chosen_runner
from game.cli.tables import progress_bar
from game.cli.terminal import BAD_CONTENT, INTERRUPTED, SUCCESS, complain, print_json, tell, warn
from game.lab.ladder.folder import PAGE, RESULTS, ReportFolder
from game.lab.ladder.records import as_document
from game.lab.ladder.schedule import bouts_of
from game.lab.ladder.standings import Ladder
from game.lab.playing.bouts import Bout


def ladder(options: Namespace) -> int:
    run = _planned(options)
    bouts = bouts_of(run)
    if not options.out:
        code = _play(run, list(bouts.values()), options)
        _print(run, options.json)
        return code
    folder = ReportFolder(options.out, run)
    with _cleaning_up_if_terminated(), folder.staging(list(bouts)) as staging:
        code = _play(run, [replace(bout, replay=staging / name) for name, bout in bouts.items()], options)
        try:
            if any(result.measures for result in run.results) or (run.results and not folder.has_results):
                folder.publish()
                tell(f"Wrote {options.out / PAGE}, {RESULTS} and the replays")
        finally:
            _print(run, options.json)
    return code


@contextmanager
def _cleaning_up_if_terminated() -> Iterator[None]:
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _planned(options: Namespace) -> Ladder:
    entry, scenarios = chosen_scenarios(options)
    for scenario in scenarios:
        if scenario.tutorial:
            warn(f"{scenario.id} is a tutorial, which is played on Normal at every preset")
    seeds = range(options.seed, options.seed + options.seeds)
    played = options.presets, seeds, options.seconds, bool(entry.campaign)
    return Ladder(entry.id, entry.title, scenarios, *played, [], options.bot, dict(options.seat), dict(options.team))


def _play(run: Ladder, bouts: list[Bout], options: Namespace) -> int:
    try:
        with chosen_runner(options) as runner, progress_bar("matches") as bar, closing(runner.play(bouts)) as results:
            task = bar.add_task("", total=len(bouts))
            for result in results:
                run.results.append(result)
                bar.advance(task)
                if result.error:
                    launch = result.bout.launch
                    complain(f"{launch.bot} on {result.bout.preset.name}, seed {launch.seed}, failed: {result.error}")
                if bar.disable and len(run.results) % max(len(bouts) // 10, 1) == 0:
                    tell(f"{len(run.results)} of {len(bouts)} matches played")
    except KeyboardInterrupt:
        warn(f"interrupted; the {len(run.results)} of {len(bouts)} matches that finished are kept")
        return INTERRUPTED
    return BAD_CONTENT if any(result.error for result in run.results) else SUCCESS


def _print(run: Ladder, as_json: bool) -> None:
    if as_json:
        print_json(as_document(run))
    else:
        print_ladder(run)
