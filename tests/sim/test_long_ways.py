"""A very long way is planned a stage at a time."""

import pytest

from game import Launch, Match
from game.sim.marches import march
from game.sim.state import MOVE
from game.terrain import regions
from game.terrain.grid import TILE
from game.terrain.routes import Router
from tests.support.files import load_map, spawn

WALL = "#" * 44 + "...."
MAZE = [WALL[:: 1 if z % 16 else -1] if z and z % 8 == 0 else "." * 48 for z in range(48)]


@pytest.mark.parametrize("count", [1, 12])
def test_one_order_takes_troops_through_every_stage(tmp_path, monkeypatch, count):
    monkeypatch.setattr(regions, "LONGEST_WAY", 100)
    monkeypatch.setattr(regions, "STAGE", 60)
    routes, find = [], Router.find
    monkeypatch.setattr(Router, "find", lambda *arguments: routes.append(find(*arguments)) or routes[-1])
    ours = [spawn("horse_archer", 2 + at % 4, 2 + at // 4, 1) for at in range(count)]
    walled_in = [*MAZE, *["#" * 48] * 30, *["." * 48] * 4]
    scenario = load_map(tmp_path, {"tiles": walled_in, "spawns": [*ours, spawn("spearman", 2, 80, 2)]})
    match = Match.start(scenario, Launch.of(scenario, seed=1))
    troops = match.world.troops
    rows = (troops.owner == 1).nonzero()[0][:count]
    march(match.world, rows, MOVE, 10 * TILE, 44 * TILE)
    match.run(240)
    assert (troops.z[rows] > 40 * TILE).all() and (troops.x[rows] < 16 * TILE).all()
    assert sum(route.is_stage for route in routes) >= 3 and max(route.steps for route in routes) < 120
