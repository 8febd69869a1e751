"""A site's life: it is planned, its ground is broken, and it is finished or given up."""

import numpy as np

from game.sim.economy.approach import Spot, best_stand, job_at
from game.sim.economy.enclosure import cut_off_by
from game.sim.economy.siting import is_obstructed, replaced_walls
from game.sim.economy.structures import add_buildings, demolish, foundation_health, ground_taken
from game.sim.economy.treasury import pay, refund
from game.sim.events import Notice, NoticeKind
from game.sim.state import BUILD, IDLE, MOVE
from game.sim.tasks import begin, finish, send
from game.sim.units import ticks
from game.sim.world import World
from game.terrain.footprints import Footprint


def plan(world: World, slot: int, kind: int, area: Footprint) -> int:
    pay(world, slot, world.stats.building_cost[kind])
    site = int(add_buildings(world, kind, slot, [area], site=True)[0])
    world.buildings.planned[site] = 1
    world.buildings_changed()
    return site


def break_ground(world: World, row: int, site: int) -> bool:
    """For a builder in reach of a planned site. False if he must move or wait first, or finds the place taken."""
    troops = world.troops
    if is_obstructed(world, site):
        _announce(world, "site_blocked", site)
        give_up(world, site)
        finish(world, np.array([row]))
        return False
    cut_off = cut_off_by(world, site, row)
    if cut_off is not None and troops.worked[row] < ticks(world.tuning.site_patience):
        open_side = ~cut_off
        open_side[world.footprint(site).window] = False
        way_out = best_stand(world, row, job_at(world, site), open_side)
        if way_out and _clear_out(world, row, cut_off, way_out):
            return False
    world.buildings.planned[site] = 0
    ground_taken(world, world.footprint(site), cut_off)
    return True


def _clear_out(world: World, row: int, cut_off: np.ndarray, way_out: Spot) -> bool:
    """Sends this builder and his idle fellows out of the ground to be cut off. Whether anyone is to be waited for."""
    troops = world.troops
    fellows = world.stats.builds[troops.kind] & (troops.owner == troops.owner[row])
    inside = fellows & cut_off.ravel()[world.grid.tiles_at(troops.x, troops.z)]
    if inside[row]:
        send(world, row, *way_out)
    begin(world, (inside & (troops.order == IDLE)).nonzero()[0], MOVE, *way_out)
    return bool((inside & ((troops.order == BUILD) | (troops.order == MOVE))).any())


def complete(world: World, site: int) -> None:
    """Only now does a gate take the place of the wall, so that giving it up leaves no gap."""
    buildings, area = world.buildings, world.footprint(site)
    kind = world.rules.building_types[buildings.kind[site]]
    if kind.passage:
        for wall in replaced_walls(world, int(buildings.owner[site]), kind, area).tolist():
            (give_up if buildings.unbuilt[wall] else demolish)(world, wall)
        ground_taken(world, area)
    world.buildings_changed()
    _announce(world, "built", site)


def give_up(world: World, site: int) -> None:
    """Refunds the share of the price that matches the health left, of what the work so far had given it."""
    buildings, stats, kind = world.buildings, world.stats, int(world.buildings.kind[site])
    first, work = foundation_health(world, kind), max(int(stats.build_ticks[kind]), 1)
    unhurt = first + (stats.building_health[kind] - first) * max(work - buildings.unbuilt[site], 0) // work
    refund(world, int(buildings.owner[site]), stats.building_cost[kind] * min(buildings.health[site], unhurt) // unhurt)
    demolish(world, site)


def _announce(world: World, what: NoticeKind, site: int) -> None:
    buildings = world.buildings
    where = int(buildings.owner[site]), int(buildings.x[site]), int(buildings.z[site])
    world.notify(Notice(what, *where, world.rules.building_types[buildings.kind[site]].id, subject=site))
