"""Walks troops along their routes, and notices when one has arrived or is stuck."""

import numpy as np

from game.arrays import some
from game.sim.movement.routing import CAREFUL, COMPLETE, FAR, STAGE, can_walk_to, steering_points
from game.sim.nearby import within
from game.sim.state import FREE, ROUTE_WANTED, STILL, STRAIGHT
from game.sim.table import Rows
from game.sim.units import units
from game.sim.world import World
from game.terrain.grid import TILE

PERIOD, LOOK_PERIOD = 3, 6
"""Ticks between looks for arrivals, and for the next leg, which cost far more."""
LOOK_AHEAD = units(3)
AT_WAYPOINT = units(0.5)
ARRIVED = units(0.3)
MOST_STALLS = 6


def follow_routes(world: World) -> None:
    troops = world.troops
    dx, dz = troops.way_x - troops.x, troops.way_z - troops.z
    gaps = dx * dx + dz * dz
    troops.leg[(troops.leg == STRAIGHT) & (gaps <= ARRIVED**2)] = STILL
    if world.state.tick % LOOK_PERIOD == 0 and len(rows := ((troops.leg >= 0) & (gaps <= LOOK_AHEAD**2)).nonzero()[0]):
        _take_next_leg(world, rows, gaps[rows] <= AT_WAYPOINT**2)


def _take_next_leg(world: World, rows: Rows, there: np.ndarray) -> None:
    troops, routes = world.troops, world.state.routes
    legs = troops.leg[rows]
    route = world.state.waypoints.route[legs]
    at_end = legs == routes.last[route]
    if some(at_end) and some(staged := at_end & (routes.complete[route] == STAGE)):
        troops.leg[rows[staged]] = ROUTE_WANTED
        rows, there, legs, at_end = rows[~staged], there[~staged], legs[~staged], at_end[~staged]
        if not len(rows):
            return
    legs += ~at_end
    x, z = steering_points(world, rows, legs)
    if len(ending := at_end.nonzero()[0]):
        x[ending], z[ending], legs[ending] = troops.goal_x[rows[ending]], troops.goal_z[rows[ending]], STRAIGHT
        # A route that fell short has no last stretch to look along.
        too_far = ending[~within(x[ending], z[ending], troops.x[rows[ending]], troops.z[rows[ending]], units(24))]
        x[too_far], z[too_far] = troops.x[rows[too_far]], troops.z[rows[too_far]]
    clear, waypoints = can_walk_to(world, rows, x, z), world.state.waypoints
    turns = there & ~at_end
    # A place in the formation may lie beyond a wall, where the waypoint itself never does.
    if len(walled := (turns & ~clear).nonzero()[0]):
        x[walled], z[walled] = waypoints.x[legs[walled]], waypoints.z[legs[walled]]
    goes_on = clear & (there | (troops.snags[rows] < CAREFUL)) | turns
    if len(ending):
        goes_on[too_far] = False
        if len(leaving := rows[at_end & there & ~goes_on]):
            _leave_route(world, leaving)
    if not len(rows := rows[goes_on]):
        return
    troops.leg[rows], troops.last_gap[rows] = legs[goes_on], FAR
    troops.way_x[rows], troops.way_z[rows] = x[goes_on], z[goes_on]


def _leave_route(world: World, rows: Rows) -> None:
    """At a route's end with the goal out of sight: a troop in formation finds its own way, any other stops."""
    troops = world.troops
    complete = world.state.routes.complete[world.state.waypoints.route[troops.leg[rows]]] == COMPLETE
    alone = complete & ((troops.place_x[rows] != 0) | (troops.place_z[rows] != 0))
    troops.leg[rows] = np.where(alone, ROUTE_WANTED, STILL)
    troops.place_x[rows[alone]] = troops.place_z[rows[alone]] = 0


def check_progress(world: World) -> None:
    """Once a second. One that makes no headway settles if nearly there, or asks the way if the ground is to blame."""
    troops = world.troops
    free = troops.action == FREE
    troops.last_gap[~free] = FAR
    rows = ((troops.leg >= STRAIGHT) & free).nonzero()[0]
    dx, dz = troops.way_x[rows] - troops.x[rows], troops.way_z[rows] - troops.z[rows]
    gaps = np.sqrt(dx * dx + dz * dz).astype(np.int64)
    last = troops.last_gap[rows]
    stalled = last - gaps < 2 * troops.speed[rows]
    troops.last_gap[rows] = gaps
    recovering = rows[~stalled & ((last < FAR) | (world.state.tick % 40 < 10))]
    troops.stalls[recovering] = 0
    if some(snags := troops.snags[recovering]):
        troops.snags[recovering] -= snags > 0
    rows = rows[stalled]
    bumped = troops.bumped[rows] > 0
    troops.bumped.fill(0)
    if not len(rows):
        return
    troops.stalls[rows] = stalls = np.minimum(troops.stalls[rows] + 1, MOST_STALLS)
    legs = troops.leg[rows]
    last_stretch = legs == STRAIGHT
    on_route = ~last_stretch
    routes, route = world.state.routes, world.state.waypoints.route[legs[on_route]]
    last_stretch[on_route] = (legs[on_route] == routes.last[route]) & (routes.complete[route] != STAGE)
    settles = last_stretch & (gaps[stalled] <= (stalls + 1) * TILE) & ((stalls > CAREFUL) | (gaps[stalled] <= 2 * TILE))
    troops.leg[rows[settles]], troops.stalls[rows[settles]] = STILL, 0
    if not len(lost := rows[~settles & bumped]):
        return
    troops.snags[lost] = np.minimum(troops.snags[lost] + 1, MOST_STALLS)
    troops.leg[lost[troops.snags[lost] >= 2]] = ROUTE_WANTED
    alone = lost[troops.snags[lost] >= CAREFUL]
    troops.place_x[alone] = troops.place_z[alone] = 0
