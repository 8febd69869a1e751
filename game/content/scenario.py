"""A playable scenario: a map, or a mission with its map."""

import hashlib
import os
from dataclasses import dataclass, replace
from pathlib import Path
from unicodedata import normalize

from game.content.errors import ContentError, Problem, nearest_spelling, printable, quoted, refusal
from game.content.fields import LONGEST_PATH, MOST_TROOPS, Reading
from game.content.limits import check_limits, count_spawns_early
from game.content.maps import Extent, MapFile
from game.content.missions import HUMAN, MissionFile
from game.content.paths import bundled_root, user_home
from game.content.reading import Document, parse_document, read_text
from game.content.validation import validate

BUNDLED = "bundled:"
ASSET_PREFIX = ":/"


@dataclass(frozen=True)
class Source:
    """A content file's name and whole text. Saves and replays carry these, so they need no other file."""

    reference: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "Source":
        return cls(reference_to(path), read_text(path))

    @property
    def path(self) -> Path:
        return path_of(self.reference)


@dataclass(frozen=True, eq=False)
class Scenario:
    map: MapFile
    mission: MissionFile | None
    sources: tuple[Source, ...]
    """The scenario's own file, then for a mission its map."""
    warnings: tuple[Problem, ...] = ()

    @property
    def reference(self) -> str:
        return self.sources[0].reference

    @property
    def id(self) -> str:
        return (self.mission and self.mission.id) or printable(self.sources[0].path.stem)

    @property
    def title(self) -> str:
        return (self.mission.title if self.mission else self.map.name).strip() or self.id

    @property
    def tutorial(self) -> bool:
        return bool(self.mission and self.mission.tutorial)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(HUMAN, HUMAN + len(self.mission.setups))) if self.mission else self.map.seats

    @property
    def fingerprint(self) -> str:
        """Changes when any of the scenario's files is edited."""
        return hashlib.sha256(ascii([source.text for source in self.sources]).encode()).hexdigest()[:16]


def reference_to(path: Path) -> str:
    """A name for a file that works from any directory and, for a bundled file, in any install."""
    path = Path(os.path.realpath(path))
    if path.parent in (bundled_root() / "maps", bundled_root() / "missions"):
        return f"{BUNDLED}{path.parent.name}/{path.name}"
    return str(path)


def path_of(reference: str) -> Path:
    return bundled_root() / reference.removeprefix(BUNDLED) if reference.startswith(BUNDLED) else Path(reference)


def kind_of(document: Document) -> str:
    """`mission`, `campaign` or `map`."""
    if any(document.get(key) is not None for key in ("map_path", "player_setup", "ai_setups")):
        return "mission"
    return "campaign" if document.get("missions") is not None else "map"


def locate(name: str | Path, content_dirs: tuple[Path, ...] = ()) -> Path:
    """The file for a path, a reference or an id.

    A folder that was named wins over the bundled content. The user's own folder is never named, so an id that it
    shares with either is refused rather than guessed at.
    """
    path = path_of(os.path.expanduser(name))
    if os.path.isfile(path):
        return path
    given: dict[str, Path] = {}
    for root in (*content_dirs, bundled_root()):
        given = _files_by_id(root) | given
    own, wanted = _files_by_id(user_home() / "content"), _folded(str(name).strip())
    if wanted in given and wanted in own and os.path.realpath(given[wanted]) != os.path.realpath(own[wanted]):
        raise refusal(name, f"could be {given[wanted]} or {own[wanted]}; give the path of the one that you mean")
    if found := (by_id := own | given).get(wanted):
        return found
    if os.path.isdir(path):
        raise refusal(path, "is a folder; name a file in it")
    if path.name != str(name) or path.suffix:
        raise refusal(path, "no such file")
    close = nearest_spelling(str(name), by_id, 0.5)
    raise refusal(name, "no such file or bundled id" + (f"; did you mean {close!r}?" if close else ""))


def _files_by_id(root: Path) -> dict[str, Path]:
    folders = [root / "missions", root / "maps", root / "campaigns", root]
    return {_folded(file.stem): file for folder in reversed(folders) for file in json_files(folder)}


def json_files(folder: Path) -> list[Path]:
    """Hidden files are skipped: editors and archivers leave those beside the real ones."""
    inside = children(_as_on_disk(folder))
    return [file for file in inside if file.suffix.lower() == ".json" and not file.name.startswith(".")]


def children(folder: Path) -> list[Path]:
    """In name order. A folder that is missing or closed to us has none."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def find_file(candidates: list[Path]) -> Path | None:
    """The first that exists."""
    return next(filter(os.path.isfile, map(_as_on_disk, candidates)), None)


def _as_on_disk(path: Path) -> Path:
    """A path that works on Windows or macOS may differ from the real one in letter case, or in how accents are kept."""
    found = Path()
    for part in path.parts:
        if os.path.exists(found / part):
            found /= part
        elif alike := [child for child in children(found) if _folded(child.name) == _folded(part)]:
            found = alike[0]
        else:
            return path
    return found


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def load_scenario(name: str | Path, content_dirs: tuple[Path, ...] = ()) -> Scenario:
    """Loads a map or a mission by path or bundled id. Raises `ContentError` with every fault found."""
    return scenario_from(Source.read(locate(name, content_dirs)))


def scenario_from(own: Source, map_source: Source | None = None, *, stored: bool = False) -> Scenario:
    """A scenario from its text. A mission's map is read from disk unless it is given.

    One that is `stored` in a save or a replay is let off the errors that an earlier release let through.
    """
    file = str(own.path)
    document, problems = parse_document(own.text, file)
    mission, sources, reading = None, [own], Reading(strict=not stored)
    match kind_of(document):
        case "campaign":
            raise refusal(file, "is a campaign; name one of its missions instead")
        case "map":
            battlefield, _ = _read_map(document, file, reading, problems)
        case _:
            battlefield = extent = None
            try:
                if isinstance(written := document.get("map_path"), str | int | float):
                    sources.append(map_source or Source.read(_find_map(str(written), own.path)))
                    battlefield, extent = _read_mission_map(sources[1], reading, problems)
            except ContentError as error:
                problems += error.problems
            mission, found = validate(
                MissionFile, document, file, replace(reading, frame=extent.frame if extent else None)
            )
            problems += found
    if battlefield:
        problems += check_limits(battlefield, mission, file)
    if battlefield is None or any(problem.fatal for problem in problems):
        raise ContentError(problems)
    return Scenario(battlefield, mission, tuple(sources), tuple(problems))


def _read_mission_map(
    source: Source, reading: Reading, problems: list[Problem]
) -> tuple[MapFile | None, Extent | None]:
    document, repeats = parse_document(source.text, str(source.path))
    if (kind := kind_of(document)) != "map":
        raise refusal(source.path, f"is named by map_path, but is a {kind}")
    problems += repeats
    document.pop("victory", None)  # which is for skirmishes
    return _read_map(document, str(source.path), reading, problems)


def _read_map(
    document: Document, file: str, reading: Reading, problems: list[Problem]
) -> tuple[MapFile | None, Extent | None]:
    if count_spawns_early(document) > MOST_TROOPS:
        raise refusal(file, f"has more than the limit of {MOST_TROOPS:,} authored troops", "spawns")
    extent, _ = validate(Extent, {key: document.get(key) for key in Extent.model_fields}, file, reading)
    battlefield, found = validate(MapFile, document, file, replace(reading, frame=extent.frame if extent else None))
    problems += found
    return battlefield, extent


def _find_map(written: str, mission: Path) -> Path:
    if len(written) > LONGEST_PATH:
        raise refusal(mission, f"is over the limit of {LONGEST_PATH:,} characters", "map_path")
    relative = written.strip().replace("\\", "/")
    if relative.startswith(ASSET_PREFIX):
        folders = (mission.parent.parent / "maps", mission.parent, bundled_root() / "maps")
        candidates = [folder / relative.rpartition("/")[2] for folder in folders]
    else:
        candidates = [mission.parent / os.path.expanduser(relative)]
    if found := find_file(candidates):
        return found
    looked = ", ".join(str(path.parent) for path in candidates)
    raise refusal(mission, f"the map {quoted(written)} is missing; looked in {looked}", "map_path")
