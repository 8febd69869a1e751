"""Turns the SVG art into surfaces, painted in a team's colour."""

import io
import re

import pygame

from game.content.colours import Colour
from game.paths import bundled_root

_PLACEHOLDERS = re.compile("#ff00ff|#aa00aa|#ff88ff", re.IGNORECASE)

Sprite = tuple[pygame.Surface, tuple[int, int]]
"""A picture, and the pixel in it that stands on the ground."""
SOLID = 170
"""A pixel with no more alpha than this is shadow, or can be seen through."""


def read_svg(name: str) -> str:
    """The text of a picture, named relative to `assets/art` with no extension."""
    return (bundled_root() / "assets" / "art" / f"{name}.svg").read_text(encoding="utf-8")


def load_svg(name: str, size: tuple[int, int], team_colour: Colour | None = None) -> pygame.Surface:
    """A bundled picture, drawn as `render_svg` draws it. Nothing is cached."""
    return render_svg(read_svg(name), size, team_colour)


def render_svg(text: str, size: tuple[int, int], team_colour: Colour | None = None) -> pygame.Surface:
    """A surface of exactly `size`, with the picture as large as fits, in the middle.

    The team colour replaces #ff00ff, its shade #aa00aa and its highlight #ff88ff.
    """
    if team_colour is not None:
        text = _paint(text, team_colour)
    size = (max(1, size[0]), max(1, size[1]))
    picture = pygame.image.load_sized_svg(io.BytesIO(text.encode()), size)
    if picture.get_size() == size:
        return picture
    canvas = pygame.Surface(size, pygame.SRCALPHA)
    canvas.blit(picture, picture.get_rect(center=canvas.get_rect().center))
    return canvas


def _paint(text: str, team_colour: Colour) -> str:
    colour = pygame.Color(team_colour)
    paints = {"#ff00ff": colour, "#aa00aa": colour.lerp("black", 0.36), "#ff88ff": colour.lerp("white", 0.38)}
    codes = {placeholder: f"#{paint.r:02x}{paint.g:02x}{paint.b:02x}" for placeholder, paint in paints.items()}
    return _PLACEHOLDERS.sub(lambda found: codes[found.group().lower()], text)


def opaque_surface(size: tuple[int, int]) -> pygame.Surface:
    """With rows of an odd length in memory, as SDL copies aligned ones past the cache, at a quarter of the speed."""
    return pygame.Surface((size[0] | 1, size[1]), 0, 32).subsurface((0, 0), size)
