"""How a fight is likely to go, from what can be seen of both sides. It is for the player, and changes nothing."""

from typing import NamedTuple

import numpy as np

from game.sim.bearings import ARCS, FRONT, bearing_of
from game.sim.nearby import within
from game.sim.state import FIGHTING, PER_MILLE
from game.sim.table import Rows
from game.sim.units import TICK_MS, ticks, units
from game.sim.view import View
from game.terrain.grid import TILE
from game.terrain.ground import Surface

MOST_WEIGHED = 60
"""Of a larger side, every so-manyth squad stands for the rest."""
WAITING = 0.35
"""What a squad counts for while it waits its turn in a fight."""
ABREAST = 2.0
"""How many blades, at most, get at each enemy."""
OVER_WATER = 0.6
"""What blades count for when they must file over a bridge or go round to get at the enemy."""
HOLDING = 0.55
"""What those who hold the line count for, since they do not go to one another's aid."""
RIDING_OFF = 2.0
"""What riders who shoot gain against foot, from whom they can keep away."""
SHOOTING_FIRST = 1.6
"""What missiles gain in a fight that has not begun, as the enemy will arrive hurt and shaken."""
LIKELY, CERTAIN = 1.5, 2.6
"""Odds from which one side usually wins, and nearly always does."""


class Assault(NamedTuple):
    """What one side would do to the other."""

    seconds: float
    """Until all of the others have fallen or run."""
    flanks: bool
    over_water: bool
    height: float
    """What the ground multiplies its damage by."""


class Forecast(NamedTuple):
    ours: Assault
    theirs: Assault

    @property
    def odds(self) -> float:
        """How many times longer we would last than they."""
        return self.theirs.seconds / self.ours.seconds

    @property
    def lead(self) -> int:
        """From -2, when we are all but sure to lose, to 2."""
        return sum((self.odds >= step) - (self.odds <= 1 / step) for step in (LIKELY, CERTAIN))


def fighters(view: View, rows: Rows) -> Rows:
    troops = view.troops
    return rows[view.stats.armed[troops.kind[rows]] & (troops.running[rows] == 0)]


def braced(view: View, rows: Rows) -> np.ndarray:
    stood = view.troops.momentum[rows] <= -ticks(view.tuning.battle.brace_seconds)
    return view.stats.braces[view.troops.kind[rows]] & stood


def with_comrades(view: View, row: int) -> Rows:
    """A squad, and the fighters near enough to come to its aid."""
    troops = view.troops
    near = within(troops.x, troops.z, troops.x[row], troops.z[row], units(view.tuning.comrades_within))
    near &= (troops.side == troops.side[row]) & view.stats.fighter[troops.kind] & (troops.running == 0)
    near[row] = True
    return near.nonzero()[0]


def forecast(view: View, ours: Rows, theirs: Rows, *, joined: bool) -> Forecast:
    """Of a fight that is `joined`, or else of our attack on them as they stand. Neither side may be empty."""
    return Forecast(_assault(view, ours, theirs, joined, not joined), _assault(view, theirs, ours, joined, False))


def _assault(view: View, strikers: Rows, victims: Rows, joined: bool, attacking: bool) -> Assault:
    """Its arrays have a row for each striker and a column for each victim."""
    troops, stats, tuning, battle = view.troops, view.stats, view.tuning, view.tuning.battle
    numbers = len(strikers) / len(victims)
    rows, foes = (each[:: -(-len(each) // MOST_WEIGHED)] for each in (strikers, victims))
    rows = rows[:, None]
    kind, foe_kind = troops.kind[rows], troops.kind[foes]
    melee, foe_blades = stats.melee[kind], stats.melee[foe_kind].mean()
    # A squad turns to meet an attack unless it is busy with another.
    towards = bearing_of(troops.x[foes] - troops.x[rows], troops.z[foes] - troops.z[rows])
    pinned = (troops.action[foes] == FIGHTING) & stats.melee[foe_kind] & attacking
    arc = np.where(pinned, ARCS[towards - troops.facing[foes]], FRONT)
    height = _height_factor(view, rows, foes)
    harm = _harm(view, rows, foes, arc) * height
    rate = harm * 1000 / stats.cooldown_ms[kind]
    if joined:
        share, opening = np.where(troops.action[rows] == FIGHTING, 1, WAITING), 0.0
    else:
        share = np.where(melee, min(ABREAST / max(melee.mean() * numbers, 1e-9), 1), 1.0)
        opening = float(_opening(view, rows, foes, arc, harm, attacking).mean()) * numbers
    if over_water := attacking and _water_between(view, strikers, victims):
        share *= np.where(melee, OVER_WATER, 1)
    outruns = troops.speed[rows] > 1.3 * troops.speed[foes].mean()
    share *= np.where(~melee & outruns, RIDING_OFF, 1) * np.where(melee | joined, 1, SHOOTING_FIRST)
    # Those who hold the line strike only what comes to them.
    share *= np.where(troops.steady[rows] & (not attacking), min(3 * foe_blades + 0.05, 1) * HOLDING, 1)
    # Missiles never wait for room, but bows do less once blades get past their own.
    share *= np.where(melee, 1, tuning.missile_worth)
    share *= np.where(stats.bow[kind], 1 - foe_blades * (1 - melee.mean()) ** 2 * (1 - tuning.bow_in_melee), 1)
    rate *= share * np.where(~melee & stats.melee[foe_kind] & melee.any(), battle.into_melee, 1)
    seconds = float((1 / (rate.mean(axis=0) + 1e-9)).mean()) / numbers * max(1 - opening, 0.15) ** 2
    flanks = (melee & (arc != FRONT)).sum() > melee.sum() * len(foes) / 2
    return Assault(seconds, bool(flanks), over_water, float(height.mean()))


def _water_between(view: View, ours: Rows, theirs: Rows) -> bool:
    x, z = (
        np.linspace(along[ours].mean(), along[theirs].mean(), 48).astype(int) // TILE
        for along in (view.troops.x, view.troops.z)
    )
    surface = view.ground.surface[z, x]
    return bool(((surface == Surface.WATER.value) | (surface == Surface.BRIDGE.value)).any())


def _height_factor(view: View, rows: Rows, foes: Rows) -> np.ndarray:
    troops, stats, tuning, battle = view.troops, view.stats, view.tuning, view.tuning.battle
    climb, kind = (troops.vantage[rows] - troops.vantage[foes]) * 2, troops.kind[rows]
    bonus = np.where(stats.melee[kind], battle.downhill, np.where(stats.bow[kind], tuning.bow_from_high_ground, 1))
    return np.where(climb > battle.climb_seconds, bonus, np.where(-climb > battle.climb_seconds, battle.uphill, 1))


def _harm(view: View, rows: Rows, foes: Rows, arc: np.ndarray) -> np.ndarray:
    """How much of what a victim can bear, before it falls or runs, one blow takes."""
    troops, stats, kind = view.troops, view.stats, view.troops.kind[rows]
    blow = stats.blow[kind, troops.kind[foes], arc].clip(0) * troops.attack[rows] * troops.exposure[foes] / PER_MILLE**2
    blow *= np.where((arc == FRONT) & (troops.steady[foes] > 0), view.tuning.battle.steady_front, 1)
    heart = troops.morale[foes].clip(1) * troops.max_health[foes] / (stats.shock[kind, arc] * troops.fear[foes] + 1e-9)
    return blow / np.minimum(troops.health[foes], heart)


def _opening(view: View, rows: Rows, foes: Rows, arc: np.ndarray, harm: np.ndarray, attacking: bool) -> np.ndarray:
    """The harm done before the lines meet: by missiles, by a charge, and by spears that receive one."""
    troops, stats, battle = view.troops, view.stats, view.tuning.battle
    kind, foe_kind = troops.kind[rows], troops.kind[foes]
    approach_ms = (troops.reach[rows] - troops.reach[foes]).clip(0) / troops.speed[foes].clip(1) * TICK_MS
    charge = (stats.charge[kind] - 1) * np.where(arc == FRONT, battle.charge_head_on, 1) * battle.charge_shock
    charge *= ~(braced(view, foes) & (arc == FRONT) & attacking)
    done = harm * np.where(stats.melee[kind], charge, approach_ms / stats.cooldown_ms[kind])
    repaid = harm * battle.brace_blow * battle.charge_shock * min(len(foes) / len(rows), 1)
    return done + repaid.clip(max=1) * (braced(view, rows) & stats.charges[foe_kind] & (not attacking))
