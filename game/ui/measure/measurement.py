"""One ladder or sweep, played by a thread of its own that no frame waits for."""

import logging
import re
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from game.documents.errors import ContentError, printable
from game.lab.playing.errors import Stopped
from game.paths import user_home
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.ui.measure.question import JOBS, USUAL_PACE, Question, Subject
from game.ui.measure.reading import Reading
from game.ui.shell.background import announce

if TYPE_CHECKING:
    from game.ui.measure.studies import Study

_READ_EVERY = 0.5
"""Seconds, while results pour out of the cache."""
_MOST_WAIT_ON_CLOSING = 2

log = logging.getLogger(__name__)


class Measurement:
    def __init__(self, subject: Subject, question: Question) -> None:
        self.subject, self.question = subject, question
        self.reading = Reading()
        self.played = self.recalled = 0
        self._began = self._ended = time.monotonic()
        self.troubles: tuple[str, ...] = ()
        self.running, self.complete = True, False
        self.watched = True
        """Whether its screen is open. If not, its end is announced."""
        self._study: Study | None = None
        self._stopping = threading.Event()
        self._scratch = ExitStack()
        self._thread = threading.Thread(target=self._run, name="measurement", daemon=True)
        self._thread.start()

    @property
    def finished(self) -> int:
        return self.played + self.recalled

    @property
    def pace(self) -> float:
        """Seconds of waiting for each match. The usual pace counts as one round of them, until more are played."""
        waited = (time.monotonic() if self.running else self._ended) - self._began
        return (waited + USUAL_PACE * JOBS) / (self.played + JOBS)

    def stop(self) -> None:
        self._stopping.set()

    def close(self) -> None:
        """Ends its workers, and removes its replays."""
        self.stop()
        self._thread.join(_MOST_WAIT_ON_CLOSING)
        self._scratch.close()

    def save_report(self) -> Path:
        """Once it has stopped running. Returns the page, which is in a new folder, or raises `StorageError`."""
        assert self._study and not self.running
        name = re.sub(r"\W+", "_", self.subject.scenario.id, flags=re.ASCII)[:40]
        folder = user_home() / "reports" / f"{time.strftime('%Y%m%d-%H%M%S')}-{name}-{self.question.kind}"
        try:
            return self._study.save(folder)
        except OSError as error:
            raise StorageError(f"{printable(str(error.filename or folder))}: {error.strerror}.") from error

    def _run(self) -> None:
        try:
            self._play()
        except Stopped:
            pass
        except ContentError as error:
            self._note(str(error))
        except OSError as error:
            self._note(f"measuring has stopped: {error}")
        except Exception as error:
            log.exception("Measuring failed")
            self._note(f"an unexpected error stopped it ({type(error).__name__}: {error}). Log: {log_path()}")
        self._ended, self.running = time.monotonic(), False
        if not self.watched and not self._stopping.is_set():
            title = self.subject.scenario.title[:60]
            announce(f"Measure has its results for {title}." if self.complete else f"Measuring {title} has failed.")

    def _play(self) -> None:
        # These bring in the simulation and scipy, which would hold up a frame for a second.
        from game.lab.playing.cache import Cache
        from game.lab.playing.pool import Pool
        from game.ui.measure.studies import STUDIES, RecordingRunner

        self._study = study = STUDIES[self.question.kind](self.subject, self.question)
        if self._stopping.is_set():
            raise Stopped
        replays = Path(self._scratch.enter_context(TemporaryDirectory(prefix="muster-", ignore_cleanup_errors=True)))
        cache, pool = Cache(self._note), Pool(JOBS, low_priority=True, stopping=self._stopping)
        read_at = 0.0
        try:
            with (
                closing(RecordingRunner(self.subject, replays, cache, pool)) as runner,
                closing(study.play(runner)) as results,
            ):
                for result in results:
                    is_new = runner.played > self.played
                    self.played, self.recalled = runner.played, runner.recalled
                    if result.error:
                        self._note(f"a match failed: {result.error}")
                    if self._stopping.is_set():
                        raise Stopped
                    if is_new or time.monotonic() > read_at + _READ_EVERY:
                        self.reading, read_at = study.read(final=False), time.monotonic()
            self.complete = True
        finally:
            self.reading = study.read(final=True)

    def _note(self, trouble: str) -> None:
        self.troubles = tuple(dict.fromkeys([*self.troubles, trouble[:1].upper() + trouble[1:]]))
