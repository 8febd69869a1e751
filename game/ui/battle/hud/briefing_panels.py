"""The objective or the lesson's step, the wave tracker, and arrows to what is off screen."""

import math

import pygame

from game.content.colours import Colour
from game.mission import briefing
from game.mission.briefing import Objective, WaveReport
from game.mission.intel import Intel
from game.mission.lesson import STEPS
from game.phrases import clock, counted
from game.ui import theme
from game.ui.parts.labels import capitalised
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

_REFRESH_TICKS = 5
_MOST_WAVES = 3
_COUNTDOWN_WIDTH = 46
_URGENT_SECONDS = 15
_ARROW = 15


class Briefing:
    """Asks the script only a few times a second."""

    objective: Objective
    waves: list[WaveReport]
    stragglers: list[tuple[int, int]]

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._read_at: tuple[int, int | None] | None = None
        self.update()

    @property
    def markers(self) -> tuple[tuple[int, int], ...]:
        return (self.objective.marker,) if self.objective.marker else ()

    def update(self) -> None:
        match = self._stage.match
        if self._read_at == (moment := (match.tick // _REFRESH_TICKS, match.script.state.lesson)):
            return
        self._read_at, slot = moment, match.human or 1
        self.objective = briefing.current_objective(match.script, slot)
        self.waves = briefing.wave_reports(match.script)
        self.stragglers = Intel(match.script, slot).stragglers

    def draw_objective(self, ui: Ui, column: Box) -> None:
        """Cuts its room from the top of the column."""
        objective, width = self.objective, column.width - 50
        title_height = min(ui.text_height(objective.title, width, theme.STRONG), 5 * theme.STRONG.line_height)
        detail_height = min(ui.text_height(objective.detail, width, theme.SMALL), 4 * theme.SMALL.line_height)
        box = column.cut_top(title_height + detail_height + 20 * bool(objective.progress) + 18, gap=6)
        inside = ui.panel(box, theme.HUD, padding=9)
        if objective.marker and ui.control(box, "Go to the objective", tooltip="Click to go there.").clicked:
            self._stage.look_at(*objective.marker)
        ui.icon(inside.cut_left(22, gap=10).cut_top(22), "check" if objective.done else "objective", theme.GOLD)
        ui.paragraph(inside.cut_top(title_height), objective.title, theme.STRONG, theme.GOLD)
        ui.paragraph(inside.cut_top(detail_height), objective.detail, theme.SMALL)
        if objective.progress:
            ui.text(inside, capitalised(objective.progress), theme.SMALL_STRONG)

    def draw_lesson(self, ui: Ui, column: Box, step: int) -> None:
        """Cuts its room from the top of the column."""
        objective = self.objective
        text_height = ui.text_height(objective.detail, column.width - 28)
        inside = ui.panel(column.cut_top(text_height + 70, gap=8), theme.POPUP._replace(border=theme.GOLD), padding=0)
        inside = inside.inset(14, 10)
        for number, pip in enumerate(inside.cut_bottom(5).columns(len(STEPS), gap=4)):
            ui.shape(pip, theme.flat(theme.GOOD if number < step else theme.GOLD if number == step else theme.LINE, 2))
        heading = inside.cut_top(30, gap=4)
        if objective.marker and ui.button(heading.cut_right(84, gap=10).inset(0, 2), "Show me"):
            self._stage.look_at(*objective.marker)
        heading.cut_left(ui.text(heading, objective.title, theme.HEADING), gap=8)
        if ui.text_width(count := objective.progress.capitalize(), theme.SMALL) <= heading.width:
            ui.text(heading, count, theme.SMALL, align="right")
        ui.paragraph(inside, objective.detail)

    def draw_waves(self, ui: Ui, column: Box) -> None:
        """Those on the march and the next to come. Cuts its room from the top of the column."""
        marching = [wave for wave in self.waves if wave.marching][: _MOST_WAVES - 1]
        coming = [wave for wave in self.waves if not wave.marching][:1]
        for number, wave in enumerate(marching + coming):
            urgent = wave.marching or (wave.seconds is not None and wave.seconds <= _URGENT_SECONDS)
            colour = theme.GOOD if wave.friendly else theme.BAD if urgent else theme.GOLD
            when = "Now" if wave.marching else "Later" if wave.seconds is None else clock(math.ceil(wave.seconds))
            title_width = column.width - 50 - _COUNTDOWN_WIDTH
            title_height = min(ui.text_height(wave.title, title_width, theme.STRONG), 2 * theme.STRONG.line_height)
            size = f"{wave.size} left" if wave.marching else counted(wave.size, "troop")
            detail = f"{size}, from the {wave.direction}"
            detail_height = min(ui.text_height(detail, column.width - 50, theme.SMALL), 2 * theme.SMALL.line_height)
            box = column.cut_top(title_height + detail_height + 17, gap=6)
            inside = ui.panel(box, theme.HUD._replace(border=colour) if urgent else theme.HUD, padding=8)
            hint = "Click to see where it enters the field."
            if ui.control(box, wave.title, id=f"wave/{number}", tooltip=hint).clicked:
                self._stage.look_at(*wave.entry)
            ui.icon(inside.cut_left(26, gap=8), "wave", colour)
            heading = inside.cut_top(title_height)
            ui.paragraph(heading.cut_left(title_width), wave.title, theme.STRONG, colour)
            ui.text(heading.cut_top(theme.STRONG.line_height), when, theme.STRONG, align="right")
            ui.paragraph(inside, detail, theme.SMALL)

    def draw_arrows(self, ui: Ui, field: Box) -> None:
        """Points to whatever is outside `field` or behind a panel."""
        for marker in self.markers:
            self._draw_arrow(ui, field, marker, "objective", theme.GOLD)
        for wave in self.waves:
            if wave.announced and not wave.marching and not wave.friendly:
                self._draw_arrow(ui, field, wave.entry, "wave", theme.BAD)

    def _draw_arrow(self, ui: Ui, field: Box, place: tuple[int, int], icon: str, colour: Colour) -> None:
        x, y = (pixels / ui.scale for pixels in self._stage.camera.to_screen(float(place[0]), float(place[1])))
        if field.x <= x <= field.right and field.y <= y <= field.bottom and not ui.covered(Box(x, y, 2, 2)):
            return
        rail, middle = field.inset(2 * _ARROW), pygame.Vector2(field.centre)
        if not (way := pygame.Vector2(x, y) - middle):
            return
        spot = middle + way / max(abs(way.x) / (rail.width / 2), abs(way.y) / (rail.height / 2), 1)
        disc = Box(spot.x - _ARROW, spot.y - _ARROW, 2 * _ARROW, 2 * _ARROW)
        # An arrow slides inwards until no panel covers it.
        way.normalize_ip()
        while ui.covered(disc.inset(-10)) and spot.distance_to(middle) > 4 * _ARROW:
            spot -= way * 6
            disc = disc.moved(-way.x * 6, -way.y * 6)
        corners = [spot + way * 1.8 * _ARROW, *(spot + way.rotate(turn) * _ARROW for turn in (-48, 48))]
        points = [corner * ui.scale for corner in corners]
        pygame.draw.polygon(ui.surface, colour, points)
        pygame.draw.aalines(ui.surface, theme.INK, True, points)
        ui.shape(disc, theme.tinted(colour, 99)._replace(border_width=2))
        ui.icon(disc.inset(6), icon, colour)
