"""Keeps a kit's battle with the tester's progress, in place of saves, autosaves and the folder of replays."""

from game.kits.fighting import MOST_TICKS
from game.kits.sitting import Sitting
from game.storage.recording import Recording
from game.ui import theme
from game.ui.battle.saving import Saving
from game.ui.viewport.stage import Stage

KEEP_SECONDS = 10
"""By the clock on the wall. It is the most that a power cut can cost."""


class Keeping(Saving):
    def __init__(self, stage: Stage, recording: Recording, sitting: Sitting) -> None:
        super().__init__(stage, recording)
        self._sitting, self._kept_at, self._notes = sitting, stage.app.now, len(recording.notes)
        self.ended = False

    def save_for_later(self) -> bool:
        if self.ended or not self.at_stake:
            return True
        self._kept_at, self._notes = self._app.now, len(self._recording.notes)
        return self._recording.sound and self._attempt("Not saved", self._keep)

    def _keep(self) -> None:
        if self._match.outcome or self._match.tick >= MOST_TICKS:
            self._sitting.end_battle(self._recording)
            self.ended = True
            return
        self._note_camera()
        self._sitting.save_battle(self._recording)
        self._saved_at = self._recording.position

    def quick_save(self) -> None:
        if self.save_for_later():
            self._app.toast("Saved. A playtest also saves itself as you go.", theme.GOOD)

    def autosave_if_due(self) -> None:
        if self._app.now - self._kept_at >= KEEP_SECONDS or len(self._recording.notes) != self._notes:
            self.save_for_later()
