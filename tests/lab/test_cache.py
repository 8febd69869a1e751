"""The cache of results: what counts as the same match, and what becomes of a file that cannot be trusted."""

import io
import json
import os
import shutil
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from game.content.scenario import Source, load_scenario
from game.difficulty import HARD, NORMAL
from game.lab.playing import build
from game.lab.playing.bouts import Bout, launches, play_bout
from game.lab.playing.cache import Cache
from game.lab.playing.runner import Runner
from game.lab.playing.shelf import Shelf
from game.paths import bundled_root
from game.storage.playback import verify_replay
from tests.support.lab import InThisProcess
from tests.support.sorties import skirmish, sortie


def bout_of(path, preset=NORMAL, rules=None, **keys):
    scenario = load_scenario(path, rules=rules)
    return Bout(scenario.sources, preset, launches(scenario, preset, [1])[0], 1, scenario.override, **keys)


def run(*bouts):
    """The results, and how many of them were recalled."""
    with closing(Runner(1, Cache(pytest.fail), InThisProcess())) as runner:
        return list(runner.play(bouts)), runner.recalled


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Stands in for the files of this Muster, so that they can be edited."""
    for name in ("game/sim/step.py", "game/ui/app.py", "game/difficulty.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"one\ntwo\n")
    shutil.copytree(bundled_root() / "assets" / "rules", tmp_path / "assets" / "rules")
    monkeypatch.setattr(build.game, "__file__", str(tmp_path / "game" / "__init__.py"))
    monkeypatch.setattr(build, "bundled_root", lambda: tmp_path)
    return tmp_path


def test_a_second_run_recalls_exactly_what_was_played(tmp_path):
    bout = replace(bout_of(sortie(tmp_path)), seconds=25)
    (first, none), (second, one) = run(bout), run(replace(bout, seconds=25.0))
    assert (none, one) == (0, 1) and first == second == [play_bout(bout)]
    assert repr(first[0].measures) == repr(second[0].measures)


def test_whatever_can_change_a_match_makes_it_a_new_one(tmp_path):
    mission = sortie(tmp_path)
    bout, cache = bout_of(mission), Cache(pytest.fail)
    cache.keep(play_bout(bout))
    own, its_map = bout.sources
    choices = [{"seed": 2}, {"bot": "expert"}, {"stand_in": False}, {"baseline": "hard"}]
    others = [
        replace(bout, sources=(replace(own, text=own.text + " "), its_map)),
        replace(bout, sources=(own, replace(its_map, text=its_map.text + " "))),
        replace(bout, override=Source("rules.json", "{}")),
        replace(bout, seconds=1.5),
        bout_of(mission, HARD),
        replace(bout, launch=launches(load_scenario(mission), NORMAL, [1], {2: "easy"})[0]),
        *(replace(bout, launch=bout.launch.model_copy(update=choice)) for choice in choices),
    ]
    assert cache.recall(bout) and not any(map(cache.recall, others))


@pytest.mark.parametrize(
    ("edited", "recalled"),
    [("game/sim/step.py", 0), ("game/difficulty.py", 0), ("assets/rules/troops.json", 0), ("game/ui/app.py", 1)],
)
def test_an_edit_to_muster_itself_counts_if_it_could_change_play(install, edited, recalled):
    run(bout := bout_of(sortie(install)))
    (install / edited).write_text("edited")
    assert run(bout)[1] == recalled


def test_line_endings_make_no_other_build(install):
    before = build.Build.on_disk()
    (install / "game/sim/step.py").write_bytes(b"one\r\ntwo\r\n")
    assert build.Build.on_disk() == before


def test_nothing_is_kept_once_muster_has_been_edited_under_a_run(install):
    bout, cache = bout_of(sortie(install)), Cache(pytest.fail)
    os.utime(install / "game/sim/step.py", (1, 1))
    cache.keep(play_bout(bout))
    assert cache.recall(bout) is None


def test_a_failure_is_not_kept(tmp_path):
    broken = replace(bout_of(sortie(tmp_path)), override=Source("rules.json", "not JSON"))
    assert run(broken)[0][0].error and run(broken)[1] == 0


def contents(replay):
    with zipfile.ZipFile(io.BytesIO(replay.read_bytes())) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return parts | {"header.json": json.loads(parts["header.json"]) | {"written_at": 0}}


@pytest.mark.parametrize("write", [sortie, skirmish])
def test_files_that_were_moved_and_renamed_get_the_replay_that_playing_would_give(tmp_path, write):
    first = write(tmp_path / "a")
    (tmp_path / "a" / "rules.json").write_text('{"troops": {"spearman": {"health": 77}}}')
    run(bout_of(first, HARD, tmp_path / "a" / "rules.json", replay=tmp_path / "first.replay"))
    (tmp_path / "a").rename(tmp_path / "b")
    moved = tmp_path / "b" / first.relative_to(tmp_path / "a")
    bout = bout_of(moved.rename(moved.with_name("other.json")), HARD, tmp_path / "b" / "rules.json")

    (recalled,), count = run(replace(bout, replay=tmp_path / "recalled.replay"))
    played = play_bout(replace(bout, replay=tmp_path / "played.replay"))
    assert count == 1 and replace(recalled, bout=bout) == replace(played, bout=bout) == play_bout(bout)
    assert contents(tmp_path / "recalled.replay") == contents(tmp_path / "played.replay")
    assert verify_replay(tmp_path / "recalled.replay").first_difference is None


def test_a_match_that_was_not_recorded_is_played_again_for_its_replay(tmp_path):
    run(bout := bout_of(sortie(tmp_path)))
    assert run(replace(bout, replay=tmp_path / "new.replay"))[1] == 0 and (tmp_path / "new.replay").exists()


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def shelf(tmp_path, warnings, monkeypatch):
    """Opens the same shelf anew."""
    monkeypatch.setattr("game.lab.playing.shelf.BUSY_SECONDS", 0.01)
    return lambda: Shelf(tmp_path / "cache" / "shelf.db", 200_000, warnings.append)


def test_those_used_longest_ago_make_room(shelf, tmp_path):
    kept = shelf()
    for number in range(40):
        kept.put(str(number), bytes(20_000))
        assert kept.get("0")
    assert kept.get("39") and not kept.get("1")
    assert 100_000 < (tmp_path / "cache" / "shelf.db").stat().st_size <= 200_000


def test_a_changed_digit_is_a_miss(shelf, tmp_path):
    shelf().put("key", b'{"troops_lost": 17}')
    file = tmp_path / "cache" / "shelf.db"
    file.write_bytes(file.read_bytes().replace(b": 17}", b": 18}"))
    assert shelf().get("key") is None


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"checksum BLOB", b"checksun BLOB"),
        lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"),
    ],
)
def test_a_damaged_file_starts_afresh(shelf, tmp_path, warnings, damage):
    shelf().put("old", b"old")
    file = tmp_path / "cache" / "shelf.db"
    file.write_bytes(damage(file.read_bytes()))
    again = shelf()
    assert again.get("old") is None
    again.put("new", b"new")
    assert shelf().get("new") == b"new" and len(warnings) == 1 and "damaged" in warnings[0]


@pytest.mark.parametrize("trouble", ["query_only = ON", "max_page_count = 1"])
def test_a_read_only_or_full_file_is_still_read(shelf, warnings, trouble):
    kept = shelf()
    kept.put("old", b"old")
    kept._database().execute(f"PRAGMA {trouble}")
    kept.put("new", bytes(50_000))
    kept.put("newer", bytes(50_000))
    assert (kept.get("old"), kept.get("new"), len(warnings)) == (b"old", None, 1)


def test_a_locked_file_or_a_folder_that_cannot_be_made_is_done_without(shelf, tmp_path, warnings):
    shelf().put("old", b"old")
    with closing(sqlite3.connect(tmp_path / "cache" / "shelf.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert shelf().get("old") is None
    assert shelf().get("old") == b"old"
    blocked = Shelf(tmp_path / "cache" / "shelf.db" / "inside" / "shelf.db", 200_000, warnings.append)
    blocked.put("new", b"new")
    assert blocked.get("new") is None and len(warnings) == 2


def test_two_runs_at_once_keep_all_that_each_played(tmp_path, warnings):
    def fill(name):
        with closing(Shelf(tmp_path / "shelf.db", 10**6, warnings.append)) as own:
            for number in range(50):
                own.put(f"{name}{number}", name.encode())

    with ThreadPoolExecutor() as threads:
        list(threads.map(fill, "ab"))
    after = Shelf(tmp_path / "shelf.db", 10**6, warnings.append)
    assert all(after.get(f"{name}{number}") == name.encode() for name in "ab" for number in range(50))
    assert not warnings
