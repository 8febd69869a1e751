"""How fast game time passes, and the buttons that say so."""

import time
from collections.abc import Iterator
from functools import partial

from game.sim.units import TICKS_PER_SECOND
from game.ui import theme
from game.ui.widgets import Box, Ui

SPEEDS = (0.5, 1, 1.5, 2, 4, 8)
FRAME_BUDGET = 0.022
"""Seconds of simulation in one frame. Past it the game slows down, so that input still answers."""


class Pace:
    def __init__(self) -> None:
        self.paused = False
        self.speed: float = 1
        self.rushing = False
        """Whether to run as fast as the machine can."""
        self.nudged = False
        """Whether to play one tick even though the game is paused."""
        self._owed = 0.0

    @property
    def blend(self) -> float:
        """How far the picture is between the last two ticks."""
        return min(self._owed, 1)

    def toggle_pause(self) -> None:
        self.paused, self.rushing = not self.paused, False

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
        self.rushing = False

    def ticks_due(self, seconds: float) -> Iterator[None]:
        """Yields once for each tick to play in this frame. Time that cannot be kept up with is forgiven."""
        nudged, self.nudged = self.nudged, False
        if self.paused:
            yield from [None] * nudged
            return
        deadline = time.perf_counter() + FRAME_BUDGET
        self._owed += seconds * self.speed * TICKS_PER_SECOND
        while self._owed >= 1 or self.rushing:
            self._owed = max(self._owed - 1, 0)
            yield
            if time.perf_counter() > deadline:
                self._owed = min(self._owed, 1)
                return


def draw_pace(ui: Ui, row: Box, pace: Pace) -> None:
    ui.keep("pace", row.copy(), partial(_draw_buttons, pace), (pace.paused, pace.speed, pace.rushing))


def _draw_buttons(pace: Pace, ui: Ui, row: Box) -> None:
    icon, label = ("play", "Resume") if pace.paused else ("pause", "Pause")
    if ui.icon_button(row.cut_left(32, gap=8), icon, label, key="pause", id="Pause", selected=pace.paused):
        pace.toggle_pause()
    slowest = "This is the slowest speed." if pace.speed == SPEEDS[0] and not pace.rushing else None
    if ui.icon_button(row.cut_left(30), "rewind", "Slower", key="slower", disabled=slowest):
        pace.change_speed(0 if pace.rushing else -1)
    fastest = "This is the fastest speed." if pace.speed == SPEEDS[-1] else None
    if ui.icon_button(row.cut_right(30), "fast_forward", "Faster", key="faster", disabled=fastest):
        pace.change_speed(1)
    speed = "Max" if pace.rushing else f"{pace.speed:g}×"
    ui.text(row, speed, theme.STRONG, None if speed == "1×" else theme.GOLD, "centre")
