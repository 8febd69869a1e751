"""A stand-in for PyInstaller, so that everything round it can be tested in milliseconds."""

import json

from game.freezing.layout import FOLDER, INTERNAL, ORIGINS, PROGRAMS, WINDOW_PROGRAM
from game.freezing.stamp import STAMP, Stamp, files_in
from game.lab.playing.build import Build


def fill(folder):
    (folder / INTERNAL).mkdir(parents=True)
    (folder / INTERNAL / "library").write_bytes(b"code")
    for name in PROGRAMS:
        (folder / name).write_bytes(b"program")


def small_build(folder, **changes):
    fill(folder)
    stamp = Stamp(
        system="test", muster=Build.on_disk(), fingerprint="", programs=list(PROGRAMS), files=[*files_in(folder), STAMP]
    )
    stamp.model_copy(update=changes).write(folder)
    return folder


def without_pyinstaller(monkeypatch):
    """Returns the list to which each run adds its work folder."""
    runs = []

    def freeze(work, tell):
        runs.append(work)
        fill(work / "made" / FOLDER)
        (work / ORIGINS).write_text(json.dumps([]))

    monkeypatch.setattr("game.cli.build.find_spec", lambda name: True)
    monkeypatch.setattr("game.freezing.building._run_pyinstaller", freeze)
    monkeypatch.setattr("game.freezing.building._try", lambda *_: None)
    monkeypatch.setattr("game.freezing.building.gather_licences", lambda origins, folder: [])
    monkeypatch.setattr("game.freezing.contents.fingerprint", lambda: "first")
    return runs


def as_a_build(monkeypatch, folder):
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setattr("sys.executable", str(folder / WINDOW_PROGRAM))
