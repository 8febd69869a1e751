"""The lab's ladder and sweep, as Measure plays, reads and saves them. Only a measurement's thread imports this."""

import shutil
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Protocol

from game.difficulty import NORMAL, PRESETS
from game.documents.errors import refusal
from game.lab.ladder.folder import PAGE, ReportFolder
from game.lab.ladder.schedule import bouts_of
from game.lab.ladder.standings import Ladder, Rung
from game.lab.ladder.why.claims import capitalised
from game.lab.playing.bouts import Bout, Result
from game.lab.playing.cache import Cache
from game.lab.playing.rosters import reseated
from game.lab.playing.runner import Runner, Workers
from game.lab.sweep import page as sweep_page
from game.lab.sweep.charts import CurveChart
from game.lab.sweep.plan import Plan, PlanError
from game.lab.sweep.search import Search, Sweep
from game.lab.sweep.words import headline, remarks
from game.storage.replays import SUFFIX
from game.ui.measure.claims import conclusions, why_lost
from game.ui.measure.question import CONFIRMING, FIRST_SEED, JOBS, LONGEST_MATCH, Kind, Question, Subject
from game.ui.measure.reading import Cell, Reading, Remark


class Study(Protocol):
    def play(self, runner: Runner) -> Generator[Result, None, None]:
        """Yields each result once it is counted."""

    def read(self, *, final: bool) -> Reading:
        """Conclusions wait for the `final` reading, since those from the first few matches would mislead."""

    def save(self, folder: Path) -> Path:
        """Returns the page."""


class RecordingRunner(Runner):
    """Seats every match as the subject's roster does, and records it, so that any can be watched."""

    def __init__(self, subject: Subject, folder: Path, cache: Cache, workers: Workers) -> None:
        super().__init__(JOBS, cache, workers)
        self._subject = subject
        self._paths = (folder / f"{number}{SUFFIX}" for number in count())

    def play(self, bouts: Iterable[Bout]) -> Generator[Result, None, None]:
        if roster := self._subject.roster:
            bouts = (reseated(bout, self._subject.scenario, roster) for bout in bouts)
        return super().play(replace(bout, replay=next(self._paths)) for bout in bouts)


class LadderStudy:
    def __init__(self, subject: Subject, question: Question) -> None:
        scenario, seeds = subject.scenario, range(FIRST_SEED, FIRST_SEED + question.seeds)
        played = (scenario,), PRESETS, seeds, LONGEST_MATCH, False
        self._ladder = Ladder(scenario.id, scenario.title, *played, [], question.bots, teams=_teams(subject))
        self._bouts = bouts_of(self._ladder)

    def play(self, runner: Runner) -> Generator[Result, None, None]:
        with closing(runner.play(self._bouts.values())) as results:
            for result in results:
                self._ladder.results.append(result)
                yield result

    def read(self, *, final: bool) -> Reading:
        cells = {}
        for standings in self._ladder.standings:
            concluded, bot = conclusions(standings) if final else [], standings.bot
            for rung in (rung for rung in standings.rungs if rung.played):
                losses = why_lost(f"Why the {bot} lost on {rung.preset.name}", rung, standings.scenario.rules)
                counts = rung.count("victory"), rung.count("defeat"), rung.count("undecided")
                cells[bot, rung.preset] = Cell(*counts, rung.interval, (*losses, *concluded))
        return Reading(cells=cells)

    def save(self, folder: Path) -> Path:
        """The replays are copied, so that they can still be watched from here."""
        names = {_place(bout): name for name, bout in self._bouts.items()}
        report = ReportFolder(folder, copy := replace(self._ladder, results=[]))
        with report.staging(list(self._bouts)) as staging:
            for result in self._ladder.results:
                staged = staging / names[_place(result.bout)]
                if result.measures and result.bout.replay:
                    shutil.copyfile(result.bout.replay, staged)
                copy.results.append(replace(result, bout=replace(result.bout, replay=staged)))
            report.publish()
        return folder / PAGE


def _place(bout: Bout) -> object:
    return bout.launch.bot, bout.preset, bout.launch.seed


class SweepStudy:
    def __init__(self, subject: Subject, question: Question) -> None:
        scenario = subject.scenario
        plan = Plan(
            scenario.id,
            scenario.title,
            (scenario,),
            bot=question.bots[0],
            vary=question.vary,
            difficulty=question.preset,
            matches=question.seeds,
            confirm=CONFIRMING,
            seed=FIRST_SEED,
            seconds=LONGEST_MATCH,
            teams=_teams(subject),
        )
        try:
            self._sweep = Sweep(plan)
        except PlanError as error:
            raise refusal("", str(error)) from None

    def play(self, runner: Runner) -> Generator[Result, None, None]:
        return self._sweep.play(runner)

    def read(self, *, final: bool) -> Reading:
        (search,) = self._sweep.searches
        if not search.points:
            return Reading()
        found = []
        if final or not search.is_searching:
            found.append(Remark(f"{capitalised(headline(search))}.", "answer"))
            found += map(Remark, remarks(search))
        return Reading(
            (*found, *_losses_of(search)), curve=CurveChart(search), estimate=search.answer.estimate if found else None
        )

    def save(self, folder: Path) -> Path:
        page = sweep_page.page_output(folder, self._sweep.plan)
        page.write(sweep_page.as_page(self._sweep).encode())
        return page.path


def _losses_of(search: Search) -> list[Remark]:
    """Routs far past the breaking point would hide what tips a close match."""
    axis, interval = search.axis, search.answer.interval
    most = interval[1] if interval else axis.scale.high
    least = axis.scale.low
    if axis.number and search.answer.rising:  # then it is the low values that are routs
        least, most = interval[0] if interval else least, axis.scale.high
    results = [*(result for value, result in search.played if least <= value <= most), *search.checks]
    span = f"at {axis.spelt(least)} or more" if least > axis.scale.low else f"at up to {axis.spelt(most)}"
    heading = f"Why the {axis.plan.bot} lost, {span}"
    return why_lost(heading, Rung(NORMAL, sorted(results, key=lambda each: each.bout.launch.seed)), axis.scenario.rules)


def _teams(subject: Subject) -> dict[int, int]:
    return {seat.id: seat.team for seat in subject.roster.seats if seat.team is not None} if subject.roster else {}


STUDIES: dict[Kind, Callable[[Subject, Question], Study]] = {"ladder": LadderStudy, "sweep": SweepStudy}
