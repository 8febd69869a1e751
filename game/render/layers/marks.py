"""What fights have left on the ground: a bounded table, stamped into the chunks. Times are game milliseconds."""

from collections.abc import Iterator

import numpy as np
import pygame

from game.arrays import among
from game.render.art.mark_art import VARIANTS, Mark, body, faded, litter
from game.render.art.soldier_sprites import SoldierSprites
from game.render.art.svg import Sprite
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import Allowance, Batch, Column, Sprites, SpriteTable
from game.sim.state import NOBODY
from game.sim.table import Table, column
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import TILE
from game.terrain.ground import Surface

MOST_MARKS, MOST_WAITING = 8000, 64
LYING_MS, FADE_STEP_MS, FADE_STEPS = 300_000, 15_000, 4
UNSHOWN = -1
SPACING = (np.array([0.7, 0.9, 1.5, 0.8, 0.7, 1.1]) * TILE).astype(int)
"""By `Mark`. A square of this side holds one at most, so a long fight never becomes a heap."""
CLEARANCE = (np.array([0.8, 0.3, 0.2, 0.35, 0, 0]) * TILE).astype(int)
"""Likewise, from deep water."""
REACH = 2
"""In tiles, of any mark's picture."""
STEP_SECONDS = 0.001
_AROUND = np.array([[-1, 1, -1, 1], [-1, -1, 1, 1]])[:, :, None]


class MarkRows(Table):
    mark: np.ndarray
    x: np.ndarray
    z: np.ndarray
    born: np.ndarray
    variant: np.ndarray
    kind: np.ndarray
    nation: np.ndarray
    owner: np.ndarray
    witness: np.ndarray
    spot: np.ndarray
    fade: np.ndarray = column(UNSHOWN)


class Marks:
    def __init__(self, view: View, art: SoldierSprites) -> None:
        self._owners, self._rules, self._ground, self._art = view.owners, view.rules, view.ground, art
        self._ford = view.ground.ford_numbers > 0
        looks = len(view.rules.troops), len(view.rules.nations), len(view.owners)
        self._bodies = SpriteTable(self._body, (*looks, VARIANTS, FADE_STEPS), dispensable=(4,))
        self._litter = SpriteTable(self._thing, (len(Mark), len(view.owners), VARIANTS, FADE_STEPS), dispensable=(3,))
        self.rows = MarkRows()
        self._waiting: list[tuple[int, dict[str, Column]]] = []
        self._viewer: int | None = None
        self._all_changed = False

    def clear(self) -> None:
        self._all_changed |= len(self.rows) > 0
        self.rows, self._waiting = MarkRows(), []

    def leave(self, view: View, mark: Column, x: np.ndarray, z: np.ndarray, **columns: Column) -> None:
        """Marks that this view has witnessed. They show from when they are `born`, which is now unless given."""
        if len(x):
            witness = NOBODY if view.side is None else view.side
            usual = {"mark": mark, "x": x, "z": z, "born": view.tick * TICK_MS, "witness": witness}
            self._waiting.append((len(x), usual | columns))
            if len(self._waiting) > MOST_WAITING:
                self._admit()

    def follow(self, view: View) -> np.ndarray:
        """Brings marks to light, and fades them. Returns the tiles whose picture changes, as `Areas`."""
        self._admit()
        rows, now = self.rows, view.tick * TICK_MS
        # All fade in step, so that the ground is seldom repainted for it.
        fade = np.clip((now - now % FADE_STEP_MS - LYING_MS - rows.born) // FADE_STEP_MS + 1, 0, FADE_STEPS)
        fade[rows.born > now] = UNSHOWN
        changed = np.flatnonzero(fade != rows.fade)
        x, z, rows.fade[:] = rows.x[changed] // TILE, rows.z[changed] // TILE, fade
        everything = self._all_changed or (view.side != self._viewer and len(rows) > 0)
        self._viewer, self._all_changed = view.side, False
        if (fade == FADE_STEPS).any():
            rows.keep(fade < FADE_STEPS)
        if everything:
            return np.array([[0], [0], [self._ground.width], [self._ground.height]])
        return np.array([x - REACH, z - REACH, x + REACH, z + REACH])

    def within(self, area: pygame.Rect, zoom: int) -> MarkRows:
        """Those that show in these tiles. A viewer with no side is shown what any side witnessed."""
        rows, reach = self.rows, area.inflate(2 * REACH, 2 * REACH)
        across = np.flatnonzero((rows.x >= reach.left * TILE) & (rows.x < reach.right * TILE))
        z, mark = rows.z[across], rows.mark[across]
        shown = (z >= reach.top * TILE) & (z < reach.bottom * TILE) & (rows.fade[across] != UNSHOWN)
        if self._viewer is not None:
            shown &= rows.witness[across] == self._viewer
        if zoom <= MAP_ZOOM:
            shown &= (mark <= Mark.BLOOD) | (mark == Mark.BODY)
        return MarkRows.holding(rows.data.take(across[shown], axis=1))

    def stamping(self, picture: pygame.Surface, rows: MarkRows, area: pygame.Rect, zoom: int) -> Iterator[None]:
        """Pauses whenever it has spent a while on new sprites."""
        x, y = rows.x * zoom // TILE - area.left * zoom, rows.z * zoom // TILE - area.top * zoom
        near, batch = zoom > MAP_ZOOM, Batch()
        figure = (rows.mark == Mark.BODY) & near
        things = rows.mark, rows.owner * (rows.mark == Mark.SHIELD), rows.variant * near
        bodies = rows.kind, rows.nation, rows.owner, rows.variant
        for table, chosen, looks in ((self._litter, ~figure, things), (self._bodies, figure, bodies)):
            if chosen.any():
                columns = [values[chosen] for values in (*looks, rows.fade)]
                while not (sprites := _in_one_step(table, zoom, columns)):
                    yield
                batch.add(sprites, x[chosen], y[chosen], rows.mark[chosen])
        batch.draw(picture)

    def _admit(self) -> None:
        if not self._waiting:
            return
        data, start = MarkRows.DEFAULTS.repeat(sum(count for count, _ in self._waiting), axis=1), 0
        new = MarkRows.holding(data)
        for count, columns in self._waiting:
            for name, values in columns.items():
                getattr(new, name)[start : start + count] = values
            start += count
        self._waiting, rows, side = [], self.rows, SPACING[new.mark]
        new.spot[:] = (new.witness + 1 << 44) + (new.mark << 40) + (new.z // side << 20) + new.x // side
        first = np.zeros(len(new), bool)
        first[np.unique(new.spot, return_index=True)[1]] = True
        new.keep(first & self._can_lie(new) & ~among(new.spot, rows.spot[rows.fade <= 0]))
        if not len(new):
            return
        if len(fading := np.flatnonzero(rows.fade > 0)):
            # One that is fading gives way: it goes at the next `follow`.
            rows.born[fading[among(rows.spot[fading], new.spot)]] -= FADE_STEPS * FADE_STEP_MS
        data = np.concatenate([rows.data, new.data], axis=1)
        if data.shape[1] > MOST_MARKS:
            data, self._all_changed = data[:, -MOST_MARKS * 7 // 8 :].copy(), True
        self.rows = MarkRows.holding(data)

    def _can_lie(self, new: MarkRows) -> np.ndarray:
        """Nothing floats, nothing stains a ford, and planks cannot be trampled."""
        ground = self._ground
        x, z = (np.array([new.x, new.z])[:, None] + _AROUND * CLEARANCE[new.mark]) // TILE
        tiles = z.clip(0, ground.height - 1), x.clip(0, ground.width - 1)
        surface = ground.surface[tiles]
        barred = (surface >= Surface.WATER.value) | self._ford[tiles] & (new.mark <= Mark.BLOOD)
        barred |= (surface == Surface.BRIDGE.value) & (new.mark == Mark.TRAMPLED)
        return np.asarray(~barred.any(axis=0))

    def _body(self, zoom: int, kind: int, nation: int, owner: int, facing: int, fade: int) -> Sprite:
        looks = self._rules.troop_types[kind].looks, self._rules.nation_types[nation].looks
        return faded(body(self._art, *looks, self._owners[owner].colour, zoom, facing), 0.8 * (1 - fade / FADE_STEPS))

    def _thing(self, zoom: int, mark: int, owner: int, variant: int, fade: int) -> Sprite:
        return faded(litter(Mark(mark), variant, self._owners[owner].colour, zoom), 1 - fade / FADE_STEPS)


def _in_one_step(table: SpriteTable, zoom: int, columns: list[np.ndarray]) -> Sprites | None:
    allowance = Allowance(STEP_SECONDS)
    sprites = table.look_up(zoom, allowance, *columns)
    return None if allowance.stand_ins else sprites
