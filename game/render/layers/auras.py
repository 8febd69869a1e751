"""How far a commander's aura or ability reaches, and what it gives."""

import math
from functools import lru_cache

import numpy as np

from game.content.colours import Colour
from game.render.art import sign_art
from game.render.art.svg import Sprite
from game.render.art.tints import lighter
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import Sprites
from game.render.layers.frame import Frame, Stroke
from game.render.layers.motion import Motion
from game.rules.hints import ABILITY_NAMES, ability_figures, aura_figures
from game.sim.units import TICKS_PER_SECOND, units
from game.terrain.grid import TILE

MOST_SHOWN = 6
_CIRCLE = np.exp(2j * np.pi * np.arange(73) / 72)
_LABEL_SPOTS = _CIRCLE[:-1:3]


def draw_auras(frame: Frame, motion: Motion) -> None:
    """An ability shows while it lasts, and an aura while its commander is selected or pointed at."""
    view, troops = frame.view, frame.view.troops
    leaders = view.stats.commander[troops.kind].nonzero()[0].tolist()
    chosen = {*frame.selected.tolist()}
    shown = [
        row
        for row in leaders
        if row in chosen or troops.ability_until[row] > frame.tick or troops.id[row] == frame.highlights.hovered_troop
    ]
    for row in shown[:MOST_SHOWN]:
        kind, left = view.rules.troop_types[troops.kind[row]], int(troops.ability_until[row]) - frame.tick
        colour = lighter(view.owners[troops.owner[row]].colour, 0.55)
        words, icon, width = f"{kind.name}: {aura_figures(view.rules, kind.aura)}", "laurel", 1
        if kind.ability and left > 0:
            figures = ability_figures(view.rules, kind.ability)
            words = f"{ABILITY_NAMES[kind.ability]}: {figures}, {math.ceil(left / TICKS_PER_SECOND)} s"
            icon, width = f"ability_{kind.ability}", 2
        x, y = frame.camera.to_screen(*motion.places(np.array([row]), frame.blend))
        middle, radius = complex(x[0], y[0]), units(view.tuning.aura_radius) * frame.zoom / TILE
        ring = middle + radius * _CIRCLE
        frame.strokes.append(Stroke(list(zip(ring.real.tolist(), ring.imag.tolist(), strict=True)), colour, width))
        if frame.zoom > MAP_ZOOM and (spot := _label_spot(frame, middle, radius)) is not None:
            frame.signs.add(
                Sprites.of([_label(words, frame.sign_size(15, 15), colour, icon)]),
                np.array([spot.real]),
                np.array([spot.imag]),
                9000,
            )


def _label_spot(frame: Frame, middle: complex, radius: float) -> complex | None:
    """The highest part of the ring that is well inside the window, or with none, under the commander."""
    width, height = frame.camera.viewport
    spots = np.append(
        middle + radius * _LABEL_SPOTS[_LABEL_SPOTS.imag.argsort(kind="stable")], middle + frame.zoom * 1j
    )
    # Objectives and speech hang in the upper corners.
    span = np.where(spots.imag < 0.4 * height, 0.1, 0.32) * width
    clear = (abs(spots.real - width / 2) < span) & (abs(spots.imag - 0.44 * height) < 0.28 * height)
    return complex(spots[clear.argmax()]) + 10j if clear.any() else None


@lru_cache(maxsize=32)
def _label(words: str, size: int, colour: Colour, icon: str) -> Sprite:
    picture, anchor = sign_art.tag(words, size, colour, icon)
    return picture.premul_alpha(), anchor
