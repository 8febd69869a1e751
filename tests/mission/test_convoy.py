import pytest

from game import Match
from game.content.launch import Launch
from game.documents.errors import ContentError
from game.mission.briefing import current_objective, wave_reports
from game.mission.ending_text import ending_text
from game.playtest.lint import lint
from game.storage.state_checks import check_match
from game.terrain.grid import to_units
from tests.support.battles import CONSUL, group, holding, mission, mission_scenario, painted, point, wave, where
from tests.support.files import spawn

ROUTE = [point(4, 10), point(20, 10) | {"id": "Well", "name": "The Well"}, point(20, 30)]
CONVOY = {"wagons": ["Oil", "Rope", "Nails"], "speed": 2, "wagon_spacing": 4, "wagon_health": 900, "route": ROUTE}
TWO = [{"type": "escort_convoy", "min_count": 2}]
WAGON, FAR_OFF = "supply_wagon", spawn(CONSUL, 2, 47, 1)


def ambush(x=45, z=45, timing=3, at="well", **counts):
    return {"waves": [wave(x, z, timing, {"convoy_checkpoint": at}, **counts or {"civilian": 2})]}


def keys_for(convoy=(), **keys):
    return {"convoy": CONVOY | dict(convoy), "victory_conditions": TWO} | keys


def play(spawns=(FAR_OFF,), convoy=(), **keys):
    return mission(list(spawns), **keys_for(convoy, **keys))


def wagons(battle):
    return [where(unit) for unit in battle.units(1, WAGON)]


def test_wagons_stand_along_the_route_and_keep_to_it_through_water_and_troops_until_delivered():
    battle = play([FAR_OFF, holding("civilian", 15, 10, 2)], tiles=painted(50, 50, ("~", 0, 49, 15, 17)))
    assert wagons(battle) == [(12, 10), (8, 10), (4, 10)]
    assert {unit["health"] for unit in battle.units(1, WAGON)} == {900}
    assert wagons(battle.run(7)) == [(20, 16), (20, 12), (18, 10)]
    assert current_objective(battle.script, 1).progress == "0 of 2 delivered, 3 on the road"
    battle.run(10)
    assert battle.times_of("wagon_delivered") == [14, 16]
    assert (battle.match.outcome, battle.match.seconds) == ("victory", 16)
    assert battle.world.state.owners[1].troops_lost == 0


def test_wagons_take_no_orders_and_a_mixed_order_leaves_them_be():
    battle = play()
    assert "take no orders" in battle.try_order("move", battle.ids(1, WAGON), at=(40, 40))
    battle.order("move", battle.ids(1), at=(40, 40))
    assert wagons(battle.run(1)) == [(14, 10), (10, 10), (6, 10)]


def test_a_ford_slows_the_whole_convoy():
    battle = play(tiles=painted(50, 50, (",", 12, 19, 0, 49))).run(5)
    assert wagons(battle)[2] == (pytest.approx(4 + 10 * 0.55, abs=0.02), 10)


def test_a_checkpoints_wave_is_timed_from_the_first_wagon_and_holds_the_convoy_until_broken():
    battle = play(ai_setups=[ambush()], preset="hard")
    assert wave_reports(battle.script)[0].seconds is None
    battle.run(9)
    assert (battle.times_of("checkpoint"), battle.times_of("wave_landed")) == ([4], [7])
    assert wagons(battle)[0] == (20, 10) and battle.row(2, "wave")["arrived"] == 3
    assert current_objective(battle.script, 1).marker == (to_units(20), to_units(10))
    assert current_objective(battle.script, 1).progress.endswith("3 halted")
    battle.kill(battle.ids(2))
    assert wagons(battle.run(3))[0] == (20, 14)


def test_a_checkpoint_at_the_very_end_holds_up_delivery():
    route = [point(4, 10), point(14, 10) | {"id": "well"}]
    battle = play(convoy={"route": route}, ai_setups=[ambush()]).run(6)
    assert len(wagons(battle)) == 3


def test_the_next_wagon_leads_when_the_first_is_lost():
    battle = play(ai_setups=[ambush()])
    battle.kill(battle.ids(1, WAGON)[:1], by=2)
    battle.run(7)
    assert battle.times_of("checkpoint") == [6] and wagons(battle) == [(20, 10), (16, 10)]
    assert [notice.what for _, notice in battle.heard if notice.kind == "wagon_lost"] == ["Oil"]


def test_an_ambush_goes_for_the_wagons_and_not_the_camp():
    battle = play([FAR_OFF, spawn("barracks", 45, 20, 1)], ai_setups=[ambush(36, 10, 0, horse_swordsman=1)]).run(14)
    assert battle.units(1, WAGON)[0]["health"] < 900


def test_reinforcements_are_the_players_and_neither_scaled_nor_waited_for():
    help_to_come = ambush(24, 6, 1, archer=2)["waves"]
    battle = play(convoy={"reinforcements": help_to_come}, preset="very_hard").run(11)
    assert (battle.row(1, "wave")["arrived"], battle.row(1, "wave")["exempt"]) == (2, "human")
    assert wagons(battle)[0] == (20, 24) and battle.all_near(1, (20, 22), 6, "archer")
    assert wave_reports(battle.script) == []


def test_soldiers_march_beside_the_wagons_until_ordered_off_and_can_be_ordered_back():
    setup = {"starting_units": [group("swordsman", 2, 8, 14), group("archer", 1, 8, 6, behavior="hold")]}
    battle = play(convoy={"speed": 1}, player_setup=setup).run(12)
    assert battle.all_near(1, (20, 10), 6, "swordsman") and where(battle.unit(1, "archer")) == (8, 6)
    assert where(battle.unit(1, CONSUL)) == (2, 47)
    battle.order("stop", battle.ids(1, "swordsman"))
    battle.order("guard", battle.ids(1, "archer"), target=battle.ids(1, WAGON)[0])
    battle.run(12)
    assert battle.all_near(1, (20, 10), 6, "swordsman") and battle.all_near(1, (20, 26), 4, "archer")


@pytest.mark.parametrize("losses", [[{"type": "lose_convoy", "min_count": 2}], []])
def test_too_few_wagons_lose_the_mission_even_if_the_file_does_not_say_so(losses):
    battle = play(defeat_conditions=losses)
    battle.kill(battle.ids(1, WAGON)[:1], by=2)
    assert battle.run(1).match.outcome is None
    battle.kill(battle.ids(1, WAGON)[:1], by=2)
    assert battle.run(1).match.outcome == "defeat"
    assert ending_text(battle.script) == "Fewer than 2 wagons are left."


def test_an_optional_convoy_decides_nothing_and_its_waves_come_without_it():
    spawns, wins = [FAR_OFF, holding("archer", 4, 47, 1)], [{"type": "survive_waves"}]
    battle = play(spawns, victory_conditions=wins, optional_objectives=TWO, ai_setups=[ambush()])
    battle.kill(battle.ids(1, WAGON), by=2)
    assert battle.run(12).times_of("wave_landed") == [11] and battle.match.outcome is None


def test_an_event_can_wait_for_a_checkpoint():
    battle = play(events=[{"trigger": {"type": "checkpoint_reached", "checkpoint": "well"}}]).run(5)
    assert battle.match.report()["events"][0]["fired"] == [4]
    with pytest.raises(ContentError, match="unknown checkpoint 'wel'"):
        play(events=[{"trigger": {"type": "checkpoint_reached", "checkpoint": "wel"}}])


def test_the_stand_in_beats_an_ambush_and_a_match_resumed_in_it_plays_on_the_same():
    setup = {"starting_units": [group("swordsman", 4, 8, 14)]}
    scenario = mission_scenario(**keys_for(player_setup=setup, ai_setups=[ambush(34, 10, archer=2)]))
    match = Match.start(scenario, Launch.of(scenario, stand_in=True))
    match.run(12)
    resumed = Match.restore(scenario, match.launch, match.world.ground, match.snapshot())
    check_match(resumed)
    for each in (match, resumed):
        each.run(90)
    assert match.outcome == "victory" and match.digest() == resumed.digest()


@pytest.mark.parametrize(
    ("keys", "where", "cause"),
    [
        ({"ai_setups": [ambush(at="wel")]}, "ai_setups[0].waves[0].convoy_checkpoint", "Did you mean 'Well'"),
        ({"tiles": painted(50, 50, ("~", 0, 49, 15, 17))}, "convoy.route[1]", "cannot be walked at (20, 15)"),
        ({"convoy": {"wagons": ["Oil"]}}, "victory_conditions[0]", "the convoy has 1"),
        ({"convoy": {"wagon_spacing": 20}}, "convoy.route", "delivered at once"),
        ({"convoy": {"route": [*ROUTE, [20, 90]]}}, "convoy.route[3]", "off the map"),
        ({"defeat_conditions": [{"type": "time_limit", "duration": 10}]}, "convoy.speed", "needs 0:14"),
    ],
)
def test_check_names_a_convoy_that_will_not_run_as_meant(keys, where, cause):
    found = [each for each in lint(mission_scenario([FAR_OFF], **keys_for(**keys))) if each.where == where]
    assert len(found) == 1 and cause in found[0].cause


@pytest.mark.parametrize(
    "keys", [{"wagons": []}, {"wagons": ["Oil"] * 101}, {"route": ROUTE[:1]}, {"route": ROUTE * 1700}]
)
def test_a_convoy_with_too_few_or_too_many_wagons_or_points_is_refused(keys):
    with pytest.raises(ContentError, match="convoy"):
        play(convoy=keys)
