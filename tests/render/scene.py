"""A small match and its picture."""

import numpy as np
import pygame

from game.match import Match
from game.render.battlefield import BattlefieldView
from game.render.camera import Camera
from game.terrain.grid import to_units
from tests.support.files import load_map, spawn

pygame.font.init()

SIZE = (480, 320)
CAMPS = [spawn("barracks", 6, 6, 1), spawn("barracks", 72, 32, 2)]


class Scene:
    def __init__(self, folder, spawns, **keys):
        field = {"grid": {"width": 80, "height": 40}, "coord_system": "grid"}
        self.match = Match.start(load_map(folder, field, spawns=CAMPS + spawns, **keys))
        self.world, self.view = self.match.world, BattlefieldView(self.match)
        self.camera, self.surface = Camera(self.view.map_size, SIZE, 16), pygame.Surface(SIZE)
        self.side = self.world.state.owners[1].side

    def show(self, x, z, viewer=None, blend=1.0, highlights=None):
        """Draws with a tile in the middle. Returns that tile's pixel."""
        self.match._views.clear()  # these tests change the world behind the match's back
        self.camera.look_at(to_units(x), to_units(z))
        self.view.draw(self.surface, self.camera, blend, viewer, highlights, patient=True)
        return tuple(map(int, self.camera.to_screen(to_units(x), to_units(z))))

    def pixels(self):
        return pygame.surfarray.array3d(self.surface).astype(int)

    def row_at(self, x):
        return int(np.flatnonzero(self.world.troops.x == to_units(x))[0])
