"""How a seat is named and marked."""

from typing import TYPE_CHECKING

from game.content.colours import Colour
from game.forces.seating import SeatPlan
from game.ui import theme
from game.ui.parts.presets import preset_badge
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.match import Match

_EXEMPTIONS = {"human": "not scaled", "ally": "ally", "set piece": "set piece"}


def seat_heading(ui: Ui, cell: Box, seat: SeatPlan, stand_in: bool = False) -> None:
    """Cuts what it uses from the left of the cell."""
    seat_disc(ui, cell.cut_left(22, gap=9).centred(height=22), seat.id, seat.colour)
    cell.cut_left(ui.text(cell, seat.name, theme.STRONG), gap=8)
    nation = "" if seat.name.startswith(seat.nation_type.name) else seat.nation_type.name
    aside = nation if seat.control != "human" else "stand-in" if stand_in else "you"
    if aside and ui.text_width(aside, theme.SMALL) <= cell.width:
        cell.cut_left(ui.text(cell, aside, theme.SMALL), gap=8)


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


def owner_mark(ui: Ui, box: Box, match: "Match", slot: int) -> None:
    """A seat's disc, or a sign for the undead or the neutral."""
    owner = match.records[slot]
    if owner.is_seat:
        seat_disc(ui, box, owner.id, owner.colour)
    else:
        ui.icon(box, "skull" if owner.control == "undead" else "guard", owner.colour)


def headline(match: "Match") -> str:
    if match.outcome in ("victory", "defeat"):
        return match.outcome.capitalize()
    winners = [seat for seat in match.seats if seat.id in match.script.state.winners]
    if not winners:
        return "No victor"
    if len(winners) == 1:
        return f"{winners[0].name} wins"
    return f"Team {winners[0].team} wins" if len({seat.side for seat in winners}) == 1 else "Honours shared"
