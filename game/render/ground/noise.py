"""Noise that is fixed to the ground, so that it looks the same at every zoom."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view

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
    gap = np.abs(((np.arange(factor, dtype=np.float32) + 0.5) / factor - 0.5)[:, None] - np.arange(-2, 3, dtype="f"))
    near, far = (1.5 * gap - 2.5) * gap * gap + 1, ((2.5 - 0.5 * gap) * gap - 4) * gap + 2
    weights = np.where(gap < 1, near, far * (gap < 2))
    for _ in range(2):
        rows = np.ascontiguousarray(samples.T, np.float32)
        samples = (weights @ sliding_window_view(rows, 5, axis=0).swapaxes(1, 2)).reshape(-1, rows.shape[1])
    return samples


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
    strata: np.ndarray


class Textures:
    """Made once at `detail` pixels a tile, a multiple of 4, and resized for each zoom."""

    def __init__(self, detail: int) -> None:
        random, side = np.random.default_rng(7), PERIOD * detail
        fine = max(detail // 16, 1)

        def stretched(across: int, down: int, sizes: dict[int, float]) -> np.ndarray:
            return clouds(random, (side // down, side // across), sizes)

        wobble = stretched(1, 1, {detail: 0.5, detail // 2: 0.33, detail // 4: 0.2, fine * 2: 0.1})
        facets, blocks = _stones(random, detail, wobble)
        self._masters = Grain(
            wobble,
            stretched(1, 2, {fine: 0.6, fine * 2: 0.3}),
            stretched(1, 1, {fine: 0.6, fine * 2: 0.35}),
            stretched(4, 1, {detail // 4: 0.7, fine * 2: 0.3}),
            facets,
            blocks,
            stretched(1, 4, {detail // 4: 0.7, fine: 0.3}),
        )
        self._resized: dict[int, Grain] = {}

    def grain(self, zoom: int, left: int, top: int, tiles: int) -> Grain:
        """The textures over a chunk and one tile round it."""
        if zoom not in self._resized:
            extra = (max(tiles - PERIOD, 0) + 1) * zoom
            resized = (_resized(master, PERIOD * zoom) for master in self._masters)
            self._resized[zoom] = Grain(*(np.pad(texture, (zoom, extra), "wrap") for texture in resized))
        x, y, side = left % PERIOD * zoom, top % PERIOD * zoom, (tiles + 2) * zoom
        return Grain(*(texture[y : y + side, x : x + side] for texture in self._resized[zoom]))


@cache
def shared_textures(detail: int) -> Textures:
    """Every map uses the same ones."""
    return Textures(detail)


def _resized(texture: np.ndarray, side: int) -> np.ndarray:
    # Stretching blends up to the last row and column, so the first is repeated there to keep the texture tiling.
    texture = np.pad(texture, [(0, int(length < side)) for length in texture.shape], "wrap")
    grey = (np.clip(texture, -1, 1) * 127 + 128).astype(np.uint32)
    picture = pygame.image.frombuffer(grey.tobytes(), (grey.shape[1], grey.shape[0]), "RGBA")
    return (
        (pygame.surfarray.array_red(pygame.transform.smoothscale(picture, (side, side))).T ^ 128).view(np.int8).copy()
    )


def _stones(random: np.random.Generator, detail: int, wobble: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Angular slabs about a tile across: their lighting, and their heights."""
    seeds = random.uniform(0, 1, (4, PERIOD, 1, PERIOD, 1)).astype(np.float32)
    within = (np.arange(detail, dtype=np.float32) + 0.5) / detail
    shape = PERIOD, detail, PERIOD, detail
    nearest, second, light, height = np.full((4, *shape), 9, np.float32)
    for down, right in np.ndindex(3, 3):
        x, y, tone, rise = np.roll(seeds, (1 - down, 1 - right), (1, 3))
        dx, dy = within - (x + right - 1), within[:, None, None] - (y + down - 1)
        distance = np.sqrt(dx * dx + 1.5 * dy * dy)
        closer = distance < nearest
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
        np.copyto(light, (tone - 0.5) * 0.8 - 0.4 * dx - 0.6 * dy, where=closer)
        np.copyto(height, rise * 2 - 1, where=closer)
    cracks = np.clip(1 - (second - nearest) * 14, 0, 1).reshape(wobble.shape) * np.clip(0.5 + wobble, 0, 1)
    return light.reshape(wobble.shape) + 0.1 - cracks, height.reshape(wobble.shape)
