"""From a match to an archive, and back. Nothing here runs setup."""

import json
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from game.content.rules import BUILDINGS, RULES_HASH, TROOPS
from game.content.scenario import Source, scenario_from
from game.match import Match
from game.match.codec import Snapshot, decode, encode
from game.sim.fog import blank_planes
from game.storage.archive import (
    GROUND,
    MEGABYTE,
    ORDERS,
    PULSES,
    SCENARIO,
    Archive,
    checksum,
    parse_json,
    snapshot_part,
    zip_up,
)
from game.storage.damage import playing, reading, require
from game.storage.errors import StorageError
from game.storage.header import FORMAT_VERSION, Header, Mark, Note
from game.storage.packing import pack, unpack
from game.storage.sanity import check_ground, check_match
from game.storage.timeline import Timeline
from game.terrain.ground import Ground
from game.version import SIMULATION_VERSION, __version__

MOST_SCENARIO_BYTES = 36 * MEGABYTE
MOST_PAST_IN_A_SAVE = 2 * MEGABYTE
TRIAL_SECONDS = 2
"""Long enough for every system to run."""


Capture = tuple[Mark, bytes]


def capture(match: Match) -> Capture:
    snapshot = match.snapshot()
    return Mark(tick=match.tick, digest=snapshot.digest), pack(snapshot)


@dataclass(frozen=True)
class Past:
    """What has been recorded of a match up to the present moment."""

    captures: Sequence[Capture]
    orders: bytes
    pulses: bytes
    notes: Sequence[Note]
    simulation: int


def save_of(match: Match, past: Past | None) -> bytes:
    """With its `past`, the replay of the resumed match will be whole."""
    present = capture(match)
    try:
        unpack(present[1])
    except ValueError as error:
        raise StorageError(f"This match is too large to save: {error}.") from error
    return _archive_of(match, "save", present, past and replace(past, captures=_thinned(past.captures)))


def replay_of(match: Match, past: Past) -> bytes:
    return _archive_of(match, "replay", capture(match), past)


def _thinned(captures: Sequence[Capture]) -> Sequence[Capture]:
    """Fewer snapshots only make seeking slower, whereas a large autosave would hold up the battle."""
    size = sum(len(packed) for _, packed in captures)
    return captures[:: 1 + size // MOST_PAST_IN_A_SAVE]


def _archive_of(match: Match, kind: str, present: Capture, past: Past | None) -> bytes:
    scenario, launch, captures = match.scenario, match.launch, [*(past.captures if past else ()), present]
    parts = {
        SCENARIO: json.dumps([astuple(source) for source in scenario.sources]).encode(),
        GROUND: pack(encode(match.world.ground)),
        **{snapshot_part(index): packed for index, (_, packed) in enumerate(captures)},
    }
    own = {seat.id: seat.preset for seat in launch.seats if seat.preset and not scenario.tutorial}
    presets = {"difficulty": match.baseline.id, "difficulty_by_owner": own}
    header = {
        "version": FORMAT_VERSION,
        "kind": kind,
        "game_version": __version__,
        "simulation": past.simulation if past else SIMULATION_VERSION,
        "rules_hash": RULES_HASH,
        "written_at": time.time(),
        "scenario": scenario.id,
        "title": scenario.title[:200],
        "is_mission": scenario.mission is not None,
        "seconds": match.seconds,
        "outcome": match.outcome,
        "setup": launch,
        **presets,
        "match_launch": presets | {"mission_file": scenario.reference if scenario.mission else None},
        "notes": past.notes if past else (),
        **({"control_groups": match.control_groups, "camera": match.camera} if kind == "save" else {}),
        "marks": [mark for mark, _ in captures],
        "checksums": {name: checksum(data) for name, data in parts.items()},
    }
    return zip_up(Header.model_validate(header), parts | ({ORDERS: past.orders, PULSES: past.pulses} if past else {}))


class StoredMatch:
    """An archive that has passed its checks, from which a match can be restored at any of its marks."""

    def __init__(self, archive: Archive) -> None:
        archive.check()
        self.archive, self.header, self.label = archive, archive.header, archive.label
        with reading(self.label):
            own, *others = (Source(*source) for source in parse_json(archive.read(SCENARIO, MOST_SCENARIO_BYTES)))
            # An empty map, rather than none, so that no file on disk can stand in for a missing one.
            self.scenario = scenario_from(own, others[0] if others else Source(own.reference, ""), stored=True)
            self.ground = decode(Ground, unpack(archive.read(GROUND)))
            check_ground(self.ground, self.scenario)

    @property
    def other_rules(self) -> bool:
        return self.header.rules_hash != RULES_HASH

    @property
    def last(self) -> int:
        """The index of the latest snapshot, which for a save is the one to resume."""
        return len(self.header.marks) - 1

    def past(self) -> Past | None:
        """What led up to the latest snapshot; None for a save that was made without it."""
        if not self.last:
            return None
        read, header = self.archive.read, self.header
        Timeline(self.archive)  # which checks the orders
        captures = [(mark, read(snapshot_part(index))) for index, mark in enumerate(header.marks[:-1])]
        return Past(captures, read(ORDERS), read(PULSES), header.notes, header.simulation)

    def restore(self, index: int) -> Match:
        with reading(self.label):
            snapshot, mark = unpack(self.archive.read(snapshot_part(index))), self.header.marks[index]
            require(snapshot.digest == mark.digest, "a snapshot does not match its digest")
            self._check_types(snapshot)
            self._refit_fog(snapshot)
            match = Match.restore(self.scenario, self.header.launch, self.ground, snapshot)
            require(match.tick == mark.tick, "a snapshot is from another moment than its header says")
            match.control_groups.update(self.header.control_groups)
            match.camera = self.header.camera
            check_match(match)
            return match

    def try_out(self, index: int) -> None:
        """Plays a moment on a copy, for the faults that no list of checks foresees."""
        trial = self.restore(index)
        with playing(self.label):
            trial.run(TRIAL_SECONDS)
            trial.report()

    def _check_types(self, snapshot: Snapshot) -> None:
        for key, known in (("troop_types", TROOPS), ("building_types", BUILDINGS)):
            if unknown := [name for name in snapshot.values[key] if name not in known]:
                raise StorageError(
                    f"{self.label} has the type {unknown[0]!r:.60}, which this version of Muster does not know. "
                    "It is left untouched."
                )

    def _refit_fog(self, snapshot: Snapshot) -> None:
        """The fog's padding is as wide as the longest sight, so it changes with the rules."""
        wanted = blank_planes(0, self.ground.width, self.ground.height).shape[1]
        for name in ("sim.visible", "sim.explored"):
            planes = snapshot.arrays[name]
            growth = (wanted - planes.shape[1]) // 2
            require(growth == 0 or (self.other_rules and abs(growth) <= 32), "the fog does not fit the map")
            if growth > 0:
                snapshot.arrays[name] = np.pad(planes, ((0, 0), (growth, growth), (growth, growth)))
            elif growth < 0:
                snapshot.arrays[name] = planes[:, -growth:growth, -growth:growth]
