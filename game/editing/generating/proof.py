"""Builds a drawn map's real ground, and refuses it unless it is fair and everything on it can be reached."""

import json

import numpy as np
from scipy import ndimage

from game.content.fields import tile_of
from game.content.scenario import Scenario, Source, scenario_from
from game.documents.reading import Document
from game.editing.generating.frame import Frame
from game.editing.generating.sketch import Cramped
from game.terrain.footprints import Footprint, footprint
from game.terrain.fords import crossings
from game.terrain.ground import PROP_YIELDS, Ground, Surface
from game.terrain.shaping import build_ground


def prove(document: Document, frame: Frame) -> None:
    scenario = scenario_from(Source("generated.json", json.dumps(document)))
    ground = build_ground(scenario)
    dry = ground.walkable & (ground.ford_numbers == 0) & (ground.surface != Surface.BRIDGE.value)
    free = ground.walkable & ~ground.forest & (ground.cover_counts(np.ones(len(ground.prop_kind))) == 0)
    buildings = _buildings(scenario)
    for area in buildings:
        if not (free[area.window] & dry[area.window]).all():
            raise Cramped("a building has no ground")
        free[area.window] = False
    if not all(crossings(scenario.map)):
        raise Cramped("a ford has no river")
    _require_symmetry(frame, (ground.surface, ground.forest, ground.road, dry, free))
    _require_reach(scenario, ground, free, buildings)


def _buildings(scenario: Scenario) -> list[Footprint]:
    rules = scenario.rules
    shrines = [footprint(rules.shrine, zone.x, zone.z) for zone in scenario.map.undead_zones]
    return [footprint(rules.buildings[each.type], *each.position) for each in scenario.map.structures] + shrines


def _require_symmetry(frame: Frame, grids: tuple[np.ndarray, ...]) -> None:
    """Shapes are copied exactly, but a tile on the very edge of one can fall either way."""
    for copy in frame.copies[1:] if frame.is_exact else ():
        for grid in (_played_part(frame, whole) for whole in grids):
            if not np.array_equal(grid, np.rot90(grid[::-1] if copy.flipped else grid, -round(copy.turn / 90))):
                raise Cramped("the copies differ")


def _played_part(frame: Frame, grid: np.ndarray) -> np.ndarray:
    if not frame.is_round:
        return grid
    rows, columns = ((side - min(grid.shape)) // 2 for side in grid.shape)
    return grid[rows : frame.height - rows, columns : frame.width - columns]


def _require_reach(scenario: Scenario, ground: Ground, free: np.ndarray, buildings: list[Footprint]) -> None:
    """For heavy troops, and by ways at least three tiles wide."""
    block = np.ones((3, 3), bool)
    pieces, _ = ndimage.label(ndimage.binary_erosion(free | _under_props(ground), block))
    troops = [(tile_of(z), tile_of(x)) for x, z in (spawn.position for spawn in scenario.map.spawns)]
    home = pieces[buildings[0].grown(3).window]
    broad = ndimage.binary_dilation(pieces == np.bincount(home[home > 0], minlength=1).argmax(), block, 2)
    walks, _ = ndimage.label(free)
    reached = broad & free & (walks == walks[troops[0]])
    if len(set(troops)) < len(troops) or not all(reached[tile] for tile in troops):
        raise Cramped("a troop is cut off")
    sources = [
        Footprint(x, z, x + 1, z + 1)
        for kind, x, z in zip(ground.prop_kind, *ground.prop_tiles, strict=True)
        if kind in PROP_YIELDS
    ]
    hills = [tuple(map(tile_of, form.centre)) for form in scenario.map.terrain if form.type == "hill"]
    tops = [Footprint(x, z, x + 1, z + 1).grown(2) for x, z in hills]
    if not all(reached[area.grown(1).window].any() for area in buildings + sources + tops):
        raise Cramped("a building, a source or a hilltop is cut off")
    if (ground.road & free & ~reached).any():
        raise Cramped("a road is cut off")


def _under_props(ground: Ground) -> np.ndarray:
    """An army flows round a tree or a boulder, so those do not narrow a way."""
    tiles = np.zeros(ground.surface.shape, bool)
    tiles[ground.prop_tiles[::-1]] = True
    return tiles
