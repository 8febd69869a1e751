"""Turns stock into troops, in a mix that counters what has been seen."""

import numpy as np

from game.ai.outlook import BODIES, Outlook
from game.content.rules import BUILDINGS, RESOURCES, TROOPS, TUNING, recruits_of
from game.mission.waves import recruiting_limit
from game.sim.recruiting import committed_troops
from game.sim.state import WILD
from game.sim.stats import COST, GATE, GOLD, HEALER, MARKETPLACE, WALL

# How much each type is wanted: anyway, and then per whole share of the enemy that is each of BODIES.
APPETITES = {
    "swordsman": (30, (40, 0, 0, 10, 0)),
    "spearman": (10, (0, 0, 110, 10, 10)),
    "archer": (26, (15, 0, 0, 0, 90)),
    "horse_swordsman": (8, (0, 45, 0, 60, 0)),
    "horse_spearman": (3, (0, 15, 20, 20, 0)),
    "horse_archer": (5, (5, 0, 0, 0, 40)),
    "elephant": (2, (0, 0, 0, 0, 0)),
    "ballista": (0, (0, 0, 0, 0, 15)),
    "catapult": (0, (0, 0, 0, 0, 0)),
}
SIEGE_APPETITE = 12
SOLDIERS_PER_HEALER = 7
MOST_RECRUITS_A_THOUGHT = 12
TEMPLE = BUILDINGS["temple"].index


def recruit(view: Outlook, builders_wanted: int) -> None:
    mind, queues = view.mind, view.world.state.recruiting
    room = recruiting_limit(view.script, view.slot) - committed_troops(view.world, view.slot)
    queued = [
        name
        for building, queue in queues.items()
        if view.world.buildings.owner[building] == view.slot
        for name in queue
    ]
    for _ in range(min(room, MOST_RECRUITS_A_THOUGHT) if len(view.barracks) else 0):
        name = _affordable(view, _wanted(view, queued, builders_wanted), len(queued))
        if name is None:
            return
        places = view.world.owned(view.slot, TEMPLE) if name == "healer" else view.barracks
        place = min(places.tolist(), key=lambda building: len(queues.get(building, ())))
        if len(queues.get(place, ())) >= TUNING.queue_length:
            return
        _buy_materials(view, COST[TROOPS[name].index])
        if not view.order("recruit", target=place, what=name):
            return
        queued.append(name)
        if name == mind.next_recruit:
            mind.next_recruit = ""
        if not mind.takes_the_field and mind.purse >= TROOPS[name].cost["gold"]:
            mind.purse, mind.garrison = mind.purse - TROOPS[name].cost["gold"], mind.garrison + 1


def _wanted(view: Outlook, queued: list[str], builders_wanted: int) -> str:
    if len(view.builders) + queued.count("builder") < builders_wanted and not view.shuns("builders"):
        return "builder"
    if view.world.town.counts[view.slot, TEMPLE]:
        healers = np.count_nonzero(view.world.troops.kind[view.soldiers] == HEALER) + queued.count("healer")
        if healers < len(view.soldiers) // SOLDIERS_PER_HEALER:
            return "healer"
    if not view.mind.next_recruit:
        view.mind.next_recruit = _draw(view)
    return view.mind.next_recruit


def _draw(view: Outlook) -> str:
    seen, buildings = view.mind.sightings, view.world.buildings
    enemy = np.bincount(seen.body, seen.strength * np.where(seen.side == WILD, 1, 4), len(BODIES)).astype(np.int64)
    shares = (enemy * 100 // max(enemy.sum(), 1)).tolist()
    walled = (
        (view.believed_sides > WILD)
        & (view.believed_sides != view.side)
        & ((buildings.kind == WALL) | (buildings.kind == GATE))
    )
    needs_siege = walled.any() and not any(view.world.troops.kind[view.soldiers] == TROOPS["catapult"].index)
    weights = {}
    for kind in recruits_of("barracks", view.owner.nation):
        if kind.id in APPETITES:
            anyway, against = APPETITES[kind.id]
            anyway += SIEGE_APPETITE if needs_siege and kind.id == "catapult" and view.mind.takes_the_field else 0
            appetite = 100 * anyway + sum(share * keenness for share, keenness in zip(shares, against, strict=True))
            weights[kind.id] = appetite * view.mind.tastes.get(kind.id, 100)
    totals = np.cumsum(list(weights.values()))
    return list(weights)[totals.searchsorted(view.world.roll(int(totals[-1])), side="right")]


def _lots_needed(view: Outlook, cost: np.ndarray) -> dict[str, int]:
    short = (cost - view.stock).tolist()
    return {
        name: -(-lack // TUNING.trade_lot)
        for name, lack in zip(RESOURCES, short, strict=True)
        if lack > 0 and name != "gold"
    }


def _gold_needed(view: Outlook, name: str) -> int | None:
    """With any materials that must be bought; None if they cannot be."""
    lots = _lots_needed(view, COST[TROOPS[name].index])
    if lots and not view.world.town.counts[view.slot, MARKETPLACE]:
        return None
    return TROOPS[name].cost["gold"] + sum(TUNING.lot_price[resource] * count for resource, count in lots.items())


def _affordable(view: Outlook, wanted: str, queued: int) -> str | None:
    """What it wants if it can pay. It saves up for gold, but takes another type rather than wait on materials."""
    mind, troops, gold = view.mind, view.world.troops, int(view.stock[GOLD])
    if not mind.takes_the_field:
        standing = np.count_nonzero(
            (troops.owner == view.slot) & ((troops.force < 0) | (troops.id <= mind.last_of_garrison))
        )
        if standing + queued >= mind.garrison:
            gold = min(gold, mind.purse)
    needed = _gold_needed(view, wanted)
    if needed is not None and needed <= gold:
        return wanted
    if needed is not None and gold == view.stock[GOLD] and not view.mind.intent.startswith("Defending"):
        return None
    for name in ("swordsman", "spearman", "archer"):
        if (needed := _gold_needed(view, name)) is not None and needed <= gold:
            return name
    return None


def _buy_materials(view: Outlook, cost: np.ndarray) -> None:
    for resource, lots in _lots_needed(view, cost).items():
        for _ in range(lots):
            view.order("buy", what=resource)
