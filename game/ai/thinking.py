"""One turn of thought."""

from game.ai.campaigning import command_army
from game.ai.economy import builders_wanted, run_economy
from game.ai.mind import Mind
from game.ai.outlook import Outlook
from game.ai.postings import hold_camp
from game.ai.recruitment import recruit
from game.mission.state import Script


def think(script: Script, mind: Mind) -> None:
    world = script.world
    mind.next_thought = world.state.tick + mind.think_ticks
    if world.state.owners[mind.slot].collapsed or not len(world.troops):
        mind.intent = "Out of the battle"
        return
    mind.thoughts += 1
    view = Outlook(script, mind)
    view.remember()
    if mind.takes_the_field:
        command_army(view)
    else:
        hold_camp(view)
    run_economy(view)
    recruit(view, builders_wanted(view))
