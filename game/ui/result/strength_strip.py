"""Each seat's army over time, small, with one fight's span lit: what that fight cost, and whether it was made good."""

from functools import lru_cache

import pygame

from game.chronicle.record import Fight
from game.match import Match
from game.match.state import MEASURES
from game.ui import theme
from game.ui.parts.labels import vivid
from game.ui.parts.line_plot import SOLID, Line, draw_lines
from game.ui.parts.moments import time_of
from game.ui.parts.seats import owner_mark
from game.ui.widgets import Box, Ui

LEAST_HEIGHT = 64
_DISC = 16


class StrengthStrip:
    def __init__(self, match: Match) -> None:
        history = match.state.history
        self._match, self._slots = match, range(1, len(match.seats) + 1)
        self._times = history[:, 0, MEASURES.index("tick")] / max(match.tick, 1)
        strength = history[:, :, MEASURES.index("strength")]
        self._heights = strength / (1.08 * strength[:, self._slots].max(initial=1))
        self._picture = lru_cache(1)(self._draw_lines)

    def draw(self, ui: Ui, box: Box, fight: Fight | None) -> None:
        heading, length = box.cut_top(16, gap=2), max(self._match.tick, 1)
        ui.text(heading, "ARMY STRENGTH", theme.CAPTION)
        ui.text(heading, f"0:00 to {time_of(length)}", theme.SMALL._replace(size=12), align="right")
        ends = box.cut_right(_DISC, gap=3)
        ui.shape(box, theme.WELL._replace(radius=2))
        if fight:
            span = max(box.width * (fight.end - fight.joined) / length, 2)
            lit = Box(min(box.x + box.width * fight.joined / length, box.right - span), box.y + 1, span, box.height - 2)
            ui.fill(lit, theme.mix(theme.INK, theme.GOLD, 0.28))
        if ui.painting:
            ui.image(box, self._picture(ui.pixels(box).size, ui.scale))
        # Each line's seat, in the order that they end, as far as there is room.
        slots = sorted(self._slots[: int(ends.height // _DISC)], key=lambda slot: -self._heights[-1, slot])
        for place, slot in enumerate(slots):
            lowest = ends.bottom - _DISC * (len(slots) - place)
            ends.cut_top(max(min(box.bottom - box.height * self._heights[-1, slot] - _DISC / 2, lowest) - ends.y, 0))
            owner_mark(ui, ends.cut_top(_DISC), self._match, slot)

    def _draw_lines(self, size: tuple[int, int], scale: float) -> pygame.Surface:
        owners = self._match.records
        lines = [
            Line(tuple(zip(self._times, self._heights[:, slot], strict=True)), vivid(owners[slot].colour), SOLID, 1.8)
            for slot in reversed(self._slots)
        ]
        return draw_lines(lines, size, scale)
