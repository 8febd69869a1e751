from typing import get_args

import pygame
import pytest

from game.render.art.figures import Stance
from game.render.art.formations import FORMATIONS
from game.render.art.soldier_sprites import RISE_FRAMES, SoldierSprites
from game.render.art.svg import SOLID
from game.rules.types import TroopLooks

ROME, CARTHAGE = "roman", "punic"
BLUE, RED = (48, 112, 214), (206, 58, 42)
UNDEAD = ["skeleton_swordsman", "skeleton_archer", "grave_priest"]


@pytest.fixture(scope="module")
def sprites():
    return SoldierSprites()


def pixels(picture):
    return picture.get_size(), pygame.image.tobytes(picture, "RGBA")


def test_every_look_that_the_rules_allow_has_a_formation_and_a_portrait_of_its_own(sprites):
    assert set(get_args(TroopLooks)) == set(FORMATIONS)
    portraits = {pixels(sprites.portrait(type_id, ROME, BLUE, 40)) for type_id in FORMATIONS}
    assert len(portraits) == len(FORMATIONS)
    assert {size for size, _ in portraits} == {(40, 40)}


def test_a_commander_keeps_his_own_gear(sprites):
    def looks(type_id):
        return {pixels(sprites.portrait(type_id, nation, BLUE, 40)) for nation in (ROME, CARTHAGE)}

    assert len(looks("swordsman")) == 2
    assert len(looks("roman_veteran_consul")) == 1


@pytest.mark.parametrize("type_id", UNDEAD)
@pytest.mark.parametrize("zoom", [16, 48])
def test_the_dead_rise_out_of_the_ground(sprites, type_id, zoom):
    heights = [sprites.rising(Stance(type_id, "undead"), BLUE, zoom, step)[1][1] for step in range(RISE_FRAMES)]
    assert heights[0] < heights[4] < heights[-1]


def test_a_wader_stands_lower_and_a_silhouette_has_no_shadow(sprites):
    stance = Stance("swordsman", ROME)
    picture, (_, height) = sprites.soldier(stance, BLUE, 48)
    assert sprites.wading(stance, BLUE, 48)[1][1] == height - 8
    shape = pygame.mask.from_surface(sprites.silhouette(stance, BLUE, 48)[0], 0)
    assert shape.count() == pygame.mask.from_surface(picture, SOLID).count() > 100


def test_the_cache_keeps_what_is_in_use_and_drops_the_rest():
    sprites = SoldierSprites(cache_bytes=100_000)
    in_use, forgotten = (sprites.portrait("archer", ROME, colour, 64) for colour in (BLUE, RED))
    for grey in range(10):
        sprites.portrait("archer", ROME, (grey, grey, grey), 64)
        assert sprites.portrait("archer", ROME, BLUE, 64) is in_use
    redrawn = sprites.portrait("archer", ROME, RED, 64)
    assert redrawn is not forgotten
    assert pixels(redrawn) == pixels(forgotten)
