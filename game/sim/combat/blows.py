"""Blows and heals. Damage lands at once; the flight of an arrow is only drawn."""

import numpy as np

from game.sim.combat.casualties import remove_dead
from game.sim.economy.structures import bring_down
from game.sim.events import Blows, Cause
from game.sim.nearby import nearest
from game.sim.state import FIGHTING, FREE, Buildings, Troops
from game.sim.table import Rows
from game.sim.units import TICK_MS, ticks
from game.sim.world import World

TOWER_PERIOD = 6
"""Ticks between a tower's chances to shoot."""
_COUNTER, _AURA, _HIGH_GROUND, _PRESSED = map(int, Cause)


def fight(world: World) -> None:
    troops, stats, now = world.troops, world.stats, world.state.tick * TICK_MS
    rows = ((troops.target & troops.site) >= 0).nonzero()[0]
    troops.action[:] = FREE
    if not len(rows):
        return
    at_troop = rows[troops.site[rows] < 0]
    foe = troops.target[at_troop]
    troops.aim_x[at_troop], troops.aim_z[at_troop] = troops.x[foe], troops.z[foe]
    dx, dz = troops.aim_x[rows] - troops.x[rows], troops.aim_z[rows] - troops.z[rows]
    in_reach = dx * dx + dz * dz <= stats.reach_squared[troops.kind[rows]]
    troops.action[rows] = np.where(in_reach, FIGHTING, troops.may_charge[rows])
    rows = rows[in_reach & (troops.ready_ms[rows] <= now)]
    if not len(rows):
        return
    troops.ready_ms[rows] = np.maximum(troops.ready_ms[rows], now - TICK_MS + 1) + stats.cooldown_ms[troops.kind[rows]]
    at_site = troops.site[rows] >= 0
    # Worked out first, because the rows shift when a troop dies.
    on_buildings = _blows_on_buildings(world, rows[at_site]) if at_site.any() else None
    if len(rows := rows[~at_site]):
        _wound(world, troops.target[rows], _blows_on_troops(world, rows))
    if on_buildings:
        _batter(world, on_buildings)


def _blows_on_troops(world: World, rows: Rows) -> Blows:
    troops, grid, stats, tuning, tick = world.troops, world.grid, world.stats, world.tuning, world.state.tick
    kind, foe, inspired = troops.kind[rows], troops.target[rows], troops.inspired[rows]
    x, z, foe_kind, at_x, at_z = troops.x[rows], troops.z[rows], troops.kind[foe], troops.x[foe], troops.z[foe]
    factor, causes = np.where(inspired, tuning.aura_damage, 1.0), stats.countering[kind, foe_kind] + inspired * _AURA
    if len(bows := stats.bow[kind].nonzero()[0]):
        above = grid.high[grid.tiles_at(x[bows], z[bows])] > grid.high[grid.tiles_at(at_x[bows], at_z[bows])]
        pressed = tick - troops.pressed_at[rows[bows]] <= ticks(tuning.bow_pressed_seconds)
        factor[bows] *= np.where(pressed, tuning.bow_in_melee, np.where(above, tuning.bow_from_high_ground, 1.0))
        causes[bows] += np.where(pressed, _PRESSED, above * _HIGH_GROUND)
    troops.pressed_at[foe[stats.melee[kind]]] = tick
    damage = np.rint(stats.damage[kind, foe_kind] * factor).astype(np.int64)
    victims = troops.id[foe], foe_kind, troops.owner[foe], at_x, at_z
    return Blows(troops.id[rows], kind, troops.owner[rows], x, z, *victims, damage, causes)


def _blows_on_buildings(world: World, rows: Rows) -> Blows:
    troops, buildings, stats = world.troops, world.buildings, world.stats
    kind, site = troops.kind[rows], troops.site[rows]
    strikers = troops.id[rows], kind, troops.owner[rows], troops.x[rows], troops.z[rows]
    victims = site, buildings.kind[site], buildings.owner[site], troops.aim_x[rows], troops.aim_z[rows]
    causes = stats.countering_buildings[kind] * _COUNTER
    return Blows(*strikers, *victims, stats.building_damage[kind], causes, on_buildings=True)


def _wound(world: World, victims: Rows, blows: Blows) -> None:
    troops = world.troops
    world.events.blows.append(blows)
    np.subtract.at(troops.health, victims, blows.damage)
    health = troops.health[victims] = np.minimum(troops.health[victims], troops.max_health[victims])
    _lay_blame(world, troops, victims, blows)
    if health.min() <= 0:
        remove_dead(world)


def _batter(world: World, blows: Blows) -> None:
    buildings = world.buildings
    blows = blows.only(buildings.health[blows.victim] > 0)
    world.events.blows.append(blows)
    np.subtract.at(buildings.health, blows.victim, blows.damage)
    _lay_blame(world, buildings, blows.victim, blows)
    for building in sorted(set(blows.victim[buildings.health[blows.victim] <= 0].tolist())):
        bring_down(world, building)


def _lay_blame(world: World, struck: Troops | Buildings, victims: Rows, blows: Blows) -> None:
    """On whoever struck the heaviest blow of this tick; of equal ones, on the lowest slot."""
    hurt, slots = blows.damage > 0, len(world.state.owners)
    victims, heaviest = victims[hurt], np.zeros(len(struck), np.int64)
    np.maximum.at(heaviest, victims, (blows.damage * slots - blows.owner)[hurt])
    struck.hurt_at[victims], struck.hurt_by[victims] = world.state.tick, -heaviest[victims] % slots


def fire_towers(world: World) -> None:
    troops, buildings, stats, now = world.troops, world.buildings, world.stats, world.state.tick * TICK_MS
    towers = world.town.towers
    if not len(towers := towers[buildings.ready_ms[towers] <= now]):
        return
    posts = buildings.x[towers], buildings.z[towers], buildings.side[towers]
    marks = nearest(posts, stats.tower_range[buildings.kind[towers]], (troops.x, troops.z, troops.side))
    towers, marks = towers[marks >= 0], marks[marks >= 0]
    if not len(towers):
        return
    kind, earliest = buildings.kind[towers], now - TOWER_PERIOD * TICK_MS + 1
    buildings.ready_ms[towers] = np.maximum(buildings.ready_ms[towers], earliest) + stats.tower_cooldown_ms[kind]
    strikers = towers, kind, buildings.owner[towers], buildings.x[towers], buildings.z[towers]
    victims = troops.id[marks], troops.kind[marks], troops.owner[marks], troops.x[marks], troops.z[marks]
    _wound(world, marks, Blows(*strikers, *victims, stats.tower_damage[kind], np.zeros_like(kind), by_towers=True))
