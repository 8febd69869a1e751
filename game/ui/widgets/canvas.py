"""Drawing in logical units: panels, text, icons and bars."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import pygame

from game.content.colours import Colour
from game.ui import theme
from game.ui.theme import Skin, TextStyle
from game.ui.widgets.box import Box
from game.ui.widgets.painter import Painter
from game.ui.widgets.records import TextRecord
from game.ui.widgets.strokes import Area, Live, Opaque, Step

Align = Literal["left", "centre", "right"]
_SLACK_BEFORE = {"left": 0, "centre": 0.5, "right": 1}
_CORNER_BITE = 0.3
"""How far into a rectangle a rounded corner reaches, as a share of its radius."""


class Canvas:
    _surface: pygame.Surface
    painter: Painter
    scale: float

    def __init__(self) -> None:
        self.texts: list[TextRecord] = []
        self.painting = False
        self._solid: list[pygame.Rect] = []
        self._cover: list[pygame.Rect] = []
        self._clip = pygame.Rect()
        self._clip_area: Area = (0, 0, 0, 0)
        self._steps: list[Step] | None = None
        """While a kept part is being drawn, its steps so far."""

    def _begin_canvas(self, surface: pygame.Surface, painter: Painter, painting: bool) -> None:
        self._surface, self.painter, self.scale, self.painting = surface, painter, painter.scale, painting
        self.texts, self._solid, self._cover = [], [], []
        self._set_clip(surface.get_rect())

    def _set_clip(self, rect: pygame.Rect) -> None:
        self._clip, self._clip_area = rect, (rect.x, rect.y, rect.width, rect.height)
        self._surface.set_clip(rect if self.painting else (0, 0, 0, 0))

    @property
    def surface(self) -> pygame.Surface:
        if self._steps is not None:
            raise RuntimeError("A kept part is not drawn in every frame, so it must paint through `live`.")
        return self._surface

    def live(self, paint: Live) -> None:
        """Paints with pygame. In a kept part this is called in every frame, so it may show what moves."""
        if self._steps is not None:
            self._steps.append(paint)
        elif self.painting:
            paint(self._surface)

    def _blit(self, picture: pygame.Surface, x: int, y: int) -> None:
        if self._steps is not None:
            self._steps.append((picture, x, y, self._clip_area))
        elif self.painting:
            self._surface.blit(picture, (x, y))

    @property
    def bounds(self) -> Box:
        """The whole window, as a fresh box to cut up."""
        return Box(0, 0, self.painter.size[0] / self.scale, self.painter.size[1] / self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        scale = self.scale
        left, top = round(box.x * scale), round(box.y * scale)
        return pygame.Rect(left, top, round(box.width * scale), round(box.height * scale))

    def logical(self, rect: pygame.Rect) -> Box:
        return Box(rect.x / self.scale, rect.y / self.scale, rect.width / self.scale, rect.height / self.scale)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self._clip
        self._set_clip(outer.clip(self.pixels(box)))
        try:
            yield
        finally:
            self._set_clip(outer)

    def shape(self, box: Box, skin: Skin) -> None:
        """A rounded rectangle that is only decoration. A large radius makes a pill or a disc."""
        if not self.painting:
            return
        rect = self.pixels(box)
        if rect.colliderect(self._clip):
            picture = self.painter.panel(rect.width, rect.height, skin)
            margin = (picture.width - rect.width) // 2
            self._blit(picture, rect.x - margin, rect.y - margin)

    def panel(self, box: Box, skin: Skin = theme.PANEL, padding: float = 14) -> Box:
        """A panel that keeps clicks from what lies behind it. Returns its inside."""
        self._solid.append(self._ground(box, skin))
        return box.inset(padding)

    def _ground(self, box: Box, skin: Skin) -> pygame.Rect:
        """What a panel or a card is drawn on. Returns the pixels that it covers."""
        rect = self.pixels(box)
        if self._steps is not None and skin.opacity == 1:
            rounding = 2 * (int(skin.radius * self.scale * _CORNER_BITE) + 2)
            if min(rect.size) > rounding and (middle := rect.inflate(-rounding, -rounding).clip(self._clip)):
                self._steps.append(Opaque((middle.x, middle.y, middle.width, middle.height)))
        self.shape(box, skin)
        self._cover.append(rect.clip(self._clip))
        return self._cover[-1]

    @property
    def cover(self) -> Sequence[pygame.Rect]:
        """The panels and cards drawn so far."""
        return self._cover

    def fill(self, box: Box, colour: Colour) -> None:
        rect = self.pixels(box).clip(self._clip)
        if self._steps is None:
            self._surface.fill(colour, rect)
        elif rect:
            self._steps.append((colour, 0, 0, (rect.x, rect.y, rect.width, rect.height)))

    def rule(self, box: Box, colour: Colour = theme.LINE) -> None:
        """A hairline through the middle of the box, along its longer side."""
        thickness = max(1, 1 / self.scale)
        self.fill(box.centred(height=thickness) if box.width >= box.height else box.centred(thickness), colour)

    def icon(self, box: Box, name: str, colour: Colour | None = theme.PARCHMENT, *, dimmed: bool = False) -> None:
        """An icon by name, or any other art by a path such as `ui/logo`. `colour` stands in for the team colour."""
        rect = self.pixels(box)
        if self.painting and rect.colliderect(self._clip):
            picture = self.painter.icon(name, min(rect.size), colour, dimmed)
            self._blit(picture, *picture.get_rect(center=rect.center).topleft)

    def image(self, box: Box, picture: pygame.Surface) -> None:
        """Centres a picture, unscaled. Make it at `ui.pixels(box).size` and keep it, unchanged."""
        self._blit(picture, *picture.get_rect(center=self.pixels(box).center).topleft)

    def progress(self, box: Box, share: float, colour: Colour = theme.GOLD) -> None:
        self.shape(box, theme.WELL._replace(radius=box.height / 2))
        # Clipping one full-length bar keeps a moving value out of the picture cache.
        with self.clipped(Box(box.x, box.y, box.width * min(max(share, 0), 1), box.height)):
            self.shape(box, Skin(colour, theme.mix(colour, theme.INK, 0.3), colour, box.height / 2, border_width=0))

    def text_width(self, text: str, style: TextStyle = theme.BODY) -> float:
        """A width that the text is sure to fit."""
        return (self.painter.width(text, style) + 1) / self.scale

    def shortened(self, text: str, width: float, style: TextStyle = theme.BODY) -> str:
        """The first words that fit, for a glimpse of something that is shown whole elsewhere."""
        if self.text_width(text, style) <= width:
            return text
        lines = self.painter.wrap(text[:200], style, round((width - self.text_width("…", style) - 2) * self.scale))
        return lines[0].rstrip(",:;") + "…" if lines else ""

    def text_height(self, text: str, width: float, style: TextStyle = theme.BODY) -> float:
        """The height that `paragraph` needs."""
        return len(self.painter.wrap(text, style, round(width * self.scale))) * style.line_height

    def text(
        self, box: Box, text: str, style: TextStyle = theme.BODY, colour: Colour | None = None, align: Align = "left"
    ) -> float:
        """One line, centred in height. If too long it ends in an ellipsis, and shows whole under the pointer.

        Returns the width used.
        """
        rect = self.pixels(box)
        picture, cut = self.painter.line(text, style, colour or style.colour, rect.width)
        width, height = picture.size
        left = rect.x + int((rect.width - width) * _SLACK_BEFORE[align])
        self._blit(picture, left, rect.y + (rect.height - height) // 2)
        ink_height = int(style.size * self.scale)
        ink = pygame.Rect(left, rect.y + (rect.height - ink_height) // 2, width, ink_height)
        cut = cut or box.height < style.size - 0.5
        if text and (cut or ink.colliderect(self._clip)):
            self.texts.append(TextRecord(text, ink.clip(self._clip), cut))
        return width / self.scale

    def paragraph(
        self, box: Box, text: str, style: TextStyle = theme.BODY, colour: Colour | None = None, align: Align = "left"
    ) -> float:
        """Wrapped text from the top of the box, with an ellipsis if it runs out of room. Returns the height used."""
        lines = self.painter.wrap(text, style, round(box.width * self.scale))
        room = max(1, int(box.height / style.line_height + 0.01))
        if len(lines) > room:
            lines = (*lines[: room - 1], " ".join(lines[room - 1 :]) + " …")
        for index, line in enumerate(lines):
            row = Box(box.x, box.y + index * style.line_height, box.width, style.line_height)
            if self._clip.top <= row.bottom * self.scale and row.y * self.scale <= self._clip.bottom:
                self.text(row, line, style, colour, align)
        return len(lines) * style.line_height

    def key_badge(self, row: Box, label: str) -> None:
        """A key cap, cut from the right end of `row`."""
        cap = row.cut_right(max(17, self.text_width(label, theme.CAPTION) + 8), gap=6).centred(height=17)
        self.shape(cap, theme.WELL._replace(radius=4, border=theme.LINE))
        self.text(cap, label, theme.CAPTION, theme.GOLD, "centre")

    def section(self, box: Box, title: str) -> None:
        """A small capital heading with a line running on from it."""
        row = box.copy()
        row.cut_left(self.text(row, title.upper(), theme.CAPTION, theme.GOLD), gap=10)
        if row.width > row.height:
            self.rule(row)

    def page(self, title: str, subtitle: str = "", max_width: float = 1400) -> Box:
        """The heading of a full screen. Returns the room under it: 976×550 at the least."""
        page = self.bounds.inset(24, 16)
        page = page.centred(min(page.width, max_width))
        header = page.cut_top(46, gap=12)
        header.cut_left(self.text(header, title, theme.TITLE), gap=18)
        header = header.moved(0, 4)
        if subtitle:
            header.cut_left(self.text(header, subtitle, theme.BODY, theme.MUTED), gap=18)
        if self.painting and header.width > 80:
            self.image(header, self.painter.meander(self.pixels(header).width))
        return page
