"""Records a live match as it is played."""

from itertools import pairwise
from pathlib import Path

from game.chronicle.chronicler import Chronicler
from game.chronicle.record import Chronicle
from game.match import Match
from game.sim.events import Events
from game.sim.orders import Order
from game.sim.units import ticks
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NOTE, MOST_NOTES, Mark, Note, tidy
from game.storage.replays import new_replay_path, note_passing_replay, replay_output
from game.storage.spool import Spool
from game.storage.stored_match import Past, capture, replay_of
from game.storage.timeline import order_line, pulse
from game.version import SIMULATION_VERSION

SNAPSHOT_TICKS = ticks(30)


class Recording:
    """Wraps a new or resumed match. From then on, give orders and step through this, never through `match`."""

    def __init__(self, match: Match, past: Past | None = None) -> None:
        """`past` is a loaded save's."""
        self.match = match
        past = past or Past([capture(match)], b"", b"", (), SIMULATION_VERSION, Chronicle(match.tick))
        self._chronicler = Chronicler(match, past.chronicle)
        self.notes = list(past.notes)
        self.kept_at: Path | None = None
        """Where `keep` put it."""
        self.sound = True
        """False once a tick or an order has failed half way, after which the match would not play again the same."""
        self._simulation = past.simulation
        self._orders, self._pulses, self._snapshots = Spool(), Spool(), Spool()
        self._orders.add(past.orders)
        self._pulses.add(past.pulses)
        self._marks: list[Mark] = []
        self._offsets = [0]
        for mark, packed in past.captures:
            self._add_snapshot(mark, packed)

    @property
    def position(self) -> tuple[int, int, int]:
        """Changes with every tick, order and note."""
        return self.match.tick, len(self._orders), len(self.notes)

    @property
    def chronicle(self) -> Chronicle:
        return self._chronicler.chronicle

    def submit(self, order: Order) -> str | None:
        """As `Match.submit`."""
        sound, self.sound = self.sound, False
        reason = self.match.submit(order)
        self.sound = sound
        if reason is None:
            self._orders.add(order_line(self.match.tick, order))
        return reason

    def step(self) -> Events:
        """As `Match.step`."""
        match, before = self.match, self.match.tick
        sound, self.sound = self.sound, False
        try:
            events = match.step()
        finally:
            # Also after a crash, so that the rescued replay runs up to it.
            if match.tick != before:
                self._pulses.add(pulse(match))
        self._chronicler.note(events)
        if match.tick != before and match.tick % SNAPSHOT_TICKS == 0:
            self._add_snapshot(*capture(match))
        self.sound = sound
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

    def past(self) -> Past:
        snapshots = self._snapshots.contents()
        packed = (snapshots[start:end] for start, end in pairwise(self._offsets))
        captures = list(zip(self._marks, packed, strict=True))
        orders, pulses = self._orders.contents(), self._pulses.contents()
        return Past(captures, orders, pulses, self.notes, self._simulation, self.chronicle)

    def write(self, path: Path) -> None:
        """Writes the replay so far; recording can go on. Replaces an earlier replay there, but no other file."""
        replay_output(Path(path)).write(replay_of(self.match, self.past()))

    def keep(self) -> Path:
        """Writes it into the user's `replays/`, where the oldest unnamed ones make room. Twice gives one file."""
        path = self.kept_at or new_replay_path(self.match.scenario.id)
        self.write(path)
        self.kept_at = path
        note_passing_replay(path)
        return path

    def _add_snapshot(self, mark: Mark, packed: bytes) -> None:
        self._snapshots.add(packed)
        self._marks.append(mark)
        self._offsets.append(len(self._snapshots))
