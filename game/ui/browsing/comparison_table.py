"""A comparison's rows: each force as it is written, then what each preset asks for and what arrives."""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.content.colours import UNDEAD_COLOUR, Colour
from game.playtest.compare import Cell, Comparison, Row, Section, times
from game.ui import theme
from game.ui.parts.presets import preset_colour
from game.ui.parts.seats import seat_disc
from game.ui.widgets import Box, Tooltip, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

COLUMN_GAP = 8
_SECTION_HEIGHT, _LINE_HEIGHT, _NOTE_HEIGHT, _INDENT = 34, 24, 15, 24
_NOTE = theme.SMALL._replace(size=12)
_COUNT = theme.STRONG._replace(size=17)
_ICONS = {"map": "army", "group": "troops", "wave": "wave", "event": "flag", "rising": "skull"}
_EXEMPTIONS = {"human": "you", "ally": "your ally", "set piece": "a set piece"}


def table_columns(box: Box) -> tuple[Box, list[Box]]:
    """The names' column, and one for each preset. The pictures above the table use the same."""
    rest = box.copy()
    return rest.cut_left(max(box.width * 0.24, 250), gap=COLUMN_GAP), rest.columns(4, gap=COLUMN_GAP)


def draw_table(ui: Ui, box: Box, comparison: Comparison, first_owner: int | None) -> None:
    """The seat in the pictures comes first, and those that no preset reaches come last."""
    sections = sorted(comparison.sections, key=lambda section: (section.owner != first_owner, bool(section.exempt)))
    width = box.width - SCROLLBAR_WIDTH
    words_width = table_columns(Box(0, 0, width, 0))[0].width - _INDENT - 12
    heights = {
        id(row): _row_height(ui, row, words_width) + _when_height(ui, row, width)
        for section in sections
        for row in section.rows
    }
    with ui.scrolling(
        box, "Forces", _SECTION_HEIGHT * len(sections) + sum(heights.values()), focusable=True
    ) as content:
        content.width = width
        for section in sections:
            _section_heading(ui, content.cut_top(_SECTION_HEIGHT), comparison, section)
            for number, row in enumerate(sorted(section.rows, key=lambda row: row.source == "stock")):
                line = content.cut_top(heights[id(row)])
                if line.bottom > box.y and line.y < box.bottom:
                    if number % 2 == 0:
                        ui.shape(line, theme.flat(theme.ROW.top, 4, 0.55))
                    _draw_row(ui, line, comparison, section, row)


def _row_height(ui: Ui, row: Row, words_width: float) -> float:
    if row.source == "stock":
        return _LINE_HEIGHT + _NOTE_HEIGHT * any(gap.cause == "rounding" for cell in row.cells for gap in cell.gaps)
    words = sum(ui.text_height(note, words_width, _NOTE) for note in _notes(ui, row, words_width))
    return _LINE_HEIGHT + max(words, _NOTE_HEIGHT * max(len(cell.gaps) for cell in row.cells)) + 4


def _when_height(ui: Ui, row: Row, width: float) -> float:
    """A trigger runs across the whole row."""
    return ui.text_height(row.when, width - _INDENT - 12, _NOTE) if row.when else 0


def _notes(ui: Ui, row: Row, width: float) -> tuple[str, str]:
    """What the file lists, and the author's own multipliers. Lines break between items, so no count is parted."""

    def broken(text: str) -> str:
        lines: list[str] = []
        for item in re.split("(?<=[,:]) ", text):
            if lines and ui.text_width(f"{lines[-1]} {item}", _NOTE) <= width:
                lines[-1] += f" {item}"
            else:
                lines.append(item)
        return "\n".join(lines)

    label = row.title.partition(": ")[2]
    factors = ", ".join(f"{name} {times(factor)}" for name, factor in row.factors.items())
    return broken(f"{label}: {row.detail}" if label else row.detail), broken(factors)


def _section_heading(ui: Ui, line: Box, comparison: Comparison, section: Section) -> None:
    line.cut_top(4)
    if seat := comparison.deployments[0].plan.seat(section.owner):
        seat_disc(ui, line.cut_left(22, gap=8).centred(height=22), seat.id, seat.colour)
    else:
        ui.icon(line.cut_left(22, gap=8), "skull", UNDEAD_COLOUR)
    if section.exempt:
        words = f"Exempt: {_EXEMPTIONS[section.exempt]}, the same at every preset"
        ui.text(line.cut_right(ui.text_width(words, theme.SMALL), gap=10), words, theme.SMALL)
    line.cut_left(ui.text(line, section.title, theme.SUBHEADING._replace(size=16), theme.GOLD), gap=10)
    if line.width > line.height:
        ui.rule(line)


def _draw_row(ui: Ui, line: Box, comparison: Comparison, section: Section, row: Row) -> None:
    if row.when:
        when = line.cut_bottom(_when_height(ui, row, line.width) + 4).inset(6, 0)
        when.cut_left(_INDENT)
        ui.paragraph(when, row.when, _NOTE, theme.PARCHMENT)
    name, columns = table_columns(line)
    name = name.inset(6, 0)
    top = name.cut_top(_LINE_HEIGHT)
    ui.icon(top.cut_left(16, gap=_INDENT - 16), _ICONS.get(row.source, row.title.lower()), theme.MUTED)
    top.cut_right(ui.text(top, f"{row.written:,}", theme.SMALL_STRONG, theme.MUTED, "right"), gap=6)
    ui.text(top, row.title.partition(": ")[0], theme.SMALL_STRONG)
    name.cut_left(_INDENT)
    for note, colour in zip(_notes(ui, row, name.width), (None, theme.GOLD), strict=True):
        name.cut_top(ui.paragraph(name, note, _NOTE, colour))
    most = max(max(cell.asked, cell.expected) for cell in row.cells)
    for column, preset, cell in zip(columns, comparison.presets, row.cells, strict=True):
        if section.exempt:  # the heading has said so
            cell = replace(cell, gaps=tuple(gap for gap in cell.gaps if gap.cause != "exempt"))
        fixed = bool(section.exempt) or any(gap.cause == "exempt" for gap in cell.gaps)
        _draw_cell(ui, column.inset(6, 0), row, cell, most, theme.FAINT if fixed else preset_colour(preset))


def _draw_cell(ui: Ui, box: Box, row: Row, cell: Cell, most: int, colour: Colour) -> None:
    ui.hint(box, Tooltip(row.title, list(cell_in_words(row, cell))))
    top = box.cut_top(_LINE_HEIGHT)
    ui.text(top.cut_left(38), times(cell.multiplier), _NOTE._replace(size=13))
    count = f"{cell.expected:,}" if cell.expected == cell.asked else f"{cell.expected:,} of {cell.asked:,}"
    style = theme.SMALL_STRONG if row.source == "stock" else _COUNT
    bar = top.copy().cut_right(top.width - max(top.width * 0.36, 54)).centred(height=6)
    if ui.text(top, count, style, theme.WARNING if cell.short else None) + 4 <= bar.x - top.x and most:
        if cell.short:
            ui.shape(bar.copy().cut_left(bar.width * cell.asked / most), theme.outline(theme.WARNING, 3))
        if cell.expected:
            ui.shape(bar.cut_left(max(bar.width * cell.expected / most, 3)), theme.flat(colour, 3))
    for gap in cell.gaps:
        ui.text(
            box.cut_top(_NOTE_HEIGHT),
            gap.words,
            _NOTE,
            theme.WARNING if gap.cause in ("cap", "ground", "clamp") else None,
        )


def cell_in_words(row: Row, cell: Cell) -> Iterator[str]:
    factors = [f"{times(factor)} {name}" for name, factor in (*row.factors.items(), ("preset", cell.multiplier))]
    yield f"{row.written:,} written, {', '.join(factors)}: {cell.asked:,} asked."
    if cell.arrived is None:
        yield f"{cell.expected:,} would arrive on the field as it starts; the cap is counted again when they come."
    else:
        yield f"{cell.arrived:,} arrived."
    yield from (gap.words for gap in cell.gaps)
