"""The four presets, and what the chosen one fields."""

from collections.abc import Iterator

from game.content.colours import UNDEAD_COLOUR
from game.difficulty import NORMAL, PRESETS, Preset
from game.editing.places import CAP
from game.phrases import counted
from game.playtest.compare import Cell, Row, Section
from game.ui import theme
from game.ui.browsing.comparison_table import cell_in_words
from game.ui.editor.desk import Desk
from game.ui.parts.labels import compact
from game.ui.parts.presets import preset_colour, preset_icon, preset_tooltip
from game.ui.parts.seats import seat_disc
from game.ui.widgets import Box, Tooltip, Ui

_LINE = 19
_TEXT, _COUNT = theme.SMALL._replace(size=13, colour=theme.PARCHMENT), theme.SMALL_STRONG._replace(size=13)
_EXEMPTIONS = {"human": "you", "ally": "an ally", "set piece": "a set piece"}


def draw_chips(ui: Ui, row: Box, desk: Desk) -> None:
    """One on which a bonus falls short shows a warning in place of its icon."""
    for number, (preset, box) in enumerate(zip(PRESETS, row.columns((9, 11, 9, 10), gap=3), strict=True), 1):
        effects, colour = preset_tooltip(preset), preset_colour(preset)
        short = sum(cell.asked - cell.expected for cell in _cells(desk, preset) if cell.short)
        lines = [*effects.lines, *[f"{counted(short, 'troop')} would not arrive."] * bool(short)]
        # The chosen one's would cover its own ledger.
        hint = None if preset is desk.preset else Tooltip(f"{preset.name} ({number})", lines)
        response = ui.control(box, preset.name, id=f"preset/{preset.id}", tooltip=hint)
        desk.preset = preset if response.clicked else desk.preset
        chosen = preset is desk.preset
        skin = theme.tinted(colour, box.height / 2, 0.4 if chosen else 0.06)
        ui.face(box, skin._replace(border_width=2) if chosen else skin._replace(border=theme.LINE), response)
        ink = theme.PARCHMENT if chosen else theme.mix(colour, theme.MUTED, 0.4)
        ui.labelled(box.inset(3, 0), preset.name, "alert" if short else preset_icon(preset), _COUNT, ink)


def draw_ledger(ui: Ui, box: Box, desk: Desk) -> None:
    if not (findings := desk.findings) or not findings.sections:
        words = "Once there are two sides, this shows what each preset fields. The Camp tool (C) makes a side."
        ui.paragraph(box.inset(4), words if findings else "Counting…", theme.SMALL)
        return
    eaten = sum(int(gap.figure[1:]) for cell in _cells(desk, desk.preset) for gap in cell.gaps if gap.cause == "cap")
    if eaten and findings.roomy_cap:
        _cap(ui, box.cut_top(28, gap=4), desk, eaten, findings.roomy_cap)
    lines = list(_lines(findings.sections))
    with ui.scrolling(box, "Forces", _LINE * len(lines), focusable=True) as content:
        for section, rows in lines:
            if (line := content.cut_top(_LINE)).bottom > box.y and line.y < box.bottom:
                if not rows:
                    _heading(ui, line, desk, section)
                elif rows[0].source == "stock":
                    _stock(ui, line, rows, desk.preset)
                else:
                    _force(ui, line, rows[0], desk.preset)


def _cells(desk: Desk, preset: Preset) -> Iterator[Cell]:
    sections = desk.findings.sections if desk.findings else ()
    return (row.cells[preset.rank] for section in sections for row in section.rows)


def _lines(sections: tuple[Section, ...]) -> Iterator[tuple[Section, list[Row]]]:
    """A heading has no rows, and a seat's stock shares a line."""
    for section in sorted(sections, key=lambda each: bool(each.exempt)):
        yield section, []
        yield from ((section, [row]) for row in section.rows if row.source != "stock")
        if stock := [row for row in section.rows if row.source == "stock"]:
            yield section, stock


def _cap(ui: Ui, row: Box, desk: Desk, eaten: int, roomy: int) -> None:
    ui.shape(row, theme.tinted(theme.WARNING, 5))
    row = row.inset(3)
    hint = "Sets the map's troop cap so that every preset has room for its extras."
    if ui.button(row.cut_right(112, gap=4), f"Raise it to {roomy:,}", tooltip=hint, id="Raise the cap"):
        desk.session.commit("Raise the troop cap", desk.work.put(CAP, roomy))
    ui.icon(row.cut_left(22).inset(3), "alert", theme.WARNING)
    ui.text(row, f"The cap eats {counted(eaten, 'troop')}", _COUNT, theme.WARNING)


def _heading(ui: Ui, line: Box, desk: Desk, section: Section) -> None:
    mark = line.cut_left(17, gap=6).centred(height=17)
    if section.title.startswith("Seat"):
        seat_disc(ui, mark, section.owner, desk.colour_of(section.owner))
    else:
        ui.icon(mark, "skull", UNDEAD_COLOUR)
    if section.exempt:
        line.cut_right(ui.text(line, f"{_EXEMPTIONS[section.exempt]}: not scaled", _TEXT, theme.MUTED, "right"), gap=6)
    ui.text(line, section.title.partition(": ")[2] or section.title, _COUNT, theme.GOLD)


def _stock(ui: Ui, line: Box, rows: list[Row], preset: Preset) -> None:
    line.cut_left(23)
    for row, cell in zip(rows, line.columns(5), strict=False):
        amount = row.cells[preset.rank].expected
        ui.hint(cell, f"{row.title}: {row.written:,} written, {amount:,} on {preset.name}.")
        ui.icon(cell.cut_left(14, gap=2), row.title.lower())
        ui.text(cell, compact(amount), _TEXT, None if amount == row.written else preset_colour(preset))


def _force(ui: Ui, line: Box, row: Row, preset: Preset) -> None:
    cell, change = row.cells[preset.rank], change_of(row, preset)
    ui.hint(line, Tooltip(row.title, [row.detail, *filter(None, [row.when]), *cell_in_words(row, cell)]))
    line.cut_left(23)
    count = f"{cell.expected:,} of {cell.asked:,}" if cell.short else f"{cell.expected:,}"
    ui.text(
        line.cut_right(max(ui.text_width(change, _COUNT), 34), gap=2), change, _COUNT, preset_colour(preset), "right"
    )
    line.cut_right(ui.text(line, count, _COUNT, theme.WARNING if cell.short else None, "right"), gap=6)
    ui.text(line, ui.shortened(row.title, line.width, _TEXT), _TEXT)


def change_of(row: Row, preset: Preset) -> str:
    """How many more would arrive than Normal asks for, if that is any."""
    more = row.cells[preset.rank].expected - row.cells[NORMAL.rank].asked
    return f"{more:+,}".replace("-", "−") if more else ""
