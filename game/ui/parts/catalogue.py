"""What the lists of saves and replays share: a row, the facts beside it, and the notice for an empty list."""

import time
from collections.abc import Sequence

from game.difficulty import Preset, preset_or_trial
from game.phrases import clock, counted
from game.storage.header import Header
from game.storage.replays import MOST_UNNAMED
from game.ui import theme
from game.ui.parts.presets import preset_badge, preset_colour, preset_icon
from game.ui.widgets import Box, Ui

ROW_HEIGHT = 68
_FACT = 24
_BADGE_ROW = 28
NAMING_ADVICE = f"Only the last {MOST_UNNAMED} unnamed replays are kept. One with a name is kept for good."


def date_of(moment: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(moment)).lstrip("0")


def kind_of_match(header: Header) -> str:
    return "Campaign" if header.setup.campaign else "Mission" if header.is_mission else "Skirmish"


def seat_presets(header: Header) -> dict[int, Preset]:
    launch = header.launch
    presets = {seat.id: seat.preset or launch.baseline for seat in launch.seats if seat.control == "ai"}
    return {owner: preset_or_trial(preset) for owner, preset in presets.items()}


def shared_preset(header: Header) -> Preset | None:
    """None if the seats differ."""
    presets = set(seat_presets(header).values()) or {preset_or_trial(header.launch.baseline)}
    return presets.pop() if len(presets) == 1 else None


def browser_page(ui: Ui, title: str, subtitle: str) -> tuple[Box, Box, Box]:
    """Returns the inside of the list's panel and of the detail panel, and the row of buttons."""
    page = ui.page(title, subtitle, max_width=1240)
    footer = page.cut_bottom(44, gap=14)
    detail = page.cut_right(page.width * 0.385, gap=14)
    return ui.panel(page, padding=10), ui.panel(detail), footer


def draw_row(ui: Ui, row: Box, name: str, header: Header | None, problem: str) -> None:
    upper, lower = row.centred(height=46).rows((5, 4))
    if header is None:
        ui.text(upper, name, theme.SUBHEADING, theme.MUTED)
        ui.text(lower, problem, theme.SMALL, theme.BAD)
        return
    _draw_presets_briefly(ui, upper, header)
    ui.text(upper, name, theme.SUBHEADING)
    lower.cut_right(ui.text(lower, date_of(header.written_at), theme.SMALL, align="right"), gap=12)
    if header.rules_changed:
        lower.cut_right(ui.text(lower, "Changed rules", theme.SMALL, theme.WARNING, "right"), gap=12)
    played = f"  ·  {clock(header.seconds)}"
    subject = kind_of_match(header) if name == header.title else header.title
    width = min(ui.text_width(subject, theme.SMALL), lower.width - ui.text_width(played, theme.SMALL))
    ui.text(lower.cut_left(width), subject, theme.SMALL)
    ui.text(lower, played, theme.SMALL)


def _draw_presets_briefly(ui: Ui, row: Box, header: Header) -> None:
    """Cuts its room from the right of the row."""
    if preset := shared_preset(header):
        preset_badge(ui, row.cut_right(88, gap=10).centred(height=22), preset)
        return
    for preset in list(seat_presets(header).values())[7::-1]:
        ui.icon(row.cut_right(17), preset_icon(preset), preset_colour(preset))
    row.cut_right(4)
    row.cut_right(ui.text(row, "Mixed", theme.SMALL_STRONG, theme.MUTED, "right"), gap=10)


def facts_height(header: Header, extra_facts: int = 0) -> float:
    mixed_rows = 0 if shared_preset(header) else (len(seat_presets(header)) + 1) // 2
    return (3 + bool(header.rules_changed) + extra_facts) * _FACT + max(mixed_rows, 1) * _BADGE_ROW + 6


def draw_facts(ui: Ui, box: Box, header: Header, extra: Sequence[tuple[str, str]] = ()) -> None:
    """Needs `facts_height`, and cuts it from the top of the box."""
    facts = [
        (kind_of_match(header), header.title),
        ("Game time", clock(header.seconds)),
        *[("Rules", counted(header.rules_changed, "change"))] * bool(header.rules_changed),
        *extra,
        ("Saved" if header.kind == "save" else "Played", date_of(header.written_at)),
    ]
    for name, value in facts:
        row = box.cut_top(_FACT)
        ui.text(row.cut_left(84), name, theme.SMALL)
        ui.text(row, value)
    box.cut_top(6)
    shared = shared_preset(header)
    by_seat = [(header.name_of(owner), preset) for owner, preset in seat_presets(header).items()]
    badges = [("Difficulty", shared)] if shared else by_seat
    for first in range(0, len(badges), 2):
        for cell, (name, preset) in zip(box.cut_top(_BADGE_ROW).columns(2), badges[first:], strict=False):
            ui.text(cell.cut_left(84 if shared else cell.width - 86), name, theme.SMALL)
            preset_badge(ui, cell.cut_left(88 if shared else 80).centred(height=22), preset)


def draw_notice(ui: Ui, box: Box, icon: str, title: str, text: str, *, bad: bool = False) -> None:
    """Fills a panel that has nothing else to show."""
    column = box.centred(min(box.width, 420))
    height = 112 + ui.text_height(text, column.width) + 2
    column = column.centred(height=min(height, column.height))
    ui.icon(column.cut_top(64, gap=10), icon, theme.BAD if bad else theme.FAINT)
    ui.text(column.cut_top(30, gap=8), title, theme.HEADING, theme.BAD if bad else None, "centre")
    ui.paragraph(column, text, theme.BODY, theme.MUTED, "centre")
