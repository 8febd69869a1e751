"""Cards and figures for whatever is selected."""

from collections.abc import Sequence

import numpy as np

from game.match import Match
from game.phrases import counted
from game.render.art.sign_art import MORALE_COLOUR, WAVERING_COLOUR, health_colour
from game.rules.battle_tuning import FULL_MORALE
from game.rules.hints import building_hint, troop_hint, upgrade_effects
from game.rules.stock import RESOURCES
from game.sim import state as sim
from game.sim.table import Rows
from game.sim.units import ticks
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.army_buttons import STANCE_NAMES
from game.ui.battle.hud.building_buttons import upgrade_progress
from game.ui.battle.hud.squad_state import draw_influences, influences
from game.ui.battle.hud.tips import counters
from game.ui.parts.labels import legible, short_name
from game.ui.widgets import Box, Tooltip, Ui

SELECTION_HEIGHT = 140
_NARROWEST, _SINGLE, _WIDEST, _PADDING = 280, 440, 600, 9
_SMALL_CARD, _LARGE_CARD, _CARD_GAP = 40, 68, 5
_DOING = {
    sim.IDLE: "Idle", sim.HOLD: "Holding", sim.GUARD: "Guarding", sim.ATTACK_MOVE: "Advancing",
    sim.PATROL: "Patrolling", sim.MOVE: "Marching", sim.ATTACK: "Attacking", sim.RAZE: "Razing",
    sim.GATHER: "Gathering", sim.HAUL: "Carrying", sim.BUILD: "Building", sim.RUN: "Running",
}  # fmt: skip


def draw_selection(ui: Ui, room: Box, commands: Commands) -> None:
    selection, rows = commands.selection, commands.selection.rows
    strip = room.copy().cut_bottom(SELECTION_HEIGHT)
    if len(rows) > 1:
        _draw_crowd(ui, strip.cut_left(_WIDEST), commands, rows)
    elif len(rows):
        _draw_troop(ui, ui.panel(strip.cut_left(_SINGLE), theme.HUD, _PADDING), commands, int(rows[0]))
    elif selection.building is not None:
        _draw_building(ui, ui.panel(strip.cut_left(_SINGLE), theme.HUD, _PADDING), commands, selection.building)


def _portrait(ui: Ui, box: Box, commands: Commands, row: int) -> None:
    troops = commands.view.troops
    kind, colour = commands.view.rules.troop_types[troops.kind[row]], commands.view.owners[troops.owner[row]].colour
    size = ui.pixels(box).width
    ui.image(
        box,
        commands.stage.picture.squads.portrait(
            kind.looks, commands.view.rules.nation_types[troops.nation[row]].looks, colour, size
        ),
    )


def _health(ui: Ui, column: Box, health: int, most: int) -> None:
    ui.progress(column.cut_top(8, gap=2), health / most, health_colour(health / most))
    ui.text(column, f"{health} / {most}", theme.CAPTION, theme.PARCHMENT, "centre")


def _heading(ui: Ui, inside: Box, name: str, match: Match, slot: int, status: str, width: float = _SINGLE) -> None:
    ui.text(inside.cut_top(23).cut_left(width), name, theme.SUBHEADING, theme.GOLD)
    row = inside.cut_top(18, gap=2)
    row.cut_left(ui.text(row, match.names[slot], theme.SMALL, legible(match.view(None).owners[slot].colour)), gap=10)
    ui.text(row, status, theme.SMALL)


def _figures(ui: Ui, row: Box, figures: list[tuple[str, str, str]]) -> None:
    for icon, figure, meaning in figures:
        cell = row.cut_left(ui.text_width(figure, theme.SMALL_STRONG) + 20, gap=12)
        ui.hint(cell, meaning)
        ui.icon(cell.cut_left(16, gap=4), icon, theme.GOLD)
        ui.text(cell, figure, theme.SMALL_STRONG)


def _summary(ui: Ui, room: Box, hint: str) -> None:
    """As many whole sentences as fit; pointing at them shows the rest."""
    ui.hint(room, hint)
    while ui.text_height(hint, room.width, theme.SMALL) > room.height and ". " in hint:
        hint = hint.rpartition(". ")[0] + "."
    ui.paragraph(room, hint, theme.SMALL)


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


def _draw_troop(ui: Ui, inside: Box, commands: Commands, row: int) -> None:
    view, troops = commands.view, commands.view.troops
    kind, owner = commands.view.rules.troop_types[troops.kind[row]], view.owners[troops.owner[row]]
    column = inside.cut_left(92, gap=12)
    frame = column.cut_top(92, gap=5)
    _portrait(ui, frame, commands, row)
    ui.shape(frame.inset(-1), theme.outline(theme.LINE, 2))
    if ui.control(frame, "Find", tooltip="Click to go there.").clicked:
        commands.selection.centre()
    _health(ui, column, int(troops.health[row]), int(troops.max_health[row]))
    doing = _DOING[int(troops.order[row])] if commands.stage.viewer in (None, owner.side) else ""
    if doing and troops.order[row] == sim.HAUL:
        doing += f" {RESOURCES[troops.load[row]]}"
    if doing and kind.weapon and not kind.builds and not troops.running[row]:
        doing += f" · {STANCE_NAMES[troops.stance[row]]}"
    corner = inside.copy().cut_top(23)
    _morale_and_rank(ui, corner, view, row)
    title = ", commander" if kind.commander else ", elite" if troops.elite[row] else ""
    _heading(ui, inside, kind.name + title, commands.match, troops.owner[row], doing, corner.width)
    figures = [
        ("speed", f"{kind.speed:g}", "Speed, in tiles a second."),
        ("eye", f"{kind.sight:g}", "Sight, in tiles."),
    ]
    if kind.heal or kind.damage:
        bonus = counters(view.rules, kind)
        meaning = f"{'Damage' if kind.damage else 'Healing'} every {kind.every:g} s" + f"; {bonus}" * bool(bonus)
        blow = ("damage" if kind.damage else "health", str(kind.damage or kind.heal), f"{meaning}.")
        figures = [blow, ("range", f"{kind.range:g}", "Range, in tiles."), *figures]
    _figures(ui, inside.cut_top(21, gap=1), figures)
    if found := influences(view, row):
        draw_influences(ui, inside.cut_top(19, gap=1), found)
    _summary(ui, inside, troop_hint(view.rules, kind))


def _draw_crowd(ui: Ui, room: Box, commands: Commands, rows: Rows) -> None:
    """A card for each squad, or when they would not fit, for each type. A few cards are drawn large."""
    troops, selection = commands.view.troops, commands.selection
    rows = rows[np.lexsort((troops.kind[rows], ~commands.view.stats.commander[troops.kind[rows]]))]
    kinds, width = troops.kind[rows], room.width - 2 * _PADDING + _CARD_GAP
    types = [rows[kinds == kind] for kind in dict.fromkeys(kinds.tolist())]
    most = 2 * int(width // (_SMALL_CARD + _CARD_GAP))
    cards = list(rows[:, None]) if len(rows) <= most else types[:most]
    large = len(cards) * (_LARGE_CARD + _CARD_GAP) <= width
    side, across = (_LARGE_CARD, len(cards)) if large else (_SMALL_CARD, max((len(cards) + 1) // 2, 6))
    panel = room.cut_left(max(across * (side + _CARD_GAP) - _CARD_GAP + 2 * _PADDING, _NARROWEST))
    inside = ui.panel(panel, theme.HUD, _PADDING)
    title = counted(len(rows), "squad") + (
        f" of {commands.view.rules.troop_types[kinds[0]].name.lower()}" if len(types) == 1 else ""
    )
    heading = inside.cut_top(23, gap=4)
    if running := int(troops.running[rows].sum()):
        heading.cut_right(ui.text(heading, f"{running} running", theme.SMALL_STRONG, theme.BAD, "right"), gap=8)
    ui.text(heading, title, theme.SUBHEADING, theme.GOLD)
    for index, members in enumerate(cards):
        down, along = divmod(index, across)
        card = Box(inside.x + along * (side + _CARD_GAP), inside.y + down * (side + 9), side, side + 5)
        if large:
            caption = card.moved(0, card.height + 2).cut_top(16).inset(-1, 0)
            ui.text(
                caption,
                short_name(commands.view.rules.troop_types[troops.kind[members[0]]]),
                theme.CAPTION,
                align="centre",
            )
        if _draw_card(ui, card, commands, members, index):
            ids, held = set(troops.id[members].tolist()), ui.host.input
            if held.ctrl:
                ids = set(troops.id[rows[kinds == troops.kind[members[0]]]].tolist())
            selection.choose_troops(set(selection.troops) - ids if held.shift else ids)


def _draw_card(ui: Ui, card: Box, commands: Commands, members: Rows, index: int) -> bool:
    troops = commands.view.troops
    kind, share = (
        commands.view.rules.troop_types[troops.kind[members[0]]],
        troops.health[members].sum() / troops.max_health[members].sum(),
    )
    hint = Tooltip(
        kind.name,
        [troop_hint(commands.view.rules, kind), "Click to select it alone; Ctrl for its type; Shift to leave it out."],
    )
    response = ui.control(card, kind.name, id=f"squad/{index}", tooltip=hint)
    if ui.painting:
        _portrait(ui, card.copy().cut_top(card.width), commands, int(members[0]))
        bar = card.copy().cut_bottom(5)
        ui.fill(bar, theme.INK)
        ui.fill(bar.cut_left(bar.width * share), health_colour(share))
        _draw_spirit(ui, card, commands.view, members)
        ui.shape(card.inset(-1), theme.outline(theme.GOLD if response.hovered else theme.LINE, 2))
    if len(members) > 1:
        count = str(len(members))
        corner = card.copy().cut_top(15).cut_right(ui.text_width(count, theme.CAPTION) + 6)
        ui.fill(corner, theme.INK)
        ui.text(corner, count, theme.CAPTION, theme.PARCHMENT, "centre")
    return response.clicked


def _draw_spirit(ui: Ui, card: Box, view: View, members: Rows) -> None:
    """Over a card's portrait: morale once it is shaken, and a white flag or a rank."""
    troops, morale = view.troops, view.troops.morale[members].clip(0).mean()
    if morale < FULL_MORALE:
        bar = card.moved(0, -5).cut_bottom(3)
        ui.fill(bar, theme.INK)
        colour = WAVERING_COLOUR if morale < view.tuning.battle.wavers_below else MORALE_COLOUR
        ui.fill(bar.cut_left(bar.width * morale / FULL_MORALE), colour)
    if icon := "routing" if troops.running[members].any() else "rank" if troops.rank[members].all() else "":
        corner = card.copy().cut_top(15).cut_left(15)
        ui.fill(corner, theme.INK)
        ui.icon(corner.inset(1), icon)


def _draw_building(ui: Ui, inside: Box, commands: Commands, row: int) -> None:
    view, buildings, selection = commands.view, commands.view.buildings, commands.selection
    kind, owner = commands.view.rules.building_types[buildings.kind[row]], view.owners[buildings.owner[row]]
    column = inside.cut_left(92, gap=12)
    frame = column.cut_top(92, gap=5)
    ui.shape(frame, theme.WELL)
    size = ui.pixels(frame.inset(3)).width
    scenery = commands.stage.picture.scenery
    ui.image(
        frame,
        scenery.building_portrait(kind.looks, view.rules.nation_types[buildings.nation[row]].looks, owner.colour, size),
    )
    if ui.control(frame, "Find", tooltip="Click to go there.").clicked:
        selection.centre()
    seen = view.in_sight[row]
    if seen:
        _health(ui, column, int(buildings.health[row]), kind.health)
    status = _building_status(commands, row) if seen else "Out of sight"
    _heading(ui, inside, kind.name, commands.match, buildings.owner[row], status)
    if row == selection.own_building and (queue := view.queue(row)):
        _draw_queue(ui, inside, commands, row, queue)
        return
    if row == selection.own_building and (
        work := view.rules.upgrades_at(kind).get(view.upgrades(commands.slot).in_hand)
    ):
        ui.text(inside.cut_top(20), work.name, theme.SMALL_STRONG)
        ui.progress(inside.cut_top(7, gap=6), upgrade_progress(view, commands.slot), theme.GOOD)
        _summary(ui, inside, " ".join(upgrade_effects(work).values()))
        return
    if kind.damage:
        figures = [("damage", str(kind.damage), f"Damage every {kind.every:g} s.")]
        _figures(ui, inside.cut_top(21, gap=1), [*figures, ("range", f"{kind.range:g}", "Range, in tiles.")])
    _summary(ui, inside, building_hint(view.rules, kind))


def _building_status(commands: Commands, row: int) -> str:
    buildings = commands.view.buildings
    if buildings.unbuilt[row]:
        return f"{1 - buildings.unbuilt[row] / commands.view.stats.build_ticks[buildings.kind[row]]:.0%} built"
    if buildings.held_for[row] > 0:
        return f"{buildings.held_for[row] / ticks(commands.view.tuning.capture_seconds):.0%} captured"
    return "Guarded" if buildings.warded[row] else ""


def _draw_queue(ui: Ui, inside: Box, commands: Commands, building: int, queue: Sequence[str]) -> None:
    first, owner = commands.view.rules.troops[queue[0]], commands.owner
    share = commands.view.buildings.trained[building] / max(ticks(first.seconds), 1)
    waiting = share >= 1 and commands.view.troop_count(commands.slot) >= commands.view.cap
    ui.text(inside.cut_top(20), "Waiting: at the troop cap" if waiting else first.name, theme.SMALL_STRONG)
    ui.progress(inside.cut_top(7, gap=6), share, theme.GOOD)
    side = min((inside.width + 4) / commands.view.tuning.queue_length - 4, 42)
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
