"""What bears on a squad just now, for its signs on the field and its card."""

import numpy as np

from game.sim.combat.forecast import braced
from game.sim.state import CLOSING
from game.sim.table import Rows
from game.sim.units import ticks
from game.sim.view import View

ICONS = {
    "braced": "braced",
    "steady": "stance_hold",
    "high": "high_ground",
    "crossing": "bridge",
    "wading": "wading",
    "hidden": "eye",
    "refilling": "refill",
}
HARMFUL = ("crossing", "wading")


def charging(view: View, rows: Rows) -> np.ndarray:
    """It has had its run, and is closing on an enemy."""
    troops = view.troops
    has_run = troops.momentum[rows] >= ticks(view.tuning.battle.charge_seconds)
    return view.stats.charges[troops.kind[rows]] & has_run & (troops.action[rows] == CLOSING)


def conditions(view: View, rows: Rows) -> dict[str, np.ndarray]:
    """A mask of the rows for each of `ICONS`, in its order."""
    troops, battle = view.troops, view.tuning.battle
    height = troops.vantage[rows] * 2
    return {
        "braced": braced(view, rows),
        "steady": troops.steady[rows] > 0,
        "high": height > battle.climb_seconds,
        "crossing": height < -battle.climb_seconds,
        "wading": troops.wading[rows] > 0,
        "hidden": troops.hidden[rows] > 0,
        "refilling": troops.refill[rows] > 0,
    }
