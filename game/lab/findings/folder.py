"""The folder of `collect --out`."""

import csv
import io
import os
from contextlib import suppress
from pathlib import Path

from game.kits.kit import Kit
from game.lab.findings.collection import REPLAYS, Collection
from game.lab.findings.page import as_page
from game.lab.findings.records import COLUMNS, as_csv
from game.lab.ladder.folder import PAGE, RESULTS
from game.storage.archive import Archive
from game.storage.errors import StorageError
from game.storage.outputs import Output
from game.storage.replays import SUFFIX, read_replay


def is_output(folder: Path, path: Path) -> bool:
    """So that findings which lie among the returns are not taken for some."""
    folder, path = Path(os.path.realpath(folder)), Path(os.path.realpath(path))
    return path in (folder / PAGE, folder / RESULTS) or (path.parent == folder / REPLAYS and path.suffix == SUFFIX)


class FindingsFolder:
    def __init__(self, path: Path, kit: Kit) -> None:
        self.path, self._kit = path, kit
        mark = f'<meta name="muster-findings" content="{kit.id}">'.encode()
        self._page = Output(path / PAGE, f"a page of findings on kit {kit.id}", lambda page: mark in page)
        self._results = Output(path / RESULTS, f"the results of kit {kit.id}", lambda data: bool(self._rows(data)))

    def check(self) -> None:
        """Raises `StorageError` if something else is in the way."""
        self._page.check()
        self._results.check()

    def write(self, collection: Collection) -> None:
        """The earlier run's replays go if their returns have, since a tester may ask to be left out."""
        replays = {self._replay(Path(match.link).name): match.replay for match in collection.matches}
        page, results = as_page(collection).encode(), as_csv(collection)
        for output in (self._page, self._results, *replays):
            output.check()
        earlier = self._rows(self._results.path.read_bytes()) if self._results.path.exists() else []
        for output, source in replays.items():
            output.write(source.read_bytes())
        self._results.write(results)
        self._page.write(page)
        stale = {self.path / REPLAYS / Path(row["replay"]).name for row in earlier} - {each.path for each in replays}
        for path in stale:
            with suppress(StorageError, OSError):
                if read_replay(path).header.name == path.stem:
                    path.unlink()

    def _replay(self, name: str) -> Output:
        def is_earlier(data: bytes) -> bool:
            try:
                return Archive(data, "", "replay").header.name == Path(name).stem
            except StorageError:
                return False

        return Output(self.path / REPLAYS / name, "a replay that collect wrote", is_earlier)

    def _rows(self, results: bytes) -> list[dict[str, str]]:
        """None unless they are this kit's. Results with a column of the user's own are theirs."""
        try:
            rows = list(csv.DictReader(io.StringIO(results.decode("utf-8-sig", "replace"))))
        except csv.Error:
            return []
        ours = all(tuple(row) == COLUMNS and None not in row.values() and row["kit"] == self._kit.id for row in rows)
        return rows if ours else []
