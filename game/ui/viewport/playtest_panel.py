"""The playtest overlay: the live ledger, the AIs' minds, coming waves, events and changed rules."""

from collections.abc import Callable

from game.ai.mind import Intent
from game.match import Match
from game.mission.briefing import wave_reports
from game.phrases import clock, counted
from game.rules.hints import describe_changes
from game.rules.stock import RESOURCES
from game.ui import theme
from game.ui.parts.labels import compact, force_name, gap_causes, legible
from game.ui.viewport import playtest_marks
from game.ui.viewport.playtest_events import EventsPage, draw_regions, draw_spawn_entries
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

PLAYTEST_WIDTH = 372
_PAGES = ("Ledger", "AI", "Waves", "Events")
_INTENTS = {
    Intent.MUSTERING: "Mustering",
    Intent.RAISING_AN_ARMY: "Raising an army",
    Intent.HOLDING_CAMP: "Holding the camp",
    Intent.DEFENDING_CAMP: "Defending the camp",
    Intent.DEFENDING_OUTPOST: "Defending an outpost",
    Intent.GIVING_BATTLE: "Giving battle",
    Intent.TAKING_A_CAMP: "Taking a neutral camp",
    Intent.ATTACKING: "Attacking an enemy camp",
    Intent.CLEARING_UNDEAD: "Clearing the undead",
    Intent.HUNTING: "Hunting the enemy",
    Intent.WITHDRAWING: "Withdrawing",
    Intent.SILENCING_A_TOWER: "Attacking a tower",
    Intent.ESCORTING: "Escorting the convoy",
    Intent.HOLDING_A_LINE: "Holding a line",
    Intent.OUT: "Out of the battle",
}
_LAYERS = {
    "Extras": "A plus marks each troop above the count at Normal. A line leads to the troop it was copied from.",
    "Grid": "Walkability. Red is blocked, yellow is for light troops only, blue is a gate.",
    "Zones": "The radius of each undead zone, where waves and events enter, and the regions.",
    "No fog": "Shows the whole field.",
}
_ROW = 20
_MOST_FORCES = 500
_CELL = theme.SMALL._replace(size=13, colour=theme.PARCHMENT)
_LEDGER_COLUMNS = (3.4, 1, 1, 1.1)


class Playtest:
    def __init__(
        self,
        stage: Stage,
        draw_tools: Callable[[Ui, Box], None] | None = None,
        fire: Callable[[int], None] | None = None,
    ) -> None:
        self._stage, self._draw_tools, self._events = stage, draw_tools, EventsPage(stage, fire)
        self.open = False
        self.layers = set(_LAYERS)
        self._changes = describe_changes(stage.match.scenario.rules)
        self._page = 0

    @property
    def _match(self) -> Match:
        return self._stage.match

    def toggle(self) -> None:
        self.open = not self.open
        self._stage.fog_lifted = self.open and "No fog" in self.layers

    def draw_marks(self, ui: Ui) -> None:
        if not self.open or not ui.painting:
            return
        if "Grid" in self.layers:
            playtest_marks.draw_walkability(ui.surface, self._stage.camera, self._match)
        if "Zones" in self.layers:
            playtest_marks.draw_zones(ui, self._stage.camera, self._match)
            draw_regions(ui, self._stage.camera, self._match)
            draw_spawn_entries(ui, self._stage.camera, self._match)
        if "Extras" in self.layers:
            playtest_marks.draw_extras(ui.surface, self._stage.camera, self._match)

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
        if self._draw_tools:
            self._draw_tools(ui, inside.cut_bottom(28, gap=6))
        changed = len(self._changes)
        pages = (*_PAGES, f"Rules ({changed})" if changed else "Rules")
        self._page = ui.tabs(inside.cut_top(30, gap=4), pages, self._page, id="Playtest pages")
        (self._draw_ledger, self._draw_minds, self._draw_waves, self._events.draw, self._draw_rules)[self._page](
            ui, inside
        )

    def _draw_ledger(self, ui: Ui, body: Box) -> None:
        forces = sorted(self._match.ledger, key=lambda force: force.preset is None)
        if len(forces) > _MOST_FORCES:
            words = f"{_MOST_FORCES} of {len(forces):,}; the forces command lists them all"
            ui.text(body.cut_bottom(_ROW), words, _CELL, theme.MUTED)
            forces = sorted(forces, key=lambda force: force.arrived is None)[:_MOST_FORCES]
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
        match, view = self._match, self._match.view(None)
        minds = [mind for mind in match.state.minds if view.owners[mind.slot].control == "ai" or match.stand_in]
        with ui.scrolling(body, "Minds", len(minds) * (3 * _ROW + 8), focusable=True) as rows:
            for mind in minds:
                owner, heading = view.owners[mind.slot], rows.cut_top(_ROW)
                preset, army = match.presets.get(owner.id), counted(match.view(None).troop_count(mind.slot), "troop")
                summary = f"{preset.name if preset else 'As authored'}, {army}"
                ui.text(heading, summary, _CELL, theme.MUTED, "right")
                ui.text(heading, match.names[mind.slot], theme.SMALL_STRONG, legible(owner.colour))
                ui.text(rows.cut_top(_ROW), _INTENTS[mind.intent], _CELL)
                cells = rows.cut_top(_ROW, gap=8).columns(len(RESOURCES))
                for name, amount, cell in zip(RESOURCES, view.stock(mind.slot).tolist(), cells, strict=True):
                    ui.icon(cell.cut_left(16, gap=4), name)
                    ui.text(cell, compact(amount), _CELL)

    def _draw_waves(self, ui: Ui, body: Box) -> None:
        waves = wave_reports(self._match.script)
        if not waves:
            ui.text(body.cut_top(2 * _ROW), "No wave is marching or still to come.", theme.SMALL, align="centre")
        with ui.scrolling(body, "Coming waves", len(waves) * (2 * _ROW + 4), focusable=True) as rows:
            for wave in waves:
                heading, owner = rows.cut_top(_ROW), self._match.view(None).owners[wave.owner]
                when = "marching" if wave.marching else "waits" if wave.seconds is None else f"in {clock(wave.seconds)}"
                heading.cut_right(ui.text(heading, when, _CELL, align="right"), gap=8)
                ui.text(heading, wave.title, theme.SMALL_STRONG, legible(owner.colour))
                detail = f"{counted(wave.size, 'troop')} of {self._match.names[wave.owner]}, from the {wave.direction}"
                ui.text(rows.cut_top(_ROW, gap=4), detail, _CELL, theme.MUTED)

    def _draw_rules(self, ui: Ui, body: Box) -> None:
        if self._changes:
            ui.scrolling_text(body, "Changed rules", "\n".join(self._changes), _CELL)
        else:
            ui.text(body.cut_top(2 * _ROW), "The rules are as bundled.", theme.SMALL, align="centre")


def _cells(ui: Ui, row: Box, texts: list[str], style: theme.TextStyle) -> None:
    for column, (text, cell) in enumerate(zip(texts, row.columns(_LEDGER_COLUMNS), strict=True)):
        ui.text(cell, text, style, align="right" if column else "left")
