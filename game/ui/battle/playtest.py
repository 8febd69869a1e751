"""The playtest overlay: the live ledger, the AIs' minds, coming waves, and the playtester's tools."""

from game.content.rules import RESOURCES
from game.content.wording import clock, counted
from game.mission.lesson import holds_waves
from game.mission.state import WAITING
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NOTE
from game.storage.progress import why_no_credit
from game.ui import theme
from game.ui.battle import playtest_marks
from game.ui.battle.briefing_panels import Briefing
from game.ui.battle.commanding import Commands
from game.ui.battle.words import compact, force_name, gap_causes, legible, owner_name
from game.ui.screens.dialogs import ConfirmDialog, TextDialog
from game.ui.widgets import Box, Ui

PLAYTEST_WIDTH = 372
_PAGES = ("Ledger", "AI", "Waves")
_LAYERS = {
    "Extras": "A plus marks each troop above the count at Normal. A line leads to the troop it was copied from.",
    "Grid": "Walkability. Red is blocked, yellow is for light troops only, blue is a gate.",
    "Zones": "The radius of each undead zone, and where waves enter.",
    "No fog": "Shows the whole field.",
}
_ROW = 20
_CELL = theme.SMALL._replace(size=13, colour=theme.PARCHMENT)
_LEDGER_COLUMNS = (3.4, 1, 1, 1.1)


class Playtest:
    def __init__(self, commands: Commands, briefing: Briefing) -> None:
        self._commands, self._briefing, self._stage, self._match = commands, briefing, commands.stage, commands.match
        self.open = False
        self.layers = set(_LAYERS)
        self._page = 0

    def toggle(self) -> None:
        self.open = not self.open
        self._stage.fog_lifted = self.open and "No fog" in self.layers

    def swap_stand_in(self) -> None:
        if reason := self._why_no_stand_in():
            self._commands.refuse(reason)
        elif self._match.launch.campaign and not why_no_credit(self._match):
            warning = "Once the stand-in has played your seat, a win does not count for the campaign."
            self._stage.app.push(ConfirmDialog("Hand over your seat?", warning, self._swap_stand_in, "Hand over"))
        else:
            self._swap_stand_in()

    def _swap_stand_in(self) -> None:
        commands, handing_over = self._commands, not self._match.stand_in
        if commands.give(commands.order("stand_in", what="on" if handing_over else "off")):
            commands.selection.clear()
            self._stage.seat, self._stage.follower.active = self._match.human, handing_over
            self._stage.app.toast("The stand-in has your seat." if handing_over else "You have your seat.")

    def skip_to_wave(self) -> None:
        pace = self._stage.pace
        if reason := self._why_no_skip():
            self._commands.refuse(reason)
        else:
            pace.rushing, pace.paused = not pace.rushing, False

    def ask_for_note(self) -> None:
        app = self._stage.app

        def pin(text: str) -> None:
            try:
                self._commands.recording.pin_note(text)
                app.toast(f"Note pinned at {clock(self._match.seconds)}.", theme.GOOD)
            except StorageError as error:
                app.toast(str(error), theme.BAD)

        prompt = f"It will show at {clock(self._match.seconds)} on the replay's timeline."
        app.push(TextDialog("Pin a note", prompt, pin, confirm="Pin", max_length=LONGEST_NOTE))

    def _why_no_stand_in(self) -> str | None:
        return "No seat in this match is yours." if self._match.human is None else None

    def _why_no_skip(self) -> str | None:
        if not any(wave.status == WAITING for wave in self._match.script.state.waves):
            return "No wave is still to come."
        return "The lesson's wave waits for you." if holds_waves(self._match.script) else None

    def draw_marks(self, ui: Ui) -> None:
        if not self.open or not ui.painting:
            return
        if "Grid" in self.layers:
            playtest_marks.draw_walkability(ui.surface, self._stage.camera, self._match)
        if "Zones" in self.layers:
            playtest_marks.draw_zones(ui, self._stage.camera, self._match)
        if "Extras" in self.layers:
            playtest_marks.draw_extras(ui, self._stage.camera, self._match)

    def draw(self, ui: Ui, column: Box) -> None:
        inside = ui.panel(column.cut_top(520), theme.HUD, padding=9)
        heading = inside.cut_top(22, gap=4)
        ui.text(heading, "Playtest", theme.SUBHEADING, theme.GOLD)
        ui.text(heading, f"Seed {self._match.launch.seed}, tick {self._match.tick}", _CELL, theme.MUTED, "right")
        for (layer, hint), cell in zip(_LAYERS.items(), inside.cut_top(26, gap=6).columns(4, gap=4), strict=True):
            shown = layer in self.layers
            if ui.button(cell, layer, selected=shown, icon="check" if shown else None, tooltip=hint):
                self.layers ^= {layer}
                self._stage.fog_lifted = "No fog" in self.layers
        self._draw_tools(ui, inside.cut_bottom(28, gap=6))
        self._page = ui.tabs(inside.cut_top(30, gap=4), _PAGES, self._page, id="Playtest pages")
        (self._draw_ledger, self._draw_minds, self._draw_waves)[self._page](ui, inside)

    def _draw_tools(self, ui: Ui, row: Box) -> None:
        stand_in, skip, note = row.columns((134, 138, 74), gap=4)
        hint, selected = "Hands your seat to the computer, or takes it back.", self._match.stand_in
        if ui.button(
            stand_in, "Stand-in", key="stand_in", selected=selected, tooltip=hint, disabled=self._why_no_stand_in()
        ):
            self.swap_stand_in()
        hint, selected = "Runs at full speed until the next wave lands.", self._stage.pace.rushing
        if ui.button(skip, "Next wave", key="next_wave", selected=selected, tooltip=hint, disabled=self._why_no_skip()):
            self.skip_to_wave()
        if ui.button(note, "Note", key="note", tooltip="Pins a note to this moment of the replay."):
            self.ask_for_note()

    def _draw_ledger(self, ui: Ui, body: Box) -> None:
        forces = sorted(self._match.ledger, key=lambda force: force.preset is None)
        remarks = [gap_causes([force]) for force in forces]
        head = body.cut_top(_ROW)
        head.cut_right(14)
        _cells(ui, head, ["Force", "Normal", "Asked", "Arrived"], theme.CAPTION)
        with ui.scrolling(body, "Ledger rows", (len(forces) + sum(map(bool, remarks))) * _ROW, focusable=True) as rows:
            rows.width = head.width
            for force, remark in zip(forces, remarks, strict=True):
                row, under = rows.cut_top(_ROW), rows.cut_top(_ROW * bool(remark))
                if under.bottom < body.y or row.y > body.bottom:
                    continue
                name = force_name(self._match, force) + f" ({force.exempt})" * bool(force.exempt)
                figures = [str(force.authored), str(force.asked), "–" if force.arrived is None else str(force.arrived)]
                colour = theme.MUTED if force.preset is None else theme.PARCHMENT
                colour = playtest_marks.EXTRA if force.asked > force.authored else colour
                _cells(ui, row, [name, *figures], _CELL._replace(colour=theme.mix(colour, theme.PARCHMENT, 0.3)))
                if remark:
                    ui.text(under, remark, _CELL, theme.WARNING, "right")

    def _draw_minds(self, ui: Ui, body: Box) -> None:
        match, state = self._match, self._match.world.state
        minds = [mind for mind in match.state.minds if mind.active]
        with ui.scrolling(body, "Minds", len(minds) * (3 * _ROW + 8), focusable=True) as rows:
            for mind in minds:
                owner, heading = state.owners[mind.slot], rows.cut_top(_ROW)
                preset, army = match.presets.get(owner.id), counted(match.world.troop_count(mind.slot), "troop")
                summary = f"{preset.name if preset else 'As authored'}, {army}"
                ui.text(heading, summary, _CELL, theme.MUTED, "right")
                ui.text(heading, owner_name(owner), theme.SMALL_STRONG, legible(owner.colour))
                ui.text(rows.cut_top(_ROW), mind.intent, _CELL)
                cells = rows.cut_top(_ROW, gap=8).columns(len(RESOURCES))
                for name, amount, cell in zip(RESOURCES, state.stock[mind.slot].tolist(), cells, strict=True):
                    ui.icon(cell.cut_left(16, gap=4), name)
                    ui.text(cell, compact(amount), _CELL)

    def _draw_waves(self, ui: Ui, body: Box) -> None:
        waves = self._briefing.waves
        if not waves:
            ui.text(body.cut_top(2 * _ROW), "No wave is marching or still to come.", theme.SMALL, align="centre")
        with ui.scrolling(body, "Coming waves", len(waves) * (2 * _ROW + 4), focusable=True) as rows:
            for wave in waves:
                heading, owner = rows.cut_top(_ROW), self._match.world.state.owners[wave.owner]
                when = "marching" if wave.marching else "waits" if wave.seconds is None else f"in {clock(wave.seconds)}"
                heading.cut_right(ui.text(heading, when, _CELL, align="right"), gap=8)
                ui.text(heading, wave.title, theme.SMALL_STRONG, legible(owner.colour))
                detail = f"{counted(wave.size, 'troop')} of {owner_name(owner)}, from the {wave.direction}"
                ui.text(rows.cut_top(_ROW, gap=4), detail, _CELL, theme.MUTED)


def _cells(ui: Ui, row: Box, texts: list[str], style: theme.TextStyle) -> None:
    for column, (text, cell) in enumerate(zip(texts, row.columns(_LEDGER_COLUMNS), strict=True)):
        ui.text(cell, text, style, align="right" if column else "left")
