"""Cards: things that are only there to be read."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from game.ui import theme
from game.ui.theme import Skin
from game.ui.widgets.box import Box
from game.ui.widgets.keeping import Keeping

FADED = 0.22
"""A card's opacity under the pointer."""


class Cards(Keeping):
    @contextmanager
    def card(self, box: Box, skin: Skin = theme.HUD, padding: float = 8) -> Iterator[Box]:
        """Like a panel, but the pointer goes through it to what lies behind, and it fades to show what that is.

        Controls on it work as ever, and do not fade. Yields its inside.
        """
        rect, before = self.pixels(box).clip(self._clip), len(self.controls)
        margin = 2 * round(skin.shadow * self.scale * 1.5)
        reach = rect.inflate(margin, margin).clip(self._clip)
        controls: list[pygame.Rect] = []
        behind: list[pygame.Surface] = []

        def look_behind(surface: pygame.Surface) -> None:
            held = self.host.input
            pointed_at = self._interactive and held.pointer_inside and rect.collidepoint(held.pointer)
            if pointed_at and not any(control.collidepoint(held.pointer) for control in controls):
                behind.append(surface.subsurface(reach).copy())

        def fade(surface: pygame.Surface) -> None:
            if behind:
                spared = [(surface.subsurface(control).copy(), control) for control in controls if control]
                behind[0].set_alpha(round(255 * (1 - FADED)))
                surface.blits([(behind.pop(), reach), *spared])

        self.live(look_behind)
        self._ground(box, skin)
        yield box.inset(padding)
        controls += [control.visible for control in list(self.controls.values())[before:]]
        self.live(fade)
