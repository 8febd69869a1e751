"""The side-by-side screen, and the way into it."""

import math
from functools import partial

import pygame

from game.storage.log import log_path
from game.storage.progress import why_no_credit
from game.ui import theme
from game.ui.parts.moments import time_of
from game.ui.parts.presets import preset_colour
from game.ui.parts.takeover import TakeOverDialog
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.loading import LoadingScreen, Progress, spare_the_collector
from game.ui.shell.screen import Screen, Shell
from game.ui.side_by_side import graphs, titles
from game.ui.side_by_side.layout import Column
from game.ui.side_by_side.legend import draw_legend
from game.ui.side_by_side.lineup import Lineup
from game.ui.side_by_side.pane import Pane, panes_of
from game.ui.side_by_side.pane_foot import draw_foot
from game.ui.side_by_side.setup import SetupDialog
from game.ui.side_by_side.split_stage import SplitStage
from game.ui.side_by_side.top_bar import draw_top_bar
from game.ui.widgets import Box, Ui

_DRAG = 6
"""A press that moves farther, in logical units, is no click."""
_MOST_TILES_IN_A_BATTLE = 30


def watch_side_by_side(app: Shell, lineup: Lineup) -> None:
    """Pushes a loading screen, which becomes the panes, in place of any that it was opened from."""
    scenario, earlier = lineup.scenario, app.top if isinstance(app.top, SideBySideScreen) else None

    def work(loading: Screen) -> Progress:
        yield 0.05, "Surveying the ground"
        panes = []
        for pane in panes_of(lineup):
            panes.append(pane)
            yield 0.1 + 0.3 * len(panes) / len(lineup.presets), "Deploying the armies"
        stage = SplitStage(app, panes)
        for share in stage.warm_up():
            yield 0.4 + 0.6 * share, "Painting the field"
        app.pop_to(earlier or loading)
        app.replace(SideBySideScreen(lineup, stage))
        spare_the_collector()

    app.push(LoadingScreen(scenario.title, work, scenario.mission.summary if scenario.mission else ""))


class SideBySideScreen(Screen):
    navigation = False
    keeps_display_awake = True
    toast_top = 134

    def __init__(self, lineup: Lineup, stage: SplitStage) -> None:
        self.lineup, self.stage = lineup, stage
        self.graphs = graphs.Graphs(stage)
        self.graphs.update()
        self._pressed_at: tuple[int, int] | None = None
        self._dragged_to: tuple[int, int] | None = None

    def resumed(self) -> None:
        self._pressed_at = self._dragged_to = None

    def animating(self) -> bool:
        return self.stage.animating

    def update(self, seconds: float) -> None:
        self.stage.steering.by_keys = not (self.ui.focus_visible and self.ui.focused == graphs.LABEL)
        self.stage.update(seconds)
        self.graphs.update()

    def recover(self, error: Exception) -> bool:
        self.app.pop_to(self)
        text = f"{type(error).__name__}: {error}\n\nLog: {log_path()}"
        self.app.replace(MessageDialog("Side by side had to stop", text))
        return True

    def handle(self, event: pygame.Event) -> None:
        if not (self.stage.handle(event) or self._click_or_drag(event)):
            super().handle(event)

    def _click_or_drag(self, event: pygame.Event) -> bool:
        """Returns whether it took the event."""
        pane_at, pressed_at = self.stage.layout.pane_at, self._pressed_at
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed_at, self._dragged_to = None if pane_at(event.pos) is None else event.pos, None
        elif pressed_at and event.type == pygame.MOUSEMOTION:
            if not event.buttons[0]:
                self._pressed_at = self._dragged_to = None
            elif self._dragged_to or math.dist(event.pos, pressed_at) > _DRAG * self.app.painter.scale:
                x, y = self._dragged_to or pressed_at
                self.stage.pan(x - event.pos[0], y - event.pos[1])
                self._dragged_to = event.pos
        elif pressed_at and event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            dragged, self._pressed_at, self._dragged_to = self._dragged_to, None, None
            if not dragged and (index := pane_at(pressed_at)) is not None:
                self._take_over(self.stage.panes[index])
        else:
            return False
        return True

    def _take_over(self, pane: Pane) -> None:
        if pane.match.outcome:
            self.app.toast("This match is over.", theme.WARNING)
        elif pane.match.human is None:
            self.app.push(TakeOverDialog(pane.match, None, partial(self._play_on, pane), "its pane"))
        else:
            self._play_on(pane, pane.match.human)

    def _play_on(self, pane: Pane, slot: int) -> None:
        """The panes wait underneath, for when the player leaves the battle."""
        camera, pace = self.stage.camera, self.stage.pace
        pace.paused, pace.rushing = True, False
        match, past = pane.for_the_player(slot)
        if self.stage.troops_in_sight(pane, slot):  # or the battle would open on fog
            match.camera = camera.x, camera.z, max(camera.zoom, self.app.surface.height // _MOST_TILES_IN_A_BATTLE)
        self.app.toast(f"You have the seat, on {pane.preset.name}. Leave the battle to come back to the panes.")
        no_credit = match.launch.campaign and why_no_credit(match)
        self.app.go.resumed_battle(match, [no_credit] if no_credit else [], past)

    def paint(self, surface: pygame.Surface) -> None:
        surface.fill(theme.INK)
        self.stage.paint(surface)

    def draw(self, ui: Ui) -> None:
        stage, layout = self.stage, self.stage.fit_window()
        pace = stage.pace
        follows = time_of(stage.tick), pace.paused, pace.speed, pace.rushing, stage.follower.active
        top_bar = partial(draw_top_bar, stage, self.lineup, self.back, self._change)
        ui.keep("top bar", layout.top_bar.copy(), top_bar, follows)
        pointed_at = self._pointed_at()
        for index, (pane, column) in enumerate(zip(stage.panes, layout.columns, strict=True)):
            ui.keep(f"heading/{index}", column.heading.copy(), partial(titles.draw_heading, pane))
            news = titles.announced(pane, self.graphs.cursor), stage.set_piece_in_sight(pane)
            shown = news, pane.shortfall, pane.match.outcome
            ui.keep(f"notices/{index}", column.field.copy(), partial(titles.draw_notices, pane, *news), shown)
            draw_foot(ui, column.field, stage, pane, index == pointed_at, self._take_over)
        self.graphs.draw(ui, layout.columns)
        ui.keep("frames", ui.bounds, partial(self._draw_frames, layout.columns))
        all_over = not stage.playing
        ui.keep("legend", layout.legend.copy(), partial(draw_legend, stage.panes[0], all_over), all_over)

    def _change(self) -> None:
        self.app.push(SetupDialog(self.lineup, partial(watch_side_by_side, self.app)))

    def _pointed_at(self) -> int | None:
        """The pane that a click would take over."""
        held = self.app.input
        free = held.pointer_inside and not self._dragged_to and self.app.top is self
        return self.stage.layout.pane_at(held.pointer) if free else None

    def _draw_frames(self, columns: list[Column], ui: Ui, _: Box) -> None:
        for pane, column in zip(self.stage.panes, columns, strict=True):
            frame, colour = column.whole, theme.mix(preset_colour(pane.preset), theme.INK, 0.25)
            for edge in (frame.cut_top(3), frame.cut_bottom(1), frame.cut_left(1), frame.cut_right(1)):
                ui.fill(edge, colour)
