"""The card's buttons for a building's upgrades, and for pulling it down."""

from functools import partial

from game.rules.hints import upgrade_effects
from game.sim.units import ticks
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.card_button import Button
from game.ui.battle.hud.tips import priced
from game.ui.shell.dialogs import ConfirmDialog
from game.ui.widgets import Tooltip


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


def demolish_button(commands: Commands, building: int) -> Button:
    name = commands.view.rules.building_types[commands.view.buildings.kind[building]].name.lower()
    order = commands.order("demolish", target=building)

    def ask() -> None:
        text, give = "It is pulled down at once, and nothing is refunded.", partial(commands.give, order)
        commands.stage.app.push(ConfirmDialog(f"Demolish this {name}?", text, give, "Demolish", danger=True))

    tip = Tooltip("Demolish", [f"Pull the {name} down, to clear its ground."])
    return Button("Demolish", "demolish", "demolish", ask, tip, commands.match.why_not(order), colour=theme.BAD)
