"""Drives an App through pygame's event queue, as a player would.

    with Driver(SettingsScreen()) as driver:
        driver.click("Edge scrolling")
        driver.press("shift+tab", "return")
        assert driver.layout_faults() == []

Controls are found by id, or else by label. Positions are in pixels.
"""

import math
from contextlib import contextmanager
from itertools import combinations
from unittest.mock import patch

import pygame

from game.ui.app import App
from game.ui.widgets.ui import TOOLTIP_DELAY

MODIFIERS = {
    "shift": (pygame.K_LSHIFT, pygame.KSCAN_LSHIFT, pygame.KMOD_LSHIFT),
    "ctrl": (pygame.K_LCTRL, pygame.KSCAN_LCTRL, pygame.KMOD_LCTRL),
    "alt": (pygame.K_LALT, pygame.KSCAN_LALT, pygame.KMOD_LALT),
    "cmd": (pygame.K_LGUI, pygame.KSCAN_LGUI, pygame.KMOD_LGUI),
}
KEY_NAMES = {"plus": "=", "minus": "-", "enter": "return", "esc": "escape", "comma": ","}


class Driver:
    def __init__(self, first, size=(1024, 640), content_dirs=()):
        """`first` is a screen, or an App that is already open."""
        self.app = first if isinstance(first, App) else App(first, content_dirs, size)
        self._modifiers = 0
        self._wheel_owed = 0.0
        self._batching = False
        pygame.event.clear()
        self.step()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def screen(self):
        return self.app.top

    @property
    def ui(self):
        return self.app.top.ui

    def step(self, frames=1, seconds=1 / 60):
        if self._batching:
            return
        stack = list(self.app.screens)
        for _ in range(frames):
            self.app.step(seconds)
        if self.app.running and self.app.screens != stack and not self.ui.controls:
            self.app.step(0)

    @contextmanager
    def one_frame(self):
        """Everything sent inside arrives in a single frame."""
        self._batching = True
        yield
        self._batching = False
        self.step()

    @contextmanager
    def unpainted(self):
        """Frames inside are laid out and take input as ever, but cost no pixels."""
        with patch.object(self.app, "_draw", lambda: self.app._lay_out(self.screen)):
            yield

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))

    def send(self, kind, **attributes):
        self.post(kind, **attributes)
        self.step()

    # Looking

    def controls(self):
        return [control for control in self.ui.controls.values() if control.label]

    def labels(self):
        return [control.label for control in self.controls()]

    def control(self, name):
        matches = [self.ui.controls[name]] if name in self.ui.controls else []
        matches = matches or [control for control in self.controls() if control.label == name]
        assert matches, f"No control {name!r} on {type(self.screen).__name__}: {self.labels()}"
        return matches[0]

    def texts(self):
        return [record.text for record in self.ui.texts]

    def shows(self, words):
        """Whether the top screen shows these words, even across a line break."""
        return words in " ".join(self.texts())

    def toasts(self):
        return [toast.text for toast in self.app.toasts]

    def tooltip(self, name=None):
        """The text of a control's tooltip, or with no name, of the one that is about to show."""
        if name:
            self.move(name)
        self.step(seconds=TOOLTIP_DELAY + 0.01)
        return " ".join(self.ui.tooltip_texts)

    def cut_texts(self):
        return [record.text for record in self.ui.texts if record.cut]

    def overlapping_texts(self):
        pairs = combinations(self.ui.texts, 2)
        return [(one.text, other.text) for one, other in pairs if one.rect.inflate(-2, -2).colliderect(other.rect)]

    def layout_faults(self, may_shorten=()):
        """Text that is cut or overlaps, and controls off the window. Text holding one of `may_shorten` may be cut."""
        window = self.app.surface.get_rect().inflate(2, 2)
        outside = [control for control in self.controls() if not control.area and not window.contains(control.rect)]
        return [
            *(f"cut: {text}" for text in self.cut_texts() if not any(name in text for name in may_shorten)),
            *(f"overlap: {one} / {other}" for one, other in self.overlapping_texts()),
            *(f"off the window: {control.id}" for control in outside),
        ]

    def unreachable_by_tab(self):
        """Controls that Tab never shows the focus on. Rows, cards and tabs count with the control that holds them."""
        reached = {}
        for _ in range(sum(control.focusable for control in self.controls())):
            self.press("tab")
            control = self.ui.controls.get(self.ui.focused)
            if control and self.ui.focus_visible and control.visible:
                reached[control.id] = control

        def held(control):
            place = control.area.rect if control.area else control.rect
            return any(holder.uses and holder.rect.inflate(4, 4).contains(place) for holder in reached.values())

        return [
            control.id
            for control in self.controls()
            if control.id not in reached
            and not control.id.endswith(" scrollbar")
            and (control.focusable or not held(control))
        ]

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)

    # The mouse. A target is a control's id or label, or a position.

    def position(self, target):
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        control = self.control(target)
        if control.area and control.visible.height < control.rect.height / 2:
            distance = (control.rect.centery - control.area.rect.centery) / self.ui.scale
            self.wheel(-math.copysign(math.ceil(abs(distance) / 48), distance), control.area.rect.center)
            control = self.control(target)
        return control.visible.center

    def move(self, target, buttons=(0, 0, 0)):
        position, (x, y) = self.position(target), self.app.input.pointer
        self.send(pygame.MOUSEMOTION, pos=position, rel=(position[0] - x, position[1] - y), buttons=buttons)
        return position

    def click(self, target, button=pygame.BUTTON_LEFT, times=1):
        """Press and release arrive in one frame. Separate calls never make a double-click."""
        position = self.position(target)
        self.app.now += 0.5
        self.post(pygame.MOUSEMOTION, pos=position, rel=(0, 0), buttons=(0, 0, 0))
        for _ in range(times):
            self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
            self.post(pygame.MOUSEBUTTONUP, pos=position, button=button)
        self.step()

    def right_click(self, target):
        self.click(target, pygame.BUTTON_RIGHT)

    def double_click(self, target):
        self.click(target, times=2)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.app.now += 0.5
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.move(start), button=button)
        position = self.move(end, buttons=tuple(int(button == number) for number in (1, 2, 3)))
        self.send(pygame.MOUSEBUTTONUP, pos=position, button=button)

    def wheel(self, notches, at=None):
        """Positive is away from the player. As in pygame, fractions add up and only whole notches make an event."""
        if at is not None:
            self.move(at)
        self._wheel_owed += notches
        if whole := int(self._wheel_owed):
            self._wheel_owed -= whole
            self.post(pygame.MOUSEWHEEL, x=0, y=whole, precise_x=0.0, precise_y=float(notches), flipped=False)
        self.step()

    # The keyboard

    def _key(self, name, down):
        if name in MODIFIERS:
            key, scancode, flag = MODIFIERS[name]
            self._modifiers = self._modifiers | flag if down else self._modifiers & ~flag
        else:
            name = KEY_NAMES.get(name, name)
            key, scancode = pygame.key.key_code(name), getattr(pygame, f"KSCAN_{name.upper()}", 0)
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, key=key, scancode=scancode, mod=self._modifiers, unicode="")

    @contextmanager
    def holding(self, *names):
        for name in names:
            self._key(name, down=True)
        yield
        for name in reversed(names):
            self._key(name, down=False)
        self.step()

    def press(self, *chords):
        """Taps each chord in turn, such as `a`, `escape`, `f5`, `shift+tab` or `cmd+1`."""
        for chord in chords:
            with self.holding(*chord.lower().split("+")):
                pass

    def act(self, action):
        """Taps the first key bound to an action."""
        self.press(self.app.keys.chords(action)[0])

    def type(self, text):
        for character in text:
            is_key = character.isascii() and character.isalnum()
            if is_key:
                self._key(character.lower(), down=True)
            self.post(pygame.TEXTINPUT, text=character)
            if is_key:
                self._key(character.lower(), down=False)
        self.step()

    # The window

    def resize(self, size):
        self.app.window.size = size
        self.step()

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def close_window(self):
        self.send(pygame.QUIT)
