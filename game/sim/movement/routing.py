"""Gives a way to the troops that want one: a straight line, a route already known, or a new one."""

import numpy as np

from game.arrays import some
from game.sim.movement.crowding import PERIOD
from game.sim.nearby import within
from game.sim.state import ATTACK, ATTACK_MOVE, NOBODY, ORDERS, RAZE, ROUTE_WANTED, STILL, STRAIGHT
from game.sim.table import Rows
from game.sim.units import ticks, units
from game.sim.world import World
from game.terrain.footprints import Footprint
from game.terrain.grid import HEAVY_GAIT, PASSABLE, PASSABLE_OR_PROP, SHIFT, TILE

SEARCHES_PER_TICK = 8
STEPS_PER_TICK, STEPS_TO_START = 220, 45
"""No new search starts once a tick's searches have cost this many tiles; starting one costs as much as 45."""
TROOPS_PER_TICK = 1200
LONGEST_STRAIGHT = units(128)
SAME_GOAL = units(1.5)
JOIN_WITHIN = units(32)
END_OF_STAGE = units(4)
LONGEST_DETOUR = 40
KEPT_ROUTES = 48
CAREFUL = 3
"""After this many snags a troop takes a route of its own and follows it to the letter."""
FAR = 1 << 40
FALLS_SHORT, COMPLETE, STAGE = range(3)
"""The values of `routes.complete`. A stage is the beginning of a very long way."""

_BREACHES = np.isin(np.arange(ORDERS), (ATTACK_MOVE, ATTACK, RAZE))


def find_ways(world: World) -> None:
    """Just before troops steer, since a way found sooner would not be taken sooner."""
    troops = world.troops
    rows = (troops.leg == ROUTE_WANTED).nonzero()[0]
    if not len(rows):
        return
    shifts, turn = -(-len(rows) // TROOPS_PER_TICK), world.state.tick // PERIOD
    rows = _those_without_a_straight_line(world, rows[turn % shifts :: shifts])
    searches = steps = 0
    while len(rows) and searches < SEARCHES_PER_TICK and steps < STEPS_PER_TICK:
        # Taking turns keeps one troop that always fails from starving the rest.
        leader = int(rows[turn % len(rows)])
        steps += _route_party(world, leader, rows)
        searches += 1
        rows = rows[troops.leg[rows] == ROUTE_WANTED]


def head_straight(world: World, rows: Rows) -> None:
    troops = world.troops
    troops.leg[rows], troops.last_gap[rows] = STRAIGHT, FAR
    troops.way_x[rows], troops.way_z[rows] = troops.goal_x[rows], troops.goal_z[rows]


def steering_points(world: World, rows: Rows, legs: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Each troop's own point at a waypoint: its place in the formation, drawn in where room is short."""
    troops, waypoints = world.troops, world.state.waypoints
    place_x, place_z = troops.place_x[rows], troops.place_z[rows]
    way_x, way_z = waypoints.x[legs], waypoints.z[legs]
    if not some(place_x | place_z):
        return way_x, way_z
    share = np.minimum(waypoints.room[legs] / (np.sqrt(place_x * place_x + place_z * place_z) + 1), 1)
    x, z = way_x + (place_x * share).astype(np.int64), way_z + (place_z * share).astype(np.int64)
    tiles = world.grid.flat.take(world.grid.tiles_at(x, z), mode="wrap")
    fits = PASSABLE[tiles + troops.gait[rows]] & (x >= 0) & (x < world.grid.width * TILE)
    return np.where(fits, x, way_x), np.where(fits, z, way_z)


def marching_gaits(world: World, rows: Rows) -> np.ndarray:
    """Each troop's own gait; or for an escort that is not in forest already, the heavy one."""
    troops = world.troops
    gaits, escorting = troops.gait[rows], troops.escorting[rows]
    if not some(escorting):
        return gaits
    heavy = gaits | escorting * HEAVY_GAIT
    return np.where(world.grid.passable(heavy, troops.x[rows], troops.z[rows]), heavy, gaits)


def can_walk_to(world: World, rows: Rows, x: np.ndarray, z: np.ndarray, rushing: bool = False) -> np.ndarray:
    """In a straight line. One that rushes leaves its formation, and slips round lone trees."""
    troops = world.troops
    from_x, from_z = troops.x[rows], troops.z[rows]
    gaits, table = (troops.gait[rows], PASSABLE_OR_PROP) if rushing else (marching_gaits(world, rows), PASSABLE)
    return world.grid.lines_clear(gaits, from_x, from_z, x - from_x, z - from_z, table)


def forget_routes(world: World, area: Footprint | None = None) -> None:
    """Drops the routes that pass through an area, or with none given those that fell short of their goal."""
    routes, waypoints = world.state.routes, world.state.waypoints
    if area is None:
        stale = routes.complete != COMPLETE
    else:
        area, x, z = area.grown(2), waypoints.x >> SHIFT, waypoints.z >> SHIFT
        stale = np.zeros(len(routes), bool)
        stale[waypoints.route[(x >= area.left) & (x < area.right) & (z >= area.top) & (z < area.bottom)]] = True
    if some(stale):
        _keep_routes(world, ~stale)


def _keep_routes(world: World, kept: np.ndarray) -> None:
    world.state.keep_rows("waypoints", kept[world.state.waypoints.route])
    world.state.keep_rows("routes", kept)


def _those_without_a_straight_line(world: World, rows: Rows) -> Rows:
    troops = world.troops
    goal_x, goal_z = troops.goal_x[rows], troops.goal_z[rows]
    straight = within(troops.x[rows], troops.z[rows], goal_x, goal_z, LONGEST_STRAIGHT) & (troops.snags[rows] < CAREFUL)
    if some(straight):
        straight[straight] = can_walk_to(world, rows[straight], goal_x[straight], goal_z[straight])
        if world.grid.has_fords and some(straight):
            # A long way through a ford may be slower than a way round, which only a search can tell.
            x, z, dx, dz = troops.x[rows], troops.z[rows], goal_x - troops.x[rows], goal_z - troops.z[rows]
            if len(far := (straight & (abs(dx) + abs(dz) > JOIN_WITHIN)).nonzero()[0]):
                straight[far] = world.grid.line_delays(x[far], z[far], dx[far], dz[far]) == 0
        if some(straight):
            head_straight(world, rows[straight])
    return rows[~straight]


def _party_of(world: World, leader: int, waiting: Rows) -> tuple[Rows, int]:
    """Those who may share the leader's route, and their gait. A careful leader is not among them."""
    troops, gaits = world.troops, marching_gaits(world, waiting)
    trusting = troops.snags[waiting] < CAREFUL
    if len(waiting) == 1:
        return waiting[trusting], gaits.item()
    first, breaches, detouring = (
        waiting.searchsorted(leader),
        _BREACHES[troops.order[waiting]],
        troops.detouring[waiting],
    )
    x, z = troops.goal_x[waiting] - troops.place_x[waiting], troops.goal_z[waiting] - troops.place_z[waiting]
    alike = (gaits == gaits[first]) & (breaches == breaches[first]) & (detouring == detouring[first])
    return waiting[trusting & alike & within(x, z, x[first], z[first], SAME_GOAL)], gaits.item(first)


def _route_party(world: World, leader: int, waiting: Rows) -> int:
    """Routes one troop, and with it all who wait to go the same way. Returns the tiles searched."""
    troops, routes = world.troops, world.state.routes
    (party, gait), may_breach = _party_of(world, leader, waiting), bool(_BREACHES[troops.order[leader]])
    x, z = int(troops.goal_x[leader] - troops.place_x[leader]), int(troops.goal_z[leader] - troops.place_z[leader])
    if troops.snags[leader] < CAREFUL and not troops.detouring[leader]:
        known = (
            (routes.gait == gait)
            & (routes.may_breach == may_breach)
            & within(routes.to_x, routes.to_z, x, z, SAME_GOAL)
        )
        for route in known.nonzero()[0][:-4:-1].tolist():
            party = _join(world, party, route)
            if troops.leg[leader] != ROUTE_WANTED:
                return 0
    found = world.router.find(gait, world.grid.tile_at(troops.x[leader], troops.z[leader]), x, z, may_breach)
    short_by = (found.x[-1] - x) ** 2 + (found.z[-1] - z) ** 2
    if troops.detouring[leader] and (
        found.steps > LONGEST_DETOUR or short_by > (world.stats.reach[troops.kind[leader]] + TILE) ** 2
    ):
        _give_up_detour(world, np.append(party, leader))
        return STEPS_TO_START + found.steps
    _trim_routes(world)
    breach = NOBODY if found.obstacle is None else _building_on(world, found.obstacle)
    legs = world.state.waypoints.append(len(found.x), x=found.x, z=found.z, room=found.room, route=len(routes))
    complete = short_by <= SAME_GOAL**2 and found.obstacle is None
    routes.append(
        1,
        gait=gait,
        to_x=x,
        to_z=z,
        may_breach=may_breach,
        first=legs[0],
        last=legs[-1],
        breach=breach,
        complete=STAGE if found.is_stage else COMPLETE if complete else FALLS_SHORT,
    )
    if len(party):
        _join(world, party, len(routes) - 1)
    if troops.leg[leader] == ROUTE_WANTED:
        troops.leg[leader], troops.last_gap[leader], troops.breach[leader] = legs[0], FAR, breach
        troops.way_x[leader], troops.way_z[leader] = found.x[0], found.z[0]
    return STEPS_TO_START + found.steps


def _join(world: World, rows: Rows, route: int) -> Rows:
    """Puts on the route those who can walk straight to it, and returns the others."""
    troops, routes, waypoints = world.troops, world.state.routes, world.state.waypoints
    first, last = int(routes.first[route]), int(routes.last[route])
    finished = rows[:0]
    if routes.complete[route] == STAGE:
        # One who has come to the end of a stage needs the next, and must not join this one again.
        near = END_OF_STAGE + abs(troops.place_x[rows]) + abs(troops.place_z[rows])
        at_end = within(troops.x[rows], troops.z[rows], waypoints.x[last], waypoints.z[last], near)
        finished, rows = rows[at_end], rows[~at_end]
    dx = waypoints.x[first : last + 1] - (troops.x[rows] - troops.place_x[rows])[:, None]
    dz = waypoints.z[first : last + 1] - (troops.z[rows] - troops.place_z[rows])[:, None]
    nearest = first + (dx * dx + dz * dz).argmin(axis=1)
    for in_formation in (True, False):
        legs = np.minimum(nearest + in_formation, last)
        x, z = steering_points(world, rows, legs) if in_formation else (waypoints.x[legs], waypoints.z[legs])
        joins = within(
            troops.x[rows], troops.z[rows], x, z, JOIN_WITHIN + abs(troops.place_x[rows]) + abs(troops.place_z[rows])
        )
        if some(joins):
            joins[joins] = can_walk_to(world, rows[joins], x[joins], z[joins], rushing=not in_formation)
        if not len(joined := rows[joins]):
            continue
        troops.leg[joined], troops.way_x[joined], troops.way_z[joined] = legs[joins], x[joins], z[joins]
        troops.last_gap[joined], troops.breach[joined] = FAR, routes.breach[route]
        if len(joined) == len(rows):
            return finished
        rows, nearest = rows[~joins], nearest[~joins]
    return np.concatenate([rows, finished])


def _give_up_detour(world: World, rows: Rows) -> None:
    troops = world.troops
    troops.leg[rows], troops.detouring[rows] = STILL, 0
    troops.patient_until[rows] = world.state.tick + ticks(10)


def _building_on(world: World, tile: int) -> int:
    standing = world.buildings_in(world.grid.around(tile, 0))
    return int(standing[-1]) if len(standing) else NOBODY


def _trim_routes(world: World) -> None:
    troops, routes = world.troops, world.state.routes
    if len(routes) % KEPT_ROUTES == 0 and len(routes) > KEPT_ROUTES:
        kept = np.arange(len(routes)) > len(routes) - KEPT_ROUTES
        kept[world.state.waypoints.route[troops.leg[troops.leg >= 0]]] = True
        _keep_routes(world, kept)
