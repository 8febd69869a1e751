"""How a seat is named and marked."""

from game.content.missions import AiSetup
from game.content.rules import NATION_NAMES, TROOPS
from game.content.wording import name_from_id
from game.forces.seating import SeatPlan
from game.ui import theme
from game.ui.menus.map_preview import seat_disc
from game.ui.presets import preset_badge
from game.ui.widgets import Box, Ui

_EXEMPTIONS = {"human": "not scaled", "ally": "ally", "set piece": "set piece"}


def seat_name(seat: SeatPlan, stand_in: bool = False) -> str:
    if seat.control == "human":
        return "Stand-in" if stand_in else "You"
    if seat.commander:
        return TROOPS[seat.commander].name
    written = name_from_id(seat.setup.id) if isinstance(seat.setup, AiSetup) else ""
    return written or NATION_NAMES[seat.nation]


def seat_heading(ui: Ui, cell: Box, seat: SeatPlan, stand_in: bool = False) -> None:
    """Cuts what it uses from the left of the cell."""
    name = seat_name(seat, stand_in)
    seat_disc(ui, cell.cut_left(22, gap=9).centred(height=22), seat.id, seat.colour)
    cell.cut_left(ui.text(cell, name, theme.STRONG), gap=8)
    nation = NATION_NAMES[seat.nation]
    if nation != name and ui.text_width(nation, theme.SMALL) <= cell.width:
        cell.cut_left(ui.text(cell, nation, theme.SMALL), gap=8)


def seat_preset(ui: Ui, box: Box, seat: SeatPlan) -> None:
    """The seat's preset, or why none reaches it."""
    if seat.preset:
        preset_badge(ui, box, seat.preset)
    else:
        ui.text(box, _EXEMPTIONS[seat.exempt], theme.SMALL)
