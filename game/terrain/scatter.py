"""Scatters a biome's trees, boulders and ore.

Each blocks one tile and has open ground on all eight sides, so none can cut a route.
"""

import numpy as np

from game.content.features import Biome
from game.content.fields import tile_of
from game.content.scenario import Scenario
from game.terrain.footprints import Footprint, footprint, footprints_of, is_turned
from game.terrain.ground import Ground
from game.terrain.shapes import surrounded
from game.terrain.track import track_of

LATTICE = 3
PATCH = 12
SCALE = 0.95
CAMP_DISTANCE = 15
_TREES = {"grass_dry": ("olive_tree", "cypress_tree"), "alpine_mix": ("pine_tree", "pine_tree")}
_BEARINGS = ((10, 0), (7, 7), (0, 10), (-7, 7), (-10, 0), (-7, -7), (0, -10), (7, -7))


def _chance(seed: int, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """0 to 999 for each position. A hash, so that no library's random stream decides a map."""
    mixed = (x * 73_856_093 + z * 19_349_663 + seed % 1_000_003 * 83_492_791) & 0xFFFFFFFF
    for _ in range(2):
        mixed = ((mixed >> 16 ^ mixed) * 0x45D9F3B) & 0xFFFFFFFF
    return (mixed >> 16 ^ mixed) % 1000


def scatter(ground: Ground, scenario: Scenario, biome: Biome) -> None:
    taken, camps = _occupied(scenario)
    free = ground.walkable & ~ground.road & ~ground.kept_open & ~ground.forest
    free &= ground.cover_counts(np.ones(len(ground.prop_kind), bool)) == 0
    for area in taken:
        free[area.grown(2).window] = False
    for x, z in track_of(scenario).tiles() if scenario.mission and scenario.mission.convoy else ():
        free[z, x] = False
    free = surrounded(free)
    z, x = np.mgrid[0 : ground.height - 1 : LATTICE, 0 : ground.width - 1 : LATTICE].reshape(2, -1)
    x, z = x + _chance(biome.seed, x, z) % 2, z + _chance(biome.seed + 1, x, z) % 2
    x, z = x[free[z, x]], z[free[z, x]]
    lattice_z = z // LATTICE * LATTICE

    patch, own = _chance(biome.seed + 2, x // PATCH, z // PATCH), _chance(biome.seed + 3, x, z)
    common, rare = _TREES.get(biome.ground_type, ("oak_tree", "pine_tree"))
    kinds = np.full(len(x), "", "U16")
    wanted = (
        (biome.procedural_trees_enabled, common, (patch < 110) & (own < 600) | (own < 6), 12),
        (biome.procedural_boulders_enabled, "boulder", (patch >= 960) & (own < 220), 4),
        (biome.procedural_iron_ore_enabled, "iron_ore", (patch // 30 == 20) & (own < 200), 4),
    )
    for turn, (enabled, kind, wild, per_camp) in enumerate(wanted):
        if not enabled:
            continue
        kinds[wild & (kinds == "")] = kind
        for camp in camps:
            east, south = _BEARINGS[(biome.seed + camp.left + 3 * turn) % len(_BEARINGS)]
            middle_x, middle_z = camp.left + east * CAMP_DISTANCE // 10, camp.top + south * CAMP_DISTANCE // 10
            rows = slice(*lattice_z.searchsorted([middle_z - 4 * CAMP_DISTANCE - 1, middle_z + 4 * CAMP_DISTANCE]))
            dx, dz, near = x[rows] - middle_x, z[rows] - middle_z, kinds[rows]
            unused = np.flatnonzero((near == "") & (abs(dx) + abs(dz) < 4 * CAMP_DISTANCE))
            near[unused[np.argsort((dx * dx + dz * dz)[unused], kind="stable")[:per_camp]]] = kind
    kinds[(kinds == common) & (own % 4 == 0)] = rare
    placed = kinds != ""
    ground.prop_kind = np.concatenate([ground.prop_kind, kinds[placed]])
    ground.prop_x = np.concatenate([ground.prop_x, x[placed]])
    ground.prop_z = np.concatenate([ground.prop_z, z[placed]])
    ground.prop_scale = np.concatenate([ground.prop_scale, np.full(placed.sum(), SCALE)])


def _occupied(scenario: Scenario) -> tuple[list[Footprint], list[Footprint]]:
    """Everywhere something stands or arrives, and the camps, each of which gets resources nearby."""
    battlefield, kinds = scenario.map, scenario.rules.buildings
    buildings = [
        (thing.type, area)
        for thing in battlefield.things
        if thing.type in kinds
        for area in footprints_of(thing, kinds[thing.type], battlefield.width, battlefield.height)
    ]
    spots = [thing.position for thing in battlefield.things] + [(zone.x, zone.z) for zone in battlefield.undead_zones]
    if mission := scenario.mission:
        for setup in mission.setups.values():
            for group in setup.starting_units:
                if group.position and group.type in kinds:
                    buildings.append((group.type, footprint(kinds[group.type], group.position.x, group.position.z)))
                elif group.position:
                    spots.append((group.position.x, group.position.z))
            for built in filter(lambda built: built.type, setup.starting_buildings):
                area = footprint(kinds[built.type], built.position.x, built.position.z, is_turned(built.rotation))
                buildings.append((built.type, area))
        spots += [
            (entry.x, entry.z) for owner in mission.setups for wave in mission.waves_of(owner) for entry in wave.entries
        ]
    taken = [Footprint(tile_of(x), tile_of(z), tile_of(x) + 1, tile_of(z) + 1) for x, z in spots]
    return taken + [area for _, area in buildings], [area for kind, area in buildings if kinds[kind].camp][:200]
