from itertools import combinations

import pygame
import pytest

from game.content.launch import Launch
from game.difficulty import NORMAL
from game.playtest.compare import compare_launches
from game.playtest.landmarks import Landmark
from game.playtest.opening import deploy_opening
from game.render.deployment.sheet import deployment_sheet
from game.render.signposts.chart import MOST_OF_A_KIND, charted, legend_of
from game.terrain.shaping import build_ground
from tests.support.battles import group, mission_scenario, painted, wave
from tests.support.files import spawn

GREEN = (10, 200, 10)


@pytest.fixture(autouse=True)
def _fonts():
    pygame.font.init()


def siege():
    camps = [spawn("barracks", x, z, owner) for x, z, owner in ((6, 6, 1), (40, 6, 2), (40, 30, 2), (20, 30, 0))]
    at_home = {"timing": 5, "composition": [{"type": "archer", "count": 1}]}
    return mission_scenario(
        [*camps, spawn("mine", 30, 20, 0)],
        painted(50, 40),
        {"undead_zones": [{"id": "barrow", "x": 22, "z": 14}]},
        player_setup={"team_id": 1},
        ai_setups=[
            {"id": "hanno", "color": "#0ac80a", "waves": [wave(30, 2, archer=1), wave(30, 2, archer=1), at_home]},
            {"id": "raiders", "starting_units": [group("archer", 2, 8, 34)]},
            {"id": "allies", "team_id": 1, "waves": [wave(2, 20, archer=1)]},
        ],
    )


def test_every_camp_mine_entry_and_zone_is_a_landmark():
    scenario = siege()
    landmarks = deploy_opening(scenario, Launch.of(scenario), build_ground(scenario)).landmarks
    assert [(mark.kind, mark.x, mark.z) for mark in landmarks] == [
        (kind, pytest.approx(x, abs=1), pytest.approx(z, abs=1))
        for kind, x, z in [
            *(("own", 6, 6), ("camp", 40, 6), ("camp", 40, 30), ("army", 8, 34)),
            *(("entry", 30, 2), ("entry", 40, 6), ("help", 2, 20), ("zone", 22, 14), ("free", 20, 30)),
            ("mine", 30, 20),
        ]
    ]
    assert landmarks[4].detail == "Hanno: the entry of waves 1 and 2."
    assert [words for _, words in legend_of(landmarks)][:3] == ["You: Rome", "Enemy camp: Hanno", "Enemy army: Raiders"]


def test_signs_on_one_spot_are_set_apart_and_the_legend_owns_up_to_those_left_out():
    landmarks = [Landmark("zone", 0, 0, GREEN, "Undead zone", "")] * (MOST_OF_A_KIND + 5)
    chart = charted(pygame.Surface((240, 180)), (80, 60), landmarks, 24)
    rects = [rect for _, rect in chart.signs]
    assert len(rects) == MOST_OF_A_KIND and len({rect.size for rect in rects}) == 1
    assert not any(one.inflate(-2, -2).colliderect(other.inflate(-2, -2)) for one, other in combinations(rects, 2))
    assert legend_of(landmarks)[0][1] == f"Undead zone ({MOST_OF_A_KIND} of {MOST_OF_A_KIND + 5} shown)"


def test_the_sheet_shows_the_camps_and_entries_of_an_enemy_with_no_troops():
    scenario = siege()
    sheet = deployment_sheet(compare_launches(scenario, {NORMAL: Launch.of(scenario)}))
    signs = pygame.mask.from_threshold(sheet, GREEN, (2, 2, 2, 255)).connected_components(30)
    assert len(signs) == 6  # two camps, two entries, and one of each in the legend


def test_the_player_sees_where_an_ambush_enters_and_only_its_author_sees_why():
    def troops(owner, *at):
        return {"type": "spawn", "owner": owner, "at": at, "composition": [{"type": "archer", "count": 2}]}

    in_the_pass = {"type": "region_entered", "region": "pass"}
    scenario = mission_scenario(
        [spawn("barracks", 6, 6, 1), spawn("barracks", 40, 6, 2)],
        painted(50, 40),
        ai_setups=[{"id": "hanno", "waves": [wave(30, 2, archer=1)]}],
        regions=[{"id": "pass", "x": 20, "z": 20, "width": 8, "depth": 4}],
        events=[
            {"id": "trap", "trigger": in_the_pass, "actions": [troops(2, 24, 30), troops(2, 24, 30), troops(2, 30, 2)]},
            {"actions": [troops(1, 3, 30)]},
        ],
    )
    briefed = deploy_opening(scenario, Launch.of(scenario), build_ground(scenario)).landmarks[2:]
    assert [(mark.kind, mark.x, mark.z) for mark in briefed] == [("entry", 30, 2), ("spawn", 24, 30), ("help", 3, 30)]
    assert not any(word in mark.label + mark.detail for mark in briefed for word in ("trap", "pass"))
    charted_for_author = compare_launches(scenario, {NORMAL: Launch.of(scenario)}).deployments[0].landmarks[3:]
    assert [(mark.stamp, mark.x, mark.z) for mark in charted_for_author] == [
        ("E1", 24, 30),
        ("E1", 30, 2),
        ("E2", 3, 30),
        ("A", 20, 20),
    ]
    assert charted_for_author[0].label == "Event 1, trap: troops of Hanno, when the player has 1 troop in pass"
