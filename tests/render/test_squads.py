from typing import get_args
from xml.etree import ElementTree

import pygame
import pytest

from game.render.art.figures import Figures, Stance
from game.render.art.formations import FORMATIONS
from game.render.art.squads import FALL_FRAMES, FRAME_COUNTS, RISE_FRAMES, Pose, SquadSprites
from game.render.art.svg import read_svg
from game.rules.types import TroopLooks

ROME, CARTHAGE = "roman", "punic"
BLUE, RED = (48, 112, 214), (206, 58, 42)
UNDEAD = ["skeleton_swordsman", "skeleton_archer", "grave_priest"]


@pytest.fixture(scope="module")
def sprites():
    return SquadSprites()


def pixels(picture):
    return picture.get_size(), pygame.image.tobytes(picture, "RGBA")


def area(picture):
    return pygame.mask.from_surface(picture).count()


def outline(picture):
    return picture.get_size(), tuple(pygame.mask.from_surface(picture).outline())


def painted(picture, colour):
    return pygame.mask.from_threshold(picture, colour, (30, 30, 30, 255)).count()


def test_every_look_that_the_rules_allow_is_drawn():
    assert set(get_args(TroopLooks)) == set(FORMATIONS)


@pytest.mark.parametrize("type_id", FORMATIONS)
def test_every_troop_moves_in_every_pose(sprites, type_id):
    for pose, count in FRAME_COUNTS.items():
        frames = [pixels(sprites.squad(type_id, ROME, BLUE, 32, pose, frame)[0]) for frame in range(count + 1)]
        assert len(set(frames)) > 1, pose
        assert frames[count] == frames[0]


@pytest.mark.parametrize("type_id", FORMATIONS)
@pytest.mark.parametrize("nation", [ROME, CARTHAGE, "undead"])
def test_every_troop_wears_its_team_colour(sprites, type_id, nation):
    blue, red = (sprites.squad(type_id, nation, colour, 48)[0] for colour in (BLUE, RED))
    assert painted(blue, BLUE) > 30
    assert painted(red, BLUE) == painted(red, (255, 0, 255)) == 0


def test_every_troop_has_an_outline_and_a_portrait_of_its_own(sprites):
    figures = Figures()
    outlines = {outline(figures.sprite(Stance(type_id, ROME), BLUE, 64)[0]) for type_id in FORMATIONS}
    portraits = {pixels(sprites.portrait(type_id, ROME, BLUE, 40)) for type_id in FORMATIONS}
    assert len(outlines) == len(portraits) == len(FORMATIONS)
    assert {size for size, _ in portraits} == {(40, 40)}


def test_nations_dress_differently_but_a_commander_keeps_his_own_gear(sprites):
    def looks(type_id):
        return {outline(sprites.squad(type_id, nation, BLUE, 32)[0]) for nation in (ROME, CARTHAGE)}

    assert len(looks("swordsman")) == 2
    assert len(looks("roman_veteran_consul")) == 1


def test_a_squad_thins_as_it_weakens(sprites):
    areas = [area(sprites.squad("swordsman", ROME, BLUE, 32, strength=strength)[0]) for strength in (1, 2, 3, 4)]
    assert 0 < areas[0] < areas[1] < areas[2] < areas[3]


def test_facing_left_mirrors_about_the_anchor(sprites):
    right, (right_x, right_y) = sprites.squad("catapult", ROME, BLUE, 32)
    left, anchor = sprites.squad("catapult", ROME, BLUE, 32, facing_left=True)
    assert pixels(left) == pixels(pygame.transform.flip(right, True, False))
    assert anchor == (right.get_width() - right_x, right_y)


def test_builders_carry_a_load_and_others_just_walk(sprites):
    def looks(type_id):
        return {pixels(sprites.squad(type_id, ROME, BLUE, 32, pose)[0]) for pose in (Pose.WALK, Pose.CARRY)}

    assert len(looks("builder")) == 2
    assert len(looks("archer")) == 1


@pytest.mark.parametrize("zoom", [2, 3, 4, 6, 8])
def test_far_out_each_class_is_a_symbol_of_its_own(sprites, zoom):
    classes = {formation.symbol: type_id for type_id, formation in FORMATIONS.items()}.values()
    symbols = [sprites.squad(type_id, ROME, BLUE, zoom)[0] for type_id in classes]
    assert len({pixels(symbol) for symbol in symbols}) == len(classes)
    assert all(min(symbol.get_size()) >= 7 and painted(symbol, BLUE) for symbol in symbols)
    assert sprites.squad("archer", ROME, BLUE, zoom, Pose.STRIKE, 2) is sprites.squad("archer", ROME, BLUE, zoom)


@pytest.mark.parametrize("type_id", FORMATIONS)
def test_the_fallen_end_low_and_lie_still(sprites, type_id):
    frames = [sprites.fallen(type_id, CARTHAGE, RED, 32, frame, False) for frame in range(FALL_FRAMES + 1)]
    heights = [anchor_y for _, (_, anchor_y) in frames]
    assert heights[-1] < 0.75 * heights[0]
    assert frames[-1] is frames[-2]
    assert sprites.fallen(type_id, CARTHAGE, RED, 2, FALL_FRAMES, True)[0].get_bounding_rect()


@pytest.mark.parametrize("type_id", UNDEAD)
@pytest.mark.parametrize("zoom", [12, 32])
def test_the_dead_rise_out_of_the_ground(sprites, type_id, zoom):
    heights = [sprites.rising(type_id, BLUE, zoom, frame)[1][1] for frame in range(RISE_FRAMES)]
    assert heights[0] < heights[3]
    assert heights[-1] == pytest.approx(sprites.squad(type_id, "undead", BLUE, zoom)[1][1], abs=1)


def test_the_cache_keeps_what_is_in_use_and_drops_the_rest():
    sprites = SquadSprites(cache_bytes=100_000)
    in_use, forgotten = (sprites.portrait("archer", ROME, colour, 64) for colour in (BLUE, RED))
    for grey in range(10):
        sprites.portrait("archer", ROME, (grey, grey, grey), 64)
        assert sprites.portrait("archer", ROME, BLUE, 64) is in_use
    redrawn = sprites.portrait("archer", ROME, RED, 64)
    assert redrawn is not forgotten
    assert pixels(redrawn) == pixels(forgotten)


@pytest.mark.parametrize("type_id", FORMATIONS)
def test_no_weapon_is_cut_off_by_the_edge_of_its_drawing(type_id):
    figures = Figures()
    canvas = pygame.Rect([int(n) for n in ElementTree.fromstring(read_svg(f"troops/{type_id}")).get("viewBox").split()])
    for clip in ("walk", "strike", "work", "fall"):
        for frame in range(4):
            picture, (x, y) = figures.sprite(Stance(type_id, CARTHAGE, clip, frame), BLUE, 100)
            assert canvas.contains(picture.get_rect(topleft=(-x, -y))), (clip, frame)
