import numpy as np
import pygame

from game.render.camera import Camera
from game.render.layers.fog import FogLayer
from game.sim.view import View
from game.terrain.grid import to_units
from tests.support.battles import mission, painted
from tests.support.files import spawn


def test_scrolling_while_the_fog_lifts_leaves_no_band():
    world = mission([spawn("archer", 2, 2, 1)], painted(120, 40)).world
    state = world.state
    camera, surface, fog = Camera((120, 40), (512, 256)), pygame.Surface((512, 256)), FogLayer()
    camera.look_at(to_units(50), to_units(20))
    surface.fblits(fog.tiles(camera, View(world, 1)), pygame.BLEND_PREMULTIPLIED)
    state.visible[1] = state.explored[1] = True
    state.tick += 1
    camera.look_at(to_units(58), to_units(20))
    for _ in range(2):
        surface.fill("white")
        surface.fblits(fog.tiles(camera, View(world, 1)), pygame.BLEND_PREMULTIPLIED)
    assert np.all(pygame.surfarray.array3d(surface) == 255)


def test_fog_that_lifts_from_many_chunks_at_once_fades_evenly():
    world = mission([spawn("archer", 2, 2, 1)], painted(160, 80)).world
    state = world.state
    camera, surface, fog = Camera((160, 80), (1280, 720)), pygame.Surface((1280, 720)), FogLayer()
    surface.fblits(fog.tiles(camera, View(world, 1)), pygame.BLEND_PREMULTIPLIED)
    state.visible[1] = state.explored[1] = True
    state.tick += 1
    shades = []
    while not shades or not fog.settled:
        surface.fill("white")
        surface.fblits(fog.tiles(camera, View(world, 1)), pygame.BLEND_PREMULTIPLIED)
        (shade,) = np.unique(pygame.surfarray.pixels_red(surface)[::16, ::16])
        shades.append(shade)
    assert shades == sorted(shades)
    assert len(set(shades)) > 10
    assert shades[-1] == 255
