import json
import subprocess
import sys
from pathlib import Path

import pytest

from game.difficulty import BRUTAL, EASY, HARD, NORMAL
from game.paths import bundled_root
from game.storage.errors import StorageError
from game.storage.saves import (
    AUTOSAVES,
    QUICK,
    RESCUES,
    delete_save,
    find_save,
    latest_save,
    list_saves,
    load_match,
    note_battle_won,
    save_in_turn,
    save_match,
)
from game.storage.settings import Settings, load_settings, save_settings, settings_path
from game.storage.tables import connect
from tests.support.files import spawn, write_map
from tests.support.stored import FIELD, parts_of, replace_save, sql, start, stored_save, with_header, write_watch


def names():
    return [slot.name for slot in list_saves()]


def test_looking_for_saves_makes_no_file(home):
    assert (list_saves(), latest_save(), find_save("any")) == ([], None, None)
    assert not home.exists()


def test_listing_saves_does_not_import_the_simulation(match):
    save_in_turn(match, [QUICK])
    script = "import sys, game.storage.saves as s; print(s.latest_save().name, 'scipy' in sys.modules)"
    listed = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True)
    assert listed.stdout.split() == [b"Quick", b"save", b"False"]


def test_a_slot_shows_its_thumbnail_scenario_time_and_preset(match):
    save_match(match, "Ford", b"picture")
    slot = latest_save()
    assert (slot.name, slot.kind, slot.thumbnail) == ("Ford", "named", b"picture")
    assert (slot.header.title, slot.header.seconds, slot.header.presets_in_words) == ("Veillée", 3, "Brutal")


def test_a_save_stores_preset_ids(match, watch):
    save_match(match, "a")
    header = json.loads(parts_of(stored_save("a"))["header.json"])
    assert header["match_launch"] == {"difficulty": "very_hard", "difficulty_by_owner": {}, "mission_file": str(watch)}
    assert "brutal" not in json.dumps(header).lower()


def test_a_mixed_skirmish_keeps_each_seats_preset(tmp_path):
    field = write_map(tmp_path, FIELD, spawns=[*FIELD["spawns"], spawn("archer", 40, 4, 3)])
    slot = save_match(start(field, presets={2: "easy", 3: "brutal"}), "mixed")
    assert slot.header.presets_in_words == "Rome II Easy, Rome III Brutal"
    assert load_match("mixed").match.presets == {2: EASY, 3: BRUTAL}


def test_autosaves_rotate_and_leave_other_saves_alone(match):
    save_match(match, "mine")
    assert (save_in_turn(match, [QUICK]).kind, save_in_turn(match, RESCUES).kind) == ("quick", "rescue")
    for _ in range(5):
        match.step()
        assert save_in_turn(match, AUTOSAVES).kind == "auto"
    assert names() == ["Autosave 2", "Autosave 1", "Autosave 3", "Rescue 1", "Quick save", "mine"]
    assert load_match(latest_save().name).match.tick == match.tick


@pytest.mark.parametrize("name", ["'; DROP TABLE saves; --", "../../x", "100%_", "Αννίβας 🐘", "007", "[red]a"])
def test_a_name_is_only_text(match, home, name):
    save_match(match, name)
    assert names() == [name]
    assert load_match(name).match.digest() == match.digest()
    delete_save(name)
    assert names() == []
    assert [file.name for file in home.iterdir()] == ["saves.db"]


def test_names_ignore_case_spaces_and_how_accents_are_typed(match):
    save_match(match, "Gué  Nord")
    save_match(match, " GUE\u0301 nord\x1b\n")
    assert names() == ["GUÉ nord"]
    assert find_save("gué nord").name == "GUÉ nord"


@pytest.mark.parametrize(("name", "cause"), [(" \t", "empty"), ("x" * 81, "80 characters")])
def test_an_impossible_name_is_refused(match, name, cause):
    with pytest.raises(StorageError, match=cause):
        save_match(match, name)


def test_an_unknown_name_lists_the_saves(match):
    save_match(match, "Ford")
    with pytest.raises(StorageError, match=r"no save named “Fjord”.*“Ford”"):
        load_match("Fjord")


def test_a_brutal_save_keeps_its_coming_waves_when_the_mission_is_edited(match, watch, tmp_path):
    save_match(match, "a")
    assert load_match("a").warnings == []
    write_watch(tmp_path, spearmen=40)
    loaded = load_match("a")
    assert [force.asked for force in loaded.match.ledger if force.source == "wave"] == [2, 6]
    assert f"{watch} has been edited" in loaded.warnings[0]


def test_a_deleted_mission_is_named_and_never_swapped_for_a_bundled_one(tmp_path, monkeypatch):
    assert (bundled_root() / "missions" / "hold_the_ford.json").exists()
    path = write_watch(tmp_path, stem="hold_the_ford", id="hold_the_ford")
    monkeypatch.chdir(path.parent)
    save_match(start(path.name), "a")
    monkeypatch.chdir(tmp_path)
    path.unlink()
    loaded = load_match("a")
    assert loaded.warnings == [f"{path} is gone. The match resumes from the copy inside the save."]
    assert loaded.match.scenario.title == "Veillée"


def test_a_bundled_tutorial_resumes_as_itself_in_any_install():
    tutorial = start("first_muster")
    slot = save_match(tutorial, "a")
    assert slot.header.match_launch.mission_file == "bundled:missions/first_muster.json"
    assert all(str(bundled_root()).encode() not in part for part in parts_of(stored_save("a")).values())
    loaded = load_match("a")
    assert (loaded.warnings, loaded.match.script.state.lesson, loaded.match.baseline) == ([], 0, NORMAL)


def test_a_campaign_save_resumes_in_its_campaign(watch):
    save_match(start(watch, campaign="/wars/first.json"), "a")
    assert load_match("a").match.launch.campaign == "/wars/first.json"


def test_a_save_with_no_match_launch_is_normal(watch):
    save_match(start(watch, presets={2: "hard"}), "a")
    replace_save("a", with_header(stored_save("a"), without=["match_launch"]))
    loaded = load_match("a").match
    assert (loaded.baseline, loaded.presets, latest_save().header.presets_in_words) == (NORMAL, {2: NORMAL}, "Normal")


def test_a_load_neither_reads_nor_changes_the_remembered_default(watch):
    save_match(start(watch, "hard"), "a")
    save_settings({"difficulty": BRUTAL}, Settings())
    before = settings_path().read_bytes()
    assert load_match("a").match.baseline == HARD
    assert (settings_path().read_bytes(), load_settings()[0].difficulty) == (before, BRUTAL)


def test_continue_passes_over_a_battle_that_has_since_been_won(watch):
    other, won = start(watch, seed=1), start(watch, seed=2)
    for match, name in ((other, "other"), (won, "early"), (won, "late")):
        save_match(match, name)
    note_battle_won(won.launch)
    assert latest_save().name == "other"
    save_match(won, "a second go")
    assert latest_save().name == "a second go"


def test_saving_and_listing_read_no_more_as_saves_pile_up(match, monkeypatch):
    def work():
        steps = []

        def counting(path):
            database = connect(path)
            database.set_progress_handler(lambda: steps.append(1), 1)
            return database

        with monkeypatch.context() as patched:
            patched.setattr("game.storage.database.connect", counting)
            save_in_turn(match, [QUICK])
            latest_save()
            patched.setattr("game.storage.saves.Archive", None)
            saving = len(steps)
            return saving, len(list_saves())

    def pile_up(first, last):
        sql(
            """WITH RECURSIVE n(i) AS (SELECT ? UNION SELECT i + 1 FROM n WHERE i < ?)
            INSERT INTO saves (key, name, thumbnail, archive) SELECT i, i, thumbnail, archive FROM n, saves
            WHERE name = 'Quick save'""",
            first,
            last,
        )

    save_in_turn(match, [QUICK])
    pile_up(1, 30)
    few, _ = work()
    pile_up(31, 300)
    assert work() == (few, 301)
