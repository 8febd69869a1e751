"""The four presets side by side: where the troops stand, and every count from the file to the field."""

from functools import lru_cache

from game.content.colours import NEUTRAL_COLOUR
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.forces.ledger import off_the_record
from game.phrases import counted
from game.playtest.compare import Comparison, compare_presets
from game.render.deployment.painter import MARK_NAMES, DeploymentPainter, Scene, mark_picture, scenes_of
from game.terrain.ground import Ground
from game.ui import theme
from game.ui.browsing.comparison_table import draw_table, table_columns
from game.ui.browsing.lobby import FOOTER_HEIGHT, GAP, Lobby, MenuScreen
from game.ui.browsing.previews import Previews
from game.ui.parts.presets import preset_colour, preset_icon, preset_tooltip
from game.ui.shell.background import Job
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

_HEADING_HEIGHT = 32
_KEY = "Each cell: the preset's multiplier, then what arrives (of what was asked), then the cause of any gap."
_SIDE_BY_SIDE = "Watch a bot play the same seed on several presets at once."


class CompareScreen(MenuScreen):
    def __init__(self, lobby: Lobby, scenario: Scenario, launch: Launch) -> None:
        super().__init__(lobby)
        self.scenario, self.launch = scenario, launch
        self.comparison: Comparison | None = None
        self.scenes: list[Scene] = []
        self.scene = 0
        self._deploying: Job[tuple[Comparison, list[Scene]]] | None = None
        self._pictures = Previews(most_kept=4)
        self._mark = lru_cache(16)(mark_picture)

    def animating(self) -> bool:
        return self.comparison is None or self._pictures.busy or super().animating()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._pictures.work()
        if self._deploying is None:
            if ground := self.lobby.previews.ground(self.scenario):
                self._deploying = Job(lambda: self._deploy(ground))
        elif self.comparison is None and self._deploying.finished():
            self.comparison, self.scenes = self._deploying.result()

    @off_the_record()
    def _deploy(self, ground: Ground) -> tuple[Comparison, list[Scene]]:
        comparison = compare_presets(self.scenario, self.launch, ground)
        return comparison, scenes_of(comparison)

    def draw(self, ui: Ui) -> None:
        page = ui.page("Compare presets", self.scenario.title)
        footer = page.cut_bottom(FOOTER_HEIGHT, gap=GAP)
        inside = ui.panel(page, padding=10)
        if self.comparison:
            top = inside.cut_top(_HEADING_HEIGHT + max(inside.height * 0.38, 170), gap=4)
            top.cut_right(SCROLLBAR_WIDTH)
            side, columns = table_columns(top)
            self._choose_scene(ui, side, self.comparison)
            self._deployments(ui, columns, self.comparison)
            draw_table(ui, inside, self.comparison, self.scenes[self.scene].owner)
        else:
            ui.text(inside, "Deploying four times…", theme.BODY, theme.MUTED, "centre")
        self.back_button(ui, footer)
        fixed = "A tutorial is always played on Normal." if self.scenario.tutorial else None
        box = footer.cut_right(170, gap=12)
        if ui.button(box, "Side by side", icon="play", primary=True, disabled=fixed, tooltip=_SIDE_BY_SIDE):
            self.app.go.side_by_side(self.scenario, self.launch)
        ui.text(footer, _KEY, theme.SMALL, align="centre")

    def _choose_scene(self, ui: Ui, box: Box, comparison: Comparison) -> None:
        ui.section(box.cut_top(_HEADING_HEIGHT).inset(6, 0), "Where they stand")
        written = box.cut_bottom(16, gap=2)
        ui.text(written.inset(6, 0), "AS WRITTEN", theme.CAPTION, align="right")
        legend = box.cut_bottom(46, gap=4)
        names = [scene.name for scene in self.scenes]
        chosen = ui.list_box(box, "Views", names, self.scene, row_height=28, style=theme.SMALL_STRONG).row
        if chosen != self.scene:
            self.scene = chosen
            ui.reset_scroll("Forces")
        seat = comparison.deployments[0].plan.seat(self.scenes[self.scene].owner or 0)
        for cell, (mark, name) in zip(legend.inset(6, 0).grid(2, 2), MARK_NAMES.items(), strict=True):
            swatch = cell.cut_left(18, gap=6)
            ui.image(swatch, self._mark(mark, ui.pixels(swatch).width, seat.colour if seat else NEUTRAL_COLOUR))
            ui.text(cell, name, theme.SMALL)

    def _deployments(self, ui: Ui, columns: list[Box], comparison: Comparison) -> None:
        scene = self.scenes[self.scene]
        size = ui.pixels(columns[0].copy().cut_bottom(columns[0].height - _HEADING_HEIGHT).inset(1)).size
        pictures = self._pictures.later((scene, size), lambda: DeploymentPainter(comparison).pictures(scene, size))
        for number, (column, preset) in enumerate(zip(columns, comparison.presets, strict=True)):
            colour, heading = preset_colour(preset), column.cut_top(_HEADING_HEIGHT - 2, gap=2)
            ui.hint(heading, preset_tooltip(preset, roster=self.scenario.mission is None))
            ui.icon(heading.cut_left(26, gap=4), preset_icon(preset), colour)
            heading.cut_left(ui.text(heading, preset.name, theme.SUBHEADING, colour))
            starts = [
                row.cells[number].expected
                for section in comparison.sections
                for row in section.rows
                if row.source in ("map", "group") and scene.owner in (section.owner, None)
            ]
            ui.text(heading, counted(sum(starts), "troop"), theme.SMALL, align="right")
            if pictures:
                ui.image(column, pictures[number])
            else:
                ui.text(column, "Surveying…", theme.SMALL, align="centre")
            ui.shape(column, theme.outline(colour, 3, 2))
