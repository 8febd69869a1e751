"""Keeps builders at work, puts up buildings and sells what is spare."""

import numpy as np

from game.ai.building_plan import next_building, quota
from game.ai.mind import Matter
from game.ai.outlook import Outlook, distance, towards
from game.ai.recruitment import buy_materials
from game.ai.town_planning import find_site
from game.arrays import some
from game.rules.stock import FOOD, RESOURCES, WOOD
from game.sim.nearby import within
from game.sim.state import BUILD, GATHER, HAUL, IDLE, MOVE
from game.sim.units import ticks, units

FAR_AFIELD = units(400)


def builders_wanted(outlook: Outlook) -> int:
    if not outlook.mind.takes_the_field:
        return 0
    wanted = 6 if quota(outlook) else outlook.skill.builders + 2 * min(len(outlook.camps), 2)
    return min(
        wanted,
        max(
            len(outlook.soldiers) * max(outlook.skill.builders, 2) // 4,
            outlook.stock[FOOD] < 30 or outlook.stock[WOOD] < 36,
        ),
        outlook.view.cap // 4,
    )


def run_economy(outlook: Outlook) -> None:
    if outlook.view.town.count(outlook.slot, outlook.view.stats.trades):
        for name, spare_above in outlook.habits.sells_above:
            for _ in range(
                min(
                    (int(outlook.stock[RESOURCES.index(name)]) - spare_above - outlook.skill.lets_pile_up)
                    // outlook.view.tuning.trade_lot,
                    10,
                )
            ):
                if outlook.has_hands:
                    outlook.order("sell", what=name)
    if not len(outlook.builders):
        return
    troops = outlook.view.troops
    hurt = outlook.builders[troops.hurt_at[outlook.builders] > outlook.tick - 2 * outlook.look_ticks]
    for row in hurt.tolist():
        if troops.order[row] != MOVE and distance(outlook.troop_at(row), outlook.home) > units(10):
            outlook.order("move", [row], towards(outlook.home, outlook.troop_at(row), units(4)))
    if not some(troops.order[outlook.builders] == BUILD):
        _mend_or_build(outlook)
    _put_to_work(outlook)


def _mend_or_build(outlook: Outlook) -> None:
    buildings, standing = outlook.view.buildings, outlook.view.town.standing
    own = standing[(buildings.owner[standing] == outlook.slot) & (~outlook.view.stats.wall[buildings.kind[standing]])]
    needy = own[
        (buildings.unbuilt[own] > 0)
        | (buildings.health[own] * 3 < outlook.view.stats.building_health[buildings.kind[own]] * 2)
    ]
    for building in needy.tolist():
        spot = outlook.building_at(building)
        if not outlook.shuns(Matter.MENDING, building) and not len(
            outlook.near(outlook.foes, spot, units(outlook.habits.danger_within))
        ):
            outlook.order("repair", [outlook.nearest(outlook.builders, spot)], target=building)
            outlook.shun(Matter.MENDING, building, seconds=40)
            return
    if outlook.mind.takes_the_field and (kind := next_building(outlook)):
        if (site := find_site(outlook, kind)) is not None:
            buy_materials(outlook, kind.cost)
        if site is None or not outlook.order("build", [outlook.nearest(outlook.builders, site)], site, what=kind.id):
            outlook.shun(Matter.RAISING, kind.index, seconds=60)


def _put_to_work(outlook: Outlook) -> None:
    troops, builders = outlook.view.troops, outlook.builders
    orders = troops.order[builders]
    gatherers = builders[(orders == GATHER) | (orders == HAUL)]
    free = builders[orders == IDLE].tolist()
    # Now and then one gatherer thinks again, so that work follows need.
    if not free and outlook.mind.thoughts % 6 == 1:
        free = gatherers[(troops.load[gatherers] < 0) & (troops.worked[gatherers] == 0)][:1].tolist()
    if not free or not len(outlook.camps) or outlook.shuns(Matter.GATHERING):
        return
    busy = gatherers[gatherers != free[0]]
    crews = np.bincount(outlook.view.sources.resource[troops.subject[busy]], minlength=len(RESOURCES)).tolist()
    needed, in_hand = quota(outlook), {RESOURCES.index(name): amount for name, amount in outlook.habits.working_stock}
    for row in free[:4]:
        by_need = sorted(
            in_hand,
            key=lambda kind: (
                (outlook.stock[kind] + 45 * crews[kind]) / in_hand[kind]
                if kind not in needed
                else crews[kind] / needed[kind] - 1
            ),
        )
        options = [
            (kind, FAR_AFIELD if kind in needed else units(outlook.habits.gathers_within)) for kind in by_need
        ] + [(kind, units(90)) for kind in by_need]
        if (resource := next((kind for kind, reach in options if _gather(outlook, row, kind, reach)), None)) is None:
            outlook.shun(Matter.GATHERING, seconds=20)
            return
        crews[resource] += 1


def _gather(outlook: Outlook, row: int, resource: int, reach: int) -> bool:
    view, sources, seen = outlook.view, outlook.view.sources, outlook.mind.sightings
    depot = min(map(outlook.building_at, outlook.camps), key=lambda spot: distance(spot, outlook.troop_at(row)))
    candidates = view.ways.sources_near(depot, reach, resource)[:200]
    recent = (seen.side == 0) | (outlook.tick - seen.tick < ticks(20))
    if some(recent):
        threatened = within(
            sources.x[candidates, None],
            sources.z[candidates, None],
            seen.x[recent][:100],
            seen.z[recent][:100],
            units(outlook.habits.danger_within),
        ).any(axis=1)
        candidates = candidates[~threatened]
    source = view.ways.reachable_source(int(view.troops.gait[row]), outlook.troop_at(row), candidates)
    return source is not None and outlook.order("gather", [row], (int(sources.x[source]), int(sources.z[source])))
