"""Each side's losses and kills by type, with the damage behind them."""

from collections.abc import Container
from dataclasses import astuple, replace

from game.chronicle.record import Chronicle, Service
from game.chronicle.telling import type_name
from game.match import Match
from game.render.art.scenery import ScenerySprites
from game.render.art.soldier_sprites import SoldierSprites
from game.ui import theme
from game.ui.parts.labels import compact
from game.ui.parts.seats import owner_mark
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

_ROW, _HEADING = 22, 28
_COLUMNS = {
    "LOST": "Squads that died or scattered, and buildings that were razed. A side's total is of squads.",
    "KILLS": "Enemy squads that died or scattered after a last blow from this type.",
    "DEALT": "Damage dealt, to troops and to buildings.",
    "TAKEN": "Damage taken.",
}
_WIDTHS = (36, 42, 48, 48)
_NAME = theme.SMALL._replace(size=13.5, colour=theme.PARCHMENT)


class CasualtyTable:
    def __init__(self, match: Match, chronicle: Chronicle) -> None:
        self._match, self._squads, self._scenery = match, SoldierSprites(), ScenerySprites()
        troops = match.scenario.rules.troops
        slots = sorted(chronicle.service, key=lambda slot: (slot != match.human, not match.records[slot].is_seat, slot))
        self.sides = {
            slot: sorted(
                (row for row in chronicle.service[slot].items() if row[0] in troops or row[1].lost or row[1].dealt),
                key=lambda row: (row[0] not in troops, -row[1].lost - row[1].killed, -row[1].dealt, row[0]),
            )
            for slot in slots
        }
        self.sides = {slot: rows for slot, rows in self.sides.items() if rows}
        self._totals = {slot: _total(chronicle.service[slot], troops) for slot in self.sides}

    def draw(self, ui: Ui, box: Box) -> None:
        header, height = box.cut_top(20), sum(_HEADING + _ROW * len(rows) + 4 for rows in self.sides.values())
        header.cut_right(4 + SCROLLBAR_WIDTH * (height > box.height))
        for (title, meaning), width in zip(reversed(_COLUMNS.items()), reversed(_WIDTHS), strict=True):
            ui.text(cell := header.cut_right(width), title, theme.CAPTION, align="right")
            ui.hint(cell, meaning)
        ui.text(header, "BY TYPE", theme.CAPTION, theme.GOLD)
        if not self.sides:
            ui.text(box.cut_top(28), "No blow is on record.", theme.SMALL)
        with ui.scrolling(box, "Losses and kills", height, focusable=True) as page:
            for slot, rows in self.sides.items():
                self._draw_side(ui, page.cut_top(_HEADING).inset(0, 1), slot)
                for kind, service in rows:
                    if (row := page.cut_top(_ROW)).bottom > box.y and row.y < box.bottom:
                        self._draw_type(ui, row.inset(4, 0), slot, kind, service)
                page.cut_top(4)

    def _draw_side(self, ui: Ui, row: Box, slot: int) -> None:
        ui.shape(row, theme.ROW._replace(radius=4))
        row = row.inset(4, 0)
        _draw_figures(ui, row, self._totals[slot], theme.SMALL_STRONG)
        owner_mark(ui, row.cut_left(20, gap=6).centred(height=20), self._match, slot)
        ui.text(row, self._match.names[slot], theme.SMALL_STRONG)

    def _draw_type(self, ui: Ui, row: Box, slot: int, kind: str, service: Service) -> None:
        rules, owner = self._match.scenario.rules, self._match.view(None).owners[slot]
        _draw_figures(ui, row, service, _NAME)
        frame = row.cut_left(20, gap=6).centred(height=20)
        if ui.painting:
            portray = self._squads.portrait if kind in rules.troops else self._scenery.building_portrait
            looks = (rules.troops.get(kind) or rules.buildings[kind]).looks
            ui.image(frame, portray(looks, owner.nation.looks, owner.colour, ui.pixels(frame).width))
        ui.text(row, type_name(rules, kind), _NAME)


def _total(services: dict[str, Service], troops: Container[str]) -> Service:
    whole = Service(*map(sum, zip(*map(astuple, services.values()), strict=True)))
    return replace(whole, lost=sum(service.lost for kind, service in services.items() if kind in troops))


def _draw_figures(ui: Ui, row: Box, service: Service, style: theme.TextStyle) -> None:
    """Cuts their room from the right of the row."""
    colours = theme.BAD, theme.GOOD, theme.MUTED, theme.MUTED
    for amount, width, colour in reversed([*zip(astuple(service), _WIDTHS, colours, strict=True)]):
        ui.text(
            row.cut_right(width), compact(amount) if amount else "–", style, colour if amount else theme.FAINT, "right"
        )
