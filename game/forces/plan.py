"""The force plan: one pure function of scenario and launch, which spawning, previews, lint and reports all read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import prod

from game.content.actions import Spawn
from game.content.launch import Launch
from game.content.maps import Zone
from game.content.missions import AiSetup, Group, MissionFile
from game.content.reinforcements import Reinforcements
from game.content.scenario import Scenario
from game.difficulty import NORMAL, Preset, authored_dial, exact, scaled_force_count
from game.forces.ledger import Force, Role
from game.forces.mix import troops_to_copy, troops_to_withdraw
from game.forces.seating import SeatPlan, baseline_of, plan_seats, why_unplayable
from game.rules.ruleset import Ruleset

POOL, FIXED_SPAWNS = 0, 1
"""The `index` of an owner's two `map` rows."""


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
    rules = scenario.rules
    for seat in plan.seats:
        _plan_map_troops(plan, seat)
        for index, group in enumerate(seat.setup.starting_units if seat.setup else ()):
            if group.type in rules.troops:
                plan.forces.append(_group(rules, seat, index, group))
        if isinstance(seat.setup, AiSetup):
            plan.forces += [_wave(rules, seat, seat.setup, index) for index in range(len(seat.setup.waves))]
        elif scenario.mission:
            help_to_come = enumerate(scenario.mission.waves_of(seat.id))
            plan.forces += [_reinforcements(rules, seat, "wave", index, wave, {}) for index, wave in help_to_come]
        if scenario.mission:
            plan.forces += _spawns(rules, seat, scenario.mission)
    for zone in scenario.map.undead_zones:
        plan.forces += _risings(rules, zone, plan.baseline)
    return plan


def _role(rules: Ruleset, kind: str, written: int, authored: Fraction, preset: Fraction) -> Role:
    """Scaled once, and rounded once. A commander is never copied or withdrawn."""
    if rules.is_commander(kind):
        return Role(kind, written, written, written)
    return Role(kind, written, scaled_force_count(written, authored), scaled_force_count(written, authored * preset))


def _force(seat: SeatPlan, source: str, index: int, roles: list[Role], multiplier: Fraction) -> Force:
    preset = seat.preset.id if seat.preset else None
    return Force(seat.id, seat.team, preset, source, index, roles, {"preset": str(multiplier)}, seat.exempt)


def _exempt(seat: SeatPlan, why: str) -> SeatPlan:
    """The seat as it is for a force of its own that no preset reaches."""
    return replace(seat, preset=None, exempt=seat.exempt or why)


def _plan_map_troops(plan: ForcePlan, seat: SeatPlan) -> None:
    things, rules = plan.scenario.map.things, plan.scenario.rules
    own = [at for at, thing in enumerate(things) if thing.player_id == seat.id and rules.is_ordinary_troop(thing.type)]
    _plan_pool(plan, seat, [at for at in own if things[at].difficulty_scaling])
    if fixed := Counter(things[at].type for at in own if not things[at].difficulty_scaling):
        roles = [Role(kind, count, count, count) for kind, count in fixed.items()]
        plan.forces.append(_force(_exempt(seat, "fixed spawns"), "map", FIXED_SPAWNS, roles, Fraction(1)))


def _plan_pool(plan: ForcePlan, seat: SeatPlan, own: list[int]) -> None:
    things = plan.scenario.map.things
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
        seat, "map", POOL, [Role(kind, count, count, asked[kind]) for kind, count in authored.items()], multiplier
    )
    force.spared = spared
    plan.forces.append(force)


def _group(rules: Ruleset, seat: SeatPlan, index: int, group: Group) -> Force:
    if rules.is_commander(group.type) or not group.difficulty_scaling:
        seat = _exempt(seat, "commander" if rules.is_commander(group.type) else "fixed group")
    multiplier = (seat.preset or NORMAL).troops
    return _force(seat, "group", index, [_role(rules, group.type, group.count, Fraction(1), multiplier)], multiplier)


def _wave(rules: Ruleset, seat: SeatPlan, setup: AiSetup, index: int) -> Force:
    factors = {"dial": authored_dial(setup.difficulty).waves, "escalation": setup.escalation(index)}
    return _reinforcements(rules, seat, "wave", index, setup.waves[index], factors)


def _spawns(rules: Ruleset, seat: SeatPlan, mission: MissionFile) -> Iterator[Force]:
    """A row for each time that each can come."""
    dial = {"dial": mission.spawn_multiplier(seat.id, 1)}
    for index, event in enumerate(mission.events):
        for place, spawn in event.doing(Spawn):
            for firing in range(event.repeat * (spawn.owner == seat.id)):
                force = _reinforcements(rules, seat, "event", index, spawn, dial)
                force.action, force.firing = place, firing
                yield force


def _reinforcements(
    rules: Ruleset, seat: SeatPlan, source: str, index: int, troops: Reinforcements, factors: dict[str, Fraction]
) -> Force:
    factors = {"strength": exact(troops.strength), **factors}
    seat = seat if troops.difficulty_scaling else _exempt(seat, f"fixed {source}")
    authored, multiplier, roles = prod(factors.values(), start=Fraction(1)), (seat.preset or NORMAL).waves, []
    for role in troops.roles:
        scaled = _role(rules, role.type, role.count, authored, multiplier if role.difficulty_scaling else Fraction(1))
        roles.append(
            replace(scaled, elite=role.elite, title=role.title, fixed=not role.difficulty_scaling, nation=role.nation)
        )
    force = _force(seat, source, index, roles, multiplier)
    force.multipliers = {name: str(factor) for name, factor in factors.items()} | force.multipliers
    force.label = troops.label
    return force


def _risings(rules: Ruleset, zone: Zone, baseline: Preset) -> list[Force]:
    preset, multiplier = (baseline.id, baseline.waves) if zone.difficulty_scaling else (None, Fraction(1))
    return [
        Force(
            zone.owner_id,
            None,
            preset,
            "rising",
            index,
            [_role(rules, kind, count, Fraction(1), multiplier) for kind, count in rising.units.items()],
            {"preset": str(multiplier)},
            "" if preset else "fixed zone",
            zone=zone.id,
        )
        for index, rising in enumerate(zone.risings)
    ]
