"""What must hold of a restored match, so that no index, shape or name in it can fail later. Use inside `reading`."""

from collections.abc import Iterable

import numpy as np

from game.ai.outlook import BODIES
from game.content.limits import MOST_PAINTED_TILES
from game.content.rules import BUILDING_TYPES, NATIONS, RESOURCES, TROOP_TYPES, TROOPS
from game.content.scenario import Scenario
from game.difficulty import find_preset
from game.match import Match
from game.match.state import MEASURES
from game.mission.state import ASLEEP, AWAKE, BROKEN, CANCELLED, CLEARED, MARCHING, PURIFIED, WAITING
from game.sim.fog import blank_planes
from game.sim.state import BUILD, GATHER, HAUL, NOBODY, RAZE, ROUTE_WANTED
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


def check_match(match: Match) -> None:
    _check_owners(match)
    _check_troops(match)
    _check_buildings(match.world)
    _check_routes(match.world)
    _check_ledger(match)
    _check_script(match)
    _check_minds(match)
    grouped = [building for _, building in match.control_groups.values() if building is not None]
    _within("a control group's building", grouped, 0, len(match.world.buildings))


def _within(what: str, values: np.ndarray | list[int], low: float, limit: float) -> None:
    values = np.asarray(values)
    require(not values.size or (low <= values.min() and values.max() < limit), f"{what} is out of range")


def _among(what: str, values: Iterable[object], known: Iterable[object]) -> None:
    require(set(values) <= set(known), f"{what} is of an unknown kind")


def _shaped(what: str, array: np.ndarray, shape: tuple[int, ...], kinds: str = "i") -> None:
    require(array.shape == shape and array.dtype.kind in kinds, f"{what} has the wrong shape")


def _on_map(what: str, world: World, x: np.ndarray | list[int], z: np.ndarray | list[int]) -> None:
    _within(what, x, 0, world.ground.width * TILE)
    _within(what, z, 0, world.ground.height * TILE)


def _sides(world: World) -> int:
    return len(world.state.visible)


def _check_owners(match: Match) -> None:
    world, state, history = match.world, match.world.state, match.state.history
    slots, sides = len(state.owners), max(owner.side for owner in state.owners) + 1
    _within("a side", [owner.side for owner in state.owners], 0, MOST_SIDES)
    _within("a colour", [part for owner in state.owners for part in owner.colour], 0, 256)
    _among("an owner", (owner.control for owner in state.owners), ("human", "ai", "neutral", "undead"))
    _among("a nation", (owner.nation for owner in state.owners), NATIONS)
    _among("a seat", (owner.id for owner in state.owners if owner.is_seat), match.scenario.seats)
    for name in ("stock", "spent", "gathered", "accrued"):
        _shaped(name, getattr(state, name), (slots, len(RESOURCES)))
    for planes in (state.visible, state.explored):
        _shaped("the fog", planes, (sides, *blank_planes(0, world.ground.width, world.ground.height).shape[1:]), "b")
    _shaped("the fog's memory", state.remembered, (sides, len(world.buildings)))
    _within("the fog's memory", state.remembered, NOBODY, slots)
    _shaped("the props", state.prop_loads, world.ground.prop_kind.shape)
    _shaped("the history", history, (max(len(history), 1), slots, len(MEASURES)))


def _check_troops(match: Match) -> None:
    world, state, troops = match.world, match.world.state, match.world.troops
    require((np.diff(troops.id) > 0).all(), "the troops are out of order")
    _on_map("a troop's place", world, troops.x, troops.z)
    for name, low, limit in (
        ("id", 0, state.next_id),
        ("kind", 0, len(TROOP_TYPES)),
        ("owner", 0, len(state.owners)),
        ("hurt_by", NOBODY, len(state.owners)),
        ("side", 0, _sides(world)),
        ("gait", 0, gait_of(_sides(world), False)),
        ("nation", 0, len(NATIONS)),
        ("max_health", 1, 2**40),
        ("force", NOBODY, len(match.ledger)),
        ("order", 0, BUILD + 1),
        ("load", NOBODY, len(RESOURCES)),
        ("target", NOBODY, len(troops)),
        ("site", NOBODY, len(world.buildings)),
        ("breach", NOBODY, len(world.buildings)),
        ("leg", ROUTE_WANTED, len(state.waypoints)),
    ):
        _within(f"a troop's {name}", getattr(troops, name), low, limit)
    tasks = [(task.order, task.subject) for waiting in state.tasks.values() for task in waiting]
    orders, subjects = np.concatenate([np.array(tasks, np.int64).reshape(-1, 2).T, [troops.order, troops.subject]], 1)
    _within("an order", orders, 0, BUILD + 1)
    _within("an order's building", subjects[np.isin(orders, (RAZE, BUILD))], 0, len(world.buildings))
    _within("an order's source", subjects[np.isin(orders, (GATHER, HAUL))], NOBODY, len(world.sources.x))


def _check_buildings(world: World) -> None:
    state, buildings = world.state, world.buildings
    for name, low, limit in (
        ("kind", 0, len(BUILDING_TYPES)),
        ("side", 0, _sides(world)),
        ("nation", 0, len(NATIONS)),
        ("owner", 0, len(state.owners)),
        ("first_owner", 0, len(state.owners)),
        ("hurt_by", NOBODY, len(state.owners)),
        ("captor", NOBODY, max(len(state.owners), _sides(world))),
    ):
        _within(f"a building's {name}", getattr(buildings, name), low, limit)
    # One at the map's edge may overhang it.
    _within("a building's place", buildings.x, -16 * TILE, (world.ground.width + 16) * TILE)
    _within("a building's place", buildings.z, -16 * TILE, (world.ground.height + 16) * TILE)
    _within("a recruiting building", list(state.recruiting), 0, len(buildings))
    _among("a recruit", (kind for queue in state.recruiting.values() for kind in queue), TROOPS)


def _check_routes(world: World) -> None:
    routes, waypoints = world.state.routes, world.state.waypoints
    _on_map("a waypoint", world, waypoints.x, waypoints.z)
    _within("a waypoint's route", waypoints.route, 0, len(routes))
    _within("a route", np.concatenate([routes.first, routes.last]), 0, len(waypoints))
    _within("a route's breach", routes.breach, NOBODY, len(world.buildings))


def _check_ledger(match: Match) -> None:
    roles = [role for force in match.ledger for role in force.roles]
    _among("a force", (force.source for force in match.ledger), ("map", "group", "wave", "rising"))
    _among("a force's troop", (role.type for role in roles), TROOPS)
    _within("a force's size", [count for role in roles for count in (role.authored, role.asked)], 0, MOST_IN_A_ROLE)
    require(all(find_preset(force.preset) for force in match.ledger if force.preset), "a force has an unknown preset")


def _check_script(match: Match) -> None:
    state, slots, zones = match.script.state, len(match.world.state.owners), match.scenario.map.undead_zones
    _among("the outcome", [state.outcome], (None, "victory", "defeat", "ended"))
    _among("a speaker", (message.speaker for message in state.messages + state.pending), ("", *TROOPS))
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


def _check_minds(match: Match) -> None:
    world, minds = match.world, match.state.minds
    seats = [slot for slot, owner in enumerate(world.state.owners) if owner.is_seat]
    require([mind.slot for mind in minds] == seats == sorted(match.script.state.camps), "the seats do not add up")
    _within("an AI's target", [mind.sortie.building for mind in minds if mind.sortie], NOBODY, len(world.buildings))
    for mind in minds:
        _among("an AI's next recruit", [mind.next_recruit], ("", *TROOPS))
        _within("an AI's sighting", mind.sightings.body, 0, len(BODIES))
        _within("an AI's sighting", mind.sightings.side, 0, _sides(world))
        _on_map("an AI's sighting", world, mind.sightings.x, mind.sightings.z)
