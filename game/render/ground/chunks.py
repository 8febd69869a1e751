"""Keeps painted chunks, and shows a rough stand-in for each until there has been time to paint it."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterator

import pygame

from game.render.camera import Camera
from game.render.ground.painter import GroundPainter, chunk_tiles
from game.render.ground.surround import draw_surround

Key = tuple[int, int, int]
"""Zoom, column and row."""

CACHED_CHUNKS = 420
"""About 100 MB, and more than a 4K window shows."""
ROUGH_SHARE = 0.3


def chunks_in_view(camera: Camera, margin: int = 0) -> list[Key]:
    tiles = chunk_tiles(camera.zoom)
    side = tiles * camera.zoom
    columns, rows = (
        range(max(-corner // side - margin, 0), min((pixels - 1 - corner) // side + margin, (length - 1) // tiles) + 1)
        for corner, pixels, length in zip(camera.origin, camera.viewport, camera.map_size, strict=True)
    )
    return [(camera.zoom, column, row) for row in rows for column in columns]


class GroundChunks:
    def __init__(self, painter: GroundPainter, overview: pygame.Surface, capacity: int = CACHED_CHUNKS) -> None:
        self._painter, self._overview, self._capacity = painter, overview, capacity
        self._pictures: OrderedDict[Key, pygame.Surface] = OrderedDict()
        self._drafts: set[Key] = set()
        self._rough: set[Key] = set()
        self._job: tuple[Key, Iterator[pygame.Surface | None]] | None = None
        self._zoom = self._earlier_zoom = 0
        self.sharp = False
        """Whether the last frame was drawn without stand-ins."""
        self.mostly_rough = False
        """Whether much of it was stretched from the overview, as after a jump across the map."""

    def __len__(self) -> int:
        return len(self._pictures)

    def draw(self, surface: pygame.Surface, camera: Camera, seconds: float) -> None:
        """First spends up to about `seconds` on painting."""
        if camera.zoom != self._zoom:
            self._zoom, self._earlier_zoom = camera.zoom, self._zoom
        if seconds > 0:
            deadline = time.perf_counter() + seconds
            for _ in self.painting(camera, margin=int(self.sharp and seconds < math.inf)):
                if time.perf_counter() > deadline:
                    break
        keys, (left, top), side = chunks_in_view(camera), camera.origin, chunk_tiles(camera.zoom) * camera.zoom
        draw_surround(surface, pygame.Rect(left, top, *(tiles * camera.zoom for tiles in camera.map_size)))
        surface.fblits([(self._picture(key), (left + key[1] * side, top + key[2] * side)) for key in keys])
        self.sharp = self._drafts.isdisjoint(keys)
        self._rough &= self._drafts
        self.mostly_rough = len(self._rough.intersection(keys)) > ROUGH_SHARE * len(keys)
        while len(self._pictures) > max(self._capacity, 2 * len(keys)):
            self._drafts.discard(self._pictures.popitem(last=False)[0])

    def painting(self, camera: Camera, margin: int = 0) -> Iterator[None]:
        """Paints what the view lacks, from its middle outwards, in small steps. It may be dropped at any step."""
        wanted = [key for key in chunks_in_view(camera, margin) if key in self._drafts or key not in self._pictures]
        side, middle = chunk_tiles(camera.zoom) * camera.zoom, pygame.Vector2(camera.viewport) / 2 - camera.origin
        started = self._job and self._job[0]
        wanted.sort(key=lambda key: (key != started, (middle / side).distance_to((key[1] + 0.5, key[2] + 0.5))))
        for key in wanted:
            if self._job is None or self._job[0] != key:
                self._job = key, self._painter.stages(*key)
            while (picture := next(self._job[1])) is None:
                yield
            self._pictures[key], self._job = picture, None
            self._drafts.discard(key)
            yield

    def _picture(self, key: Key) -> pygame.Surface:
        if key not in self._pictures:
            self._pictures[key] = self._draft(key)
            self._drafts.add(key)
        self._pictures.move_to_end(key)
        return self._pictures[key]

    def _draft(self, key: Key) -> pygame.Surface:
        """Stretched from the zoom that was shown before if that has this ground, and otherwise from the overview."""
        zoom, area, earlier = key[0], self._area(key), self._earlier_zoom
        size, tiles = (area.width * zoom, area.height * zoom), chunk_tiles(earlier)
        sources = [
            (earlier, column, row)
            for row in range(area.top // tiles, (area.bottom - 1) // tiles + 1)
            for column in range(area.left // tiles, (area.right - 1) // tiles + 1)
        ]
        if not all(source in self._pictures for source in sources):
            self._rough.add(key)
            scale = self._overview.width / self._painter.size[0]
            part = pygame.Rect(area.x * scale, area.y * scale, max(area.w * scale, 1), max(area.h * scale, 1))
            bounds = self._overview.get_rect()
            return pygame.transform.scale(self._overview.subsurface(part.clamp(bounds).clip(bounds)), size)
        draft = pygame.Surface(size, 0, 32)
        for source in sources:
            source_area = self._area(source)
            shared = area.clip(source_area)
            target = draft.subsurface(_pixels(shared, area, zoom))
            part_picture = self._pictures[source].subsurface(_pixels(shared, source_area, earlier))
            pygame.transform.scale(part_picture, target.size, target)
        return draft

    def _area(self, key: Key) -> pygame.Rect:
        """In tiles."""
        tiles = chunk_tiles(key[0])
        return pygame.Rect(key[1] * tiles, key[2] * tiles, tiles, tiles).clip((0, 0), self._painter.size)


def _pixels(part: pygame.Rect, chunk: pygame.Rect, zoom: int) -> pygame.Rect:
    return pygame.Rect((part.x - chunk.x) * zoom, (part.y - chunk.y) * zoom, part.w * zoom, part.h * zoom)
