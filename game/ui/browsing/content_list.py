"""The content that the menus list, kept in step with the files on disk."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.content.library import Entry, Library, library_files, scan_library
from game.content.scenario import Source

Stamp = tuple[int, int] | None

_KINDS = ("campaign", "mission", "map")
"""The most worth opening first."""


class Scan(NamedTuple):
    """The files as they were read."""

    library: Library
    stamps: dict[Path, Stamp]


class ContentList:
    def __init__(self, added: list[Path], override: Source | None = None) -> None:
        """`added` is the application's own list of folders and files, which grows when one is dropped."""
        self.added, self._override = added, override
        self._scan = Scan(Library(), {})
        self._listed: dict[str, list[Entry]] = {kind: [] for kind in _KINDS}
        self._selected: dict[str, Path] = {}

    @property
    def library(self) -> Library:
        return self._scan.library

    def refresh(self) -> None:
        self.stock(self.scan())

    def scan(self) -> Scan:
        """Reads everything again if any file has come, gone or changed. Any thread may call it."""
        known, added = self._scan, list(self.added)
        files = library_files(added)
        stamps = _stamps(files)
        if known.stamps == _stamps(_mission_maps(known.library)) | stamps:
            return known
        library = scan_library(added, self._override)
        return Scan(library, _stamps(_mission_maps(library)) | stamps)

    def stock(self, scan: Scan) -> None:
        self._scan = scan
        offered = [*self.library.skirmish_maps, *self.library.standalone_missions, *self.library.of_kind("campaign")]
        # A file that was named by itself is wanted, even if it is hidden or belongs to a campaign.
        wanted = {entry.path for entry in offered} | {Path(os.path.realpath(place)) for place in self.added}
        entries = sorted((entry for entry in self.library.entries if entry.path in wanted), key=_listing_order)
        self._listed = {kind: [entry for entry in entries if entry.kind == kind] for kind in _KINDS}

    def listed(self, kind: str) -> list[Entry]:
        return self._listed[kind]

    def selected(self, kind: str) -> Entry | None:
        """The one last chosen, or else the first."""
        entries = self._listed[kind]
        chosen = (entry for entry in entries if entry.path == self._selected.get(kind))
        return next(chosen, entries[0] if entries else None)

    def select(self, entry: Entry) -> None:
        self._selected[entry.kind] = entry.path

    def add(self, place: Path) -> Entry | None:
        """Takes in a file or a folder, reads it at once, and selects what is most worth opening in it."""
        self.include(place)
        self.refresh()
        return self.select_within(place)

    def include(self, place: Path) -> None:
        """From the next scan on."""
        if (place := Path(os.path.realpath(place))) not in self.added:
            self.added.append(place)

    def select_within(self, place: Path) -> Entry | None:
        """What is most worth opening in a file or a folder, if anything."""
        place = Path(os.path.realpath(place))
        inside = [entry for kind in _KINDS for entry in self._listed[kind] if entry.path.is_relative_to(place)]
        best = min(inside, key=lambda entry: entry.error is not None, default=None)
        if best:
            self.select(best)
        return best


def _mission_maps(library: Library) -> list[Path]:
    """A mission's map may lie outside the folders that are listed."""
    return [entry.scenario.sources[-1].path for entry in library.of_kind("mission") if entry.scenario]


def _stamps(files: Iterable[Path]) -> dict[Path, Stamp]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _listing_order(entry: Entry) -> tuple[int, ...]:
    """What the user brought comes first, and what is broken last. Simple maps lead, and lessons trail."""
    order: tuple[int, ...] = (entry.error is not None, entry.bundled)
    if (scenario := entry.scenario) is None:
        return order
    if scenario.mission:
        return *order, scenario.tutorial
    return *order, len(scenario.seats) < 2, len(scenario.seats), len(scenario.map.undead_zones)
