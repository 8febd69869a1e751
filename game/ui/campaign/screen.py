"""The campaign: its missions on the war table, and the briefing before each battle."""

from pathlib import Path

from game.content.campaigns import Campaign
from game.content.launch import Launch, fresh_seed
from game.content.library import Entry
from game.content.scenario import Scenario
from game.difficulty import Challenge, preset_or_trial
from game.storage.errors import StorageError
from game.storage.progress import best_presets
from game.ui import theme
from game.ui.browsing.briefing import draw_briefing, draw_opposition
from game.ui.browsing.listing import broken_notice, origin_of
from game.ui.browsing.lobby import FOOTER_HEIGHT, GAP, Lobby, MenuScreen, obstacle_of
from game.ui.browsing.map_preview import map_preview
from game.ui.browsing.mission_choice import MissionChoice
from game.ui.campaign.route import Stop, route_of
from game.ui.campaign.war_map import STATE_ICONS, Chart
from game.ui.parts.presets import CARDS_HEIGHT, preset_badge, preset_colour, preset_icon
from game.ui.widgets import Box, Ui

_SELECTOR_WIDTH = 572
_WIDTH_FOR_PREVIEW = 520
_STEP = 6
_CHALLENGE = "How hard the campaign's author rates this battle. It is the same at every preset."
_TEXT = theme.SMALL._replace(size=14.5)


class WarTableScreen(MissionChoice):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self.route: list[Stop] = []
        self.selected = 0
        self._chart = Chart()
        self._shown: Path | None = None

    def refresh(self) -> None:
        """After a win, or on another campaign, the selection moves to the next battle to fight."""
        super().refresh()
        entry, before = self.lobby.content.selected("campaign"), (self._shown, [stop.state for stop in self.route])
        self._shown, self.route = entry.path if entry else None, []
        if entry and entry.campaign:
            self.route = self._read_route(entry.campaign)
        if before != (self._shown, [stop.state for stop in self.route]):
            kept = min(self.selected, max(len(self.route) - 1, 0)) if before[0] == self._shown else 0
            self.selected = next((number for number, stop in enumerate(self.route) if stop.state == "open"), kept)

    def _read_route(self, campaign: Campaign) -> list[Stop]:
        try:
            return route_of(campaign, best_presets(campaign))
        except StorageError as error:
            self.app.toast(str(error), theme.BAD)
            return route_of(campaign, {})

    def draw(self, ui: Ui) -> None:
        entry = self.lobby.content.selected("campaign")
        won = sum(stop.state == "won" for stop in self.route)
        page = ui.page("Campaign", f"{won} of {len(self.route)} won" if self.route else "")
        footer = page.cut_bottom(FOOTER_HEIGHT, gap=GAP)
        detail = page.cut_bottom(CARDS_HEIGHT + 20, gap=GAP) if self.route else None
        side = ui.panel(page.cut_left(min(max(page.width * 0.26, 290), 350), gap=GAP), padding=10)
        if entry:
            self._campaign_choice(ui, side.cut_top(34, gap=6), entry)
        before = self.selected
        if entry and entry.campaign:
            self._mission_list(ui, side, entry.campaign)
            self.selected = self._chart.draw(ui, page, self.route, self.selected)
        elif entry:
            broken_notice(ui, ui.panel(page), entry)
        if before != self.selected:
            ui.reset_scroll("Summary")
        stop = self.route[self.selected] if self.route else None
        if stop and detail:
            self._detail(ui, ui.panel(detail, padding=10), stop)
        self.back_button(ui, footer)
        obstacle = obstacle_of(entry) or (stop.obstacle if stop else "This campaign lists no missions.")
        if (
            self.draw_actions(ui, footer, stop.scenario if stop else None, obstacle, entry.reference if entry else None)
            and entry
            and stop
            and stop.scenario
        ):
            launch = self.launch(stop.scenario, fresh_seed(), campaign=entry.reference)
            self.app.push(IntroScreen(self.lobby, stop.scenario, launch, stop.chapter.intro_text))
        if self.lobby.content.selected("campaign") is not entry:
            self.refresh()

    def _campaign_choice(self, ui: Ui, box: Box, entry: Entry) -> None:
        entries = self.lobby.content.listed("campaign")
        about = entry.campaign.description if entry.campaign else ""
        if len(entries) == 1:
            ui.text(box.inset(8, 0), entry.title, theme.HEADING)
            ui.hint(box, about or None)
            return
        names = [other.title + (f" ({origin_of(other)})" if origin_of(other) else "") for other in entries]
        at = [other.path for other in entries].index(entry.path)
        self.lobby.content.select(entries[ui.dropdown(box, "Campaigns", names, at, tooltip=about or None)])

    def _mission_list(self, ui: Ui, box: Box, campaign: Campaign) -> None:
        row_height = min(max(box.height // max(len(self.route), 1), 32), 42)
        about_height = ui.text_height(campaign.description, box.width - 16, _TEXT) + 6
        if box.height - row_height * len(self.route) >= about_height:
            ui.paragraph(box.cut_top(about_height).inset(8, 0), campaign.description, _TEXT)
        self.selected = ui.list_box(
            box,
            "Missions",
            [stop.title for stop in self.route],
            self.selected,
            row_height=row_height,
            draw_row=lambda cell, number: _stop_row(ui, cell, self.route[number]),
        ).row

    def _detail(self, ui: Ui, box: Box, stop: Stop) -> None:
        cards = box.cut_right(max(_SELECTOR_WIDTH, box.width * 0.48), gap=14) if stop.scenario else None
        opening = self.lobby.previews.opening(stop.scenario, self.launch(stop.scenario)) if stop.scenario else None
        if stop.scenario and box.width >= _WIDTH_FOR_PREVIEW:
            map_preview(ui, box.cut_left(box.height * 1.2, gap=10), self.lobby.previews, stop.scenario, opening)
        box.cut_left(4)
        opposition = box.cut_bottom(20, gap=2)
        if opening:
            draw_opposition(ui, opposition, opening)
        ui.text(box.cut_top(28, gap=2), f"{self.selected + 1}. {stop.title}", theme.HEADING)
        facts = box.cut_top(22, gap=2)
        if stop.challenge:
            words = f"Challenge {stop.challenge.roman}"
            _draw_challenge(ui, facts.cut_left(_STEP * stop.challenge.out_of, gap=5).centred(height=15), stop.challenge)
            cell = facts.cut_left(ui.text(facts, words, theme.SMALL_STRONG), gap=16)
            ui.hint(cell, _CHALLENGE)
        if stop.best:
            facts.cut_left(ui.text(facts, "Best win", theme.SMALL), gap=8)
            preset_badge(ui, facts.cut_left(88), stop.best)
        elif stop.state != "open":
            colour = theme.BAD if stop.fault else theme.MUTED
            ui.icon(facts.cut_left(15, gap=5), STATE_ICONS[stop.state], colour)
            ui.text(facts, stop.state.capitalize(), theme.SMALL, colour)
        if stop.scenario and stop.scenario.mission and cards:
            ui.scrolling_text(box, "Summary", stop.scenario.mission.summary, _TEXT)
            self.draw_selector(ui, cards, stop.scenario)
        else:
            ui.scrolling_text(box, "Summary", f"{stop.obstacle} It does not hold up the missions after it.", _TEXT)


def _stop_row(ui: Ui, cell: Box, stop: Stop) -> None:
    playable = stop.obstacle is None
    shade = theme.GOLD if playable else theme.FAINT
    if stop.best:
        ui.icon(cell.cut_left(18, gap=7), preset_icon(stop.best), preset_colour(stop.best))
    else:
        ui.icon(cell.cut_left(18, gap=7).inset(1), STATE_ICONS[stop.state], theme.BAD if stop.fault else shade)
    if challenge := stop.challenge:
        _draw_challenge(ui, cell.cut_right(_STEP * challenge.out_of, gap=7).centred(height=15), challenge)
    ui.text(cell, stop.title, theme.SUBHEADING._replace(size=15), theme.PARCHMENT if playable else theme.MUTED)


def _draw_challenge(ui: Ui, box: Box, challenge: Challenge) -> None:
    """A flight of steps, since stars would look like a score already earned."""
    for number, column in enumerate(box.columns(challenge.out_of, gap=2), 1):
        rise = box.height * (number + 1) / (challenge.out_of + 1) if number <= challenge.stars else 2
        ui.fill(column.cut_bottom(rise), theme.MUTED if number <= challenge.stars else theme.FAINT)


class IntroScreen(MenuScreen):
    overlay = True

    def __init__(self, lobby: Lobby, scenario: Scenario, launch: Launch, intro: str) -> None:
        super().__init__(lobby)
        self.scenario, self.launch, self.intro = scenario, launch, intro

    def draw(self, ui: Ui) -> None:
        box = ui.panel(ui.bounds.centred(940, min(ui.bounds.height - 48, 660)), theme.POPUP, padding=24)
        footer = box.cut_bottom(FOOTER_HEIGHT, gap=16)
        draw_briefing(ui, box, self.lobby.previews, self.scenario, self.launch, self.intro)
        self.back_button(ui, footer)
        to_battle = footer.cut_right(170, gap=16)
        preset_badge(ui, footer.cut_right(96).centred(height=28), preset_or_trial(self.launch.baseline))
        if ui.button(to_battle, "To battle", icon="attack", primary=True):
            self.app.pop()
            self.app.go.battle(self.scenario, self.launch)
