"""The one list of every screen and dialog, each crowded and with long, Cyrillic and Greek names."""

import shutil
import time
from functools import cached_property

from game.bots import BOTS
from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.kits.kit import read_kit
from game.match import Match
from game.sim.combat.casualties import collapse
from game.storage.drafts import drafts_folder
from game.storage.playback import Playback
from game.storage.replays import list_replays, name_replay
from game.storage.saves import list_saves, save_match
from game.storage.settings import Settings
from game.ui.battle.launching import start_match
from game.ui.battle.pause_menu import QuitDialog
from game.ui.battle.screen import BattleScreen
from game.ui.blind.battle import BlindBattle
from game.ui.blind.screen import KitScreen
from game.ui.browsing.roster import Roster
from game.ui.editor.screen import EditorScreen
from game.ui.measure.bench import Bench
from game.ui.measure.measurement import Measurement
from game.ui.measure.question import Question, Subject
from game.ui.measure.screen import MeasureScreen
from game.ui.replays.viewer import ReplayViewer
from game.ui.result.screen import ResultScreen
from game.ui.shell.dialogs import MessageDialog
from game.ui.side_by_side.lineup import Lineup
from game.ui.side_by_side.pane import panes_of
from game.ui.side_by_side.screen import SideBySideScreen
from game.ui.side_by_side.split_stage import SplitStage
from game.ui.viewport.stage import Stage
from tests.support.battles import wave
from tests.support.editor import wait_until
from tests.support.files import spawn, write_map
from tests.support.kits import fight, sit, write_kit
from tests.support.lab import last_stand
from tests.support.menus import MenuDriver, write_skirmish, write_sortie, write_war
from tests.support.side_by_side import raid
from tests.ui.aftermath.small_wars import campaign, field, played
from tests.ui.battle.field import mission, skirmish

LONG = "Переправа Ганнибала через Рону и η μάχη των Καννών, at the Longest Ford of All the Fords"
MAY_SHORTEN = [LONG[:9]]
"""A one-line field ends a user's long name in an ellipsis, and shows it whole under the pointer."""

_MEASURED = {}
"""Played once for all tours."""

SCENES = {
    # Name: the screen's class, and the way to it from the main menu.
    "main menu": ("MainMenu", lambda tour: tour),
    "settings": ("SettingsScreen", lambda tour: tour.go("Settings")),
    "last keys": ("SettingsScreen", lambda tour: tour.go("Settings", "Cancel, or open the menu")),
    "key prompt": ("KeyPrompt", lambda tour: tour.go("Settings", "stand_in/0")),
    "message": ("MessageDialog", lambda tour: tour.show(MessageDialog(LONG, LONG * 40))),
    "roster of two": ("RosterScreen", lambda tour: tour.go("Skirmish", "Duel")),
    "roster of eight": ("RosterScreen", lambda tour: tour.go("Skirmish", LONG, "Brutal")),
    "broken map": ("RosterScreen", lambda tour: tour.go("Skirmish", "rubble.json")),
    "map compared": ("CompareScreen", lambda tour: tour.go("Skirmish", LONG, "Compare presets")),
    "missions": ("MissionsScreen", lambda tour: tour.go("Missions")),
    "mission compared": ("CompareScreen", lambda tour: tour.go("Missions", "Compare presets")),
    "lineup": ("SetupDialog", lambda tour: tour.go("Skirmish", LONG, "Compare presets", "Side by side")),
    "side by side": ("SideBySideScreen", lambda tour: tour.side_by_side()),
    "measure": ("MeasureScreen", lambda tour: tour.go("Skirmish", LONG, "Measure")),
    "ladder measured": ("MeasureScreen", lambda tour: tour.measured("ladder")),
    "sweep measured": ("MeasureScreen", lambda tour: tour.measured("sweep")),
    "editor's start": ("EditorStart", lambda tour: tour.go("Editor")),
    "editor's files": ("EditorStart", lambda tour: tour.go("Editor", "Open or copy")),
    "editor": ("EditorScreen", lambda tour: tour.editor().go("preset/very_hard", "Wave 1")),
    "editor's troops": ("EditorScreen", lambda tour: tour.editor().go("tool/Troops", "Check")),
    "editor's keys": ("EditorKeys", lambda tour: tour.editor().keys("f1")),
    "editor's maps": ("MapDialog", lambda tour: tour.editor().go("mission:map_path")),
    "unsaved work": ("QuestionDialog", lambda tour: tour.editor().keys("ctrl+a", "delete").go("Leave")),
    "mending": ("MendDialog", lambda tour: tour.editor(text=f'{{"name": "{LONG}",}}')),
    "war table": ("WarTableScreen", lambda tour: tour.go("Campaign")),
    "intro": ("IntroScreen", lambda tour: tour.go("Campaign", "Missions/0", "Deploy")),
    "loading": ("LoadingScreen", lambda tour: tour.loading()),
    "army": ("BattleScreen", lambda tour: tour.battle(tour.melee).keys("ctrl+a", "ctrl+1")),
    "barracks": ("BattleScreen", lambda tour: tour.battle(tour.melee).keys("ctrl+b")),
    "building": ("BattleScreen", lambda tour: tour.battle(tour.melee).keys("i", "b")),
    "observing": ("BattleScreen", lambda tour: tour.battle(tour.melee).keys("ctrl+t", "f3")),
    "waves": ("BattleScreen", lambda tour: tour.battle(tour.defence).keys("k")),
    "playtest": ("BattleScreen", lambda tour: tour.battle(tour.defence).keys("f3")),
    "note": ("TextDialog", lambda tour: tour.battle(tour.defence).keys("n")),
    "journal": ("Journal", lambda tour: tour.battle(tour.defence).keys("o")),
    "keys": ("KeyList", lambda tour: tour.battle(tour.defence).keys("f1")),
    "pause": ("PauseMenu", lambda tour: tour.battle(tour.defence).keys("escape")),
    "replay ledger": ("ReplayViewer", lambda tour: tour.replay().keys("f3")),
    "quit": ("QuitDialog", lambda tour: tour.show(QuitDialog(tour.battle(tour.defence).screen))),
    "save": ("SaveScreen", lambda tour: tour.stocked().battle(tour.defence).keys("escape").go("Save")),
    "load": ("LoadScreen", lambda tour: tour.stocked().go("Load")),
    "delete": ("ConfirmDialog", lambda tour: tour.stocked().go("Load", "Delete")),
    "outro": ("ResultScreen", lambda tour: tour.show(ResultScreen(tour.victory))),
    "mission result": ("ResultScreen", lambda tour: tour.show(ResultScreen(tour.victory)).go("The forces")),
    "no save to load": ("ReloadDialog", lambda tour: tour.show(ResultScreen(tour.rout)).go("Load")),
    "result of eight": ("ResultScreen", lambda tour: tour.show(ResultScreen(tour.rout))),
    "mission rematch": ("RematchDialog", lambda tour: tour.battle(tour.defence).keys("escape").go("Other presets")),
    "rematch of eight": (
        "RematchDialog",
        lambda tour: tour.show(ResultScreen(tour.rout)).go("Same seed, other presets"),
    ),
    "replays": ("ReplaysScreen", lambda tour: tour.stocked().go("Replays")),
    "replay": ("ReplayViewer", lambda tour: tour.replay()),
    "kit welcome": ("KitScreen", lambda tour: tour.playtest(None)),
    "kit battles": ("KitScreen", lambda tour: tour.playtest(1)),
    "kit battle": ("BlindBattle", lambda tour: tour.blind_battle()),
    "kit menu": ("BlindMenu", lambda tour: tour.blind_battle().keys("escape")),
    "kit questions": ("KitScreen", lambda tour: tour.playtest(0, fought=True)),
    "kit reveal": ("KitScreen", lambda tour: tour.playtest(2)),
    "take over": ("TakeOverDialog", lambda tour: tour.replay().go("Take over")),
}


class Tour(MenuDriver):
    """One window that can be sent to any of the scenes, whatever was done in it before."""

    def __init__(self, folder, size):
        self.folder = folder
        _write_content(folder / "pack")
        super().__init__(folder / "pack", size=size)
        self.menu = self.screen

    def visit(self, name):
        """Nothing is painted on the way."""
        screen, way = SCENES[name]
        self.app.quit()
        self.app.go.close()
        shutil.rmtree(drafts_folder(), ignore_errors=True)
        if self.app.settings != Settings():
            self.app.change_settings(**vars(Settings()))
        self.menu.lobby.roster = Roster()
        with self.unpainted():
            self.show(self.menu).settle()
            way(self)
            self.app.toasts.clear()
            self.step(seconds=0)
        assert type(self.screen).__name__ == screen, name

    def show(self, screen):
        self.app.push(screen)
        self.step(seconds=0)
        return self

    def keys(self, *chords):
        self.press(*chords)
        return self

    def settle(self):
        if isinstance(self.screen, EditorScreen):
            wait_until(self, lambda: self.screen.desk.field.caught_up)
            return self
        return self if isinstance(self.screen, ReplayViewer) else super().settle()

    def loading(self):
        start_match(self.app, self.defence, Launch.of(self.defence))

    def battle(self, scenario):
        stage = Stage(self.app, Match.start(scenario, Launch.of(scenario, "hard", presets={3: "easy"})))
        battle = BattleScreen(stage)
        stage.pace.paused = True
        return self.show(battle)

    def editor(self, text=None):
        """On a fresh file, since random keys may save it."""
        path = write_sortie(self.folder / "edited", LONG, "edited", summary=LONG)
        if text:
            path.write_text(text, encoding="utf-8")
        self.app.go.editor(path)
        return self.settle()

    def replay(self):
        return self.show(ReplayViewer(Playback(self.unfinished.keep())))

    def side_by_side(self):
        """A wave has just come, and one pane's match is lost."""
        stage = SplitStage(self.app, [*panes_of(self.raid)])
        collapse(stage.panes[-1].match.world, 1)
        while stage.tick < 30:
            stage.step()
        stage.pace.paused = True
        return self.show(SideBySideScreen(self.raid, stage))

    def measured(self, kind):
        if kind not in _MEASURED:
            scenario = load_scenario(last_stand(self.folder / "stand", title=LONG))
            question = Question("ladder", 1, BOTS) if kind == "ladder" else Question("sweep", 12)
            _MEASURED[kind] = Measurement(Subject(scenario), question)
            while _MEASURED[kind].running:
                time.sleep(0.01)
        bench = Bench()
        bench.kind, bench.measurements[kind] = kind, _MEASURED[kind]
        assert _MEASURED[kind].complete and not _MEASURED[kind].troubles
        return self.show(MeasureScreen(bench, _MEASURED[kind].subject)).settle()

    def playtest(self, battles, fought=False):
        """After so many of its two battles; with None, before the tester has begun."""
        sitting = None if battles is None else sit(self.kit, name=LONG[:80], battles=battles, give_up=True)
        if fought:
            fight(sitting, give_up=True)
        return self.show(KitScreen(read_kit(self.kit), self.kit, sitting)).settle()

    def blind_battle(self):
        sitting = sit(self.kit, battles=0)
        stage = Stage(self.app, Match.start(sitting.next_battle.scenario, sitting.next_battle.setting.launch(1)))
        battle = BlindBattle(stage, sitting, None)
        stage.pace.paused = True
        return self.show(battle)

    @cached_property
    def kit(self):
        return write_kit(self.folder / LONG[:9], "hard,x1.5/1/1.25", title=LONG, summary=LONG * 6)

    def stocked(self):
        for recording in () if list_saves() and list_replays() else (self.victory, self.unfinished):
            save_match(recording.match, f"{recording.match.tick} {LONG}"[:80])
            name_replay(recording.keep(), LONG[:80])
        return self

    @cached_property
    def melee(self):
        crowd = [spawn(kind, 8 * seat, 44, seat) for seat in range(3, 9) for kind in ("archer", "barracks")]
        stock = {"gold": 2_000_000_000, "wood": 9999}
        return skirmish(self.folder / "melee", *crowd, name=LONG, starting_resources=stock)

    @cached_property
    def defence(self):
        wins = [{"type": "survive_waves", "description": LONG}]
        return mission(self.folder / "defence", title=LONG, summary=LONG, victory_conditions=wins)

    @cached_property
    def raid(self):
        enemy = {"waves": [wave(13, 8, 2, swordsman=4) | {"label": LONG}]}
        changes = {"rules": {"troops": {"archer": {"health": 77}}}, "map_keys": {"max_troops_per_player": 9}}
        scenario = load_scenario(raid(self.folder / "raid", title=LONG, ai_setups=[enemy], **changes))
        return Lineup(scenario, Launch.of(scenario, seed=10**18 - 1))

    @cached_property
    def victory(self):
        scenario, war = campaign(self.folder / "war", outro=LONG * 12, title=LONG)
        return played(scenario, "brutal", campaign=war, note=LONG)

    @cached_property
    def rout(self):
        return self._eight_seats(falling=range(2, 9))

    @cached_property
    def unfinished(self):
        return self._eight_seats(seconds=2)

    def _eight_seats(self, **play):
        crowded = field(self.folder / "crowd", seats=8, name=LONG, starting_resources={"gold": 20_000})
        return played(crowded, "hard", observe=True, presets={2: "easy", 3: "brutal"}, note=LONG, **play)


def _write_content(folder):
    undead = [spawn("archer", 4, 4, 1), spawn("skeleton_archer", 30, 20, 2, nation="iron_sepulcher")]
    write_skirmish(folder, "Duel", spawns=undead)
    write_skirmish(folder, LONG, seats=8, id="long", description=LONG * 5)
    write_map(folder, {"grid": {"width": LONG}}, stem="rubble")
    write_war(folder, title=LONG)
    for stem in ("sortie", "dawn"):
        wins = [{"type": "survive_waves", "description": LONG}]
        write_sortie(folder, LONG, stem, summary=LONG * 6, victory_conditions=wins, historical_context=LONG)
