"""`sweep`: the value at which a bot wins a given share of its matches."""

import os
from argparse import Namespace
from contextlib import closing
from itertools import groupby

from rich.table import Table
from rich.text import Text

from game.bots import REGULAR
from game.cli.arguments import UsageError
from game.cli.launching import chosen_scenarios
from game.cli.running import chosen_runner
from game.cli.tables import console, print_changed_rules, progress_bar, table
from game.cli.terminal import BAD_CONTENT, INTERRUPTED, SUCCESS, complain, print_json, report_problems, tell, warn
from game.difficulty import NORMAL
from game.lab.sweep.page import as_page, page_output
from game.lab.sweep.plan import Plan, PlanError
from game.lab.sweep.records import as_document
from game.lab.sweep.search import Search, Sweep
from game.lab.sweep.tuned_copy import TunedCopy
from game.lab.sweep.words import CAVEAT, headline, remarks


def sweep(options: Namespace) -> int:
    run = _planned(options)
    number = run.searches[0].axis.number
    copy = TunedCopy(options.write, number) if options.write and number else None
    page = options.out and page_output(options.out, run.plan)
    if page:
        if copy and os.path.realpath(copy.path) in map(os.path.realpath, (page.path, options.out)):
            raise UsageError("--write and --out name the same place")
        page.check()
    code, written = _play(run, options), None
    try:
        if copy and _write(copy, run):
            written = str(copy.path)
        if page and ((run.complete and not code) or any(search.points for search in run.searches)):
            page.write(as_page(run).encode())
            tell(f"Wrote {page.path}")
    finally:
        if options.json:
            print_json(as_document(run) | {"written": written})
        else:
            _print(run)
    return code


def _planned(options: Namespace) -> Sweep:
    if options.write and options.vary is None:
        raise UsageError("--write needs --vary: the enemy's material is a trial, and no number in the file")
    if options.difficulty and options.vary is None:
        warn("--difficulty is ignored: with no --vary, the sweep sets the enemy's material itself")
    entry, scenarios = chosen_scenarios(options)
    if options.write and entry.campaign:
        raise UsageError("--write copies one file; name one of the campaign's missions")
    plan = Plan(
        entry.id,
        entry.title,
        scenarios,
        is_campaign=bool(entry.campaign),
        bot=options.bot or REGULAR,
        vary=options.vary,
        range=options.range,
        values=options.values,
        target=options.target,
        matches=options.matches,
        confirm=options.confirm,
        difficulty=options.difficulty or NORMAL,
        seed=options.seed,
        seconds=options.seconds,
        seats=dict(options.seat),
        teams=dict(options.team),
    )
    try:
        run = Sweep(plan)
    except PlanError as error:
        raise UsageError(f"{'--values' if options.values else '--range'}: {error}") from None
    for search in run.searches:
        report_problems(search.axis.warnings)
    return run


def _play(run: Sweep, options: Namespace) -> int:
    try:
        with chosen_runner(options) as runner, progress_bar("matches") as bar, closing(run.play(runner)) as results:
            task = bar.add_task("", total=run.planned)
            for result in results:
                bar.advance(task)
                if result.error:
                    complain(f"the match on seed {result.bout.launch.seed} failed: {result.error}")
                if bar.disable and run.finished % max(run.planned // 10, 1) == 0:
                    tell(f"{run.finished} of at most {run.planned} matches played")
    except KeyboardInterrupt:
        warn(f"interrupted; the {run.finished} of {run.planned} matches that finished are kept")
        return INTERRUPTED
    return BAD_CONTENT if any(search.failed for search in run.searches) else SUCCESS


def _write(copy: TunedCopy, run: Sweep) -> bool:
    estimate, number = run.searches[0].answer.estimate, run.searches[0].axis.number
    if estimate is None or not number or not run.complete:
        warn(f"{copy.path} is not written: {'there is no estimate' if run.complete else 'the sweep did not finish'}")
        return False
    copy.write(estimate)
    tell(f"Wrote {copy.path}: {number.source.path.name} with {number.path} at {estimate}")
    if copy.map_path:
        tell(f"Its map_path is now {copy.map_path}, to find the same map from there")
    if number.source in number.scenario.sources[1:]:
        tell("That number is the map's, so point the mission's map_path at the copy")
    return True


def _print(run: Sweep) -> None:
    out = console()
    for search in run.searches:
        out.print(Text(search.axis.scenario.title, "bold"))
        if search.points and not run.plan.is_campaign:
            out.print(_table(search), "")
        print_changed_rules(search.axis.scenario.rules)
        out.print(Text(headline(search), "" if run.plan.is_campaign else "bold"), soft_wrap=True)
        out.print(*remarks(search), "", sep="\n")
    out.print(CAVEAT, style="dim")


def _table(search: Search) -> Table:
    """A run of values that were all won, or all not, shares a row."""
    made = table(["Value" if search.axis.number else "Material"], ["Won", "Lost", "Open"])
    for _, alike in groupby(search.points, lambda point: point.rate if point.rate in (0, 1) else str(point.value)):
        row = list(alike)
        wins, undecided = sum(point.wins for point in row), sum(point.undecided for point in row)
        lost = sum(point.matches for point in row) - wins - undecided
        span = " to ".join(dict.fromkeys(search.axis.spelt(point.value) for point in (row[0], row[-1])))
        made.add_row(span, str(wins), str(lost), str(undecided))
    return made
