"""`forces`: what a launch fields, or the four presets side by side."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import fill

from rich.text import Text

from game.cli.launching import chosen_launch, chosen_scenario
from game.cli.tables import MOST_STYLED_ROWS, console, preset_name, print_changed_rules
from game.cli.terminal import SUCCESS, print_json, tell
from game.difficulty import NORMAL
from game.match import Match
from game.playtest.compare import Cell, Comparison, Row, Section, compare_launches, compare_presets, times
from game.storage.log import start_log
from game.storage.outputs import Output
from game.storage.png import is_signed, png_of

LABEL_WIDTH, COLUMN_WIDTH, WIDTH = 19, 12, 79
GAP_LABELS = {
    "exempt": "exempt",
    "rounding": "before rounding",
    "clamp": "×8 clamp",
    "floor": "×0.1 clamp",
    "cap": "over the cap",
    "ground": "no ground",
    "last of a kind": "last of a kind",
}
SIGNATURE = "Muster: a deployment"
TO_COME = (
    "Waves, events and risings are rounded role by role. They have yet to come, so each shows what would arrive "
    "if it came alone onto the starting field."
)


def forces(options: Namespace) -> int:
    picture = options.png and _picture_output(options.png)
    if picture:
        picture.check()
    scenario, ground = chosen_scenario(options)
    launch = chosen_launch(scenario, options, stand_in=True)
    start_log()
    if options.png or not options.json:
        if options.difficulty or options.seat or options.json:
            preset = NORMAL if scenario.tutorial else options.difficulty or NORMAL
            comparison = compare_launches(scenario, {preset: launch}, ground)
        else:
            comparison = compare_presets(scenario, launch, ground)
        if picture:
            _draw(comparison, picture)
    if options.json:
        print_json(Match.start(scenario, launch, ground).report())
        return SUCCESS
    print_changed_rules(scenario.rules)
    if sum(len(section.rows) for section in comparison.sections) > MOST_STYLED_ROWS:
        print("\n".join(line.plain for line in _lines(comparison)))
    else:
        console().print(Text("\n").join(_lines(comparison)), soft_wrap=True)
    return SUCCESS


def _picture_output(path: Path) -> Output:
    return Output(path, "a picture that this command drew", lambda data: is_signed(data, SIGNATURE))


def _draw(comparison: Comparison, output: Output) -> None:
    import pygame

    from game.render.deployment.sheet import deployment_sheet

    picture = deployment_sheet(comparison)
    output.write(png_of(pygame.image.tobytes(picture, "RGB"), picture.size, signature=SIGNATURE))
    tell(f"Drew {output.path}")


def _lines(comparison: Comparison) -> Iterator[Text]:
    """Laid out by hand, because a force's description runs across the columns."""
    single = len(comparison.presets) == 1
    headings = [*map(Text, ("Multiplier", "Asked", "Arrived"))] if single else [*map(preset_name, comparison.presets)]
    yield Text(comparison.scenario.title, "bold")
    for section in comparison.sections:
        yield Text()
        yield Text(fill(_section_title(comparison, section), WIDTH), "bold")
        yield _line("", [Text("Written"), *headings], "underline")
        for row in section.rows:
            yield from _row(row, single, bool(section.exempt))
    if any(cell.arrived is None for section in comparison.sections for row in section.rows for cell in row.cells):
        yield Text(f"\n{fill(TO_COME, WIDTH)}", "dim")


def _section_title(comparison: Comparison, section: Section) -> str:
    if section.exempt:
        return f"{section.title} (exempt: {section.exempt})"
    if len(comparison.presets) > 1:
        return section.title
    plan = comparison.deployments[0].plan
    seat = plan.seat(section.owner)
    return f"{section.title} ({((seat and seat.preset) or plan.baseline).name})"


def _row(row: Row, single: bool, seat_exempt: bool) -> Iterator[Text]:
    name, _, label = row.title.partition(": ")
    cells = _in_full(row.cells[0]) if single else map(_in_short, row.cells)
    yield _line(name, [Text(str(row.written)), *cells])
    factors = ", ".join(f"{name} {times(factor)}" for name, factor in row.factors.items())
    for about in filter(None, ("; ".join(filter(None, (label, row.detail, factors))), row.when)):
        yield Text(fill(about, WIDTH, initial_indent="  ", subsequent_indent="  "), "dim")
    for cause, words in GAP_LABELS.items():
        figures = [next((gap.figure for gap in cell.gaps if gap.cause == cause), "") for cell in row.cells]
        if any(figures) and not (seat_exempt and cause == "exempt"):
            under_asked = cause in ("exempt", "rounding", "clamp", "floor")
            columns = figures if not single else ["", *figures] if under_asked else ["", "", *figures]
            style = "yellow" if cause in ("cap", "ground", "clamp") else "dim"
            yield _line(f"  {words}", map(Text, ["", *columns]), style)


def _line(label: str, cells: Iterable[Text], style: str = "") -> Text:
    line = Text(label.ljust(LABEL_WIDTH), style)
    for cell in cells:
        line.append(" " * max(COLUMN_WIDTH - len(cell), 1)).append(cell)
    line.rstrip()
    return line


def _in_full(cell: Cell) -> list[Text]:
    arrived = f"{cell.expected} due" if cell.arrived is None else str(cell.arrived)
    return [Text(times(cell.multiplier), "dim"), Text(str(cell.asked)), Text(arrived, _weight(cell))]


def _in_short(cell: Cell) -> Text:
    if cell.expected != cell.asked:
        return Text(f"{cell.expected} of {cell.asked}", _weight(cell))
    factor = f"({times(cell.multiplier)}) " if cell.multiplier != 1 else ""
    return Text.assemble((factor, "dim"), (str(cell.asked), "bold"))


def _weight(cell: Cell) -> str:
    return "bold yellow" if cell.short else "bold"
