"""Lines, tags and handles on the map, given in tiles. Each has a dark edge, so that it shows on any ground."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist

import pygame

from game.content.colours import Colour
from game.content.landforms import Spot
from game.editing.figures import Figure
from game.render.art.rings import draw_ring
from game.render.camera import Camera
from game.ui import theme
from game.ui.widgets.painter import Painter

DASH = 7
_EDGE: Colour = (52, 46, 30)
MOST_TAGS = 80


class Pen:
    def __init__(self, surface: pygame.Surface, camera: Camera, painter: Painter) -> None:
        self.surface, self.painter, self.zoom, self.scale = surface, painter, camera.zoom, painter.scale
        self._origin, self._view = camera.origin, surface.get_rect().inflate(40, 40)
        self._tags: list[pygame.Rect] = []
        self._labels: list[tuple[pygame.Surface, pygame.Rect]] = []

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Of the view."""
        (x, y), view, zoom = self._origin, self._view, self.zoom
        return (view.left - x) / zoom, (view.top - y) / zoom, (view.right - x) / zoom, (view.bottom - y) / zoom

    def at(self, spot: Spot) -> pygame.Vector2:
        return pygame.Vector2(
            self._origin[0] + (spot[0] + 0.5) * self.zoom, self._origin[1] + (spot[1] + 0.5) * self.zoom
        )

    def line(self, spots: Sequence[Spot], colour: Colour, width: float = 2, dashed: bool = False) -> None:
        pieces = self._pieces(spots)
        pieces = self._dashes(pieces) if dashed else pieces
        pixels = max(round(width * self.scale), 1)
        for start, end in pieces:
            pygame.draw.line(self.surface, _EDGE, start, end, pixels + 1)
        for start, end in pieces:
            pygame.draw.aaline(self.surface, colour, start, end, pixels)

    def band(self, spots: Sequence[Spot], colour: Colour, reach: float) -> None:
        """A line as wide as the thing that it stands for."""
        radius = min(reach * self.zoom, 400)
        for start, end in pairwise([*map(self.at, (spots[0], *spots))]):
            side = (end - start).rotate(90).normalize() * radius if start != end else pygame.Vector2()
            pygame.draw.polygon(self.surface, colour, [start + side, end + side, end - side, start - side])
            pygame.draw.circle(self.surface, colour, end, radius)

    def ring(self, spot: Spot, tiles: float, colour: Colour, width: float = 2, least: float = 0) -> None:
        radius, pixels = max(tiles * self.zoom, least * self.scale), max(round(width * self.scale), 1)
        x, y = self.at(spot)
        draw_ring(self.surface, theme.INK, (x, y), radius + 1, pixels + 2)
        draw_ring(self.surface, colour, (x, y), radius, pixels)

    def outline(self, figure: Figure, colour: Colour, width: float = 2, dashed: bool = False) -> None:
        if figure.course:
            self.line(figure.course, colour, width, dashed)
        elif figure.outline:
            self.line([*figure.outline, figure.outline[0]], colour, width, dashed)
        else:
            for anchor in figure.anchors:
                self.ring(anchor, figure.reach + 0.25, colour, width, least=15 if figure.body == "pin" else 6)

    def arrowhead(self, before: Spot, tip: Spot, colour: Colour) -> None:
        if (point := self.at(tip)) != self.at(before) and self._view.collidepoint(point):
            back = (self.at(before) - point).normalize() * 13 * self.scale
            corners = [point, point + back.rotate(28), point + back.rotate(-28)]
            pygame.draw.polygon(self.surface, colour, corners)
            pygame.draw.aalines(self.surface, theme.INK, True, corners)

    def dot(self, spot: Spot, colour: Colour, size: float = 3) -> None:
        if self._view.collidepoint(centre := self.at(spot)):
            pygame.draw.aacircle(self.surface, theme.INK, centre, (size + 1.5) * self.scale)
            pygame.draw.aacircle(self.surface, colour, centre, size * self.scale)

    def square(self, spot: Spot, colour: Colour, size: float = 4) -> None:
        if self._view.collidepoint(centre := self.at(spot)):
            for ink, half in ((theme.INK, size + 1.5), (colour, size)):
                pygame.draw.rect(self.surface, ink, pygame.FRect(centre, (0, 0)).inflate(*[2 * half * self.scale] * 2))

    def badge(self, spot: Spot, icon: str, colour: Colour, size: float = 22, lift: float = 0) -> None:
        """An icon on a disc."""
        if self._view.collidepoint(centre := self.at(spot) - (0, lift * self.scale)):
            side = round(size * self.scale)
            self._centred(
                self.painter.panel(side, side, theme.tinted(colour, 99, 0.3)._replace(border_width=2)), centre
            )
            self._centred(
                self.painter.icon(icon, round(side * 0.62), theme.mix(colour, theme.PARCHMENT, 0.6), False), centre
            )

    def picture(self, spot: Spot, picture: pygame.Surface, anchor: tuple[float, float]) -> None:
        if self._view.collidepoint(centre := self.at(spot)):
            ghost = picture.copy()
            ghost.set_alpha(190)
            self.surface.blit(ghost, centre - anchor)

    def tag(self, spot: Spot, words: str, colour: Colour, drop: float = 0) -> None:
        """Kept inside the view, and moved down off any tag that is there already."""
        if len(self._tags) >= MOST_TAGS or not self._view.collidepoint(centre := self.at(spot)):
            return
        text, _ = self.painter.line(words, theme.CAPTION, theme.PARCHMENT, round(170 * self.scale))
        rect = pygame.Rect(0, 0, text.width + 14 * self.scale, 19 * self.scale)
        rect = rect.move_to(center=(centre.x, centre.y + drop * self.scale)).clamp(self.surface.get_rect())
        for _ in range(4):
            if (other := rect.collidelist(self._tags)) >= 0:
                rect.top = self._tags[other].bottom + 1
        self._tags.append(rect)
        pill = self.painter.panel(*rect.size, theme.tinted(colour, 10))
        self._labels += [(pill, rect), (text, text.get_rect(center=rect.center))]

    def show_tags(self) -> None:
        """They go over every line."""
        self.surface.fblits(self._labels)

    def _centred(self, picture: pygame.Surface, centre: pygame.Vector2) -> None:
        self.surface.blit(picture, picture.get_rect(center=centre))

    def _pieces(self, spots: Sequence[Spot]) -> list[tuple[Spot, Spot]]:
        """Those in view, cut at its edge, since a line may be a million tiles long."""
        view, zoom = pygame.FRect(self._view), self.zoom
        left, top = self._origin[0] + zoom / 2, self._origin[1] + zoom / 2
        pixels = [(left + x * zoom, top + z * zoom) for x, z in spots]
        return [piece for ends in pairwise(pixels) if (piece := view.clipline(*ends))]

    def _dashes(self, pieces: list[tuple[Spot, Spot]]) -> list[tuple[Spot, Spot]]:
        dashes, dash, run = [], DASH * self.scale, 0.0
        for start, end in pieces:
            length, origin = dist(start, end), pygame.Vector2(start)
            for count in range(int(run / (2 * dash)), ceil((run + length) / (2 * dash)) if length else 0):
                first, last = (min(max((2 * count + part) * dash - run, 0), length) / length for part in (0, 1.2))
                if first < last:
                    (x, y), (end_x, end_y) = origin.lerp(end, first), origin.lerp(end, last)
                    dashes.append(((x, y), (end_x, end_y)))
            run += length
        return dashes
