"""Noise that is fixed to the ground, so that it looks the same at every zoom."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

PERIOD = 16
"""Tiles after which the textures repeat."""
APRON = 2
"""Samples that `enlarge` uses up on each side."""


def chance(seed: int, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """A number from 0 to 1 for each pair of integers."""
    mixed = (x * 374_761_393 + z * 668_265_263 + seed * 1_442_695_041) & 0xFFFFFFFF
    for shift in (13, 16):
        mixed = ((mixed >> shift ^ mixed) * 1_274_126_177) & 0xFFFFFFFF
    return (mixed >> 16 ^ mixed) / 2**32


def enlarge(samples: np.ndarray, factor: int) -> np.ndarray:
    """A smooth surface through the samples (Catmull-Rom), with `factor` pixels to each but those of the apron."""
    weights = _weights(factor)
    for _ in range(2):
        rows = np.ascontiguousarray(samples.T, np.float32)
        samples = (weights @ runs_of_rows(rows, 5)).reshape(-1, rows.shape[1])
    return samples


def runs_of_rows(rows: np.ndarray, length: int) -> np.ndarray:
    """A view of every run in a contiguous array. `sliding_window_view` takes longer to make it than it takes to use."""
    shape = len(rows) - length + 1, length, rows.shape[1]
    return np.ndarray(shape, rows.dtype, rows, 0, (rows.strides[0], *rows.strides))


@cache
def _weights(factor: int) -> np.ndarray:
    gap = np.abs(((np.arange(factor, dtype=np.float32) + 0.5) / factor - 0.5)[:, None] - np.arange(-2, 3, dtype="f"))
    near, far = (1.5 * gap - 2.5) * gap * gap + 1, ((2.5 - 0.5 * gap) * gap - 4) * gap + 2
    return np.where(gap < 1, near, far * (gap < 2))


def clouds(random: np.random.Generator, shape: tuple[int, ...], sizes: dict[int, float]) -> np.ndarray:
    """Layered noise round zero. `sizes` gives each layer's cell size and weight; it tiles if they divide `shape`."""
    total = np.zeros(shape, np.float32)
    for size, weight in sizes.items():
        lattice = random.uniform(-weight, weight, (-(-shape[0] // size), -(-shape[1] // size)))
        total += enlarge(np.pad(lattice, APRON, "wrap"), size)[: shape[0], : shape[1]]
    return total


class Grain(NamedTuple):
    """Textures from -127 to 127."""

    wobble: np.ndarray
    blades: np.ndarray
    grit: np.ndarray
    ripples: np.ndarray
    facets: np.ndarray
    blocks: np.ndarray
    pebbles: np.ndarray


class Textures:
    """Made once at `detail` pixels a tile, a multiple of 4, and resized for each zoom."""

    def __init__(self, detail: int) -> None:
        random, side = np.random.default_rng(7), PERIOD * detail
        fine = max(detail // 16, 1)

        def stretched(across: int, down: int, sizes: dict[int, float]) -> np.ndarray:
            return clouds(random, (side // down, side // across), sizes)

        wobble = stretched(1, 1, {detail: 0.5, detail // 2: 0.33, detail // 4: 0.2, fine * 2: 0.1})
        tussocks = stretched(1, 1, {detail // 4: 0.6, fine * 2: 0.45})
        tussocks -= np.roll(tussocks, (fine, fine), (0, 1))
        facets, blocks = _outcrops(random, detail, wobble)
        east, south, tone = _cells(random, PERIOD, detail // 4)
        pebbles = 1.1 * tone + 0.1 - 1.2 * east - 1.5 * south - 3 * (east * east + south * south)
        masters = (
            wobble,
            stretched(1, 2, {fine: 0.6}).repeat(2, 0) + 0.7 * tussocks,
            stretched(1, 1, {fine: 0.6, fine * 2: 0.35}),
            stretched(4, 1, {detail // 4: 0.4, fine: 0.55}),
            facets,
            blocks,
            np.tile(pebbles, (4, 4)),
        )
        self._masters = [(np.clip(master, -1, 1) * 127 + 128).astype(np.uint8) for master in masters]
        self._resized: dict[int, Grain] = {}

    def grain(self, zoom: int, left: int, top: int, tiles: int) -> Grain:
        """The textures over a chunk."""
        if zoom not in self._resized:
            resized = (_resized(master, PERIOD * zoom) for master in self._masters)
            self._resized[zoom] = Grain(*(np.tile(texture, (max(tiles // PERIOD, 1),) * 2) for texture in resized))
        x, y, side = left % PERIOD * zoom, top % PERIOD * zoom, tiles * zoom
        return Grain(*(texture[y : y + side, x : x + side] for texture in self._resized[zoom]))

    def draped(self, zoom: int, left: int, top: int, lift: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`facets` and `blocks` at a zoom that has had its `grain`, each pixel carried `lift` tiles up the screen."""
        grain, (down, across) = self._resized[zoom], lift.shape
        side = len(grain.facets)
        at = (lift * zoom).astype(np.intp)
        at += (np.arange(down) + top * zoom)[:, None] % side
        at *= side
        at += (np.arange(across) + left * zoom) % side
        return grain.facets.take(at, mode="wrap"), grain.blocks.take(at, mode="wrap")


@cache
def shared_textures(detail: int) -> Textures:
    """Every map uses the same ones."""
    return Textures(detail)


def _resized(texture: np.ndarray, side: int) -> np.ndarray:
    # Stretching blends up to the last row and column, so the first is repeated there to keep the texture tiling.
    texture = np.pad(texture, [(0, int(length < side)) for length in texture.shape], "wrap")
    grey = texture.astype(np.uint32)
    picture = pygame.image.frombuffer(grey.tobytes(), (grey.shape[1], grey.shape[0]), "RGBA")
    return (
        (pygame.surfarray.array_red(pygame.transform.smoothscale(picture, (side, side))).T ^ 128).view(np.int8).copy()
    )


def _cells(random: np.random.Generator, count: int, detail: int) -> np.ndarray:
    """Angular cells, `count` to a side. Gives each pixel's way east and south of its cell's middle, and its lot."""
    seeds = random.uniform(0, 1, (3, count, 1, count, 1)).astype(np.float32)
    within = (np.arange(detail, dtype=np.float32) + 0.5) / detail
    cells = np.full((4, count, detail, count, detail), 9, np.float32)
    for down, right in np.ndindex(3, 3):
        x, y, lot = np.roll(seeds, (1 - down, 1 - right), (1, 3))
        east, south = within - (x + right - 1), within[:, None, None] - (y + down - 1)
        distance = east * east + 1.5 * south * south
        closer = distance < cells[0]
        for kept, value in zip(cells, (distance, east, south, lot), strict=True):
            np.copyto(kept, value, where=closer)
    return cells[1:].reshape(3, count * detail, count * detail)


def _outcrops(random: np.random.Generator, detail: int, wobble: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Broken rock seen from the south, so that each block hides the foot of the next: its lighting, and its heights."""
    east, south, block = _cells(random, PERIOD, detail)
    chip_east, _, chip = _cells(random, 2 * PERIOD, detail // 2)
    height = np.maximum(0.8 * block + 0.2 * chip + 0.07 * wobble - 0.2 * np.abs(east) - 0.1 * south, 0)
    pixels = (height * detail).astype(np.uint8)
    seen = np.zeros_like(pixels)
    for lift in range(1, int(pixels.max()) + 1):
        np.putmask(seen, np.roll(pixels, -lift, 0) >= lift, lift)
    rows = (np.arange(len(seen), dtype=np.int32)[:, None] + seen) % len(seen)

    def shown(values: np.ndarray) -> np.ndarray:
        return np.take_along_axis(values, rows, 0)

    below_brink = shown(height) - seen / np.float32(detail)
    wall = np.clip(below_brink * detail - 1.5, 0, 1)
    flat = shown(0.25 + 0.3 * height + 0.2 * wobble - 0.2 * chip_east - 0.2 * np.tanh(9 * east))
    upright = shown(-0.15 - 0.35 * np.tanh(6 * east) - 0.5 * chip_east) - 0.8 * below_brink
    shade = np.zeros_like(height)
    for step in (detail // 16, detail // 8, detail // 4):
        np.maximum(shade, np.roll(height, (step // 2, step), (0, 1)) - step / detail - height, out=shade)
    light = flat + wall * (upright - flat) - (1 - wall) * shown(np.minimum(shade * 5, 0.75))
    return light, shown(block) * 2 - 1
