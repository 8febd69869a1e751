"""The whole match at a glance."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.sign_art import FOE, FRIEND, GOLD, INK
from game.render.art.tints import lighter
from game.render.battlefield import BattlefieldView
from game.render.camera import Camera, Coordinate
from game.render.layers.fog import FOG, darkness
from game.sim.fog import CELL_TILES
from game.sim.state import NEUTRAL
from game.sim.view import View
from game.terrain.grid import TILE

PING_SECONDS = 3.0
MARKS_TICKS, FOG_TICKS = 2, 8
"""How often troops and fog are drawn afresh."""
FOG_SHARE = 0.85


class Ping(NamedTuple):
    x: int
    z: int
    colour: Colour
    made: float


class Minimap:
    """Draws the map as large as fits in a box of the screen. `area` is the part of the box that the map took."""

    def __init__(self, battlefield: BattlefieldView) -> None:
        self._battlefield = battlefield
        self.area = pygame.Rect(0, 0, 1, 1)
        self._pings: list[Ping] = []
        self._ground = self._fogged = self._built = self._marked = pygame.Surface((0, 0))
        self._fogged_for: tuple[object, ...] = ()
        self._built_for: tuple[object, ...] = ()
        self._marked_for: tuple[object, ...] = ()
        self._scene: tuple[object, ...] = ()
        self.alarm: tuple[int, int] | None = None
        """Where a commander is in danger."""

    @property
    def settled(self) -> bool:
        return not self._pings

    def ping(self, x: int, z: int, colour: Colour = FOE) -> None:
        self._pings = [*self._pings[-7:], Ping(x, z, colour, time.monotonic())]

    def to_world(self, pointer: tuple[float, float]) -> tuple[int, int]:
        """The nearest place on the map to a screen position."""
        width, height = (tiles * TILE for tiles in self._battlefield.map_size)
        x, z = (pointer[0] - self.area.x) * width / self.area.w, (pointer[1] - self.area.y) * height / self.area.h
        return int(min(max(x, 0), width - 1)), int(min(max(z, 0), height - 1))

    def to_screen(self, x: Coordinate, z: Coordinate) -> tuple[Coordinate, Coordinate]:
        right, down = self._scaled(x, z)
        return right + self.area.x, down + self.area.y

    def draw(
        self,
        surface: pygame.Surface,
        box: pygame.Rect,
        camera: Camera,
        viewer: int | None = None,
        objectives: Sequence[tuple[int, int]] = (),
        stragglers: Sequence[tuple[int, int]] = (),
        may_wait: bool = False,
    ) -> None:
        """`stragglers` are the places of enemies that the script shows through the fog. With `may_wait`, what the
        last tick changed is left to the next frame."""
        self.area = pygame.Rect((0, 0), self._battlefield.map_size).fit(box)
        self.area.size = max(self.area.w, 1), max(self.area.h, 1)
        if self._ground.size != self.area.size:
            self._ground = pygame.transform.smoothscale(self._battlefield.overview, self.area.size)
        self._refresh(self._battlefield.match.view(viewer), may_wait)
        clip = surface.get_clip()
        surface.set_clip(clip.clip(self.area))
        surface.blit(self._marked, self.area)
        left, top, right, bottom = camera.bounds()
        shown = pygame.Rect(self.to_screen(left, top), self._scaled(right - left, bottom - top)).clip(self.area)
        pygame.draw.rect(surface, INK, shown.inflate(2, 2), 1)
        pygame.draw.rect(surface, FRIEND, shown, 1)
        self._draw_signs(surface, objectives, stragglers)
        surface.set_clip(clip)

    def _refresh(self, view: View, may_wait: bool) -> None:
        scene, tick = (id(self._battlefield.match), self.area.size, view.side), view.tick
        if may_wait and scene == self._scene:
            return
        self._scene = scene
        if self._fogged_for != (fogged_for := (*scene, tick // FOG_TICKS)):
            self._fogged_for, self._fogged = fogged_for, self._with_fog(view)
        built_for = fogged_for, (view.buildings.owner * 2 + (view.buildings.health > 0)).tobytes()
        if self._built_for != built_for:
            self._built_for, self._built = built_for, self._with_buildings(view)
        if self._marked_for != (marked_for := (built_for, tick // MARKS_TICKS)):
            self._marked_for, self._marked = marked_for, self._with_troops(view)

    @property
    def _dot(self) -> int:
        return max(max(self.area.size) // 80, 2)

    def _scaled(self, x: Coordinate, z: Coordinate) -> tuple[Coordinate, Coordinate]:
        width, height = self._battlefield.map_size
        return x * (self.area.w / (width * TILE)), z * (self.area.h / (height * TILE))

    def _with_fog(self, view: View) -> pygame.Surface:
        if view.side is None:
            return self._ground
        stride = max(max(self._battlefield.map_size) // CELL_TILES // max(self.area.size), 1)
        columns, rows = (np.arange(0, -(-tiles // CELL_TILES), stride) for tiles in self._battlefield.map_size)
        dark = darkness(*view.fog_cells(rows, columns))
        veil = pygame.Surface(dark.shape[::-1], pygame.SRCALPHA)
        veil.fill(FOG)
        pygame.surfarray.pixels_alpha(veil)[:] = dark.T * FOG_SHARE
        picture = self._ground.copy()
        picture.blit(pygame.transform.smoothscale(veil, self.area.size))
        return picture

    def _with_buildings(self, view: View) -> pygame.Surface:
        picture, buildings, dot = self._fogged.copy(), view.buildings, self._dot
        colours, standing = [owner.colour for owner in view.owners], buildings.health > 0
        prize = (view.stats.camp | view.stats.shrine)[buildings.kind]
        mine = view.stats.capturable[buildings.kind] & ~prize
        self._draw_mines(picture, view, np.flatnonzero(mine))
        self._draw_unscouted_camps(picture, view)
        held = standing & mine & (buildings.owner != NEUTRAL)
        for rows, side, edge in (
            (standing & ~prize & ~mine, dot, 0),
            (held, dot + 2, 0),
            (standing & prize, 2 * dot + 2, 1),
        ):
            self._squares(picture, buildings.x[rows], buildings.z[rows], buildings.owner[rows], colours, side, edge)
        return picture

    def _with_troops(self, view: View) -> pygame.Surface:
        picture, troops, dot = self._built.copy(), view.troops, self._dot
        bright = [lighter(owner.colour, 0.18) for owner in view.owners]
        for rows, side in ((troops.health > 0, dot), (view.stats.commander[troops.kind], dot + 2)):
            self._squares(picture, troops.x[rows], troops.z[rows], troops.owner[rows], bright, side, 1)
        return picture

    def _draw_mines(self, picture: pygame.Surface, view: View, rows: np.ndarray) -> None:
        """As coins. Where the map's mines lie is common knowledge, so one shows before it is scouted."""
        buildings = view.buildings
        for row in rows.tolist():
            x, z = int(buildings.x[row]), int(buildings.z[row])
            if view.stands(row) or (buildings.authored[row] and not view.has_explored(x, z)):
                place = self._scaled(float(x), float(z))
                pygame.draw.aacircle(picture, INK, place, self._dot + 3)
                pygame.draw.aacircle(picture, GOLD, place, self._dot + 2)

    def _draw_unscouted_camps(self, picture: pygame.Surface, view: View) -> None:
        """Hollow, in the colour of whoever began with each. The briefing shows as much, and a computer knows it."""
        buildings, side = view.buildings, 2 * self._dot + 4
        for row in np.flatnonzero(view.stats.camp[buildings.kind] & (buildings.authored > 0)).tolist():
            x, z = int(buildings.x[row]), int(buildings.z[row])
            if not (view.stands(row) or view.has_explored(x, z)):
                square = pygame.Rect(0, 0, side, side).move_to(center=self._scaled(float(x), float(z)))
                pygame.draw.rect(picture, lighter(view.owners[buildings.first_owner[row]].colour, 0.3), square, 2)

    def _squares(
        self,
        picture: pygame.Surface,
        x: np.ndarray,
        z: np.ndarray,
        owner: np.ndarray,
        colours: list[Colour],
        side: int,
        edge: int,
    ) -> None:
        """Written straight into the pixels, which costs next to nothing for thousands."""
        if not len(x):
            return
        pixels = pygame.surfarray.pixels2d(picture)
        right, down = (place.astype(int) for place in self._scaled(x, z))
        values = np.array([picture.map_rgb(colour) for colour in colours])[owner]
        _, first = np.unique(down * picture.width + right, return_index=True)
        right, down = right[first], down[first]
        for size, value in ((side + 2 * edge, picture.map_rgb(pygame.Color(INK))), (side, values[first])):
            steps = np.arange(size)[:, None] - size // 2
            pixels[
                np.clip(right + steps, 0, picture.width - 1)[:, None], np.clip(down + steps, 0, picture.height - 1)
            ] = value

    def _draw_alarm(self, surface: pygame.Surface, x: float, y: float, size: int, now: float) -> None:
        """Cross-hairs that close on him, unlike any other sign."""
        near = size * (2 - now * 2 % 1)
        for colour, width in ((pygame.Color(INK), self._dot + 2), (pygame.Color(FRIEND), self._dot)):
            for east, south in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                ends = [(x + east * reach, y + south * reach) for reach in (near, near + 1.5 * size)]
                pygame.draw.line(surface, colour, ends[0], ends[1], width)
        pygame.draw.aacircle(surface, FOE, (x, y), size, 2)

    def _draw_signs(
        self, surface: pygame.Surface, objectives: Sequence[tuple[int, int]], stragglers: Sequence[tuple[int, int]]
    ) -> None:
        size, now = 2 * self._dot + 2, time.monotonic()
        for east, south in stragglers:
            place = self.to_screen(float(east), float(south))
            pygame.draw.aacircle(surface, FRIEND, place, size - 1, 1)
            pygame.draw.aacircle(surface, FOE, place, size - 3)
        for objective in objectives:
            x, y = self.to_screen(float(objective[0]), float(objective[1]))
            for reach, colour in ((size + 2, pygame.Color(INK)), (size, pygame.Color(GOLD))):
                pygame.draw.polygon(
                    surface, colour, [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)], 2
                )
        if self.alarm:
            self._draw_alarm(surface, *self.to_screen(float(self.alarm[0]), float(self.alarm[1])), size, now)
        self._pings = [ping for ping in self._pings if now - ping.made < PING_SECONDS]
        for ping in self._pings:
            for delay in (0, 0.5):
                radius = 2 + 4 * size * (1 - (now - ping.made + delay) % 1)
                pygame.draw.aacircle(surface, ping.colour, self.to_screen(float(ping.x), float(ping.z)), radius, 2)
