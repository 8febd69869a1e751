"""What a playtester can do to a live match: hand it to the stand-in, skip to a wave, pin a note."""

from game.bots import BOTS, SUMMARIES
from game.mission.lesson import holds_waves
from game.mission.state import WAITING
from game.phrases import clock
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NOTE
from game.storage.progress import why_no_credit
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.shell.dialogs import ConfirmDialog, TextDialog
from game.ui.widgets import Box, Ui


class PlaytestTools:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._stage, self._match = commands, commands.stage, commands.match

    def swap_stand_in(self) -> None:
        if reason := self._why_no_stand_in():
            self._commands.refuse(reason)
        elif self._match.launch.campaign and not why_no_credit(self._match):
            warning = "Once the stand-in has played your seat, a win does not count for the campaign."
            self._stage.app.push(ConfirmDialog("Hand over your seat?", warning, self._swap_stand_in, "Hand over"))
        else:
            self._swap_stand_in()

    def _swap_stand_in(self) -> None:
        commands, handing_over = self._commands, not self._match.stand_in
        if commands.give(commands.order("stand_in", what="on" if handing_over else "off")):
            commands.selection.clear()
            self._stage.seat, self._stage.follower.active = self._match.human, handing_over
            self._stage.app.toast("The stand-in has your seat." if handing_over else "You have your seat.")

    def skip_to_wave(self) -> None:
        pace = self._stage.pace
        if reason := self._why_no_skip():
            self._commands.refuse(reason)
        else:
            pace.rushing, pace.paused = not pace.rushing, False

    def fire_event(self, index: int) -> None:
        if self._commands.give(self._commands.order("fire", target=index)):
            self._stage.pace.nudged = True

    def ask_for_note(self) -> None:
        app = self._stage.app

        def pin(text: str) -> None:
            try:
                self._commands.recording.pin_note(text)
                app.toast(f"Note pinned at {clock(self._match.seconds)}.", theme.GOOD)
            except StorageError as error:
                app.toast(str(error), theme.BAD)

        prompt = f"It will show at {clock(self._match.seconds)} on the replay's timeline."
        if self._match.scenario.blind:
            prompt = (
                f"What do you think just now? The designer will see it at {clock(self._match.seconds)} in your replay."
            )
        app.push(TextDialog("Pin a note", prompt, pin, confirm="Pin", max_length=LONGEST_NOTE))

    def _why_no_stand_in(self) -> str | None:
        return "No seat in this match is yours." if self._match.human is None else None

    def _why_no_skip(self) -> str | None:
        if not any(wave.status == WAITING for wave in self._match.script.state.waves):
            return "No wave is still to come."
        return "The lesson's wave waits for you." if holds_waves(self._match.script) else None

    def draw(self, ui: Ui, row: Box) -> None:
        stand_in, skip, note = row.columns((134, 138, 74), gap=4)
        hint, selected = "Hands your seat to the computer, or takes it back.", self._match.stand_in
        if ui.button(
            stand_in, "Stand-in", key="stand_in", selected=selected, tooltip=hint, disabled=self._why_no_stand_in()
        ):
            self.swap_stand_in()
        hint, selected = "Runs at full speed until the next wave lands.", self._stage.pace.rushing
        if ui.button(skip, "Next wave", key="next_wave", selected=selected, tooltip=hint, disabled=self._why_no_skip()):
            self.skip_to_wave()
        if ui.button(note, "Note", key="note", tooltip="Pins a note to this moment of the replay."):
            self.ask_for_note()

    def draw_bots(self, ui: Ui, column: Box) -> None:
        """While the stand-in has the seat, a choice of who that is. It cuts its room from the top of the column."""
        if self._match.human is None or not self._match.stand_in:
            return
        inside, playing = ui.panel(column.cut_top(70, gap=4), theme.HUD, padding=7), self._commands.owner.bot
        ui.text(inside.cut_top(22, gap=4), "A bot has your seat", theme.SMALL_STRONG, theme.GOLD)
        for bot, cell in zip(BOTS, inside.columns(len(BOTS), gap=4), strict=True):
            if ui.button(cell, bot.title(), selected=bot == playing, tooltip=SUMMARIES[bot]):
                self._commands.give(self._commands.order("stand_in", what=bot))
