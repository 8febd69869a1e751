"""The settings screen. Every change applies and is stored at once."""

from itertools import groupby

import pygame

from game.storage.settings import RANGES
from game.ui import theme
from game.ui.controls.keyboard import chord_label, chord_of, is_modifier, key_name
from game.ui.controls.keys import ACTIONS, FIXED_CONTROLS, KEYS_PER_ACTION, Action, reserved_for
from game.ui.shell.dialogs import ConfirmDialog, Dialog
from game.ui.shell.screen import Screen
from game.ui.sound import NO_DEVICE
from game.ui.widgets import Box, Ui

_ROW = 42
_KEY_ROW = 34
_HEADING = 32


class SettingsScreen(Screen):
    gives_way_to_a_drop = True

    def draw(self, ui: Ui) -> None:
        page = ui.page("Settings", "Changes apply at once.", max_width=1200)
        footer = page.cut_bottom(42, gap=14)
        general, keys = page.columns((4, 5), gap=16)
        self._draw_general(ui, ui.panel(general, padding=18))
        self._draw_keys(ui, ui.panel(keys, padding=18))
        self.back_button(ui, footer)
        unchanged = None if self.app.settings.keys else "The keys are already the defaults."
        if ui.button(footer.cut_right(160), "Reset keys", disabled=unchanged):
            question = "Every action goes back to its default keys."
            self.app.push(ConfirmDialog("Reset keys?", question, lambda: self.app.change_settings(keys={}), "Reset"))

    def _draw_general(self, ui: Ui, box: Box) -> None:
        ui.section(box.cut_top(_HEADING), "Sound")
        self._slider(ui, box, "Master volume", "master_volume")
        self._slider(ui, box, "Effects", "effects_volume")
        self._slider(ui, box, "Music", "music_volume")
        if self.app.sound.no_device:
            ui.text(box.cut_top(18), NO_DEVICE, theme.SMALL, theme.WARNING)
        box.cut_top(14)
        ui.section(box.cut_top(_HEADING), "Display")
        self._toggle(ui, box, "Full screen", "full_screen", key="full_screen")
        self._scale(ui, box)
        box.cut_top(14)
        ui.section(box.cut_top(_HEADING), "Camera")
        self._toggle(ui, box, "Edge scrolling", "edge_scrolling")
        self._slider(ui, box, "Scroll speed", "scroll_speed")

    def _slider(self, ui: Ui, box: Box, label: str, name: str) -> None:
        row, value = box.cut_top(_ROW), getattr(self.app.settings, name)
        ui.text(row.cut_left(124), label)
        ui.text(row.cut_right(46, gap=6), f"{value}%", theme.STRONG, align="right")
        chosen = round(ui.slider(row.inset(0, 6), label, value, *RANGES[name], step=5))
        if chosen != value:
            self.app.change_settings(**{name: chosen})
            self.app.sound.play("select")

    def _toggle(self, ui: Ui, box: Box, label: str, name: str, key: str | None = None) -> None:
        value = getattr(self.app.settings, name)
        if ui.toggle(box.cut_top(_ROW).inset(0, 4), label, value, key=key) != value:
            self.app.change_settings(**{name: not value})

    def _scale(self, ui: Ui, box: Box) -> None:
        """A list, since a slider would move under the pointer as it changed the scale."""
        row, value = box.cut_top(_ROW), self.app.settings.interface_scale
        low, high = RANGES["interface_scale"]
        sizes = sorted({*range(low, high + 1, 10), value})
        field = row.cut_right(110, gap=8).inset(0, 4)
        ui.text(row, "Interface scale")
        chosen = sizes[ui.dropdown(field, "Interface scale", [f"{size}%" for size in sizes], sizes.index(value))]
        if chosen != value:
            self.app.change_settings(interface_scale=chosen)
        window, density = self.app.painter.size, self.app.window.density
        if theme.interface_scale(window, value, density) == theme.interface_scale(window, value - 1, density):
            ui.text(box.cut_top(18), "This is as large as the window has room for.", theme.SMALL)

    def _draw_keys(self, ui: Ui, box: Box) -> None:
        groups = [(group, list(actions)) for group, actions in groupby(ACTIONS, lambda action: action.group)]
        height = (len(groups) + 1) * _HEADING + (len(ACTIONS) + len(FIXED_CONTROLS)) * _KEY_ROW
        with ui.scrolling(box, "Keys", height) as content:
            for group, actions in groups:
                ui.section(content.cut_top(_HEADING), group)
                for action in actions:
                    self._draw_binding(ui, content.cut_top(_KEY_ROW).inset(0, 3), action)
            ui.section(content.cut_top(_HEADING), "Always the same")
            for purpose, how in FIXED_CONTROLS:
                row = content.cut_top(_KEY_ROW)
                ui.control(row.inset(0, 3), purpose)
                row.cut_right(ui.text(row, how, theme.SMALL, align="right"), gap=8)
                ui.text(row, purpose)

    def _draw_binding(self, ui: Ui, row: Box, action: Action) -> None:
        chords = self.app.keys.chords(action.id)
        slots = row.cut_right(210, gap=8).columns(KEYS_PER_ACTION, gap=6)
        ui.text(row, action.label, colour=None if chords else theme.WARNING)
        for slot, cell in enumerate(slots):
            label = chord_label(chords[slot]) if slot < len(chords) else "Add"
            response = ui.control(cell, label, id=f"{action.id}/{slot}")
            ui.face(cell, theme.BUTTON if slot < len(chords) else theme.WELL, response)
            ui.text(cell, label, theme.SMALL_STRONG, None if slot < len(chords) else theme.FAINT, "centre")
            if response.clicked:
                self.app.push(KeyPrompt(action, slot))


class KeyPrompt(Dialog):
    """Waits for the key to bind."""

    def __init__(self, action: Action, slot: int) -> None:
        super().__init__(action.label, "Press the new key, with Ctrl or Alt if you like. Esc cancels.")
        self.action = action
        self.slot = slot

    def draw(self, ui: Ui) -> None:
        _, footer = self.draw_text(ui)
        empty = "There is no key to remove." if self.slot >= len(self.app.keys.chords(self.action.id)) else None
        if ui.button(footer.cut_left(140), "Remove key", disabled=empty):
            self.app.pop()
            self._bind(None)
        if ui.button(footer.cut_right(120), "Cancel"):
            self.back()

    def captures(self, event: pygame.Event) -> bool:
        """Tab, and Enter on a button, still work the dialog."""
        return event.key != pygame.K_TAB and not (self.ui.focus_visible and chord_of(event) == "return")

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN or is_modifier(event) or not key_name(event):
            return
        chord = chord_of(event)
        owner = self.app.keys.owner(chord)
        if chord == "escape":
            self.back()
        elif purpose := reserved_for(chord):
            self.text = f"{chord_label(chord)} is kept for {purpose}. Press another key, or Esc to cancel."
            self.app.sound.play("refusal")
        elif owner and owner is not self.action:
            question = f"{chord_label(chord)} now does “{owner.label}”. Give it to “{self.action.label}” instead?"
            self.app.replace(ConfirmDialog("Key in use", question, lambda: self._bind(chord), "Reassign"))
        else:
            self.app.pop()
            self._bind(chord)

    def _bind(self, chord: str | None) -> None:
        self.app.change_settings(keys=self.app.keys.with_binding(self.action.id, self.slot, chord))
