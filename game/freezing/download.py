"""The zip that a tester unpacks: a build, and a kit that opens on start."""

import io
import os
import stat
import zipfile
from pathlib import Path

from game.freezing.layout import FOLDER, OPENING_KIT
from game.freezing.stamp import Stamp, read_stamp
from game.lab.playing.build import Build
from game.storage.errors import StorageError
from game.storage.outputs import Output

_MARK = b"Muster, with a playtest kit"
_UNIX = 3
_PLAIN, _RUNNABLE, _LINK = stat.S_IFREG | 0o644, stat.S_IFREG | 0o755, stat.S_IFLNK | 0o777


def download_output(path: Path) -> Output:
    """A zip's comment is the last thing in it."""
    return Output(path, "a zip of Muster with a kit", lambda data: data.endswith(_MARK))


def sound_build(folder: Path) -> Stamp:
    """Raises `StorageError` unless it is whole and plays as this Muster does, which will verify its returns."""
    if not (stamp := read_stamp(folder)):
        raise StorageError(f"{folder} is not a build of Muster. Name the folder that `muster build` made.")
    if difference := stamp.muster.difference(Build.on_disk()):
        raise StorageError(f"{folder} {difference}. Build it again, or pack with the program in it.")
    if missing := stamp.missing_from(folder):
        raise StorageError(f"{folder} has lost {missing[0]}. Build or unpack it again.")
    return stamp


def zip_with_kit(folder: Path, stamp: Stamp, kit: bytes, name: str) -> bytes:
    """Everything lies in one folder, after `name`. Files that were added to the build stay behind."""
    data = io.BytesIO()
    top = "".join(sign if sign.isalnum() or sign in " -_" else "_" for sign in name).strip()
    top = f"{FOLDER}-{top}".rstrip("-")
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = _MARK
        _add(archive, f"{top}/{OPENING_KIT}", kit, _PLAIN)
        for place in stamp.files:
            if (file := folder / place).is_symlink():
                _add(archive, f"{top}/{place}", os.fsencode(os.readlink(file)), _LINK)
            else:
                # A program's own bit may have been lost on the way here, as it is on Windows.
                runs = place in stamp.programs or file.stat().st_mode & stat.S_IXUSR
                _add(archive, f"{top}/{place}", file.read_bytes(), _RUNNABLE if runs else _PLAIN)
    return data.getvalue()


def _add(archive: zipfile.ZipFile, name: str, data: bytes, mode: int) -> None:
    member = zipfile.ZipInfo(name)
    member.create_system, member.external_attr = _UNIX, mode << 16
    archive.writestr(member, data, zipfile.ZIP_DEFLATED)
