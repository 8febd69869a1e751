"""Short-lived things that events leave behind: missiles, sparks, dust and the fallen. Times are game milliseconds."""

import numpy as np
import pygame

from game.render.art.effect_art import ANIMATIONS, HEADINGS, Effect, effect_sprite
from game.render.art.figures import FACINGS, Stance
from game.render.art.formations import FORMATIONS
from game.render.art.squads import SquadSprites
from game.render.art.svg import Sprite
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import Batch, Column, SpriteTable
from game.render.layers.frame import Frame
from game.render.layers.motion import Downed
from game.sim.events import Blows, Events
from game.sim.table import Table
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import TILE

MISSILES = {"arrow": Effect.ARROW, "bolt": Effect.BOLT, "stone": Effect.STONE, "fire": Effect.GRAVE_FIRE}
NOTICE_EFFECTS = {"razed": (Effect.COLLAPSE, 0), "built": (Effect.COLLAPSE, 1), "rising": (Effect.BURST, 0),
                  "captured": (Effect.BURST, 1), "zone_purified": (Effect.BURST, 1)}  # fmt: skip
FRAMES = np.array([ANIMATIONS[effect].frames for effect in Effect])
MILLISECONDS = np.array([round(ANIMATIONS[effect].seconds * 1000) for effect in Effect])
ARC = np.array([ANIMATIONS[effect].arc for effect in Effect])
CHEST, TOWER_TOP = TILE // 2, TILE * 5 // 2
MOST_EFFECTS, MOST_FALLEN, FALL_FRAMES = 900, 600, 4
FALL_FRAME_MS, LYING_MS, FADE_STEP_MS, FADE_STEPS = 110, 16_000, 900, 6


class Particles(Table):
    effect: np.ndarray
    variant: np.ndarray
    born: np.ndarray
    lasts: np.ndarray
    x: np.ndarray
    z: np.ndarray
    height: np.ndarray
    to_x: np.ndarray
    to_z: np.ndarray


class Bodies(Table):
    kind: np.ndarray
    nation: np.ndarray
    owner: np.ndarray
    facing: np.ndarray
    born: np.ndarray
    x: np.ndarray
    z: np.ndarray


class Effects:
    def __init__(self, view: View, squads: SquadSprites) -> None:
        owners, rules, kinds = view.owners, view.rules, view.rules.troop_types
        self._owners, self._rules, self._squads = owners, rules, squads
        self._blow_effect = np.array(
            [Effect.HEAL if kind.healer else MISSILES.get(kind.missile, Effect.SPARK) for kind in kinds]
        )
        self._sprites = SpriteTable(effect_sprite, (len(Effect), int(FRAMES.max()), HEADINGS), dispensable=(1,))
        limits = len(kinds), len(rules.nations), len(owners), FACINGS, FALL_FRAMES, FADE_STEPS
        self._fallen = SpriteTable(self._body, limits, dispensable=(5, 4, 3))
        self.clear()

    def clear(self) -> None:
        self.particles, self.bodies = Particles(), Bodies()

    def note(self, view: View, events: Events, downed: Downed) -> None:
        now = view.tick * TICK_MS
        for blows in events.blows:
            self._note_blows(blows, now)
        for fallen in events.fallen:
            if not fallen.killed:
                self._start(Effect.DUST, fallen.id % 3, now, fallen.x, fallen.z)
        if count := len(downed.id):
            _, kind, nation, owner, x, z, facing = downed
            self.bodies.append(count, kind=kind, nation=nation, owner=owner, facing=facing // 32, born=now, x=x, z=z)
        for notice in events.notices:
            if notice.kind in NOTICE_EFFECTS and notice.x >= 0:
                self._start(*NOTICE_EFFECTS[notice.kind], now, np.array([notice.x]), np.array([notice.z]))
        _prune(self.particles, self.particles.born + self.particles.lasts > now, MOST_EFFECTS)
        _prune(self.bodies, self.bodies.born + LYING_MS + FADE_STEPS * FADE_STEP_MS > now, MOST_FALLEN)

    def draw(self, frame: Frame) -> None:
        if len(self.particles) and frame.zoom >= 6:
            self._draw_particles(frame)
        if len(self.bodies) and frame.zoom > MAP_ZOOM:
            self._draw_bodies(frame)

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
        if not len(x) or frame.zoom < 6:
            return
        frames = FRAMES[effect]
        step = frame.now * frames // MILLISECONDS[effect] + seeds * 7 + np.arange(copies)[:, None] * frames // copies
        sprites = frame.sprites(self._sprites, effect, step.ravel() % frames, np.tile(seeds % 2, copies))
        batch.add(sprites, np.tile(x, copies), np.tile(y, copies))

    def _note_blows(self, blows: Blows, now: int) -> None:
        blows = blows.only(slice(None, None, len(blows.id) * 6 // MOST_EFFECTS + 1))
        effect = np.full(len(blows.id), Effect.ARROW) if blows.by_towers else self._blow_effect[blows.kind]
        scatter = blows.id * 37 + now // TICK_MS * 11
        # Scatter goes towards zero, which keeps every place on the map.
        at_x, at_z = np.abs(blows.at_x - scatter % 97), np.abs(blows.at_z - scatter % 61)
        flies = ARC[effect] > 0
        flight = flies * (np.hypot(at_x - blows.x, at_z - blows.z) * MILLISECONDS[effect] / (10 * TILE) + 60).astype(
            int
        )
        born = now + scatter % TICK_MS
        if flies.any():
            height = np.full(len(flies), TOWER_TOP if blows.by_towers else CHEST)
            columns = {"effect": effect, "born": born, "lasts": flight, "x": blows.x, "z": blows.z, "height": height}
            columns |= {"to_x": at_x, "to_z": at_z}
            self.particles.append(int(flies.sum()), **{name: column[flies] for name, column in columns.items()})
        impact = np.where(effect == Effect.STONE, Effect.DUST, np.where(flies, Effect.SPARK, effect))
        self._start(impact, scatter % 3, born + flight, at_x, at_z, CHEST * (impact != Effect.DUST))

    def _start(
        self, effect: Column, variant: Column, born: Column, x: np.ndarray, z: np.ndarray, height: Column = 0
    ) -> None:
        place = {"x": x, "z": z, "to_x": x, "to_z": z, "height": height}
        self.particles.append(len(x), effect=effect, variant=variant, born=born, lasts=MILLISECONDS[effect], **place)

    def _draw_particles(self, frame: Frame) -> None:
        held = self.particles
        age = (frame.now - held.born) / held.lasts
        near = frame.on_screen(held.x, held.z, 4) | frame.on_screen(held.to_x, held.to_z, 4)
        rows = np.flatnonzero((age >= 0) & (age < 1) & near & frame.view.sees(held.to_x, held.to_z))
        if not len(rows):
            return
        age, effect, height = age[rows], held.effect[rows], held.height[rows]
        right, down = held.to_x[rows] - held.x[rows], held.to_z[rows] - held.z[rows]
        flies = ARC[effect] > 0
        arc, drop = 4 * ARC[effect] * np.hypot(right, down), (height - CHEST) * flies
        x, y = held.x[rows] + right * age, held.z[rows] + (down + drop) * age - height - arc * age * (1 - age)
        heading = np.rint(np.arctan2(down + drop - arc * (1 - 2 * age), right) * HEADINGS / (2 * np.pi)).astype(int)
        variant = np.where(flies, heading % HEADINGS, held.variant[rows])
        sprites = frame.sprites(self._sprites, effect, (age * FRAMES[effect]).astype(int), variant)
        frame.airborne.add(sprites, *frame.camera.to_screen(x, y))

    def _draw_bodies(self, frame: Frame) -> None:
        bodies = self.bodies
        if not len(
            rows := np.flatnonzero(frame.on_screen(bodies.x, bodies.z, 2) & frame.view.sees(bodies.x, bodies.z))
        ):
            return
        age = frame.now - bodies.born[rows]
        step, faded = (
            np.clip(age // FALL_FRAME_MS, 0, FALL_FRAMES - 1),
            np.clip((age - LYING_MS) // FADE_STEP_MS, 0, FADE_STEPS - 1),
        )
        looks = bodies.kind[rows], bodies.nation[rows], bodies.owner[rows], bodies.facing[rows]
        x, y = frame.camera.to_screen(bodies.x[rows], bodies.z[rows])
        frame.flat.add(frame.sprites(self._fallen, *looks, FALL_FRAMES - 1 - step, faded), x, y, y - 1e4)

    def _body(
        self, zoom: int, kind: int, nation: int, owner: int, facing: int, still_to_fall: int, faded: int
    ) -> Sprite:
        step, colour = FALL_FRAMES - 1 - still_to_fall, self._owners[owner].colour
        formation = FORMATIONS[self._rules.troop_types[kind].looks]
        looks = formation.members[0].drawing, formation.nation or self._rules.nation_types[nation].looks
        picture, anchor = self._squads.soldier(Stance(*looks, "fall", step, facing), colour, zoom)
        picture = picture.copy()
        picture.fill((255, 255, 255, 230 - 230 * faded // FADE_STEPS), special_flags=pygame.BLEND_RGBA_MULT)
        return picture, anchor


def _prune(table: Table, kept: np.ndarray, most: int) -> None:
    """The oldest go first."""
    if len(table) > most:
        kept[np.flatnonzero(kept)[:-most]] = False
    if not kept.all():
        table.keep(kept)
