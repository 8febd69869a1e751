from game.content.scenario import load_scenario
from game.terrain.grid import gait_of, to_units
from game.terrain.routes import Router
from tests.support.files import samples
from tests.support.grids import THEM, US, built_up_grid
from tests.support.rules import TROOPS


def test_heavy_troops_can_reach_every_owner_on_every_sample_map():
    paths, gait = sorted(samples().glob("maps/*.json")), gait_of(US, heavy=True)
    assert paths
    for path in paths:
        scenario = load_scenario(path)
        grid = built_up_grid(scenario)
        router = Router(grid)
        things = [(thing, grid.tile_at(*map(to_units, thing.position))) for thing in scenario.map.things]
        troops = [(thing.player_id, tile) for thing, tile in things if thing.type in TROOPS and grid.allows(gait, tile)]
        start = min(troop for troop in troops if troop[0] > 0)[1]
        for seat in scenario.seats:
            goals = [grid.centre(tile) for owner, tile in troops if owner == seat]
            goals = [goal for goal in goals if router.atlas.can_reach(gait, start, *goal, within=0, breaching=False)]
            assert goals, (path, seat)
            route = router.find(gait, start, *goals[0], may_breach=False)
            assert (route.x[-1], route.z[-1]) == goals[0], (path, seat)
            assert grid.passable(gait, route.x, route.z).all(), (path, seat)
        # One hill fort has no gate in its outer wall, so a barracks may take a breach.
        for thing, tile in things:
            if thing.type == "barracks" and thing.player_id > 0:
                assert router.atlas.can_reach(gait_of(THEM, True), start, *grid.centre(tile), within=4), (path, thing)
