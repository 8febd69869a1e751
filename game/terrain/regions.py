"""The coarse picture that long routes are planned on.

A region is a connected piece of one 8×8 sector: dry ground, ford, or one side's passage, gatepost or building.
Its key is its first tile, so the graph depends on the grid alone and not on the order in which it changed.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from game.arrays import filled
from game.terrain.footprints import Footprint
from game.terrain.grid import (
    BREACH_COST,
    EVEN_PACE,
    NEARBY,
    PASSABLE,
    PASSAGE,
    SECTOR,
    TILE,
    WalkGrid,
    gait_of,
    is_heavy,
    is_open,
)
from game.terrain.shapes import Window

KEY_BITS = 24
_WITHIN_A_SECTOR = np.zeros((3, 3, 3), bool)
_WITHIN_A_SECTOR[1] = ndimage.generate_binary_structure(2, 1)
SECTOR_COST = 10
"""A link costs the distance between its regions' middles, in tenths of a sector."""
LEAN = 32
NEARLY_AS_SHORT = 8
MOST_WIDENED = 20
LONGEST_WAY, STAGE = 8000, 150
"""In link costs: a way of more than about 6,400 tiles is planned 120 at a time."""
VAST_MAP, LONGEST_ON_A_VAST_MAP = 1000 * 1000, 300
"""On a map of more tiles than this, a scattered army would otherwise ask for hundreds of very long searches."""
SMALL_NETWORK = 1500
"""Up to so many regions, searching them all costs little more than starting a search."""
KEPT_SEARCHES, KEPT_SMALL_SEARCHES = 4, 32
BAND = 32
"""Rows of sectors that are labelled at once, which bounds the memory it takes."""
TILES_PER_PATCH = 3000
"""Patching one change costs about as much as labelling this many tiles afresh."""


def _tiles_of(sectors: Footprint) -> Window:
    return Footprint(*(edge * SECTOR for edge in sectors)).window


def sorted_once(values: np.ndarray) -> np.ndarray:
    """As `np.unique`, but quick on values that are nearly in order."""
    values.sort(kind="stable")
    first = filled(len(values), True)
    first[1:] = values[1:] != values[:-1]
    return values[first]


@dataclass(eq=False)
class Network:
    """The regions that one gait can use, and the links between them."""

    regions: "Regions"
    graph: sparse.csr_array
    _distances: dict[int, np.ndarray] = field(default_factory=dict)

    @cached_property
    def pieces(self) -> np.ndarray:
        """For each region, a number shared by all that it connects to; then −1, for tiles in no region."""
        return np.append(csgraph.connected_components(self.graph, connection="strong")[1], -1)

    def pieces_at(self, tiles: np.ndarray) -> np.ndarray:
        return self.pieces[self.regions.number[self.regions.keys.ravel()[tiles]]]

    def piece_at(self, tile: int) -> int:
        return self.pieces.item(self.regions.region_at(tile))

    def distances(self, region: int, limit: float = np.inf) -> np.ndarray:
        """To every region. Those beyond the limit may read as infinite."""
        small = len(self.regions.nodes) <= SMALL_NETWORK
        if not small and limit < np.inf:
            return csgraph.dijkstra(self.graph, indices=region, limit=limit)
        if region not in self._distances:
            if len(self._distances) >= (KEPT_SMALL_SEARCHES if small else KEPT_SEARCHES):
                del self._distances[next(iter(self._distances))]
            self._distances[region] = csgraph.dijkstra(self.graph, indices=region)
        return self._distances[region]

    def pieces_in(self, window: Window) -> np.ndarray:
        return self.pieces[self.regions.number[self.regions.keys[window]]]

    def nearest_in_piece(self, piece: int, gait: int, x: int, z: int, within: Footprint) -> int | None:
        """As `WalkGrid.nearest`, for standing room. It looks only into sectors that are near enough to win."""
        regions, grid = self.regions, self.regions.grid
        standing_room = PASSABLE[gait : gait + 256]
        nodes = np.flatnonzero(self.pieces[:-1] == piece)
        nodes = nodes[standing_room[grid.flat[regions.nodes[nodes]]]]

        def gaps_to(tiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            at_x, at_z = grid.centres(tiles)
            across = (at_x >= within.left * TILE) & (at_x < within.right * TILE)
            inside = across & (at_z >= within.top * TILE) & (at_z < within.bottom * TILE)
            return (at_x - x) ** 2 + (at_z - z) ** 2, inside

        gaps, inside = gaps_to(regions.nodes[nodes])
        # No tile of a region is as far as this from its first.
        slack = 1.5 * SECTOR * TILE
        farthest = (
            np.sqrt(gaps[inside].min())
            if inside.any()
            else 1.5 * max(within.right - within.left, within.bottom - within.top) * TILE
        )
        nodes = nodes[gaps <= (farthest + slack) ** 2]
        corners = (regions.sector_z[nodes] * grid.stride + regions.sector_x[nodes]) * SECTOR
        tiles = corners[:, None] + (np.arange(SECTOR)[:, None] * grid.stride + np.arange(SECTOR)).ravel()
        tiles = tiles[regions.keys.ravel()[tiles] == regions.nodes[nodes, None]]
        gaps, inside = gaps_to(tiles)
        return int(tiles[inside & (gaps == gaps[inside].min())].min()) if inside.any() else None

    def first_stage(self, start: int, goal: int) -> tuple[list[tuple[int, int]], int]:
        """The sectors along the beginning of a very long way, and the tile where they end."""
        regions, graph = self.regions, self.graph
        first, last = regions.region_at(start), regions.region_at(goal)
        distance, path = self.distances(last), [first]
        x, z = regions.sector_x, regions.sector_z
        while distance[first] - distance[node := path[-1]] < STAGE and node != last:
            links = slice(graph.indptr[node], graph.indptr[node + 1])
            near = graph.indices[links]
            near = near[distance[near] + graph.data[links] == distance[node]]
            off_line = (x[near] - x[first]) * (z[last] - z[first]) - (z[near] - z[first]) * (x[last] - x[first])
            path.append(int(near[abs(off_line).argmin()]))
        sectors = zip(x[path].tolist(), z[path].tolist(), strict=True)
        return list(sectors), int(regions.nodes[node])

    def sectors_between(self, start: int, goal: int) -> list[tuple[int, int]] | None:
        """The sectors along a shortest way between two connected tiles; of equal ways, the straightest.

        None if it is too long to plan at once.
        """
        regions, graph = self.regions, self.graph
        if start == goal:
            # It may be in no region: on a map with no open ground, troops stand on blocked tiles.
            row, column = divmod(start, regions.grid.stride)
            return [(column // SECTOR, row // SECTOR)]
        first, node = regions.region_at(start), regions.region_at(goal)
        x, z = regions.sector_x, regions.sector_z
        # Most ways are nearly direct, so a short search is tried first.
        direct = int(abs(x[node] - x[first]) + abs(z[node] - z[first]))
        most = LONGEST_ON_A_VAST_MAP if regions.grid.width * regions.grid.height > VAST_MAP else LONGEST_WAY
        limit, last_resort = min(15 * direct + 50, most + NEARLY_AS_SHORT), most + NEARLY_AS_SHORT
        distance = self.distances(first, limit)
        if distance[node] + NEARLY_AS_SHORT > limit and limit < last_resort:
            distance = self.distances(first, last_resort)
        if distance[node] > most:
            return None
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
            around = distance + self.distances(path[0], longest)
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
        self._by_costs: dict[bytes, Network] = {}
        """Gaits that find every region alike, as all do until there is a gate, share one network."""

    def region_at(self, tile: int) -> int:
        return self.number.item(self.keys.item(tile))

    def network(self, gait: int, breaching: bool) -> Network:
        if changes := self.grid.changes[self._changes_seen :]:
            whole = Footprint(0, 0, self.grid.width, self.grid.height)
            patching = (
                self._changes_seen and len(changes) * TILES_PER_PATCH <= self.grid.flat.size + 8 * TILES_PER_PATCH
            )
            before = self._layout()
            self._relabel([self.grid.clipped(area) for area in changes] if patching else [whole])
            self._changes_seen = len(self.grid.changes)
            self.number[self.nodes] = np.arange(len(self.nodes))
            self.sector_z, self.sector_x = self._sectors(self.nodes)
            self._networks.clear()
            # A felled tree seldom changes it.
            if not all(map(np.array_equal, before, self._layout())):
                self._by_costs.clear()
        if (gait, breaching) not in self._networks:
            table = BREACH_COST if breaching else PASSABLE
            costs = table[self.grid.flat[self.nodes].astype(np.int64) + gait].astype(np.uint8)
            if (key := costs.tobytes()) not in self._by_costs:
                self._by_costs[key] = Network(self, self._graph(costs))
            self._networks[gait, breaching] = self._by_costs[key]
        return self._networks[gait, breaching]

    def _layout(self) -> tuple[np.ndarray, ...]:
        """All that the networks are made from."""
        return self.nodes, self.links, self._middles.take(self.nodes, 1), self.grid.flat[self.nodes]

    def _sectors(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return keys // (self.grid.stride * SECTOR), keys % self.grid.stride // SECTOR

    def _graph(self, costs: np.ndarray) -> sparse.csr_array:
        a, b = self.number[self.links >> KEY_BITS], self.number[self.links & (1 << KEY_BITS) - 1]
        usable = (costs[a] > 0) & (costs[b] > 0)
        a, b = a[usable], b[usable]
        x, z = self._middles.take(self.nodes, 1).astype(np.int64)
        apart = np.rint(np.sqrt((x[a] - x[b]) ** 2 + (z[a] - z[b]) ** 2) * (SECTOR_COST / (2 * SECTOR)))
        if self.grid.has_fords:
            delays = self.grid.delays(self.nodes)
            apart += np.rint(apart * (delays[a] + delays[b]) / (2 * EVEN_PACE))
        weights = np.maximum(apart, 1) + (costs[a] - 1.0 + costs[b] - 1.0) * 2
        starts = a.searchsorted(np.arange(len(self.nodes) + 1)).astype(np.int32)
        return sparse.csr_array((weights, b, starts), shape=(len(self.nodes),) * 2)

    def _relabel(self, areas: list[Footprint]) -> None:
        """Redoes the regions of the sectors that changed, and the links that leave them or their neighbours."""
        patches = dict.fromkeys(
            Footprint(area.left // SECTOR, top, area.right // SECTOR + 1, min(top + BAND, area.bottom // SECTOR + 1))
            for area in areas
            for top in range(area.top // SECTOR, area.bottom // SECTOR + 1, BAND)
        )
        redone = np.zeros([side // SECTOR for side in self.keys.shape], bool)
        for patch in patches:
            self.keys[_tiles_of(patch)] = self._label(_tiles_of(patch))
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
        self.nodes, self.links = (sorted_once(np.concatenate(found)) for found in (nodes, links))

    def _label(self, window: Window) -> np.ndarray:
        """The keys of a window's tiles. It notes each region's middle too."""
        down, across = (side // SECTOR for side in self.keys[window].shape)

        def by_sector(tiles: np.ndarray) -> np.ndarray:
            return tiles.reshape(down, SECTOR, across, SECTOR).swapaxes(1, 2).reshape(-1, SECTOR, SECTOR)

        stride, (top, left) = self.grid.stride, (side.start for side in window)
        corners = ((np.arange(down)[:, None] * stride + np.arange(across)) * SECTOR + top * stride + left).ravel()
        offsets = np.arange(SECTOR)[:, None] * stride + np.arange(SECTOR)
        codes = by_sector(self.grid.codes[window])
        keys = np.full(codes.shape, -1, np.int32)

        def label(sectors: np.ndarray, kind: np.ndarray) -> None:
            labels, count = ndimage.label(kind, _WITHIN_A_SECTOR)
            labels, tiles = labels[kind] - 1, (corners[sectors, None, None] + offsets)[kind]
            first, sizes = np.full(count, self.grid.flat.size), np.bincount(labels)
            np.minimum.at(first, labels, tiles)
            for middles, along in zip(self._middles, np.divmod(tiles, stride)[::-1], strict=True):
                middles[first] = np.rint(2 * np.bincount(labels, along) / sizes)
            found = keys[sectors]
            found[kind] = first[labels]
            keys[sectors] = found

        # Most sectors are open throughout, and so one region.
        ground = is_open(codes, self.heavy)
        if self.grid.has_fords:
            wet = ground & (by_sector(self.grid.ford.reshape(self.keys.shape)[window]) > 0)
            ground &= ~wet
            if len(waded := np.flatnonzero(wet.any(axis=(1, 2)))):
                label(waded, wet[waded])
        plain = ground.all(axis=(1, 2))
        keys[plain] = corners[plain, None, None]
        self._middles[:, corners[plain]] = 2 * np.array(np.divmod(corners[plain], stride)[::-1]) + SECTOR - 1
        if len(mixed := np.flatnonzero(ground.any(axis=(1, 2)) & ~plain)):
            label(mixed, ground[mixed])
        # Each code apart: a region's first tile stands for all of it, and our wall may touch theirs.
        built = np.flatnonzero((codes >= PASSAGE).any(axis=(1, 2)))
        codes = codes[built]
        for code in set(codes[codes >= PASSAGE].tolist()):
            label(built, codes == code)
        return keys.reshape(down, across, SECTOR, SECTOR).swapaxes(1, 2).reshape(down * SECTOR, across * SECTOR)

    def _links_in(self, window: Window) -> np.ndarray:
        keys, ground = self.keys[window], is_open(self.grid.codes[window], self.heavy)
        before, after = slice(SECTOR - 1, -1, SECTOR), slice(SECTOR, None, SECTOR)
        corner = ground[before, before] & ground[before, after] & ground[after, before] & ground[after, after]
        neighbours = (
            (keys[:, :-1], keys[:, 1:]),
            (keys[:-1], keys[1:]),
            (keys[before, before][corner], keys[after, after][corner]),
            (keys[before, after][corner], keys[after, before][corner]),
        )
        differing = [(a[apart], b[apart]) for a, b in neighbours for apart in [a != b]]
        a, b = (np.concatenate(ends, dtype=np.int64) for ends in zip(*differing, strict=True))
        touching = np.minimum(a, b) >= 0
        a, b = a[touching], b[touching]
        return sorted_once(np.concatenate([a << KEY_BITS | b, b << KEY_BITS | a]))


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
        piece, goal = network.piece_at(start), self.grid.tile_at(x, z)
        if self.grid.allows(gait, goal) and network.piece_at(goal) == piece:
            return goal
        # Of tiles equally near, a lean towards the start picks the one on this side, whichever way the map faces.
        from_x, from_z = self.grid.centre(start)
        lean = LEAN / max(abs(from_x - x) + abs(from_z - z), LEAN)
        x, z = x + int((from_x - x) * lean), z + int((from_z - z) * lean)
        standing_room = PASSABLE[gait : gait + 256]

        def accepts(window: Window) -> np.ndarray:
            return (network.pieces_in(window) == piece) & standing_room[self.grid.codes[window]]

        if most is not None and most <= 3 * NEARBY:
            return self.grid.nearest(x, z, accepts, most)
        if (tile := self.grid.nearby(x, z, accepts)) is not None:
            return tile
        within = self.grid.around(self.grid.tile_at(x, z), most or max(self.grid.width, self.grid.height))
        return network.nearest_in_piece(piece, gait, x, z, within)

    def can_reach(self, gait: int, start: int, x: int, z: int, within: int, breaching: bool = True) -> bool:
        """Whether a troop at `start` can get to within so many tiles of (x, z)."""
        return self.nearest_reachable(gait, start, x, z, breaching, within) is not None
