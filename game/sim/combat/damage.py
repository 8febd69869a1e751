"""What each blow does to health and to morale, and why."""

import numpy as np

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
    factor, shock = troops.attack[rows] * troops.exposure[foes] / PER_MILLE**2, stats.shock[kind, arc]
    causes = (
        stats.countering[kind, foe_kind]
        + troops.inspired[rows] * _AURA
        + melee * _BY_ARC[arc]
        + troops.wading[foes] * _WADING
    )
    if (height := troops.vantage[rows] - troops.vantage[foes]).any():
        above, below = height * 2 > battle.climb_seconds, height * -2 > battle.climb_seconds
        bonus = np.where(melee, battle.downhill, np.where(stats.bow[kind], world.tuning.bow_from_high_ground, 1))
        factor *= np.where(above, bonus, np.where(below, battle.uphill, 1))
        causes += (above & (bonus != 1)) * _HIGH_GROUND + below * _UPHILL
    if len(shots := stats.ranged[kind].nonzero()[0]):
        _weigh_shots(world, rows[shots], foes[shots], arc[shots], factor, causes, shots)
    troops.pressed_at[foes[melee]] = world.state.tick
    if (steady := (arc == FRONT) & (troops.steady[foes] > 0)).any():
        factor[steady] *= battle.steady_front
        causes[steady] += _STEADY
    firm = (arc == FRONT) & (troops.momentum[foes] <= -ticks(battle.brace_seconds))
    charging = stats.charges[kind] & (troops.momentum[rows] >= ticks(battle.charge_seconds))
    troops.momentum[rows] = np.minimum(troops.momentum[rows], 0)
    if charging.any():
        impaled = charging & firm & stats.braces[foe_kind]
        landed = charging & ~impaled & (troops.wading[rows] == 0)
        factor[landed] *= 1 + (stats.charge[kind[landed]] - 1) * np.where(
            arc[landed] == FRONT, battle.charge_head_on, 1
        )
        shock[landed] *= battle.charge_shock
        causes[landed] += _CHARGE
    else:
        impaled = charging
    damage = np.rint(stats.blow[kind, foe_kind, arc] * np.where(armed, factor, 1)).astype(np.int64)
    weighed = rows, foes, damage, shock, causes * armed
    if not impaled.any():
        return weighed
    rows, foes, damage, shock, causes = map(
        np.concatenate, zip(weighed, _repaid(world, foes[impaled], rows[impaled]), strict=True)
    )
    return rows, foes, damage, shock, causes


def _weigh_shots(
    world: World, rows: Rows, foes: Rows, arc: np.ndarray, factor: np.ndarray, causes: np.ndarray, at: Rows
) -> None:
    troops, grid, tuning, arrows = world.troops, world.grid, world.tuning, world.stats.bow[world.troops.kind[rows]]
    pressed = arrows & (world.state.tick - troops.pressed_at[rows] <= ticks(tuning.bow_pressed_seconds))
    wooded = arrows & (grid.flat[grid.tiles_at(troops.x[foes], troops.z[foes])] == FOREST)
    factor[at] *= (
        np.where(pressed, tuning.bow_in_melee, 1)
        * np.where(
            world.state.tick - troops.pressed_at[foes] <= ticks(tuning.bow_pressed_seconds), tuning.battle.into_melee, 1
        )
        * (1 - wooded * tuning.battle.forest_cover)
        * np.where(troops.wading[foes], tuning.battle.wading_missiles, 1)
    )
    causes[at] += (
        pressed * _PRESSED
        + wooded * _FOREST
        + (arrows & (arc == FRONT) & world.stats.shielded[troops.kind[foes]]) * _SHIELD
    )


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
