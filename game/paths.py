"""Where bundled files and the user's own files live."""

import os
import sys
from pathlib import Path

from platformdirs import user_data_path


def bundled_root() -> Path:
    """The folder holding `assets/`, `maps/` and `missions/`, in a wheel, a build or a checkout."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def frozen_folder() -> Path | None:
    """The folder of the build that is running, if this is one."""
    return Path(sys.executable).resolve().parent if getattr(sys, "frozen", False) else None


def user_home() -> Path:
    """The folder for settings, saves, replays, the user's content and the log. It may not exist yet."""
    if chosen := os.environ.get("MUSTER_HOME"):
        return Path(chosen).expanduser().absolute()
    # requirements.txt stops short of platformdirs 4.6, which lets XDG_DATA_HOME move this folder on macOS.
    name = "Muster" if sys.platform in ("win32", "darwin") else "muster"
    return user_data_path(name, appauthor=False, roaming=True)
