"""A map's picture with its numbered seats, its undead zones and the places where waves enter."""

from game.content.colours import UNDEAD_COLOUR, Colour
from game.content.scenario import Scenario
from game.playtest.opening import Opening
from game.ui import theme
from game.ui.browsing.previews import Previews
from game.ui.parts.seats import seat_disc
from game.ui.widgets import Box, Ui

_MOST_MARKED = 24
_LARGEST_THUMBNAIL_MAP = 256


def map_thumbnail(ui: Ui, box: Box, previews: Previews, scenario: Scenario | None) -> None:
    """The middle of the map. A map that is slow to survey, or broken, gets an emblem instead."""
    ui.shape(box, theme.WELL._replace(radius=3, border=theme.POPUP.border))
    if scenario is None or max(scenario.map.width, scenario.map.height) > _LARGEST_THUMBNAIL_MAP:
        ui.icon(box.inset(box.width / 4), "objective", theme.FAINT)
        return
    inside, shorter = box.inset(1), min(scenario.map.width, scenario.map.height)
    side = ui.pixels(inside).width
    size = side * scenario.map.width // shorter, side * scenario.map.height // shorter
    if picture := previews.picture(scenario, size):
        with ui.clipped(inside):
            ui.image(inside, picture)


def map_preview(ui: Ui, box: Box, previews: Previews, scenario: Scenario, opening: Opening | None) -> None:
    width, height = scenario.map.width, scenario.map.height
    frame = box.inset(2).fitted(width, height)
    size = ui.pixels(frame).size
    picture = previews.picture(scenario, (max(size[0], 1), max(size[1], 1)))
    ui.shape(frame.inset(-2), theme.WELL._replace(radius=3, border=theme.POPUP.border, border_width=2, shadow=5))
    if picture is None:
        ui.text(box, "Surveying…", theme.SMALL, align="centre")
        return
    ui.image(frame, picture)

    def mark(x: float, z: float, side: float) -> Box:
        across = min(max((x + 0.5) / width * frame.width, side / 2), frame.width - side / 2)
        down = min(max((z + 0.5) / height * frame.height, side / 2), frame.height - side / 2)
        return Box(frame.x + across - side / 2, frame.y + down - side / 2, side, side)

    for zone in scenario.map.undead_zones[:_MOST_MARKED]:
        _pin(ui, mark(zone.x, zone.z, 18), "skull", UNDEAD_COLOUR, "The dead rise here.")
    waves = [wave for setup in scenario.mission.ai_setups for wave in setup.waves] if scenario.mission else []
    for x, z in list(dict.fromkeys((entry.x, entry.z) for wave in waves for entry in wave.entries))[:_MOST_MARKED]:
        _pin(ui, mark(x, z, 18), "wave", theme.WARNING, "A wave enters here.")
    for owner, start in opening.seats.items() if opening else ():
        spot = mark(*start.camp, 24)
        if start.seat.control == "human":
            ui.shape(spot.inset(-3), theme.outline(theme.GOLD, 99, 2)._replace(shadow=4))
            ui.hint(spot, "You start here.")
        seat_disc(ui, spot, owner, start.seat.colour)


def _pin(ui: Ui, spot: Box, icon: str, colour: Colour, meaning: str) -> None:
    ui.shape(spot, theme.tinted(colour, 99)._replace(opacity=0.85))
    ui.icon(spot.inset(3), icon, colour)
    ui.hint(spot, meaning)
