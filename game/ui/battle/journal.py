"""The objectives, and a log of everything that has been said or announced."""

from itertools import groupby

import pygame

from game.match import Match
from game.mission import briefing
from game.mission.ending_text import skirmish_ways_to_lose
from game.mission.objective_text import ways_to_lose
from game.phrases import clock
from game.sim.units import TICKS_PER_SECOND
from game.ui import theme
from game.ui.battle.hud.news import Alert
from game.ui.battle.hud.speech import speaker_name
from game.ui.parts.labels import capitalised
from game.ui.shell.dialogs import dialog_frame
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

_MARGIN = 46
_TEXT = theme.BODY._replace(size=15)


class Journal(Screen):
    overlay = True

    def __init__(self, match: Match, alerts: list[Alert]) -> None:
        self.title, slot, script = match.scenario.title, match.human or 1, match.script
        listed, current = briefing.objectives(script, slot), briefing.current_objective(script, slot)
        self.objectives = listed if any(other.title == current.title for other in listed) else [current, *listed]
        if match.scenario.mission:
            self.losses = ways_to_lose(match.scenario)
        else:
            self.losses = skirmish_ways_to_lose(script)
        said = [
            (message.tick, ": ".join(filter(None, [speaker_name(match.scenario.rules, message), message.text])))
            for message in script.state.messages
        ]
        entries = sorted([*said, *((alert.tick, alert.text) for alert in alerts)], key=lambda entry: -entry[0])
        runs = (list(run) for _, run in groupby(entries, key=lambda entry: entry[1]))
        self.entries = [(tick, f"{text} (×{len(more) + 1})" if more else text) for (tick, text), *more in runs]

    def draw(self, ui: Ui) -> None:
        body, footer = dialog_frame(ui, self.title, 920, 400)
        objectives, log = body.columns(2, gap=28)
        ui.section(objectives.cut_top(26), "Objectives")
        ui.section(log.cut_top(26), "Message log")
        self._draw_objectives(ui, objectives)
        self._draw_log(ui, log)
        if ui.button(footer.cut_right(120), "Close", primary=True):
            self.back()

    def _draw_objectives(self, ui: Ui, body: Box) -> None:
        rows = []
        for objective in self.objectives:
            icon = "check" if objective.done else "star_empty" if objective.optional else "objective"
            lines = ["Optional" * objective.optional, objective.detail, capitalised(objective.progress)]
            rows.append((icon, objective.title, "\n".join(filter(None, lines))))
        if self.losses:
            rows.append(("skull", "The battle is lost on any of these", "\n".join(self.losses)))
        width = body.width - 32 - SCROLLBAR_WIDTH
        heights = [
            (ui.text_height(title, width, theme.STRONG), ui.text_height(remarks, width, theme.SMALL))
            for _, title, remarks in rows
        ]
        with ui.scrolling(body, "Objectives", sum(sum(pair) + 10 for pair in heights), focusable=True) as content:
            for (icon, title, remarks), (title_height, remarks_height) in zip(rows, heights, strict=True):
                row = content.cut_top(title_height + remarks_height, gap=10)
                ui.icon(row.cut_left(22, gap=10).cut_top(22), icon, theme.GOOD if icon == "check" else theme.GOLD)
                row.width = width
                ui.paragraph(row.cut_top(title_height), title, theme.STRONG)
                ui.paragraph(row, remarks, theme.SMALL)

    def _draw_log(self, ui: Ui, body: Box) -> None:
        if not self.entries:
            ui.text(body.cut_top(22), "Nothing yet.", theme.SMALL)
        width = body.width - _MARGIN - SCROLLBAR_WIDTH
        heights = [ui.text_height(text, width, _TEXT) for _, text in self.entries]
        with ui.scrolling(body, "Message log", sum(heights) + 6 * len(heights), focusable=True) as content:
            for (tick, text), height in zip(self.entries, heights, strict=True):
                row = content.cut_top(height, gap=6)
                ui.text(row.cut_left(_MARGIN).cut_top(_TEXT.line_height), clock(tick / TICKS_PER_SECOND), theme.SMALL)
                ui.paragraph(row.cut_left(width), text, _TEXT)

    def handle(self, event: pygame.Event) -> None:
        if self.app.keys.action(event) == "objectives":
            self.back()
        else:
            super().handle(event)
