"""Undead zones: waking, rising, clearing and purifying."""

import pytest

from game.rules.ruleset import bundled_rules
from tests.support.battles import CONSUL, mission, painted, point, skirmish
from tests.support.files import spawn
from tests.support.rules import TUNING

UNDEAD = 99
ONE = {"units": {"skeleton_swordsman": 1}}
AWAKE = {"awaken_on": ["mission_start"]}
FAR_OFF = [spawn(CONSUL, 2, 2, 1)]


def haunted(zone, spawns=FAR_OFF, **keys):
    return mission(spawns, map_keys={"undead_zones": [point(30, 30) | {"id": "crypt"} | zone]}, **keys)


def kill_the_risen(battle):
    battle.kill(battle.ids(UNDEAD))
    return battle


@pytest.mark.parametrize("owner", [1, 2])
def test_a_zone_sleeps_until_any_seats_troop_enters_and_then_attacks_it(owner):
    battle = haunted({"radius": 5}, [spawn("swordsman", 22, 30, owner), spawn("civilian", 30, 33)]).run(2)
    assert battle.row(UNDEAD, "rising")["arrived"] is None
    battle.order("move", battle.ids(owner), at=(26, 30), owner=owner)
    battle.until(lambda: battle.times_of("attacked"), 6)
    assert battle.row(UNDEAD, "rising")["arrived"] == 4


def test_twin_zones_rise_as_twins_round_shrines_on_their_centres():
    dead = {"units": {"skeleton_swordsman": 2, "skeleton_archer": 1, "grave_priest": 1}}
    centres = [(10.5, 30.5), (38.5, 18.5)]
    zones = [point(*centre) | AWAKE | {"id": f"z{n}", "waves": [dead]} for n, centre in enumerate(centres)]
    battle = mission(FAR_OFF, map_keys={"undead_zones": zones}, preset="hard")
    battle.until(lambda: battle.units(UNDEAD), 2)
    shrines = [(one["x"], one["z"]) for one in battle.match.report()["buildings"] if one["type"] == "shrine"]
    risen = {(one["type"], round(one["x"]), round(one["z"])) for one in battle.units(UNDEAD)}
    assert shrines == centres
    assert len(risen) == 7 + 7
    assert risen == {(kind, 49 - x, 49 - z) for kind, x, z in risen}


def test_a_rising_waits_for_the_last_guardian_and_then_for_the_delay():
    battle = haunted(AWAKE | {"wave_delay": 2, "wave_timeout": 1, "waves": [ONE, ONE | {"trigger": "on_clear"}]}).run(5)
    assert len(battle.times_of("rising")) == 1
    assert kill_the_risen(battle).run(3).times_of("rising")[1] == pytest.approx(7, abs=0.5)
    assert not battle.times_of("zone_cleared")
    assert len(kill_the_risen(battle).run(1).times_of("zone_cleared")) == 1


def test_a_timed_rising_comes_at_its_timeout_or_sooner_on_a_clear():
    timed = ONE | {"trigger": "timed"}
    battle = haunted(AWAKE | {"wave_timeout": 4, "waves": [ONE, timed, timed]}).run(5)
    assert len(battle.units(UNDEAD)) == 2
    assert kill_the_risen(battle).run(2).times_of("rising") == pytest.approx([0, 4, 6.5], abs=0.5)


def test_rule_20_every_rising_is_scaled_from_the_file_and_keeps_its_timing():
    zone = AWAKE | {"wave_timeout": 1, "waves": [{"units": {"skeleton_archer": 3}, "trigger": "timed"}] * 3}
    normal, hard = (haunted(zone, preset=preset).run(3) for preset in ("normal", "hard"))
    assert [(row["index"], row["authored"], row["arrived"]) for row in hard.rows()] == [(at, 3, 5) for at in range(3)]
    assert hard.times_of("rising") == normal.times_of("rising")


def test_a_stored_rising_of_nobody_is_beaten_at_once():
    zones = {"undead_zones": [point(25, 25) | AWAKE | {"waves": [{"units": {"grave_priest": 0}}, {"units": {}}]}]}
    assert mission([spawn("archer", 3, 0, 1)], map_keys=zones, stored=bundled_rules()).run(4).times_of("zone_cleared")


def test_guardians_chase_only_as_far_as_their_leash():
    battle = haunted({"leash_radius": 8, "waves": [ONE]}, [spawn("horse_swordsman", 24, 30, 1)])
    battle.order("move", battle.ids(1), at=(24, 30), queued=True)
    battle.run(1).order("move", battle.ids(1), at=(1, 1))
    assert battle.run(15).all_near(UNDEAD, (30, 30), 2)


def test_a_shrine_cannot_be_taken_while_guardians_live_and_pays_its_taker_once():
    zone = {"clear_reward": {"iron": 70}, "waves": [{"units": {"healer": 1}}]}
    battle = haunted(zone, [spawn("healer", 25 + x, 26, 1) for x in range(5)]).run(TUNING.capture_seconds + 2)
    shrine = battle.building("shrine")
    assert battle.holder_of(shrine) == UNDEAD
    kill_the_risen(battle).run(TUNING.capture_seconds + 4)
    assert (battle.holder_of(shrine), battle.seat(1)["stock"]["iron"]) == (1, 70)
    assert "cannot recruit" in battle.try_order("recruit", target=shrine, what="archer")


def test_razing_the_shrine_ends_its_undead_and_pays_whoever_did_it():
    zone = AWAKE | {"clear_reward": {"iron": 70}, "leash_radius": 1, "waves": [ONE, ONE]}
    battle = haunted(zone, [*FAR_OFF, *(spawn("catapult", 47, 28 + z, 2) for z in range(4))]).run(1)
    battle.order("raze", battle.ids(2), owner=2, target=battle.building("shrine"))
    battle.until(lambda: battle.times_of("zone_purified"), 20)
    assert not battle.run(3).units(UNDEAD)
    assert [battle.seat(owner)["stock"]["iron"] for owner in (1, 2)] == [0, 70]
    assert [row["arrived"] for row in battle.rows(UNDEAD)] == [1, None]


def test_a_sunken_shrine_can_be_taken_too():
    zones = {"undead_zones": [point(5, 0) | {"waves": [{"units": {}}]}]}
    battle = mission([spawn("archer", 3, 0, 1)], painted(9, 1), zones, stored=bundled_rules())
    battle.until(lambda: battle.times_of("zone_purified"), TUNING.capture_seconds + 3)


@pytest.mark.parametrize(
    ("condition", "met_after"),
    [
        ({"type": "survive_undead_wave"}, 1),
        ({"type": "survive_undead_wave", "wave_count": 9}, 2),
        ({"type": "clear_undead_zone"}, 2),
        ({"type": "purify_shrine"}, 3),
    ],
)
@pytest.mark.parametrize("as_mission", [True, False])
def test_undead_objectives_of_missions_and_maps(condition, met_after, as_mission):
    zone, wins = point(30, 30) | AWAKE | {"id": "crypt", "waves": [ONE, ONE]}, [condition | {"zone_id": "crypt"}]
    if as_mission:
        battle = haunted(zone, victory_conditions=wins)
    else:
        battle = skirmish(FAR_OFF, undead_zones=[zone], victory={"type": "undead_zones", "undead_objectives": wins})
    for deed in [kill_the_risen, kill_the_risen, lambda _: battle.raze(battle.building("shrine"))][:met_after]:
        assert battle.run(3).match.outcome is None
        deed(battle)
    assert battle.run(1).match.outcome == "victory"


@pytest.mark.parametrize("counted", [True, False])
def test_shrines_count_as_enemy_structures_only_when_the_mission_says_so(counted):
    battle = haunted(AWAKE, victory_conditions=[], include_ambient_undead=counted).run(2)
    assert (battle.match.outcome, len(battle.units(UNDEAD))) == (None if counted else "victory", 4)
    battle.raze(battle.building("shrine"))
    assert battle.run(1).match.outcome == "victory"


def test_a_lone_seat_wins_by_clearing_every_zone():
    battle = skirmish(FAR_OFF, undead_zones=[point(40, 10) | AWAKE, point(40, 40) | AWAKE | {"owner_id": 98}]).run(2)
    assert kill_the_risen(battle).run(2).match.outcome is None
    battle.kill(battle.ids(98))
    assert battle.run(1).match.outcome == "victory"
