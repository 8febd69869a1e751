"""The player's settings, kept in `settings.ini` in the user folder."""

import configparser
import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from game.difficulty import NORMAL, PRESETS, Preset, find_preset
from game.documents.errors import nearest_spelling
from game.paths import user_home
from game.storage.errors import StorageError
from game.storage.files import write_atomically
from game.storage.ini_editing import COMMENT_MARKS, edited_ini

FORMAT_VERSION = 1
MAX_BYTES = 256 * 1024
_MOST_UNKNOWN_NAMES = 20


@dataclass(frozen=True)
class Settings:
    """Numbers are percentages, but for the window's. `keys` holds only the actions that the player has rebound."""

    difficulty: Preset = NORMAL
    master_volume: int = 80
    effects_volume: int = 80
    music_volume: int = 50
    full_screen: bool = False
    interface_scale: int = 100
    edge_scrolling: bool = True
    scroll_speed: int = 100
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    window_width: int | None = None
    window_height: int | None = None
    maximised: bool = False


SECTIONS = {
    "difficulty": "match",
    "master_volume": "sound",
    "effects_volume": "sound",
    "music_volume": "sound",
    "full_screen": "display",
    "interface_scale": "display",
    "window_width": "display",
    "window_height": "display",
    "maximised": "display",
    "edge_scrolling": "camera",
    "scroll_speed": "camera",
}
RANGES = {
    "master_volume": (0, 100),
    "effects_volume": (0, 100),
    "music_volume": (0, 100),
    "interface_scale": (70, 130),
    "window_width": (1, 65535),
    "window_height": (1, 65535),
    "scroll_speed": (25, 300),
}


def settings_path() -> Path:
    return user_home() / "settings.ini"


def load_settings(actions: Collection[str] = ()) -> tuple[Settings, list[str]]:
    """The stored settings, and a message for each name or value that made no sense and was passed over.

    The names under `[keys]` are checked if `actions` lists the known ones.
    Raises StorageError if the file is unreadable, damaged or from a newer version.
    """
    path = settings_path()
    parser = _parsed(path, _read_lines(path))
    values: dict[str, Any] = {}
    complaints = []
    for name, section in SECTIONS.items():
        if text := _unquoted(parser.get(section, name, fallback="")):
            try:
                values[name] = _parse(name, text)
            except ValueError as error:
                complaints.append(f"In {path}, {name} is “{text}” but must be {error}. The default is used.")
    if parser.has_section("keys"):
        values["keys"] = {action: _parse_chords(text) for action, text in parser.items("keys")}
    unknown = islice(_unknown_names(parser, actions), _MOST_UNKNOWN_NAMES)
    return Settings(**values), [*complaints, *(f"In {path}, {complaint}" for complaint in unknown)]


def _unknown_names(parser: configparser.ConfigParser, actions: Collection[str]) -> Iterator[str]:
    homes = SECTIONS | {"version": "muster"}
    sections = {*homes.values(), "keys"}
    for section in parser.sections():
        if section not in sections:
            yield f"the section [{section[:60]}] is not read. The nearest is [{nearest_spelling(section, sections)}]."
            continue
        known = dict.fromkeys(actions, "keys") if section == "keys" else homes
        for name in parser.options(section):
            if not known or known.get(name) == section:
                continue
            if name in homes or name in actions:
                yield f"{name} is not read under [{section}]. It belongs under [{homes.get(name, 'keys')}]."
            elif nearest := nearest_spelling(name, known):
                place = "" if known[nearest] == section else f", under [{known[nearest]}]"
                yield f"“{name[:60]}” under [{section}] is not read. The nearest name is {nearest}{place}."


def save_settings(changes: Mapping[str, Any], before: Settings) -> None:
    """Writes only `changes` (fields of Settings), so that comments, other keys and another copy's edits survive."""
    path = settings_path()
    lines = _read_lines(path)
    _parsed(path, lines)  # a damaged or newer file is refused
    values: dict[tuple[str, str], str | None] = {("muster", "version"): str(FORMAT_VERSION)}
    for name, value in changes.items():
        if name == "keys":
            for action in {**before.keys, **value}:
                if before.keys.get(action) != value.get(action):
                    values["keys", action] = ", ".join(value[action]) if action in value else None
        else:
            values[SECTIONS[name], name] = value.id if isinstance(value, Preset) else str(value).lower()
    try:
        write_atomically(path, edited_ini(lines, values).encode(errors="surrogateescape"))
    except OSError as error:
        raise StorageError(f"The settings could not be saved to {path}: {error.strerror}.") from error


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'“”‘’").strip()


def _parse_chords(text: str) -> tuple[str, ...]:
    chords = (re.sub(r"\s*\+\s*", "+", _unquoted(chord)).lower() for chord in text.split(","))
    return tuple(chord for chord in chords if chord)


def _parse(name: str, text: str) -> Preset | int | bool:
    """Raises ValueError, saying what was expected."""
    if name == "difficulty":
        if preset := find_preset(text):
            return preset
        *others, last = (preset.name for preset in PRESETS)
        raise ValueError(f"{', '.join(others)} or {last}")
    if name in RANGES:
        low, high = RANGES[name]
        number = re.fullmatch(r"(\d{1,9})(?:[.,]0*)?\s*%?", text)
        if not number or not low <= int(number[1]) <= high:
            raise ValueError(f"a whole number from {low} to {high}")
        return int(number[1])
    if text.lower() not in configparser.ConfigParser.BOOLEAN_STATES:
        raise ValueError("true or false")
    return configparser.ConfigParser.BOOLEAN_STATES[text.lower()]


def _tidied(line: str) -> str:
    """Indentation would continue the line before, and configparser minds the case of section names."""
    return re.sub(r"^\[(.*?)\]", lambda header: f"[{header[1].strip().lower()}]", line.strip())


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise StorageError(f"The settings in {path} could not be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise _damaged(path, f"it is larger than {MAX_BYTES // 1024} KB")
    try:
        return data.decode(json.detect_encoding(data), "surrogateescape").splitlines()
    except UnicodeError as error:
        raise _damaged(path, "it is not text") from error


def _parsed(path: Path, lines: list[str]) -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=COMMENT_MARKS)
    try:
        parser.read_file(map(_tidied, lines))
    except configparser.MissingSectionHeaderError as error:
        raise _damaged(path, f"line {error.lineno} comes before any [section]") from error
    except configparser.ParsingError as error:
        raise _damaged(path, f"line {error.errors[0][0]} is not “name = value”") from error
    version = _unquoted(parser.get("muster", "version", fallback="1"))
    if not re.fullmatch(r"\d{1,9}", version):
        raise _damaged(path, "its version is not a number")
    if int(version) > FORMAT_VERSION:
        raise StorageError(
            f"{path} was written by a newer version of Muster (format {version}). It is left untouched, "
            "so changes to the settings last only until you quit."
        )
    return parser


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(
        f"{path} is damaged: {cause}. It is kept as it is. Until you repair or delete it, "
        "changes to the settings last only until you quit."
    )
