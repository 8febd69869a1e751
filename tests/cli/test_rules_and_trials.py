import json

import pytest

from tests.support.sorties import sortie

CHANGED = ["troops.spearman.cost.gold", "troops.spearman.health"]


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps({"troops": {"spearman": {"health": 1200, "cost": {"gold": 60}}}}))
    return path


@pytest.mark.parametrize(
    "command",
    [
        ["forces"],
        ["simulate", "--seconds", 1],
        ["ladder", "--seeds", 1, "--seconds", 1, "--jobs", 1, "--presets", "easy"],
    ],
)
def test_each_command_takes_rules_and_lists_them(muster, tmp_path, rules, command):
    arguments = command[0], sortie(tmp_path / "content"), *command[1:], "--rules", rules
    assert muster(*arguments, "--json").json["rules_changed"] == CHANGED
    assert "troops.spearman.health: 1200 (was " in muster(*arguments).out


def test_check_judges_a_file_of_rules_alone_or_over_a_mission(muster, tmp_path, rules):
    path = sortie(tmp_path / "content")
    assert muster("check", rules, "--strict").code == muster("check", path, "--rules", rules, "--strict").code == 0
    rules.write_text('{"troops": {"spearman": {"health": 0}}}')
    for ran in (muster("check", rules), muster("check", path, "--rules", rules), muster("--rules", rules)):
        assert ran.code == 1 and "mine.json: troops.spearman.health" in ran.err


def test_a_ladder_orders_trials_among_presets_and_writes_their_replays(muster, tmp_path):
    options = (
        "--presets",
        "hard,x1.5/1/1.25,normal",
        "--seeds",
        1,
        "--seconds",
        1,
        "--jobs",
        1,
        "--out",
        tmp_path / "out",
    )
    report = muster("ladder", sortie(tmp_path / "content"), *options, "--json").json
    assert [row["preset"] for row in report["presets"]] == ["normal", "x1.5/1/1.25", "hard"]
    assert len([*(tmp_path / "out" / "replays").iterdir()]) == 3


@pytest.mark.parametrize("option", [("--difficulty", "x9"), ("--seat", "2=x1/2"), ("--difficulty", "x1,5")])
def test_a_bad_trial_is_a_usage_error(muster, tmp_path, option):
    ran = muster("forces", sortie(tmp_path), *option)
    assert ran.code == 2 and "trial" in ran.err


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"troop": {}}, "troop: unknown key 'troop' is ignored; did you mean 'troops'?"),
        ({"troops": {"archer": {"health": 1e30}}}, "troops.archer.health: 1e+30 is far too large"),
        ({"tuning": {"default_rising": []}}, "tuning.default_rising: needs 1 or more entries"),
        ({"troops": {"archer": {"weapon": ""}}}, "or set damage to 0"),
    ],
)
def test_check_words_a_slip_in_a_file_of_rules_plainly(muster, rules, written, words):
    rules.write_text(json.dumps(written))
    ran = muster("check", rules, "--strict")
    assert ran.code == 1 and words in ran.err and len(ran.err.splitlines()) == 1
