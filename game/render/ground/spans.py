"""What a bridge has besides its deck: shadow, piers, arches and parapets, as flat shapes."""

import math
from itertools import pairwise

import numpy as np

from game.render.art.tints import darker, lighter, mix
from game.render.ground.decking import PAVING_COLOURS, PLANK_COLOURS
from game.terrain.ground import Surface

STONE, TIMBER = lighter(PAVING_COLOURS[0], 0.14), PLANK_COLOURS[0]
SHADOW, UNDER_ARCH, WAKE = (8, 16, 24, 110), (16, 26, 32), (226, 234, 224, 80)
STONE_DROP, TIMBER_DROP = 1.15, 0.4
"""From the deck down to the water, in tiles on the screen."""
PARAPET = 0.3
BAY = 3
"""Lengths of parapet, each about a tile, from one pier to the next."""
EVEN_RUN = 24
"""Water up to this many lengths across is divided into equal bays."""

Point = tuple[float, float, float]
"""Along and across a deck, and how far down the screen."""
Shape = tuple[tuple[int, ...], list[Point]]


class Span:
    """One bridge's shapes within `reach` of `middle` along it, in the order of drawing in each of its `layers`."""

    def __init__(self, deck: list[float], stone: bool, surface: np.ndarray, middle: float, reach: float) -> None:
        self._surface = surface
        self._x, self._z, self._cos, self._sin, self._length, self._width = deck
        self._shadow: list[Shape] = []
        self._below: list[Shape] = []
        self._deck: list[Shape] = []
        self._above: list[Shape] = []
        self.layers = self._shadow, self._below, self._deck, self._above
        self._stone = stone
        self.half_width = self._width + PARAPET * stone
        """Parapets stand outside the way."""
        self._drop = STONE_DROP if self._stone else TIMBER_DROP
        count = self._count = max(round(2 * self._length), 1)
        self._pitch = max(2 * self._length / count, 0.01)
        first, last = (int((middle + self._length + way * reach) / self._pitch) // BAY * BAY for way in (-1, 1))
        pieces = range(max(first - BAY, 0), min(last + 2 * BAY, count))
        self._roadway(pieces)
        for side in (-1, 1):
            self._side(pieces, side)

    @property
    def landings(self) -> list[bool]:
        """Whether each end of the deck runs on over dry land."""
        return [
            self._length > 2
            and all(self._beside(end * (self._length - 1), side * self._width) < Surface.BRIDGE for side in (-1, 1))
            for end in (-1, 1)
        ]

    def _roadway(self, pieces: range) -> None:
        """Clears the deck of what lies beneath it, and lights it as a hump."""
        width, sunward = self.half_width, 0.75 * self._cos + 0.66 * self._sin
        for index in pieces:
            start, end = self._at(index), self._at(index + 1)
            rise = -(start + end) / 2 / max(self._length, 0.01)
            glow = rise * sunward * 44 - 16 * rise * rise
            if self._beside((start + end) / 2, width) < Surface.BRIDGE:
                glow *= min((self._length - abs(start + end) / 2) / 3, 1)
            tint = (255, 240, 200, int(glow)) if glow > 0 else (24, 22, 26, int(-glow))
            self._deck.append((tint, _flat(start, end, -width, width)))

    def _side(self, pieces: range, side: int) -> None:
        edge, drop = side * self.half_width, self._drop
        beside = {index: self._beside(self._at(index + 0.5), edge) for index in pieces}
        wet = [index for index in pieces if beside[index] == Surface.WATER]
        # Where men can step off the deck there is only a kerb.
        fenced = [index for index in pieces if beside[index] >= Surface.SLOPE]
        for index in pieces:
            if beside[index] == Surface.BRIDGE:
                continue
            start, end = self._at(index), self._at(index + 1)
            falls = [drop if {joint - 1, joint} & set(wet) else 0.12 for joint in (index, index + 1)]
            self._cast_shadow(start, end, edge, falls)
            if self._stone:
                self._stone_length(index, edge, falls, index in fenced)
            else:
                self._timber_length(start, end, edge, index in fenced)
        if not self._stone:
            return
        for run in _runs(wet):
            joints = self._piers(run, edge)
            for start, end in pairwise(joints):
                self._arch(start + 0.4, end - 0.4, edge)
            for joint in joints[1:-1]:
                self._pier(joint, edge, side)
        for run in _runs(fenced):
            for joint in (run[0], run[-1] + 1):
                self._above += self._block(_square(self._at(joint), edge, 0.3), 0.1, -0.55, STONE)

    def _piers(self, run: list[int], edge: float) -> list[float]:
        """Where the bays over a stretch of water meet, with its two ends. Every chunk must find the same places."""
        start, end = run[0], run[-1] + 1
        while end - start <= EVEN_RUN and start > 0 and self._beside(self._at(start - 0.5), edge) == Surface.WATER:
            start -= 1
        while (
            end - start <= EVEN_RUN and end < self._count and self._beside(self._at(end + 0.5), edge) == Surface.WATER
        ):
            end += 1
        if end - start > EVEN_RUN:
            return [self._at(index) for index in range(run[0], run[-1] + 2) if index % BAY == 0]
        bays = max(round((end - start) / BAY), 1)
        return [self._at(start + (end - start) * bay / bays) for bay in range(bays + 1)]

    def _cast_shadow(self, start: float, end: float, edge: float, falls: list[float]) -> None:
        east, south = self._cos, -self._sin
        tips = [
            (at + east * fall, edge + south * fall, fall * 1.45) for at, fall in zip((start, end), falls, strict=True)
        ]
        self._shadow.append((SHADOW, [(start, edge, 0), (end, edge, 0), *tips[::-1]]))

    def _stone_length(self, index: int, edge: float, falls: list[float], fenced: bool) -> None:
        start, end = self._at(index), self._at(index + 1)
        colour = darker(STONE, index * 7 % 5 * 0.03)
        wall = [(start, edge, 0), (end, edge, 0), (end, edge, falls[1]), (start, edge, falls[0])]
        self._below.append((darker(colour, 0.36), wall))
        inner = edge - math.copysign(PARAPET, edge)
        outline = [(start + 0.02, edge), (end - 0.02, edge), (end - 0.02, inner), (start + 0.02, inner)]
        if fenced and edge * (0.34 * self._cos - 0.2 * self._sin) < 0:
            cast = [(along + 0.2 * self._cos, across - 0.2 * self._sin, 0.14) for along, across in outline]
            self._deck.append(((24, 22, 26, 100), cast))
        self._above += self._block(outline, 0, -0.32 if fenced else -0.06, colour)

    def _timber_length(self, start: float, end: float, edge: float, fenced: bool) -> None:
        edge -= math.copysign(0.08, edge)
        beam = [(start, edge - 0.07), (end, edge - 0.07), (end, edge + 0.07), (start, edge + 0.07)]
        self._above += self._block(beam, 0.14, -0.03, darker(TIMBER, 0.25))
        if fenced:
            for at in (start, end):
                self._below += self._block(_square(at, edge, 0.07), TIMBER_DROP, 0, darker(TIMBER, 0.3))
                self._above += self._block(_square(at, edge, 0.07), 0, -0.36, TIMBER)
            rail = [(start, edge - 0.04), (end, edge - 0.04), (end, edge + 0.04), (start, edge + 0.04)]
            self._above += self._block(rail, -0.22, -0.28, lighter(TIMBER, 0.2))

    def _arch(self, start: float, end: float, edge: float) -> None:
        middle, turns = (start + end) / 2, [math.pi * step / 10 for step in range(11)]
        for colour, rim in ((darker(STONE, 0.14), 0.15), (UNDER_ARCH, 0)):
            half, height = (end - start) / 2 + rim, 0.72 * STONE_DROP + rim
            curve = [(middle + half * math.cos(turn), edge, STONE_DROP - height * math.sin(turn)) for turn in turns]
            self._below.append((colour, curve))

    def _pier(self, at: float, edge: float, side: int) -> None:
        """A cutwater, with the stream breaking on it."""

        def outline(half: float, out: float) -> list[tuple[float, float]]:
            shoulder, tip = edge + side * out / 2, edge + side * out
            return [(at - half, edge), (at - half, shoulder), (at, tip), (at + half, shoulder), (at + half, edge)]

        self._shadow.append((WAKE, [(along, across, STONE_DROP) for along, across in outline(0.48, 0.9)]))
        self._below += self._block(outline(0.36, 0.7), STONE_DROP, 0.3 * STONE_DROP, darker(STONE, 0.1))

    def _block(
        self, outline: list[tuple[float, float]], foot: float, top: float, colour: tuple[int, int, int]
    ) -> list[Shape]:
        """An upright prism: the walls that face south, and then its top."""
        shapes: list[Shape] = []
        centre = sum(u for u, _ in outline) / len(outline), sum(v for _, v in outline) / len(outline)
        for (u, v), (next_u, next_v) in pairwise([*outline, outline[0]]):
            out_u, out_v = next_v - v, u - next_u
            away = out_u * (u - centre[0]) + out_v * (v - centre[1])
            outward = math.copysign(1 / max(math.hypot(out_u, out_v), 1e-6), away)
            if (out_u * self._sin + out_v * self._cos) * outward > 0.01:
                eastward = (out_u * self._cos - out_v * self._sin) * outward
                wall = [(u, v, top), (next_u, next_v, top), (next_u, next_v, foot), (u, v, foot)]
                shapes.append((mix(colour, (26, 26, 32), 0.42 + 0.22 * eastward), wall))
        return [*shapes, (colour, [(u, v, top) for u, v in outline])]

    def _at(self, index: float) -> float:
        return index * self._pitch - self._length

    def _beside(self, along: float, edge: float) -> int:
        across = math.copysign(self._width + 0.8, edge)
        x = round(self._x + along * self._cos - across * self._sin)
        z = round(self._z + along * self._sin + across * self._cos)
        height, width = self._surface.shape
        return int(self._surface[z, x]) if 0 <= x < width and 0 <= z < height else Surface.ROCK


def _flat(start: float, end: float, left: float, right: float) -> list[Point]:
    return [(start, left, 0), (end, left, 0), (end, right, 0), (start, right, 0)]


def _square(along: float, across: float, half: float) -> list[tuple[float, float]]:
    return [point[:2] for point in _flat(along - half, along + half, across - half, across + half)]


def _runs(numbers: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs
