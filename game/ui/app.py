"""The window, the screen stack and the main loop."""

import logging
import math
import os
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from game.content.colours import Colour
from game.storage.errors import StorageError
from game.storage.settings import Settings, load_settings, save_settings
from game.ui import theme
from game.ui.input_state import InputState
from game.ui.keys import Keymap
from game.ui.screen import Screen
from game.ui.screens.dialogs import MessageDialog
from game.ui.sound import Sound
from game.ui.widgets import Ui
from game.ui.widgets.notices import Toast, draw_toasts
from game.ui.widgets.painter import Painter

FRAME_RATE = 60
_LONGEST_FRAME = 0.25
_NAP = 0.025
_MOST_TOASTS = 4
_OVERLAY_SHADE = (100, 94, 90)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_ROUTED_EVENTS = (*_BUTTON_EVENTS, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT)

log = logging.getLogger(__name__)


class NoDisplayError(Exception):
    """There is nowhere to open a window. The message is written for the player."""


def require_display() -> None:
    """SDL falls back on an invisible driver rather than fail; that counts only if it was asked for."""
    advice = "These commands need none: forces, simulate, replay --verify, ladder, check, list and schema."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"There is no display to open a window on ({error}). {advice}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower().split(","):
        raise NoDisplayError(f"There is no display to open a window on. {advice}")


class App:
    """Opens the window on `first`. Raises NoDisplayError if it cannot."""

    def __init__(self, first: Screen, content_dirs: Iterable[Path] = (), size: tuple[int, int] | None = None) -> None:
        require_display()
        pygame.font.init()
        self.content_dirs = list(content_dirs)
        self.screens: list[Screen] = []
        self.toasts: list[Toast] = []
        self.input = InputState()
        self.now = 0.0
        try:
            self.settings, complaints = load_settings()
        except StorageError as error:
            self.settings, complaints = Settings(), [str(error)]
        self.keys = Keymap(self.settings.keys)
        self.sound = Sound(self.settings)
        self.window = pygame.Window("Muster", size or _opening_size(), resizable=True)
        self.window.minimum_size = theme.MIN_SIZE
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        pygame.key.set_repeat(350, 45)
        self.painter = Painter((0, 0), 1)
        self._fit_window()
        self.window.set_icon(self.painter.icon("laurel", 64, theme.GOLD, False))
        self._toast_layer = Ui(self)
        self._layout_stale = True
        self._key_receiver: Screen | None = None
        self._close_question: Screen | None = None
        self.push(first)
        if complaints:
            self.push(MessageDialog("Settings", "\n\n".join(complaints)))

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def running(self) -> bool:
        return bool(self.screens)

    def push(self, screen: Screen) -> None:
        screen.app, screen.ui = self, Ui(self)
        self.screens.append(screen)
        self._layout_stale = True
        screen.entered()

    def pop(self) -> None:
        self._remove_top()
        if self.screens:
            self.top.resumed()

    def replace(self, screen: Screen) -> None:
        self._remove_top()
        self.push(screen)

    def pop_to(self, screen: Screen) -> None:
        """Removes every screen above this one."""
        while self.top is not screen:
            self._remove_top()
        screen.resumed()

    def quit(self) -> None:
        while self.screens:
            self._remove_top()

    def request_close(self) -> None:
        """Quits, unless a screen wants to ask first."""
        before = self.top
        if before is self._close_question:
            return
        if not any(screen.intercept_close() for screen in self.screens[::-1]):
            self.quit()
        elif self.running and self.top is not before:
            self._close_question = self.top

    def _remove_top(self) -> None:
        self._layout_stale = True
        self.screens.pop().left()

    def toast(self, text: str, colour: Colour = theme.GOLD) -> None:
        """Shows a passing message for long enough to read it."""
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others, Toast(text, colour, self.now + min(2.5 + len(text) / 25, 12))][-_MOST_TOASTS:]

    def holding(self, action: str) -> bool:
        """Whether a key bound to the action is down."""
        return any(map(self.input.holds, self.keys.chords(action)))

    def change_settings(self, **changes: Any) -> None:
        """Applies and stores fields of Settings. If they cannot be stored they still apply, and the player is told."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        self.keys = Keymap(self.settings.keys)
        self.sound.set_volumes(self.settings)
        if self.settings.full_screen and not before.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif before.full_screen and not self.settings.full_screen:
            self.window.set_windowed()
        try:
            save_settings(changes, before)
        except StorageError as error:
            self.toast(str(error), theme.BAD)

    def run(self) -> None:
        """Runs until the last screen leaves, and closes the window."""
        try:
            self.step(0)
            self.sound.start()
            clock = pygame.Clock()
            while self.running:
                waking = []
                if not self.top.animating() and not self._layout_stale:
                    waking = self._wait_for_input()
                    self.now += clock.tick(FRAME_RATE) / 1000
                    seconds = 0.0
                else:
                    seconds = min(clock.tick(FRAME_RATE) / 1000, _LONGEST_FRAME)
                self.step(seconds, [*waking, *pygame.event.get()])
        finally:
            self.close()

    def close(self) -> None:
        self.quit()
        self.sound.stop()
        self.window.destroy()

    def _wait_for_input(self) -> list[pygame.Event]:
        deadlines = [toast.expires for toast in self.toasts]
        if self.top.ui.tooltip_due is not None:
            deadlines.append(self.top.ui.tooltip_due)
        if self.top.poll_seconds:
            deadlines.append(self.now + self.top.poll_seconds)
        wake_at = time.monotonic() + min(deadlines, default=math.inf) - self.now
        # pygame.event.wait polls every millisecond, which costs several times as much as these naps.
        while not (events := pygame.event.get()) and time.monotonic() < wake_at:
            time.sleep(_NAP)
        return events

    def step(self, seconds: float = 1 / FRAME_RATE, events: Iterable[pygame.Event] | None = None) -> None:
        """One frame: input (from the queue unless given), update, draw."""
        self.now += seconds
        self.toasts = [toast for toast in self.toasts if toast.expires > self.now]
        try:
            queued = pygame.event.get() if events is None else events
            self._fit_window()
            for event in queued:
                if self.running:
                    self._dispatch(event)
            if self.running:
                self.top.update(seconds)
            if self.running:
                self._draw()
        except Exception as error:
            log.exception("Unexpected error")
            self._layout_stale = True
            if not any(screen.recover(error) for screen in self.screens[::-1]):
                raise

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    def _fit_window(self) -> None:
        size = self.surface.size
        scale = theme.interface_scale(size, self.settings.interface_scale)
        if (size, scale) != (self.painter.size, self.painter.scale):
            self.painter = Painter(size, scale)
            self._layout_stale = True

    def _dispatch(self, event: pygame.Event) -> None:
        if event.type in _BUTTON_EVENTS and event.button in _WHEEL_BUTTONS:
            return  # pygame reports the wheel twice
        self.input.note(event, self.now)
        if event.type == pygame.KEYUP:
            self._key_receiver = None
        elif event.type == pygame.KEYDOWN and not self.input.repeating:
            self._key_receiver = self.top
        elif event.type == pygame.TEXTINPUT and self._key_receiver not in (None, self.top):
            return  # the key that opened a dialog must not also type in it
        if event.type == pygame.QUIT:
            self.request_close()
        elif event.type == pygame.DROPFILE:
            if not any(screen.file_dropped(Path(event.file)) for screen in self.screens[::-1]):
                self.toast("A file cannot be opened from this screen.", theme.WARNING)
        elif event.type == pygame.KEYDOWN and self.top.captures(event):
            if not self.input.repeating:
                self.top.handle(event)
            self._layout_stale = True
        elif self.keys.action(event) == "full_screen":
            if not self.input.repeating:
                self.change_settings(full_screen=not self.settings.full_screen)
        elif event.type in _ROUTED_EVENTS:
            self._route(event)
        else:
            self.top.handle(event)

    def _route(self, event: pygame.Event) -> None:
        """Each event meets the layout that the one before it left, however many arrive in a frame."""
        while self._layout_stale and self.running:
            self._layout_stale = False
            self._lay_out(self.top)
        if not self.running:
            return
        screen = self.top
        if screen.ui.route(event, screen.navigation):
            if screen.ui.delivery:
                self._lay_out(screen)
        elif not (event.type == pygame.KEYDOWN and self.input.repeating):
            screen.handle(event)
        self._layout_stale = True

    def _lay_out(self, screen: Screen) -> None:
        screen.ui.run(screen.draw, self.surface, self.painter, painting=False)

    def _draw(self) -> None:
        self._fit_window()
        self._layout_stale = False
        surface, top = self.surface, self.top
        base = max((index for index, screen in enumerate(self.screens) if not screen.overlay), default=0)
        for screen in self.screens[base:]:
            if screen.overlay:
                surface.fill(_OVERLAY_SHADE, special_flags=pygame.BLEND_RGB_MULT)
            screen.paint(surface)
            screen.ui.run(screen.draw, surface, self.painter, painting=True, interactive=screen is top)
        if self.toasts:
            self._toast_layer.run(
                lambda ui: draw_toasts(ui, self.toasts, top.toast_top),
                surface,
                self.painter,
                painting=True,
                interactive=False,
            )
        self.window.flip()


def _opening_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    return max(theme.MIN_SIZE[0], int(width * 0.85)), max(theme.MIN_SIZE[1], int(height * 0.85))
