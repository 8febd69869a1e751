import pytest

from tests.support.files import spawn, write_mission

BATTLEFIELD = {
    "name": "Ford",
    "grid": {"width": 60, "height": 48},
    "weather": {"mood": [1, 2.50, None]},
    "spawns": [
        spawn("roman_veteran_consul", 6, 20, 1),
        spawn("archer", 8, 22, 1, behavior="patrol", patrol_waypoints=[[8, 30], {"x": 12, "z": 30}]),
        *(spawn("spearman", 50, z, 2) for z in (20, 22, 24)),
    ],
    "structures": [
        spawn("barracks", 5, 10, 1),
        spawn("temple", 52, 10, 2),
        {"type": "wall_segment", "start": [14, 6], "end": [14, 14], "player_id": 1},
    ],
    "terrain": [
        {"type": "hill", "x": 20, "z": 38, "radius": 6, "entrances": [[14, 38]]},
        {"type": "hill", "shape": "mask", "cells": [[3, 38, 44], [4, 38, 44], [40, 5]], "entrances": [[48, 4]]},
        {"type": "hill", "shape": "path", "points": [[40, 42], [50, 44]], "thickness": 5},
    ],
    "rivers": [{"start": [30, -2], "waypoints": [[31, 20]], "end": [30, 50]}],
    "bridges": [{"start": [25, 24], "end": [36, 24]}],
    "forests": [[20, 4]],
    "lakes": [{"x": 42, "z": 32, "radius": 3}],
    "world_props": [{"type": "boulder", "x": 10, "z": 40}],
    "undead_zones": [{"id": "barrow", "x": 42, "z": 14, "radius": 3}],
}
MISSION = {
    "id": "sortie",
    "player_setup": {"starting_units": [{"type": "archer", "count": 2, "position": {"x": 10, "z": 16}}]},
    "ai_setups": [
        {"difficulty": "normal", "waves": [{"timing": 30, "entry_point": [56, 30], "archetype": "probe"}]},
    ],
    "convoy": {"wagons": ["One"], "route": [[4, 28], {"id": "bank", "x": 22, "z": 28}]},
    "regions": [{"id": "pass", "x": 20, "z": 20, "width": 6, "depth": 4}],
    "events": [{"id": "alarm", "trigger": {"type": "region_entered", "region": "Pass"}, "actions": [{"text": "Ho"}]}],
    "stages": [{"id": "go", "type": "reach_position", "target": [20, 20]}],
}


@pytest.fixture
def mission(tmp_path):
    """The path of one with something of nearly every kind."""
    return write_mission(tmp_path, BATTLEFIELD, **MISSION)
