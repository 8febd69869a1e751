"""Where the editor keeps unsaved work. The main menu looks here without loading the editor."""

from pathlib import Path

from game.paths import user_home


def drafts_folder() -> Path:
    return user_home() / "drafts"


def draft_files() -> list[Path]:
    return sorted(drafts_folder().glob("*.json"))
