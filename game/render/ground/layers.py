"""Paints a chunk's earth, water and rock. Each layer is a field, roughened by noise and looked up in a gradient."""

from collections.abc import Iterator

import numpy as np
import pygame

from game.render.ground.fields import Field
from game.render.ground.noise import Textures
from game.render.ground.paints import Paints
from game.render.ground.patch import Patch
from game.render.ground.survey import Survey

LEDGE_HEIGHT = 2.6
TILT = 1.12
"""How far up the screen a tile of height carries the rock's texture. It stretches into columns on a south face."""
RUT_GAUGE = 0.3
"""The value of `Survey.off_centre` along which wheels run."""


class Canvas:
    """One square chunk being painted."""

    def __init__(
        self, survey: Survey, paints: Paints, textures: Textures, left: int, top: int, tiles: int, zoom: int
    ) -> None:
        self._survey, self._paints, self._textures = survey, paints, textures
        self.picture = pygame.Surface((tiles * zoom, tiles * zoom), 0, 32)
        self._whole = Patch(self.picture, (left, top), zoom, pygame.Rect(left, top, tiles, tiles))
        self._grain = textures.grain(zoom, left, top, tiles)
        self._wobble, self._grit = _scaled(self._grain.wobble, 1), _scaled(self._grain.grit, 1)
        self._rough = 0.2 * self._wobble + _scaled(self._grain.blades, 0.22)
        self._fine = min(zoom / 12, 1)
        """Lines finer than a pixel fade out."""

    def paint(self) -> Iterator[None]:
        """Pauses between layers, so that the work can be spread over frames."""
        survey, paints, whole, rough = self._survey, self._paints, self._whole, self._rough
        tone, wear = whole.pixels(survey.tone) + rough, rough
        light = whole.pixels(survey.light) + _scaled(self._grain.blades, 0.1)
        if patch := whole.where(survey.rise, 0.03):
            wear = rough.copy()
            self._hill(patch, patch.cut(tone), patch.cut(light), patch.cut(wear))
            yield
        whole.lay(paints.grass, tone)
        if patch := whole.where(survey.bare, 0.15):
            patch.lay(paints.soil, patch.pixels(survey.bare) + patch.cut(wear))
        if patch := whole.where(survey.forest, -1.1):
            patch.lay(paints.forest, self._ragged(patch, survey.forest))
        yield
        if patch := whole.where(survey.road, -1.1):
            self._road(patch, patch.cut(light))
        if patch := whole.where(survey.water, -1.1):
            self._water(patch, patch.cut(light))
            if patch := patch.where(survey.shallows, 0.5):
                yield
                self._ford(patch, patch.cut(light))
        whole.lay(paints.light, light)
        if patch := whole.where(survey.crag, -0.3):
            yield
            yield from self._crags(patch)

    def _hill(self, patch: Patch, tone: np.ndarray, light: np.ndarray, wear: np.ndarray) -> None:
        """Adds a brow where the high ground begins, and steps in the turf below it, which ramps wear bare."""
        rough, rise = patch.cut(self._rough), patch.pixels(self._survey.rise)
        top = patch.pixels(self._survey.top) + 0.8 * rough
        inside = (top * 3 + 0.5).clip(0, 1)
        tone += 0.16 * inside
        light += 0.13 * inside * (1 - top).clip(0, 1)
        climb = rise * 5 + 0.7 * rough
        tread = climb - np.floor(climb)
        steps = np.minimum(tread * tread, (1 - tread) * 5) - 0.27
        steps *= (rise * 6 - 0.4).clip(0, self._fine) * (1 - inside)
        light -= steps * (0.26 + rough)
        wear -= 0.45 * steps

    def _ragged(self, patch: Patch, field: Field) -> np.ndarray:
        """Roughened about its outline, but not so far out that the patch's own edge would show."""
        inside = patch.pixels(field)
        return inside + (2 * inside + 2.6).clip(0, 1.8) * patch.cut(self._rough)

    def _road(self, patch: Patch, light: np.ndarray) -> None:
        wobble, grit = patch.cut(self._wobble), patch.cut(self._grit)
        road = self._ragged(patch, self._survey.road)
        patch.lay(self._paints.road, road)
        rut = (1 - np.abs(patch.pixels(self._survey.off_centre) - RUT_GAUGE + 0.03 * grit) * 6).clip(0, 1)
        light += (road * 2).clip(0, 1) * (0.11 * grit - rut * (1 + wobble) * (0.2 * self._fine))

    def _shore(self, patch: Patch) -> np.ndarray:
        return patch.pixels(self._survey.water) + 0.14 * patch.cut(self._wobble) + 0.03

    def _water(self, patch: Patch, light: np.ndarray) -> None:
        water, ripples = self._shore(patch), _scaled(patch.cut(self._grain.ripples), 0.3)
        rough = patch.cut(self._rough)
        unrest = (water - 0.3).clip(0, 2.5) * (ripples + rough) + (0.6 - np.abs(water + 0.55)).clip(0, 1) * rough
        patch.lay(self._paints.water, water + unrest)
        light += water.clip(0, 1) * ((ripples - 0.1).clip(0, 1) + 0.2 * ripples - 0.7 * light)

    def _ford(self, patch: Patch, light: np.ndarray) -> None:
        """The bed shelves up from the deep to bars of gravel, and the stream breaks white along the shelf."""
        wobble, grit, afloat = patch.cut(self._wobble), patch.cut(self._grit), (self._shore(patch) * 6).clip(0, 1)
        pebbles, ripples = _scaled(patch.cut(self._grain.pebbles), 1), _scaled(patch.cut(self._grain.ripples), 1)
        ford = patch.pixels(self._survey.ford) + 0.45 * wobble
        bed = patch.pixels(self._survey.bars) + 0.3 * wobble + (ford * 0.8 - 0.18).clip(-2, 0.3)
        patch.lay(self._paints.bed, bed + 0.12 * pebbles + 0.08 * grit, afloat * (ford * 1.6 + 0.8).clip(0, 1))
        wet, shelf = afloat * (2.6 - 4 * bed).clip(0, 1), (1 - np.abs(ford) * 3).clip(0, 1)
        patch.lay(self._paints.riffles, wet * ((ford * 3 + 1).clip(0, 0.8) * ripples + shelf * (0.4 + 0.3 * grit)))
        light += afloat * (ford * 2).clip(0, 1) * (0.17 - 0.1 * wet + 0.1 * wobble) * pebbles

    def _crags(self, patch: Patch) -> Iterator[None]:
        """Rock climbs in broken ledges. Where it faces south one sees mostly their walls, and elsewhere their tops."""
        survey, paints, sharpness = self._survey, self._paints, 0.9 * patch.zoom
        wobble, grit = patch.cut(self._wobble), patch.cut(self._grit)
        height, southward = patch.pixels(survey.height), patch.pixels(survey.southward)
        draped = self._textures.draped(patch.zoom, *patch.area.topleft, height * TILT)
        facets, blocks = (_scaled(texture, 1) for texture in draped)
        jagged = 0.2 * blocks + 0.09 * wobble + 0.07 * facets
        climb = height * (1 / LEDGE_HEIGHT) + 0.8 * jagged
        climb -= np.floor(climb)
        wall_share = (0.5 + 0.6 * southward).clip(0.2, 0.84)
        ledge = (np.minimum(climb - wall_share, 1 - climb) * sharpness + 0.5).clip(0, self._fine)
        yield
        sun = np.tanh(patch.pixels(survey.crag_light) + 0.3 * blocks)
        wall = 0.4 * climb - 0.25 * wall_share - 0.2
        shine = (0.72 + 0.14 * sun) * (facets + 0.8 * sun) + wall + ledge * (0.1 - wall) + 0.2 * grit
        edge, massif = patch.pixels(survey.crag) + jagged.clip(-0.17, 0.17), patch.pixels(survey.massif)
        mountain = (massif * 3).clip(0, 1)
        dark = (1 - edge * 2.2).clip(0, 1) * (0.4 - 0.16 * sun)
        if mountain.min() < 1 and patch.where(survey.top, -1):
            # A hilltop's turf overhangs its cliff, and shades the part of it that is turned from the sun.
            brink = patch.pixels(survey.top) + 0.14 * wobble + 0.06 * grit
            under = (brink * 1.4 + 1.3).clip(0, 1) * (1 - mountain)
            edge += (under * 3).clip(0, 1) * (np.minimum(edge + 0.25, 0.05 - brink) - edge)
            dark += under * ((0.15 + 0.7 * southward - 0.25 * sun).clip(0, 0.7) - dark)
        # A cliff darkens towards its foot and behind its hill, or it would stand out like a crater's rim.
        shine -= dark + (1 - mountain) * (1 + sun) * ((0.3 - 0.13 * height).clip(0, 1) - 0.2 * southward.clip(-1, 0))
        rock = (edge * sharpness + 0.5).clip(0, 1)
        yield
        if (mountain < rock).any():
            patch.lay(paints.cliff, shine, rock)
        if mountain.any():
            patch.lay(paints.mountain, shine, rock * mountain)
        scrub = 4 * wobble + 1.6 * (grit - blocks) + 1.2 * (ledge - massif - southward) - 1
        patch.lay(paints.scrub, shine, scrub.clip(0, 0.85) * rock)
        if paints.snow and massif.max() > 1.4:
            patch.lay(paints.snow, shine, (8 * massif + 2 * wobble + 2.6 * (ledge + facets) - 14.8).clip(0, 1) * rock)


def _scaled(texture: np.ndarray, amplitude: float) -> np.ndarray:
    return texture * np.float32(amplitude / 127)
