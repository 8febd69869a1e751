"""One file as the editor holds it: its text, its document, and where it lives."""

import codecs
import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from game.content.scenario import BUNDLED, reference_to
from game.documents.errors import ContentError
from game.documents.reading import Document, parse_document, read_bytes
from game.documents.syntax import slip_at
from game.editing.patches import same
from game.editing.splicing import spliced, written_afresh

_MARK = "\ufeff"
_LINE_SHOWN = 300


@dataclass(eq=False)
class Home:
    """What is known of a file on disk. Every version of its sheet shares this, so undoing a step undoes no save."""

    path: Path | None = None
    """None until it is first saved."""
    digest: str | None = None
    """Of the bytes last read or written there."""
    saved: "Sheet | None" = field(default=None, repr=False)
    """The version that those bytes hold."""

    @property
    def is_the_users(self) -> bool:
        return self.path is not None and not reference_to(self.path).startswith(BUNDLED)


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf-8"
    marked: bool = False
    """Whether the file starts with a byte order mark."""

    @classmethod
    def of(cls, data: bytes) -> "Encoding":
        codec = json.detect_encoding(data)
        if codec in ("utf-16", "utf-32"):
            return cls(codec + ("-le" if data.startswith(codecs.BOM_LE) else "-be"), marked=True)
        return cls(codec.removesuffix("-sig"), marked=codec == "utf-8-sig")

    def encode(self, text: str) -> bytes:
        # Half a surrogate pair, which only an escape can have put there, becomes that escape again.
        return (_MARK * self.marked + text).encode(self.codec, "backslashreplace")


@dataclass(frozen=True, eq=False)
class Sheet:
    home: Home
    document: Document
    first: Document | None = None
    first_text: str = ""
    """As it was read, which is what edits are spliced into. A new sheet has none."""
    encoding: Encoding = Encoding()
    trouble: str = ""
    """Why it only stands in for a map that could not be read, if so."""

    @cached_property
    def text(self) -> str:
        if self.first is None:
            return written_afresh(self.document)
        return spliced(self.first_text, self.first, self.document)

    @property
    def data(self) -> bytes:
        return self.encoding.encode(self.text)

    @property
    def unsaved(self) -> bool:
        return self.home.saved is None or not _alike(self.home.saved, self)

    def holding(self, document: Document) -> "Sheet":
        return self if document is self.document else replace(self, document=document)


@dataclass(frozen=True)
class Reading:
    """A file's text, which may yet need mending before it is JSON."""

    path: Path
    text: str
    encoding: Encoding
    digest: str
    mended: bool = False

    @classmethod
    def of(cls, path: Path) -> "Reading":
        """Raises `ContentError`. Text in an old Windows encoding counts as mended: it will be saved as UTF-8."""
        data = read_bytes(path)
        try:
            encoding = Encoding.of(data)
            return cls(path, data.decode(encoding.codec).removeprefix(_MARK), encoding, digest_of(data))
        except UnicodeDecodeError:
            return cls(path, data.decode("cp1252", "replace"), Encoding(), digest_of(data), mended=True)

    def sheet(self, home: Home | None = None) -> Sheet:
        """Raises `Unreadable` for a slip that retyping a line can mend, and otherwise `ContentError`."""
        try:
            document, _ = parse_document(self.text, str(self.path))
        except ContentError as error:
            if (at := slip_at(self.text)) is None:
                raise
            raise Unreadable(error, self, at) from None
        home = home or Home()
        sheet = Sheet(home, document, document, self.text, self.encoding)
        home.path, home.digest, home.saved = self.path, self.digest, None if self.mended else sheet
        return sheet


class Unreadable(ContentError):
    """Text that is not JSON, and the line on which that shows."""

    def __init__(self, error: ContentError, reading: Reading, at: int) -> None:
        super().__init__(error.problems)
        self.reading, text = reading, reading.text
        start, end = text.rfind("\n", 0, at) + 1, (text + "\n").find("\n", at)
        start, end = max(start, at - _LINE_SHOWN), min(end, at + _LINE_SHOWN)
        self._start = end - len(text[start:end].lstrip(" \t"))
        self.line = text[self._start : end].rstrip("\r")
        self.column = min(max(at - self._start, 0), len(self.line))

    def retyped(self, line: str) -> Reading:
        text = self.reading.text
        return replace(
            self.reading, text=text[: self._start] + line + text[self._start + len(self.line) :], mended=True
        )


@lru_cache(8)
def _alike(one: Sheet, other: Sheet) -> bool:
    """Every frame asks."""
    return same(one.document, other.document)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
