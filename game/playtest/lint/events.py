"""Passes about events that can never fire, or that would not do what their author means."""

from game.content import actions, triggers
from game.content.event_names import parts_of
from game.content.events import Event
from game.documents.errors import quoted
from game.mission.events.actions import spawn_models
from game.mission.events.triggers import slot_of, troops_of
from game.playtest.compare import Comparison
from game.playtest.lint.dead_triggers import UNKNOWN, Obstacles
from game.playtest.lint.reach import REMEDY, footholds
from game.playtest.lint.subject import PLAYER, as_written
from game.playtest.slips.meaning import Findings
from game.terrain.grid import gait_of, to_units


def never_fire(comparison: Comparison) -> Findings:
    script, names = as_written(comparison), comparison.scenario.names
    waits_for = [
        set.intersection(
            *({names.event(each.event) for each in way if isinstance(each, triggers.AfterEvent)} for way in event.ways)
        )
        for event in names.events
    ]
    obstacles = Obstacles(script)
    dead = {index: why for index, event in enumerate(names.events) if (why := obstacles.of_event(event))}
    able, ready = set(), [index for index, others in enumerate(waits_for) if not others]
    followers: dict[int, list[int]] = {}
    for index, others in enumerate(waits_for):
        for other in others:
            followers.setdefault(other, []).append(index)
    while ready:
        if (index := ready.pop()) not in dead:
            able.add(index)
            ready += [later for later in followers.get(index, ()) if waits_for[later] <= able]
    for index, event in enumerate(names.events):
        if (
            index not in able
            and (why := dead.get(index) or _stuck_behind(index, waits_for, able, names.events)) != UNKNOWN
        ):
            yield f"events[{index}]", f"{_named(event)} can never fire: {why}"


def _named(event: Event) -> str:
    return f"the event {quoted(event.id)}" if event.id else "this event"


def _stuck_behind(index: int, waits_for: list[set[int]], able: set[int], events: tuple[Event, ...]) -> str:
    chain = {index: None}
    while (
        (others := waits_for[next(reversed(chain))] - able) and (other := min(others)) not in chain and len(chain) < 50
    ):
        chain[other] = None
    ids = [events[each].id for each in chain]
    if others and other == index:
        return f"it is in a cycle, {' after '.join([*ids, ids[0]])}. Give one of them another trigger."
    return f"it waits for {quoted(ids[1])}, which never does."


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
