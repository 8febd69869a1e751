"""The list of keys, as they are bound now."""

from collections.abc import Collection
from itertools import groupby

import pygame

from game.ui import theme
from game.ui.controls.keys import ACTIONS, ARMY_SLOTS, FIXED_CONTROLS, SLOT_ACTIONS, Keymap
from game.ui.shell.dialogs import dialog_frame
from game.ui.shell.screen import Screen
from game.ui.widgets import Ui

_ROW, _HEADING = 17, 24
_COLUMNS = (("Mouse and groups", "Command card"), ("Orders", "Selection", "Playtest"), ("Camera", "Match"))
_FIRST_SLOTS = 10
_TEXT = theme.SMALL._replace(size=13, colour=theme.PARCHMENT)


def _sections(keys: Keymap, withheld: Collection[str]) -> dict[str, list[tuple[str, str]]]:
    sections = {
        group: [(action.label, keys.labels(action.id) or "None") for action in actions if action.id not in withheld]
        for group, actions in groupby(ACTIONS, key=lambda action: action.group)
    }
    slots = [keys.label(action) or "None" for action in SLOT_ACTIONS]
    card = [*zip(ARMY_SLOTS, slots, strict=False), ("Recruit, build and buy", " ".join(slots[:_FIRST_SLOTS]))]
    card.append(("Further recruits", " ".join(slots[_FIRST_SLOTS:])))
    return sections | {"Command card": card, "Mouse and groups": list(FIXED_CONTROLS)}


class KeyList(Screen):
    overlay = True

    def __init__(self, withheld: Collection[str] = ()) -> None:
        self._withheld = withheld

    def draw(self, ui: Ui) -> None:
        sections = _sections(self.app.keys, self._withheld)
        height = max(sum(len(sections[name]) * _ROW + _HEADING + 6 for name in names) for names in _COLUMNS)
        body, footer = dialog_frame(ui, "Keys", 1040, height)
        for names, column in zip(_COLUMNS, body.columns((1.35, 1, 1), gap=22), strict=True):
            for name in names:
                ui.section(column.cut_top(_HEADING), name)
                for label, keys in sections[name]:
                    row = column.cut_top(_ROW)
                    row.cut_right(ui.text(row, keys, theme.CAPTION, theme.GOLD, "right"), gap=6)
                    ui.text(row, label, _TEXT)
                column.cut_top(6)
        if ui.button(footer.cut_right(120), "Close", primary=True):
            self.back()
        ui.text(footer, "Keys can be changed in Settings. On a Mac, Cmd works as Ctrl.", theme.SMALL)

    def handle(self, event: pygame.Event) -> None:
        if self.app.keys.action(event) == "help":
            self.back()
        else:
            super().handle(event)
