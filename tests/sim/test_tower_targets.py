"""A tower that is told whom to shoot."""

import pytest

from game.match import Match
from game.sim.state import NOBODY
from tests.support.battles import holding, mission, painted
from tests.support.files import spawn
from tests.support.rules import BUILDINGS

REACH = BUILDINGS["defense_tower"].range


class Siege:
    """A tower, a near healer and a far one, and a scout of the tower's side who sees beyond its range."""

    def __init__(self, far=REACH - 1, tiles=None):
        enemies = [holding("healer", 10, 14, 2), holding("healer", 10 + far, 10, 2), holding("healer", 47, 47, 2)]
        own = [spawn("defense_tower", 10, 10, 1), spawn("home", 3, 3, 1), holding("healer", 10 + REACH, 5, 1)]
        self.battle = mission([*own, *enemies], tiles)
        self.tower, (self.near, self.far, self.unseen) = self.battle.building("defense_tower"), self.battle.ids(2)

    def aim(self, *troops, **keys):
        return self.battle.try_order("aim", troops, **{"target": self.tower} | keys)

    def shot(self, seconds=4):
        blows = [each for _ in range(seconds * 10) for each in self.battle.step().blows if each.by_towers]
        return {int(victim) for each in blows for victim in each.victim}

    @property
    def quarry(self):
        return self.battle.world.buildings.quarry[self.tower]


def test_it_shoots_its_target_and_then_chooses_again():
    siege = Siege()
    assert siege.shot() == {siege.near}
    assert siege.aim(siege.far) is None and siege.shot() == {siege.far}
    assert siege.aim() is None and siege.shot() == {siege.near}
    siege.aim(siege.far)
    siege.battle.kill([siege.far])
    assert siege.shot() == {siege.near} and siege.quarry == NOBODY


def test_it_shoots_others_until_its_target_comes_in_range():
    siege = Siege(far=REACH + 2)
    assert siege.aim(siege.far) is None and siege.shot() == {siege.near}
    siege.battle.order("move", [siege.far], at=(8 + REACH, 10), owner=2)
    siege.battle.run(4)
    assert siege.shot() == {siege.far}


@pytest.mark.parametrize("refuge", [(45, 10), (14 + REACH, 10)], ids=["fog", "forest"])
def test_it_forgets_a_target_that_goes_out_of_sight(refuge):
    edge = int(REACH) + 13
    siege = Siege(far=REACH + 2, tiles=painted(50, 50, ("F", edge, edge + 3, 8, 12)))
    assert siege.aim(siege.far) is None
    siege.battle.order("move", [siege.far], at=refuge, owner=2)
    siege.battle.until(lambda: siege.battle.match.view(1).row_of(siege.far) == NOBODY, 30)
    siege.battle.run(0.6)
    assert siege.quarry == NOBODY


def test_refusals_tell_nothing_that_the_fog_hides():
    siege = Siege()
    assert siege.aim(siege.unseen) == siege.aim(999) == "That target is out of sight"
    assert siege.aim(*siege.battle.ids(1)) == "They are on your side"
    assert "does not shoot" in siege.aim(siege.far, target=siege.battle.building("home"))
    assert "not yours" in siege.aim(*siege.battle.ids(1), owner=2)
    siege.aim(siege.far)
    assert [siege.battle.match.view(side).buildings.quarry[siege.tower] for side in (1, 2)] == [siege.far, NOBODY]


def test_the_target_is_kept_in_a_snapshot():
    siege = Siege()
    siege.aim(siege.far)
    match = siege.battle.match
    restored = Match.restore(match.scenario, match.launch, match.world.ground, match.snapshot())
    assert restored.world.buildings.quarry[siege.tower] == siege.far
