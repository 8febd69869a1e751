"""The menu over a kit's battle. It has no way to load, restart or change the preset."""

from collections.abc import Callable

from game.ui.battle.live import LiveBattle
from game.ui.battle.menu_panel import MenuPanel
from game.ui.shell.dialogs import ConfirmDialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Ui


class BlindMenu(Screen):
    overlay = True

    def __init__(self, battle: LiveBattle, give_up: Callable[[], None], stop: Callable[[], None]) -> None:
        self.battle, self._give_up, self._stop = battle, give_up, stop

    def entered(self) -> None:
        self.ui.focus("Resume")

    def draw(self, ui: Ui) -> None:
        battle = self.battle
        panel = MenuPanel(ui, battle.match, 5, ", and saved" * (not battle.saving.at_stake))
        if ui.button(panel.row(1)[0], "Resume", primary=True, icon="play"):
            self.back()
        if ui.button(panel.row(1)[0], "Leave a note about this moment", icon="note", key="note"):
            self.back()
            battle.tools.ask_for_note()
        if ui.button(panel.row(1)[0], "Objectives and log", icon="objective", key="objectives"):
            battle.open_journal()
        settings, keys = panel.row(2)
        if ui.button(settings, "Settings", icon="settings"):
            self.app.go.settings()
        if ui.button(keys, "Keys", icon="info", key="help"):
            battle.open_keys()
        panel.rule()
        give_up, stop = panel.row(2)
        if ui.button(give_up, "Give up", icon="flag", danger=True):
            text = "It ends here, and cannot be played again. Giving up is a useful answer too."
            self.app.push(ConfirmDialog("Give up this battle?", text, self._give_up, "Give up", danger=True))
        if ui.button(stop, "Stop for now", icon="save", tooltip="Go on from this moment later, or another day."):
            self._stop()
