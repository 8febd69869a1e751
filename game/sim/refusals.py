"""Why an order cannot be given. `match/refusal_text.py` has the words."""

from enum import Enum, auto
from typing import NamedTuple


class Why(Enum):
    MATCH_OVER = auto()
    UNKNOWN_ORDER = auto()
    SEAT_IS_OUT = auto()
    NOT_THE_PLAYER = auto()
    NO_TROOP_CAN = auto()
    ONLY_BUILDERS = auto()
    RUNNING = auto()
    WAGONS = auto()
    UNKNOWN_STANCE = auto()
    ONLY_COMMANDERS = auto()
    NOT_READY = auto()
    NO_LOSSES = auto()
    FAR_FROM_CAMP = auto()
    NOT_SOLD_HERE = auto()
    ALREADY_BOUGHT = auto()
    ONE_AT_A_TIME = auto()
    OUT_OF_SIGHT = auto()
    FRIENDLY_TROOP = auto()
    BUILDING_GONE = auto()
    FRIENDLY_BUILDING = auto()
    HOSTILE_BUILDING = auto()
    NOT_YOURS = auto()
    NEEDS_NO_REPAIR = auto()
    NO_SOURCE = auto()
    NO_CAMP = auto()
    NOT_BUILDABLE = auto()
    OFF_THE_MAP = auto()
    UNEXPLORED = auto()
    BUILDING_IN_THE_WAY = auto()
    GROUND_NOT_CLEAR = auto()
    ENEMIES_TOO_CLOSE = auto()
    NOTHING_TO_CANCEL = auto()
    NEEDED_TO_WIN = auto()
    LAST_OF_ITS_KIND = auto()
    RECRUITS_NOBODY = auto()
    CANNOT_SHOOT = auto()
    UNFINISHED = auto()
    NOT_RECRUITED_HERE = auto()
    QUEUE_FULL = auto()
    AT_THE_CAP = auto()
    TOO_DEAR = auto()
    NOT_TRADED = auto()
    NO_MARKET = auto()
    NO_SUCH_EVENT = auto()
    EVENT_SPENT = auto()


class Refusal(NamedTuple):
    why: Why
    what: str = ""
    """The id of the building or the order concerned."""
    amounts: tuple[int, ...] = ()
    """The stock that is lacking, or the cap."""
