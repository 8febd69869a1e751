"""Buttons that find things: the army, idle builders, barracks, the market and control groups."""

from functools import partial

from game.mission.objective_text import camp_noun
from game.phrases import counted
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.widgets import Box, Tooltip, Ui

SHORTCUTS_HEIGHT = 34
_TWICE_SECONDS = 0.5


class Shortcuts:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._selection = commands, commands.selection
        self._last_recall = (-1, 0.0)

    def draw_finders(self, ui: Ui, box: Box) -> None:
        view, slot, selection = self._commands.view, self._commands.slot, self._selection
        barracks, markets = (
            view.owned(slot, kinds).tolist() for kinds in (view.stats.recruits & view.stats.camp, view.stats.trades)
        )
        found = selection.army(), len(selection.idle_builders()), barracks, markets
        ui.keep("finders", box, partial(self._draw_finders, *found), found)

    def _draw_finders(
        self, army: tuple[int, ...], idle: int, barracks: list[int], markets: list[int], ui: Ui, box: Box
    ) -> None:
        selection, camp, every = self._selection, camp_noun(self._commands.view.rules), ui.host.input.shift
        cells = ui.panel(box, theme.HUD, padding=4).columns((5, 3, 5, 3), gap=3)

        def finder(icon: str, label: str, key: str, hint: str, missing: str | None) -> bool:
            cell, chord = cells.pop(0), ui.host.keys.label(key)
            response = ui.control(cell, label, key=key, tooltip=Tooltip(label, [hint]), disabled=missing)
            ui.face(cell, theme.BUTTON, response, missing)
            width = ui.text_width(chord, theme.CAPTION)
            if chord and width + 21 <= cell.width:
                cell = cell.centred(width + 19)
                ui.text(cell.cut_right(width, gap=3), chord, theme.CAPTION, theme.FAINT if missing else theme.GOLD)
            ui.icon(cell.centred(16, 16), icon, theme.FAINT if missing else theme.PARCHMENT)
            return response.clicked

        hint = "Every soldier but the commander. Press again to go there."
        if finder("army", "Army", "select_army", hint, None if army else "You have no soldiers."):
            selection.choose_and_find((army, ()))
        badge, hint = cells[0].moved(4, -11).cut_top(16).cut_right(19), "Goes to the next. Shift selects them all."
        if finder("idle_builder", "Idle builder", "idle_builder", hint, None if idle else "No builder is idle."):
            selection.next_idle_builder(every)
        hint = f"Selects the next {camp}, to recruit. Shift selects them all."
        if finder("recruit", f"Next {camp}", "select_barracks", hint, None if barracks else f"You have no {camp}."):
            selection.next_building(barracks, every)
        hint = "Selects your marketplace, to buy and sell."
        if finder("trade", "Trade", "trade", hint, None if markets else "You need a marketplace."):
            selection.next_building(markets)
        if idle:
            ui.shape(badge, theme.flat(theme.WARNING, 9))
            ui.text(badge, str(min(idle, 99)), theme.CAPTION, theme.INK, "centre")

    def draw_groups(self, ui: Ui, row: Box) -> None:
        """The groups in use, and while something new is selected, a button to make it one."""
        selection = self._selection
        has_own = bool(len(selection.own_rows) or selection.own_buildings)
        ui.keep("groups", row, partial(self._draw_groups, has_own), (dict(selection.groups), selection.chosen, has_own))

    def _draw_groups(self, has_own: bool, ui: Ui, row: Box) -> None:
        selection, chosen = self._selection, self._selection.chosen
        width = min((row.width + 3) / max(len(selection.groups), 1) - 3, 56)
        for digit in sorted(selection.groups, key=lambda digit: digit or 10):
            (troops, buildings), cell = selection.groups[digit], row.cut_left(width, gap=3)
            members = counted(len(troops), "squad") if troops else counted(len(buildings), "building")
            hint = Tooltip(f"Group {digit}", [f"{members}. Press {digit} to select it, twice to go there."])
            response = ui.control(cell, f"Group {digit}", tooltip=hint)
            ui.face(cell, theme.SELECTED if selection.groups[digit] == chosen else theme.BUTTON, response)
            inside = cell.inset(4, 0)
            ui.key_badge(inside.cut_left(17, gap=2), str(digit))
            if troops:
                ui.text(inside, f"×{len(troops)}", theme.CAPTION, theme.PARCHMENT, "centre")
            else:
                ui.icon(inside.cut_left(13) if len(buildings) > 1 else inside.inset(4), "home")
                if len(buildings) > 1:
                    ui.text(inside, str(min(len(buildings), 99)), theme.CAPTION, theme.PARCHMENT, "centre")
            if response.clicked:
                self._recall(digit)
        free = next((digit for digit in (*range(1, 10), 0) if digit not in selection.groups), None)
        if has_own and free is not None and chosen not in selection.groups.values():
            hint = Tooltip("New group", [f"Makes the selection group {free}, as Ctrl+{free} does."])
            if row.width >= 88 and ui.button(row.cut_left(88), "New group", tooltip=hint):
                selection.set_group(free, adding=False)

    def press_digit(self, digit: int) -> None:
        """Ctrl sets the group, and Shift adds the selection to it."""
        commands, held = self._commands, self._commands.stage.app.input
        if held.ctrl or held.shift:
            if self._selection.set_group(digit, adding=held.shift):
                commands.stage.app.sound.play("click")
            else:
                commands.refuse("Select something of yours to make a group")
        elif digit in self._selection.groups:
            self._recall(digit)
        else:
            commands.refuse(f"Group {digit} is empty. Ctrl+{digit} sets it")

    def _recall(self, digit: int) -> None:
        now, (last_digit, last_time) = self._commands.stage.app.now, self._last_recall
        self._selection.recall_group(digit)
        if digit == last_digit and now - last_time < _TWICE_SECONDS:
            self._selection.centre()
        self._last_recall = digit, now
