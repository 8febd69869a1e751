"""Blows and heals. Damage lands at once; the flight of an arrow is only drawn."""

import numpy as np

from game.content.rules import TUNING
from game.sim.casualties import remove_dead
from game.sim.events import TOWER, Blows
from game.sim.nearby import nearest
from game.sim.state import FIGHTING, FREE
from game.sim.stats import (
    BOW,
    BUILDING_DAMAGE,
    COOLDOWN_MS,
    DAMAGE,
    MELEE,
    REACH_SQUARED,
    TICK_MS,
    TOWER_COOLDOWN_MS,
    TOWER_DAMAGE,
    TOWER_RANGE,
    ticks,
)
from game.sim.structures import bring_down
from game.sim.table import Rows
from game.sim.world import World

PRESSED_FOR = ticks(1.2)
TOWER_PERIOD = 6
"""Ticks between a tower's chances to shoot."""


def fight(world: World) -> None:
    troops, now = world.troops, world.state.tick * TICK_MS
    rows = ((troops.target & troops.site) >= 0).nonzero()[0]
    troops.stance[:] = FREE
    if not len(rows):
        return
    at_troop = rows[troops.site[rows] < 0]
    foe = troops.target[at_troop]
    troops.aim_x[at_troop], troops.aim_z[at_troop] = troops.x[foe], troops.z[foe]
    dx, dz = troops.aim_x[rows] - troops.x[rows], troops.aim_z[rows] - troops.z[rows]
    in_reach = dx * dx + dz * dz <= REACH_SQUARED[troops.kind[rows]]
    troops.stance[rows] = np.where(in_reach, FIGHTING, troops.may_charge[rows])
    rows = rows[in_reach & (troops.ready_ms[rows] <= now)]
    if not len(rows):
        return
    kind = troops.kind[rows]
    troops.ready_ms[rows] = np.maximum(troops.ready_ms[rows], now - TICK_MS + 1) + COOLDOWN_MS[kind]
    world.events.blows.append(
        Blows(troops.id[rows], kind, troops.x[rows], troops.z[rows], troops.aim_x[rows], troops.aim_z[rows])
    )
    at_site = troops.site[rows] >= 0
    sites, owners, damage = troops.site[rows[at_site]], troops.owner[rows[at_site]], BUILDING_DAMAGE[kind[at_site]]
    if len(sites) < len(rows):
        _strike_troops(world, rows[~at_site])
    if len(sites):
        _strike_buildings(world, sites, damage, owners)


def _strike_troops(world: World, rows: Rows) -> None:
    troops, grid, tick = world.troops, world.grid, world.state.tick
    kind, foe = troops.kind[rows], troops.target[rows]
    factor = np.where(troops.inspired[rows], TUNING.aura_damage, 1.0)
    if len(bows := BOW[kind].nonzero()[0]):
        shooters, marks = rows[bows], foe[bows]
        above = (
            grid.high[grid.tiles_at(troops.x[shooters], troops.z[shooters])]
            > grid.high[grid.tiles_at(troops.x[marks], troops.z[marks])]
        )
        pressed = tick - troops.pressed_at[shooters] <= PRESSED_FOR
        factor[bows] *= np.where(pressed, TUNING.bow_in_melee, np.where(above, TUNING.bow_from_high_ground, 1.0))
    troops.pressed_at[foe[MELEE[kind]]] = tick
    _wound(world, foe, np.rint(DAMAGE[kind, troops.kind[foe]] * factor).astype(np.int64), troops.owner[rows])


def _wound(world: World, victims: Rows, damage: np.ndarray, by: np.ndarray) -> None:
    troops = world.troops
    np.subtract.at(troops.health, victims, damage)
    health = troops.health[victims] = np.minimum(troops.health[victims], troops.max_health[victims])
    hurt = damage > 0
    troops.hurt_at[victims[hurt]], troops.hurt_by[victims[hurt]] = world.state.tick, by[hurt]
    if health.min() <= 0:
        remove_dead(world)


def _strike_buildings(world: World, sites: Rows, damage: np.ndarray, by: np.ndarray) -> None:
    buildings = world.buildings
    standing = buildings.health[sites] > 0
    sites = sites[standing]
    np.subtract.at(buildings.health, sites, damage[standing])
    buildings.hurt_at[sites], buildings.hurt_by[sites] = world.state.tick, by[standing]
    for building in sorted(set(sites[buildings.health[sites] <= 0].tolist())):
        bring_down(world, building)


def fire_towers(world: World) -> None:
    troops, buildings, now = world.troops, world.buildings, world.state.tick * TICK_MS
    towers = world.town.towers
    if not len(towers := towers[buildings.ready_ms[towers] <= now]):
        return
    posts = buildings.x[towers], buildings.z[towers], buildings.side[towers]
    marks = nearest(posts, TOWER_RANGE[buildings.kind[towers]], (troops.x, troops.z, troops.side))
    towers, marks = towers[marks >= 0], marks[marks >= 0]
    if not len(towers):
        return
    kind, by_tower = buildings.kind[towers], np.full(len(towers), TOWER)
    buildings.ready_ms[towers] = (
        np.maximum(buildings.ready_ms[towers], now - TOWER_PERIOD * TICK_MS + 1) + TOWER_COOLDOWN_MS[kind]
    )
    world.events.blows.append(
        Blows(by_tower, by_tower, buildings.x[towers], buildings.z[towers], troops.x[marks], troops.z[marks])
    )
    _wound(world, marks, TOWER_DAMAGE[kind], buildings.owner[towers])
