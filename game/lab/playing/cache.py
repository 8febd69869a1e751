"""Remembers results and replays, by everything that could change them."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy
import scipy

from game.content.scenario import Source
from game.lab.playing.bouts import Bout, Result
from game.lab.playing.build import Build, last_edits
from game.lab.playing.delivery import deliver_replay
from game.lab.playing.shelf import Shelf
from game.lab.playing.wire import bout_text, read_result, result_text
from game.paths import user_home
from game.storage.archive import MEGABYTE

MOST_BYTES = 256 * MEGABYTE
_REPLAY = ".replay"


class Cache:
    """Make it before starting any worker, so that the files which it fingerprints are those that they load."""

    def __init__(self, warn: Callable[[str], object], most_bytes: int = MOST_BYTES) -> None:
        self._shelf = Shelf(user_home() / "cache" / "matches.db", most_bytes, warn)
        self._edits = last_edits()
        self._player = ascii((Build.on_disk(), sys.version_info[:2], numpy.__version__, scipy.__version__))

    def recall(self, bout: Bout) -> Result | None:
        """Also writes the replay that the bout asks for. A result that was kept without one is then no use."""
        key = self._key(bout)
        if not (text := self._shelf.get(key)):
            return None
        try:
            result = read_result(text, bout)
        except ValueError:
            return None
        if not bout.replay:
            return result
        replay = self._shelf.get(key + _REPLAY)
        return deliver_replay(result, replay) if replay else None

    def keep(self, result: Result) -> None:
        with suppress(OSError):  # a file has gone, from the build or from among the replays
            if result.error or last_edits() != self._edits:
                return
            key = self._key(result.bout)
            self._shelf.put(key, result_text(result).encode())
            if result.bout.replay:
                self._shelf.put(key + _REPLAY, result.bout.replay.read_bytes())

    def close(self) -> None:
        self._shelf.close()

    def _key(self, bout: Bout) -> str:
        """All of the bout but the names of its files."""
        nameless = replace(
            bout,
            sources=tuple(Source("", source.text) for source in bout.sources),
            override=bout.override and Source("", bout.override.text),
            launch=bout.launch.model_copy(update={"scenario": ""}),
            seconds=float(bout.seconds),
        )
        return hashlib.sha256((self._player + bout_text(nameless)).encode()).hexdigest()
