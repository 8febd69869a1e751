"""A match on show: what a battle, a replay and the menu's backdrop have in common."""

import time
from collections.abc import Callable, Iterator, Sequence

import pygame

from game.match import Match
from game.render.battlefield import BattlefieldView, Highlights
from game.render.camera import Camera
from game.render.minimap import Minimap
from game.sim.events import Events, Notice
from game.sim.view import View
from game.ui import theme
from game.ui.shell.screen import Shell
from game.ui.viewport.battle_sounds import play_battle_sounds
from game.ui.viewport.following import Follower
from game.ui.viewport.pacing import Pace, draw_pace
from game.ui.viewport.steering import Steering
from game.ui.widgets import Box, Ui

MINIMAP_PANEL = (212, 152)
PACE_WIDTH = 146
_TILES_IN_VIEW = 22
_SCALE_OF_SIGNS = 1.35
"""The interface's scale at which the field's signs start to grow with it."""
_MOST_LEAN = (0.2, 0.08)
_MOST_TICKS_UNSHOWN = 2
_HEAVY_TICK, _SMOOTH_FRAME = 0.007, 0.025
"""In seconds. A new picture after such a tick would miss the display's refresh, so it is left to the next frame."""


def sign_scale(interface_scale: float) -> float:
    return max(interface_scale / _SCALE_OF_SIGNS, 1)


class Stage:
    """Fills the window. A screen passes on its own calls:

        stage = Stage(app, match)                 # `warm_up()` is optional, for a loading screen
        animating: stage.animating                update: stage.update(seconds, match.step)
        paint: stage.paint(surface)               handle: stage.handle(event)
        draw: stage.draw_minimap(ui, box); stage.draw_pace(ui, row); observer.draw_observer(ui, box, stage)

    A backdrop is not `attended`: it is silent, ignores the keys and the pointer, and follows the action.
    """

    def __init__(self, app: Shell, match: Match, *, attended: bool = True) -> None:
        self.app, self.attended = app, attended
        self.picture = BattlefieldView(match)
        self.camera = Camera(self.picture.map_size, app.surface.size, app.surface.height // _TILES_IN_VIEW)
        self.minimap = Minimap(self.picture)
        self.pace = Pace()
        self.steering = Steering(app, self.camera)
        self.follower = Follower(self.camera)
        self.follower.active = not attended or match.human is None or match.stand_in
        self.seat: int | None = None if self.follower.active else match.human
        """The slot whose fog is shown; None for no fog."""
        self.fog_lifted = False
        self.busy = False
        """Whether this frame has played a tick, so that other work had better wait. Never so for two running."""
        self._overrun = False
        self._sides = [owner.side for owner in match.view(None).owners]
        self._frame_camp()

    @property
    def match(self) -> Match:
        return self.picture.match

    @property
    def viewer(self) -> int | None:
        """The side whose fog is shown."""
        return None if self.seat is None or self.fog_lifted else self._sides[self.seat]

    @property
    def view(self) -> View:
        return self.match.view(self.viewer)

    @property
    def moment(self) -> tuple[object, ...]:
        """For `ui.keep`: it changes with the match, with whose view is shown, and with the stage's own buttons."""
        pace = self.pace
        return self.view, self.seat, self.fog_lifted, self.follower.active, pace.paused, pace.speed, pace.rushing

    @property
    def animating(self) -> bool:
        running = self.busy or (not self.pace.paused and self.match.outcome is None)
        return running or not self.picture.settled or not self.minimap.settled or any(self.steering.heading)

    def warm_up(self) -> Iterator[float]:
        return self.picture.warm_up(self.camera)

    def reset(self, match: Match | None = None) -> None:
        """Call after a seek. `match` may be another on the same scenario."""
        self.picture.reset(match)

    def update(self, seconds: float, step: Callable[[], Events]) -> list[Notice]:
        """Calls `step` for each tick that is due, and moves the camera. Returns what the viewer was told."""
        notices: list[Notice] = []
        before, started = self.match.tick, time.thread_time()
        for _ in self.pace.ticks_due(seconds):
            if self.match.outcome:
                break
            events = step()
            events = self.view.witnessed(events)
            self.picture.note(events, self.viewer)
            notices += events.notices
            if self.attended and not self.pace.rushing:
                play_battle_sounds(self.app.sound, self.camera, self.view, events)
            if any(notice.kind == "wave_landed" for notice in events.notices):
                self.pace.rushing = False
        self.busy = not self.busy and 0 < self.match.tick - before <= _MOST_TICKS_UNSHOWN
        self._overrun = self.busy and seconds < _SMOOTH_FRAME and time.thread_time() - started > _HEAVY_TICK
        if self.attended and self.steering.scroll(seconds):
            self.follower.active = False
        self.follower.update([self.view], 0 if self.pace.paused else seconds)
        return notices

    def paint(self, surface: pygame.Surface, highlights: Highlights | None = None) -> None:
        if self.camera.viewport != surface.size:
            self.camera.resize(surface.size)
        self.camera.sign_scale = sign_scale(self.app.painter.scale)
        overrun, self._overrun = self._overrun, False
        if overrun and self.picture.repeat(surface, self.camera):
            return
        self.picture.draw(surface, self.camera, 1 if self.match.outcome else self.pace.blend, self.viewer, highlights)

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was the camera's."""
        if self.steering.drag(event):
            self.follower.active = False
            return True
        return self.steering.zoom(event)

    def look_at(self, x: float, z: float) -> None:
        """The player's own choice, so it ends following."""
        self.follower.active = False
        self.camera.look_at(x, z)

    def _camp(self) -> tuple[float, float]:
        camps = self.match.script.state.camps
        return camps.get(self.seat or self.match.human or 1, (self.camera.x, self.camera.z))

    def _frame_camp(self) -> None:
        """The opening view: the camp, or the army if that is elsewhere, leaning in from the map's edge."""
        camera, troops = self.camera, self.view.troops
        camera.look_at(*self._camp())
        own = troops.owner == (self.match.human or 1)
        x, z, (left, top, right, bottom) = troops.x[own], troops.z[own], camera.bounds()
        if own.any() and not ((x > left) & (x < right) & (z > top) & (z < bottom)).any():
            leader = self.view.stats.commander[troops.kind[own]].argmax()
            camera.look_at(x[leader], z[leader])
        leans = []
        for start, tiles, window, most in zip(camera.origin, camera.map_size, camera.viewport, _MOST_LEAN, strict=True):
            void_before, void_after = max(start, 0), max(window - start - tiles * camera.zoom, 0)
            leans.append(min(max(void_before - void_after, -most * window), most * window))
        camera.pan(*leans)

    def draw_minimap(
        self,
        ui: Ui,
        box: Box,
        objectives: Sequence[tuple[int, int]] = (),
        stragglers: Sequence[tuple[int, int]] = (),
        *,
        aiming: bool = False,
    ) -> tuple[int, int] | None:
        """The minimap and the camera's buttons, in a box of MINIMAP_PANEL.

        Returns a place that was right-clicked, or while `aiming`, clicked.
        """
        inside = box.inset(5)
        buttons, area = inside.cut_right(26, gap=4), ui.pixels(inside.inset(2))

        def draw_frame(ui: Ui, box: Box) -> None:
            ui.panel(box, theme.HUD)
            self._draw_camera_buttons(ui, buttons)
            ui.shape(inside, theme.WELL._replace(radius=3))

        ui.keep("minimap", box, draw_frame, self.follower.active)
        response = ui.control(inside, "Minimap", focusable=False)
        place = self.minimap.to_world(self.app.input.pointer)
        if response.drag and not aiming:
            self.look_at(*place)
        ui.live(
            lambda surface: self.minimap.draw(
                surface, area, self.camera, self.viewer, objectives, stragglers, self.busy
            )
        )
        return place if response.right_clicked or (aiming and response.clicked) else None

    def _draw_camera_buttons(self, ui: Ui, column: Box) -> None:
        camp, follow, closer, farther = column.rows(4, gap=4)
        if ui.icon_button(camp, "home", "Go to camp", key="camp"):
            self.look_at(*self._camp())
        if ui.icon_button(follow, "camera", "Follow the action", key="follow", selected=self.follower.active):
            self.follower.active = not self.follower.active
        if ui.icon_button(closer, "plus", "Zoom in", key="zoom_in"):
            self.camera.zoom_by(1)
        if ui.icon_button(farther, "minus", "Zoom out", key="zoom_out"):
            self.camera.zoom_by(-1)

    def draw_pace(self, ui: Ui, row: Box) -> None:
        """Pause and speed, in a row PACE_WIDTH wide."""
        draw_pace(ui, row, self.pace)
