"""The objective or the lesson's step, the wave tracker, and arrows to what is off screen."""

import math
from functools import partial

from game.mission import briefing
from game.mission.briefing import Objective, WaveReport
from game.mission.intel import Intel
from game.mission.lesson import STEPS
from game.phrases import clock, counted
from game.ui import theme
from game.ui.battle.hud.edge_markers import hidden_at, point_to
from game.ui.parts.labels import capitalised
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

_REFRESH_TICKS = 5
_MOST_WAVES = 3
_URGENT_SECONDS = 15
_UNFOLDED_SECONDS = 30
"""How long a new objective shows its details."""
_OBJECTIVE_WIDTH, _WAVE_WIDTH, _COUNTDOWN_WIDTH = 250, 240, 42
_PADDING, _ICON, _BUTTON, _WAVE_BUTTON = 6, 24, 21, 28
_TITLE, _DETAIL = theme.SMALL_STRONG, theme.SMALL._replace(size=13)


class Briefing:
    """Asks the script only a few times a second."""

    objective: Objective
    waves: list[WaveReport]
    stragglers: list[tuple[int, int]]

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._read_at: tuple[int, int | None] | None = None
        self._title, self._unfolded, self._folds_at = "", True, math.inf
        self.update()

    @property
    def markers(self) -> tuple[tuple[int, int], ...]:
        return (self.objective.marker,) if self.objective.marker else ()

    @property
    def shown(self) -> object:
        """For `ui.keep`."""
        return self.objective, self._unfolded, self.waves, self.stragglers

    def update(self) -> None:
        match = self._stage.match
        moment = match.tick // _REFRESH_TICKS, match.script.state.lesson
        if self._read_at == moment or (self._read_at and self._stage.busy):
            return
        self._read_at, slot = moment, match.human or 1
        self.objective = briefing.current_objective(match.script, slot)
        self.waves = briefing.wave_reports(match.script)
        self.stragglers = Intel(match.script, slot).stragglers
        if self.objective.title != self._title:
            self._title, self._unfolded, self._folds_at = self.objective.title, True, match.seconds + _UNFOLDED_SECONDS
        elif match.seconds >= self._folds_at:
            self._unfolded, self._folds_at = False, math.inf

    def draw_objective(self, ui: Ui, column: Box) -> None:
        """Or the lesson's step. Cuts its room from the top of the column."""
        step = self._stage.match.script.state.lesson
        draw = self._draw_objective if step is None else partial(self._draw_lesson, step)
        ui.keep("objective", column, draw, (self.objective, self._unfolded, step))

    def _draw_objective(self, ui: Ui, column: Box) -> None:
        objective, width = self.objective, min(column.width, _OBJECTIVE_WIDTH) - 2 * _PADDING - _ICON
        buttons = (_BUTTON + 3) * (bool(objective.marker) + bool(objective.detail))
        if not objective.detail:
            wanted = ui.text_width(objective.title, _TITLE) + buttons, ui.text_width(objective.progress, _TITLE)
            width = min(width, max(wanted) + 4)
        column_width, title_width = width + 2 * _PADDING + _ICON, width - buttons
        title_height = max(_height(ui, objective.title, title_width, _TITLE, 6), _BUTTON)
        detail_height = _height(ui, objective.detail, width, _DETAIL, 6) * self._unfolded
        height = title_height + detail_height + _TITLE.line_height * bool(objective.progress) + 2 * _PADDING
        with ui.card(column.cut_top(height, gap=5).cut_left(column_width), padding=_PADDING) as inside:
            ui.icon(
                inside.cut_left(18, _ICON - 18).cut_top(_BUTTON), "check" if objective.done else "objective", theme.GOLD
            )
            heading = inside.cut_top(title_height)
            fold = ("chevron_up", "Hide the details") if self._unfolded else ("chevron_down", "Show the details")
            if objective.detail and ui.icon_button(heading.cut_right(_BUTTON, 3).cut_top(_BUTTON), *fold, id="fold"):
                self._unfolded, self._folds_at = not self._unfolded, math.inf
            if objective.marker and ui.icon_button(
                heading.cut_right(_BUTTON, 3).cut_top(_BUTTON), "eye", "Go to the objective"
            ):
                self._stage.look_at(*objective.marker)
            ui.paragraph(Box(heading.x, heading.y + 1, title_width, title_height), objective.title, _TITLE, theme.GOLD)
            if self._unfolded:
                ui.paragraph(inside.cut_top(detail_height), objective.detail, _DETAIL)
            if objective.progress:
                ui.text(inside, capitalised(objective.progress), _DETAIL._replace(face="bold"), theme.PARCHMENT)

    def _draw_lesson(self, step: int, ui: Ui, column: Box) -> None:
        objective, text = self.objective, theme.SMALL._replace(colour=theme.PARCHMENT)
        box = column.cut_top(ui.text_height(objective.detail, column.width - 18, text) + 72, gap=5)
        with ui.card(box, theme.HUD._replace(border=theme.GOLD), padding=9) as inside:
            ui.text(inside.cut_top(22, gap=2), objective.title, theme.SUBHEADING, theme.GOLD)
            footer = inside.cut_bottom(24)
            ui.paragraph(inside, objective.detail, text)
            if objective.marker and ui.button(footer.cut_right(78, gap=10), "Show me"):
                self._stage.look_at(*objective.marker)
            for number, pip in enumerate(footer.cut_bottom(5).columns(len(STEPS), gap=3)):
                shade = theme.GOOD if number < step else theme.GOLD if number == step else theme.LINE
                ui.shape(pip, theme.flat(shade, 2))
            ui.text(footer, objective.progress.capitalize(), theme.CAPTION)

    def draw_waves(self, ui: Ui, column: Box) -> None:
        """Those on the march and the next to come. Cuts its room from the top of the column."""
        marching = [wave for wave in self.waves if wave.marching][: _MOST_WAVES - 1]
        coming = [wave for wave in self.waves if not wave.marching][:1]
        for number, wave in enumerate(marching + coming):
            ui.keep(f"wave/{number}", column, partial(self._draw_wave, number, wave), wave)

    def _draw_wave(self, number: int, wave: WaveReport, ui: Ui, column: Box) -> None:
        urgent = wave.marching or (wave.seconds is not None and wave.seconds <= _URGENT_SECONDS)
        colour = theme.GOOD if wave.friendly else theme.BAD if urgent else theme.GOLD
        when = "Now" if wave.marching else "Later" if wave.seconds is None else clock(math.ceil(wave.seconds))
        width = _WAVE_WIDTH - 2 * _PADDING - _WAVE_BUTTON - 7
        title_height = _height(ui, wave.title, width - _COUNTDOWN_WIDTH, _TITLE, 2)
        size = f"{wave.size} left" if wave.marching else counted(wave.size, "troop")
        blind = self._stage.match.scenario.blind  # a wave's size is its preset's multiplier, in figures
        detail = f"From the {wave.direction}" if blind else f"{size}, from the {wave.direction}"
        box = column.cut_top(title_height + _height(ui, detail, width, _DETAIL, 2) + 9, gap=4).cut_right(_WAVE_WIDTH)
        with ui.card(box, theme.HUD._replace(border=colour) if urgent else theme.HUD):
            inside, hint = box.inset(_PADDING, 4), "Click to see where it enters the field."
            button = inside.cut_left(_WAVE_BUTTON, gap=7).centred(height=_WAVE_BUTTON)
            response = ui.control(button, wave.title, id=f"wave/{number}", tooltip=hint)
            ui.face(button, theme.BUTTON, response)
            ui.icon(button.inset(5), "wave", colour)
            if response.clicked:
                self._stage.look_at(*wave.entry)
            heading = inside.cut_top(title_height)
            ui.paragraph(heading.cut_left(width - _COUNTDOWN_WIDTH), wave.title, _TITLE, colour)
            ui.text(heading.cut_top(_TITLE.line_height), when, _TITLE, align="right")
            ui.paragraph(inside, detail, _DETAIL)

    def draw_arrows(self, ui: Ui, field: Box) -> None:
        """Points to whatever is out of the window or behind a panel."""
        camera, signs = self._stage.camera, [(marker, "objective", theme.GOLD) for marker in self.markers]
        for wave in self.waves:
            if wave.announced and not wave.marching and not wave.friendly:
                signs.append((wave.entry, "wave", theme.BAD))
        for place, icon, colour in signs:
            if hidden_at(ui, camera, place):
                ui.icon(point_to(ui, field, camera, place, colour).inset(6), icon, colour)


def _height(ui: Ui, text: str, width: float, style: theme.TextStyle, most_lines: int) -> float:
    return min(ui.text_height(text, width, style), most_lines * style.line_height)
