"""The statistics that the lab needs. scipy.stats is slow to import, so only their callers load it."""

from collections.abc import Sequence

SIGNIFICANCE = 0.05


def wilson_interval(wins: int, matches: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the usual formula, it holds for few matches and for 0% or 100%."""
    from scipy.stats import binomtest

    if not matches:
        return 0.0, 1.0
    low, high = binomtest(wins, matches).proportion_ci(method="wilson")
    return round(float(low), 4), round(float(high), 4)


def scale_interval(answers: Sequence[int], low: int, high: int) -> tuple[float, float]:
    """The 95% interval of the mean answer on a scale from `low` to `high`.

    It is Student's, but the spread is reckoned with one more answer at each end. Without those, three people who
    happen to agree would give an interval of no width.
    """
    from statistics import fmean, stdev

    from scipy.stats import t

    if len(answers) < 2:
        return float(low), float(high)
    reach = float(t.ppf(1 - SIGNIFICANCE / 2, len(answers) - 1)) * stdev([*answers, low, high]) / len(answers) ** 0.5
    return round(max(fmean(answers) - reach, float(low)), 2), round(min(fmean(answers) + reach, float(high)), 2)


def sign_test(up: int, down: int) -> float:
    """How often chance alone splits pairs at least this unevenly, either way."""
    from scipy.stats import binomtest

    return float(binomtest(up, up + down).pvalue) if up + down else 1.0


def paired_interval(gained: int, lost: int, pairs: int) -> tuple[float, float]:
    """The 95% interval of a change in win rate, from the pairs that only one of the two versions won.

    It is Fay and Lumbard's melded interval, which leaves out 0 just when the sign test finds a difference.
    """
    return round(_lower_limit(gained, lost, pairs), 4) + 0.0, round(-_lower_limit(lost, gained, pairs), 4) + 0.0


def _lower_limit(gained: int, lost: int, pairs: int) -> float:
    """The change is the share of pairs that differ, times how far those lean to gains. Each has exact limits."""
    import numpy as np
    from scipy.optimize import brentq
    from scipy.stats import beta

    tail, differing = SIGNIFICANCE / 2, gained + lost
    quantiles = (np.arange(400) + 0.5) / 400
    if not gained:
        return -1.0 if differing == pairs else -float(beta.ppf(1 - tail, differing + 1, pairs - differing))
    if beta.cdf(0.5, gained, lost + 1) < tail:
        shares = beta.ppf(quantiles, differing, pairs - differing + 1)
    else:
        shares = np.ones(1) if differing == pairs else beta.ppf(quantiles, differing + 1, pairs - differing)
    return float(brentq(lambda limit: beta.cdf((limit / shares + 1) / 2, gained, lost + 1).mean() - tail, -1, 1))


def holm(chances: Sequence[float]) -> list[float]:
    """Each test's p, allowing for all the others, so that many tests raise no more false alarms than one."""
    adjusted, highest = [1.0] * len(chances), 0.0
    for rank, at in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[at] = highest = min(max(highest, chances[at] * (len(chances) - rank)), 1.0)
    return adjusted
