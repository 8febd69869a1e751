"""The simulation's measures of time and distance."""

from game.terrain.grid import TILE

TICKS_PER_SECOND = 10
TICK_MS = 1000 // TICKS_PER_SECOND


def units(tiles: float) -> int:
    return round(tiles * TILE)


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def stride(tiles_a_second: float) -> int:
    """Units a tick."""
    return units(tiles_a_second / TICKS_PER_SECOND)
