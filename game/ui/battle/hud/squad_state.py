"""What bears on a squad and why, in words, with the rules' figures."""

from typing import NamedTuple

import numpy as np

from game.content.colours import Colour
from game.render.layers.conditions import HARMFUL, ICONS, conditions
from game.rules.hints import ABILITY_NAMES, ability_hint, change
from game.rules.tuning import Tuning
from game.sim.bearings import FLANK, FRONT
from game.sim.state import PER_MILLE
from game.sim.units import ticks, units
from game.sim.view import View
from game.ui import theme
from game.ui.widgets import Box, Tooltip, Ui


class Influence(NamedTuple):
    icon: str
    name: str
    why: str
    colour: Colour = theme.GOOD


def influences(view: View, row: int, struck_on: int) -> list[Influence]:
    """The gravest first. `struck_on` is the arc in which it has lately been struck."""
    troops, battle, found = view.troops, view.tuning.battle, []
    kind = view.rules.troop_types[troops.kind[row]]
    if troops.running[row]:
        why = f"It heeds no order. It rallies once it has calmed, with no enemy within {battle.rallies_beyond:g} tiles."
        found.append(Influence("routing", "Running", why, theme.BAD))
    elif troops.morale[row] < battle.wavers_below:
        why = f"It deals {change(battle.wavering_damage)} damage, and runs when its morale is gone."
        found.append(Influence("morale", "Wavering", why, theme.WARNING))
    if struck_on != FRONT:
        name, arc = ("Flanked", "flank") if struck_on == FLANK else ("Hit in the rear", "rear")
        damage, shock = (getattr(factors, arc) / factors.front for factors in (battle.melee_damage, battle.melee_shock))
        why = f"Blows there deal {damage:.2g}× the damage, and cost {damage * shock:.2g}× the morale."
        found.append(Influence("flanked", name, why, theme.BAD))
    words = _conditions_in_words(view.tuning)
    for name, held in conditions(view, np.array([row])).items():
        if held[0]:
            found.append(Influence(ICONS[name], *words[name], theme.WARNING if name in HARMFUL else theme.GOOD))
    if chill := troops.chill[row] / PER_MILLE:
        damage, speed = chill * battle.chill_damage, chill * battle.chill_speed
        why = f"Cold water costs it {damage:.0%} of its damage and {speed:.0%} of its speed."
        found.append(Influence("fog", "Chilled", why, theme.WARNING))
    if kind.charge > 1 and troops.momentum[row] >= ticks(battle.charge_seconds):
        why = f"Its next blow deals up to {kind.charge:g}×, most on a flank or the rear."
        found.append(Influence("speed", "Charging", why))
    return found + _leadership(view, row)


def draw_influences(ui: Ui, row: Box, found: list[Influence]) -> None:
    """Those at the end lose their names if the row is short."""
    for place, (icon, name, why, colour) in enumerate(found):
        width = ui.text_width(name, theme.CAPTION) + 29
        named = width + 25 * (len(found) - place - 1) <= row.width
        if row.width < 22:
            return
        chip = row.cut_left(width if named else 22, gap=3)
        ui.shape(chip, theme.tinted(colour, 4, 0.16))
        ui.hint(chip, Tooltip(name, [why]))
        inside = chip.inset(4, 0)
        ui.icon(inside.cut_left(14, gap=4), icon, colour)
        if named:
            ui.text(inside, name, theme.CAPTION, theme.PARCHMENT)


def _conditions_in_words(tuning: Tuning) -> dict[str, tuple[str, str]]:
    battle = tuning.battle
    return {
        "braced": ("Braced", "It stands still, so a charge from the front is turned against the charger."),
        "steady": ("Steady", f"It holds the line, and takes {change(battle.steady_front)} damage from the front."),
        "high": (
            "High ground",
            f"Against those below, blades deal {change(battle.downhill)} "
            f"and bows {change(tuning.bow_from_high_ground)}. Missiles have {change(battle.high_range)} range.",
        ),
        "crossing": ("Crossing", f"On a bridge or just off it, it deals {change(battle.uphill)} damage to the bank."),
        "wading": (
            "Wading",
            f"In a ford it is slow and exposed, cannot charge, and deals {change(battle.wading_damage)} damage.",
        ),
        "hidden": (
            "Hidden",
            f"No enemy sees it in the forest until it fights, or one is within {battle.spotted_within:g} tiles.",
        ),
        "refilling": ("Refilling", "Its losses are paid for. The men arrive while it is out of the fight."),
    }


def _leadership(view: View, row: int) -> list[Influence]:
    troops, tuning = view.troops, view.tuning
    leaders = np.flatnonzero(view.stats.commander[troops.kind] & (troops.side == troops.side[row]))
    gaps = np.hypot(troops.x[leaders] - troops.x[row], troops.z[leaders] - troops.z[row])
    gifts = {
        "damage": f"deals {change(tuning.aura_damage)} damage",
        "speed": f"moves {change(tuning.aura_speed, 'faster', 'slower')}",
        "healing": "heals",
    }
    found = {}
    for leader in leaders[gaps <= units(tuning.aura_radius)].tolist():
        kind = view.rules.troop_types[troops.kind[leader]]
        if kind.ability and troops.ability_until[leader] > view.tick:
            why = ability_hint(view.rules, kind.ability)
            found[kind.ability] = Influence(f"ability_{kind.ability}", ABILITY_NAMES[kind.ability], why, theme.GOLD)
        if leader != row:
            why = f"Near {kind.name} it {gifts[kind.aura]}, and has {change(tuning.battle.led_nerve)} nerve."
            found[kind.aura] = Influence("laurel", "Led", why)
    return list(found.values())
