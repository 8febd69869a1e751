"""The skirmish roster's state. A seat is known by its place on the roster, so that it outlives a change of map."""

from collections import defaultdict
from dataclasses import dataclass, field

from game.content.colours import SEAT_COLOURS, name_of_colour
from game.content.launch import Control, Launch, Seat
from game.content.scenario import Scenario
from game.difficulty import NORMAL, Preset
from game.forces.seating import plan_seats


@dataclass
class Choices:
    """What follows a seat from map to map. None leaves the choice to the map, or a colour to the nation."""

    preset: Preset = NORMAL
    colour: str | None = None
    nation: str | None = None
    commander: str | None = None


@dataclass
class Sides:
    """What only makes sense on one map."""

    human: int | None = 0
    closed: set[int] = field(default_factory=set)
    teams: dict[int, int] = field(default_factory=dict)


class Roster:
    def __init__(self) -> None:
        self.choices: defaultdict[int, Choices] = defaultdict(Choices)
        self._sides: defaultdict[str, Sides] = defaultdict(Sides)

    def control(self, scenario: Scenario, place: int) -> Control:
        sides = self._sides[scenario.reference]
        return "human" if place == sides.human else "closed" if place in sides.closed else "ai"

    def places(self, scenario: Scenario, control: Control) -> list[int]:
        return [place for place in range(len(scenario.seats)) if self.control(scenario, place) == control]

    def set_control(self, scenario: Scenario, place: int, control: Control) -> None:
        """Taking a seat hands the one that the player held to a computer."""
        sides = self._sides[scenario.reference]
        sides.closed = sides.closed | {place} if control == "closed" else sides.closed - {place}
        if control == "human":
            sides.human = place
        elif sides.human == place:
            sides.human = None

    def set_team(self, scenario: Scenario, place: int, team: int) -> None:
        """0 is no team."""
        self._sides[scenario.reference].teams[place] = team

    def step_colour(self, scenario: Scenario, place: int, step: int) -> None:
        """Takes the next colour that no other seat on this map wears, if there is one."""
        worn = {seat.id: name_of_colour(seat.colour) for seat in plan_seats(scenario, self.launch(scenario))}
        own = worn.get(scenario.seats[place])
        at, count = SEAT_COLOURS.index(own) if own in SEAT_COLOURS else 0, len(SEAT_COLOURS)
        onward = (SEAT_COLOURS[(at + step * turn) % count] for turn in range(1, count))
        if (taken := next((colour for colour in onward if colour not in worn.values()), None)) is None:
            return
        # A seat that is closed, or that only a larger map has, may have chosen it, and must not end up a twin.
        for choices in self.choices.values():
            if choices.colour == taken:
                choices.colour = None
        self.choices[place].colour = taken

    def set_nation(self, place: int, nation: str, commander: str) -> None:
        self.choices[place].nation = nation
        self.choices[place].commander = commander

    def shared_preset(self, scenario: Scenario) -> Preset | None:
        """The preset of every computer seat, if they agree."""
        presets = {self.choices[place].preset for place in self.places(scenario, "ai")}
        return presets.pop() if len(presets) == 1 else None

    def set_every_preset(self, scenario: Scenario, preset: Preset) -> None:
        for place in self.places(scenario, "ai"):
            self.choices[place].preset = preset

    def launch(self, scenario: Scenario, *, observe: bool = False, seed: int = 1) -> Launch:
        """With `observe`, a computer takes the player's seat."""
        seats = []
        for place, owner in enumerate(scenario.seats):
            choices, control = self.choices[place], self.control(scenario, place)
            control = "ai" if observe and control == "human" else control
            seats.append(
                Seat(
                    id=owner,
                    control=control,
                    preset=choices.preset.id if control == "ai" else None,
                    team=self._sides[scenario.reference].teams.get(place),
                    nation=choices.nation,
                    colour=choices.colour,
                    commander=choices.commander,
                )
            )
        return Launch(scenario=scenario.reference, seed=seed, seats=tuple(seats))
