"""The pointer and the keys as of the event being handled, which polling cannot give when a frame has several."""

from math import dist

import pygame

from game.ui.keys import CTRL, key_name

_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 6


class InputState:
    def __init__(self) -> None:
        self.pointer = (-1, -1)
        self.pointer_inside = False
        self.window_focused = True
        self.double_click = False
        self.repeating = False
        self._modifiers = 0
        self._held: dict[int, str] = {}
        self._last_click: tuple[float, tuple[int, int]] | None = None

    @property
    def shift(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_SHIFT)

    @property
    def alt(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_ALT)

    @property
    def ctrl(self) -> bool:
        """Ctrl, or Cmd on a Mac."""
        return bool(self._modifiers & CTRL)

    def holds(self, chord: str) -> bool:
        return chord.rpartition("+")[2] in self._held.values() and (self.ctrl or "ctrl+" not in chord)

    def note(self, event: pygame.Event, now: float) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self.pointer_inside = event.pos, True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._note_click(now)
        elif event.type == pygame.KEYDOWN:
            self.repeating = event.key in self._held
            self._held[event.key] = key_name(event)
            self._modifiers = event.mod
        elif event.type == pygame.KEYUP:
            self._held.pop(event.key, None)
            self._modifiers = event.mod
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer_inside = False
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.window_focused = True
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.window_focused, self._modifiers = False, 0
            self._held.clear()

    def _note_click(self, now: float) -> None:
        last = self._last_click
        self.double_click = bool(
            last and now - last[0] <= _DOUBLE_CLICK_SECONDS and dist(last[1], self.pointer) <= _DOUBLE_CLICK_PIXELS
        )
        self._last_click = None if self.double_click else (now, self.pointer)
