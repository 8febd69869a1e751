"""Orders queued behind others."""

import pytest

from tests.support.battles import mission
from tests.support.files import spawn


def ordered(*orders):
    battle = mission([spawn("archer", 5, 5, 1)])
    for kind, at in orders:
        battle.order(kind, battle.ids(1), at=at, queued=True)
    return battle


@pytest.mark.parametrize("between", [[], [("hold", (0, 0))]], ids=["move", "hold"])
def test_a_queued_patrol_runs_from_where_the_order_before_ends(between):
    battle = ordered(("move", (30, 5)), *between, ("patrol", (40, 5)))
    battle.until(lambda: battle.all_near(1, (40, 5), 1.5), 25)
    beat = [battle.run(0.5).unit(1)["x"] for _ in range(40)]
    assert 29 < min(beat) < 32 and max(beat[20:]) > 38


@pytest.mark.parametrize("first", [[], [("move", (10, 10))]], ids=["in hand", "queued"])
def test_an_order_behind_a_guard_waits_until_the_troop_has_arrived(first):
    battle = ordered(*first, ("guard", (30, 5)), ("move", (5, 20)))
    battle.until(lambda: battle.all_near(1, (30, 5), 1.5), 20)
    battle.until(lambda: battle.all_near(1, (5, 20), 1), 20)
