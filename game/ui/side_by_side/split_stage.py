"""Several matches on show, with one camera and one clock."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pygame

from game.match import Match
from game.mission.state import WAITING
from game.render.camera import Camera
from game.sim.units import units
from game.sim.view import View
from game.ui.shell.screen import Shell
from game.ui.side_by_side.layout import Layout
from game.ui.side_by_side.pane import Pane
from game.ui.viewport.battle_sounds import play_battle_sounds
from game.ui.viewport.following import Follower, liveliness
from game.ui.viewport.pacing import Pace
from game.ui.viewport.stage import sign_scale
from game.ui.viewport.steering import Steering

OPENING_SPEED = 2
_TILES_ACROSS = 18
"""Along a pane's shorter side."""
_LEAST_ZOOM = 16
"""Any farther, and soldiers become blocks."""
_SIGNS = 0.85
"""Banners are a little smaller than in a battle, to leave the men in view."""
_SCENE = units(9)
_REACHED, _EXTRA = 1.5, 2
"""How many times as well worth watching."""
_FEW = 3
"""So many troops make a fight, or a force that is worth a word."""
_HEAVY_TICKS, _SMOOTH_FRAME = 0.005, 0.025
"""In seconds. After such ticks the panes keep their pictures for a frame, which would otherwise come late."""


def _interest(match: Match, view: View) -> np.ndarray:
    """The camera leans to what the presets change: the troops that they reach, and most of all the extras."""
    reached = np.array([owner.id in match.presets or owner.control == "undead" for owner in view.owners])
    weights = np.where(reached[view.troops.owner], _REACHED, 1) * np.where(view.troops.extra > 0, _EXTRA, 1)
    return np.asarray(liveliness(view) * weights)


class SplitStage:
    def __init__(self, app: Shell, panes: Sequence[Pane]) -> None:
        self.app, self.panes = app, panes
        self.layout = Layout(app.painter.size, app.painter.scale, len(panes))
        self._laid_out_by = app.painter
        zoom = max(min(self.layout.viewport) // _TILES_ACROSS, _LEAST_ZOOM)
        self.camera = Camera(panes[0].picture.map_size, self.layout.viewport, zoom)
        self.pace = Pace()
        self.pace.speed = OPENING_SPEED
        self.steering = Steering(app, self.camera)
        self.steering.pane = self.layout.fields[0].topleft
        self.follower = Follower(self.camera, partial(_interest, panes[0].match), _SCENE)
        self.follower.active = True
        self.show_action(panes)
        self.patient = False
        """Whether each frame takes as long as it needs to be sharp, as a screenshot should."""
        self.busy = False
        """Whether this frame has played a tick, so that other work had better wait. Never so for two running."""
        self._overrun = False

    @property
    def playing(self) -> list[Pane]:
        return [pane for pane in self.panes if pane.match.outcome is None]

    @property
    def tick(self) -> int:
        return max(pane.match.tick for pane in self.panes)

    @property
    def waves_to_come(self) -> bool:
        return any(wave.status == WAITING for pane in self.playing for wave in pane.match.script.state.waves)

    @property
    def animating(self) -> bool:
        running = self.busy or (not self.pace.paused and bool(self.playing))
        return running or not all(pane.picture.settled for pane in self.panes) or any(self.steering.heading)

    def warm_up(self) -> Iterator[float]:
        for done, pane in enumerate(self.panes):
            for share in pane.picture.warm_up(self.camera):
                yield (done + share) / len(self.panes)

    def fit_window(self) -> Layout:
        painter = self.app.painter
        if painter is not self._laid_out_by:
            self._laid_out_by, self.layout = painter, Layout(painter.size, painter.scale, len(self.panes))
            self.camera.resize(self.layout.viewport)
        self.camera.sign_scale = _SIGNS * sign_scale(painter.scale)
        return self.layout

    def update(self, seconds: float) -> None:
        before, started = self.tick, time.thread_time()
        for _ in self.pace.ticks_due(seconds):
            if not self.playing:
                self.pace.rushing = False
                break
            self.step()
        self.busy = not self.busy and self.tick > before
        self._overrun = self.busy and seconds < _SMOOTH_FRAME and time.thread_time() - started > _HEAVY_TICKS
        if self.steering.scroll(seconds):
            self.follower.active = False
        self.follower.update([pane.match.view(None) for pane in self.playing], 0 if self.pace.paused else seconds)

    def step(self) -> None:
        """One tick of every match that goes on. A frame never ends between them, so a slow machine slows them all."""
        playing = self.playing
        for pane in playing:
            events = pane.step()
            if pane is playing[-1] and not self.pace.rushing:
                play_battle_sounds(self.app.sound, self.camera, pane.match.view(None), events)
            if any(notice.kind == "wave_landed" for notice in events.notices):
                self.pace.rushing = False

    def paint(self, surface: pygame.Surface) -> None:
        fields = self.fit_window().fields
        overrun, self._overrun = self._overrun and not self.patient, False
        for pane, field in zip(self.panes, fields, strict=True):
            if not overrun or pane.surface.size != field.size:
                pane.paint(self.camera, self.pace.blend, self.patient)
            surface.blit(pane.surface, field)

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was the camera's."""
        if (index := self.layout.pane_at(self.app.input.pointer)) is not None:
            self.steering.pane = self.layout.fields[index].topleft
        if self.steering.drag(event):
            self.follower.active = False
            return True
        return self.steering.zoom(event)

    def fights_out_of_sight(self, pane: Pane) -> bool:
        """Whether it has a fight, and the camera shows none of it. Matches drift apart as they go on."""
        x, z = pane.fighting
        return len(x) >= _FEW and not self._in_sight(x, z).any()

    def set_piece_in_sight(self, pane: Pane) -> str:
        """The name of an opponent that no preset reaches, or nothing. Panes that look alike need explaining."""
        fixed = (slot for slot, seat in enumerate(pane.match.seats, 1) if seat.exempt == "set piece")
        return next((pane.match.names[slot] for slot in fixed if self.troops_in_sight(pane, slot) >= _FEW), "")

    def troops_in_sight(self, pane: Pane, slot: int) -> int:
        troops = pane.match.view(None).troops
        return int((self._in_sight(troops.x, troops.z) & (troops.owner == slot)).sum())

    def _in_sight(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        left, top, right, bottom = self.camera.bounds()
        return np.asarray((left < x) & (x < right) & (top < z) & (z < bottom))

    def show_action(self, panes: Sequence[Pane]) -> None:
        self.follower.cut_to_the_action([pane.match.view(None) for pane in panes])

    def look_at(self, x: float, z: float) -> None:
        """The viewer's own choice, so it ends following."""
        self.follower.active = False
        self.camera.look_at(x, z)

    def pan(self, right: float, down: float) -> None:
        """Likewise."""
        self.follower.active = False
        self.camera.pan(right, down)
