import io
import struct
import sys
from pathlib import Path

import pygame
import pytest

from game.freezing import contents
from game.freezing.building import hide_home
from game.freezing.icon import windows_icon


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    names = [
        "game/__init__.py",
        "game/new/late.py",
        "game/new/page.html",
        "assets/a.svg",
        "maps/é.json",
        "missions/m.py",
    ]
    for name in [*names, "game/__pycache__/old.pyc", "maps/.é.json.swp", "docs/page.md", "requirements.txt"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(contents, "PACKAGE", tmp_path / "game")
    monkeypatch.setattr(contents, "bundled_root", lambda: tmp_path)
    return tmp_path


def test_new_modules_and_files_are_found_and_leftovers_are_not(checkout):
    assert contents.own_modules() == ["game", "game.new.late"]
    assert list(contents.own_files())[2:] == [
        "game/new/page.html",
        "game/bundled/assets/a.svg",
        "game/bundled/maps/é.json",
        "game/bundled/missions/m.py",
    ]


def test_the_fingerprint_follows_only_what_goes_in(checkout):
    before = contents.fingerprint()
    (checkout / "docs" / "page.md").write_text("edited")
    assert contents.fingerprint() == before
    (checkout / "maps" / "é.json").write_text("edited")
    assert contents.fingerprint() != before


def test_only_the_requirements_and_theirs_may_come_along():
    excluded = set(contents.excluded_modules())
    assert {"pytest", "pluggy"} <= excluded
    assert not excluded & {"game", "numpy", "pygame", "pydantic_core", "markupsafe", "font_source_sans_pro", "json"}
    assert all(file.is_file() for file in contents.font_files().values())


@pytest.mark.skipif(sys.platform != "linux", reason="only a Linux build needs it")
@pytest.mark.parametrize(
    ("prefix", "after"), [("/home/ada/.pyenv/3.11.7", b"/________/.pyenv/3.11.7"), ("/usr/local", b"/usr/local")]
)
def test_the_builders_name_is_taken_out_and_nothing_moves(tmp_path, prefix, after):
    (tmp_path / "libpython").write_bytes(b"a\0" + prefix.encode() + b"\0/home/adam\0")
    hide_home(Path("/home/ada"), Path(prefix), tmp_path)
    assert (tmp_path / "libpython").read_bytes() == b"a\0" + after + b"\0/home/adam\0"


def test_each_entry_of_the_icon_leads_to_a_picture_of_its_size():
    icon = windows_icon()
    entries = [struct.unpack_from("<B7x2I", icon, 6 + 16 * index) for index in range(icon[4])]
    sizes = [pygame.image.load(io.BytesIO(icon[start : start + length])).width for _, length, start in entries]
    assert sizes == [size or 256 for size, _, _ in entries] == [16, 32, 48, 256]
