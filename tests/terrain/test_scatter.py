import random

import numpy as np
import pytest
from scipy import ndimage

from game.content.fields import tile_of
from game.terrain.grid import PASSABLE, gait_of
from game.terrain.ground import PROP_YIELDS
from game.terrain.shaping import build_ground
from tests.support.files import load_mission, spawn
from tests.support.grids import US, built_up_grid, scenario_of

FIELD = {"grid": {"width": 90, "height": 90}, "structures": [spawn("barracks", 45, 45, 1)]}


def busy_map(rng):
    def point():
        return {"x": rng.uniform(0, 79), "z": rng.uniform(0, 79)}

    return {
        "grid": {"width": 80, "height": 80},
        "terrain": [point() | {"type": kind, "radius": rng.randint(4, 10)} for kind in ("hill", "hill", "mountain")],
        "rivers": [{"start": [40, -5], "end": [40, 85], "width": 3}],
        "bridges": [{"start": [35, 30], "end": [45, 30]}],
        "roads": [{"start": point(), "end": point()} for _ in range(3)],
        "forests": [point() for _ in range(4)],
        "world_props": [point() | {"type": "tent"} for _ in range(10)],
        "spawns": [point() | {"type": kind, "player_id": 1} for kind in ["archer"] * 40 + ["barracks"] * 8],
        "structures": [{"type": "wall_segment", "start": point(), "end": point()} for _ in range(4)],
    }


def yields(ground):
    return {PROP_YIELDS[kind] for kind in ground.prop_kind.tolist()}


@pytest.mark.parametrize("seed", range(15))
def test_scatter_cuts_no_route_and_keeps_off_roads_bridges_ramps_and_spawns(seed):
    keys = busy_map(random.Random(seed))
    scenario = scenario_of(biome={"seed": seed}, **keys)
    plain, scattered = built_up_grid(scenario_of(**keys)), built_up_grid(scenario)
    added = (plain.codes != scattered.codes)[:80, :80]
    assert added.sum() == len(scattered.ground.prop_kind) - 10 > 30
    assert not (added & (plain.ground.road | plain.ground.kept_open)).any()
    assert not any(added[tile_of(thing.z), tile_of(thing.x)] for thing in scenario.map.spawns)
    for gait in (gait_of(US, False), gait_of(US, True)):
        before, after = (ndimage.label(PASSABLE[grid.codes.astype(int) + gait])[1] for grid in (plain, scattered))
        assert before == after


def test_it_keeps_off_a_missions_forces_and_entry_points(tmp_path):
    battlefield = FIELD | {"biome": {}}
    before = build_ground(load_mission(tmp_path, battlefield))
    spots = [[x, z] for x, z in zip(before.prop_x.tolist(), before.prop_z.tolist(), strict=True)][:3]
    setup = {
        "starting_units": [{"type": "archer", "position": spots[0]}],
        "starting_buildings": [{"type": "home", "position": spots[1]}],
        "waves": [{"archetype": "probe", "entry_point": spots[2]}],
    }
    after = build_ground(load_mission(tmp_path, battlefield, ai_setups=[setup]))
    assert all(np.hypot(after.prop_x - x, after.prop_z - z).min() > 2 for x, z in spots)


def test_only_a_biome_scatters_and_its_seed_decides_where():
    def spots(**keys):
        return build_ground(scenario_of(**FIELD, **keys)).prop_x.tolist()

    assert spots() == []
    assert spots(biome={"seed": 3}) == spots(biome={"seed": "3"}) != spots(biome={"seed": 4})


@pytest.mark.parametrize(("switch", "lacking"), [("trees", "wood"), ("boulders", "stone"), ("iron_ore", "iron")])
def test_each_kind_can_be_switched_off(switch, lacking):
    ground = build_ground(scenario_of(**FIELD, biome={f"procedural_{switch}_enabled": False}))
    assert yields(ground) == {"wood", "stone", "iron"} - {lacking}
