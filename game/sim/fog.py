"""What each side sees now, has seen, and remembers of buildings."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from game.arrays import some
from game.sim.state import FIGHTING, NOBODY, OVERHANG, WILD, Buildings, SimState, Troops, engaged
from game.sim.stats import Stats
from game.sim.table import Rows
from game.sim.units import TICK_MS
from game.sim.world import World
from game.terrain.grid import SHIFT
from game.terrain.regions import sorted_once
from game.terrain.shapes import ellipse

CELL_SHIFT = SHIFT + 1
CELL_TILES = 2


def fog_margin(stats: Stats) -> int:
    """Also wide enough for a building that overhangs the map's edge."""
    return (max(stats.longest_sight, OVERHANG) >> CELL_SHIFT) + 1


def widen_margin(state: SimState, stats: Stats) -> None:
    if (growth := fog_margin(stats) - max(state.fog_margin, 0)) > 0:
        padding = (0, 0), (growth, growth), (growth, growth)
        state.visible, state.explored = np.pad(state.visible, padding), np.pad(state.explored, padding)
        state.fog_margin += growth


def blank_planes(sides: int, width: int, height: int, margin: int) -> np.ndarray:
    """Cell [side, j + margin, i + margin] covers tiles from (2i, 2j)."""
    return np.zeros(
        (sides, (height + 1) // CELL_TILES + 2 * margin + 1, (width + 1) // CELL_TILES + 2 * margin + 1), bool
    )


def _cells_at(state: SimState, side: int | np.ndarray, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
    """As indices into the flattened planes."""
    (_, rows, stride), margin = state.visible.shape, state.fog_margin
    return (z >> CELL_SHIFT) * stride + (x >> CELL_SHIFT) + (side * (rows * stride) + (margin * stride + margin))


def sees(state: SimState, side: int | np.ndarray, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
    return state.visible.ravel()[_cells_at(state, side, x, z)]


def has_explored(state: SimState, side: int, x: np.ndarray | int, z: np.ndarray | int) -> np.ndarray:
    return state.explored.ravel()[_cells_at(state, side, x, z)]


def _who_sees(state: SimState, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """[side, place]."""
    return state.visible.reshape(len(state.visible), -1).take(_cells_at(state, 0, x, z), axis=1)


@cache
def _disc(radius: int, stride: int) -> np.ndarray:
    z, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return (z * stride + x)[x * x + z * z <= radius * (radius + 1)]


def update_fog(world: World) -> None:
    state, troops, buildings, lookouts = world.state, world.troops, world.buildings, world.town.lookouts
    if world.watched_by_buildings is None:
        state.visible.fill(False)
        _reveal(state, buildings, lookouts, world.stats.building_sight)
        world.watched_by_buildings = state.visible.copy()
    state.visible[:] = world.watched_by_buildings
    _reveal(state, troops, (troops.side != WILD).nonzero()[0], world.stats.sight)
    _show_shooters(world)
    if state.revealed:
        _show_revealed(state)
    state.explored |= state.visible
    _remember(world)


def explore(world: World, sides: list[int], circles: Sequence[tuple[int, int, int]]) -> None:
    """As if the sides had once seen into each circle: x, z and radius."""
    state, margin = world.state, world.state.fog_margin
    state.visible.fill(False)
    planes = state.visible[:, margin:-margin, margin:-margin]
    for x, z, radius in circles:
        cell_x, cell_z, reach = (value / (1 << CELL_SHIFT) for value in (x, z, radius))
        window, inside = ellipse(planes.shape[1:], cell_x - 0.5, cell_z - 0.5, reach + 0.5, reach + 0.5)
        planes[sides[0]][window] |= inside
    planes[sides] = planes[sides[0]]
    state.explored |= state.visible
    _remember(world)
    state.visible.fill(False)


def _reveal(state: SimState, things: Troops | Buildings, rows: Rows, sight_by_kind: np.ndarray) -> None:
    """All that these rows see."""
    radius = (sight_by_kind[things.kind[rows]] + (1 << SHIFT)) >> CELL_SHIFT
    eyes = sorted_once(radius << 32 | _cells_at(state, things.side[rows], things.x[rows], things.z[rows]))
    starts = eyes.searchsorted(np.arange(state.fog_margin + 2) << 32).tolist()
    eyes &= 0xFFFFFFFF
    visible, stride = state.visible.reshape(-1), state.visible.shape[2]
    for size in range(1, state.fog_margin + 1):
        if starts[size] < starts[size + 1]:
            visible[eyes[starts[size] : starts[size + 1], None] + _disc(size, stride)] = True


def _show_shooters(world: World) -> None:
    """To those that they shoot at, however far off."""
    state, troops, buildings, visible = world.state, world.troops, world.buildings, world.state.visible.reshape(-1)
    if len(rows := ((troops.action == FIGHTING) & world.stats.ranged[troops.kind] & engaged(troops)).nonzero()[0]):
        visible[_cells_at(state, world.sides_struck(rows), troops.x[rows], troops.z[rows])] = True
    if len(towers := (buildings.shot_at >= 0).nonzero()[0]):
        visible[_cells_at(state, buildings.shot_at[towers], buildings.x[towers], buildings.z[towers])] = True
        buildings.shot_at[buildings.ready_ms < state.tick * TICK_MS] = NOBODY


def _show_revealed(state: SimState) -> None:
    state.revealed[:] = [each for each in state.revealed if each.until >= state.tick]
    half_cell = 1 << SHIFT
    z, x = (((np.arange(cells) - state.fog_margin) << CELL_SHIFT) + half_cell for cells in state.visible.shape[1:])
    for each in state.revealed:
        area = each.area
        rows = (abs(z - area.z) <= area.half_depth + half_cell).nonzero()[0][:, None]
        columns = (abs(x - area.x) <= area.half_width + half_cell).nonzero()[0]
        state.visible[each.side, rows, columns] |= area.holds(x[columns], z[rows], 3 * half_cell // 2)


def _remember(world: World) -> None:
    state, buildings = world.state, world.buildings
    in_view = _who_sees(state, buildings.x, buildings.z)
    if some(buildings.planned):
        in_view &= buildings.planned == 0
    in_view[buildings.side, np.arange(len(buildings))] = True
    np.copyto(state.remembered, np.where(buildings.health > 0, buildings.owner, NOBODY), "unsafe", in_view)
    np.copyto(state.remembered_sites, buildings.unbuilt > 0, where=in_view)
    if len(gone := (state.prop_loads == 0).nonzero()[0]):
        seen = _who_sees(state, world.sources.x[gone], world.sources.z[gone])
        if some(seen > state.props_seen_gone.take(gone, axis=1)):
            state.props_seen_gone[:, gone] |= seen
