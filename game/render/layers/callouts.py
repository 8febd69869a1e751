"""Words that float up from a telling blow, few enough to be read. Times are game milliseconds."""

from typing import NamedTuple

import numpy as np

from game.render.art import sign_art
from game.render.art.svg import Sprite
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import SpriteTable
from game.render.layers.frame import Frame
from game.sim.events import Cause, Events
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import TILE

CAUSES = {Cause.BRACE: "Braced!", Cause.CHARGE: "Charge!"}
"""Of a blow's causes, the first here is told."""
WORDS = (*CAUSES.values(), "Rallied")
SHOWN_MS, QUIET_MS = 1600, 5000
APART, SAME_FIGHT = 3 * TILE, 8 * TILE
MOST_TRIED, MOST_KEPT, MOST_SHOWN, FADE_STEPS = 3, 48, 6, 4
_TELLING = int(sum(CAUSES))
_COLOURS = (sign_art.GOLD, sign_art.ALARM)


class Callout(NamedTuple):
    word: int
    bad: bool
    """For the viewer's side."""
    x: int
    z: int
    born: int


class Callouts:
    def __init__(self) -> None:
        self.recent: list[Callout] = []
        self._sprites = SpriteTable(_word, (len(WORDS), 2, FADE_STEPS))

    def note(self, view: View, events: Events) -> None:
        now = view.tick * TICK_MS
        self.recent = [callout for callout in self.recent if now - callout.born < QUIET_MS]
        for blows in events.blows:
            rows = (blows.causes & _TELLING).nonzero()[0]
            for row in rows[:: len(rows) // MOST_TRIED + 1].tolist():
                word = next(place for place, cause in enumerate(CAUSES) if int(blows.causes[row]) & cause)
                bad = view.owners[blows.victim_owner[row]].side == view.side
                self._add(Callout(word, bad, int(blows.at_x[row]), int(blows.at_z[row]), now))
        for notice in events.notices:
            if notice.kind == "rallied":
                bad = view.side not in (None, view.owners[notice.owner].side)
                self._add(Callout(WORDS.index("Rallied"), bad, notice.x, notice.z, now))

    def draw(self, frame: Frame) -> None:
        if not self.recent or frame.zoom <= MAP_ZOOM:
            return
        word, bad, x, z, born = np.array(self.recent).T
        age = (frame.now - born) / SHOWN_MS
        if len(rows := np.flatnonzero((age >= 0) & (age < 1) & frame.on_screen(x, z, 0))[:MOST_SHOWN]):
            faded = ((age[rows] - 0.7).clip(0) / 0.3 * FADE_STEPS).astype(int).clip(max=FADE_STEPS - 1)
            right, down = frame.camera.to_screen(x[rows], z[rows])
            sprites = frame.signs_of(self._sprites, frame.sign_size(13, 18), word[rows], bad[rows], faded)
            frame.signs.add(sprites, right, down - frame.zoom * (1.7 + 0.8 * age[rows]), 30_000)

    def _add(self, new: Callout) -> None:
        for old in self.recent:
            gap = max(abs(old.x - new.x), abs(old.z - new.z))
            if (gap < SAME_FIGHT and old.word == new.word) or (gap < APART and new.born - old.born < SHOWN_MS // 2):
                return
        if len(self.recent) < MOST_KEPT:
            self.recent.append(new)


def _word(size: int, word: int, bad: int, faded: int) -> Sprite:
    return sign_art.tag(WORDS[word], size, _COLOURS[bad], "", 1 - faded / FADE_STEPS)
