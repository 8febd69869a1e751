"""Fords: what a file may say, which tiles they open, and how routes weigh them."""

import json
from dataclasses import replace

import numpy as np
import pytest

from game.content.scenario import Source, scenario_from
from game.documents.errors import ContentError
from game.match.codec import decode, encode
from game.playtest.slips import all_warnings
from game.rules.ruleset import bundled_rules
from game.storage.damage import reading
from game.storage.errors import StorageError
from game.storage.state_checks import check_ground
from game.terrain.footprints import Footprint
from game.terrain.grid import BUILT, OPEN, TILE, gait_of, to_units
from game.terrain.ground import Ground, Surface
from game.terrain.routes import Router
from game.terrain.shaping import build_ground
from tests.support.grids import US, bare_grid, grid_of, lay, scenario_of

RIVER = {"start": [30, -5], "end": [30, 90], "width": 4}
USUAL = [0.55, 1.25, 0]


def river_map(**keys):
    return scenario_of(**{"grid": {"width": 60, "height": 80}, "rivers": [RIVER]} | keys)


def box(ground):
    x, z, _ = ground.ford_tiles.T
    return x.min(), x.max(), z.min(), z.max()


def way(grid, start, goal, heavy=False):
    route = Router(grid).find(gait_of(US, heavy), grid.tile_at(*map(to_units, start)), *map(to_units, goal), False)
    assert (route.x[-1], route.z[-1]) == tuple(map(to_units, goal))
    return route


def delay(grid, route):
    return grid.line_delays(route.x[:-1], route.z[:-1], np.diff(route.x), np.diff(route.z)).sum() / TILE


@pytest.mark.parametrize(
    ("ford", "rows"),
    [
        ({"position": [30, 20], "depth": 0.4}, (13, 27)),
        ({"position": [34, 20], "length": 4}, (18, 22)),
        ({"start": [20, 18], "end": [40, 22], "width": 8}, (16, 24)),
    ],
)
def test_a_ford_opens_its_stretch_from_bank_to_bank(ford, rows):
    scenario = river_map(fords=[ford])
    ground = build_ground(scenario)
    assert box(ground) == (27, 33, *rows)
    assert len(ground.ford_tiles) == 7 * (rows[1] - rows[0] + 1)
    assert (ground.surface[ground.ford_numbers > 0] == Surface.OPEN).all()
    assert (ground.fords.tolist(), all_warnings(scenario, ground)) == ([USUAL], [])


def test_a_ford_follows_a_bend_and_keeps_to_the_nearest_river():
    bent = {"start": [30, -5], "waypoints": [[30, 20]], "end": [70, 20], "width": 2}
    other = {"start": [23, -5], "end": [23, 90], "width": 2}
    ground = build_ground(river_map(rivers=[other, bent], fords=[{"position": [30, 20], "length": 20}]))
    assert box(ground) == (28, 40, 10, 22)


def test_a_whole_river_is_waded_but_for_its_bridge_and_a_stretch_may_differ():
    ground = build_ground(
        river_map(
            rivers=[RIVER | {"ford": {"speed": 0.4, "cold": 0.5}}],
            fords=[{"position": [30, 10], "exposure": 2}],
            bridges=[{"start": [20, 50], "end": [40, 50]}],
        )
    )
    assert not (ground.surface == Surface.WATER).any()
    assert ground.ford_numbers[[10, 30, 50], 30].tolist() == [2, 1, 0]
    assert ground.fords.tolist() == [[0.4, 1.25, 0.5], [0.55, 2, 0]]


@pytest.mark.parametrize(("flag", "fords"), [(True, [USUAL]), ({}, [USUAL]), (False, []), (None, [])])
def test_ford_on_a_river_may_be_a_flag(flag, fords):
    assert build_ground(river_map(rivers=[RIVER | {"ford": flag}])).fords.tolist() == fords


def test_commas_are_fords_and_features_go_on_top():
    ground = build_ground(scenario_of(tiles=[".,,~"], lakes=[{"x": 2, "z": 0, "radius": 0.5}]))
    assert (ground.ford_tiles.tolist(), ground.fords.tolist()) == ([[1, 0, 0]], [USUAL])
    assert ground.surface.tolist() == [[Surface.OPEN, Surface.OPEN, Surface.WATER, Surface.WATER]]


def test_a_ford_is_clear_of_forest_roads_and_props():
    ground = build_ground(
        river_map(
            rivers=[RIVER | {"ford": True}],
            biome={"seed": 3},
            forests=[{"x": 30, "z": 20}],
            roads=[{"start": [0, 40], "end": [59, 40]}],
            world_props=[{"type": "boulder", "x": 30, "z": 5}, {"type": "tent", "x": 26, "z": 60, "scale": 2}],
        )
    )
    wet = ground.ford_numbers > 0
    assert (bare_grid(ground).codes[:80, :60][wet] == OPEN).all()
    assert not ground.road[wet].any() and not wet[ground.prop_tiles[::-1]].any()


@pytest.mark.parametrize("rivers", [[RIVER], []])
def test_a_ford_on_no_river_is_left_out_with_a_warning(rivers):
    scenario = river_map(rivers=rivers, fords=[{"position": [10, 20]}])
    ground = build_ground(scenario)
    (warning,) = all_warnings(scenario, ground)
    assert "fords[0]" in str(warning) and "on no river" in str(warning)
    assert not len(ground.ford_tiles)


@pytest.mark.parametrize(
    "keys",
    [
        {"fords": [{"start": [1, 1]}]},
        {"fords": [{"position": [30, 20], "speed": "slow"}]},
        {"rivers": [RIVER | {"ford": "shallow"}]},
    ],
)
def test_a_faulty_ford_is_refused_except_inside_a_save(keys):
    source = Source("field.json", json.dumps(keys))
    with pytest.raises(ContentError, match="ford"):
        scenario_from(source)
    assert not len(build_ground(scenario_from(source, stored=bundled_rules())).fords)


def test_a_figure_out_of_range_is_read_as_the_nearer_bound_and_named():
    scenario = river_map(fords=[{"position": [30, 20], "speed": 0.1, "exposure": 3, "length": 81}])
    (ford,) = scenario.map.fords
    assert (ford.speed, ford.exposure, ford.length) == (0.2, 2, 80)
    assert [warning.where for warning in scenario.warnings] == [
        f"fords[0].{key}" for key in ("speed", "exposure", "length")
    ]


def test_stored_fords_are_checked_and_may_be_missing():
    scenario = river_map(fords=[{"position": [30, 20]}])
    ground = build_ground(scenario)
    stored = encode(ground)
    check_ground(decode(Ground, stored), scenario)
    del stored.values["fords"], stored.values["ford_tiles"]
    check_ground(decode(Ground, stored), scenario)
    damage = [{"ford_tiles": np.array([tile])} for tile in ([60, 0, 0], [0, -1, 0], [0, 0, 1], [30, 70, 0], [0, 0])]
    damage += [{"fords": np.array([row])} for row in ([0.0, 1, 0], [0.5, np.nan, 0], [0.5, 1])]
    for change in damage:
        with pytest.raises(StorageError), reading("the save"):
            check_ground(replace(ground, **change), scenario)


@pytest.mark.parametrize("heavy", [False, True])
@pytest.mark.parametrize(("speed", "bridge_z", "wades"), [(1, 28, True), (0.55, 28, False), (0.55, 70, True)])
def test_a_route_wades_only_when_that_is_quicker(speed, bridge_z, wades, heavy):
    bridge = {"start": [20, bridge_z], "end": [40, bridge_z]}
    grid = bare_grid(build_ground(river_map(rivers=[RIVER | {"ford": {"speed": speed}}], bridges=[bridge])))
    route = way(grid, (8, 20), (52, 20), heavy)
    # The way to the bridge may clip the water, but only a crossing has this much of it.
    assert (np.count_nonzero(grid.ford[grid.tiles_at(route.x, route.z)]) > 1) == wades


def test_a_far_bridge_is_worth_the_walk_round_a_very_slow_ford():
    river = RIVER | {"width": 14, "ford": {"speed": 0.2}}
    grid = bare_grid(build_ground(river_map(rivers=[river], bridges=[{"start": [10, 48], "end": [50, 48]}])))
    assert delay(grid, way(grid, (5, 10), (55, 10))) < 2
    lay(grid, Footprint(29, 42, 31, 55), BUILT + US)
    assert delay(grid, way(grid, (5, 10), (55, 10))) > 2


def test_smoothing_does_not_cut_back_through_the_water():
    grid = grid_of(["." * 24] * 4 + [".." + "," * 20 + ".."] * 6)
    assert delay(grid, way(grid, (0, 6), (23, 6))) < 1.5
