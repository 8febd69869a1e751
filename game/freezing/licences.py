"""Gathers the licences of what PyInstaller really took."""

import os
import platform
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from game.freezing.native_libraries import LIBRARIES, Library

TEXTS = Path(__file__).with_name("licence_texts")
_LICENCE_FILE = re.compile(r"(^|/)(licenses|sboms)/|(licen[cs]e|copying|notice|lgpl)[^/.]*(\.(txt|md|rst))?$", re.I)
_HEADING = """\
Muster is built with the software and fonts below. Each line gives a name, where its licence is in this folder, and
where its source is. The libraries under the LGPL are separate files in _internal, which you may replace.

This software is based in part on the work of the Independent JPEG Group, and of the FreeType Team.
"""


def gather_licences(origins: Iterable[tuple[Path, str]], folder: Path) -> list[str]:
    """Fills `folder` from the files that went into a build, each with PyInstaller's word for its kind.

    Returns the names of whatever it knows no licence for.
    """
    origins = list(origins)
    folder.mkdir(parents=True)
    lines = [f"Python {platform.python_version()}: python/, https://www.python.org/"]
    unknown = [] if _copy_pythons(folder / "python") else ["Python"]
    wording: dict[Path, str] = {}
    for package, shipped in _packages_of({source for source, _ in origins}):
        place = re.sub(r"[-_.]+", "-", package.name).lower()
        text = _copy_packages(package, folder / place)
        unknown += [package.name] * (not text)
        wording |= dict.fromkeys(shipped, text)
        lines.append(f"{package.name} {package.version}: {place}/, https://pypi.org/project/{place}/")
    native = [source for source, kind in origins if kind in ("BINARY", "EXTENSION")]
    for library in LIBRARIES:
        if any(_holds(file, library) for file in native):
            lines.append(f"{library.name}: {', '.join([*_copy_texts(library, folder), library.source])}")
    unknown += [file.name for file, kind in origins if kind == "BINARY" and not _is_known(file, wording.get(file, ""))]
    lines += [f"{name}: no licence was found" for name in unknown]
    (folder / "README.txt").write_text("\n".join([_HEADING, *lines, ""]), encoding="utf-8")
    return unknown


def _copy_pythons(folder: Path) -> bool:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    if found := [file for place in places for file in place.glob("LICENSE*.txt")]:
        _copy(found[0], folder / "LICENSE.txt")
    return bool(found)


def _packages_of(sources: set[Path]) -> list[tuple[metadata.Distribution, set[Path]]]:
    """The installed packages that gave any of these files, and which. Muster itself is not one."""
    by_path = {os.path.realpath(source): source for source in sources}
    found = []
    for package in metadata.distributions():
        root = os.path.realpath(str(package.locate_file("")))
        paths = (os.path.normpath(os.path.join(root, file)) for file in package.files or () if file.parts[0] != "game")
        if shipped := {by_path.pop(path) for path in paths if path in by_path}:
            found.append((package, shipped))
    return sorted(found, key=lambda pair: pair[0].name.lower())


def _copy_packages(package: metadata.Distribution, folder: Path) -> str:
    """Returns the text of all that it copied."""
    text = ""
    for file in package.files or ():
        in_metadata = file.parts[0].endswith(".dist-info")
        if _LICENCE_FILE.search(file.as_posix()) or (in_metadata and file.name.upper().startswith("LICEN")):
            source = Path(file.locate())
            # Flat, because Windows limits the length of a path.
            _copy(source, folder / "-".join([part for part in file.parts[1:] if part != "licenses"][-3:] or file.parts))
            text += source.read_text(encoding="utf-8", errors="replace")
    return text


def _copy_texts(library: Library, folder: Path) -> list[str]:
    names = [f"{name}.txt" for name in library.texts.split()]
    for name in names:
        _copy(TEXTS / name, folder / "native" / name)
    return [f"native/{name}" for name in names]


def _holds(file: Path, library: Library) -> bool:
    return any(fnmatch(file.name.lower().removeprefix("lib"), pattern) for pattern in library.files.split())


def _is_known(file: Path, packages_licence: str) -> bool:
    """numpy's and scipy's own licences name the libraries that they carry."""
    name = re.split(r"[-.]", file.name)[0].rstrip("0123456789_")
    if name.lower().removeprefix("lib") == "python":
        return True
    return name in packages_licence or any(_holds(file, library) for library in LIBRARIES)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
