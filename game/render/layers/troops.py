"""Draws the living squads, with their rings, bars and badges, and finds them under the pointer."""

import numpy as np
import pygame

from game.render.art import sign_art
from game.render.art.formations import FULL_STRENGTH
from game.render.art.squads import RISE_FRAMES, SYMBOL_ZOOM, Pose, SquadSprites
from game.render.art.svg import Sprite
from game.render.layers.batch import Allowance, SpriteTable
from game.render.layers.frame import Frame
from game.render.layers.motion import Motion
from game.render.layers.squad_signs import SquadSigns
from game.sim.state import FIGHTING
from game.sim.units import TICK_MS
from game.sim.view import View

POSES = (Pose.IDLE, Pose.WALK, Pose.STRIKE, Pose.WORK, Pose.CARRY)
IDLE, WALK, STRIKE, WORK, CARRY, RISE = range(len(POSES) + 1)
FRAME_MS = np.array([700, 135, 1, 190, 160, 1])
CYCLE = np.array([2, 4, 1, 4, 4, 1])
RISE_FRAME_MS = 220
BODIES = ("foot", "cavalry", "siege", "elephant")
RADIUS = np.array([27, 33, 33, 36])
"""Of each body's ring, in 32nds of a tile."""
HEIGHT = np.array([1.3, 1.65, 1.3, 2.0])
"""Where each body's bar hangs, in tiles."""
LEAST_PICKING_PIXELS = 9


class TroopLayer:
    def __init__(self, view: View, squads: SquadSprites, motion: Motion) -> None:
        owners, rules = view.owners, view.rules
        self._owners, self._rules, self._art, self._motion = owners, rules, squads, motion
        self._body = np.array([BODIES.index(kind.body) for kind in rules.troop_types])
        self._height = HEIGHT[self._body] + 0.3 * view.stats.commander
        limits = len(rules.troops), len(rules.nations), len(owners), 2, RISE + 1, RISE_FRAMES, FULL_STRENGTH
        self._squads = SpriteTable(self._squad, limits, dispensable=(5, 6, 4, 3))
        self._rings = SpriteTable(_ring, (len(BODIES), 2, 2))
        self._signs = SquadSigns(owners)

    def prepare(self, zoom: int, kind: int, nation: int, owner: int) -> None:
        """Draws the pictures that one kind of squad will need first."""
        pose, step, left = np.array(
            [(pose, step, left) for pose in (IDLE, WALK) for step in range(CYCLE[pose]) for left in (0, 1)]
        ).T
        self._squads.look_up(zoom, Allowance(), kind, nation, owner, left, pose, step, 0)

    def draw(self, frame: Frame) -> None:
        troops, motion = frame.view.troops, self._motion
        rows, x, y = self._shown(frame)
        if not len(rows):
            return
        looks: tuple[np.ndarray | int, ...] = (0, 0, 0, 0)
        if frame.zoom > SYMBOL_ZOOM:
            looks = motion.faces_left[rows], *self._poses(frame, rows), FULL_STRENGTH - motion.strength[rows]
        frame.standing.add(
            frame.sprites(self._squads, troops.kind[rows], troops.nation[rows], troops.owner[rows], *looks), x, y
        )

        selected = np.zeros(len(troops), bool)
        selected[frame.selected] = True
        selected = selected[rows]
        ringed = selected | (troops.id[rows] == frame.highlights.hovered_troop)
        if ringed.any():
            chosen = rows[ringed]
            rings = frame.sprites(
                self._rings,
                self._body[troops.kind[chosen]],
                ~frame.view.is_friend(troops.side[chosen]),
                selected[ringed],
            )
            ring_x, ring_y = x[ringed], y[ringed] + (frame.zoom > SYMBOL_ZOOM) * frame.zoom * 0.08
            frame.flat.add(rings, ring_x, ring_y)
            if frame.zoom >= 6:
                radius = _ring_radii(frame.zoom)[self._body[troops.kind[chosen]]] * frame.zoom / 32
                self._signs.draw_facing(frame, chosen, ring_x, ring_y, radius)
        height = frame.zoom / 2 + 5 if frame.zoom <= SYMBOL_ZOOM else self._height[troops.kind[rows]] * frame.zoom
        self._signs.draw(frame, rows, ringed, x, y - height)

    def at(self, frame: Frame, pointer: tuple[int, int]) -> int | None:
        rows, x, y, half_width, half_height = self._bodies(frame)
        gaps = ((x - pointer[0]) / half_width) ** 2 + ((y - pointer[1]) / half_height) ** 2
        return int(frame.view.troops.id[rows[gaps.argmin()]]) if len(rows) and gaps.min() <= 1 else None

    def within(self, frame: Frame, area: pygame.Rect) -> list[int]:
        rows, x, y, half_width, half_height = self._bodies(frame)
        across = (x + half_width / 2 >= area.left) & (x - half_width / 2 <= area.right)
        down = (y + half_height / 2 >= area.top) & (y - half_height / 2 <= area.bottom)
        return frame.view.troops.id[rows[across & down]].tolist()

    def _shown(self, frame: Frame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        troops = frame.view.troops
        self._motion.match_rows(frame.view)
        rows = np.flatnonzero(frame.on_screen(troops.x, troops.z, 3))
        return rows, *frame.camera.to_screen(*self._motion.places(rows, frame.blend))

    def _bodies(self, frame: Frame) -> tuple[np.ndarray, ...]:
        """The oval that each squad's picture fills: rows, middles and half sizes in pixels."""
        rows, x, y = self._shown(frame)
        kind, zoom = frame.view.troops.kind[rows], frame.zoom * (frame.zoom > SYMBOL_ZOOM)
        half_width = np.maximum(RADIUS[self._body[kind]] / 32 * zoom, LEAST_PICKING_PIXELS)
        half_height = np.maximum((self._height[kind] + 0.5) / 2 * zoom, LEAST_PICKING_PIXELS)
        return rows, x, y - (self._height[kind] - 0.5) / 2 * zoom, half_width, half_height

    def _poses(self, frame: Frame, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        troops, motion, now = frame.view.troops, self._motion, frame.now
        walking = motion.walked_at[rows] >= frame.tick - 1
        pose = np.where(walking, np.where(troops.load[rows] >= 0, CARRY, WALK), WORK * (troops.worked[rows] > 0))
        fighting = troops.action[rows] == FIGHTING
        pose[fighting] = STRIKE
        step = (now + troops.id[rows] * 373) // FRAME_MS[pose] % CYCLE[pose]
        if fighting.any():
            fighters = rows[fighting]
            until = troops.ready_ms[fighters] - now
            since = frame.view.stats.cooldown_ms[troops.kind[fighters]] - until
            step[fighting] = np.where(since < 200, 2, np.where(since < 360, 3, until < 260))
        risen = (now - motion.risen_at[rows] * TICK_MS) // RISE_FRAME_MS
        rising = (risen < RISE_FRAMES) & (risen >= 0)
        pose[rising], step[rising] = RISE, risen[rising]
        return pose, step

    def _squad(
        self, zoom: int, kind: int, nation: int, owner: int, left: int, pose: int, step: int, lost: int
    ) -> Sprite:
        looks, colour = self._rules.troop_types[kind].looks, self._owners[owner].colour
        if pose == RISE:
            return self._art.rising(looks, colour, zoom, step)
        return self._art.squad(
            looks,
            self._rules.nation_types[nation].looks,
            colour,
            zoom,
            POSES[pose],
            step,
            bool(left),
            FULL_STRENGTH - lost,
        )


def _ring_radii(zoom: int) -> np.ndarray:
    return RADIUS if zoom > SYMBOL_ZOOM else np.full(len(RADIUS), (zoom / 2 + 5) * 32 / zoom)


def _ring(zoom: int, body: int, foe: int, selected: int) -> Sprite:
    radius = _ring_radii(zoom)[body]
    return sign_art.ring(zoom, radius, sign_art.FOE if foe else sign_art.FRIEND, 1 if selected else 0.6, bool(foe))
