"""What events and moving troops throw up or leave behind. Times are game milliseconds."""

import numpy as np

from game.render.art.animations import Effect
from game.render.art.soldier_sprites import SoldierSprites
from game.render.layers.batch import Batch
from game.render.layers.conditions import charging
from game.render.layers.fallen import FallenLayer
from game.render.layers.frame import Frame
from game.render.layers.marks import Marks
from game.render.layers.motion import Downed
from game.render.layers.particles import EFFECT_ZOOM, FRAMES, MILLISECONDS, Particles, scatter
from game.render.layers.strikes import Strikes
from game.sim.bearings import CIRCLE
from game.sim.events import Events
from game.sim.state import FIGHTING
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import HALF, TILE
from game.terrain.ground import Surface

NOTICE_EFFECTS = {"razed": (Effect.COLLAPSE, 0), "built": (Effect.COLLAPSE, 1), "rising": (Effect.BURST, 0),
                  "captured": (Effect.BURST, 1), "zone_purified": (Effect.BURST, 1)}  # fmt: skip
TRAIL_PERIOD = 3
"""In ticks. It falls on those in which no blows are struck."""
MOST_TRAILS, MOST_IN_A_SWEEP, MOST_RISING = 48, 90, 40
GOLDEN_ANGLE = 2.39996
_AHEAD = np.array([np.cos(np.arange(CIRCLE) * 2 * np.pi / CIRCLE), np.sin(np.arange(CIRCLE) * 2 * np.pi / CIRCLE)])


class Effects:
    def __init__(self, view: View, art: SoldierSprites) -> None:
        self.particles, self.marks = Particles((view.ground.width, view.ground.height)), Marks(view, art)
        self._fallen = FallenLayer(view, art, self.marks)
        self._strikes = Strikes(view, self.particles, self.marks)
        self._hoofed = np.array([kind.body in ("cavalry", "elephant") for kind in view.rules.troop_types])

    def clear(self) -> None:
        for part in (self.particles, self.marks, self._fallen):
            part.clear()

    def note(self, view: View, events: Events, downed: Downed) -> None:
        now = view.tick * TICK_MS
        self._fallen.note(view, downed)
        for blows in events.blows:
            self._strikes.note(view, blows)
        for fallen in events.fallen:
            if not fallen.killed:
                self.particles.start(Effect.DUST, fallen.id % 3, now, fallen.x, fallen.z)
        for notice in events.notices:
            if notice.kind in NOTICE_EFFECTS and notice.x >= 0:
                self.particles.start(*NOTICE_EFFECTS[notice.kind], now, np.array([notice.x]), np.array([notice.z]))
        if events.risen:
            self._open_graves(view, view.rows_of(events.risen)[:MOST_RISING])
        if view.tick % TRAIL_PERIOD == 1:
            self._lay_trails(view)
        self.particles.expire(now)

    def sweep(self, view: View, x: float, z: float, radius: float, lasts: int, healing: bool) -> None:
        """Lights that spread over a circle, given in tiles, in so many ticks."""
        seed = np.arange(int(min(radius * radius + 4, MOST_IN_A_SWEEP)))
        share, turn = np.sqrt((seed + 0.5) / len(seed)), seed * GOLDEN_ANGLE
        place = ((x + share * radius * np.cos(turn)) * TILE, (z + share * radius * np.sin(turn)) * TILE)
        born = (view.tick + 0.8 * share * lasts) * TICK_MS
        self.particles.start(Effect.BLESSING if healing else Effect.GRAVE_LIGHT, seed % 2, born, *place)

    def draw(self, frame: Frame) -> None:
        self.particles.draw(frame)
        self._fallen.draw(frame)

    def loop(
        self,
        frame: Frame,
        batch: Batch,
        effect: Effect,
        x: np.ndarray,
        y: np.ndarray,
        seeds: np.ndarray,
        copies: int = 1,
    ) -> None:
        """An endless animation at each screen position, in `copies` that are evenly out of step."""
        if not len(x) or frame.zoom < EFFECT_ZOOM:
            return
        frames, copy = FRAMES[effect], np.arange(len(x) * copies)
        x, y, seeds = x.repeat(copies), y.repeat(copies), seeds.repeat(copies)
        step = frame.now * frames // MILLISECONDS[effect] + seeds * 7 + copy % copies * frames // copies
        batch.add(frame.sprites(self.particles.sprites, effect, step % frames, seeds % 2), x, y)

    def _open_graves(self, view: View, rows: np.ndarray) -> None:
        troops, now, rows = view.troops, view.tick * TICK_MS, rows.repeat(3)
        seed = troops.id[rows] * 5 + np.arange(len(rows))
        place = scatter(seed, troops.x[rows], troops.z[rows], HALF)
        self.particles.start(Effect.EARTH, seed % 3, now + np.arange(len(rows)) % 3 * 260, *place)
        self.particles.start(Effect.GRAVE_LIGHT, seed[::3] % 2, now, troops.x[rows[::3]], troops.z[rows[::3]])

    def _lay_trails(self, view: View) -> None:
        """Dust behind horse, thicker at a charge, and splashes round whoever wades."""
        troops = view.troops
        moving = (troops.momentum > 0) & (troops.action != FIGHTING)
        rows = np.flatnonzero(moving & self._hoofed[troops.kind] | (troops.wading > 0))
        if not len(rows):
            return
        fast = charging(view, rows)
        stirs = moving[rows] | (troops.action[rows] == FIGHTING) | ((troops.id[rows] + view.tick) % 4 == 0)
        count = stirs * (1 + 2 * moving[rows] + fast)
        rows, fast = rows.repeat(count), fast.repeat(count)
        if len(rows) > MOST_TRAILS:
            some = (np.arange(MOST_TRAILS) * len(rows) // MOST_TRAILS + view.tick) % len(rows)
            rows, fast = rows[some], fast[some]
        seed, wet = troops.id[rows] * 13 + view.tick * 7 + np.arange(len(rows)) * 29, troops.wading[rows] > 0
        behind = (_AHEAD[:, troops.facing[rows]] * (TILE // 3) * ~wet).astype(int)
        x, z = scatter(seed, troops.x[rows], troops.z[rows], TILE * 3 // 5) - behind
        planks = view.ground.surface[troops.z[rows] // TILE, troops.x[rows] // TILE] == Surface.BRIDGE.value
        effect = np.where(wet, Effect.SPLASH.value, np.where(fast, Effect.CLOUD.value, Effect.PUFF.value))
        born, shown = view.tick * TICK_MS + seed * 53 % (TRAIL_PERIOD * TICK_MS), wet | ~planks
        self.particles.start(effect[shown], seed[shown] % 2, born[shown], x[shown], z[shown])
