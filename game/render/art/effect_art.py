"""The frames of missiles, sparks, smoke and fire. Drawings have 32 units to a tile."""

import math
import random
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import pygame

from game.render.art.svg import Sprite, render_svg

HEADINGS = 32
"""A missile's variant is its heading."""
DIRECTIONS = 8
"""And a shock's is one of these."""
GRAVE_LIGHT = "#7dffc8"


class Effect(IntEnum):
    ARROW = 0
    BOLT = 1
    STONE = 2
    GRAVE_FIRE = 3
    SPARK = 4
    HEAL = 5
    DUST = 6
    COLLAPSE = 7
    SMOKE = 8
    FLAME = 9
    WISP = 10
    GLINT = 11
    BURST = 12
    JAVELIN = 13
    SHOCK = 14
    PUFF = 15
    CLOUD = 16
    SPLASH = 17
    EARTH = 18
    GRAVE_LIGHT = 19
    BLESSING = 20


def drawn(markup: str, reach: float, zoom: float) -> Sprite:
    """Markup that stays within `reach` units of its origin, trimmed to what shows."""
    half = max(math.ceil(reach * zoom / 32), 1)
    edge = half * 32 / zoom
    frame = f'width="{2 * half}" height="{2 * half}" viewBox="{-edge} {-edge} {2 * edge} {2 * edge}"'
    picture = render_svg(f"<svg {frame}>{markup}</svg>", (2 * half, 2 * half))
    shown = picture.get_bounding_rect()
    trimmed = pygame.Surface(shown.size, pygame.SRCALPHA)
    trimmed.blit(picture, (0, 0), shown)
    return trimmed, (half - shown.left, half - shown.top)


def glow(x: float, y: float, radius: float, colour: str, opacity: float, squash: float = 1) -> str:
    name = f"glow{colour[1:]}{round(opacity * 100)}"
    return (
        f'<radialGradient id="{name}" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="1">'
        f'<stop offset=".3" stop-color="{colour}" stop-opacity="{opacity:.2f}"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
        f'<circle transform="matrix({radius:.2f} 0 0 {radius * squash:.2f} {x:.2f} {y:.2f})" r="1" '
        f'fill="url(#{name})"/>'
    )


def _turned(markup: str, heading: int) -> str:
    return f'<g transform="rotate({heading * 360 / HEADINGS})" stroke-linecap="round">{markup}</g>'


def _shaft(length: float, width: float, feathers: float, heading: int) -> str:
    tail, head = -length / 2, length / 2
    return _turned(
        f'<path d="M{tail - length} 0L{tail} {-width / 2}v{width}z" fill="#fff8e0" opacity=".35"/>'
        f'<path d="M{tail} 0H{head}" stroke="#2a1c10" stroke-width="{width}"/>'
        f'<path d="M{head - 2} 0h3" stroke="#8e949a" stroke-width="{width}"/>'
        f'<path d="M{tail} 0h{feathers}" stroke="#fff8e8" stroke-width="{1.6 * width * bool(feathers)}"/>',
        heading,
    )


def _arrow(age: float, heading: int) -> str:
    return _shaft(11, 1.1, 2, heading)


def _javelin(age: float, heading: int) -> str:
    return _shaft(19, 1.4, 0, heading)


def _bolt(age: float, heading: int) -> str:
    return _shaft(22, 2.1, 3, heading)


def _stone(age: float, heading: int) -> str:
    trail = _turned('<path d="M-28 0L0-5V5z" fill="#efe4c8" opacity=".35"/>', heading)
    rock = '<circle r="5.6" fill="#7d766c" stroke="#2a221c" stroke-width="1.2"/>'
    return trail + rock + '<circle cx="-1.4" cy="-1.6" r="2.8" fill="#b9b2a4"/>'


def _grave_fire(age: float, heading: int) -> str:
    tail = f'<path d="M-24 0Q-8-2 0-4.5V4.5Q-8 2-24 0z" fill="{GRAVE_LIGHT}" opacity=".7"/>'
    return glow(0, 0, 13, "#30e0a0", 0.6) + _turned(tail, heading) + '<circle r="3.8" fill="#eafff4"/>'


def _spark(age: float, variant: int) -> str:
    dice, rays = random.Random(variant), []
    for ray in range(5):
        start, end = 1 + 8 * age, (5 + 8 * age) * dice.uniform(0.8, 1.2)
        rays.append(
            f'<path transform="rotate({ray * 72 + dice.uniform(0, 60)})" d="M{start} -1L{end + 2} 0L{start} 1z"/>'
        )
    return f'<g transform="scale(.42)" fill="#fff6d4" opacity="{1 - age * age}">{"".join(rays)}</g>'


def _heal(age: float, variant: int) -> str:
    dice = random.Random(variant)
    crosses = "".join(
        f'<path transform="translate({x + dice.uniform(-3, 3)} {dice.uniform(-10, 2) - 20 * age})" '
        'd="M-1.2-4h2.4v2.8h2.8v2.4h-2.8v2.8h-2.4v-2.8h-2.8v-2.4h2.8z"/>'
        for x in (-11, 0, 11)
    )
    style = f'fill="#e4ffc8" stroke="#3c8a34" stroke-width=".8" opacity="{min(2.2 * (1 - age), 1)}"'
    return glow(0, 4, 24, "#e8ffb0", 0.4 * (1 - age), 0.6) + f"<g {style}>{crosses}</g>"


def _dust(age: float, variant: int) -> str:
    dice, spread = random.Random(variant), 5 + 17 * math.sqrt(age)
    puffs, chips = [], []
    for puff in range(7):
        right, down = math.cos(puff * 0.9 + variant), math.sin(puff * 0.9 + variant)
        radius = dice.uniform(8, 12) + 6 * age
        puffs.append(glow(right * spread, down * spread / 2 - 8 * age, radius, "#d9c7a2", 0.75 * (1 - age)))
        lift = dice.uniform(50, 100) * age * (1 - age)
        chips.append(f'<circle cx="{right * 28 * age}" cy="{down * 12 * age - lift}" r="{1.7 - age}" fill="#54442f"/>')
    return "".join(puffs + chips)


def _collapse(age: float, variant: int) -> str:
    return f'<g transform="scale(2.6)">{_dust(age, variant)}</g>'


def _smoke(age: float, variant: int) -> str:
    x, y, opacity = 22 * age * age + 3 * math.sin(6 * age + variant), -66 * age, min(age * 7, 1) * (1 - age)
    return glow(x, y, 8 + 17 * age, "#35302e", 0.8 * opacity) + glow(
        x - 3, y - 3, 5 + 10 * age, "#8c857e", 0.5 * opacity
    )


def _flame(age: float, variant: int) -> str:
    turn, tongues = age * math.tau + variant * 2, []
    for colour, size in (("#d8401a", 1.0), ("#ff9a26", 0.74), ("#ffe98a", 0.42)):
        for x, tall in ((-4, 15), (4.5, 17), (0, 25)):
            height, sway = (tall + 4 * math.sin(2 * turn + x)) * size, 3 * math.sin(turn + x + size * 2)
            left, right, tip = (x - 5.5) * size, (x + 5.5) * size, x * size + sway
            tongues.append(
                f'<path d="M{x * size} 2C{left - 2} 1 {left} {-height / 2} {tip} {-height}'
                f'C{tip} {-height / 2} {right + 5 * size} -1 {x * size} 2z" fill="{colour}"/>'
            )
    return glow(0, -6, 26, "#ffa030", 0.34 + 0.05 * math.sin(turn)) + "".join(tongues)


def _wisp(age: float, variant: int) -> str:
    x, y, opacity = 6 * math.sin(age * 7 + variant), -40 * age, math.sin(math.pi * age)
    return (
        glow(x, y, 7, GRAVE_LIGHT, 0.55 * opacity)
        + f'<circle cx="{x}" cy="{y}" r="1.5" fill="#eafff4" opacity="{opacity}"/>'
    )


def _glint(age: float, variant: int) -> str:
    width, opacity = 6 + 2 * variant + 5 * age, 0.6 * math.sin(math.pi * age)
    crest = f"M{-width} 0Q0-1.6 {width} 0Q0 1 {-width} 0zM{variant * 6 - 7} 4q4-1.2 8 0q-4 .8-8 0z"
    return f'<path transform="translate({6 * age} 0)" d="{crest}" fill="#e6f8ff" opacity="{opacity}"/>'


def _burst(age: float, variant: int) -> str:
    radius, colour = 20 + 100 * math.sqrt(age), (GRAVE_LIGHT, "#ffe6a0")[variant % 2]
    ring = f'<ellipse rx="{radius}" ry="{radius * 0.8}" fill="none" stroke="{colour}" stroke-width="{7 * (1 - age)}"'
    return glow(0, 0, radius, colour, 0.4 * (1 - age), 0.8) + f'{ring} opacity="{1 - age}"/>'


def _puff(age: float, variant: int, size: float = 1, opacity: float = 0.2) -> str:
    dice, opacity = random.Random(variant), opacity * min(age * 6, 1) * (1 - age)
    return "".join(
        glow(
            size * (dice.uniform(-9, 9) * (0.5 + age) + 5 * age),
            size * (dice.uniform(-4, 2) - 8 * age),
            size * (dice.uniform(7, 10) + 11 * math.sqrt(age)),
            colour,
            opacity,
            0.65,
        )
        for colour in ("#b9a47c", "#dccaa0", "#e8dab6")
    )


def _cloud(age: float, variant: int) -> str:
    return _puff(age, variant, 1.35, 0.34) + _clods(random.Random(variant), min(age * 2.5, 1), 4, 14, 1.1)


def _clods(dice: random.Random, age: float, count: int, reach: float, size: float) -> str:
    """Lumps of earth that are thrown up, and land as `age` reaches 1."""
    lumps = []
    for _ in range(count * (age < 1)):
        x, y, lift = dice.uniform(-1, 1) * reach * age, dice.uniform(-0.4, 0.4) * reach * age, dice.uniform(2, 6)
        lumps.append(
            f'<circle cx="{x:.1f}" cy="{y - lift * reach * age * (1 - age):.1f}" '
            f'r="{size * dice.uniform(0.6, 1.2):.1f}" fill="{dice.choice(("#3a2c20", "#54402c", "#6e583c"))}"/>'
        )
    return "".join(lumps)


def _shock(age: float, direction: int) -> str:
    """A flash along the front, then dust to its sides and splinters beyond it."""
    dice, turn, spread = random.Random(direction), direction * math.tau / DIRECTIONS, math.sqrt(age)

    def place(ahead: float, aside: float, lift: float) -> tuple[float, float]:
        return ahead * math.cos(turn) - aside * math.sin(turn), ahead * math.sin(turn) + aside * math.cos(turn) - lift

    shapes = [
        glow(
            *place(12 * spread, aside * (0.4 + spread), 6 + 8 * age), 9 + 12 * spread, "#e4d4ac", 0.7 * (1 - age) ** 1.5
        )
        for aside in (-24, -13, 0, 13, 24)
    ]
    for _ in range(12):
        lift = 12 * (1 - age) + dice.uniform(30, 90) * age * (1 - age)
        x, y = place(dice.uniform(14, 48) * spread, dice.uniform(-26, 26) * (0.3 + spread), lift)
        shapes.append(
            f'<path transform="translate({x:.1f} {y:.1f}) rotate({dice.uniform(0, 180) + 400 * age:.0f})" '
            f'd="M-2.4 0h4.8" stroke="{dice.choice(("#3a2a1a", "#f4e6c0", "#7a5a34"))}" stroke-width="1.3" '
            f'opacity="{1 - age**3:.2f}"/>'
        )
    if (flash := 1 - age / 0.35) > 0:
        front = f"M{-4 + 30 * age}-22Q{16 + 40 * age} 0 {-4 + 30 * age} 22Q{5 + 44 * age} 0 {-4 + 30 * age}-22z"
        shapes.append(
            f'<path transform="translate(0 -10) rotate({math.degrees(turn):.0f})" d="{front}" fill="#fffbe8" '
            f'opacity="{flash:.2f}"/>'
        )
    return "".join(shapes)


def _splash(age: float, variant: int) -> str:
    dice, shapes = random.Random(variant), []
    for radius in (3 + 11 * age, 1 + 6 * age):
        shapes.append(
            f'<ellipse rx="{radius}" ry="{radius / 2}" fill="none" stroke="#f2fcff" stroke-width="{1.5 - age}" '
            f'opacity="{0.8 * (1 - age)}"/>'
        )
    for _ in range(6 * ((flown := age * 2) < 1)):
        x, lift = dice.uniform(-10, 10) * flown, dice.uniform(18, 44) * flown * (1 - flown)
        shapes.append(f'<circle cx="{x}" cy="{-lift}" r="{1.3 - 0.5 * flown}" fill="#fff" opacity=".9"/>')
    return "".join(shapes)


def _earth(age: float, variant: int) -> str:
    haze = glow(0, -5 - 12 * age, 9 + 13 * math.sqrt(age), "#4c4238", 0.6 * (1 - age))
    return haze + _clods(random.Random(variant), age, 14, 22, 1.9)


def _light(age: float, variant: int, colour: str) -> str:
    """A pool on the ground, and motes that leave trails as they rise from it."""
    dice, opacity = random.Random(variant), math.sin(math.pi * age**0.6)
    shapes = [glow(0, 0, 30, colour, 0.4 * opacity, 0.55)]
    for _ in range(5):
        x, y, rise = dice.uniform(-17, 17), dice.uniform(-5, 6), dice.uniform(22, 52) * age**0.7
        shapes.append(
            f'<g opacity="{opacity:.2f}"><path d="M{x - 1.3} {y - rise}h2.6L{x} {y - rise * 0.25}z" fill="{colour}" '
            f'opacity=".6"/><circle cx="{x}" cy="{y - rise}" r="1.3" fill="#fffff0"/></g>'
        )
    return "".join(shapes)


class Animation(NamedTuple):
    markup: Callable[[float, int], str]
    reach: int
    frames: int
    seconds: float
    """For a missile, the time it takes to fly ten tiles."""
    arc: float = 0
    """A missile's greatest height, as a share of the distance."""
    low: bool = False
    """It is drawn under the troops, so as never to hide them."""


ANIMATIONS = {
    Effect.ARROW: Animation(_arrow, 18, 1, 0.6, 0.15),
    Effect.BOLT: Animation(_bolt, 34, 1, 0.22, 0.02),
    Effect.STONE: Animation(_stone, 30, 1, 0.4, 0.24),
    Effect.GRAVE_FIRE: Animation(_grave_fire, 26, 1, 0.5, 0.05),
    Effect.SPARK: Animation(_spark, 9, 4, 0.2),
    Effect.HEAL: Animation(_heal, 36, 10, 0.9),
    Effect.DUST: Animation(_dust, 42, 10, 0.7),
    Effect.COLLAPSE: Animation(_collapse, 110, 16, 1.4),
    Effect.SMOKE: Animation(_smoke, 92, 36, 2.6),
    Effect.FLAME: Animation(_flame, 34, 8, 0.7),
    Effect.WISP: Animation(_wisp, 48, 32, 3.2),
    Effect.GLINT: Animation(_glint, 24, 16, 2.6),
    Effect.BURST: Animation(_burst, 124, 16, 0.9),
    Effect.JAVELIN: Animation(_javelin, 30, 1, 0.8, 0.11),
    Effect.SHOCK: Animation(_shock, 72, 10, 0.75),
    Effect.PUFF: Animation(_puff, 40, 10, 1.2, low=True),
    Effect.CLOUD: Animation(_cloud, 54, 12, 1.5, low=True),
    Effect.SPLASH: Animation(_splash, 16, 8, 0.8, low=True),
    Effect.EARTH: Animation(_earth, 42, 12, 0.9),
    Effect.GRAVE_LIGHT: Animation(partial(_light, colour="#8cf58a"), 60, 12, 1.6, low=True),
    Effect.BLESSING: Animation(partial(_light, colour="#ffe9a0"), 60, 12, 1.6, low=True),
}


def effect_sprite(zoom: int, effect: int, frame: int, variant: int) -> Sprite:
    animation = ANIMATIONS[Effect(effect)]
    return drawn(animation.markup((frame + 0.5) / animation.frames, variant), animation.reach, zoom)
