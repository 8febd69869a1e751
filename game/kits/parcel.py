"""The zip that kits and returns share. Anyone may have made one, so its limits are checked before it is unpacked."""

import io
import json
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from game.storage.archive import MEGABYTE, MOST_BYTES, MOST_PARTS, parse_json
from game.storage.damage import reading, require
from game.storage.errors import StorageError

KIT_HEADER, RETURN_HEADER = "kit.json", "return.json"
KIT_SUFFIX, RETURN_SUFFIX = ".kit", ".return"
_DIRECTORY_ENTRY = b"PK\x01\x02"
_NO_DATE = (1980, 1, 1, 0, 0, 0)


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


Model = TypeVar("Model", bound=Stored)


def too_large(label: str, what: str) -> StorageError:
    return StorageError(f"{label} is too large: {what}.")


def read_file(path: Path, label: str, most: int = MOST_BYTES) -> bytes:
    """`label` names it in messages, as a sentence's subject."""
    try:
        if path.exists() and not path.is_file():
            raise StorageError(f"{label} is not a file.")
        if (size := path.stat().st_size) > most:
            raise too_large(label, f"the file is over the limit of {most // MEGABYTE} MB")
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise StorageError(f"{label} could not be read: {error.strerror}.") from error


def parsed(data: bytes, model: type[Model], version: int, label: str) -> Model:
    """A JSON document of this `version` or an earlier one."""
    with reading(label):
        document = parse_json(data)
        require(isinstance(document, dict) and type(document.get("version")) is int, "it has no version")
        if document["version"] > version:
            raise StorageError(
                f"{label} was written by a newer version of Muster (format {document['version']}). "
                "It is left untouched."
            )
        return model.model_validate(document)


def as_json(document: Stored) -> bytes:
    return json.dumps(document.model_dump(), indent=1).encode()


def zipped(parts: Mapping[str, bytes]) -> bytes:
    """The same parts give the same bytes, which tell nothing of when or where they were written."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts.items():
            entry = zipfile.ZipInfo(name, _NO_DATE)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED)
    return buffer.getvalue()


class Parcel:
    """Opening one reads only the list of its parts."""

    def __init__(self, data: bytes, label: str, kind: str, most: int = MOST_BYTES) -> None:
        self.label = label
        with reading(label):
            require(data, "it is empty")
            require(zipfile.is_zipfile(io.BytesIO(data)), f"it is cut short, or is not a {kind}")
            if data.count(_DIRECTORY_ENTRY) > MOST_PARTS:
                raise too_large(label, f"it has over {MOST_PARTS:,} parts")
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            # Of a return that has lost its end, zipfile finds the last zip inside it.
            require(min((entry.header_offset for entry in self._zip.infolist()), default=0) == 0, "it is cut short")
        if sum(entry.file_size for entry in self._zip.infolist()) > most:
            raise too_large(label, f"it unpacks to over the limit of {most // MEGABYTE} MB")
        self.names = list(self._zip.NameToInfo)

    def read(self, name: str, most: int = MOST_BYTES) -> bytes:
        with reading(self.label):
            require(name in self.names, f"{name} is missing")
            entry = self._zip.getinfo(name)
            if entry.file_size > most:
                raise too_large(self.label, f"{name} unpacks to over the limit of {most // MEGABYTE} MB")
            require(not entry.flag_bits & 1, "it is locked with a password")
            # zipfile puts no bound on what the other methods unpack to.
            require(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), f"{name} is not deflated")
            with self._zip.open(entry) as part:
                return part.read(entry.file_size + 1)


def is_for_a_playtest(path: Path) -> bool:
    """Whether it is meant as a kit or a return, by its name or, since mail renames things, by what it holds."""
    if path.suffix.lower() in (KIT_SUFFIX, RETURN_SUFFIX):
        return True
    try:
        if not os.path.isfile(path) or not zipfile.is_zipfile(path):
            return False
        return bool({KIT_HEADER, RETURN_HEADER} & {*Parcel(read_file(path, ""), "", "").names})
    except StorageError:
        return False
