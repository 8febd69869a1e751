"""A killed process, a full disk, a read-only folder, and two copies of the game."""

import logging
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from game.storage import tables
from game.storage.database import database_path
from game.storage.errors import StorageError
from game.storage.log import log_path, start_log
from game.storage.recording import Recording
from game.storage.replays import replays_folder
from game.storage.saves import QUICK, list_saves, load_match, save_in_turn, save_match
from game.storage.settings import Settings, save_settings
from tests.support.stored import sql, start

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")

SAVER = """
import sys
from game.storage.saves import load_match, save_match
match = load_match("earlier").match
for turn in range(int(sys.argv[2])):
    save_match(match, f"{sys.argv[1]} {turn % 4}", bytes([turn % 256]) * 200_000)
    print(flush=True)
"""


def saver(prefix, turns):
    command = [sys.executable, "-c", SAVER, prefix, str(turns)]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE)


def assert_all_sound(match):
    assert sql("PRAGMA integrity_check") == [("ok",)]
    assert {load_match(slot.name).match.digest() for slot in list_saves()} == {match.digest()}


def test_being_killed_while_saving_harms_no_save(match):
    save_match(match, "earlier")
    chance = random.Random(1)
    for _ in range(2):
        with saver("later", 10**6) as process:
            process.stdout.readline()
            time.sleep(chance.random() / 20)
            process.kill()
        assert {"earlier", "later 0"} <= {slot.name for slot in list_saves()}
        assert_all_sound(match)


def test_what_a_killed_write_left_is_cleared_once_it_is_stale(match):
    replays_folder().mkdir(parents=True)
    stale, in_use = (replays_folder() / f".muster-{name}.tmp" for name in ("stale", "fresh"))
    stale.touch()
    in_use.touch()
    os.utime(stale, (0, 0))
    kept = Recording(match).keep()
    assert set(replays_folder().iterdir()) == {kept, in_use}


def test_two_copies_save_side_by_side(match):
    save_match(match, "earlier")
    with saver("other", 8) as process:
        process.stdout.readline()
        for turn in range(4):
            save_match(match, f"ours {turn}")
        assert process.wait() == 0
    assert len(list_saves()) == 9
    assert_all_sound(match)


def test_a_copy_that_holds_the_file_too_long_is_named(match, monkeypatch):
    save_in_turn(match, [QUICK])
    monkeypatch.setattr(tables, "PATIENCE_SECONDS", 0.01)
    with closing(sqlite3.connect(database_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="another copy of Muster"):
            save_in_turn(match, [QUICK])
    assert_all_sound(match)


@contextmanager
def files_limited_to(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix
def test_a_write_that_runs_out_of_room_loses_nothing(match):
    save_in_turn(match, [QUICK])
    recording = Recording(match)
    replay = recording.keep().read_bytes()
    with pytest.raises(StorageError, match="the disk is full"), files_limited_to(database_path().stat().st_size):
        save_in_turn(match, [QUICK], bytes(500_000))
    with pytest.raises(StorageError, match="could not be written"), files_limited_to(1000):
        recording.keep()
    assert [file.read_bytes() for file in replays_folder().iterdir()] == [replay]
    assert_all_sound(match)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root acts as another user meanwhile."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@posix
def test_a_read_only_folder_still_loads_and_says_why_it_cannot_save(match, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("MUSTER_HOME", folder)
        save_in_turn(match, [QUICK])
        database_path().chmod(0o644)
        assert_all_sound(match)
        with read_only(Path(folder)):
            with pytest.raises(StorageError, match="read-only"):
                save_match(match, "new")
            with pytest.raises(StorageError, match="Permission denied"):
                Recording(match).keep()
            with pytest.raises(StorageError, match="Permission denied"):
                save_settings({"music_volume": 0}, Settings())
            assert load_match("Quick save").match.digest() == match.digest()


@pytest.fixture
def root_logger(monkeypatch):
    root = logging.getLogger()
    level = root.level
    monkeypatch.setattr(root, "handlers", [])
    yield
    for handler in root.handlers:
        handler.close()
    root.setLevel(level)


def test_the_ledger_reaches_the_log_once(watch, root_logger):
    start_log()
    start_log()
    start(watch)
    assert log_path().read_text().count("owner=2 team=None preset=very_hard source=map") == 1


def test_a_log_that_cannot_be_written_is_silent(watch, home, root_logger, capsys):
    home.write_text("a file where the folder should be")
    start_log()
    start(watch)
    assert capsys.readouterr().err == ""
