"""Several squads or buildings: a card for each, or when they would not fit, for each type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from game.content.colours import Colour
from game.phrases import counted
from game.render.art.sign_art import MORALE_COLOUR, WAVERING_COLOUR, health_colour
from game.rules.battle_tuning import FULL_MORALE
from game.rules.hints import building_hint, troop_hint
from game.rules.types import BuildingType, TroopType
from game.sim.table import Rows
from game.sim.units import ticks
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.building_panel import quarry_name
from game.ui.battle.hud.panel_parts import PADDING
from game.ui.parts.labels import short_name
from game.ui.widgets import Box, Tooltip, Ui

_NARROWEST, _WIDEST = 250, 510
_SMALL, _LARGE, _GAP, _BAR = 34, 60, 4, 5
_CAPTIONED = 68
_HOW = "Click to select it alone; Ctrl for its type; Shift to leave it out."


class _Card(NamedTuple):
    """All that one shows."""

    kind: TroopType | BuildingType
    nation: int
    health: float
    second_bar: tuple[float, Colour] | None
    icon: str
    badge: str


def draw_squads(ui: Ui, strip: Box, commands: Commands, rows: Rows) -> None:
    view, troops = commands.view, commands.view.troops
    rows = rows[np.lexsort((troops.kind[rows], ~view.stats.commander[troops.kind[rows]]))]
    kinds = troops.kind[rows]
    starts = _starts(kinds, strip)
    running = troops.running[rows]
    columns = troops.health[rows], troops.max_health[rows], np.maximum(troops.morale[rows], 0), running
    sums = np.add.reduceat([*columns, troops.rank[rows] > 0, np.ones_like(rows)], starts, axis=1)
    cards, wavers_below = [], view.tuning.battle.wavers_below
    for kind, nation, (health, most, morale, routed, ranked, count) in zip(
        kinds[starts].tolist(), troops.nation[rows[starts]].tolist(), sums.T.tolist(), strict=True
    ):
        colour = WAVERING_COLOUR if morale < wavers_below * count else MORALE_COLOUR
        spirit = (round(morale / count / FULL_MORALE, 2), colour) if morale < FULL_MORALE * count else None
        icon = "routing" if routed else "rank" if ranked == count else ""
        cards.append(_Card(view.rules.troop_types[kind], nation, health / most, spirit, icon, str(count) * (count > 1)))
    title = counted(len(rows), "squad") + f" of {cards[0].kind.name.lower()}" * bool(kinds[0] == kinds[-1])
    note = (f"{running.sum()} running" if running.any() else ""), theme.BAD
    pick = partial(_pick, ui, troops.id[rows], kinds, starts, commands.selection.choose_troops)
    _draw_cards(ui, strip, commands, title, note, cards, pick)


def draw_buildings(ui: Ui, strip: Box, commands: Commands) -> None:
    view, buildings, rows = commands.view, commands.view.buildings, np.array(commands.selection.buildings)
    rows = rows[buildings.kind[rows].argsort(kind="stable")]
    kinds = buildings.kind[rows]
    starts, cards = _starts(kinds, strip), []
    for members in np.split(rows, starts[1:]):
        first, kind = int(members[0]), view.rules.building_types[buildings.kind[members[0]]]
        queue = view.queue(first) if len(members) == 1 else ()
        share = buildings.trained[first] / max(ticks(view.rules.troops[queue[0]].seconds), 1) if queue else None
        icon = (
            "build"
            if buildings.unbuilt[members].all()
            else "range"
            if quarry_name(view, first)
            else "recruit" * bool(queue)
        )
        count = f"×{len(members)}" if len(members) > 1 else str(len(queue) or "")
        bar = None if share is None else (min(share, 1), theme.GOLD)
        health = buildings.health[members].mean() / kind.health
        cards.append(_Card(kind, int(buildings.nation[first]), health, bar, icon, count))
    queued = sum(len(view.queue(row)) for row in rows.tolist())
    quarry = next(filter(None, (quarry_name(view, tower) for tower in commands.selection.towers)), "")
    note = f"{queued} queued" if queued else f"Target: {quarry.lower()}" if quarry else ""
    pick = partial(_pick, ui, rows, kinds, starts, commands.selection.choose_buildings)
    _draw_cards(ui, strip, commands, counted(len(rows), "building"), (note, theme.PARCHMENT), cards, pick)


def _room(strip: Box) -> float:
    return min(strip.width, _WIDEST) - 2 * PADDING + _GAP


def _starts(kinds: np.ndarray, strip: Box) -> np.ndarray:
    """Where each card's members begin, among things that are in order of type."""
    if len(kinds) <= 2 * int(_room(strip) // (_SMALL + _GAP)):
        return np.arange(len(kinds))
    return np.flatnonzero(np.diff(kinds, prepend=-1))


def _pick(
    ui: Ui, things: np.ndarray, kinds: np.ndarray, starts: np.ndarray, choose: Callable[[list[int]], None], card: int
) -> None:
    held = ui.host.input
    picked = things[kinds == kinds[starts[card]]] if held.ctrl else np.split(things, starts[1:])[card]
    choose((np.setdiff1d(things, picked) if held.shift else picked).tolist())


def _draw_cards(
    ui: Ui,
    strip: Box,
    commands: Commands,
    title: str,
    note: tuple[str, Colour],
    cards: Sequence[_Card],
    pick: Callable[[int], None],
) -> None:
    """A few are drawn large."""
    cards = cards[: 2 * int(_room(strip) // (_SMALL + _GAP))]
    large = len(cards) * _CAPTIONED <= _room(strip)
    side, pitch = (_LARGE, _CAPTIONED) if large else (_SMALL, _SMALL + _GAP)
    across = len(cards) if large else max((len(cards) + 1) // 2, 6)
    heading_width = ui.text_width(title, theme.SUBHEADING) + ui.text_width(note[0], theme.SMALL_STRONG) + 12
    width = max(across * pitch - _GAP, heading_width, _NARROWEST - 2 * PADDING) + 2 * PADDING
    inside = ui.panel(strip.cut_left(width), theme.HUD, PADDING)
    heading = inside.cut_top(20).moved(0, -3)
    if note[0]:
        heading.cut_right(ui.text(heading, note[0], theme.SMALL_STRONG, note[1], "right"), gap=8)
    ui.text(heading, title, theme.SUBHEADING, theme.GOLD)
    for index, card in enumerate(cards):
        down, along = divmod(index, across)
        box = Box(inside.x + along * pitch + 2 * large, inside.y + down * (side + _BAR + _GAP), side, side + _BAR)
        ui.keep(f"crowd/{index}", box, partial(_draw_card, commands, card, index, pick), card)


def _draw_card(commands: Commands, card: _Card, index: int, pick: Callable[[int], None], ui: Ui, box: Box) -> None:
    kind, rules, art = card.kind, commands.view.rules, commands.stage.picture

    def hint() -> Tooltip:
        return Tooltip(
            kind.name, [troop_hint(rules, kind) if isinstance(kind, TroopType) else building_hint(rules, kind), _HOW]
        )

    is_squad, frame = isinstance(kind, TroopType), box.copy().cut_top(box.width)
    response = ui.control(box, kind.name, id=f"{'squad' if is_squad else 'building'}/{index}", tooltip=hint)
    if response.clicked:
        pick(index)
    portray: Callable[..., pygame.Surface] = art.squads.portrait if is_squad else art.scenery.building_portrait
    ui.image(
        frame, portray(kind.looks, rules.nation_types[card.nation].looks, commands.owner.colour, ui.pixels(frame).width)
    )
    _draw_bar(ui, box.copy().cut_bottom(_BAR), card.health, health_colour(card.health))
    if card.second_bar:
        _draw_bar(ui, frame.copy().cut_bottom(3), *card.second_bar)
    if card.icon:
        corner = box.copy().cut_top(14).cut_left(14)
        ui.fill(corner, theme.INK)
        ui.icon(corner.inset(1), card.icon)
    if card.badge:
        corner = box.copy().cut_top(14).cut_right(ui.text_width(card.badge, theme.CAPTION) + 4)
        ui.fill(corner, theme.INK)
        ui.text(corner, card.badge, theme.CAPTION, theme.PARCHMENT, "centre")
    ui.shape(box.inset(-1), theme.outline(theme.GOLD if response.hovered else theme.LINE, 2))
    if box.width == _LARGE:
        caption = box.moved(0, box.height + 2).cut_top(16).centred(_CAPTIONED)
        ui.text(caption, short_name(kind), theme.CAPTION, align="centre")


def _draw_bar(ui: Ui, bar: Box, share: float, colour: Colour) -> None:
    ui.fill(bar, theme.INK)
    ui.fill(bar.cut_left(bar.width * share), colour)
