import csv

from tests.support.sorties import sortie

QUICK = "--seeds", 1, "--seconds", 1, "--jobs", 1, "--presets", "normal,hard"
OF_A_BOT = "bot", "presets", "steps", "findings"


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
