"""Where each soldier on screen stands. Each hurries towards his place, so a squad wheels and closes up."""

from typing import NamedTuple

import numpy as np

from game.render.art.formations import FORMATIONS, MOST_MEN
from game.render.layers.motion import TURNS, Motion
from game.rules.ruleset import Ruleset
from game.sim.state import FIGHTING
from game.sim.view import View
from game.terrain.grid import TILE
from game.terrain.ground import Ground, Surface

HURRY = 0.3
"""The share of the way to his place that a man covers in a tick."""
FRONTS_MEET, MOST_CLOSING = 1.08 * TILE, 0.4 * TILE
"""How far apart the middles of two squads are drawn in melee, and how far each may be shifted for that."""
STEADY, BRAWLING, WAVERING, SCATTERED = (tiles * TILE for tiles in (0.025, 0.06, 0.16, 1.0))
"""How far a man strays from his place."""
SHOCK_TICKS, RECOIL = 9, 0.55 * TILE
_dice = np.random.default_rng(0)
QUIRKS = np.sqrt(_dice.uniform(0.15, 1, (61, MOST_MEN))) * np.exp(2j * np.pi * _dice.random((61, MOST_MEN)))
"""The way that each man strays, by his squad's id."""


class Men(NamedTuple):
    """An entry each. `squad` counts among the rows that were arranged, and `number` within the squad."""

    squad: np.ndarray
    number: np.ndarray
    start: np.ndarray
    end: np.ndarray
    """His place at the tick before and at this one."""
    quirk: np.ndarray


class Ranks:
    def __init__(self, rules: Ruleset, ground: Ground, motion: Motion) -> None:
        self._motion, self._surface = motion, ground.surface
        self._places = np.zeros((len(rules.troop_types), MOST_MEN), complex)
        for places, kind in zip(self._places, rules.troop_types, strict=True):
            members = FORMATIONS[kind.looks].members
            places[: len(members)] = [(member.ahead + 1j * member.aside) * TILE / 100 for member in members]
        self.forget()

    def forget(self) -> None:
        self._tick, self._ids = -1, np.zeros(0, np.int64)
        self._before = self._after = np.zeros((0, MOST_MEN), complex)

    def arrange(self, view: View, rows: np.ndarray, turn: np.ndarray, most: int) -> Men:
        """`turn` is the way that each of these squads faces. It shows no more than `most` men of one."""
        motion, ids = self._motion, view.troops.id[rows]
        quirks, middle = QUIRKS[ids % len(QUIRKS)], motion.x[rows] + 1j * motion.z[rows]
        wanted = self._wanted(view, rows, turn, quirks, middle)
        before, after = wanted.copy(), wanted
        if len(self._ids) and 0 <= (passed := view.tick - self._tick) < 10:
            earlier = np.minimum(self._ids.searchsorted(ids), len(self._ids) - 1)
            known = self._ids[earlier] == ids
            was = self._after[earlier[known]]
            before[known] = was if passed else self._before[earlier[known]]
            after[known] = was + (wanted[known] - was) * (1 - (1 - HURRY) ** passed)
        self._tick, self._ids, self._before, self._after = view.tick, ids, before, after
        squad, number = (np.arange(MOST_MEN) < np.minimum(motion.men[rows], most)[:, None]).nonzero()
        start = (motion.from_x[rows] + 1j * motion.from_z[rows])[squad] + before[squad, number]
        return Men(squad, number, start, middle[squad] + after[squad, number], quirks[squad, number])

    def _wanted(
        self, view: View, rows: np.ndarray, turn: np.ndarray, quirks: np.ndarray, middle: np.ndarray
    ) -> np.ndarray:
        """[squad, man], from the squad's middle."""
        troops, motion, kind = view.troops, self._motion, view.troops.kind[rows]
        brawling = (troops.action[rows] == FIGHTING) & view.stats.melee[kind]
        to_foe = troops.aim_x[rows] + 1j * troops.aim_z[rows] - middle
        gap = np.maximum(abs(to_foe), 1)
        shift = to_foe / gap * np.minimum((gap - FRONTS_MEET) / 2, MOST_CLOSING) * brawling
        shock = np.maximum(1 - (view.tick - motion.shocked_at[rows]) / SHOCK_TICKS, 0)
        shift -= TURNS[motion.shocked_from[rows]] * RECOIL * shock
        stray = np.where(brawling, BRAWLING, STEADY)
        stray[troops.morale[rows] < view.tuning.battle.wavers_below] = WAVERING
        stray[troops.running[rows] > 0] = SCATTERED
        wanted = self._places[kind] * turn[:, None] + shift[:, None] + quirks * (stray + shock * RECOIL)[:, None]
        # Nobody stands in the river or up a cliff.
        spots, (height, width) = (middle[:, None] + wanted) / TILE, self._surface.shape
        under = self._surface[spots.imag.astype(int).clip(0, height - 1), spots.real.astype(int).clip(0, width - 1)]
        wanted[under >= Surface.SLOPE.value] *= 0.3
        return wanted
