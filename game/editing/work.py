"""One version of what is being edited: a map, or a mission with its map. An edit makes a new one."""

import os
import pathlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from game.content.fields import HUMAN, Frame
from game.content.landforms import Spot
from game.content.maps import Grid
from game.content.paint import MOST_SIDE
from game.content.scenario import Source, reference_to
from game.documents.json_text import Step
from game.documents.model import word_of
from game.documents.reading import Document
from game.editing.patches import Path, entries_of, number_of, tidy, value_at, with_value, without
from game.editing.sheets import Sheet
from game.paths import user_home

File = Literal["map", "mission"]


class Address(NamedTuple):
    file: File
    path: Path = ()

    def to(self, *steps: Step) -> "Address":
        return Address(self.file, (*self.path, *steps))

    @property
    def parent(self) -> "Address":
        return Address(self.file, self.path[:-1])

    @property
    def key(self) -> str:
        """The last step that is no index."""
        return next((step for step in reversed(self.path) if isinstance(step, str)), "")

    @property
    def outwards(self) -> list["Address"]:
        """Itself, then each that holds it."""
        return [Address(self.file, self.path[:length]) for length in range(len(self.path), -1, -1)]


MAP, MISSION = Address("map"), Address("mission")


@dataclass(frozen=True, eq=False)
class Work:
    map: Sheet
    mission: Sheet | None = None

    @property
    def root(self) -> Address:
        return MISSION if self.mission else MAP

    @property
    def sheets(self) -> dict[File, Sheet]:
        """Its own first."""
        return {"mission": self.mission, "map": self.map} if self.mission else {"map": self.map}

    @property
    def title_address(self) -> Address:
        return MISSION.to("title") if self.mission else MAP.to("name")

    @property
    def title(self) -> str:
        written, path = self.at(self.title_address), self.sheets[self.root.file].home.path
        return (written.strip() if isinstance(written, str) else "") or (path.stem if path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return any(sheet.unsaved for sheet in self.sheets.values())

    def at(self, address: Address) -> Any:
        sheet = self.sheets.get(address.file)
        return value_at(sheet.document, address.path) if sheet else None

    def entries(self, address: Address) -> list[Any]:
        return entries_of(self.at(address))

    def number(self, address: Address, default: float = 0) -> float:
        return default if (number := number_of(self.at(address))) is None else number

    def with_sheet(self, file: File, sheet: Sheet) -> "Work":
        if sheet is self.sheets.get(file):
            return self
        return replace(self, map=sheet) if file == "map" else replace(self, mission=sheet)

    def with_document(self, file: File, document: Document) -> "Work":
        return self.with_sheet(file, self.sheets[file].holding(document))

    def put(self, address: Address, value: Any) -> "Work":
        return self.with_document(address.file, with_value(self.at(Address(address.file)), address.path, value))

    def remove(self, address: Address) -> "Work":
        return self.with_document(address.file, without(self.at(Address(address.file)), address.path))

    def append(self, address: Address, entry: Any) -> tuple["Work", Address]:
        place = address.to(len(self.entries(address)))
        return self.put(place, entry), place

    @cached_property
    def setups(self) -> dict[int, Address]:
        """A mission's owners, by id."""
        if not self.mission:
            return {}
        others = (MISSION.to("ai_setups", index) for index in range(len(self.entries(MISSION.to("ai_setups")))))
        return dict(enumerate((MISSION.to("player_setup"), *others), HUMAN))

    @cached_property
    def frame(self) -> Frame:
        """As the game would read it, with the default for whatever is faulty."""

        def grid(key: str, least: float, most: float) -> float:
            number = self.number(MAP.to("grid", key))
            return number if least <= number <= most else Grid.model_fields[key].default

        width, height = (int(grid(key, 1, MOST_SIDE)) for key in ("width", "height"))
        if (rows := self.entries(MAP.to("tiles"))) and isinstance(rows[0], str) and rows[0].strip():
            width, height = min(len(rows[0].strip()), MOST_SIDE), min(len(rows), MOST_SIDE)
        in_world = word_of(self.at(MAP.to("coord_system"))) == "world"
        return Frame(width, height, grid("tile_size", 0.001, 1000) if in_world else None)

    def place(self, spot: Spot) -> Document:
        """A place in tiles, as these files would write it."""
        return dict(zip("xz", written_spot(self.frame, spot), strict=True))

    def length(self, tiles: float) -> float:
        return tidy(tiles * (self.frame.world_tile_size or 1))

    @property
    def references(self) -> dict[File, pathlib.Path]:
        """A sheet with no file goes by a name in the user's folder."""
        return {file: sheet.home.path or _untitled(file) for file, sheet in self.sheets.items()}

    def sources(self) -> tuple[Source, ...]:
        """As `Scenario.sources`."""
        return tuple(Source(reference_to(path), self.sheets[file].text) for file, path in self.references.items())


def _untitled(file: File) -> pathlib.Path:
    return pathlib.Path(os.path.realpath(user_home() / "content" / f"{file}s" / "untitled.json"))


def written_spot(frame: Frame, spot: Spot) -> Spot:
    if (size := frame.world_tile_size) is None:
        return tidy(spot[0]), tidy(spot[1])
    return tidy((spot[0] - (frame.width - 1) / 2) * size), tidy((spot[1] - (frame.height - 1) / 2) * size)


def within(frame: Frame, spot: Spot, margin: float = 0) -> Spot:
    """The nearest place that is on the map, or with a negative `margin`, no further than that off it."""
    x, z = (
        min(max(value, min(margin, (side - 1) / 2)), max(side - 1 - margin, (side - 1) / 2))
        for value, side in zip(spot, (frame.width, frame.height), strict=True)
    )
    return x, z
