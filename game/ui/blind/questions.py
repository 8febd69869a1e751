"""The questions after a battle."""

from game.difficulty import Preset, effect_label
from game.kits.answers import LONGEST_COMMENT, SCALES, UNSURE, Answers, guesses
from game.kits.kit import Battle
from game.kits.sitting import Sitting
from game.ui import theme
from game.ui.blind.page import OPTION_GAP, Page, draw_ending, draw_letter, one_of
from game.ui.parts.presets import preset_tooltip
from game.ui.shell.dialogs import telling_failure
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_QUESTION_WIDTH, _ROW, _GAP = 216, 42, 16
_ASIDE = 20
_GUESSES_A_ROW = 6
_ECHO_LINES = 3
_CAPTION = theme.SMALL._replace(size=12)


class Questions(Page):
    def __init__(self, screen: Screen, sitting: Sitting, battle: Battle) -> None:
        self._screen, self._sitting, self._battle = screen, sitting, battle
        self._fought = sitting.progress.fought[-1]
        self._given = self._fought.answers.model_dump()
        offered = guesses(sitting.kit)
        self._hints = {preset.id: preset_tooltip(preset) for preset in offered}
        self._guesses = [*((preset.id, preset.name) for preset in offered), (UNSURE, "Can't tell")]
        self._effects = {preset.id: _effect_of(preset) for preset in offered}
        self._last = battle == sitting.battles[-1]

    def keep(self) -> None:
        if self._sitting.unanswered and (draft := Answers(**self._given)) != self._sitting.progress.fought[-1].answers:
            self._sitting.answer(draft, final=False)

    def draw(self, ui: Ui, body: Box, footer: Box) -> None:
        inside = ui.panel(body, padding=22)
        heading = inside.cut_top(48, gap=6)
        draw_letter(ui, heading.cut_left(48, gap=14), self._battle.letter)
        heading.cut_left(ui.text(heading, f"How was {self._battle.alias}?", theme.HEADING), gap=24)
        draw_ending(ui, heading, self._fought, theme.STRONG)
        ui.rule(inside.cut_top(16, gap=8))
        rows = len(SCALES) + -(-len(self._guesses) // _GUESSES_A_ROW) + 1
        height = rows * (_ROW + _GAP) + (rows - len(SCALES) - 1) * _ASIDE + _ECHO_LINES * theme.SMALL.line_height
        gap = _GAP + min(max(inside.height - height, 0) / rows, _GAP + 4)
        with ui.scrolling(inside, f"Questions {self._battle.letter}", height) as column:
            self._draw_questions(ui, column, gap)
        answers = Answers(**self._given)
        obstacle = None if answers.complete else "Answer all but the comment, which is optional."
        label = "See what they were" if self._last else "On to the next"
        if ui.button(footer.cut_right(230, gap=14), label, primary=True, disabled=obstacle, id="Answered"):
            with telling_failure(self._screen, "Your answers were not kept"):
                self._sitting.answer(answers, final=True)
        ui.text(footer, obstacle or "", theme.SMALL, align="right")

    def _draw_questions(self, ui: Ui, column: Box, gap: float) -> None:
        def asking(question: str, gap: float = gap) -> Box:
            row = column.cut_top(_ROW, gap)
            ui.text(row.cut_left(_QUESTION_WIDTH), question, theme.STRONG)
            return row

        given = self._given
        for name, scale in SCALES.items():
            given[name] = one_of(ui, asking(scale.question), name, dict(enumerate(scale.steps, 1)), given[name])
        for first in range(0, len(self._guesses), _GUESSES_A_ROW):
            row, some = (
                asking("" if first else "Which preset was it?", 2),
                self._guesses[first : first + _GUESSES_A_ROW],
            )
            row.width = (row.width + OPTION_GAP) * len(some) / min(len(self._guesses), _GUESSES_A_ROW) - OPTION_GAP
            given["guess"] = one_of(ui, row, "guess", dict(some), given["guess"], self._hints)
            captions = column.cut_top(_ASIDE, gap - _GAP / 2)
            captions.x, captions.width = row.x, row.width
            for (guess, _), cell in zip(some, captions.columns(len(some), gap=OPTION_GAP), strict=True):
                ui.text(cell, self._effects.get(guess, ""), _CAPTION, align="centre")
        field = asking("Anything to add?", 6)
        given["comment"] = ui.text_field(
            field,
            "Comment",
            given["comment"],
            placeholder="What went well or badly, or what surprised you",
            max_length=LONGEST_COMMENT,
            id=f"comment/{self._battle.letter}",
        )
        if ui.text_width(given["comment"]) > field.width - 20:  # the field shows only the end of a long one
            column.cut_left(_QUESTION_WIDTH)
            ui.paragraph(column, given["comment"], theme.SMALL)


def _effect_of(preset: Preset) -> str:
    """A tester may never have seen the presets' cards."""
    multipliers = sorted({preset.resources, preset.troops, preset.waves})
    if multipliers == [1]:
        return "Enemy as written"
    return "Enemy " + " to ".join(map(effect_label, dict.fromkeys((multipliers[0], multipliers[-1]))))
