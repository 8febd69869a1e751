"""The control for one value of a form, chosen by the kind of value that its model says it is."""

import re
from functools import partial
from typing import Any

from game.documents.errors import json_path
from game.editing.choices import Choice, choices_for, chosen_among, label_of
from game.editing.form_edits import as_typed, from_typed, is_a_rule, shown_at, stepped, with_setting
from game.editing.forms import Key, Kind
from game.editing.patches import number_of
from game.editing.work import Address
from game.ui import theme
from game.ui.editor.desk import Desk, Picking
from game.ui.editor.entry import Entries
from game.ui.widgets import Box, Tooltip, Ui

PLAIN = ("flag", "number", "text", "word", "json", "point")
"""The shapes that fit on a row."""
SMALL_BUTTON = 22
_COORDINATE = Kind("number", least=-1e6, most=1e6)


def control_id(address: Address) -> str:
    return f"{address.file}:{json_path(address.path)}"


def hint_of(key: Key) -> Tooltip:
    usual = f", {as_typed(key.kind, key.default)} unless set" * (key.default not in (None, ""))
    words = re.sub(r"`(.+?)`", r"“\1”", key.help)
    return Tooltip(label_of(key.name), [*filter(None, [words]), f"In the file: {key.name}{usual}."])


def small_button(ui: Ui, box: Box, icon: str, label: str, id: str, selected: bool = False, plain: bool = False) -> bool:
    """Only an icon until it is pointed at. One whose meaning is `plain` has no tooltip."""
    response = ui.control(box, label, id=id, tooltip=None if plain else label)
    if response.hovered or selected:
        ui.face(box.centred(height=min(box.height, 24)), theme.SELECTED if selected else theme.ROW, response)
    ui.icon(box.centred(13, 13), icon, theme.GOLD if response.hovered or selected else theme.MUTED)
    return response.clicked


class Inputs:
    def __init__(self, desk: Desk, entries: Entries) -> None:
        self._desk, self._entries = desk, entries

    def set(self, address: Address, value: Any) -> None:
        """None takes the key out. A key of the first of several selected things is set in all that are like it."""
        desk = self._desk
        work, addresses = desk.work, [address] if address.key in ("x", "z", "id") else self.alike(address)
        for each in addresses:
            work = with_setting(desk.setting(), work, each, value)
        desk.session.change(f"{'Clear' if value is None else 'Set'} {label_of(address.key).lower()}", work, addresses)

    def alike(self, address: Address) -> list[Address]:
        selected = dict(self._desk.session.selected)
        if (first := selected.get(address.parent)) is None:
            return [address]
        like = (each for each, figure in selected.items() if (figure.model, figure.body) == (first.model, first.body))
        return [each.to(address.path[-1]) for each in like]

    def draw(self, ui: Ui, box: Box, address: Address, key: Key) -> None:
        chart = self._desk.chart
        value = shown_at(chart, address)
        if key.kind.shape == "point":
            self.point(ui, box, address, key)
        elif key.kind.shape == "flag":
            self._flag(ui, box, address, key, key.default if value is None else value)
        elif (choices := choices_for(chart, key)) is not None:
            self._choice(ui, box, address, key, choices, key.default if value is None else value)
        else:
            if key.kind.shape == "number":
                self._steppers(ui, box, address, key, number_of(key.default if value is None else value) or 0)
            self._typed(ui, box, address, key)

    def point(self, ui: Ui, box: Box, address: Address, key: Key) -> None:
        desk, name = self._desk, label_of(key.name or "place")
        picking = Picking((address,), f"Click the map to set the {name.lower()}.")
        pick, chosen = f"{control_id(address)}/pick", desk.picking == picking
        if all(desk.work.at(address.to(axis)) is None for axis in "xz"):
            pressed = ui.button(box, "Pick on the map", icon="objective", selected=chosen, id=pick)
        else:
            button = box.cut_right(SMALL_BUTTON + 2, gap=2)
            for axis, cell in zip("xz", box.columns(2, gap=3), strict=True):
                self._typed(
                    ui,
                    cell,
                    address.to(axis),
                    Key(axis, _COORDINATE, help=f"It grows to the {'east' if axis == 'x' else 'south'}.", needed=True),
                )
            pressed = small_button(ui, button, "objective", "Pick on the map", pick, chosen)
        if pressed:
            desk.picking = None if chosen else picking

    def _flag(self, ui: Ui, box: Box, address: Address, key: Key, value: Any) -> None:
        on = str(value).strip().lower() in ("true", "1", "yes", "on")
        switch = box.cut_right(50)
        response = ui.control(switch, label_of(key.name), id=control_id(address), tooltip=hint_of(key))
        ui.switch(switch, on, response)
        if response.clicked:
            self.set(address, not on)

    def _choice(self, ui: Ui, box: Box, address: Address, key: Key, choices: list[Choice], value: Any) -> None:
        if (index := chosen_among(self._desk.chart, key, choices, value)) is None:
            unknown = "None" if value in (None, "") else f"{as_typed(key.kind, value)[:40]} (?)"
            choices, index = [Choice(value, unknown), *choices], 0
        names = [choice.label for choice in choices]
        picked = ui.dropdown(box, label_of(key.name), names, index, tooltip=hint_of(key), id=control_id(address))
        if picked != index:
            self.set(address, choices[picked].value)

    def _steppers(self, ui: Ui, box: Box, address: Address, key: Key, number: float) -> None:
        for icon, label, steps in (("plus", "More", 1), ("minus", "Less", -1)):
            if small_button(
                ui, box.cut_right(SMALL_BUTTON - 2), icon, label, f"{control_id(address)}/{icon}", plain=True
            ):
                self.set(address, stepped(key.kind, number, steps))
        box.cut_right(2)

    def _typed(self, ui: Ui, box: Box, address: Address, key: Key) -> None:
        """A default shows faintly."""
        written, shown = self._desk.work.at(address), shown_at(self._desk.chart, address)
        usual = as_typed(key.kind, key.default if shown is None else shown)
        text = as_typed(key.kind, written)
        self._entries.field(
            ui,
            box,
            label_of(key.name),
            control_id(address),
            text,
            partial(self._enter, address, key),
            usual,
            hint_of(key),
        )

    def _enter(self, address: Address, key: Key, text: str) -> None:
        try:
            value = from_typed(key, text)
            if value is None and key.needed and not is_a_rule(address):
                raise ValueError("It cannot be left empty.")
        except ValueError as error:
            self._desk.app.toast(f"{label_of(key.name)} is left as it was. {error}", theme.WARNING)
            return
        self.set(address, value)
