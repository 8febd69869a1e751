"""The brush and the fill, which write a map's `paint`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import ndimage

from game.content.fields import Frame, tile_of
from game.content.landforms import Spot
from game.content.paint import MOST_SIDE, UNPAINTED
from game.editing.patches import number_of, value_at, with_value
from game.editing.shifting import Shift
from game.editing.work import MAP, Work
from game.terrain.ground import Ground
from game.terrain.shapes import stroke

PAINTS = {
    "Grass": ".",
    "Water": "~",
    "Ford": ",",
    "Forest": "f",
    "Road": ":",
    "Planks": "=",
    "Height": "^",
    "Rock": "#",
    "Erase": UNPAINTED,
}
PAINT = MAP.to("paint")


def blank_mask(frame: Frame) -> np.ndarray:
    return np.zeros((frame.height, frame.width), bool)


def brush(mask: np.ndarray, start: Spot, end: Spot, size: int, shifts: Iterable[Shift]) -> None:
    """Adds a stroke `size` tiles wide, and its images."""
    for shift in (Shift(), *shifts):
        window, inside = stroke(mask.shape, shift(start), shift(end), max(size / 2, 0.6))
        mask[window] |= inside


def flooded(ground: Ground, spot: Spot, shifts: Iterable[Shift]) -> np.ndarray:
    """All the ground that is joined to a place and like it, and likewise for its images."""
    looks = ground.surface + 8 * ground.road.view(np.uint8) + 16 * ground.forest.view(np.uint8)
    looks[ground.ford_tiles[:, 1], ground.ford_tiles[:, 0]] = 32
    mask = np.zeros(looks.shape, bool)
    for x, z in (map(tile_of, shift(spot)) for shift in (Shift(), *shifts)):
        if 0 <= x < ground.width and 0 <= z < ground.height and not mask[z, x]:
            pieces, _ = ndimage.label(looks == looks[z, x])
            mask |= pieces == pieces[z, x]
    return mask


def painted(work: Work, mask: np.ndarray, character: str) -> Work:
    """Each row that it touches ends as one entry, in order of `z`. All others stay as they are."""
    entries, touched = work.entries(PAINT), set(np.flatnonzero(mask.any(axis=1)).tolist())
    kept: list[Any] = []
    rows: dict[int, np.ndarray] = {z: np.full(2 * MOST_SIDE, ord(UNPAINTED), np.uint8) for z in touched}
    earlier: dict[int, Any] = {}
    for entry in entries:
        z, x, tiles = _read(entry)
        if z in touched and tiles.isascii():
            run = np.frombuffer(tiles.encode(), np.uint8)[:MOST_SIDE]
            np.copyto(rows[z][x : x + len(run)], run, where=run != ord(UNPAINTED))
            earlier.setdefault(z, entry)
        else:
            kept.append(entry)
    for z, row in rows.items():
        row[: mask.shape[1]][mask[z]] = ord(character)
        if tiles := (text := row.tobytes().decode()).strip(UNPAINTED):
            entry = earlier.get(z, {"z": z})
            for key, value in (("x", len(text) - len(text.lstrip(UNPAINTED))), ("tiles", tiles)):
                entry = with_value(entry, (key,), value)
            kept.append(entry)
    if not kept:
        return work.remove(PAINT) if entries else work
    return work.put(PAINT, sorted(kept, key=lambda entry: _read(entry)[0]))


def _read(entry: Any) -> tuple[int, int, str]:
    """A faulty entry is of no row."""
    z, x, tiles = (
        number_of(value_at(entry, ("z",))),
        number_of(value_at(entry, ("x",))) or 0,
        value_at(entry, ("tiles",)),
    )
    return (int(z), int(x), tiles) if z is not None and 0 <= x < MOST_SIDE and isinstance(tiles, str) else (-1, 0, "")
