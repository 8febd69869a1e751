"""The standalone missions."""

from game.content.actions import Spawn
from game.content.launch import fresh_seed
from game.content.phases import phase_count
from game.content.scenario import Scenario
from game.phrases import counted
from game.ui.browsing.briefing import draw_briefing
from game.ui.browsing.listing import broken_notice, entry_list
from game.ui.browsing.lobby import FOOTER_HEIGHT, GAP, obstacle_of
from game.ui.browsing.mission_choice import MissionChoice
from game.ui.parts.presets import CARDS_HEIGHT, RICH_CARDS_HEIGHT
from game.ui.widgets import Ui


class MissionsScreen(MissionChoice):
    _briefed: Scenario | None = None

    def draw(self, ui: Ui) -> None:
        page = ui.page("Missions")
        footer = page.cut_bottom(FOOTER_HEIGHT, gap=GAP)
        side = ui.panel(page.cut_left(min(max(page.width * 0.25, 264), 330), gap=GAP), padding=10)
        entry = entry_list(ui, side, "Missions", self.lobby, "mission", _mission_detail, pictures=True)
        scenario = entry.scenario if entry else None
        if scenario is not self._briefed:
            self._briefed = scenario
            ui.reset_scroll("Briefing")
        if scenario:
            cards = page.cut_bottom(RICH_CARDS_HEIGHT if page.height > 540 else CARDS_HEIGHT, gap=GAP)
            draw_briefing(ui, ui.panel(page), self.lobby.previews, scenario, self.launch(scenario))
            self.draw_selector(ui, cards, scenario)
        elif entry:
            broken_notice(ui, ui.panel(page), entry)
        self.back_button(ui, footer)
        if self.draw_actions(ui, footer, scenario, obstacle_of(entry)) and scenario:
            self.app.go.battle(scenario, self.launch(scenario, fresh_seed()))


def _mission_detail(scenario: Scenario) -> str:
    assert scenario.mission
    if scenario.tutorial:
        return "Tutorial"
    if phases := phase_count(scenario.mission):
        return counted(phases, "assault")
    spawns = (spawn for event in scenario.mission.events for _, spawn in event.doing(Spawn))
    return "More troops come" if any(spawns) else "No assaults"
