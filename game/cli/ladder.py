"""`ladder`: every preset over many seeds."""

import re
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from rich.table import Table
from rich.text import Text

from game.cli.launching import chosen_scenarios
from game.cli.running import chosen_runner
from game.cli.tables import console, preset_name, print_changed_rules, progress_bar, table
from game.cli.terminal import BAD_CONTENT, INTERRUPTED, SUCCESS, complain, print_json, tell, warn
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.folder import PAGE, RESULTS, ReportFolder
from game.lab.ladder.records import as_document
from game.lab.ladder.standings import DELIVERY, MEASURES, Ladder, Standings
from game.lab.ladder.svg_charts import shown
from game.lab.playing.bouts import Bout, launches
from game.storage.replays import SUFFIX


def ladder(options: Namespace) -> int:
    run = _planned(options)
    bouts = _bouts(run, options)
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
    return Ladder(entry.id, entry.title, scenarios, options.presets, seeds, options.seconds, bool(entry.campaign), [])


def _bouts(run: Ladder, options: Namespace) -> dict[str, Bout]:
    """By the name of its replay. Seed by seed, so that a run cut short still compares like with like."""
    bouts = {}
    for number, scenario in enumerate(run.scenarios, 1):
        stem = f"{number}-" * run.is_campaign + re.sub(r"[^A-Za-z0-9_]+", "_", scenario.id)[:60]
        of_scenario = [
            Bout(scenario.sources, preset, launch, run.seconds, scenario.override)
            for preset in run.presets
            for launch in launches(scenario, preset, run.seeds, dict(options.seat), dict(options.team))
        ]
        for bout in sorted(of_scenario, key=lambda bout: bout.launch.seed):
            bouts[f"{stem}-{bout.preset.id.replace('/', '_')}-{bout.launch.seed}{SUFFIX}"] = bout
    return bouts


def _play(run: Ladder, bouts: list[Bout], options: Namespace) -> int:
    try:
        with chosen_runner(options) as runner, progress_bar("matches") as bar, closing(runner.play(bouts)) as results:
            task = bar.add_task("", total=len(bouts))
            for result in results:
                run.results.append(result)
                bar.advance(task)
                if result.error:
                    complain(f"{result.bout.preset.name}, seed {result.bout.launch.seed}, failed: {result.error}")
                if bar.disable and len(run.results) % max(len(bouts) // 10, 1) == 0:
                    tell(f"{len(run.results)} of {len(bouts)} matches played")
    except KeyboardInterrupt:
        warn(f"interrupted; the {len(run.results)} of {len(bouts)} matches that finished are kept")
        return INTERRUPTED
    return BAD_CONTENT if any(result.error for result in run.results) else SUCCESS


def _print(run: Ladder, as_json: bool) -> None:
    if as_json:
        print_json(as_document(run))
        return
    out = console()
    for standings in run.standings:
        out.print(Text(standings.scenario.title, "bold"), _table(standings), "", _deliveries(standings), "", sep="\n")
        print_changed_rules(standings.scenario.rules)
        listed = Table.grid(padding=(0, 1))
        for finding in findings(standings):
            listed.add_row(Text("+", "green") if finding.good else Text("!", "yellow"), finding.words)
        out.print(listed, "")
    out.print(CAVEAT, style="dim")


def _table(standings: Standings) -> Table:
    counts = ["Won", "Lost", "Open", "Win rate (95%)"]
    made = table(["Preset"], [*counts, "Mean\ntime", "Troops\nlost", "Strength\ndestroyed", "Enemy\nunspent"])
    for rung in standings.rungs:
        low, high = rung.interval
        made.add_row(
            preset_name(rung.preset),
            *(str(rung.count(outcome)) for outcome in ("victory", "defeat", "undecided")),
            "–" if rung.win_rate is None else f"{rung.win_rate:.0%} ({low * 100:.0f}–{high:.0%})",
            *(shown(measure, rung.mean(measure)) for measure in MEASURES),
        )
    return made


def _deliveries(standings: Standings) -> Table:
    made = table(["Enemy troops"], [*DELIVERY.values()])
    for rung in standings.rungs:
        made.add_row(preset_name(rung.preset), *(shown(name, rung.mean(name)) for name in DELIVERY))
    return made
