"""What the selection's panels have in common."""

from game.match import Match
from game.render.art.sign_art import health_colour
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.parts.labels import legible
from game.ui.widgets import Box, Ui

SELECTION_HEIGHT, PADDING = 116, 7
SINGLE_WIDTH, _PORTRAIT = 430, 74
_SUMMARY = theme.SMALL._replace(size=13)


def open_panel(ui: Ui, strip: Box, commands: Commands) -> tuple[Box, Box, Box]:
    """For one thing. Returns the room for its picture, which finds it when clicked, that beneath, and that beside."""
    inside = ui.panel(strip.cut_left(SINGLE_WIDTH), theme.HUD, PADDING)
    column = inside.cut_left(_PORTRAIT, gap=10)
    frame = column.cut_top(_PORTRAIT, gap=4)
    ui.shape(frame.inset(-1), theme.WELL._replace(radius=2, border=theme.LINE))
    if ui.control(frame, "Find", tooltip="Click to go there.").clicked:
        commands.selection.centre()
    return frame, column, inside


def draw_health(ui: Ui, column: Box, health: int, most: int) -> None:
    ui.progress(column.cut_top(8, gap=2), health / most, health_colour(health / most))
    ui.text(column, f"{health} / {most}", theme.CAPTION, theme.PARCHMENT, "centre")


def draw_heading(
    ui: Ui, inside: Box, name: str, match: Match, slot: int, status: str, width: float = SINGLE_WIDTH
) -> None:
    ui.text(inside.cut_top(22).cut_left(width), name, theme.SUBHEADING, theme.GOLD)
    row = inside.cut_top(18, gap=1)
    row.cut_left(ui.text(row, match.names[slot], theme.SMALL, legible(match.view(None).owners[slot].colour)), gap=10)
    ui.text(row, status, theme.SMALL)


def draw_figures(ui: Ui, row: Box, figures: list[tuple[str, str, str]]) -> None:
    for icon, figure, meaning in figures:
        cell = row.cut_left(ui.text_width(figure, theme.SMALL_STRONG) + 20, gap=12)
        ui.hint(cell, meaning)
        ui.icon(cell.cut_left(16, gap=4), icon, theme.GOLD)
        ui.text(cell, figure, theme.SMALL_STRONG)


def draw_summary(ui: Ui, room: Box, hint: str) -> None:
    """As many whole sentences as fit; pointing at their place shows them all."""
    ui.hint(room, hint)
    while hint and ui.text_height(hint, room.width, _SUMMARY) > room.height:
        hint = hint[: hint.rfind(". ") + 1]
    ui.paragraph(room, hint, _SUMMARY)
