"""Draws the living squads, as men or as blocks, and finds them under the pointer."""

from dataclasses import dataclass, field

import numpy as np
import pygame

from game.arrays import among
from game.render.art import banner_art, sign_art
from game.render.art.formations import FORMATIONS
from game.render.art.soldier_sprites import SoldierSprites
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import Drawn, SpriteTable
from game.render.layers.frame import Frame, Stroke
from game.render.layers.motion import TURNS, Motion
from game.render.squads.banners import Banners, banner_width
from game.render.squads.companies import Companies, form_companies, middles
from game.render.squads.pins import Pins
from game.render.squads.signs import SquadSigns
from game.render.squads.soldiers import Cast, Covers, Soldiers
from game.render.squads.troubles import TroubleWords
from game.sim.units import TICKS_PER_SECOND
from game.sim.view import View
from game.terrain.grid import TILE

CROWD, CROWD_GONE = 700, 560
"""With more squads than the first on screen they are drawn as blocks, until there are fewer than the second."""
POLES = {"horse": 1.15, "beast": 1.6, "engine": 1.0, "commander": 1.3}
USUAL_POLE, BEHIND = 0.86, 0.42
"""In tiles: how high a banner is carried, and how far behind the squad's middle, to leave its front in view."""
BODY = (0.62, 0.66, 0.3)
"""The oval that a squad's men fill: half its width and height, and how far its middle is above the ground."""
LEAST_PICKING_PIXELS = 9


@dataclass
class Scene:
    """What is chosen once for a tick, a piece of the map and a selection."""

    key: tuple[object, ...]
    rows: np.ndarray
    under: Pins
    blocks: Pins
    banners: Pins
    signs: Pins
    cast: Cast | None = None
    stand_ins: int = 0
    leads: list[tuple[complex, complex]] = field(default_factory=list)
    """From a company's middle, in the world, to its banner, in pixels."""


class SquadLayer:
    def __init__(self, view: View, art: SoldierSprites, motion: Motion, under_canopy: Covers) -> None:
        self._motion, self._banners, self._signs = motion, Banners(view), SquadSigns(view, motion)
        self.troubles = TroubleWords(view, motion, self._banners)
        self.soldiers = Soldiers(view, art, motion, under_canopy)
        arms = [FORMATIONS[kind.looks].arm for kind in view.rules.troop_types]
        self._pole = np.array([POLES.get(arm, USUAL_POLE) for arm in arms])
        self._poles = SpriteTable(lambda zoom, kind: banner_art.pole(round(self._pole[kind] * zoom)), (len(arms),))
        self._bannered = view.stats.soldier | view.stats.commander | view.stats.wagon
        self._crowded = False
        self.forget()

    def forget(self) -> None:
        self.soldiers.forget()
        self._scene: Scene | None = None
        self._companies: tuple[tuple[object, ...], Companies] | None = None
        self._men: Drawn | None = None
        self._flags: Drawn | None = None

    def draw(self, frame: Frame) -> None:
        """Call after all else that stands is in the frame."""
        key = *frame.scene, frame.selected.tobytes(), frame.highlights.hovered_troop
        scene, allowance, before = self._scene, frame.allowance, frame.allowance.stand_ins
        # Arranging a crowd again is dear, and is no use until there is time to draw what it lacked.
        if scene is None or scene.key != key or (scene.stand_ins and allowance.seconds > 0):
            scene = self._scene = self._arrange(frame, key)
            scene.stand_ins = allowance.stand_ins - before
        else:
            allowance.stand_ins += scene.stand_ins
        scene.under.draw(frame, frame.flat)
        scene.blocks.draw(frame, frame.airborne if scene.cast is None else frame.standing)
        self._men = self.soldiers.draw(frame, scene.cast) if scene.cast else None
        self._flags = scene.banners.draw(frame, frame.signs)
        scene.signs.draw(frame, frame.signs)
        for middle, offset in scene.leads:
            x, y = frame.camera.to_screen(middle.real, middle.imag)
            frame.strokes.append(Stroke([(x, y), (x + offset.real, y + offset.imag)], sign_art.FRIEND, 1))

    def at(self, frame: Frame, pointer: tuple[int, int], *, loosely: bool) -> list[int]:
        """The squads of the banner or the man at a pixel. `loosely`, the ground between a squad's men will do too."""
        view = frame.view
        if self._flags and (found := self._flags.at(pointer)) is not None:
            return self._living(view, self._comrades(found))
        if self._men and (found := self._men.at(pointer)) is not None:
            return self._living(view, [found])
        if self._men and not loosely:
            return []
        rows, x, y, half_width, half_height = self._bodies(frame)
        gaps = ((x - pointer[0]) / half_width) ** 2 + ((y - pointer[1]) / half_height) ** 2
        return [int(view.troops.id[rows[gaps.argmin()]])] if len(rows) and gaps.min() <= 1 else []

    def within(self, frame: Frame, area: pygame.Rect) -> list[int]:
        rows, x, y, half_width, half_height = self._bodies(frame)
        across = (x + half_width * 0.7 >= area.left) & (x - half_width * 0.7 <= area.right)
        down = (y + half_height * 0.7 >= area.top) & (y - half_height * 0.7 <= area.bottom)
        return frame.view.troops.id[rows[across & down]].tolist()

    def _comrades(self, troop: int) -> list[int]:
        if self._men or not self._companies:
            return [troop]
        ids, company, _ = self._companies[1]
        return [troop, *ids[(company == company[ids.searchsorted(troop)]) & (ids != troop)].tolist()]

    @staticmethod
    def _living(view: View, ids: list[int]) -> list[int]:
        return [troop for troop, alive in zip(ids, among(np.array(ids), view.troops.id), strict=True) if alive]

    def _bodies(self, frame: Frame) -> tuple[np.ndarray, np.ndarray, np.ndarray, float, float]:
        """The oval that each squad's picture fills: rows, middles and half sizes in pixels."""
        self._motion.match_rows(frame.view)
        rows = frame.on_screen(frame.view.troops.x, frame.view.troops.z, 3).nonzero()[0]
        x, y = frame.camera.to_screen(*self._motion.places(rows, frame.blend))
        half_width, half_height = (max(tiles * frame.zoom, LEAST_PICKING_PIXELS) for tiles in BODY[:2])
        return rows, x, y - BODY[2] * frame.zoom * bool(self._men), half_width, half_height

    def _arrange(self, frame: Frame, key: tuple[object, ...]) -> Scene:
        troops, motion = frame.view.troops, self._motion
        motion.match_rows(frame.view)
        rows = frame.in_scene(troops.x, troops.z, 2).nonzero()[0]
        scene = Scene(key, rows, Pins(motion), Pins(motion), Pins(motion), Pins(motion))
        if not len(rows):
            return scene
        selected = among(rows, frame.selected)
        chosen = selected | (troops.id[rows] == frame.highlights.hovered_troop)
        if chosen.any():
            self._signs.mark_chosen(frame, scene.under, rows[chosen], selected[chosen])
        self._crowded = len(rows) > (CROWD_GONE if self._crowded else CROWD)
        if frame.zoom <= MAP_ZOOM or self._crowded:
            self._arrange_map(frame, scene, chosen)
        else:
            self._arrange_men(frame, scene, chosen)
        return scene

    def _arrange_men(self, frame: Frame, scene: Scene, chosen: np.ndarray) -> None:
        troops, rows, zoom = frame.view.troops, scene.rows, frame.zoom
        scene.cast = self.soldiers.arrange(frame, rows)
        self._signs.mark_flanks(frame, scene.signs, rows, 0.2 * zoom)
        self._signs.mark_loads(frame, scene.signs, rows)
        shown = self._bannered[troops.kind[rows]] | chosen | (troops.health[rows] < troops.max_health[rows])
        rows, chosen = rows[shown], chosen[shown]
        if not len(rows):
            return
        foot = TURNS[troops.facing[rows]] * (-BEHIND * zoom)
        flag = foot - 1j * np.rint(self._pole[troops.kind[rows]] * zoom)
        scene.blocks.add(frame.sprites(self._poles, troops.kind[rows]), rows, foot)
        scene.banners.add(self._banners.of_squads(frame, rows, chosen), rows, flag)
        self._signs.mark_conditions(frame, scene.signs, rows, chosen, flag)
        self.troubles.name(frame, scene.signs, rows, flag - 0.7j * banner_width(frame), scene.banners)

    def _arrange_map(self, frame: Frame, scene: Scene, chosen: np.ndarray) -> None:
        view, motion, rows = frame.view, self._motion, scene.rows
        scene.blocks.add(self._banners.blocks(frame, rows), rows)
        self._signs.mark_flanks(frame, scene.signs, rows, 0)
        bannered = self._bannered[view.troops.kind[rows]]
        rows, chosen = rows[bannered], chosen[bannered]
        if not len(rows):
            return
        # Once a second, so that banners do not dance.
        key = view.tick // TICKS_PER_SECOND, view.side, *frame.scene[1:]
        if not self._companies or self._companies[0] != key:
            self._companies = key, form_companies(frame, rows)
        ids, company, offsets = self._companies[1]
        listed = among(view.troops.id[rows], ids)
        if not len(rows := rows[listed]):
            return
        left, first, company = np.unique(company[ids.searchsorted(motion.id[rows])], True, True)
        place = motion.x[rows] + 1j * motion.z[rows]
        middle = middles(company, place)
        banners = self._banners.of_companies(frame, rows, company, chosen[listed])
        flag = (middle[company] - place) * (frame.zoom / TILE) + offsets[left][company]
        scene.banners.add(banners, rows[first], flag[first])
        # From afar the blocks and flags say who wavers or runs, and more words would hide them.
        self.troubles.name(frame, scene.signs, rows, np.zeros(len(rows), complex), scene.banners, only_flanks=True)
        scene.leads = list(zip(middle.tolist(), offsets[left].tolist(), strict=True))
