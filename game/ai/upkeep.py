"""Refills worn squads and buys upgrades, both of which come before new recruits."""

from game.ai.mind import Intent, Matter
from game.ai.outlook import Outlook
from game.ai.recruitment import buy_materials, gold_needed
from game.rules.stock import GOLD
from game.sim.units import ticks

SQUADS_TO_AN_UPGRADE = 4


def refill(outlook: Outlook) -> None:
    if not len(outlook.camps) or outlook.shuns(Matter.REFILLING):
        return
    troops, rows = outlook.view.troops, outlook.soldiers
    worn = rows[
        ((troops.health[rows] + troops.refill[rows]) * 4 < troops.max_health[rows] * 3)
        & (outlook.tick - troops.hurt_at[rows] > ticks(4))
    ]
    if len(worn) and not outlook.order("refill", worn):
        outlook.shun(Matter.REFILLING, seconds=6)


def saves_for_an_upgrade(outlook: Outlook) -> bool:
    """Buys the cheapest that it lacks once the army is large enough to repay it."""
    view, (bought, in_hand, _) = outlook.view, outlook.view.upgrades(outlook.slot)
    large = len(outlook.soldiers) >= min(
        outlook.habits.upgrades_from + SQUADS_TO_AN_UPGRADE * len(bought), view.cap * 3 // 4
    )
    if in_hand or not large or outlook.mind.intent in (Intent.DEFENDING_CAMP, Intent.WITHDRAWING):
        return False
    offers = [
        (price, name, building)
        for building in view.owned(outlook.slot, view.stats.upgrades).tolist()
        for name, upgrade in view.rules.upgrades_at(view.rules.building_types[view.buildings.kind[building]]).items()
        if name not in bought and (price := gold_needed(outlook, upgrade.cost)) is not None
    ]
    if not offers:
        return False
    price, name, building = min(offers, key=lambda offer: offer[0])
    if price <= outlook.stock[GOLD]:
        buy_materials(outlook, view.tuning.upgrades[name].cost)
        return not outlook.order("upgrade", target=building, what=name)
    return True
