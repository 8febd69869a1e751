"""Immediate-mode widgets. A screen describes itself afresh in `draw`, and acts on what each widget returns.

    class CampScreen(Screen):
        chosen, fog = 0, True

        def draw(self, ui: Ui) -> None:
            page = ui.page("Camp")                            # a Box; cut_* removes a strip and returns it
            footer = page.cut_bottom(44, gap=16)
            maps = ui.panel(page.cut_left(300, gap=16))       # returns the padded inside
            self.chosen = ui.list_box(maps, "Maps", NAMES, self.chosen).row
            detail = ui.panel(page)
            ui.text(detail.cut_top(32), NAMES[self.chosen], theme.HEADING)
            self.fog = ui.toggle(detail.cut_top(36), "Fog of war", self.fog)
            ui.scrolling_text(detail, "Briefing", BRIEFINGS[self.chosen])
            if ui.button(footer.cut_left(140), "Back"):
                self.back()
            hint = Tooltip("Start", ("March at once.",), cost={"gold": 50})
            if ui.button(footer.cut_right(180), "Start", primary=True, disabled=self.obstacle(), tooltip=hint):
                self.app.push(BattleScreen())

Boxes are in logical units, and `ui.bounds` is at least 1024×640. To draw with pygame, use `ui.surface`,
`ui.pixels(box)` and `ui.scale`.

`draw` also runs, with drawing clipped away, for each click or key, so that none is lost. Advance time in
`Screen.update`, and paint anything costly in `Screen.paint`. A control is known by its `id`, which defaults to its
label: give one to a control whose label changes. `ui.control` is the base for a widget of your own.

A screen that animates puts its panels in `ui.keep`, which runs and draws them only when they change. Whatever lies
over a battlefield only to be read goes on a `ui.card`, which takes no clicks.

`Ui` is built up in layers, one module each: canvas, interaction, keeping, cards, buttons, inputs, lists, ui.
"""

from game.ui.widgets.box import Box
from game.ui.widgets.records import Response, Tooltip
from game.ui.widgets.ui import Ui

__all__ = ["Box", "Response", "Tooltip", "Ui"]
