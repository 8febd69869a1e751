import errno
import os
from pathlib import Path

import pytest

from game.difficulty import BRUTAL, HARD, NORMAL
from game.storage.errors import StorageError
from game.storage.settings import MAX_BYTES, Settings, load_settings, save_settings

VERSION_1 = (Path(__file__).parent.parent / "fixtures" / "settings-v1.ini").read_text()
STORED = Settings(BRUTAL, 60, 70, 0, False, 110, False, 150, {"stop": ("ctrl+x", "f6"), "hold": ()})


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.ini"


def test_no_file_gives_the_defaults_and_writes_nothing(home):
    assert load_settings() == (Settings(difficulty=NORMAL), [])
    assert not home.exists()


@pytest.mark.parametrize(
    "data",
    [
        VERSION_1.encode(),
        VERSION_1.encode("utf-8-sig"),
        VERSION_1.replace("\n", "\r\n").encode("utf-16"),
        VERSION_1.upper().encode(),
        VERSION_1.replace("[", "[ ").replace("\n", " \n\t").replace("+", " + ").encode(),
        VERSION_1.replace("very_hard", '" Brutal "  ; ouch').replace("60", "'60 %'").encode(),
        ("; réglages\n" + VERSION_1.replace("false", "No")).encode("cp1252"),
    ],
    ids=["clean", "bom", "notepad", "capitals", "spaces", "quotes", "ansi"],
)
def test_a_file_as_people_save_it_reads_the_same(file, data):
    file.write_bytes(data)
    assert load_settings() == (STORED, [])


def test_the_id_is_stored_and_an_unknown_spelling_is_normal(file):
    save_settings({"difficulty": BRUTAL}, Settings())
    assert "[match]\ndifficulty = very_hard" in file.read_text()
    file.write_text("[match]\ndifficulty = nightmare")
    settings, [complaint] = load_settings()
    assert settings.difficulty is NORMAL
    assert "difficulty is “nightmare” but must be Easy, Normal, Hard or Brutal" in complaint


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[sounds]\nmusic_volume = 5", "[sounds] is not read. The nearest is [sound]."),
        ("[match]\ndificulty = hard", "“dificulty” under [match] is not read. The nearest name is difficulty."),
        ("[sound]\nfullscreen = true", "The nearest name is full_screen, under [display]."),
        ("[display]\ndifficulty = hard", "It belongs under [match]."),
        ("[keys]\nstopp = x\nfull_screen = f4", "“stopp” under [keys] is not read. The nearest name is stop."),
        ("[display]\nfull_screen = true\nstop = x", "It belongs under [keys]."),
    ],
)
def test_a_name_that_is_not_read_is_given_the_nearest_one(file, text, advice):
    file.write_text(text)
    [complaint] = load_settings(["stop", "hold", "full_screen"])[1]
    assert complaint.endswith(advice)


def test_a_bad_value_is_named_and_spares_the_others(file):
    file.write_text(VERSION_1.replace("60", "loud"))
    settings, [complaint] = load_settings()
    assert (settings.master_volume, settings.difficulty) == (80, BRUTAL)
    assert "master_volume is “loud”" in complaint


def test_saving_keeps_unknown_keys_and_another_copys_changes(file):
    file.write_text("[mods]\nbanner = 100% élan\n", encoding="utf-8")
    save_settings({"difficulty": HARD, "keys": {"stop": ("x",)}}, Settings())
    save_settings({"music_volume": 5, "keys": {"hold": ("z",)}}, Settings())
    assert load_settings()[0] == Settings(HARD, music_volume=5, keys={"stop": ("x",), "hold": ("z",)})
    assert "banner = 100% élan" in file.read_text(encoding="utf-8")


def test_saving_keeps_comments_and_the_order_of_lines(file):
    file.write_text("# mine\n[ Sound ]\n  Music_Volume: 9  ; quiet\n\n; left-handed\n[keys]\nstop = x\nhold = z\n")
    save_settings({"music_volume": 5, "master_volume": 7, "keys": {"hold": ("z",)}}, load_settings()[0])
    assert file.read_text() == (
        "# mine\n[ Sound ]\nmusic_volume = 5  ; quiet\nmaster_volume = 7\n\n; left-handed\n[keys]\nhold = z\n\n"
        "[muster]\nversion = 1\n"
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[sound]\nmusic_volume=1\nmusic_volume=1 # b\n", "[sound]\nmusic_volume = 5\nmusic_volume = 5 # b\n"),
        ("[sound]\nmusic_volume=1\n[SOUND]\nmusic_volume=2", "[sound]\nmusic_volume = 5\n[SOUND]\nmusic_volume = 5\n"),
        ("[sound]\nmusic_volume=1\n\t; mine\n\tother=2\n", "[sound]\nmusic_volume = 5\n; mine\nother=2\n"),
        ("[sound] ; see [x]\n\n; next\n[x]\n", "[sound] ; see [x]\nmusic_volume = 5\n\n; next\n[x]\n"),
        ("[x]\nmusic_volume=1 ; é\n", "[x]\nmusic_volume=1 ; é\n\n[sound]\nmusic_volume = 5\n"),
    ],
    ids=["name twice", "section twice", "indented", "empty section", "other section"],
)
def test_saving_into_an_untidy_file(file, before, after):
    file.write_text(f"[muster]\nversion = 1\n{before}", encoding="cp1252")
    save_settings({"music_volume": 5}, Settings())
    assert file.read_text(encoding="cp1252") == f"[muster]\nversion = 1\n{after}"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[muster]\nversion = 2\n", "newer version"),
        (b"[muster]\nversion = soon\n", "version is not a number"),
        (b"[match]\ndiffic", "line 2"),
        (bytes(range(128, 256)), "damaged"),
        (bytes(64), "damaged"),
        (VERSION_1.encode("utf-16")[:-1], "not text"),
        (b"#" * (MAX_BYTES + 1), "larger than"),
    ],
    ids=["newer", "version", "cut", "garbled", "zeroed", "cut utf-16", "huge"],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(file, data, cause):
    file.write_bytes(data)
    with pytest.raises(StorageError, match=cause):
        load_settings()
    with pytest.raises(StorageError, match=cause):
        save_settings({"difficulty": HARD}, Settings())
    assert file.read_bytes() == data


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_full_disk_or_read_only_folder_gives_a_message_and_loses_nothing(file, monkeypatch, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    file.write_text(VERSION_1)
    with monkeypatch.context() as patch, pytest.raises(StorageError, match=os.strerror(code)):
        patch.setattr(os, call, fail)
        save_settings({"difficulty": HARD}, STORED)
    assert load_settings() == (STORED, [])
    assert list(file.parent.iterdir()) == [file]
