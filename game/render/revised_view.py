"""The picture of a map that is being edited. Each version takes over from the last, so that nothing blinks."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np
import pygame

from game.match import Match
from game.render.battlefield import POSES_FROM, BattlefieldView
from game.render.camera import Camera
from game.render.field_art import FieldArt
from game.render.ground.palette import Palette, palette_of
from game.terrain.ground import Ground, Surface


class RevisedView(BattlefieldView):
    def __init__(self, match: Match, earlier: "RevisedView | None") -> None:
        """Slow for a large map, but draws no sprite, so it may be made on any thread."""
        ground, biome = match.view(None).ground, match.scenario.map.biome
        art = FieldArt(ground, biome)
        if earlier:
            art.squads, art.scenery = earlier.squads, earlier.scenery
        if earlier and earlier.match.scenario.map.biome == biome and _lie_alike(earlier.ground, ground):
            art.painter, art.overview = earlier._art.painter, earlier.overview
        else:
            art.overview = _sketch(ground, palette_of(biome))
            for _ in art.painter.survey.steps:
                pass
        super().__init__(match, art)
        _ = self._canopy.has_trees

    def warm_up(self, camera: Camera) -> Iterator[float]:
        """Without the soldiers' poses, which take longest, since nobody here moves."""
        return (share / POSES_FROM for share in takewhile(lambda share: share < POSES_FROM, super().warm_up(camera)))

    def take_over(self, earlier: "RevisedView") -> None:
        """From the one on show, which must be of a map of the same size, and is not to be drawn again."""
        same_painter = self._art.painter is earlier._art.painter
        self._ground.take_over(earlier._ground, None if same_painter else _reshaped(earlier.ground, self.ground))
        self._props.take_sprites_of(earlier._props)
        self._last, self._compositor = earlier._last, earlier._compositor
        view, before = self.match.view(None), earlier.match.view(None)
        if view.rules is before.rules and view.owners == before.owners:
            self._buildings, self._troops, self._orders = earlier._buildings, earlier._troops, earlier._orders
            self._motion = earlier._motion
            self._troops.soldiers.under_canopy = self._canopy.covers
            self.reset()


def _reshaped(one: Ground, other: Ground) -> np.ndarray:
    differs = (one.surface != other.surface) | (one.road != other.road) | (one.forest != other.forest)
    return np.asarray(differs | (one.kept_open != other.kept_open))


def _lie_alike(one: Ground, other: Ground) -> bool:
    """Props aside, which are sprites."""
    parts = ("surface", "road", "forest", "bridges", "ford_tiles")
    return all(np.array_equal(getattr(one, part), getattr(other, part)) for part in parts)


def _sketch(ground: Ground, palette: Palette) -> pygame.Surface:
    """A pixel to a tile, in flat colours. A painted overview would take longer than an edit may."""
    surfaces = {
        Surface.OPEN: palette.grass,
        Surface.HIGH: palette.sunlit,
        Surface.RAMP: palette.dry,
        Surface.BRIDGE: palette.mountain,
        Surface.SLOPE: palette.cliff,
        Surface.WATER: palette.deep,
        Surface.ROCK: palette.mountain,
    }
    colours = [*(surfaces[surface] for surface in Surface), palette.road, palette.forest_floor, palette.shallows]
    looks = ground.surface.copy()
    looks[ground.road], looks[ground.forest] = len(Surface), len(Surface) + 1
    looks[ground.ford_tiles[:, 1], ground.ford_tiles[:, 0]] = len(Surface) + 2
    picture = pygame.Surface((ground.width, ground.height), 0, 32)
    pygame.surfarray.blit_array(picture, np.array([picture.map_rgb(colour) for colour in colours], np.uint32)[looks].T)
    return picture
