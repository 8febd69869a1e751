"""The words about one pane: its preset, what has just arrived, and how it ended."""

from game.content.colours import Colour
from game.mission.ending_text import ending_text
from game.phrases import counted
from game.sim.units import ticks
from game.ui import theme
from game.ui.parts.moments import Moment, time_of
from game.ui.parts.preset_report import preset_report
from game.ui.parts.presets import preset_colour, preset_effects, preset_icon
from game.ui.parts.seats import headline
from game.ui.side_by_side.armies import bot_slot
from game.ui.side_by_side.pane import Pane
from game.ui.widgets import Box, Ui

_ANNOUNCED_FOR = ticks(40)
_MOST_ANNOUNCED = 2
_WIDTH_FOR_A_QUIP, _WIDEST_EFFECTS = 280, 330
_EFFECT = theme.SMALL._replace(size=12)
_NOTICE = theme.SMALL_STRONG
_VERDICTS = {"victory": ("laurel", theme.GOOD), "defeat": ("skull", theme.BAD), "ended": ("flag", theme.GOLD)}


def draw_heading(pane: Pane, ui: Ui, box: Box) -> None:
    preset, match, colour = pane.preset, pane.match, preset_colour(pane.preset)
    inside = ui.panel(box, theme.tinted(colour, 0, 0.2)._replace(border_width=0), 0).inset(10, 4)
    ui.hint(box, lambda: preset_report(match, preset, match.presets))
    row = inside.cut_top(30)
    ui.icon(row.cut_left(26, gap=5), preset_icon(preset), colour)
    row.cut_left(ui.text(row, preset.name, theme.HEADING, colour), gap=6)
    if box.width >= _WIDTH_FOR_A_QUIP:
        ui.text(row, preset.quip, theme.SMALL, theme.mix(colour, theme.PARCHMENT, 0.6), "right")
    reinforced = match.scenario.mission or any(force.source == "event" for force in match.ledger)
    effects = preset_effects(preset)[: 3 if reinforced else 2]
    widths = [ui.text_width(name, _EFFECT) for name, _ in effects]
    for cell, (name, effect) in zip(
        inside.centred(min(inside.width, _WIDEST_EFFECTS)).columns(widths), effects, strict=True
    ):
        ui.text(cell.cut_top(19), effect, theme.STRONG, align="centre")
        ui.text(cell, name, _EFFECT, align="centre")


def announced(pane: Pane, cursor: int | None) -> list[Moment]:
    """What had just arrived at the graphs' cursor, or with none, now."""
    if cursor is None and pane.match.outcome:
        return []
    tick = pane.match.tick if cursor is None else cursor
    return [moment for moment in pane.arrivals if 0 <= tick - moment.tick < _ANNOUNCED_FOR][-_MOST_ANNOUNCED:]


def draw_notices(pane: Pane, arrivals: list[Moment], set_piece: str, ui: Ui, field: Box) -> None:
    room = field.inset(6)
    if pane.shortfall:
        _draw_notice(ui, room, "alert", theme.WARNING, "Not as asked", pane.shortfall)
    if set_piece:
        _draw_notice(ui, room, "lock", theme.MUTED, f"{set_piece} is a set piece", "The same on every preset")
    for arrival in arrivals:
        name, _, figures = arrival.text.rpartition(": ")
        _draw_notice(ui, room, arrival.look.icon, arrival.look.colour, name, figures)
    if pane.match.outcome:
        _draw_outcome(pane, pane.match.outcome, ui, field)


def _draw_notice(ui: Ui, room: Box, icon: str, colour: Colour, title: str, figures: str) -> None:
    """Cut from the top of the room."""
    width = min(max(ui.text_width(title, _EFFECT), ui.text_width(figures, _NOTICE)), room.width - 48)
    height = ui.text_height(figures, width, _NOTICE) + 0.5
    box = room.cut_top(height + 24, gap=4).centred(width + 48)
    with ui.card(box, theme.HUD._replace(border=theme.mix(colour, theme.INK, 0.35)), 0):
        inside = box.inset(8, 4)
        ui.icon(inside.cut_left(24, gap=7), icon, colour)
        ui.text(inside.cut_top(15), title, _EFFECT, theme.mix(colour, theme.PARCHMENT, 0.4))
        ui.paragraph(inside, figures, _NOTICE)


def _draw_outcome(pane: Pane, outcome: str, ui: Ui, field: Box) -> None:
    match, (icon, colour) = pane.match, _VERDICTS[outcome]
    record, why, width = match.records[bot_slot(match)], ending_text(match.script), min(field.width - 20, 300)
    why_height = min(ui.text_height(why, width - 24, theme.SMALL), 3 * theme.SMALL.line_height) + 0.5
    box = field.centred(width, why_height + 146)
    with ui.card(box, theme.POPUP._replace(border=colour), 12) as inside:
        ui.icon(inside.cut_top(34, gap=2), icon, colour)
        ui.text(inside.cut_top(28), headline(match), theme.HEADING, colour, "centre")
        ui.text(inside.cut_top(22, gap=4), f"at {time_of(match.tick)}", theme.STRONG, align="centre")
        ui.paragraph(inside.cut_top(why_height), why, theme.SMALL, theme.PARCHMENT, "centre")
        ui.rule(inside.cut_top(12))
        ui.text(inside, f"The bot lost {counted(record.troops_lost, 'troop')}", theme.SMALL, align="centre")
