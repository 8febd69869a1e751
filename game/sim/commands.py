"""Carries out orders that have passed `orders.refusal`."""

from game.content.rules import BUILDINGS, TROOPS
from game.sim.casualties import collapse
from game.sim.formations import marching_pace, places
from game.sim.orders import Order, actors, refusal
from game.sim.siting import replaced_walls, site_at
from game.sim.state import ATTACK, ATTACK_MOVE, BUILD, GATHER, GUARD, HOLD, IDLE, MOVE, PATROL, RAZE
from game.sim.stats import BUILDING_COST, COST
from game.sim.structures import add_buildings, demolish, ground_taken
from game.sim.table import Rows
from game.sim.tasks import assign
from game.sim.treasury import pay, receive, refund, trade_terms
from game.sim.work import source_at
from game.sim.world import World

_MARCHES = {"move": MOVE, "attack_move": ATTACK_MOVE, "guard": GUARD, "patrol": PATROL}


def give(world: World, order: Order) -> str | None:
    """Carries the order out, or returns why not."""
    reason, slot = refusal(world, order), world.slot_of(order.owner)
    if reason is not None or slot is None:
        return reason
    if order.kind == "resign":
        collapse(world, slot)
    elif order.kind in ("buy", "sell"):
        cost, proceeds = trade_terms(order.what, order.kind == "buy")
        pay(world, slot, cost)
        receive(world, slot, proceeds)
    elif order.kind in ("recruit", "cancel", "rally"):
        _command_building(world, slot, order)
    elif order.troops:
        _command_troops(world, slot, actors(world, slot, order), order)
    return None


def march(world: World, rows: Rows, task: int, x: int, z: int, queued: bool = False) -> None:
    """Sends troops to a point in formation. An attack goes at the pace of its slowest."""
    troops, grid = world.troops, world.grid
    x, z = grid.on_map(x, z)
    heaviest = rows[troops.gait[rows].argmax()]
    gait, start = int(troops.gait[heaviest]), grid.tile_at(troops.x[heaviest], troops.z[heaviest])
    # A click in a forest is meant for whoever can go there.
    if not grid.allows(int(troops.gait[rows].min()), grid.tile_at(x, z)):
        tile = world.router.atlas.nearest_reachable(gait, start, x, z, task == ATTACK_MOVE)
        x, z = (x, z) if tile is None else grid.centre(tile)
    place = places(world, rows, x, z)
    pace = 0 if task == MOVE else marching_pace(world, rows)
    start_x, start_z = troops.x[rows], troops.z[rows]
    joins_patrol = queued and bool((troops.order[rows] == PATROL).all())
    assign(world, rows, task, x + place[0], z + place[1], place=place, pace=pace, queued=queued)
    if not queued and troops.gait[rows].min() != gait and grid.allows(gait, grid.tile_at(x, z)):
        troops.escorting[rows] = world.router.atlas.can_reach(gait, start, x, z, 0, task == ATTACK_MOVE)
    if task == PATROL and not joins_patrol:
        assign(world, rows, PATROL, start_x, start_z, pace=pace, queued=True)


def raze(world: World, rows: Rows, building: int, queued: bool = False) -> None:
    troops = world.troops
    x, z = world.doorsteps(building, troops.x[rows].sum() // len(rows), troops.z[rows].sum() // len(rows))
    assign(world, rows, RAZE, x, z, building, queued=queued)


def _command_troops(world: World, slot: int, rows: Rows, order: Order) -> None:
    troops = world.troops
    troops.scripted[rows] = 0
    match order.kind:
        case "move" | "attack_move" | "guard" | "patrol":
            march(world, rows, _MARCHES[order.kind], order.x, order.z, order.queued)
        case "stop":
            assign(world, rows, IDLE, troops.x[rows], troops.z[rows])
        case "hold":
            assign(world, rows, HOLD, troops.x[rows], troops.z[rows], queued=order.queued)
        case "attack":
            foe = world.row_of(order.target)
            assign(world, rows, ATTACK, troops.x[foe], troops.z[foe], order.target, queued=order.queued)
        case "raze":
            raze(world, rows, order.target, order.queued)
        case "gather" if (source := source_at(world, order.x, order.z)) is not None:
            assign(world, rows, GATHER, world.sources.x[source], world.sources.z[source], source, queued=order.queued)
        case "build" | "repair":
            building = _lay_foundation(world, slot, order) if order.kind == "build" else order.target
            x, z = world.buildings.x[building], world.buildings.z[building]
            assign(world, rows, BUILD, x, z, building, queued=order.queued)


def _lay_foundation(world: World, slot: int, order: Order) -> int:
    kind, area = BUILDINGS[order.what].index, site_at(order.what, order.x, order.z, order.turned)
    pay(world, slot, BUILDING_COST[kind])
    for wall in replaced_walls(world, slot, order.what, area).tolist():
        demolish(world, wall)
    building = int(add_buildings(world, kind, slot, [area], site=True)[0])
    ground_taken(world, area)
    return building


def _command_building(world: World, slot: int, order: Order) -> None:
    buildings, building, queues = world.buildings, order.target, world.state.recruiting
    if order.kind == "rally":
        buildings.rally_x[building], buildings.rally_z[building] = world.grid.on_map(order.x, order.z)
    elif order.kind == "recruit":
        pay(world, slot, COST[TROOPS[order.what].index])
        queues.setdefault(building, []).append(order.what)
    elif buildings.unbuilt[building]:
        refund(world, slot, BUILDING_COST[buildings.kind[building]])
        demolish(world, building)
    else:
        queue = queues[building]
        last = max(index for index, recruit in enumerate(queue) if order.what in ("", recruit))
        refund(world, slot, COST[TROOPS[queue.pop(last)].index])
        if last == 0:
            buildings.trained[building] = 0
        if not queue:
            del queues[building]
