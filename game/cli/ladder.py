"""`ladder`: every preset over many seeds."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from game.cli.arguments import UsageError
from game.cli.ladder_tables import print_ladder
from game.cli.launching import chosen_scenarios, scenarios_of
from game.cli.running import chosen_runner
from game.cli.tables import progress_bar
from game.cli.terminal import BAD_CONTENT, INTERRUPTED, SUCCESS, complain, print_json, report_problems, tell, warn
from game.content.library import load_entry
from game.content.scenario import Source, locate
from game.documents.errors import refusal
from game.lab.ladder.folder import PAGE, RESULTS, ReportFolder
from game.lab.ladder.records import as_document
from game.lab.ladder.schedule import bouts_of, played_against, version_of
from game.lab.ladder.standings import Ladder
from game.lab.playing.bouts import Bout


def ladder(options: Namespace) -> int:
    run = _planned(options)
    bouts = bouts_of(run)
    if not options.out:
        code = _play(run, bouts, options)
        _print(run, options.json, None)
        return code
    folder, written = ReportFolder(options.out, run), None
    with _cleaning_up_if_terminated(), folder.staging(list(bouts)) as staging:
        code = _play(run, {name: replace(bout, replay=staging / name) for name, bout in bouts.items()}, options)
        try:
            if any(result.measures for result in run.results) or (run.results and not folder.has_results):
                folder.publish()
                written = options.out
                tell(f"Wrote {options.out / PAGE}, {RESULTS} and the replays")
        finally:
            _print(run, options.json, written)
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
    run = Ladder(entry.id, entry.title, scenarios, *played, [], options.bot, dict(options.seat), dict(options.team))
    return run if options.against is None and options.against_rules is None else _with_old_version(run, options)


def _with_old_version(run: Ladder, options: Namespace) -> Ladder:
    name = options.scenario if options.against is None else options.against
    rules = options.against_rules or options.rules
    entry = load_entry(locate(name, options.content), rules and Source.read(rules))
    if entry.kind == "rules":
        raise refusal(entry.path, "holds only rules; give it with --against-rules")
    run = played_against(run, entry.id, scenarios_of(entry), bool(entry.campaign))
    if not run.versions[-1].scenarios:
        raise UsageError(f"--against: {entry.path} has no mission with the file name or the id of one in {run.id}")
    # The old file's own warnings are past mending, but a slip in the old rules would void the comparison.
    if options.against_rules:
        warnings = (each for scenario in run.versions[-1].scenarios for each in scenario.warnings)
        report_problems(dict.fromkeys(each for each in warnings if each.file == str(rules.resolve())))
    return run


def _play(run: Ladder, named: dict[str, Bout], options: Namespace) -> int:
    # A match that the two versions share is played once.
    owners: dict[Bout, list[Ladder]] = {}
    for name, bout in named.items():
        owners.setdefault(bout, []).append(version_of(run, name))
    bouts, finished, code = list(owners), 0, SUCCESS
    try:
        with chosen_runner(options) as runner, progress_bar("matches") as bar, closing(runner.play(bouts)) as results:
            task = bar.add_task("", total=len(bouts))
            for result in results:
                for version in owners[result.bout]:
                    version.results.append(result)
                finished += 1
                bar.advance(task)
                if result.error:
                    code, launch = BAD_CONTENT, result.bout.launch
                    complain(f"{launch.bot} on {result.bout.preset.name}, seed {launch.seed}, failed: {result.error}")
                if bar.disable and finished % max(len(bouts) // 10, 1) == 0:
                    tell(f"{finished} of {len(bouts)} matches played")
    except KeyboardInterrupt:
        warn(f"interrupted; the {finished} of {len(bouts)} matches that finished are kept")
        return INTERRUPTED
    return code


def _print(run: Ladder, as_json: bool, folder: Path | None) -> None:
    if as_json:
        print_json(as_document(run))
    else:
        print_ladder(run, folder)
