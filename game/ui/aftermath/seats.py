"""How a seat is named and marked."""

from game.content.colours import Colour
from game.content.missions import AiSetup
from game.content.rules import NATION_NAMES, TROOPS
from game.forces.seating import SeatPlan
from game.ui import theme
from game.ui.presets import preset_badge
from game.ui.widgets import Box, Ui

_EXEMPTIONS = {"human": "not scaled", "ally": "ally", "set piece": "set piece"}


def seat_name(seat: SeatPlan) -> str:
    if seat.control == "human":
        return "You"
    if seat.commander:
        return TROOPS[seat.commander].name
    written = seat.setup.id.replace("_", " ").strip() if isinstance(seat.setup, AiSetup) else ""
    return written[:1].upper() + written[1:] or NATION_NAMES[seat.nation]


def seat_disc(ui: Ui, box: Box, label: str, colour: Colour) -> None:
    """A seat's number on its colour."""
    ui.shape(box, theme.flat(colour, 99)._replace(border=theme.mix(colour, theme.PARCHMENT, 0.45), border_width=1))
    ink = theme.INK if 2 * colour[0] + 5 * colour[1] + colour[2] > 1150 else (255, 255, 255)
    ui.text(box.inset(-2, 0), label, theme.CAPTION if box.height < 22 else theme.SMALL_STRONG, ink, "centre")


def seat_heading(ui: Ui, cell: Box, seat: SeatPlan) -> None:
    seat_disc(ui, cell.cut_left(22, gap=9).centred(height=22), str(seat.id), seat.colour)
    cell.cut_left(ui.text(cell, seat_name(seat), theme.STRONG), gap=8)
    nation = NATION_NAMES[seat.nation]
    if nation != seat_name(seat) and ui.text_width(nation, theme.SMALL) <= cell.width:
        ui.text(cell, nation, theme.SMALL)


def seat_preset(ui: Ui, box: Box, seat: SeatPlan) -> None:
    """The seat's preset, or why none reaches it."""
    if seat.preset:
        preset_badge(ui, box, seat.preset)
    else:
        ui.text(box, _EXEMPTIONS[seat.exempt], theme.SMALL)
