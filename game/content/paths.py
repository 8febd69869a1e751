"""Where bundled files and the user's own files live."""

import os
import sys
from pathlib import Path


def bundled_root() -> Path:
    """The folder holding `assets/`, `maps/` and `missions/`, in a wheel or a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def user_home() -> Path:
    """The folder for settings, saves, replays, the user's content and the log. It may not exist yet."""
    if chosen := os.environ.get("MUSTER_HOME"):
        return Path(chosen).expanduser().absolute()
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home()) / "Muster"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "Muster"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "muster"
