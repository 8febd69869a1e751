"""A refused order, in words for the player."""

from game.rules.ruleset import Ruleset
from game.rules.stock import RESOURCES
from game.sim.refusals import Refusal, Why

_SENTENCES = {
    Why.MATCH_OVER: "The match is over",
    Why.UNKNOWN_ORDER: "There is no order called {what!r}",
    Why.SEAT_IS_OUT: "That seat is out of the battle",
    Why.NOT_THE_PLAYER: "Only the player's seat can do that",
    Why.NO_TROOP_CAN: "No selected troop can do that",
    Why.ONLY_BUILDERS: "Only builders can do that",
    Why.RUNNING: "They are running, and heed no order until they rally",
    Why.WAGONS: "Wagons keep to their route, and take no orders",
    Why.UNKNOWN_STANCE: "There is no stance called {what!r}; choose hold, defend or pursue",
    Why.ONLY_COMMANDERS: "Only a commander can do that",
    Why.NOT_READY: "Ready again in {amounts[0]} s",
    Why.NO_LOSSES: "They have no losses to replace",
    Why.FAR_FROM_CAMP: "Bring them near a {building} to refill",
    Why.NOT_SOLD_HERE: "A {building} has no such upgrade",
    Why.ALREADY_BOUGHT: "You have that already",
    Why.ONE_AT_A_TIME: "Another upgrade is in hand",
    Why.OUT_OF_SIGHT: "That target is out of sight",
    Why.FRIENDLY_TROOP: "They are on your side",
    Why.BUILDING_GONE: "That building is gone",
    Why.FRIENDLY_BUILDING: "That building is on your side",
    Why.HOSTILE_BUILDING: "That building is not on your side",
    Why.NOT_YOURS: "That building is not yours",
    Why.NEEDS_NO_REPAIR: "It needs no repair",
    Why.NO_SOURCE: "Point at a tree, a boulder or ore",
    Why.NO_CAMP: "You need a {building} to deliver to",
    Why.NOT_BUILDABLE: "That cannot be built",
    Why.OFF_THE_MAP: "That is off the map",
    Why.UNEXPLORED: "Explore that ground first",
    Why.BUILDING_IN_THE_WAY: "Another building is in the way",
    Why.GROUND_NOT_CLEAR: "The ground there is not clear",
    Why.ENEMIES_TOO_CLOSE: "Enemies are too close",
    Why.NOTHING_TO_CANCEL: "There is nothing to cancel",
    Why.NEEDED_TO_WIN: "An objective needs that building",
    Why.LAST_OF_ITS_KIND: "You cannot do without your last {building}",
    Why.RECRUITS_NOBODY: "A {building} recruits nobody",
    Why.CANNOT_SHOOT: "A {building} does not shoot",
    Why.UNFINISHED: "It is not finished yet",
    Why.NOT_RECRUITED_HERE: "A {building} of yours cannot recruit that",
    Why.QUEUE_FULL: "The queue is full",
    Why.AT_THE_CAP: "You are at the cap of {amounts[0]} troops",
    Why.TOO_DEAR: "Needs {lacking}",
    Why.NOT_TRADED: "The market does not deal in that",
    Why.NO_MARKET: "You need a {building}",
    Why.NO_SUCH_EVENT: "There is no such event",
    Why.EVENT_SPENT: "That event has fired as often as it can",
}


def refusal_text(refusal: Refusal, rules: Ruleset) -> str:
    why, what, amounts = refusal
    building = rules.buildings[what].name.lower() if what in rules.buildings else "market"
    lacking = " and ".join(f"{amount} more {name}" for name, amount in zip(RESOURCES, amounts, strict=False) if amount)
    return _SENTENCES[why].format(what=what, amounts=amounts, building=building, lacking=lacking)
