"""Rules that a map, a mission or --rules changes."""

import json

import pytest

from game import Launch, Match, load_scenario
from game.documents.errors import ContentError
from game.playtest.schema import schema_of
from game.rules.hints import describe_changes, troop_hint
from game.storage.playback import verify_replay
from game.storage.progress import why_no_credit
from game.storage.recording import Recording
from game.storage.saves import load_match, save_match
from tests.support.battles import RICH, group, map_scenario, mission, skirmish, wave
from tests.support.files import spawn, write_mission
from tests.support.rules import RULES, TROOPS

PELTAST = {"like": "archer", "name": "Peltasts", "range": 9}
PAIR = [spawn("spearman", 5, 5, 1), spawn("spearman", 40, 40, 2)]


def spearman(**changes):
    return {"troops": {"spearman": changes}}


def layered(folder, override):
    battlefield = {"spawns": PAIR, "rules": spearman(health=100, speed=1, damage=1)}
    path = write_mission(folder, battlefield, ai_setups=[{}], rules=spearman(health=200, speed=2))
    (folder / "mine.json").write_text(json.dumps(override))
    return load_scenario(path, rules=folder / "mine.json")


def test_changes_merge_key_by_key_in_the_order_bundled_map_mission_override(tmp_path):
    kind = layered(tmp_path, spearman(health=300, cost={"gold": 1})).rules.troops["spearman"]
    assert (kind.health, kind.speed, kind.damage, kind.range) == (300, 2, 1, TROOPS["spearman"].range)
    assert kind.cost.by_name == TROOPS["spearman"].cost.by_name | {"gold": 1}


def test_two_rulesets_run_side_by_side():
    alone = skirmish(PAIR).run(3).match.digest()
    tough, plain = skirmish(PAIR, rules=spearman(health=1200)), skirmish(PAIR)
    for _ in range(3):
        tough.run(1), plain.run(1)
    assert (tough.unit(1, "spearman")["health"], plain.match.digest()) == (1200, alone)
    assert (tough.match.report()["rules_changed"], plain.match.report()["rules_changed"]) == (
        ["troops.spearman.health"],
        [],
    )


def test_a_value_that_is_restated_is_no_change():
    rules = map_scenario(PAIR, rules=spearman(health=TROOPS["spearman"].health, speed=1)).rules
    assert describe_changes(rules) == [f"troops.spearman.speed: 1 (was {TROOPS['spearman'].speed:g})"]


def test_a_ruleset_is_frozen():
    for change in (
        lambda: setattr(TROOPS["archer"], "health", 1),
        lambda: RULES.troops.update(archer=None),
        lambda: RULES.tuning.counters.pop("bow"),
    ):
        with pytest.raises((ValueError, AttributeError)):
            change()


@pytest.mark.parametrize(
    ("rules", "where"),
    [
        (spearman(health=-5), "rules.troops.spearman.health"),
        (spearman(cost={"gold": "lots"}), "rules.troops.spearman.cost.gold"),
        (spearman(weapon="laser"), "rules.troops.spearman.weapon"),
        (spearman(recruited_at="moon"), "rules.troops.spearman.recruited_at"),
        ({"troops": {"peltast": {"like": "nobody"}}}, "rules.troops.peltast.like"),
        ({"troops": {"a": {"like": "b"}, "b": {"like": "a"}}}, "rules.troops.a.like"),
        ({"tuning": {"capture_seconds": 0}}, "rules.tuning.capture_seconds"),
        ({"buildings": {"home": {"size": [0, 3]}}}, "rules.buildings.home.size"),
        ({"troops": []}, "rules.troops"),
        (7, "rules"),
    ],
)
def test_a_bad_value_is_an_error_with_its_path(rules, where):
    with pytest.raises(ContentError) as raised:
        map_scenario(PAIR, rules=rules)
    assert any(problem.fatal and problem.where.startswith(where) for problem in raised.value.problems), raised.value


@pytest.mark.parametrize(
    ("rules", "nearest"),
    [(spearman(helth=5), "health"), ({"tunning": {}}, "tuning"), ({"troops": {"spearmen": {"health": 5}}}, "spearman")],
)
def test_an_unknown_key_is_a_warning_with_the_nearest_name(rules, nearest):
    scenario = map_scenario(PAIR, rules=rules)
    (warning,) = scenario.warnings
    assert repr(nearest) in warning.cause and not scenario.rules.changed


def test_a_new_type_is_placed_recruited_waved_and_scaled():
    battle = mission(
        [spawn("barracks", 5, 5, 1), *(spawn("peltast", 40, 10 + 2 * row, 2) for row in range(2))],
        map_keys={"rules": {"troops": {"peltast": PELTAST}}, "starting_resources": RICH},
        preset="brutal",
        ai_setups=[{"starting_units": [group("peltast", 1, 45, 30)], "waves": [wave(45, 45, peltast=3)]}],
    )
    battle.order("recruit", target=battle.building("barracks"), what="peltast")
    battle.run(TROOPS["archer"].seconds + 1)
    assert [row["arrived"] for row in battle.rows(2)] == [4, 2, 6]
    assert battle.unit(1, "peltast")["health"] == TROOPS["archer"].health
    assert battle.world.rules.troops["peltast"].looks == "archer"


def test_the_ai_recruits_a_new_type_that_is_a_bargain():
    hoplite = {"like": "swordsman", "name": "Hoplites", "health": 2500}
    camps = [spawn("barracks", 5, 5, 1), spawn("barracks", 44, 44, 2)]
    scenario = map_scenario(camps, starting_resources=RICH, rules={"troops": {"hoplite": hoplite}})
    match = Match.start(scenario)
    match.run(90)
    types = [unit["type"] for unit in match.report()["units"] if unit["owner"] == 2]
    assert types.count("hoplite") > len(types) / 3


def test_hints_follow_the_rules():
    rules = map_scenario(PAIR, rules={"tuning": {"counters": {"spear": {"cavalry": 1, "elephant": 2}}}}).rules
    assert "cavalry" in troop_hint(RULES, TROOPS["spearman"])
    hint = troop_hint(rules, rules.troops["spearman"])
    assert "elephants" in hint and "against cavalry" not in hint


def test_a_save_and_a_replay_carry_their_rules(tmp_path):
    scenario = layered(tmp_path, {"troops": {"peltast": PELTAST, "spearman": {"health": 300}}})
    recording = Recording(Match.start(scenario, Launch.of(scenario, stand_in=True)))
    recording.run(3)
    save_match(recording.match, "mine")
    (tmp_path / "mine.json").unlink()
    resumed, replayed = load_match("mine").match, verify_replay(recording.keep())
    assert replayed.first_difference is None
    assert replayed.match.report() == resumed.report() == recording.match.report()
    assert "troops.peltast.like" in resumed.report()["rules_changed"]


def test_only_an_override_forfeits_a_campaign_win(tmp_path):
    overridden = layered(tmp_path, spearman(health=300))
    save_match(Match.start(overridden), "mine")
    assert "--rules" in why_no_credit(load_match("mine").match)
    assert why_no_credit(Match.start(load_scenario(overridden.sources[0].path))) is None


def test_every_field_of_the_schema_has_a_unit_a_range_and_a_description():
    schema = schema_of("rules")
    fields = [field for model in (schema, *schema["$defs"].values()) for field in model["properties"].values()]
    assert len(fields) > 150
    assert all(field["unit"] and field["range"] and field["description"] for field in fields)
