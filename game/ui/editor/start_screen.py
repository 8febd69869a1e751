"""What to edit: a blank map, a generated one, a new mission on any map, or a file that there is."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.content.launch import Launch
from game.content.scenario import Scenario, locate
from game.documents.errors import ContentError
from game.editing.chart import Chart
from game.editing.sheets import Home, Sheet
from game.editing.starters import Setting, new_mission, open_ground_near
from game.editing.work import Work
from game.rules.ruleset import bundled_rules
from game.terrain.shaping import build_ground
from game.ui import theme
from game.ui.browsing.listing import first_fault, origin_of
from game.ui.browsing.lobby import FOOTER_HEIGHT, GAP, Lobby, MenuScreen
from game.ui.browsing.map_preview import map_preview
from game.ui.editor.entry import Entries
from game.ui.editor.new_map import NewMap
from game.ui.editor.opening import open_file
from game.ui.editor.screen import EditorScreen
from game.ui.parts.catalogue import draw_notice
from game.ui.shell.dialogs import MessageDialog, TextDialog
from game.ui.widgets import Box, Ui

TABS = BLANK, GENERATED, MISSION, OPEN = "Blank map", "Generated map", "Mission on a map", "Open or copy"
_PURPOSES = {
    BLANK: "Open grass, to shape as you like.",
    GENERATED: "A fair skirmish map, with camps, to play as it is or to change.",
    MISSION: "The map is left as it is, unless you change it too.",
    OPEN: "A bundled file is saved as a copy in your own folder.",
}


class EditorStart(MenuScreen):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._tab, self._entries = BLANK, Entries()
        self._new = {tab: NewMap(tab == GENERATED, self._entries) for tab in (BLANK, GENERATED)}
        self._chosen = {MISSION: 0, OPEN: 0}

    def draw(self, ui: Ui) -> None:
        self._entries.watch(ui)
        page = ui.page("Editor", "Maps and missions", max_width=1240)
        footer = page.cut_bottom(FOOTER_HEIGHT, gap=GAP)
        self._tab = TABS[ui.tabs(page.cut_top(40, gap=GAP), TABS, TABS.index(self._tab))]
        choices, preview = ui.panel(page.cut_left(400, gap=GAP)), ui.panel(page)
        ui.paragraph(choices.cut_top(40, gap=4), _PURPOSES[self._tab], theme.SMALL)
        self.back_button(ui, footer)
        if ui.button(footer.cut_left(170), "Open by path", icon="load", tooltip="Or drop a file on this window."):
            self.app.push(
                TextDialog(
                    "Open by path", "The path of a map or a mission.", self._open_named, confirm="Open", max_length=1000
                )
            )
        (self._draw_new if self._tab in self._new else self._draw_files)(ui, choices, preview, footer.cut_right(200))

    def captures(self, event: pygame.Event) -> bool:
        return self._entries.typing and event.key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and self.captures(event):
            self._entries.finish(self.ui, keep=event.key != pygame.K_ESCAPE)
        else:
            super().handle(event)

    def file_dropped(self, path: Path) -> bool:
        if on_top := self.app.top is self:
            open_file(self.app, path, self._edit)
        return on_top

    def _draw_new(self, ui: Ui, choices: Box, preview: Box, button: Box) -> None:
        new = self._new[self._tab]
        new.draw(ui, choices)
        made = new.made(self.lobby.previews)
        if made and made.scenario:
            self._preview(ui, preview, made.scenario)
        elif made:
            draw_notice(ui, preview, "alert", "No such map", made.refusal)
        else:
            ui.text(preview, "Surveying…", theme.SMALL, align="centre")
        waiting = made.refusal or None if made else "The map is not ready yet."
        if ui.button(button, "Edit it", icon="quill", primary=True, disabled=waiting) and made and made.work:
            work = Work(Sheet(Home(), made.work.map.document))
            self.app.push(EditorScreen(work, new.mirror(work)))

    def _draw_files(self, ui: Ui, choices: Box, preview: Box, button: Box) -> None:
        kinds = ("map",) if self._tab == MISSION else ("mission", "map")
        entries = sorted(
            (each for kind in kinds for each in self.lobby.content.library.of_kind(kind)), key=lambda each: each.bundled
        )
        details = [
            ", ".join(filter(None, [each.kind * (self._tab == OPEN), origin_of(each) or "bundled"])) for each in entries
        ]
        row = min(self._chosen[self._tab], len(entries) - 1)
        row, _, opened = ui.list_box(
            choices,
            self._tab + " files",
            [each.title for each in entries],
            max(row, 0),
            details=details,
            row_height=36,
            style=theme.SUBHEADING._replace(size=16),
        )
        self._chosen[self._tab], entry = row, entries[row] if entries else None
        if entry and entry.scenario:
            self._preview(ui, preview, entry.scenario)
        elif entry and entry.error:
            draw_notice(ui, preview, "alert", "It needs mending", first_fault(entry.error), bad=True)
        label = "Make a mission" if self._tab == MISSION else "Edit a copy" if entry and entry.bundled else "Edit it"
        pressed = ui.button(
            button, label, icon="quill", primary=True, disabled=None if entry else "There is no file yet.", id="Edit it"
        )
        if entry and (pressed or opened):
            open_file(
                self.app,
                entry.path,
                partial(self._edit_with_mission, entry.scenario) if self._tab == MISSION else self._edit,
            )

    def _preview(self, ui: Ui, box: Box, scenario: Scenario) -> None:
        heading, previews = box.cut_top(30, gap=6), self.lobby.previews
        heading.cut_right(
            ui.text(heading, f"{scenario.map.width}×{scenario.map.height}", theme.SMALL, align="right"), gap=10
        )
        ui.text(heading, scenario.title, theme.HEADING)
        map_preview(
            ui, box, previews, scenario, previews.opening(scenario, Launch.of(scenario)) if scenario.seats else None
        )

    def _open_named(self, name: str) -> None:
        try:
            open_file(self.app, locate(name.strip("\"'"), tuple(self.app.content_dirs)), self._edit)
        except ContentError as error:
            self.app.push(MessageDialog("That cannot be opened", str(error)))

    def _edit(self, work: Work) -> None:
        self.app.push(EditorScreen(work))

    def _edit_with_mission(self, scenario: Scenario | None, work: Work) -> None:
        setting = Setting(Chart(work, scenario.rules if scenario else bundled_rules()), (0, 0))
        if scenario:
            setting = replace(setting, open_near=partial(open_ground_near, build_ground(scenario)))
        self._edit(work.with_sheet("mission", Sheet(Home(), new_mission(setting))))
