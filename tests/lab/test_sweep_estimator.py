"""Quick checks on made-up curves. `python -m tests.benchmark sweep` measures the same rates more closely."""

import random
from collections import Counter

import pytest

from game.lab.sweep.estimator.answer import Answer, contradicts
from game.lab.sweep.estimator.curves import Posterior
from game.lab.sweep.estimator.points import Point
from game.lab.sweep.estimator.scale import Scale
from tests.support.curves import CROSSING, SCALE, sweep_curve, trials


def verdicts(family, count):
    return Counter(answer.verdict for answer, _ in trials(family, range(count)))


def test_the_interval_covers_the_truth_about_19_times_in_20():
    found = [
        trial
        for family in CROSSING.keys() - {"sharp step"}
        for seeds, target in ((range(10), 0.5), (range(10, 14), 0.75))
        for trial in trials(family, seeds, target)
    ]
    covered = [covers for answer, covers in found if answer.interval]
    assert len(covered) >= 0.9 * len(found) and sum(covered) >= 0.9 * len(covered)
    assert sum(answer.verdict == "not_monotone" for answer, _ in found) <= 1


def test_the_interval_is_narrow_on_a_steep_curve():
    assert all(answer.interval[1] < 1.5 * answer.interval[0] for answer, _ in trials("steep", range(6)))


def test_a_sharp_step_lies_between_the_values_either_side():
    for answer, covers in trials("sharp step", range(6), matches=24):
        low, high = map(SCALE.marks.index, answer.interval)
        assert (answer.verdict, covers, high - low) == ("step", True, 1)
        assert answer.estimate == answer.interval[answer.rising]


def test_a_curve_with_no_crossing_is_called_what_it_is():
    assert verdicts("flat at the target", 12)["flat"] >= 9
    short = verdicts("short of the target", 10)
    assert short["never_crosses"] >= 7 and short["crosses"] == short["step"] == 0
    assert verdicts("sharp hump", 4) == {"not_monotone": 4}
    assert verdicts("noisy hump", 10)["not_monotone"] >= 8


def test_only_the_given_values_are_played_but_the_estimate_may_lie_between():
    scale = Scale.of([0, 1, 2, 3])
    answer, points = sweep_curve(lambda at: 1 - at, random.Random(1), matches=96, scale=scale)
    assert {point.value for point in points} <= {0, 1, 2, 3} and 1 < answer.estimate < 2


def test_the_band_follows_the_points():
    mean, low, high = Posterior(SCALE, 0.5, [Point(0.25, 100, 85), Point(8, 100, 15)]).band()
    assert low[0] <= 0.85 <= high[0] < 1 and (mean[0], mean[-1]) == pytest.approx((0.85, 0.15), abs=0.04)


def test_twelve_fresh_matches_contradict_a_half_only_when_they_are_lopsided():
    half = Answer("crosses", 1, (1, 2), expected_rate=0.5)
    assert [wins for wins in range(13) if contradicts(half, Point(1, 12, wins))] == [0, 1, 2, 10, 11, 12]


@pytest.mark.parametrize(
    ("low", "high", "whole", "longest"),
    [(0.25, 8, False, 4), (0, 600, False, 3), (-1, 1, False, 5), (1, 100_000, True, 6), (3, 5, True, 1)],
)
def test_values_are_round_and_span_the_range(low, high, whole, longest):
    marks = Scale.between(low, high, whole=whole).marks
    assert (marks[0], marks[-1]) == (low, high) and len(marks) >= min(100, high - low + 1)
    assert max(len(str(mark)) for mark in marks) == longest
