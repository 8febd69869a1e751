"""Drawing that is written down, and painted again and again at little more than the cost of a copy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.content.colours import Colour

Area = tuple[int, int, int, int]
Stroke = tuple[pygame.Surface | Colour, int, int, Area]
"""A picture, its corner and the area that it is clipped to; or a colour that fills the area."""


@dataclass
class Opaque:
    """The strokes that follow begin by covering this area completely."""

    area: Area


Live = Callable[[pygame.Surface], object]
Step = Stroke | Opaque | Live


def paint(surface: pygame.Surface, strokes: Iterable[Stroke]) -> None:
    outer, current = surface.get_clip(), None
    for source, x, y, clip in strokes:
        if clip != current:
            surface.set_clip(current := clip)
        if isinstance(source, tuple):
            surface.fill(source, clip)
        else:
            surface.blit(source, (x, y))
    surface.set_clip(outer)


class _Sheet:
    """One panel's strokes. What they leave on its opaque middle is copied from the window, and stands for them."""

    def __init__(self, strokes: list[Stroke], middle: Area | None) -> None:
        self.strokes, self.middle = strokes, middle
        self._short_cut: list[Stroke] | None = None

    def paint(self, surface: pygame.Surface) -> None:
        paint(surface, self._short_cut or self.strokes)
        if self._short_cut is None and self.middle:
            copy = surface.subsurface(self.middle).copy()
            self._short_cut = [(copy, *self.middle[:2], self.middle), *self._round_about(self.middle)]

    def _round_about(self, area: Area) -> Iterable[Stroke]:
        """The parts of the strokes that lie outside the area, such as shadows and rounded corners."""
        middle, far = pygame.Rect(area), 1 << 14
        sides = (
            (0, 0, far, middle.top),
            (0, middle.bottom, far, far),
            (0, middle.top, middle.left, middle.height),
            (middle.right, middle.top, far, middle.height),
        )
        for source, x, y, clip in self.strokes:
            reach = pygame.Rect(clip) if isinstance(source, tuple) else source.get_rect(x=x, y=y).clip(clip)
            for part in () if middle.contains(reach) else filter(None, map(reach.clip, sides)):
                area = part.x, part.y, part.width, part.height
                if isinstance(source, pygame.Surface) and source.get_flags() & pygame.RLEACCELOK:
                    yield _cut_out(source, part.x - x, part.y - y, *part.size), part.x, part.y, area
                else:
                    yield source, x, y, area


@lru_cache(512)
def _cut_out(picture: pygame.Surface, *area: int) -> pygame.Surface:
    """A clipped blit of a run-length packed picture reads through all of it, so a thin strip is worth its own."""
    # Not by `subsurface`, which for a packed picture points at pixels that have been freed.
    strip = pygame.Surface(area[2:], pygame.SRCALPHA, picture)
    strip.blit(picture, (0, 0), area, pygame.BLEND_RGBA_MAX)
    strip.set_alpha(255, pygame.RLEACCEL)
    return strip


class Picture:
    """Steps that are ready to paint. A panel whose strokes are those of the `earlier` picture is not drawn again."""

    def __init__(self, steps: list[Step], earlier: "Picture | None") -> None:
        known = earlier._sheets if earlier else {}
        self._sheets: dict[Area | None, _Sheet] = {}
        self._painters: list[Live] = []
        strokes: list[Stroke] = []
        middle: Area | None = None
        for step in [*steps, None]:
            if isinstance(step, tuple):
                strokes.append(step)
                continue
            if strokes:
                sheet = known.get(middle)
                self._sheets[middle] = sheet if sheet and sheet.strokes == strokes else _Sheet(strokes, middle)
                self._painters.append(self._sheets[middle].paint)
            strokes, middle = [], step.area if isinstance(step, Opaque) else None
            if callable(step):
                self._painters.append(step)

    def paint(self, surface: pygame.Surface) -> None:
        for painter in self._painters:
            painter(surface)
