"""Passes about events that can never fire, or that would not do what their author means."""

from collections.abc import Container

from game.content import actions, triggers
from game.content.event_names import EventNames, parts_of
from game.content.events import Event
from game.difficulty import NORMAL
from game.documents.errors import quoted
from game.mission.events.actions import spawn_models
from game.mission.events.firing import ways_met
from game.mission.events.triggers import slot_of, troops_of
from game.phrases import clock, counted
from game.playtest.compare import Comparison
from game.playtest.lint.dead_triggers import UNKNOWN, Obstacles
from game.playtest.lint.event_times import awaited, first_firings, sure_end
from game.playtest.lint.reach import REMEDY, footholds
from game.playtest.lint.subject import PLAYER, as_written
from game.playtest.slips.meaning import Findings
from game.terrain.grid import gait_of, to_units

_LONGEST_CYCLE_SHOWN = 50


def never_fire(comparison: Comparison) -> Findings:
    names, obstacles = comparison.scenario.names, Obstacles(as_written(comparison))
    firsts, (end, ending) = first_firings(names, lambda way: not obstacles.of_way(way)), sure_end(comparison.scenario)
    for index, event in enumerate(names.events):
        if index not in firsts:
            why = obstacles.of_way(event.ways[0]) or _stuck_behind(index, names, firsts)
        else:
            why = f"it is due at {clock(firsts[index])}, after {ending}." if firsts[index] > end else ""
        if why and why != UNKNOWN:
            yield f"events[{index}]", f"{_named(event)} can never fire: {why}"


def _named(event: Event) -> str:
    return f"the event {quoted(event.id)}" if event.id else "this event"


def _stuck_behind(index: int, names: EventNames, able: Container[int]) -> str:
    def missed(waiter: int) -> list[int]:
        others = sorted(awaited(names, names.events[waiter].ways[0]))
        return [other for other in others if other not in able or names.events[other].verdict]

    chain = [index]
    while (others := missed(chain[-1])) and others[0] not in chain and len(chain) < _LONGEST_CYCLE_SHOWN:
        chain.append(others[0])
    ids = [names.events[each].id for each in chain]
    if others and others[0] == index:
        return f"it is in a cycle, {' after '.join([*ids, ids[0]])}. Give one of them another trigger."
    return f"it waits for {quoted(ids[1])}, which {'ends the mission' if chain[1] in able else 'never does'}."


def fire_at_once(comparison: Comparison) -> Findings:
    """A trigger that waits for troops to go holds before they have come."""
    script = as_written(comparison)
    for index, event in enumerate(comparison.scenario.names.events):
        for way, met in zip(event.ways, ways_met(script, event, script.state.events[index]), strict=True):
            if all(met) and all(isinstance(each, triggers.RegionEmpty | triggers.TroopsBelow) for each in way):
                yield (
                    f"events[{index}]",
                    f"{_named(event)} is set off at the start, since {way[0].words()} then. "
                    "Add an `if` on the event that brings them, or on a timer.",
                )


def idle_events(comparison: Comparison) -> Findings:
    names, seen = comparison.scenario.names, set()
    for index, event in enumerate(names.events):
        if event.id and event.id.lower() in seen:
            yield f"events[{index}].id", f"an earlier event has the id {quoted(event.id)} too. Give each its own."
        seen.add(event.id.lower())
        if not (event.actions or event.id):
            yield f"events[{index}]", "this event has no actions, and no id for another to wait for."
        leaders = [way[0] for way in event.ways]
        causes = [names.events[names.event(each.event)] for each in leaders if isinstance(each, triggers.AfterEvent)]
        if len(causes) == len(leaders) and event.repeat > (most := max(cause.repeat for cause in causes)):
            yield (
                f"events[{index}].repeat",
                f"{_named(event)} fires once for each firing of {quoted(causes[0].id)}, so at most "
                f"{counted(most, 'time')}. To repeat on the clock, make its trigger a timer and move this one to `if`.",
            )


def idle_actions(comparison: Comparison) -> Findings:
    names = comparison.scenario.names
    for path, part in (each for index, event in enumerate(names.events) for each in parts_of(index, event)):
        if isinstance(part, actions.Command) and part.event:
            spawns = names.events[names.event(part.event)].doing(actions.Spawn)
            if not any(spawn.owner == part.owner for _, spawn in spawns):
                yield (
                    path,
                    f"the event {quoted(part.event)} spawns no troops for {triggers.whose(part.owner)} to order.",
                )
        if isinstance(part, actions.Orders) and part.behavior == "patrol" and not part.patrol_waypoints:
            yield path, "a patrol needs patrol_waypoints."
        if isinstance(part, actions.Transfer) and part.giver == part.to:
            yield path, "`from` and `to` are the same owner, so nothing changes hands."
        if isinstance(part, actions.ShowMessage) and not part.text:
            yield path, "this message has no text."


def no_camp_to_use(comparison: Comparison) -> Findings:
    """The camp of a seat that starts with nothing is the middle of the map."""
    deployment = comparison.deployments[NORMAL.rank]
    world = deployment.world
    homeless = {
        seat.id
        for slot, seat in enumerate(deployment.plan.seats, 1)
        if not (world.troop_count(slot) or (world.buildings.owner == slot).any())
    }
    events = comparison.scenario.names.events
    for path, part in (each for index, event in enumerate(events) for each in parts_of(index, event)):
        if isinstance(part, actions.Spawn | actions.Command) and part.owner in homeless:
            whose = triggers.whose(part.owner)
            if isinstance(part, actions.Spawn) and not part.at:
                yield path, f"{whose} has no camp, so these troops arrive in the middle of the map. Give an `at`."
            if part.behavior == "retreat" and not part.target:
                yield path, f"{whose} has no camp, so these troops retreat to the middle of the map. Give a `target`."


def scaled_gifts(comparison: Comparison) -> Findings:
    """Easy withdraws troops before any event can hand them over."""
    script, owners = as_written(comparison), comparison.deployments[0].view.owners
    for index, event in enumerate(comparison.scenario.names.events):
        for place, gift in event.doing(actions.Transfer):
            to_the_player = owners[slot_of(script, gift.to)].side == owners[PLAYER].side
            if to_the_player and gift.what != "buildings":
                rows = troops_of(script, gift.giver, gift.region)
                forces = {script.state.ledger[at].preset for at in script.world.troops.force[rows].tolist() if at >= 0}
                if any(forces):
                    yield (
                        f"events[{index}].actions[{place}]",
                        f"presets scale the troops in {quoted(gift.region)}, so the player gains fewer on Easy, "
                        "and the extras stay hostile on Hard. Give them difficulty_scaling: false.",
                    )


def cut_off_spawns(comparison: Comparison) -> Findings:
    script = as_written(comparison)
    world, homes, bowshot = script.world, footholds(script, PLAYER), comparison.scenario.rules.tuning.bowshot
    for at, force in enumerate(script.state.ledger):
        if force.source != "event" or force.firing:
            continue
        spawn = dict(comparison.scenario.names.events[force.index].doing(actions.Spawn))[force.action]
        goals = [(to_units(spawn.target.x), to_units(spawn.target.z))] if spawn.target else homes
        for model in (
            spawn_models(script, spawn, at) if goals and (spawn.target or spawn.behavior in ("", "attack")) else ()
        ):
            heavy = world.rules.troops[model.type].heavy
            start = world.grid.tile_at(*next(world.placer().fill(model.x, model.z, heavy)))
            gait = gait_of(world.state.owners[model.slot].side, heavy)
            if not any(world.router.atlas.can_reach(gait, start, *goal, bowshot) for goal in goals):
                goal = "its target" if spawn.target else "the player"
                yield (
                    f"events[{force.index}].actions[{force.action}]",
                    f"the {model.type} cannot reach {goal}. {REMEDY}",
                )
                break


def cut_off_targets(comparison: Comparison) -> Findings:
    script, names = as_written(comparison), comparison.scenario.names
    obstacles, bowshot = Obstacles(script), comparison.scenario.rules.tuning.bowshot
    for index, event in enumerate(names.events):
        for place, order in event.doing(actions.Command):
            if order.target and not obstacles.can_approach(
                order.owner, to_units(order.target.x), to_units(order.target.z), bowshot
            ):
                yield (
                    f"events[{index}].actions[{place}]",
                    f"the troops of {triggers.whose(order.owner)} cannot reach this target. {REMEDY}",
                )
