import random
from statistics import fmean
from types import SimpleNamespace

import pytest

from game.lab.chance import scale_interval
from game.lab.findings.benchmark import nearest_bots
from game.lab.findings.words import of_them
from game.lab.playing.bouts import Measures


@pytest.mark.parametrize("weights", [(1, 1, 1, 1, 1), (0, 0, 9, 1, 0), (1, 0, 0, 0, 1), (1, 0, 0, 2, 17)])
@pytest.mark.parametrize("testers", [3, 12])
def test_the_interval_of_a_rating_holds_the_true_mean_however_people_lean(weights, testers):
    dice, steps = random.Random(1), range(1, 6)
    intervals = [scale_interval(dice.choices(steps, weights, k=testers), 1, 5) for _ in range(100)]
    assert sum(low <= fmean(steps, weights) <= high for low, high in intervals) >= 92


def test_that_interval_narrows_with_more_testers():
    assert [scale_interval([3] * testers, 1, 5) for testers in (1, 6, 40)] == [(1, 5), (1.88, 4.12), (2.86, 3.14)]


def test_the_nearest_bot_is_the_one_that_wins_and_fights_alike():
    bots = {
        "novice": [Measures("defeat", 200, 30, 900, 0)],
        "regular": [Measures("victory", 600, 25, 4000, 0)],
        "expert": [Measures("victory", 400, 5, 4000, 0)],
    }

    def nearest(*own):
        match = SimpleNamespace(setting=None, course=SimpleNamespace(measures=Measures(*own, 0)))
        return nearest_bots(SimpleNamespace(bots_on=lambda _, bot: bots.get(bot, [])), SimpleNamespace(matches=[match]))

    assert nearest("defeat", 500, 20, 3000) == ["novice"]
    assert nearest("victory", 420, 6, 3900) == ["expert"]
    assert nearest("victory", 520, 12, 4000) == ["regular", "expert"]
    del bots["novice"], bots["expert"]
    assert nearest("victory", 420, 6, 3900) == []


def test_what_the_game_told_a_tester_is_said_of_them():
    assert of_them("Your young troops ran where you began.") == "Their young troops ran where they began."
