"""The copy that `sweep --write` makes."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from game.content.scenario import ASSET_PREFIX, BUNDLED, Source, reference_to, scenario_from
from game.documents.errors import ContentError, printable
from game.documents.json_text import with_value
from game.lab.sweep.varying.file_number import FileNumber
from game.lab.sweep.varying.paths import matching_key
from game.storage.errors import StorageError
from game.storage.outputs import Output

_NUMBER = r"-?\d[\d.e+-]*"


class TunedCopy:
    """Of the file that holds the number. Making one raises `StorageError` if it could not be written."""

    def __init__(self, path: Path, number: FileNumber) -> None:
        real = os.path.realpath(path)
        for source in number.scenario.files:
            if os.path.exists(real) and source.path.samefile(real):
                raise StorageError(
                    f"{printable(str(path))} is an input of this sweep, so it is left as it is. Choose another name."
                )
        self.path, self._number = path, number
        with number.source.path.open("rb") as original:
            self._encoding = json.detect_encoding(original.read(4))
        self.map_path = self._moved_map_path()
        """What the copy's `map_path` becomes, if the original's would not find the map from there."""
        kind = f"a copy of {printable(number.source.path.name)} that differs only in {number.path}"
        self._output = Output(path, kind, self._is_earlier)
        self._output.check()

    def write(self, value: float) -> None:
        self._output.write(self._text(value).encode(self._encoding))

    def _text(self, value: float | str) -> str:
        return self._repointed(self._number.gap.filled(value), self.map_path)

    def _repointed(self, text: str, map_path: str | None) -> str:
        if map_path is None:
            return text
        return with_value(
            text, [matching_key("map_path", json.loads(text), self._number.scenario.rules) or ""], map_path
        )

    def _moved_map_path(self) -> str | None:
        scenario, copy = self._number.scenario, reference_to(self.path)
        if not scenario.mission or self._number.source is not scenario.sources[0]:
            return None
        own, battlefield = scenario.sources
        bundled = [f"{ASSET_PREFIX}assets/maps/{battlefield.path.name}"] * battlefield.reference.startswith(BUNDLED)
        for spelling in (None, *bundled):
            with suppress(ContentError):
                moved = scenario_from(Source(copy, self._repointed(own.text, spelling)), override=scenario.override)
                if moved.sources[1].reference == battlefield.reference:
                    return spelling
        try:
            return Path(os.path.relpath(battlefield.path, Path(os.path.realpath(self.path)).parent)).as_posix()
        except ValueError:  # they are on different drives
            return battlefield.path.as_posix()

    def _is_earlier(self, data: bytes) -> bool:
        before, _, after = self._text(marker := f"\0{self._number.path}").partition(
            json.dumps(marker, ensure_ascii=False)
        )
        text = data.decode(self._encoding, "replace")
        between = text[len(before) : len(text) - len(after)]
        return text == before + between + after and bool(re.fullmatch(_NUMBER, between))
