"""The frames of missiles, sparks, smoke and fire. Drawings have 32 units to a tile."""

import math
import random

import pygame

from game.render.art.svg import Sprite, render_svg

HEADINGS = 32
"""A missile's variant is its heading."""
GRAVE_LIGHT = "#7dffc8"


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


def arrow(age: float, heading: int) -> str:
    return _shaft(11, 1.1, 2, heading)


def javelin(age: float, heading: int) -> str:
    return _shaft(19, 1.4, 0, heading)


def bolt(age: float, heading: int) -> str:
    return _shaft(22, 2.1, 3, heading)


def stone(age: float, heading: int) -> str:
    trail = _turned('<path d="M-28 0L0-5V5z" fill="#efe4c8" opacity=".35"/>', heading)
    rock = '<circle r="5.6" fill="#7d766c" stroke="#2a221c" stroke-width="1.2"/>'
    return trail + rock + '<circle cx="-1.4" cy="-1.6" r="2.8" fill="#b9b2a4"/>'


def slingstone(age: float, heading: int) -> str:
    return f'<g transform="scale(.36)">{stone(age, heading)}</g>'


def grave_fire(age: float, heading: int) -> str:
    tail = f'<path d="M-24 0Q-8-2 0-4.5V4.5Q-8 2-24 0z" fill="{GRAVE_LIGHT}" opacity=".7"/>'
    return glow(0, 0, 13, "#30e0a0", 0.6) + _turned(tail, heading) + '<circle r="3.8" fill="#eafff4"/>'


def spark(age: float, variant: int) -> str:
    dice, rays = random.Random(variant), []
    for ray in range(5):
        start, end = 1 + 8 * age, (5 + 8 * age) * dice.uniform(0.8, 1.2)
        rays.append(
            f'<path transform="rotate({ray * 72 + dice.uniform(0, 60)})" d="M{start} -1L{end + 2} 0L{start} 1z"/>'
        )
    return f'<g transform="scale(.42)" fill="#fff6d4" opacity="{1 - age * age}">{"".join(rays)}</g>'


def heal(age: float, variant: int) -> str:
    dice = random.Random(variant)
    crosses = "".join(
        f'<path transform="translate({x + dice.uniform(-3, 3)} {dice.uniform(-10, 2) - 20 * age})" '
        'd="M-1.2-4h2.4v2.8h2.8v2.4h-2.8v2.8h-2.4v-2.8h-2.8v-2.4h2.8z"/>'
        for x in (-11, 0, 11)
    )
    style = f'fill="#e4ffc8" stroke="#3c8a34" stroke-width=".8" opacity="{min(2.2 * (1 - age), 1)}"'
    return glow(0, 4, 24, "#e8ffb0", 0.4 * (1 - age), 0.6) + f"<g {style}>{crosses}</g>"


def smoke(age: float, variant: int) -> str:
    x, y, opacity = 22 * age * age + 3 * math.sin(6 * age + variant), -66 * age, min(age * 7, 1) * (1 - age)
    return glow(x, y, 8 + 17 * age, "#35302e", 0.8 * opacity) + glow(
        x - 3, y - 3, 5 + 10 * age, "#8c857e", 0.5 * opacity
    )


def flame(age: float, variant: int) -> str:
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


def wisp(age: float, variant: int) -> str:
    x, y, opacity = 6 * math.sin(age * 7 + variant), -40 * age, math.sin(math.pi * age)
    return (
        glow(x, y, 7, GRAVE_LIGHT, 0.55 * opacity)
        + f'<circle cx="{x}" cy="{y}" r="1.5" fill="#eafff4" opacity="{opacity}"/>'
    )


def glint(age: float, variant: int) -> str:
    width, opacity = 6 + 2 * variant + 5 * age, 0.6 * math.sin(math.pi * age)
    crest = f"M{-width} 0Q0-1.6 {width} 0Q0 1 {-width} 0zM{variant * 6 - 7} 4q4-1.2 8 0q-4 .8-8 0z"
    return f'<path transform="translate({6 * age} 0)" d="{crest}" fill="#e6f8ff" opacity="{opacity}"/>'


def burst(age: float, variant: int) -> str:
    radius, colour = 20 + 100 * math.sqrt(age), (GRAVE_LIGHT, "#ffe6a0")[variant % 2]
    ring = f'<ellipse rx="{radius}" ry="{radius * 0.8}" fill="none" stroke="{colour}" stroke-width="{7 * (1 - age)}"'
    return glow(0, 0, radius, colour, 0.4 * (1 - age), 0.8) + f'{ring} opacity="{1 - age}"/>'


def light(age: float, variant: int, colour: str) -> str:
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
