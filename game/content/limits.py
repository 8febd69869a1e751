"""Limits that span a whole scenario. They keep any accepted file quick to set up."""

from itertools import pairwise
from math import dist

from game.content.actions import Spawn
from game.content.features import MOST_FORD_BENDS
from game.content.fields import MOST_TROOPS
from game.content.landforms import BANDS, Landform
from game.content.maps import MOST_SEATS, MapFile
from game.content.missions import MissionFile
from game.content.vocabulary import vocabulary
from game.difficulty import exact, scaled_force_count
from game.documents.errors import Problem
from game.documents.model import word_of
from game.documents.reading import Document
from game.rules.ruleset import Ruleset

MOST_BUILDINGS = 20_000
MOST_STROKES = 50_000
MOST_ACTIONS = 100_000
MOST_PAINTED_TILES = 400_000_000
SHAPED_HILL_WEIGHT = 5
"""A shaped hill is measured tile by tile, which takes so many times as long as filling an ellipse."""


def count_spawns_early(document: Document, rules: Ruleset) -> int:
    """Counts a raw map's troops, so that a huge one is refused before each entry is checked."""
    spawns = document.get("spawns")
    if not isinstance(spawns, list):
        return 0
    troops = vocabulary(rules)["troop"].canonical
    return sum(isinstance(spawn, dict) and word_of(spawn.get("type")) in troops for spawn in spawns)


def check_limits(battlefield: MapFile, mission: MissionFile | None, rules: Ruleset, file: str) -> list[Problem]:
    areas, events = _painted_areas(battlefield), mission.events if mission else ()
    counts = [
        (battlefield.authored_troops(rules) + _mission_troops(mission, rules), MOST_TROOPS, "authored troops"),
        (_buildings(battlefield, mission, rules), MOST_BUILDINGS, "buildings and wall pieces"),
        (0 if mission else len(battlefield.seats), MOST_SEATS, "seats"),
        (sum(event.repeat * len(event.actions) for event in events), MOST_ACTIONS, "event actions, repeats included"),
        (len(areas), MOST_STROKES, "ground features and line segments"),
        (round(sum(areas)), MOST_PAINTED_TILES, "tiles covered by ground features, overlaps included"),
    ]
    return [
        Problem(file, "", f"has {count:,} {what}, over the limit of {most:,}")
        for count, most, what in counts
        if count > most
    ]


def _mission_troops(mission: MissionFile | None, rules: Ruleset) -> int:
    """What the mission adds at Normal."""
    if mission is None:
        return 0
    groups = [group for setup in mission.setups.values() for group in setup.starting_units]
    total = sum(group.count for group in groups if group.type in rules.troops)
    if mission.convoy:
        total += len(mission.convoy.wagons)
        for wave in mission.convoy.reinforcements:
            total += sum(scaled_force_count(role.count, exact(wave.strength)) for role in wave.roles)
    waves = [(setup, index, wave.roles) for setup in mission.ai_setups for index, wave in enumerate(setup.waves)]
    spawns = [(event.repeat, spawn) for event in mission.events for _, spawn in event.doing(Spawn)]
    written = total + sum(role.count for _, _, roles in waves for role in roles)
    written += sum(repeat * role.count for repeat, spawn in spawns for role in spawn.roles)
    if written > MOST_TROOPS:
        return written
    for setup, index, roles in waves:
        total += sum(scaled_force_count(role.count, setup.wave_multiplier(index)) for role in roles if role.count)
    for repeat, spawn in spawns:
        authored = mission.spawn_multiplier(spawn.owner, spawn.strength)
        total += repeat * sum(scaled_force_count(role.count, authored) for role in spawn.roles if role.count)
    return max(written, total)


def _buildings(battlefield: MapFile, mission: MissionFile | None, rules: Ruleset) -> int:
    total = sum(thing.type in rules.buildings for thing in battlefield.things)
    for wall in battlefield.things:
        if wall.is_wall_run and wall.start and wall.end:
            length = max(abs(wall.end.x - wall.start.x), abs(wall.end.z - wall.start.z))
            total += int(min(length, max(battlefield.width, battlefield.height))) // 2
    for setup in mission.setups.values() if mission else ():
        total += len(setup.starting_buildings)
        total += sum(group.count for group in setup.starting_units if group.type in rules.buildings)
    return total


def _painted_areas(battlefield: MapFile) -> list[float]:
    """Roughly how many tiles each stroke of the ground's painting touches."""
    sides = [(2 * forest.radius,) * 2 for forest in battlefield.forests]
    sides += [(2 * area.radius,) * 2 for area in battlefield.scouted_areas]
    sides += [(4 * prop.scale,) * 2 for prop in battlefield.world_props]
    sides += [(max(lake.width, lake.depth, 2 * lake.radius),) * 2 for lake in battlefield.lakes]
    widest_river = max((river.width for river in battlefield.rivers), default=0)
    for bridge in battlefield.bridges:
        span = dist((bridge.start.x, bridge.start.z), (bridge.end.x, bridge.end.z))
        sides += [(max(span, bridge.width, 2 * widest_river),) * 2]
    most_bends = min(max((len(river.points) for river in battlefield.rivers), default=0), MOST_FORD_BENDS)
    for ford in battlefield.crossings:
        sides += [(ford.stretch + 2 * widest_river + 5,) * 2] * (most_bends + 1)
    slow = []
    for form in battlefield.terrain:
        if form.outline in (*BANDS, "mask"):
            slow += _shaped_hill(form)
        else:
            ramps = [dist(form.centre, (way.x, way.z)) + 2 * way.half_width for way in form.entrances]
            sides += [(side, side) for side in (max(form.width, form.depth, 2 * form.radius), *ramps)]
    for lines in (battlefield.rivers, battlefield.roads, [river for river in battlefield.rivers if river.ford]):
        for line in lines:
            margin = 2 * line.width
            sides += [(abs(b[0] - a[0]) + margin, abs(b[1] - a[1]) + margin) for a, b in line.pieces]
    return [
        weight * min(across, battlefield.width) * min(down, battlefield.height)
        for weight, boxes in ((1, sides), (SHAPED_HILL_WEIGHT, slow))
        for across, down in boxes
    ]


def _shaped_hill(form: Landform) -> list[tuple[float, float]]:
    """The box round it, once more for each ramp; and round each piece of its spine."""
    if form.outline == "mask":
        left, right, top, bottom = form.mask_bounds
        return [(right - left + 3, bottom - top + 3)] * (2 + len(form.entrances))
    (x, z), margin = zip(*form.spine, strict=True), 2 * form.half_band + 2
    pieces = [(abs(b[0] - a[0]) + margin, abs(b[1] - a[1]) + margin) for a, b in pairwise(form.spine)]
    ramps = [
        min(dist(point, (way.x, way.z)) for point in form.spine[:: len(form.spine) // 8 + 1]) + 2 * way.half_width
        for way in form.entrances
    ]
    return [
        (max(x) - min(x) + margin, max(z) - min(z) + margin),
        *pieces,
        *((side, side / SHAPED_HILL_WEIGHT) for side in ramps),
    ]
