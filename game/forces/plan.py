"""The force plan: one pure function of scenario and launch, which spawning, previews, lint and reports all read."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from game.content.fields import is_ordinary_troop
from game.content.launch import Launch
from game.content.maps import Spawn, Zone
from game.content.missions import AiSetup, Group
from game.content.rules import TROOPS
from game.content.scenario import Scenario
from game.difficulty import NORMAL, Preset, authored_dial, exact, scaled_force_count
from game.forces.ledger import Force, Role
from game.forces.mix import troops_to_copy, troops_to_withdraw
from game.forces.seating import SeatPlan, baseline_of, plan_seats, why_unplayable


@dataclass
class ForcePlan:
    scenario: Scenario
    baseline: Preset
    seats: tuple[SeatPlan, ...]
    forces: list[Force] = field(default_factory=list)
    """The ledger, before anything has arrived."""
    copied: dict[int, list[int]] = field(default_factory=dict)
    """By owner id: for each map extra, the index in `map.things` of the troop it copies."""
    withdrawn: set[int] = field(default_factory=set)
    """Indices in `map.things` of the troops that Easy takes away."""

    @property
    def unplayable(self) -> str | None:
        """Why this match cannot start, if it cannot."""
        return why_unplayable(self.scenario, self.seats)

    def seat(self, owner: int) -> SeatPlan | None:
        return next((seat for seat in self.seats if seat.id == owner), None)


def plan_forces(scenario: Scenario, launch: Launch) -> ForcePlan:
    plan = ForcePlan(scenario, baseline_of(scenario, launch), plan_seats(scenario, launch))
    for seat in plan.seats:
        _plan_map_troops(plan, seat, scenario.map.things)
        for index, group in enumerate(seat.setup.starting_units if seat.setup else ()):
            if group.type in TROOPS:
                plan.forces.append(_group(seat, index, group))
        if isinstance(seat.setup, AiSetup):
            plan.forces += [_wave(seat, seat.setup, index) for index in range(len(seat.setup.waves))]
    for zone in scenario.map.undead_zones:
        plan.forces += _risings(zone, plan.baseline)
    return plan


def _role(kind: str, written: int, authored: Fraction, preset: Fraction, elite: bool = False, title: str = "") -> Role:
    """Scaled once, and rounded once. A commander is never copied or withdrawn."""
    if not is_ordinary_troop(kind):
        return Role(kind, written, written, written, elite, title)
    return Role(
        kind,
        written,
        scaled_force_count(written, authored),
        scaled_force_count(written, authored * preset),
        elite,
        title,
    )


def _force(seat: SeatPlan, source: str, index: int, roles: list[Role], multiplier: Fraction) -> Force:
    preset = seat.preset.id if seat.preset else None
    return Force(seat.id, seat.team, preset, source, index, roles, {"preset": str(multiplier)}, seat.exempt)


def _plan_map_troops(plan: ForcePlan, seat: SeatPlan, things: tuple[Spawn, ...]) -> None:
    own = [index for index, thing in enumerate(things) if thing.player_id == seat.id and is_ordinary_troop(thing.type)]
    if not own:
        return
    types, multiplier = [things[index].type for index in own], (seat.preset or NORMAL).troops
    change = scaled_force_count(len(own), multiplier) - len(own)
    copied, withdrawn = troops_to_copy(types, max(change, 0)), troops_to_withdraw(types, -change)
    plan.copied[seat.id] = [own[at] for at in copied]
    plan.withdrawn.update(own[at] for at in withdrawn)
    authored = Counter(types)
    asked = authored + Counter(types[at] for at in copied) - Counter(types[at] for at in withdrawn)
    spared = max(-change - len(withdrawn), 0)
    # Those spared were asked for all the same: the last listed would have been next to go.
    asked -= Counter(list(asked)[len(asked) - spared :])
    force = _force(
        seat, "map", 0, [Role(kind, count, count, asked[kind]) for kind, count in authored.items()], multiplier
    )
    force.spared = spared
    plan.forces.append(force)


def _group(seat: SeatPlan, index: int, group: Group) -> Force:
    exempt = "commander" if not is_ordinary_troop(group.type) else "" if group.difficulty_scaling else "fixed group"
    multiplier = (NORMAL if exempt else seat.preset or NORMAL).troops
    force = _force(seat, "group", index, [_role(group.type, group.count, Fraction(1), multiplier)], multiplier)
    if exempt:
        force.preset, force.exempt = None, force.exempt or exempt
    return force


def _wave(seat: SeatPlan, setup: AiSetup, index: int) -> Force:
    wave, authored, multiplier = setup.waves[index], setup.wave_multiplier(index), (seat.preset or NORMAL).waves
    roles = [_role(role.type, role.count, authored, multiplier, role.elite, role.title) for role in wave.roles]
    force = _force(seat, "wave", index, roles, multiplier)
    factors = {
        "strength": exact(wave.strength),
        "dial": authored_dial(setup.difficulty).waves,
        "escalation": setup.escalation(index),
    }
    force.multipliers = {name: str(factor) for name, factor in factors.items()} | force.multipliers
    force.label = wave.label
    return force


def _risings(zone: Zone, baseline: Preset) -> list[Force]:
    return [
        Force(
            zone.owner_id,
            None,
            baseline.id,
            "rising",
            index,
            [_role(kind, count, Fraction(1), baseline.waves) for kind, count in rising.units.items()],
            {"preset": str(baseline.waves)},
            zone=zone.id,
        )
        for index, rising in enumerate(zone.risings)
    ]
