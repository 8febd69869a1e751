"""What a frame remembers about its controls and text. Input is routed by these records, and tests read them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import pygame

from game.ui.widgets.box import Point


@dataclass(frozen=True)
class Tooltip:
    """`cost` maps icon names to amounts; those also named in `lacking` are marked as short."""

    title: str = ""
    lines: Sequence[str] = ()
    cost: Mapping[str, int] = field(default_factory=dict)
    lacking: Collection[str] = ()


Hint = Tooltip | str | Callable[[], Tooltip] | None
"""A function is called only while its tooltip shows."""


@dataclass(slots=True)
class ScrollArea:
    """`offset` and `limit` are in logical units."""

    rect: pygame.Rect
    offset: float = 0
    limit: float = 0

    def move(self, distance: float) -> None:
        self.offset = min(max(self.offset + distance, 0), self.limit)


@dataclass(slots=True)
class Control:
    """`rect` is in pixels; `visible` is the part of it that is not scrolled away."""

    id: str
    label: str
    rect: pygame.Rect
    visible: pygame.Rect
    disabled: str
    tooltip: Hint
    key: str | None
    focusable: bool
    primary: bool
    uses: Collection[int]
    typing: bool
    area: ScrollArea | None

    @property
    def enabled(self) -> bool:
        return not self.disabled


@dataclass(slots=True)
class TextRecord:
    text: str
    rect: pygame.Rect
    cut: bool


@dataclass(slots=True)
class Response:
    """What happened to a control. `drag` is the pointer, in logical units, from press to release."""

    id: str
    hovered: bool = False
    focused: bool = False
    drag: Point | None = None
    clicked: bool = False
    double_clicked: bool = False
    right_clicked: bool = False
    key: int | None = None
    typed: str = ""
