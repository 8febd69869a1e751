import json
import tempfile
import tracemalloc

import pytest

from game.difficulty import BRUTAL, EASY, NORMAL
from game.mission.director import run_script
from game.sim.economy import treasury
from game.sim.orders import Order
from game.storage import replays
from game.storage.errors import StorageError
from game.storage.playback import DIFFERS, OTHER_PRESETS, OTHER_VERSION, Playback, verify_replay
from game.storage.recording import Recording
from game.storage.replays import delete_replay, list_replays, name_replay, replays_folder
from game.storage.saves import load_match, save_match
from game.storage.settings import Settings, save_settings, settings_path
from game.storage.spool import Spool
from tests.support.stored import march, parts_of, play_with_orders, start, with_header, with_part, write_watch, zipped


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    return play_with_orders(start(write_watch(tmp_path_factory.mktemp("content"))))


@pytest.fixture
def path(recording, tmp_path):
    recording.write(tmp_path / "match.replay")
    return tmp_path / "match.replay"


def test_a_replay_with_orders_verifies(recording, path):
    verified = verify_replay(path)
    assert (verified.first_difference, verified.warnings) == (None, [])
    assert verified.match.report() == recording.match.report()


def test_it_holds_its_presets_snapshots_and_notes(path):
    header = json.loads(parts_of(path.read_bytes())["header.json"])
    assert (header["difficulty"], header["difficulty_by_owner"]) == ("very_hard", {})
    assert [mark["tick"] for mark in header["marks"]] == [0, 300, 350]
    assert [(note.tick, note.text) for note in Playback(path).notes] == [(50, "The <b>left</b> is thin")]


def test_verify_names_the_first_tick_that_differs(path):
    parts = parts_of(path.read_bytes())
    kept = [line for line in parts["orders.jsonl"].splitlines() if not line.startswith(b"[50,")]
    path.write_bytes(zipped(parts | {"orders.jsonl": b"\n".join(kept)}))
    assert verify_replay(path).first_difference == 51


def test_seeking_either_way_gives_what_playing_gave(recording, path):
    playback, digests = Playback(path), {}
    while not playback.finished:
        if playback.match.tick in (0, 50, 51, 300, 301):
            digests[playback.match.tick] = playback.match.digest()
        playback.step()
    digests[350] = recording.match.digest()
    for tick in (301, 50, 51, 350, 0, 300):
        playback.seek(tick)
        assert (playback.match.digest(), playback.finished) == (digests[tick], tick == 350)
    playback.seek(10**9)
    assert (playback.match.tick, playback.warnings) == (350, [])


def test_a_match_taken_over_is_recorded_from_there(path):
    playback = Playback(path)
    playback.seek(310)
    before = playback.match.digest()
    live = Recording(playback.take_over())
    assert live.submit(march(live.match, 20, 20)) is None
    live.run(2)
    assert (playback.match.digest(), live.match.baseline) == (before, BRUTAL)
    assert (Playback(live.keep()).first_tick, verify_replay(live.keep()).first_difference) == (310, None)


def test_a_match_abandoned_before_its_first_tick_verifies(watch):
    recording = Recording(start(watch))
    recording.submit(march(recording.match, 20, 20))
    verified = verify_replay(recording.keep())
    assert (verified.first_difference, verified.match.digest()) == (None, recording.match.digest())


def test_a_decided_match_verifies_to_its_end(match):
    recording = Recording(match)
    recording.submit(Order("resign", 1))
    recording.run(5)
    recording.step()
    verified = verify_replay(recording.keep())
    assert (verified.first_difference, verified.match.outcome) == (None, "defeat")


@pytest.mark.parametrize("change", ["richer", "decided early"])
def test_under_changed_code_it_picks_up_from_each_snapshot(recording, path, monkeypatch, change):
    def other_script(script):
        if script.world.state.tick % 300 == 40:
            treasury.receive(script.world, 1, script.world.state.stock[1] + 1)
            script.state.outcome = "defeat" if change == "decided early" else None
        run_script(script)

    monkeypatch.setattr("game.match.match.run_script", other_script)
    playback = Playback(path)
    while playback.match.tick < 300:
        playback.step()
    assert (playback.first_difference, playback.warnings) == (40, [DIFFERS])
    assert playback.match.digest() == playback.header.marks[1].digest
    while not playback.finished:
        playback.step()
    assert playback.match.digest() == recording.match.digest()


def test_difficulty_comes_from_the_header_alone(path):
    save_settings({"difficulty": EASY}, Settings())
    before = settings_path().read_bytes()
    assert Playback(path).match.baseline == BRUTAL
    path.write_bytes(with_header(path.read_bytes(), without=["difficulty", "difficulty_by_owner"]))
    playback = Playback(path)
    assert (playback.match.baseline, playback.match.presets) == (NORMAL, {2: NORMAL})
    assert (playback.warnings, verify_replay(path).first_difference) == ([OTHER_PRESETS], 0)
    assert settings_path().read_bytes() == before


def test_only_the_oldest_sound_unnamed_replays_make_room(match, monkeypatch):
    monkeypatch.setattr(replays, "MOST_UNNAMED", 2)
    named, damaged = Recording(match).keep(), Recording(match).keep()
    name_replay(named, " ../Mine ")
    damaged.write_bytes(zipped(parts_of(damaged.read_bytes()) | {"ground.bin": b"?"}))
    Recording(match).write(copied := replays_folder() / "from a friend.replay")
    (junk := replays_folder() / "junk.replay").write_text("junk")
    unnamed = [Recording(match).keep() for _ in range(4)]
    listed = list_replays()
    assert [replay.path for replay in listed] == [unnamed[3], unnamed[2], copied, damaged, named, junk]
    assert (listed[4].title, verify_replay(named).first_difference) == ("../Mine", None)
    assert "junk.replay is damaged" in listed[5].problem
    delete_replay(junk)
    assert not junk.exists()


def test_writing_replaces_a_replay_but_no_other_file(recording, path):
    recording.write(path)
    for other in (b"a letter", path.read_bytes()[:-9], with_header(path.read_bytes(), version=99)):
        path.write_bytes(other)
        with pytest.raises(StorageError, match="choose another place"):
            recording.write(path)
        assert path.read_bytes() == other


def test_a_note_past_the_limit_is_refused(match):
    with pytest.raises(StorageError, match="500 characters"):
        Recording(match).pin_note("x" * 501)


def test_what_is_recorded_leaves_memory():
    spool = Spool()
    tracemalloc.start()
    for number in range(200):
        spool.add(bytes([number]) * 30_000)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 300_000
    assert spool.contents() == b"".join(bytes([number]) * 30_000 for number in range(200))


def test_recording_goes_on_without_a_temporary_folder(monkeypatch, tmp_path):
    spool = Spool()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "later"))
    spool.add(b"a" * 100_000)
    (tmp_path / "later").mkdir()
    spool.add(b"b")
    assert spool.contents() == b"a" * 100_000 + b"b"


def test_a_colleagues_replays_stay_though_the_game_named_them(match, monkeypatch, tmp_path, home):
    monkeypatch.setattr(replays, "MOST_UNNAMED", 1)
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "colleague"))
    sent = Recording(match).keep()
    monkeypatch.setenv("MUSTER_HOME", str(home))
    Recording(match).keep()
    (copied := replays_folder() / sent.name).write_bytes(sent.read_bytes())
    latest = [Recording(match).keep() for _ in range(3)][-1]
    assert [(replay.path, replay.passing) for replay in list_replays()] == [(latest, True), (copied, False)]


def test_another_versions_replay_is_checked_but_not_played_again(recording, path, monkeypatch):
    path.write_bytes(with_header(path.read_bytes(), simulation=0))
    monkeypatch.setattr("game.match.match.step", lambda world: setattr(world.state, "tick", world.state.tick + 1))
    verified = verify_replay(path)
    assert (verified.resimulated, verified.first_difference, verified.warnings) == (False, None, [OTHER_VERSION])
    assert verified.match.digest() == recording.match.digest()
    path.write_bytes(with_part(path.read_bytes(), "snapshots/00001.bin", b"garbled"))
    with pytest.raises(StorageError, match="damaged"):
        verify_replay(path)


@pytest.mark.parametrize("room", [10**6, 1])
def test_the_replay_of_a_resumed_match_holds_all_of_it(recording, tmp_path, monkeypatch, room):
    monkeypatch.setattr("game.storage.stored_match.MOST_PAST_IN_A_SAVE", room)
    for x in (12, 16):
        save_match(recording.match, "halfway", past=recording.past())
        loaded = load_match("halfway")
        recording = Recording(loaded.match, loaded.past)
        assert recording.submit(march(recording.match, x, 12)) is None
        recording.run(13)
    recording.write(whole := tmp_path / "whole.replay")
    playback, verified = Playback(whole), verify_replay(whole)
    assert (playback.first_tick, playback.last_tick, len(playback.notes)) == (0, 610, 1)
    assert (verified.resimulated, verified.first_difference) == (True, None)
    assert verified.match.digest() == recording.match.digest()
