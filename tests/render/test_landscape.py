"""The ground shows what is high, where one can walk, and where the map ends."""

import numpy as np
import pygame
import pytest
from scipy import ndimage

from game.render.art.scenery import ScenerySprites
from game.render.ground.bridges import Bridges
from game.render.ground.painter import GroundPainter
from game.render.ground.patch import Patch
from game.render.ground.surround import Surround
from game.terrain.ground import Surface
from game.terrain.shaping import build_ground
from tests.support.grids import scenario_of

Z, X = np.mgrid[-16:16, -16:16]
SHAPES = {
    "mound": np.hypot(X, Z) < 7,
    "ring": abs(np.hypot(X, Z) - 9) < 2.5,
    "ridge": abs(X + Z) < 3,
    "crescent": (np.hypot(X, Z) < 10) & (np.hypot(X - 5, Z + 3) > 8),
}
HILL = {"type": "hill", "x": 18, "z": 22, "radius": 13}


def ground_of(mask, tile):
    return build_ground(scenario_of(tiles=["".join(row) for row in np.where(mask, tile, ".")]))


def painted(ground, zoom):
    """Indexed [y, x, channel]."""
    picture = GroundPainter(ground, None, ScenerySprites(), detail=16).whole(zoom)
    return pygame.surfarray.array3d(picture).swapaxes(0, 1).astype(float)


def by_tile(ground, zoom):
    return painted(ground, zoom).reshape(ground.height, zoom, ground.width, zoom, 3).mean(axis=(1, 3))


@pytest.mark.parametrize("zoom", [2, 12])
@pytest.mark.parametrize("shape", SHAPES)
def test_high_ground_of_any_shape_is_lit_from_the_north_west(shape, zoom):
    top = SHAPES[shape]
    brightness = by_tile(ground_of(top, "^"), zoom).sum(axis=2)
    sunny, shaded = (brightness[np.roll(top, (way, way), (0, 1)) & ~top].mean() for way in (-1, 1))
    plain = brightness[~ndimage.binary_dilation(top, iterations=4)].mean()
    assert min(sunny, brightness[top].mean()) > plain + 20
    assert shaded < plain - 20


def test_a_mountain_has_a_sunny_side_and_throws_shade():
    rock = SHAPES["mound"]
    brightness = by_tile(ground_of(rock, "#"), 8).sum(axis=2)
    assert brightness[rock & (X + Z < -4)].mean() > brightness[rock & (X + Z > 4)].mean() + 80
    before, behind = (brightness[np.roll(rock, (way, way), (0, 1)) & ~rock].mean() for way in (-1, 1))
    assert behind < before - 40


@pytest.mark.parametrize("zoom", [4, 24])
def test_rock_is_drawn_where_troops_cannot_walk_and_nowhere_else(monkeypatch, zoom):
    peak = {"type": "mountain", "x": 33, "z": 5, "width": 8, "depth": 6}
    ground = build_ground(scenario_of(grid={"width": 40, "height": 40}, terrain=[HILL, peak]))
    painter, lay = GroundPainter(ground, None, ScenerySprites(), detail=16), Patch.lay
    assert {Surface.RAMP, Surface.SLOPE, Surface.ROCK} <= set(ground.surface.ravel())
    rock = np.zeros((80, 80), bool)

    def note(patch, gradient, values, opacity=None):
        if opacity is not None:
            area, middle = patch.area, slice(zoom // 2 - 1, zoom // 2 + 1)
            at_centres = opacity.reshape(area.h, zoom, area.w, zoom)[:, middle, :, middle].mean(axis=(1, 3))
            rock[area.top : area.bottom, area.left : area.right] |= at_centres > 0.5
        lay(patch, gradient, values, opacity)

    monkeypatch.setattr(Patch, "lay", note)
    painter.whole(zoom)
    assert (rock[:40, :40] != ~ground.walkable).sum() <= 0.02 * (~ground.walkable).sum()


def test_painting_a_layer_only_where_it_shows_leaves_no_edge(monkeypatch):
    rows = ["." * 20 + "~~~~" + "." * 8] * 10 + ["." * 5 + ":" * 15 + ",,,," + "." * 8] * 3 + ["." * 32] * 5
    ground = build_ground(scenario_of(tiles=rows + ["....###......^^^^.......fff....."] * 4 + ["." * 32] * 10))
    thrifty = painted(ground, 8)
    monkeypatch.setattr(Patch, "where", lambda patch, field, least: patch)
    assert np.abs(thrifty - painted(ground, 8)).max() <= 8


def test_a_survey_outlives_a_chunk_that_was_dropped_half_painted():
    ground = ground_of(SHAPES["mound"], "#")
    painter = GroundPainter(ground, None, ScenerySprites(), detail=16)
    next(painter.stages(4, 0, 0))
    assert np.array_equal(pygame.surfarray.array3d(painter.whole(4)).swapaxes(0, 1), painted(ground, 4))


def bridge_picture(width):
    rows = ["..~~~~~~~~~~~~.."] * 4 + ["..============.."] * width + ["..~~~~~~~~~~~~.."] * (12 - width)
    picture = pygame.Surface((512, 512), 0, 32)
    picture.fill((0, 0, 200))
    list(Bridges(build_ground(scenario_of(tiles=rows))).draw(picture, 0, 0, 16, 32))
    return pygame.surfarray.array3d(picture).astype(int)


@pytest.mark.parametrize("width", [2, 6])
def test_a_bridge_has_narrow_courses_and_a_shadow_on_the_water(width):
    pixels = bridge_picture(width)
    along = pixels[96:416, 150:165].sum(axis=(1, 2))
    joints = (along[1:-1] < along[:-2]) & (along[1:-1] < along[2:]) & (along[1:-1] < np.median(along))
    assert joints.sum() >= 30
    beside = pixels[96:416, :, 2].mean(axis=0)
    assert beside[(4 + width) * 32 + 12] < 160 < beside[3 * 32]


def test_a_wide_bridge_is_stone_and_a_narrow_one_timber():
    timber, stone = (bridge_picture(width)[96:416, 150:170].mean(axis=(0, 1)) for width in (2, 6))
    assert stone[2] / stone[0] > 0.75 > timber[2] / timber[0]


@pytest.mark.parametrize("land", [(60, 50, 100, 80), (-5000, -7000, 5100, 7090), (10, -40, 9000, 9000)])
def test_the_surround_covers_all_but_the_land_and_is_no_void(land):
    surface, unpainted = pygame.Surface((300, 200), 0, 32), (255, 0, 255)
    surface.fill(unpainted)
    Surround().draw(surface, pygame.Rect(land))
    pixels, on_land = pygame.surfarray.array3d(surface), np.zeros((300, 200), bool)
    shown = surface.get_rect().clip(land)
    on_land[shown.left : shown.right, shown.top : shown.bottom] = True
    assert np.array_equal((pixels == unpainted).all(axis=2), on_land)
    assert pixels[~on_land].mean() > 45
    assert surface.get_clip() == surface.get_rect()
