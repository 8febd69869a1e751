"""A small battle, driven as a player would. Places are in tiles, as in a map file."""

import numpy as np

from game.content.launch import Launch
from game.match import Match
from game.rules.stock import RESOURCES
from game.terrain.grid import to_units
from game.ui.battle.screen import BattleScreen
from game.ui.shell.loading import LoadingScreen
from game.ui.shell.screen import Screen
from game.ui.viewport.stage import Stage
from tests.support.driver import Driver
from tests.support.files import load_map, load_mission, spawn
from tests.support.rules import BUILDINGS, TROOPS

STOCK = {"gold": 900, "food": 200, "wood": 300, "stone": 200, "iron": 100}
CAMP = [
    spawn("barracks", 14, 20, 1),
    spawn("roman_veteran_consul", 19, 22, 1),
    spawn("archer", 22, 16, 1),
    spawn("archer", 25, 16, 1),
    spawn("swordsman", 22, 19, 1),
    spawn("builder", 9, 16, 1),
]
FAR_CAMP = [spawn("barracks", 72, 40, 2), spawn("carthage_sword_commander", 76, 44, 2), spawn("spearman", 76, 36, 2)]
GROUND = {
    "grid": {"width": 80, "height": 48},
    "starting_resources": STOCK,
    "world_props": [{"type": "boulder", "x": 5, "z": 17}],
}
WAVE = {"timing": 6, "warning_seconds": 3, "composition": [{"type": "archer", "count": 2}], "label": "Probe"}


def skirmish(folder, *more, **keys):
    return load_map(folder, GROUND | keys, spawns=[*CAMP, *FAR_CAMP, *more])


def mission(folder, **keys):
    opponent = {"waves": [WAVE | {"entry_point": {"x": 70, "z": 20}}]}
    keys = {"ai_setups": [opponent], "victory_conditions": [{"type": "survive_waves"}]} | keys
    return load_mission(folder, GROUND | {"spawns": CAMP + FAR_CAMP}, **keys)


class Field(Driver):
    """Opens paused, so that nothing moves but by `play`."""

    def __init__(self, scenario, launch=None, size=(1024, 640)):
        super().__init__(Screen(), size)
        self.app.push(BattleScreen(Stage(self.app, Match.start(scenario, launch or Launch.of(scenario)))))
        self.battle.stage.pace.paused = True
        self.step()

    @property
    def battle(self):
        return next(screen for screen in self.app.screens if isinstance(screen, BattleScreen))

    @property
    def match(self):
        return self.battle.match

    @property
    def camera(self):
        return self.battle.stage.camera

    @property
    def troops(self):
        return self.match.world.troops

    @property
    def selected(self):
        return list(self.battle.commands.selection.troops)

    def stock(self, resource):
        return int(self.match.world.state.stock[1, RESOURCES.index(resource)])

    def ids(self, kind, slot=1):
        return self.troops.id[(self.troops.kind == TROOPS[kind].index) & (self.troops.owner == slot)].tolist()

    def buildings(self, kind, slot=1):
        held = self.match.world.buildings
        return np.flatnonzero((held.kind == BUILDINGS[kind].index) & (held.owner == slot) & (held.health > 0)).tolist()

    def orders(self, ids):
        return self.troops.order[self.match.world.rows_of(ids)].tolist()

    def at(self, x, z):
        return self.camera.to_screen(to_units(x), to_units(z))

    def on(self, troop):
        row = self.match.world.row_of(troop)
        return self.camera.to_screen(int(self.troops.x[row]), int(self.troops.z[row]))

    def on_minimap(self, x, z):
        return self.battle.stage.minimap.to_screen(to_units(x), to_units(z))

    def look_at(self, x, z):
        self.camera.look_at(to_units(x), to_units(z))
        self.step()

    def play(self, until, seconds=60):
        """Runs the match at 8×, through the screen, until something is true."""
        pace, end = self.battle.stage.pace, self.match.seconds + seconds
        pace.paused, pace.speed = False, 8
        while not until():
            assert self.match.seconds < end and not self.match.outcome, "It never happened"
            self.step(seconds=0.25)
        pace.paused, pace.speed = True, 1
        self.step(seconds=0)

    def finish_loading(self):
        while isinstance(self.screen, LoadingScreen):
            self.step()
