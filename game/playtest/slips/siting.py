"""Passes about things put where they cannot stand. They need the ground, but no match set up."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.content.fields import Place, tile_of
from game.content.missions import Setup
from game.content.phases import schedule
from game.content.scenario import Scenario
from game.terrain.footprints import Footprint, footprint, is_turned
from game.terrain.fords import crossings
from game.terrain.ground import Ground, Surface

MOST_LISTED = 10

Sited = Iterator[tuple[str, str, str]]
"""A file, a JSON path, and what is wrong there."""

_BLOCKED = {Surface.WATER: "in water", Surface.ROCK: "on rock", Surface.SLOPE: "on a hill's slope"}


class _Building(NamedTuple):
    file: str
    where: str
    type: str
    area: Footprint


def moved_forces(scenario: Scenario, ground: Ground) -> Sited:
    def blocked() -> Sited:
        for where, what, place, heavy in _points(scenario):
            tile = tile_of(place.z), tile_of(place.x)
            in_forest = "in forest, which heavy troops cannot enter" if heavy and ground.forest[tile] else None
            if trouble := _BLOCKED.get(ground.surface[tile], in_forest):
                cause = f"({place.x:g}, {place.z:g}) is {trouble}, so {what} is moved to the nearest open ground"
                yield (
                    str(scenario.sources[0].path),
                    where,
                    f"{cause}, which may be on the wrong side. Move it yourself.",
                )

    return _first_few(blocked())


def _points(scenario: Scenario) -> Iterator[tuple[str, str, Place, bool]]:
    """Each with whether a heavy troop appears there."""
    for path, setup in _setups(scenario):
        for index, group in enumerate(setup.starting_units):
            if group.position and group.type in scenario.rules.troops:
                yield (
                    f"{path}.starting_units[{index}].position",
                    "the group",
                    group.position,
                    scenario.rules.troops[group.type].heavy,
                )
    for due in schedule(scenario.mission) if scenario.mission else ():
        for number, entry in enumerate((wave := due.wave).entries):
            key = f"entry_points[{number}]" if wave.entry_points else "entry_point"
            heavy = any(scenario.rules.troops[role.type].heavy for role in wave.roles[number :: len(wave.entries)])
            yield f"{due.path}.{key}", "the wave", entry, heavy


def _setups(scenario: Scenario) -> Iterator[tuple[str, Setup]]:
    if mission := scenario.mission:
        yield "player_setup", mission.player_setup
        yield from ((f"ai_setups[{index}]", setup) for index, setup in enumerate(mission.ai_setups))


def misplaced_buildings(scenario: Scenario, ground: Ground) -> Sited:
    """Walls and gates are let off: they are meant to meet each other, their towers and the water."""

    def misplaced() -> Sited:
        buildings = list(_buildings(scenario))
        water = (ground.surface == Surface.WATER.value) | (ground.ford_numbers > 0)
        first_there = np.full(ground.surface.shape, -1, np.int32)
        for number, (file, where, kind, area) in enumerate(buildings):
            window = slice(max(area.top, 0), max(area.bottom, 0)), slice(max(area.left, 0), max(area.right, 0))
            # A field may have a pond or a neighbour at its edge.
            allowed = first_there[window].size // 4 if scenario.rules.buildings[kind].walkable else 0
            if np.count_nonzero(water[window]) > allowed:
                yield file, where, f"this {kind} stands in water. Move it onto dry ground."
            elif np.count_nonzero(first_there[window] >= 0) > allowed:
                other = buildings[first_there[window].max()]
                yield file, where, f"this {kind} stands on the {other.type} of {other.where}. Move one of them."
            if not scenario.rules.buildings[kind].walkable:
                first_there[window] = number

    return _first_few(misplaced())


def _buildings(scenario: Scenario) -> Iterator[_Building]:
    """Fields last, so that each is set against every solid building."""
    own_file, map_file = str(scenario.sources[0].path), str(scenario.sources[-1].path)
    listed = [
        (map_file, f"{key}[{index}]", thing.type, thing.position, thing.rotation)
        for key in ("spawns", "structures")
        for index, thing in enumerate(getattr(scenario.map, key))
    ]
    for path, setup in _setups(scenario):
        listed += [
            (own_file, f"{path}.{key}[{index}]", built.type, (built.position.x, built.position.z), turn)
            for key in ("starting_buildings", "starting_units")
            for index, built in enumerate(getattr(setup, key))
            if built.position
            for turn in [getattr(built, "rotation", 0)]
        ]
    solid = [
        entry
        for entry in listed
        if entry[2] in scenario.rules.buildings and not scenario.rules.buildings[entry[2]].barrier
    ]
    for file, where, kind, place, rotation in sorted(
        solid, key=lambda entry: scenario.rules.buildings[entry[2]].walkable
    ):
        yield _Building(
            file, where, kind, footprint(scenario.rules.buildings[kind], place[0], place[1], is_turned(rotation))
        )


def stray_fords(scenario: Scenario, _: Ground) -> Sited:
    def stray() -> Sited:
        for index, (ford, crossing) in enumerate(zip(scenario.map.fords, crossings(scenario.map), strict=False)):
            if crossing is None:
                cause = "({:g}, {:g}) is on no river, so this ford is left out".format(*ford.middle)
                yield str(scenario.sources[-1].path), f"fords[{index}]", f"{cause}. Move it onto one."

    return _first_few(stray())


def stray_cells(scenario: Scenario, ground: Ground) -> Sited:
    def stray() -> Sited:
        for index, form in enumerate(scenario.map.terrain):
            if form.outline == "mask":
                left, right, top, bottom = form.mask_bounds
                if min(left, top) < 0 or right >= ground.width or bottom >= ground.height:
                    cause = "some of these are off the map, and are left out. They count tiles from its corner."
                    yield str(scenario.sources[-1].path), f"terrain[{index}].cells", cause

    return _first_few(stray())


def _first_few(found: Sited) -> Sited:
    yield from (listed := list(islice(found, MOST_LISTED)))
    if more := sum(1 for _ in found):
        yield listed[-1][0], "", f"has {more:,} more like the last."
