from importlib import metadata
from pathlib import Path

import pytest

from game.freezing import contents
from game.freezing.licences import TEXTS, gather_licences
from game.freezing.native_libraries import LIBRARIES


@pytest.fixture
def gather(tmp_path, monkeypatch):
    """Among a few of the installed packages, since listing the files of them all is slow."""
    names = ("pygame-ce", "font-source-sans-pro", "font-source-serif-pro", "numpy", "platformdirs")
    monkeypatch.setattr(metadata, "distributions", lambda: map(metadata.distribution, names))

    def run(origins):
        unknown = gather_licences(origins, tmp_path / "licences")
        files = {file.relative_to(tmp_path / "licences").as_posix(): file for file in tmp_path.rglob("*.txt")}
        return unknown, {name: file.read_text(encoding="utf-8") for name, file in files.items()}

    return run


def test_only_what_was_taken_is_named(gather):
    origins = [(file, "DATA") for file in contents.font_files().values()] + [(Path("SDL2_ttf.dll"), "BINARY")]
    unknown, texts = gather(origins)
    assert not unknown
    assert "PYTHON SOFTWARE FOUNDATION" in texts["python/LICENSE.txt"]
    assert sum("SIL OPEN FONT LICENSE" in text for text in texts.values()) == 2
    assert {name for name in texts if "native" in name} == {
        f"native/{n}.txt" for n in ("sdl_ttf", "freetype", "harfbuzz")
    }
    assert "HarfBuzz: native/harfbuzz.txt" in texts["README.txt"] and "numpy" not in texts["README.txt"]


def test_a_library_with_no_known_licence_is_reported(gather):
    unknown, texts = gather([(Path("libmystery.so.3"), "BINARY"), (Path("libpython3.11.so.1.0"), "BINARY")])
    assert unknown == ["libmystery.so.3"] and "libmystery.so.3: no licence was found" in texts["README.txt"]


def test_a_library_that_its_package_vouches_for_is_known(gather):
    carried = [Path(file.locate()) for file in metadata.files("numpy") if "openblas" in file.name]
    if not carried:
        pytest.skip("this numpy uses the system's BLAS")
    unknown, texts = gather([(file, "BINARY") for file in carried])
    assert not unknown and "OpenBLAS" in texts["numpy/LICENSE.txt"]


def test_the_table_and_the_texts_agree():
    assert {name for library in LIBRARIES for name in library.texts.split()} == {file.stem for file in TEXTS.iterdir()}
