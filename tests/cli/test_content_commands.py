"""`check`, `list`, `schema` and `ladder`."""

import csv
import json

from game.paths import bundled_root
from tests.support.files import spawn, write_campaign, write_map
from tests.support.sorties import skirmish, sortie


def test_check_gives_every_fault_at_once(muster, tmp_path):
    write_map(tmp_path, stem="first", spawns=[spawn("dragon", 1, 1), spawn("archer", 99, 1)])
    (tmp_path / "maps" / "second.json").write_text("{")
    ran = muster("check", tmp_path, tmp_path / "gone.json", "--json")
    assert ran.code == 1 and len(json.loads(ran.out)["errors"]) == ran.err.count("error: ") == 4


def test_warnings_fail_only_a_strict_check(muster, tmp_path):
    path = sortie(tmp_path, enemy={"difficulty": "tough"})
    ran = muster("check", path)
    assert (ran.code, muster("check", "--strict", path).code) == (0, 1) and "warning: " in ran.err
    assert muster("forces", path, "--json").err == ran.err


def test_a_folder_with_no_content_fails(muster, tmp_path):
    assert muster("check", tmp_path).code == 1


def test_bundled_content_passes_a_strict_check(muster):
    ran = muster("check", "--strict", bundled_root() / "maps", bundled_root() / "missions")
    assert (ran.code, ran.err) == (0, "")


def test_added_content_is_listed_beside_bundled_and_found_by_id(muster, tmp_path):
    skirmish(tmp_path)
    write_map(tmp_path, stem="two_fords", grid={"width": -1})
    listed = muster("--content", tmp_path, "list", "--json").json["maps"]
    assert [(each["bundled"], bool(each["error"])) for each in listed if each["id"] == "two_fords"] == [
        (True, False),
        (False, True),
    ]
    assert "broken" in muster("list", "--content", tmp_path).out
    assert muster("forces", "field", "--content", tmp_path, "--json").json["scenario"] == "field"


def test_schemas(muster):
    schemas = muster("schema").json
    assert list(schemas) == ["map", "mission", "campaign", "rules"]
    assert muster("schema", "mission").json == schemas["mission"]
    assert "difficulty_scaling" in schemas["mission"]["$defs"]["AiSetup"]["properties"]
    assert "knight" in schemas["map"]["$defs"]["Spawn"]["properties"]["type"]["anyOf"][0]["enum"]


def test_a_campaigns_ladder_writes_its_files(muster, tmp_path):
    sortie(tmp_path, id="../up")
    sortie(tmp_path, stem="brief", victory_conditions=[{"type": "survive_duration", "duration": 1}])
    campaign, out = write_campaign(tmp_path, ["sortie", "lost", "brief"]), tmp_path / "out"
    options = "--seeds", 2, "--seconds", 3, "--presets", "brutal,hard", "--jobs", 1, "--out", out, "--json"
    ran = muster("ladder", campaign, *options)
    counts = [
        [each[key] for key in ("preset", "matches", "wins", "losses", "undecided")] for each in ran.json["presets"]
    ]
    assert counts == [["hard", 4, 2, 0, 2], ["very_hard", 4, 2, 0, 2]] and "lost is left out" in ran.err
    (regular,) = ran.json["bots"]
    assert all(regular[key] == ran.json[key] for key in ("presets", "steps", "findings", "missions"))
    assert [each["steps"][0]["pairs"] for each in (regular, *regular["missions"])] == [2, 1, 1]
    rows = list(csv.DictReader((out / "results.csv").read_text().splitlines()))
    assert len(rows) == len(list((out / "replays").iterdir())) == 8
    assert muster("replay", out / rows[0]["replay"], "--verify", "--json").json["digest"] == rows[0]["digest"]
    assert "Win rate by mission" in (out / "report.html").read_text(encoding="utf-8")
