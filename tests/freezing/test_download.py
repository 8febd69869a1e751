import io
import stat
import sys
import zipfile
from dataclasses import replace

import pytest

from game.freezing.download import sound_build, zip_with_kit
from game.freezing.layout import INTERNAL, OPENING_KIT, WINDOW_PROGRAM
from game.freezing.stamp import read_stamp
from game.lab.playing.build import Build
from game.storage.errors import StorageError
from tests.support.builds import small_build


def opened(folder, name="ford"):
    return zipfile.ZipFile(io.BytesIO(zip_with_kit(folder, sound_build(folder), b"kit", name)))


def test_it_holds_the_build_and_the_new_kit_and_nothing_that_was_added(tmp_path):
    folder = small_build(tmp_path / "build")
    (folder / OPENING_KIT).write_bytes(b"an earlier kit")
    (folder / "diary.txt").write_text("private")
    archive = opened(folder)
    assert sorted(archive.namelist()) == sorted(
        f"Muster-ford/{name}" for name in [*read_stamp(folder).files, OPENING_KIT]
    )
    assert archive.read(f"Muster-ford/{OPENING_KIT}") == b"kit"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither")
def test_execute_bits_and_links_are_kept(tmp_path):
    folder = small_build(tmp_path / "build")
    (folder / INTERNAL / "library").chmod(0o500)
    (folder / "link").symlink_to(INTERNAL)
    stamp = read_stamp(folder)
    stamp.model_copy(update={"files": [*stamp.files, "link"]}).write(folder)
    archive = opened(folder)
    modes = {entry.filename.partition("/")[2]: stat.filemode(entry.external_attr >> 16) for entry in archive.filelist}
    assert modes[WINDOW_PROGRAM] == modes[f"{INTERNAL}/library"] == "-rwxr-xr-x" and modes[OPENING_KIT] == "-rw-r--r--"
    assert modes["link"].startswith("l") and archive.read("Muster-ford/link") == INTERNAL.encode()


@pytest.mark.parametrize(("name", "top"), [("gué 2", "Muster-gué 2"), ("..\\a:b", "Muster-___a_b"), (" ", "Muster")])
def test_its_folder_has_a_name_that_any_system_takes(tmp_path, name, top):
    assert {place.split("/")[0] for place in opened(small_build(tmp_path / "build"), name).namelist()} == {top}


def test_a_build_that_could_not_serve_is_refused(tmp_path):
    for folder, words in (
        (tmp_path, "is not a build"),
        (small_build(tmp_path / "old", muster=replace(Build.on_disk(), rules="other")), "another version"),
        (small_build(tmp_path / "holed", files=["gone"]), "has lost gone"),
        (small_build(tmp_path / "reaching", files=[f"../old/{WINDOW_PROGRAM}"]), "has lost"),
    ):
        with pytest.raises(StorageError, match=words):
            opened(folder)
