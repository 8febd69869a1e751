"""The map on show: the game's own picture of the latest version that has been appraised, and the camera."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

import pygame

from game.content.colours import Colour
from game.content.landforms import Spot
from game.difficulty import Preset
from game.editing.appraisal import Findings, Parade
from game.editing.appraiser import Appraiser
from game.editing.starters import open_ground_near
from game.editing.work import Work
from game.match import Match
from game.playtest.deployment import Placed
from game.render.camera import DEFAULT_ZOOM, ZOOMS, Camera
from game.render.minimap import Minimap
from game.render.revised_view import RevisedView
from game.terrain.grid import TILE, to_units
from game.ui.shell.loading import spare_the_collector
from game.ui.shell.screen import Shell
from game.ui.viewport.steering import Steering

LEAST_OPENING_ZOOM, ZOOM_ON_A_LARGE_MAP, ZOOM_ON_A_PLACE = 3, 8, 16
WARMING_SECONDS = 0.04


@dataclass(frozen=True, eq=False)
class Showing:
    picture: RevisedView
    withdrawn: list[Placed]


class Field:
    def __init__(self, app: Shell, work: Work, home: Spot | None) -> None:
        """A map too large to be seen whole opens on `home`."""
        self._app, self._home = app, home
        self.rect = pygame.Rect(0, 0, 1, 1)
        """Its part of the window."""
        self.camera = Camera((work.frame.width, work.frame.height), self.rect.size)
        self.steering = Steering(app, self.camera)
        self.showing: Showing | None = None
        self.shown_work: Work | None = None
        self.minimap: Minimap | None = None
        self.progress = 0.0
        self._latest: RevisedView | None = None
        self._warming: tuple[Work, Showing, Iterator[float]] | None = None
        self._asked: object = None
        self._framed = False
        self.appraiser = Appraiser(self._prepare)

    @property
    def match(self) -> Match | None:
        return self.showing.picture.match if self.showing else None

    @property
    def colours(self) -> dict[int, Colour]:
        """Of the seats on show."""
        return {each.id: each.colour for each in self.match.view(None).owners if each.is_seat} if self.match else {}

    @property
    def findings(self) -> Findings | None:
        return self.appraiser.found[1] if self.appraiser.found else None

    @property
    def caught_up(self) -> bool:
        """Whether all that was asked has been answered, and is on show."""
        shown = self.appraiser.shown
        return not self.appraiser.busy and (shown is None or shown[1] is self.showing)

    @property
    def settled(self) -> bool:
        return self.caught_up and (self.showing is None or self.showing.picture.settled)

    def is_asked(self, work: Work, preset: Preset, thorough: bool) -> bool:
        return self._asked == (work, [sheet.home.path for sheet in work.sheets.values()], preset, thorough)

    def ask(self, work: Work, preset: Preset, thorough: bool) -> None:
        """A press that has changed nothing yet is no new question."""
        if not (self.is_asked(work, preset, thorough) or self.is_asked(work, preset, True)):
            self._asked = work, [sheet.home.path for sheet in work.sheets.values()], preset, thorough
            self.appraiser.ask(work, preset.id, thorough)

    def update(self, seconds: float) -> None:
        self.steering.scroll(seconds)
        if self._warming:
            self._warm_up(*self._warming)
        elif self._framed and (shown := self.appraiser.shown) and shown[1] is not self.showing:
            if self.showing and self.showing.picture.map_size == shown[1].picture.map_size:
                shown[1].picture.take_over(self.showing.picture)
                self._show(*shown)
            else:
                camera = Camera(shown[1].picture.map_size, self.rect.size, self.camera.zoom)
                camera.look_at(self.camera.x, self.camera.z)
                self._warming = *shown, shown[1].picture.warm_up(camera)

    def place(self, rect: pygame.Rect) -> None:
        if rect != self.rect:
            self.rect, self.steering.pane = rect, rect.topleft
            self.camera.resize(rect.size)
        if not self._framed:
            self._framed = True
            self.frame_all(self._home)

    def frame_all(self, home: Spot | None = None) -> None:
        camera = self.camera
        fit = min(pixels / tiles for pixels, tiles in zip(camera.viewport, camera.map_size, strict=True))
        if home and fit < LEAST_OPENING_ZOOM:
            camera.set_zoom(ZOOM_ON_A_LARGE_MAP)
            self.look_at(home)
        else:
            camera.set_zoom(max((zoom for zoom in ZOOMS if zoom <= min(fit, DEFAULT_ZOOM)), default=ZOOMS[0]))
            camera.look_at(*(tiles * TILE / 2 for tiles in camera.map_size))

    def look_at(self, spot: Spot, closely: bool = False) -> None:
        if closely:
            self.camera.set_zoom(max(self.camera.zoom, ZOOM_ON_A_PLACE))
        self.camera.look_at(*map(to_units, spot))

    def shows(self, spot: Spot) -> bool:
        return self.rect.collidepoint(self.pixel(spot))

    def spot(self, pixel: tuple[float, float]) -> Spot:
        """From a position in the window."""
        x, z = self.camera.to_world(float(pixel[0] - self.rect.x), float(pixel[1] - self.rect.y))
        return x / TILE - 0.5, z / TILE - 0.5

    def pixel(self, spot: Spot) -> tuple[float, float]:
        (left, top), zoom = self.camera.origin, self.camera.zoom
        return self.rect.x + left + (spot[0] + 0.5) * zoom, self.rect.y + top + (spot[1] + 0.5) * zoom

    def tiles(self, units: float) -> float:
        """From a length in the interface's units."""
        return units * self._app.painter.scale / self.camera.zoom

    def open_near(self, spot: Spot) -> Spot:
        return open_ground_near(self.showing.picture.ground, spot) if self.showing else spot

    def _prepare(self, parade: Parade) -> Showing:
        """On the appraiser's thread."""
        self._latest = RevisedView(parade.match(), self._latest)
        return Showing(self._latest, parade.withdrawn)

    def _warm_up(self, work: Work, showing: Showing, steps: Iterator[float]) -> None:
        deadline = time.perf_counter() + WARMING_SECONDS
        for self.progress in steps:
            if time.perf_counter() > deadline:
                return
        first, self._warming = self.showing is None, None
        resized, self.camera.map_size = self.camera.map_size != showing.picture.map_size, showing.picture.map_size
        self._show(work, showing)
        if resized:
            self.frame_all()
        if first:
            spare_the_collector()

    def _show(self, work: Work, showing: Showing) -> None:
        self.shown_work, self.showing, self.minimap = work, showing, Minimap(showing.picture)
