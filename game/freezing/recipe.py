"""The instructions to PyInstaller. This runs in its process, through `muster.spec`."""

import json
import sys
import sysconfig
from fnmatch import fnmatch
from pathlib import Path, PurePath

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from game.freezing import contents
from game.freezing.icon import windows_icon
from game.freezing.layout import CONSOLE_PROGRAM, FOLDER, ORIGINS, PROGRAMS
from game.render.art.fonts import FONT_FILES

_LEFT_OUT = (
    # Every system has its own, and a newer graphics driver fails to load beside older copies.
    *("libstdc++.so*", "libgcc_s.so*", "libz.so*"),
    *("ucrtbase.dll", "api-ms-win-*.dll", "bcryptprimitives.dll"),
    # pygame's MIDI library and default font, which its hook adds unasked.
    *("portmidi.dll", "freesansbold.ttf"),
    # These say where a package was installed from.
    *("direct_url.json", "record"),
)

Entry = tuple[str, str, str]
"""PyInstaller's: a place in the build, the file that it comes from, and its kind."""


def freeze(work: Path) -> None:
    """Makes the folder, and leaves in `work` a list of where each part of it came from."""
    data = contents.own_files() | contents.font_files()
    found = Analysis(
        [str(contents.PACKAGE / "cli" / "frozen.py")],
        datas=[(str(file), str(PurePath(place).parent)) for place, file in data.items()],
        hiddenimports=[*contents.own_modules(), *(package for package, _ in FONT_FILES.values())],
        excludes=contents.excluded_modules(),
        module_collection_mode=dict.fromkeys(_build_settings_modules(), "py"),
    )
    files = [entry for entry in (*found.binaries, *found.datas) if _is_wanted(entry)]
    modules, icon = PYZ(found.pure), work / "muster.ico"
    icon.write_bytes(windows_icon())
    common = {"exclude_binaries": True, "icon": str(icon) if sys.platform == "win32" else None}
    programs = [EXE(modules, found.scripts, name=name, console=name == CONSOLE_PROGRAM, **common) for name in PROGRAMS]
    COLLECT(*programs, files, name=FOLDER)
    (work / ORIGINS).write_text(json.dumps([*files, *found.pure, *found.scripts]), encoding="utf-8")


def _build_settings_modules() -> list[str]:
    """They say where Python is installed. Kept as plain text, they can have that taken out."""
    sysconfig.get_config_vars()
    return [name for name in sys.modules if name.startswith("_sysconfigdata")]


def _is_wanted(entry: Entry) -> bool:
    place, _, kind = entry
    if kind == "SYMLINK" and sys.platform == "linux":
        return False  # the libraries find each other without, and links survive neither a memory stick nor every unzip
    path = PurePath(place)
    return path.parts[0] == "game" or not any(fnmatch(path.name.lower(), pattern) for pattern in _LEFT_OUT)
