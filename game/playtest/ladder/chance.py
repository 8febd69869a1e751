"""The two pieces of statistics that a ladder needs."""

from math import comb, sqrt

Z_95 = 1.959964
SIGNIFICANCE = 0.05


def wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the usual formula, it holds for few matches and for 0% or 100%."""
    if not matches:
        return 0.0, 1.0
    centre = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (matches - wins) / matches + Z_95**2 / 4)
    low, high = ((centre + sign * spread) / (matches + Z_95**2) for sign in (-1, 1))
    return max(0.0, round(low, 4)), min(1.0, round(high, 4))


def sign_test(up: int, down: int) -> float:
    """How often chance alone splits pairs at least this unevenly, either way."""
    return min(1.0, 2 * sum(comb(up + down, count) for count in range(min(up, down) + 1)) / 2 ** (up + down))
