"""Turns stock into troops."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from itertools import accumulate

import numpy as np

from game.ai.army_mix import appetites, price_of, role_of
from game.ai.mind import Intent, Matter
from game.ai.outlook import Outlook
from game.rules.stock import GOLD, RESOURCES
from game.rules.types import Cost, TroopType

MOST_RECRUITS_A_THOUGHT = 12


def recruit(outlook: Outlook, builders_wanted: int) -> None:
    mind, view = outlook.mind, outlook.view
    if outlook.stock[GOLD] < view.stats.cheapest_recruit:
        return
    room = outlook.intel.recruiting_limit - view.committed_troops(outlook.slot)
    if room <= 0:
        return
    queues = {building: [*view.queue(building)] for building in view.owned(outlook.slot, view.stats.recruits).tolist()}
    places: dict[str, list[int]] = {}
    for building in queues:
        for kind in view.rules.recruits_of(
            view.rules.building_types[view.buildings.kind[building]].id, outlook.owner.nation.id
        ):
            places.setdefault(kind.id, []).append(building)
    offered = [view.rules.troops[name] for name in places]
    # Nothing that it orders here changes what it has seen.
    totals = cache(lambda: list(accumulate(appetites(outlook, _fighters(offered)))))
    for _ in range(min(room, MOST_RECRUITS_A_THOUGHT)):
        if not outlook.has_hands:
            return
        queued = [view.rules.troops[name] for queue in queues.values() for name in queue]
        wanted = _wanted(outlook, offered, queued, builders_wanted, totals)
        if (chosen := wanted and _affordable(outlook, wanted, offered, len(queued))) is None:
            return
        place = min(places[chosen.id], key=lambda building: len(queues[building]))
        if len(queues[place]) >= view.tuning.queue_length or not _enlist(outlook, chosen, place):
            return
        queues[place].append(chosen.id)
        if chosen.id == mind.next_recruit:
            mind.next_recruit = ""
        if not mind.takes_the_field and mind.purse >= chosen.cost.gold:
            mind.purse, mind.garrison = mind.purse - chosen.cost.gold, mind.garrison + 1


def _wanted(
    outlook: Outlook,
    offered: list[TroopType],
    queued: list[TroopType],
    builders_wanted: int,
    totals: Callable[[], list[int]],
) -> TroopType | None:
    mind, view = outlook.mind, outlook.view

    def cheapest(kinds: list[TroopType]) -> TroopType:
        return min(kinds, key=lambda kind: price_of(kind, view.tuning))

    short_handed = len(outlook.builders) + sum(kind.builds for kind in queued) < builders_wanted
    if short_handed and not outlook.shuns(Matter.GATHERING) and (builders := [kind for kind in offered if kind.builds]):
        return cheapest(builders)
    if healers := [kind for kind in offered if kind.healer]:
        have = np.count_nonzero(view.stats.healer[view.troops.kind[outlook.soldiers]]) + sum(
            kind.healer for kind in queued
        )
        if have < len(outlook.soldiers) // outlook.habits.soldiers_per_healer:
            return cheapest(healers)
    if not (fighters := _fighters(offered)):
        return None
    if not any(kind.id == mind.next_recruit for kind in fighters):
        mind.next_recruit = fighters[bisect_right(totals(), mind.roll(totals()[-1]))].id
    return view.rules.troops[mind.next_recruit]


def _fighters(offered: list[TroopType]) -> list[TroopType]:
    return [kind for kind in offered if kind.weapon and not kind.builds and not kind.commander]


def _lots_needed(outlook: Outlook, cost: Cost) -> dict[str, int]:
    short, lot = (cost.amounts - outlook.stock).tolist(), outlook.view.tuning.trade_lot
    return {name: -(-lack // lot) for name, lack in zip(RESOURCES, short, strict=True) if lack > 0 and name != "gold"}


def gold_needed(outlook: Outlook, cost: Cost) -> int | None:
    """With any materials that must be bought; None if they cannot be."""
    view, lots = outlook.view, _lots_needed(outlook, cost)
    if lots and not view.town.count(outlook.slot, view.stats.trades):
        return None
    return cost.gold + sum(int(getattr(view.tuning.lot_price, name)) * count for name, count in lots.items())


def _affordable(outlook: Outlook, wanted: TroopType, offered: list[TroopType], queued: int) -> TroopType | None:
    """What it wants if it can pay. It saves up for gold, but takes another type rather than wait on materials."""
    mind, view, gold = outlook.mind, outlook.view, int(outlook.stock[GOLD])
    if not mind.takes_the_field:
        troops = view.troops
        standing = (troops.owner == outlook.slot) & ((troops.force < 0) | (troops.id <= mind.last_of_garrison))
        if np.count_nonzero(standing) + queued >= mind.garrison:
            gold = min(gold, mind.purse)
    needed = gold_needed(outlook, wanted.cost)
    if needed is not None and needed <= gold:
        return wanted
    defending = mind.intent in (Intent.DEFENDING_CAMP, Intent.DEFENDING_OUTPOST)
    if needed is not None and gold == outlook.stock[GOLD] and not defending:
        return None
    shares = dict(outlook.habits.role_shares)
    for kind in sorted(_fighters(offered), key=lambda kind: (-shares[role_of(kind)], -view.stats.strength[kind.index])):
        if (
            shares[role_of(kind)]
            and kind.cost.gold <= gold
            and (needed := gold_needed(outlook, kind.cost)) is not None
            and needed <= gold
        ):
            return kind
    return None


def buy_materials(outlook: Outlook, cost: Cost) -> None:
    for resource, lots in _lots_needed(outlook, cost).items():
        for _ in range(lots):
            outlook.order("buy", what=resource)


def _enlist(outlook: Outlook, kind: TroopType, building: int) -> bool:
    buy_materials(outlook, kind.cost)
    return outlook.order("recruit", target=building, what=kind.id)
