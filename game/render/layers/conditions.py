"""What bears on a squad just now, for its signs on the field and its card."""

import numpy as np

from game.sim.table import Rows
from game.sim.units import ticks
from game.sim.view import View

ICONS = {
    "braced": "hold",
    "steady": "stance_hold",
    "high": "chevron_up",
    "crossing": "chevron_down",
    "wading": "ford",
    "hidden": "eye",
    "refilling": "refill",
}
HARMFUL = ("crossing", "wading")


def conditions(view: View, rows: Rows) -> dict[str, np.ndarray]:
    """A mask of the rows for each of `ICONS`, in its order."""
    troops, battle = view.troops, view.tuning.battle
    height = troops.vantage[rows] * 2
    return {
        "braced": view.stats.braces[troops.kind[rows]] & (troops.momentum[rows] <= -ticks(battle.brace_seconds)),
        "steady": troops.steady[rows] > 0,
        "high": height > battle.climb_seconds,
        "crossing": height < -battle.climb_seconds,
        "wading": troops.wading[rows] > 0,
        "hidden": troops.hidden[rows] > 0,
        "refilling": troops.refill[rows] > 0,
    }
