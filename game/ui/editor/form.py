"""The form of one object, list or table of a document. Its rows come from the content models."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from game.content.colours import Colour
from game.content.fields import Standing
from game.documents.keywords import OneOf
from game.documents.model import snake_case, word_of
from game.editing.chart import Chart
from game.editing.choices import choices_for, detail_of, label_of, name_of, noun_of, title_of
from game.editing.form_edits import (
    free_names,
    is_a_rule,
    names_in,
    shown_at,
    with_lists_written,
    with_new_name,
    with_order,
)
from game.editing.forms import JSON, Key, Kind, kind_at
from game.editing.patches import entries_of, spelling_of
from game.editing.starters import starter, with_new_entry
from game.editing.work import MISSION, Address
from game.ui import theme
from game.ui.editor.desk import Desk, Picking
from game.ui.editor.inputs import PLAIN, SMALL_BUTTON, Inputs, control_id, hint_of, small_button
from game.ui.shell.dialogs import TextDialog
from game.ui.widgets import Box, Ui
from game.ui.widgets.records import Hint

ROW, GAP, LABEL_WIDTH, INDENT = 26, 3, 108, 10
MOST_INLINE, LONG_TEXT, MOST_TEXT_LINES = 8, 22, 6
ROWS_BEYOND = 40
_LABEL = theme.SMALL._replace(size=13)
_FOREMOST = (
    *("type", "title", "name", "player_id", "count", "timing", "composition", "strength", "waves"),
    *("max_troops_per_player", "grid", "starting_resources", "biome", "map_path", "player_setup", "ai_setups"),
    *("victory_conditions", "defeat_conditions", "stages", "events", "rules"),
)
"""These lead any form that has them, written or not."""
_HINDMOST = ("muster_format", "tiles", "paint")
_ORDERS = {"Free": None, "Guard": "guard", "Hold": "hold", "Patrol": "patrol"}
_ORDER_HINTS = {
    "Free": "Its owner leads it.",
    "Guard": "It fights whoever comes within its guard radius, and goes back.",
    "Hold": "It never leaves its place.",
    "Patrol": "Then click the points of its beat on the map.",
}


class Row(NamedTuple):
    draw: Callable[[Ui, Box], object]
    address: Address | None = None
    height: float = ROW
    indent: float = 0


class Form:
    def __init__(self, desk: Desk, inputs: Inputs, choose_map: Callable[[], object]) -> None:
        self._desk, self._inputs, self._choose_map = desk, inputs, choose_map
        self._arranged: tuple[object, list[str], list[str]] = None, [], []
        self._revealed: Address | None = None
        self._width = 0.0

    def draw(self, ui: Ui, box: Box) -> None:
        desk, page = self._desk, self._desk.page
        kind, label, self._width = kind_at(desk.work, page), f"Form {control_id(page)}", box.width - 16
        if kind.shape == "object":
            rows = list(self._object_rows(ui, page, kind))
        elif kind.shape in PLAIN:
            rows = list(self._key_rows(ui, page, Key(page.key, kind)))
        else:
            rows = list(self._collection_rows(page, Key(page.key, kind), whole=True))
        tops = list(accumulate((row.height + GAP for row in rows), initial=0.0))
        if self._revealed != desk.marked:
            self._revealed = desk.marked
            ui.scroll_to(
                label,
                next((top - 2 * ROW for row, top in zip(rows, tops, strict=False) if row.address == desk.marked), 0),
            )
        with ui.scrolling(box, label, tops[-1]) as content:
            for row, top in zip(rows, tops, strict=False):
                cell = Box(content.x + row.indent, content.y + top, content.width - row.indent, row.height)
                if box.y - ROWS_BEYOND * ROW < cell.y < box.bottom + ROWS_BEYOND * ROW:
                    if row.address and row.address == desk.marked:
                        ui.shape(cell.inset(-3, -1), theme.tinted(theme.WARNING, 5))
                    work = desk.work
                    row.draw(ui, cell)
                    if desk.work is not work or desk.page != page:
                        break  # the rows that are left are of what was

    def _object_rows(self, ui: Ui, page: Address, kind: Kind) -> Iterator[Row]:
        raw = self._desk.work.at(page)
        keys, figure = kind.keys(raw), self._desk.chart.figure(page)
        if figure and figure.body == "squad" and issubclass(figure.model, Standing):
            yield Row(partial(self._orders, page), height=ROW + 2)
        written, others = self._order(page, kind)
        for name in (*written, "", *others):
            if not name:
                yield from [Row(lambda ui, box: ui.section(box, "More"), height=20)] * bool(written and others)
            elif name == "x" and "z" in keys and not keys[name].kind.whole:
                yield Row(partial(self._labelled, page, Key("place", Kind("point"), needed=True)), page.to("x"))
            elif name != "z" or "x" not in keys or keys[name].kind.whole:
                yield from self._key_rows(ui, page.to(name), keys[name])
        spelt = {spelling_of(raw, name) for name in keys} if isinstance(raw, dict) else set()
        if unread := [name for name in (raw if isinstance(raw, dict) else ()) if name not in spelt]:
            yield Row(lambda ui, box: ui.section(box, "Kept, but not read"), height=20)
            for name in unread:
                yield Row(
                    partial(self._labelled, page.to(name), Key(name, JSON, help="Muster does not read this key.")),
                    page.to(name),
                )

    def _order(self, page: Address, kind: Kind) -> tuple[list[str], list[str]]:
        """Those that are written or needed, then the rest. It is kept while the page is, so that no row jumps."""
        raw = self._desk.work.at(page)
        keys = kind.keys(raw)
        if self._arranged[0] != (seen := (page, kind.model(raw))):
            given = [snake_case(name) for name in raw] if isinstance(raw, dict) else ["x", "z"] * bool(raw)
            first = [*_FOREMOST, *given, *(name for name, key in keys.items() if key.needed and not is_a_rule(page))]
            written = [name for name in dict.fromkeys(first) if name in keys and name not in _HINDMOST]
            self._arranged = (
                seen,
                written,
                sorted((name for name in keys if name not in written), key=_HINDMOST.__contains__),
            )
        return self._arranged[1], self._arranged[2]

    def _key_rows(self, ui: Ui, address: Address, key: Key) -> Iterator[Row]:
        shape, written = key.kind.shape, self._desk.work.at(address)
        if address == MISSION.to("map_path"):
            yield Row(partial(self._map, key), address)
        elif (
            shape == "text"
            and isinstance(written, str)
            and len(written) > LONG_TEXT
            and choices_for(self._desk.chart, key) is None
        ):
            yield Row(partial(self._labelled, address, key), address)
            height = min(ui.text_height(written, self._width - INDENT, _LABEL), MOST_TEXT_LINES * _LABEL.line_height)
            yield Row(lambda ui, box: ui.paragraph(box, written, _LABEL), height=height + 1, indent=INDENT)
        elif shape in PLAIN:
            yield Row(partial(self._labelled, address, key), address)
        elif shape == "object":
            yield Row(partial(self._link, address, key), address)
        else:
            yield from self._collection_rows(address, key, whole=False)

    def _collection_rows(self, address: Address, key: Key, whole: bool) -> Iterator[Row]:
        """A long one has a page of its own."""
        chart, inner = self._desk.chart, key.kind.inner or JSON
        is_table = key.kind.shape == "table"
        steps = names_in(chart, address) if is_table else range(len(entries_of(shown_at(chart, address))))
        inline = whole or len(steps) <= MOST_INLINE
        yield Row(partial(self._heading, address, key, len(steps), inline), address)
        for step in steps if inline else ():
            entry = Key(step if isinstance(step, str) else noun_of(key.name).lower(), inner, help=key.help)
            yield Row(partial(self._entry, address.to(step), entry), address.to(step), indent=INDENT)

    def _labelled(self, address: Address, key: Key, ui: Ui, box: Box) -> None:
        written, is_flag = self._desk.work.at(address) is not None, key.kind.shape == "flag"
        clear = box.cut_right(SMALL_BUTTON - 4, gap=1)
        name = box.cut_left(box.width - 54 if is_flag else LABEL_WIDTH, gap=4)
        ui.hint(name, hint_of(key))
        _label(ui, name, label_of(key.name), theme.PARCHMENT if written else None)
        self._inputs.draw(ui, box, address, key)
        if written and (is_a_rule(address) or not key.needed):
            self._clear(ui, clear, address)

    def _clear(self, ui: Ui, box: Box, address: Address) -> None:
        if small_button(ui, box, "cross", "Take it out of the file", f"{control_id(address)}/clear"):
            self._inputs.set(address, None)

    def _link(self, address: Address, key: Key, ui: Ui, box: Box) -> None:
        """An object that must have some keys is made whole when it is first opened."""
        desk, written = self._desk, self._desk.work.at(address) is not None
        clear = box.cut_right(SMALL_BUTTON - 4, gap=1)
        lacking = not written and not is_a_rule(address) and any(each.needed for each in key.kind.keys(None).values())
        if _link_row(
            ui, box, address, label_of(key.name), "Add" if lacking else detail_of(desk.chart, address), hint_of(key)
        ):
            if lacking:
                self._inputs.set(address, starter(desk.setting(), key))
            desk.open(address)
        elif written and (is_a_rule(address) or not key.needed):
            self._clear(ui, clear, address)

    def _heading(self, address: Address, key: Key, count: int, inline: bool, ui: Ui, box: Box) -> None:
        desk, add = self._desk, box.cut_right(SMALL_BUTTON, gap=1)
        if inline:
            ui.hint(box, hint_of(key))
            box.cut_left(
                ui.text(
                    box, label_of(key.name), theme.SMALL_STRONG._replace(size=13), theme.GOLD if count else theme.MUTED
                ),
                gap=8,
            )
            if box.width > box.height:
                ui.rule(box)
        elif _link_row(ui, box, address, label_of(key.name), f"{count:,}", hint_of(key)):
            desk.open(address)
        picking = Picking(
            tuple(self._inputs.alike(address)), "Click each point on the map. Right-click to stop.", more=True
        )
        if small_button(
            ui,
            add,
            "plus",
            f"Add to {label_of(key.name).lower()}",
            f"{control_id(address)}/add",
            desk.picking == picking,
        ):
            if key.kind.inner and key.kind.inner.shape == "point":
                desk.picking = None if desk.picking == picking else picking
            else:
                self._add(address, key)

    def _add(self, address: Address, key: Key) -> None:
        desk = self._desk
        if key.kind.shape == "table":
            add, title = partial(self._add_name, address), f"Add to {label_of(key.name).lower()}"
            if free := free_names(desk.chart, address):
                add(free[0])
            else:
                desk.app.push(TextDialog(title, "Its id, in letters, digits and _.", add, confirm="Add", max_length=40))
            return
        setting = desk.setting()
        setting = replace(
            setting, chart=Chart(with_lists_written(setting.chart, desk.work, address), desk.session.rules, desk.chart)
        )
        work, added = with_new_entry(setting, address)
        desk.session.change(f"Add {noun_of(key.name).lower()}", work, [address])
        if key.kind.inner and key.kind.inner.shape == "object" and not _is_a_role(key.kind.inner):
            desk.open(added)

    def _add_name(self, address: Address, name: str) -> None:
        desk = self._desk
        desk.session.change(f"Add {name}", with_new_name(desk.setting(), address, name), [address])
        if kind_at(desk.work, address.to(name)).shape not in PLAIN:
            desk.open(address.to(name))

    def _entry(self, address: Address, key: Key, ui: Ui, box: Box) -> None:
        desk, named = self._desk, isinstance(address.path[-1], str)
        remove, written = box.cut_right(SMALL_BUTTON - 4, gap=1), desk.work.at(address) is not None
        if key.kind.shape in PLAIN:
            if named:
                self._name(ui, box.cut_left(LABEL_WIDTH + 20, gap=4), address)
            self._inputs.draw(ui, box, address, key)
        elif _is_a_role(key.kind) and not named:
            keys = key.kind.keys(None)
            more, count = box.cut_right(SMALL_BUTTON - 4), box.cut_right(80)
            self._inputs.draw(ui, box.cut_left(box.width - 3), address.to("type"), keys["type"])
            self._inputs.draw(ui, count, address.to("count"), keys["count"])
            if small_button(ui, more, "chevron_right", "All its keys", control_id(address)):
                desk.open(address)
        else:
            title = name_of(desk.session.rules, key.name) if named else title_of(desk.chart, address)
            if _link_row(
                ui,
                box,
                address,
                title,
                "changed" * written if is_a_rule(address) else detail_of(desk.chart, address),
                None,
            ):
                desk.open(address)
        if (written or not named) and small_button(ui, remove, "trash", "Remove it", f"{control_id(address)}/remove"):
            if is_a_rule(address):
                self._inputs.set(address, None)
            else:
                desk.session.delete([address])

    def _name(self, ui: Ui, box: Box, address: Address) -> None:
        """Of a table's entry. One of a set of words can be changed for another."""
        desk, name = self._desk, str(address.path[-1])
        names = [name, *free_names(desk.chart, address.parent)]
        labels = [name_of(desk.session.rules, each) for each in names]
        if len(names) == 1:
            _label(ui, box, labels[0], None)
        elif picked := ui.dropdown(box, "Name", labels, 0, id=f"{control_id(address)}/name"):
            work = desk.work.put(address.parent.to(names[picked]), desk.work.at(address)).remove(address)
            desk.session.change(f"Change {labels[0]}", work, [address])

    def _map(self, key: Key, ui: Ui, box: Box) -> None:
        battlefield = self._desk.work.map
        name = (
            "Missing"
            if battlefield.trouble
            else battlefield.home.path.name
            if battlefield.home.path
            else "Not saved yet"
        )
        box.cut_right(SMALL_BUTTON - 4, gap=1)
        if _link_row(ui, box, MISSION.to("map_path"), "Map", name, "Put this mission on another map."):
            self._choose_map()

    def _orders(self, page: Address, ui: Ui, box: Box) -> None:
        desk, behaviour = self._desk, word_of(self._desk.work.at(page.to("behavior")))
        for cell, (label, word) in zip(box.columns(len(_ORDERS), gap=3), _ORDERS.items(), strict=True):
            if ui.button(cell, label, selected=word == behaviour, tooltip=_ORDER_HINTS[label], id=f"order/{label}"):
                troops = [address.parent for address in self._inputs.alike(page.to("behavior"))]
                desk.session.change(f"Order: {label.lower()}", with_order(desk.work, troops, word), troops)
                beats = tuple(troop.to("patrol_waypoints") for troop in troops)
                asks = "Click each point of the patrol. Right-click to stop."
                desk.picking = Picking(beats, asks, more=True) if word == "patrol" else None


def _is_a_role(kind: Kind) -> bool:
    """So many of a type of troop, and no place."""
    keys = kind.keys(None)
    return {"type", "count"} <= keys.keys() and "position" not in keys and not isinstance(kind.reader, OneOf)


def _label(ui: Ui, box: Box, words: str, colour: Colour | None) -> None:
    """On two lines if need be."""
    if ui.text_width(words, _LABEL) <= box.width:
        ui.text(box, words, _LABEL, colour)
    else:
        small = _LABEL._replace(size=10.5)
        ui.paragraph(
            box.centred(height=min(ui.text_height(words, box.width, small), 2 * small.line_height) + 0.1),
            words,
            small,
            colour,
        )


def _link_row(ui: Ui, box: Box, address: Address, title: str, detail: str, tooltip: Hint) -> bool:
    response = ui.control(box, title, id=control_id(address), tooltip=tooltip)
    ui.face(box, theme.ROW, response)
    inside = box.inset(7, 0)
    ui.icon(inside.cut_right(10, gap=5), "chevron_right", theme.GOLD)
    inside.cut_left(ui.text(inside, title, _LABEL, theme.PARCHMENT), gap=8)
    if inside.width > 20:
        ui.text(inside, ui.shortened(detail, inside.width, _LABEL), _LABEL, align="right")
    return response.clicked
