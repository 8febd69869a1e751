"""What to build next, by what each type does and not by its name."""

import numpy as np

from game.ai.mind import Matter
from game.ai.outlook import Outlook
from game.ai.recruitment import gold_needed
from game.content.conditions import AccumulateResources
from game.rules.stock import FOOD, GOLD, WOOD
from game.rules.types import BuildingType
from game.sim.units import ticks

USUAL_EARNERS_A_CAMP = 4
WOOD_FOR_RECRUITS = 24


def quota(outlook: Outlook) -> dict[int, int]:
    """What the mission still needs gathered, by resource."""
    if not outlook.on_a_mission:
        return {}
    gathered = outlook.view.gathered(outlook.slot).tolist()
    return {
        resource: need - gathered[resource]
        for goal in outlook.intel.goals
        if isinstance(goal, AccumulateResources)
        for resource, need in enumerate(goal.resources.amounts)
        if need > gathered[resource]
    }


def next_building(outlook: Outlook) -> BuildingType | None:
    """The first of its wants that it can pay for, buying what it lacks, and still recruit. Of equals, the cheapest."""
    view, stock = outlook.view, outlook.stock
    for kinds, urgent in _wants(outlook):
        buildable = [view.rules.building_types[index] for index in kinds.nonzero()[0].tolist()]
        for kind in sorted(buildable, key=lambda kind: sum(kind.cost.amounts)):
            left = stock - view.stats.building_cost[kind.index]
            spare = urgent or left[WOOD] >= WOOD_FOR_RECRUITS
            if not (kind.buildable and spare) or outlook.shuns(Matter.RAISING, kind.index):
                continue
            if (gold := gold_needed(outlook, kind.cost)) is not None and gold <= stock[GOLD]:
                return kind
    return None


def _wants(outlook: Outlook) -> list[tuple[np.ndarray, bool]]:
    """In order, each a mask of the types that would meet it, and whether it comes before recruits."""
    stats, stock, rich = outlook.view.stats, outlook.stock.tolist(), outlook.habits.rich
    counts = outlook.view.town.counts[outlook.slot]
    farms, homes = ((stats.income[:, resource] > 0) & ~stats.camp for resource in (FOOD, GOLD))
    schools, towers = stats.recruits & ~stats.camp, (stats.tower_damage > 0) & ~stats.camp
    camps, farmed = counts @ stats.camp, counts @ farms
    paying = min(max(sum(outlook.view.buildings.authored[outlook.camps].tolist()), 1), 2)
    most_homes = np.where(stats.most_per_camp > 0, stats.most_per_camp, USUAL_EARNERS_A_CAMP) * paying
    hungry = stock[FOOD] < 70 and farmed < camps + (stock[GOLD] > rich)
    wants = (
        (stats.camp, not camps or (stock[GOLD] > rich + 400 * camps and camps < 3 and outlook.tick > ticks(60)), True),
        (farms, hungry or (farmed < 4 and FOOD in quota(outlook)), True),
        (stats.trades, not counts @ stats.trades and (stock[GOLD] > 300 or stock[WOOD] > 120), False),
        (homes & (counts < most_homes), True, False),
        (schools & (counts == 0), len(outlook.soldiers) >= 10, False),
        (stats.upgrades & (counts == 0), len(outlook.soldiers) + 3 >= outlook.habits.upgrades_from, False),
        (towers, counts @ towers < _towers_wanted(outlook), False),
    )
    return [(kinds, urgent) for kinds, wanted, urgent in wants if wanted]


def _towers_wanted(outlook: Outlook) -> int:
    if outlook.intel.assaults:
        return outlook.skill.towers_against_waves
    return outlook.habits.towers * outlook.half_the_truce_is_over
