"""Builds a drawn map's real ground, and refuses it unless it is fair and everything on it can be reached."""

import json

import numpy as np
from scipy import ndimage

from game.content.fields import tile_of
from game.content.scenario import Scenario, Source, scenario_from
from game.documents.reading import Document
from game.editing.generating.frame import Frame
from game.editing.generating.marches import marches_round
from game.editing.generating.sketch import Cramped
from game.terrain.footprints import Footprint, footprint
from game.terrain.fords import crossings
from game.terrain.ground import PROP_YIELDS, Ground, Surface
from game.terrain.shaping import build_ground

HOME_REACH = 12
MOST_UNEVEN = 1.05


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
    reached = _reached(ground, free, buildings[0])
    _require_reach(scenario, ground, reached, buildings)
    listed = zip(scenario.map.structures, buildings, strict=False)
    camps = [area for each, area in listed if each.player_id and each.type in scenario.rules.camps]
    _require_sources(ground, reached, camps)
    if frame.is_round:
        _require_even_marches(scenario, free)


def _buildings(scenario: Scenario) -> list[Footprint]:
    rules = scenario.rules
    shrines = [footprint(rules.shrine, zone.x, zone.z) for zone in scenario.map.undead_zones]
    return [footprint(rules.buildings[each.type], *each.position) for each in scenario.map.structures] + shrines


def _require_symmetry(frame: Frame, grids: tuple[np.ndarray, ...]) -> None:
    """Shapes are copied exactly, but a tile on the very edge of one can fall either way."""
    for copy in () if frame.is_round else frame.copies[1:]:
        for grid in grids:
            if not np.array_equal(grid, np.rot90(grid[::-1] if copy.flipped else grid, -round(copy.turn / 90))):
                raise Cramped("the copies differ")


def _require_even_marches(scenario: Scenario, free: np.ndarray) -> None:
    """Rounding to tiles can open a short cut in one copy alone."""
    commanders = (spawn.position for spawn in scenario.map.spawns if scenario.rules.is_commander(spawn.type))
    marches = marches_round(free, [(tile_of(z), tile_of(x)) for x, z in commanders])
    if marches.max() > MOST_UNEVEN * marches.min():
        raise Cramped("one march is longer than its copy")


def _reached(ground: Ground, free: np.ndarray, camp: Footprint) -> np.ndarray:
    """Where heavy troops can go from a camp, by ways that are at least three tiles wide."""
    block = np.ones((3, 3), bool)
    broad = _piece_round(camp, ndimage.binary_erosion(free | _under_props(ground), block))
    return ndimage.binary_dilation(broad, block, 2) & _piece_round(camp, free)


def _piece_round(camp: Footprint, tiles: np.ndarray) -> np.ndarray:
    pieces, _ = ndimage.label(tiles)
    near = pieces[camp.grown(3).window]
    return np.asarray(tiles & (pieces == np.bincount(near[near > 0], minlength=1).argmax()))


def _require_reach(scenario: Scenario, ground: Ground, reached: np.ndarray, buildings: list[Footprint]) -> None:
    troops = [(tile_of(z), tile_of(x)) for x, z in (spawn.position for spawn in scenario.map.spawns)]
    if len(set(troops)) < len(troops) or not all(reached[tile] for tile in troops):
        raise Cramped("a troop is cut off")
    if not all(reached[area.grown(1).window].any() for area in buildings):
        raise Cramped("a building is cut off")
    hills = (map(tile_of, form.centre) for form in scenario.map.terrain if form.type == "hill")
    if not all(reached[Footprint(x, z, x + 1, z + 1).grown(2).window].any() for x, z in hills):
        raise Cramped("a hilltop is cut off")


def _require_sources(ground: Ground, reached: np.ndarray, camps: list[Footprint]) -> None:
    beside = ndimage.binary_dilation(reached, np.ones((3, 3), bool))
    stranded = np.zeros(reached.shape, bool)
    x, z = (axis[np.isin(ground.prop_kind, list(PROP_YIELDS))] for axis in ground.prop_tiles)
    stranded[z, x] = ~beside[z, x]
    for home in (camp.grown(HOME_REACH).window for camp in camps):
        if stranded[home].any() or not (ground.forest[home] & beside[home]).any():
            raise Cramped("a camp cannot reach its wood, stone or iron")


def _under_props(ground: Ground) -> np.ndarray:
    """An army flows round a tree or a boulder, so those do not narrow a way."""
    tiles = np.zeros(ground.surface.shape, bool)
    tiles[ground.prop_tiles[::-1]] = True
    return tiles
