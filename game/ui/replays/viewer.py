"""Watching a replay."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from game.sim.events import Events
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.storage.playback import Playback
from game.ui import theme
from game.ui.parts.moments import Moment, moments_of, time_of
from game.ui.parts.takeover import TakeOverDialog, why_no_take_over
from game.ui.replays import timeline
from game.ui.replays.captions import draw_captions, draw_heading
from game.ui.shell.background import Job
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.loading import LoadingScreen, Progress, waiting_for
from game.ui.shell.screen import Screen, Shell
from game.ui.viewport.fight_balance import FightBalance
from game.ui.viewport.observer import OBSERVER_HEIGHT, draw_observer
from game.ui.viewport.playtest_panel import PLAYTEST_WIDTH, Playtest
from game.ui.viewport.stage import MINIMAP_PANEL, PACE_WIDTH, Stage
from game.ui.widgets import Box, Ui

_BAR_HEIGHT = 56
_MARGIN = 8


def watch_replay(app: Shell, path: Path, title: str, tick: int = 0, place: tuple[int, int] | None = None) -> None:
    """Pushes a loading screen, which becomes the viewer at that tick and place, or a message."""

    def read() -> Playback:
        playback = Playback(path)
        playback.seek(tick)
        return playback

    def work(loading: Screen) -> Progress:
        playback = yield from waiting_for(Job(read), 0.1, "Reading the replay")
        yield 0.4, "Painting the field"
        stage = _stage_for(app, playback, place)
        for share in stage.warm_up():
            yield 0.4 + 0.6 * share, "Painting the field"
        app.replace(ReplayViewer(playback, stage))

    app.push(LoadingScreen(title, work))


def _stage_for(app: Shell, playback: Playback, place: tuple[int, int] | None) -> Stage:
    stage = Stage(app, playback.match)
    stage.seat, stage.follower.active = None, True
    if place:
        stage.look_at(*place)
    return stage


class ReplayViewer(Screen):
    navigation = False
    keeps_display_awake = True
    toast_top = 130

    def __init__(self, playback: Playback, stage: Stage | None = None) -> None:
        self.playback, self._warm_stage = playback, stage
        self.span = range(playback.first_tick, playback.last_tick)
        self.moments: list[Moment] = []
        self._warnings_told = 0

    def entered(self) -> None:
        self.stage = self._warm_stage or _stage_for(self.app, self.playback, None)
        self.playtest = Playtest(self.stage)
        self.balance = FightBalance(self.stage)
        with self._stopping_on_damage():
            final = self.playback.final_match()
            known = moments_of(final, self.playback.notes, self.playback.chronicle(final))
            self.moments = [moment for moment in known if self.span.start <= moment.tick <= self.span.stop]

    @contextmanager
    def _stopping_on_damage(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self.stage.pace.paused = True
            self.app.push(MessageDialog("This part of the replay cannot be played", str(error)))

    def animating(self) -> bool:
        return self.stage.animating

    def update(self, seconds: float) -> None:
        self.stage.steering.by_keys = not (self.ui.focus_visible and self.ui.focused == timeline.LABEL)
        with self._stopping_on_damage():
            self.stage.update(seconds, self._step)
        if self.playback.finished:
            self.stage.pace.paused = True
        for warning in self.playback.warnings[self._warnings_told :]:
            self.app.toast(warning, theme.WARNING)
        self._warnings_told = len(self.playback.warnings)

    def recover(self, error: Exception) -> bool:
        self.app.pop_to(self)
        self.app.replace(
            MessageDialog("The replay had to stop", f"{type(error).__name__}: {error}\n\nLog: {log_path()}")
        )
        return True

    def _step(self) -> Events:
        events = self.playback.step()
        if self.playback.match is self.stage.match:
            return events
        self.stage.reset(self.playback.match)
        return Events()

    def seek(self, target: int | Moment) -> None:
        with self._stopping_on_damage():
            self.playback.seek(target.cue if isinstance(target, Moment) else target)
        self.stage.reset(self.playback.match)
        if isinstance(target, Moment) and target.place:
            self.stage.look_at(*target.place)

    def paint(self, surface: pygame.Surface) -> None:
        self.stage.paint(surface)

    def handle(self, event: pygame.Event) -> None:
        if not self.stage.handle(event):
            super().handle(event)

    def draw(self, ui: Ui) -> None:
        self.playtest.draw_marks(ui)
        follows = self.stage.moment, self.playback.finished, self._warnings_told, self.balance.shown
        ui.keep("panels", ui.bounds, self._draw_panels, follows, may_wait=self.stage.busy)

    def _draw_panels(self, ui: Ui, room: Box) -> None:
        top = room.cut_top(44, gap=_MARGIN)
        bar = room.cut_bottom(_BAR_HEIGHT)
        self._draw_bar(ui, ui.panel(bar, theme.BAR, padding=0).inset(10, 0))
        self._draw_top(ui, ui.panel(top, theme.BAR, padding=0).inset(10, 6))
        room = room.inset(_MARGIN, 0)
        room.cut_bottom(_MARGIN)
        panels = room.cut_bottom(OBSERVER_HEIGHT, gap=_MARGIN)
        self.stage.draw_minimap(ui, panels.cut_left(MINIMAP_PANEL[0], gap=_MARGIN))
        draw_observer(ui, panels, self.stage)
        if self.playtest.open:
            self.playtest.draw(ui, room.cut_right(PLAYTEST_WIDTH, gap=_MARGIN))
        self.balance.draw(ui, room)
        draw_captions(ui, room, self.playback, self.moments)

    def _draw_top(self, ui: Ui, row: Box) -> None:
        if ui.button(row.cut_left(90, gap=14), "Back", icon="chevron_left"):
            self.back()
        obstacle = why_no_take_over(self.playback.match)
        advice = "Play on from this moment yourself. The replay stays as it is."
        box = row.cut_right(140, gap=14)
        if ui.button(box, "Take over", icon="flag", selected=True, disabled=obstacle, tooltip=advice):
            self.app.push(TakeOverDialog(self.playback.match, self.stage.seat, self._take_over))
        if ui.icon_button(row.cut_right(32, gap=10), "graph", "Playtest", key="playtest", selected=self.playtest.open):
            self.playtest.toggle()
        draw_heading(ui, row, self.playback)

    def _draw_bar(self, ui: Ui, row: Box) -> None:
        now, pace = self.playback.match.tick, self.stage.pace
        buttons = row.cut_left(PACE_WIDTH + 190, gap=8).centred(height=34)
        target: int | Moment | None = None
        jumps = (
            ("chevron_left", "Back ten seconds", "rewind", now - timeline.STEP),
            ("chevron_right", "On ten seconds", "skip_ahead", now + timeline.STEP),
            (
                "skip_next",
                "Next mark on the timeline",
                "next_wave",
                timeline.next_stop(self.span, now, self.moments, 1),
            ),
        )
        at_rest = self.playback.finished and pace.paused
        self.stage.draw_pace(ui, buttons.cut_left(PACE_WIDTH, gap=14))
        if at_rest and not pace.paused:
            target = self.span.start  # Play, pressed at the end, starts again.
        for icon, label, key, tick in jumps:
            if ui.icon_button(buttons.cut_left(30, gap=4), icon, label, key=key):
                target = tick
        ui.text(buttons, time_of(now), theme.SUBHEADING, theme.GOLD, "right")
        ui.text(
            row.cut_right(ui.text_width(time_of(self.span.stop)), gap=4), time_of(self.span.stop), colour=theme.MUTED
        )
        sought = timeline.draw_timeline(ui, row.inset(0, 6).moved(0, -1), self.span, now, self.moments)
        target = target if sought is None else sought
        if target is not None:
            self.seek(target)

    def _take_over(self, slot: int) -> None:
        match = self.playback.take_over()
        match.hand_to_player(slot)
        self.app.pop()
        self.app.go.resumed_battle(match)
