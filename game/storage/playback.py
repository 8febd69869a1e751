"""Plays a replay, and verifies one."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path

from game.chronicle.record import Chronicle
from game.match import Match
from game.sim.events import Events
from game.storage.damage import playing
from game.storage.replays import read_replay
from game.storage.stored_chronicle import read_chronicle
from game.storage.stored_match import StoredMatch
from game.storage.timeline import Timeline, pulse
from game.version import SIMULATION_VERSION

_FROM_SNAPSHOTS = (
    "It picks up from a snapshot every 30 seconds, and what you see in between may differ from what happened."
)
OTHER_VERSION = f"This replay was recorded by another version of Muster. {_FROM_SNAPSHOTS}"
DIFFERS = f"This replay does not play as it was recorded. {_FROM_SNAPSHOTS}"
OTHER_PRESETS = "This replay's header names other presets than those its forces were raised on."


class Playback:
    """Opening, stepping and seeking raise `StorageError` for a file that cannot be played.

    `match` becomes a new object whenever a snapshot is picked up: on most seeks, and in `step` if it differs.
    `warnings` can grow during play. Times are ticks since the match began, so a resumed match's `first_tick` is not 0.
    """

    def __init__(self, path: Path) -> None:
        archive = read_replay(Path(path))
        self._stored, self._timeline = StoredMatch(archive), Timeline(archive)
        self.header, self.notes = archive.header, archive.header.notes
        self._ticks = [mark.tick for mark in self.header.marks]
        self.first_tick, self.last_tick = self._ticks[0], self._ticks[-1]
        other_version = self.header.simulation != SIMULATION_VERSION
        self.warnings = [OTHER_VERSION] if other_version else []
        self.resimulated = not self.warnings
        """Whether today's simulation must play it exactly as it was recorded."""
        self.first_difference: int | None = None
        """The first tick that was seen to play otherwise than it was recorded."""
        self._stored.try_out(0)
        self._pick_up(0)
        if not _raised_on_its_presets(self.match):
            self.first_difference = self.first_tick
            self.warnings.append(OTHER_PRESETS)
        with playing(archive.label):
            self._meet_marks()

    @property
    def finished(self) -> bool:
        return self._next_mark == len(self._ticks)

    def step(self) -> Events:
        """Plays one tick, unless the replay is finished."""
        if self.finished:
            return Events()
        with playing(self._stored.label):
            events = self._play_tick()
            self._meet_marks()
        return events

    def seek(self, tick: int) -> None:
        """Goes to any tick, forwards or back; one outside the replay means its nearer end."""
        tick = min(max(tick, self.first_tick), self.last_tick)
        nearest = bisect_right(self._ticks, tick) - 1
        if not self._ticks[nearest] <= self.match.tick <= tick:
            self._pick_up(nearest)
        while self.match.tick < tick and not self.finished:
            self.step()

    def take_over(self) -> Match:
        """A live match from this moment, which shares no state with the replay."""
        match = self.match
        return Match.restore(match.scenario, match.launch, match.world.ground, match.snapshot())

    def final_match(self) -> Match:
        """The match as the replay ends, for its ledger and history. It does not move the playback."""
        return self._stored.restore(self._stored.last)

    def chronicle(self, final_match: Match) -> Chronicle:
        """As it was written when the match was played."""
        return read_chronicle(self._stored.archive, final_match)

    def load_every_snapshot(self) -> None:
        """Ends on the last."""
        for index in range(len(self._ticks)):
            self._pick_up(index)

    def _pick_up(self, index: int) -> None:
        self.match = self._stored.restore(index)
        self._next_mark = index + 1

    def _play_tick(self) -> Events:
        self._give_orders()
        events = self.match.step()
        if pulse(self.match) != self._timeline.pulse_after(self.match.tick):
            self._note_difference()
        return events

    def _give_orders(self) -> None:
        for order in self._timeline.orders_at(self.match.tick):
            if self.match.submit(order) is not None:
                self._note_difference()

    def _meet_marks(self) -> None:
        """Under another version a match can be decided early, and then it skips to the next snapshot."""
        while not self.finished and (self.match.tick == self._ticks[self._next_mark] or self.match.outcome):
            index = self._next_mark
            if index == len(self._ticks) - 1:
                # Only the last snapshot is taken after its tick's orders.
                self._give_orders()
            if self.match.digest() == self.header.marks[index].digest:
                self._next_mark += 1
            else:
                self._note_difference()
                self._pick_up(index)

    def _note_difference(self) -> None:
        if self.resimulated and self.first_difference is None:
            self.first_difference = self.match.tick
            self.warnings.append(DIFFERS)


@dataclass(frozen=True)
class Verification:
    match: Match
    """At the replay's end, or where it was found to differ."""
    first_difference: int | None
    """A tick; None if the replay verifies."""
    warnings: list[str]
    resimulated: bool


def verify_replay(path: Path) -> Verification:
    """Plays it all again from its first snapshot and the orders alone. Of another version's, loads every snapshot."""
    playback = Playback(path)
    if not playback.resimulated:
        playback.load_every_snapshot()
    while not playback.finished and playback.first_difference is None:
        playback.step()
    return Verification(playback.match, playback.first_difference, playback.warnings, playback.resimulated)


def _raised_on_its_presets(match: Match) -> bool:
    return all(
        force.preset
        == (match.baseline if force.source == "rising" else match.presets.get(force.owner, match.baseline)).id
        for force in match.ledger
        if force.preset and not force.exempt
    )
