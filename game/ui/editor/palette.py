"""The tool's own choices: whose it is, how large, and which paint, troop, building or prop."""

import time
from functools import lru_cache

import pygame

from game.content.colours import Colour
from game.content.fields import HUMAN
from game.content.prop_kinds import PROP_RADII
from game.editing.choices import name_of, owner_label
from game.editing.seats import enemies_of_the_player, nation_of
from game.editing.starters import with_new_entry
from game.editing.work import MISSION
from game.render.art.scenery import ScenerySprites
from game.render.art.soldier_sprites import SoldierSprites
from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.parts.labels import short_name
from game.ui.parts.seats import seat_disc
from game.ui.widgets import Box, Ui

PAINT_COLOURS: dict[str, Colour] = {
    "Grass": (116, 138, 70),
    "Water": (52, 104, 140),
    "Ford": (110, 160, 164),
    "Forest": (44, 84, 44),
    "Road": (176, 152, 112),
    "Planks": (140, 100, 62),
    "Height": (176, 178, 100),
    "Rock": (138, 132, 124),
    "Erase": (240, 229, 205),
}
_PAINT_HINTS = {
    "Grass": "Open ground. It also cuts into a hill, a lake or a forest.",
    "Water": "No troop can cross it.",
    "Ford": "Every troop can wade it, slowly.",
    "Forest": "Closed to heavy troops, and a source of wood.",
    "Road": "Open to every troop.",
    "Planks": "A bridge of any shape.",
    "Height": "High ground that can be climbed from any side.",
    "Rock": "No troop can cross it.",
    "Erase": "Takes paint off, and shows what was under it.",
}
_ROW, _CELL, _COLUMNS = 28, 66, 4
_SECONDS_FOR_PICTURES = 0.004
FILLS_THE_PANEL = (tools.BRUSH, tools.FILL, tools.PROP, tools.TROOPS, tools.BUILDING)


def types_for(desk: Desk, tool: tools.Tool) -> list[str]:
    rules = desk.session.rules
    if tool is tools.TROOPS:
        kinds = sorted(
            (kind for kind in rules.troop_types if not kind.replaces), key=lambda kind: not kind.recruited_at
        )
        return [kind.id for kind in kinds]
    if tool is tools.BUILDING:
        return [kind.id for kind in rules.building_types if not kind.shrine]
    return sorted(PROP_RADII, key=lambda kind: not kind.endswith("_tree"))


def type_for(desk: Desk, tool: tools.Tool) -> str:
    offered = types_for(desk, tool)
    if desk.options.types.get(tool) not in offered:
        desk.options.types[tool] = offered[0]
    return desk.options.types[tool]


class Palette:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._squads, self._scenery = desk, SoldierSprites(), ScenerySprites()
        self._pictures: dict[tuple[object, ...], pygame.Surface] = {}
        self._spare_seconds = 0.0
        self.lacking = 0
        """It goes up with each frame that had no time for some picture."""
        self.complete = True

    def draw(self, ui: Ui, box: Box) -> None:
        """Cut from the top of the box."""
        desk, tool, options = self._desk, self._desk.tool, self._desk.options
        self._spare_seconds, self.complete = _SECONDS_FOR_PICTURES, True
        if tool.owned and (desk.work.mission or not tool.for_missions):
            self._owner(ui, box.cut_top(_ROW, gap=6))
        if tool in (tools.TROOPS, tools.BUILDING) and desk.work.mission:
            hint = "Off, it goes on the map, and so into every skirmish and mission there. Neutrals always do."
            options.in_mission = ui.toggle(
                box.cut_top(_ROW, gap=2), "Only in this mission", options.in_mission, tooltip=hint
            )
        if tool in tools.SIZES:
            row, label = box.cut_top(_ROW, gap=4), "Squads" if tool is tools.TROOPS else "Width"
            ui.text(row.cut_left(62), label, theme.SMALL)
            ui.text(row.cut_right(28), str(options.sizes[tool]), theme.SMALL_STRONG, align="right")
            options.resize(tool, ui.slider(row, label, options.sizes[tool], *tools.SIZES[tool], step=1, id="Tool size"))
        if tool.use in ("brush", "fill"):
            self._paints(ui, box)
        elif tool in FILLS_THE_PANEL:
            self._types(ui, box)

    def _owner(self, ui: Ui, row: Box) -> None:
        desk, chart, options = self._desk, self._desk.chart, self._desk.options
        seats = chart.seats
        if desk.tool.for_missions:
            owners = [seat for seat in seats if seat != HUMAN]
        else:
            owners = [
                *(seats if chart.work.mission else sorted({*seats, *range(1, min(max(seats, default=1), 31) + 2)})),
                0,
            ]
        chosen = options.owner if options.owner in owners else next(iter([*enemies_of_the_player(chart), *owners]), 0)
        names = [
            owner_label(chart, owner) + f", {name_of(chart.rules, nation_of(chart, owner))}" * (owner > 0)
            for owner in owners
        ]
        ui.text(row.cut_left(62), "Owner", theme.SMALL)
        if chosen > 0:
            seat_disc(ui, row.cut_left(22, gap=6).centred(height=22), chosen, desk.colour_of(chosen))
        before = owners.index(chosen) if owners else 0
        names += ["Add an opponent"] * bool(chart.work.mission)
        picked = ui.dropdown(row, "Owner", names if owners else ["Nobody", *names], before, id="Tool owner")
        if picked != before and picked >= len(owners):
            desk.session.commit("Add an opponent", with_new_entry(desk.setting(), MISSION.to("ai_setups"))[0])
            options.owner = len(seats) + 1
        elif picked != before or not desk.tool.for_missions:
            options.owner = owners[picked]

    def _paints(self, ui: Ui, box: Box) -> None:
        options = self._desk.options
        for cell, (name, colour) in zip(box.cut_top(3 * 40).grid(3, 3, gap=4), PAINT_COLOURS.items(), strict=True):
            response = ui.control(cell, name, id=f"paint/{name}", tooltip=_PAINT_HINTS[name])
            options.paint = name if response.clicked else options.paint
            ui.face(cell, theme.SELECTED if name == options.paint else theme.ROW, response)
            inside = cell.inset(7, 0)
            swatch = inside.cut_left(20, gap=6).centred(height=20)
            ui.shape(swatch, theme.outline(colour, 5) if name == "Erase" else theme.flat(colour, 5))
            if name == options.paint:
                ui.icon(swatch.inset(3), "check", theme.PARCHMENT)
            ui.text(inside, name, theme.SMALL_STRONG)
        ui.paragraph(box.inset(0, 8), _PAINT_HINTS[options.paint], theme.SMALL)

    def _types(self, ui: Ui, box: Box) -> None:
        desk, rules = self._desk, self._desk.session.rules
        offered, chosen = types_for(desk, desk.tool), type_for(desk, desk.tool)
        rows, nation = -(-len(offered) // _COLUMNS), rules.nations[nation_of(desk.chart, desk.options.owner)]
        with ui.scrolling(box, f"{desk.tool.name} types", rows * _CELL) as content:
            for name, cell in zip(offered, content.cut_top(rows * _CELL).grid(_COLUMNS, rows, gap=3), strict=False):
                kind = rules.troops.get(name) or rules.buildings.get(name)
                shown = ui.painting and cell.bottom > box.y and cell.y < box.bottom
                picture = self._picture(name, nation.id, round(42 * ui.scale)) if shown else None
                caption = short_name(kind) if kind else name_of(rules, name.removesuffix("_tree").rpartition("_")[2])
                title = name_of(rules, name)
                if ui.command_button(
                    cell, picture or _nothing(), title, caption=caption, selected=name == chosen, id=f"type/{name}"
                ):
                    desk.options.types[desk.tool] = name
        self.lacking += not self.complete

    def _picture(self, name: str, nation: str, size: int) -> pygame.Surface | None:
        rules, colour = self._desk.session.rules, self._desk.colour_of(self._desk.options.owner)
        kind = rules.troops.get(name) or rules.buildings.get(name)
        people = rules.nations.get(getattr(kind, "nation", "")) or rules.nations[nation]
        key = (kind.looks, name in rules.troops, people.looks, colour, size) if kind else (name, size)
        if key not in self._pictures and self._spare_seconds > 0:
            started = time.perf_counter()
            if kind is None:
                sprite, _ = self._scenery.prop(name, size // 2)
                sprite = sprite.subsurface(sprite.get_bounding_rect())
                self._pictures[key] = pygame.transform.smoothscale(
                    sprite, sprite.get_rect().fit((0, 0, size, size)).size
                )
            else:
                draw = self._squads.portrait if name in rules.troops else self._scenery.building_portrait
                self._pictures[key] = draw(kind.looks, people.looks, colour, size)
            self._spare_seconds -= time.perf_counter() - started
        self.complete &= key in self._pictures
        return self._pictures.get(key)


@lru_cache(1)
def _nothing() -> pygame.Surface:
    return pygame.Surface((1, 1), pygame.SRCALPHA)
