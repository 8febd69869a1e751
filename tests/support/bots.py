"""Looking at a test's battle as the bot in seat 1 does."""

from game.ai.outlook import Outlook
from game.mission.intel import Intel
from tests.support.files import spawn


def squads(kind, count, x, z, owner):
    return [spawn(kind, x, z + 1.7 * index, owner) for index in range(count)]


def outlook_of(battle):
    side = battle.world.state.owners[1].side
    return Outlook(lambda: battle.match.view(side), Intel(battle.script, 1), battle.match.mind(1), battle.match.submit)
