"""One turn of thought."""

from game.ai.economy import builders_wanted, run_economy
from game.ai.field_army import command_army
from game.ai.garrison import go_home, hold_camp
from game.ai.mind import Intent
from game.ai.outlook import BURST, Outlook
from game.ai.recruitment import recruit
from game.ai.upkeep import refill, saves_for_an_upgrade
from game.rules.stock import GOLD
from game.sim.units import ticks


def think(outlook: Outlook) -> None:
    mind = outlook.mind
    mind.next_thought = outlook.tick + outlook.look_ticks
    if outlook.owner.collapsed:
        mind.intent = Intent.OUT
        return
    mind.thoughts += 1
    outlook.remember()
    if outlook.intel.posture and mind.takes_the_field != (outlook.intel.posture == "field"):
        _change_posture(outlook)
    if mind.takes_the_field:
        command_army(outlook)
    else:
        hold_camp(outlook)
    # Housekeeping can wait a little longer than a battle.
    if mind.thoughts % 2:
        if outlook.tick >= mind.tended_at + ticks(outlook.skill.tends_camp_every):
            _tend_camp(outlook)
        if not len(outlook.foes):
            # The next thought would be for battle alone.
            mind.thoughts, mind.next_thought = mind.thoughts + 1, mind.next_thought + outlook.look_ticks
    mind.next_thought = max(mind.next_thought, mind.hands_free_at // 100 - BURST)


def _tend_camp(outlook: Outlook) -> None:
    mind, skill = outlook.mind, outlook.skill
    mind.tended_at = outlook.tick
    run_economy(outlook)
    if mind.takes_the_field and skill.refills:
        refill(outlook)
    if outlook.stock[GOLD] < skill.lets_pile_up and mind.intent != Intent.DEFENDING_CAMP:
        return
    if not (mind.takes_the_field and skill.upgrades and saves_for_an_upgrade(outlook)):
        recruit(outlook, builders_wanted(outlook))


def _change_posture(outlook: Outlook) -> None:
    mind = outlook.mind
    mind.takes_the_field = not mind.takes_the_field
    mind.truce_until, mind.expedition, mind.raiders, mind.called_out = 0, None, [], []
    if not mind.takes_the_field:
        go_home(outlook)
