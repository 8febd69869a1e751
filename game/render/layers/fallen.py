"""Soldiers as they fall. Each then fades into the body that it leaves among the marks."""

import numpy as np

from game.render.art.figures import FACINGS
from game.render.art.mark_art import FALL_FRAMES, VARIANTS, Mark, body, faded
from game.render.art.soldier_sprites import SoldierSprites
from game.render.art.svg import Sprite
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import SpriteTable
from game.render.layers.frame import Frame
from game.render.layers.marks import Marks
from game.render.layers.motion import Downed
from game.render.layers.particles import scatter
from game.render.layers.still import Still
from game.sim.bearings import CIRCLE
from game.sim.table import Table
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import TILE

MOST_FALLING = 300
FALL_MS, SHOWN_MS = FALL_FRAMES * TICK_MS, 1800
"""The difference is the time that the ground has to take the body in."""
FADING_MS = 300
STAGGER = TILE * 2 // 5


class Falling(Table):
    kind: np.ndarray
    nation: np.ndarray
    owner: np.ndarray
    facing: np.ndarray
    born: np.ndarray
    x: np.ndarray
    z: np.ndarray
    to_x: np.ndarray
    to_z: np.ndarray


class FallenLayer:
    def __init__(self, view: View, art: SoldierSprites, marks: Marks) -> None:
        self._owners, self._rules, self._art, self._marks = view.owners, view.rules, art, marks
        self._flesh = np.array([nation.looks != "undead" for nation in view.rules.nation_types])
        limits = len(view.rules.troops), len(view.rules.nations), len(view.owners), FACINGS, FALL_FRAMES, 2
        self._sprites = SpriteTable(self._figure, limits, dispensable=(5, 4, 3))
        self.clear()

    def clear(self) -> None:
        self._falling = Falling()
        self._still: Still | None = None

    def note(self, view: View, downed: Downed) -> None:
        falling, now = self._falling, view.tick * TICK_MS
        if len(falling) and falling.born[0] + SHOWN_MS <= now:
            falling.keep(falling.born + SHOWN_MS > now)
        if not len(downed.id):
            return
        seed = downed.id * 31 + np.arange(len(downed.id)) + view.tick
        # They stagger and twist, or men of one rank would lie in a neat stack.
        x, z = scatter(seed * 5, downed.x.astype(int), downed.z.astype(int), STAGGER)
        facing = ((downed.facing * FACINGS + CIRCLE // 2) // CIRCLE + seed % 5 - 2) % FACINGS
        looks = {"kind": downed.kind, "nation": downed.nation, "owner": downed.owner}
        self._marks.leave(view, Mark.BODY, x, z, born=now + FALL_MS, variant=facing, **looks)
        bleeds = self._flesh[downed.nation] & ~view.stats.siege[downed.kind] & (seed % 5 < 3)
        drops = view.stats.shielded[downed.kind] & (seed % 2 == 0)
        for mark, left, spread in ((Mark.BLOOD, bleeds, TILE // 4), (Mark.SHIELD, drops, TILE * 3 // 4)):
            place, variant = scatter(seed[left], x[left], z[left], spread), seed[left] // 2 % VARIANTS
            self._marks.leave(view, mark, *place, born=now + FALL_MS, variant=variant, owner=downed.owner[left])
        self._still = None
        falling.append(len(x), facing=facing, born=now, x=downed.x, z=downed.z, to_x=x, to_z=z, **looks)
        if len(falling) > MOST_FALLING:
            falling.keep(np.arange(len(falling)) >= len(falling) - MOST_FALLING)

    def draw(self, frame: Frame) -> None:
        if not len(self._falling) or frame.zoom <= MAP_ZOOM:
            return
        if self._still is None or not self._still.serves(frame.scene):
            self._still = Still(frame, frame.scene)
            self._arrange(self._still.frame)
        self._still.add_to(frame)

    def _arrange(self, frame: Frame) -> None:
        falling = self._falling
        if not len(rows := np.flatnonzero(frame.in_scene(falling.x, falling.z, 2))):
            return
        kind, nation, owner, facing, born, x, z, to_x, to_z = falling.data.take(rows, axis=1)
        age = frame.tick * TICK_MS - born
        to_fall, fading = np.maximum(FALL_FRAMES - 1 - age // TICK_MS, 0), age > SHOWN_MS - FADING_MS
        fallen = np.minimum(age / FALL_MS, 1)
        right, down = frame.camera.to_screen(x + (to_x - x) * fallen, z + (to_z - z) * fallen)
        sprites = frame.sprites(self._sprites, kind, nation, owner, facing, to_fall, fading)
        frame.flat.add(sprites, right, down, down - 1e4)

    def _figure(self, zoom: int, kind: int, nation: int, owner: int, facing: int, to_fall: int, fading: int) -> Sprite:
        looks = self._rules.troop_types[kind].looks, self._rules.nation_types[nation].looks, self._owners[owner].colour
        return faded(body(self._art, *looks, zoom, facing, to_fall), 0.5 if fading else 1)
