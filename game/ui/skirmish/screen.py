"""The skirmish roster."""

from game.content.launch import fresh_seed
from game.content.library import Entry
from game.content.scenario import Scenario
from game.forces.seating import plan_seats, why_unplayable
from game.phrases import counted
from game.playtest.opening import Opening
from game.rules.ruleset import Ruleset
from game.ui import theme
from game.ui.browsing.compare_screen import CompareScreen
from game.ui.browsing.listing import broken_notice, entry_list
from game.ui.browsing.lobby import FOOTER_HEIGHT, GAP, MEASURE_HINT, Lobby, MenuScreen, obstacle_of
from game.ui.browsing.map_preview import map_preview
from game.ui.parts.changed_rules import changes_tooltip
from game.ui.parts.presets import CARDS_HEIGHT, RICH_CARDS_HEIGHT, preset_selector
from game.ui.skirmish.seat_table import HEADER_HEIGHT, LEAST_ROW_HEIGHT, LINEUP_ROW_HEIGHT, MOST_ROW_HEIGHT, SeatTable
from game.ui.widgets import Box, Ui

_PADDING = 8
_CARDS_HEADING = 24
_ABOUT_HEIGHT = 76


class RosterScreen(MenuScreen):
    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self.roster = lobby.roster
        self._table = SeatTable(lobby.roster)

    def draw(self, ui: Ui) -> None:
        page = ui.page("Skirmish")
        footer = page.cut_bottom(FOOTER_HEIGHT, gap=GAP)
        side = ui.panel(page.cut_left(min(max(page.width * 0.245, 250), 340), gap=GAP), padding=10)
        preview = side.cut_top(min(side.width, side.height * 0.46), gap=8)
        entry = entry_list(ui, side, "Maps", self.lobby, "map", _map_detail)
        if entry and (scenario := entry.scenario):
            opening = self.lobby.previews.opening(scenario, self.roster.launch(scenario))
            map_preview(ui, preview, self.lobby.previews, scenario, opening)
            self._seats_and_cards(ui, page, scenario, opening)
        elif entry:
            ui.icon(ui.panel(preview, theme.WELL).centred(56, 56), "alert", theme.FAINT)
            broken_notice(ui, ui.panel(page), entry)
        self._footer(ui, footer, entry)

    def _seats_and_cards(self, ui: Ui, box: Box, scenario: Scenario, opening: Opening | None) -> None:
        seats, chrome = len(scenario.seats), HEADER_HEIGHT + 2 * _PADDING
        spare = box.height - chrome - _CARDS_HEADING - 6 - seats * LEAST_ROW_HEIGHT
        cards = box.cut_bottom(min(max(spare, CARDS_HEIGHT), RICH_CARDS_HEIGHT + 8))
        heading = box.cut_bottom(_CARDS_HEADING, gap=6)
        table = ui.panel(box, padding=_PADDING)
        # The description gives way to the rows, unless they could not show their troops anyway.
        room = table.height - HEADER_HEIGHT
        row_height = LINEUP_ROW_HEIGHT if room >= seats * LINEUP_ROW_HEIGHT else LEAST_ROW_HEIGHT + 10
        if room - seats * row_height >= _ABOUT_HEIGHT:
            _about_map(ui, table.cut_top(max(room - seats * MOST_ROW_HEIGHT, _ABOUT_HEIGHT)).inset(8, 2), scenario)
        self._table.draw(ui, table, scenario, opening)
        hint = "A card sets every computer seat"
        ui.text(heading.cut_right(ui.text_width(hint, theme.SMALL), gap=10), hint, theme.SMALL)
        ui.section(heading, "What each preset hands a computer")
        if picked := preset_selector(ui, cards, self.roster.shared_preset(scenario), roster=True):
            self.roster.set_every_preset(scenario, picked)

    def _footer(self, ui: Ui, footer: Box, entry: Entry | None) -> None:
        self.back_button(ui, footer)
        scenario = entry.scenario if entry else None
        obstacle = start_obstacle = obstacle_of(entry)
        observe_hint = "Watch the computers fight it out."
        if scenario:
            obstacle = why_unplayable(scenario, plan_seats(scenario, self.roster.launch(scenario)))
            human = self.roster.places(scenario, "human")
            start_obstacle = obstacle or (None if human else "No seat is yours. Take one, or choose Observe.")
            if human:
                observe_hint += f" One takes your seat, at {self.roster.choices[human[0]].preset.name}."
        start, observe, compare = (footer.cut_right(width, gap=10) for width in (170, 124, 176))
        measure = None if start_obstacle else footer.cut_right(124, gap=10)  # an obstacle's words need the room
        if start_obstacle:
            ui.icon(footer.cut_left(18, gap=8), "alert", theme.WARNING)
            height = min(ui.text_height(start_obstacle, footer.width, theme.SMALL), footer.height)
            ui.paragraph(footer.centred(height=height), start_obstacle, theme.SMALL, theme.WARNING)
        elif scenario and scenario.rules.changed:
            _changed_rules(ui, footer, scenario.rules)
        if measure and ui.button(measure, "Measure", icon="graph", tooltip=MEASURE_HINT) and scenario:
            self.app.go.measure(scenario, self.roster.launch(scenario))
        if ui.button(compare, "Compare presets", icon="compare", disabled=obstacle) and scenario:
            self.app.push(CompareScreen(self.lobby, scenario, self.roster.launch(scenario)))
        if ui.button(observe, "Observe", icon="eye", disabled=obstacle, tooltip=observe_hint) and scenario:
            self.app.go.battle(scenario, self.roster.launch(scenario, observe=True, seed=fresh_seed()))
        if ui.button(start, "Start battle", icon="attack", primary=True, disabled=start_obstacle) and scenario:
            self.app.go.battle(scenario, self.roster.launch(scenario, seed=fresh_seed()))


def _map_detail(scenario: Scenario) -> str:
    return counted(len(scenario.seats), "seat")


def _changed_rules(ui: Ui, box: Box, rules: Ruleset) -> None:
    ui.hint(box.copy(), changes_tooltip(rules))
    ui.icon(box.cut_left(18, gap=8), "settings", theme.WARNING)
    ui.text(box, counted(len(rules.changed), "changed rule"), theme.SMALL, theme.WARNING)


def _about_map(ui: Ui, box: Box, scenario: Scenario) -> None:
    battlefield = scenario.map
    facts = [f"{battlefield.width} × {battlefield.height} tiles", f"cap {battlefield.max_troops_per_player:,}"]
    if battlefield.undead_zones:
        facts.append(counted(len(battlefield.undead_zones), "undead zone"))
    title, words = box.cut_top(30), "  ·  ".join(facts)
    ui.text(title.cut_right(ui.text_width(words, theme.SMALL), gap=12), words, theme.SMALL)
    ui.text(title, scenario.title, theme.HEADING)
    style = theme.BODY._replace(size=16 if box.height > 66 else 14, colour=theme.mix(theme.MUTED, theme.PARCHMENT, 0.4))
    ui.scrolling_text(box, "About this map", battlefield.description, style)
