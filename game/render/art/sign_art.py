"""Rings, bars, badges and flags. Drawings have 32 units to a tile."""

import math

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.effect_art import drawn, glow
from game.render.art.fonts import load_font
from game.render.art.svg import Sprite, load_svg
from game.render.art.tints import darker, hex_of, lighter
from game.sim.bearings import CIRCLE

INK = "#1c140e"
GOLD: Colour = (246, 206, 104)
FRIEND: Colour = (244, 252, 226)
FOE: Colour = (255, 104, 84)
ALARM: Colour = (255, 158, 140)
HEALTH_COLOURS: tuple[Colour, ...] = ((232, 72, 52), (244, 190, 62), (122, 214, 92), (122, 214, 92))
WORK_COLOUR: Colour = (124, 196, 244)
MORALE_COLOUR: Colour = (120, 176, 255)
WAVERING_COLOUR: Colour = (226, 130, 240)
_PLATE = (28, 20, 14, 220)
BAR_STEPS = 20
HEADINGS = 32
RING_SQUASH = 0.66
PULSE_FRAMES = 10
SMALLEST_SIGN_ZOOM = 16
"""Signs shrink no further than this, so that they can be read from afar."""


def _stroked(shape: str, colour: Colour, width: float, opacity: float = 1) -> str:
    """An element's name and attributes, as a bright line with a dark edge."""
    style = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
    edge = f'<{shape} {style} stroke="{INK}" stroke-width="{width * 1.9}" opacity="{0.45 * opacity}"/>'
    return edge + f'<{shape} {style} stroke="{hex_of(colour)}" stroke-width="{width}" opacity="{opacity}"/>'


def ring(zoom: int, radius: float, colour: Colour, opacity: float, barbed: bool) -> Sprite:
    """Under a squad. An enemy's has barbs, so that its colour is not the only sign."""
    width, depth = max(1.7, 44 / zoom), radius * (RING_SQUASH if zoom > 8 else 1)
    oval = f'ellipse rx="{radius}" ry="{depth}"'
    markup = f'<{oval} fill="{hex_of(colour)}" opacity="{0.14 * opacity}"/>' + _stroked(oval, colour, width, opacity)
    if barbed:
        barbs = f'path d="M{radius} 0h6M{-radius} 0h-6M0 {depth}v5M0 {-depth}v-5"'
        markup += _stroked(barbs, colour, width, opacity)
    return drawn(markup, radius + 8 + width, zoom)


def bar(width: int, height: int, share: float, colour: Colour, team: Colour) -> Sprite:
    """Tipped with its owner's colour, and anchored at the middle of its foot."""
    picture = pygame.Surface((width + height + 3, height + 2), 0, 32)
    picture.fill(INK)
    picture.fill(team, (1, 1, height, height))
    picture.fill((70, 58, 50), (height + 2, 1, width, height))
    filled = math.ceil(width * share)
    picture.fill(darker(colour, 0.12), (height + 2, 1, filled, height))
    picture.fill(lighter(colour, 0.3), (height + 2, 1, filled, max(height // 3, 1)))
    return picture, (picture.width // 2, picture.height)


def health_colour(share: float) -> Colour:
    return HEALTH_COLOURS[min(int(share * 3.4), len(HEALTH_COLOURS) - 1)]


def plot(zoom: int, heading: int, colour: Colour, opacity: float, barbed: bool) -> Sprite:
    """The ground that a squad holds, pointed in front. An enemy's is dashed, so that colour is not the only sign."""
    zoom, outline = max(zoom, 7), 'path d="M-13-21H12V-6L19 0L12 6V21H-13Z"'
    edge = _stroked(outline + ' stroke-dasharray="5 5"' * barbed, colour, max(0.9, 40 / zoom), opacity)
    markup = f'<{outline} fill="{hex_of(colour)}" opacity="{0.16 * opacity}"/>{edge}'
    return drawn(f'<g transform="rotate({heading * 360 / HEADINGS})">{markup}</g>', 32, zoom)


def thrust(zoom: int, heading: int, colour: Colour) -> Sprite:
    """An arrow that comes from this heading, and ends on its anchor. Its bright edge parts it from the men."""
    shape = f'<path transform="rotate({heading * 360 / HEADINGS})" d="M-3 0L9-9V-4H20V4H9V9Z" stroke-linejoin="round"'
    edge = f'{shape} fill="none" stroke="{INK}" stroke-width="5"/>'
    return drawn(f'{edge}{shape} fill="{hex_of(lighter(colour, 0.1))}" stroke="#ffe94a" stroke-width="2.6"/>', 25, zoom)


def heading_of(bearing: np.ndarray) -> np.ndarray:
    """The nearest of `HEADINGS`."""
    return (bearing * HEADINGS + CIRCLE // 2) // CIRCLE % HEADINGS


def arrowhead(zoom: int, heading: int, colour: Colour) -> Sprite:
    shape = f'<path transform="rotate({heading * 360 / HEADINGS})" d="M10 0L-3-7.5L0 0L-3 7.5z" fill="{hex_of(colour)}"'
    return drawn(f'{shape} stroke="{INK}" stroke-width="1.4" stroke-linejoin="round"/>', 12, zoom)


def tag(text: str, size: int, colour: Colour, icon_name: str = "", opacity: float = 1) -> Sprite:
    """Words on a dark plate, so that they read over troops of any colour. Anchored at the middle of its foot."""
    letters, lead = load_font("bold", size).render(text, True, colour), (size + 2) * bool(icon_name)
    picture = pygame.Surface((lead + letters.width + size * 2 // 3, letters.height), pygame.SRCALPHA)
    pygame.draw.rect(picture, _PLATE, picture.get_rect(), border_radius=size // 3)
    picture.blit(letters, (size // 3 + lead, 0))
    if icon_name:
        picture.blit(
            load_svg(f"icons/{icon_name}", (size - 1,) * 2, colour), (size // 3, (letters.height - size) // 2 + 1)
        )
    picture.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return picture, (picture.width // 2, picture.height)


def icon_column(icons: list[tuple[str, Colour]], side: int) -> Sprite:
    """From the bottom up, and anchored at its bottom left."""
    picture = pygame.Surface((side, side * len(icons)), pygame.SRCALPHA)
    for place, (name, colour) in enumerate(reversed(icons)):
        cell = pygame.Rect(0, place * side, side, side)
        pygame.draw.rect(picture, _PLATE, cell, border_radius=side // 5)
        symbol = load_svg(f"icons/{name}", (side - 2,) * 2, colour)
        picture.blit(symbol, symbol.get_rect(center=cell.center))
    return picture, (0, picture.height)


def icon(name: str, side: int, colour: Colour) -> Sprite:
    """An interface icon on a dark disc."""
    picture, anchor = drawn(f'<circle r="15" fill="{INK}" opacity=".82" stroke="{hex_of(colour)}"/>', 16, side)
    symbol = load_svg(f"icons/{name}", (round(side * 0.68),) * 2, colour)
    picture.blit(symbol, symbol.get_rect(center=anchor))
    return picture, anchor


def progress_ring(zoom: int, share: float, colour: Colour) -> Sprite:
    turn = min(share, 0.999) * math.tau
    arc = f"M0-17A17 17 0 {int(turn > math.pi)} 1 {17 * math.sin(turn):.2f} {-17 * math.cos(turn):.2f}"
    markup = (
        f'<circle r="22" fill="{INK}" opacity=".85"/><circle r="17" fill="none" stroke="#5a4c40" stroke-width="6"/>'
        f'<path d="{arc}" fill="none" stroke="{hex_of(lighter(colour, 0.15))}" stroke-width="6"/>'
        '<path d="M-5 9V-9L8-4.5L-3.4 0V9z" fill="#f4ead0"/>'
    )
    return drawn(markup, 23, max(zoom, 20))


def flag(zoom: int, colour: Colour, frame: int) -> Sprite:
    wave = 3 * math.sin(frame / PULSE_FRAMES * math.tau)
    cloth = f"M1-38Q10 {wave - 39} 23 {-37 - wave / 2}L17-30L23 {-22 - wave / 2}Q10 {wave - 24} 1-23z"
    markup = (
        glow(2, 0, 11, "#10120a", 0.5, 0.45)
        + f'<g stroke="{INK}" stroke-linejoin="round"><path d="{cloth}" fill="{hex_of(colour)}"/>'
        f'<path d="M-1.2 0V-40h2.4V0z" fill="#d9b77c"/><circle cy="-41" r="2.4" fill="{hex_of(GOLD)}"/></g>'
    )
    return drawn(markup, 45, max(zoom, SMALLEST_SIGN_ZOOM))


def order_pulse(zoom: int, colour: Colour, frame: int) -> Sprite:
    """Four arrowheads closing on a spot."""
    age = frame / PULSE_FRAMES
    gap, opacity = 7 + 20 * (1 - age) ** 2, min(2.4 * (1 - age), 1)
    head = _stroked(f'path d="M{gap + 7}-6L{gap} 0L{gap + 7} 6"', colour, 3, opacity)
    heads = "".join(f'<g transform="rotate({turn})">{head}</g>' for turn in (45, 135, 225, 315))
    circle = _stroked(f'circle r="{6 + 20 * age}"', colour, 1.6, 1 - age)
    return drawn(f'<g transform="scale(1 .72)">{circle}{heads}</g>', 40, min(max(zoom, 28), 44) * 1.3)


def beacon(zoom: int, frame: int) -> Sprite:
    """A gold pointer bobbing over a spreading ring."""
    age = frame / (3 * PULSE_FRAMES)
    tip = -48 - 4 * math.sin(age * math.tau)
    spread = _stroked(f'ellipse rx="{12 + 30 * age}" ry="{8 + 20 * age}"', GOLD, 2, 1 - age)
    pointer = (
        f'<g transform="translate(0 {tip})" stroke-linejoin="round"><path d="M0 0L-11-20L0-30L11-20z" '
        f'fill="{hex_of(GOLD)}" stroke="{INK}" stroke-width="1.8"/>'
        '<path d="M0-2L-9.6-19.8L0-28.6z" fill="#fff2c4"/></g>'
    )
    return drawn(spread + pointer, 86, min(max(zoom, 24), 40))


def dot(zoom: int, colour: Colour) -> Sprite:
    disc = f'<circle r="2.6" fill="{hex_of(colour)}" stroke="{INK}" stroke-opacity=".5" stroke-width="1"/>'
    return drawn(disc, 4, min(max(zoom, 22), 36))


def bracket(zoom: int, colour: Colour, corner: int) -> Sprite:
    """One corner of a frame, numbered clockwise from the top left."""
    shape = _stroked(f'path transform="rotate({corner * 90})" d="M0 18V0H18"', colour, 2.6)
    return drawn(shape, 23, max(zoom, SMALLEST_SIGN_ZOOM))
