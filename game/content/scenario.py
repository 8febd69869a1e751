"""A playable scenario: a map, or a mission with its map."""

import hashlib
import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from game.content.conditions import AboutStructures
from game.content.event_names import EventNames
from game.content.fields import HUMAN, LONGEST_PATH, MOST_TROOPS, ContentReading
from game.content.limits import check_limits, count_spawns_early
from game.content.maps import Extent, MapFile
from game.content.missions import MissionFile
from game.documents.errors import ContentError, Problem, nearest_spelling, printable, quoted, refusal
from game.documents.model import snake_case
from game.documents.reading import Document, parse_document, read_text
from game.documents.spelling import respelled
from game.documents.validation import validate
from game.paths import bundled_root, user_home
from game.rules.changes import changed_rules
from game.rules.ruleset import Rules, Ruleset, bundled_rules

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
    rules: Ruleset
    """The bundled rules, then the map's, the mission's and the override's."""
    override: Source | None = None
    """The file given with `--rules`."""
    warnings: tuple[Problem, ...] = ()
    alias: str = ""
    """What a blind playtest calls it, such as `Battle A`."""
    draft: bool = False
    """Whether it is being tried from the editor. Then a match stores nothing that the player does not ask for."""

    @property
    def blind(self) -> bool:
        """The one switch for a playtest: no screen may then show a preset, what it did, or which version this is."""
        return bool(self.alias)

    @property
    def reference(self) -> str:
        return self.sources[0].reference

    @property
    def id(self) -> str:
        return (self.mission and self.mission.id) or printable(self.sources[0].path.stem)

    @property
    def title(self) -> str:
        return self.alias or (self.mission.title if self.mission else self.map.name).strip() or self.id

    @property
    def tutorial(self) -> bool:
        return bool(self.mission and self.mission.tutorial)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(HUMAN, HUMAN + len(self.mission.setups))) if self.mission else self.map.seats

    @cached_property
    def names(self) -> EventNames:
        return EventNames(self.map, self.mission)

    @cached_property
    def counted_engines(self) -> set[str]:
        """The troop types that its conditions name as structures."""
        lists = (
            (self.mission.wins, self.mission.losses, self.mission.stages, self.mission.optional_objectives)
            if self.mission
            else ()
        )
        goals = (goal for listed in lists for goal in listed if isinstance(goal, AboutStructures))
        return {name for goal in goals for name in goal.engines(self.rules)}

    @property
    def files(self) -> tuple[Source, ...]:
        return (*self.sources, self.override) if self.override else self.sources

    @property
    def fingerprint(self) -> str:
        """Changes when any of the scenario's files is edited."""
        return hashlib.sha256(ascii([source.text for source in self.files]).encode()).hexdigest()[:16]


def reference_to(path: Path) -> str:
    """A name for a file that works from any directory and, for a bundled file, in any install."""
    path = Path(os.path.realpath(path))
    if path.parent in (bundled_root() / "maps", bundled_root() / "missions"):
        return f"{BUNDLED}{path.parent.name}/{path.name}"
    return str(path)


def path_of(reference: str) -> Path:
    return bundled_root() / reference.removeprefix(BUNDLED) if reference.startswith(BUNDLED) else Path(reference)


def kind_of(document: Document) -> str:
    """`mission`, `campaign`, `map`, or `rules` for a file that is meant for `--rules`."""
    document = {snake_case(key): value for key, value in document.items() if value is not None} | document
    if any(document.get(key) is not None for key in ("map_path", "player_setup", "ai_setups")):
        return "mission"
    map_keys = MapFile.model_fields.keys() - {"rules", "name", "description"}
    if not document.keys() & map_keys and any(map(_is_key_of_rules, document)):
        return "rules"
    return "campaign" if document.get("missions") is not None else "map"


def _is_key_of_rules(key: str) -> bool:
    """Or nearly one, so that a misspelt file of rules is not judged as an empty map."""
    return nearest_spelling(key, ("rules", *Rules.model_fields), cutoff=0.85) is not None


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


def is_an_id(name: str) -> bool:
    """Whether a bundled file or one in the user's folder goes by it."""
    return any(_folded(name) in _files_by_id(root) for root in (bundled_root(), user_home() / "content"))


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


def load_scenario(name: str | Path, content_dirs: tuple[Path, ...] = (), rules: str | Path | None = None) -> Scenario:
    """Loads a map or a mission by path or id, under any file of `rules`. Raises `ContentError` with every fault."""
    override = None if rules is None else Source.read(Path(os.path.expanduser(rules)))
    return scenario_from(Source.read(locate(name, content_dirs)), override=override)


def scenario_from(
    own: Source,
    map_source: Source | None = None,
    *,
    override: Source | None = None,
    stored: Ruleset | None = None,
    camel_case: bool = True,
) -> Scenario:
    """A scenario from its text. A mission's map is read from disk unless it is given.

    One from a save or a replay comes with its `stored` rules, and is let off the errors that 1.0 let through.
    1.0 also ignored keys in `camel_case`, so its saves must go on doing so.
    """
    file, sources = str(own.path), [own]
    document, problems = parse_document(own.text, file)
    if (kind := kind_of(document)) == "campaign":
        raise refusal(file, "is a campaign; name one of its missions instead")
    if kind == "rules":
        raise refusal(file, "holds only rules; give it with --rules")
    if camel_case:
        document = respelled(MissionFile if kind == "mission" else MapFile, document)
    documents = {file: document}
    try:
        if kind == "mission" and isinstance(written := document.get("map_path"), str | int | float):
            sources.append(map_source or Source.read(find_map(str(written), own.path)))
            its_map = _mission_map(sources[1], problems)
            documents = {str(sources[1].path): respelled(MapFile, its_map) if camel_case else its_map} | documents
    except ContentError as error:
        problems += error.problems
    reading = ContentReading(strict=stored is None, rules=stored or _rules_of(documents, override, problems))
    battlefield = mission = extent = None
    if kind == "map" or len(documents) > 1:
        map_file, map_document = next(iter(documents.items()))
        try:
            battlefield, extent = _read_map(map_document, map_file, reading, problems)
        except ContentError as error:
            problems += error.problems
    if kind == "mission":
        mission, found = validate(MissionFile, document, file, replace(reading, frame=extent.frame if extent else None))
        problems += found
    if battlefield and mission and (faults := list(EventNames(battlefield, mission).faults())):
        if reading.strict:
            problems += [Problem(file, *fault) for fault in faults]
        else:
            mission = mission.model_copy(update={"events": ()})
    if battlefield:
        problems += check_limits(battlefield, mission, reading.rules, file)
    if battlefield is None or any(problem.fatal for problem in problems):
        raise ContentError(problems)
    return Scenario(battlefield, mission, tuple(sources), reading.rules, override, tuple(problems))


def _rules_of(documents: dict[str, Document], override: Source | None, problems: list[Problem]) -> Ruleset:
    """Raises at once for bad rules, under which every type that they define would be a further fault."""
    rules = bundled_rules()
    try:
        for file, document in documents.items():
            if document.get("rules") is not None:
                rules, warnings = changed_rules(rules, document["rules"], file, under="rules")
                problems += warnings
        if override:
            rules, warnings = with_override(rules, override)
            problems += warnings
    except ContentError as error:
        raise ContentError([*problems, *error.problems]) from None
    return rules


def with_override(rules: Ruleset, override: Source) -> tuple[Ruleset, list[Problem]]:
    """The file holds what a mission's `rules` does, with or without that key round it."""
    document, repeats = parse_document(override.text, file := str(override.path))
    if repeats:
        raise ContentError(repeats)
    if "rules" in document and not document.keys() & Rules.model_fields:
        return changed_rules(rules, document["rules"], file, under="rules")
    return changed_rules(rules, document, file)


def _mission_map(source: Source, problems: list[Problem]) -> Document:
    document, repeats = parse_document(source.text, str(source.path))
    if (kind := kind_of(document)) != "map":
        raise refusal(source.path, f"is named by map_path, but is {'a ' * (kind != 'rules')}{kind}")
    problems += repeats
    document.pop("victory", None)  # which is for skirmishes
    return document


def _read_map(
    document: Document, file: str, reading: ContentReading, problems: list[Problem]
) -> tuple[MapFile | None, Extent | None]:
    if count_spawns_early(document, reading.rules) > MOST_TROOPS:
        raise refusal(file, f"has more than the limit of {MOST_TROOPS:,} authored troops", "spawns")
    extent, _ = validate(Extent, {key: document.get(key) for key in Extent.model_fields}, file, reading)
    battlefield, found = validate(MapFile, document, file, replace(reading, frame=extent.frame if extent else None))
    problems += found
    return battlefield, extent


def find_map(written: str, mission: Path) -> Path:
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
