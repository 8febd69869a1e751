"""The pictures of a scenario that no match changes, so that several views of it need make them only once."""

from functools import cached_property

import pygame

from game.content.features import Biome
from game.render.art.scenery import ScenerySprites
from game.render.art.soldier_sprites import SoldierSprites
from game.render.ground.painter import GroundPainter
from game.render.preview import map_picture
from game.terrain.ground import Ground

OVERVIEW_SIZE = (640, 640)


class FieldArt:
    def __init__(self, ground: Ground, biome: Biome | None, views: int = 1) -> None:
        self._ground, self._biome = ground, biome
        self.views = views
        """How many are drawn in each frame. They share the time that it has for new pictures."""
        self.squads, self.scenery = SoldierSprites(), ScenerySprites()

    @cached_property
    def overview(self) -> pygame.Surface:
        """The whole map's ground, small."""
        return map_picture(self._ground, self._biome, OVERVIEW_SIZE)

    @cached_property
    def painter(self) -> GroundPainter:
        return GroundPainter(self._ground, self._biome, self.scenery)
