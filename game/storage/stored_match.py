"""From a match to an archive, and back. Nothing here runs setup."""

import json
import time
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from weakref import WeakKeyDictionary

from game.chronicle.record import Chronicle
from game.content.launch import Launch
from game.content.scenario import Scenario, Source, scenario_from
from game.match import Match
from game.match.codec import Snapshot, decode, encode
from game.match.state import types_of
from game.rules.changes import changed_rules
from game.rules.ruleset import Ruleset, bundled_rules
from game.storage.archive import (
    CHRONICLE,
    GROUND,
    MEGABYTE,
    ORDERS,
    PULSES,
    RULES,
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
from game.storage.migration import migrate, recover_ending
from game.storage.packing import pack, unpack
from game.storage.state_checks import check_ground, check_match
from game.storage.stored_chronicle import chronicle_text, read_chronicle
from game.storage.timeline import Timeline
from game.terrain.ground import Ground
from game.version import SIMULATION_VERSION, __version__

MOST_SCENARIO_BYTES = 36 * MEGABYTE
MOST_PAST_IN_A_SAVE = 2 * MEGABYTE
TRIAL_SECONDS = 2
"""Long enough for every system to run."""


Capture = tuple[Mark, bytes]
_PACKED_GROUNDS: WeakKeyDictionary[Ground, bytes] = WeakKeyDictionary()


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
    chronicle: Chronicle


def prepare_to_save(match: Match) -> None:
    """Does now what the first autosave would otherwise stop a frame for."""
    Header.model_rebuild()
    _packed_ground(match.world.ground)


def _packed_ground(ground: Ground) -> bytes:
    """The ground never changes."""
    if ground not in _PACKED_GROUNDS:
        _PACKED_GROUNDS[ground] = pack(encode(ground))
    return _PACKED_GROUNDS[ground]


def save_of(match: Match, past: Past | None) -> bytes:
    """With its `past`, the replay of the resumed match will be whole."""
    present = capture(match)
    try:
        unpack(present[1])
    except ValueError as error:
        raise StorageError(f"This match is too large to save: {error}.") from error
    return _archive_of(match, "save", present, past and thinned(past))


def replay_of(match: Match, past: Past) -> bytes:
    return _archive_of(match, "replay", capture(match), past)


def relabelled(replay: Archive, scenario: Scenario, launch: Launch) -> bytes:
    """The replay as it would be written now, of the same match from files that have other names."""
    content, header = _content_parts(scenario), replay.header.model_dump()
    header |= _labels(scenario) | {"setup": launch}
    header["match_launch"]["mission_file"] = scenario.reference if scenario.mission else None
    header["checksums"] |= {name: checksum(data) for name, data in content.items()}
    return replay.with_header(Header.model_validate(header), content)


def _content_parts(scenario: Scenario) -> dict[str, bytes]:
    rules = {"rules": scenario.rules.text, "override": scenario.override and astuple(scenario.override)}
    return {
        SCENARIO: json.dumps([astuple(source) for source in scenario.sources]).encode(),
        RULES: json.dumps(rules).encode(),
    }


def _labels(scenario: Scenario) -> dict[str, object]:
    return {"written_at": time.time(), "scenario": scenario.id, "title": scenario.title[:200]}


def thinned(past: Past) -> Past:
    """Fewer snapshots only make seeking slower, whereas a large autosave would hold up the battle."""
    size = sum(len(packed) for _, packed in past.captures)
    return replace(past, captures=past.captures[:: 1 + size // MOST_PAST_IN_A_SAVE])


def stored_rules(text: str) -> Ruleset:
    """Laid over the bundled ones, which supply any figure that a later version has added. For use inside `reading`."""
    rules = bundled_rules()
    return rules if text == rules.text else changed_rules(rules, parse_json(text.encode()), "its rules")[0]


def _archive_of(match: Match, kind: str, present: Capture, past: Past | None) -> bytes:
    scenario, launch, captures = match.scenario, match.launch, [*(past.captures if past else ()), present]
    parts = {
        **_content_parts(scenario),
        GROUND: _packed_ground(match.world.ground),
        **{snapshot_part(index): packed for index, (_, packed) in enumerate(captures)},
    }
    own = {seat.id: seat.preset for seat in launch.seats if seat.preset and not scenario.tutorial}
    presets = {"difficulty": match.baseline.id, "difficulty_by_owner": own}
    header = {
        "version": FORMAT_VERSION,
        "kind": kind,
        "game_version": __version__,
        "simulation": past.simulation if past else SIMULATION_VERSION,
        "rules_hash": checksum(scenario.rules.text.encode()),
        "rules_changed": len(scenario.rules.changed),
        **_labels(scenario),
        "names": {seat.id: seat.name[:80] for seat in match.seats},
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
    if past:
        parts |= {ORDERS: past.orders, PULSES: past.pulses, CHRONICLE: chronicle_text(past.chronicle)}
    return zip_up(Header.model_validate(header), parts)


class StoredMatch:
    """An archive that has passed its checks, from which a match can be restored at any of its marks."""

    def __init__(self, archive: Archive) -> None:
        archive.check()
        self.archive, self.header, self.label = archive, archive.header, archive.label
        with reading(self.label):
            own, *others = (Source(*source) for source in parse_json(archive.read(SCENARIO, MOST_SCENARIO_BYTES)))
            rules, override = self._rules()
            # An empty map, rather than none, so that no file on disk can stand in for a missing one.
            self.scenario = scenario_from(
                own,
                others[0] if others else Source(own.reference, ""),
                override=override,
                stored=rules,
                camel_case=self.header.version > 1,
            )
            self.ground = decode(Ground, unpack(archive.read(GROUND)))
            check_ground(self.ground, self.scenario)

    @property
    def last(self) -> int:
        """The index of the latest snapshot, which for a save is the one to resume."""
        return len(self.header.marks) - 1

    def past(self, present: Match) -> Past | None:
        """What led up to `present`, the latest snapshot; None for a save that was made without it."""
        if not self.last:
            return None
        read, header = self.archive.read, self.header
        Timeline(self.archive)  # which checks the orders
        captures = [(mark, read(snapshot_part(index))) for index, mark in enumerate(header.marks[:-1])]
        chronicle = read_chronicle(self.archive, present)
        return Past(captures, read(ORDERS), read(PULSES), header.notes, header.simulation, chronicle)

    def restore(self, index: int) -> Match:
        with reading(self.label):
            snapshot, mark = unpack(self.archive.read(snapshot_part(index))), self.header.marks[index]
            require(snapshot.digest == mark.digest, "a snapshot does not match its digest")
            old_ending = migrate(snapshot)
            self._check_types(snapshot)
            match = Match.restore(self.scenario, self.header.launch, self.ground, snapshot)
            require(match.tick == mark.tick, "a snapshot is from another moment than its header says")
            for digit, (troops, held) in self.header.control_groups.items():
                match.control_groups[digit] = troops, (held,) if isinstance(held, int) else held or ()
            match.camera = self.header.camera
            check_match(match)
            if old_ending:
                recover_ending(match.script, old_ending)
            return match

    def try_out(self, index: int) -> None:
        """Plays a moment on a copy, for the faults that no list of checks foresees."""
        trial = self.restore(index)
        with playing(self.label):
            trial.run(TRIAL_SECONDS)
            trial.report()

    def _rules(self) -> tuple[Ruleset, Source | None]:
        """1.0 stored none."""
        if self.header.version == 1:
            return bundled_rules(), None
        stored = parse_json(self.archive.read(RULES, MOST_SCENARIO_BYTES))
        return stored_rules(stored["rules"]), stored["override"] and Source(*map(str, stored["override"]))

    def _check_types(self, snapshot: Snapshot) -> None:
        for key, known in types_of(self.scenario.rules).items():
            if unknown := [name for name in snapshot.values["types"][key] if name not in known]:
                raise StorageError(
                    f"{self.label} has the type {unknown[0]!r:.60}, which this version of Muster does not know. "
                    "It is left untouched."
                )
