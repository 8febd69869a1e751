"""A kit's battle, and the ways into it and out of it."""

import logging

from game.kits.fighting import MOST_SECONDS, MOST_TICKS
from game.kits.sitting import Sitting
from game.match import Match
from game.sim.events import Events
from game.sim.units import TICKS_PER_SECOND
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.storage.stored_match import Past
from game.ui.battle.launching import loading_screen, take_the_field
from game.ui.battle.screen import BattleScreen
from game.ui.blind.keeping import KEEP_SECONDS, Keeping
from game.ui.blind.menu import BlindMenu
from game.ui.shell.dialogs import ConfirmDialog, MessageDialog, telling_failure
from game.ui.shell.loading import Progress
from game.ui.shell.screen import Screen, Shell
from game.ui.viewport.stage import Stage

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


class BlindBattle(BattleScreen):
    withheld = ("playtest", "stand_in", "next_wave", "quick_load", "cycle_seat")
    saving: Keeping

    def __init__(self, stage: Stage, sitting: Sitting, past: Past | None) -> None:
        super().__init__(stage, past=past)
        self.saving = Keeping(stage, self.recording, sitting)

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
        text = "Put right what the notice above says and try again, or leave and lose what is unsaved."
        self.app.push(
            ConfirmDialog("This battle is not saved", text, self.leave, "Leave", danger=True, cancel="Try again")
        )

    def open_menu(self) -> None:
        self.saving.save_for_later()
        self.app.push(BlindMenu(self, self.give_up, self.stop))

    def give_up(self) -> None:
        self.app.pop_to(self)
        self.commands.give(self.commands.order("resign"))
        # It is judged within a second, and none of that second is for watching.
        for _ in range(_TICKS_TO_JUDGE):
            if not self.match.outcome:
                self._step()
        self.stop()

    def left(self) -> None:
        self.saving.save_for_later()

    def intercept_close(self) -> bool:
        if self.saving.save_for_later():
            return False
        text = "This battle could not be saved, so what you played since the last save would be lost."
        self.app.push(ConfirmDialog("Quit the game?", text, self.app.quit, "Quit unsaved", danger=True))
        return True

    def keep_before_exit(self) -> None:
        """`left` does it."""

    def recover(self, error: Exception) -> bool:
        try:
            kept = self.saving.save_for_later()
        except Exception:  # the state may be what is broken
            log.exception("The battle could not be kept")
            kept = self.recording.sound = False
        self.leave()
        where = "where it stopped" if kept else f"its last save, at most {KEEP_SECONDS} seconds earlier"
        text = (
            f"The battle met an unexpected error ({type(error).__name__}). You can go on from {where}. "
            f"If it happens again, give the battle up and say so in your comment.\n\nLog: {log_path()}"
        )
        self.app.push(MessageDialog("Something went wrong", text))
        return True
