"""The page between battles: those fought and those to come, and the briefing for the next."""

from collections.abc import Callable

from game.content.launch import Launch
from game.kits.sitting import Sitting
from game.phrases import counted
from game.ui import theme
from game.ui.blind.battle import open_battle
from game.ui.blind.page import Page, draw_ending, draw_letter
from game.ui.browsing.briefing import draw_briefing
from game.ui.browsing.previews import Previews
from game.ui.shell.dialogs import ConfirmDialog, telling_failure
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_ROW = 58


class Battles(Page):
    def __init__(self, screen: Screen, sitting: Sitting, previews: Previews, welcome: Callable[[], object]) -> None:
        self._welcome = welcome
        self._screen, self._sitting, self._previews = screen, sitting, previews
        self._done, self._begun = len(sitting.progress.fought), sitting.in_mid_battle
        self._scenario = sitting.next_battle.scenario

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        column = ui.panel(body.cut_left(236, gap=12), padding=10)
        if not (self._done or self._begun):
            hint = "Back to the first page, for your name, your number and how much you play."
            if ui.button(column.cut_bottom(36, gap=8), "Change my details", icon="human", tooltip=hint):
                self._welcome()
        self._draw_aside(ui, column.cut_bottom(36, gap=8))
        self._draw_list(ui, column)
        # The map is marked as at Normal whatever the preset, so that no mark can differ.
        draw_briefing(ui, ui.panel(body), self._previews, self._scenario, Launch.of(self._scenario))
        label = f"{'Go on with' if self._begun else 'Start'} {self._scenario.title}"
        if ui.button(footer.cut_right(230, gap=14), label, primary=True, icon="play", id="To battle"):
            open_battle(self._screen.app, self._sitting)
        keys = self._screen.app.keys.label("note")
        advice = f"In battle, {keys} pins a note for the designer." if keys else ""
        ui.text(footer, advice, theme.SMALL, align="right")

    def _draw_list(self, ui: Ui, column: Box) -> None:
        battles, fought = self._sitting.battles, self._sitting.progress.fought
        with ui.scrolling(column, "Battles", len(battles) * _ROW, focusable=True) as rows:
            for place, battle in enumerate(battles):
                row = rows.cut_top(_ROW).inset(0, 2)
                if place == self._done:
                    ui.shape(row, theme.SELECTED)
                row = row.inset(8, 6)
                draw_letter(ui, row.cut_left(36, gap=10).centred(height=36), battle.letter, place <= self._done)
                ui.text(row.cut_top(23), battle.alias, theme.SUBHEADING, theme.FAINT if place > self._done else None)
                if place < self._done:
                    draw_ending(ui, row, fought[place])
                else:
                    status = "To come" if place > self._done else "Saved part way" if self._begun else "Next"
                    ui.text(row, status, theme.SMALL, theme.FAINT if place > self._done else None)

    def _draw_aside(self, ui: Ui, box: Box) -> None:
        if not self._done:
            hint = "New to Muster? The tutorial teaches the controls. It is not part of the playtest."
            if ui.button(box, "Learn to play first", icon="flag", tooltip=hint):
                self._screen.app.go.tutorial()
            return
        obstacle = f"Finish {self._scenario.title} first, or give it up." if self._begun else None
        if ui.button(box, "Finish early", disabled=obstacle, tooltip="Send back the battles that you have played."):
            left = counted(len(self._sitting.battles) - self._done, "battle")
            text = f"You get your file now, and see what each battle was. You cannot then play the {left} left."
            self._screen.app.push(ConfirmDialog("Finish early?", text, self._finish, "Finish", danger=True))

    def _finish(self) -> None:
        with telling_failure(self._screen, "Not finished"):
            self._sitting.finish_early()
