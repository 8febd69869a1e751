"""One building's figures, and its queue."""

from collections.abc import Sequence

from game.rules.hints import building_hint, upgrade_effects
from game.rules.types import BuildingType
from game.sim.state import NOBODY
from game.sim.units import ticks
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.building_buttons import upgrade_progress
from game.ui.battle.hud.panel_parts import draw_figures, draw_heading, draw_health, draw_summary, open_panel
from game.ui.widgets import Box, Tooltip, Ui


def draw_building(ui: Ui, strip: Box, commands: Commands, row: int) -> None:
    view, buildings, selection = commands.view, commands.view.buildings, commands.selection
    kind, owner = commands.view.rules.building_types[buildings.kind[row]], view.owners[buildings.owner[row]]
    frame, column, inside = open_panel(ui, strip, commands)
    size = ui.pixels(frame.inset(3)).width
    scenery = commands.stage.picture.scenery
    ui.image(
        frame,
        scenery.building_portrait(kind.looks, view.rules.nation_types[buildings.nation[row]].looks, owner.colour, size),
    )
    seen = view.in_sight[row]
    if seen:
        draw_health(ui, column, int(buildings.health[row]), kind.health)
    status = _building_status(commands, row) if seen else "Out of sight"
    draw_heading(ui, inside, kind.name, commands.match, buildings.owner[row], status)
    if row in selection.own_buildings and (queue := view.queue(row)):
        _draw_queue(ui, inside, commands, row, queue)
        return
    if row in selection.own_buildings and (
        work := view.rules.upgrades_at(kind).get(view.upgrades(commands.slot).in_hand)
    ):
        ui.text(inside.cut_top(20), work.name, theme.SMALL_STRONG)
        ui.progress(inside.cut_top(7, gap=6), upgrade_progress(view, commands.slot), theme.GOOD)
        draw_summary(ui, inside, " ".join(upgrade_effects(work).values()))
        return
    if figures := _figures_of(kind):
        draw_figures(ui, inside.cut_top(20, gap=1), figures)
    draw_summary(ui, inside, building_hint(view.rules, kind))


def _figures_of(kind: BuildingType) -> list[tuple[str, str, str]]:
    figures = [
        (
            name,
            f"{rate * 60:g} a minute" + ", and never runs out" * (kind.capturable and not kind.camp),
            "To its holder.",
        )
        for name, rate in kind.income
        if rate and not kind.camp
    ]
    if kind.damage:
        figures += [
            ("damage", str(kind.damage), f"Damage every {kind.every:g} s."),
            ("range", f"{kind.range:g}", "Range, in tiles."),
        ]
    return figures


def _building_status(commands: Commands, row: int) -> str:
    buildings = commands.view.buildings
    if buildings.unbuilt[row]:
        return f"{1 - buildings.unbuilt[row] / commands.view.stats.build_ticks[buildings.kind[row]]:.0%} built"
    if buildings.held_for[row] > 0:
        return f"{buildings.held_for[row] / ticks(commands.view.tuning.capture_seconds):.0%} captured"
    if quarry := quarry_name(commands.view, row):
        return f"Target: {quarry.lower()}"
    return "Guarded" if buildings.warded[row] else ""


def quarry_name(view: View, tower: int) -> str:
    """Of the squad that a tower has been told to shoot; empty if there is none."""
    foe = view.row_of(int(view.buildings.quarry[tower]))
    return "" if foe == NOBODY else view.rules.troop_types[view.troops.kind[foe]].name


def _draw_queue(ui: Ui, inside: Box, commands: Commands, building: int, queue: Sequence[str]) -> None:
    first, owner = commands.view.rules.troops[queue[0]], commands.owner
    share = commands.view.buildings.trained[building] / max(ticks(first.seconds), 1)
    waiting = share >= 1 and commands.view.troop_count(commands.slot) >= commands.view.cap
    doing = inside.cut_top(20, gap=3)
    doing.cut_left(ui.text(doing, "Waiting: at the troop cap" if waiting else first.name, theme.SMALL_STRONG), gap=10)
    ui.progress(doing.centred(height=7), share, theme.GOOD)
    side = min((inside.width + 4) / commands.view.tuning.queue_length - 4, inside.height)
    row = inside.cut_top(side)
    for place, troop in enumerate([*queue, *[""] * (commands.view.tuning.queue_length - len(queue))]):
        cell = row.cut_left(side, gap=4)
        ui.shape(cell, theme.WELL)
        if not troop:
            continue
        hint = Tooltip(commands.view.rules.troops[troop].name, ["Click to cancel one, for a full refund."])
        response = ui.control(
            cell, f"Cancel {commands.view.rules.troops[troop].name.lower()}", id=f"queue/{place}", tooltip=hint
        )
        size = ui.pixels(cell.inset(2)).width
        picture = commands.stage.picture.squads.portrait(
            commands.view.rules.troops[troop].looks, owner.nation.looks, owner.colour, size
        )
        ui.image(cell, picture)
        if response.hovered:
            ui.icon(cell.inset(9), "cross", theme.BAD)
        if response.clicked or response.right_clicked:
            commands.give(commands.order("cancel", target=building, what=troop))
