"""A kit: the scenarios of a playtest with their maps and rules, and the presets to play each on."""

import hashlib
import re
from dataclasses import astuple, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from pydantic import Field

from game.bots import REGULAR, Bot
from game.content.launch import Launch, PresetId
from game.content.scenario import Scenario, Source, scenario_from
from game.difficulty import Preset, preset_or_trial
from game.documents.errors import printable
from game.forces.seating import allies_on_normal, plan_seats, why_unplayable
from game.kits.parcel import KIT_HEADER, RETURN_HEADER, Parcel, Stored, as_json, parsed, read_file, too_large, zipped
from game.kits.rota import order_of, row_count
from game.storage.archive import MEGABYTE
from game.storage.damage import reading, require
from game.storage.errors import StorageError
from game.storage.header import Index, Text
from game.storage.outputs import Output
from game.storage.stored_match import stored_rules

KIT_VERSION = 1
MOST_KIT_BYTES = 32 * MEGABYTE
"""Of the file, and of all its parts unpacked."""
MOST_BATTLES = len(ascii_uppercase)
LONGEST_TITLE = 200


@dataclass(frozen=True)
class Packed:
    """One scenario as text. The files' names stay behind, since a path holds a user's name."""

    name: str
    """Unique in its kit. It is the scenario's id, unless two share that."""
    own: str
    map: str | None
    """A mission's."""
    rules: str
    """All of them, and not only the changes."""

    @property
    def sources(self) -> tuple[Source, ...]:
        own = Source(re.sub(r"[^\w-]+", "_", self.name) + ".json", self.own)
        return (own,) if self.map is None else (own, Source("map.json", self.map))

    @property
    def scenario(self) -> Scenario:
        """Raises `StorageError` unless the kit has been `checked`."""
        return _loaded(self)


@lru_cache(MOST_BATTLES)
def _loaded(packed: Packed) -> Scenario:
    own, *others = packed.sources
    with reading("The kit"):
        # An empty map, rather than none, so that no file on disk can stand in for a missing one.
        scenario = scenario_from(own, others[0] if others else Source("", ""), stored=stored_rules(packed.rules))
        reason = why_unplayable(scenario, plan_seats(scenario, Launch.of(scenario)))
        require(not reason, reason or "")
    return scenario


class Setting(NamedTuple):
    """What one battle is fought on."""

    packed: Packed
    preset: Preset

    def launch(self, seed: int, bot: Bot | None = None) -> Launch:
        """As in a ladder, only the player's enemies get the preset."""
        scenario = self.packed.scenario
        allies = allies_on_normal(scenario, plan_seats(scenario, Launch.of(scenario)))
        return Launch.of(scenario, self.preset, seed=seed, presets=allies, stand_in=bool(bot), bot=bot or REGULAR)


class Battle(NamedTuple):
    """A setting at its place in one tester's order."""

    letter: str
    setting: Setting

    @property
    def alias(self) -> str:
        return f"Battle {self.letter}"

    @property
    def scenario(self) -> Scenario:
        """Blind."""
        return replace(self.setting.packed.scenario, alias=self.alias)


class _Listed(Stored):
    name: Text = Field(min_length=1, max_length=LONGEST_TITLE)
    is_mission: bool


class _Header(Stored):
    version: int
    game_version: Text = Field(max_length=40)
    simulation: Index
    title: Text = Field(max_length=LONGEST_TITLE)
    presets: tuple[PresetId, ...] = Field(min_length=1, max_length=MOST_BATTLES)
    scenarios: tuple[_Listed, ...] = Field(min_length=1, max_length=MOST_BATTLES)


@dataclass(frozen=True)
class Kit:
    title: str
    """What testers are shown, so it tells no two of its scenarios apart."""
    scenarios: tuple[Packed, ...]
    presets: tuple[Preset, ...]
    simulation: int
    game_version: str

    @cached_property
    def id(self) -> str:
        """A hash of all that decides its battles. No file states it, so none can claim another kit's."""
        played = [*map(astuple, self.scenarios), [preset.id for preset in self.presets], self.simulation]
        return hashlib.sha256(ascii(played).encode()).hexdigest()[:12]

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(Setting(packed, preset) for packed in self.scenarios for preset in self.presets)

    @property
    def rows(self) -> int:
        """How many testers it takes to balance the order."""
        return row_count(len(self.settings))

    def battles(self, row: int) -> tuple[Battle, ...]:
        order = order_of(len(self.settings), row)
        return tuple(Battle(letter, self.settings[at]) for letter, at in zip(ascii_uppercase, order, strict=False))

    def checked(self) -> "Kit":
        """Raises `StorageError` unless each of its scenarios can be played."""
        for packed in self.scenarios:
            _loaded(packed)
        return self


def kit_bytes(kit: Kit) -> bytes:
    header = _Header(
        version=KIT_VERSION,
        game_version=kit.game_version,
        simulation=kit.simulation,
        title=kit.title,
        presets=tuple(preset.id for preset in kit.presets),
        scenarios=tuple(_Listed(name=each.name, is_mission=each.map is not None) for each in kit.scenarios),
    )
    parts = {KIT_HEADER: as_json(header)}
    for number, packed in enumerate(kit.scenarios, 1):
        texts = zip(_part_names(number), (packed.own, packed.map, packed.rules), strict=True)
        parts |= {name: text.encode() for name, text in texts if text is not None}
    if sum(map(len, parts.values())) > MOST_KIT_BYTES:
        raise too_large("The kit", f"its files come to over the limit of {MOST_KIT_BYTES // MEGABYTE} MB")
    return zipped(parts)


def kit_from(data: bytes, label: str) -> Kit:
    """Its scenarios are not read until they are wanted."""
    parcel = Parcel(data, label, "kit", MOST_KIT_BYTES)
    if RETURN_HEADER in parcel.names:
        raise StorageError(f"{label} is a tester's return, not a kit. `muster collect` reads it.")
    header = parsed(parcel.read(KIT_HEADER, MEGABYTE), _Header, KIT_VERSION, label)
    with reading(label):
        names = {each.name for each in header.scenarios}
        require(len(names) == len(header.scenarios), "two of its scenarios have one name")
        require(len({*header.presets}) == len(header.presets), "it lists a preset twice")
        require(len(names) * len(header.presets) <= MOST_BATTLES, f"it has over {MOST_BATTLES} battles")
        scenarios = []
        for number, listed in enumerate(header.scenarios, 1):
            own, its_map, rules = _part_names(number)
            map_text = parcel.read(its_map).decode() if listed.is_mission else None
            scenarios.append(Packed(listed.name, parcel.read(own).decode(), map_text, parcel.read(rules).decode()))
    presets = tuple(map(preset_or_trial, header.presets))
    return Kit(header.title, tuple(scenarios), presets, header.simulation, header.game_version)


def read_kit(path: Path) -> Kit:
    """Raises `StorageError` unless it can be played."""
    label = f"The file {printable(str(path))}"
    return kit_from(read_file(path, label, MOST_KIT_BYTES), label).checked()


def kit_output(path: Path) -> Output:
    return Output(path, "a kit", is_kit)


def is_kit(data: bytes) -> bool:
    try:
        kit_from(data, "")
    except StorageError:
        return False
    return True


def _part_names(number: int) -> tuple[str, str, str]:
    return f"{number}/scenario.json", f"{number}/map.json", f"{number}/rules.json"
