"""Playing on from where a watched match stands."""

from collections.abc import Callable

from game.content.launch import Launch
from game.match import Match
from game.phrases import counted
from game.storage.progress import why_no_credit
from game.ui import theme
from game.ui.parts.moments import time_of
from game.ui.parts.seats import seat_heading, seat_preset
from game.ui.shell.dialogs import dialog_frame
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_WIDTH = 560
_ROW = 36


def why_no_take_over(match: Match) -> str | None:
    return "The match is decided. Go back to an earlier moment first." if match.outcome else None


def launch_as_played(match: Match) -> Launch:
    """For playing again. A seat that the player took over stays theirs."""
    human = None if match.human is None else match.view(None).owners[match.human].id
    seats = tuple(
        seat.model_copy(update={"control": "human", "preset": None}) if seat.id == human else seat
        for seat in match.launch.seats
    )
    return match.launch.model_copy(update={"seats": seats, "stand_in": match.launch.stand_in and match.stand_in})


class TakeOverDialog(Screen):
    """Offers the human's seat, or if computers played them all, any that still stands. `on_confirm` gets its slot."""

    overlay = True

    def __init__(
        self, match: Match, watched: int | None, on_confirm: Callable[[int], object], source: str = "the replay"
    ) -> None:
        self.match, self.on_confirm, self._source = match, on_confirm, source
        self.seats = dict(enumerate(match.seats, 1))
        standing = [slot for slot in self.seats if not match.view(None).owners[slot].collapsed]
        self.slots = standing if match.human is None else [match.human]
        self.selected = self.slots.index(watched) if watched in self.slots else 0

    def entered(self) -> None:
        self.ui.focus("Seats")

    def _explanation(self) -> str:
        words = f"The battle goes on from here as a live match, and {self._source} stays as it is."
        if self.match.human is None:
            return f"{words} Choose a seat: it keeps whatever its preset handed it."
        if self.match.launch.campaign and (no_credit := why_no_credit(self.match)):
            return f"{words} {no_credit}"
        return f"{words} The stand-in hands you its seat." if self.match.stand_in else words

    def draw(self, ui: Ui) -> None:
        text_height = ui.text_height(self._explanation(), _WIDTH - 48) + 1
        list_height = len(self.slots) * _ROW + 1 if self.match.human is None else 0
        body, footer = dialog_frame(
            ui, f"Take over at {time_of(self.match.tick)}?", _WIDTH, text_height + list_height + 10
        )
        ui.paragraph(body.cut_top(text_height, gap=10), self._explanation())
        opened = False
        if list_height:
            names = [self.seats[slot].name for slot in self.slots]
            self.selected, _, opened = ui.list_box(
                body,
                "Seats",
                names,
                self.selected,
                row_height=_ROW,
                draw_row=lambda row, index: self._draw_seat(ui, row, self.slots[index]),
            )
        confirm_box = footer.cut_right(150, gap=10)
        if ui.button(footer.cut_right(120), "Cancel"):
            self.back()
        if ui.button(confirm_box, "Take over", primary=True) or opened:
            self.app.pop()
            self.on_confirm(self.slots[self.selected])

    def _draw_seat(self, ui: Ui, row: Box, slot: int) -> None:
        seat_preset(ui, row.cut_right(88, gap=14).centred(height=22), self.seats[slot])
        ui.text(
            row.cut_right(90), counted(self.match.view(None).troop_count(slot), "troop"), theme.SMALL, align="right"
        )
        seat_heading(ui, row, self.seats[slot])
