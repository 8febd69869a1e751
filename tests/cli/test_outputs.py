"""An output replaces only an earlier one of its own kind, and anything else is refused before the work starts."""

import pygame
import pytest

from game.storage.replays import name_replay
from tests.support.sorties import skirmish, sortie

QUICK = ("--seconds", 2, "--jobs", 1, "--presets", "normal")


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr("game.lab.playing.runner.Runner.play", None)
    monkeypatch.setattr("game.match.Match.start", None)


def test_a_picture_replaces_only_a_picture_that_the_command_drew(muster, tmp_path):
    battlefield, drawn, photo = skirmish(tmp_path), tmp_path / "drawn.png", tmp_path / "photo.png"
    pygame.image.save(pygame.Surface((4, 4)), photo)
    before = battlefield.read_bytes(), photo.read_bytes()
    for taken in (battlefield, photo):
        ran = muster("forces", battlefield, "--png", taken)
        assert (ran.code, ran.out) == (1, "") and f"{taken} is not a picture that this command drew" in ran.err
    assert (battlefield.read_bytes(), photo.read_bytes()) == before
    assert muster("forces", battlefield, "--png", drawn).code == 0
    four = pygame.image.load(drawn).size
    assert muster("forces", battlefield, "--png", drawn, "--difficulty", "hard").code == 0
    assert pygame.image.load(drawn).size != four


def test_a_recording_is_refused_before_the_match_is_played(muster, tmp_path, no_work):
    mission = sortie(tmp_path)
    ran = muster("simulate", mission, "--record", mission)
    assert (ran.code, ran.out) == (1, "") and "is not a sound replay" in ran.err


@pytest.mark.parametrize("name", ["results.csv", "report.html", "replays/field-normal-1.replay"])
def test_a_ladder_refuses_a_folder_with_someone_elses_file(muster, tmp_path, no_work, name):
    (theirs := tmp_path / "out" / name).parent.mkdir(parents=True)
    theirs.write_text("tester,verdict\n1,too hard\n")
    ran = muster("ladder", skirmish(tmp_path), *QUICK, "--out", tmp_path / "out")
    assert ran.code == 1 and f"{theirs} is not a ladder's" in ran.err
    assert files_in(tmp_path / "out") == {name: b"tester,verdict\n1,too hard\n"}


def test_a_ladder_replaces_its_own_earlier_run_and_nothing_else(muster, tmp_path, monkeypatch):
    battlefield, out = skirmish(tmp_path), tmp_path / "out"
    assert muster("ladder", battlefield, *QUICK, "--seeds", 3, "--out", out).code == 0
    name_replay(out / "replays" / "field-normal-3.replay", "Worth keeping")
    (out / "replays" / "notes.txt").write_text("mine")
    first = files_in(out)

    other = muster("ladder", sortie(tmp_path), *QUICK, "--seeds", 1, "--out", out)
    assert other.code == 1 and "results for sortie" in other.err and files_in(out) == first

    def stopped_at_once(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr("game.lab.playing.runner.Runner.play", stopped_at_once)
        assert muster("ladder", battlefield, *QUICK, "--seeds", 2, "--out", out).code == 130
    assert files_in(out) == first

    assert muster("ladder", battlefield, *QUICK, "--seeds", 1, "--out", out).code == 0
    kept = ["replays/field-normal-1.replay", "replays/field-normal-3.replay", "replays/notes.txt"]
    assert sorted(files_in(out)) == [*kept, "report.html", "results.csv"]

    annotated = (out / "results.csv").read_text().replace("\n", ",my note\n")
    (out / "results.csv").write_text(annotated)
    assert muster("ladder", battlefield, *QUICK, "--seeds", 1, "--out", out).code == 1
    assert (out / "results.csv").read_text() == annotated


def test_a_tilde_means_the_home_folder_in_every_path(muster, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    skirmish(tmp_path)
    assert muster("simulate", "~/maps/field.json", "--seconds", 1, "--record", "~/a.replay").code == 0
    assert (tmp_path / "a.replay").exists()
    assert muster("replay", "~/a.replay", "--verify").code == muster("check", "~/maps").code == 0
