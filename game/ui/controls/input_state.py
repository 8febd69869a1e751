"""The pointer and the keys as of the event being handled, which polling cannot give when a frame has several."""

from math import dist

import pygame

from game.ui.controls.keyboard import has_ctrl, is_modifier, key_names

_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 6
_REPEAT_DELAY = 0.35
_REPEAT_INTERVAL = 0.045


class InputState:
    def __init__(self) -> None:
        self.pointer = (-1, -1)
        self.pointer_inside = False
        self.window_focused = True
        self.double_click = False
        self.repeating = False
        self.presses = 0
        """Counts the events that may change what a screen shows: all but the pointer's moves and a key's repeats."""
        self._modifiers = 0
        self.repeat_due: float | None = None
        self._last_press: pygame.Event | None = None
        self._held: dict[int, tuple[str, ...]] = {}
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
        return has_ctrl(self._modifiers)

    def holds(self, chord: str) -> bool:
        name = chord.rpartition("+")[2]
        return any(name in names for names in self._held.values()) and (self.ctrl or "ctrl+" not in chord)

    def repeat(self, now: float) -> pygame.Event | None:
        """The held key's press again, if that is due. Ask once a frame, after noting the frame's events.

        pygame's own repeats come from a timer, which runs on through a slow frame though the key is already up.
        """
        if self._last_press is None or self.repeat_due is None or now < self.repeat_due:
            return None
        return pygame.Event(pygame.KEYDOWN, self._last_press.dict | {"mod": self._modifiers})

    def note(self, event: pygame.Event, now: float) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer, self.pointer_inside = event.pos, True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._note_click(now)
        elif event.type == pygame.KEYDOWN:
            self.repeating = event.key in self._held
            self._held[event.key] = key_names(event)
            self._last_press = event
            wait = _REPEAT_INTERVAL if self.repeating else _REPEAT_DELAY
            self.repeat_due = None if is_modifier(event) else now + wait
            self._modifiers = event.mod
        elif event.type == pygame.KEYUP:
            self._held.pop(event.key, None)
            if self._last_press and self._last_press.key == event.key:
                self.repeat_due = None
            self._modifiers = event.mod
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer_inside = False
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self.window_focused = True
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.window_focused, self._modifiers, self.repeat_due = False, 0, None
            self._held.clear()
        self.presses += event.type != pygame.MOUSEMOTION and not (event.type == pygame.KEYDOWN and self.repeating)

    def _note_click(self, now: float) -> None:
        last = self._last_click
        self.double_click = bool(
            last and now - last[0] <= _DOUBLE_CLICK_SECONDS and dist(last[1], self.pointer) <= _DOUBLE_CLICK_PIXELS
        )
        self._last_click = None if self.double_click else (now, self.pointer)
