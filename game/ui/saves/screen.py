"""Saving a match under a name, and loading one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from game.phrases import clock
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NAME, checked_name, tidy
from game.storage.saves import Slot, delete_save, find_save, list_saves, load_match, suggested_name
from game.ui import theme
from game.ui.parts import catalogue
from game.ui.saves.thumbnails import Thumbnails
from game.ui.shell.dialogs import ConfirmDialog, telling_failure
from game.ui.shell.loading import LoadingScreen, Progress
from game.ui.shell.screen import Screen, Shell
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import Picked

if TYPE_CHECKING:
    from game.match import Match


def load_save(app: Shell, slot: Slot) -> None:
    """Resumes a save. Until it has proved good nothing is left, so a bad one gives a message and changes nothing."""

    def work(loading: Screen) -> Progress:
        yield 0.1, "Reading the save"
        loaded = load_match(slot.name)
        app.pop()
        if isinstance(app.top, LoadScreen):
            app.pop()
        app.go.resumed_battle(loaded.match, loaded.warnings, loaded.past)

    app.push(LoadingScreen(slot.header.title if slot.header else slot.name, work))


class _SavesScreen(Screen):
    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.selected = 0
        self.failure = ""
        """Why the saves could not be listed."""
        self.thumbnails = Thumbnails()

    @property
    def slot(self) -> Slot | None:
        return self.slots[self.selected] if 0 <= self.selected < len(self.slots) else None

    def entered(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        try:
            self.slots, self.failure = list_saves(), ""
        except StorageError as error:
            self.slots, self.failure = [], str(error)
        self.selected = min(self.selected, len(self.slots) - 1)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_DELETE and self.slot:
            self.ask_to_delete(self.slot)
        else:
            super().handle(event)

    def draw_list(self, ui: Ui, box: Box, advice: str) -> Picked:
        if self.failure:
            catalogue.draw_notice(ui, box, "alert", "The saves cannot be read", self.failure, bad=True)
        elif not self.slots:
            catalogue.draw_notice(ui, box, "save", "No saves yet", advice)
        else:
            picked = ui.list_box(
                box,
                "Saves",
                [slot.name for slot in self.slots],
                self.selected,
                row_height=catalogue.ROW_HEIGHT,
                draw_row=lambda row, index: self._draw_row(ui, row, self.slots[index]),
            )
            self.selected = picked.row
            return picked
        return Picked(self.selected, False, False)

    def _draw_row(self, ui: Ui, row: Box, slot: Slot) -> None:
        picture = row.cut_left(92, gap=12).centred(height=52).moved(-3, 0)
        self.thumbnails.draw(ui, picture, slot.thumbnail, "save" if slot.header else "alert")
        catalogue.draw_row(ui, row, slot.name, slot.header, slot.problem)

    def draw_footer(self, ui: Ui, footer: Box) -> None:
        self.back_button(ui, footer)
        unchosen = None if self.slot else "Choose a save first."
        if ui.button(footer.cut_left(120), "Delete", icon="trash", disabled=unchosen) and self.slot:
            self.ask_to_delete(self.slot)

    def ask_to_delete(self, slot: Slot) -> None:
        def delete() -> None:
            with telling_failure(self, "The save was not deleted"):
                delete_save(slot.name)
            self.refresh()

        question = f"{_described(slot)} will be gone for good."
        self.app.push(ConfirmDialog("Delete this save?", question, delete, "Delete", danger=True))


class LoadScreen(_SavesScreen):
    """`at_stake` says what loading would lose; if it is given, the player is asked first."""

    gives_way_to_a_drop = True

    def __init__(self, at_stake: str = "") -> None:
        super().__init__()
        self.at_stake = at_stake

    def entered(self) -> None:
        super().entered()
        self.selected = 0
        self.ui.focus("Saves")

    def draw(self, ui: Ui) -> None:
        listing, detail, footer = catalogue.browser_page(ui, "Load", "A save resumes on the presets it was made on.")
        advice = f"In a battle, {self.app.keys.labels('quick_save') or 'the menu'} makes a quick save."
        picked = self.draw_list(ui, listing, advice)
        self._draw_detail(ui, detail)
        self.draw_footer(ui, footer)
        obstacle = "There is no save to load." if self.slot is None else self.slot.problem or None
        pressed = ui.button(footer.cut_right(180), "Load", primary=True, disabled=obstacle)
        if (pressed or picked.opened) and self.slot:
            self._load(self.slot)

    def _load(self, slot: Slot) -> None:
        if self.at_stake and slot.header:
            self.app.push(ConfirmDialog("Leave this battle?", self.at_stake, lambda: load_save(self.app, slot), "Load"))
        else:
            load_save(self.app, slot)

    def _draw_detail(self, ui: Ui, box: Box) -> None:
        slot = self.slot
        if slot is None:
            self.thumbnails.draw(ui, box.cut_top(box.width * 9 / 16), b"")
        elif slot.header is None:
            catalogue.draw_notice(ui, box, "alert", "This save cannot be loaded", slot.problem, bad=True)
        else:
            height = catalogue.facts_height(slot.header)
            picture = box.cut_top(min(box.width * 0.66, max(box.height - height - 50, 90)), gap=10)
            self.thumbnails.draw(ui, picture, slot.thumbnail)
            ui.text(box.cut_top(32, gap=4), slot.name, theme.HEADING)
            with ui.scrolling(box, "Details", height, focusable=True) as facts:
                catalogue.draw_facts(ui, facts, slot.header)


class SaveScreen(_SavesScreen):
    """`thumbnail` is a PNG of the battle. The screen leaves once `save` has stored the match under a name."""

    def __init__(self, match: "Match", thumbnail: bytes, save: Callable[[str], Slot]) -> None:
        super().__init__()
        self.match, self.thumbnail, self._store = match, thumbnail, save
        self.selected = -1
        self.name = suggested_name(match)

    def entered(self) -> None:
        super().entered()
        self.ui.focus("Name")

    def draw(self, ui: Ui) -> None:
        listing, detail, footer = catalogue.browser_page(ui, "Save", "Give it a new name, or pick a save to replace.")
        before = self.selected
        picked = self.draw_list(ui, listing, "This will be your first.")
        if self.slot and (picked.clicked or picked.row != before):
            self.name = self.slot.name
        self._draw_detail(ui, detail)
        self.draw_footer(ui, footer)
        obstacle = None if tidy(self.name) else "Type a name first."
        if ui.button(footer.cut_right(180), "Save", primary=True, disabled=obstacle) or picked.opened:
            self._save(self.name, agreed=False)

    def _draw_detail(self, ui: Ui, box: Box) -> None:
        self.thumbnails.draw(ui, box.cut_top(min(box.width * 0.66, box.height - 190), gap=10), self.thumbnail)
        ui.text(box.cut_top(32), self.match.scenario.title, theme.HEADING)
        ui.text(box.cut_top(22, gap=16), f"{clock(self.match.seconds)} into the battle", theme.BODY, theme.MUTED)
        ui.section(box.cut_top(18, gap=6), "Save as")
        self.name = ui.text_field(box.cut_top(42, gap=6), "Name", self.name, max_length=LONGEST_NAME)
        typed = tidy(self.name).casefold()
        named = (row for row, slot in enumerate(self.slots) if slot.name.casefold() == typed)
        self.selected = next(named, -1)
        if self.slot:
            ui.text(box.cut_top(22), "A save has this name already.", theme.SMALL, theme.WARNING)

    def _save(self, name: str, *, agreed: bool) -> None:
        with telling_failure(self, "The match was not saved"):
            # Asked afresh, since another copy of the game may have saved since the list was read.
            if not agreed and (old := find_save(name)):
                fate = "will be replaced" if old.header else "cannot be read, and will be kept under another name"
                question, replace = f"{_described(old)} {fate}.", lambda: self._save(name, agreed=True)
                self.app.push(ConfirmDialog("Overwrite this save?", question, replace, "Overwrite", danger=True))
                return
            saved = self._store(checked_name(name))
            self.app.pop()
            self.app.toast(f"Saved as “{saved.name}”.", theme.GOOD)


def _described(slot: Slot) -> str:
    if slot.header is None:
        return f"“{slot.name}”"
    return f"“{slot.name}” ({slot.header.title}, {clock(slot.header.seconds)}, {slot.header.presets_in_words})"
