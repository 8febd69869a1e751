"""The coarse picture that long routes are planned on.

A region is a connected piece of one 8×8 sector: open ground, or one side's passage, gatepost or building.
Its key is its first tile, so the graph depends on the grid alone and not on the order in which it changed.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from game.terrain.footprints import Footprint
from game.terrain.grid import BREACH_COST, FOREST, OPEN, PASSABLE, PASSAGE, SECTOR, WalkGrid, gait_of, is_heavy
from game.terrain.shapes import Window

KEY_BITS = 24
_WITHIN_A_SECTOR = np.zeros((3, 3, 3), bool)
_WITHIN_A_SECTOR[1] = ndimage.generate_binary_structure(2, 1)
SECTOR_COST = 10
"""A link costs the distance between its regions' middles, in tenths of a sector."""
LEAN = 32
NEARLY_AS_SHORT = 8
MOST_WIDENED = 20
TILES_PER_PATCH = 3000
"""Patching one change costs about as much as labelling this many tiles afresh."""


def _tiles_of(sectors: Footprint) -> Window:
    return Footprint(*(edge * SECTOR for edge in sectors)).window


def _sorted_once(values: np.ndarray) -> np.ndarray:
    """As `np.unique`, but quick on values that are nearly in order."""
    values.sort(kind="stable")
    return values[np.append(True, values[1:] != values[:-1])[: len(values)]]


@dataclass(eq=False)
class Network:
    """The regions that one gait can use, and the links between them."""

    regions: "Regions"
    graph: sparse.csr_array

    @cached_property
    def pieces(self) -> np.ndarray:
        """For each region, a number shared by all that it connects to; then −1, for tiles in no region."""
        return np.append(csgraph.connected_components(self.graph, connection="strong")[1], -1)

    def pieces_at(self, tiles: np.ndarray | int) -> np.ndarray:
        return self.pieces[self.regions.number[self.regions.keys.ravel()[tiles]]]

    def pieces_in(self, window: Window) -> np.ndarray:
        return self.pieces[self.regions.number[self.regions.keys[window]]]

    def sectors_between(self, start: int, goal: int) -> list[tuple[int, int]]:
        """The sectors along a shortest way between two connected tiles; of equal ways, the straightest."""
        regions, graph = self.regions, self.graph
        if start == goal:
            # It may be in no region: on a map with no open ground, troops stand on blocked tiles.
            row, column = divmod(start, regions.grid.stride)
            return [(column // SECTOR, row // SECTOR)]
        first, node = regions.number[regions.keys.ravel()[[start, goal]]].tolist()
        x, z = regions.sector_x, regions.sector_z
        # Most ways are nearly direct, so a short search is tried first.
        direct = int(abs(x[node] - x[first]) + abs(z[node] - z[first]))
        distance = csgraph.dijkstra(graph, indices=first, limit=(limit := 15 * direct + 50))
        if distance[node] + NEARLY_AS_SHORT > limit:
            distance = csgraph.dijkstra(graph, indices=first)
        off_line = abs((x - x[first]) * (z[node] - z[first]) - (z - z[first]) * (x[node] - x[first]))
        path = [node]
        while node != first:
            links = slice(graph.indptr[node], graph.indptr[node + 1])
            near = graph.indices[links]
            near = near[distance[near] + graph.data[links] == distance[node]]
            node = int(near[off_line[near].argmin()])
            path.append(node)
        if 3 < len(path) <= MOST_WIDENED:
            # Sectors are too coarse to choose between ways that are nearly as short, so the tiles get to.
            longest = distance[path[0]] + NEARLY_AS_SHORT
            around = distance + csgraph.dijkstra(graph, indices=path[0], limit=longest)
            path += (around <= longest).nonzero()[0].tolist()
        return list(zip(x[path].tolist(), z[path].tolist(), strict=True))


class Regions:
    """The regions for light troops or for heavy ones. They follow the grid's changes when next asked."""

    def __init__(self, grid: WalkGrid, heavy: bool) -> None:
        self.grid, self.heavy = grid, heavy
        self.keys = np.full(grid.codes.shape, -1, np.int32)
        self.number = np.full(grid.flat.size + 1, -1, np.int32)
        self.nodes = self.links = self.sector_x = self.sector_z = np.zeros(0, np.int64)
        self._middles = np.zeros((2, grid.flat.size), np.int16)
        """By key, each region's mean x and z in half tiles."""
        self._changes_seen = 0
        self._networks: dict[tuple[int, bool], Network] = {}

    def network(self, gait: int, breaching: bool) -> Network:
        if changes := self.grid.changes[self._changes_seen :]:
            whole = Footprint(0, 0, self.grid.width, self.grid.height)
            patching = (
                self._changes_seen and len(changes) * TILES_PER_PATCH <= self.grid.flat.size + 8 * TILES_PER_PATCH
            )
            self._relabel([self.grid.clipped(area) for area in changes] if patching else [whole])
            self._changes_seen = len(self.grid.changes)
            self.number[self.nodes] = np.arange(len(self.nodes))
            self.sector_z, self.sector_x = self._sectors(self.nodes)
            self._networks.clear()
        if (gait, breaching) not in self._networks:
            self._networks[gait, breaching] = Network(self, self._graph(gait, breaching))
        return self._networks[gait, breaching]

    def _sectors(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return keys // (self.grid.stride * SECTOR), keys % self.grid.stride // SECTOR

    def _graph(self, gait: int, breaching: bool) -> sparse.csr_array:
        costs = (BREACH_COST if breaching else PASSABLE)[self.grid.flat[self.nodes].astype(np.int64) + gait]
        a, b = self.number[self.links >> KEY_BITS], self.number[self.links & (1 << KEY_BITS) - 1]
        usable = (costs[a] > 0) & (costs[b] > 0)
        a, b = a[usable], b[usable]
        x, z = self._middles[:, self.nodes].astype(np.int64)
        apart = np.rint(np.sqrt((x[a] - x[b]) ** 2 + (z[a] - z[b]) ** 2) * (SECTOR_COST / (2 * SECTOR)))
        weights = np.maximum(apart, 1) + (costs[a] - 1.0 + costs[b] - 1.0) * 2
        starts = np.searchsorted(a, np.arange(len(self.nodes) + 1)).astype(np.int32)
        return sparse.csr_array((weights, b, starts), shape=(len(self.nodes),) * 2)

    def _relabel(self, areas: list[Footprint]) -> None:
        """Redoes the regions of the sectors that changed, and the links that leave them or their neighbours."""
        patches = dict.fromkeys(
            Footprint(area.left // SECTOR, area.top // SECTOR, area.right // SECTOR + 1, area.bottom // SECTOR + 1)
            for area in areas
        )
        redone = np.zeros([side // SECTOR for side in self.keys.shape], bool)
        for patch in patches:
            self.keys[_tiles_of(patch)] = self._label(_tiles_of(patch))
            self._find_middles(_tiles_of(patch))
            redone[patch.grown(1).window] = True
        nodes = [self.nodes[~redone[self._sectors(self.nodes)]]]
        links = [self.links[~redone[self._sectors(self.links >> KEY_BITS)]]]
        for patch in patches:
            window = _tiles_of(patch.grown(1))
            rows, columns = self.keys[window].shape
            tiles = (
                (np.arange(rows)[:, None] + window[0].start) * self.grid.stride + np.arange(columns) + window[1].start
            )
            nodes.append(tiles[self.keys[window] == tiles])
            links.append(self._links_in(_tiles_of(patch.grown(2))))
        self.nodes, self.links = (_sorted_once(np.concatenate(found)) for found in (nodes, links))

    def _find_middles(self, window: Window) -> None:
        rows, columns = np.nonzero(self.keys[window] >= 0)
        keys = self.keys[window][rows, columns]
        first = window[0].start * self.grid.stride
        sizes = np.bincount(keys - first)
        regions = sizes.nonzero()[0]
        for middles, along in zip(self._middles, (columns + window[1].start, rows + window[0].start), strict=True):
            middles[regions + first] = np.rint(2 * np.bincount(keys - first, along)[regions] / sizes[regions])

    def _is_open(self, codes: np.ndarray) -> np.ndarray:
        return (codes == OPEN) | ((codes == FOREST) & (not self.heavy))

    def _label(self, window: Window) -> np.ndarray:
        down, across = (side // SECTOR for side in self.keys[window].shape)

        def by_sector(tiles: np.ndarray) -> np.ndarray:
            return tiles.reshape(down, SECTOR, across, SECTOR).swapaxes(1, 2).reshape(-1, SECTOR, SECTOR)

        rows, columns = np.ogrid[window]
        codes, tiles = by_sector(self.grid.codes[window]), by_sector(rows * self.grid.stride + columns)
        keys = np.full(codes.shape, -1, np.int32)

        def first_tiles(kind: np.ndarray, tiles: np.ndarray) -> np.ndarray:
            labels, count = ndimage.label(kind, _WITHIN_A_SECTOR)
            first = np.full(count + 1, self.grid.flat.size)
            np.minimum.at(first, labels[kind], tiles[kind])
            return first[labels[kind]]

        is_open = self._is_open(codes)
        keys[is_open] = first_tiles(is_open, tiles)
        # Each code apart: a region's first tile stands for all of it, and our wall may touch theirs.
        built = np.flatnonzero((codes >= PASSAGE).any(axis=(1, 2)))
        codes, tiles, built_keys = codes[built], tiles[built], keys[built]
        for code in np.unique(codes[codes >= PASSAGE]):
            built_keys[codes == code] = first_tiles(codes == code, tiles)
        keys[built] = built_keys
        return keys.reshape(down, across, SECTOR, SECTOR).swapaxes(1, 2).reshape(down * SECTOR, across * SECTOR)

    def _links_in(self, window: Window) -> np.ndarray:
        keys, is_open = self.keys[window], self._is_open(self.grid.codes[window])
        before, after = slice(SECTOR - 1, -1, SECTOR), slice(SECTOR, None, SECTOR)
        corner = is_open[before, before] & is_open[before, after] & is_open[after, before] & is_open[after, after]
        links = []
        for a, b in (
            (keys[:, :-1], keys[:, 1:]),
            (keys[:-1], keys[1:]),
            (keys[before, before][corner], keys[after, after][corner]),
            (keys[before, after][corner], keys[after, before][corner]),
        ):
            touching = (a != b) & (a >= 0) & (b >= 0)
            a, b = a[touching].astype(np.int64), b[touching].astype(np.int64)
            links += [a << KEY_BITS | b, b << KEY_BITS | a]
        return _sorted_once(np.concatenate(links))


class Atlas:
    """Both weights' regions, each made when first needed."""

    def __init__(self, grid: WalkGrid) -> None:
        self.grid = grid
        self._regions: dict[bool, Regions] = {}

    def network(self, gait: int, breaching: bool = False) -> Network:
        heavy = is_heavy(gait)
        if heavy not in self._regions:
            self._regions[heavy] = Regions(self.grid, heavy)
        return self._regions[heavy].network(gait, breaching)

    def prepare(self) -> None:
        """Does the slow first labelling now, and not in the middle of a frame."""
        for heavy in (False, True):
            self.network(gait_of(0, heavy))

    def nearest_reachable(
        self, gait: int, start: int, x: int, z: int, breaching: bool = False, most: int | None = None
    ) -> int | None:
        """The tile nearest (x, z) on which a troop now at `start` could come to stand."""
        network = self.network(gait, breaching)
        piece, goal = network.pieces_at(start), self.grid.tile_at(x, z)
        if self.grid.allows(gait, goal) and network.pieces_at(goal) == piece:
            return goal
        # Of tiles equally near, a lean towards the start picks the one on this side, whichever way the map faces.
        from_x, from_z = self.grid.centre(start)
        lean = LEAN / max(abs(from_x - x) + abs(from_z - z), LEAN)
        x, z = x + int((from_x - x) * lean), z + int((from_z - z) * lean)
        standing_room = PASSABLE[gait : gait + 256]
        return self.grid.nearest(
            x, z, lambda window: (network.pieces_in(window) == piece) & standing_room[self.grid.codes[window]], most
        )

    def can_reach(self, gait: int, start: int, x: int, z: int, within: int, breaching: bool = True) -> bool:
        """Whether a troop at `start` can get to within so many tiles of (x, z)."""
        return self.nearest_reachable(gait, start, x, z, breaching, within) is not None
