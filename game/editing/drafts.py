"""Unsaved work, kept in the user folder so that a crash does not lose it."""

import json
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from game.content.scenario import path_of, reference_to
from game.documents.errors import ContentError, printable
from game.documents.reading import MOST_BYTES, parse_document
from game.editing.sheets import Encoding, Home, Sheet
from game.editing.work import Work
from game.storage.drafts import drafts_folder
from game.storage.errors import StorageError
from game.storage.files import write_atomically

DRAFT_VERSION = 1


class _StoredSheet(BaseModel):
    reference: str | None
    digest: str | None
    unsaved: bool
    codec: Literal["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
    marked: bool
    trouble: str
    text: str


class _Versioned(BaseModel):
    muster_draft: int


class Draft(_Versioned):
    title: str
    written_at: float = Field(ge=0, le=1e10)
    map: _StoredSheet
    mission: _StoredSheet | None

    @property
    def path(self) -> Path | None:
        """Of the file that was being edited."""
        reference = (self.mission or self.map).reference
        return path_of(reference) if reference else None

    def work(self) -> Work:
        """Raises `StorageError`."""
        try:
            return Work(_restored(self.map), _restored(self.mission) if self.mission else None)
        except ContentError as error:
            raise StorageError(f"The draft is damaged: {error}") from None


def new_draft_path() -> Path:
    return drafts_folder() / f"{secrets.token_hex(8)}.json"


def keep_draft(path: Path, work: Work) -> None:
    """Raises `StorageError`."""
    sheets = {file: _stored(sheet) for file, sheet in work.sheets.items()}
    draft = Draft(
        muster_draft=DRAFT_VERSION,
        title=printable(work.title),
        written_at=time.time(),
        map=sheets["map"],
        mission=sheets.get("mission"),
    )
    try:
        write_atomically(path, json.dumps(draft.model_dump()).encode())
    except OSError as error:
        raise StorageError(
            f"Unsaved work cannot be kept in {printable(str(path.parent))}: {error.strerror}."
        ) from error


def read_draft(path: Path) -> Draft:
    """Raises `StorageError`, and leaves the file alone."""
    name = printable(str(path))
    try:
        if os.path.getsize(path) > 16 * MOST_BYTES:
            raise StorageError(f"{name} is too large to be a draft.")
        stored = json.loads(path.read_bytes())
        if (version := _Versioned.model_validate(stored).muster_draft) > DRAFT_VERSION:
            raise StorageError(f"{name} is a draft from a newer Muster (format {version}).")
        return Draft.model_validate(stored)
    except OSError as error:
        raise StorageError(f"{name} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise StorageError(f"{name} is damaged.") from error


def discard_draft(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _stored(sheet: Sheet) -> _StoredSheet:
    return _StoredSheet.model_construct(
        reference=reference_to(sheet.home.path) if sheet.home.path else None,
        digest=sheet.home.digest,
        unsaved=sheet.unsaved,
        codec=sheet.encoding.codec,
        marked=sheet.encoding.marked,
        trouble=sheet.trouble,
        text=sheet.text,
    )


def _restored(stored: _StoredSheet) -> Sheet:
    document, _ = parse_document(stored.text, "its text")
    home = Home(path_of(stored.reference) if stored.reference else None, stored.digest)
    sheet = Sheet(home, document, document, stored.text, Encoding(stored.codec, stored.marked), stored.trouble)
    home.saved = None if stored.unsaved else sheet
    return sheet
