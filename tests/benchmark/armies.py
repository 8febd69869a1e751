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


def clash(squads: int) -> Match:
    layout = two_armies(squads)
    reach, depth = round(max(squad.x for squad in layout)) + MARGIN, round(max(squad.z for squad in layout))
    spawns = [
        {"type": MIX[index % len(MIX)], "x": reach + squad.x, "z": MARGIN + squad.z, "player_id": squad.side + 1}
        for index, squad in enumerate(layout)
    ]
    camps = {1: 8, 2: 2 * reach - 8}
    battlefield = {
        "grid": {"width": 2 * reach, "height": depth + 2 * MARGIN},
        "max_troops_per_player": squads,
        "starting_resources": {"gold": 900, "food": 200, "wood": 200, "iron": 100},
        "spawns": spawns + [{"type": "builder", "x": x, "z": 6, "player_id": seat} for seat, x in camps.items()],
        "structures": [{"type": "barracks", "x": x, "z": 12, "player_id": seat} for seat, x in camps.items()],
        "forests": [{"x": x, "z": 24, "radius": 4} for x in camps.values()],
    }
    scenario = scenario_from(Source("clash.json", json.dumps(battlefield)))
    match = Match.start(scenario, Launch.of(scenario, observe=True))
    troops = match.world.troops
    for seat, enemy in ((1, 2), (2, 1)):
        army = troops.id[(troops.owner == seat) & (troops.id <= squads)].tolist()
        match.submit(Order("attack_move", seat, tuple(army), to_units(camps[enemy]), to_units(MARGIN + depth / 2)))
    return match
