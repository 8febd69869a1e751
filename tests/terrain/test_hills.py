"""Shaped hills, moats, basins and fields."""

import numpy as np
import pytest

from game.documents.errors import ContentError
from game.terrain.ground import Surface
from game.terrain.shaping import build_ground
from tests.support.grids import scenario_of

OPEN, HIGH, RAMP, SLOPE, WATER = Surface.OPEN, Surface.HIGH, Surface.RAMP, Surface.SLOPE, Surface.WATER
GRID = {"width": 101, "height": 101}


def ground_of(**keys):
    scenario = scenario_of(**{"grid": GRID} | keys)
    assert scenario.warnings == ()
    return build_ground(scenario)


def hill(shape, **keys):
    return ground_of(terrain=[{"type": "hill", "shape": shape, "x": 50, "z": 50, **keys}]).surface


def at(surface, *tiles):
    return [surface[z, x] for x, z in tiles]


def test_a_corridor_is_a_capsule_along_its_longer_axis_with_a_ramp_on_its_left():
    ridge = hill("ridge", width=60, depth=20)
    assert at(ridge, (70, 56), (70, 57), (70, 60), (70, 61), (80, 50), (79, 58)) == [
        HIGH,
        SLOPE,
        SLOPE,
        OPEN,
        SLOPE,
        OPEN,
    ]
    assert at(ridge, (50, 41), (50, 59)) == [RAMP, SLOPE]
    assert np.array_equal(hill("ridge", width=20, depth=60), np.rot90(ridge, -1))
    assert np.array_equal(hill("ridge", width=60, depth=20, rotation=90), np.rot90(ridge, -1))


def test_an_arc_bows_east_unless_told_where_to_start():
    keys = {"radius": 30, "thickness": 12}
    assert at(hill("arc", **keys), (74, 50), (79, 50), (69, 50), (26, 50), (50, 74)) == [HIGH, RAMP, SLOPE, OPEN, OPEN]
    assert at(hill("arc", arc=90, arc_start=90, **keys), (33, 67), (26, 50), (74, 50)) == [HIGH, HIGH, OPEN]


def test_a_ring_has_a_low_hollow_never_tapers_and_is_entered_where_its_entrance_is():
    ring = hill("crater", radius=30, thickness=12, taper=1, entrances=[{"x": 50, "z": 36, "width": 16}])
    assert at(ring, (50, 50), (26, 50), (21, 50), (50, 21), (58, 33), (59, 34)) == [
        OPEN,
        HIGH,
        SLOPE,
        SLOPE,
        RAMP,
        SLOPE,
    ]


def test_an_elbow_bends_by_its_arc():
    keys = {"radius": 30, "thickness": 10}
    assert at(hill("l", **keys), (75, 25), (25, 25), (25, 75), (50, 50)) == [HIGH, HIGH, HIGH, OPEN]
    assert at(hill("l", arc=45, **keys), (50, 50), (25, 75)) == [HIGH, OPEN]


def test_a_path_tapers_to_both_ends_and_crown_sets_its_top():
    path = {
        "type": "hill",
        "shape": "path",
        "points": [[10, 50], [90, 50]],
        "thickness": 20,
        "crown": 0.3,
        "taper": 0.5,
    }
    surface = ground_of(terrain=[path]).surface
    assert at(surface, (35, 53), (35, 54), (35, 60), (35, 61)) == [HIGH, SLOPE, SLOPE, OPEN]
    assert at(surface, (10, 55), (10, 56), (90, 55), (90, 56)) == [SLOPE, OPEN] * 2


def test_an_entrance_on_the_spine_leads_off_the_band_not_along_it():
    assert at(hill("ridge", width=80, depth=16, entrances=[[60, 50]]), (60, 43), (60, 57)) == [RAMP, SLOPE]


def test_a_mask_is_its_tiles_and_rows_with_a_ramp_to_the_west():
    cells = [[z, 70, 30] for z in range(40, 61)] + [[5, 6]]
    mask = hill("painted", width=40, depth=20, cells=cells, rotation=45)
    assert np.count_nonzero(mask != OPEN) == 41 * 21 + 1
    assert at(mask, (5, 6), (60, 42), (60, 43), (30, 50), (70, 50)) == [SLOPE, SLOPE, HIGH, RAMP, SLOPE]


def test_a_mask_may_list_more_tiles_than_a_file_may_have_entries_and_run_off_the_map():
    cells = [[x, z] for x in range(-180, 90) for z in range(-180, 90)]
    assert at(hill("mask", cells=cells), (89, 20), (90, 20), (0, 20)) == [SLOPE, OPEN, HIGH]
    assert (hill("mask", cells=[[5000, 5000]]) == OPEN).all()


def test_world_coordinates_reach_points_thicknesses_and_moats():
    def ground(place, scale, **keys):
        path = {"type": "hill", "shape": "path", "points": [place(20, 20), place(70, 30)], "thickness": 12 * scale}
        way = dict(zip("xz", place(40, 40), strict=True)) | {"width": 14 * scale}
        moat = dict(zip("xz", place(50, 75), strict=True)) | {"radius": 15 * scale, "radius_z": 9 * scale}
        return ground_of(
            terrain=[path | {"entrances": [way]}], rivers=[moat | {"shape": "ring", "width": 2 * scale}], **keys
        )

    world = ground(lambda x, z: [2 * x - 100, 2 * z - 100], 2, coord_system="world", grid=GRID | {"tile_size": 2})
    assert np.array_equal(world.surface, ground(lambda x, z: [x, z], 1).surface)
    assert at(world.surface, (65, 75), (50, 84), (50, 75)) == [WATER, WATER, OPEN]


def test_a_ford_in_a_moat_opens_both_sides_of_the_corner_where_it_closes():
    moat = {"shape": "ring", "x": 50, "z": 50, "radius": 20, "width": 3}
    surface = ground_of(rivers=[moat], fords=[{"position": [70, 50], "length": 10}]).surface
    assert at(surface, (70, 46), (70, 54), (69, 43), (69, 57), (30, 50)) == [OPEN, OPEN, WATER, WATER, WATER]


def test_a_raft_opens_a_lane_across_its_river():
    surface = ground_of(rivers=[{"start": [50, -5], "end": [50, 105]}], rafts=[{"position": [50, 30]}]).surface
    assert np.flatnonzero(surface[:, 50] == OPEN).tolist() == [28, 29, 30, 31, 32]


def test_a_basin_fills_the_corners_that_an_ellipse_leaves():
    lake = {"x": 50, "z": 50, "width": 40, "depth": 20}
    assert at(ground_of(lakes=[lake | {"shape": "basin"}]).surface, (68, 59), (70, 60)) == [WATER, OPEN]
    assert ground_of(lakes=[lake | {"shape": "natural"}]).surface[59, 68] == OPEN


def test_a_flat_erases_by_its_taper_and_its_fields_stay_clear_of_any_forest():
    wood, flat = {"type": "forest", "x": 50, "z": 50, "width": 80, "depth": 30}, {"x": 50, "z": 50, "radius": 20}
    forest = ground_of(terrain=[wood, flat | {"taper": 1}]).forest
    assert at(forest, (60, 50), (61, 50), (90, 50), (50, 66)) == [False, True, True, False]
    forest = ground_of(terrain=[flat | {"fields": True}, wood], forests=[flat]).forest
    assert at(forest, (50, 50), (70, 50), (71, 50)) == [False, False, True]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"shape": "path"}, "it has no points"),
        ({"shape": "ring", "type": "mountain"}, "a mountain cannot have it"),
        ({"shape": "ring", "arc": 900}, "so 360 is used"),
        ({"thickness": 4}, "thickness is ignored"),
    ],
)
def test_what_a_hill_cannot_use_is_named(keys, cause):
    (warning,) = scenario_of(terrain=[{"type": "hill", "x": 9, "z": 9} | keys]).warnings
    assert cause in warning.cause


def test_a_path_that_would_take_too_long_to_lay_is_refused():
    path = {"type": "hill", "shape": "path", "points": [[0, 0], [2000, 2000]] * 30}
    with pytest.raises(ContentError, match="tiles covered by ground features"):
        scenario_of(grid={"width": 2048, "height": 2048}, terrain=[path])
