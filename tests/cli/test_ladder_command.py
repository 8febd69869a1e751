import csv
import json
import re
import shlex

import pytest

from game.lab.playing.bouts import play_bout
from tests.support.sorties import doomed, skirmish, sortie

QUICK = "--seeds", 1, "--seconds", 1, "--jobs", 1, "--presets", "normal,hard"
OF_A_BOT = "bot", "presets", "steps", "findings"


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Starting a worker would take longer than these matches do."""
    monkeypatch.setattr("game.lab.playing.pool.Pool.play", lambda self, bouts: (play_bout(bout) for bout in bouts))


def rows_in(folder):
    return list(csv.DictReader((folder / "results.csv").read_text().splitlines()))


def test_each_bot_plays_every_preset_and_the_top_level_is_the_first(muster, tmp_path):
    out = tmp_path / "out"
    report = muster("ladder", sortie(tmp_path), *QUICK, "--bot", " Expert, all,", "--out", out, "--json").json
    assert [each["bot"] for each in report["bots"]] == ["expert", "novice", "regular"]
    assert all(report[key] == report["bots"][0][key] for key in OF_A_BOT)
    assert [[row["matches"] for row in each["presets"]] for each in report["bots"]] == [[1, 1]] * 3
    assert [(row["bot"], row["replay"]) for row in rows_in(out)[::2]] == [
        ("expert", "replays/sortie-expert-normal-1.replay"),
        ("novice", "replays/sortie-novice-normal-1.replay"),
        ("regular", "replays/sortie-normal-1.replay"),
    ]


def test_the_terminal_opens_with_a_grid_and_says_that_bots_are_not_people(muster, tmp_path):
    won = sortie(tmp_path, victory_conditions=[{"type": "survive_duration", "duration": 0.5}])
    out = muster("ladder", won, *QUICK, "--bot", "novice,expert").out
    _, heading, _, novice, expert = (line.split() for line in out.splitlines()[:5])
    assert heading[-2:] == ["Normal", "Hard"] and expert[0] == "expert" and "Bots are not people" in out
    assert novice == ["novice", "100%", "(1/1)", "100%", "(1/1)"]


def test_a_report_says_why_matches_were_lost_and_each_command_opens_that_moment(muster, tmp_path, monkeypatch):
    out, mission = tmp_path / "it's $out", doomed(tmp_path, title="<i>")
    mission.write_text(mission.read_text().replace("The hammer", "<b>[red]"))
    ladder = "ladder", mission, "--seeds", 1, "--presets", "brutal", "--jobs", 1
    text, page = muster(*ladder, "--out", out).out, (out / "report.html").read_text(encoding="utf-8")
    report = muster(*ladder, "--json").json
    ((cause,),) = (each["causes"] for each in report["why_lost"])
    assert "wave 2 of Raiders (<b>[red])" in cause["words"] and cause["words"] in " ".join(text.split())
    assert [each["kind"] for each in report["never_happened"]] == ["zone", "event", "cap", "wave"]
    assert "&lt;b&gt;[red]" in page and "<b>[red]" not in page and "<i>" not in page
    assert report["fingerprint"] in page and page.count("data:image/jpeg") == 1

    opened = []
    monkeypatch.setattr("game.cli.replay.show", lambda options, replay: opened.append(replay.match.seconds) or 0)
    monkeypatch.chdir(out)
    in_terminal = next(line for line in text.splitlines() if "muster replay" in line)
    for command in (in_terminal, re.search(r'class="command"[^>]*>([^<]*)', page)[1]):
        assert muster(*shlex.split(command)[1:]).code == 0
    assert opened == [cause["example"]["seconds"]] * 2
    assert "outside the replay" in muster("replay", rows_in(out)[0]["replay"], "--at", "1:00:00").err


def test_an_old_version_with_another_id_and_fewer_seats(muster, tmp_path):
    new, old, out = skirmish(tmp_path / "new", seats=3), skirmish(tmp_path / "old"), tmp_path / "out"
    old = old.rename(old.with_name("before.json"))
    against = muster("ladder", new, "--against", old, *QUICK, "--seat", "3=easy", "--out", out, "--json").json[
        "against"
    ]
    assert [row["pairs"] for row in against["presets"]] == [1, 1] and "had 1 and 2" in against["notes"][0]
    assert [(row["scenario"], row["version"]) for row in rows_in(out)[::2]] == [("field", "new"), ("before", "old")]
    assert muster("ladder", old, *QUICK, "--out", out).code == 1
    assert muster("ladder", new, *QUICK, "--out", out).code == 0 and len([*(out / "replays").iterdir()]) == 2


def test_old_rules_take_the_place_of_the_new(muster, tmp_path):
    for name, health in (("new", 12), ("old", 11)):
        (tmp_path / f"{name}.json").write_text(json.dumps({"troops": {"archer": {"health": health, "helth": 1}}}))
    rules = "--rules", tmp_path / "new.json", "--against-rules", tmp_path / "old.json"
    ran = muster("ladder", sortie(tmp_path / "content"), *rules, *QUICK)
    assert "rules.troops.archer.health: 12 (was 11)" in ran.out and "old.json: troops.archer.helth" in ran.err


def test_a_file_against_itself_is_played_once(muster, tmp_path):
    ran = muster("ladder", sortie(tmp_path), "--against", sortie(tmp_path), *QUICK, "--json")
    assert "There is no edit" in ran.json["against"]["answer"] and ran.json["complete"] and "of 2 matches" in ran.err
