"""The panel on which a measurement is asked for."""

from dataclasses import replace

from game.bots import BOTS, SUMMARIES, Bot
from game.phrases import counted
from game.ui import theme
from game.ui.measure.bench import Bench
from game.ui.measure.question import KINDS, SEEDS, Question, Subject
from game.ui.widgets import Box, Ui

KIND_NAMES = {"ladder": "Ladder", "sweep": "Breaking point"}
_PURPOSES = {
    "ladder": "How often does each bot win on each preset? All play the same seeds.",
    "sweep": "How much can the enemy be given before the bot wins only half its matches?",
}
_OF_A_NUMBER = "At what value of one number does the bot win only half its matches?"
_SUMMARY = theme.SMALL._replace(size=13)
_LEAST_BOT_HEIGHT, _MOST_BOT_HEIGHT = 66, 78


def draw_choices(ui: Ui, box: Box, bench: Bench, subject: Subject) -> None:
    """Cut from the top of the box."""
    names = [KIND_NAMES[kind] for kind in KINDS]
    bench.kind = kind = KINDS[ui.tabs(box.cut_top(38, gap=8), names, KINDS.index(bench.kind), id="Kind")]
    question, shown = bench.questions[kind], bench.shown(subject)
    ui.paragraph(box.cut_top(40, gap=6), _OF_A_NUMBER if question.vary else _PURPOSES[kind], theme.SMALL)
    locked = "Stop the measuring first." if shown and shown.running else None
    if shown and locked:
        question = shown.question

    ui.section(box.cut_top(22, gap=2), "Bots" if kind == "ladder" else "Bot")
    height = min(max((box.height - 140) / len(BOTS), _LEAST_BOT_HEIGHT), _MOST_BOT_HEIGHT)
    for bot in BOTS:
        if _bot_card(ui, box.cut_top(height - 4, gap=4), bot, bot in question.bots, locked):
            question = replace(question, bots=_with_picked(question, bot))

    box.cut_top(4)
    ui.section(box.cut_top(22, gap=2), "Seeds")
    for cell, seeds in zip(box.cut_top(34, gap=10).columns(len(SEEDS[kind]), gap=5), SEEDS[kind], strict=True):
        chosen, hint = seeds == question.seeds, "More seeds take longer, and leave less to chance."
        icon = "check" if chosen else None
        if ui.button(cell, str(seeds), selected=chosen, icon=icon, disabled=locked, tooltip=hint, id=f"seeds/{seeds}"):
            question = replace(question, seeds=seeds)
    bench.questions[kind] = question

    row = box.cut_top(22)
    ui.icon(row.cut_left(16, gap=7), "clock", theme.GOLD)
    ui.text(
        row, f"{question.matches} matches, {waiting_time(question.matches * bench.pace(subject))}", theme.SMALL_STRONG
    )
    ui.text(box.cut_top(18, gap=10).inset(23, 0), "Less if they were played before.", _SUMMARY)


def waiting_time(seconds: float) -> str:
    return "under a minute" if seconds < 50 else f"about {counted(max(round(seconds / 60), 1), 'minute')}"


def _with_picked(question: Question, picked: Bot) -> tuple[Bot, ...]:
    """A ladder's last bot stays."""
    if question.kind == "sweep":
        return (picked,)
    return tuple(bot for bot in BOTS if (bot in question.bots) != (bot == picked)) or question.bots


def _bot_card(ui: Ui, card: Box, bot: Bot, chosen: bool, locked: str | None) -> bool:
    response = ui.control(card, bot.capitalize(), disabled=locked)
    ui.face(card, theme.SELECTED if chosen else theme.ROW, response, None if chosen else locked)
    inside = card.inset(9, 0).centred(height=58)
    mark = inside.cut_left(18, gap=9).centred(18, 18)
    ui.shape(mark, theme.flat(theme.GOLD, 99) if chosen else theme.outline(theme.FAINT, 99))
    if chosen:
        ui.icon(mark.inset(3), "check", theme.INK)
    ui.text(inside.cut_top(22), bot.capitalize(), theme.SUBHEADING._replace(size=17), None if chosen else theme.MUTED)
    ui.paragraph(inside, SUMMARIES[bot], _SUMMARY)
    return response.clicked
