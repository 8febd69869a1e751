"""Each check raises an error, or returns what it saw."""

import marshal
import os
import sys
import zipfile
from pathlib import Path

import numpy as np
from PyInstaller.archive.readers import CArchiveReader

from game.freezing.contents import own_modules
from game.freezing.layout import CONSOLE_PROGRAM, INTERNAL
from game.freezing.stamp import files_in
from tests.frozen.trial import ROOT

_COLOURS_IN_A_LANDSCAPE = 15_000
"""A screen of panels and text has about 6,000."""


def _modules(trial):
    program = CArchiveReader(str(trial.folder / CONSOLE_PROGRAM))
    return program.open_embedded_archive(next(name for name in program.toc if name.endswith(".pyz")))


def whole(trial):
    assert not set(own_modules()) - set(_modules(trial).toc)
    bundled = [{kind: [each["id"] for each in found] for kind, found in run("list").items()} for run in _both(trial)]
    assert bundled[0] == bundled[1] and trial.frozen("schema") == trial.source("schema")
    size = sum((trial.folder / name).lstat().st_size for name in files_in(trial.folder))
    return f"{len(own_modules())} modules, {size / 1e6:.0f} MB, {trial.zip.stat().st_size / 1e6:.0f} MB zipped"


def _both(trial):
    return trial.source, trial.frozen


def licences(trial):
    folder = trial.folder / "licences"
    index = (folder / "README.txt").read_text(encoding="utf-8")
    assert "no licence" not in index, index
    for name in ("python", "pygame-ce", "numpy", "scipy", "font-source-sans-pro", "font-source-serif-pro"):
        assert f" {name}/," in index and any((folder / name).iterdir()), name
    assert (folder / "native" / "sdl.txt").is_file()
    return f"{len(list(files_in(folder)))} files"


def privacy(trial):
    """The home folder alone is not looked for, since wheels hold those of their own builders, such as /root."""
    places = {ROOT, trial.build.parent / ".muster-", Path(sys.prefix), Path(sys.base_prefix)}
    if Path.home() not in Path(sys.base_prefix).parents:
        places.remove(Path(sys.base_prefix))  # the system's Python, whose place tells nothing of its user
    modules = _modules(trial)
    parts = {name: (trial.folder / name).read_bytes() for name in files_in(trial.folder)}
    parts |= {name: marshal.dumps(modules.extract(name)) for name in modules.toc}
    found = [(name, place) for name, data in parts.items() for place in places if os.fsencode(place) in data]
    assert not found, found
    return f"none of {len(places)} paths in {len(parts)} files and modules"


def digests(trial):
    """The golden replay was recorded on Linux. Compare the other digests between systems by eye."""
    assert trial.frozen("replay", ROOT / "tests" / "golden" / "orders.replay", "--verify")["resimulated"]
    found = []
    for scenario in ("two_fords", "hold_the_ford"):
        reports = [run("simulate", scenario, "--difficulty", "hard", "--seconds", "420") for run in _both(trial)]
        assert reports[0] == reports[1]
        found.append(f"{scenario} {reports[0]['digest']} at {reports[0]['seconds']} s")
    return ", ".join(found)


def saves(trial):
    """Saves and replays name bundled content in a way that holds in any install."""
    trial.source("simulate", "hold_the_ford", "--seconds", "5", "--save", "there")
    trial.frozen("simulate", "--load", "there", "--seconds", "5", "--save", "back")
    trial.frozen("simulate", "hold_the_ford", "--seconds", "0", "--record", "made.replay")
    with zipfile.ZipFile(trial.desk / "made.replay") as replay:
        stored = b"".join(map(replay.read, replay.namelist()))
    assert b"bundled:missions/hold_the_ford.json" in stored and INTERNAL.encode() not in stored
    resumed = trial.source("simulate", "--load", "back", "--seconds", "5")
    assert resumed["digest"] == trial.frozen("simulate", "hold_the_ford", "--seconds", "15")["digest"]
    return "source, build and source again end as one run does"


def workers(trial):
    ladder = ["ladder", "hold_the_ford", "--seeds", "2", "--presets", "easy,brutal", "--seconds", "20", "--jobs", "2"]
    report = trial.frozen(*ladder, "--out", "ladder é")
    assert [(row["matches"], row["failed"]) for row in report["presets"]] == [(2, 0), (2, 0)]
    assert "<svg" in (trial.desk / "ladder é" / "report.html").read_text(encoding="utf-8")
    sweep = ["sweep", "hold_the_ford", "--matches", "4", "--confirm", "0", "--seconds", "5", "--jobs", "2"]
    report = trial.frozen(*sweep, "--out", "sweep.html")
    assert (report["matches"], report["failed"]) == (4, 0) and (trial.desk / "sweep.html").is_file()
    assert "a build leaves out" in trial.refusal(*ladder, "--cluster", "127.0.0.1:1")
    return "a ladder and a sweep on two processes, with their pages"


def _shows_ground(pixels):
    return len(np.unique(pixels.astype(np.int32) @ [1 << 16, 1 << 8, 1])) >= _COLOURS_IN_A_LANDSCAPE


def windows(trial):
    trial.picture([], _shows_ground)
    trial.picture(["play", "hold_the_ford"], _shows_ground)
    trial.picture(["edit", "two_fords"], _shows_ground)
    return "the menu, a battle and the editor each drew their ground"


def kit(trial):
    first_page = trial.picture(["play", trial.kit])
    assert not _shows_ground(first_page), "it fell back on the menu"
    trial.picture([], lambda pixels: np.array_equal(pixels, first_page), with_kit=True)
    trial.frozen("simulate", trial.kit, "--seconds", "10", "--record", "returns/bot.return")
    for run in _both(trial):
        findings = run("collect", "returns", "--out", "findings")
        assert findings["skipped"] == [] and len(findings["matches"]) == 2
    return "it opens on start, and its return is verified by the build and by the source"


def untouched(trial):
    assert trial.listing() == trial.as_unpacked
    return "nothing was written in its own folder"


CHECKS = {
    check.__name__: check for check in (whole, licences, privacy, digests, saves, workers, windows, kit, untouched)
}
