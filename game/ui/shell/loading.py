"""Shows progress while something slow is prepared."""

import gc
import time
from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

from game.documents.errors import ContentError
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.ui import theme
from game.ui.shell.background import Job
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Ui

Progress = Iterator[tuple[float, str]]
"""Yields the share that is done, and what comes next in words."""

Result = TypeVar("Result")

_SECONDS_A_FRAME = 0.04


def waiting_for(job: Job[Result], share: float, doing: str) -> Generator[tuple[float, str], None, Result]:
    """For a step that cannot be cut into pieces: `result = yield from waiting_for(...)`."""
    while not job.finished():
        yield share, doing
    return job.result()


def spare_the_collector() -> None:
    """A full collection would hold up several frames, so what is loaded by now is left out until the next battle."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


class LoadingScreen(Screen):
    """Runs `work` a little at a time. The work's last act is to replace this screen; Esc gives it up."""

    def __init__(self, title: str, work: Callable[[Screen], Progress], detail: str = "") -> None:
        self.title, self.detail = title, detail
        self._work = work(self)
        self._share, self._doing = 0.0, ""

    def animating(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        deadline, shown = time.perf_counter() + _SECONDS_A_FRAME, self._doing
        try:
            for share, doing in self._work:
                self._share, self._doing = share, doing
                if doing != shown or time.perf_counter() > deadline:
                    return
        except (ContentError, StorageError) as error:
            self.app.replace(MessageDialog(f"{self.title} cannot be played", str(error)))

    def recover(self, error: Exception) -> bool:
        """Nothing has been played yet, and a battle underneath is none the worse."""
        text = f"An unexpected error stopped it ({type(error).__name__}: {error}).\n\nLog: {log_path()}"
        self.app.pop_to(self)
        self.app.replace(MessageDialog(f"{self.title} could not be loaded", text))
        return True

    def draw(self, ui: Ui) -> None:
        column = ui.bounds.centred(640, 340)
        ui.icon(column.cut_top(96, gap=10), "laurel", theme.GOLD)
        ui.text(column.cut_top(46), self.title, theme.TITLE, align="centre")
        ui.paragraph(column.cut_top(92, gap=10), self.detail, theme.BODY, theme.MUTED, "centre")
        ui.progress(column.cut_top(10, gap=10).centred(420), self._share)
        ui.text(column.cut_top(22), self._doing, theme.SMALL, align="centre")
