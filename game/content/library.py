"""Everything there is to play: bundled content, the user's folder, and folders or files added by hand."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from game.content.campaigns import Campaign, load_campaign
from game.content.scenario import (
    BUNDLED,
    Scenario,
    Source,
    children,
    json_files,
    kind_of,
    reference_to,
    scenario_from,
)
from game.documents.errors import ContentError, printable
from game.documents.reading import read_document
from game.paths import bundled_root, user_home

FOLDERS = {"maps": "map", "missions": "mission", "campaigns": "campaign"}


@dataclass(frozen=True)
class Entry:
    """One file. A broken one has an `error` and nothing else. A file of rules has nothing to play."""

    kind: str
    path: Path
    scenario: Scenario | None = None
    campaign: Campaign | None = None
    error: ContentError | None = None

    @property
    def reference(self) -> str:
        return reference_to(self.path)

    @property
    def bundled(self) -> bool:
        return self.reference.startswith(BUNDLED)

    @property
    def id(self) -> str:
        loaded = self.scenario or self.campaign
        return loaded.id if loaded else printable(self.path.stem)

    @property
    def title(self) -> str:
        loaded = self.scenario or self.campaign
        return loaded.title if loaded else printable(self.path.name)


@dataclass
class Library:
    """Entries are told apart by reference, never by id, so a user's file cannot hide a bundled one."""

    entries: list[Entry] = field(default_factory=list)
    in_campaigns: set[str] = field(default_factory=set)
    """References of the missions and maps that some campaign uses."""

    def of_kind(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    @property
    def skirmish_maps(self) -> list[Entry]:
        return [
            entry
            for entry in self.of_kind("map")
            if entry.reference not in self.in_campaigns and not (entry.scenario and entry.scenario.map.skirmish_hidden)
        ]

    @property
    def standalone_missions(self) -> list[Entry]:
        return [entry for entry in self.of_kind("mission") if entry.reference not in self.in_campaigns]


def load_entry(path: Path, override: Source | None = None) -> Entry:
    kind = FOLDERS.get(path.parent.name.lower(), "map")
    try:
        with suppress(ContentError):
            kind = kind_of(read_document(path))
        if kind == "campaign":
            return Entry(kind, path, campaign=load_campaign(path, override))
        if kind == "rules":
            return Entry(kind, path)
        scenario = scenario_from(Source.read(path.absolute()), override=override)
        return Entry("mission" if scenario.mission else "map", path, scenario)
    except ContentError as error:
        return Entry(kind, path, error=error)


def content_files(place: Path) -> list[Path]:
    """A file itself, or the JSON files in a folder and in its `maps/`, `missions/` and `campaigns/`."""
    if not os.path.isdir(place):
        return [place] if os.path.exists(place) else []
    inner = [folder for folder in children(place) if folder.name.lower() in FOLDERS]
    return [file for folder in (place, *inner) for file in json_files(folder)]


def library_files(added: Iterable[Path] = ()) -> list[Path]:
    """Bundled content, then the user's, then each added folder or file."""
    places = [bundled_root() / "maps", bundled_root() / "missions", user_home() / "content", *added]
    return list(dict.fromkeys(Path(os.path.realpath(file)) for place in places for file in content_files(place)))


def scan_library(added: Iterable[Path] = (), override: Source | None = None) -> Library:
    library = Library([load_entry(path, override) for path in library_files(added)])
    for campaign in filter(None, (entry.campaign for entry in library.entries)):
        for chapter in campaign.chapters:
            with suppress(ContentError):
                used = [source.reference for source in campaign.load_mission(chapter).sources]
                # Someone else's campaign may borrow a bundled map, but not take it off the skirmish list.
                ours = campaign.reference.startswith(BUNDLED)
                library.in_campaigns.update(name for name in used if ours or not name.startswith(BUNDLED))
    return library
