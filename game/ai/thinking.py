"""One turn of thought."""

from game.ai.economy import builders_wanted, run_economy
from game.ai.field_army import command_army
from game.ai.mind import Intent
from game.ai.outlook import Outlook
from game.ai.positioning import hold_camp
from game.ai.recruitment import recruit


def think(outlook: Outlook) -> None:
    mind = outlook.mind
    mind.next_thought = outlook.tick + mind.think_ticks
    if outlook.owner.collapsed:
        mind.intent = Intent.OUT
        return
    mind.thoughts += 1
    outlook.remember()
    if mind.takes_the_field:
        command_army(outlook)
    else:
        hold_camp(outlook)
    run_economy(outlook)
    recruit(outlook, builders_wanted(outlook))
