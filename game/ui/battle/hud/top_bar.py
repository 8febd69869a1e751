"""The bar across the top: stock, troops, the preset in play and the clock."""

from game.match import Match
from game.phrases import clock, listed
from game.rules.ruleset import Ruleset
from game.rules.stock import RESOURCES
from game.sim.view import View
from game.ui import theme
from game.ui.parts.labels import compact, legible
from game.ui.parts.preset_report import draw_preset, shared_preset
from game.ui.widgets import Box, Tooltip, Ui

BAR_HEIGHT = 42
_MOST_SEATS_LISTED = 7
_GATHERING = {
    "wood": "Builders cut it from trees.",
    "stone": "Builders break it from boulders.",
    "iron": "Builders dig it from ore.",
}


def _sources(rules: Ruleset, resource: str) -> list[str]:
    earners = [kind.name.lower() for kind in rules.building_types if getattr(kind.income, resource)]
    return [f"Each {listed(earners)} earns it."] * bool(earners) + [_GATHERING.get(resource, "")] * (
        resource in _GATHERING
    )


def _gold_lines(view: View, slot: int) -> list[str]:
    tuning, lines = view.tuning, []
    for kind in view.rules.building_types:
        if kind.income.gold:
            limit = f", up to {kind.most_per_barracks} a camp" * bool(kind.most_per_barracks)
            held = view.town.counts[slot, kind.index]
            lines.append(f"{kind.name}: {kind.income.gold * 60:g} a minute each{limit}. You have {held}.")
    upkeep = (
        f"Upkeep takes {view.income(slot)[1] * 60 // 100} a minute: {tuning.upkeep * 60:g} for each squad past "
        f"{tuning.free_squads}, and at most {tuning.most_upkeep:.0%} of your gold income."
    )
    return [*lines, "A camp that you build earns nothing while you hold another, so capture the map's.", upkeep]


def draw_stock(ui: Ui, row: Box, view: View, slot: int) -> None:
    gap = min(max((row.width - 500) / 8, 4), 22)
    per_minute = (view.income(slot)[0] * 60 // 100).tolist()
    for name, amount, income in zip(RESOURCES, view.stock(slot).tolist(), per_minute, strict=True):
        cell = row.cut_left(92 if name in ("gold", "food") else 66, gap)
        earned = [f"Income: {income} a minute."] * bool(income)
        sources = _gold_lines(view, slot) if name == "gold" else _sources(view.rules, name)
        ui.hint(cell, Tooltip(f"{name.title()}: {amount:,}", [*sources, *earned]))
        ui.icon(cell.cut_left(22, gap=4), name)
        cell.cut_left(ui.text(cell, compact(amount), theme.STRONG), gap=3)
        if income:
            ui.text(cell.moved(0, 1), f"+{compact(income)}", theme.CAPTION, theme.GOOD)
    living, committed = view.troop_count(slot), view.committed_troops(slot)
    cell = row.cut_left(110)
    lines = [f"{living} in the field and {committed - living} being recruited. The cap is {view.cap}."]
    ui.hint(cell, Tooltip("Troops", lines))
    ui.icon(cell.cut_left(22, gap=4), "troops", legible(view.owners[slot].colour))
    full = theme.WARNING if committed >= view.cap else None
    ui.text(cell, f"{living} / {compact(view.cap)}", theme.STRONG, full)


def draw_clock_and_preset(ui: Ui, row: Box, match: Match) -> None:
    """Cuts their room from the right of the row."""
    ui.text(row.cut_right(54, gap=6), clock(match.seconds), theme.STRONG, align="centre")
    badge = row.cut_right(92, gap=8)
    if preset := shared_preset(match):
        draw_preset(ui, badge, match, preset, match.presets)
    else:
        ui.shape(badge, theme.WELL)
        ui.labelled(badge, "Mixed", "compare", theme.SMALL_STRONG, theme.PARCHMENT)
        lines = [f"{seat.name}: {seat.preset.name}" for seat in match.seats if seat.preset]
        ui.hint(badge, Tooltip("Each seat has its own preset", lines))


def draw_seat_presets(ui: Ui, column: Box, match: Match) -> None:
    """For a mixed match. Cuts its room from the top of the column."""
    if shared_preset(match):
        return
    owners = [(slot, match.view(None).owners[slot]) for slot, seat in enumerate(match.seats, 1) if seat.preset]
    owners = owners[:_MOST_SEATS_LISTED]
    inside = ui.panel(column.cut_top(len(owners) * 25 + 11, gap=6).cut_right(204), theme.HUD, padding=7)
    for slot, owner in owners:
        row = inside.cut_top(22, gap=3)
        draw_preset(ui, row.cut_right(88, gap=4), match, match.presets[owner.id], [owner.id])
        ui.shape(row.cut_left(5, gap=6).inset(0, 3), theme.flat(owner.colour, 2))
        ui.text(row, match.names[slot], theme.SMALL_STRONG, theme.FAINT if owner.collapsed else None)
