"""The frames of whatever is thrown up from the ground. Drawings have 32 units to a tile."""

import math
import random

from game.render.art.effect_art import glow

DIRECTIONS = 8
"""A shock's variant is one of these."""


def dust(age: float, variant: int) -> str:
    dice, spread = random.Random(variant), 5 + 17 * math.sqrt(age)
    puffs, chips = [], []
    for number in range(7):
        right, down = math.cos(number * 0.9 + variant), math.sin(number * 0.9 + variant)
        radius = dice.uniform(8, 12) + 6 * age
        puffs.append(glow(right * spread, down * spread / 2 - 8 * age, radius, "#d9c7a2", 0.75 * (1 - age)))
        lift = dice.uniform(50, 100) * age * (1 - age)
        chips.append(f'<circle cx="{right * 28 * age}" cy="{down * 12 * age - lift}" r="{1.7 - age}" fill="#54442f"/>')
    return "".join(puffs + chips)


def collapse(age: float, variant: int) -> str:
    return f'<g transform="scale(2.6)">{dust(age, variant)}</g>'


def puff(age: float, variant: int, size: float = 1, opacity: float = 0.2) -> str:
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


def cloud(age: float, variant: int) -> str:
    return puff(age, variant, 1.35, 0.34) + _clods(random.Random(variant), min(age * 2.5, 1), 4, 14, 1.1)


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


def shock(age: float, direction: int) -> str:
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


def splash(age: float, variant: int) -> str:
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


def earth(age: float, variant: int) -> str:
    haze = glow(0, -5 - 12 * age, 9 + 13 * math.sqrt(age), "#4c4238", 0.6 * (1 - age))
    return haze + _clods(random.Random(variant), age, 14, 22, 1.9)
