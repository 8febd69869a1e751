"""Saving, copies of bundled files, other programs' changes, drafts, and files with faults."""

import json
import os
from pathlib import Path

import pytest

from game.content.scenario import load_scenario, locate
from game.documents.errors import ContentError
from game.editing.appraisal import Question, appraise
from game.editing.drafts import keep_draft, read_draft
from game.editing.opening import open_work
from game.editing.places import without_the_repeat
from game.editing.saving import ChangedOutside, save, stem_of
from game.editing.sheets import Unreadable
from game.editing.work import MAP, MISSION
from game.storage.errors import StorageError
from tests.support.files import write_json, write_map

FIXTURES = Path(__file__).parents[1] / "fixtures"


def renamed(work):
    return work.put(MAP.to("name"), "Changed")


def test_a_bundled_mission_is_copied_under_a_free_id_and_its_map_only_once_that_is_edited(home):
    work = open_work(bundled := locate("first_muster"))
    originals = {sheet.home.path: sheet.data for sheet in work.sheets.values()}
    work, written = save(work, "First muster")
    assert written == [home / "content" / "missions" / "first_muster_2.json"]
    copy = load_scenario("first_muster_2")
    assert copy.id == "first_muster_2" and copy.sources[1].reference.startswith("bundled:")
    assert locate("first_muster") == bundled
    work, written = save(renamed(work))
    assert [path.parent.name for path in written] == ["missions", "maps"]
    assert load_scenario("first_muster_2").map.name == "Changed" and not work.unsaved
    assert all(path.read_bytes() == data for path, data in originals.items())


def test_a_copy_leaves_both_originals_alone(mission, home):
    before = mission.read_bytes()
    _, (copy, battlefield) = save(renamed(open_work(mission)), "../Con: a/b", copy=True)
    assert (copy, battlefield.name) == (home / "content" / "missions" / "con_a_b.json", "con_a_b_map.json")
    assert load_scenario(copy).map.name == "Changed" and load_scenario(mission).map.name == "Ford"
    assert mission.read_bytes() == before and stem_of("CON") == "con_1"


def test_another_programs_change_is_overwritten_only_on_request(mission):
    work = renamed(open_work(mission)).put(MISSION.to("title"), "Mine")
    mission.write_text(theirs := mission.read_text().replace("probe", "assault"))
    with pytest.raises(ChangedOutside, match="another program"):
        save(work)
    assert mission.read_text() == theirs and load_scenario(mission).map.name == "Ford"
    save(work, overwrite=True)
    assert load_scenario(mission).title == "Mine"


def test_a_save_that_fails_leaves_the_file_and_the_work_as_they_were(mission, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    work = renamed(open_work(mission))
    before = work.map.home.path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space"):
        save(work)
    assert work.map.home.path.read_bytes() == before and work.unsaved
    assert [path.name for path in work.map.home.path.parent.iterdir()] == ["sortie_map.json"]


def test_a_draft_gives_the_same_text_back_and_still_knows_what_was_on_disk(mission, tmp_path):
    work = renamed(open_work(mission))
    keep_draft(tmp_path / "draft.json", work)
    restored = read_draft(tmp_path / "draft.json").work()
    assert restored.sources() == work.sources() and restored.map.unsaved and not restored.mission.unsaved
    work.map.home.path.write_text("{}")
    with pytest.raises(ChangedOutside):
        save(restored)


def test_the_first_format_of_draft_opens_and_a_later_or_damaged_one_is_refused(tmp_path):
    work = read_draft(FIXTURES / "draft_1.json").work()
    assert (work.title, work.at(MAP.to("grid", "width")), work.unsaved) == ("Kept", 20, True)
    with pytest.raises(StorageError, match="newer Muster"):
        read_draft(write_json(tmp_path / "later.json", {"muster_draft": 2}))
    with pytest.raises(StorageError, match="damaged"):
        read_draft(write_json(tmp_path / "odd.json", {"muster_draft": 1, "map": 4}))


def appraised(work):
    return appraise(Question(work.sources(), "normal"))


def test_a_file_with_errors_shows_all_that_is_sound(mission):
    work = open_work(mission).put(MAP.to("spawns", 1, "type"), "arhcer").put(MAP.to("spawns", 2, "x"), 900)
    work = work.put(MAP.to("lakes"), "many").put(MISSION.to("events", 0, "trigger", "region"), "nowhere")
    parade, findings = appraised(work.put(MISSION.to("ai_setups", 0, "waves", 0, "archetype"), "horde"))
    assert len(parade.scenario.map.spawns) == 3 and parade.scenario.map.rivers and parade.scenario.mission.regions
    errors = {problem.where for problem in findings.problems if problem.fatal}
    assert errors == {"spawns[1].type", "spawns[2].x", "lakes", "ai_setups[0].waves[0].archetype"}


@pytest.mark.parametrize(
    "content",
    [
        {"grid": {"width": 99999}},
        {"muster_format": 9},
        {"rules": {"troops": 4}, "spawns": [[]]},
        {"tiles": ["..", "x"]},
    ],
)
def test_whatever_its_fault_a_map_shows_something_and_names_it(tmp_path, content):
    parade, findings = appraised(open_work(write_map(tmp_path, content)))
    assert parade.match().view(None).ground.width == 50 and findings.problems[0].fatal


def test_a_mission_whose_map_is_missing_opens_and_is_saved_still_naming_it(mission):
    (mission.parents[1] / "maps" / "sortie_map.json").unlink()
    work = open_work(mission)
    assert "is missing" in work.map.trouble
    assert save(work.put(MISSION.to("title"), "Lost"))[1] == [mission]
    assert json.loads(mission.read_text())["map_path"] == "../maps/sortie_map.json"


def test_text_that_is_not_json_is_mended_a_line_at_a_time(tmp_path):
    (path := tmp_path / "slip.json").write_bytes(b'{\r\n  "name": "A",\r\n  "grid": {"width": 9,}\r\n}')
    with pytest.raises(Unreadable) as slip:
        open_work(path)
    assert (slip.value.line, slip.value.column) == ('"grid": {"width": 9,}', 19)
    work = open_work(path, {path: slip.value.retyped('"grid": {"width": 9}')})
    assert work.unsaved and save(work)[1] == [path]
    assert path.read_bytes() == b'{\r\n  "name": "A",\r\n  "grid": {"width": 9}\r\n}'


def test_a_duplicate_key_is_kept_until_it_is_mended(tmp_path):
    (path := tmp_path / "twice.json").write_text('{"name": "A", "spawns": [], "name": "B"}')
    work = renamed(open_work(path))
    assert work.map.text == '{"name": "A", "spawns": [], "name": "Changed"}'
    _, findings = appraised(work)
    assert without_the_repeat(findings.problems[0], work).map.text == '{"name": "Changed", "spawns": []}'


def test_a_campaign_is_refused_by_name(tmp_path):
    with pytest.raises(ContentError, match="is a campaign"):
        open_work(write_json(tmp_path / "war.json", {"missions": []}))
