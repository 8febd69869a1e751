"""Buttons that find things: the army, the commander, idle builders, barracks, the market and control groups."""

from game.mission.objective_text import camp_noun
from game.phrases import counted
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.widgets import Box, Tooltip, Ui

SHORTCUTS_HEIGHT = 48
_TWICE_SECONDS = 0.5


class Shortcuts:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._selection = commands, commands.selection
        self._last_recall = (-1, 0.0)

    def draw_finders(self, ui: Ui, row: Box) -> None:
        selection, commands, cells = self._selection, self._commands, row.columns(5, gap=4)
        army, commanders, idle = selection.army(), selection.commanders(), selection.idle_builders()
        stats, camp = commands.view.stats, camp_noun(commands.view.rules)
        barracks, markets = (
            commands.view.owned(commands.slot, kind).tolist() for kind in (stats.recruits & stats.camp, stats.trades)
        )

        def finder(icon: str, label: str, key: str, hint: str, missing: str | None) -> bool:
            cell, chord = cells.pop(0), ui.host.keys.label(key)
            beneath = cell.cut_bottom(14).inset(-2, 0).moved(0, 2)
            if ui.text_width(chord, theme.CAPTION) <= beneath.width:
                ui.text(beneath, chord, theme.CAPTION, theme.FAINT if missing else theme.GOLD, "centre")
            return ui.icon_button(cell, icon, label, key=key, tooltip=Tooltip(label, [hint]), disabled=missing)

        hint = "Every soldier but the commander. Press again to go there."
        if finder("army", "Army", "select_army", hint, None if army else "You have no soldiers."):
            selection.choose_and_find((army, None))
        collapses = commands.view.tuning.battle.commander_lost_collapses
        loss = "your nation collapses" if collapses else "your whole army is shaken"
        hint = f"Lose him and {loss}. Press again to go there."
        if finder("laurel", "Commander", "select_commander", hint, None if commanders else "You have no commander."):
            selection.choose_and_find((commanders, None))
        badge, hint = cells[0].moved(4, -5).cut_top(17).cut_right(19), "Goes to the next. Shift selects them all."
        if finder("idle_builder", "Idle builder", "idle_builder", hint, None if idle else "No builder is idle."):
            selection.next_idle_builder(every=ui.host.input.shift)
        hint = f"Selects the next {camp}, to recruit."
        if finder("recruit", f"Next {camp}", "select_barracks", hint, None if barracks else f"You have no {camp}."):
            selection.next_building(barracks)
        hint = "Selects your marketplace, to buy and sell."
        if finder("trade", "Trade", "trade", hint, None if markets else "You need a marketplace."):
            selection.next_building(markets)
        if idle:
            ui.shape(badge, theme.flat(theme.WARNING, 9))
            ui.text(badge, str(min(len(idle), 99)), theme.CAPTION, theme.INK, "centre")

    def draw_groups(self, ui: Ui, row: Box) -> None:
        """The groups in use, and while something new is selected, a button to make it one."""
        selection = self._selection
        chosen = selection.troops, selection.building
        for digit in sorted(selection.groups, key=lambda digit: digit or 10):
            troops, cell = selection.groups[digit][0], row.cut_left(58, gap=3)
            members = counted(len(troops), "squad") if troops else "A building"
            hint = Tooltip(f"Group {digit}", [f"{members}. Press {digit} to select it, twice to go there."])
            response = ui.control(cell, f"Group {digit}", tooltip=hint)
            ui.face(cell, theme.SELECTED if selection.groups[digit] == chosen else theme.BUTTON, response)
            inside = cell.inset(4, 0)
            ui.key_badge(inside.cut_left(17, gap=2), str(digit))
            if troops:
                ui.text(inside, f"×{len(troops)}", theme.CAPTION, theme.PARCHMENT, "centre")
            else:
                ui.icon(inside.inset(4), "home")
            if response.clicked:
                self._recall(digit)
        free = next((digit for digit in (*range(1, 10), 0) if digit not in selection.groups), None)
        has_own = len(selection.own_rows) or selection.own_building is not None
        if has_own and free is not None and chosen not in selection.groups.values():
            hint = Tooltip("New group", [f"Makes the selection group {free}, as Ctrl+{free} does."])
            if row.width >= 96 and ui.button(row.cut_left(96), "New group", tooltip=hint):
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
