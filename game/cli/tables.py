"""Tables for people. Nothing in them is read as markup, and all fit 80 columns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from game.difficulty import Preset
from game.rules.hints import describe_changes
from game.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from rich.progress import Progress

MOST_STYLED_ROWS = 500
_COLOURS = ("green", "blue", "yellow", "red")


def console(*, stderr: bool = False) -> Console:
    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def preset_name(preset: Preset) -> Text:
    return Text(preset.name, f"bold {_COLOURS[preset.rank]}")


def long_table(labels: Sequence[str], figures: Sequence[str], rows: Sequence[Sequence[str]]) -> Table | Segments:
    """As `table`, but thousands of rows are set plainly, since measuring each cell would take many seconds."""
    if len(rows) <= MOST_STYLED_ROWS:
        made = table(labels, figures)
        for row in rows:
            made.add_row(*row)
        return made
    lines = [[*labels, *figures], *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    layout = "  ".join(f"{{:{'<' if at < len(labels) else '>'}{width}}}" for at, width in enumerate(widths))
    return Segments([Segment(layout.format(*line).rstrip() + "\n") for line in lines])


def table(labels: Sequence[str | Text], figures: Sequence[str | Text] = ()) -> Table:
    """The columns of `labels` are set left and those of `figures` right. A long cell folds, and is never cut."""
    made = Table(box=box.HORIZONTALS, pad_edge=False, show_edge=False, collapse_padding=True, border_style="dim")
    for heading in labels:
        made.add_column(heading, overflow="fold")
    for heading in figures:
        made.add_column(heading, justify="right", overflow="fold")
    return made


def progress_bar(unit: str) -> "Progress":
    """Shown on a terminal only, and gone when done."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    errors = console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), unit, TimeRemainingColumn())
    return Progress(
        *columns,
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
        redirect_stdout=False,
        refresh_per_second=4,
    )


def print_changed_rules(rules: Ruleset) -> None:
    if changes := describe_changes(rules):
        console().print(
            Text("Changed rules", "bold yellow"), *(Text(f"  {change}") for change in changes), "", sep="\n"
        )
