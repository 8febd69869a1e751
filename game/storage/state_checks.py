"""What must hold of a restored match, so that no index, shape or name in it can fail later. Use inside `reading`."""

from collections.abc import Iterable

import numpy as np

from game.bots import BOTS
from game.content.actions import Spawn
from game.content.fields import FAR
from game.content.limits import MOST_PAINTED_TILES
from game.content.maps import MOST_FEATURES, MOST_RAFTS
from game.content.scenario import Scenario
from game.difficulty import find_preset, find_trial
from game.forces.ledger import TO_COME
from game.match import Match
from game.match.state import MEASURES, types_of
from game.mission.ending_text import possible_endings
from game.mission.state import (
    ASLEEP,
    AWAKE,
    BROKEN,
    CANCELLED,
    CLEARED,
    DELIVERED,
    LOST,
    MARCHING,
    PURIFIED,
    ROLLING,
    WAITING,
)
from game.rules.stock import RESOURCES
from game.sim.bearings import CIRCLE
from game.sim.fog import blank_planes
from game.sim.state import BUILD, GATHER, HAUL, NOBODY, ORDERS, OVERHANG, RAZE
from game.sim.world import World
from game.storage.damage import require
from game.terrain.grid import MOST_SIDES, TILE, gait_of
from game.terrain.ground import PROP_KINDS, Ground, Surface

MOST_IN_A_ROLE = 1_000_000


def check_ground(ground: Ground, scenario: Scenario) -> None:
    size, props = (scenario.map.height, scenario.map.width), (len(ground.prop_kind),)
    for name in ("road", "forest", "kept_open"):
        _shaped(name, getattr(ground, name), size, "b")
    _shaped("surface", ground.surface, size, "iu")
    _within("surface", ground.surface, 0, len(Surface))
    _shaped("bridges", ground.bridges, (len(ground.bridges), 6), "f")
    require(np.isfinite(ground.bridges).all(), "a bridge has no place")
    _among("a prop", ground.prop_kind.tolist(), PROP_KINDS)
    for values, most in ((ground.prop_x, ground.width), (ground.prop_z, ground.height), (ground.prop_scale, 2**31)):
        _shaped("props", values, props, "fi")
        _within("a prop", values, -0.5, most - 0.5)
    reach = np.minimum(4 * ground.prop_scale, ground.width) * np.minimum(4 * ground.prop_scale, ground.height)
    require(reach.sum() <= 2 * MOST_PAINTED_TILES, "the props cover more ground than a map's can")
    _check_fords(ground)


def _check_fords(ground: Ground) -> None:
    _shaped("fords", ground.fords, (len(ground.fords), 3), "f")
    # One for each river, each entry of `fords` and `rafts`, and the `,` tiles.
    require(len(ground.fords) <= 2 * MOST_FEATURES + MOST_RAFTS + 1, "there are more fords than a map can have")
    require(((ground.fords >= (0.2, 1, 0)) & (ground.fords <= (1, 2, FAR))).all(), "a ford's figures are out of range")
    _shaped("fords", ground.ford_tiles, (len(ground.ford_tiles), 3))
    require(ground.ford_tiles.dtype.itemsize >= 4, "fords has the wrong shape")
    for values, limit in zip(ground.ford_tiles.T, (ground.width, ground.height, len(ground.fords)), strict=True):
        _within("a ford's tile", values, 0, limit)
    x, z, _ = ground.ford_tiles.T
    require((ground.surface[z, x] == Surface.OPEN.value).all(), "a ford is not on open ground")


def check_match(match: Match) -> None:
    _check_owners(match)
    _check_columns(match)
    _check_troops(match)
    _check_queues(match.world)
    _check_ledger(match)
    _check_script(match)
    _check_events(match)
    _check_convoy(match)
    _check_minds(match)
    grouped = [building for _, buildings in match.control_groups.values() for building in buildings]
    _within("a control group's building", grouped, 0, len(match.world.buildings))


def _within(what: str, values: np.ndarray | list[int], low: float, limit: float) -> None:
    values = np.asarray(values)
    require(not values.size or (low <= values.min() and values.max() < limit), f"{what} is out of range")


def _among(what: str, values: Iterable[object], known: Iterable[object]) -> None:
    require(set(values) <= set(known), f"{what} is of an unknown kind")


def _shaped(what: str, array: np.ndarray, shape: tuple[int, ...], kinds: str = "i") -> None:
    require(array.shape == shape and array.dtype.kind in kinds, f"{what} has the wrong shape")


def _sides(world: World) -> int:
    return len(world.state.visible)


def _check_owners(match: Match) -> None:
    world, state, history = match.world, match.world.state, match.state.history
    slots, sides = len(state.owners), max(owner.side for owner in state.owners) + 1
    _within("a side", [owner.side for owner in state.owners], 0, MOST_SIDES)
    _within("a colour", [part for owner in state.owners for part in owner.colour], 0, 256)
    _among("an owner", (owner.control for owner in state.owners), ("human", "ai", "neutral", "undead"))
    _among("a bot", (owner.bot for owner in state.owners), BOTS)
    _among("a nation", (owner.nation for owner in state.owners), world.rules.nations)
    upgrades = (name for owner in state.owners for name in (*owner.upgrades, owner.upgrading))
    _among("an upgrade", upgrades, ("", *world.tuning.upgrades))
    _among("a seat", (owner.id for owner in state.owners if owner.is_seat), match.scenario.seats)
    for name in ("stock", "spent", "gathered", "accrued"):
        _shaped(name, getattr(state, name), (slots, len(RESOURCES)))
    _within("the fog's margin", [state.fog_margin], 1, 64)
    for planes in (state.visible, state.explored):
        _shaped(
            "the fog",
            planes,
            (sides, *blank_planes(0, world.ground.width, world.ground.height, state.fog_margin).shape[1:]),
            "b",
        )
    _shaped("the fog's memory", state.remembered, (sides, len(world.buildings)))
    _shaped("the fog's memory", state.remembered_sites, state.remembered.shape, "b")
    _shaped("the fog's memory", state.props_seen_gone, (sides, len(world.ground.prop_kind)), "b")
    _within("the fog's memory", state.remembered, NOBODY, slots)
    _shaped("the props", state.prop_loads, world.ground.prop_kind.shape)
    _shaped("the history", history, (max(len(history), 1), slots, len(MEASURES)))


def _check_troops(match: Match) -> None:
    world, state, troops = match.world, match.world.state, match.world.troops
    require((np.diff(troops.id) > 0).all(), "the troops are out of order")
    tasks = [(task.order, task.subject) for waiting in state.tasks.values() for task in waiting]
    orders, subjects = np.concatenate([np.array(tasks, np.int64).reshape(-1, 2).T, [troops.order, troops.subject]], 1)
    _within("an order", orders, 0, ORDERS)
    facings = [task.facing for waiting in state.tasks.values() for task in waiting]
    _within("an order's facing", np.array(facings, np.int64), NOBODY, CIRCLE)
    _within("an order's building", subjects[np.isin(orders, (RAZE, BUILD))], 0, len(world.buildings))
    _within("an order's source", subjects[np.isin(orders, (GATHER, HAUL))], NOBODY, len(world.sources.x))


def _check_columns(match: Match) -> None:
    """By what each declares."""
    world, state, rules = match.world, match.world.state, match.world.rules
    counts = {name: len(types) for name, types in types_of(rules).items()} | {
        **{name: len(getattr(state, name)) for name in ("troops", "buildings", "routes", "waypoints")},
        "troop ids": state.next_id,
        "slots": len(state.owners),
        "sides": _sides(world),
        "gaits": gait_of(_sides(world), False),
        "ledger": len(match.ledger),
        "resources": len(RESOURCES),
        "width": world.ground.width * TILE,
        "depth": world.ground.height * TILE,
        "width and overhang": world.ground.width * TILE + OVERHANG,
        "depth and overhang": world.ground.height * TILE + OVERHANG,
    }
    for table in match.state.tables:
        for name, declared in table.COLUMNS.items():
            limit = counts[declared.refers] if declared.refers else declared.most + 1
            _within(f"the {name} of the {type(table).__name__.lower()}", getattr(table, name), declared.least, limit)


def _check_queues(world: World) -> None:
    _within("a recruiting building", list(world.state.recruiting), 0, len(world.buildings))
    _among("a recruit", (kind for queue in world.state.recruiting.values() for kind in queue), world.rules.troops)


def _check_ledger(match: Match) -> None:
    roles = [role for force in match.ledger for role in force.roles]
    _among("a force", (force.source for force in match.ledger), ("map", "group", *TO_COME))
    _among("a force's troop", (role.type for role in roles), match.world.rules.troops)
    _within("a force's size", [count for role in roles for count in (role.authored, role.asked)], 0, MOST_IN_A_ROLE)
    require(
        all(find_preset(force.preset) or find_trial(force.preset) for force in match.ledger if force.preset),
        "a force has an unknown preset",
    )


def _check_script(match: Match) -> None:
    state, slots, zones = match.script.state, len(match.world.state.owners), match.scenario.map.undead_zones
    _among("the outcome", [state.outcome], (None, "victory", "defeat", "ended"))
    _among("the ending", [state.ending], (None, *possible_endings(match.script)))
    engines = (kind for past in state.pasts.values() for kind in past.had_engines.values())
    _among("an engine", (*engines, *match.world.state.on_offer), match.world.rules.troops)
    require(state.pasts.keys() == state.camps.keys(), "the seats do not add up")
    _among(
        "a speaker", (message.speaker for message in state.messages + state.pending), ("", *match.world.rules.troops)
    )
    _within("a wave's force", [wave.force for wave in state.waves], 0, len(match.ledger))
    _within("a wave's owner", [wave.slot for wave in state.waves], 0, slots)
    _within("a wave's phase", [wave.phase for wave in state.waves], NOBODY, len(state.waves))
    _among("a wave", (wave.status for wave in state.waves), (WAITING, MARCHING, BROKEN, CANCELLED))
    require(all(wave.entries and len(wave.reward) == len(RESOURCES) for wave in state.waves), "a wave is incomplete")
    require(len(state.zones) == len(zones), "the undead zones are not the map's")
    for zone, written in zip(state.zones, zones, strict=True):
        require(0 <= zone.risen <= len(zone.forces) == len(written.risings), "a zone's risings are not the map's")
        _among("a zone", [zone.status], (ASLEEP, AWAKE, CLEARED, PURIFIED))
        _within("a rising's force", zone.forces, 0, len(match.ledger))
        _within("a shrine", [zone.shrine], 0, len(match.world.buildings))
        _within("a zone's credit", [zone.credit], NOBODY, slots)


def _check_events(match: Match) -> None:
    state, events, slots = match.script.state, match.scenario.names.events, len(match.world.state.owners)
    require(len(state.events) in (0, len(events)), "the events are not the mission's")
    spawns = []
    for index, (event, kept) in enumerate(zip(events, state.events, strict=False)):
        require(
            len(kept.happened) == len(event.triggers) and kept.begun <= event.repeat, "an event is not the mission's"
        )
        spawns += [(index, place, firing) for place, _ in event.doing(Spawn) for firing in range(event.repeat)]
    rows = [force for force in match.ledger if force.source == "event"]
    listed = sorted((force.index, force.action, force.firing) for force in rows)
    require(listed == spawns and all(force.roles for force in rows), "the events' troops are not the mission's")
    _within("a hunt's owner", [hunt.slot for hunt in state.hunts], 0, slots)
    _within("a hunter", [troop for hunt in state.hunts for troop in hunt.troops], 0, match.world.state.next_id)
    _among("a posture", state.postures.values(), ("field", "garrison"))
    for each in match.world.state.revealed:
        _within("a revealed region's side", [each.side], 0, _sides(match.world))
        _within("a revealed region", [each.area.x, each.area.z, each.area.half_width, each.area.half_depth], 0, 2**30)


def _check_convoy(match: Match) -> None:
    state, written = match.script.state.convoy, match.scenario.mission and match.scenario.mission.convoy
    stops = [wave.checkpoint for wave in match.script.state.waves if wave.checkpoint is not None]
    _within("a wave's checkpoint", stops, 0, len(written.route) if state and written else 0)
    if state:
        wagons, points = (len(written.wagons), len(written.route)) if written else (NOBODY, 0)
        require(len(state.wagons) == len(state.fates) == wagons, "the convoy is not the mission's")
        require(state.waiting <= state.reached <= points and 0 <= state.driven < 2**50, "the convoy is off its route")
        _among("a wagon's fate", state.fates, (ROLLING, DELIVERED, LOST))
        _within("a wagon", state.wagons, 0, match.world.state.next_id)


def _check_minds(match: Match) -> None:
    world, minds = match.world, match.state.minds
    seats = [slot for slot, owner in enumerate(world.state.owners) if owner.is_seat]
    require([mind.slot for mind in minds] == seats == sorted(match.script.state.camps), "the seats do not add up")
    for mind in minds:
        _within("an AI's strongpoint", mind.strongpoint or [], 0, max(world.ground.width, world.ground.height) * TILE)
        _within("an AI's target", [mind.expedition.building] if mind.expedition else [], NOBODY, len(world.buildings))
        _among("an AI's next recruit", [mind.next_recruit], ("", *match.world.rules.troops))
