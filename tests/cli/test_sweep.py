import json
import os
import random
import re
from contextlib import contextmanager

import pytest

from game import load_scenario
from game.lab.playing.bouts import Measures, Result
from game.lab.playing.runner import Runner
from tests.support.files import write_campaign
from tests.support.sorties import group, skirmish, sortie

STRENGTH = "ai_setups[0].waves[0].strength"
COUNT = "ai_setups[0].starting_units[0].count"


def material(bout):
    return float(bout.preset.troops)


def enemy(bout):
    return json.loads(bout.sources[0].text)["ai_setups"][0]


def strength(bout):
    return enemy(bout)["waves"][0]["strength"]


def by_chance(bout):
    return random.Random(bout.launch.seed).random() < 1 / (1 + (material(bout) / 1.6) ** 10)


class Referee:
    """Stands for the workers. `rule` says of a bout whether it is won, or gives its outcome, or None for a failure."""

    def __init__(self):
        self.rule, self.order, self.bouts = by_chance, list, []

    def play(self, bouts):
        for bout in self.order(bouts):
            said = self.rule(bout)
            self.bouts.append(bout)
            outcome = {True: "victory", False: "defeat"}.get(said, said)
            yield Result(bout, Measures(outcome, 60, 0, 0, 0)) if outcome else Result(bout, None, error="Boom")


@pytest.fixture
def referee(monkeypatch):
    workers = Referee()

    @contextmanager
    def runner(options):
        yield Runner(options.jobs, workers=workers)

    monkeypatch.setattr("game.cli.sweep.chosen_runner", runner)
    return workers


@pytest.fixture
def mission(tmp_path):
    return sortie(tmp_path)


def test_real_matches_find_the_time_that_the_limit_allows(muster, tmp_path):
    path = sortie(tmp_path, victory_conditions=[{"type": "survive_duration", "duration": 2}])
    options = ["--values", "1,2,4,5", "--seconds", 3, "--matches", 12, "--confirm", 2, "--jobs", 1, "--json"]
    found = muster("sweep", path, "--vary", "victory_conditions[0].duration", *options).json
    assert (found["verdict"], found["estimate"], found["interval"]) == ("step", 2, [2, 4])
    assert found["confirmed"] == {"matches": 2, "wins": 2, "undecided": 0, "agrees": True}
    assert found["undecided"] == sum(point["matches"] for point in found["points"] if point["value"] > 3) > 0


def test_the_default_sweep_and_its_document(muster, referee, mission):
    found = muster("sweep", mission, "--bot", "expert", "--seed", 7, "--json").json
    assert [found[key] for key in ("scenario", "vary", "bot", "target")] == ["sortie", "material", "expert", 0.5]
    assert found["interval"][0] <= 1.6 <= found["interval"][1] < 1.5 * found["interval"][0]
    assert found["matches"] == sum(point["matches"] for point in found["points"]) == 48
    assert sorted(bout.launch.seed for bout in referee.bouts) == list(range(7, 67))
    assert {bout.launch.bot for bout in referee.bouts} == {"expert"}
    assert {material(bout) for bout in referee.bouts[48:]} == {found["estimate"]}
    assert found["confirmed"]["wins"] == sum(map(by_chance, referee.bouts[48:]))
    page = (load_scenario("two_fords").sources[0].path.parents[1] / "docs" / "command-line.md").read_text("utf-8")
    assert [key for key in (*found, *found["confirmed"], *found["points"][0]) if f"`{key}`" not in page] == []


def test_the_sentence(muster, referee, mission):
    sentence = r"^regular wins half its matches at x1\.\d+ \(95%: 1\.\d+ to 1\.\d+\), between Hard and Brutal$"
    out = muster("sweep", mission).out
    assert re.search(sentence, out, re.MULTILINE) and "Bots are not people" in out


def test_neither_jobs_nor_the_order_of_finishing_changes_the_result(muster, referee, mission):
    first = muster("sweep", mission, "--jobs", 1, "--json").json
    referee.order = reversed
    assert muster("sweep", mission, "--jobs", 7, "--json").json == first


@pytest.mark.parametrize("matches", [1, 3, 9, 14])
def test_no_more_is_played_than_was_asked(muster, referee, mission, matches):
    found = muster("sweep", mission, "--matches", matches, "--confirm", 0, "--json").json
    assert found["matches"] == len(referee.bouts) == matches


def test_on_a_map_allies_and_named_seats_keep_their_presets(muster, referee, tmp_path):
    path = skirmish(tmp_path, seats=4, grid={"width": 50, "height": 24})
    muster("sweep", path, "--team", "1=1", "--team", "2=1", "--seat", "3=easy", "--matches", 1)
    assert referee.bouts[0].launch.presets_by_owner == {2: "normal", 3: "easy", 4: "x0.25"}


@pytest.mark.parametrize(
    ("rule", "verdict", "words"),
    [
        (lambda bout: True, "never_crosses", "is flat and never crosses 50%, staying above"),
        (lambda bout: "undecided", "never_crosses", "counted as not won: 48 matches"),
        (lambda bout: 1 < strength(bout) < 2, "not_monotone", "not monotone; regular wins more often"),
        (lambda bout: bout.launch.seed % 4 < 2, "flat", "the curve is flat"),
    ],
)
def test_with_no_crossing_there_is_no_estimate_and_no_copy(muster, referee, mission, rule, verdict, words):
    referee.rule, copy = rule, mission.with_name("tuned.json")
    ran = muster("sweep", mission, "--vary", STRENGTH, "--write", copy, "--out", mission.parent / "out", "--json")
    found = ran.json
    assert (found["verdict"], found["estimate"], found["interval"], found["written"]) == (verdict, None, None, None)
    assert found["confirmed"]["matches"] == 0 and words in " ".join(found["words"])
    assert not copy.exists() and "no estimate" in ran.err
    assert words in (mission.parent / "out" / "report.html").read_text("utf-8")


def test_a_count_gets_whole_values_and_its_step_is_an_answer(muster, referee, mission):
    referee.rule, copy = lambda bout: enemy(bout)["starting_units"][0]["count"] <= 7, mission.with_name("tuned.json")
    found = muster("sweep", mission, "--vary", COUNT, "--range", "0.5:30", "--write", copy, "--json").json
    assert repr((found["verdict"], found["estimate"], found["interval"])) == "('step', 7, [7, 8])"
    assert {type(point["value"]) for point in found["points"]} == {int}
    assert copy.read_text() == mission.read_text().replace('"count": 5', '"count": 7')


def test_it_says_so_if_fresh_seeds_disagree(muster, referee, mission):
    referee.rule = lambda bout: bout.launch.seed > 48 or by_chance(bout)
    found = muster("sweep", mission, "--json").json
    assert found["confirmed"]["agrees"] is False and "won 12 of 12, which disagrees" in found["words"][1]


def test_a_failed_match_is_no_loss(muster, referee, mission):
    referee.rule = lambda bout: True if bout.launch.seed % 3 else None
    ran = muster("sweep", mission, "--json")
    found = json.loads(ran.out)
    assert (ran.code, found["matches"], found["failed"], len(referee.bouts)) == (1, 32, 16, 48)
    assert sum(point["wins"] for point in found["points"]) == 32 and "Boom" in ran.err


def test_it_gives_up_if_every_match_fails(muster, referee, mission):
    referee.rule, page = lambda bout: None, mission.with_name("page.html")
    assert (muster("sweep", mission, "--out", page).code, len(referee.bouts), page.exists()) == (1, 8, False)


def test_ctrl_c_keeps_what_was_played(muster, referee, mission):
    def rule(bout):
        if len(referee.bouts) == 21:
            raise KeyboardInterrupt
        return strength(bout) < 2

    referee.rule, copy, page = rule, mission.with_name("tuned.json"), mission.with_name("page.html")
    ran = muster("sweep", mission, "--vary", STRENGTH, "--write", copy, "--out", page, "--json")
    found = json.loads(ran.out)
    assert (ran.code, found["matches"], found["complete"], copy.exists()) == (130, 21, False, False)
    assert found["interval"][0] < 2 <= found["interval"][1] and "Stopped early" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--write", "tuned.json"], 2, "--write needs --vary"),
        (["--range", "0.05:2"], 2, "from 0.1 to 8"),
        (["--range", "3:1"], 2, "the lower first"),
        (["--range", "1:inf"], 2, "two numbers"),
        (["--values", "1,1.0"], 2, "different numbers"),
        (["--values", "1,2", "--range", "1:2"], 2, "not allowed with"),
        (["--target", "60"], 2, "such as 0.6 or 60%"),
        (["--vary", COUNT, "--values", "1,2.5"], 2, "is a whole number"),
        (["--vary", COUNT, "--range", "1.2:2.5"], 2, "two different whole numbers"),
        (["--vary", "ai_setups[0].wave_escalation"], 2, "give it a range"),
        (["--vary", STRENGTH, "--range=-1:2"], 1, "must not be negative, but is -1"),
        (["--vary", "ai_setups[0].waves[0].entry_point.x", "--values", "1,2,90"], 1, "off the map"),
        (["--vary", "ai_setups[0].waves[0].strenght"], 1, f"did you mean {STRENGTH}?"),
    ],
)
def test_a_bad_plan_is_refused_before_any_match(muster, referee, mission, options, code, words):
    ran = muster("sweep", mission, *options, "--json")
    assert (ran.code, ran.out, referee.bouts) == (code, "", []) and words in ran.err


@pytest.mark.parametrize("name", ["itself", "another spelling", "symlink", "hard link", "its map", "a stranger"])
def test_the_copy_replaces_no_input_and_no_stranger(muster, referee, mission, name):
    place = {
        "itself": mission,
        "another spelling": mission.parent / "nowhere" / ".." / mission.name,
        "its map": load_scenario(mission).sources[1].path,
    }.get(name, mission.with_name("other.json"))
    if name == "a stranger":
        place.write_text(mission.read_text().replace('"count": 6', '"count": 9'))
        place = place.parent / "nowhere" / ".." / place.name
    elif name.endswith("link"):
        (os.symlink if name == "symlink" else os.link)(mission, place)
    ran = muster("sweep", mission, "--vary", COUNT, "--write", place)
    assert (ran.code, referee.bouts) == (1, []) and "is left as it is" in ran.err


def test_a_second_run_replaces_its_own_copy_and_page_but_no_other_page(muster, referee, mission, tmp_path):
    options = ["--vary", STRENGTH, "--write", tmp_path / "far" / "away" / "tuned.json", "--out", tmp_path / "out"]
    for limit in (1.5, 3):
        referee.rule = lambda bout, limit=limit: strength(bout) <= limit
        found = muster("sweep", mission, *options, "--json").json
        assert load_scenario(found["written"]).mission.ai_setups[0].waves[0].strength == pytest.approx(limit, rel=0.03)
    assert muster("sweep", sortie(tmp_path, stem="other"), "--out", tmp_path / "out").code == 1


def test_a_campaign_is_swept_mission_by_mission(muster, referee, tmp_path):
    sortie(tmp_path, stem="lesson", tutorial=True)
    for stem, count in (("first", 2), ("last", 4)):
        sortie(tmp_path, stem=stem, title=f"<b>{stem}", enemy={"starting_units": [group("swordsman", count, 34, 16)]})
    referee.rule = lambda bout: material(bout) * enemy(bout)["starting_units"][0]["count"] <= 5
    path, page = write_campaign(tmp_path, ["lesson", "first", "last"]), tmp_path / "war.html"
    found = muster("sweep", path, "--out", page, "--json").json
    assert [part["estimate"] for part in found["missions"]] == [
        None,
        *(pytest.approx(at, rel=0.03) for at in (2.5, 1.25)),
    ]
    assert (found["scenario"], found["matches"], found["confirmed"]["matches"], len(referee.bouts)) == (
        "war",
        96,
        24,
        120,
    )
    text = page.read_text("utf-8")
    assert [text.count(f">{name}</text>") for name in ("Easy", "Normal", "Hard", "Brutal")] == [3] * 4
    assert text.count('class="band"') == 2 and "&lt;b&gt;last" in text and "<b>" not in text
