"""The card's buttons for buildings: recruiting, upgrades, towers' targets and pulling down."""

from collections import Counter
from functools import partial

from game.rules.hints import upgrade_effects
from game.rules.ruleset import bundled_rules
from game.sim.orders import Order
from game.sim.state import NOBODY
from game.sim.units import ticks
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.card_button import Button
from game.ui.battle.hud.tips import priced, troop_tip
from game.ui.shell.dialogs import ConfirmDialog
from game.ui.widgets import Tooltip


def recruit_buttons(commands: Commands) -> list[Button]:
    """For whatever any selected building recruits. Without keys, which go by their places on the card."""
    view, places = commands.view, dict[str, list[int]]()
    for building in commands.selection.working(view.stats.recruits):
        offered = view.rules.recruits_of(
            view.rules.building_types[view.buildings.kind[building]].id, commands.owner.nation.id, view.on_offer
        )
        # A nation's own troop and any added one go last, so that every other always has the same key.
        for kind in sorted(
            offered, key=lambda kind: (kind.id not in bundled_rules().troops, kind.rare, bool(kind.nation))
        ):
            places.setdefault(kind.id, []).append(building)
    queued = Counter(troop for building in commands.selection.own_buildings for troop in view.queue(building))
    stock = view.stock(commands.slot)
    return [
        Button(
            view.rules.troops[troop].name,
            view.rules.troops[troop],
            None,
            partial(_recruit, commands, troop, buildings),
            troop_tip(view.rules, view.rules.troops[troop], stock),
            commands.match.why_not(_recruit_order(commands, troop, buildings)),
            corner=str(queued[troop] or ""),
        )
        for troop, buildings in places.items()
    ]


def _recruit_order(commands: Commands, troop: str, buildings: list[int]) -> Order:
    """To the shortest queue; of equal ones, to the one that is furthest on."""
    view = commands.view
    shortest = min(buildings, key=lambda building: (len(view.queue(building)), -view.buildings.trained[building]))
    return commands.order("recruit", target=shortest, what=troop)


def _recruit(commands: Commands, troop: str, buildings: list[int]) -> None:
    """Shift fills the queues."""
    order = _recruit_order(commands, troop, buildings)
    while commands.give(order) and order.queued:
        if commands.match.why_not(order := _recruit_order(commands, troop, buildings)):
            return


def tower_buttons(commands: Commands) -> list[Button]:
    if not (towers := commands.selection.towers):
        return []
    aim = ["Click an enemy squad, to shoot it whenever it is in range. A right-click does the same."]
    free = ["Forget the target, and shoot the nearest enemy."]
    untold = "No target has been given" if (commands.view.buildings.quarry[towers] == NOBODY).all() else None
    return [
        Button(
            "Target",
            "range",
            "attack_move",
            partial(commands.aim, "aim"),
            Tooltip("Target", aim),
            selected=commands.aiming == "aim",
        ),
        Button("At will", "stop", "stop", partial(commands.aim_towers, None), Tooltip("Shoot at will", free), untold),
    ]


def upgrade_progress(view: View, slot: int) -> float:
    """Of the upgrade in hand."""
    _, in_hand, ready_at = view.upgrades(slot)
    return min(1 - (ready_at - view.tick) / max(ticks(view.tuning.upgrades[in_hand].seconds), 1), 1)


def upgrade_buttons(commands: Commands, building: int) -> list[Button]:
    """Without keys, which go by their places on the card."""
    view, buttons = commands.view, []
    held, stock = view.upgrades(commands.slot), view.stock(commands.slot)
    for name, upgrade in view.rules.upgrades_at(view.rules.building_types[view.buildings.kind[building]]).items():
        effects, bought, in_hand = upgrade_effects(upgrade), name in held.bought, name == held.in_hand
        lines = [*effects.values(), *[f"Ready in {upgrade.seconds:g} s."] * (not bought and not in_hand)]
        refused = "It is in hand" if in_hand else commands.why_not("upgrade", target=building, what=name)
        buttons.append(
            Button(
                upgrade.name,
                "check" if bought else f"upgrade_{next(iter(effects), 'damage')}",
                None,
                partial(commands.give, commands.order("upgrade", target=building, what=name)),
                priced(upgrade.name, lines, {} if bought or in_hand else upgrade.cost.by_name, stock),
                refused,
                colour=theme.GOOD if bought else theme.GOLD,
                caption=upgrade.name.split()[0],
                progress=upgrade_progress(view, commands.slot) if in_hand else None,
            )
        )
    return buttons


def demolish_button(commands: Commands) -> Button:
    """Sites among the selected are given up instead, for their refund."""
    buildings, chosen = commands.view.buildings, commands.selection.own_buildings
    orders = [commands.order("cancel" if buildings.unbuilt[row] else "demolish", target=row) for row in chosen]
    possible = any(commands.match.why_not(order) is None for order in orders)
    tip = Tooltip("Demolish", [f"Pull {'them' if len(chosen) > 1 else 'it'} down, to clear the ground."])
    refused = None if possible else commands.match.why_not(orders[0])
    ask = partial(_ask_to_demolish, commands, orders)
    return Button("Demolish", "demolish", "demolish", ask, tip, refused, colour=theme.BAD)


def _ask_to_demolish(commands: Commands, orders: list[Order]) -> None:
    """The battle stands still under the question, as under any dialog."""
    view, reasons = commands.view, [commands.match.why_not(order) for order in orders]
    orders = [order for order, reason in zip(orders, reasons, strict=True) if reason is None]
    names = Counter(view.rules.building_types[view.buildings.kind[order.target]].name for order in orders)
    sites = sum(order.kind == "cancel" for order in orders)
    if len(orders) == 1:
        title = f"Demolish this {next(iter(names)).lower()}?"
        lines = ["It is unfinished, so its cost is refunded." if sites else "It comes down at once, for no refund."]
    else:
        title = f"Demolish these {len(orders)} buildings?"
        refund = "Only unfinished ones are refunded." if sites else "Nothing is refunded."
        lines = [", ".join(f"{name} ×{count}" for name, count in names.items()) + ".", refund]
    if kept := list(filter(None, reasons)):
        lines.append(f"{len(kept)} will be left standing. {kept[0]}.")
    text = "\n".join([*lines, "Enter demolishes, and Esc cancels."])
    commands.stage.app.push(ConfirmDialog(title, text, partial(commands.give_each, orders), "Demolish"))
