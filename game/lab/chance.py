"""The two pieces of statistics that a ladder needs. scipy.stats is slow to import, so only their callers load it."""

SIGNIFICANCE = 0.05


def wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the usual formula, it holds for few matches and for 0% or 100%."""
    from scipy.stats import binomtest

    if not matches:
        return 0.0, 1.0
    low, high = binomtest(wins, matches).proportion_ci(method="wilson")
    return round(float(low), 4), round(float(high), 4)


def sign_test(up: int, down: int) -> float:
    """How often chance alone splits pairs at least this unevenly, either way."""
    from scipy.stats import binomtest

    return float(binomtest(up, up + down).pvalue) if up + down else 1.0
