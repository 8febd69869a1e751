"""A fight between two bodies of troops on ground that a seed lays out, played through orders alone.

A layout is written with owner 1 to the west and owner 2 to the east. The seed then turns and mirrors it.
"""

import json
import random
from math import dist

import numpy as np

from game import Match, Order
from game.content.scenario import Source, scenario_from
from game.terrain.grid import to_units
from tests.support.rules import TROOPS

SIDE, MIDDLE = 80, 40
LONGEST_FIGHT = 240


def price(kinds):
    return sum(TROOPS[kind].cost.gold for kind in kinds)


def worth(kind, gold):
    """As many of one type as that buys, to the nearest."""
    return [kind] * max(round(gold / TROOPS[kind].cost.gold), 1)


class Field:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self._turned, self._mirrored = self.dice.random() < 0.5, self.dice.random() < 0.5
        self._tiles, self._spawns = np.full((SIDE, SIDE), "."), []
        self._slots = self.dice.sample([1, 2], 2)

    def paint(self, tile, left, right, top, bottom):
        self._tiles[top : bottom + 1, left : right + 1] = tile

    def draw_up(self, owner, kinds, front, z=MIDDLE, files=None, back=None):
        """In ranks behind x = `front`, those listed first in front. Returns their places in the order of spawning."""
        files = files or self.dice.randint(
            max(len(kinds) // 4, min(len(kinds), 3)), max(len(kinds) * 2 // 3, min(len(kinds), 3))
        )
        apart, back, first = self.dice.uniform(1.4, 1.9), back or (-1 if owner == 1 else 1), len(self._spawns)
        for index, kind in enumerate(kinds):
            rank, file = divmod(index, files)
            width = min(files, len(kinds) - rank * files)
            x, z_there = self._placed(front + back * rank * apart, z + (file - (width - 1) / 2) * apart)
            self._spawns.append({"type": kind, "x": x, "z": z_there, "player_id": self._slots[owner - 1]})
        return list(range(first + 1, len(self._spawns) + 1))

    def start(self):
        """Neither side has an AI: the computer's troops are given standing orders, which the script then replaces."""
        tiles = self._tiles[:, ::-1] if self._mirrored else self._tiles
        rows = ["".join(row) for row in (tiles.T if self._turned else tiles)]
        never = [{"type": "survive_duration", "duration": 3600}]
        mission = {"map_path": "field.json", "ai_setups": [{}], "victory_conditions": never}
        mission["defeat_conditions"] = [{"type": "time_limit", "duration": 3600}]
        ground = {"tiles": rows, "spawns": self._spawns}
        self.match = Match.start(
            scenario_from(Source("fight.json", json.dumps(mission)), Source("field.json", json.dumps(ground)))
        )
        self.match.world.state.owners[2].automatic = False
        self._whole = {owner: self._worth_left(owner) for owner in (1, 2)}

    def _placed(self, x, z):
        x = SIDE - 1 - x if self._mirrored else x
        return (z, x) if self._turned else (x, z)

    def troops(self, owner, ids=None):
        """Those that still fight."""
        view = self.match.view(None)
        troops = view.troops
        rows = np.arange(len(troops)) if ids is None else view.rows_of(ids)
        rows = rows[(troops.owner[rows] == self._slots[owner - 1]) & (troops.running[rows] == 0)]
        return {int(troops.id[row]): (int(troops.x[row]), int(troops.z[row])) for row in rows}

    def order(self, owner, kind, ids, at=(0, 0), **details):
        self.match.submit(Order(kind, self._slots[owner - 1], tuple(ids), *map(to_units, self._placed(*at)), **details))

    def press(self, owner, ids=None):
        """Those with nothing to do attack-move on the nearest enemy."""
        view, own = self.match.view(None), self.troops(owner, ids)
        idle = [
            troop
            for troop in own
            if view.troops.order[view.row_of(troop)] == 0 and view.troops.action[view.row_of(troop)] == 0
        ]
        foes = self.troops(3 - owner)
        if idle and foes:
            spot = min(foes.values(), key=lambda place: dist(place, own[idle[0]]))
            self.match.submit(Order("attack_move", self._slots[owner - 1], tuple(idle), *spot))

    def in_melee(self, owner, ids=None):
        view = self.match.view(None)
        return bool((view.troops.pressed_at[view.rows_of([*self.troops(owner, ids)])] > view.tick - 20).any())

    def fight_out(self, *pressing):
        """The owner with the greater share of its army left, once one has none that fight or time is up."""
        while self.match.seconds < LONGEST_FIGHT and self._worth_left(1) and self._worth_left(2):
            for owner in pressing:
                self.press(owner)
            self.match.run(3)
        return max((1, 2), key=lambda owner: self._worth_left(owner) / self._whole[owner])

    def _worth_left(self, owner):
        view = self.match.view(None)
        own = view.troops.owner == self._slots[owner - 1]
        return float((view.stats.cost[view.troops.kind, 0] * view.troops.health / view.troops.max_health)[own].sum())
