"""Who leaves their place for a fight, how a line is laid, and what a line or a wall keeps out."""

from math import dist

import numpy as np
import pytest

from game.sim.state import FIGHTING
from tests.support.battles import CONSUL, MIDDLE, holding, mission, painted, ruled, where
from tests.support.files import spawn
from tests.support.rules import TROOPS, TUNING

LEASHES = {"hold_leash": 3, "idle_leash": 6, "pursue_leash": 28, "commander_leash": 4, "comrades_within": 8}
NORTH, EAST, SOUTH, WEST = 270, 0, 90, 180


@pytest.mark.parametrize(
    ("stance", "gap", "goes"), [("hold", 4, False), ("defend", 6, True), ("defend", 12, False), ("pursue", 12, True)]
)
def test_a_stance_sets_how_far_a_squad_goes_and_it_comes_back(stance, gap, goes):
    battle = mission([spawn("swordsman", 5, 5, 1), holding("healer", 5 + gap, 5, 2)], map_keys=ruled(tuning=LEASHES))
    battle.order("stance", [1], what=stance)
    battle.wound([2], 1)
    assert bool(battle.run(15).ids(2)) != goes and battle.all_near(1, (5, 5), 0.5)


def test_an_unknown_stance_and_anothers_troops_are_refused():
    battle = mission([spawn("swordsman", 5, 5, 1), spawn("swordsman", 45, 45, 2)])
    assert battle.try_order("stance", [1], what="skulk") and battle.try_order("stance", [2], what="hold")


def test_neighbours_answer_together_but_the_commander_stays():
    ours = [spawn("swordsman", *post, 1) for post in ((20, 20), (17, 23), (10, 28))]
    spawns = [*ours, spawn(CONSUL, 19, 18, 1), holding("archer", 27.5, 20, 2)]
    battle = mission(spawns, map_keys=ruled({"archer": {"range": 8}}, LEASHES))
    posts = [where(unit) for unit in battle.units(1)]
    moved = [dist(where(unit), post) > 1 for unit, post in zip(battle.run(4).units(1), posts, strict=True)]
    assert moved == [True, True, False, False]


@pytest.mark.parametrize("order", ["stop", "guard"])
def test_a_commander_is_not_drawn_off_by_riders_even_when_told_to_pursue(order):
    battle = mission([spawn(CONSUL, 10, 20, 1), spawn("horse_archer", 15, 20, 2)], map_keys=ruled(tuning=LEASHES))
    battle.order(order, [1], at=(10, 20))
    battle.order("stance", [1], what="pursue")
    battle.run(1).order("move", [2], at=(45, 20), owner=2)
    assert max(dist(where(battle.run(1).unit(1)), (10, 20)) for _ in range(10)) <= LEASHES["commander_leash"] + 1
    assert battle.all_near(1, (10, 20), 0.5)


def facings(battle, owner=1):
    return {unit["facing"] for unit in battle.units(owner)}


@pytest.mark.parametrize(
    ("way", "facing"), [((1, 0), NORTH), ((-1, 0), SOUTH), ((0, 1), EAST), ((0, -1), WEST), ((0.71, 0.71), 315)]
)
def test_a_line_has_its_width_and_facing_with_blades_in_front(way, facing):
    kinds = ["archer", "swordsman"] * 4
    battle = mission([spawn(kind, 15 + 2 * at, 15, 1) for at, kind in enumerate(kinds)])
    along, ahead = np.array(way), np.array([way[1], -way[0]])
    half = along * TUNING.formation_spacing * 1.6
    battle.line("move", battle.ids(1), 25 - half, 25 + half)
    battle.run(20)
    for kind, depth in (("swordsman", 0), ("archer", -TUNING.formation_spacing)):
        places = np.array([where(unit) for unit in battle.units(1, kind)]) - 25
        assert places @ ahead == pytest.approx([depth] * 4, abs=0.8)
        assert np.sort(places @ along) == pytest.approx(np.linspace(-1, 1, 4) * (half @ along), abs=0.8)
    assert facings(battle) == {facing}


def test_a_queued_line_takes_its_facing_only_when_it_is_taken_up():
    battle = mission([spawn("horse_archer", 10, 10 + 2 * at, 1) for at in range(3)])
    battle.line("guard", battle.ids(1), (16, 10), (12, 10))
    battle.line("move", battle.ids(1), (30, 14), (30, 10), queued=True)
    assert set(battle.world.troops.post_facing) == {SOUTH * 256 // 360}
    assert battle.run(14).all_near(1, (30, 12), 3) and facings(battle) == {WEST}
    battle.order("move", battle.ids(1), at=(45, 12), queued=True)
    assert not facings(battle.run(8)) & {WEST}


def test_one_squad_fights_on_each_side_of_an_enemy():
    ring = [spawn("swordsman", 25 + 4 * np.cos(turn), 25 + 4 * np.sin(turn), 1) for turn in np.arange(10) * np.pi / 5]
    battle = mission([*ring, holding("healer", 25, 25, 2)], map_keys=ruled({"healer": {"health": 10**5, "nerve": 0}}))
    assert max(np.count_nonzero(battle.run(0.3).world.troops.action == FIGHTING) for _ in range(40)) == 4


@pytest.mark.parametrize("barrier", ["wall_segment", "wall_gate"])
@pytest.mark.parametrize("turned", [False, True])
def test_no_blow_passes_through_a_wall_or_a_gate(barrier, turned):
    def placed(across):
        return (across, 20) if turned else (20, across)

    near, far = (18.3, 21.7) if barrier == "wall_gate" else (18.3, 20.7)
    spawns = [spawn(barrier, 20, 20, 1, rotation=90 * turned)]
    spawns += [holding("spearman", *placed(near), 1), holding("spearman", *placed(far), 2)]
    battle = mission(spawns, map_keys=ruled({"spearman": {"range": 4}}, {"hold_leash": 0}))
    assert battle.blows(6) == []


@pytest.mark.parametrize("kind", ["swordsman", "numidian", "horse_swordsman"])
@pytest.mark.parametrize("width", [2, 3, 5, 8])
@pytest.mark.parametrize("lie", ["east", "west", "south", "north"])
def test_a_held_line_in_a_gap_stops_a_plain_move(kind, width, lie):
    def placed(along, across):
        along = 29 - along if lie in ("west", "north") else along
        return (along, across) if lie in ("east", "west") else (across, along)

    tiles = painted(30, 30, ("#", 12, 17, 0, 29), (".", 12, 17, 10, 9 + width))
    tiles = tiles if lie in ("east", "west") else ["".join(column) for column in zip(*tiles, strict=True)]
    files = int(np.ceil(width / TUNING.formation_spacing))
    line = [holding("spearman", *placed(15, 9.5 + (file + 0.5) * width / files), 1) for file in range(files)]
    comers = [spawn(kind, *placed(5 - 2 * (at // 3), 8 + width / 2 + 1.5 * (at % 3)), 2) for at in range(6)]
    battle = mission(
        [*line, *comers], tiles, ruled({each: {"health": 10**5, "nerve": 0} for each in ("spearman", kind)})
    )
    battle.order("move", battle.ids(2), at=placed(27, 10 + width / 2), owner=2)
    beyond = placed(29, 10 + width / 2)
    assert min(dist(where(unit), beyond) for unit in battle.run(14).units(2)) > 12


@pytest.mark.parametrize("kind", ["swordsman", "numidian"])
def test_a_held_line_in_a_slanting_gap_stops_a_plain_move(kind):
    tiles = ["".join("#" if abs(x + z - 30) < 5 and abs(x - z) > 3 else "." for x in range(30)) for z in range(30)]
    line = [holding("spearman", 15 + step, 15 - step, 1) for step in (-1.2, 0, 1.2)]
    comers = [spawn(kind, 5 + 1.5 * (at % 3), 5 + 1.5 * (at // 3), 2) for at in range(6)]
    battle = mission(
        [*line, *comers], tiles, ruled({each: {"health": 10**5, "nerve": 0} for each in ("spearman", kind)})
    )
    battle.order("move", battle.ids(2), at=(26, 26), owner=2)
    assert max(unit["x"] + unit["z"] for unit in battle.run(16).units(2)) < 33


def test_a_squad_turns_at_its_rate_and_strikes_only_once_it_faces_its_enemy():
    pair = [holding("swordsman", 10, MIDDLE, 1), holding("healer", 10.2 - TROOPS["swordsman"].range, MIDDLE, 2)]
    battle = mission(pair, map_keys=ruled({"swordsman": {"turning": 45}}))
    assert battle.blows(2) == [] and abs(battle.unit(1)["facing"] - WEST) == pytest.approx(90, abs=20)
    assert battle.blows(2.5) and battle.unit(1)["facing"] == WEST
