"""The fight at which the battle turned, or any other that is picked: when, where, who lost what, and why."""

from game.chronicle.record import Chronicle, Fight
from game.chronicle.telling import story_of, type_name, verdict, whereabouts
from game.chronicle.turning import turning_of
from game.match import Match
from game.phrases import counted
from game.ui import theme
from game.ui.parts.moments import Moment, moment_of, time_of
from game.ui.parts.seats import owner_mark
from game.ui.result.fight_map import FightMap
from game.ui.result.strength_strip import LEAST_HEIGHT, StrengthStrip
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

_WHY = theme.BODY._replace(size=15.5)
_LOSSES = theme.SMALL._replace(size=13.5)
_INDENT = 28


class Account:
    def __init__(self, match: Match, chronicle: Chronicle) -> None:
        self._match, self.turning = match, turning_of(match, chronicle)
        self.fights, self.verdict = self.turning.fights, verdict(match, chronicle, self.turning)
        self.chosen = next((at for at, fight in enumerate(self.fights) if fight is self.turning.fight), 0)
        self.map, self._strength = FightMap(match, self.turning), StrengthStrip(match)

    def draw(self, ui: Ui, box: Box) -> Moment | None:
        """Returns a moment to watch."""
        height = ui.text_height(self.verdict, box.width, theme.SUBHEADING)
        ui.paragraph(box.cut_top(height, gap=10), self.verdict, theme.SUBHEADING, theme.GOLD)
        self._draw_pictures(ui, box.cut_left(min(box.width * 0.44, box.height), gap=14))
        if not self.fights:
            ui.paragraph(box, "There is no fight to tell of.", theme.BODY, theme.MUTED)
            return None
        fight, buttons = self.fights[self.chosen], box.cut_bottom(36, gap=8)
        ui.section(box.cut_top(16, gap=2), self._caption(fight))
        heading = f"{time_of(fight.joined)} to {time_of(fight.end)}, {whereabouts(self._match, *fight.place)}"
        ui.text(box.cut_top(24, gap=4), heading, theme.STRONG)
        self._draw_story(ui, box, fight)
        return self._draw_buttons(ui, buttons, moment_of(self._match, fight))

    def _draw_pictures(self, ui: Ui, column: Box) -> None:
        field = self._match.scenario.map
        height = min(column.width * field.height / field.width, column.height - LEAST_HEIGHT - 28)
        self.chosen = self.map.draw(ui, column.cut_top(height, gap=10), self.chosen)
        self._strength.draw(
            ui, column.cut_top(min(column.height, 190)), self.fights[self.chosen] if self.fights else None
        )

    def _caption(self, fight: Fight) -> str:
        count = f"{self.chosen + 1} of {len(self.fights)}"
        if len(self.fights) == 1:
            return "The deciding fight" if self.turning.deciding_fight else "The only fight"
        if fight is not self.turning.fight:
            return f"Fight {count}"
        return f"The {'deciding' if self.turning.deciding_fight else 'heaviest'} fight, {count}"

    def _draw_story(self, ui: Ui, box: Box, fight: Fight) -> None:
        story, width = story_of(self._match, fight, self.turning), box.width - SCROLLBAR_WIDTH
        slots = sorted(fight.parts, key=lambda slot: (slot not in self.turning.own, -fight.parts[slot].toll))
        losses = {slot: self._losses(ui, fight, slot, width - _INDENT) for slot in slots}
        why_height = ui.text_height(story.why, width, _WHY)
        lesson_height = ui.text_height(story.lesson, width - _INDENT, _LOSSES) + 10 if story.lesson else 0
        heights = [len(lines) * _LOSSES.line_height for lines in losses.values()]
        whole = why_height + 8 + lesson_height + sum(heights) + 28 * len(heights)
        with ui.scrolling(box, f"Fight {self.chosen + 1}", whole, focusable=True) as page:
            page.width = width
            ui.paragraph(page.cut_top(why_height, gap=8), story.why, _WHY)
            if story.lesson:
                row = page.cut_top(lesson_height)
                ui.icon(row.cut_left(20, gap=_INDENT - 20).cut_top(19).inset(1), "info", theme.GOLD)
                ui.paragraph(row, story.lesson, _LOSSES, theme.GOLD)
            for (slot, lines), height in zip(losses.items(), heights, strict=True):
                self._draw_owner(ui, page.cut_top(22), fight, slot)
                row = page.cut_top(height, gap=6)
                row.cut_left(_INDENT)
                for line in lines:
                    ui.text(row.cut_top(_LOSSES.line_height), line, _LOSSES)

    def _losses(self, ui: Ui, fight: Fight, slot: int, width: float) -> list[str]:
        """In lines, none of which parts a type from its count."""
        rules = self._match.scenario.rules
        lines: list[str] = []
        for kind, count in fight.lost([slot]).most_common():
            loss = type_name(rules, kind) + f" ×{count}" * (count > 1 or not rules.is_commander(kind))
            if lines and ui.text_width(longer := f"{lines[-1]}  ·  {loss}", _LOSSES) <= width:
                lines[-1] = longer
            else:
                lines.append(loss)
        return lines

    def _draw_owner(self, ui: Ui, row: Box, fight: Fight, slot: int) -> None:
        owner_mark(ui, row.cut_left(20, gap=_INDENT - 20).centred(height=20), self._match, slot)
        lost = fight.lost([slot]).total()
        words = f"lost {counted(lost, 'squad')}" if lost else "lost none"
        name = row.cut_left(min(ui.text_width(self._match.names[slot], theme.SMALL_STRONG), row.width - 110), gap=4)
        ui.text(name, self._match.names[slot], theme.SMALL_STRONG)
        ui.text(row, words, theme.SMALL, theme.PARCHMENT)

    def _draw_buttons(self, ui: Ui, row: Box, moment: Moment) -> Moment | None:
        watch = row.cut_left(min(row.width - 84, 220), gap=8)
        advice = "The replay, from a few seconds before this fight, with the camera on it."
        label = f"Watch from {time_of(moment.cue)}"
        watched = ui.button(watch, label, icon="replay", selected=True, tooltip=advice, id="Watch the fight")
        steps = row.cut_right(76).columns(2, gap=4)
        for box, icon, name, step in zip(steps, ("left", "right"), ("Earlier", "Later"), (-1, 1), strict=True):
            none = None if 0 <= self.chosen + step < len(self.fights) else f"There is no {name.lower()} fight."
            if ui.icon_button(box, f"chevron_{icon}", f"{name} fight", disabled=none):
                self.chosen += step
        return moment if watched else None
