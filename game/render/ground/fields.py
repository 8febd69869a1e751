"""Smooth fields with one value a tile, and the arithmetic that makes them from a map's grids."""

import numpy as np
import pygame
from scipy import ndimage

from game.render.ground.noise import APRON, runs_of_rows
from game.terrain.shapes import surrounded


class Field:
    """One value a tile, continued beyond the map's edges."""

    def __init__(self, values: np.ndarray) -> None:
        same_everywhere = values.min() == values.max()
        self._values = np.pad((values[:1, :1] if same_everywhere else values).astype(np.float16), APRON, "edge")

    def near(self, area: pygame.Rect) -> np.ndarray:
        """The samples that an area of tiles is enlarged from."""
        samples = self._values[area.top : area.bottom + 2 * APRON, area.left : area.right + 2 * APRON]
        if samples.shape != (area.h + 2 * APRON, area.w + 2 * APRON):
            samples = self._values.take(np.arange(area.top, area.bottom + 2 * APRON), 0, mode="clip")
            samples = samples.take(np.arange(area.left, area.right + 2 * APRON), 1, mode="clip")
        return samples.astype(np.float32)


def blurred(values: np.ndarray, radius: float) -> np.ndarray:
    """A Gaussian blur. Sums of whole rows are faster than scipy's filter."""
    values = values.astype(np.float32)
    if not values.any():
        return values
    reach = int(2.5 * radius + 0.5)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1, dtype=np.float32) / radius) ** 2)
    weights /= weights.sum()
    for _ in range(2):
        rows = np.ascontiguousarray(np.pad(values, ((0, 0), (reach, reach)), "edge").T)
        values = weights @ runs_of_rows(rows, len(weights))
    return values


def outline(inside: np.ndarray) -> np.ndarray:
    """Rounds off the staircase, but leaves every tile's centre on its own side, even a lone tile's."""
    smooth = (blurred(inside, 1.1) - 0.5) * 2.8
    if not inside.any():
        return smooth
    sign = inside * np.float32(2) - 1
    # Blurring wears a thin line away, so it is given its width back.
    thin = inside & surrounded(smooth < 0.3, True) | ~inside & surrounded(smooth > -0.3, True)
    return sign * np.where(thin, 0.55, np.maximum(smooth * sign, 0.17))


def distance_inside(mask: np.ndarray) -> np.ndarray:
    distance = np.zeros(mask.shape, np.float32)
    for rows, columns in ndimage.find_objects(mask.astype(np.uint8)):
        window = slice(max(rows.start - 1, 0), rows.stop + 1), slice(max(columns.start - 1, 0), columns.stop + 1)
        # scipy's own distances pass through several 64-bit copies of the map.
        nearest = ndimage.distance_transform_edt(mask[window], return_distances=False, return_indices=True)
        nearest[0] -= np.arange(nearest.shape[1], dtype=np.int32)[:, None]
        nearest[1] -= np.arange(nearest.shape[2], dtype=np.int32)
        nearest *= nearest
        np.sqrt(nearest[0] + nearest[1], out=distance[window], dtype=np.float32)
    return distance


def moved(values: np.ndarray, right: int, down: int) -> np.ndarray:
    """Shifted south-east by whole tiles."""
    return np.pad(values, ((down, 0), (right, 0)), "edge")[: values.shape[0], : values.shape[1]]


def slopes(height: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How fast the ground climbs towards the east, and towards the south."""
    padded = np.pad(height, 1, "edge")
    return (padded[1:-1, 2:] - padded[1:-1, :-2]) / 2, (padded[2:, 1:-1] - padded[:-2, 1:-1]) / 2


def lit(height: np.ndarray) -> np.ndarray:
    """How much each slope faces the sun, which stands in the north-west."""
    east, south = slopes(height)
    return 0.75 * east + 0.66 * south
