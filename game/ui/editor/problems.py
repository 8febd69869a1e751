"""What `check` says of the work. A click goes to the place."""

from game.documents.errors import Problem
from game.editing.choices import title_of
from game.editing.places import address_of, is_a_repeat, without_the_repeat
from game.phrases import counted
from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.parts.labels import capitalised
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

MOST_LISTED = 200
_TEXT = theme.SMALL._replace(size=13, colour=theme.PARCHMENT)
_MARGIN, _BUTTON = 24, 26


def tally_of(problems: list[Problem]) -> str:
    errors = sum(problem.fatal for problem in problems)
    parts = [counted(count, noun) for count, noun in ((errors, "error"), (len(problems) - errors, "warning")) if count]
    return ", ".join(parts) or "No warnings"


def draw_problems(ui: Ui, box: Box, desk: Desk) -> None:
    problems, width = desk.problems[:MOST_LISTED], box.width - SCROLLBAR_WIDTH - _MARGIN - 6
    if not problems:
        row = box.inset(4).cut_top(40)
        ui.icon(row.cut_left(20, gap=8), "check" if desk.findings else "clock", theme.GOOD)
        ui.text(row, "It passes check --strict." if desk.findings else "Checking…", _TEXT)
        return
    texts = [_words(desk, problem) for problem in problems]
    heights = [
        ui.text_height(text, width, _TEXT) + 8 + _BUTTON * is_a_repeat(each)
        for text, each in zip(texts, problems, strict=True)
    ]
    with ui.scrolling(box, "Problems", sum(heights) + 3 * len(heights)) as content:
        for number, (problem, text, height) in enumerate(zip(problems, texts, heights, strict=True)):
            row = content.cut_top(height, gap=3)
            response = ui.control(row, text, id=f"problem/{number}", tooltip=problem.where or None)
            if row.bottom > box.y and row.y < box.bottom:
                ui.face(row, theme.ROW, response)
                ui.icon(Box(row.x + 5, row.y + 6, 14, 14), *_sign(problem))
                ui.paragraph(Box(row.x + _MARGIN, row.y + 4, width, height), text, _TEXT)
            if response.clicked:
                desk.go_to(problem)
            if is_a_repeat(problem) and ui.button(
                row.inset(4).cut_bottom(_BUTTON - 2).cut_right(150), "Keep only the last"
            ):
                desk.session.commit("Remove a duplicate key", without_the_repeat(problem, desk.work))


def draw_first_problem(ui: Ui, box: Box, desk: Desk) -> None:
    """On the map, while the list is not on show."""
    problem = desk.problems[0]
    icon, colour = _sign(problem)
    if not problem.fatal and not desk.chart.seats:
        if ui.button(box.cut_left(400), "Nobody is here yet. Place a camp with the Camp tool (C).", icon="info"):
            desk.take(tools.CAMP)
        return
    words = ui.shortened(_words(desk, problem), box.width - 44, _TEXT)
    box = box.cut_left(ui.text_width(words, _TEXT) + 42)
    response = ui.control(box, words, id="First problem", tooltip=_words(desk, problem))
    ui.face(box, theme.tinted(colour, 6)._replace(shadow=3), response)
    inside = box.inset(8, 0)
    ui.icon(inside.cut_left(16, gap=7), icon, colour)
    ui.text(inside, words, _TEXT)
    if response.clicked:
        desk.shows_problems = True
        desk.go_to(problem)


def _sign(problem: Problem) -> tuple[str, tuple[int, int, int]]:
    return ("closed", theme.BAD) if problem.fatal else ("alert", theme.WARNING)


def _words(desk: Desk, problem: Problem) -> str:
    """With the entry and the key that it is about, as the forms name them."""
    address = address_of(problem, desk.work)
    entries = [each for each in address.outwards[:-1] if isinstance(each.path[-1], int)][:1]
    named = [*entries, *([address] if address.path and address not in entries else [])]
    subject = ", ".join(title_of(desk.chart, each) for each in named)
    return f"{subject}: {problem.cause}" if subject and subject not in problem.cause else capitalised(problem.cause)
