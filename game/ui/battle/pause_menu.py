"""The menu over a battle. The match stands still while it is open."""

from collections.abc import Callable

from game.ui.battle.live import LiveBattle
from game.ui.battle.menu_panel import MenuPanel
from game.ui.parts.rematch import RematchDialog
from game.ui.shell.dialogs import ConfirmDialog, Dialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui


class PauseMenu(Screen):
    overlay = True

    def __init__(self, battle: LiveBattle) -> None:
        self.battle, self.match = battle, battle.match

    def entered(self) -> None:
        self.ui.focus("Resume")

    def draw(self, ui: Ui) -> None:
        app, battle, match = self.app, self.battle, self.match
        panel = MenuPanel(ui, match, 8, f", seed {match.launch.seed}")
        if ui.button(panel.row(1)[0], "Resume", primary=True, icon="play"):
            self.back()
        if ui.button(panel.row(1)[0], "Objectives and log", icon="objective", key="objectives"):
            battle.open_journal()
        save, load = panel.row(2)
        if ui.button(save, "Save", icon="save"):
            picture = battle.saving.thumbnail()
            app.go.save(match, picture, lambda name: battle.saving.save([name], picture))
        if ui.button(load, "Load", icon="load"):
            app.go.load(battle.saving.at_stake)
        save, load = panel.row(2)
        if ui.button(save, "Quick save", key="quick_save"):
            battle.saving.quick_save()
        if ui.button(load, "Quick load", key="quick_load"):
            battle.quick_load()
        restart, rematch = panel.row(2)
        if ui.button(restart, "Restart", icon="replay", tooltip="The same battle, seed and presets."):
            self._give_up("Restart the battle?", "Restart", lambda: battle.restart(match.scenario, match.launch))
        fixed = "The tutorial is always Normal." if match.scenario.tutorial else None
        if ui.button(rematch, "Other presets", icon="compare", disabled=fixed, tooltip="Restart on the same seed."):
            app.push(RematchDialog(match.scenario, match.launch, lambda launch: battle.restart(match.scenario, launch)))
        settings, keys = panel.row(2)
        if ui.button(settings, "Settings", icon="settings"):
            app.go.settings()
        if ui.button(keys, "Keys", icon="info", key="help"):
            battle.open_keys()
        panel.rule()
        self._draw_exits(ui, *panel.row(2))
        if match.scenario.draft:
            if ui.button(panel.row(1)[0], "Back to the editor", icon="chevron_left"):
                battle.leave()
        elif ui.button(
            panel.row(1)[0], "Save and quit", icon="save", tooltip="Continue, in the main menu, resumes from here."
        ):
            battle.save_and_quit()

    def _draw_exits(self, ui: Ui, resign: Box, leave: Box) -> None:
        seatless = "No seat in this match is yours." if self.match.human is None else None
        if ui.button(resign, "Resign", icon="flag", disabled=seatless):
            self._ask("Resign?", "The battle ends in defeat.", "Resign", self._resign)
        if ui.button(leave, "Leave", danger=True):
            self._give_up("Leave the battle?", "Leave", self.battle.leave)

    def _give_up(self, title: str, confirm: str, act: Callable[[], object]) -> None:
        if at_stake := self.battle.saving.at_stake:
            self._ask(title, at_stake, confirm, act)
        else:
            act()

    def _ask(self, title: str, text: str, confirm: str, act: Callable[[], object]) -> None:
        self.app.push(ConfirmDialog(title, text, act, confirm, danger=True))

    def _resign(self) -> None:
        self.back()
        self.battle.commands.give(self.battle.commands.order("resign"))
        self.battle.stage.pace.paused = False


class QuitDialog(Dialog):
    """For a window that is closed on a battle with something to lose."""

    def __init__(self, battle: LiveBattle) -> None:
        super().__init__("Quit the game?", "This battle has moved on since it was last saved.")
        self.battle = battle

    def draw(self, ui: Ui) -> None:
        _, footer = self.draw_text(ui)
        discard, cancel, save = footer.columns((3, 2, 3), gap=10)
        if ui.button(discard, "Quit unsaved", danger=True):
            self.app.quit()
        if ui.button(cancel, "Cancel"):
            self.back()
        if ui.button(save, "Save and quit", primary=True):
            self.battle.save_and_quit()
