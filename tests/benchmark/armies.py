"""Two clashing armies in the baseline's layout, as a real match with routes, fog, AI and economy."""

import json

from game.content.launch import Launch
from game.content.scenario import Source, scenario_from
from game.match import Match
from game.sim.orders import Order
from game.terrain.grid import to_units
from tests.benchmark.baseline import two_armies

MARGIN = 30
MIX = ("swordsman", "spearman", "swordsman", "archer")


def clash(squads: int, turned: bool = False) -> Match:
    """`turned` lays the front from west to east, so that 5,000 squads fit a wide window."""

    def at(x: float, z: float) -> dict[str, float]:
        return {"x": z, "z": x} if turned else {"x": x, "z": z}

    layout = two_armies(squads)
    reach, depth = round(max(squad.x for squad in layout)) + MARGIN, round(max(squad.z for squad in layout))
    spawns = [
        {"type": MIX[index % len(MIX)], **at(reach + squad.x, MARGIN + squad.z), "player_id": squad.side + 1}
        for index, squad in enumerate(layout)
    ]
    camps = {1: 8, 2: 2 * reach - 8}
    corner = at(2 * reach, depth + 2 * MARGIN)
    battlefield = {
        "grid": {"width": corner["x"], "height": corner["z"]},
        "max_troops_per_player": squads,
        "starting_resources": {"gold": 900, "food": 200, "wood": 200, "iron": 100},
        "spawns": spawns + [{"type": "builder", **at(x, 6), "player_id": seat} for seat, x in camps.items()],
        "structures": [{"type": "barracks", **at(x, 12), "player_id": seat} for seat, x in camps.items()],
        "forests": [{**at(x, 24), "radius": 4} for x in camps.values()],
    }
    scenario = scenario_from(Source("clash.json", json.dumps(battlefield)))
    match = Match.start(scenario, Launch.of(scenario, observe=True))
    troops = match.world.troops
    for seat, enemy in ((1, 2), (2, 1)):
        army = troops.id[(troops.owner == seat) & (troops.id <= squads)].tolist()
        goal = at(camps[enemy], MARGIN + depth / 2)
        match.submit(Order("attack_move", seat, tuple(army), to_units(goal["x"]), to_units(goal["z"])))
    return match
