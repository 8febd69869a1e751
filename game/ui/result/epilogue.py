"""After a campaign mission is won: its outro, and how far the war has come."""

from functools import lru_cache, partial

import numpy as np
import pygame

from game.content.campaigns import Campaign
from game.difficulty import Preset
from game.match import Match
from game.render.preview import map_picture
from game.storage.progress import Standing, standings, why_no_credit
from game.ui import theme
from game.ui.parts.presets import preset_badge
from game.ui.widgets import Box, Ui

_STORY = theme.TextStyle("serif", 19)
_ROW = 46


class Epilogue:
    def __init__(self, campaign: Campaign, match: Match, best: dict[str, Preset]) -> None:
        mission = match.scenario.reference
        self.title, self.no_credit = campaign.title, why_no_credit(match)
        self._vista = lru_cache(1)(partial(_vista, match))
        self.standings = standings(campaign, best)
        self.here = next((one for one in self.standings if one.scenario and one.scenario.reference == mission), None)
        self.outro = (
            self.here and self.here.chapter.outro_text.strip()
        ) or "The field is yours, and the army marches on."

    @property
    def next_step(self) -> str:
        if self.no_credit:
            return self.no_credit
        unwon = [one.scenario for one in self.standings if one.scenario and one.unlocked and not one.best]
        return f"Next: {unwon[0].title}" if unwon else "The campaign is won."

    def draw(self, ui: Ui, box: Box) -> None:
        route = ui.panel(box.cut_right(box.width * 0.42, gap=12))
        story = ui.panel(box, padding=8)
        spare = story.height - ui.text_height(self.outro, story.width - 32, _STORY) - 84
        vista = story.cut_top(min(max(spare, 110), story.width * 0.55))
        if ui.painting:
            ui.image(vista, self._vista(ui.pixels(vista).size))
        ui.text(vista.inset(16, 0).cut_bottom(40), self.title, theme.TITLE)
        story = story.inset(16, 10)
        onward = story.cut_bottom(26, gap=12)
        ui.icon(onward.cut_left(22, gap=10), "info" if self.no_credit else "flag", theme.GOLD)
        ui.text(onward, self.next_step, theme.STRONG, theme.WARNING if self.no_credit else theme.GOLD)
        ui.scrolling_text(story, "Outro", self.outro, _STORY)
        self._draw_route(ui, route)

    def _draw_route(self, ui: Ui, box: Box) -> None:
        won = sum(one.best is not None for one in self.standings)
        ui.section(box.cut_top(18, gap=6), f"{won} of {len(self.standings)} missions won")
        ui.progress(box.cut_top(8, gap=12), won / max(len(self.standings), 1))
        height = min(max(box.height / max(len(self.standings), 1) - 0.1, 40), _ROW + 14)
        with ui.scrolling(box, "Missions", len(self.standings) * height, focusable=True) as rows:
            for standing in self.standings:
                self._draw_stop(ui, rows.cut_top(height), standing)

    def _draw_stop(self, ui: Ui, row: Box, standing: Standing) -> None:
        if standing is self.here:
            ui.shape(row.inset(0, 2), theme.SELECTED)
        row = row.inset(10, 0)
        marker = row.cut_left(28, gap=12)
        above, below = marker.centred(2).rows(2)
        for half, end in ((above, self.standings[0]), (below, self.standings[-1])):
            if standing is not end:
                ui.fill(half, theme.LINE)
        playable = standing.scenario and standing.unlocked
        icon = "laurel" if standing.best else "flag" if playable else "lock" if standing.scenario else "alert"
        colour = theme.GOLD if standing.best else theme.PARCHMENT if playable else theme.FAINT
        ui.shape(marker.centred(height=28), theme.tinted(colour, 99))
        ui.icon(marker.centred(18, 18), icon, colour)
        status = row.cut_right(88, gap=8).centred(height=22)
        if standing.best:
            preset_badge(ui, status, standing.best)
        else:
            word = "Open" if playable else "Locked" if standing.scenario else "Unavailable"
            ui.text(status, word, theme.SMALL_STRONG, colour, "centre")
        name = standing.scenario.title if standing.scenario else standing.chapter.mission_id
        ui.text(row, name, theme.SUBHEADING, None if playable else theme.FAINT)


def _vista(match: Match, size: tuple[int, int]) -> pygame.Surface:
    """A band across the middle of the field that was won, fading out towards the bottom."""
    ground = match.view(None).ground
    whole = map_picture(ground, match.scenario.map.biome, (size[0], size[0]))
    band = whole.subsurface(pygame.Rect((0, 0), size).fit(whole.get_rect()).clip(whole.get_rect()))
    vista = pygame.transform.smoothscale(band, size).convert_alpha()
    pygame.surfarray.pixels_alpha(vista)[:] = 235 * np.clip(np.linspace(1.5, 0, size[1]), 0, 1) ** 1.5
    return vista
