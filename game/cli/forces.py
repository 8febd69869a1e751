"""`forces`: what a launch fields, or the four presets side by side."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from textwrap import fill

from rich.text import Text

from game.cli.launching import chosen_launch, chosen_scenario
from game.cli.tables import console, preset_name
from game.cli.terminal import SUCCESS, print_json, tell
from game.difficulty import NORMAL
from game.match import Match
from game.playtest.compare import Cell, Comparison, Row, Section, compare_launches, compare_presets, times
from game.storage.log import start_log
from game.terrain.shaping import build_ground

LABEL_WIDTH, COLUMN_WIDTH, WIDTH = 19, 12, 79
GAP_LABELS = {
    "exempt": "exempt",
    "rounding": "before rounding",
    "cap": "over the cap",
    "ground": "no ground",
    "last of a kind": "last of a kind",
}
TO_COME = (
    "Waves and risings are rounded role by role. They have yet to come, so each shows what would arrive if it "
    "came alone onto the starting field."
)


def forces(options: Namespace) -> int:
    scenario = chosen_scenario(options)
    launch = chosen_launch(scenario, options, stand_in=True)
    start_log()
    ground = build_ground(scenario)
    if options.png or not options.json:
        if options.difficulty or options.seat or options.json:
            preset = NORMAL if scenario.tutorial else options.difficulty or NORMAL
            comparison = compare_launches(scenario, {preset: launch}, ground)
        else:
            comparison = compare_presets(scenario, launch, ground)
        if options.png:
            _draw(comparison, options.png)
    if options.json:
        print_json(Match.start(scenario, launch, ground).report())
    else:
        console().print(Text("\n").join(_lines(comparison)), soft_wrap=True)
    return SUCCESS


def _draw(comparison: Comparison, path: Path) -> None:
    import pygame

    from game.render.deployment_sheet import deployment_sheet

    picture = deployment_sheet(comparison)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pygame.image.save(picture, file, "png")
    tell(f"Drew {path}")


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
    if about := "; ".join(filter(None, (label, row.detail, factors))):
        yield Text(fill(about, WIDTH, initial_indent="  ", subsequent_indent="  "), "dim")
    for cause, words in GAP_LABELS.items():
        figures = [next((gap.figure for gap in cell.gaps if gap.cause == cause), "") for cell in row.cells]
        if any(figures) and not (seat_exempt and cause == "exempt"):
            under_asked = cause in ("exempt", "rounding")
            columns = figures if not single else ["", *figures] if under_asked else ["", "", *figures]
            style = "yellow" if cause in ("cap", "ground") else "dim"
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
