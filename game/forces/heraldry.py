"""What each side is called, and what it wears. Everything that shows a side asks here."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from game.content.colours import NAMED_COLOURS, SEAT_COLOURS, UNDEAD_COLOUR, Colour
from game.content.missions import AiSetup
from game.content.scenario import Scenario
from game.phrases import name_from_id, numeral
from game.rules.ruleset import Ruleset

UNDEAD, NEUTRAL = "Undead", "Neutral"
_SEATLESS = {"undead": UNDEAD, "neutral": NEUTRAL}


class Side(Protocol):
    """A seat as it is planned, or an owner in a match."""

    @property
    def id(self) -> int: ...
    @property
    def control(self) -> str: ...
    @property
    def nation(self) -> str: ...


def side_names(scenario: Scenario, sides: Sequence[Side]) -> list[str]:
    """The `id` that a mission gives it, or else its nation. Namesakes add their seat's number, as in `Rome III`."""
    setups = scenario.mission.setups if scenario.mission else {}

    def plain(side: Side) -> str:
        setup, nation = setups.get(side.id), scenario.rules.nations.get(side.nation)
        written = name_from_id(setup.id) if isinstance(setup, AiSetup) else ""
        return written or (nation.name if nation else name_from_id(side.nation))

    bearers = Counter(plain(side) for side in sides if side.control not in _SEATLESS)
    return [
        _SEATLESS.get(side.control) or plain(side) + f" {numeral(side.id)}" * (bearers[plain(side)] > 1)
        for side in sides
    ]


def seat_colours(rules: Ruleset, nations: Sequence[str], chosen: Sequence[Colour | None]) -> list[Colour]:
    """A colour that was chosen stands. Otherwise a nation's first seat wears its first colour, and so on down its list.

    A seat whose colour is taken, or whose nation has too few, gets a spare one: if possible, one that is no nation's.
    """
    colours = list(chosen)
    for place, nation in enumerate(nations):
        for name in rules.nations[nation].colours[nations[:place].count(nation) :]:
            if colours[place] is None and NAMED_COLOURS[name] not in colours:
                colours[place] = NAMED_COLOURS[name]
    claimed = {name for nation in rules.nation_types if nation.economy for name in nation.colours[:2]}
    spares = [NAMED_COLOURS[name] for name in sorted(SEAT_COLOURS, key=claimed.__contains__)]
    free = (colour for colour in spares if colour not in colours)
    return [colour or next(free, spares[place % len(spares)]) for place, colour in enumerate(colours)]


def undead_colour(rules: Ruleset) -> Colour:
    return next((NAMED_COLOURS[name] for name in rules.undead_nation.colours), UNDEAD_COLOUR)
