"""What facing, charges and the ground make of a blow."""

import pytest

from game.sim.events import Cause
from tests.support.battles import MIDDLE, RICH, holding, mission, painted, ruled
from tests.support.files import spawn
from tests.support.rules import BUILDINGS, TROOPS, TUNING

BATTLE = TUNING.battle
DUMMY = {"like": "healer", "name": "Dummy", "heal": 0, "health": 10**5, "nerve": 0}
"""It never turns, and stands west of the middle, so it faces east."""
SIDES = {"front": (1, 0), "flank": (0, 1), "rear": (-1, 0)}


def about(kind, factor=1, body="foot"):
    return pytest.approx(TROOPS[kind].damage * getattr(TUNING.counters[TROOPS[kind].weapon], body) * factor, abs=1)


def set_on(kind, side, gap, tiles=None, dummy=(), **keys):
    (dx, dz), rules = SIDES[side], ruled({"dummy": DUMMY | dict(dummy)})
    spawns = [spawn(kind, 15 + dx * gap, MIDDLE + dz * gap, 1), holding("dummy", 15, MIDDLE, 2)]
    battle = mission(spawns, tiles, rules | keys)
    battle.order("attack", [1], target=2)
    return battle


@pytest.mark.parametrize(("side", "cause"), [("front", 0), ("flank", Cause.FLANK), ("rear", Cause.REAR)])
def test_flank_and_rear_cost_more_health_and_more_morale(side, cause):
    battle = set_on("swordsman", side, 1.4, dummy={"health": 1000, "nerve": 1})
    blow = battle.first_blow(1)
    assert (blow.damage, blow.causes) == (about("swordsman", getattr(BATTLE.melee_damage, side)), cause)
    assert 1000 - battle.unit(2)["morale"] == pytest.approx(blow.damage * getattr(BATTLE.melee_shock, side), abs=1)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("kind", ["archer", "ballista"])
def test_a_shield_stops_only_arrows_from_the_front_and_cover_any_missile(kind, side):
    shielded = 0.4 if (kind, side) == ("archer", "front") else 1
    assert set_on(kind, side, 5, dummy={"shield": 0.6}).first_blow(1).damage == about(kind, shielded)
    assert set_on(kind, side, 5, dummy={"cover": 0.75}).first_blow(1).damage == about(kind, 0.25)


@pytest.mark.parametrize(("stance", "factor"), [("hold", BATTLE.steady_front), ("defend", 1)])
def test_foot_that_hold_the_line_take_less_from_the_front(stance, factor):
    battle = mission([spawn("swordsman", 23.8, MIDDLE, 1), spawn("swordsman", 25.2, MIDDLE, 2)])
    battle.order("stance", [2], owner=2, what=stance)
    assert battle.run(1).first_blow(1).damage == about("swordsman", factor)


@pytest.mark.parametrize(("side", "share"), [("front", BATTLE.charge_head_on), ("rear", 1)])
def test_only_the_first_blow_after_a_run_is_a_charge(side, share):
    lancers, arc = "horse_spearman", getattr(BATTLE.melee_damage, side)
    battle = set_on(lancers, side, 13)
    assert battle.first_blow(1).damage == about(lancers, arc * (1 + (TROOPS[lancers].charge - 1) * share))
    assert battle.first_blow(1).damage == set_on(lancers, side, 2.5).first_blow(1).damage == about(lancers, arc)


@pytest.mark.parametrize(("side", "braced"), [("front", True), ("rear", False)])
def test_spears_that_stand_facing_a_charge_turn_it_on_the_horse(side, braced):
    spawns = [spawn("horse_spearman", 15 + 13 * SIDES[side][0], MIDDLE, 1), holding("spearman", 15, MIDDLE, 2)]
    battle = mission(spawns, map_keys=ruled({"spearman": {"turning": 10}}))
    battle.order("attack", [1], target=2)
    blows = battle.blows(5)
    thrust = round(TROOPS["spearman"].damage * TUNING.counters["spear"].cavalry)
    repaid = [blow.damage for blow in blows if Cause.BRACE in blow.causes]
    assert repaid == [pytest.approx(thrust * BATTLE.brace_blow, abs=1)] * braced
    assert any(Cause.CHARGE in blow.causes for blow in blows) != braced


@pytest.mark.parametrize("tile", ["^", "="])
def test_melee_favours_the_higher_and_the_bank_over_the_bridge(tile):
    tiles = painted(50, 50, (tile, *((0, 24) if tile == "^" else (25, 27)), 0, 49))
    battle = mission([spawn("swordsman", 23.8, MIDDLE, 1), spawn("swordsman", 25.2, MIDDLE, 2)], tiles).run(1)
    assert battle.first_blow(1).damage == about(
        "swordsman", BATTLE.downhill * (BATTLE.crossing_exposure if tile == "=" else 1)
    )
    assert battle.first_blow(2).damage == about("swordsman", BATTLE.uphill)


@pytest.mark.parametrize("tile", "^.")
def test_bows_reach_further_from_high_ground(tile):
    gap = TROOPS["archer"].range * (1 + BATTLE.high_range) / 2
    spawns = [holding("archer", 10, MIDDLE, 1), holding("healer", 10 + gap, MIDDLE, 2)]
    assert bool(mission(spawns, painted(50, 50, (tile, 0, 12, 0, 49))).blows(2)) == (tile == "^")


def river(**ford):
    return {
        "rivers": [{"start": [15, -5], "end": [15, 55], "width": 8, "ford": {"speed": 0.5, "exposure": 1.5} | ford}]
    }


def test_a_ford_slows_exposes_and_weakens():
    battle = mission([spawn("swordsman", 15, 5, 1)], map_keys=river())
    battle.order("move", [1], at=(15, 11))
    assert battle.run(4).unit()["z"] - 5 == pytest.approx(2 * TROOPS["swordsman"].speed, rel=0.1)
    assert set_on("archer", "front", 7.5, **river()).first_blow(1).damage == about(
        "archer", 1.5 * BATTLE.wading_missiles
    )
    assert set_on("swordsman", "front", 1.4, **river()).first_blow(1).damage == about(
        "swordsman", 1.5 * BATTLE.wading_damage
    )


def test_cold_water_chills_and_the_chill_passes():
    keys = river(cold=1) | ruled({"dummy": DUMMY}, chill_gain=0.5, chill_fades=40, chill_damage=0.5, chill_speed=0.5)
    battle = mission([spawn("archer", 20, MIDDLE, 1), holding("dummy", 34, MIDDLE, 2)], map_keys=keys).run(3)
    assert battle.world.troops.speed[0] == battle.world.stats.speed[TROOPS["archer"].index] // 2
    battle.order("move", [1], at=(28, MIDDLE))
    assert 0.5 < battle.first_blow(1, 15).damage / TROOPS["archer"].damage < 0.7
    assert battle.run(40).world.troops.chill[0] == 0


WOOD = painted(50, 50, ("f", 13, 17, 20, 30))


def test_forest_hides_a_quiet_squad_from_the_view_from_bows_and_from_towers():
    watchers = [holding("archer", 22.5, MIDDLE, 1), spawn("defense_tower", 24, 20, 1)]
    battle = mission([*watchers, holding("swordsman", 15, MIDDLE, 2)], WOOD, ruled(spotted_within=5)).run(5)
    assert battle.match.view(battle.world.state.owners[1].side).troops.id.tolist() == [1]
    assert battle.unit(2)["health"] == TROOPS["swordsman"].health and battle.try_order("attack", [1], target=2)
    battle.order("move", [1], at=(19, MIDDLE))
    assert battle.run(4).match.view(battle.world.state.owners[1].side).troops.id.tolist() == [1, 2]
    assert battle.unit(2)["health"] < TROOPS["swordsman"].health


def test_a_squad_that_shoots_from_forest_gives_itself_away():
    battle = mission([holding("healer", 22, MIDDLE, 1), holding("archer", 15, MIDDLE, 2)], WOOD).run(2)
    assert battle.match.view(battle.world.state.owners[1].side).troops.id.tolist() == [1, 2]


def test_a_site_beside_a_wood_does_not_give_away_who_hides_there():
    spawns = [spawn("builder", 24, MIDDLE, 1), holding("swordsman", 17, MIDDLE, 2)]
    battle = mission(spawns, WOOD, {"starting_resources": RICH} | ruled(spotted_within=5)).run(2)
    battle.order("build", [1], at=(20, MIDDLE), what="home")


def test_forest_blunts_arrows_but_not_bolts():
    for kind, factor in (("archer", 1 - BATTLE.forest_cover), ("ballista", 1)):
        assert set_on(kind, "front", BATTLE.spotted_within - 1, WOOD).first_blow(1).damage == about(kind, factor)


@pytest.mark.parametrize("shooter", ["ballista", "defense_tower"])
def test_a_shooter_shows_through_the_fog_to_those_that_it_hits(shooter):
    spawns = [holding("healer", 10, MIDDLE, 1), spawn(shooter, 22, MIDDLE, 2), holding("healer", 48, 48, 3)]
    battle = mission(spawns, map_keys=ruled({"healer": {"sight": 5, "health": 10**5}}), ai_setups=[{}, {}]).run(3)
    views = [battle.match.view(battle.world.state.owners[slot].side) for slot in (1, 3)]
    seen = [len(view.troops) + int(view.in_sight.sum()) - 1 for view in views]
    assert seen == [1, 0]


def test_a_ram_ignores_troops_and_breaks_a_wall_on_its_way():
    wall = {"type": "wall_segment", "start": [20, 0], "end": [20, 50], "player_id": 2}
    battle = mission([spawn("battering_ram", 14, MIDDLE, 1), holding("healer", 16, MIDDLE + 2, 2), wall])
    battle.order("attack_move", [1], at=(26, MIDDLE))
    ram = TROOPS["battering_ram"]
    battering = ram.every * BUILDINGS["wall_segment"].health / (ram.damage * TUNING.counters["ram"].building)
    battle.until(lambda: battle.all_near(1, (26, MIDDLE), 1), battering + 12 / ram.speed + 5)
    assert len(battle.times_of("razed")) == 1 and battle.unit(2)["health"] == TROOPS["healer"].health
