"""The buttons for whatever is selected: orders, building, recruiting and trade."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat

import numpy as np
import pygame

from game.rules.ruleset import bundled_rules
from game.rules.stock import GOLD, RESOURCES
from game.rules.types import TroopType
from game.sim.economy.treasury import trade_terms
from game.sim.orders import OrderKind
from game.sim.state import GUARD, HOLD, PATROL
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.command.placing import Placement, lacking
from game.ui.battle.hud.army_buttons import army_buttons
from game.ui.battle.hud.building_buttons import demolish_button, upgrade_buttons
from game.ui.battle.hud.card_button import Button
from game.ui.battle.hud.tips import building_tip, priced, troop_tip
from game.ui.controls.keys import SLOT_ACTIONS
from game.ui.parts.labels import short_name
from game.ui.widgets import Box, Tooltip, Ui

_BULK_LOTS = 10
_COLUMNS, _CELL_WIDTH, _GAP, _PADDING = 5, 70, 4, 7
_CELL_HEIGHT, _MOST_ROWS = 61, 3
_BACK_SLOT = 9
_ORDERS: dict[OrderKind, tuple[str, str]] = {
    "move": ("Move", "March there, ignoring enemies. A right-click does the same, and a right-drag lays a line."),
    "attack_move": ("Attack", "Click ground to fight your way there, a squad to attack it, or a building to raze it."),
    "stop": ("Stop", "Drop all orders. Idle troops still answer enemies in sight."),
    "hold": ("Hold", "Stand fast, and fight only what comes within reach."),
    "guard": ("Guard", "Defend a place, and return to it after each fight."),
    "patrol": ("Patrol", "Walk there and back, fighting on the way."),
    "gather": ("Gather", "Click a tree, a boulder or ore. Builders carry each load to camp."),
    "repair": ("Repair", "Click a damaged or unfinished building."),
    "rally": ("Rally", "Where recruits go. Builders rallied to a tree, a boulder or ore start work."),
}
_STANDING = {"hold": HOLD, "guard": GUARD, "patrol": PATROL}


def card_buttons(commands: Commands) -> list[Button | None]:
    """In reading order, with None for a gap. Empty if nothing is selected that takes orders."""
    building = commands.selection.own_building
    if commands.placement:
        return _placing(commands, commands.placement)
    if commands.build_menu:
        return _building_menu(commands)
    if len(commands.selection.own_rows):
        return _orders(commands)
    if building is None:
        return []
    if commands.view.buildings.unbuilt[building]:
        cancel = partial(commands.give, commands.order("cancel", target=building))
        return [Button("Cancel", "cancel", None, cancel, Tooltip("Cancel", ["Give up the site, for a full refund."]))]
    trade = _trade(commands) if commands.view.stats.trades[commands.view.buildings.kind[building]] else []
    recruits = _recruits(commands, building)
    wares = [*recruits, *upgrade_buttons(commands, building)]
    for button, key in zip(wares, _keys(len(trade)), strict=False):
        button.key = key
    last = [demolish_button(commands, building), *[_order(commands, "rally")] * bool(recruits)]
    return _ending_with([*trade, *wares], last)


def card_height(buttons: list[Button | None]) -> float:
    return _rows(buttons) * (_CELL_HEIGHT + _GAP) - _GAP + 2 * _PADDING


def draw_card(ui: Ui, strip: Box, commands: Commands, buttons: list[Button | None]) -> None:
    """Cuts its room from the right of `strip`, and may rise above it. Buttons past three rows get a page."""
    room, height = strip.cut_right(_COLUMNS * (_CELL_WIDTH + _GAP) - _GAP + 2 * _PADDING, gap=8), card_height(buttons)
    box = Box(room.x, room.bottom - height, room.width, height)
    cells = ui.panel(box, theme.HUD, _PADDING).grid(_COLUMNS, _rows(buttons), _GAP)
    if len(buttons) > len(cells):
        buttons = _one_page(commands, list(filter(None, buttons)), len(cells) - 2)
    for cell, button in zip(cells, buttons + [None] * len(cells), strict=False):
        if button is None:
            ui.shape(cell, theme.WELL)
        elif _draw_button(ui, cell, commands, button):
            button.press()


def _rows(buttons: list[Button | None]) -> int:
    return min(max(-(-len(buttons) // _COLUMNS), 2), _MOST_ROWS)


def _ending_with(buttons: list[Button | None], last: list[Button]) -> list[Button | None]:
    """Puts `last` in the card's bottom right corner."""
    every = [*buttons, *last]
    return [*buttons, *[None] * (_rows(every) * _COLUMNS - len(every)), *last]


def _one_page(commands: Commands, buttons: list[Button], size: int) -> list[Button | None]:
    """The last button, such as Back or Rally, is on every page."""

    def turn() -> None:
        commands.card_page += 1

    pages = -(-(len(buttons) - 1) // size)
    page = commands.card_page % pages
    shown = buttons[:-1][page * size : (page + 1) * size]
    more = Button("More", "chevron_right", None, turn, Tooltip("More", [f"Page {page + 1} of {pages}."]))
    return [*shown, *[None] * (size - len(shown)), more, buttons[-1]]


def _draw_button(ui: Ui, cell: Box, commands: Commands, button: Button) -> bool:
    art, owner, size = commands.stage.picture, commands.owner, round(41 * ui.scale)
    picture: str | pygame.Surface
    if isinstance(kind := button.picture, str):
        picture, caption = kind, button.caption or button.label
    else:
        portray = art.squads.portrait if isinstance(kind, TroopType) else art.scenery.building_portrait
        picture, caption = portray(kind.looks, owner.nation.looks, owner.colour, size), short_name(kind)
    return ui.command_button(
        cell,
        picture,
        button.label,
        caption=caption,
        corner=button.corner,
        progress=button.progress,
        colour=button.colour,
        selected=button.selected,
        disabled=button.disabled and button.disabled + ".",
        tooltip=button.tooltip,
        key=button.key,
    )


def _order(commands: Commands, kind: OrderKind, disabled: str | None = None) -> Button:
    label, hint = _ORDERS[kind]
    press = partial(commands.halt if kind in ("stop", "hold") else commands.aim, kind)
    held = commands.view.troops.order[commands.selection.own_rows]
    standing = kind in _STANDING and not commands.aiming and bool(np.all(held == _STANDING[kind]))
    return Button(label, kind, kind, press, Tooltip(label, [hint]), disabled, commands.aiming == kind or standing)


def _orders(commands: Commands) -> list[Button | None]:
    has_builder = (commands.view.stats.builds[commands.view.troops.kind[commands.selection.own_rows]]).any()
    unskilled = None if has_builder else "Only builders can do that"
    hint = Tooltip("Build", ["Choose a building, then click clear ground."])
    return [
        *army_buttons(commands),
        *(_order(commands, kind) for kind in ("move", "attack_move", "stop", "hold", "guard", "patrol")),
        None,
        Button("Build", "build", "build_menu", commands.open_build_menu, hint, unskilled, colour=theme.GOLD),
        _order(commands, "gather", unskilled),
        _order(commands, "repair", unskilled),
    ]


def _keys(first: int = 0, but: int | None = None) -> Iterator[str | None]:
    """The slots' keys in order. Buttons past the last have none."""
    return chain((key for slot, key in enumerate(SLOT_ACTIONS) if slot >= first and slot != but), repeat(None))


def _with_back(commands: Commands, buttons: list[Button | None]) -> list[Button | None]:
    tip = Tooltip("Back", ["Esc does the same."])
    return _ending_with(buttons, [Button("Back", "chevron_left", SLOT_ACTIONS[_BACK_SLOT], commands.cancel, tip)])


def _building_menu(commands: Commands) -> list[Button | None]:
    stock, buildable = (
        commands.view.stock(commands.slot),
        [kind for kind in commands.view.rules.building_types if kind.buildable],
    )
    return _with_back(
        commands,
        [
            Button(
                kind.name,
                kind,
                key,
                partial(commands.start_placing, kind),
                building_tip(commands.view.rules, kind, stock),
                lacking(commands.view, commands.slot, kind),
            )
            for kind, key in zip(buildable, _keys(but=_BACK_SLOT), strict=False)
        ],
    )


def _placing(commands: Commands, placement: Placement) -> list[Button | None]:
    def turn() -> None:
        placement.turned = not placement.turned

    kind, square = placement.building, None if placement.can_turn else "It is the same either way round"
    tip = building_tip(commands.view.rules, kind, commands.view.stock(commands.slot))
    chosen = Button(kind.name, kind, None, commands.cancel, tip, selected=True)
    rotate = Button("Rotate", "replay", SLOT_ACTIONS[3], turn, Tooltip("Rotate", ["Turn it a quarter."]), square)
    return _with_back(commands, [chosen, None, None, rotate])


def _recruits(commands: Commands, building: int) -> list[Button]:
    def recruit(troop: str) -> None:
        order = commands.order("recruit", target=building, what=troop)
        while commands.give(order) and order.queued and not commands.why_not("recruit", target=building, what=troop):
            pass

    view = commands.view
    offered = commands.view.rules.recruits_of(
        commands.view.rules.building_types[commands.view.buildings.kind[building]].id, commands.owner.nation.id
    )
    queue = view.queue(building)
    return [
        Button(
            kind.name,
            kind,
            None,
            partial(recruit, kind.id),
            troop_tip(view.rules, kind, view.stock(commands.slot)),
            commands.why_not("recruit", target=building, what=kind.id),
            corner=str(queue.count(kind.id) or ""),
        )
        # A nation's own troop and any added one go last, so that every other always has the same key.
        for kind in sorted(offered, key=lambda kind: (kind.id not in bundled_rules().troops, bool(kind.nation)))
    ]


def _trade(commands: Commands) -> list[Button | None]:
    def trade(deal: OrderKind, resource: str) -> None:
        order = commands.order(deal, what=resource)
        for _ in range(_BULK_LOTS if order.queued else 1):
            if commands.why_not(deal, what=resource) or not commands.give(order):
                break

    buttons: list[Button | None] = []
    deals: tuple[OrderKind, ...] = ("buy", "sell")
    for deal in deals:
        for resource in dict(commands.view.tuning.lot_price):
            cost, proceeds = trade_terms(commands.view.tuning, resource, deal == "buy")
            gain = f"You get {proceeds.max()} {RESOURCES[proceeds.argmax()]}. Shift trades {_BULK_LOTS} times."
            label, price = f"{deal.title()} {resource}", dict(zip(RESOURCES, cost.tolist(), strict=True))
            tip = priced(label, [gain], price, commands.view.stock(commands.slot))
            press = partial(trade, deal, resource)
            refused = commands.why_not(deal, what=resource)
            gold = f"−{cost[GOLD]}" if deal == "buy" else f"+{proceeds[GOLD]}"
            buttons.append(Button(label, resource, SLOT_ACTIONS[len(buttons)], press, tip, refused, corner=gold))
        buttons.append(None)
    return buttons[:-1]
