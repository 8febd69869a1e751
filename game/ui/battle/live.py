"""The parts of a battle that is being played, and what its panels and menus can ask of it."""

from collections.abc import Collection

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.storage import saves
from game.storage.errors import StorageError
from game.storage.recording import Recording
from game.storage.stored_match import Past
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.command.pointer import Pointer
from game.ui.battle.edit_watch import EditWatch
from game.ui.battle.hud.alerts import Alerts
from game.ui.battle.hud.briefing_panels import Briefing
from game.ui.battle.hud.commander import Commander
from game.ui.battle.hud.harvest import Harvest
from game.ui.battle.hud.playtest_tools import PlaytestTools
from game.ui.battle.hud.shortcuts import Shortcuts
from game.ui.battle.hud.speech import Speech
from game.ui.battle.hud.squad_card import SquadCard
from game.ui.battle.journal import Journal
from game.ui.battle.key_list import KeyList
from game.ui.battle.saving import Saving
from game.ui.shell.screen import Screen
from game.ui.viewport.fight_balance import FightBalance
from game.ui.viewport.playtest_panel import Playtest
from game.ui.viewport.stage import Stage


class LiveBattle(Screen):
    gives_way_to_a_battle = True
    withheld: Collection[str] = ()
    """The actions that this kind of battle does not have."""

    def __init__(self, stage: Stage, past: Past | None) -> None:
        self.stage, self.match = stage, stage.match
        self.recording = Recording(self.match, past)
        self.commands = Commands(stage, self.recording)
        self.pointer = Pointer(self.commands)
        self.squad_card = SquadCard(self.commands)
        self.balance = FightBalance(stage)
        self.shortcuts = Shortcuts(self.commands)
        self.briefing = Briefing(stage)
        self.alerts = Alerts(stage)
        self.commander = Commander(self.commands, self.alerts)
        self.harvest = Harvest(self.match.tick)
        self.speech = Speech(stage)
        self.tools = PlaytestTools(self.commands)
        self.playtest = Playtest(stage, self.tools.draw, self.tools.fire_event)
        self.edits = EditWatch(self.match.scenario)
        self.saving = Saving(stage, self.recording)

    def open_menu(self) -> None:
        raise NotImplementedError

    def open_keys(self) -> None:
        self.app.push(KeyList(self.withheld))

    def open_journal(self) -> None:
        self.app.push(Journal(self.match, self.alerts.log))

    def quick_load(self) -> None:
        try:
            slot = saves.find_save(saves.QUICK)
        except StorageError as error:
            self.app.toast(f"Not loaded. {error}", theme.BAD)
            return
        if slot is None:
            self.commands.refuse("There is no quick save yet")
        else:
            self.app.go.saved_battle(slot)

    def restart(self, scenario: Scenario, launch: Launch) -> None:
        self.app.go.battle(scenario, launch)

    def leave(self) -> None:
        self.app.pop_to(self)
        self.app.pop()

    def save_and_quit(self) -> None:
        if self.saving.save_for_later():
            self.app.quit()
