"""`forces`, `simulate`, `replay` and `play`."""

import json
import zipfile

import pytest

from game.difficulty import PRESETS, effect_label
from tests.support.files import spawn
from tests.support.sorties import skirmish, sortie


def presets(report):
    return [owner["preset"] for owner in report["owners"]]


@pytest.fixture
def opened(monkeypatch):
    """What each command asked the window to open on."""
    calls = []
    monkeypatch.setattr("game.ui.start.open_window", lambda content, **first: calls.append(first))
    return calls


@pytest.fixture
def remembered(home):
    home.mkdir()
    (home / "settings.ini").write_text("[match]\ndifficulty = hard\n")
    yield
    assert (home / "settings.ini").read_text() == "[match]\ndifficulty = hard\n"


def test_the_report_of_forces(muster, tmp_path, home):
    report = muster("forces", sortie(tmp_path), "--difficulty", " Veteran ", "--json").json
    assert [report[key] for key in ("scenario", "baseline", "seed", "seconds")] == ["sortie", "hard", 1, 0]
    assert [(row["asked"], row["arrived"]) for row in report["ledger"] if row["owner"] == 2] == [(8, 8), (6, None)]
    assert (home / "muster.log").read_text().count("source=") == len(report["ledger"])
    assert report == muster("simulate", sortie(tmp_path), "--difficulty", "hard", "--seconds", 0, "--json").json


def test_seats_on_a_map(muster, tmp_path):
    arguments = "forces", skirmish(tmp_path, seats=3), "--difficulty", "easy", "--seat", "3=brutal", "--json"
    report = muster(*arguments, "--team", "1=4", "--team", "3=4").json
    assert (report["baseline"], presets(report)) == ("normal", [None, "easy", "very_hard"])
    assert [owner["team"] for owner in report["owners"]] == [4, None, 4]
    assert presets(muster(*arguments, "--observe", "--seat", "1=hard").json) == ["hard", "easy", "very_hard"]


def test_tables_fit_and_keep_an_authors_text(muster, tmp_path):
    path = sortie(tmp_path, {"max_troops_per_player": 9}, {"id": "[/bold] :smile:"}, title="[red]Ford[/]")
    table = muster("forces", path).out
    assert all(words in table for words in ("[red]Ford[/]", "[/bold] :smile:", "Brutal", "9 of 10", "over the cap"))
    single, summary = muster("forces", path, "--seat", "2=hard").out, muster("simulate", path, "--seconds", 1).out
    assert "(Hard)" in single and "Brutal" not in single and "[red]Ford[/]" in summary
    assert max(map(len, (table + single + summary).splitlines())) <= 80


def test_forces_draws_a_picture(muster, tmp_path):
    assert muster("forces", skirmish(tmp_path), "--png", tmp_path / "new" / "forces", "--json").json["units"]
    assert (tmp_path / "new" / "forces").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("forces MAP --difficulty nightmare", "easy, normal, hard, brutal"),
        ("forces MAP --seat 1=hard", "human"),
        ("forces MISSION --observe --seat 1=hard", "human"),
        ("forces MAP --seat 7=hard", "unknown owner"),
        ("forces MAP --seat hard", "N=P"),
        ("forces MAP --team 7=1", "unknown owner"),
        ("forces MAP --team 2=red", "whole number"),
        ("forces MISSION --team 2=1", "maps only"),
        ("forces MAP --seed -1", "whole number"),
        ("simulate MAP --seconds -1", "from 0"),
        ("simulate MAP --seconds nan", "from 0"),
        ("simulate MAP --seconds inf", "from 0"),
        ("simulate MAP --save=", "--save"),
        ("simulate MAP --load x", "not both"),
        ("simulate MISSION --idle --observe", "choose one"),
        ("simulate", "SCENARIO"),
        ("ladder MAP --seeds 0", "from 1"),
        ("replay MAP --at 4:75", "such as 4:05"),
        ("replay MAP --at 4:05 --verify", "not allowed with"),
        ("ladder MAP --against the_long_road", "has no mission with"),
        ("ladder MAP --bot novice,wizard", "unknown bot"),
        ("ladder MAP --presets hard,tough", "unknown preset"),
        ("list --content nowhere", "no such folder"),
        ("march", "invalid choice"),
    ],
)
def test_wrong_usage(muster, tmp_path, arguments, words):
    files = {"MAP": skirmish(tmp_path), "MISSION": sortie(tmp_path)}
    ran = muster(*(files.get(word, word) for word in arguments.split()))
    assert (ran.code, ran.out) == (2, "") and words in ran.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("forces two_frods --json", "did you mean 'two_fords'"),
        ("forces MAP --team 1=1 --team 2=1", "same team"),
        ("forces MAP --png FOLDER", "directory"),
        ("ladder MAP --out MAP", "directory"),
        ("simulate --load nothing", "no save named"),
        ("replay MAP --verify", "field.json"),
    ],
)
def test_bad_content_and_unwritable_outputs(muster, tmp_path, arguments, words):
    files = {"MAP": skirmish(tmp_path), "FOLDER": tmp_path}
    ran = muster(*(files.get(word, word) for word in arguments.split()))
    assert (ran.code, ran.out) == (1, "") and words in ran.err


def test_a_resumed_match_equals_an_uninterrupted_one(muster, tmp_path):
    def digest(*arguments):
        return muster("simulate", *arguments, "--json").json["digest"]

    path, whole = sortie(tmp_path), set()
    for idle in ([], ["--idle"]):
        digest(path, "--difficulty", "hard", "--seconds", 3.5, "--save", "part", *idle)
        whole.add(resumed := digest("--load", "part", "--seconds", 4.5, *idle))
        assert resumed == digest(path, "--difficulty", "hard", "--seconds", 8, *idle)
    assert len(whole) == 2
    assert "stand-in" in muster("simulate", "--load", "part", "--seconds", 0).out


def test_a_replay_verifies_until_it_is_changed(muster, tmp_path):
    file, changed = tmp_path / "match.zip", tmp_path / "changed.zip"
    report = muster("simulate", sortie(tmp_path), "--seconds", 6, "--record", file, "--json").json
    assert muster("replay", file, "--verify", "--json").json == report | {"resimulated": True}
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(changed, "w") as copy:
        header = json.loads(source.read("header.json")) | {"difficulty": "hard"}
        for name in source.namelist():
            copy.writestr(name, json.dumps(header) if name == "header.json" else source.read(name))
    ran = muster("replay", changed, "--verify")
    assert ran.code == 1 and "tick 0" in ran.err


def test_a_replay_that_cannot_be_written_does_not_cost_the_save(muster, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("game.storage.outputs.write_atomically", full_disk)
    assert muster("simulate", sortie(tmp_path), "--seconds", 1, "--record", tmp_path / "a", "--save", "kept").code == 1
    assert muster("simulate", "--load", "kept", "--seconds", 0, "--json").json["seconds"] == 1


def test_only_play_on_a_mission_reads_the_remembered_default(muster, tmp_path, opened, remembered):
    mission = sortie(tmp_path)
    for arguments in ([mission], [mission, "--difficulty", "easy"], [skirmish(tmp_path)]):
        assert muster("play", *arguments).code == 0
    assert [call["launch"].baseline for call in opened] == ["hard", "easy", "normal"]
    assert opened[2]["launch"].presets_by_owner == {2: "normal"}
    assert muster("forces", mission, "--json").json["baseline"] == "normal"
    assert muster("simulate", mission, "--seconds", 0, "--json").json["baseline"] == "normal"


def test_play_gives_a_simulated_save_back_to_the_player(muster, tmp_path, opened, remembered):
    muster("simulate", sortie(tmp_path), "--difficulty", "easy", "--seconds", 1, "--save", "bot")
    assert "ignored" in muster("play", "--load", "bot", "--difficulty", "brutal").err
    match = opened[0]["match"]
    assert (match.stand_in, match.launch.stand_in, match.baseline.id) == (False, False, "easy")


@pytest.mark.parametrize("tiles", [["."], ["~" * 30] * 30])
def test_a_map_with_no_room_still_draws_and_runs(muster, tmp_path, tiles):
    edge = len(tiles) - 1
    spawns = [spawn(kind, at, at, seat) for seat, at in ((1, 0), (2, edge)) for kind in ("archer", "barracks")]
    path = skirmish(tmp_path, tiles=tiles, spawns=spawns)
    assert muster("forces", path, "--png", tmp_path / "a.png", "--json").json["units"]
    assert muster("simulate", path, "--seconds", 3, "--json").json["seconds"] > 0


def test_help_shows_the_preset_table(muster):
    for ran in (muster("--help"), muster("forces", "--help")):
        assert ran.code == 0 and all(effect_label(preset.waves) in ran.out for preset in PRESETS)


def test_play_warns_of_an_unknown_default_and_plays_normal(muster, tmp_path, opened, home):
    home.mkdir()
    (home / "settings.ini").write_text("[match]\ndifficulty = nightmare\n[keys]\nstopp = x\n")
    warnings = muster("play", sortie(tmp_path)).err
    assert "nightmare" in warnings and "stopp" in warnings
    assert opened[0]["launch"].baseline == "normal"
