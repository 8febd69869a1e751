import numpy as np
import pytest

from game.render.camera import ZOOMS, Camera
from game.terrain.grid import TILE


@pytest.mark.parametrize("zoom", ZOOMS)
def test_screen_and_world_convert_both_ways(zoom):
    camera = Camera((800, 600), (1280, 720), zoom)
    camera.pan(33, -71)
    x, z = np.array([0.0, 5000, 90_000]), np.array([0.0, 77, 41_234])
    assert np.allclose(camera.to_world(*camera.to_screen(x, z)), (x, z))
    assert camera.to_screen(camera.x, camera.z) == pytest.approx((640, 360), abs=0.5)


def test_zooming_keeps_the_ground_under_the_pointer():
    camera, pointer = Camera((800, 800), (1280, 720), 16), (200, 600)
    spot = camera.to_world(*pointer)
    for steps, zoom in ((1, 24), (9, 64), (-5, 12)):
        camera.zoom_by(steps, pointer)
        assert camera.zoom == zoom
        assert camera.to_screen(*spot) == pytest.approx(pointer, abs=2)


def test_a_small_map_cannot_be_zoomed_to_a_speck():
    camera = Camera((60, 60), (1280, 720))
    camera.zoom_by(-20)
    assert camera.zoom == 8


def test_a_corner_comes_out_from_under_the_panels_but_never_leaves_the_view():
    camera = Camera((200, 200), (1280, 720))
    camera.pan(10**6, 10**6)
    x, y = camera.to_screen(200 * TILE, 200 * TILE)
    assert 640 < x < 1280 - 400
    assert 360 < y < 720 - 240
    assert camera.point_at((1279, 719)) == (200 * TILE - 1, 200 * TILE - 1)


@pytest.mark.parametrize("push", [-(10**6), 10**6])
def test_a_map_that_fits_stays_near_the_middle(push):
    camera = Camera((54, 54), (1280, 720), 8)
    camera.pan(push, push)
    assert camera.to_screen(27 * TILE, 27 * TILE) == pytest.approx((640, 360), abs=1)
