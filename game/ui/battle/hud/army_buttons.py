"""The card's row for how troops fight: their stance, the commander's ability and refilling."""

from functools import partial
from math import ceil

import numpy as np

from game.arrays import among
from game.phrases import counted
from game.rules.hints import ABILITY_NAMES, ability_hint, change
from game.rules.stock import GOLD, RESOURCES
from game.rules.tuning import Tuning
from game.sim.combat.condition import at_home
from game.sim.orders import Order
from game.sim.orders.to_armies import ability_waits, refill_prices
from game.sim.state import DEFEND, HOLD_LINE, STANCES
from game.sim.units import TICKS_PER_SECOND, ticks, units
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.card_button import Button
from game.ui.battle.hud.tips import priced
from game.ui.controls.keys import SLOT_ACTIONS
from game.ui.widgets import Tooltip

STANCE_NAMES = ("Hold line", "Defend", "Pursue")
_ABILITY_KEY, _REFILL_KEY = SLOT_ACTIONS[3:5]


def army_buttons(commands: Commands) -> list[Button | None]:
    return [
        *(_stance(commands, stance) for stance in range(len(STANCES))),
        _ability_at_hand(commands),
        _refill(commands),
    ]


def stance_hint(tuning: Tuning, stance: int) -> str:
    if stance == HOLD_LINE:
        harm = change(tuning.battle.steady_front)
        return f"Keep your place. Foot with blades or spears take {harm} damage from the front."
    if stance == DEFEND:
        return "Meet enemies who come near, then go back to your place."
    return f"Chase enemies up to {tuning.pursue_leash:g} tiles, and cut down those who run."


def _stance(commands: Commands, stance: int) -> Button:
    name, held = STANCES[stance], commands.view.troops.stance[commands.selection.own_rows] == stance
    hint = [stance_hint(commands.view.tuning, stance), "A stance lasts through every other order."]
    return Button(
        STANCE_NAMES[stance],
        f"stance_{name}",
        SLOT_ACTIONS[stance],
        lambda: commands.give(commands.order("stance", what=name)),
        Tooltip(STANCE_NAMES[stance], hint),
        selected=bool(held.all()),
        corner="" if held.all() else str(held.sum() or ""),
    )


def _ability_at_hand(commands: Commands) -> Button | None:
    """Of a selected commander, or else of any, so that it can be called without letting go of the army."""
    view, troops = commands.view, commands.view.troops
    rows = np.flatnonzero(view.stats.ability[troops.kind] & (troops.owner == commands.slot))
    if len(rows) > 1:
        rows = rows[np.lexsort((ability_waits(view, rows, view.tick), ~among(rows, commands.selection.own_rows)))]
    return ability_button(commands, int(troops.id[rows[0]])) if len(rows) else None


def ability_button(commands: Commands, commander: int) -> Button:
    view, troops, battle = commands.view, commands.view.troops, commands.view.tuning.battle
    row, order = view.row_of(commander), Order("ability", commands.owner.id, (commander,))
    kind, wait = view.rules.troop_types[troops.kind[row]], int(ability_waits(view, np.array([row]), view.tick)[0])
    name = ABILITY_NAMES[kind.ability]
    near = np.hypot(troops.x - troops.x[row], troops.z - troops.z[row]) <= units(view.tuning.aura_radius)
    reached = counted(int((near & (troops.side == troops.side[row])).sum()) - 1, "squad")
    lines = [
        ability_hint(view.rules, kind.ability),
        f"It would reach {reached} now. He can call it every {battle.ability_rest:g} s.",
    ]
    return Button(
        name,
        f"ability_{kind.ability}",
        _ABILITY_KEY,
        partial(commands.give, order),
        Tooltip(f"{kind.name}: {name}", lines),
        commands.match.why_not(order),
        corner=str(ceil(wait / TICKS_PER_SECOND) or ""),
        colour=theme.GOLD,
        caption=name.split()[-1].capitalize(),
        progress=1 - wait / max(ticks(battle.ability_rest), wait) if wait else None,
    )


def _refill(commands: Commands) -> Button:
    view, rows = commands.view, commands.selection.own_rows
    total = refill_prices(view, rows[at_home(view)[rows]]).sum(axis=0).tolist()
    price = {name: amount for name, amount in zip(RESOURCES, total, strict=True) if amount}
    lines = [
        f"Replaces losses within {view.tuning.battle.home_within:g} tiles of a camp, and keeps the squad's rank.",
        "The men arrive while it is out of the fight. Only squads that are near enough are paid for.",
    ]
    order, tip = commands.order("refill"), priced("Refill", lines, price, view.stock(commands.slot))
    press, refused = partial(commands.give, order), commands.match.why_not(order)
    return Button("Refill", "refill", _REFILL_KEY, press, tip, refused, corner="" if refused else str(total[GOLD]))
