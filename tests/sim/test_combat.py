"""Blows, heals, auras, towers, who chases whom, capture, collapse and fog."""

import pytest

from game.sim.fog import has_explored, sees
from game.terrain.grid import to_units
from tests.support.battles import CONSUL, HANNIBAL, MIDDLE, RICH, holding, mission, painted, ruled, where
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TROOPS, TUNING


def loss(battle, kind, owner=2):
    return TROOPS[kind].health - battle.unit(owner, kind)["health"]


def blow(attacker, body="foot", factor=1):
    kind = TROOPS[attacker]
    return pytest.approx(kind.damage * getattr(TUNING.counters[kind.weapon], body) * factor, abs=1)


@pytest.mark.parametrize(
    ("attacker", "victim"),
    [
        ("swordsman", "spearman"),
        ("spearman", "horse_swordsman"),
        ("swordsman", "catapult"),
        ("archer", "elephant"),
        ("catapult", "swordsman"),
    ],
)
def test_a_blow_is_the_types_damage_times_its_counter(attacker, victim):
    gap = min(TROOPS[attacker].range - 0.2, 6)
    pair = [holding(attacker, MIDDLE - gap / 2, MIDDLE, 1), holding(victim, MIDDLE + gap / 2, MIDDLE, 2)]
    assert loss(mission(pair, map_keys=ruled(steady_front=1)).run(0.6), victim) == blow(attacker, TROOPS[victim].body)


@pytest.mark.parametrize("kind", ["swordsman", "archer"])
def test_blows_come_at_the_types_rate_and_only_within_its_range(kind):
    stats = TROOPS[kind]
    near, far = (
        mission([holding(kind, 24, MIDDLE, 1), holding("healer", 24 + stats.range + gap, MIDDLE, 2)])
        for gap in (-0.2, 0.2)
    )
    assert loss(near.run(6), "healer") / stats.damage == pytest.approx(6 / stats.every, abs=1)
    assert loss(far.run(3), "healer") == 0


@pytest.mark.parametrize(
    ("high", "factor"), [((0, 3), TUNING.bow_from_high_ground), ((0, 9), 1), ((5, 9), TUNING.battle.uphill)]
)
def test_bows_are_stronger_from_above_and_weaker_from_below(high, factor):
    battle = mission([holding("archer", 2, 1, 1), holding("healer", 7, 1, 2)], painted(10, 3, ("^", *high, 0, 2)))
    assert battle.first_blow(1).damage == blow("archer", factor=factor)


def test_bows_are_weak_in_melee():
    pair = [holding("archer", 24, MIDDLE, 1), holding("horse_spearman", 25.4, MIDDLE, 2)]
    battle = mission(pair, map_keys=ruled({"horse_spearman": {"shield": 0}})).run(1)
    assert battle.first_blow(1).damage == blow("archer", "cavalry", TUNING.bow_in_melee)


def test_a_healer_walks_to_a_wounded_friend_and_heals_up_to_full():
    battle = mission([spawn("healer", 5, 5, 1), holding("archer", 13, 5, 1), holding("civilian", 45, 45, 2)])
    battle.wound(battle.ids(1, "archer"), TROOPS["archer"].health - TROOPS["healer"].heal - 1)
    battle.until(lambda: loss(battle, "archer", 1) == 1, 4)
    assert loss(battle.run(4), "archer", 1) == 0


def test_a_grave_priest_mends_its_own():
    battle = mission([holding("grave_priest", 5, 5, 2), holding("skeleton_archer", 8, 5, 2)])
    battle.wound(battle.ids(2, "skeleton_archer"), 100)
    priest = TROOPS["grave_priest"]
    assert battle.run(5).unit(2, "skeleton_archer")["health"] - 100 == pytest.approx(
        5 * priest.heal / priest.every, rel=0.2
    )


@pytest.mark.parametrize("inside", [True, False])
def test_each_aura_reaches_friends_within_its_radius(inside):
    def led_by(commander, *others):
        return mission([holding(commander, 20 - TUNING.aura_radius + (3 if inside else -1), 5, 1), *others])

    battle = led_by(CONSUL, holding("archer", 20, 5, 1), holding("healer", 26, 5, 2))
    assert battle.first_blow(2).damage == blow("archer", factor=TUNING.aura_damage if inside else 1)
    battle = led_by("roman_legion_organizer", holding("archer", 20, 5, 1))
    battle.wound(battle.ids(1, "archer"), 100)
    assert battle.run(3).unit(1, "archer")["health"] == 100 + 3 * TUNING.aura_healing * inside
    battle = led_by("roman_field_commander", spawn("archer", 20, 5, 1))
    battle.order("move", battle.ids(1, "archer"), at=(20, 40))
    pace = TROOPS["archer"].speed * (TUNING.aura_speed if inside else 1)
    assert battle.run(1).unit(1, "archer")["z"] - 5 == pytest.approx(pace, rel=0.05)


@pytest.mark.parametrize(
    ("troop", "chases"),
    [
        (spawn("swordsman", 5, 5, 1), True),
        (spawn("swordsman", 5, 5, 0), True),
        (spawn("swordsman", 5, 5, 1, behavior="guard", guard_radius=12), True),
        (spawn("swordsman", 5, 5, 1, behavior="guard", guard_radius=3), False),
        (holding("swordsman", 5, 5, 1), False),
        (spawn(CONSUL, 5, 5, 1), False),
    ],
)
def test_who_answers_an_enemy_in_sight_and_all_end_at_their_posts(troop, chases):
    leashes = ruled(tuning={"idle_leash": 9, "guard_leash": 10, "commander_leash": 4})
    battle = mission([troop, holding("healer", 14, 5, 2)], map_keys=leashes)
    battle.wound(battle.ids(2), 1)
    assert bool(battle.run(12).units(2)) != chases
    assert battle.all_near(troop["player_id"], (5, 5), 0.5)


@pytest.mark.parametrize(("engine", "gap"), [("ballista", 20), ("catapult", 17)])
@pytest.mark.parametrize(
    ("behavior", "answers"), [({}, True), ({"behavior": "guard"}, True), ({"behavior": "hold"}, False)]
)
def test_an_engine_that_shoots_from_beyond_sight_is_charged_by_its_victim_and_his_neighbours(
    engine, gap, behavior, answers
):
    posts = [(30, 20), (32, 22), (34, 36)]
    battle = mission([holding(engine, 30 - gap, 20, 1), *(spawn("swordsman", *post, 2, **behavior) for post in posts)])
    moved = [where(unit) != post for unit, post in zip(battle.run(4).units(2), posts, strict=True)]
    assert moved == [answers, answers, False]
    assert bool(battle.run(16).ids(1, engine)) != answers


@pytest.mark.parametrize(("order", "fights"), [("move", False), ("attack_move", True), ("guard", False)])
def test_only_an_attack_move_stops_to_fight_on_the_way(order, fights):
    battle = mission([spawn("horse_swordsman", 2, 5, 1), holding("healer", 20, 9, 2)])
    battle.order(order, battle.ids(1), at=(40, 5))
    assert bool(battle.run(26).units(2)) != fights
    assert battle.all_near(1, (40, 5), 1)


def test_queued_attacks_take_their_targets_in_order_and_then_hold():
    battle = mission([spawn("horse_swordsman", 10, 5, 1), holding("healer", 13, 5, 2), holding("healer", 2, 5, 2)])
    near, far = battle.ids(2)
    for target in (far, near):
        battle.order("attack", battle.ids(1), target=target, queued=True)
    battle.order("hold", battle.ids(1), queued=True)
    battle.until(lambda: battle.ids(2) == [near], 15)
    assert loss(battle, "healer") == 0
    battle.until(lambda: not battle.ids(2), 15)


def test_an_attack_goes_round_by_the_bridge():
    tiles = painted(24, 24, ("~", 10, 13, 0, 23), ("=", 10, 13, 20, 21))
    battle = mission([spawn("horse_swordsman", 7, 8, 1), holding("healer", 16, 8, 2)], tiles)
    battle.order("attack", battle.ids(1), target=battle.ids(2)[0])
    battle.until(lambda: not battle.units(2), 25)


def test_civilians_flee():
    assert mission([holding("swordsman", 10, 5, 1), spawn("civilian", 14, 5, 2)]).run(3).unit(2)["x"] > 17


def test_a_commander_raises_one_alarm_at_half_health():
    battle = mission([holding(CONSUL, 5, 5, 1), holding("archer", 11, 5, 2)], map_keys=ruled({CONSUL: {"cover": 0}}))
    battle.wound(battle.ids(1), TROOPS[CONSUL].health // 2 + 3 * TROOPS["archer"].damage)
    assert not battle.run(1).times_of("commander_hurt")
    assert len(battle.run(8).times_of("commander_hurt")) == 1


@pytest.mark.parametrize(("owner", "gap", "shoots"), [(1, -1, True), (1, 1, False), (2, -1, False)])
def test_a_tower_shoots_enemies_in_range(owner, gap, shoots):
    tower = BUILDINGS["defense_tower"]
    battle = mission([spawn("defense_tower", 5, 5, owner), holding("spearman", 4.5 + tower.range + gap, 5, 2)]).run(9)
    assert loss(battle, "spearman") / tower.damage == pytest.approx(9 / tower.every * shoots, abs=0.9)


@pytest.mark.parametrize("kind", ["archer", "swordsman", "catapult"])
def test_troops_attack_a_home_unasked_but_a_barracks_only_on_an_order(kind):
    for building in ("home", "barracks"):
        battle = mission([spawn(kind, 7, MIDDLE, 1), spawn(building, 10, MIDDLE, 2)]).run(0.6)
        if building == "barracks":
            assert battle.run(2).world.buildings.health[0] == BUILDINGS[building].health
            battle.order("raze", battle.ids(1), target=0)
            battle.run(0.6)
        assert BUILDINGS[building].health - battle.world.buildings.health[0] == blow(kind, "building")


def siege(attackers, defenders=1):
    """Healers, so that nobody fights."""
    spawns = [holding("healer", 14, 17 + 2 * z, 1) for z in range(attackers)]
    spawns += [holding("healer", 24, 17 + 2 * z, 2) for z in range(defenders)]
    return mission([spawn("barracks", 20, 20, 2), *spawns], map_keys={"starting_resources": RICH})


@pytest.mark.parametrize(("attackers", "holder"), [(int(TUNING.capture_odds), 1), (int(TUNING.capture_odds) - 1, 2)])
def test_a_barracks_is_captured_by_holding_the_odds_for_long_enough(attackers, holder):
    battle = siege(attackers)
    assert battle.run(TUNING.capture_seconds - 1).holder_of(0) == 2
    assert battle.run(2).holder_of(0) == holder


def test_capture_drains_when_the_hold_is_lost():
    battle = siege(1, 0).run(4)
    assert battle.world.buildings.held_for[0] > 0
    battle.order("move", battle.ids(1), at=(2, 17))
    assert battle.run(8).world.buildings.held_for[0] == 0


def test_a_captured_barracks_refunds_its_queue_and_recruits_for_its_taker():
    battle = siege(1, 0).run(TUNING.capture_seconds - 2)
    battle.order("recruit", owner=2, target=0, what="archer")
    battle.run(3).order("recruit", target=0, what="archer")
    assert not any(battle.seat(2)["spent"].values())
    assert battle.run(TROOPS["archer"].seconds + 1).unit(kind="archer")["owner"] == 1


def test_a_nation_collapses_with_its_last_commander_where_the_rules_say_so():
    theirs = [spawn("barracks", 40, 40, 2), spawn("home", 30, 40, 2), spawn("archer", 45, 30, 2)]
    spawns = [*theirs, holding(HANNIBAL, 10, 5, 2), spawn(CONSUL, 45, 45, 2), spawn("archer", 5, 5, 1)]
    battle = mission(spawns, map_keys=ruled(commander_lost_collapses=True))
    battle.kill(battle.ids(2, CONSUL))
    assert (battle.run(1).seat(2)["troops"], battle.holder_of(0)) == (2, 2)
    battle.wound(battle.ids(2, HANNIBAL), 1)
    assert (battle.run(2).seat(2)["troops"], battle.holder_of(0), battle.holder_of(1)) == (0, 0, None)
    assert "out of the battle" in battle.try_order("recruit", owner=2, target=0, what="archer")


def test_sight_is_shared_with_allies_and_ground_stays_explored():
    spawns = [spawn("horse_archer", 5, 5, 1), spawn("archer", 5, 75, 2), spawn("archer", 75, 75, 3)]
    battle = mission(spawns, painted(80, 80), player_setup={"team_id": 1}, ai_setups=[{"team_id": 1}, {}])
    state, sight = battle.world.state, TROOPS["horse_archer"].sight

    def fog(x, z):
        return tuple(bool(ask(state, state.owners[1].side, to_units(x), to_units(z))) for ask in (sees, has_explored))

    assert fog(3 + sight, 5) == fog(5, 70) == (True, True)
    assert fog(8 + sight, 5) == fog(75, 75) == (False, False)
    battle.order("move", battle.ids(1), at=(45, 5))
    assert where(battle.run(12).unit(1)) == pytest.approx((45, 5), abs=0.5)
    assert (fog(5, 5), fog(50, 5)) == ((False, True), (True, True))
