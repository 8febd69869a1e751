"""The folder of `ladder --out`. An earlier run's files stay as they are until this run has results to replace them."""

import csv
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape, unescape
from pathlib import Path

from game.lab.ladder.page.report import as_page
from game.lab.ladder.records import COLUMNS, as_csv
from game.lab.ladder.replay_links import REPLAYS
from game.lab.ladder.schedule import OLD
from game.lab.ladder.standings import Ladder
from game.storage.archive import Archive
from game.storage.errors import StorageError
from game.storage.files import clear_leftovers, temporary_beside
from game.storage.outputs import Output
from game.storage.replays import read_replay

PAGE, RESULTS = "report.html", "results.csv"
_FIRST_COLUMNS = list(COLUMNS[: COLUMNS.index("error") + 1])
"""Columns are only ever added after these."""


class ReportFolder:
    def __init__(self, path: Path, ladder: Ladder) -> None:
        self.path, self._ladder = path, ladder
        self._ids = {scenario.id for scenario in ladder.scenarios}
        self._old_ids = {scenario.id for scenario in ladder.versions[-1].scenarios}
        self._page = Output(path / PAGE, f"a ladder's report on {ladder.id}", self._is_earlier_page)
        self._results = Output(path / RESULTS, f"a ladder's results for {ladder.id}", self._is_earlier_results)

    @property
    def has_results(self) -> bool:
        return self._results.path.exists()

    @contextmanager
    def staging(self, replay_names: list[str]) -> Iterator[Path]:
        """Refuses any file in the way, then gives the folder to record into until `publish`."""
        self._results.check()
        self._page.check()
        self._old_ids.update(name for row in self._earlier_rows() if row.get("version") == OLD for name in _ids_of(row))
        there = set(os.listdir(self.path / REPLAYS)) if (self.path / REPLAYS).is_dir() else set()
        for name in {*replay_names[:1], *there.intersection(replay_names)}:
            self._replay(name).check()
        (self.path / REPLAYS).mkdir(parents=True, exist_ok=True)
        clear_leftovers(self.path / REPLAYS)
        with temporary_beside(self.path / REPLAYS / RESULTS) as staging:
            staging.mkdir()
            yield staging

    def publish(self) -> None:
        """Replaces the earlier run, and removes those of its replays that this one has no use for."""
        stale = {Path(row["replay"]).name for row in self._earlier_rows() if row["replay"]}
        for result in (result for version in self._ladder.versions for result in version.results):
            if result.measures and (staged := result.bout.replay):
                self._replay(staged.name).check()
                os.replace(staged, self.path / REPLAYS / staged.name)
                stale.discard(staged.name)
        self._results.write(as_csv(self._ladder).encode())
        self._page.write(as_page(self._ladder).encode())
        for path in (self.path / REPLAYS / name for name in stale):
            with suppress(StorageError, OSError):
                if self._is_ours(read_replay(path)):
                    path.unlink()

    def _earlier_rows(self) -> list[dict[str, str]]:
        return _rows(self._results.path.read_bytes()) if self.has_results else []

    def _replay(self, name: str) -> Output:
        return Output(self.path / REPLAYS / name, f"a ladder's replay of {self._ladder.id}", self._is_earlier_replay)

    def _is_ours(self, replay: Archive) -> bool:
        header = replay.header
        known = header.scenario in self._ids | self._old_ids
        return known and header.setup.stand_in and not header.name and not header.notes

    def _is_earlier_replay(self, data: bytes) -> bool:
        try:
            return self._is_ours(Archive(data, "", "replay"))
        except StorageError:
            return False

    def _is_earlier_page(self, data: bytes) -> bool:
        page, ladder = data.decode(errors="replace"), self._ladder
        if named := re.search(r'<meta name="muster-ladder" content="([^"]*)">', page):
            return unescape(named[1]) == ladder.id
        # Release 1.0's pages name their scenario only by its title, escaped as here and not as Jinja does.
        return f"· Difficulty ladder</p>\n<h1>{escape(ladder.title)}</h1>" in page

    def _is_earlier_results(self, data: bytes) -> bool:
        """One with a column of the user's own is theirs."""
        try:
            heading = next(csv.reader(io.StringIO(data.decode("utf-8-sig", "replace"))), [])
            rows = _rows(data)
        except csv.Error:
            return False
        ours = heading[: len(_FIRST_COLUMNS)] == _FIRST_COLUMNS and heading == list(COLUMNS[: len(heading)])
        if not ours or any(None in row or None in row.values() for row in rows):
            return False
        return not rows or any(self._ids & _ids_of(row) for row in rows if row.get("version") != OLD)


def _ids_of(row: dict[str, str]) -> set[str]:
    """What its scenario's id may be."""
    return {row["scenario"], row["scenario"].removeprefix("'")}


def _rows(results: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(results.decode("utf-8-sig", "replace"))))
