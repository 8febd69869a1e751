"""Has the work appraised in another process, where it cannot hold up a frame. The latest question wins."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from game.editing.appraisal import Findings, Parade, Question, appraise
from game.editing.work import Work
from game.processes import Helper

Prepared = TypeVar("Prepared")

LEAST_REST, RESTS_FOR = 0.1, 2
"""In seconds, and as a multiple of the time that the last answer took."""

log = logging.getLogger(__name__)


class Answerer:
    """The helper's end. A question gets its first answer, and None the next. A failure is answered in words."""

    def __init__(self) -> None:
        self._answers: Iterator[Parade | Findings] | None = None

    def __call__(self, question: Question | None) -> Parade | Findings | str:
        try:
            self._answers = appraise(question) if question else self._answers
            assert self._answers
            return next(self._answers)
        except Exception:
            return traceback.format_exc()


class Appraiser(Generic[Prepared]):
    """Frames `ask`, and read the answers as they come. `prepare` is run on each parade, off the frame too."""

    def __init__(self, prepare: Callable[[Parade], Prepared]) -> None:
        self.shown: tuple[Work, Prepared] | None = None
        self.found: tuple[Work, Findings] | None = None
        self.failure = ""
        self.busy = False
        self._prepare = prepare
        self._wish: tuple[Work, str, bool] | None = None
        self._closed = False
        self._woken = threading.Condition()
        self._helper = Helper(Answerer())
        self._thread = threading.Thread(target=self._run, name="appraiser", daemon=True)
        self._thread.start()

    def ask(self, work: Work, preset: str, thorough: bool = True) -> None:
        """Unless it is `thorough`, as it need not be in the middle of a drag, there are no findings."""
        with self._woken:
            self._wish, self.busy = (work, preset, thorough), True
            self._woken.notify()

    def close(self) -> None:
        with self._woken:
            self._closed = True
            self._woken.notify()
            self._helper.kill()

    def _run(self) -> None:
        while True:
            with self._woken:
                self.busy = self._wish is not None
                self._woken.wait_for(lambda: self._wish or self._closed)
                wish, self._wish = self._wish, None
                if self._closed or wish is None:
                    break
                if not self._helper.alive:
                    self._helper.stop()
                    self._helper = Helper(Answerer())
            started = time.monotonic()
            try:
                self._answer(*wish)
                self.failure = ""
            except (EOFError, OSError):
                self.failure = "the process that draws up the field has died; the next edit starts another"
            except Exception as error:
                log.exception("The work could not be appraised")
                self.failure = str(error).strip().rpartition("\n")[2]
            if not wish[2]:
                self._rest(max(RESTS_FOR * (time.monotonic() - started), LEAST_REST))
        self._helper.stop()

    def _rest(self, seconds: float) -> None:
        """Each answer costs the frames something, so those in the middle of a drag are kept apart."""
        with self._woken:
            self._woken.wait_for(lambda: self._closed or (self._wish and self._wish[2]), seconds)

    def _answer(self, work: Work, preset: str, thorough: bool) -> None:
        pipe = self._helper.pipe
        pipe.send(Question(work.sources(), preset))
        parade = _answer_of(pipe.recv())
        if goes_on := thorough and self._wish is None:
            pipe.send(None)
        try:
            self.shown = work, self._prepare(parade)
        finally:
            findings = pipe.recv() if goes_on else None
        if findings:
            self.found = work, _answer_of(findings)


def _answer_of(received: Any) -> Any:
    if isinstance(received, str):
        raise RuntimeError(received)
    return received
