"""Keeps builders at work, puts up buildings and sells what is spare."""

import numpy as np

from game.ai.outlook import Outlook, distance, towards
from game.ai.town_planning import find_site
from game.content.conditions import AccumulateResources
from game.content.rules import BUILDINGS, RESOURCES, TUNING
from game.mission.verdict import win_conditions
from game.sim.nearby import within
from game.sim.state import BUILD, GATHER, HAUL, IDLE, MOVE
from game.sim.stats import BUILDING_COST, BUILDING_HEALTH, GOLD, MARKETPLACE, WALL, ticks, units
from game.sim.work import reachable_source

FOOD, WOOD, STONE, IRON = (RESOURCES.index(name) for name in ("food", "wood", "stone", "iron"))
WORKING_STOCK = {WOOD: 120, STONE: 70, IRON: 45}
"""What it likes to have in hand. Builders go to whatever is furthest below this."""
SPARE_ABOVE = {"food": 150, "wood": 110, "stone": 110, "iron": 70}
NEARBY, FAR_AFIELD = units(36), units(400)
DANGER = units(15)
RICH = 500


def quota(view: Outlook) -> dict[int, int]:
    """What the mission still needs gathered, by resource."""
    if view.slot != view.script.human:
        return {}
    gathered = view.world.state.gathered[view.slot].tolist()
    return {
        resource: need - gathered[resource]
        for condition in win_conditions(view.script)
        if isinstance(condition, AccumulateResources)
        for resource, need in enumerate(condition.resources.amounts)
        if need > gathered[resource]
    }


def builders_wanted(view: Outlook) -> int:
    if not view.mind.takes_the_field:
        return 0
    wanted = 6 if quota(view) else 2 + 2 * min(len(view.barracks), 2)
    return min(
        wanted, max(len(view.soldiers) // 2, view.stock[FOOD] < 30 or view.stock[WOOD] < 36), view.world.state.cap // 4
    )


def run_economy(view: Outlook) -> None:
    if view.world.town.counts[view.slot, MARKETPLACE]:
        for name, spare_above in SPARE_ABOVE.items():
            for _ in range(min((int(view.stock[RESOURCES.index(name)]) - spare_above) // TUNING.trade_lot, 10)):
                view.order("sell", what=name)
    if not len(view.builders):
        return
    troops = view.world.troops
    hurt = view.builders[
        (view.tick - troops.hurt_at[view.builders] < view.mind.think_ticks) & (troops.order[view.builders] != MOVE)
    ]
    for row in hurt.tolist():
        if distance(view.troop_at(row), view.home) > units(10):
            view.order("move", [row], towards(view.home, view.troop_at(row), units(4)))
    if view.mind.thoughts % 2 == 0 and not (troops.order[view.builders] == BUILD).any():
        _mend_or_build(view)
    _put_to_work(view)


def _mend_or_build(view: Outlook) -> None:
    buildings, standing = view.world.buildings, view.world.town.standing
    own = standing[(buildings.owner[standing] == view.slot) & (buildings.kind[standing] != WALL)]
    needy = own[(buildings.unbuilt[own] > 0) | (buildings.health[own] * 3 < BUILDING_HEALTH[buildings.kind[own]] * 2)]
    for building in needy.tolist():
        spot = view.building_at(building)
        if not view.shuns(f"mend {building}") and not len(view.near(view.foes, spot, DANGER)):
            view.order("repair", [view.nearest(view.builders, spot)], target=building)
            view.shun(f"mend {building}", 40)
            return
    if view.mind.takes_the_field and (name := _next_building(view)):
        site = find_site(view, name)
        if site is None or not view.order("build", [view.nearest(view.builders, site)], site, what=name):
            view.shun(name, 60)


def _next_building(view: Outlook) -> str | None:
    """The first of its wants that it can pay for and still recruit."""
    counts = dict(zip(BUILDINGS, view.world.town.counts[view.slot].tolist(), strict=True))
    camps, stock = counts["barracks"], view.stock
    besieged = (
        any(not wave.over and wave.phase >= 0 for wave in view.script.state.waves) and view.slot == view.script.human
    )
    wants = {
        "barracks": not camps or (stock[GOLD] > RICH + 400 * camps and camps < 4 and view.tick > ticks(60)),
        "farm": (stock[FOOD] < 70 and counts["farm"] < camps + (stock[GOLD] > RICH))
        or (FOOD in quota(view) and counts["farm"] < 4),
        "marketplace": not counts["marketplace"] and (stock[GOLD] > 300 or stock[WOOD] > 120),
        "home": counts["home"] < BUILDINGS["home"].most_per_barracks * min(camps, 2),
        "temple": not counts["temple"] and len(view.soldiers) >= 10,
        "defense_tower": counts["defense_tower"] < (5 if besieged else 1) and (besieged or counts["temple"] > 0),
    }
    for name in filter(wants.get, wants):
        left = stock - BUILDING_COST[BUILDINGS[name].index]
        if not view.shuns(name) and left.min() >= 0 and (left[WOOD] >= 24 or name in ("barracks", "farm")):
            return name
    return None


def _put_to_work(view: Outlook) -> None:
    troops, builders = view.world.troops, view.builders
    orders = troops.order[builders]
    gatherers = builders[(orders == GATHER) | (orders == HAUL)]
    free = builders[orders == IDLE].tolist()
    # Now and then one gatherer thinks again, so that work follows need.
    if not free and view.mind.thoughts % 6 == 0:
        free = gatherers[(troops.load[gatherers] < 0) & (troops.worked[gatherers] == 0)][:1].tolist()
    if not free or not len(view.barracks) or view.shuns("builders"):
        return
    busy = gatherers[gatherers != free[0]]
    crews = np.bincount(view.world.sources.resource[troops.subject[busy]], minlength=len(RESOURCES)).tolist()
    needed = quota(view)
    for row in free[:4]:
        by_need = sorted(
            WORKING_STOCK,
            key=lambda kind: (
                (view.stock[kind] + 45 * crews[kind]) / WORKING_STOCK[kind]
                if kind not in needed
                else crews[kind] / needed[kind] - 1
            ),
        )
        options = [(kind, FAR_AFIELD if kind in needed else NEARBY) for kind in by_need] + [
            (kind, units(90)) for kind in by_need
        ]
        if (resource := next((kind for kind, reach in options if _gather(view, row, kind, reach)), None)) is None:
            view.shun("builders", 20)
            return
        crews[resource] += 1


def _gather(view: Outlook, row: int, resource: int, reach: int) -> bool:
    world, sources, seen = view.world, view.world.sources, view.mind.sightings
    depot = min(map(view.building_at, view.barracks), key=lambda spot: distance(spot, view.troop_at(row)))
    candidates = sources.near(*depot, reach, world.state.prop_loads, resource)[:200]
    recent = (seen.side == 0) | (view.tick - seen.tick < ticks(20))
    threatened = within(
        sources.x[candidates, None], sources.z[candidates, None], seen.x[recent][:100], seen.z[recent][:100], DANGER
    ).any(axis=1)
    source = reachable_source(world, row, candidates[~threatened])
    return source is not None and view.order("gather", [row], (int(sources.x[source]), int(sources.z[source])))
