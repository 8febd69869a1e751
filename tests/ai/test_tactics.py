"""The AI uses the rules of battle. It is owner 2, and the player's troops only do as the test says."""

from math import dist
from statistics import median

import pytest

from game.ai.mind import Intent
from game.sim.events import Cause
from game.sim.state import HOLD_LINE
from tests.support.battles import CONSUL, HANNIBAL, RICH, holding, mission, painted, skirmish, wave, where
from tests.support.files import spawn
from tests.support.rules import TROOPS, TUNING

HOME = (78, 22)


def body(kind, count, x, z, owner=2, files=4, **keys):
    return [spawn(kind, x + 1.6 * (at // files), z + 1.6 * (at % files), owner, **keys) for at in range(count)]


def front(*spawns, tiles=None, stock=(), truce=1000, **habits):
    camps = [
        spawn("barracks", 8, 22, 1),
        spawn(CONSUL, 3, 22, 1),
        spawn("barracks", *HOME, 2),
        spawn(HANNIBAL, 83, 22, 2),
    ]
    rules = {"tuning": {"ai": habits}}
    battle = skirmish([*camps, *spawns], tiles or painted(90, 44), starting_resources=dict(stock), rules=rules)
    battle.world.state.owners[2].automatic, battle.match.mind(2).truce_until = True, truce * 10
    return battle


def test_it_draws_up_a_line_with_blades_in_front_facing_the_enemy():
    battle = front(*body("swordsman", 6, 76, 30), *body("archer", 3, 72, 30)).run(25)
    blades, bows = ([unit["x"] for unit in battle.units(2, kind)] for kind in ("swordsman", "archer"))
    assert max(blades) - min(blades) < 1.5 and max(blades) + 0.5 < median(bows) < HOME[0]
    assert all(abs(unit["facing"] - 180) < 10 for unit in battle.units(2, "swordsman"))
    assert (battle.world.troops.stance[battle.world.rows_of(battle.ids(2, "swordsman"))] == HOLD_LINE).all()


def test_it_holds_the_near_end_of_a_crossing():
    tiles = painted(90, 44, ("~", 50, 55, 0, 43), ("=", 50, 55, 21, 23))
    battle = front(*body("spearman", 12, 70, 20), tiles=tiles).run(30)
    assert battle.match.mind(2).intent == Intent.HOLDING_A_LINE
    assert all(unit["x"] > 55 and dist(where(unit), (56, 22)) < 13 for unit in battle.units(2, "spearman"))


def posted(*spawns, **keys):
    """The stand-in, with a stage that marks the near bank of a ford for a minute."""
    stage = {"type": "after_event", "event": "relieved", "target": [46, 22]}
    battle = mission(
        [spawn("barracks", 8, 22, 1), spawn("barracks", *HOME, 2), *body("swordsman", 8, 24, 20, owner=1), *spawns],
        painted(90, 44, (",", 48, 61, 0, 43)),
        stages=[stage],
        events=[{"id": "relieved", "trigger": {"time": 60}}],
        victory_conditions=[{"type": "capture_structures"}],
        **keys,
    )
    battle.world.state.owners[1].automatic = True
    return battle


def test_the_stand_in_holds_the_place_that_a_stage_marks_until_its_event_fires():
    battle = posted().run(55)
    assert all(abs(unit["x"] - 46) < 2 and abs(unit["facing"] - 180) > 170 for unit in battle.units(1))
    assert battle.run(15).match.mind(1).intent != Intent.HOLDING_A_LINE


def test_the_stand_in_leaves_a_convoy_for_its_post():
    convoy = {"wagons": ["Grain"], "route": [[24, 26], [24, 42]], "speed": 0.2}
    battle = posted(convoy=convoy).run(25)
    assert all(unit["x"] > 43 for unit in battle.units(1, "swordsman"))


def test_the_stand_in_does_not_follow_a_stray_squad_off_its_post():
    ambush = {"waves": [wave(56, 22, timing=14, swordsman=3)]}
    battle = posted(*body("spearman", 3, 63, 20, behavior="hold"), ai_setups=[ambush]).run(58)
    assert battle.times_of("routed")
    assert sum(unit["x"] < 48 for unit in battle.units(1)) >= 7


def test_it_sends_horse_round_a_flank():
    ours = body("swordsman", 7, 58, 17, 1, files=7)
    battle = front(*ours, *body("swordsman", 6, 68, 18, files=6), *body("horse_spearman", 3, 73, 20))
    battle.order("attack_move", battle.ids(1, "swordsman"), at=(72, 22))
    horse = battle.ids(2, "horse_spearman")
    charges = [blow.causes for blow in battle.blows(30) if blow.striker in horse and Cause.CHARGE in blow.causes]
    assert any(Cause.REAR in causes for causes in charges)


def test_it_raids_builders_with_horse():
    army = [*body("swordsman", 2, 72, 20), *body("horse_swordsman", 3, 72, 28)]
    battle = front(*army, *body("builder", 2, 24, 24, 1), truce=0)
    battle.until(lambda: battle.match.mind(2).raiders, 10)
    assert set(battle.match.mind(2).raiders) <= set(battle.ids(2, "horse_swordsman"))
    battle.until(lambda: len(battle.ids(1, "builder")) < 2, 40)


def test_it_withdraws_from_a_lost_fight():
    battle = front(*body("swordsman", 4, 42, 20), *body("swordsman", 14, 38.9, 18, 1, files=7))
    battle.until(lambda: battle.match.mind(2).intent == Intent.WITHDRAWING, 10)
    assert battle.run(25).all_near(2, HOME, 16) and len(battle.ids(2, "swordsman")) >= 3


def test_it_brings_siege_to_walls():
    wall = {"type": "wall_segment", "start": [20, 0], "end": [20, 44], "player_id": 1}
    battle = front(wall, *body("swordsman", 8, 28, 20), stock=RICH, siege_share=200, worst_odds=0.1)
    battle.until(lambda: [unit for unit in battle.units(2) if TROOPS[unit["type"]].body == "siege"], 120)
    engines = [unit["id"] for unit in battle.units(2) if TROOPS[unit["type"]].body == "siege"]
    battle.match.mind(2).truce_until = battle.match.mind(2).caution = 0
    battle.until(lambda: any(unit["id"] in engines and unit["x"] < 40 for unit in battle.units(2)), 120)


def test_it_attacks_a_tower_that_shoots_into_its_camp():
    battle = front(spawn("defense_tower", 65, 22, 1), *body("swordsman", 12, 82, 28))
    battle.until(lambda: battle.holder_of(battle.building("defense_tower")) is None, 90)


@pytest.mark.parametrize("engine", ["catapult", "ballista"])
@pytest.mark.parametrize("shelled", [(76, 17), (70, 8)], ids=["by its barracks", "at the edge of its camp"])
def test_it_turns_out_against_shelling(engine, shelled):
    x, z = shelled
    battle = front(
        spawn("home", x, z, 2), holding(engine, x + 1 - TROOPS[engine].range, z, 1), *body("swordsman", 6, 82, 28)
    )
    battle.until(lambda: not battle.ids(1, engine), 45)


def test_it_refills_worn_squads():
    battle = front(*body("swordsman", 4, 72, 20), stock=RICH)
    worn = battle.ids(2, "swordsman")
    battle.wound(worn, TROOPS["swordsman"].health // 2)
    battle.run(TUNING.battle.refill_seconds)
    assert {battle.unit(id=each)["health"] for each in worn} == {TROOPS["swordsman"].health}


def test_it_buys_an_upgrade_once_its_army_is_large():
    battle = front(spawn("forge", 84, 12, 2), *body("swordsman", 6, 72, 20), stock=RICH, upgrades_from=6)
    battle.until(lambda: battle.world.state.owners[2].upgrading, 10)


def test_it_calls_a_rally_when_its_squads_are_shaken():
    battle = front(*body("swordsman", 5, 74, 26), *body("swordsman", 5, 70, 26, 1)).run(3)
    assert not battle.times_of("ability")
    battle.dishearten(battle.ids(2, "swordsman"), TUNING.battle.wavers_below - 1)
    battle.until(lambda: battle.times_of("ability"), 8)
