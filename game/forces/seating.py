"""Who takes part: each seat's name, side, nation, commander, preset and stock."""

from dataclasses import dataclass, replace

from game.content.colours import NEUTRAL_COLOUR, Colour, parse_colour
from game.content.fields import HUMAN
from game.content.launch import Launch, Seat
from game.content.missions import AiSetup, Setup
from game.content.scenario import Scenario
from game.difficulty import NORMAL, Preset, difficulty_applies_to, preset_or_trial, scaled_amount
from game.forces.heraldry import seat_colours, side_names
from game.rules.ruleset import Ruleset
from game.rules.types import Nation


@dataclass(frozen=True)
class SeatPlan:
    rules: Ruleset
    id: int
    control: str
    team: int | None
    nation: str
    nation_chosen: bool
    """Whether the roster or the mission named it, so that it overrides each spawn's own."""
    commander: str | None
    """In a skirmish, the type that leads it. A mission's commanders are only those its files list."""
    authored_stock: tuple[int, ...]
    setup: Setup | None = None
    name: str = ""
    colour: Colour = NEUTRAL_COLOUR
    side: int = 0
    preset: Preset | None = None
    exempt: str = ""
    """Why no preset reaches it, if none does: `human`, `ally` or `set piece`."""

    @property
    def nation_type(self) -> Nation:
        return self.rules.nations[self.nation]

    @property
    def stock(self) -> tuple[int, ...]:
        return tuple(scaled_amount(amount, (self.preset or NORMAL).resources) for amount in self.authored_stock)


def baseline_of(scenario: Scenario, launch: Launch) -> Preset:
    """Only a mission that is not a tutorial has a baseline other than Normal."""
    return preset_or_trial(launch.baseline) if scenario.mission and not scenario.tutorial else NORMAL


def plan_seats(scenario: Scenario, launch: Launch) -> tuple[SeatPlan, ...]:
    """The open seats, in order of id."""
    chosen = {seat.id: seat for seat in launch.seats}
    if scenario.seats and not any(seat.control == "human" for seat in launch.seats):
        chosen.setdefault(scenario.seats[0], Seat(id=scenario.seats[0], control="human"))
    seats: list[SeatPlan] = []
    sides: dict[tuple[str, int], int] = {}
    for owner in scenario.seats:
        choice = chosen.get(owner) or Seat(id=owner)
        if scenario.mission or choice.control != "closed":
            seat = _seat(scenario, choice)
            alliance = ("team", seat.team) if seat.team else ("alone", owner)
            seats.append(replace(seat, side=sides.setdefault(alliance, len(sides) + 1)))
    seats = _with_heraldry(scenario, seats, chosen)
    human = next((seat for seat in seats if seat.control == "human"), None)
    baseline = baseline_of(scenario, launch)
    own_presets = {} if scenario.tutorial else launch.presets_by_owner
    return tuple(_with_preset(seat, human, own_presets.get(seat.id), baseline) for seat in seats)


def allies_on_normal(scenario: Scenario, seats: tuple[SeatPlan, ...]) -> dict[int, str]:
    """Presets for the first seat's side on a map, where each computer would otherwise take the one being tried."""
    return {} if scenario.mission else {seat.id: NORMAL.id for seat in seats if seat.side == seats[0].side}


def why_unplayable(scenario: Scenario, seats: tuple[SeatPlan, ...]) -> str | None:
    if scenario.mission:
        return None
    if not scenario.seats:
        return "This map has no seats: give a spawn or a structure a player_id above 0."
    if sum(seat.control == "human" for seat in seats) > 1:
        return "Only one seat can be human."
    if len({seat.side for seat in seats}) > 1 or (len(seats) == 1 and scenario.map.undead_zones):
        return None
    if len(seats) > 1:
        return "Every seat is on the same team; a match needs two teams."
    return "A match needs two teams, or one seat and undead zones."


def _seat(scenario: Scenario, choice: Seat) -> SeatPlan:
    rules = scenario.rules
    things = [thing for thing in scenario.map.things if thing.player_id == choice.id]
    leader = next((thing.type for thing in things if rules.is_commander(thing.type)), None)
    mapped = next(
        (thing.nation for thing in things if thing.nation),
        (leader and rules.troops[leader].nation) or rules.default_nation.id,
    )
    stock = scenario.map.starting_resources
    if mission := scenario.mission:
        setup = mission.setups[choice.id]
        stock = stock.overlaid(mission.player_setup.starting_resources).overlaid(setup.starting_resources)
        control, team = "human" if choice.id == HUMAN else "ai", setup.team_id if setup.team_id > 0 else None
        return SeatPlan(
            rules,
            choice.id,
            control,
            team,
            setup.nation or mapped,
            bool(setup.nation),
            None,
            stock.amounts,
            setup,
        )
    written = next((thing.team_id for thing in things if thing.team_id > 0), 0) if choice.team is None else choice.team
    nation = (
        choice.nation
        if choice.nation and choice.nation in rules.nations and rules.nations[choice.nation].on_the_roster
        else mapped
    )
    if choice.commander and rules.is_commander(choice.commander):
        leader = choice.commander
    return SeatPlan(
        rules,
        choice.id,
        choice.control,
        written if written > 0 else None,
        nation,
        nation == choice.nation,
        leader or rules.default_commander(nation),
        stock.amounts,
    )


def _with_heraldry(scenario: Scenario, seats: list[SeatPlan], chosen: dict[int, Seat]) -> list[SeatPlan]:
    written = [seat.setup.color if seat.setup else chosen.get(seat.id, Seat(id=seat.id)).colour for seat in seats]
    nations = [seat.nation for seat in seats]
    colours = seat_colours(scenario.rules, nations, [parse_colour(word or "") for word in written])
    return [
        replace(seat, name=name, colour=colour)
        for seat, name, colour in zip(seats, side_names(scenario, seats), colours, strict=True)
    ]


def _with_preset(seat: SeatPlan, human: SeatPlan | None, own: str | None, baseline: Preset) -> SeatPlan:
    scaling = not isinstance(seat.setup, AiSetup) or seat.setup.difficulty_scaling
    enemy = human is None or seat.side != human.side
    if difficulty_applies_to(computer=seat.control == "ai", enemy_of_human=enemy, own_preset=own, scaling=scaling):
        return replace(seat, preset=preset_or_trial(own or baseline))
    return replace(seat, exempt="human" if seat.control == "human" else "ally" if scaling else "set piece")
