"""Matches that between them use every system and every order. Each gives its digest at several moments."""

from pathlib import Path

from game import Launch, Match
from game.sim.units import units
from tests.support.battles import CONSUL, HANNIBAL, RICH, Battle, group, map_scenario, mission_scenario, painted, wave
from tests.support.files import spawn
from tests.support.rules import TUNING

DIGESTS = Path(__file__).with_name("digests.json")
REPLAY = Path(__file__).with_name("orders.replay")

VALLEY = painted(
    84,
    48,
    ("~", 40, 43, 0, 47),
    ("=", 40, 43, 20, 25),
    ("=", 40, 43, 40, 42),
    ("f", 2, 8, 2, 7),
    ("f", 75, 81, 2, 7),
    ("^", 30, 36, 14, 19),
    ("#", 50, 52, 28, 34),
)
CAMPS = [
    *(spawn("barracks", x, 24, owner) for owner, x in ((1, 10), (2, 73), (0, 30))),
    spawn(CONSUL, 14, 20, 1),
    spawn(HANNIBAL, 69, 20, 2),
    *(
        spawn(kind, x, 18 + 2 * row, owner)
        for owner, x in ((1, 17), (2, 66))
        for row, kind in enumerate(["builder", "builder", "swordsman", "spearman", "archer", "horse_swordsman"])
    ),
]
VALLEY_KEYS = {
    "starting_resources": {"gold": 700, "food": 200, "wood": 300, "stone": 200, "iron": 100},
    "max_troops_per_player": 30,
    "world_props": [{"type": kind, "x": x, "z": z} for x in (8, 75) for kind, z in (("boulder", 33), ("iron_ore", 15))],
    "undead_zones": [{"id": "barrow", "x": 32, "z": 42, "radius": 4, "clear_reward": {"gold": 200}}],
}


def _digests(match, stretches, seconds):
    found = []
    for _ in range(stretches):
        match.run(seconds)
        found.append(match.digest())
    return found


def skirmish():
    scenario = map_scenario(CAMPS, VALLEY, **VALLEY_KEYS)
    return _digests(Match.start(scenario, Launch.of(scenario, "hard", seed=3, stand_in=True)), 5, 60)


def mission():
    garrison = {
        "difficulty": "hard",
        "wave_escalation": 0.2,
        "starting_units": [group("archer", 2, 60, 22, behavior="hold"), group("healer", 1, 62, 22)],
        "starting_buildings": [{"type": "defense_tower", "position": [62, 28]}],
        "waves": [
            wave(80, 44, 20, {"clear_reward": {"gold": 100}}, swordsman=2, catapult=1),
            wave(80, 10, 0, {"trigger": "after_previous_cleared"}, elephant=1, horse_archer=3),
        ],
    }
    scenario = mission_scenario(
        CAMPS,
        VALLEY,
        VALLEY_KEYS,
        player_setup={"starting_units": [group("spearman", 6, 22, 24), group("ballista", 2, 20, 28)]},
        ai_setups=[garrison],
        victory_conditions=[
            {"type": "capture_structures", "min_count": 2},
            {"type": "purify_shrine", "zone_id": "barrow"},
        ],
        victory_mode="all",
        stages=[{"type": "survive_waves", "wave_count": 1}],
    )
    return _digests(Match.start(scenario, Launch.of(scenario, "brutal", seed=5, stand_in=True)), 4, 60)


def orders():
    more = [
        spawn("marketplace", 10, 38, 1),
        spawn("forge", 18, 42, 1),
        spawn("civilian", 46, 22, 2),
        spawn("civilian", 26, 18, 2),
        spawn("home", 48, 14, 2),
        {"type": "wall_segment", "start": [56, 0], "end": [56, 47], "player_id": 2},
    ]
    battle = Battle(map_scenario(CAMPS + more, VALLEY, **VALLEY_KEYS | {"starting_resources": RICH}))
    (mason, woodsman), barracks = battle.ids(1, "builder"), battle.building("barracks")
    battle.order("gather", [woodsman], (6, 6))
    battle.order("build", [mason], (20, 32), what="defense_tower")
    battle.order("build", [mason], (20, 12), what="home", queued=True)
    battle.order("rally", at=(24, 22), target=barracks)
    for recruit in ("catapult", "swordsman", "archer"):
        battle.order("recruit", target=barracks, what=recruit)
    battle.order("cancel", target=barracks)
    battle.order("buy", what="iron")
    battle.order("sell", what="wood")
    battle.order("patrol", battle.ids(1, "archer"), (33, 16))
    battle.order("guard", battle.ids(1, "spearman"), (37, 23))
    battle.order("attack", battle.ids(1, "horse_swordsman"), target=battle.ids(2, "civilian")[1])
    battle.order("move", battle.ids(1, "horse_swordsman"), (32, 42), queued=True)
    found = _digests(battle.match, 1, 30)
    battle.order("hold", battle.ids(1, "archer"))
    battle.order("stance", battle.ids(1, "horse_swordsman"), what="pursue")
    battle.order("ability", battle.ids(1, CONSUL))
    battle.order("upgrade", target=battle.building("forge"), what=next(iter(TUNING.upgrades)))
    battle.order("demolish", target=battle.building("marketplace"))
    battle.order("move", battle.ids(1, "swordsman"), (22, 20), to_x=units(22), to_z=units(26))
    battle.world.troops.health[battle.world.rows_of(battle.ids(1, "swordsman"))] //= 2
    battle.order("refill", battle.ids(1, "swordsman"))
    found += _digests(battle.match, 1, 10)
    battle.order("stop", battle.ids(1, "spearman"))
    battle.order("repair", [woodsman], target=battle.building("home", 1))
    battle.order("raze", battle.ids(1, "catapult"), target=battle.building("home"))
    battle.order("attack_move", battle.ids(1, "swordsman") + battle.ids(1, CONSUL), (70, 24))
    return found + _digests(battle.match, 2, 45)


BATTLES = {battle.__name__: battle for battle in (skirmish, mission, orders)}
