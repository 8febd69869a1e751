"""The editor's keys. They are its own, since the game has a use for every letter; the camera's are the game's."""

from collections.abc import Callable, Mapping
from functools import partial
from math import inf

import pygame

from game.difficulty import PRESETS
from game.editing.mirroring import MIRRORS
from game.editing.session import Clipping
from game.phrases import counted
from game.ui import theme
from game.ui.controls.keyboard import chords_of
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.editor.hands import Hands

_CAMERA = ("camera_left", "camera_right", "camera_up", "camera_down")
_DUPLICATE_OFF = 3


class Shortcuts:
    clipping: Clipping | None = None
    """Shared by every file that is opened while the game runs."""

    def __init__(self, desk: Desk, hands: Hands, commands: Mapping[str, Callable[[], object]]) -> None:
        self._desk, self._hands, self._session, session = desk, hands, desk.session, desk.session
        self._plain: dict[str, Callable[[], object]] = {
            **{tool.key: partial(desk.take, tool) for tool in tools.TOOLS},
            **{str(number): partial(setattr, desk, "preset", preset) for number, preset in enumerate(PRESETS, 1)},
            "ctrl+z": commands["Undo"],
            "ctrl+y": commands["Redo"],
            "ctrl+s": commands["Save"],
            "ctrl+c": self._copy,
            "ctrl+x": self._cut,
            "ctrl+v": self._paste,
            "ctrl+d": self._duplicate,
            "ctrl+a": self._select_all,
            "delete": self._delete,
            "backspace": self._delete,
            "return": hands.end_line,
            "q": partial(session.turn, -1),
            "e": partial(session.turn, 1),
            "plus": partial(self._resize, 1),
            "minus": partial(self._resize, -1),
            "home": desk.field.frame_all,
            "m": self._next_mirror,
            "k": commands["Ways"],
            "p": commands["Try it"],
            "f1": commands["Keys"],
        }
        self._shifted = {
            "ctrl+z": commands["Redo"],
            "ctrl+s": commands["Save a copy"],
            "p": commands["Try from a wave"],
        }

    def press(self, event: pygame.Event) -> None:
        app = self._desk.app
        if (action := app.keys.action(event)) in ("zoom_in", "zoom_out"):
            self._desk.field.camera.zoom_by(1 if action == "zoom_in" else -1)
        elif action not in _CAMERA and not self._session.in_gesture and not self._hands.gesture:
            keys = self._plain | self._shifted if app.input.shift else self._plain
            if act := next((keys[chord] for chord in chords_of(event) if chord in keys), None):
                act()

    def _copy(self) -> None:
        if clipping := self._session.copy():
            Shortcuts.clipping = clipping
            self._desk.app.toast(f"Copied {counted(len(clipping.figures), 'thing')}. Ctrl+V pastes under the pointer.")

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _paste(self) -> None:
        if self.clipping:
            self._desk.take(tools.SELECT)
            if left_out := self._session.paste(self.clipping, self._hands.pointed or self._desk.setting().spot):
                words = f"{counted(left_out, 'thing')} left out, for want of the mission or the owner."
                self._desk.app.toast(words, theme.WARNING)

    def _duplicate(self) -> None:
        if clipping := self._session.copy():
            x, z = clipping.middle
            self._session.paste(clipping, (x + _DUPLICATE_OFF, z + _DUPLICATE_OFF))

    def _select_all(self) -> None:
        self._desk.take(tools.SELECT)
        self._session.selection = tuple(address for address, _ in self._desk.chart.touching((-inf, -inf, inf, inf)))

    def _delete(self) -> None:
        if self._hands.course:
            self._hands.course.pop()
        elif self._session.selection:
            self._session.delete()

    def _resize(self, steps: int) -> None:
        desk = self._desk
        if desk.tool in tools.SIZES:
            desk.options.resize(desk.tool, desk.options.sizes[desk.tool] + steps)
        else:
            self._session.grow(steps)

    def _next_mirror(self) -> None:
        at = MIRRORS.index(self._session.mirror)
        self._session.mirror = next(
            each for each in (*MIRRORS[at + 1 :], MIRRORS[0]) if each.fits(self._desk.work.frame)
        )
