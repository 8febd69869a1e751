"""Keeps the troops that guard a wagon beside it. Their order is to guard, and its subject is the wagon."""

from collections import Counter

import numpy as np

from game.content.fields import HUMAN
from game.mission.convoy import convoy_of, distance_of
from game.mission.state import Script
from game.sim.nearby import within
from game.sim.state import FREE, GUARD, IDLE, NOBODY
from game.sim.table import Rows
from game.sim.tasks import assign, send
from game.sim.units import stride, units
from game.terrain.grid import TILE
from game.terrain.track import track_of

GUARDS_WITHIN = units(15)
SECONDS_AHEAD = 1.5
"""An escort makes for where its place will be, or it would stop and start."""
_FILE = (0, units(1.7), units(-1.7))
"""Along the road, on each side. Further escorts form files further out."""
_ASIDE, _FURTHER_OUT = units(2.2), units(1.6)
_IN_PLACE = units(0.6)


def start_escorts(script: Script) -> None:
    """The player's soldiers, unless they have orders, and a commander who starts beside the wagons."""
    troops, stats = script.world.troops, script.world.stats
    if script.state.convoy:
        wagons, rows = _wagon_rows(script), ((troops.owner == HUMAN) & (troops.order == IDLE)).nonzero()[0]
        near = within(troops.x[rows, None], troops.z[rows, None], troops.x[wagons], troops.z[wagons], GUARDS_WITHIN)
        kinds = troops.kind[rows]
        guard_the_nearest(script, rows[stats.soldier[kinds] | stats.commander[kinds] & near.any(axis=1)])


def guard_the_nearest(script: Script, rows: Rows) -> None:
    world, troops = script.world, script.world.troops
    if len(rows) and len(wagons := _wagon_rows(script)):
        assign(world, rows, GUARD, troops.x[rows], troops.z[rows])
        troops.subject[rows], troops.leash[rows] = _nearest(script, rows, wagons), GUARDS_WITHIN


def lead_escorts(script: Script) -> None:
    """Once a second. One whose wagon is gone turns to the nearest."""
    (convoy, state), world, troops = convoy_of(script), script.world, script.world.troops
    rows = ((troops.order == GUARD) & (troops.subject != NOBODY)).nonzero()[0]
    if not len(rows) or not (numbers := {state.wagons[number]: number for number in state.on_the_road}):
        return
    gone = set(state.wagons) - numbers.keys()
    bereft = rows[[wagon in gone for wagon in troops.subject[rows].tolist()]]
    troops.subject[bereft] = _nearest(script, bereft, _wagon_rows(script))
    ahead, placed = 0 if state.waiting else units(convoy.speed * SECONDS_AHEAD), Counter[int]()
    rows = rows[[wagon in numbers for wagon in troops.subject[rows].tolist()]]
    for row, wagon in zip(rows.tolist(), troops.subject[rows].tolist(), strict=True):
        place = _place(script, int(troops.gait[row]), distance_of(script, numbers[wagon]) + ahead, placed[wagon])
        troops.post_x[row], troops.post_z[row] = place
        placed[wagon] += 1
    troops.leash[rows] = GUARDS_WITHIN
    rows = rows[(troops.action[rows] == FREE) & (troops.may_charge[rows] == 0) & (troops.detouring[rows] == 0)]
    rows = rows[~within(troops.goal_x[rows], troops.goal_z[rows], troops.post_x[rows], troops.post_z[rows], _IN_PLACE)]
    abreast = within(troops.x[rows], troops.z[rows], troops.post_x[rows], troops.post_z[rows], ahead + TILE)
    troops.pace[rows] = np.where(abreast & (ahead > 0), stride(convoy.speed) + 1, 0)
    send(world, rows, troops.post_x[rows], troops.post_z[rows])


def _place(script: Script, gait: int, distance: int, turn: int) -> tuple[int, int]:
    """To the left and the right by turns; or where there is no room, as on a bridge, on the road itself."""
    grid, (rank, side) = script.world.grid, divmod(turn, 2)
    spot = track_of(script.scenario).at(distance + _FILE[rank % len(_FILE)])
    aside = (_ASIDE + rank // len(_FILE) * _FURTHER_OUT) * (1 if side else -1)
    x, z = grid.on_map(spot.x - spot.dz * aside // TILE, spot.z + spot.dx * aside // TILE)
    return (x, z) if grid.allows(gait, grid.tile_at(x, z)) else (spot.x, spot.z)


def _wagon_rows(script: Script) -> Rows:
    _, state = convoy_of(script)
    return script.world.rows_of([state.wagons[number] for number in state.on_the_road])


def _nearest(script: Script, rows: Rows, wagons: Rows) -> np.ndarray:
    """The id of the wagon nearest each troop."""
    troops = script.world.troops
    dx, dz = troops.x[rows, None] - troops.x[wagons], troops.z[rows, None] - troops.z[wagons]
    return troops.id[wagons[(dx * dx + dz * dz).argmin(axis=1)]]
