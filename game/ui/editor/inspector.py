"""The panel that holds the tool's choices and the form."""

from collections.abc import Callable

from game.editing.choices import title_of
from game.editing.form_edits import names_in, shown_at
from game.editing.forms import kind_at
from game.editing.patches import entries_of, reordered
from game.editing.work import MAP, MISSION, Address
from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.editor.entry import Entries
from game.ui.editor.form import MOST_INLINE, Form
from game.ui.editor.inputs import Inputs, small_button
from game.ui.editor.palette import FILLS_THE_PANEL, Palette
from game.ui.widgets import Box, Ui


class Inspector:
    def __init__(self, desk: Desk, entries: Entries, choose_map: Callable[[], object]) -> None:
        self._desk, self.palette = desk, Palette(desk)
        self._form = Form(desk, Inputs(desk, entries), choose_map)

    def draw(self, ui: Ui, box: Box) -> None:
        desk, inside = self._desk, ui.panel(box, theme.BAR._replace(shadow=0), padding=8)
        self._files(ui, inside.cut_top(28, gap=6))
        self.palette.draw(ui, inside)
        if desk.tool not in FILLS_THE_PANEL:
            if desk.page.path:
                self._heading(ui, inside.cut_top(28, gap=4), desk.page)
            self._form.draw(ui, inside)

    def _files(self, ui: Ui, row: Box) -> None:
        desk, (left, right) = self._desk, row.columns(2, gap=4)
        on_show = None if desk.tool in FILLS_THE_PANEL else desk.page.file
        if ui.button(left, "Map", selected=on_show == "map", tooltip="Its name, size, stock, troop cap and lists."):
            self._open(MAP)
        if desk.work.mission:
            hint = "Owners, waves, objectives, stages, events and rule changes."
            if ui.button(right, "Mission", selected=on_show == "mission", tooltip=hint):
                self._open(MISSION)
        elif ui.button(right, "Make a mission", icon="plus", tooltip="Adds waves, objectives and events to this map."):
            desk.take(tools.SELECT)
            desk.make_mission()

    def _open(self, page: Address) -> None:
        self._desk.take(tools.SELECT)
        self._desk.open(page)

    def _heading(self, ui: Ui, row: Box, page: Address) -> None:
        desk, session, index = self._desk, self._desk.session, page.path[-1]
        above = page.parent
        if above.path and kind_at(desk.work, above).shape != "object" and len(_contents(desk, above)) <= MOST_INLINE:
            above = above.parent
        if small_button(
            ui, row.cut_left(24, gap=4), "chevron_left", f"Back to {title_of(desk.chart, above)}", "Form back"
        ):
            desk.open(above)
        several = page in session.selection and len(session.selection) > 1
        if isinstance(index, int) and desk.work.at(page) is not None:
            if small_button(ui, row.cut_right(24), "trash", "Delete (Del)", "Form delete"):
                session.delete(None if several else [page])
                return
            for icon, label, place in (("chevron_down", "Later", index + 1), ("chevron_up", "Earlier", index - 1)):
                movable = not several and 0 <= place < len(desk.work.entries(page.parent))
                if movable and small_button(
                    ui, row.cut_right(22), icon, f"{label} in its list", f"Form {label.lower()}"
                ):
                    document = reordered(desk.work.at(Address(page.file)), page.parent.path, index, place)
                    session.commit("Reorder", desk.work.with_document(page.file, document), ())
                    desk.open(page.parent.to(place))
                    return
        title = title_of(desk.chart, page) + f" and {len(session.selection) - 1:,} more" * several
        ui.text(row, title, theme.SUBHEADING._replace(size=17), theme.GOLD)


def _contents(desk: Desk, address: Address) -> list[object]:
    return [*names_in(desk.chart, address)] or entries_of(shown_at(desk.chart, address))
