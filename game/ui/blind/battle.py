"""A kit's battle. It is kept with the tester's progress, and never reaches the saves, replays or attempts."""

import logging

from game.kits.fighting import MOST_SECONDS, MOST_TICKS
from game.kits.sitting import Sitting
from game.match import Match
from game.phrases import clock
from game.sim.events import Events
from game.sim.units import TICKS_PER_SECOND
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.storage.recording import Recording
from game.storage.stored_match import Past
from game.ui import theme
from game.ui.battle.launching import loading_screen, take_the_field
from game.ui.battle.saving import Saving
from game.ui.battle.screen import BattleScreen
from game.ui.shell.dialogs import ConfirmDialog, MessageDialog, telling_failure
from game.ui.shell.loading import Progress
from game.ui.shell.screen import Screen, Shell
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

KEEP_SECONDS = 10
"""By the clock on the wall. It is the most that a power cut can cost."""
_ROW, _GAP = 40, 8
_TICKS_TO_JUDGE = 2 * TICKS_PER_SECOND

log = logging.getLogger(__name__)


def open_battle(app: Shell, sitting: Sitting) -> None:
    """The next one, from its start or from where it was left."""
    battle = sitting.next_battle

    def work(loading: Screen) -> Progress:
        yield 0.1, "Deploying the armies"
        if not sitting.in_mid_battle:
            match, past = Match.start(battle.scenario, battle.setting.launch(sitting.tester.seed)), None
        else:
            try:
                match, past = sitting.load_battle()
            except StorageError:
                app.replace(_offer_to_begin_again(app, sitting))
                return
        yield 0.4, "Painting the field"
        yield from take_the_field(loading, match, lambda stage: BlindBattle(stage, sitting, past))

    app.push(loading_screen(battle.scenario, work))


def _offer_to_begin_again(app: Shell, sitting: Sitting) -> Screen:
    def begin_again() -> None:
        with telling_failure(app.top, "It cannot be begun again"):
            sitting.set_save_aside()
            open_battle(app, sitting)

    text = "Its save is damaged, or is from a newer version of Muster. Your other battles and answers are safe."
    return ConfirmDialog(f"{sitting.next_battle.alias} cannot be resumed", text, begin_again, "Begin it again")


class _Keeping(Saving):
    """Stands in for saves and autosaves."""

    def __init__(self, stage: Stage, recording: Recording, sitting: Sitting) -> None:
        super().__init__(stage, recording)
        self._sitting, self._kept_at, self._notes = sitting, stage.app.now, len(recording.notes)
        self.ended = False

    def save_for_later(self) -> bool:
        if self.ended or not self.at_stake:
            return True
        self._kept_at, self._notes = self._app.now, len(self._recording.notes)
        return self._attempt("Not saved", self._keep)

    def _keep(self) -> None:
        if self._match.outcome or self._match.tick >= MOST_TICKS:
            self._sitting.end_battle(self._recording)
            self.ended = True
            return
        camera = self._stage.camera
        self._match.camera = float(camera.x), float(camera.z), camera.zoom
        self._sitting.save_battle(self._recording)
        self._saved_at = self._recording.position

    def quick_save(self) -> None:
        if self.save_for_later():
            self._app.toast("Saved. A playtest also saves itself as you go.", theme.GOOD)

    def autosave_if_due(self) -> None:
        if self._app.now - self._kept_at >= KEEP_SECONDS or len(self._recording.notes) != self._notes:
            self.save_for_later()


class BlindBattle(BattleScreen):
    withheld = ("playtest", "stand_in", "next_wave", "quick_load", "cycle_seat")
    saving: _Keeping

    def __init__(self, stage: Stage, sitting: Sitting, past: Past | None) -> None:
        super().__init__(stage, past=past)
        self.saving = _Keeping(stage, self.recording, sitting)

    def _step(self) -> Events:
        if self.match.tick >= MOST_TICKS:
            return Events()
        events = super()._step()
        if self.match.outcome:
            self.saving.save_for_later()
        return events

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.match.tick >= MOST_TICKS and not self.match.outcome:
            self.app.toast(f"Night falls after {MOST_SECONDS // 3600} hours, and the battle ends undecided.")
            self.stop()

    def _show_result(self) -> None:
        self.stop()

    def stop(self) -> None:
        """Back to the kit. If the battle cannot be kept, the tester chooses whether to lose it."""
        if self.saving.save_for_later():
            self.leave()
            return
        text = "It could not be saved. Free some disk space and try again, or leave and lose what is unsaved."
        self.app.push(
            ConfirmDialog("This battle is not saved", text, self.leave, "Leave", danger=True, cancel="Try again")
        )

    def open_menu(self) -> None:
        self.saving.save_for_later()
        self.app.push(BlindMenu(self))

    def give_up(self) -> None:
        self.app.pop_to(self)
        self.commands.give(self.commands.order("resign"))
        # It is judged within a second, and none of that second is for watching.
        for _ in range(_TICKS_TO_JUDGE):
            if not self.match.outcome:
                self._step()
        self.stop()

    def left(self) -> None:
        """Every way out has saved already."""

    def intercept_close(self) -> bool:
        if self.saving.save_for_later():
            return False
        text = "This battle could not be saved, so what you played since the last save would be lost."
        self.app.push(ConfirmDialog("Quit the game?", text, self.app.quit, "Quit unsaved", danger=True))
        return True

    def keep_before_exit(self) -> None:
        self.saving.save_for_later()

    def recover(self, error: Exception) -> bool:
        try:
            kept = self.recording.sound and self.saving.save_for_later()
        except Exception:  # the state may be what is broken
            log.exception("The battle could not be kept")
            kept = False
        self.leave()
        where = "where it stopped" if kept else f"its last save, at most {KEEP_SECONDS} seconds earlier"
        text = (
            f"The battle met an unexpected error ({type(error).__name__}). You can go on from {where}. "
            f"If it happens again, give the battle up and say so in your comment.\n\nLog: {log_path()}"
        )
        self.app.push(MessageDialog("Something went wrong", text))
        return True


class BlindMenu(Screen):
    overlay = True

    def __init__(self, battle: BlindBattle) -> None:
        self.battle = battle

    def entered(self) -> None:
        self.ui.focus("Resume")

    def draw(self, ui: Ui) -> None:
        battle, match = self.battle, self.battle.match
        inside = ui.panel(ui.bounds.centred(470, 5 * (_ROW + _GAP) + 132), theme.POPUP, padding=24)
        ui.text(inside.cut_top(32), match.scenario.title, theme.HEADING, align="centre")
        summary = f"Paused at {clock(match.seconds)}" + ", and saved" * (not battle.saving.at_stake)
        ui.text(inside.cut_top(22, gap=14), summary, theme.SMALL, align="centre")

        def row(columns: int) -> list[Box]:
            return inside.cut_top(_ROW, _GAP).columns(columns, _GAP)

        if ui.button(row(1)[0], "Resume", primary=True, icon="play"):
            self.back()
        if ui.button(row(1)[0], "Leave a note about this moment", icon="note", key="note"):
            self.back()
            battle.tools.ask_for_note()
        if ui.button(row(1)[0], "Objectives and log", icon="objective", key="objectives"):
            battle.open_journal()
        settings, keys = row(2)
        if ui.button(settings, "Settings", icon="settings"):
            self.app.go.settings()
        if ui.button(keys, "Keys", icon="info", key="help"):
            battle.open_keys()
        ui.rule(inside.cut_top(16, gap=8))
        give_up, stop = row(2)
        if ui.button(give_up, "Give up", icon="flag", danger=True):
            text = "It ends here, and cannot be played again. Giving up is a useful answer too."
            self.app.push(ConfirmDialog("Give up this battle?", text, battle.give_up, "Give up", danger=True))
        if ui.button(stop, "Stop for now", icon="save", tooltip="Go on from this moment later, or another day."):
            battle.stop()
