"""The one rule for every file that a command writes.

It is written atomically, and replaces only an earlier output of its own kind. `check` refuses anything else, and is
called before the work starts.
"""

import errno
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.documents.errors import printable
from game.storage.archive import MOST_BYTES
from game.storage.errors import StorageError
from game.storage.files import write_atomically


@dataclass(frozen=True)
class Output:
    path: Path
    kind: str
    """Such as `a replay`."""
    is_earlier: Callable[[bytes], bool]
    """Whether a file with these bytes is an earlier output of this kind."""

    def check(self) -> None:
        """Raises `StorageError` if `write` would."""
        try:
            self._refuse_others()
            folder = next(folder for folder in Path(os.path.realpath(self.path)).parents if folder.exists())
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise self._unwritable(error) from error

    def write(self, data: bytes) -> None:
        try:
            self._refuse_others()
            write_atomically(self.path, data)
        except OSError as error:
            raise self._unwritable(error) from error

    def _refuse_others(self) -> None:
        path = Path(os.path.realpath(self.path))  # as it is written: `missing/../file` is that file
        if not path.exists():
            return
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.is_file():
            size = path.stat().st_size
            if not size or (size <= MOST_BYTES and self.is_earlier(path.read_bytes())):
                return
        raise StorageError(
            f"{printable(str(self.path))} is not {self.kind}, so it is left as it is. Move it, or choose another place."
        )

    def _unwritable(self, error: OSError) -> StorageError:
        return StorageError(f"{printable(str(self.path))} could not be written: {error.strerror}.")
