"""From the game's own picture back to the documents: a banner, a man or a roof may be far from its entry's place."""

from game.content.landforms import Spot
from game.editing.work import Address
from game.match import Match
from game.terrain.grid import to_tiles
from game.ui.editor.desk import Desk

MOVED_WITHIN = 1.5
"""How far the game may have moved a squad off ground that it cannot use, for it to be known."""


def pictured_at(desk: Desk, spot: Spot) -> list[Address]:
    """Several, for a banner that squads share."""
    field = desk.field
    if field.showing is None or field.shown_work is not desk.work:
        return []
    (x, y), picture = field.pixel(spot), field.showing.picture
    pointer = round(x - field.rect.x), round(y - field.rect.y)
    found = [_entry_of(desk, picture.match, troop) for troop in picture.troops_at(pointer)]
    if not found and (row := picture.building_at(pointer)) is not None:
        buildings = picture.match.view(None).buildings
        found = [_nearest(desk, buildings.x[row], buildings.z[row], ("building", "wall"))]
    return list(dict.fromkeys(filter(None, found)))


def _entry_of(desk: Desk, match: Match, troop: int) -> Address | None:
    """An extra stands for the troop that it is a copy of."""
    view = match.view(None)
    troops, row = view.troops, view.row_of(troop)
    if (force := troops.force[row]) >= 0 and (group := match.ledger[force]).source == "group":
        address = desk.work.setups[group.owner].to("starting_units", group.index)
        return address if desk.chart.figure(address) else None
    if (source := view.row_of(int(troops.copied_from[row]))) >= 0:
        row = source
    return _nearest(desk, troops.x[row], troops.z[row], ("squad",))


def _nearest(desk: Desk, x: float, z: float, bodies: tuple[str, ...]) -> Address | None:
    near = desk.chart.under((to_tiles(float(x)), to_tiles(float(z))), MOVED_WITHIN)
    return next((address for address in near if (figure := desk.chart.figure(address)) and figure.body in bodies), None)
