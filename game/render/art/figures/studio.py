"""Draws a stance for the field, or its portrait."""

import threading
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.content.colours import Colour
from game.render.art.figures.clouds import Clouds
from game.render.art.figures.looks import LOOKS, Puppet
from game.render.art.figures.portraits import portrait
from game.render.art.figures.poses import FRAME_COUNTS
from game.render.art.figures.raster import FACINGS, draw
from game.render.art.figures.rig import Rig
from game.render.art.svg import Sprite

_CLOUDS = Clouds()
_DRAWING = threading.Lock()
"""All figures share their points and working memory, so threads take turns."""


@dataclass(frozen=True)
class Stance:
    """One frame of one drawing, whatever its size and team colour."""

    drawing: str
    nation: str
    clip: str = "idle"
    frame: int = 0
    """Wraps round at the clip's length in `FRAME_COUNTS`."""
    facing: int = 0
    """In eighths of a turn: 0 is east and 2 south."""


class Figures:
    """Each call makes a new picture, which the caller may draw on."""

    def sprite(self, stance: Stance, colour: Colour, zoom: float) -> Sprite:
        """The figure and its shadow, at `zoom` pixels to the tile."""
        puppet = LOOKS[stance.drawing][0 if stance.nation == "roman" else -1]
        rig = _rig(puppet, stance.clip, stance.frame % FRAME_COUNTS[stance.clip])
        with _DRAWING:
            return draw(rig, _CLOUDS, stance.facing % FACINGS, zoom, colour, stance.nation)

    def close_up(self, stance: Stance, colour: Colour, size: int) -> pygame.Surface:
        """A square portrait on a clear background."""
        return portrait(stance.drawing, stance.nation, colour, size)


@lru_cache(maxsize=1024)
def _rig(puppet: Puppet, clip: str, frame: int) -> Rig:
    return Rig.of(puppet.posed(clip, frame))
