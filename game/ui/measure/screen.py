"""Measure's screen. The measuring itself is the bench's, and goes on when this is left."""

import webbrowser
from dataclasses import replace
from pathlib import Path

from game.difficulty import NORMAL
from game.documents.errors import printable
from game.ui import theme
from game.ui.browsing.lobby import FOOTER_HEIGHT, GAP
from game.ui.browsing.map_preview import map_preview
from game.ui.browsing.previews import Previews
from game.ui.measure.bench import Bench
from game.ui.measure.choices import draw_choices, waiting_time
from game.ui.measure.curve import draw_curve
from game.ui.measure.grid import Place, draw_grid, grid_height
from game.ui.measure.measurement import Measurement
from game.ui.measure.question import Subject
from game.ui.measure.reading import Reading, Remark
from game.ui.measure.remarks import FINDINGS, draw_remarks
from game.ui.shell.background import Job
from game.ui.shell.dialogs import ConfirmDialog, telling_failure
from game.ui.shell.routes import Tuning
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_PADDING = 12
_LEAST_MAP_HEIGHT = 100
_CAVEAT = "Bots are not people. Their results compare presets and edits, and do not say how hard you will find it."
_BEFORE = "Bots will play this battle again and again. You can leave this screen, or play, while they do."
_DURING = "The findings come when the last match ends, or when you stop."


class MeasureScreen(Screen):
    gives_way_to_a_drop = True

    def __init__(self, bench: Bench, subject: Subject, tuning: Tuning | None = None) -> None:
        self.bench, self.subject, self.tuning = bench, subject, tuning
        self._previews = Previews(most_kept=4)
        self._chosen: Place | None = None
        self._saving: Job[Path] | None = None

    def entered(self) -> None:
        vary, preset = (next(iter(self.tuning.dials), None), self.tuning.preset) if self.tuning else (None, NORMAL)
        self.bench.questions["sweep"] = replace(self.bench.questions["sweep"], vary=vary, preset=preset)
        if (running := self.bench.running) and running.subject.is_same(self.subject):
            self.bench.kind = running.question.kind

    def left(self) -> None:
        for measurement in self.bench.measurements.values():
            measurement.watched = False

    def animating(self) -> bool:
        return self._previews.busy

    def update(self, seconds: float) -> None:
        self._previews.work()
        self.poll_seconds = 0.2 if self.bench.running or self._saving else None
        shown = self.bench.shown(self.subject)
        for measurement in self.bench.measurements.values():
            measurement.watched = measurement is shown
        if (saving := self._saving) and saving.finished():
            self._saving = None
            with telling_failure(self, "The report could not be saved"):
                self._offer(saving.result())

    def draw(self, ui: Ui) -> None:
        page = ui.page("Measure", self.subject.scenario.title)
        footer = page.cut_bottom(FOOTER_HEIGHT, gap=GAP)
        side = page.cut_left(min(max(page.width * 0.25, 300), 340), gap=GAP)
        draw_choices(ui, side := ui.panel(side, padding=_PADDING), self.bench, self.subject)
        if side.height >= _LEAST_MAP_HEIGHT:
            map_preview(ui, side, self._previews, self.subject.scenario, None)
        shown = self.bench.shown(self.subject)
        reading = shown.reading if shown else Reading()
        if self.tuning and self.bench.kind == "sweep":
            self._dial(ui, ui.panel(page.cut_top(48, gap=GAP), padding=8), self.tuning, shown)
        self._chart(ui, page, shown, reading)
        self._findings(ui, ui.panel(page, padding=_PADDING), shown, reading)
        self._footer(ui, footer, shown)

    def _dial(self, ui: Ui, row: Box, tuning: Tuning, shown: Measurement | None) -> None:
        """What a sweep varies, and the way to write its answer into the work."""
        running = bool(shown and shown.running)
        question, paths = shown.question if shown and running else self.bench.questions["sweep"], [*tuning.dials, None]
        button = row.cut_right(150, gap=10)
        ui.text(row.cut_left(48).inset(4, 0), "Vary", theme.BODY, theme.MUTED)
        names = [*(f"{name}, on {question.preset.name}" for name in tuning.dials.values()), "All the enemy's material"]
        index = paths.index(question.vary if question.vary in paths else None)
        vary = paths[ui.dropdown(row, "Vary", names, index, disabled="Stop the measuring first." if running else None)]
        self.bench.questions["sweep"] = replace(question, vary=vary)
        found = shown.reading.estimate if shown and not running and shown.question.vary == vary else None
        lacking = "Material is a trial, and no number in the file." if vary is None else "No value has been found yet."
        label, hint = (
            "Apply" if found is None else f"Apply {found:g}",
            "Sets it in the editor, where Undo takes it back.",
        )
        if ui.button(
            button,
            label,
            icon="check",
            tooltip=hint,
            id="Apply",
            disabled=None if vary and found is not None else lacking,
        ):
            assert vary and found is not None
            self.app.pop()
            tuning.apply(vary, found)

    def _chart(self, ui: Ui, page: Box, shown: Measurement | None, reading: Reading) -> None:
        if self.bench.kind == "ladder":
            question, before = shown.question if shown else self.bench.questions["ladder"], self._chosen
            inside = ui.panel(page.cut_top(grid_height(question) + 2 * _PADDING, gap=GAP), padding=_PADDING)
            chosen = before if before and before[0] in question.bots else _most_telling(reading)
            if (picked := draw_grid(ui, inside, question, reading.cells, chosen)) != chosen:
                self._chosen = picked
                ui.reset_scroll(FINDINGS)
            return
        inside = ui.panel(page.cut_top(page.height * 0.54, gap=GAP), padding=_PADDING)
        if reading.curve:
            path = shown and shown.question.vary
            draw_curve(
                ui, inside, reading.curve, path.rpartition(".")[2].replace("_", " ") if path else "Enemy's material"
            )
        else:
            ui.icon(ui.panel(inside, theme.WELL).centred(56, 56), "graph", theme.LINE)

    def _findings(self, ui: Ui, box: Box, shown: Measurement | None, reading: Reading) -> None:
        ui.text(box.cut_bottom(18), _CAVEAT, theme.SMALL._replace(size=13))
        ui.rule(box.cut_bottom(9))
        remarks = [Remark(trouble, "doubt") for trouble in (shown.troubles if shown else ())]
        place = self._chosen if self._chosen in reading.cells else _most_telling(reading)
        remarks += [*(reading.cells[place].remarks if place else ()), *reading.remarks]
        if not remarks:
            words = _DURING if shown and shown.running else _BEFORE
            ui.text(box, words, theme.BODY._replace(size=15), theme.MUTED, "centre")
        elif moment := draw_remarks(ui, box, remarks):
            self.app.go.replay(moment.replay, self.subject.scenario.title, moment.tick, moment.place)

    def _footer(self, ui: Ui, footer: Box, shown: Measurement | None) -> None:
        self.back_button(ui, footer)
        action, save = (footer.cut_right(width, gap=10) for width in (170, 150))
        running = bool(shown and shown.running)
        saving = "The report is being saved." if self._saving else None
        unsavable = "Let it finish, or stop it." if running else None if shown and shown.finished else "Measure first."
        hint = "A page with every chart and finding, which opens in a browser."
        if ui.button(save, "Save report", icon="save", disabled=saving or unsavable, tooltip=hint) and shown:
            self._saving = Job(shown.save_report)
        if shown and running:
            if ui.button(action, "Stop", icon="stop", id="action", tooltip="Keeps the matches that have finished."):
                shown.stop()
        elif ui.button(action, "Start", icon="play", primary=True, disabled=saving, id="action"):
            self._start()
        if shown:
            self._progress(ui, footer.inset(8, 0), shown)

    def _progress(self, ui: Ui, box: Box, shown: Measurement) -> None:
        finished, planned = shown.finished, shown.question.matches
        words = f"{finished} of {planned} matches"
        if shown.running:
            ui.progress(box.cut_bottom(12).cut_top(8), finished / planned)
            left = waiting_time((planned - finished) * shown.pace)
            ui.text(box, f"{left.capitalize()} left", theme.SMALL, align="right")
        else:
            words = f"{finished} matches" if shown.complete else f"Stopped after {words}"
            words += f", {shown.recalled} of them played before" * bool(shown.recalled)
        ui.text(box, words, theme.SMALL_STRONG if shown.running else theme.SMALL)

    def _start(self) -> None:
        def start() -> None:
            self._chosen = None
            self.bench.start(self.subject)

        if other := self.bench.running:
            name = "ladder" if other.question.kind == "ladder" else "breaking point"
            text = f"Bots are still playing the {name} of {other.subject.scenario.title}. It can carry on later."
            self.app.push(ConfirmDialog("Stop the other measuring?", text, start, "Stop it and start"))
        else:
            start()

    def _offer(self, page: Path) -> None:
        def browse() -> None:
            Job(lambda: webbrowser.open(page.as_uri()))

        self.app.push(ConfirmDialog("Report saved", printable(str(page)), browse, "Open it", cancel="Close"))


def _most_telling(reading: Reading) -> Place | None:
    """The cell with lost matches that comes nearest to a fair fight."""
    cells = reading.cells
    return min(
        cells, key=lambda at: (not cells[at].losses, abs(cells[at].wins / cells[at].matches - 0.5)), default=None
    )
