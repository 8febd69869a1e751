"""A ford must not be taken for deep water or for land."""

import numpy as np
import pygame
import pytest

from game.render.preview import map_picture
from game.terrain.shaping import build_ground
from tests.support.grids import scenario_of


@pytest.mark.parametrize(("side", "pixels"), [(40, 80), (40, 640), (640, 160)])
def test_a_ford_is_paler_than_deep_water_and_bluer_than_land(side, pixels):
    row = "." * (side // 4) + "{0}" * (side // 2) + "." * (side // 4)
    ground = build_ground(scenario_of(tiles=[row.format(",")] * (side // 2) + [row.format("~")] * (side // 2)))
    picture, eighth = map_picture(ground, None, (pixels, pixels)), pixels // 8
    ford, deep, land = (
        np.array(pygame.transform.average_color(picture, (x * eighth, z * eighth, eighth, eighth))[:3])
        for x, z in ((4, 1), (4, 6), (0, 1))
    )
    assert ford.sum() > deep.sum() + 100
    assert ford[2] > land[2] + 60
