"""`forces`: what a launch fields, or the four presets side by side."""

from argparse import Namespace
from pathlib import Path

from rich.table import Table
from rich.text import Text

from game.cli.launching import chosen_launch, chosen_scenario
from game.cli.tables import console, preset_name, table
from game.cli.terminal import SUCCESS, print_json, tell
from game.difficulty import NORMAL
from game.match import Match
from game.playtest.compare import Cell, Comparison, Row, compare_launches, compare_presets, times
from game.storage.log import start_log
from game.terrain.shaping import build_ground

LEGEND = (
    "Waves and risings have yet to come: each shows what would arrive if it came alone onto the starting field. "
    "Commanders and buildings never scale."
)


def forces(options: Namespace) -> int:
    scenario = chosen_scenario(options)
    launch = chosen_launch(scenario, options, stand_in=True)
    start_log()
    ground = build_ground(scenario)
    side_by_side = not (options.difficulty or options.seat or options.json)
    if side_by_side:
        comparison = compare_presets(scenario, launch, ground)
    elif options.png or not options.json:
        preset = NORMAL if scenario.tutorial else options.difficulty or NORMAL
        comparison = compare_launches(scenario, {preset: launch}, ground)
    if options.png:
        _draw(comparison, options.png)
    if options.json:
        print_json(Match.start(scenario, launch, ground).report())
    else:
        console().print(Text(scenario.title, "bold"), _table(comparison), "", sep="\n")
        console().print(LEGEND, style="dim")
    return SUCCESS


def _draw(comparison: Comparison, path: Path) -> None:
    import pygame

    from game.render.deployment_sheet import deployment_sheet

    picture = deployment_sheet(comparison)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pygame.image.save(picture, file, "png")
    tell(f"Drew {path}")


def _table(comparison: Comparison) -> Table:
    single = len(comparison.presets) == 1
    columns = ["Preset", "Asked", "Arrived", "Why"] if single else [*map(preset_name, comparison.presets)]
    made = table([""], ["Written", *columns])
    made.columns[0].max_width = 44
    for column in made.columns[1:]:
        column.min_width = 7
    seats = {seat.id: seat for seat in comparison.deployments[0].plan.seats}
    for section in comparison.sections:
        title = Text(section.title, "bold")
        if section.exempt:
            title.append(f"\nexempt: {section.exempt}", "not bold dim")
        seat = seats.get(section.owner)
        preset = seat.preset if seat else comparison.deployments[0].plan.baseline
        made.add_row(title, "", preset_name(preset) if single and preset else "")
        for row in section.rows:
            cells = _in_full(row.cells[0]) if single else [_in_short(cell, bool(section.exempt)) for cell in row.cells]
            made.add_row(_label(row), str(row.written), *cells)
        made.add_section()
    return made


def _label(row: Row) -> Text:
    factors = ", ".join(f"{name} {times(factor)}" for name, factor in row.factors.items())
    return Text("\n").join([Text(row.title), *(Text(line, "dim") for line in (row.detail, factors) if line)])


def _in_full(cell: Cell) -> list[str | Text]:
    arrived = f"({cell.expected})" if cell.arrived is None else str(cell.arrived)
    reasons = Text("\n".join(gap.words for gap in cell.gaps), "yellow" if cell.short else "dim")
    return [times(cell.multiplier), str(cell.asked), arrived, reasons]


def _in_short(cell: Cell, seat_exempt: bool) -> Text:
    count = f"{cell.expected} of {cell.asked}" if cell.expected != cell.asked else str(cell.asked)
    text = Text.assemble((f"{times(cell.multiplier)} " if cell.multiplier != 1 else "", "dim"))
    text.append(count, "bold yellow" if cell.short else "bold")
    for gap in cell.gaps:
        if not (seat_exempt and gap.cause == "exempt"):
            text.append(f"\n{gap.words}", "yellow" if gap.cause in ("cap", "ground") else "dim")
    return text
