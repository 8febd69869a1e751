"""The ground rules of the map format, with each edge worked out by hand."""

import numpy as np
import pytest

from game.terrain.footprints import Footprint, footprint, is_turned, wall_pieces
from game.terrain.grid import gait_of, to_tiles, to_units
from game.terrain.ground import Surface
from game.terrain.shaping import build_ground
from tests.support.files import load_map
from tests.support.grids import US, bare_grid, scenario_of
from tests.support.rules import BUILDINGS

OPEN, HIGH, RAMP, BRIDGE, SLOPE, WATER, ROCK = Surface
RIVER = {"start": [50, -5], "end": [50, 120], "width": 4}


def ground_of(side=100, **keys):
    return build_ground(scenario_of(grid={"width": side, "height": side}, **keys))


def form(kind, x=50, z=50, **keys):
    return {"type": kind, "x": x, "z": z, **keys}


def span(line):
    found = np.flatnonzero(line)
    return int(found[0]), int(found[-1])


def extent(mask, x=50, z=50):
    """First and last column along row z, then first and last row along column x."""
    return span(mask[z]), span(mask[:, x])


def blocked(ground, heavy=False):
    grid = bare_grid(ground)
    z, x = np.mgrid[: ground.height, : ground.width] * 256
    return ~grid.passable(gait_of(US, heavy), x, z)


def test_tiles_give_the_ground_and_the_size():
    ground = ground_of(tiles=[".:=^f~#", "......."])
    assert ground.surface.tolist() == [[OPEN, OPEN, BRIDGE, HIGH, OPEN, WATER, ROCK], [OPEN] * 7]
    assert (span(ground.road[0]), span(blocked(ground)[0]), span(blocked(ground, True)[0])) == ((1, 1), (5, 6), (4, 6))


def test_features_are_drawn_over_tiles():
    ground = ground_of(tiles=["=" * 9, "#" * 9], rivers=[{"start": [4, -9], "end": [4, 9]}])
    assert [span(row == WATER) for row in ground.surface] == [(2, 6), (2, 6)]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"width": 21, "depth": 9}, ((40, 60), (46, 54))),
        ({"width": 21, "depth": 9, "rotation": 90}, ((46, 54), (40, 60))),
        ({}, ((39, 61), (45, 55))),
        ({"radius": 21}, ((22, 78), (39, 61))),
    ],
)
def test_mountain_sizes(keys, expected):
    assert extent(ground_of(terrain=[form("mountain", **keys)]).surface == ROCK) == expected


def test_rotation_runs_from_east_towards_south():
    surface = ground_of(terrain=[form("mountain", width=30, depth=4, rotation=45)]).surface
    assert (surface[58, 58], surface[42, 58]) == (ROCK, OPEN)


def test_a_round_mountain_points_at_the_nearest_other():
    ground = ground_of(terrain=[form("mountain"), form("mountain", 98, 50), form("mountain", 50, 90)])
    assert extent(ground.surface[:70, :70] == ROCK) == ((45, 55), (39, 61))


@pytest.mark.parametrize(
    ("side", "keys", "top"),
    [
        (127, {"radius": 30}, 23),  # 30 − 3.15 × 2
        (127, {"radius": 30, "height": 0.5}, 26),  # 30 − 3.25
        (127, {"radius": 10}, 6),  # 0.68 × 10
        (127, {"radius": 2}, 1),  # 1.5
        (128, {"radius": 30}, 12),  # 0.42 × 30
        (128, {"width": 90, "depth": 20}, 21),  # 45 − 11.76 × 2
        (128, {"width": 90, "depth": 21, "height": 1}, 29),  # 45 − 1.5 × 10.5
        (128, {"width": 61, "depth": 8, "height": 0.5}, 23),  # 30.5 − 7
    ],
)
def test_a_hill_top_is_ringed_by_blocked_slope(side, keys, top):
    ground = ground_of(side, terrain=[form("hill", **keys)])
    assert span(ground.surface[50] == HIGH) == (50 - top, 50 + top)
    assert (blocked(ground)[50, 50 + top], blocked(ground)[50, 51 + top]) == (False, True)


@pytest.mark.parametrize(
    ("side", "radius", "entrance", "half_width"),
    [(100, 30, 0, 4), (100, 30, 3, 6), (100, 40, 19, 19), (200, 40, 0, 7), (200, 20, 0, 6)],
)
def test_a_ramp_runs_from_the_centre_to_12_past_its_entrance(side, radius, entrance, half_width):
    hill = form("hill", radius=radius, entrances=[{"x": 50, "z": 80, "radius": entrance}])
    ground = ground_of(side, terrain=[hill])
    assert extent(ground.kept_open, z=70) == ((50 - half_width, 50 + half_width), (50, 92))
    assert not blocked(ground)[50:, 50].any()


def test_a_hill_with_no_entrance_gets_one_at_its_own_west_end():
    assert ground_of(terrain=[form("hill", radius=10)]).surface[50, [41, 59]].tolist() == [RAMP, SLOPE]
    assert ground_of(terrain=[form("hill", radius=10, rotation=90)]).surface[[41, 59], 50].tolist() == [RAMP, SLOPE]


def test_a_hill_and_its_ramp_never_replace_mountain():
    mountain = form("mountain", width=40, depth=3)
    alone, under = ground_of(terrain=[mountain]), ground_of(terrain=[mountain, form("hill", radius=12)])
    assert np.array_equal(alone.surface == ROCK, under.surface == ROCK)


def test_flat_clears_earlier_features_only_and_in_nine_tenths_of_its_ellipse():
    mountain, flat = form("mountain", width=300, depth=300), {"x": 50, "z": 50, "radius": 21}
    assert extent(ground_of(terrain=[mountain, flat]).surface == OPEN) == ((32, 68), (32, 68))
    assert (ground_of(terrain=[flat, mountain]).surface == ROCK).all()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"lakes": [{"x": 50, "z": 50}], "terrain": [form("flat")]}, ((46, 54), (46, 54))),
        ({"lakes": [{"x": 50, "z": 50, "width": 20, "rotation": 90}]}, ((46, 54), (40, 60))),
        ({"lakes": [{"x": 50, "z": 50, "radius": 7}]}, ((43, 57), (43, 57))),
        ({"terrain": [form("lake")]}, ((45, 55), (45, 55))),
        ({"terrain": [form("river", width=20, depth=4)]}, ((40, 60), (48, 52))),
        ({"rivers": [{"start": [40, 50], "end": [60, 50]}]}, ((38, 62), (48, 52))),
        ({"rivers": [RIVER | {"width": 8, "waypoints": [[50, -5], [50, 9], [50, 9]]}]}, ((43, 57), (0, 99))),
    ],
)
def test_water(keys, expected):
    ground = ground_of(**keys)
    assert extent(ground.surface == WATER) == extent(blocked(ground)) == expected


def test_a_ramp_survives_a_river_outside_half_its_width():
    hill = form("hill", 35, radius=10, entrances=[{"x": 48, "z": 50}])
    water = ground_of(terrain=[hill], rivers=[RIVER]).surface == WATER
    assert (span(water[50]), span(water[20])) == ((48, 52), (47, 53))


@pytest.mark.parametrize(
    ("bridge", "expected"),
    [
        ({"start": [49, 49], "end": [53, 53], "width": 2}, ((44, 56), (46, 54))),
        ({"start": [58, 50], "end": [64, 50], "width": 12}, ((44, 56), (44, 56))),
    ],
)
def test_a_bridge_is_refitted_square_across_its_river(bridge, expected):
    ground = ground_of(rivers=[RIVER], bridges=[bridge])
    assert extent(ground.surface == BRIDGE) == expected
    assert not blocked(ground)[50].any()


def test_a_bridge_far_from_any_river_lies_as_written_but_not_on_mountain():
    bridge, mountain = {"start": [70, 50], "end": [90, 50]}, form("mountain", 90, width=4, depth=30)
    surface = ground_of(rivers=[RIVER], bridges=[bridge], terrain=[mountain]).surface
    assert extent(surface == BRIDGE, x=80) == ((70, 87), (46, 54))


def test_a_forest_stops_heavy_troops_except_on_roads_ramps_and_bridges():
    forests = [{"x": 50, "z": 50}]
    assert extent(blocked(ground_of(forests=forests), heavy=True)) == ((42, 58), (42, 58))
    assert not blocked(ground_of(forests=forests)).any()
    line = [{"start": [30, 50], "end": [70, 50]}]
    hill = [form("hill", 30, entrances=[{"x": 60, "z": 50}])]
    for way, half_width in [({"roads": line}, 1), ({"bridges": line}, 4), ({"terrain": hill}, 3)]:
        passable = ~blocked(ground_of(forests=forests, **way), heavy=True)
        assert (np.flatnonzero(passable[42:59, 50]) - 8).tolist() == list(range(-half_width, half_width + 1))


def test_a_road_opens_no_slope_mountain_or_water():
    keys = {"rivers": [RIVER], "terrain": [form("hill", 20), form("mountain", 80)]}
    road = [{"start": [0, 50], "end": [99, 50]}]
    assert np.array_equal(blocked(ground_of(**keys)), blocked(ground_of(roads=road, **keys)))


RADII = {"tent": 1.65, "ruins": 1.6, "abandoned_home": 1.05, "pine_tree": 1, "olive_tree": 0.9, "firecamp": 0.9}
RADII |= {"magic_shrine": 0.72, "supply_cart": 0.7, "weapon_rack": 0, "dead_tree": 0, "boulder": 0, "iron_ore": 0}
RADII |= {"statue": 0, "cypress_tree": 0, "palm_tree": 0}


@pytest.mark.parametrize(("kind", "radius"), RADII.items())
@pytest.mark.parametrize("scale", [0.5, 1, 9])
def test_a_prop_blocks_its_tile_and_its_radius(kind, radius, scale):
    z, x = np.mgrid[:40, :40]
    expected = (np.hypot(x - 19.61, z - 20.27) <= radius * scale) | ((x == 20) & (z == 20))
    assert np.array_equal(blocked(ground_of(40, world_props=[form(kind, 19.61, 20.27, scale=scale)])), expected)


def test_what_props_leave_open():
    line, tent = [{"start": [30, 50], "end": [70, 50]}], [form("tent"), form("boulder", 52)]
    assert blocked(ground_of(firecamps=[{"x": 50.4, "z": 50}])).sum() == 2
    assert not blocked(ground_of(world_props=[form("plant", scale=5), form("tent", 500)])).any()
    assert not blocked(ground_of(world_props=tent, bridges=line)).any()
    assert np.argwhere(blocked(ground_of(world_props=tent, roads=line))).tolist() == [[50, 50], [50, 52]]
    assert not blocked(ground_of(world_props=tent, terrain=[form("hill", 60)]))[50, :60].any()


def test_world_coordinates_give_the_same_ground():
    def keys(scale, at):
        return {
            "terrain": [form("hill", at(20), at(20), radius=9 * scale, entrances=[[at(20), at(30)]])],
            "rivers": [{"start": [at(50), at(-5)], "end": [at(56), at(120)], "width": 4 * scale}],
            "bridges": [{"start": [at(45), at(70)], "end": [at(60), at(70)], "width": 10 * scale}],
            "forests": [{"x": at(80), "z": at(30), "radius": 6 * scale}],
        }

    world = scenario_of(
        coord_system="world",
        grid={"width": 100, "height": 100, "tile_size": 2},
        **keys(2, lambda tile: (tile - 49.5) * 2),
    )
    assert np.array_equal(blocked(build_ground(world), True), blocked(ground_of(**keys(1, lambda tile: tile)), True))


@pytest.mark.parametrize(
    ("building", "x", "rotation", "expected"),
    [
        ("barracks", 10, 0, (8, 8, 12, 12)),
        ("home", 10.2, 0, (9, 8, 13, 12)),
        ("marketplace", 10, 0, (8, 8, 13, 13)),
        ("marketplace", 10.5, 0, (8, 8, 13, 13)),
        ("temple", 10, 180, (7, 8, 13, 12)),
        ("temple", 10, 90, (8, 7, 12, 13)),
        ("temple", 10, -90, (8, 7, 12, 13)),
        ("defense_tower", 10, 0, (9, 9, 11, 11)),
        ("farm", 10, 0, (7, 7, 13, 13)),
        ("wall_gate", 10, 0, (6, 9, 15, 12)),
    ],
)
def test_footprints(building, x, rotation, expected):
    assert footprint(BUILDINGS[building], x, 10, is_turned(rotation)) == expected


def test_a_gate_has_a_passage_five_wide():
    assert footprint(BUILDINGS["wall_gate"], 10, 10).passage(5) == Footprint(8, 9, 13, 12)
    assert footprint(BUILDINGS["wall_gate"], 10, 10, turned=True).passage(5) == Footprint(9, 8, 12, 13)


def test_a_wall_snaps_to_even_tiles_along_its_longer_axis():
    assert wall_pieces((2.4, 4.9), (9.2, 6), 50, 50) == [(2, 4), (4, 4), (6, 4), (8, 4), (10, 4)]
    assert wall_pieces((6, 8), (7, 4), 50, 50) == [(6, 4), (6, 6), (6, 8)]
    assert wall_pieces((-900, 2), (900, 2), 4, 4) == [(0, 2), (2, 2), (4, 2)]


@pytest.mark.parametrize(("position", "tile"), [(0, 0), (-0.5, 0), (3.4999, 3), (3.5, 4)])
def test_a_position_stays_in_its_tile(position, tile):
    assert to_units(position) // 256 == tile
    assert to_tiles(to_units(position)) == pytest.approx(position, abs=1 / 256)


def test_paint_goes_over_features_and_under_bridges_and_roads(tmp_path):
    rows = [{"z": 5, "x": 8, "tiles": ". f#,=~~~~"}, {"z": 5, "x": 18, "tiles": "^" * 9}, {"z": 40, "tiles": "#"}]
    features = {
        "grid": {"width": 20, "height": 20},
        "lakes": [{"x": 9, "z": 5, "radius": 2}],
        "forests": [{"x": 11, "z": 5, "radius": 4}],
        "bridges": [{"start": [15.6, 5], "end": [17.4, 5]}],
    }
    ground = build_ground(load_map(tmp_path, features, paint=rows))
    land, water, rock, bridge, high = Surface.OPEN, Surface.WATER, Surface.ROCK, Surface.BRIDGE, Surface.HIGH
    assert ground.surface[5, 8:].tolist() == [
        land,
        water,
        land,
        rock,
        land,
        bridge,
        water,
        water,
        *[bridge] * 2,
        high,
        high,
    ]
    assert ground.forest[5, 8:14].tolist() == [False, False, True, False, False, False]
    assert ground.ford_tiles[:, :2].tolist() == [[12, 5]]


def test_a_painted_road_or_forest_leaves_a_hilltop_high(tmp_path):
    ground = build_ground(load_map(tmp_path, ["^^^~"], paint=[{"z": 0, "tiles": ":f.:"}]))
    assert ground.surface[0].tolist() == [Surface.HIGH, Surface.HIGH, Surface.OPEN, Surface.OPEN]
    assert ground.road[0].tolist() == [True, False, False, True]
