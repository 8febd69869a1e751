"""A save's picture."""

import io
from functools import lru_cache

import pygame

from game.ui import theme
from game.ui.widgets import Box, Ui

_PNG = b"\x89PNG\r\n\x1a\n"
_LONGEST_SIDE = 2048


class Thumbnails:
    def __init__(self) -> None:
        self._picture = lru_cache(32)(_covering)

    def draw(self, ui: Ui, box: Box, png: bytes, fallback_icon: str = "save") -> None:
        ui.shape(box, theme.WELL._replace(radius=2, border=theme.LINE))
        if ui.painting and (picture := self._picture(png, ui.pixels(box.inset(1)).size)):
            ui.image(box, picture)
        else:
            ui.icon(box.inset(box.height * 0.28), fallback_icon, theme.FAINT)


def _covering(png: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    """Cropped to fill `size`. None for a picture that is missing or damaged, which is no reason to refuse its save."""
    claimed = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    if not png.startswith(_PNG) or max(claimed) > _LONGEST_SIDE:
        return None
    try:
        picture = pygame.image.load(io.BytesIO(png)).convert(32)
    except pygame.error:
        return None
    return pygame.transform.smoothscale(picture.subsurface(pygame.Rect((0, 0), size).fit(picture.get_rect())), size)
