"""Draws buildings as the viewer knows them, and finds them under the pointer."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from game.arrays import among
from game.render.art import sign_art
from game.render.art.animations import Effect
from game.render.art.scenery import (
    FAR_MASTER_ZOOM,
    FLAG_BEARERS,
    FLAG_FRAMES,
    Condition,
    ScenerySprites,
    fitting_zoom,
)
from game.render.art.sign_art import BAR_STEPS
from game.render.art.svg import Sprite
from game.render.layers.batch import Sprites, SpriteTable
from game.render.layers.effects import Effects
from game.render.layers.frame import Frame, Ghost
from game.render.layers.still import Still
from game.sim.state import WILD, Buildings
from game.sim.units import ticks
from game.sim.view import View
from game.terrain.grid import TILE

CONDITIONS = (Condition.WHOLE, Condition.DAMAGED, Condition.BURNING, Condition.SITE, Condition.RUBBLE)
WHOLE, DAMAGED, BURNING, SITE, RUBBLE = range(len(CONDITIONS))
FLAG_ZOOM, FLAG_FRAME_MS = 6, 130
ROOFS = {"farm": 0.6, "defense_tower": 2.3, "shrine": 2.3, "wall_ladder": 1.0, "cursed_gold_vein": 0.8}
"""How far above its footprint a bar hangs, in tiles, for the pictures that need other than the usual."""
USUAL_ROOF = 1.2
RUBBLE_TICKS = ticks(120)
GATE_NOTICE = 3 * TILE
CAPTURE_STEPS = 60
MOST_PREPARED = 48
UNDERFOOT = -30_000
FIRES = np.array([(-0.2, -0.22), (0.26, 0.08), (-0.06, 0.26)])
"""From a building's centre, as shares of its size."""
GHOST_COLOURS = ((255, 84, 64), (150, 240, 130))


class Shown(NamedTuple):
    rows: np.ndarray
    in_sight: np.ndarray
    owner: np.ndarray
    condition: np.ndarray
    x: np.ndarray
    y: np.ndarray

    def where(self, kept: np.ndarray) -> "Shown":
        return Shown(*(column[kept] for column in self))

    def moved(self, right: int, down: int) -> "Shown":
        return self._replace(x=self.x + right, y=self.y + down) if right or down else self


class BuildingLayer:
    def __init__(self, view: View, scenery: ScenerySprites, effects: Effects) -> None:
        owners, rules, kinds = view.owners, view.rules, len(view.rules.buildings)
        self._owners, self._rules, self._art, self._effects = owners, rules, scenery, effects
        self._flies_flag = np.array([kind.looks in FLAG_BEARERS for kind in rules.building_types])
        self._roof = np.array(
            [ROOFS.get(kind.looks, USUAL_ROOF) * fitting_zoom(kind, 100) / 100 for kind in rules.building_types]
        )
        limits = kinds, len(rules.nations), len(owners), 2, len(CONDITIONS), 2
        self._buildings = SpriteTable(self._building, limits, dispensable=(5,))
        self._flags = SpriteTable(self._flag, (*limits[:3], FLAG_FRAMES), dispensable=(3,))
        self._bars = SpriteTable(self._bar, (len(owners), 2, 2, 2 * BAR_STEPS + 1))
        self._captures = SpriteTable(self._capture, (len(owners), CAPTURE_STEPS + 1))
        self._brackets = SpriteTable(_bracket, (2, 4))
        self._ghosts = SpriteTable(self._ghost, (kinds, len(owners), 2, 2))
        self._still: Still | None = None

    def preparing(self, buildings: Buildings, zoom: int) -> Iterator[float]:
        """Draws the commonest standing buildings at this zoom and for the far ones. Yields the share that is done."""
        looks = np.stack([buildings.kind, buildings.nation, buildings.owner, buildings.turned], axis=1)
        common = Counter(map(tuple, looks[buildings.health > 0].tolist())).most_common(MOST_PREPARED)
        for done, ((kind, nation, owner, turned), _) in enumerate(common):
            yield done / len(common)
            for size in (zoom, FAR_MASTER_ZOOM):
                self._building(size, kind, nation, owner, turned, WHOLE, 0)

    def draw(self, frame: Frame) -> None:
        key = frame.scene, frame.highlights.buildings, frame.highlights.hovered_building
        if self._still is None or not self._still.serves(key):
            self._still = Still(frame, key)
            self._flying, self._smoking = self._arrange(self._still.frame)
        right, down = self._still.add_to(frame)
        self._fly_flags(frame, self._flying.moved(right, down))
        self._smoke(frame, self._smoking.moved(right, down))
        for ghost in frame.highlights.ghosts:
            self._draw_ghost(frame, ghost)

    def _arrange(self, frame: Frame) -> tuple[Shown, Shown]:
        """Draws all that keeps still. Returns the buildings that fly a flag, and those that smoke."""
        shown, buildings, stats = self._shown(frame), frame.view.buildings, frame.view.stats
        if not len(shown.rows):
            return shown, shown
        kind = buildings.kind[shown.rows]
        flat = stats.walkable[kind] | (shown.condition == RUBBLE)
        # A gate's paving lies under the troops that pass through it.
        paving = stats.gate[kind] * (buildings.z - buildings.top * TILE)[shown.rows]
        depth = np.where(flat, UNDERFOOT, shown.y - paving * frame.zoom / TILE)
        for batch, kept in ((frame.flat, flat), (frame.standing, ~flat)):
            if len((part := shown.where(kept)).rows):
                batch.add(self._sprites(frame, part), part.x, part.y, depth[kept])
        stands = shown.condition != RUBBLE
        picked = stands & among(shown.rows, [*frame.highlights.buildings])
        picked |= stands & (shown.rows == frame.highlights.hovered_building)
        for row in shown.rows[picked].tolist():
            self._frame_round(frame, row)
        troubled = (buildings.health[shown.rows] < stats.building_health[kind]) | picked
        troubled |= (buildings.held_for[shown.rows] > 0) | (shown.condition == SITE)
        if len((signed := shown.where(troubled & stands & shown.in_sight)).rows):
            self._signs(frame, signed)
        flying = self._flies_flag[kind] & (shown.condition < SITE) & (frame.zoom >= FLAG_ZOOM)
        return shown.where(flying), signed.where((signed.condition == DAMAGED) | (signed.condition == BURNING))

    def at(self, frame: Frame, pointer: tuple[int, int]) -> int | None:
        """By its picture, or else by its footprint. A field comes last, as other things may stand before it."""
        shown, buildings = self._shown(frame), frame.view.buildings
        near = (np.abs(shown.x - pointer[0]) < 8 * frame.zoom) & (np.abs(shown.y - pointer[1]) < 8 * frame.zoom)
        shown = shown.where(near & (shown.condition != RUBBLE))
        tall = shown.where(~frame.view.stats.walkable[buildings.kind[shown.rows]])
        if (front := self._sprites(frame, tall).front_at(tall.x, tall.y, pointer)) is not None:
            return int(tall.rows[front])
        x, z = (place / TILE for place in frame.camera.to_world(*map(float, pointer)))
        rows = shown.rows
        across = (buildings.left[rows] <= x) & (x < buildings.right[rows])
        under = rows[across & (buildings.top[rows] <= z) & (z < buildings.bottom[rows])]
        return int(under[0]) if len(under) else None

    def _shown(self, frame: Frame) -> Shown:
        buildings = frame.view.buildings
        in_sight, fallen = frame.view.in_sight, buildings.health <= 0
        ruined = fallen & (frame.tick - buildings.hurt_at < RUBBLE_TICKS)
        rows = np.flatnonzero(frame.in_scene(buildings.x, buildings.z, 8) & (~fallen | ruined))
        # From west to east, so that each wall piece covers the shadow of the one before.
        rows = rows[np.argsort(buildings.x[rows], kind="stable")]
        share = buildings.health[rows] / frame.view.stats.building_health[buildings.kind[rows]]
        condition = (share < 0.7).astype(int) + (share < 0.35)
        condition[buildings.unbuilt[rows] > 0] = SITE
        condition[ruined[rows]] = RUBBLE
        place = frame.camera.to_screen(buildings.x[rows], buildings.z[rows])
        return Shown(rows, in_sight[rows], buildings.owner[rows], condition, *place)

    def _sprites(self, frame: Frame, shown: Shown) -> Sprites:
        buildings, troops, rows = frame.view.buildings, frame.view.troops, shown.rows
        kind = buildings.kind[rows]
        opened = (frame.view.stats.shrine[kind]) & (buildings.side[rows] != WILD)
        if len(at := np.flatnonzero((frame.view.stats.gate[kind]) & shown.in_sight)):
            gates = rows[at, None]
            near = (np.abs(troops.x - buildings.x[gates]) < GATE_NOTICE) & (
                np.abs(troops.z - buildings.z[gates]) < GATE_NOTICE
            )
            opened[at] = (near & (troops.side == buildings.side[gates])).any(axis=1)
        return frame.sprites(
            self._buildings, kind, buildings.nation[rows], shown.owner, buildings.turned[rows], shown.condition, opened
        )

    def _fly_flags(self, frame: Frame, shown: Shown) -> None:
        """A flag that is only remembered hangs still."""
        if len(shown.rows):
            kind, nation = frame.view.buildings.kind[shown.rows], frame.view.buildings.nation[shown.rows]
            step = (frame.now // FLAG_FRAME_MS + 3 * shown.rows) % FLAG_FRAMES * shown.in_sight
            frame.standing.add(frame.sprites(self._flags, kind, nation, shown.owner, step), shown.x, shown.y)

    def _smoke(self, frame: Frame, shown: Shown) -> None:
        if not len(shown.rows):
            return
        buildings = frame.view.buildings
        for spot, (right, down) in enumerate(FIRES):
            alight = (shown.condition == BURNING) | (shown.condition == DAMAGED) & (spot == 0)
            part = shown.where(alight & ((~frame.view.stats.wall[buildings.kind[shown.rows]]) | (spot == 0)))
            if not len(rows := part.rows):
                continue
            x = part.x + right * np.minimum(buildings.right[rows] - buildings.left[rows], 5) * frame.zoom
            y = part.y + (down * np.minimum(buildings.bottom[rows] - buildings.top[rows], 5) - 0.5) * frame.zoom
            burning, seeds = part.condition == BURNING, rows * 3 + spot
            self._effects.loop(frame, frame.airborne, Effect.FLAME, x[burning], y[burning], seeds[burning])
            self._effects.loop(frame, frame.airborne, Effect.SMOKE, x, y - frame.zoom * 0.4, seeds, copies=4)

    def _signs(self, frame: Frame, shown: Shown) -> None:
        buildings, rows = frame.view.buildings, shown.rows
        kind, site = buildings.kind[rows], shown.condition == SITE
        top = shown.y - ((buildings.bottom[rows] - buildings.top[rows]) / 2 + self._roof[kind] * ~site) * frame.zoom
        wide, steps = buildings.right[rows] - buildings.left[rows] > 2, 2 * BAR_STEPS
        health = np.clip(buildings.health[rows] * steps // frame.view.stats.building_health[kind], 1, steps)
        # A site is low on health by nature; that is news only once it has been struck.
        told = ~site | (buildings.hurt_at[rows] >= 0)
        bars = frame.sprites(self._bars, shown.owner[told], wide[told], 0, health[told])
        frame.signs.add(bars, shown.x[told], top[told])
        if site.any():
            done = steps - buildings.unbuilt[rows[site]] * steps // frame.view.stats.build_ticks[kind[site]]
            below = top[site] + _bar_height(frame.zoom) + 1
            frame.signs.add(frame.sprites(self._bars, shown.owner[site], wide[site], 1, done), shown.x[site], below)
        if (held := (buildings.held_for[rows] > 0) & (buildings.captor[rows] >= 0)).any():
            done = np.minimum(
                buildings.held_for[rows[held]] * CAPTURE_STEPS // ticks(frame.view.tuning.capture_seconds),
                CAPTURE_STEPS,
            )
            rings = frame.sprites(self._captures, buildings.captor[rows[held]], done)
            frame.signs.add(rings, shown.x[held], shown.y[held] - frame.zoom * 0.6)

    def _frame_round(self, frame: Frame, row: int) -> None:
        area, foe = frame.view.footprint(row), ~frame.view.is_friend(frame.view.buildings.side[[row]])
        x = np.array([area.left, area.right, area.right, area.left]) + np.array([-1, 1, 1, -1]) * 0.2
        z = np.array([area.top, area.top, area.bottom, area.bottom]) + np.array([-1, -1, 1, 1]) * 0.2
        frame.standing.add(
            frame.sprites(self._brackets, foe, np.arange(4)), *frame.camera.to_screen(x * TILE, z * TILE)
        )

    def _draw_ghost(self, frame: Frame, ghost: Ghost) -> None:
        area, kind = ghost.area, ghost.building
        turned = area.right - area.left != kind.size[0]
        middle = np.array([[area.left + area.right], [area.top + area.bottom]]) * TILE / 2
        sprites = frame.sprites(self._ghosts, kind.index, ghost.slot, turned, ghost.valid)
        frame.signs.add(sprites, *frame.camera.to_screen(middle[0], middle[1]))

    def _building(
        self, zoom: int, kind: int, nation: int, owner: int, turned: int, condition: int, opened: int
    ) -> Sprite:
        row, style, colour = (
            self._rules.building_types[kind],
            self._rules.nation_types[nation].looks,
            self._owners[owner].colour,
        )
        return self._art.building(
            row.looks,
            style,
            colour,
            fitting_zoom(row, zoom),
            bool(turned),
            CONDITIONS[condition],
            bool(opened),
            flag=False,
        )

    def _flag(self, zoom: int, kind: int, nation: int, owner: int, step: int) -> Sprite:
        row, style = self._rules.building_types[kind], self._rules.nation_types[nation].looks
        return self._art.flag(row.looks, style, self._owners[owner].colour, fitting_zoom(row, zoom), step)

    def _bar(self, zoom: int, owner: int, wide: int, work: int, steps: int) -> Sprite:
        share, width = steps / (2 * BAR_STEPS), max(round(zoom * (2.6 if wide else 1.4)), 10)
        colour = sign_art.WORK_COLOUR if work else sign_art.health_colour(share)
        return sign_art.bar(width, _bar_height(zoom), share, colour, self._owners[owner].colour)

    def _capture(self, zoom: int, owner: int, steps: int) -> Sprite:
        return sign_art.progress_ring(zoom, steps / CAPTURE_STEPS, self._owners[owner].colour)

    def _ghost(self, zoom: int, kind: int, owner: int, turned: int, valid: int) -> Sprite:
        """A see-through building on a grid of its tiles, crossed out where it cannot stand."""
        building, (x, y) = self._building(zoom, kind, self._owners[owner].nation.index, owner, turned, WHOLE, 0)
        across, down = self._rules.building_types[kind].size[:: -1 if turned else 1]
        plot, colour = (
            pygame.Rect(-across * zoom // 2, -down * zoom // 2, across * zoom, down * zoom),
            GHOST_COLOURS[valid],
        )
        whole = plot.union(building.get_rect(topleft=(-x, -y)))
        picture, plot = pygame.Surface(whole.size, pygame.SRCALPHA), plot.move(-whole.x, -whole.y)
        for row, column in np.ndindex(down, across):
            picture.fill((*colour, 64), (plot.x + column * zoom + 1, plot.y + row * zoom + 1, zoom - 1, zoom - 1))
        building = building.copy()
        building.fill((255, 255, 255, 176) if valid else (255, 170, 156, 150), special_flags=pygame.BLEND_RGBA_MULT)
        picture.blit(building, (-x - whole.x, -y - whole.y))
        pygame.draw.rect(picture, colour, plot, 2)
        if not valid:
            cross, (left, top) = sign_art.icon("cross", max(zoom, 16), colour)
            picture.blit(cross, (plot.centerx - left, plot.centery - top))
        return picture, (-whole.x, -whole.y)


def _bar_height(zoom: int) -> int:
    return min(max(zoom // 7, 2), 6)


def _bracket(zoom: int, foe: int, corner: int) -> Sprite:
    return sign_art.bracket(zoom, sign_art.FOE if foe else sign_art.FRIEND, corner)
