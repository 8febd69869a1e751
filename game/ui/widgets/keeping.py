"""Parts of a screen that are laid out and drawn again only when they change."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import pygame

from game.ui.widgets.box import Box
from game.ui.widgets.interaction import Host, Interaction
from game.ui.widgets.records import Control, ScrollArea, TextRecord
from game.ui.widgets.strokes import Picture, Step


@dataclass
class _Part:
    """All that one run of a part added to its frame, and what it was drawn from."""

    follows: object
    setting: object
    left: Box
    """What it did not cut from its box."""
    steps: list[Step]
    controls: dict[str, Control]
    texts: list[TextRecord]
    solid: list[pygame.Rect]
    cover: list[pygame.Rect]
    areas: list[ScrollArea]
    hovered: str | None
    pointer: tuple[int, int] | None
    """Where it was, if the part asked."""
    picture: Picture | None = None
    waited: bool = False


class Keeping(Interaction):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._parts: dict[str, _Part] = {}

    def keep(
        self, name: str, box: Box, draw: Callable[[Self, Box], object], follows: object = (), *, may_wait: bool = False
    ) -> None:
        """Calls `draw(ui, box)`, or if nothing has changed repeats what it last did, and cut from the box.

        Every click and key counts as a change, as do the box, the window, the focus and what the pointer does to the
        part. `follows` holds whatever else it shows, as values that compare equal until that changes. With
        `may_wait` a change in those is put off, but never for two frames running.

        Parts may nest. Within one, paint with pygame only through `live`.
        """
        if not self.painting:
            self._parts.clear()
            draw(self, box)
            return
        host, part = self.host, self._parts.get(name)
        # The count of controls is there because like-named ones are numbered.
        setting = (
            host.input.presses, host.keys, self.painter, self._clip, self._interactive, self.focused, self._pressed,
            len(self.controls), box.x, box.y, box.width, box.height,
        )  # fmt: skip
        usable = part and part.setting == setting and self._pointer_leaves_alone(part)
        if part and usable and (part.follows == follows or (may_wait and self._can_wait(part))):
            part.waited = part.follows != follows
            self._repeat(part, box)
            earlier = None
        else:
            earlier = part.picture if part else None
            part = self._parts[name] = self._record(box, draw, follows, setting)
        if self._steps is not None:
            self._steps += part.steps
            return
        part.picture = part.picture or Picture(part.steps, earlier)
        part.picture.paint(self.surface)

    def _can_wait(self, part: _Part) -> bool:
        """Not while a tooltip may be asked for, of something that is gone."""
        return not part.waited and part.hovered is None and not self.focus_visible

    def _pointer_leaves_alone(self, part: _Part) -> bool:
        hovered = self._hovered if self._hovered in part.controls else None
        return hovered == part.hovered and part.pointer in (None, self.host.input.pointer)

    def _repeat(self, part: _Part, box: Box) -> None:
        box.x, box.y, box.width, box.height = part.left.x, part.left.y, part.left.width, part.left.height
        self.controls |= part.controls
        self.texts += part.texts
        self._solid += part.solid
        self._cover += part.cover
        self._areas += part.areas
        self._pointer_reads += part.pointer is not None

    def _record(self, box: Box, draw: Callable[[Self, Box], object], follows: object, setting: object) -> _Part:
        controls, texts, solid, cover, areas = map(
            len, (self.controls, self.texts, self._solid, self._cover, self._areas)
        )
        steps: list[Step] = []
        outer, self._steps, reads = self._steps, steps, self._pointer_reads
        try:
            draw(self, box)
        finally:
            self._steps = outer
        added = dict(list(self.controls.items())[controls:])
        return _Part(
            follows,
            setting,
            box.copy(),
            steps,
            added,
            self.texts[texts:],
            self._solid[solid:],
            self._cover[cover:],
            self._areas[areas:],
            self._hovered if self._hovered in added else None,
            self.host.input.pointer if self._pointer_reads > reads else None,
        )
