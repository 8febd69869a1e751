"""`muster build`, with a stand-in for PyInstaller. `python -m tests.frozen` checks a real build."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from game.freezing import building
from game.freezing.layout import INTERNAL, PROGRAMS, WINDOW_PROGRAM
from game.freezing.stamp import STAMP, files_in, read_stamp
from game.paths import bundled_root
from tests.support.builds import as_a_build, small_build, without_pyinstaller


@pytest.fixture
def runs(monkeypatch):
    return without_pyinstaller(monkeypatch)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my builds é" / "Muster"


def contents_of(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def test_it_makes_one_folder_and_lists_every_file_in_it(muster, runs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report, out = muster("build", "--json").json, tmp_path / "dist" / "Muster"
    assert report["programs"] == [str(out / name) for name in PROGRAMS]
    assert report["bytes"] == sum(map(len, contents_of(out).values()))
    assert sorted(read_stamp(out).files) == sorted(files_in(out)) and list(out.parent.iterdir()) == [out]
    assert WINDOW_PROGRAM in (out / "README.txt").read_text(encoding="utf-8")


def test_it_builds_again_only_after_a_change_or_a_loss(muster, runs, out, monkeypatch):
    muster("build", "--out", out)
    assert "up to date" in muster("build", "--out", out).err and len(runs) == 1
    (out / INTERNAL / "library").unlink()
    assert muster("build", "--out", out).code == 0 and len(runs) == 2
    monkeypatch.setattr("game.freezing.contents.fingerprint", lambda: "second")
    (out / "Thumbs.db").touch()
    assert muster("build", "--out", out).code == 0 and read_stamp(out).fingerprint == "second"


def test_it_replaces_a_build_of_the_first_format(muster, runs, out):
    small_build(out)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "build-v1.json", out / STAMP)
    for name in set(PROGRAMS) - {"muster"}:
        (out / name).unlink()
    assert muster("build", "--out", out).code == 0 and len(runs) == 1


@pytest.mark.parametrize(
    ("is_build", "name", "text", "words"),
    [
        (False, "thesis.txt", "mine", "is not a build of Muster"),
        (True, "mine.json", "mine", "holds mine.json"),
        (True, f"{INTERNAL}/maps/mine.json", "mine", f"holds {INTERNAL}/maps/mine.json"),
        (True, STAMP, "[]", "is not a build of Muster"),
        (True, STAMP, json.dumps({"format": 2}), "a later version"),
    ],
)
def test_it_leaves_alone_what_it_did_not_make(muster, runs, out, is_build, name, text, words):
    if is_build:
        small_build(out)
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text(text)
    before, ran = contents_of(out), muster("build", "--out", out)
    assert (ran.code, runs, contents_of(out)) == (1, [], before) and words in ran.err


def test_it_refuses_a_file_the_current_folder_and_its_own_content(muster, runs, out, monkeypatch):
    out.mkdir(parents=True)
    (out.parent / "file").write_text("mine")
    assert "is not a build" in muster("build", "--out", out.parent / "file").err
    assert "among the files that go into a build" in muster("build", "--out", bundled_root() / "maps" / "new").err
    monkeypatch.chdir(out)
    assert "from inside" in muster("build", "--out", ".").err and not runs


def test_a_file_added_while_it_works_is_kept(muster, runs, out, monkeypatch):
    small_build(out)
    monkeypatch.setattr(building, "_try", lambda *_: (out / "mine.json").write_text("mine"))
    assert muster("build", "--out", out).code == 1 and (out / "mine.json").read_text() == "mine"


def test_a_failure_is_explained_and_the_earlier_build_stays(muster, runs, out, monkeypatch):
    before = contents_of(small_build(out))
    failing = [sys.executable, "-I", "-S", "-c", "import sys; sys.exit('no objdump')"]
    monkeypatch.setattr(
        building, "_run_pyinstaller", lambda work, tell: building._run(failing, work, "It failed", tell)
    )
    ran = muster("build", "--out", out)
    assert ran.code == 1 and "It failed" in ran.err and "no objdump" in ran.err
    assert contents_of(out) == before and list(out.parent.iterdir()) == [out]


def test_the_earlier_build_comes_back_if_the_new_one_cannot_be_moved_in(muster, runs, out, monkeypatch):
    before, rename = contents_of(small_build(out)), os.rename

    def locked(source, target):
        if Path(source).parent.name == "made":
            raise PermissionError(13, "Access is denied")
        rename(source, target)

    monkeypatch.setattr(os, "rename", locked)
    assert "Access is denied" in muster("build", "--out", out).err and contents_of(out) == before


def test_without_pyinstaller_it_says_how_to_get_it(muster, out, monkeypatch):
    monkeypatch.setattr("game.cli.build.find_spec", lambda name: None)
    ran = muster("build", "--out", out)
    assert ran.code == 1 and "pip install pyinstaller" in ran.err and not out.parent.exists()


def test_a_build_says_what_it_cannot_do(muster, out, monkeypatch):
    as_a_build(monkeypatch, out)
    assert "is a build already" in muster("build").err
    ran = muster("ladder", "two_fords", "--cluster", "127.0.0.1:8786")
    assert ran.code == 1 and "a build leaves out" in ran.err and "pip" not in ran.err
