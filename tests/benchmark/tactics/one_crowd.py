"""A player who keeps house as the stand-in does, but fights only by selecting everyone and attack-moving."""

from functools import partial

from game.ai.economy import builders_wanted, run_economy
from game.ai.outlook import Outlook, distance
from game.ai.positioning import intruders
from game.ai.recruitment import recruit
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.match import Match
from game.mission.intel import Intel
from game.sim.state import NOBODY

LONGEST = 25 * 60
SETS_OUT_WITH, ATTACKS_WITH = 9, 20
"""Squads, to go for what nobody holds, and for what the enemy does."""


def aim(outlook):
    """Whoever is in its camp, or else the nearest thing to take that it has the numbers for."""
    if len(foes := intruders(outlook)):
        return outlook.troop_at(outlook.nearest(foes, outlook.home))
    view, sides, squads = outlook.view, outlook.believed_sides, len(outlook.soldiers)
    prizes = view.stats.capturable[view.buildings.kind] & (sides != outlook.side) & (sides != NOBODY)
    prizes &= ~view.stats.shrine[view.buildings.kind] & (squads >= SETS_OUT_WITH)
    prizes &= (sides == 0) | (squads >= ATTACKS_WITH)
    middle = outlook.middle(outlook.soldiers)
    return min(map(outlook.building_at, prizes.nonzero()[0]), key=partial(distance, middle), default=None)


def wins(scenario: Scenario, seed: int) -> bool:
    match = Match.start(scenario, Launch.of(scenario, "easy", seed=seed))
    slot = match.human
    look, mind = partial(match.view, match.world.state.owners[slot].side), match.mind(slot)
    while match.outcome is None and match.seconds < LONGEST:
        outlook = Outlook(look, Intel(match.script, slot), mind, match.submit)
        mind.thoughts += 2 - (mind.thoughts == 0)
        outlook.remember()
        run_economy(outlook)
        recruit(outlook, builders_wanted(outlook))
        if mind.thoughts % 4 == 1 and len(outlook.soldiers) and (spot := aim(outlook)):
            outlook.order("attack_move", [*outlook.soldiers, *outlook.commanders], spot)
        match.run(5)
    return match.outcome == "victory"
