import math

import numpy as np
import pygame
import pytest

from game.content.features import Biome
from game.render.art.scenery import ScenerySprites
from game.render.camera import Camera
from game.render.ground.chunks import GroundChunks
from game.render.ground.painter import GroundPainter
from game.render.ground.palette import palette_of
from game.render.preview import map_picture
from game.terrain.shaping import build_ground
from tests.support.files import load_map

TILES = [
    "....~~~.....####....",
    "....~~~..^^^####....",
    "....~~~..^^^^.......",
    "::::===:::..........",
    "::::===:::......~...",
    "....~~~.............",
    "....~~~~~~~=~~~~~~~~",
    "....................",
    "....................",
    ".........f..........",
]


class Undressed:
    edition = 0

    def changed_since(self, edition, area):
        return False

    def stages(self, bare, area, zoom):
        yield bare


def painter_of(ground):
    return GroundPainter(ground, None, ScenerySprites(), detail=8)


@pytest.fixture
def ground(tmp_path):
    return build_ground(load_map(tmp_path, TILES))


@pytest.mark.parametrize("zoom", [8, 24])
def test_exactly_the_water_tiles_look_like_water(ground, zoom):
    centres = pygame.surfarray.array3d(painter_of(ground).whole(zoom))[zoom // 2 :: zoom, zoom // 2 :: zoom].astype(int)
    red, _, blue = centres.T
    assert np.array_equal(blue > red + 12, np.array([list(row) for row in TILES]) == "~")


def test_a_lone_forest_tile_has_its_tree(tmp_path):
    for column in (4, 5):
        rows = ["." * 10] * 5 + ["." * column + "f" + "." * (9 - column)] + ["." * 10] * 4
        wood = painter_of(build_ground(load_map(tmp_path, rows))).whole(16)
        crown = pygame.surfarray.array3d(wood)[(column - 1) * 16 : (column + 2) * 16, 56:80]
        assert crown.sum(axis=2).min() < 150


def test_chunks_meet_without_a_seam(tmp_path):
    ground = build_ground(load_map(tmp_path, terrain=[{"type": "hill", "x": 0, "z": 0, "radius": 20}]))
    pixels = pygame.surfarray.array3d(painter_of(ground).whole(16)).astype(int)
    for axis in (0, 1):
        jumps = np.abs(np.diff(pixels, axis=axis)).mean(axis=(1 - axis, 2))
        assert jumps[255] < 1.5 * max(jumps[250:255].max(), jumps[256:261].max())


def test_a_picture_keeps_the_proportions_of_its_map(ground, tmp_path):
    assert map_picture(ground, None, (200, 200)).size == (200, 100)
    long_map = build_ground(load_map(tmp_path, {"grid": {"width": 8, "height": 2048}}))
    assert map_picture(long_map, None, (64, 64)).size == (1, 64)


def test_a_dark_map_colour_tints_without_dimming():
    plain, tinted = palette_of(None).grass, palette_of(Biome(grass_primary=(0.1, 0.03, 0.03))).grass
    assert tinted[0] > plain[0]
    assert sum(tinted) == pytest.approx(sum(plain), abs=4)


def test_stand_ins_give_way_to_the_same_picture_as_patient_painting(ground):
    painter, overview = painter_of(ground), map_picture(ground, None, (40, 40))
    camera, hurried, patient = Camera((20, 10), (400, 300), 16), pygame.Surface((400, 300)), pygame.Surface((400, 300))
    chunks = GroundChunks(painter, overview, Undressed())
    hurried.fblits(chunks.tiles(camera, 0))
    camera.set_zoom(24)
    hurried.fblits(chunks.tiles(camera, 0))
    assert not chunks.sharp
    for _ in range(200):
        hurried.fblits(chunks.tiles(camera, 1e-9))
    patient.fblits(GroundChunks(painter, overview, Undressed()).tiles(camera, math.inf))
    assert chunks.sharp
    assert pygame.image.tobytes(hurried, "RGB") == pygame.image.tobytes(patient, "RGB")


def test_views_that_share_a_painter_share_each_chunk_and_the_work_on_it(ground):
    painter = painter_of(ground)
    steps = len(list(painter.stages(16, 1, 0)))
    dropped, first, second = (painter.stages(16, 0, 0) for _ in range(3))
    assert next(first) is None and next(dropped) is None and steps > 2
    dropped.close()
    *waits, picture = second
    assert len(waits) < steps - 1 and list(first) == [picture] and painter.chunk(16, 0, 0) is picture
    assert pygame.image.tobytes(picture, "RGB") == pygame.image.tobytes(painter_of(ground).chunk(16, 0, 0), "RGB")


def test_the_cache_is_bounded(tmp_path):
    ground = build_ground(load_map(tmp_path))
    chunks = GroundChunks(painter_of(ground), pygame.Surface((50, 50)), Undressed(), capacity=10)
    camera, surface = Camera((50, 50), (200, 200), 64), pygame.Surface((200, 200))
    for tile in range(0, 50, 2):
        camera.look_at(tile * 256, tile * 256)
        surface.fblits(chunks.tiles(camera, 0))
    assert len(chunks) == 10


def test_ground_is_salt_only_if_its_main_colour_is_near_white():
    salt, straw = (palette_of(Biome(grass_primary=tint)) for tint in ((0.93, 0.91, 0.86), (0.93, 0.91, 0.4)))
    assert min(salt.grass) > 190 > max(straw.grass)


def test_near_white_ground_in_the_mountains_is_snow_with_pines():
    snow = palette_of(Biome(ground_type="alpine_mix", grass_primary=(0.9, 0.9, 0.9)))
    assert min(snow.grass) > 190 and all("pine" in tree for tree in snow.trees)


def test_ground_is_hurried_after_a_jump_until_it_is_sharp(ground):
    chunks = GroundChunks(painter_of(ground), map_picture(ground, None, (40, 40)), Undressed())
    camera, surface = Camera((20, 10), (160, 80), 8), pygame.Surface((160, 80))
    surface.fblits(chunks.tiles(camera, 0))
    assert chunks.mostly_rough
    surface.fblits(chunks.tiles(camera, math.inf))
    assert not chunks.mostly_rough
