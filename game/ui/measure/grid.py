"""A ladder's win rates, preset by skill."""

from collections.abc import Mapping

import pygame

from game.bots import Bot
from game.difficulty import PRESETS, Preset
from game.ui import theme
from game.ui.measure.question import Question
from game.ui.measure.reading import Cell
from game.ui.parts.presets import preset_colour, preset_icon, preset_tooltip
from game.ui.widgets import Box, Response, Tooltip, Ui
from game.ui.widgets.interaction import SIDEWAYS

Place = tuple[Bot, Preset]

_HEADING, _ROW, _GAP, _NAME_WIDTH = 30, 68, 5, 84
_VERTICAL = {pygame.K_UP: -1, pygame.K_DOWN: 1}


def grid_height(question: Question) -> float:
    return _HEADING + len(question.bots) * (_ROW + _GAP)


def draw_grid(ui: Ui, box: Box, question: Question, cells: Mapping[Place, Cell], chosen: Place | None) -> Place | None:
    """Returns the cell that is chosen. One stop for Tab; the arrows move the choice."""
    whole = ui.control(box, "Win rates", uses=(*SIDEWAYS, *_VERTICAL)) if cells else None
    if whole and whole.key:
        chosen = _moved(question, chosen, whole.key)
    heading = box.cut_top(_HEADING, gap=_GAP)
    ui.text(heading.cut_left(_NAME_WIDTH), "WON BY", theme.CAPTION)
    for column, preset in zip(heading.columns(len(PRESETS), _GAP), PRESETS, strict=True):
        ui.labelled(column, preset.name, preset_icon(preset), theme.SUBHEADING, preset_colour(preset))
        ui.hint(column, preset_tooltip(preset))
    for row, bot in zip(box.rows(len(question.bots), _GAP), question.bots, strict=True):
        ui.text(row.cut_left(_NAME_WIDTH), bot.capitalize(), theme.SUBHEADING)
        for column, preset in zip(row.columns(len(PRESETS), _GAP), PRESETS, strict=True):
            if not whole or not (cell := cells.get((bot, preset))):
                ui.shape(column, theme.WELL)
                ui.text(column, "–", theme.HEADING, theme.LINE, "centre")
                continue
            name = f"{bot.capitalize()} on {preset.name}"
            response = ui.control(column, name, tooltip=_tooltip(name, cell), focusable=False)
            if response.clicked:
                chosen = bot, preset
                ui.focus(whole.id)
            _draw_cell(ui, column, cell, response, chosen == (bot, preset))
    return chosen


def _moved(question: Question, chosen: Place | None, key: int) -> Place:
    bot, preset = chosen or (question.bots[0], PRESETS[0])
    row = min(max(question.bots.index(bot) + _VERTICAL.get(key, 0), 0), len(question.bots) - 1)
    return question.bots[row], PRESETS[min(max(preset.rank + SIDEWAYS.get(key, 0), 0), len(PRESETS) - 1)]


def _tooltip(name: str, cell: Cell) -> Tooltip:
    low, high = cell.interval
    counts = f"Won {cell.wins}, lost {cell.losses}" + f", undecided {cell.undecided}" * bool(cell.undecided)
    return Tooltip(name, [f"{counts}.", f"The bar is the win rate's 95% interval: {low:.0%} to {high:.0%}."])


def _draw_cell(ui: Ui, box: Box, cell: Cell, response: Response, chosen: bool) -> None:
    rate = cell.wins / cell.matches
    colour = theme.mix(theme.GOLD, theme.GOOD if rate > 0.5 else theme.BAD, abs(rate - 0.5) * 2)
    skin = theme.tinted(colour, 7, 0.26)._replace(border=theme.mix(colour, theme.INK, 0.55))
    ui.face(box, skin._replace(border=theme.PARCHMENT, border_width=2) if chosen else skin, response)
    inside = box.inset(10, 0).centred(height=48)
    track = inside.cut_bottom(6, gap=6)
    inside.cut_left(ui.text(inside, f"{rate:.0%}", theme.HEADING._replace(size=25), theme.PARCHMENT), gap=4)
    ui.text(inside.moved(0, 3), f"{cell.wins} of {cell.matches}", theme.SMALL._replace(size=13), align="right")
    low, high = cell.interval
    ui.shape(track, theme.flat(theme.INK, 3))
    span = Box(track.x + track.width * low, track.y, track.width * (high - low), track.height)
    ui.shape(span, theme.flat(theme.mix(colour, theme.INK, 0.25), 3))
    ui.shape(Box(track.x + (track.width - 4) * rate, track.y - 3, 4, 12), theme.flat(theme.PARCHMENT, 2))
