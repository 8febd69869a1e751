"""What every battle of a kit has in common, whether a person plays it, a bot does, or it is played again."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from game.forces.ledger import off_the_record
from game.kits.answers import Outcome
from game.match import Match
from game.sim.units import ticks
from game.storage.recording import Recording
from game.storage.stored_match import replay_of, thinned

MOST_SECONDS = 2 * 3600
"""Of game time. A battle ends there, undecided, so that verifying one has a bound."""
MOST_TICKS = ticks(MOST_SECONDS)


def outcome_of(match: Match) -> Outcome:
    if match.outcome == "defeat":
        return "gave_up" if match.records[match.human or 0].resigned else "defeat"
    return "victory" if match.outcome else "undecided"


def replay_to_send(recording: Recording) -> bytes:
    """With few enough snapshots for a return to stay small."""
    return replay_of(recording.match, thinned(recording.past()))


@contextmanager
def blind_log() -> Iterator[None]:
    """The log takes no ledger rows. A fault's entry says where it was raised, but not its message, which may tell."""
    make_record = logging.getLogRecordFactory()

    def without_the_message(*arguments: Any, **keywords: Any) -> logging.LogRecord:
        record = make_record(*arguments, **keywords)
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
        return record

    logging.setLogRecordFactory(without_the_message)
    try:
        with off_the_record():
            yield
    finally:
        logging.setLogRecordFactory(make_record)
