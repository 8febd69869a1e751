"""What goes into a build. It is found by looking, so that a new module, picture or map needs no edit here."""

import hashlib
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import game
from game.paths import bundled_root
from game.render.art.fonts import FONT_FILES

PACKAGE = Path(game.__file__).resolve().parent
_BUNDLED_FOLDERS = ("assets", "maps", "missions")

# Each would bring native libraries for something that Muster never does: OpenSSL, readline, ncurses, Tk, ALSA.
_UNUSED_MODULES = (
    *("ssl", "_ssl", "_hashlib", "readline", "curses", "_curses", "tkinter", "_tkinter", "_uuid"),
    *("pygame.midi", "pygame.pypm"),
)


def own_folders() -> dict[str, Path]:
    """By their place in a build, which is laid out as the wheel is."""
    return {"game": PACKAGE} | {f"game/bundled/{name}": bundled_root() / name for name in _BUNDLED_FOLDERS}


def own_files() -> dict[str, Path]:
    """Muster's files, by their place in a build. The source goes too, since the lab takes its fingerprint."""
    return {
        f"{place}/{file.relative_to(folder).as_posix()}": file
        for place, folder in own_folders().items()
        for file in _files_under(folder)
    }


def _files_under(folder: Path) -> Iterator[Path]:
    for child in sorted(folder.iterdir()):
        if not child.name.startswith(".") and child.name != "__pycache__":
            yield from _files_under(child) if child.is_dir() else [child]


def own_modules() -> list[str]:
    """All of them, because many are imported by name."""
    sources = [place for place in own_files() if place.endswith(".py") and not place.startswith("game/bundled/")]
    return [place.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for place in sources]


def font_files() -> dict[str, Path]:
    return {
        f"{package}/files/{name}": Path(str(resources.files(package) / "files" / name))
        for package, name in FONT_FILES.values()
    }


def required_distributions() -> dict[str, metadata.Distribution]:
    """Muster's requirements, and theirs."""
    found: dict[str, metadata.Distribution] = {}
    waiting = (bundled_root() / "requirements.txt").read_text(encoding="utf-8").split()
    while waiting:
        needed = Requirement(waiting.pop())
        name = canonicalize_name(needed.name)
        if name not in found and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            found[name] = metadata.distribution(name)
            waiting += found[name].requires or ()
    return found


def excluded_modules() -> list[str]:
    """Libraries try optional imports, through which whatever else the builder has installed would come along."""
    required = required_distributions()
    others = {
        module
        for module, owners in metadata.packages_distributions().items()
        if not any(canonicalize_name(owner or "") in required for owner in owners)
    }
    return sorted(others - sys.stdlib_module_names - {"game"} | set(_UNUSED_MODULES))


def fingerprint() -> str:
    """Changes when building again would give another result."""
    files = [(place, hashlib.sha256(file.read_bytes()).hexdigest()) for place, file in own_files().items()]
    versions = sorted((name, found.version) for name, found in required_distributions().items())
    return hashlib.sha256(ascii((files, versions, sys.version, sysconfig.get_platform())).encode()).hexdigest()
