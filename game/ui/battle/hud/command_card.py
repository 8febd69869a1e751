"""The buttons for whatever is selected: orders, building, recruiting and trade."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat

import pygame

from game.rules.stock import GOLD, RESOURCES
from game.rules.types import TroopType
from game.sim.economy.treasury import trade_terms
from game.sim.orders import OrderKind
from game.sim.state import GUARD, HOLD, PATROL
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.command.placing import Placement, lacking
from game.ui.battle.hud.army_buttons import army_buttons
from game.ui.battle.hud.building_buttons import demolish_button, recruit_buttons, tower_buttons, upgrade_buttons
from game.ui.battle.hud.card_button import Button
from game.ui.battle.hud.tips import building_tip, priced
from game.ui.controls.keys import SLOT_ACTIONS
from game.ui.parts.labels import short_name
from game.ui.widgets import Box, Tooltip, Ui

_BULK_LOTS = 10
_COLUMNS, _CELL_WIDTH, _GAP, _PADDING = 5, 66, 3, 5
_ICON_CELL, _PORTRAIT_CELL, _MOST_ROWS = 45, 56, 3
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
    if commands.placement:
        return _placing(commands, commands.placement)
    if commands.build_menu:
        return _building_menu(commands)
    if len(commands.selection.own_rows):
        return _orders(commands)
    return _for_buildings(commands) if commands.selection.own_buildings else []


def _for_buildings(commands: Commands) -> list[Button | None]:
    """Trade and upgrades are offered only while all that is selected and finished is of one type."""
    view, chosen = commands.view, commands.selection.own_buildings
    if not (finished := [row for row in chosen if not view.buildings.unbuilt[row]]):
        cancel = partial(commands.give_each, [commands.order("cancel", target=row) for row in chosen])
        tip = Tooltip("Cancel", [f"Give up the site{'s' * (len(chosen) > 1)}, for a full refund."])
        return _ending_with([Button("Cancel", "cancel", None, cancel, tip)], [demolish_button(commands)])
    kinds = set(view.buildings.kind[finished].tolist())
    trade = _trade(commands) if len(kinds) == 1 and view.stats.trades[min(kinds)] else []
    recruits = recruit_buttons(commands)
    wares = [*recruits, *(upgrade_buttons(commands, finished[0]) if len(kinds) == 1 else [])]
    for button, key in zip(wares, _keys(len(trade)), strict=False):
        button.key = key
    last = [demolish_button(commands), *[_order(commands, "rally")] * bool(recruits)]
    return _ending_with([*trade, *wares, *tower_buttons(commands)], last)


def card_height(buttons: list[Button | None]) -> float:
    """Portraits need taller cells than icons do."""
    portraits = any(button and not isinstance(button.picture, str) for button in buttons)
    return _rows(buttons) * ((_PORTRAIT_CELL if portraits else _ICON_CELL) + _GAP) - _GAP + 2 * _PADDING


def draw_card(ui: Ui, strip: Box, commands: Commands, buttons: list[Button | None]) -> None:
    """Cuts its room from the right of `strip`, and may rise above it. Buttons past three rows get a page."""
    room, height = strip.cut_right(_COLUMNS * (_CELL_WIDTH + _GAP) - _GAP + 2 * _PADDING, gap=6), card_height(buttons)
    box, rows = Box(room.x, room.bottom - height, room.width, height), _rows(buttons)
    if len(buttons) > _COLUMNS * rows:
        buttons = _one_page(commands, list(filter(None, buttons)), _COLUMNS * rows - 2)
    cells = ui.panel(box, theme.HUD, _PADDING).grid(_COLUMNS, rows, _GAP)
    for place, (cell, button) in enumerate(zip(cells, buttons + [None] * len(cells), strict=False)):
        ui.keep(f"card/{place}", cell, partial(_draw_button, commands, button), button)


def _rows(buttons: list[Button | None]) -> int:
    return min(max(-(-len(buttons) // _COLUMNS), 1), _MOST_ROWS)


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


def _draw_button(commands: Commands, button: Button | None, ui: Ui, cell: Box) -> None:
    if button is None:
        ui.shape(cell, theme.WELL)
        return
    art, owner, size = commands.stage.picture, commands.owner, round(36 * ui.scale)
    picture: str | pygame.Surface
    if isinstance(kind := button.picture, str):
        picture, caption = kind, button.caption or button.label
    else:
        portray = art.squads.portrait if isinstance(kind, TroopType) else art.scenery.building_portrait
        picture, caption = portray(kind.looks, owner.nation.looks, owner.colour, size), short_name(kind)
    if ui.command_button(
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
    ):
        button.press()


def _order(commands: Commands, kind: OrderKind, disabled: str | None = None) -> Button:
    label, hint = _ORDERS[kind]
    press = partial(commands.halt if kind in ("stop", "hold") else commands.aim, kind)
    standing = kind in _STANDING and not commands.aiming
    standing = standing and bool((commands.view.troops.order[commands.selection.own_rows] == _STANDING[kind]).all())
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
