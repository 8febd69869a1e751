"""A card beside the pointer: what the squad under it is, what bears on it and why, and how the selection would fare."""

from functools import partial
from typing import NamedTuple

from game.content.colours import Colour
from game.rules.battle_tuning import FULL_MORALE
from game.sim.state import NOBODY
from game.sim.table import Rows
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.prospects import prospects
from game.ui.battle.hud.squad_state import influences
from game.ui.parts.labels import legible
from game.ui.theme import TextStyle
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

WIDTH, PADDING, ICON = 270, 8, 20
LOOKS_EVERY = 5
MOST_INFLUENCES, MOST_REASONS = 2, 3
_DETAIL = theme.SMALL._replace(size=13)


class Row(NamedTuple):
    text: str
    style: TextStyle
    colour: Colour | None = None
    icon: str = ""


class SquadCard:
    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._of: tuple[object, ...] = ()
        self.rows: list[Row] = []

    def draw(self, ui: Ui, troop: int | None) -> None:
        stage, selection = self._commands.stage, self._commands.selection
        now = stage.match.tick if stage.pace.paused else stage.match.tick // LOOKS_EVERY
        if (troop, now, selection.changes) != self._of:
            self._of = troop, now, selection.changes
            self.rows = [] if troop is None else card_rows(stage, troop, selection.own_rows)
        if self.rows and ui.painting:
            ui.keep("squad card", ui.bounds, partial(_draw_rows, self.rows), self.rows)


def card_rows(stage: Stage, troop: int, selected: Rows) -> list[Row]:
    """`selected` are the player's own rows. A friend with nothing to explain gets no card."""
    view = stage.view
    if (row := view.row_of(troop)) == NOBODY:
        return []
    troops, rows = view.troops, []
    bearing = [each for each in influences(view, row, stage.picture.struck_on(troop)) if each.name != "Led"]
    hostile = bool(len(selected)) and troops.side[row] != troops.side[selected[0]]
    if hostile and (chances := prospects(view, selected, row)):
        rows += [Row(chances.verdict, theme.STRONG, chances.colour), Row(chances.against, _DETAIL)]
        rows += [
            Row(reason, _DETAIL, theme.GOOD if good else theme.WARNING, "plus" if good else "minus")
            for good, reason in chances.reasons[:MOST_REASONS]
        ]
    elif not bearing and view.side == troops.side[row]:
        return []
    owner, kind = int(troops.owner[row]), view.rules.troop_types[troops.kind[row]]
    state = f"Strength {troops.health[row] / troops.max_health[row]:.0%}"
    state += f", morale {max(troops.morale[row], 0) / FULL_MORALE:.0%}" * bool(kind.nerve)
    state += f", rank {troops.rank[row]}" * bool(troops.rank[row])
    name = f"{kind.name}, {stage.match.names[owner]}"
    rows += [Row(name, theme.SMALL_STRONG, legible(view.owners[owner].colour)), Row(state, _DETAIL)]
    return rows + [
        Row(f"{each.name}. {each.why}", _DETAIL, each.colour, each.icon) for each in bearing[:MOST_INFLUENCES]
    ]


def _draw_rows(rows: list[Row], ui: Ui, window: Box) -> None:
    """Below the pointer's label, or above the pointer in the lower half of the window. It takes no clicks."""
    width = min(max(ui.text_width(row.text, row.style) + ICON * bool(row.icon) for row in rows), WIDTH)
    heights = [ui.text_height(row.text, width - ICON * bool(row.icon), row.style) for row in rows]
    (x, y), size = ui.pointer, (width + 2 * PADDING, sum(heights) + PADDING)
    left = x + 30 if x + 30 + size[0] < window.right else x - 30 - size[0]
    box = Box(left, y + 46 if y < window.centre[1] else y - 14 - size[1], *size)
    ui.shape(box, theme.flat(theme.INK, 7, 0.88))
    inside = box.inset(PADDING, PADDING / 2)
    for row, height in zip(rows, heights, strict=True):
        line = inside.cut_top(height)
        if row.icon:
            ui.icon(line.cut_left(ICON).cut_top(row.style.line_height).cut_left(14), row.icon, row.colour)
        ui.paragraph(line, row.text, row.style, theme.PARCHMENT if row.icon else row.colour)
