"""One turn of thought."""

from game.ai.economy import builders_wanted, run_economy
from game.ai.field_army import command_army
from game.ai.garrison import go_home, hold_camp
from game.ai.mind import Intent
from game.ai.outlook import Outlook
from game.ai.recruitment import recruit
from game.ai.upkeep import refill, saves_for_an_upgrade


def think(outlook: Outlook) -> None:
    mind = outlook.mind
    mind.next_thought = outlook.tick + mind.think_ticks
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
    if mind.thoughts % 2 and outlook.owner.nation.economy:
        run_economy(outlook)
        if mind.takes_the_field:
            refill(outlook)
        if not (mind.takes_the_field and saves_for_an_upgrade(outlook)):
            recruit(outlook, builders_wanted(outlook))
        if not len(outlook.foes):
            # The next thought would be for battle alone.
            mind.thoughts, mind.next_thought = mind.thoughts + 1, mind.next_thought + mind.think_ticks


def _change_posture(outlook: Outlook) -> None:
    mind = outlook.mind
    mind.takes_the_field = not mind.takes_the_field
    mind.truce_until, mind.expedition, mind.raiders, mind.called_out = 0, None, [], []
    if not mind.takes_the_field:
        go_home(outlook)
