"""The list beside the result's graph, which chooses the earlier attempts to lay over this one."""

from functools import lru_cache, partial
from string import ascii_uppercase

import pygame

from game.content.scenario import Scenario
from game.difficulty import preset_or_trial
from game.forces.heraldry import side_names
from game.match.state import MEASURES
from game.storage.attempts import Attempt
from game.ui import theme
from game.ui.parts.catalogue import date_of
from game.ui.parts.line_plot import SOLID, Dashes, Line, draw_lines
from game.ui.parts.moments import time_of
from game.ui.parts.presets import preset_colour
from game.ui.result.graph import TITLES, Curve
from game.ui.widgets import Box, Tooltip, Ui

DASHES: tuple[Dashes, ...] = ((8, 4), (2, 3), (11, 3, 2, 3))
FEW_SEATS = 3
"""With more seats than this, an earlier attempt shows only the chosen seat's line."""
EDITED = "before the file was edited"
_ROW = 46
_OUTCOMES = {"victory": "Won", "defeat": "Lost", "ended": "Ended", None: "Left"}


class AttemptPicker:
    def __init__(self, scenario: Scenario, current: Attempt, earlier: list[Attempt]) -> None:
        """`earlier` is newest first. At first the latest on other presets is shown, or else the latest."""
        self.scenario, self.current = scenario, current
        self.earlier = dict(zip(ascii_uppercase, earlier, strict=False))
        by_interest = sorted(self.earlier, key=lambda letter: self.earlier[letter].presets == current.presets)
        self.shown = dict.fromkeys(by_interest[:1], DASHES[0])
        """Dashes by letter, in the order that they were chosen."""
        self._curves_of = lru_cache(32)(partial(_curves_of, scenario))
        self._sample = lru_cache(8)(_sample)

    def curves(self, chosen_owner: int | None) -> tuple[tuple[Curve, ...], Curve | None]:
        """Every line to draw, and the chosen seat's in this attempt."""
        own = self._curves_of(self.current, "", SOLID)
        curves = list(own.values())
        for letter, dashes in self.shown.items():
            by_owner = self._curves_of(self.earlier[letter], letter, dashes)
            curves += [
                curve for owner, curve in by_owner.items() if len(by_owner) <= FEW_SEATS or owner == chosen_owner
            ]
        return tuple(curves), own.get(chosen_owner or 0)

    def _toggle(self, letter: str) -> None:
        """Once every kind of dash is in use, the attempt that was chosen first gives up its own."""
        if self.shown.pop(letter, None):
            return
        if len(self.shown) == len(DASHES):
            del self.shown[next(iter(self.shown))]
        self.shown[letter] = next(dashes for dashes in DASHES if dashes not in self.shown.values())

    def draw(self, ui: Ui, box: Box) -> None:
        ui.section(box.cut_top(18), "This attempt")
        self._draw_attempt(ui, box.cut_top(_ROW, gap=2), self.current, "", SOLID)
        ui.section(box.cut_top(18, gap=4), "Earlier attempts")
        if not self.earlier:
            advice = "None yet. Fight it again on other presets, and this attempt is laid over the next."
            ui.paragraph(box, advice, theme.SMALL)
            return
        heights = [_ROW + 16 * attempt.predates_edit(self.scenario) for attempt in self.earlier.values()]
        with ui.scrolling(box, "Attempts", sum(heights)) as rows:
            for (letter, attempt), height in zip(self.earlier.items(), heights, strict=True):
                row = rows.cut_top(height).inset(0, 1.5)
                response = ui.control(row, f"Attempt {letter}", tooltip=self._tooltip(letter))
                if response.clicked:
                    self._toggle(letter)
                if letter in self.shown or response.hovered:
                    ui.face(row, theme.ROW, response)
                self._draw_attempt(ui, row, attempt, letter, self.shown.get(letter))

    def _draw_attempt(self, ui: Ui, row: Box, attempt: Attempt, letter: str, dashes: Dashes | None) -> None:
        inside = row.inset(7, 2)
        key = inside.cut_left(34, gap=9).centred(height=32)
        if letter:
            badge = key.cut_top(20).centred(18, 18)
            ui.shape(badge, theme.WELL._replace(radius=3) if dashes is None else theme.tinted(theme.PARCHMENT, 3))
            ui.text(badge, letter, theme.CAPTION, theme.FAINT if dashes is None else theme.PARCHMENT, "centre")
        if dashes is not None and ui.painting:
            ui.image(key, self._sample(dashes, ui.pixels(key).size, ui.scale))
        presets = set(attempt.presets.values()) or {attempt.baseline}
        preset = preset_or_trial(min(presets)) if len(presets) == 1 else None
        title = inside.cut_top(21)
        if attempt.stand_in:
            title.cut_right(ui.text(title, "stand-in", theme.SMALL._replace(size=12), align="right"), gap=4)
        ui.text(
            title, preset.name if preset else "Mixed presets", theme.STRONG, preset_colour(preset) if preset else None
        )
        result = f"{_OUTCOMES.get(attempt.outcome, 'Ended')} at {time_of(attempt.ticks)}"
        same_seed = letter and attempt.seed == self.current.seed
        ui.text(inside.cut_top(17), result + " · same seed" * bool(same_seed), theme.SMALL._replace(size=13))
        if attempt.predates_edit(self.scenario):
            ui.text(inside, EDITED, theme.SMALL._replace(size=12), theme.WARNING)

    def _tooltip(self, letter: str) -> Tooltip:
        attempt = self.earlier[letter]
        lines = [attempt.presets_in_words(self.scenario), f"Seed {attempt.seed}, {date_of(attempt.played_at)}"]
        lines += [f"Note at {time_of(tick)}: {text[:120]}" for tick, text in attempt.notes[:4]]
        lines.append("Click to take it off the graph." if letter in self.shown else "Click to lay it over the graph.")
        return Tooltip(f"Attempt {letter}", lines)


def _curves_of(scenario: Scenario, attempt: Attempt, letter: str, dashes: Dashes) -> dict[int, Curve]:
    """By owner id. `letter` is empty for the attempt that has just ended."""
    if not len(attempt.history):
        return {}
    names = side_names(scenario, attempt.owners)
    columns = dict(zip(MEASURES, attempt.history.T, strict=True))
    return {
        owner.id: Curve(
            names[slot],
            letter or str(owner.id),
            owner.colour,
            columns["tick"][slot],
            {measure: columns[measure][slot] for measure in TITLES},
            dashes,
        )
        for slot, owner in enumerate(attempt.owners)
        if owner.is_seat
    }


def _sample(dashes: Dashes, size: tuple[int, int], scale: float) -> pygame.Surface:
    return draw_lines([Line(((0, 0.5), (1, 0.5)), theme.PARCHMENT, dashes, 2 if dashes else 3)], size, scale)
