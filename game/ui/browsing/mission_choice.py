"""What the missions screen and the war table share: the selector, which alone writes the remembered default."""

from game.content.launch import Launch, fresh_seed
from game.content.scenario import Scenario
from game.difficulty import NORMAL
from game.ui import theme
from game.ui.browsing.compare_screen import CompareScreen
from game.ui.browsing.lobby import MEASURE_HINT, MenuScreen
from game.ui.parts.presets import preset_colour, preset_icon, preset_selector
from game.ui.widgets import Box, Ui

_ALWAYS_NORMAL = "A tutorial is always played on Normal."


class MissionChoice(MenuScreen):
    def launch(self, scenario: Scenario, seed: int = 1, *, watch: bool = False, campaign: str | None = None) -> Launch:
        return Launch.of(scenario, self.app.settings.difficulty, seed=seed, stand_in=watch, campaign=campaign)

    def draw_selector(self, ui: Ui, box: Box, scenario: Scenario) -> None:
        if scenario.tutorial:
            notice = ui.panel(box, theme.WELL).centred(ui.text_width(_ALWAYS_NORMAL, theme.SUBHEADING) + 60, 48)
            ui.icon(notice.cut_left(48, gap=12), preset_icon(NORMAL), preset_colour(NORMAL))
            ui.text(notice, _ALWAYS_NORMAL, theme.SUBHEADING)
        elif picked := preset_selector(ui, box, self.app.settings.difficulty):
            self.app.change_settings(difficulty=picked)

    def draw_actions(
        self, ui: Ui, footer: Box, scenario: Scenario | None, obstacle: str | None, campaign: str | None = None
    ) -> bool:
        """The buttons at the footer's right end. Returns whether Deploy was pressed."""
        deploy, watch, compare, measure = (footer.cut_right(width, gap=10) for width in (170, 112, 176, 124))
        incomparable = obstacle if scenario is None else _ALWAYS_NORMAL if scenario.tutorial else None
        if ui.button(measure, "Measure", icon="graph", disabled=incomparable, tooltip=MEASURE_HINT) and scenario:
            self.app.go.measure(scenario)
        if ui.button(compare, "Compare presets", icon="compare", disabled=incomparable) and scenario:
            self.app.push(CompareScreen(self.lobby, scenario, self.launch(scenario, campaign=campaign)))
        hint = "The computer plays your side while you look on."
        if ui.button(watch, "Watch", icon="eye", disabled=obstacle, tooltip=hint) and scenario:
            self.app.go.battle(scenario, self.launch(scenario, fresh_seed(), watch=True))
        return ui.button(deploy, "Deploy", icon="attack", primary=True, disabled=obstacle)
