"""Small battles for tests, driven as a player drives them. Positions are in tiles, and owners are ids.

    battle = mission([spawn("archer", 5, 5, 1)], preset="hard", ai_setups=[{}])
    battle.order("move", battle.ids(1), at=(20, 5))
    battle.run(10)

Computer seats do not think. Unless it names its own conditions, a mission goes on for an hour.
"""

import json
from math import dist
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import pdist

from game.content.launch import Launch
from game.content.scenario import Source, scenario_from
from game.match import Match
from game.rules.stock import RESOURCES
from game.sim.combat.casualties import remove_dead
from game.sim.economy.structures import bring_down
from game.sim.events import Cause
from game.sim.orders import Order
from game.sim.units import ticks
from game.terrain.grid import to_units
from tests.support.files import spawn
from tests.support.rules import BUILDINGS

PRESET_IDS = ("easy", "normal", "hard", "very_hard")
CONSUL, HANNIBAL = "roman_veteran_consul", "carthage_sword_commander"
RICH = dict.fromkeys(RESOURCES, 5000)
AN_HOUR = {"type": "survive_duration", "duration": 3600}
MIDDLE = 24.5
"""Of the usual map. Every troop begins by facing it."""


class Blow(NamedTuple):
    striker: int
    victim: int
    damage: int
    causes: Cause


def holding(kind, x, z, owner):
    return spawn(kind, x, z, owner, behavior="hold")


def ruled(troops=(), tuning=(), **battle):
    """A map's keys, for a test that sets figures of its own."""
    return {"rules": {"troops": dict(troops), "tuning": {**dict(tuning), "battle": battle}}}


def point(x, z):
    return {"x": x, "z": z}


def group(kind, count, x, z, **keys):
    return {"type": kind, "count": count, "position": point(x, z), **keys}


def wave(x, z, timing=1, keys=(), **counts):
    roles = [{"type": kind, "count": count} for kind, count in counts.items()]
    return {"timing": timing, "entry_point": point(x, z), "composition": roles, **dict(keys)}


def painted(width, height, *patches, ground="."):
    """Tile rows. Each patch is a tile, then the first and last column, and the first and last row."""
    tiles = np.full((height, width), ground)
    for tile, left, right, top, bottom in patches:
        tiles[top : bottom + 1, left : right + 1] = tile
    return ["".join(row) for row in tiles]


def where(unit):
    return unit["x"], unit["z"]


def _map_source(spawns, tiles, keys):
    document = {"spawns": list(spawns), **({"tiles": tiles} if tiles else {}), **keys}
    return Source("field.json", json.dumps(document))


def map_scenario(spawns, tiles=None, **keys):
    return scenario_from(_map_source(spawns, tiles, keys))


def mission_scenario(spawns=(), tiles=None, map_keys=(), stored=None, **keys):
    document = {"map_path": "field.json", "ai_setups": [{}], "victory_conditions": [AN_HOUR], **keys}
    return scenario_from(
        Source("sortie.json", json.dumps(document)), _map_source(spawns, tiles, dict(map_keys)), stored=stored
    )


def mission(spawns=(), tiles=None, map_keys=(), preset="normal", presets=None, **keys):
    """With no `tiles` the map is 50×50 open ground."""
    scenario = mission_scenario(spawns, tiles, map_keys, **keys)
    return Battle(scenario, Launch.of(scenario, preset, presets=presets))


def skirmish(spawns, tiles=None, preset="normal", launch=(), **keys):
    scenario = map_scenario(spawns, tiles, **keys)
    return Battle(scenario, Launch.of(scenario, preset, **dict(launch)))


class Battle:
    def __init__(self, scenario, launch=None):
        self.match = Match.start(scenario, launch)
        self.world, self.script = self.match.world, self.match.script
        self.heard = []
        """Every notice so far, with the second at which it came."""
        for slot, owner in enumerate(self.world.state.owners):
            if owner.is_seat:
                self.match.world.state.owners[slot].automatic = False

    def step(self):
        events = self.match.step()
        self.heard += [(self.match.seconds, notice) for notice in events.notices]
        return events

    def run(self, seconds):
        for _ in range(ticks(seconds)):
            self.step()
        return self

    def until(self, condition, seconds):
        """Plays until the condition holds, asking every half second; fails if it never does."""
        for _ in range(int(seconds * 2)):
            if condition():
                break
            self.run(0.5)
        assert condition(), f"not within {seconds} s"
        return self.match.seconds

    def blows(self, seconds):
        """Plays on, and returns all that troops struck at troops."""
        struck = [each for _ in range(ticks(seconds)) for each in self.step().blows]
        return [
            Blow(int(striker), int(victim), int(damage), Cause(int(causes)))
            for each in struck
            if not (each.by_towers or each.on_buildings)
            for striker, victim, damage, causes in zip(each.id, each.victim, each.damage, each.causes, strict=True)
        ]

    def first_blow(self, striker, seconds=10):
        for _ in range(ticks(seconds)):
            for blow in self.blows(0.1):
                if blow.striker == striker:
                    return blow
        raise AssertionError(f"no blow within {seconds} s")

    def line(self, kind, troops, start, end, **keys):
        self.order(kind, troops, start, to_x=to_units(end[0]), to_z=to_units(end[1]), **keys)

    def times_of(self, kind):
        return [second for second, notice in self.heard if notice.kind == kind]

    def try_order(self, kind, troops=(), at=(0, 0), owner=1, **keys):
        return self.match.submit(Order(kind, owner, tuple(troops), *map(to_units, at), **keys))

    def order(self, *arguments, **keys):
        refusal = self.try_order(*arguments, **keys)
        assert refusal is None, refusal

    def units(self, owner=None, kind=None, **wanted):
        wanted |= {key: value for key, value in (("owner", owner), ("type", kind)) if value is not None}
        return [unit for unit in self.match.report()["units"] if wanted.items() <= unit.items()]

    def ids(self, owner=None, kind=None, **wanted):
        return [unit["id"] for unit in self.units(owner, kind, **wanted)]

    def unit(self, owner=None, kind=None, **wanted):
        (only,) = self.units(owner, kind, **wanted)
        return only

    def all_near(self, owner, at, reach, kind=None):
        units = self.units(owner, kind)
        return bool(units) and all(dist(where(unit), at) <= reach for unit in units)

    def rows(self, owner=None, source=None):
        ledger = self.match.report()["ledger"]
        return [row for row in ledger if owner in (None, row["owner"]) and source in (None, row["source"])]

    def row(self, owner, source):
        (only,) = self.rows(owner, source)
        return only

    def seat(self, owner):
        return next(seat for seat in self.match.report()["owners"] if seat["id"] == owner)

    def building(self, kind, nth=0):
        return int(np.flatnonzero(self.world.buildings.kind == BUILDINGS[kind].index)[nth])

    def holder_of(self, building):
        """Its owner's id, or None once it has fallen."""
        buildings = self.world.buildings
        return self.world.state.owners[buildings.owner[building]].id if buildings.health[building] > 0 else None

    def closest_pair(self):
        return float(pdist([where(unit) for unit in self.units()]).min())

    def all_on_legal_ground(self):
        troops = self.world.troops
        return bool(self.world.grid.passable(troops.gait, troops.x, troops.z).all())

    def wound(self, ids, health):
        self.world.troops.health[self.world.rows_of(ids)] = health

    def dishearten(self, ids, morale=0):
        """In place of the blows that would."""
        rows = self.world.rows_of(ids)
        self.world.troops.morale[rows], self.world.troops.hurt_at[rows] = morale, self.world.state.tick

    def kill(self, ids, by=1):
        """In place of a fight that is not the test's subject."""
        rows = self.world.rows_of(ids)
        self.world.troops.hurt_by[rows] = self.world.slot_of(by)
        self.wound(ids, 0)
        remove_dead(self.world)

    def raze(self, building, by=1):
        self.world.buildings.hurt_by[building] = self.world.slot_of(by)
        bring_down(self.world, building)
