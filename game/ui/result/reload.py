"""Load, from the result: the saves of this battle, or why there is none."""

from game.chronicle.record import Fight
from game.match import Match
from game.phrases import clock
from game.sim.units import TICKS_PER_SECOND
from game.storage.errors import StorageError
from game.storage.saves import AUTOSAVE_SECONDS, Slot, saves_of_battle
from game.ui import theme
from game.ui.shell.dialogs import dialog_frame
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_WIDTH, _ROW, _MOST_ROWS = 600, 38, 6


class ReloadDialog(Screen):
    """It begins on the latest save from before the deciding fight, or else on the latest."""

    overlay = True

    def __init__(self, match: Match, deciding: Fight | None) -> None:
        self._match, self._turned_at = match, deciding.joined / TICKS_PER_SECOND if deciding else None
        self.slots: list[Slot] = []
        self._failure = ""
        try:
            self.slots = saves_of_battle(match.launch)
        except StorageError as error:
            self._failure = str(error)
        self.selected = next((at for at, slot in enumerate(self.slots) if self._is_in_time(slot)), 0)

    def entered(self) -> None:
        self.ui.focus("Saves" if self.slots else "All saves")

    def _is_in_time(self, slot: Slot) -> bool:
        return self._turned_at is not None and _seconds(slot) < self._turned_at

    def _explanation(self) -> str:
        if self.slots and self._turned_at is None:
            return "These are the saves of this battle, the latest first."
        if self._turned_at is not None and self.slots:
            turned = f"The battle turned at {clock(self._turned_at)}."
            late = " Every save is later than that, but in the replay you can take over at any moment."
            return turned + late * (not any(map(self._is_in_time, self.slots)))
        if self._failure:
            why = self._failure
        elif self._match.human is None or self._match.stand_in:
            why = "There is no save of this battle: one that you only watch makes no autosaves."
        elif self._match.seconds <= AUTOSAVE_SECONDS:
            why = f"There is no save of this battle: it ended before the first autosave, at {clock(AUTOSAVE_SECONDS)}."
        else:
            why = "None of the latest saves is of this battle."
        return f"{why} In the replay you can take over at any moment."

    def draw(self, ui: Ui) -> None:
        text_height = ui.text_height(self._explanation(), _WIDTH - 48) + 1
        list_height = min(len(self.slots), _MOST_ROWS) * _ROW + 1
        body, footer = dialog_frame(ui, "Load", _WIDTH, text_height + list_height + 10)
        ui.paragraph(body.cut_top(text_height, gap=10), self._explanation())
        opened = False
        if self.slots:
            self.selected, _, opened = ui.list_box(
                body,
                "Saves",
                [slot.name for slot in self.slots],
                self.selected,
                row_height=_ROW,
                draw_row=lambda row, at: self._draw_slot(ui, row, self.slots[at]),
            )
        if ui.button(footer.cut_left(140), "All saves", icon="load"):
            self.app.pop()
            self.app.go.load()
        load_box = footer.cut_right(120, gap=10) if self.slots else None
        if ui.button(footer.cut_right(120), "Cancel"):
            self.back()
        if load_box and (ui.button(load_box, "Load", primary=True) or opened):
            self.app.pop()
            self.app.go.saved_battle(self.slots[self.selected])

    def _draw_slot(self, ui: Ui, row: Box, slot: Slot) -> None:
        ui.text(row.cut_left(52, gap=8), clock(_seconds(slot)), theme.STRONG, theme.GOLD, "right")
        if self._turned_at is not None:
            words, colour = ("before it turned", theme.GOOD) if self._is_in_time(slot) else ("after it turned", None)
            ui.text(row.cut_right(120, gap=8), words, theme.SMALL, colour, "right")
        ui.text(row, slot.name)


def _seconds(slot: Slot) -> float:
    return slot.header.seconds if slot.header else 0
