"""What lies beyond the map's edge."""

import pygame

BEYOND = (24, 20, 18)
FRAME = ((5, (12, 10, 9)), (3, (92, 74, 48)), (1, (30, 24, 18)))


def draw_surround(surface: pygame.Surface, land: pygame.Rect) -> None:
    view = surface.get_rect()
    if land.contains(view):
        return
    inner = land.clip(view)
    surface.fill(BEYOND, (0, 0, view.w, inner.top))
    surface.fill(BEYOND, (0, inner.bottom, view.w, view.h))
    surface.fill(BEYOND, (0, inner.top, inner.left, inner.h))
    surface.fill(BEYOND, (inner.right, inner.top, view.w, inner.h))
    for width, colour in FRAME:
        pygame.draw.rect(surface, colour, inner.inflate(2 * width, 2 * width), width)
