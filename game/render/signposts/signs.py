"""A landmark's sign. Each kind has a shape of its own, so that colour never carries the meaning alone."""

from functools import lru_cache

import pygame

from game.content.colours import Colour
from game.playtest.landmarks import Landmark, LandmarkKind
from game.render.art.fonts import load_font
from game.render.art.svg import render_svg

INK, LIGHT, _GOLD = "#140f0c", "#f0e5cd", "#f2c864"
_FORT = "M-8 8.4V-8.4H-4.4V-5.6H-1.8V-8.4H1.8V-5.6H4.4V-8.4H8V8.4Z"
_OUTLINES: dict[LandmarkKind, str] = {
    "own": "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0Z",
    "ally": "M-7.6 0a7.6 7.6 0 1 0 15.2 0a7.6 7.6 0 1 0-15.2 0Z",
    "camp": _FORT,
    "army": "M-7.2-8H7.2V1Q7.2 5.6 0 8.6Q-7.2 5.6-7.2 1Z",
    "entry": "M8.4 0 -0.4 7.6V3.2H-7.8V-3.2H-0.4V-7.6Z",
    "spawn": "M-8.8 0-4.6-7.6H4.6L8.8 0 4.6 7.6H-4.6Z",
    "region": "M-5.6-5.6H5.6V5.6H-5.6Z",
    "help": "M-2.8-8H2.8V-2.8H8V2.8H2.8V8H-2.8V2.8H-8V-2.8H-2.8Z",
    "zone": "M-6.6-1.4a6.6 6.6 0 1 1 13.2 0Q6.6 2.8 3.8 3.8V7.6H-3.8V3.8Q-6.6 2.8-6.6-1.4Z",
    "objective": "M0-8.4 8.4 0 0 8.4-8.4 0Z",
    "free": "M-5.6 6V-6H-3V-4H-1.2V-6H1.2V-4H3V-6H5.6V6Z",
    "mine": "M-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0-7.6 0Z",
}
_STAMP_SIZES = {1: 0.54, 2: 0.44, 3: 0.36}
_RIMS: dict[LandmarkKind, str] = {"own": _GOLD, "objective": _GOLD, "zone": "none", "free": "none", "region": "none"}
_EMBLEMS: dict[LandmarkKind, str] = {
    "own": f'<circle r="7.5" fill="none" stroke="{_GOLD}" stroke-width="2.4"/>',
    "zone": f'<circle cx="-2.8" cy="-0.8" r="2" fill="{INK}"/><circle cx="2.8" cy="-0.8" r="2" fill="{INK}"/>'
    f'<path d="M-1.3 4.6V8M1.3 4.6V8" stroke="{INK}" stroke-width="1"/>',
    "objective": f'<path d="{_OUTLINES["objective"]}" fill="{_GOLD}"/>'
    f'<path d="M0-4.4V1M0 3.9v0.1" stroke="{INK}" stroke-width="2.4" stroke-linecap="round"/>',
    "free": f'<path d="M-1.8 6V2a1.8 1.8 0 0 1 3.6 0V6Z" fill="{INK}"/>',
}


def sign_of(landmark: Landmark, side: int, heading: int = 0) -> pygame.Surface:
    """An entry's arrow points to `heading`, in degrees clockwise from the east."""
    return _sign(landmark.kind, landmark.colour, landmark.stamp, side, heading if landmark.kind == "entry" else 0)


@lru_cache(128)
def _sign(kind: LandmarkKind, colour: Colour, stamp: str, side: int, heading: int) -> pygame.Surface:
    outline = f'<path d="{_OUTLINES[kind]}" stroke-linejoin="round"'
    sign = render_svg(
        f'<svg viewBox="-10 -10 20 20"><g transform="rotate({heading})">{outline} stroke="{INK}" stroke-width="3"/>'
        f'{outline} fill="#ff00ff" stroke="{_RIMS.get(kind, LIGHT)}" stroke-width="1.2"/>'
        f"{_EMBLEMS.get(kind, '')}</g></svg>",
        (side, side),
        colour,
    )
    if stamp:
        font = load_font("bold", max(round(side * _STAMP_SIZES[min(len(stamp), 3)]), 1))
        number = font.render(stamp, True, INK if pygame.Color(colour).grayscale().r > 150 else "white")
        number = number.subsurface(number.get_bounding_rect())
        sign.blit(number, number.get_rect(center=(side / 2, side * (0.58 if kind == "camp" else 0.5))))
    return sign
