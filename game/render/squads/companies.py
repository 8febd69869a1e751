"""From afar, squads of one type that stand together share a banner, which is set where it hides nothing."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from game.render.layers.frame import Frame
from game.render.layers.motion import TURNS
from game.terrain.grid import TILE

CELL = 13
"""In pixels."""
MOST_BANNERS = 48
_TOUCHING = np.zeros((3, 3, 3), bool)
_TOUCHING[1] = True
_RINGS = np.array([20, 29, 40, 54, 72, 96])
_SPOTS = (_RINGS[:, None] * np.exp(1j * np.pi * np.arange(16) / 8)).ravel()
"""Where a banner may go, from its company's middle."""
_COST = (abs(_SPOTS) / 22) ** 1.5 - (_SPOTS / abs(_SPOTS)).real * 1.3
"""Near, and behind, is best."""
HIDING, CROWDING = 2, 50


class Companies(NamedTuple):
    """Each of `ids` has its `company`. `offset` leads from a company's middle to its banner, in pixels."""

    ids: np.ndarray
    company: np.ndarray
    offset: np.ndarray


def form_companies(frame: Frame, rows: np.ndarray) -> Companies:
    troops, scale = frame.view.troops, frame.zoom / TILE / frame.camera.sign_scale
    place = (troops.x[rows] + 1j * troops.z[rows]) * scale
    reach = 3 * CELL
    x, y = ((part // reach).astype(int) for part in (place.real, place.imag))
    x, y = x - x.min(), y - y.min()
    sort = (troops.owner[rows] * len(frame.view.rules.troops) + troops.kind[rows]) * 2 + troops.running[rows]
    layer = np.unique(sort, return_inverse=True)[1]
    held = np.zeros((layer.max() + 1, y.max() + 1, x.max() + 1), bool)
    held[layer, y, x] = True
    company = ndimage.label(held, _TOUCHING)[0][layer, y, x] - 1
    weight = np.bincount(company, frame.view.stats.strength[troops.kind[rows]])
    weight[company[frame.view.stats.commander[troops.kind[rows]]]] = np.inf
    # Numbered afresh, the strongest first, since those get the best places.
    company = (-weight).argsort(kind="stable").argsort(kind="stable")[company]
    kept = company < MOST_BANNERS
    offset = _offsets(place, place[kept], TURNS[troops.facing[rows[kept]]], company[kept])
    return Companies(troops.id[rows[kept]], company[kept], offset * frame.camera.sign_scale)


def middles(company: np.ndarray, place: np.ndarray) -> np.ndarray:
    return (np.bincount(company, place.real) + 1j * np.bincount(company, place.imag)) / np.bincount(company)


def _offsets(everyone: np.ndarray, place: np.ndarray, turn: np.ndarray, company: np.ndarray) -> np.ndarray:
    margin = (_RINGS[-1] + 4 * CELL) * (1 + 1j)
    corner = everyone.real.min() + 1j * everyone.imag.min() - margin
    far = everyone.real.max() + 1j * everyone.imag.max() + margin - corner

    def cells(spots: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        spots = (spots - corner) / CELL
        return spots.imag.astype(int), spots.real.astype(int)

    taken = np.zeros((int(far.imag / CELL) + 1, int(far.real / CELL) + 1))
    taken[cells(everyone)] = HIDING
    taken = ndimage.uniform_filter(taken, 3) * 9
    choices = -np.exp(1j * np.angle(middles(company, turn)))[:, None] * _SPOTS
    down, across = cells(middles(company, place)[:, None] + choices)
    offsets = np.empty(len(choices), complex)
    for each, (y, x) in enumerate(zip(down, across, strict=True)):
        best = (taken[y, x] + _COST).argmin()
        taken[y[best] - 2 : y[best] + 3, x[best] - 2 : x[best] + 3] += CROWDING
        offsets[each] = choices[each, best]
    return offsets
