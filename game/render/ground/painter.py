"""Paints chunks of bare ground, and whole maps with their forests."""

from collections.abc import Iterator
from weakref import WeakValueDictionary

import pygame

from game.content.features import Biome
from game.render.art.scenery import ScenerySprites
from game.render.ground.bridges import Bridges
from game.render.ground.forest import Forest
from game.render.ground.growth import Growth
from game.render.ground.layers import Canvas
from game.render.ground.noise import shared_textures
from game.render.ground.paints import Paints
from game.render.ground.palette import palette_of
from game.render.ground.stones import FordStones
from game.render.ground.survey import Survey
from game.terrain.ground import Ground

CHUNK_PIXELS = 256
FULL_DETAIL = 48
Stages = Iterator[pygame.Surface | None]


def chunk_tiles(zoom: int) -> int:
    """The side of a chunk: a power of two, so that the chunks of different zooms nest."""
    return 1 << (CHUNK_PIXELS // max(zoom, 2)).bit_length() - 1


class GroundPainter:
    """`detail` is the zoom up to which the textures are sharp."""

    def __init__(self, ground: Ground, biome: Biome | None, scenery: ScenerySprites, detail: int = FULL_DETAIL) -> None:
        self.size = ground.width, ground.height
        self.palette = palette_of(biome)
        self.survey = Survey(ground, biome.seed if biome else 0)
        self._paints = Paints(self.palette)
        self._textures = shared_textures(detail)
        self._bridges = Bridges(ground)
        self._stones = FordStones(ground, self.palette)
        self._growth = Growth(ground, self.palette)
        self._forest = Forest(ground, self.palette, scenery)
        self._begun: WeakValueDictionary[tuple[int, int, int], Stages] = WeakValueDictionary()
        self._painted: WeakValueDictionary[tuple[int, int, int], pygame.Surface] = WeakValueDictionary()

    def prepare(self, zoom: int) -> None:
        """Makes the textures and tufts of a zoom, which would otherwise hold up its first chunk."""
        self._textures.grain(zoom, 0, 0, chunk_tiles(zoom))
        self._growth.prepare(zoom)

    def stages(self, zoom: int, column: int, row: int) -> Stages:
        """Paints a chunk a millisecond or two at a time. The last stage gives it, cut short at the map's edge.

        Callers share the work, and the picture for as long as one of them keeps it, so none may draw on it.
        """
        key = zoom, column, row
        while (picture := self._painted.get(key)) is None:
            work = self._begun.setdefault(key, self._painting(*key))
            if (picture := next(work)) is None:
                yield None
            else:
                self._painted[key] = picture
                del self._begun[key]
        yield picture

    def _painting(self, zoom: int, column: int, row: int) -> Stages:
        yield from self.survey.steps
        tiles = chunk_tiles(zoom)
        square = column * tiles, row * tiles, tiles, zoom
        canvas = Canvas(self.survey, self._paints, self._textures, *square)
        yield from canvas.paint()
        yield None
        self._stones.draw(canvas.picture, *square)
        yield from self._bridges.draw(canvas.picture, *square)
        self._growth.draw(canvas.picture, *square)
        on_map = (0, 0, (self.size[0] - column * tiles) * zoom, (self.size[1] - row * tiles) * zoom)
        yield canvas.picture.subsurface(canvas.picture.get_rect().clip(on_map))

    def chunk(self, zoom: int, column: int, row: int) -> pygame.Surface:
        return next(picture for picture in self.stages(zoom, column, row) if picture is not None)

    def whole(self, zoom: int) -> pygame.Surface:
        picture, tiles = pygame.Surface((self.size[0] * zoom, self.size[1] * zoom), 0, 32), chunk_tiles(zoom)
        for top in range(0, self.size[1], tiles):
            for left in range(0, self.size[0], tiles):
                picture.blit(self.chunk(zoom, left // tiles, top // tiles), (left * zoom, top * zoom))
        self._forest.draw(picture, pygame.Rect((0, 0), self.size), zoom)
        return picture
