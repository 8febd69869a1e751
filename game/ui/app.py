"""The screen stack and the main loop."""

import logging
import math
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game.content.colours import Colour
from game.storage.errors import StorageError
from game.storage.settings import Settings, load_settings, save_settings
from game.ui import theme
from game.ui.controls.input_state import InputState
from game.ui.controls.keyboard import forget_layout
from game.ui.controls.keys import ACTION_IDS, Keymap, binding_complaints
from game.ui.router import Router
from game.ui.shell.background import ANNOUNCEMENT
from game.ui.shell.desktop import DesktopWindow, require_display
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.routes import Routes
from game.ui.shell.screen import Screen
from game.ui.shell.termination import Termination
from game.ui.sound import NO_DEVICE, Sound
from game.ui.widgets import Ui
from game.ui.widgets.notices import Toast, draw_toasts
from game.ui.widgets.painter import Painter

if TYPE_CHECKING:
    from game.content.scenario import Source

FRAME_RATE = 60
_LONGEST_FRAME = 0.25
_NAP = 0.025
_MOST_TOASTS = 4
_OVERLAY_SHADE = (100, 94, 90)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_ROUTED_EVENTS = (*_BUTTON_EVENTS, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT)

log = logging.getLogger(__name__)


class App:
    """Opens the window on `first`. Raises NoDisplayError if it cannot."""

    def __init__(
        self,
        first: Screen,
        content_dirs: Iterable[Path] = (),
        size: tuple[int, int] | None = None,
        override: "Source | None" = None,
    ) -> None:
        require_display()
        self._termination = Termination()
        pygame.font.init()
        self.content_dirs = list(content_dirs)
        self.override = override
        """The file given with `--rules`, for whatever the menus start."""
        self.go: Routes = Router(self)
        self.screens: list[Screen] = []
        self.toasts: list[Toast] = []
        self.input = InputState()
        self.now = 0.0
        try:
            self.settings, complaints = load_settings(ACTION_IDS)
        except StorageError as error:
            self.settings, complaints = Settings(), [str(error)]
        self.keys = Keymap(self.settings.keys)
        self.sound = Sound(self.settings)
        self.window = DesktopWindow(self.settings, size)
        self.painter = Painter((0, 0), 1)
        self._fit_window()
        self.window.set_icon(self.painter.icon("laurel", 64, theme.GOLD, False))
        self._toast_layer = Ui(self)
        self._layout_stale = True
        self._key_receiver: Screen | None = None
        self._close_question: Screen | None = None
        self.push(first)
        if complaints := complaints + binding_complaints(self.settings.keys):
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

    def _keep_and_quit(self) -> None:
        for screen in self.screens[::-1]:
            try:
                screen.keep_before_exit()
            except Exception:
                log.exception("%s could not keep its state", type(screen).__name__)
        self.quit()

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
        self.window.fill_screen(self.settings.full_screen)
        try:
            save_settings(changes, before)
        except StorageError as error:
            self.toast(str(error), theme.BAD)

    def run(self) -> None:
        """Runs until the last screen leaves, and closes the window."""
        try:
            self.step(0)
            self.sound.start()
            if self.sound.no_device:
                self.toast(NO_DEVICE, theme.MUTED)
                self._layout_stale = True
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
        self.go.close()
        if shape := self.window.reshaped():
            self.change_settings(**shape)
        self.sound.stop()
        self.window.destroy()
        self._termination.stop_listening()

    def _wait_for_input(self) -> list[pygame.Event]:
        deadlines = [toast.expires for toast in self.toasts]
        deadlines += [due for due in (self.top.ui.tooltip_due, self.input.repeat_due) if due is not None]
        if self.top.poll_seconds:
            deadlines.append(self.now + self.top.poll_seconds)
        wake_at = time.monotonic() + min(deadlines, default=math.inf) - self.now
        # pygame.event.wait polls every millisecond, which costs several times as much as these naps.
        while not (events := pygame.event.get()) and time.monotonic() < wake_at and not self._termination.requested:
            time.sleep(_NAP)
        return events

    def step(self, seconds: float = 1 / FRAME_RATE, events: Iterable[pygame.Event] | None = None) -> None:
        """One frame: input (from the queue unless given), update, draw."""
        if self._termination.requested:
            self._keep_and_quit()
            return
        self.now += seconds
        self.toasts = [toast for toast in self.toasts if toast.expires > self.now]
        try:
            queued = pygame.event.get() if events is None else list(events)
            self.window.note_shape(queued)
            self._fit_window()
            for event in queued:
                if self.running:
                    self._dispatch(self.window.in_pixels(event))
            if self.running and (repeat := self.input.repeat(self.now)):
                self._dispatch(repeat)
            if self.running:
                self.top.update(seconds)
            if self.running:
                self._draw()
            if self.running:
                self.window.take_text_in(self.top.ui.text_field_in_focus)
                pygame.display.set_allow_screensaver(not (self.top.keeps_display_awake and self.top.animating()))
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
        scale = theme.interface_scale(size, self.settings.interface_scale, self.window.density)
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
        elif event.type == ANNOUNCEMENT:
            self.toast(event.text)
        elif event.type == pygame.KEYMAPCHANGED:
            forget_layout()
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
            self._toast_layer.run(self._draw_toasts, surface, self.painter, painting=True)
        self.window.flip()

    def _draw_toasts(self, ui: Ui) -> None:
        shown = list(self.toasts), self.top.toast_top if self.running else 0
        ui.keep("toasts", ui.bounds, lambda ui, _: draw_toasts(ui, *shown), shown)
