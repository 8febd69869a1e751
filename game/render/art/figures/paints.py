"""What figures are made of, and the colour of each material under each strength of light."""

from enum import IntEnum, auto
from functools import cache, lru_cache

import numpy as np

from game.content.colours import Colour
from game.render.art.tints import darker, lighter

LEVELS = 256
"""Shades of each paint. Light uses the middle quarter, which leaves room for folds and shadows either side."""
GRAZING_LEVEL = 128
LIGHT_SPAN = 32
TINTED_BELOW = 26
"""Further out than this zoom a man is a few pixels, so all of him leans towards the team's colour."""


class Paint(IntEnum):
    CLEAR = 0
    EDGE = auto()
    CORD = auto()
    TEAM = auto()
    TEAM_DARK = auto()
    TEAM_GLOW = auto()
    SKIN = auto()
    HAIR = auto()
    BLACK = auto()
    LINEN = auto()
    WHITE = auto()
    WOOL = auto()
    LEATHER = auto()
    WOOD = auto()
    DARK_WOOD = auto()
    ASH = auto()
    STRAW = auto()
    CLAY = auto()
    LEAF = auto()
    STONE = auto()
    EARTH = auto()
    BONE = auto()
    SHROUD = auto()
    RUST = auto()
    MAIL = auto()
    IRON = auto()
    BRONZE = auto()
    GOLD = auto()
    BAY = auto()
    DUN = auto()
    GREY = auto()
    DAPPLE = auto()
    HIDE = auto()


INK: Colour = (28, 22, 18)
SKINS: dict[str, Colour] = {"roman": (226, 180, 138), "punic": (184, 126, 84), "undead": (160, 174, 154)}
_MATT = {
    Paint.CORD: (226, 216, 188), Paint.HAIR: (66, 44, 30), Paint.BLACK: (44, 40, 44), Paint.LINEN: (226, 214, 184),
    Paint.WHITE: (240, 236, 224), Paint.WOOL: (168, 146, 112), Paint.LEATHER: (122, 78, 46),
    Paint.WOOD: (164, 116, 66), Paint.DARK_WOOD: (104, 72, 44), Paint.ASH: (204, 164, 106),
    Paint.STRAW: (226, 194, 112), Paint.CLAY: (198, 110, 62), Paint.LEAF: (92, 168, 72), Paint.STONE: (160, 158, 152),
    Paint.EARTH: (92, 70, 52), Paint.BONE: (236, 230, 208), Paint.SHROUD: (66, 60, 84), Paint.RUST: (146, 120, 102),
    Paint.MAIL: (164, 172, 182), Paint.BAY: (142, 82, 44), Paint.DUN: (202, 164, 104), Paint.GREY: (218, 216, 210),
    Paint.DAPPLE: (122, 118, 118), Paint.HIDE: (136, 132, 130),
}  # fmt: skip
_METALS = {Paint.IRON: (176, 186, 198), Paint.BRONZE: (212, 168, 78), Paint.GOLD: (238, 188, 66)}
GRAINS = {
    Paint.MAIL: 13, Paint.DAPPLE: 9, Paint.HIDE: 5, Paint.EARTH: 14, Paint.RUST: 12, Paint.STONE: 8, Paint.WOOD: 5,
    Paint.STRAW: 7, Paint.WOOL: 5, Paint.LEAF: 12,
}  # fmt: skip
"""How many shades the rough materials vary by, from point to point."""

# Each stop is how squarely the light falls, the share of the colour that shows, and the glint added to it.
_MATT_STOPS = (-1.4, 0.3, 0), (-0.3, 0.54, 0), (0.2, 0.85, 0), (0.6, 1.05, 0), (1.0, 1.16, 14), (1.5, 1.2, 34)
_METAL_STOPS = (-1.4, 0.28, 0), (-0.3, 0.5, 0), (0.3, 0.76, 0), (0.7, 1.06, 0), (0.97, 1.15, 70), (1.5, 1.2, 100)
_GLOW_STOPS = (-1.0, 0.95, 0), (1.0, 1.1, 40)


@lru_cache(maxsize=64)
def palette(team: Colour, nation: str, zoom: float) -> np.ndarray:
    """One packed BGRA pixel for each `paint * LEVELS + level`."""
    table = _fixed_shades().copy()
    table[Paint.EDGE, :, 3] = min(240, round(60 + zoom * 5))
    table[Paint.TEAM, :, :3] = _shades(team, _MATT_STOPS)
    table[Paint.TEAM_DARK, :, :3] = _shades(darker(team, 0.45), _MATT_STOPS)
    table[Paint.TEAM_GLOW, :, :3] = _shades(lighter(team, 0.2), _GLOW_STOPS)
    table[Paint.SKIN, :, :3] = _shades(SKINS[nation], _MATT_STOPS)
    if zoom < TINTED_BELOW:
        things, share = table[Paint.CORD :, :, :3], min(0.45, 1 - zoom / TINTED_BELOW) * 0.8
        things[:] = things * (1 - share) + table[Paint.TEAM, :, :3] * share
    return table.view(np.uint32).ravel()


@cache
def _fixed_shades() -> np.ndarray:
    table = np.full((len(Paint), LEVELS, 4), 255, np.uint8)
    table[Paint.CLEAR] = table[Paint.EDGE] = (*INK[::-1], 0)
    for colours, stops in ((_MATT, _MATT_STOPS), (_METALS, _METAL_STOPS)):
        for paint, colour in colours.items():
            table[paint, :, :3] = _shades(colour, stops)
    return table


def _shades(colour: Colour, stops: tuple[tuple[float, float, int], ...]) -> np.ndarray:
    shares, glints = _curve(stops)
    return np.minimum(shares * colour[::-1] + glints, 255)


@cache
def _curve(stops: tuple[tuple[float, float, int], ...]) -> tuple[np.ndarray, np.ndarray]:
    light = (np.arange(LEVELS) - GRAZING_LEVEL) / LIGHT_SPAN
    at, shares, glints = zip(*stops, strict=True)
    sky = np.outer(np.clip(0.3 - light, 0, 1), (12, 3, 0))  # Shade is lit by the sky, so it is a little blue.
    return np.interp(light, at, shares)[:, None], np.interp(light, at, glints)[:, None] * (0.85, 0.95, 1) + sky
