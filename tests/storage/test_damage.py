"""Files that are cut, garbled, forged, oversized or from a newer version."""

import random
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest

from game.storage.database import database_path
from game.storage.errors import StorageError
from game.storage.notices import hearing_notices
from game.storage.playback import Playback, verify_replay
from game.storage.recording import Recording
from game.storage.saves import QUICK, list_saves, load_match, save_in_turn, save_match
from tests.support.stored import (
    march,
    parts_of,
    replace_save,
    sql,
    stored_save,
    with_header,
    with_part,
    with_snapshot,
    zipped,
)

SNAPSHOT = "snapshots/00000.bin"


@pytest.fixture
def save(match):
    save_match(match, "a")
    return stored_save("a")


def refusal(data):
    replace_save("a", data)
    with pytest.raises(StorageError) as raised:
        load_match("a")
    assert stored_save("a") == data
    return str(raised.value)


@pytest.mark.parametrize(
    "groups", [{1: [[], 999]}, {1: [[], [0, 999]]}, {1: [[], -1]}, {10: [[1], None]}, {1: [[2**70], None]}]
)
def test_an_impossible_control_group_is_refused(save, groups):
    assert "group" in refusal(with_header(save, control_groups=groups))


def garbled(data, chance):
    at = chance.randrange(len(data))
    return data[:at] + (chance.randbytes(3) + data[at + 3 :] if chance.random() < 0.8 else b"")


def test_a_garbled_replay_is_refused_or_unharmed(match, tmp_path):
    recording, path, chance, refused = Recording(match), tmp_path / "a.replay", random.Random(1), 0
    recording.submit(march(match, 5, 5))
    recording.run(1)
    recording.write(path)
    data = path.read_bytes()
    for _ in range(120):
        path.write_bytes(garbled(data, chance))
        try:
            assert verify_replay(path).match.digest() == match.digest()
        except StorageError as error:
            assert str(error).startswith(f"The replay {path} is damaged: ")
            refused += 1
    assert refused > 100


def set_aside(home):
    return [path.read_bytes() for path in home.glob("saves-damaged-*.db")]


def test_a_garbled_database_gives_a_message_or_the_save_and_is_never_lost(match, save, home):
    data, chance, refused = database_path().read_bytes(), random.Random(2), 0
    for _ in range(40):
        database_path().write_bytes(damaged := garbled(data, chance))
        try:
            list_saves()
            assert load_match("a").match.digest() == match.digest()
        except StorageError:
            refused += 1
        assert damaged in (database_path().read_bytes(), *set_aside(home))
    assert refused


@pytest.mark.parametrize("damage", [lambda data: data[:1], lambda data: data[:9000], lambda data: b"letter" * 999])
@pytest.mark.parametrize("first", [lambda match: list_saves(), lambda match: save_match(match, "b")])
def test_a_ruined_database_is_set_aside_and_saving_goes_on(match, save, damage, first, home):
    database_path().write_bytes(damaged := damage(database_path().read_bytes()))
    heard = []
    with hearing_notices(heard.append):
        first(match)
        save_match(match, "b")
    assert set_aside(home) == [damaged]
    assert len(heard) == 1 and "saves-damaged-1.db" in heard[0]
    assert load_match("b").match.digest() == match.digest()


@pytest.mark.parametrize("share", [0.7, 0.85, 0.97])
def test_a_truncated_database_gives_up_every_save_that_is_whole(match, share):
    for number in range(12):
        save_match(match, f"save {number}")
    sql("INSERT INTO progress VALUES ('war', 'ford', 'hard')")
    whole = database_path().read_bytes()
    database_path().write_bytes(whole[: int(len(whole) * share)])
    sound = [slot.name for slot in list_saves() if slot.header]
    assert len(sound) >= 12 * share - 4 and sound == [f"save {number}" for number in range(len(sound))][::-1]
    assert all(load_match(name).match.digest() == match.digest() for name in sound)
    assert sql("SELECT difficulty FROM progress") == [("hard",)]


def test_a_newer_database_is_left_untouched(match, save):
    sql("PRAGMA user_version = 99")
    before = database_path().read_bytes()
    for action in (list_saves, lambda: load_match("a"), lambda: save_in_turn(match, [QUICK])):
        with pytest.raises(StorageError, match="newer version"):
            action()
    assert database_path().read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-30], "cut short"),
        (lambda data: with_header(data, version=99, marks="changed"), "newer version of Muster (format 99)"),
        (lambda data: zipped(parts_of(data) | {"scenario.json": b"[]"}), "scenario.json fails its checksum"),
    ],
)
def test_an_unreadable_save_is_set_aside_rather_than_overwritten(match, save, damage, cause):
    assert cause in refusal(damaged := damage(save))
    save_match(match, "a")
    assert stored_save("a (unreadable 1)") == damaged
    assert load_match("a").match.digest() == match.digest()


def test_a_snapshot_must_match_its_digest(save):
    richer = with_snapshot(save, lambda snapshot: snapshot.arrays["sim.stock"].fill(9))
    assert "does not match its digest" in refusal(with_part(save, SNAPSHOT, parts_of(richer)[SNAPSHOT]))


def set_column(name, value):
    return lambda snapshot: snapshot.arrays["sim.troops"][snapshot.values["sim"]["troops"]["columns"].index(name)].fill(
        value
    )


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (set_column("x", 10**7), "the x of the troops is out of range"),
        (set_column("target", 500), "the target of the troops is out of range"),
        (lambda snapshot: snapshot.values["script"]["waves"][1].update(force=99), "a wave's force is out of range"),
        (lambda snapshot: snapshot.values["script"]["ledger"][-1]["roles"][0].update(type="tank"), "unknown kind"),
        (lambda snapshot: snapshot.values["sim"].update(cap="many"), "expected int, found str"),
        (lambda snapshot: snapshot.values["types"]["troop types"].append("chariot"), "the type 'chariot'"),
        (lambda snapshot: snapshot.arrays.update({"sim.stock": np.zeros(3, int)}), "stock has the wrong shape"),
    ],
)
def test_a_well_formed_snapshot_of_nonsense_is_refused(save, edit, cause):
    assert cause in refusal(with_snapshot(save, edit))


def leaves(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(inner) if isinstance(inner, dict | list) else [(value, key)]


def mutate(snapshot, chance):
    odd = chance.choice([-7, -1, 0, 1, 99, 10**6, 2**62])
    if chance.random() < 0.5:
        holder, key = chance.choice(list(leaves(snapshot.values)))
        holder[key] = "odd" if isinstance(holder[key], str) else odd
    else:
        array = chance.choice([array for array in snapshot.arrays.values() if array.size and array.dtype == np.int64])
        array.flat[chance.randrange(array.size)] = odd


def test_a_mutated_snapshot_is_refused_or_plays_on(save):
    outcomes = set()
    for seed in range(30):
        replace_save("a", with_snapshot(save, lambda snapshot, seed=seed: mutate(snapshot, random.Random(seed))))
        try:
            match = load_match("a").match
        except StorageError:
            outcomes.add("refused")
        else:
            match.run(10)
            outcomes.add("played")
    assert outcomes == {"refused", "played"}


def one_long_column(snapshot):
    snapshot.values["sim"]["troops"]["columns"] = ["id"]
    snapshot.arrays["sim.troops"] = np.zeros((1, 2_000_000), np.int8)


@pytest.mark.parametrize(
    ("bomb", "cause"),
    [
        (lambda data: zipped(parts_of(data) | {"more": bytes(129 * 2**20)}), "over the limit of 128 MB"),
        (lambda data: zipped(parts_of(data) | {"header.json": bytes(3 * 2**20)}), "over the limit of 2 MB"),
        (lambda data: zipped(parts_of(data), zipfile.ZIP_BZIP2), "is not deflated"),
        (lambda data: zipped(dict.fromkeys(map(str, range(10_001)), b""), zipfile.ZIP_STORED), "over 10,000 parts"),
        (lambda data: with_part(data, SNAPSHOT, zlib.compress(bytes(41 * 2**20), 1)), "more than any match needs"),
        (lambda data: with_part(data, SNAPSHOT, zlib.compress(b"[]," * 10**6 + b"\n")), "over 500,000 values"),
        (lambda data: with_snapshot(data, one_long_column), "more rows than any match needs"),
    ],
)
def test_a_bomb_is_refused_before_it_fills_memory(save, bomb, cause):
    data = bomb(save)
    tracemalloc.start()
    message = refusal(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cause in message
    assert peak < 150 * 2**20


@pytest.mark.parametrize("line", [b"[", b'[30,{"kind":"fly","owner":1}]', b'[30,{"kind":"move","owner":1,"x":1e30}]'])
def test_an_impossible_order_is_refused_on_opening(match, line):
    path = Recording(match).keep()
    path.write_bytes(zipped(parts_of(path.read_bytes()) | {"orders.jsonl": line}))
    with pytest.raises(StorageError, match="is damaged"):
        Playback(path)


def test_what_is_not_a_replay_is_named(save, tmp_path):
    (tmp_path / "save.zip").write_bytes(save)
    for name, cause in (("save.zip", "it is a save, not a replay"), (".", "is not a file"), ("x", "No such file")):
        with pytest.raises(StorageError, match=cause):
            Playback(tmp_path / name)
