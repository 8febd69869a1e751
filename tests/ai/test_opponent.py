"""The AI as an opponent and as the stand-in, on small maps."""

import ast
from math import dist
from pathlib import Path

import pytest

import game.ai
from game.content.launch import Launch
from game.match import Match
from game.sim.units import units
from tests.support.battles import CONSUL, HANNIBAL, RICH, Battle, group, map_scenario, mission, painted, wave, where
from tests.support.files import spawn
from tests.support.invariants import Watch
from tests.support.rules import TROOPS

STOCK = {"gold": 600, "food": 100, "wood": 150, "stone": 60, "iron": 80}


def camp(owner, x, z, soldiers=4, commander=CONSUL):
    things = [spawn("barracks", x, z, owner), spawn(commander, x, z + 4, owner), spawn("builder", x + 3, z, owner)]
    return things + [spawn("swordsman", x - 2 + index % 4, z + 6 + index // 4, owner) for index in range(soldiers)]


def duel(preset="normal", seed=1, soldiers=4, stand_in=False, extra=(), tiles=None, **keys):
    keys = {"starting_resources": STOCK, "forests": [{"x": x, "z": 3, "radius": 3} for x in (12, 78)], **keys}
    spawns = [*camp(1, 12, 18), *camp(2, 78, 18, soldiers, HANNIBAL), *extra]
    scenario = map_scenario(spawns, tiles or painted(90, 44), **keys)
    battle = Battle(scenario, Launch.of(scenario, preset, seed=seed))
    battle.match.world.state.owners[1].automatic, battle.match.world.state.owners[2].automatic = stand_in, True
    return battle


def thinking(battle, *slots):
    for slot in slots:
        battle.match.world.state.owners[slot].automatic = True
    return battle


def test_it_never_reads_a_preset():
    forbidden = {"preset", "presets", "baseline", "launch", "resolve_difficulty", "ledger", "extra"}
    for file in Path(game.ai.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        names |= {node.id for node in nodes if isinstance(node, ast.Name)}
        assert not names & forbidden, file.name


def test_a_preset_leaves_its_temperament_alone():
    minds = [duel(preset).match.mind(2) for preset in ("easy", "very_hard")]
    easy, brutal = ((mind.think_ticks, mind.attack_size, mind.caution, mind.truce_until, mind.tastes) for mind in minds)
    assert easy == brutal


def test_a_bonus_is_spent_on_army():
    normal, brutal = (duel(preset).run(100).seat(2) for preset in ("normal", "very_hard"))
    assert brutal["spent"]["gold"] > normal["spent"]["gold"] + 400
    assert brutal["troops"] >= normal["troops"] + 5 + 4
    assert brutal["stock"]["gold"] < TROOPS["elephant"].cost.gold


def test_it_buys_the_materials_that_it_lacks():
    battle = duel(starting_resources={"gold": 900}, extra=[spawn("marketplace", 84, 30, 2)]).run(40)
    assert battle.world.state.owners[2].recruited >= 3


def test_it_gathers_and_builds():
    battle = duel().run(110)
    assert battle.times_of("delivered")
    assert {notice.what for _, notice in battle.heard if notice.kind == "built"} >= {"home", "farm"}


def test_it_keeps_the_truce_then_finishes_the_game_breaking_no_invariant():
    battle = duel("very_hard", soldiers=8)
    watch = Watch(battle.match)
    while battle.match.outcome is None and battle.match.seconds < 400:
        battle.run(1)
        assert watch.faults() == []
        if battle.match.seconds <= 120:
            assert all(dist(where(unit), (12, 18)) > 30 for unit in battle.units(2))
    assert battle.match.report()["winners"] == [2]


def test_it_breaks_a_wall_to_finish_the_game():
    wall = {"type": "wall_segment", "start": [26, 0], "end": [26, 44], "player_id": 1}
    battle = duel(soldiers=16, extra=[wall], starting_resources={})
    battle.until(lambda: battle.match.outcome == "defeat", 500)
    assert battle.times_of("razed")


@pytest.mark.parametrize("army_at", [40, 62], ids=["as reinforcements", "with the army"])
def test_troops_shut_in_by_their_own_walls_are_not_sent_out(army_at):
    wall = {"type": "wall_segment", "start": [68, 0], "end": [68, 44], "player_id": 2}
    army = [spawn("swordsman", army_at + index % 3, 16 + index // 3, 2) for index in range(18)]
    battle = duel(extra=[wall, *army], starting_resources={})
    troops, mind = battle.match.world.troops, battle.match.mind(2)
    shut_in = set(troops.id[(troops.owner == 2) & (troops.x > units(68))].tolist())
    mind.truce_until, mind.caution = 0, 0
    battle.until(lambda: mind.expedition, 10)
    battle.match.run(8)
    assert mind.expedition.troops and shut_in.isdisjoint(mind.expedition.troops)


def test_it_takes_a_neutral_barracks_and_a_shrine():
    zone = {"x": 66, "z": 38, "radius": 4, "clear_reward": {"gold": 100}}
    battle = duel(soldiers=12, extra=[spawn("barracks", 58, 10, 0)], undead_zones=[zone])
    battle.until(lambda: battle.world.town.counts[2, 0] == 2 and battle.times_of("zone_purified"), 150)


def test_it_answers_cavalry_with_spears():
    def spear_share(seen):
        held = [spawn(seen, 66, 8 + 2 * index, 1, behavior="hold") for index in range(6)]
        tiles = painted(90, 44, ("~", 68, 75, 0, 43))
        battle = duel(extra=held, tiles=tiles, starting_resources=RICH).run(2)
        battle.world.troops.health[:] = battle.world.troops.max_health[:] = 10**6
        battle.run(110)
        return len(battle.ids(2, "spearman")) / len(battle.ids(2))

    assert spear_share("horse_swordsman") > 2 * spear_share("swordsman")


def test_a_wounded_commander_leaves_the_fight():
    raiders = [spawn("swordsman", 68, 20 + index, 1, behavior="hold") for index in range(3)]
    battle = duel(extra=raiders)
    battle.wound(battle.ids(2, HANNIBAL), 900)
    battle.run(15)
    assert battle.unit(2, HANNIBAL)["health"] >= 900


def test_the_seed_varies_its_play_but_not_the_force_plan():
    first, second = duel("hard", seed=1), duel("hard", seed=2)
    assert (first.units(), first.rows()) == (second.units(), second.rows())
    assert first.run(30).units(2) != second.run(30).units(2)


def test_it_leaves_squads_with_standing_orders_where_they_are():
    battle = duel(extra=[spawn("archer", 60, 40, 2, behavior="hold")])
    (sentry,) = battle.ids(2, "archer")
    assert where(battle.run(30).unit(id=sentry)) == (60, 40)


def test_a_garrison_spends_its_starting_stock_then_only_replaces_losses():
    setup = {"starting_resources": {**RICH, "gold": 300}}
    battle = thinking(mission([*camp(1, 12, 18), *camp(2, 78, 18)], painted(90, 44), ai_setups=[setup]), 2)
    settled = battle.run(60).seat(2)["troops"]
    assert settled > 6
    assert battle.run(150).seat(2)["troops"] == settled
    assert all(dist(where(unit), (78, 18)) < 24 for unit in battle.units(2))
    battle.kill(battle.ids(2, "swordsman")[:2])
    battle.until(lambda: battle.seat(2)["troops"] == settled, 120)


@pytest.mark.parametrize(("dial", "interval"), [("easy", 34), ("medium", 25), ("hard", 22), ("very_hard", 19)])
def test_the_authored_dial_sets_how_often_it_thinks(dial, interval):
    assert mission(ai_setups=[{"difficulty": dial}]).match.mind(2).think_ticks == interval


@pytest.mark.parametrize(
    "goal",
    [
        {"type": "eliminate_commanders"},
        {"type": "capture_structures"},
        {"type": "destroy_all_enemies"},
        {"type": "purify_shrine", "zone_id": "barrow"},
        {"type": "accumulate_resources", "resources": {"iron": 90}},
        {"type": "survive_waves"},
    ],
    ids=lambda goal: goal["type"],
)
def test_the_stand_in_plays_for_the_objective(goal):
    battle = mission(
        [*camp(1, 12, 18, soldiers=0), *camp(2, 60, 18, soldiers=1)],
        painted(72, 60),
        {"undead_zones": [{"id": "barrow", "x": 30, "z": 52}], "world_props": [{"type": "iron_ore", "x": 8, "z": 50}]},
        player_setup={"starting_units": [group("swordsman", 20, 16, 26)]},
        ai_setups=[{"waves": [wave(40, 18, archer=2)]}],
        victory_conditions=[goal],
    )
    thinking(battle, 1).until(lambda: battle.match.outcome == "victory", 300)


def test_with_no_barracks_to_grow_from_the_stand_in_attacks_rather_than_waits():
    battle = mission(
        camp(2, 60, 18, soldiers=0),
        painted(72, 40),
        player_setup={"starting_units": [group("swordsman", 6, 10, 18)]},
        victory_conditions=[{"type": "eliminate_commanders"}],
    )
    thinking(battle, 1).until(lambda: battle.match.outcome == "victory", 150)


def test_two_matches_run_side_by_side_and_agree():
    scenario = duel().match.scenario
    first, second = (Match.start(scenario, Launch.of(scenario, "hard", observe=True)) for _ in range(2))
    for _ in range(400):
        first.step()
        second.step()
    assert first.digest() == second.digest()
