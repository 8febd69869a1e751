"""How much a seat wants each kind of soldier: by its role, its price and how it fares against what has been seen."""

import numpy as np

from game.ai.outlook import Outlook
from game.rules.tuning import Tuning
from game.rules.types import TroopType
from game.sim.state import WILD

_ROLE_OF_BODY = {"cavalry": "horse", "elephant": "beast", "siege": "engine"}
MOST_BARGAIN = 8.0
"""Against the usual, so that a nearly free type does not wholly crowd out the other roles."""
SERVES_FOR = 400
"""The seconds of upkeep that a recruit is expected to cost."""


def role_of(kind: TroopType) -> str:
    return _ROLE_OF_BODY.get(kind.body) or ("missile" if kind.ranged else "line")


def price_of(kind: TroopType, tuning: Tuning) -> float:
    """In gold, with materials at what the market pays for them."""
    materials = sum(getattr(kind.cost, name) * price for name, price in tuning.lot_price)
    return max(kind.cost.gold + materials * tuning.selling_price / tuning.trade_lot, 1)


def appetites(outlook: Outlook, fighters: list[TroopType]) -> list[int]:
    """One for each, and none is 0. A role is wanted for its best bargain, and its share goes mostly to that type."""
    shares, bargains = dict(outlook.habits.role_shares), _bargains(outlook, fighters)
    usual, breaker = max(sorted(bargains)[len(bargains) // 2], 1e-9), _wall_breaker(outlook, fighters)
    roles, edges = [*map(role_of, fighters)], [max(bargain / usual, 0.01) for bargain in bargains]
    wanted = []
    for kind, role, edge in zip(fighters, roles, edges, strict=True):
        rivals = [other for other, its_role in zip(edges, roles, strict=True) if its_role == role]
        part = _squared(_squared(edge)) / sum(_squared(_squared(other)) for other in rivals)
        appetite = shares[role] * _squared(min(max(rivals), MOST_BARGAIN)) * part
        appetite += outlook.habits.siege_share * (kind is breaker)
        taste = 100 * _squared(min(edge, 2)) if outlook.skill.picks_recruits else outlook.mind.tastes.get(kind.id, 100)
        wanted.append(1 + int(100 * appetite * taste))
    return wanted


def _squared(number: float) -> float:
    """`**` is left to the platform's library, which need not round alike everywhere."""
    return number * number


def _bargains(outlook: Outlook, fighters: list[TroopType]) -> list[float]:
    """The fighting that a gold piece buys: health times damage, counters included, over the price squared."""
    view, seen = outlook.view, outlook.mind.sightings
    met = np.bincount(seen.kind, seen.strength * np.where(seen.side == WILD, 1, 4)).astype(np.int64).tolist()
    enemies = [
        (kind, weight) for kind, weight in zip(view.rules.troop_types, met, strict=False) if weight and kind.weapon
    ]
    counters, bargains = view.tuning.counters, []
    pays_upkeep = outlook.skill.picks_recruits and view.troop_count(outlook.slot) >= view.tuning.free_squads
    upkeep = view.tuning.upkeep * SERVES_FOR * pays_upkeep
    for kind in fighters:
        dealt = 1 + sum(weight * round(100 * getattr(counters[kind.weapon], foe.body)) for foe, weight in enemies)
        taken = 1 + sum(weight * round(100 * getattr(counters[foe.weapon], kind.body)) for foe, weight in enemies)
        worth = int(view.stats.strength[kind.index]) / (price_of(kind, view.tuning) + upkeep)
        bargains.append(worth * worth * dealt / taken)
    return bargains


def _wall_breaker(outlook: Outlook, fighters: list[TroopType]) -> TroopType | None:
    """The best engine against buildings, while it knows of walls or towers and has none."""
    view, sides, stats = outlook.view, outlook.believed_sides, outlook.view.stats
    walls = (sides > WILD) & (sides != outlook.side) & (stats.wall | stats.gate)[view.buildings.kind]
    towers = (sides > WILD) & (sides != outlook.side) & (stats.tower_damage[view.buildings.kind] > 0)
    fortified = walls.any() or np.count_nonzero(towers) > 1
    if not outlook.mind.takes_the_field or not fortified or stats.siege[view.troops.kind[outlook.soldiers]].any():
        return None
    engines = [kind for kind in fighters if kind.body == "siege"]
    return max(engines, key=lambda kind: stats.building_damage[kind.index] / kind.every, default=None)
