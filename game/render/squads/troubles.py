"""A word for each squad that is in trouble, set where it hides least, with a line to the squad that it means."""

import numpy as np
import pygame

from game.render.art import banner_art, sign_art
from game.render.art.banner_art import RUNNING, WAVERING
from game.render.art.svg import Sprite
from game.render.layers.batch import SpriteTable
from game.render.layers.frame import Frame
from game.render.layers.motion import TURNS, Motion
from game.render.squads.banners import Banners, foes, nerves
from game.render.squads.pins import Pins
from game.render.squads.signs import flanked
from game.sim.view import View

TROUBLES = ("", "Wavering", "Running", "Flanked", "Hit in the rear")
"""The most telling last. A runner's white flag already says as much as the word."""
MOST_WORDS = 8
# The lengths below are in heights of a letter.
SAME_WORD_ROOM, TIP = 7, 0.9
_HALF_PLATE = np.array([0, 3.3, 3.1, 3, 4.3]) + 0.95j
_WAYS = np.exp(1j * np.pi * np.arange(12) / 6)
_GAPS = np.array([1.3, 3, 5.5])
_SPOTS = (_GAPS[:, None] * _WAYS).ravel()
"""From what a word means to the near end of its plate."""
_SIDES = np.sign(_SPOTS.real.round(3)) + 1j * np.sign(_SPOTS.imag.round(3)) * (_SPOTS.real.round(3) == 0)
HIDING_A_BANNER, HIDING_A_WORD, PER_LETTER_AWAY, FOR_STAYING, FOR_ITS_OWN_SIDE = 4, 20, 0.6, 1.5, 2


class TroubleWords:
    def __init__(self, view: View, motion: Motion, banners: Banners) -> None:
        self._motion, self._banners = motion, banners
        self._sprites = SpriteTable(
            self._word, (len(TROUBLES), len(view.rules.troops), len(view.owners), 2, len(_SPOTS))
        )
        self.named: dict[int, tuple[str, int]] = {}
        """By a squad's id, its word and where that stands."""

    def name(
        self, frame: Frame, pins: Pins, rows: np.ndarray, tips: np.ndarray, banners: Pins, *, only_flanks: bool = False
    ) -> None:
        """A few, the most telling first. `tips` are where the lines lead, in pixels from each squad."""
        if not frame.highlights.words:
            return
        view, motion, nerve = frame.view, self._motion, nerves(frame.view, rows)
        trouble = np.where(nerve == RUNNING, TROUBLES.index("Running"), nerve == WAVERING) * (not only_flanks)
        trouble = np.where(flanked(view, motion, rows), TROUBLES.index("Running") + motion.flanked_on[rows], trouble)
        earlier, self.named = self.named, {}
        if not len(waiting := trouble.nonzero()[0]):
            return
        size = frame.sign_size(13, 16)
        x, y = frame.camera.to_screen(motion.x[rows], motion.z[rows])
        target, reach = (x + 1j * y + tips) / size, max(0.6 * frame.zoom, 6) / size
        middles, halves = (part / size for part in banners.boxes(frame))
        weights = np.repeat([HIDING_A_BANNER, 1], [len(middles), len(rows)])
        middles, halves = (
            np.append(middles, (x + 1j * y) / size - 0.4j * reach),
            np.append(halves, [reach * (1 + 1j)] * len(rows)),
        )
        waiting = waiting[(-trouble[waiting]).argsort(kind="stable")]
        chosen: list[tuple[int, int]] = []
        while len(waiting) and len(chosen) < MOST_WORDS:
            each, half = waiting[0], _HALF_PLATE[trouble[waiting[0]]]
            plates, near = target[each] + _plate_middles(half), abs(middles - target[each]) < 18
            cost = _overlaps(plates, half, middles[near], halves[near]) @ weights[near] + PER_LETTER_AWAY * abs(_SPOTS)
            # Best on its own side of the line, which is ahead only for one that runs.
            behind = TURNS[motion.facing[rows[each]]] * (1 if nerve[each] == RUNNING else -1)
            cost -= FOR_ITS_OWN_SIDE * (_SPOTS / abs(_SPOTS) / behind).real
            if (troop := int(motion.id[rows[each]])) in earlier:
                cost[earlier[troop][1]] -= FOR_STAYING
            spot = int(cost.argmin())
            self.named[troop] = TROUBLES[trouble[each]], spot
            chosen.append((each, spot))
            middles, halves = np.append(middles, plates[spot]), np.append(halves, half)
            weights = np.append(weights, HIDING_A_WORD)
            alike = (trouble[waiting] == trouble[each]) & (motion.owner[rows[waiting]] == motion.owner[rows[each]])
            waiting = waiting[~alike | (abs(target[waiting] - target[each]) > SAME_WORD_ROOM)]
        which, spots = np.array(chosen).T
        whose = motion.kind[rows[which]], motion.owner[rows[which]], foes(view, rows[which])
        words = frame.signs_of(self._sprites, size, trouble[which], *whose, spots)
        pins.add(words, rows[which], tips[which], over=4000)

    def _word(self, size: int, trouble: int, kind: int, owner: int, foe: int, spot: int) -> Sprite:
        plate = banner_art.caption(TROUBLES[trouble], size, self._banners.device(kind, owner, foe))
        start, end = _SPOTS[spot] / abs(_SPOTS[spot]) * TIP * size, _SPOTS[spot] * size
        middle = end + (_SIDES[spot].real * plate.width + 1j * _SIDES[spot].imag * plate.height) / 2
        box = plate.get_rect(center=(middle.real, middle.imag))
        whole = box.union((start.real - 2, start.imag - 2, 4, 4))
        picture = pygame.Surface(whole.size, pygame.SRCALPHA)
        tip, root = [(point.real - whole.x, point.imag - whole.y) for point in (start, end)]
        pygame.draw.line(picture, sign_art.INK, tip, root, 3)
        pygame.draw.line(picture, sign_art.FRIEND, tip, root, 1)
        picture.blit(plate, box.move(-whole.x, -whole.y))
        return picture, (-whole.x, -whole.y)


def _plate_middles(half: complex) -> np.ndarray:
    return np.asarray(_SPOTS + _SIDES.real * half.real + 1j * _SIDES.imag * half.imag)


def _overlaps(plates: np.ndarray, half: complex, middles: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """[plate, other]: the area that they share."""
    gap = plates[:, None] - middles
    across, down = (
        np.minimum(np.maximum(part(halves) + part(half) - abs(part(gap)), 0), 2 * np.minimum(part(halves), part(half)))
        for part in (np.real, np.imag)
    )
    return np.asarray(across * down)
