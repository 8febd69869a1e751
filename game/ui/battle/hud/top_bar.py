"""The top bar's clock, and the presets in play."""

from functools import partial

from game.match import Match
from game.phrases import clock
from game.ui import theme
from game.ui.parts.preset_report import draw_preset, shared_preset
from game.ui.widgets import Box, Tooltip, Ui

BAR_HEIGHT = 36
_MOST_SEATS_LISTED = 7


def draw_clock_and_preset(ui: Ui, row: Box, match: Match) -> None:
    """Cuts their room from the right of the row."""
    ui.text(row.cut_right(54, gap=6), clock(match.seconds), theme.STRONG, align="centre")
    ui.keep("preset", row.cut_right(92, gap=8), partial(_draw_badge, match))


def _draw_badge(match: Match, ui: Ui, badge: Box) -> None:
    if match.scenario.blind:
        ui.shape(badge, theme.WELL)
        ui.text(badge, match.scenario.title, theme.SMALL_STRONG, theme.GOLD, "centre")
    elif preset := shared_preset(match):
        draw_preset(ui, badge, match, preset, match.presets)
    else:
        ui.shape(badge, theme.WELL)
        ui.labelled(badge, "Mixed", "compare", theme.SMALL_STRONG, theme.PARCHMENT)
        lines = [f"{seat.name}: {seat.preset.name}" for seat in match.seats if seat.preset]
        ui.hint(badge, Tooltip("Each seat has its own preset", lines))


def draw_seat_presets(ui: Ui, column: Box, match: Match) -> None:
    """For a mixed match. Cuts its room from the top of the column."""
    if match.scenario.blind or shared_preset(match):
        return
    owners = [(slot, match.view(None).owners[slot]) for slot, seat in enumerate(match.seats, 1) if seat.preset]
    owners = owners[:_MOST_SEATS_LISTED]
    with ui.card(column.cut_top(len(owners) * 25 + 11, gap=6).cut_right(204), padding=7) as inside:
        for slot, owner in owners:
            row = inside.cut_top(22, gap=3)
            draw_preset(ui, row.cut_right(88, gap=4), match, match.presets[owner.id], [owner.id])
            ui.shape(row.cut_left(5, gap=6).inset(0, 3), theme.flat(owner.colour, 2))
            ui.text(row, match.names[slot], theme.SMALL_STRONG, theme.FAINT if owner.collapsed else None)
