"""Walkability grids from rows of characters or from a seed, and a plain flood fill to judge the fast code by."""

import json
from collections import deque

import numpy as np

from game.content.scenario import Source, scenario_from
from game.terrain.footprints import Footprint, footprints_of
from game.terrain.grid import BUILT, GATEPOST, PASSAGE, WalkGrid
from game.terrain.shaping import build_ground
from tests.support.rules import BUILDINGS

US, THEM = 1, 2
BUILT_TILES = {"w": BUILT + US, "g": PASSAGE + US, "W": BUILT + THEM, "G": PASSAGE + THEM, "P": GATEPOST + THEM}
"""Beside a map's own tiles: our wall and gate passage; their wall, gate passage and gatepost."""


def scenario_of(**keys):
    return scenario_from(Source("field.json", json.dumps(keys)))


def bare_grid(ground):
    return WalkGrid(ground, np.ones(len(ground.prop_kind), bool))


def lay(grid, area, code):
    grid.clear(area)
    grid.stamp(area, code, area)


def grid_of(rows):
    tiles = ["".join("." if tile in BUILT_TILES else tile for tile in row) for row in rows]
    grid = bare_grid(build_ground(scenario_of(tiles=tiles)))
    for z, row in enumerate(rows):
        for x, tile in enumerate(row):
            if tile in BUILT_TILES:
                lay(grid, Footprint(x, z, x + 1, z + 1), BUILT_TILES[tile])
    return grid


def built_up_grid(scenario):
    """With the map's buildings standing, all of them ours, so that every gate is open."""
    grid = bare_grid(build_ground(scenario))
    buildings = [thing for thing in scenario.map.things if thing.type in BUILDINGS]
    for thing in sorted(buildings, key=lambda thing: thing.type == "wall_gate"):
        kind = BUILDINGS[thing.type]
        for area in [] if kind.walkable else footprints_of(thing, kind, grid.width, grid.height):
            lay(grid, area, BUILT + US)
            if kind.passage:
                lay(grid, area.passage(kind.passage), PASSAGE + US)
    return grid


def random_rows(rng, obstacles="~#fwgWGP"):
    """Specks, blocks, and thin lines that also run diagonally, on a size that rarely fills whole sectors."""
    width, height = rng.randint(5, 44), rng.randint(5, 44)
    tiles = [["."] * width for _ in range(height)]
    for _ in range(rng.randint(1, width * height // 12)):
        x, z, tile = rng.randrange(width), rng.randrange(height), rng.choice(obstacles)
        step_x, step_z = rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)])
        for along in range(rng.choice([1, 1, 3, 8, 30])):
            if x + along * step_x < width and 0 <= z + along * step_z < height:
                tiles[z + along * step_z][x + along * step_x] = tile
    tiles[0][0] = "."
    return ["".join(row) for row in tiles]


def tiles_of(rows, characters):
    return {(x, z) for z, row in enumerate(rows) for x, tile in enumerate(row) if tile in characters}


def steps_from(start, open_tiles):
    """How many 8-way steps each reachable tile is away. A diagonal needs both its neighbours open."""
    steps, queue = {start: 0}, deque([start])
    while queue:
        x, z = here = queue.popleft()
        for dx in (-1, 0, 1):
            for dz in (-1, 0, 1):
                there = x + dx, z + dz
                if (
                    there not in steps
                    and there in open_tiles
                    and (x + dx, z) in open_tiles
                    and (x, z + dz) in open_tiles
                ):
                    steps[there] = steps[here] + 1
                    queue.append(there)
    return steps


def index_of(grid, tile):
    return tile[1] * grid.stride + tile[0]


def centre_of(tile):
    return tile[0] * 256 + 128, tile[1] * 256 + 128


def tile_under(position):
    return int(position[0]) // 256, int(position[1]) // 256
