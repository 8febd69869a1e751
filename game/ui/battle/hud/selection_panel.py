"""The panel for whatever is selected, and one squad's figures."""

from game.render.art.sign_art import MORALE_COLOUR
from game.rules.battle_tuning import FULL_MORALE
from game.rules.hints import troop_hint
from game.rules.stock import RESOURCES
from game.sim import state as sim
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.army_buttons import STANCE_NAMES
from game.ui.battle.hud.building_panel import draw_building
from game.ui.battle.hud.crowd_panel import draw_buildings, draw_squads
from game.ui.battle.hud.panel_parts import (
    SELECTION_HEIGHT,
    draw_figures,
    draw_heading,
    draw_health,
    draw_summary,
    open_panel,
)
from game.ui.battle.hud.source_panel import draw_source
from game.ui.battle.hud.squad_state import draw_influences, influences
from game.ui.battle.hud.tips import counters
from game.ui.widgets import Box, Tooltip, Ui

_DOING = {
    sim.IDLE: "Idle", sim.HOLD: "Holding", sim.GUARD: "Guarding", sim.ATTACK_MOVE: "Advancing",
    sim.PATROL: "Patrolling", sim.MOVE: "Marching", sim.ATTACK: "Attacking", sim.RAZE: "Razing",
    sim.GATHER: "Gathering", sim.HAUL: "Carrying", sim.BUILD: "Building", sim.RUN: "Running",
}  # fmt: skip


def draw_selection(ui: Ui, room: Box, commands: Commands) -> bool:
    """At the foot of the room. Returns whether anything is selected."""
    selection, rows = commands.selection, commands.selection.rows
    strip = room.copy().cut_bottom(SELECTION_HEIGHT)
    if len(rows) > 1:
        draw_squads(ui, strip, commands, rows)
    elif len(rows):
        _draw_troop(ui, strip, commands, int(rows[0]))
    elif len(selection.buildings) > 1:
        draw_buildings(ui, strip, commands)
    elif selection.buildings:
        draw_building(ui, strip, commands, selection.buildings[0])
    elif selection.source is not None:
        draw_source(ui, strip, commands, selection.source)
    else:
        return False
    return True


def _morale_and_rank(ui: Ui, row: Box, view: View, troop: int) -> None:
    """From the right of the row."""
    troops, battle, figures = view.troops, view.tuning.battle, []
    if view.rules.troop_types[troops.kind[troop]].nerve:
        why = "Losses, blows from the side or behind, and neighbours who run all shake a squad. Calm restores it."
        limits = f"It wavers below {battle.wavers_below / FULL_MORALE:.0%}, and runs at 0."
        figures.append(
            ("morale", f"{max(troops.morale[troop], 0) / FULL_MORALE:.0%}", Tooltip("Morale", [why, limits]))
        )
    if rank := int(troops.rank[troop]):
        why = f"Earned by dealing damage. It has {rank * battle.rank_bonus:.0%} more damage and nerve."
        figures.append(("rank", str(rank), Tooltip(f"Rank {rank} of {sim.MOST_RANK}", [why])))
    for icon, figure, tip in figures:
        cell = row.cut_right(ui.text_width(figure, theme.SMALL_STRONG) + 20, gap=8)
        ui.hint(cell, tip)
        ui.icon(cell.cut_left(16, gap=3), icon, MORALE_COLOUR if icon == "morale" else theme.GOLD)
        ui.text(cell, figure, theme.SMALL_STRONG)


def _draw_troop(ui: Ui, strip: Box, commands: Commands, row: int) -> None:
    view, troops = commands.view, commands.view.troops
    kind, owner = commands.view.rules.troop_types[troops.kind[row]], view.owners[troops.owner[row]]
    frame, column, inside = open_panel(ui, strip, commands)
    nation = view.rules.nation_types[troops.nation[row]]
    ui.image(
        frame, commands.stage.picture.squads.portrait(kind.looks, nation.looks, owner.colour, ui.pixels(frame).width)
    )
    draw_health(ui, column, int(troops.health[row]), int(troops.max_health[row]))
    doing = _DOING[int(troops.order[row])] if commands.stage.viewer in (None, owner.side) else ""
    if doing and troops.order[row] == sim.HAUL:
        doing += f" {RESOURCES[troops.load[row]]}"
    if doing and kind.weapon and not kind.builds and not troops.running[row]:
        doing += f" · {STANCE_NAMES[troops.stance[row]]}"
    corner = inside.copy().cut_top(22)
    _morale_and_rank(ui, corner, view, row)
    title = ", commander" if kind.commander else ", elite" if troops.elite[row] else ""
    draw_heading(ui, inside, kind.name + title, commands.match, troops.owner[row], doing, corner.width)
    figures = [
        ("speed", f"{kind.speed:g}", "Speed, in tiles a second."),
        ("eye", f"{kind.sight:g}", "Sight, in tiles."),
    ]
    if kind.heal or kind.damage:
        bonus = counters(view.rules, kind)
        meaning = f"{'Damage' if kind.damage else 'Healing'} every {kind.every:g} s" + f"; {bonus}" * bool(bonus)
        blow = ("damage" if kind.damage else "health", str(kind.damage or kind.heal), f"{meaning}.")
        figures = [blow, ("range", f"{kind.range:g}", "Range, in tiles."), *figures]
    draw_figures(ui, inside.cut_top(20, gap=1), figures)
    if found := influences(view, row, commands.stage.picture.struck_on(int(view.troops.id[row]))):
        draw_influences(ui, inside.cut_top(19, gap=1), found)
    draw_summary(ui, inside, troop_hint(view.rules, kind))
