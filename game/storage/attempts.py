"""Earlier attempts at a scenario, for the result screen to graph."""

import logging
import sqlite3
import time
from dataclasses import dataclass, field

import numpy as np

from game.content.scenario import Scenario
from game.difficulty import preset_or_trial
from game.forces.heraldry import side_names
from game.match import Match
from game.match.codec import decode, encode
from game.match.state import MEASURES
from game.sim.state import Owner
from game.storage.damage import reading, require
from game.storage.database import query, reference_key, transact
from game.storage.errors import StorageError
from game.storage.header import presets_in_words
from game.storage.packing import pack, unpack
from game.storage.recording import Recording

MOST_PER_SCENARIO = 12
MOST_IN_ALL = 300

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Attempt:
    """Times are ticks, except `played_at`, which is seconds since the epoch."""

    fingerprint: str
    played_at: float
    seed: int
    baseline: str
    presets: dict[int, str]
    """Preset ids by owner id, for the seats that a preset reached."""
    outcome: str | None
    ticks: int
    owners: list[Owner]
    """By slot, as they ended."""
    human: int | None
    """The human's slot."""
    history: np.ndarray
    """As `MatchState.history`: [sample, slot, measure]."""
    waves: list[int] = field(default_factory=list)
    risings: list[int] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)
    replay: str | None = None
    """Its replay's path. That file may since have made room for newer ones."""
    stand_in: bool = False
    """Whether the stand-in played the human's seat, for however short a time."""

    def presets_in_words(self, scenario: Scenario) -> str:
        named = zip(self.owners, side_names(scenario, self.owners), strict=True)
        names = {owner.id: name for owner, name in named if owner.is_seat}
        by_name = {names.get(owner, str(owner)): preset_or_trial(preset) for owner, preset in self.presets.items()}
        return presets_in_words(preset_or_trial(self.baseline), by_name)

    def predates_edit(self, scenario: Scenario) -> bool:
        return self.fingerprint != scenario.fingerprint


def attempt_of(recording: Recording) -> Attempt:
    """Call `recording.keep()` first, for the attempt to know its replay."""
    match = recording.match
    return Attempt(
        match.scenario.fingerprint,
        time.time(),
        match.launch.seed,
        match.baseline.id,
        {owner: preset.id for owner, preset in match.presets.items()},
        match.outcome,
        match.tick,
        match.world.state.owners,
        match.human,
        match.state.history,
        _arrivals(match, "wave"),
        _arrivals(match, "rising"),
        [(note.tick, note.text) for note in recording.notes],
        None if recording.kept_at is None else str(recording.kept_at),
        match.stand_in_played,
    )


def record_attempt(scenario: Scenario, attempt: Attempt) -> None:
    """The oldest attempts make room."""
    key = reference_key(scenario.reference)

    def store(database: sqlite3.Connection) -> None:
        database.execute("INSERT INTO attempts (scenario, attempt) VALUES (?, ?)", (key, pack(encode(attempt))))
        database.execute(
            """DELETE FROM attempts WHERE id IN
            (SELECT id FROM attempts WHERE scenario = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            (key, MOST_PER_SCENARIO),
        )
        database.execute(
            "DELETE FROM attempts WHERE id IN (SELECT id FROM attempts ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (MOST_IN_ALL,),
        )

    transact(store, writing=True)


def list_attempts(scenario: Scenario) -> list[Attempt]:
    """Newest first. A damaged one is logged and left out."""
    newest = "SELECT attempt FROM attempts WHERE scenario = ? ORDER BY id DESC LIMIT ?"
    rows = query(newest, reference_key(scenario.reference), MOST_PER_SCENARIO)
    attempts = []
    for (packed,) in rows:
        try:
            with reading(f"An attempt at {scenario.title}"):
                attempt = decode(Attempt, unpack(packed))
                require(attempt.history.shape[1:] == (len(attempt.owners), len(MEASURES)), "its history is misshapen")
            attempts.append(attempt)
        except StorageError as error:
            log.warning("%s", error)
    return attempts


def _arrivals(match: Match, source: str) -> list[int]:
    return sorted(force.arrived_at for force in match.ledger if force.source == source and force.arrived_at is not None)
