"""The first screen. Whatever is slow to import is imported when it is chosen."""

import os
import zipfile
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame

from game.storage.errors import StorageError
from game.ui import theme
from game.ui.menus.menu_battle import MenuBattle
from game.ui.screen import Screen
from game.ui.screens.dialogs import MessageDialog
from game.ui.screens.settings import SettingsScreen
from game.ui.widgets import Box, Ui
from game.version import __version__

if TYPE_CHECKING:
    from game.storage.saves import Slot
    from game.ui.menus.lobby import Lobby

TUTORIAL = "bundled:missions/first_muster.json"
_COLUMN_WIDTH, _COLUMN_HEIGHT, _MARGIN = 300, 616, 44
_SOLID_WIDTH, _FEATHER_WIDTH = 300, 230


class Choice(NamedTuple):
    label: str
    icon: str
    detail: str
    act: Callable[[], object]
    disabled: str | None = None


class MainMenu(Screen):
    def __init__(self) -> None:
        self._curtain = lru_cache(1)(_curtain)
        self._continue = _nothing_to_continue("")
        self._saves_read = False

    @cached_property
    def lobby(self) -> "Lobby":
        from game.ui.menus.lobby import Lobby

        return Lobby(self.app.content_dirs)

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
            "Continue", "play", f"{slot.header.title}  ·  {slot.header.presets_in_words}", lambda: self._resume(slot)
        )

    def _resume(self, slot: "Slot") -> None:
        from game.ui.screens.saves import load_save

        load_save(self.app, slot)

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
        for box, choice in zip(column.cut_top(82, gap=4).grid(2, 2, gap=6), self._other_choices(), strict=True):
            if ui.button(box, choice.label, icon=choice.icon, tooltip=choice.detail or None):
                choice.act()
        ui.text(column, f"Version {__version__}", theme.SMALL._replace(size=12), theme.FAINT, "centre")

    def _ways_to_play(self) -> list[Choice]:
        return [
            self._continue,
            Choice("Tutorial", "flag", "Learn to command", self._start_tutorial),
            Choice("Skirmish", "attack", "Pick a map and your opponents", lambda: self.browse("map")),
            Choice("Missions", "objective", "Single battles with a story", lambda: self.browse("mission")),
            Choice("Campaign", "laurel", "A whole war, battle by battle", lambda: self.browse("campaign")),
        ]

    def _other_choices(self) -> list[Choice]:
        return [
            Choice("Load", "load", "Resume a saved battle.", self._open_saves),
            Choice("Replays", "replay", "Watch a past battle, or take it over.", self._open_replays),
            Choice("Settings", "settings", "Sound, display and keys.", lambda: self.app.push(SettingsScreen())),
            Choice("Quit", "cross", "", self.app.request_close),
        ]

    def browse(self, kind: str) -> None:
        """Opens the screen for maps, missions or campaigns."""
        from game.ui.screens.missions import MissionsScreen
        from game.ui.screens.roster import RosterScreen
        from game.ui.screens.war_table import WarTableScreen

        self.app.push({"map": RosterScreen, "mission": MissionsScreen, "campaign": WarTableScreen}[kind](self.lobby))

    def _start_tutorial(self) -> None:
        from game.content.launch import Launch
        from game.content.scenario import load_scenario
        from game.ui.launching import start_match
        from game.ui.menus.lobby import fresh_seed

        scenario = load_scenario(TUTORIAL)
        start_match(self.app, scenario, Launch.of(scenario, seed=fresh_seed()))

    def _open_saves(self) -> None:
        from game.ui.screens.saves import LoadScreen

        self.app.push(LoadScreen())

    def _open_replays(self) -> None:
        from game.ui.screens.replays import ReplaysScreen

        self.app.push(ReplaysScreen())

    def file_dropped(self, path: Path) -> bool:
        """Refused while a battle or a replay is open, which a stray drop must not end."""
        from game.content.library import content_files
        from game.ui.menus.lobby import MenuScreen
        from game.ui.screens.replay_viewer import watch_replay
        from game.ui.screens.replays import ReplaysScreen
        from game.ui.screens.saves import LoadScreen

        menus = (MainMenu, MenuScreen, SettingsScreen, LoadScreen, ReplaysScreen, MessageDialog)
        if not all(isinstance(screen, menus) for screen in self.app.screens):
            return False
        is_content = any(file.suffix.lower() == ".json" for file in content_files(path))
        if is_content and (entry := self.lobby.shelf.add(path)):
            self.app.pop_to(self)
            self.browse(entry.kind)
        elif os.path.isfile(path) and zipfile.is_zipfile(path):
            watch_replay(self.app, path, path.name)
        else:
            advice = "Drop a map, a mission or a campaign (a .json file), a folder that holds some, or a replay."
            self.app.push(MessageDialog("Nothing to play there", f"{path}\n\n{advice}"))
        return True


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
