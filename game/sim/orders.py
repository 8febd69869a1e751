"""Orders: the only way into a running match. The human's, an AI's and a replay's pass the same checks."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.content.rules import BUILDING_TYPES, BUILDINGS, TROOPS, TUNING, recruits_of
from game.sim.fog import sees
from game.sim.recruiting import committed_troops
from game.sim.siting import site_at, site_refusal
from game.sim.state import NOBODY
from game.sim.stats import ARMED, BUILDER, BUILDING_COST, BUILDING_HEALTH, COST, MARKETPLACE
from game.sim.table import Rows
from game.sim.treasury import shortfall, trade_terms
from game.sim.work import source_at
from game.sim.world import World

OrderKind = Literal[
    "move",  # `troops` to `x`, `z`; likewise the next three
    "attack_move",
    "guard",
    "patrol",
    "stop",  # `troops`; likewise hold
    "hold",
    "attack",  # `troops` at the troop whose id is `target`
    "raze",  # `troops` at building `target`
    "gather",  # builders among `troops`, at the source at `x`, `z`
    "build",  # builders, building type `what` at `x`, `z`, perhaps `turned`
    "repair",  # builders mend or finish building `target`
    "recruit",  # troop type `what` at building `target`
    "cancel",  # the last queued `what` (or any) at building `target`; or that building, if it is a site
    "rally",  # building `target`'s recruits to `x`, `z`
    "buy",  # a lot of resource `what`; likewise sell
    "sell",
    "stand_in",  # `what` is "on" or "off": who plays the human's seat
    "signal",  # the interface saw `what`, which a lesson may be waiting for
    "resign",
]


@dataclass(frozen=True)
class Order:
    kind: OrderKind
    owner: int
    """The seat's id, not its slot."""
    troops: tuple[int, ...] = ()
    x: int = 0
    z: int = 0
    target: int = NOBODY
    what: str = ""
    queued: bool = False
    turned: bool = False


def actors(world: World, slot: int, order: Order) -> Rows:
    """The named troops that live, are the owner's, and can carry this order out."""
    troops = world.troops
    rows = world.rows_of(order.troops)
    rows = rows[troops.owner[rows] == slot]
    if order.kind in ("gather", "build", "repair"):
        return rows[troops.kind[rows] == BUILDER]
    return rows[ARMED[troops.kind[rows]]] if order.kind in ("attack", "raze") else rows


def refusal(world: World, order: Order) -> str | None:
    """Why the order cannot be given now, in words for the player; or None."""
    slot = world.slot_of(order.owner)
    if slot is None or world.state.owners[slot].collapsed:
        return "That seat is out of the battle"
    if order.kind in ("stand_in", "signal", "resign"):
        return None if world.state.owners[slot].control == "human" else "Only the player's seat can do that"
    if order.kind in ("buy", "sell"):
        return _trade_refusal(world, slot, order)
    if order.kind in ("raze", "repair", "recruit", "cancel", "rally"):
        if not 0 <= order.target < len(world.buildings) or world.buildings.health[order.target] <= 0:
            return "That building is gone"
        if order.kind not in ("raze", "repair"):
            return _building_refusal(world, slot, order)
    if not len(actors(world, slot, order)):
        return (
            "Only builders can do that"
            if order.kind in ("gather", "build", "repair")
            else "No selected troop can do that"
        )
    return _troop_refusal(world, slot, order)


def _troop_refusal(world: World, slot: int, order: Order) -> str | None:
    troops, buildings, side = world.troops, world.buildings, world.state.owners[slot].side
    match order.kind:
        case "attack":
            row = world.row_of(order.target)
            if row == NOBODY or not sees(world.state, side, troops.x[row], troops.z[row]):
                return "That target is out of sight"
            return "They are on your side" if troops.side[row] == side else None
        case "raze":
            return "That building is on your side" if buildings.side[order.target] == side else None
        case "repair":
            if buildings.side[order.target] != side:
                return "That building is not on your side"
            whole = buildings.health[order.target] >= BUILDING_HEALTH[buildings.kind[order.target]]
            return "It needs no repair" if whole and not buildings.unbuilt[order.target] else None
        case "gather":
            if source_at(world, order.x, order.z) is None:
                return "Point at a tree, a boulder or ore"
            return None if np.any(buildings.owner[world.town.barracks] == slot) else "You need a barracks to deliver to"
        case "build":
            if order.what not in BUILDINGS or not BUILDINGS[order.what].buildable:
                return "That cannot be built"
            area = site_at(order.what, order.x, order.z, order.turned)
            return shortfall(world, slot, BUILDING_COST[BUILDINGS[order.what].index]) or site_refusal(
                world, slot, order.what, area
            )
    return None


def _building_refusal(world: World, slot: int, order: Order) -> str | None:
    state, buildings = world.state, world.buildings
    kind, queue = BUILDING_TYPES[buildings.kind[order.target]], state.recruiting.get(order.target, [])
    offered = [troop.id for troop in recruits_of(kind.id, state.owners[slot].nation)]
    if buildings.owner[order.target] != slot:
        return "That building is not yours"
    if order.kind == "cancel":
        cancellable = buildings.unbuilt[order.target] or (order.what in queue if order.what else queue)
        return None if cancellable else "There is nothing to cancel"
    if order.kind == "rally":
        return None if offered else f"A {kind.name.lower()} recruits nobody"
    if buildings.unbuilt[order.target]:
        return "It is not finished yet"
    if order.what not in offered:
        return f"A {kind.name.lower()} of yours cannot recruit that"
    if len(queue) >= TUNING.queue_length:
        return "The queue is full"
    if committed_troops(world, slot) >= state.cap:
        return f"You are at the cap of {state.cap} troops"
    return shortfall(world, slot, COST[TROOPS[order.what].index])


def _trade_refusal(world: World, slot: int, order: Order) -> str | None:
    if order.what not in TUNING.lot_price:
        return "The market does not deal in that"
    if not world.town.counts[slot, MARKETPLACE]:
        return "You need a marketplace"
    return shortfall(world, slot, trade_terms(order.what, order.kind == "buy")[0])
