"""The same battle again: the same seed, on other presets."""

from collections.abc import Callable

from game.content.launch import Launch, Seat
from game.content.scenario import Scenario
from game.difficulty import NORMAL, Preset
from game.forces.plan import ForcePlan, plan_forces
from game.forces.seating import SeatPlan
from game.ui import theme
from game.ui.parts.presets import RICH_CARDS_HEIGHT, difficulty_chip, preset_selector
from game.ui.parts.seats import seat_heading, seat_preset
from game.ui.shell.dialogs import dialog_frame
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_ROW = 38
_INTRO = 32
_HEADER = 22
_COLUMNS = (3.2, 1.7, 1.5, 1.8, 1.5)


class RematchDialog(Screen):
    """Leaves the stack, then calls `on_start` with the new launch. Ending the old match is the caller's job."""

    overlay = True

    def __init__(self, scenario: Scenario, launch: Launch, on_start: Callable[[Launch], object]) -> None:
        self.scenario = scenario
        self.on_start = on_start
        self.before = plan_forces(scenario, launch)
        self._adopt(launch)

    def entered(self) -> None:
        self.ui.focus("Difficulty presets")

    def _adopt(self, launch: Launch) -> None:
        self.launch, self.plan = launch, plan_forces(self.scenario, launch)

    def _choose_baseline(self, preset: Preset) -> None:
        """A seat's own preset would outrank the card just picked, so it goes."""
        seats = tuple(seat.model_copy(update={"preset": None}) for seat in self.launch.seats)
        self._adopt(self.launch.model_copy(update={"baseline": preset.id, "seats": seats}))

    def _choose_for_seat(self, owner: int, preset: Preset) -> None:
        seats = {seat.id: seat for seat in self.launch.seats}
        seats[owner] = seats.get(owner, Seat(id=owner)).model_copy(update={"preset": preset.id})
        self._adopt(self.launch.model_copy(update={"seats": tuple(seats.values())}))

    def draw(self, ui: Ui) -> None:
        has_cards = bool(self.scenario.mission) and not self.scenario.tutorial
        height = _INTRO + _HEADER + len(self.plan.seats) * _ROW + has_cards * (RICH_CARDS_HEIGHT + 14)
        body, footer = dialog_frame(ui, "The same battle on other presets", 820, height + 1)
        ui.text(body.cut_top(_INTRO).cut_top(20), self._introduction(), theme.BODY, theme.MUTED)
        if has_cards and (picked := preset_selector(ui, body.cut_top(RICH_CARDS_HEIGHT, gap=14), self.plan.baseline)):
            self._choose_baseline(picked)
        self._draw_seats(ui, body)
        start_box = footer.cut_right(180, gap=10)
        if ui.button(footer.cut_right(120), "Cancel"):
            self.back()
        ui.text(footer, "The troop cap or the ground may hold some troops back.", theme.SMALL)
        if ui.button(start_box, "Start rematch", primary=True):
            self.app.pop()
            if has_cards and self.plan.baseline != self.before.baseline:
                self.app.change_settings(difficulty=self.plan.baseline)
            self.on_start(self.launch)

    def _introduction(self) -> str:
        if self.scenario.tutorial:
            return f"A tutorial is always played on {NORMAL.name}."
        return f"The seed stays {self.launch.seed}, so only what the opponents are handed changes."

    def _draw_seats(self, ui: Ui, body: Box) -> None:
        header = body.cut_top(_HEADER)
        titles = ("SEAT", "PRESET", "TROOPS ASKED", "STOCK", "IN WAVES" if self.scenario.mission else "")
        with ui.scrolling(body, "Seats", len(self.plan.seats) * _ROW, focusable=True) as rows:
            for seat in self.plan.seats:
                self._draw_seat(ui, rows.cut_top(_ROW).inset(0, 2), seat)
        header.width = rows.width
        for cell, title in zip(header.inset(10, 0).columns(_COLUMNS, gap=8), titles, strict=True):
            ui.text(cell, title, theme.CAPTION)

    def _draw_seat(self, ui: Ui, row: Box, seat: SeatPlan) -> None:
        ui.shape(row, theme.ROW)
        name, preset, troops, stock, waves = row.inset(10, 0).columns(_COLUMNS, gap=8)
        seat_heading(ui, name, seat, self.launch.stand_in)
        preset = preset.cut_left(100).centred(height=26)
        if seat.preset and not self.scenario.mission:
            chosen = difficulty_chip(ui, preset, seat.preset, f"Seat {seat.id} difficulty")
            if chosen is not seat.preset:
                self._choose_for_seat(seat.id, chosen)
        else:
            seat_preset(ui, preset, seat)
        plans = (self.before, self.plan)
        _change(ui, troops, *(_troops_asked(plan, seat.id, "map", "group") for plan in plans))
        _change(ui, stock, *(sum(sum(one.stock) for one in plan.seats if one.id == seat.id) for plan in plans))
        if self.scenario.mission:
            _change(ui, waves, *(_troops_asked(plan, seat.id, "wave", "event") for plan in plans))


def _troops_asked(plan: ForcePlan, owner: int, *sources: str) -> int:
    return sum(force.asked + force.spared for force in plan.forces if force.owner == owner and force.source in sources)


def _change(ui: Ui, cell: Box, before: int, after: int) -> None:
    cell.cut_left(ui.text(cell, f"{after:,}", theme.STRONG), gap=6)
    if after != before:
        ui.text(cell, f"was {before:,}", theme.SMALL)
