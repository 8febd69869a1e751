"""Captures and victories that must be earned, and must stay possible."""

import pytest

from game.sim.economy.structures import capture
from tests.support.battles import mission, painted, wave
from tests.support.files import spawn
from tests.support.rules import TUNING

RAIDERS = [spawn("swordsman", 13, z, 1, behavior="hold") for z in (18, 20, 22)]
ONE_WAVE = [{"type": "survive_waves", "wave_count": 1}]


def ring(owner, low, high):
    corners = [[low, low], [high, low], [high, high], [low, high]]
    return [
        {"type": "wall_segment", "start": start, "end": end, "player_id": owner}
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True)
    ]


@pytest.mark.parametrize(
    ("things", "patches", "taken"),
    [
        ([], [], True),
        (ring(2, 16, 24), [], False),
        ([], [("~", 15, 16, 0, 39)], False),
        ([], [("#", 15, 16, 0, 39)], False),
        ([], [("#", 15, 16, 19, 21)], True),
        ([spawn("defense_tower", 26, 20, 2)], [], False),
        ([spawn("defense_tower", 38, 20, 2)], [], True),
    ],
    ids=["open", "wall", "water", "rock", "a lone rock", "tower", "far tower"],
)
def test_a_camp_is_taken_only_by_those_at_its_door_and_not_under_a_tower(things, patches, taken):
    battle = mission([spawn("barracks", 20, 20, 2), *RAIDERS, *things], painted(40, 40, *patches))
    assert (battle.run(TUNING.capture_seconds + 2).holder_of(0) == 1) == taken


@pytest.mark.parametrize(("kind", "count"), [("capture_structures", 1), ("control_structures", 2)])
def test_what_an_ally_takes_counts_for_the_player_but_not_what_he_began_with(kind, count):
    battle = mission(
        [spawn("barracks", 40, 40, 0), spawn("barracks", 5, 5, 1), spawn("barracks", 5, 40, 2)],
        player_setup={"team_id": 1},
        ai_setups=[{"team_id": 1}],
        victory_conditions=[{"type": kind, "min_count": count}],
    )
    assert battle.run(2).match.outcome is None
    capture(battle.world, int(battle.world.buildings.owner.argmin()), battle.world.slot_of(2))
    assert battle.run(2).match.outcome == "victory"


@pytest.mark.parametrize(
    ("patches", "outcome"),
    [
        ([("f", 0, 29, 0, 39)], None),
        ([("~", 20, 35, 0, 39)], "victory"),
        ([("f", 36, 59, 0, 39), (".", 52, 58, 16, 24)], "victory"),
    ],
    ids=["player in a forest", "wave across water", "wave in a clearing"],
)
def test_a_wave_stops_counting_only_if_the_map_has_marooned_it(patches, outcome):
    battle = mission(
        [spawn("swordsman", 8, 20, 1, behavior="hold")],
        painted(60, 40, *patches),
        ai_setups=[{"waves": [wave(56, 20, spearman=4)]}],
        victory_conditions=ONE_WAVE,
    )
    assert battle.run(TUNING.wave_patience + 10).match.outcome == outcome


def test_the_players_own_walls_put_no_enemy_beyond_reach():
    spawns = [*ring(1, 4, 30), spawn("swordsman", 10, 10, 1), *(spawn("swordsman", 46, z, 2) for z in (44, 46))]
    battle = mission(spawns, victory_conditions=[{"type": "destroy_all_enemies"}])
    battle.kill(battle.ids(2)[:1])
    assert battle.run(3).match.outcome is None
