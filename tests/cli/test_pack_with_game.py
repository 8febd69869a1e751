import zipfile
from pathlib import Path

import pytest

from game.freezing.layout import OPENING_KIT, WINDOW_PROGRAM
from tests.support.builds import as_a_build, small_build, without_pyinstaller
from tests.support.sorties import sortie


@pytest.fixture
def runs(monkeypatch):
    return without_pyinstaller(monkeypatch)


@pytest.fixture
def pack(muster, runs, tmp_path, monkeypatch):
    mission = sortie(tmp_path)
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return lambda *options: muster("pack", mission, "--presets", "normal,hard", *options)


def on_the_desk():
    return sorted(path.name for path in Path().iterdir())


def test_from_source_it_builds_once_and_writes_the_kit_and_the_zip(pack, runs):
    for _ in range(2):
        report = pack("--with-game", "--out", "ford.kit", "--json").json
    assert (report["file"], report["download"], len(runs)) == ("ford.kit", "ford.zip", 1)
    assert on_the_desk() == ["dist", "ford.kit", "ford.zip"]
    assert zipfile.ZipFile("ford.zip").read(f"Muster-ford/{OPENING_KIT}") == Path("ford.kit").read_bytes()


@pytest.mark.parametrize("frozen", [True, False])
def test_a_build_zips_itself_or_is_named(pack, runs, tmp_path, monkeypatch, frozen):
    folder = small_build(tmp_path / "build")
    if frozen:
        as_a_build(monkeypatch, folder)
    assert pack(*(["--with-game"] if frozen else ["--build", folder]), "--out", "ford.ZIP").code == 0
    assert (on_the_desk(), runs) == (["ford.ZIP"], [])
    assert zipfile.ZipFile("ford.ZIP").read(f"Muster-ford/{WINDOW_PROGRAM}") == b"program"


@pytest.mark.parametrize("in_the_way", ["ford.zip", "ford.kit"])
def test_a_file_in_the_way_stops_it_before_any_work(pack, runs, in_the_way):
    with zipfile.ZipFile(in_the_way, "w") as mine:
        mine.writestr("thesis.txt", "mine")
    ran = pack("--with-game", "--out", "ford.kit")
    assert (ran.code, runs, on_the_desk()) == (1, [], [in_the_way]) and "left as it is" in ran.err
    assert zipfile.ZipFile(in_the_way).namelist() == ["thesis.txt"]
