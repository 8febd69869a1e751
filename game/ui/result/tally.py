"""The result's table: what each seat was handed, and what it did with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.forces.heraldry import UNDEAD
from game.forces.ledger import Force
from game.forces.seating import SeatPlan
from game.match.match import Match
from game.sim.state import Owner
from game.ui import theme
from game.ui.parts.labels import gap_causes
from game.ui.parts.presets import preset_badge
from game.ui.parts.seats import seat_heading, seat_preset
from game.ui.widgets import Box, Tooltip, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

ROW_HEIGHT = 32
HEADER_HEIGHT = 22
_COLUMNS = (2.25, 1.15, 1.35, 1.5, 1.35, 0.9, 0.6, 0.9)
_RECORD = ("RECRUITED", "LOST", "DESTROYED")


@dataclass(frozen=True)
class Handout:
    """An amount as authored and as it came. `short` was asked for, but found no room."""

    authored: int
    given: int
    short: int = 0
    causes: str = ""
    unsent: int = 0
    """Had not come by the end."""

    @classmethod
    def of(cls, forces: Sequence[Force]) -> "Handout":
        came = [force for force in forces if force.arrived is not None]
        return cls(
            sum(force.authored for force in came),
            sum(force.arrived or 0 for force in came),
            sum(force.short_of_cap + force.short_of_ground for force in came),
            gap_causes(came),
            sum(force.asked for force in forces if force.arrived is None),
        )

    def __bool__(self) -> bool:
        return bool(self.authored or self.given or self.unsent)

    def __str__(self) -> str:
        causes = f" ({self.causes})" if self.causes else ""
        unsent = f"; {self.unsent} more had not come" if self.unsent else ""
        return f"{self.given:,} against {self.authored:,} at Normal{causes}{unsent}"


@dataclass(frozen=True)
class Tally:
    """One row. The undead have no seat, no starting troops and no stock."""

    seat: SeatPlan | None
    owners: Sequence[Owner]
    won: bool
    troops: Handout
    stock: Handout
    reinforcements: Handout

    @property
    def account(self) -> Tooltip:
        handouts = {
            "Troops": self.troops,
            "Stock": self.stock,
            "Waves" if self.seat else "Risings": self.reinforcements,
        }
        whom = self.seat.name if self.seat else "the undead"
        return Tooltip(f"Handed to {whom}", [f"{name}: {handout}." for name, handout in handouts.items() if handout])


def tallies(match: Match) -> list[Tally]:
    def handed(owner: int, *sources: str) -> Handout:
        return Handout.of([force for force in match.ledger if force.owner == owner and force.source in sources])

    owners = match.records
    rows = [
        Tally(
            seat,
            [owners[slot]],
            seat.id in match.script.state.winners,
            handed(seat.id, "map", "group"),
            Handout(sum(seat.authored_stock), sum(seat.stock)),
            handed(seat.id, "wave", "event"),
        )
        for slot, seat in enumerate(match.seats, 1)
    ]
    risings = Handout.of([force for force in match.ledger if force.source == "rising"])
    if risings.given:
        undead = [owner for owner in owners if owner.control == "undead"]
        rows.append(Tally(None, undead, False, Handout(0, 0), Handout(0, 0), risings))
    return rows


class TallyTable:
    def __init__(self, match: Match) -> None:
        self.rows = tallies(match)
        self.baseline, self.stand_in = match.baseline, match.stand_in
        leaders = [row for row, tally in enumerate(self.rows) if tally.won]
        self.selected = match.human - 1 if match.human else min(leaders, default=0)

    @property
    def chosen_owner(self) -> int | None:
        """The id of the selected seat."""
        seat = self.rows[self.selected].seat
        return seat.id if seat else None

    def draw(self, ui: Ui, box: Box) -> None:
        header = box.cut_top(HEADER_HEIGHT).inset(10, 0)
        if len(self.rows) * ROW_HEIGHT > box.height:
            header.cut_right(SCROLLBAR_WIDTH)
        titles = ("SEAT", "PRESET", "STARTING TROOPS", "STARTING STOCK", "REINFORCEMENTS", *_RECORD)
        for cell, title in zip(header.columns(_COLUMNS, gap=6), titles, strict=True):
            ui.text(cell, title, theme.CAPTION, align="right" if title in _RECORD else "left")
        names = [tally.seat.name if tally.seat else UNDEAD for tally in self.rows]
        self.selected = ui.list_box(
            box,
            "Seats",
            names,
            self.selected,
            tooltips=[tally.account for tally in self.rows],
            row_height=ROW_HEIGHT,
            draw_row=lambda cell, row: self._draw_row(ui, cell, self.rows[row]),
        ).row

    def _draw_row(self, ui: Ui, row: Box, tally: Tally) -> None:
        name, preset, troops, stock, reinforcements, *record = row.columns(_COLUMNS, gap=6)
        preset = preset.cut_left(88).centred(height=22)
        if tally.seat:
            name.cut_right(24 * tally.won)
            seat_heading(ui, name, tally.seat, self.stand_in)
            if tally.won:
                ui.icon(Box(name.x, name.y, 20, name.height), "laurel", theme.GOLD)
            seat_preset(ui, preset, tally.seat)
        else:
            ui.icon(name.cut_left(22, gap=9), "skull", tally.owners[0].colour)
            ui.text(name, UNDEAD, theme.STRONG)
            preset_badge(ui, preset, self.baseline)
        for cell, handout in ((troops, tally.troops), (stock, tally.stock), (reinforcements, tally.reinforcements)):
            _draw_handout(ui, cell, handout)
        counts = [(owner.recruited, owner.troops_lost, owner.troops_killed) for owner in tally.owners]
        for cell, column in zip(record, zip(*counts, strict=True), strict=True):
            ui.text(cell, f"{sum(column):,}", align="right")


def _draw_handout(ui: Ui, cell: Box, handout: Handout) -> None:
    """What came, then how that differs from Normal, then any shortfall."""
    if not handout:
        ui.text(cell, "–", theme.BODY, theme.FAINT)
        return
    cell.cut_left(ui.text(cell, f"{handout.given:,}", theme.STRONG), gap=6)
    if change := handout.given - handout.authored:
        colour = theme.WARNING if change > 0 else theme.GOOD
        cell.cut_left(ui.text(cell, f"({change:+,})".replace("-", "−"), theme.SMALL_STRONG, colour), gap=6)
    if handout.short:
        ui.text(cell, f"{handout.short} short", theme.SMALL._replace(size=12), theme.BAD)
