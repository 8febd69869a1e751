"""What is worth marching on, and how strongly each is thought to be held."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.ai.mind import Expedition, Intent
from game.ai.outlook import Outlook, Spot, distance
from game.content.conditions import Condition
from game.rules.stock import GOLD
from game.sim.nearby import within
from game.sim.state import NOBODY, WILD
from game.sim.units import ticks, units

_WAITING_GAMES = ("survive_duration", "survive_time", "survive_waves", "accumulate_resources")


@dataclass(frozen=True)
class Target:
    expedition: Expedition
    defence: int
    worth: int
    hostile: bool
    """Whether another seat holds it."""
    contested: bool = False


def only_has_to_wait(outlook: Outlook) -> bool:
    intel = outlook.intel
    waiting = [goal.type in _WAITING_GAMES for goal in intel.goals]
    return bool(intel.in_a_mission and waiting and (all(waiting) if intel.needs_every_goal else any(waiting)))


def targets(outlook: Outlook, goals: list[Condition]) -> list[Target]:
    found = list(_places(outlook, goals))
    if not any(target.hostile for target in found) or any(goal.type == "eliminate_commanders" for goal in goals):
        found += _hunts(outlook, goals, found)
    return _next_in_order(outlook, [target for target in found if not outlook.shuns(*target.expedition.matter)])


def _next_in_order(outlook: Outlook, found: list[Target]) -> list[Target]:
    """The stand-in keeps to the first unfinished stage that marks a target, as a player is guided to.

    It will turn aside to win back a camp that it has lost.
    """
    lost = [target for target in found if target.expedition.building in outlook.mind.camps_held]
    for spot in outlook.intel.stage_markers:
        if there := [
            target for target in found if distance(spot, target.expedition.spot) < units(outlook.habits.guarded_within)
        ]:
            return there + lost
    return found


def defence(outlook: Outlook, spot: Spot, side: int, unscouted: int) -> int:
    seen = outlook.mind.sightings
    guards = within(seen.x, seen.z, *spot, units(outlook.habits.guarded_within))
    if side > WILD:
        # A field army may be anywhere by now, but in a mission most troops keep to their posts.
        relief = (
            within(seen.x, seen.z, *spot, units(outlook.habits.relief_within)) if outlook.intel.in_a_mission else True
        )
        guards = guards | ((seen.side == side) & relief)
    known = int(seen.strength[guards].sum())
    if side > WILD and not outlook.on_a_mission:
        # The longer since it saw their army, the more it supposes that they have kept up with its own.
        unseen_for = min(outlook.tick - outlook.mind.army_seen.get(side, 0), ticks(outlook.habits.news_goes_stale))
        known = max(
            known,
            (outlook.strength(outlook.soldiers) + outlook.strength(outlook.commanders))
            * unseen_for
            // ticks(outlook.habits.news_goes_stale),
        )
    known += outlook.towers_near(spot)
    troops = outlook.view.troops
    allies = outlook.near(
        ((troops.side == outlook.side) & (troops.owner != outlook.slot)).nonzero()[0],
        spot,
        units(outlook.habits.relief_within),
    )
    unscouted += outlook.habits.mission_garrison * outlook.on_a_mission
    scouted = outlook.view.has_explored(*spot) and (known or side == WILD)
    return max((known if scouted else max(known, unscouted)) - outlook.strength(allies), 0)


def _time_to_expand(outlook: Outlook) -> bool:
    """Half-way through the truce, or sooner with an army that one camp can hardly pay."""
    income, upkeep = outlook.view.income(outlook.slot)
    return bool(outlook.half_the_truce_is_over or upkeep > income[GOLD] * outlook.habits.expands_at)


def _in_no_mans_land(outlook: Outlook, target: Target) -> Target:
    """In a skirmish, going for a prize that is no nearer to its own camp than to a rival's is picking a fight."""
    if outlook.intel.in_a_mission:
        return target
    spot, owners = target.expedition.spot, outlook.view.owners
    from_rivals = min((distance(spot, camp) for camp in outlook.enemy_camps), default=0)
    its_own = distance(spot, outlook.home) <= from_rivals and (outlook.skill.expands or _time_to_expand(outlook))
    if (outlook.skill.steals_camps or its_own) and from_rivals > units(outlook.habits.garrison_range):
        # It fears only the army that it has seen there, and takes what is on its own side first.
        seen = outlook.mind.sightings
        about = (seen.side != WILD) & within(seen.x, seen.z, *spot, units(outlook.habits.guarded_within))
        worth = target.worth if its_own else target.worth * 2 // 3
        return replace(target, defence=target.defence + int(seen.strength[about].sum()), worth=worth)
    nearer_than = max(distance(spot, outlook.home) * 1.5, units(28))
    for slot, camp in outlook.intel.camps.items():
        rival = owners[slot]
        if rival.side != outlook.side and not rival.collapsed and distance(spot, camp) < nearer_than:
            return replace(target, defence=max(target.defence, defence(outlook, spot, rival.side, 0)), contested=True)
    return target


def _places(outlook: Outlook, goals: list[Condition]) -> Iterator[Target]:
    buildings, sides = outlook.view.buildings, outlook.believed_sides
    kinds = {goal.type for goal in goals}
    wants_war = (
        not outlook.intel.in_a_mission or not goals or bool(kinds & {"destroy_all_enemies", "eliminate_commanders"})
    )
    wants_camps = bool(kinds & {"capture_structures", "control_structures"})
    prizes = (outlook.view.stats.camp | outlook.view.stats.capturable)[buildings.kind] | (buildings.lasting > 0)
    if outlook.intel.helps_the_player:
        prizes &= (buildings.lasting == 0) | (sides > WILD)
    for building in (
        (prizes & (~outlook.view.stats.shrine[buildings.kind]) & (sides != NOBODY) & (sides != outlook.side))
        .nonzero()[0]
        .tolist()
    ):
        spot, side = outlook.building_at(building), int(sides[building])
        is_a_camp = outlook.view.stats.camp[buildings.kind[building]]
        if side == WILD and (wants_camps or distance(spot, outlook.home) < units(outlook.habits.side_trip)):
            expedition = Expedition(Intent.TAKING_A_CAMP, *spot, building)
            worth = 900 if is_a_camp else 300
            yield _in_no_mans_land(
                outlook, Target(expedition, defence(outlook, spot, side, outlook.habits.unscouted_guard), worth, False)
            )
        elif side != WILD and (wants_war or wants_camps):
            home_camp = any(distance(spot, camp) < units(12) for camp in outlook.enemy_camps)
            expedition = Expedition(Intent.ATTACKING, *spot, building)
            held = defence(
                outlook, spot, side, outlook.habits.unscouted_camp if home_camp else outlook.habits.unscouted_guard
            )
            stiffened = outlook.habits.home_ground if home_camp and not outlook.intel.in_a_mission else 1
            # Late on, any camp counts: two armies that only ever march on each other's homes meet half-way for good.
            vital = building in outlook.mind.camps_held or (outlook.all_in and (home_camp or is_a_camp))
            yield Target(expedition, int(held * stiffened), 800 if vital else 200, True)
    for haunt in outlook.intel.haunts:
        spot = outlook.building_at(haunt.shrine)
        if haunt.needed or (
            haunt.rewards
            and not outlook.intel.in_a_mission
            and distance(spot, outlook.home) < units(outlook.habits.side_trip)
        ):
            held = (
                max(defence(outlook, spot, WILD, outlook.habits.unscouted_zone), outlook.habits.unscouted_zone)
                * (3 - haunt.needed)
                // 2
            )
            if not outlook.skill.wary_of_undead:
                held //= 2
            expedition = Expedition(Intent.CLEARING_UNDEAD, *spot, haunt.shrine)
            yield _in_no_mans_land(
                outlook, Target(expedition, 0 if haunt.cleared else held, 300 if haunt.needed else 110, False)
            )


def _hunts(outlook: Outlook, goals: list[Condition], places: list[Target]) -> Iterator[Target]:
    """Enemies away from any camp: those it is shown, else the last seen, else a search."""
    seen, ground = outlook.mind.sightings, outlook.view.ground
    if (
        outlook.intel.in_a_mission
        and goals
        and not {goal.type for goal in goals} & {"destroy_all_enemies", "eliminate_commanders"}
    ):
        return
    spots = [spot for goal in goals if goal.type == "eliminate_commanders" and (spot := outlook.intel.marker(goal))]
    if not spots and outlook.enemy_camps:
        spots = outlook.intel.stragglers[:1]
        lost = ((seen.side != WILD) & (~outlook.view.sees(seen.x, seen.z) | (seen.tick == outlook.tick))).nonzero()[0]
        spots += [(int(seen.x[at]), int(seen.z[at])) for at in lost[-1:]]
        spots += [camp for camp in outlook.enemy_camps if not outlook.view.has_explored(*camp)]
        known = ((outlook.believed_sides > WILD) & (outlook.believed_sides != outlook.side)).nonzero()[0]
        spots += [
            outlook.building_at(building) for building in known[outlook.tick // ticks(30) % max(len(known), 1) :][:1]
        ]
        spots.append((units(outlook.mind.roll(ground.width)), units(outlook.mind.roll(ground.height))))
    for rank, spot in enumerate(spots):
        if not any(
            target.hostile and distance(spot, target.expedition.spot) < units(outlook.habits.guarded_within)
            for target in places
        ):
            near = within(seen.x, seen.z, *spot, units(outlook.habits.guarded_within))
            expedition = Expedition(Intent.HUNTING, *spot)
            yield Target(
                expedition, int(np.sum(seen.strength[near])) + outlook.towers_near(spot), max(200 >> 2 * rank, 1), True
            )
