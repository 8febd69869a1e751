"""How a seat is named and marked."""

from typing import TYPE_CHECKING

from game.content.colours import Colour
from game.content.missions import AiSetup
from game.forces.seating import SeatPlan
from game.phrases import name_from_id
from game.ui import theme
from game.ui.parts.presets import preset_badge
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.match import Match

_LONGEST_NAME = 10
_EXEMPTIONS = {"human": "not scaled", "ally": "ally", "set piece": "set piece"}


def seat_name(seat: SeatPlan, stand_in: bool = False) -> str:
    if seat.control == "human":
        return "Stand-in" if stand_in else "You"
    if seat.commander:
        return seat.rules.troops[seat.commander].name
    written = name_from_id(seat.setup.id) if isinstance(seat.setup, AiSetup) else ""
    return written or seat.nation_type.name


def seat_heading(ui: Ui, cell: Box, seat: SeatPlan, stand_in: bool = False) -> None:
    """Cuts what it uses from the left of the cell."""
    name = seat_name(seat, stand_in)
    seat_disc(ui, cell.cut_left(22, gap=9).centred(height=22), seat.id, seat.colour)
    cell.cut_left(ui.text(cell, name, theme.STRONG), gap=8)
    nation = seat.nation_type.name
    if nation != name and ui.text_width(nation, theme.SMALL) <= cell.width:
        cell.cut_left(ui.text(cell, nation, theme.SMALL), gap=8)


def seat_preset(ui: Ui, box: Box, seat: SeatPlan) -> None:
    """The seat's preset, or why none reaches it."""
    if seat.preset:
        preset_badge(ui, box, seat.preset)
    else:
        ui.text(box, _EXEMPTIONS[seat.exempt], theme.SMALL)


def seat_disc(ui: Ui, box: Box, number: int, colour: Colour, rim: Colour = theme.PARCHMENT) -> None:
    skin = theme.Skin(theme.mix(colour, (255, 255, 255), 0.12), theme.mix(colour, theme.INK, 0.18), rim, 99, 1.5, 3)
    ui.shape(box, skin)
    light = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 150
    style = theme.SMALL_STRONG if number < 10 else theme.CAPTION
    ui.image(box, ui.painter.line(str(number), style, theme.INK if light else (255, 255, 255), ui.pixels(box).width)[0])


def headline(match: "Match", seats: tuple[SeatPlan, ...]) -> str:
    if match.outcome in ("victory", "defeat"):
        return match.outcome.capitalize()
    winners = [seat for seat in seats if seat.id in match.script.state.winners]
    if not winners:
        return "No victor"
    if len(winners) == 1:
        name = seat_name(winners[0])
        namesakes = sum(seat_name(seat) == name for seat in seats) > 1
        return f"Seat {winners[0].id} wins" if namesakes or len(name) > _LONGEST_NAME else f"{name} wins"
    return f"Team {winners[0].team} wins" if len({seat.side for seat in winners}) == 1 else "Honours shared"
