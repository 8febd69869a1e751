"""The first screen. Whatever is slow to import is imported when it is chosen."""

import os
import zipfile
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame

from game.documents.errors import printable
from game.storage.errors import StorageError
from game.ui import theme
from game.ui.main_menu.menu_battle import MenuBattle
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.loading import LoadingScreen, Progress
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui
from game.version import __version__

if TYPE_CHECKING:
    from game.ui.browsing.lobby import Lobby

_BROWSERS = {"map": "Skirmish", "mission": "Missions", "campaign": "Campaign"}
_COLUMN_WIDTH, _COLUMN_HEIGHT, _MARGIN = 300, 616, 44
_SOLID_WIDTH, _FEATHER_WIDTH = 300, 230


class Choice(NamedTuple):
    label: str
    icon: str
    detail: str
    act: Callable[[], object]
    disabled: str | None = None


class MainMenu(Screen):
    gives_way_to_a_drop = True

    def __init__(self) -> None:
        self._curtain = lru_cache(1)(_curtain)
        self._continue = _nothing_to_continue("")
        self._saves_read = False
        self._reading: LoadingScreen | None = None
        """Unlike a battle that is loading, it gives way to another drop."""

    @cached_property
    def lobby(self) -> "Lobby":
        from game.ui.browsing.lobby import Lobby

        return Lobby(self.app.content_dirs, self.app.override)

    def entered(self) -> None:
        self.battle = MenuBattle(self.app)

    def resumed(self) -> None:
        self._saves_read = False

    def animating(self) -> bool:
        return self.app.input.window_focused or not self._saves_read

    def update(self, seconds: float) -> None:
        if not self.ui.controls:
            return  # the first frame goes out before anything slow is begun
        if not self._saves_read:
            self._continue, self._saves_read = self._latest_save(), True
        elif self.app.input.window_focused:
            self.battle.update(seconds)

    def _latest_save(self) -> Choice:
        from game.storage.saves import latest_save

        try:
            slot = latest_save()
        except StorageError as error:
            return _nothing_to_continue("The saves cannot be read", str(error))
        if slot is None:
            return _nothing_to_continue("No saved battle yet")
        if slot.header is None:
            return _nothing_to_continue("The latest save cannot be read", slot.problem)
        return Choice(
            "Continue",
            "play",
            f"{slot.header.title}  ·  {slot.header.presets_in_words}",
            lambda: self.app.go.saved_battle(slot),
        )

    def paint(self, surface: pygame.Surface) -> None:
        leather, visibility = self.app.painter.backdrop(), self.battle.visibility
        solid, feather = (round(width * self.app.painter.scale) for width in (_SOLID_WIDTH, _FEATHER_WIDTH))
        if not visibility:
            surface.blit(leather)
            return
        self.battle.paint(surface.subsurface(solid, 0, surface.width - solid, surface.height))
        surface.blit(leather, (0, 0), (0, 0, solid, surface.height))
        surface.blit(self._curtain(leather, solid, feather), (solid, 0))
        if visibility < 1:
            veil = leather.subsurface(leather.get_rect())
            veil.set_alpha(round(255 * (1 - visibility)))
            surface.blit(veil)

    def draw(self, ui: Ui) -> None:
        column = ui.bounds.inset(_MARGIN, 0).cut_left(_COLUMN_WIDTH).centred(height=_COLUMN_HEIGHT)
        roomy = min((ui.bounds.height - _COLUMN_HEIGHT) * 0.5, 64)
        column = column.inset(0, -roomy / 2)
        ui.icon(column.cut_top(108 + roomy), "ui/logo", None)
        ui.text(column.cut_top(60), "MUSTER", theme.DISPLAY, align="centre")
        ui.text(column.cut_top(22, gap=14), "Rome, Carthage and the restless dead", theme.SMALL, align="centre")
        for choice in self._ways_to_play():
            if _large_button(ui, column.cut_top(54, gap=6), choice):
                choice.act()
        column.cut_top(6)
        upper, lower = column.cut_top(82, gap=4).rows(2, gap=6)
        boxes = *upper.columns((8, 10, 9), gap=6), *lower.columns(2, gap=6)
        for box, choice in zip(boxes, self._other_choices(), strict=True):
            if ui.button(box, choice.label, icon=choice.icon, tooltip=choice.detail or None):
                choice.act()
        if override := self.app.override:
            ui.text(
                column, f"Rules changed by {printable(override.path.name)}", theme.SMALL_STRONG, theme.WARNING, "centre"
            )
            return
        ui.text(column, f"Version {__version__}", theme.SMALL._replace(size=12), theme.FAINT, "centre")

    def _ways_to_play(self) -> list[Choice]:
        return [
            self._continue,
            Choice("Tutorial", "flag", "Learn to command", self.app.go.tutorial),
            Choice("Skirmish", "attack", "Pick a map and your opponents", lambda: self.browse("map")),
            Choice("Missions", "objective", "Single battles with a story", lambda: self.browse("mission")),
            Choice("Campaign", "laurel", "A whole war, battle by battle", lambda: self.browse("campaign")),
        ]

    def _other_choices(self) -> list[Choice]:
        return [
            Choice("Load", "load", "Resume a saved battle.", self.app.go.load),
            Choice("Replays", "replay", "Watch a past battle, or take it over.", self.app.go.replays),
            Choice("Editor", "quill", "Make maps and missions.", self.app.go.editor),
            Choice("Settings", "settings", "Sound, display and keys.", self.app.go.settings),
            Choice("Quit", "cross", "", self.app.request_close),
        ]

    def browse(self, kind: str) -> None:
        """Opens the screen for maps, missions or campaigns."""
        self._read_content(_BROWSERS[kind], lambda: self._open_browser(kind))

    def _read_content(self, title: str, then: Callable[[], None]) -> None:
        """Behind a loading screen, if it takes more than a moment."""
        from game.ui.browsing.lobby import READING

        def work(loading: Screen) -> Progress:
            while not self.lobby.finish_scan():
                yield 0.5, READING
            self.app.pop()
            then()

        # One that is under way may have begun before the latest file was dropped.
        self.lobby.scanning = None
        if self.lobby.rescan():
            then()
        else:
            self._reading = LoadingScreen(title, work)
            self.app.push(self._reading)

    def _open_browser(self, kind: str) -> None:
        from game.ui.campaign.screen import WarTableScreen
        from game.ui.missions.screen import MissionsScreen
        from game.ui.skirmish.screen import RosterScreen

        self.app.push({"map": RosterScreen, "mission": MissionsScreen, "campaign": WarTableScreen}[kind](self.lobby))

    def file_dropped(self, path: Path) -> bool:
        """Refused while a battle or a replay is open, which a stray drop must not end."""
        from game.content.library import content_files
        from game.kits.parcel import is_for_a_playtest

        if not all(screen.gives_way_to_a_drop or screen is self._reading for screen in self.app.screens):
            return False
        if self.app.top is self._reading:
            self.app.pop()
        if is_for_a_playtest(path):
            self.app.go.playtest(path)
        elif any(file.suffix.lower() == ".json" for file in content_files(path)):
            self.lobby.content.include(path)
            self._read_content(printable(path.name), lambda: self._open_dropped(path))
        elif os.path.isfile(path) and zipfile.is_zipfile(path):
            self.app.go.replay(path, path.name)
        else:
            self._nothing_to_play(path)
        return True

    def _open_dropped(self, path: Path) -> None:
        if entry := self.lobby.content.select_within(path):
            self.app.pop_to(self)
            self._open_browser(entry.kind)
        else:
            self._nothing_to_play(path)

    def _nothing_to_play(self, path: Path) -> None:
        advice = "Drop a map, a mission or a campaign (a .json file), a folder that holds some, a replay or a kit."
        self.app.push(MessageDialog("Nothing to play there", f"{path}\n\n{advice}"))


def _nothing_to_continue(detail: str, reason: str = "Nothing has been saved yet.") -> Choice:
    return Choice("Continue", "play", detail, lambda: None, reason)


def _large_button(ui: Ui, box: Box, choice: Choice) -> bool:
    response = ui.control(box, choice.label, disabled=choice.disabled)
    ui.face(box, theme.SELECTED._replace(shadow=4) if response.hovered else theme.HUD, response, choice.disabled)
    inside = box.inset(14, 6)
    ui.icon(inside.cut_left(28, gap=14), choice.icon, theme.FAINT if choice.disabled else theme.GOLD)
    if response.hovered:
        ui.icon(inside.copy().cut_right(14), "chevron_right", theme.GOLD)
    ui.text(
        inside.cut_top(25), choice.label, theme.SUBHEADING._replace(size=20), theme.FAINT if choice.disabled else None
    )
    ui.text(inside, choice.detail, theme.SMALL._replace(size=13), theme.FAINT if choice.disabled else None)
    return response.clicked


def _curtain(leather: pygame.Surface, left: int, width: int) -> pygame.Surface:
    """A strip of the leather that thins out over the battle."""
    curtain = leather.subsurface(left, 0, width, leather.height).convert_alpha()
    pygame.surfarray.pixels_alpha(curtain)[:] = (127.5 + 127.5 * np.cos(np.linspace(0, np.pi, width)))[:, None]
    return curtain
