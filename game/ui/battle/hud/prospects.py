"""How the selection would fare against an enemy, in words."""

from typing import NamedTuple

import numpy as np

from game.content.colours import Colour
from game.phrases import counted
from game.rules.hints import TELLING_COUNTER
from game.sim.combat.forecast import braced, fighters, forecast, with_comrades
from game.sim.table import Rows
from game.sim.view import View
from game.ui import theme

VERDICTS: tuple[tuple[str, Colour], ...] = (
    ("You would be beaten", theme.BAD),
    ("You would probably lose", theme.WARNING),
    ("An even fight", theme.PARCHMENT),
    ("You would probably win", theme.GOOD),
    ("You would win", theme.GOOD),
)
TELLING_HEIGHT = 1.1


class Prospects(NamedTuple):
    verdict: str
    colour: Colour
    against: str
    reasons: list[tuple[bool, str]]
    """Whether each is in the player's favour, and what it is."""


def prospects(view: View, selected: Rows, foe: int) -> Prospects | None:
    """Against that squad and those who would come to its aid. None if nothing selected can fight."""
    if not len(ours := fighters(view, selected)):
        return None
    if view.troops.running[foe]:
        return Prospects("It is running, and will not fight back", theme.GOOD, "Chase it, or it may rally", [])
    if not len(theirs := fighters(view, with_comrades(view, foe))):
        return Prospects(*VERDICTS[-1], "It will not fight back", [])
    fight, stats, troops = forecast(view, ours, theirs, joined=False), view.stats, view.troops
    charges_spears = stats.charges[troops.kind[ours]].any() and braced(view, theirs).any()
    reasons = {
        (True, "You would strike a flank or the rear"): fight.ours.flanks,
        (False, "Braced spears would break your charge"): charges_spears and not fight.ours.flanks,
        (False, "There is water to cross first"): fight.ours.over_water and stats.melee[troops.kind[ours]].any(),
        (True, "You have the higher ground"): fight.ours.height > TELLING_HEIGHT,
        (False, "They have the higher ground"): fight.ours.height < 1 / TELLING_HEIGHT,
        (True, f"Your {(counter := _best_counter(view, ours, theirs))}"): counter,
        (False, f"Their {(counter := _best_counter(view, theirs, ours))}"): counter,
        (False, "They hold the line"): troops.steady[theirs].mean() > 0.3 and not fight.ours.flanks,
        (True, "They are shaken"): troops.morale[theirs].mean() < 1.5 * view.tuning.battle.wavers_below,
        (False, "Your troops are shaken"): troops.morale[ours].mean() < 1.5 * view.tuning.battle.wavers_below,
    }
    against = f"Your {counted(len(ours), 'squad')} against {len(theirs)} in sight there"
    return Prospects(*VERDICTS[fight.lead + 2], against, [reason for reason, holds in reasons.items() if holds])


def _best_counter(view: View, strikers: Rows, victims: Rows) -> str:
    """Such as `spearmen: 2.3× damage to horse archers`, for the telling counter that the most squads could use."""
    types, counters = view.rules.troop_types, view.tuning.counters
    ours, theirs = (np.bincount(view.troops.kind[rows]) for rows in (strikers, victims))
    pairs = [
        (ours[own] * theirs[other], types[own].name.lower(), factor, types[other].name.lower())
        for own in ours.nonzero()[0]
        for other in theirs.nonzero()[0]
        if (factor := getattr(counters[types[own].weapon], types[other].body)) >= TELLING_COUNTER
    ]
    return "{1}: {2:g}× damage to {3}".format(*max(pairs)) if pairs else ""
