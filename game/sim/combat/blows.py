"""Blows and heals. Damage lands at once; the flight of an arrow is only drawn."""

import numpy as np

from game.arrays import some
from game.sim.bearings import SHORTEST_TURN, bearing_of
from game.sim.combat import targeting
from game.sim.combat.casualties import remove_dead
from game.sim.combat.damage import weigh_blows
from game.sim.combat.frontage import without_room
from game.sim.combat.morale import spread_panic
from game.sim.economy.structures import bring_down
from game.sim.events import Blows, Cause
from game.sim.fog import sees
from game.sim.movement.turning import turn
from game.sim.nearby import nearest, within
from game.sim.state import FIGHTING, FREE, NOBODY, PER_MILLE, Buildings, Troops, engaged
from game.sim.table import Rows
from game.sim.units import TICK_MS
from game.sim.world import World

PERIOD, TOWER_PERIOD = 3, 6
"""Ticks between a troop's chances to strike, and a tower's."""
TURN_PERIOD = targeting.PERIOD
"""Squads turn straight after targets are chosen, and as often."""
_CHARGE, _UNAWARES = int(Cause.CHARGE), int(Cause.FLANK | Cause.REAR)
STRIKES_WITHIN = 40
"""How far from its enemy's bearing a squad may face."""
_FACES = abs(SHORTEST_TURN) <= STRIKES_WITHIN


def fight(world: World) -> None:
    troops, stats, now = world.troops, world.stats, world.state.tick * TICK_MS
    rows, was_fighting = engaged(troops).nonzero()[0], troops.action == FIGHTING
    troops.action.fill(FREE)
    if len(rows):
        at_troop = rows[troops.site[rows] < 0]
        foe = troops.target[at_troop]
        troops.aim_x[at_troop], troops.aim_z[at_troop] = troops.x[foe], troops.z[foe]
        in_reach = within(troops.x[rows], troops.z[rows], troops.aim_x[rows], troops.aim_z[rows], troops.reach[rows])
        troops.action[rows] = troops.may_charge[rows]
        rows = rows[in_reach]
        troops.action[rows] = FIGHTING
    if world.state.tick % TURN_PERIOD == 0:
        turn(world, TURN_PERIOD)
    elif len(rows):
        troops.bearing[rows] = bearing_of(troops.aim_x[rows] - troops.x[rows], troops.aim_z[rows] - troops.z[rows])
    if not len(rows):
        return
    if len(shut_out := without_room(world, rows, was_fighting)):
        troops.action[shut_out] = troops.may_charge[shut_out]
    facing = _FACES[troops.bearing[rows] - troops.facing[rows]]
    if not len(rows := rows[facing & (troops.ready_ms[rows] <= now) & (troops.action[rows] == FIGHTING)]):
        return
    troops.ready_ms[rows] = (
        np.maximum(troops.ready_ms[rows], now - PERIOD * TICK_MS + 1) + stats.cooldown_ms[troops.kind[rows]]
    )
    at_site = troops.site[rows] >= 0
    # Worked out first, because the rows shift when a troop dies.
    on_buildings = _blows_on_buildings(world, rows[at_site]) if some(at_site) else None
    if len(rows := rows[~at_site]):
        _strike(world, *weigh_blows(world, rows))
    if on_buildings:
        _batter(world, on_buildings)


def _strike(world: World, rows: Rows, foes: Rows, damage: np.ndarray, shock: np.ndarray, causes: np.ndarray) -> None:
    troops = world.troops
    if some(charges := causes & _CHARGE) and some(ridden_down := np.logical_and(charges, causes & _UNAWARES)):
        spread_panic(world, foes[ridden_down])
    np.add.at(troops.experience, rows, abs(damage))
    strikers, victims = (
        (troops.id[each], troops.kind[each], troops.owner[each], troops.x[each], troops.z[each])
        for each in (rows, foes)
    )
    _wound(world, foes, Blows._make([*strikers, *victims, damage, causes, False, False]), shock)


def _blows_on_buildings(world: World, rows: Rows) -> Blows:
    troops, buildings, stats = world.troops, world.buildings, world.stats
    kind, site = troops.kind[rows], troops.site[rows]
    strikers = troops.id[rows], kind, troops.owner[rows], troops.x[rows], troops.z[rows]
    victims = site, buildings.kind[site], buildings.owner[site], troops.aim_x[rows], troops.aim_z[rows]
    causes = stats.countering_buildings[kind] * int(Cause.COUNTER)
    return Blows(*strikers, *victims, stats.building_damage[kind], causes, on_buildings=True)


def _wound(world: World, victims: Rows, blows: Blows, shock: np.ndarray | float) -> None:
    troops = world.troops
    world.events.blows.append(blows)
    dismay = np.maximum(blows.damage, 0) * shock * troops.fear[victims] / troops.max_health[victims]
    np.subtract.at(troops.morale, victims, dismay.astype(np.int64))
    np.subtract.at(troops.health, victims, blows.damage)
    health = troops.health[victims] = np.minimum(troops.health[victims], troops.max_health[victims])
    _lay_blame(world, troops, victims, blows)
    if some(health <= 0):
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


def _keep_quarries(world: World, towers: Rows) -> list[tuple[int, int]]:
    """Towers forget a quarry that is dead or out of sight. Returns each that has its own in range, and that row."""
    troops, buildings, aimed = world.troops, world.buildings, []
    for tower in towers[buildings.quarry[towers] >= 0].tolist():
        foe, side = world.row_of(int(buildings.quarry[tower])), buildings.side[tower]
        lost = foe == NOBODY or troops.hidden[foe] or not sees(world.state, side, troops.x[foe], troops.z[foe])
        reach = world.stats.tower_range[buildings.kind[tower]]
        if lost or troops.side[foe] == side:
            buildings.quarry[tower] = NOBODY
        elif within(buildings.x[tower], buildings.z[tower], troops.x[foe], troops.z[foe], reach):
            aimed.append((tower, foe))
    return aimed


def fire_towers(world: World) -> None:
    troops, buildings, stats, now = world.troops, world.buildings, world.stats, world.state.tick * TICK_MS
    towers = world.town.towers
    aimed = _keep_quarries(world, towers)
    if not len(towers := towers[buildings.ready_ms[towers] <= now]):
        return
    posts = buildings.x[towers], buildings.z[towers], buildings.side[towers]
    shown = (troops.hidden == 0).nonzero()[0]
    marks = nearest(
        posts, stats.tower_range[buildings.kind[towers]], (troops.x[shown], troops.z[shown], troops.side[shown])
    )
    towers, marks = towers[marks >= 0], shown[marks[marks >= 0]]
    for tower, foe in aimed:
        marks[towers == tower] = foe
    if not len(towers):
        return
    buildings.shot_at[towers] = troops.side[marks]
    kind, earliest = buildings.kind[towers], now - TOWER_PERIOD * TICK_MS + 1
    buildings.ready_ms[towers] = np.maximum(buildings.ready_ms[towers], earliest) + stats.tower_cooldown_ms[kind]
    strikers = towers, kind, buildings.owner[towers], buildings.x[towers], buildings.z[towers]
    victims = troops.id[marks], troops.kind[marks], troops.owner[marks], troops.x[marks], troops.z[marks]
    damage = np.rint(
        stats.tower_damage[kind] * stats.tower_blow[troops.kind[marks]] * troops.exposure[marks] / PER_MILLE
    )
    blows = Blows(*strikers, *victims, damage.astype(np.int64), np.zeros_like(kind), by_towers=True)
    _wound(world, marks, blows, world.tuning.battle.missile_shock)
