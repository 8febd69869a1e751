"""What is worth marching on, and how strongly each is thought to be held."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from game.ai.mind import Sortie
from game.ai.outlook import Outlook, Spot, distance
from game.content.conditions import AboutZone, Condition
from game.mission.briefing import marker, stragglers
from game.mission.conditions import progress
from game.mission.state import PURIFIED
from game.mission.verdict import win_conditions
from game.sim.fog import has_explored, sees
from game.sim.nearby import within
from game.sim.state import NOBODY, WILD
from game.sim.stats import BARRACKS, SHRINE, ticks, units

UNSCOUTED_GUARD = 220
UNSCOUTED_ZONE = 380
UNSCOUTED_CAMP = 900
MISSION_GARRISON = 650
"""Added to those guesses by the stand-in, since a mission fortifies what it sets before the player."""
GUARDED_WITHIN = units(22)
RELIEF_WITHIN = units(45)
"""Enemies seen this near a target are expected to come to its help."""
NEWS_GOES_STALE = ticks(120)
SIDE_TRIP = units(70)
_WAITING_GAMES = ("survive_duration", "survive_time", "survive_waves", "accumulate_resources")


@dataclass(frozen=True)
class Target:
    sortie: Sortie
    defence: int
    worth: int
    hostile: bool
    """Whether another seat holds it."""
    contested: bool = False


def open_goals(view: Outlook) -> list[Condition]:
    """The conditions that this seat plays for. A mission's are only the human's."""
    if view.script.scenario.mission and view.slot != view.script.human:
        return []
    return [goal for goal in win_conditions(view.script) if not progress(goal, view.script, view.slot).done]


def only_has_to_wait(view: Outlook, goals: list[Condition]) -> bool:
    mission = view.script.scenario.mission
    waiting = [goal.type in _WAITING_GAMES for goal in goals]
    return bool(mission and goals and (all(waiting) if mission.victory_mode == "all" else any(waiting)))


def targets(view: Outlook, goals: list[Condition]) -> list[Target]:
    found = list(_places(view, goals))
    if not any(target.hostile for target in found) or any(goal.type == "eliminate_commanders" for goal in goals):
        found += _hunts(view, goals, found)
    return _next_in_order(view, [target for target in found if not view.shuns(target.sortie.key)])


def _next_in_order(view: Outlook, found: list[Target]) -> list[Target]:
    """The stand-in keeps to the first unfinished stage that marks a target, as a player is guided to."""
    mission, done = view.script.scenario.mission, view.script.state.stages_done
    for index, stage in enumerate(mission.stages if mission and view.on_a_mission else ()):
        if stage.judged and index not in done and (spot := marker(view.script, view.slot, stage)):
            there = [target for target in found if distance(spot, target.sortie.spot) < GUARDED_WITHIN]
            if there:
                return there
    return found


def defence(view: Outlook, spot: Spot, side: int, unscouted: int) -> int:
    seen = view.mind.sightings
    guards = within(seen.x, seen.z, *spot, GUARDED_WITHIN)
    if side > WILD:
        # A field army may be anywhere by now, but in a mission most troops keep to their posts.
        relief = within(seen.x, seen.z, *spot, RELIEF_WITHIN) if view.script.scenario.mission else True
        guards = guards | ((seen.side == side) & relief)
    known = int(seen.strength[guards].sum())
    if side > WILD and not view.on_a_mission:
        # The longer since it saw their army, the more it supposes that they have kept up with its own.
        unseen_for = min(view.tick - view.mind.army_seen.get(side, 0), NEWS_GOES_STALE)
        known = max(
            known, (view.strength(view.soldiers) + view.strength(view.commanders)) * unseen_for // NEWS_GOES_STALE
        )
    known += view.towers_near(spot)
    troops = view.world.troops
    allies = view.near(((troops.side == view.side) & (troops.owner != view.slot)).nonzero()[0], spot, RELIEF_WITHIN)
    unscouted += MISSION_GARRISON * view.on_a_mission
    scouted = has_explored(view.world.state, view.side, *spot) and (known or side == WILD)
    return max((known if scouted else max(known, unscouted)) - view.strength(allies), 0)


def _in_no_mans_land(view: Outlook, target: Target) -> Target:
    """In a skirmish, going for a prize that is no nearer to its own camp than to a rival's is picking a fight."""
    spot, owners = target.sortie.spot, view.world.state.owners
    nearer_than = max(distance(spot, view.home) * 1.05, units(28))
    for slot, camp in view.script.state.camps.items() if not view.script.scenario.mission else ():
        rival = owners[slot]
        if rival.side != view.side and not rival.collapsed and distance(spot, camp) < nearer_than:
            return replace(target, defence=max(target.defence, defence(view, spot, rival.side, 0)), contested=True)
    return target


def _places(view: Outlook, goals: list[Condition]) -> Iterator[Target]:
    script, buildings, sides = view.script, view.world.buildings, view.believed_sides
    kinds = {goal.type for goal in goals}
    wanted_zones = {script.scenario.map.zone_index(goal.zone_id) for goal in goals if isinstance(goal, AboutZone)}
    wants_war = (
        not script.scenario.mission or not goals or bool(kinds & {"destroy_all_enemies", "eliminate_commanders"})
    )
    wants_camps = bool(kinds & {"capture_structures", "control_structures"})
    prizes = (buildings.kind == BARRACKS) | (buildings.lasting > 0)
    for building in (
        (prizes & (buildings.kind != SHRINE) & (sides != NOBODY) & (sides != view.side)).nonzero()[0].tolist()
    ):
        spot, side = view.building_at(building), int(sides[building])
        if side == WILD and (wants_camps or distance(spot, view.home) < SIDE_TRIP):
            sortie = Sortie(f"building {building}", "Taking a neutral barracks", *spot, building)
            yield _in_no_mans_land(view, Target(sortie, defence(view, spot, side, UNSCOUTED_GUARD), 300, False))
        elif side != WILD and (wants_war or wants_camps):
            home_camp = any(distance(spot, camp) < units(12) for camp in view.enemy_camps)
            sortie = Sortie(f"building {building}", "Attacking an enemy camp", *spot, building)
            yield Target(sortie, defence(view, spot, side, UNSCOUTED_CAMP if home_camp else UNSCOUTED_GUARD), 200, True)
    mission = script.scenario.mission
    ambient = bool(mission and mission.include_ambient_undead and "destroy_all_enemies" in kinds)
    for index, (zone, state) in enumerate(zip(script.scenario.map.undead_zones, script.state.zones, strict=True)):
        spot, needed = view.building_at(state.shrine), ambient or index in wanted_zones
        rewarding = not mission and any(zone.clear_reward.amounts) and distance(spot, view.home) < SIDE_TRIP
        if state.status != PURIFIED and (needed or rewarding):
            held = (
                0 if state.ended else max(defence(view, spot, WILD, UNSCOUTED_ZONE), UNSCOUTED_ZONE) * (3 - needed) // 2
            )
            sortie = Sortie(f"zone {index}", "Clearing the undead", *spot, state.shrine)
            yield _in_no_mans_land(view, Target(sortie, held, 300 if needed else 110, False))


def _hunts(view: Outlook, goals: list[Condition], places: list[Target]) -> Iterator[Target]:
    """Enemies away from any barracks: those it is shown, else the last seen, else a search."""
    script, seen, world = view.script, view.mind.sightings, view.world
    if (
        script.scenario.mission
        and goals
        and not {goal.type for goal in goals} & {"destroy_all_enemies", "eliminate_commanders"}
    ):
        return
    spots = [
        spot for goal in goals if goal.type == "eliminate_commanders" and (spot := marker(script, view.slot, goal))
    ]
    if not spots and view.enemy_camps:
        spots = [view.troop_at(row) for row in stragglers(script, view.slot)[:1].tolist()]
        lost = (
            (seen.side != WILD) & (~sees(world.state, view.side, seen.x, seen.z) | (seen.tick == view.tick))
        ).nonzero()[0]
        spots += [(int(seen.x[at]), int(seen.z[at])) for at in lost[-1:]]
        spots += [camp for camp in view.enemy_camps if not has_explored(world.state, view.side, *camp)]
        known = ((view.believed_sides > WILD) & (view.believed_sides != view.side)).nonzero()[0]
        spots += [view.building_at(building) for building in known[view.tick // ticks(30) % max(len(known), 1) :][:1]]
        spots.append((units(world.roll(world.ground.width)), units(world.roll(world.ground.height))))
    for rank, spot in enumerate(spots):
        if not any(target.hostile and distance(spot, target.sortie.spot) < GUARDED_WITHIN for target in places):
            near = within(seen.x, seen.z, *spot, GUARDED_WITHIN)
            sortie = Sortie(f"hunt {spot[0] // units(8)} {spot[1] // units(8)}", "Hunting the enemy", *spot)
            yield Target(
                sortie, int(np.sum(seen.strength[near])) + view.towers_near(spot), max(200 >> 2 * rank, 1), True
            )
