"""A squad's banner, and the block that stands for it on the map. Drawings have 32 units to the banner's width."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.content.colours import Colour
from game.render.art.effect_art import drawn
from game.render.art.fonts import load_font
from game.render.art.formations import Arm
from game.render.art.sign_art import GOLD, HEADINGS, INK, MORALE_COLOUR, WAVERING_COLOUR, health_colour
from game.render.art.svg import Sprite, load_svg
from game.render.art.tints import darker, hex_of, lighter

STRENGTH_STEPS, MORALE_STEPS, BLOCK_STEPS = 10, 8, 4
FIRM, WAVERING, RUNNING = range(3)
WHITE: Colour = (252, 250, 240)
CLOTHS = {
    "roman": "M-15-15H15V15H-15Z",
    "punic": "M-15 15V-2A15 14 0 0 1 15-2V15Z",
    "undead": "M-15 15V-16L-8-11L0-16L8-11L15-16V15Z",
}
"""By nation, so that shape tells sides apart as well as colour."""


class Device(NamedTuple):
    """What a banner shows that seldom changes. An enemy's has a black rim, and a friend's a pale one."""

    symbol: str
    nation: str
    colour: Colour
    foe: bool


def banner(width: int, device: Device, strength: int, morale: int, nerve: int, rank: int, chosen: bool) -> Sprite:
    """A cloth over bars of strength and morale, anchored at the middle of its foot. A rank of -1 is an elite's."""
    thick, rim = max(width // 7, 2), 2
    crest = _crest(width, rank) if rank else None
    top = rim + (crest.height - 2 if crest else 0)
    picture = pygame.Surface((width + 2 * rim, top + width + 2 * thick + 2 + rim), pygame.SRCALPHA)
    if chosen:
        pygame.draw.rect(picture, GOLD, (0, top - rim, picture.width, picture.height - top + rim), border_radius=3)
    picture.blit(_cloth(width, device, nerve == RUNNING), (rim, top))
    bars = pygame.Rect(rim, top + width - 1, width, 2 * thick + 3)
    picture.fill(INK, bars)
    share = strength / STRENGTH_STEPS
    filled = (share, health_colour(share)), (morale / MORALE_STEPS, WAVERING_COLOUR if nerve else MORALE_COLOUR)
    for row, (part, colour) in enumerate(filled):
        bar = pygame.Rect(bars.x + 1, bars.y + 1 + row * (thick + 1), width - 2, thick)
        picture.fill((72, 62, 54), bar)
        picture.fill(colour, (bar.x, bar.y, math.ceil(bar.width * part), thick))
    if crest:
        picture.blit(crest, crest.get_rect(midtop=(picture.width // 2, 0)))
    return picture, (picture.width // 2, picture.height - rim)


def with_count(sprite: Sprite, count: int, size: int) -> Sprite:
    """A banner that stands for several squads, anchored at its middle."""
    flag, figures = sprite[0], _font(size).render(str(count), True, WHITE)
    picture = pygame.Surface((flag.width + figures.width + 3, flag.height), pygame.SRCALPHA)
    plate = pygame.Rect(flag.width - 6, 0, figures.width + 9, size + 2)
    plate.bottom = flag.height - 2
    pygame.draw.rect(picture, INK, plate, border_radius=4)
    picture.blit(flag)
    picture.blit(figures, figures.get_rect(midright=(plate.right - 3, plate.centery)))
    return picture, picture.get_rect().center


def caption(text: str, size: int, device: Device) -> pygame.Surface:
    """Words beside a small copy of a squad's cloth, so that it is plain whom they are about."""
    letters, side = _font(size).render(text, True, WHITE), size + 2
    picture = pygame.Surface((side + letters.width + 14, side + 8), pygame.SRCALPHA)
    plate = picture.get_rect()
    pygame.draw.rect(picture, INK, plate, border_radius=size // 3)
    pygame.draw.rect(picture, lighter(device.colour, 0.22), plate, 2, border_radius=size // 3)
    picture.blit(_cloth(side, device, False), (4, 4))
    picture.blit(letters, letters.get_rect(midleft=(side + 8, plate.centery)))
    return picture


def pole(height: int) -> Sprite:
    picture = pygame.Surface((2, height), pygame.SRCALPHA)
    picture.fill((58, 40, 24))
    picture.fill((190, 156, 104), (0, 0, 1, height))
    return picture, (1, height)


def block(zoom: int, arm: Arm, device: Device, heading: int, strength: int, nerve: int) -> Sprite:
    """As on a military map. It faces its heavy edge, empties as it is hurt, and breaks into dots when it runs."""
    scale, colour = max(zoom, 5), hex_of(lighter(device.colour, 0.08))
    line = 32 / scale
    rim = f'stroke="{INK}" stroke-width="{line}" stroke-linejoin="round"'
    if nerve == RUNNING:
        spots = ((10, -14), (-12, -4), (4, 14))
        body = "".join(
            f'<circle cx="{x}" cy="{y}" r="7" fill="#fff" stroke="{colour}" stroke-width="{line}"/>' for x, y in spots
        )
    else:
        outline, front = _BLOCKS[arm]
        full = strength / BLOCK_STEPS
        body = f'<path d="{outline}" fill="{hex_of(darker(device.colour, 0.62))}" {rim}/>'
        body += f'<path d="{outline}" fill="{colour}" transform="scale({0.55 + 0.4 * full} {0.1 + 0.85 * full})"/>'
        edge = hex_of(WAVERING_COLOUR) if nerve else INK if device.foe else hex_of(WHITE)
        body += f'<path d="{front}" fill="none" stroke="{edge}" stroke-width="{max(line * 1.2, 3.4)}"/>'
    return drawn(f'<g transform="rotate({heading * 360 / HEADINGS})">{body}</g>', 32, scale)


_STAR = "M0-25L7-9L24-8L11 4L15 21L0 12L-15 21L-11 4L-24-8L-7-9Z"
_BLOCKS: dict[Arm, tuple[str, str]] = {
    "swords": ("M-10-19H10V19H-10Z", "M9-19V19"),
    "spears": ("M-10-19H8V19H-10Z", "M7-19V19M7-14H22M7 0H22M7 14H22"),
    "missiles": ("M-8-18Q22 0-8 18Z", "M-7-18Q22 0-7 18"),
    "horse": ("M-14-19L20 0L-14 19L-8 0Z", "M2-10L19 0L2 10"),
    "engine": ("M-12-11H8V11H-12Z", "M-2 0H24"),
    "beast": ("M-19 0A19 15 0 1 1-19 .1Z", "M12-8H26M12 8H26"),
    "commander": (_STAR, _STAR),
    "follower": ("M-9 0A9 9 0 1 1-9 .1Z", "M0 0"),
}
"""Each arm's outline and its front, facing east with 32 units to a tile."""


@lru_cache(maxsize=256)
def _cloth(width: int, device: Device, white: bool) -> pygame.Surface:
    field, charge = (WHITE, darker(device.colour, 0.2)) if white else (device.colour, WHITE)
    if not white and sum(part * weight for part, weight in zip(field, (0.3, 0.6, 0.1), strict=True)) > 165:
        charge = darker(field, 0.85)
    shape, line = f'<path d="{CLOTHS[device.nation]}"', 32 / width
    markup = f'{shape} fill="{hex_of(field)}" stroke="{INK}" stroke-width="{2 * line}"/>'
    if not device.foe:
        markup += (
            f'{shape} fill="none" stroke="{hex_of(WHITE)}" stroke-width="{line}" transform="scale({1 - line / 24})"/>'
        )
    cloth, (x, y) = drawn(markup, 18, width)
    picture = pygame.Surface((width, width), pygame.SRCALPHA)
    picture.blit(cloth, (width // 2 - x, width // 2 - y))
    side = width - 2 * max(width // 7, 2)
    symbol = load_svg(f"symbols/{device.symbol}", (side, side), charge)
    picture.blit(symbol, symbol.get_rect(center=(width // 2, width // 2 + (device.nation != "roman"))))
    return picture


@lru_cache(maxsize=32)
def _crest(width: int, rank: int) -> pygame.Surface:
    """A pip for each rank, or a gold crown for an elite."""
    pips = "".join(f"M{(pip - (rank - 1) / 2) * 11} -6l5.5 6l-5.5 6l-5.5-6z" for pip in range(rank))
    outline, colour = (pips, WHITE) if rank > 0 else ("M-12 6L-14-6L-6 0L0-8L6 0L14-6L12 6Z", GOLD)
    return drawn(f'<path d="{outline}" fill="{hex_of(colour)}" stroke="{INK}" stroke-width="2"/>', 20, width)[0]


@lru_cache(maxsize=8)
def _font(size: int) -> pygame.Font:
    return load_font("bold", size)
