"""What lies beyond the map's edge: a bronze frame, and banks of cloud."""

from functools import cache

import numpy as np
import pygame

from game.render.art.svg import opaque_surface, render_svg
from game.render.ground.fields import lit
from game.render.ground.noise import clouds
from game.render.ground.paints import Gradient

CLOUD_PIXELS = 320
"""Small enough to stay in the processor's cache."""
FRAME_PIXELS = 20
KEYS_IN_A_STRIP = 16
DARK_BRONZE, BRONZE, BRIGHT_BRONZE = "#2c241b", "#8a7044", "#b89a60"


class Surround:
    """Everything is opaque and drawn beforehand, so it costs what filling the same pixels would."""

    def __init__(self) -> None:
        self._cloud, self._across, self._corner = _cloud(), _frame_strip(), _frame_corner()
        self._down = pygame.transform.rotate(self._across, 90)

    def draw(self, surface: pygame.Surface, land: pygame.Rect) -> None:
        """Fills all of the surface that is not `land`."""
        view = surface.get_clip()
        if land.contains(view):
            return
        framed = land.inflate(2 * FRAME_PIXELS, 2 * FRAME_PIXELS)
        for area in _bands(view.union(framed), framed):
            _tile(surface, self._cloud, area, land.topleft)
        for area, strip in zip(_bands(framed, land), (self._across, self._across, self._down, self._down), strict=True):
            _tile(surface, strip, area, area.topleft)
        for x in (framed.left, land.right):
            for y in (framed.top, land.bottom):
                surface.blit(self._corner, (x, y))


def _bands(outer: pygame.Rect, inner: pygame.Rect) -> list[pygame.Rect]:
    """Above, below, left and right of the inner one."""
    return [
        pygame.Rect(outer.left, outer.top, outer.w, inner.top - outer.top),
        pygame.Rect(outer.left, inner.bottom, outer.w, outer.bottom - inner.bottom),
        pygame.Rect(outer.left, inner.top, inner.left - outer.left, inner.h),
        pygame.Rect(inner.right, inner.top, outer.right - inner.right, inner.h),
    ]


def _tile(surface: pygame.Surface, picture: pygame.Surface, area: pygame.Rect, origin: tuple[int, int]) -> None:
    clip = surface.get_clip()
    if shown := area.clip(clip):
        columns = range(shown.left - (shown.left - origin[0]) % picture.width, shown.right, picture.width)
        rows = range(shown.top - (shown.top - origin[1]) % picture.height, shown.bottom, picture.height)
        surface.set_clip(shown)
        surface.fblits([(picture, (x, y)) for y in rows for x in columns])
        surface.set_clip(clip)


@cache
def _cloud() -> pygame.Surface:
    random, shape = np.random.default_rng(3), (CLOUD_PIXELS, CLOUD_PIXELS)
    billows = clouds(random, shape, {160: 0.15})
    for size in (80, 40, 20, 10):
        billows += np.hypot(clouds(random, shape, {size: 1}), 0.22) * (size / 128) ** 1.3
    shine = billows - billows.mean() + 9 * lit(np.pad(billows, 1, "wrap"))[1:-1, 1:-1]
    return _opaque(Gradient((-1, (38, 44, 50), 1), (0, (50, 57, 62), 1), (1.2, (78, 83, 84), 1)).picture(shine))


def _frame_strip() -> pygame.Surface:
    """A Greek key between two beads."""
    length = 15 * KEYS_IN_A_STRIP
    keys = "".join(f"M{x} 14.5h2.5v-9h9v6h-3v-3h-3v6h9.5" for x in range(0, length, 15))
    return _plaque(
        length,
        f'<path d="M0 2h{length}M0 18h{length}" stroke="{BRONZE}" stroke-width="2"/>'
        f'<path d="M0 1.5h{length}M0 17.5h{length}" stroke="{BRIGHT_BRONZE}"/>'
        f'<path d="{keys}" fill="none" stroke="{BRONZE}" stroke-width="1.3"/>',
    )


def _frame_corner() -> pygame.Surface:
    return _plaque(
        FRAME_PIXELS,
        f'<rect x="2" y="2" width="16" height="16" fill="none" stroke="{BRIGHT_BRONZE}" stroke-width="2"/>'
        f'<circle cx="10" cy="10" r="4.5" fill="{BRONZE}"/><circle cx="9" cy="9" r="2" fill="{BRIGHT_BRONZE}"/>',
    )


def _plaque(length: int, shapes: str) -> pygame.Surface:
    ground = f'<rect width="{length}" height="{FRAME_PIXELS}" fill="{DARK_BRONZE}"/>'
    text = f'<svg viewBox="0 0 {length} {FRAME_PIXELS}">{ground}{shapes}</svg>'
    return _opaque(render_svg(text, (length, FRAME_PIXELS)))


def _opaque(picture: pygame.Surface) -> pygame.Surface:
    copy = opaque_surface(picture.size)
    copy.blit(picture)
    return copy
