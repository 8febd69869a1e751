"""What a fight leaves on the ground. It is all dull and flat, so that none of it competes with the living."""

import math
import random
from enum import IntEnum

import pygame

from game.content.colours import Colour
from game.render.art.effect_art import drawn, glow
from game.render.art.figures import Stance
from game.render.art.formations import FORMATIONS
from game.render.art.soldier_sprites import SoldierSprites
from game.render.art.svg import Sprite
from game.render.art.tints import hex_of, mix
from game.render.camera import MAP_ZOOM

VARIANTS = 8
FALL_FRAMES = 4
EARTH = (92, 78, 60)


class Mark(IntEnum):
    """From the lowest to the uppermost."""

    TRAMPLED = 0
    BLOOD = 1
    SHIELD = 2
    BODY = 3
    ARROW = 4
    JAVELIN = 5


def body(
    art: SoldierSprites, looks: str, nation: str, colour: Colour, zoom: int, facing: int, to_fall: int = 0
) -> Sprite:
    """One soldier, so many frames before he lies still. `facing` is in eighths of a turn."""
    formation, frame = FORMATIONS[looks], FALL_FRAMES - 1 - to_fall
    stance = Stance(formation.members[0].drawing, formation.nation or nation, "fall", frame, facing)
    return _dulled(art.soldier(stance, colour, zoom), (frame + 1) / FALL_FRAMES)


def faded(sprite: Sprite, opacity: float) -> Sprite:
    picture = sprite[0].copy()
    picture.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return picture, sprite[1]


def _dulled(sprite: Sprite, share: float) -> Sprite:
    """Towards the colour of the earth, with less contrast."""
    picture = sprite[0].copy()
    pixels = pygame.surfarray.pixels3d(picture)
    drab = pixels.mean(axis=2, keepdims=True) * 0.5 + [0.42 * part for part in EARTH]
    pixels[:] = pixels + (drab - pixels) * (0.74 * share)
    return picture, sprite[1]


def litter(mark: Mark, variant: int, colour: Colour, zoom: int) -> Sprite:
    """Anything but a body that is near enough to make out. `colour` is a shield's."""
    dice = random.Random(variant * 7 + mark)
    if zoom <= MAP_ZOOM:
        radius, paint, opacity = _STAINS[mark]
        return drawn(glow(0, 0, radius + 24 / zoom, paint, opacity, 0.85), radius + 24 / zoom, zoom)
    if mark == Mark.TRAMPLED:
        return drawn(_trampled(dice), 34, zoom)
    if mark == Mark.BLOOD:
        return drawn(_blood(dice), 14, zoom)
    if mark == Mark.SHIELD:
        return drawn(_shield(dice, variant, colour), 10, zoom)
    return drawn(_shaft(dice, variant, 15 if mark == Mark.JAVELIN else 10, fletched=mark == Mark.ARROW), 20, zoom)


_STAINS = {Mark.TRAMPLED: (40, "#6a5034", 0.3), Mark.BLOOD: (16, "#5c1c16", 0.4), Mark.BODY: (7, "#30261f", 0.55)}


def _trampled(dice: random.Random) -> str:
    shapes = [glow(0, 0, 33, "#7a6240", 0.32, 0.8)]
    for _ in range(22):
        turn, reach = dice.uniform(0, math.tau), 28 * math.sqrt(dice.random())
        x, y, size = reach * math.cos(turn), 0.72 * reach * math.sin(turn), dice.uniform(1.2, 3.6)
        paint, opacity = dice.choice((("#4a3824", 0.3), ("#5d472c", 0.36), ("#a08a5e", 0.3)))
        shapes.append(
            f'<ellipse transform="translate({x:.1f} {y:.1f}) rotate({dice.uniform(-35, 35):.0f})" rx="{size:.1f}" '
            f'ry="{0.5 + size / 5:.1f}" fill="{paint}" opacity="{opacity}"/>'
        )
    return "".join(shapes)


def _blood(dice: random.Random) -> str:
    blots = [(dice.uniform(-3, 3), dice.uniform(-1.5, 1.5), dice.uniform(2.4, 4.4)) for _ in range(3)]
    blots += [(dice.uniform(-11, 11), dice.uniform(-6, 6), dice.uniform(0.6, 1.3)) for _ in range(4)]
    return "".join(
        f'<ellipse cx="{x:.1f}" cy="{y:.1f}" rx="{size:.1f}" ry="{size * 0.6:.1f}" fill="#561a14" opacity=".42"/>'
        for x, y, size in blots
    )


def _shield(dice: random.Random, variant: int, colour: Colour) -> str:
    paint = hex_of(mix(colour, EARTH, 0.68) if variant % 3 else (112, 90, 62))
    return (
        f'<g transform="scale(1 .66) rotate({dice.uniform(0, 180):.0f})"><ellipse rx="5.2" ry="3.7" fill="{paint}" '
        'stroke="#3a2e22" stroke-width=".9" stroke-opacity=".7"/><circle r="1.1" fill="#9a9280"/></g>'
    )


def _shaft(dice: random.Random, variant: int, length: float, fletched: bool) -> str:
    """It slants back the way it came; `variant` is its heading in eighths of a turn."""
    turn = variant * math.tau / VARIANTS + dice.uniform(-0.3, 0.3)
    x, y = -0.62 * length * math.cos(turn), -length * (0.68 + 0.25 * math.sin(turn))
    feathers = f'<path d="M{x * 0.68:.1f} {y * 0.68:.1f}L{x:.1f} {y:.1f}" stroke="#c4bba2" stroke-width="1.3"/>'
    return (
        f'<g opacity=".8"><path d="M0 0L{x + 0.4 * length:.1f} 1" stroke="#1c180e" stroke-width=".8" opacity=".3"/>'
        f'<path d="M0 0L{x:.1f} {y:.1f}" stroke="#40301e" stroke-width=".8"/>{feathers * fletched}</g>'
    )
