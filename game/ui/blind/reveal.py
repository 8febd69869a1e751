"""The last page: what each battle was, and the file to send back."""

import webbrowser
from collections.abc import Callable
from pathlib import Path

import pygame

from game.difficulty import preset_or_trial
from game.documents.errors import printable
from game.kits.answers import SCALES, UNSURE
from game.kits.kit import Battle
from game.kits.sitting import Fought, Sitting
from game.storage.errors import StorageError
from game.ui import theme
from game.ui.blind.page import Page, draw_ending, draw_letter
from game.ui.parts.presets import preset_badge, preset_effects
from game.ui.shell.dialogs import ConfirmDialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_ROW = 60
_COLUMNS = (1.7, 3.7, 1.7, 1.4, 1.5, 1.2)


class Reveal(Page):
    title = "What you played"

    def __init__(
        self, screen: Screen, sitting: Sitting, kit_path: Path, welcome: Callable[[], object], *, veiled: bool
    ) -> None:
        """It opens `veiled` for whoever comes back to a finished kit, since that may be the next tester."""
        self._veiled = veiled
        self._screen, self._sitting, self._kit_path, self._welcome = screen, sitting, kit_path, welcome
        self._write()

    def _write(self) -> None:
        self.path, self._trouble = None, ""
        try:
            self.path = self._sitting.write_return(self._kit_path)
        except StorageError as error:
            self._trouble = str(error)

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        self._draw_file(ui, ui.panel(body.cut_top(132, gap=12), theme.POPUP, padding=18))
        if not self._veiled:
            self._draw_battles(ui, ui.panel(body))
        elif self._draw_veil(ui, ui.panel(body)):
            self._veiled = False
        hint = "For someone else at this machine. This file stays where it is."
        if ui.button(
            footer.cut_right(170), "Another tester", icon="human", tooltip=hint, disabled=self._trouble or None
        ):
            text = "The playtest begins afresh, for someone who has not seen what the battles were."
            self._screen.app.push(ConfirmDialog("Hand over to another tester?", text, self._welcome, "Hand over"))

    def _draw_veil(self, ui: Ui, box: Box) -> bool:
        column = box.centred(520, 140)
        ui.text(column.cut_top(30, gap=6), "This playtest is finished", theme.HEADING, align="centre")
        advice = "If you are a new tester, do not look at what the battles were. Choose Another tester instead."
        ui.paragraph(column.cut_top(48, gap=12), advice, theme.BODY, theme.MUTED, "centre")
        return ui.button(column.cut_top(40).centred(240), "Show what I played", icon="eye")

    def _draw_battles(self, ui: Ui, inside: Box) -> None:
        rows = list(zip(self._sitting.battles, self._sitting.progress.fought, strict=False))
        head = inside.cut_top(22, gap=2)
        with ui.scrolling(inside, "Battles", len(rows) * _ROW) as column:
            head.width = column.width
            for battle, fought in rows:
                self._draw_battle(ui, column.cut_top(_ROW), battle, fought)
        titles = ("", "IT WAS", "RESULT", "IT FELT", "YOUR GUESS", "")
        for title, cell in zip(titles, head.columns(_COLUMNS, gap=8), strict=True):
            ui.text(cell, title, theme.CAPTION)

    def _draw_file(self, ui: Ui, box: Box) -> None:
        ui.icon(box.cut_left(56, gap=18), "save" if self.path else "alert", theme.GOLD if self.path else theme.BAD)
        buttons = box.cut_right(180, gap=18).centred(height=84).rows(2, gap=8)
        if self.path is None:
            ui.text(box.cut_top(30), "Your file could not be written", theme.HEADING, theme.BAD)
            ui.paragraph(box, self._trouble, theme.SMALL)
            if ui.button(buttons[0], "Try again", primary=True):
                self._write()
            return
        ui.text(box.cut_top(28, gap=2), "Thank you. Please send this file to the designer", theme.HEADING)
        ui.text(box.cut_top(24), printable(self.path.name), theme.STRONG)
        ui.text(box.cut_top(20), f"in {printable(str(self.path.parent))}", theme.SMALL)
        name = "the name that you typed" if self._sitting.tester.name else "no name"
        ui.text(box, f"It holds your replays, answers and notes, and {name}.", theme.SMALL)
        if ui.button(buttons[0], "Open its folder", primary=True, icon="load"):
            webbrowser.open(self.path.parent.as_uri())
        if ui.button(buttons[1], "Copy its path"):
            pygame.scrap.put_text(printable(str(self.path)))
            self._screen.app.toast("The file's path is copied.", theme.GOOD)

    def _draw_battle(self, ui: Ui, row: Box, battle: Battle, fought: Fought) -> None:
        ui.rule(row.copy().cut_top(1))
        (packed, preset), answers = battle.setting, fought.answers
        name, setting, ending, felt, guess, watch = row.inset(0, 8).columns(_COLUMNS, gap=8)
        draw_letter(ui, name.cut_left(36, gap=10).centred(height=36), battle.letter)
        ui.text(name, battle.alias, theme.SUBHEADING)
        upper = setting.cut_top(24, gap=2)
        preset_badge(ui, upper.cut_left(max(ui.text_width(preset.name, theme.SMALL_STRONG) + 40, 92), gap=10), preset)
        if len(self._sitting.kit.scenarios) > 1:
            ui.text(upper, packed.name, theme.SMALL_STRONG)
        stock, troops, waves = (effect for _, effect in preset_effects(preset))
        ui.text(setting, f"Enemy stock {stock}, troops {troops}, waves {waves}", theme.SMALL._replace(size=13))
        draw_ending(ui, ending, fought)
        ui.text(felt, SCALES["difficulty"].steps[(answers.difficulty or 3) - 1])
        right = answers.guess == preset.id
        if answers.guess != UNSURE:
            ui.icon(guess.cut_left(16, gap=6), "check" if right else "cross", theme.GOOD if right else theme.MUTED)
        ui.text(guess, "Couldn't tell" if answers.guess == UNSURE else preset_or_trial(answers.guess).name)
        if ui.button(watch.centred(height=34), "Watch", icon="replay", id=f"watch/{battle.letter}"):
            self._screen.app.go.replay(self._sitting.replay_path(battle), battle.alias)
