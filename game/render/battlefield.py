"""The picture of a match."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pygame

from game.match import Match
from game.render.camera import ZOOMS, Camera
from game.render.compositor import Compositor
from game.render.field_art import FieldArt
from game.render.ground.chunks import GroundChunks
from game.render.ground.palette import palette_of
from game.render.layers.auras import draw_auras
from game.render.layers.batch import Allowance
from game.render.layers.blight import Blight
from game.render.layers.buildings import BuildingLayer
from game.render.layers.callouts import Callouts
from game.render.layers.canopy import Canopy
from game.render.layers.dressing import Dressing
from game.render.layers.effects import Effects
from game.render.layers.fog import FogLayer
from game.render.layers.frame import Frame, Ghost, Highlights
from game.render.layers.motion import Motion
from game.render.layers.orders import OrderLayer
from game.render.layers.props import PropLayer
from game.render.squads.layer import SquadLayer
from game.sim.bearings import FRONT
from game.sim.events import Events
from game.terrain.grid import HALF, TILE

__all__ = ["BattlefieldView", "Ghost", "Highlights"]

SPARE_SECONDS = 0.0025
"""What a frame may spend on sprites and ground that have not been drawn before."""
HURRIED_SECONDS = 0.006
"""The same while much of the ground is blocky, as after a jump. Any more, and those frames run past 1/60 s."""
MOST_PREPARED = 12
POSES_FROM = 0.8
"""The share of the warming up at which the soldiers' poses begin."""
FRAMES_TO_A_TICK = 6


class BattlefieldView:
    """Draws a match and says what lies under the pointer. It never changes the match.

        picture = BattlefieldView(match)
        camera = Camera(picture.map_size, surface.size)
        for progress in picture.warm_up(camera): ...     # optional: 0 to 1, for a loading screen
        picture.note(match.step())                       # after every tick
        picture.draw(surface, camera, blend, side, Highlights(troops=selected_ids))

    Screen positions are pixels from the corner of the surface, whose size is the camera's viewport. Picking answers
    for the last frame's camera and viewer, and finds nothing that the fog hides. `squads` and `scenery` also draw
    portraits.
    """

    def __init__(self, match: Match, art: FieldArt | None = None) -> None:
        """Views of one scenario may share their `art`."""
        self.match = match
        view, battlefield = match.view(None), match.scenario.map
        ground, owners = view.ground, view.owners
        self.ground = ground
        self.map_size = ground.width, ground.height
        self._art = art or FieldArt(ground, battlefield.biome)
        self.squads, self.scenery = self._art.squads, self._art.scenery
        self._motion, self._fog = Motion(), FogLayer()
        self._effects = Effects(view, self.squads)
        self._buildings = BuildingLayer(view, self.scenery, self._effects)
        palette, zones = palette_of(battlefield.biome), battlefield.undead_zones
        blight = Blight(ground, zones, self._effects)
        self._canopy = Canopy(ground, palette, self.scenery, blight)
        self._dressing = Dressing(self.map_size, blight, self._effects.marks, self._canopy)
        self._props = PropLayer(ground, zones, palette.snowy, self.scenery, self._effects, blight, self._canopy)
        self._troops = SquadLayer(view, self.squads, self._motion, self._canopy.covers)
        self._orders = OrderLayer(owners, self._motion)
        self.callouts = Callouts()
        self._last: Frame | None = None
        self._went_without, self._since_tick, self._land = False, 0, pygame.Rect()
        self._noted_tick = match.tick
        self._motion.match_rows(view)

    @property
    def overview(self) -> pygame.Surface:
        return self._art.overview

    @cached_property
    def _ground(self) -> GroundChunks:
        return GroundChunks(self._art.painter, self.overview, self._dressing)

    @cached_property
    def _compositor(self) -> Compositor:
        return Compositor()

    @property
    def settled(self) -> bool:
        """False while the picture would still change with the match paused, so that it is worth drawing again."""
        if self._last is None or self._last.allowance.stand_ins:
            return False
        return self._ground.sharp and self._ground.up_to_date and self._fog.settled and not self._orders.marks

    def warm_up(self, camera: Camera) -> Iterator[float]:
        """Prepares what this camera will show first, and yields the share that is done."""
        yield 0.0
        _ = self.overview
        yield 0.1
        ground, _compositor = self._ground, self._compositor
        for done, _step in enumerate(self._art.painter.survey.steps):
            yield 0.12 + 0.012 * done
        for done, zoom in enumerate(ZOOMS):
            yield 0.25 + 0.3 * done / len(ZOOMS)
            self._art.painter.prepare(zoom)
            self._dressing.prepare(zoom)
        for done, _step in enumerate(ground.painting(camera, margin=1)):
            if done % 8 == 0:
                yield 0.55 + 0.2 * done / (done + 80)
        view = self.match.view(None)
        for share in self._buildings.preparing(view.buildings, camera.zoom):
            yield 0.75 + 0.05 * share
        self._fill(Frame(view, camera))
        self._orders.prepare(camera.zoom)
        troops = view.troops
        nearest_first = np.argsort(np.hypot(troops.x - camera.x, troops.z - camera.z), kind="stable")
        looks = np.stack([troops.kind, troops.nation, troops.owner], axis=1)[nearest_first].tolist()
        kinds = list(dict.fromkeys(map(tuple, looks)))[:MOST_PREPARED]
        for done, kind in enumerate(kinds):
            for _ in self._troops.soldiers.preparing(camera.zoom, *kind):
                yield POSES_FROM + (1 - POSES_FROM) * done / len(kinds)
        yield 1.0

    def note(self, events: Events, viewer: int | None = None) -> None:
        """Call after each step of the match, with what the viewer witnessed of it."""
        view, self._noted_tick = self.match.view(viewer), self.match.tick
        self._effects.note(view, events, self._motion.follow(view, events))
        self.callouts.note(view, events)

    def reset(self, match: Match | None = None) -> None:
        """Forgets all movement and effects, after a seek or a load. `match` may be another on the same scenario."""
        self.match = match or self.match
        self._noted_tick = self.match.tick
        self._motion.keep(np.zeros(len(self._motion), bool))
        self._motion.match_rows(self.match.view(None))
        self._troops.forget()
        self._effects.clear()
        self.callouts.recent.clear()
        self._fog.clear()
        self._dressing.forget()
        self._orders.marks.clear()

    def mark(self, kind: str, x: int, z: int) -> None:
        """Shows a brief marker for an order. `kind` is the order's kind, or `refused`."""
        self._orders.mark(kind, x, z)

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        blend: float = 1.0,
        viewer: int | None = None,
        highlights: Highlights | None = None,
        patient: bool = False,
    ) -> None:
        """Fills the surface. `blend` goes from 0 at the tick before to 1 at this one. `viewer` is a side; None lifts
        the fog. A `patient` frame takes as long as it needs to be sharp, as a screenshot should; so
        does the first."""
        if self._noted_tick != self.match.tick:
            self.note(Events(), viewer)
        patient = patient or self._last is None
        allowance = Allowance() if patient else self._allowance(camera)
        blend = min(max(blend, 0), 1)
        frame = self._last = Frame(self.match.view(viewer), camera, blend, highlights or Highlights(), allowance)
        if patient or viewer is None:
            self._fog.clear()
        self._dressing.follow(frame, self.match.script.state.zones, patient, self._ground.up_to_date)
        granted = allowance.seconds
        self._fill(frame)
        # Ground just beyond the view can wait for a frame that has made no new sprites.
        can_wait = self._ground.sharp and allowance.seconds < granted
        ground = self._ground.tiles(camera, 0 if can_wait else allowance.seconds)
        fog = [] if viewer is None else self._fog.tiles(camera, frame.view)
        self._compositor.paint(surface, camera.land, ground, (frame.flat, frame.standing, frame.airborne), fog)
        _draw_signs(surface, frame)

    def repeat(self, surface: pygame.Surface, camera: Camera) -> bool:
        """Shows the last frame again, at next to no cost. Returns False if it cannot."""
        if self._last is None or not self._compositor.repeat(surface, camera.land):
            return False
        _draw_signs(surface, self._last)
        return True

    def troop_places(self) -> tuple[np.ndarray, np.ndarray]:
        """In the world, by row of the last frame's view: where it showed each troop, between two ticks."""
        return self._motion.places(np.arange(len(self._motion)), self._last.blend if self._last else 1)

    def troop_at(self, pointer: tuple[int, int]) -> int | None:
        """A troop's id."""
        return next(iter(self.troops_at(pointer)), None)

    def troops_at(self, pointer: tuple[int, int]) -> list[int]:
        """One troop's id, or those of all the squads that share the banner there."""
        if self._last is None:
            return []
        x, y = np.array([pointer]).T
        on_open_ground = not self._last.scenery.covers(x, y, y - 20_000)[0]
        return self._troops.at(self._picking(self._last), pointer, loosely=on_open_ground)

    def struck_on(self, troop: int) -> int:
        """The flank or the rear, if the squad was seen to be struck there just now; otherwise the front."""
        motion = self._motion
        rows = (motion.id == troop).nonzero()[0]
        return int(motion.struck_on(rows, self.match.tick)[0]) if len(rows) else FRONT

    def troops_in(self, area: pygame.Rect) -> list[int]:
        """The ids of the troops, of any owner, that a dragged box touches."""
        area = area.copy()
        area.normalize()
        return self._troops.within(self._picking(self._last), area) if self._last else []

    def building_at(self, pointer: tuple[int, int]) -> int | None:
        """The row of a building that the viewer believes to stand. One out of sight may have fallen."""
        return self._buildings.at(self._picking(self._last), pointer) if self._last else None

    def source_at(self, pointer: tuple[int, int]) -> int | None:
        """An index in `view.sources`, for a tree, boulder, ore or forest on explored ground."""
        if self._last is None:
            return None
        frame = self._picking(self._last)
        x, z = frame.camera.point_at(pointer)
        if not frame.view.has_explored(x, z):
            return None
        if (prop := self._props.at(frame, pointer)) is not None:
            return prop
        if frame.view.ground.forest[z // TILE, x // TILE]:
            return frame.view.ways.source_at(x, z)
        # The crowns along a forest's edge hang over open ground.
        tile = self._canopy.forest.tree_at(x / TILE, z / TILE)
        return frame.view.ways.source_at(tile[0] * TILE + HALF, tile[1] * TILE + HALF) if tile else None

    def _allowance(self, camera: Camera) -> Allowance:
        """A tick or a change of zoom is work enough for one frame, but not for two running."""
        last, hurried = self._last, self._ground.mostly_rough or self._ground.revising
        # On a slow machine every frame has a tick, and blocky ground must not wait on that.
        busy = last is not None and (last.zoom != camera.zoom or (last.tick != self.match.tick and not hurried))
        self._went_without = busy and not self._went_without
        self._since_tick = self._since_tick + 1 if last and last.tick == self.match.tick else 0
        resting, self._land = self._land == camera.land and self._ground.sharp, camera.land
        if self._went_without:
            return Allowance(0)
        # With the camera at rest, what is new came with the tick. One frame makes it, and the rest stay light.
        if resting and 0 < self._since_tick < FRAMES_TO_A_TICK:
            return Allowance(HURRIED_SECONDS * 0.7 / self._art.views if self._since_tick == 1 else 0)
        return Allowance((HURRIED_SECONDS if hurried else SPARE_SECONDS) / self._art.views)

    def _picking(self, last: Frame) -> Frame:
        return Frame(self.match.view(last.view.side), last.camera, last.blend, allowance=Allowance(0))

    def _fill(self, frame: Frame) -> None:
        self._buildings.draw(frame)
        self._props.draw(frame, self._dressing.edition)
        frame.scenery.extend(frame.standing)
        self._troops.draw(frame)
        self._effects.draw(frame)
        self._orders.draw(frame)
        if frame.highlights.words:
            draw_auras(frame, self._motion)
            self.callouts.draw(frame)


def _draw_signs(surface: pygame.Surface, frame: Frame) -> None:
    for points, colour, width in frame.strokes:
        pygame.draw.lines(surface, colour, False, points, width)
    frame.signs.draw(surface)
