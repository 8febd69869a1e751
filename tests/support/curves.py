"""Sweeps made-up curves of win rate, whose crossings are known. A curve takes a position in the range, from 0 to 1."""

import random
from bisect import bisect
from collections import Counter
from math import log, tanh

from game.lab.sweep.estimator.answer import conclude
from game.lab.sweep.estimator.placing import next_values
from game.lab.sweep.estimator.points import Point
from game.lab.sweep.estimator.scale import Scale

SCALE = Scale.between(0.25, 8)


def sweep_curve(curve, dice, target=0.5, matches=48, scale=SCALE):
    """The answer, and the points that it came from."""
    played, won, points = Counter(), Counter(), []
    while left := matches - played.total():
        for value in next_values(scale, target, points, left):
            played[value] += 1
            won[value] += dice.random() < curve(float(scale.position(value)))
        points = [Point(value, played[value], won[value]) for value in sorted(played)]
    return conclude(scale, target, points), points


def logistic(dice, target, widths, floor=0.0, ceiling=1.0):
    """A falling curve, and the position at which it meets the target."""
    crossing, width = dice.uniform(0.2, 0.8), dice.uniform(*widths)
    midpoint = crossing - width * log((ceiling - target) / (target - floor))
    return lambda at: floor + (ceiling - floor) * (1 - tanh((at - midpoint) / width / 2)) / 2, crossing


def staircase(dice, target):
    """A logistic curve, held level between jumps as the rounding of counts would hold it."""
    smooth, _ = logistic(dice, target, (0.02, 0.08))
    tread = dice.uniform(0.04, 0.15)
    jumps = [(number + dice.uniform(0, 0.5)) * tread for number in range(int(1 / tread) + 2)]
    rates = [1.0, *(smooth(jump + tread / 2) for jump in jumps)]
    return lambda at: rates[bisect(jumps, at)], jumps[sum(rate > target for rate in rates) - 1]


def step(dice, high=1.0, low=0.0):
    crossing = dice.uniform(0.05, 0.95)
    return lambda at: high if at < crossing else low, crossing


def level(rate):
    return lambda at: rate, None


def short_of(dice, target):
    curve, _ = logistic(dice, target * 0.3, (0.02, 0.1), 0, target * 0.6)
    return curve, None


def hump(dice, high, low):
    start, end = dice.uniform(0.15, 0.35), dice.uniform(0.65, 0.85)
    return lambda at: high if start < at < end else low, None


CROSSING = {
    "steep": lambda dice, target: logistic(dice, target, (0.005, 0.03)),
    "moderate": lambda dice, target: logistic(dice, target, (0.03, 0.08)),
    "shallow": lambda dice, target: logistic(dice, target, (0.08, 0.16)),
    "floor and ceiling": lambda dice, target: logistic(
        dice, target, (0.01, 0.08), dice.uniform(0, target / 2), 1 - dice.uniform(0, (1 - target) / 2)
    ),
    "staircase": staircase,
    "sharp step": lambda dice, target: step(dice),
    "noisy step": lambda dice, target: step(dice, 1 - (1 - target) / 4, target / 4),
}
NOT_CROSSING = {
    "flat": lambda dice, target: level(dice.random()),
    "flat at the target": lambda dice, target: level(target),
    "short of the target": short_of,
    "sharp hump": lambda dice, target: hump(dice, 1, 0),
    "noisy hump": lambda dice, target: hump(dice, 0.9, 0.1),
}


def trials(family, seeds, target=0.5, matches=48):
    """For each seed, the answer and whether its interval holds the truth. Odd seeds mirror the curve."""
    for seed in seeds:
        dice = random.Random(f"{family} {seed}")
        curve, crossing = (CROSSING | NOT_CROSSING)[family](dice, target)
        mirrored = (lambda at: 1 - at) if seed % 2 else (lambda at: at)
        answer, _ = sweep_curve(lambda at, curve=curve, mirrored=mirrored: curve(mirrored(at)), dice, target, matches)
        low, high = SCALE.position(answer.interval) if answer.interval else (1, 0)
        yield answer, crossing is not None and bool(low <= mirrored(crossing) <= high)
