"""Cached pictures of panels, text and icons, in pixels."""

import re
from bisect import bisect_right
from functools import lru_cache

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.fonts import load_font
from game.render.art.svg import load_svg
from game.ui.theme import GOLD, Skin, TextStyle

_LONGEST_LINE = 600  # characters; more than any window shows, so that measuring a huge name stays quick


def printable(text: str) -> str:
    """One line of text without the characters that fonts refuse or draw as boxes."""
    if text.isprintable():
        return text
    return "".join(character for character in re.sub(r"\s", " ", text) if character.isprintable())


class Painter:
    """Serves one window size and interface scale; a change of either takes a new painter."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.size = size
        self.scale = scale
        self.font = lru_cache(64)(self._font)
        self.line = lru_cache(2048)(self._line)
        self.width = lru_cache(2048)(self._width)
        self.wrap = lru_cache(1024)(self._wrap)
        self.panel = lru_cache(384)(self._panel)
        self.icon = lru_cache(512)(self._icon)
        self.faded = lru_cache(64)(faded)
        self.meander = lru_cache(8)(self._meander)
        self.backdrop = lru_cache(1)(self._backdrop)

    def _font(self, face: str, size: float) -> pygame.Font:
        return load_font(face, max(1, round(size * self.scale)))

    def _width(self, text: str, style: TextStyle) -> int:
        return self.font(style.face, style.size).size(printable(text)[:_LONGEST_LINE])[0]

    def _line(self, text: str, style: TextStyle, colour: Colour, width: int) -> tuple[pygame.Surface, bool]:
        """The text in at most `width` pixels, and whether that took an ellipsis."""
        font = self.font(style.face, style.size)
        text = printable(text)[:_LONGEST_LINE]
        cut = font.size(text)[0] > width
        if cut:
            text = text[: _fitting(font, text, width - font.size("…")[0])].rstrip() + "…"
        return font.render(text if font.size(text)[0] else " ", True, colour), cut

    def _wrap(self, text: str, style: TextStyle, width: int) -> tuple[str, ...]:
        font = self.font(style.face, style.size)
        lines = []
        for paragraph in text.splitlines():
            rest = printable(paragraph).rstrip()
            while font.size(head := rest[:_LONGEST_LINE])[0] > width or head != rest:
                end = max(1, _fitting(font, head, width))
                space = rest.rfind(" ", 0, end + 1)
                end = space if space > 0 else rest.rfind("_", 0, end) + 1 or end
                lines.append(rest[:end])
                rest = rest[end:].lstrip()
            lines.append(rest)
        return tuple(lines)

    def _icon(self, name: str, size: int, colour: Colour | None, dimmed: bool) -> pygame.Surface:
        picture = load_svg(name if "/" in name else f"icons/{name}", (size, size), colour)
        return faded(picture) if dimmed else _packed(picture.convert_alpha())

    def _panel(self, width: int, height: int, skin: Skin) -> pygame.Surface:
        """A panel with room for its shadow all round. Only the ends are computed; the middle is stretched."""
        margin = round(skin.shadow * self.scale * 1.5)
        radius = min(skin.radius * self.scale, width / 2, height / 2)
        corner = int(radius + skin.border_width * self.scale) + margin + 2
        narrow = _shade(min(width, 2 * corner + 1), height, margin, radius, skin, self.scale)
        if width <= 2 * corner + 1:
            return _packed(narrow)
        end, (full_width, full_height) = margin + corner, (width + 2 * margin, height + 2 * margin)
        panel = pygame.transform.scale(narrow.subsurface(end, 0, 1, full_height), (full_width, full_height))
        for target, source in ((0, 0), (full_width - end, end + 1)):
            panel.fill((0, 0, 0, 0), (target, 0, end, full_height))
            panel.blit(narrow, (target, 0), (source, 0, end, full_height), pygame.BLEND_RGBA_MAX)
        return _packed(panel)

    def _meander(self, width: int) -> pygame.Surface:
        """A Greek key border, flush right."""
        pattern = ("########..", "#......#..", "#..###.#..", "#..#...#..", "#..#####..", "#.........", "##########")
        dot = max(1, round(1.6 * self.scale))
        border = pygame.Surface((width, len(pattern) * dot), pygame.SRCALPHA)
        marks = [(x, y) for y, row in enumerate(pattern) for x, mark in enumerate(row) if mark == "#"]
        period = len(pattern[0]) * dot
        for left in range(width % period, width, period):
            for x, y in marks:
                border.fill((*GOLD, 14 + 56 * (width - left) // width), (left + x * dot, y * dot, dot, dot))
        return border

    def _backdrop(self) -> pygame.Surface:
        """Dark leather, lit from above."""
        across, down = np.meshgrid(np.linspace(-1, 1, 96), np.linspace(0, 1, 54), indexing="ij")
        light = np.exp(-1.1 * across**2 - 1.9 * down**2)[..., None]
        glow = pygame.surfarray.make_surface(np.array([13, 10, 9]) + light * np.array([50, 29, 17]))
        backdrop = pygame.Surface(self.size)
        backdrop.blit(pygame.transform.smoothscale(glow.convert(32), self.size))
        specks = np.random.default_rng(1).integers(0, 5, (256, 256, 1))
        grain = pygame.surfarray.make_surface(specks.repeat(3, axis=2)).convert(backdrop)
        tiles = [(grain, (x, y)) for x in range(0, self.size[0], 256) for y in range(0, self.size[1], 256)]
        backdrop.fblits(tiles, pygame.BLEND_RGB_ADD)
        return backdrop


def faded(picture: pygame.Surface) -> pygame.Surface:
    """A picture as it looks on a disabled control."""
    grey = pygame.transform.grayscale(picture)
    grey.set_alpha(105)
    return grey


def _packed(picture: pygame.Surface) -> pygame.Surface:
    """Run-length packing lets a blit copy the opaque runs and skip the clear ones."""
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture


def _fitting(font: pygame.Font, text: str, width: int) -> int:
    """How many leading characters fit in `width` pixels."""
    return bisect_right(range(1, len(text) + 1), width, key=lambda count: font.size(text[:count])[0])


def _shade(width: int, height: int, margin: int, radius: float, skin: Skin, scale: float) -> pygame.Surface:
    """Shades by each pixel's distance from the rounded outline, which anti-aliases the edge."""
    across = np.arange(width + 2 * margin, dtype=np.float32)[None, :] + 0.5 - margin - width / 2
    down = np.arange(height + 2 * margin, dtype=np.float32)[:, None] + 0.5 - margin - height / 2

    def distance(drop: float = 0) -> np.ndarray:
        x, y = np.abs(across) - width / 2 + radius, np.abs(down - drop) - height / 2 + radius
        return np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius

    def within(distances: np.ndarray) -> np.ndarray:
        return np.clip(0.5 - distances, 0, 1)[..., None]

    border = max(1, round(skin.border_width * scale)) if skin.border_width else 0
    edge = distance()
    whole, inside = within(edge), within(edge + border)
    top, bottom, rim, shade = np.array([skin.top, skin.bottom, skin.border, skin.shadow_colour], np.float32)
    fill = top + (bottom - top) * np.clip(down / height + 0.5, 0, 1)[..., None]
    if skin.sheen:
        fill = fill + (255 - fill) * skin.sheen * (1 - within(distance(max(1, round(scale))) + border))
    colour = fill * inside * skin.opacity + rim * (whole - inside)
    alpha = inside * skin.opacity + whole - inside
    if margin:
        blur = margin / 1.5
        drop = blur / 3 if skin.shadow_colour == (0, 0, 0) else 0
        shadow = (np.clip(1 - distance(drop) / blur, 0, 1) ** 2 * 0.45)[..., None] * (1 - whole)
        colour, alpha = colour + shade * shadow, alpha + shadow
    pixels = np.concatenate([colour / np.maximum(alpha, 1e-4), alpha * 255], axis=2).round().astype(np.uint8)
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGBA").convert_alpha()
