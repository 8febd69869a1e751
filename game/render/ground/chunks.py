"""Keeps painted chunks, and shows a rough stand-in for each until there has been time to paint it."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pygame

from game.render.camera import Camera
from game.render.ground.painter import GroundPainter, chunk_tiles

Key = tuple[int, int, int]
"""Zoom, column and row."""
Tiles = list[tuple[pygame.Surface, tuple[int, int]]]
"""Pictures, each with the screen position of its corner."""

CACHED_CHUNKS = 420
"""About 100 MB, and more than a 4K window shows. One that is dressed counts twice."""
ROUGH_SHARE = 0.3
RESHAPING_SHOWS = 3
"""How far from a tile its own picture reaches, but for faint shading."""


def chunks_in_view(camera: Camera, margin: int = 0) -> list[Key]:
    tiles = chunk_tiles(camera.zoom)
    side = tiles * camera.zoom
    columns, rows = (
        range(max(-corner // side - margin, 0), min((pixels - 1 - corner) // side + margin, (length - 1) // tiles) + 1)
        for corner, pixels, length in zip(camera.origin, camera.viewport, camera.map_size, strict=True)
    )
    return [(camera.zoom, column, row) for row in rows for column in columns]


class Dressing(Protocol):
    """What is painted over the bare ground, and changes. Areas are in tiles."""

    edition: int
    """It goes up whenever something may have changed."""

    def changed_since(self, edition: int, area: pygame.Rect) -> bool: ...

    def stages(self, bare: pygame.Surface, area: pygame.Rect, zoom: int) -> Iterator[pygame.Surface | None]:
        """The last gives a new picture, or `bare` itself if there is nothing on it."""


@dataclass
class Chunk:
    bare: pygame.Surface
    picture: pygame.Surface
    edition: int

    @property
    def weight(self) -> int:
        return 1 if self.picture is self.bare else 2


class GroundChunks:
    def __init__(
        self, painter: GroundPainter, overview: pygame.Surface, dressing: Dressing, capacity: int = CACHED_CHUNKS
    ) -> None:
        self._painter, self._overview, self._dressing, self._capacity = painter, overview, dressing, capacity
        self._chunks: OrderedDict[Key, Chunk] = OrderedDict()
        self._weight = 0
        self._outdated: list[Key] = []
        """Those in view whose dressing has changed."""
        self._redressed: dict[Key, Chunk] = {}
        """Held back until all are ready, or the chunks' edges would show."""
        self._checked: tuple[int, list[Key]] = -1, []
        self._surrounded: list[Key] = []
        """The last view that was painted with a margin round it."""
        self._shown: tuple[object, Tiles] = (), []
        self._drafts: set[Key] = set()
        self._rough: set[Key] = set()
        self._reshaped: set[Key] = set()
        self._job: tuple[Key, Iterator[Chunk | None]] | None = None
        self._redress: tuple[Key, Iterator[Chunk | None]] | None = None
        self._redress_edition = self._zoom = self._earlier_zoom = 0
        self.sharp = False
        """Whether the last frame was drawn without stand-ins."""
        self.mostly_rough = False
        """Whether much of it was stretched from the overview, as after a jump across the map."""

    def __len__(self) -> int:
        return len(self._chunks)

    @property
    def up_to_date(self) -> bool:
        """Whether the last frame showed the dressing as it was."""
        return not self._outdated

    @property
    def revising(self) -> bool:
        """Whether the last frame showed ground that has since been reshaped."""
        return not self._reshaped.isdisjoint(self._checked[1])

    def take_over(self, earlier: "GroundChunks", reshaped: np.ndarray | None) -> None:
        """From an earlier version of the map, whose pictures stand in until their turn comes.

        `reshaped` are the tiles that differ, which go first; None if the two have one painter.
        """
        self._chunks, self._weight = earlier._chunks, earlier._weight
        self._zoom, self._earlier_zoom = earlier._zoom, earlier._earlier_zoom
        self._drafts, self._rough, self._reshaped = earlier._drafts, earlier._rough, earlier._reshaped
        for key, chunk in self._chunks.items():
            chunk.edition = -1
            if reshaped is not None:
                self._drafts.add(key)
                area = (
                    self._area(key).inflate(2 * RESHAPING_SHOWS, 2 * RESHAPING_SHOWS).clip((0, 0), self._painter.size)
                )
                if key[0] == self._zoom and reshaped[area.top : area.bottom, area.left : area.right].any():
                    self._reshaped.add(key)

    def tiles(self, camera: Camera, seconds: float) -> Tiles:
        """Those in view. First spends up to about `seconds` on painting."""
        if camera.zoom != self._zoom:
            self._zoom, self._earlier_zoom = camera.zoom, self._zoom
        keys, (left, top), side = chunks_in_view(camera), camera.origin, chunk_tiles(camera.zoom) * camera.zoom
        self._find_outdated(keys)
        if seconds > 0:
            deadline = time.perf_counter() + seconds
            for _ in self._work(camera, patient=seconds == math.inf):
                if time.perf_counter() > deadline:
                    break
        if self._shown[0] != (shown := (keys, left, top)):
            self._shown = shown, [(self._picture(key), (left + key[1] * side, top + key[2] * side)) for key in keys]
        tiles = self._shown[1]
        self.sharp = self._drafts.isdisjoint(keys)
        self._rough &= self._drafts
        self._reshaped &= self._drafts
        self.mostly_rough = len(self._rough.intersection(keys)) > ROUGH_SHARE * len(keys)
        while self._weight > self._capacity and len(self._chunks) > 2 * len(keys):
            key, chunk = self._chunks.popitem(last=False)
            self._drafts.discard(key)
            self._weight, self._surrounded = self._weight - chunk.weight, []
        return tiles

    def painting(self, camera: Camera, margin: int = 0) -> Iterator[None]:
        """Paints what the view lacks, from its middle outwards, in small steps. It may be dropped at any step."""
        wanted = [key for key in chunks_in_view(camera, margin) if not self._is_painted(key)]
        side, middle = chunk_tiles(camera.zoom) * camera.zoom, pygame.Vector2(camera.viewport) / 2 - camera.origin
        started = self._job and self._job[0]
        wanted.sort(
            key=lambda key: (
                key != started,
                key not in self._reshaped,
                (middle / side).distance_to((key[1] + 0.5, key[2] + 0.5)),
            )
        )
        for key in wanted:
            if self._job is None or self._job[0] != key:
                self._job = key, self._stages(key)
            while (chunk := next(self._job[1])) is None:
                yield
            self._job, self._checked = None, (-1, [])
            self._keep(key, chunk)
            self._drafts.discard(key)
            yield

    def _work(self, camera: Camera, patient: bool) -> Iterator[None]:
        keys = self._checked[1]
        if keys != self._surrounded or patient:
            yield from self.painting(camera)
        if patient:
            self._find_outdated(keys)
        yield from self._redressing()
        if keys != self._surrounded and self.sharp and not patient:
            yield from self.painting(camera, margin=1)
            self._surrounded = keys

    def _redressing(self) -> Iterator[None]:
        for key in self._outdated:
            if key not in self._redressed:
                if self._redress is None or self._redress[0] != key:
                    self._redress = key, self._dressed(key, self._chunks[key].bare)
                while (chunk := next(self._redress[1])) is None:
                    yield
                self._redressed[key], self._redress = chunk, None
                if len(self._redressed) < len(self._outdated):
                    yield
        for key, chunk in self._redressed.items():
            self._keep(key, chunk)
        self._outdated, self._redressed = [], {}

    def _find_outdated(self, keys: list[Key]) -> None:
        if self._checked == (checked := (self._dressing.edition, keys)):
            return
        (edition, earlier_keys), self._checked, changed_since = self._checked, checked, self._dressing.changed_since
        was_current = keys and keys == earlier_keys and not self._outdated
        if was_current and not changed_since(edition, self._area(keys[0]).union(self._area(keys[-1]))):
            return
        painted = filter(self._is_painted, keys)
        self._outdated = [key for key in painted if changed_since(self._chunks[key].edition, self._area(key))]
        ready = {key: self._redressed[key] for key in self._outdated if key in self._redressed}
        self._redressed = {key: new for key, new in ready.items() if new.edition == self._dressing.edition}
        if self._redress_edition != self._dressing.edition:
            self._redress, self._redress_edition = None, self._dressing.edition

    def _stages(self, key: Key) -> Iterator[Chunk | None]:
        for bare in self._painter.stages(*key):
            yield None
            if bare is not None:
                yield from self._dressed(key, bare)

    def _dressed(self, key: Key, bare: pygame.Surface) -> Iterator[Chunk | None]:
        edition = self._dressing.edition
        for picture in self._dressing.stages(bare, self._area(key), key[0]):
            yield None if picture is None else Chunk(bare, picture, edition)

    def _is_painted(self, key: Key) -> bool:
        return key in self._chunks and key not in self._drafts

    def _keep(self, key: Key, chunk: Chunk) -> None:
        self._weight += chunk.weight - (self._chunks[key].weight if key in self._chunks else 0)
        self._chunks[key], self._shown = chunk, ((), [])

    def _picture(self, key: Key) -> pygame.Surface:
        if key not in self._chunks:
            draft = self._draft(key)
            self._keep(key, Chunk(draft, draft, 0))
            self._drafts.add(key)
        self._chunks.move_to_end(key)
        return self._chunks[key].picture

    def _draft(self, key: Key) -> pygame.Surface:
        """Stretched from the zoom that was shown before if that has this ground, and otherwise from the overview."""
        zoom, area, earlier = key[0], self._area(key), self._earlier_zoom
        size, tiles = (area.width * zoom, area.height * zoom), chunk_tiles(earlier)
        sources = [
            (earlier, column, row)
            for row in range(area.top // tiles, (area.bottom - 1) // tiles + 1)
            for column in range(area.left // tiles, (area.right - 1) // tiles + 1)
        ]
        if not all(source in self._chunks for source in sources):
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
            part_picture = self._chunks[source].picture.subsurface(_pixels(shared, source_area, earlier))
            pygame.transform.scale(part_picture, target.size, target)
        return draft

    def _area(self, key: Key) -> pygame.Rect:
        """In tiles."""
        tiles = chunk_tiles(key[0])
        return pygame.Rect(key[1] * tiles, key[2] * tiles, tiles, tiles).clip((0, 0), self._painter.size)


def _pixels(part: pygame.Rect, chunk: pygame.Rect, zoom: int) -> pygame.Rect:
    return pygame.Rect((part.x - chunk.x) * zoom, (part.y - chunk.y) * zoom, part.w * zoom, part.h * zoom)
