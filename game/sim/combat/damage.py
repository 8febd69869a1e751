"""What each blow does to health and to morale, and why."""

import numpy as np

from game.arrays import filled, some
from game.sim.bearings import ARCS, FRONT
from game.sim.events import Cause
from game.sim.state import PER_MILLE
from game.sim.table import Rows
from game.sim.units import ticks
from game.sim.world import World
from game.terrain.grid import FOREST

_COUNTER, _AURA, _HIGH_GROUND, _PRESSED, _FLANK, _REAR, _SHIELD, _CHARGE, _BRACE, _UPHILL, _FOREST, _WADING, _STEADY = (
    map(int, Cause)
)
_BY_ARC = np.array([0, _FLANK, _REAR])

Weighed = tuple[Rows, Rows, np.ndarray, np.ndarray, np.ndarray]
"""Strikers, victims, damage, the morale that a point of it costs, and causes."""


def weigh_blows(world: World, rows: Rows) -> Weighed:
    """Of these troops on their targets, and of any braced squad back on its charger."""
    troops, stats, battle = world.troops, world.stats, world.tuning.battle
    foes = troops.target[rows]
    kind, foe_kind, arc = troops.kind[rows], troops.kind[foes], ARCS[troops.bearing[rows] - troops.facing[foes]]
    armed, melee = stats.armed[kind], stats.melee[kind]
    frontal = arc == FRONT
    factor, shock = troops.attack[rows] * troops.exposure[foes] / PER_MILLE**2, stats.shock[kind, arc]
    causes = (
        stats.countering[kind, foe_kind]
        + troops.inspired[rows] * _AURA
        + melee * _BY_ARC[arc]
        + troops.wading[foes] * _WADING
    )
    if some(height := troops.vantage[rows] - troops.vantage[foes]):
        above, below = height * 2 > battle.climb_seconds, height * -2 > battle.climb_seconds
        bonus = np.where(melee, battle.downhill, np.where(stats.bow[kind], world.tuning.bow_from_high_ground, 1))
        factor *= np.where(above, bonus, np.where(below, battle.uphill, 1))
        causes += (above & (bonus != 1)) * _HIGH_GROUND + below * _UPHILL
    if len(shots := stats.ranged[kind].nonzero()[0]):
        _weigh_shots(world, rows[shots], foes[shots], frontal[shots], factor, causes, shots)
    troops.pressed_at[foes[melee]] = world.state.tick
    if some(steady := frontal & (troops.steady[foes] > 0)):
        factor[steady] *= battle.steady_front
        causes[steady] += _STEADY
    momentum = troops.momentum[rows]
    impaled = charging = stats.charges[kind] & (momentum >= ticks(battle.charge_seconds))
    if some(charging):
        firm = frontal & (troops.momentum[foes] <= -ticks(battle.brace_seconds))
        impaled = charging & firm & stats.braces[foe_kind]
        landed = charging & ~impaled & (troops.wading[rows] == 0)
        factor[landed] *= 1 + (stats.charge[kind[landed]] - 1) * np.where(frontal[landed], battle.charge_head_on, 1)
        shock[landed] *= battle.charge_shock
        causes[landed] += _CHARGE
    troops.momentum[rows] = np.minimum(momentum, 0)
    factor[~armed] = 1
    damage = np.rint(stats.blow[kind, foe_kind, arc] * factor).astype(np.int64)
    weighed = rows, foes, damage, shock, causes * armed
    if not some(impaled):
        return weighed
    rows, foes, damage, shock, causes = map(
        np.concatenate, zip(weighed, _repaid(world, foes[impaled], rows[impaled]), strict=True)
    )
    return rows, foes, damage, shock, causes


def _weigh_shots(
    world: World, rows: Rows, foes: Rows, frontal: np.ndarray, factor: np.ndarray, causes: np.ndarray, at: Rows
) -> None:
    troops, grid, tuning, arrows = world.troops, world.grid, world.tuning, world.stats.bow[world.troops.kind[rows]]
    lately = world.state.tick - ticks(tuning.bow_pressed_seconds)
    pressed = arrows & (troops.pressed_at[rows] >= lately)
    wooded = arrows & (grid.flat[grid.tiles_at(troops.x[foes], troops.z[foes])] == FOREST)
    weight, why = filled(len(rows), 1.0), (arrows & frontal & world.stats.shielded[troops.kind[foes]]) * _SHIELD
    for holds, figure, cause in (
        (pressed, tuning.bow_in_melee, _PRESSED),
        (troops.pressed_at[foes] >= lately, tuning.battle.into_melee, 0),
        (wooded, 1 - tuning.battle.forest_cover, _FOREST),
        (troops.wading[foes], tuning.battle.wading_missiles, 0),
    ):
        if len(which := holds.nonzero()[0]):
            weight[which] *= figure
            why[which] += cause
    factor[at] *= weight
    causes[at] += why


def _repaid(world: World, braced: Rows, chargers: Rows) -> Weighed:
    troops, stats, battle = world.troops, world.stats, world.tuning.battle
    kind, factor = troops.kind[braced], troops.attack[braced] * troops.exposure[chargers] / PER_MILLE**2
    damage = np.rint(stats.damage[kind, troops.kind[chargers]] * battle.brace_blow * factor).astype(np.int64)
    return (
        braced,
        chargers,
        damage,
        stats.shock[kind, FRONT] * battle.charge_shock,
        stats.countering[kind, troops.kind[chargers]] + _BRACE,
    )
