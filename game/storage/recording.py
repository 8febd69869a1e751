"""Records a live match as it is played."""

from itertools import pairwise
from pathlib import Path

from game.match import Match
from game.sim.events import Events
from game.sim.orders import Order
from game.sim.stats import ticks
from game.storage.archive import ORDERS, PULSES
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NOTE, MOST_NOTES, Mark, Note, tidy
from game.storage.replays import new_replay_path, prune_replays, write_replay
from game.storage.spool import Spool
from game.storage.stored_match import archive_of, capture
from game.storage.timeline import order_line, plain_order, pulse

SNAPSHOT_TICKS = ticks(30)


class Recording:
    """Wraps a new or resumed match. From then on, give orders and step through this, never through `match`."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.notes: list[Note] = []
        self.kept_at: Path | None = None
        """Where `keep` put it."""
        self._orders, self._pulses, self._snapshots = Spool(), Spool(), Spool()
        self._marks: list[Mark] = []
        self._offsets = [0]
        self._take_snapshot()

    def submit(self, order: Order) -> str | None:
        """As `Match.submit`."""
        order = plain_order(order)
        reason = self.match.submit(order)
        if reason is None:
            self._orders.add(order_line(self.match.tick, order))
        return reason

    def step(self) -> Events:
        """As `Match.step`."""
        match, before = self.match, self.match.tick
        try:
            events = match.step()
        finally:
            # Also after a crash, so that the rescued replay runs up to it.
            if match.tick != before:
                self._pulses.add(pulse(match))
        if match.tick != before and match.tick % SNAPSHOT_TICKS == 0:
            self._take_snapshot()
        return events

    def run(self, seconds: float) -> None:
        """As `Match.run`."""
        end = self.match.tick + ticks(seconds)
        while self.match.tick < end and self.match.outcome is None:
            self.step()

    def pin_note(self, text: str) -> None:
        """Pins a note to this moment; a blank one is dropped. Raises `StorageError` past the limits."""
        text = tidy(text)
        if len(text) > LONGEST_NOTE or len(self.notes) >= MOST_NOTES:
            raise StorageError(f"A match holds up to {MOST_NOTES} notes of {LONGEST_NOTE} characters.")
        if text:
            self.notes.append(Note(tick=self.match.tick, text=text))

    def write(self, path: Path) -> None:
        """Writes the replay so far; recording can go on. Replaces an earlier replay there, but no other file."""
        snapshots = self._snapshots.contents()
        packed = (snapshots[start:end] for start, end in pairwise(self._offsets))
        captures = [*zip(self._marks, packed, strict=True), capture(self.match)]
        timeline = {ORDERS: self._orders.contents(), PULSES: self._pulses.contents()}
        write_replay(Path(path), archive_of(self.match, captures, timeline, self.notes))

    def keep(self) -> Path:
        """Writes it into the user's `replays/`, where the oldest unnamed ones make room. Twice gives one file."""
        path = self.kept_at or new_replay_path(self.match.scenario.id)
        self.write(path)
        self.kept_at = path
        prune_replays(spare=path)
        return path

    def _take_snapshot(self) -> None:
        mark, packed = capture(self.match)
        self._snapshots.add(packed)
        self._marks.append(mark)
        self._offsets.append(len(self._snapshots))
