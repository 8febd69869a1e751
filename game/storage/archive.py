"""The zip that saves and replays share: its parts, its checksums and its limits."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from game.storage.damage import reading, require
from game.storage.errors import StorageError
from game.storage.header import FORMAT_VERSION, Header

MEGABYTE = 1024 * 1024
MOST_BYTES = 128 * MEGABYTE
"""Of the file, and of all its parts unpacked."""
MOST_HEADER_BYTES = 2 * MEGABYTE
MOST_PARTS = 10_000
MOST_VALUES = 500_000

HEADER, SCENARIO, GROUND, ORDERS, PULSES = "header.json", "scenario.json", "ground.bin", "orders.jsonl", "pulses.bin"
RULES, CHRONICLE = "rules.json", "chronicle.json"
_DIRECTORY_ENTRY = b"PK\x01\x02"


def snapshot_part(index: int) -> str:
    return f"snapshots/{index:05}.bin"


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def parse_json(data: bytes) -> Any:
    # Counted in the text, because parsing this many is what would take the time and the memory.
    require(sum(map(data.count, (b"{", b"[", b","))) <= MOST_VALUES, f"it has over {MOST_VALUES:,} values")
    return json.loads(data)


def zip_up(header: Header, parts: Mapping[str, bytes]) -> bytes:
    document = header.model_dump(exclude={"setup": {"baseline": True, "seats": {"__all__": {"preset"}}}})
    parts = {HEADER: json.dumps(document).encode(), **parts}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data, zipfile.ZIP_STORED if name.endswith(".bin") else zipfile.ZIP_DEFLATED, 1)
    if len(parts) > MOST_PARTS or max(buffer.tell(), sum(map(len, parts.values()))) > MOST_BYTES:
        raise StorageError(
            f"The {header.kind} would be over the limit of {MOST_BYTES // MEGABYTE} MB or {MOST_PARTS:,} parts."
        )
    return buffer.getvalue()


class Archive:
    """Opening one reads only its header. `label` names it in messages, as a sentence's subject."""

    def __init__(self, data: bytes, label: str, kind: str) -> None:
        self.label = label
        with reading(label):
            require(len(data) <= MOST_BYTES, f"it is over the limit of {MOST_BYTES // MEGABYTE} MB")
            require(data.count(_DIRECTORY_ENTRY) <= MOST_PARTS, f"it has over {MOST_PARTS:,} parts")
            require(zipfile.is_zipfile(io.BytesIO(data)), f"it is cut short, or is not a {kind}")
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            unpacked = sum(entry.file_size for entry in self._zip.infolist())
            require(unpacked <= MOST_BYTES, f"it unpacks to over the limit of {MOST_BYTES // MEGABYTE} MB")
            document = parse_json(self.read(HEADER, MOST_HEADER_BYTES))
            require(isinstance(document, dict) and type(document.get("version")) is int, "its header has no version")
            if document["version"] > FORMAT_VERSION:
                raise StorageError(
                    f"{label} was written by a newer version of Muster (format {document['version']}). "
                    "It is left untouched."
                )
            self.header = Header.model_validate(document)
            require(self.header.kind == kind, f"it is a {self.header.kind}, not a {kind}")

    def __contains__(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def read(self, name: str, most: int = MOST_BYTES) -> bytes:
        with reading(self.label):
            require(name in self, f"{name} is missing")
            entry = self._zip.getinfo(name)
            require(entry.file_size <= most, f"{name} unpacks to over the limit of {most // MEGABYTE} MB")
            # zipfile puts no bound on what the other methods unpack to.
            require(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), f"{name} is not deflated")
            with self._zip.open(entry) as part:
                return part.read(entry.file_size + 1)

    def check(self) -> None:
        """Raises `StorageError` unless every part is as it was written."""
        header = self.header
        with reading(self.label):
            for name in (
                SCENARIO,
                GROUND,
                *[RULES] * (header.version > 1),
                *map(snapshot_part, range(len(header.marks))),
            ):
                require(checksum(self.read(name)) == header.checksums.get(name), f"{name} fails its checksum")
            ticks = [mark.tick for mark in header.marks]
            require(ticks == sorted(ticks), "its snapshots are out of order")
            if header.kind == "replay" or len(header.marks) > 1:
                self.read(ORDERS)
                self.read(PULSES)
            if CHRONICLE in self:
                self.read(CHRONICLE)

    def with_header(self, header: Header, new_parts: Mapping[str, bytes] | None = None) -> bytes:
        parts = {name: self.read(name) for name in self._zip.NameToInfo if name != HEADER}
        return zip_up(header, {**parts, **(new_parts or {})})
