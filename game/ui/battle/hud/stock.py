"""The top bar's stock and troops, and the account behind each."""

from functools import partial

import numpy as np

from game.phrases import counted
from game.rules.stock import RESOURCES
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.harvest import Harvest, gatherers
from game.ui.parts.labels import compact, legible
from game.ui.widgets import Box, Tooltip, Ui
from game.ui.widgets.records import Hint

_CELL, _NARROW_CELL, _TROOPS = 92, 66, 110
_GATHERING = {
    "wood": "Builders cut it from trees.",
    "stone": "Builders break it from boulders.",
    "iron": "Builders dig it from ore.",
}


def draw_stock(ui: Ui, row: Box, commands: Commands, harvest: Harvest) -> None:
    """In a narrow window, what builders bring in is left to the tooltip."""
    view, slot = commands.view, commands.slot
    roomy = row.width >= len(RESOURCES) * (_CELL + 4) + _TROOPS
    widths = [_CELL if roomy or name not in _GATHERING else _NARROW_CELL for name in RESOURCES]
    gap = min(max((row.width - sum(widths) - _TROOPS) / len(widths), 4), 18)
    per_minute = (view.income(slot)[0] * 60 // 100).tolist()
    for name, width, amount, earned in zip(RESOURCES, widths, view.stock(slot).tolist(), per_minute, strict=True):
        income = earned + harvest.brought_in(view, name) if width == _CELL else 0
        draw = partial(_draw_resource, name, amount, income, partial(_account, commands, harvest, name))
        ui.keep(name, row.cut_left(width, gap), draw, (amount, income))
    troops = view.troop_count(slot), view.committed_troops(slot)
    ui.keep("troops", row.cut_left(_TROOPS), partial(_draw_troops, commands, *troops), troops)


def _draw_resource(name: str, amount: int, income: int, account: Hint, ui: Ui, cell: Box) -> None:
    ui.hint(cell, account)
    ui.icon(cell.cut_left(22, gap=4), name)
    cell.cut_left(ui.text(cell, compact(amount), theme.STRONG), gap=3)
    if income:
        ui.text(cell.moved(0, 1), f"+{compact(income)}", theme.CAPTION, theme.GOOD)


def _draw_troops(commands: Commands, living: int, committed: int, ui: Ui, cell: Box) -> None:
    cap = commands.view.cap
    ui.hint(
        cell, Tooltip("Troops", [f"{living} in the field and {committed - living} being recruited. The cap is {cap}."])
    )
    ui.icon(cell.cut_left(22, gap=4), "troops", legible(commands.owner.colour))
    ui.text(cell, f"{living} / {compact(cap)}", theme.STRONG, theme.WARNING if committed >= cap else None)


def _account(commands: Commands, harvest: Harvest, name: str) -> Tooltip:
    view, slot, index = commands.view, commands.slot, RESOURCES.index(name)
    earned = int(view.income(slot)[0][index]) * 60 // 100
    lines = [f"Income: {earned} a minute."] * bool(earned or name not in _GATHERING)
    if name in _GATHERING:
        workers = np.count_nonzero(view.sources.resource[view.troops.subject[gatherers(view, slot)]] == index)
        idle = len(commands.selection.idle_builders())
        lines += [
            f"Workers: {counted(int(workers), 'builder')}." + f" {idle} idle." * bool(idle),
            f"Gathered: {harvest.brought_in(view, name)} in the last {harvest.span(view.tick)}.",
            _GATHERING[name],
        ]
    return Tooltip(f"{name.title()}: {view.stock(slot)[index]:,}", [*lines, *_earners(view, slot, name)])


def _earners(view: View, slot: int, name: str) -> list[str]:
    tuning, lines = view.tuning, []
    for kind in view.rules.building_types:
        if rate := getattr(kind.income, name):
            limit = f", up to {kind.most_per_barracks} a camp" * bool(kind.most_per_barracks)
            lines.append(
                f"{kind.name}: {rate * 60:g} a minute each{limit}. You have {view.town.counts[slot, kind.index]}."
            )
    if name != "gold":
        return lines
    upkeep = (
        f"Upkeep takes {view.income(slot)[1] * 60 // 100} a minute: {tuning.upkeep * 60:g} for each squad past "
        f"{tuning.free_squads}, and at most {tuning.most_upkeep:.0%} of your gold income."
    )
    return [*lines, "A camp that you build earns nothing while you hold another, so capture the map's.", upkeep]
