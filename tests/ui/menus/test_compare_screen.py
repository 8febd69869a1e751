import pygame

from game import load_scenario
from game.playtest.compare import compare_presets
from game.render.deployment.crosses import set_apart
from game.render.deployment.painter import MARK_NAMES, DeploymentPainter, Scene, mark_picture, scenes_of
from tests.support.files import load_map, spawn
from tests.support.menus import camp, field, write_skirmish, write_sortie


def test_a_mission_shows_each_force_as_written_multiplied_asked_and_arrived(content, open_menu):
    write_sortie(content, "Sortie")
    menu = open_menu().go("Missions", "Compare presets")
    assert menu.shows("Map troops 5 Archers ×0.8 4 ×1 5 ×1.5 8 7.5 rounded ×2 10")
    assert menu.shows("3 Spearmen ×0.75 2 2.25 rounded ×1 3 ×1.5 5 4.5 rounded ×2 6")
    assert menu.shows("450 Gold ×0.8 360 ×1 450 ×1.5 675 ×2 900")
    assert menu.shows("Exempt: you")


def test_an_events_troops_are_shown_with_their_trigger(content, open_menu):
    raid = {"type": "spawn", "owner": 2, "composition": [{"type": "archer", "count": 4}]}
    write_sortie(content, "Sortie", events=[{"id": "raid", "trigger": {"time": 20}, "repeat": 9, "actions": [raid]}])
    menu = open_menu().go("Missions", "Compare presets")
    menu.wheel(-1, at="Forces")
    assert menu.shows("Comes when the clock reaches 0:20, up to 9 times") and menu.layout_faults() == []


def test_the_roster_compares_its_own_seats_and_names_the_cap(content, open_menu):
    write_skirmish(content, "Capped", seats=3, max_troops_per_player=8)
    menu = open_menu().go("Skirmish")
    menu.choose("Seat 2 player", "Closed")
    menu.go("Compare presets")
    assert [scene.name for scene in menu.screen.scenes] == ["Rome III", "Whole map"]
    assert menu.shows("×2 7 of 10 −3 cap")
    assert menu.go("Whole map").layout_faults() == []


def test_every_mark_has_a_shape_of_its_own():
    masks = [pygame.mask.from_surface(mark_picture(mark, 24, (200, 0, 0))) for mark in MARK_NAMES]
    for number, one in enumerate(masks):
        for other in masks[:number]:
            assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 30


def test_the_pictures_close_in_on_the_troops_and_mark_every_change(tmp_path):
    far_off = [spawn("archer", 100, 90, 2), spawn("archer", 101, 90, 2)]
    spawns = [*camp(1), *camp(2), *far_off]
    comparison = compare_presets(load_map(tmp_path, field(2, grid={"width": 120, "height": 100}, spawns=spawns)))
    scenes = scenes_of(comparison)
    assert [scene.name for scene in scenes] == ["Rome II", "Rome II, post 1", "Rome II, post 2", "Whole map"]
    assert scenes[1].width < 20 and abs(scenes[1].x - 16) < 3

    easy, normal, hard, brutal = DeploymentPainter(comparison).pictures(scenes[0], (200, 160))
    changed = [
        200 * 160 - pygame.transform.threshold(None, one, None, set_behavior=0, search_surf=normal)
        for one in (easy, hard, brutal)
    ]
    assert changed[0] > 0 and 0 < changed[1] < changed[2]


def easy_group(tmp_path):
    group = {"type": "archer", "count": 30, "position": {"x": 25, "z": 18}}
    return compare_presets(load_scenario(write_sortie(tmp_path, "Sortie", ai_setups=[{"starting_units": [group]}])))


def test_a_groups_crosses_stand_clear_of_its_survivors_and_each_other(tmp_path):
    easy = easy_group(tmp_path).deployments[0]
    crosses = set_apart(easy.withdrawn, easy.troops, 1.25)
    assert len(crosses) == 7 and crosses[0] == easy.withdrawn[0]
    for number, cross in enumerate(crosses):
        assert all(
            max(abs(cross.x - other.x), abs(cross.z - other.z)) >= 1 for other in [*easy.troops, *crosses[:number]]
        )


def test_a_cross_with_nowhere_to_go_is_under_the_survivor(tmp_path, monkeypatch):
    comparison = easy_group(tmp_path)
    monkeypatch.setattr("game.render.deployment.painter.set_apart", lambda withdrawn, *_: withdrawn)
    easy, normal, *_ = DeploymentPainter(comparison).pictures(Scene("Group", 2, 25, 18, 14, 14), (280, 280))
    assert easy.get_at((140, 140)) == normal.get_at((140, 140))
