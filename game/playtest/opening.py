"""What each seat really starts with: the plan, deployed on the map's own ground."""

from dataclasses import dataclass

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.forces.deploy import deploy
from game.forces.ledger import off_the_record
from game.forces.new_world import new_world
from game.forces.plan import ForcePlan, plan_forces
from game.forces.seating import SeatPlan
from game.playtest.landmarks import Landmark, landmarks_of
from game.terrain.ground import Ground


@dataclass(frozen=True)
class SeatOpening:
    seat: SeatPlan
    authored: int
    asked: int
    arrived: int
    short_of_cap: int
    short_of_ground: int
    troops: tuple[tuple[str, bool], ...]
    """Each ordinary troop's type, and whether it is an extra."""
    withdrawn: tuple[str, ...]
    """The types of the map troops that Easy takes away."""

    @property
    def shortfall(self) -> str:
        """Why fewer arrive than the preset asks for; empty if all do."""
        causes = ((self.short_of_cap, "over the cap"), (self.short_of_ground, "with no ground"))
        return ", ".join(f"{count} {cause}" for count, cause in causes if count)


@dataclass(frozen=True)
class Opening:
    plan: ForcePlan
    seats: dict[int, SeatOpening]
    """The open seats, by owner id."""
    landmarks: tuple[Landmark, ...]


@off_the_record()
def deploy_opening(scenario: Scenario, launch: Launch, ground: Ground) -> Opening:
    """Works for a launch that cannot be played yet, too."""
    plan = plan_forces(scenario, launch)
    world = new_world(plan, ground)
    deploy(world, plan)
    seats, things = {}, scenario.map.things
    for seat in plan.seats:
        forces = [force for force in plan.forces if force.owner == seat.id and force.source in ("map", "group")]
        own = world.troops.owner == world.slot_of(seat.id)
        kinds, extras = world.troops.kind[own].tolist(), world.troops.extra[own].tolist()
        on_field = [
            (scenario.rules.troop_types[kind].id, bool(extra))
            for extra, kind in sorted(zip(extras, kinds, strict=True))
        ]
        seats[seat.id] = SeatOpening(
            seat,
            sum(force.authored for force in forces),
            sum(force.asked for force in forces),
            sum(force.arrived or 0 for force in forces),
            sum(force.short_of_cap for force in forces),
            sum(force.short_of_ground for force in forces),
            tuple(troop for troop in on_field if scenario.rules.is_ordinary_troop(troop[0])),
            tuple(things[index].type for index in sorted(plan.withdrawn) if things[index].player_id == seat.id),
        )
    return Opening(plan, seats, landmarks_of(world, plan))
