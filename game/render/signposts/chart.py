"""Lays landmarks over a map's picture, none covering another."""

from collections import Counter
from collections.abc import Sequence
from math import atan2, degrees, dist, sqrt
from typing import NamedTuple

import pygame

from game.playtest.landmarks import Landmark
from game.render.signposts.signs import INK, LIGHT, sign_of
from game.render.signposts.spacing import spaced

MOST_OF_A_KIND = 60
_MOST_COVERED = 0.12
"""Of the picture. Beyond it the signs shrink."""
_SMALLEST_SIGN = 8
_APART = 1.2
"""Of a sign's side, since the corners of a square one reach beyond its disc."""


class Chart(NamedTuple):
    picture: pygame.Surface
    signs: list[tuple[Landmark, pygame.Rect]]


def charted(ground: pygame.Surface, tiles: tuple[int, int], landmarks: Sequence[Landmark], side: int) -> Chart:
    """`ground` shows the whole of a map of so many tiles. A sign that had to move has a line back to its place."""
    picture, shown = ground.copy(), _shown(landmarks)
    side = max(
        min(side, int(sqrt(_MOST_COVERED * picture.width * picture.height / max(len(shown), 1)))), _SMALLEST_SIGN
    )
    scale = picture.width / tiles[0], picture.height / tiles[1]
    places = [(_within(mark.x, tiles[0]) * scale[0], _within(mark.z, tiles[1]) * scale[1]) for mark in shown]
    centres = spaced(tuple((*place, side * _APART) for place in places), picture.size)
    middle = picture.get_rect().center
    home = next((place for mark, place in zip(shown, places, strict=True) if mark.kind == "own"), middle)
    areas = pygame.Surface(picture.size, pygame.SRCALPHA)
    for mark, place in zip(shown, places, strict=True):
        _outline(areas, mark, place, scale[0], max(side // 16, 1))
    picture.blit(areas)
    for place, centre in zip(places, centres, strict=True):
        if dist(place, centre) > side * _APART / 2 + 1:
            pygame.draw.line(picture, INK, place, centre, 3)
            pygame.draw.aaline(picture, LIGHT, place, centre)
            pygame.draw.aacircle(picture, INK, place, 3)
            pygame.draw.aacircle(picture, LIGHT, place, 1.8)
    signs = []
    for mark, place, centre in zip(shown, places, centres, strict=True):
        sign = sign_of(mark, side, round(degrees(atan2(home[1] - place[1], home[0] - place[0])) / 15) * 15)
        signs.append((mark, picture.blit(sign, sign.get_rect(center=(round(centre[0]), round(centre[1]))))))
    return Chart(picture, signs)


def _outline(areas: pygame.Surface, mark: Landmark, place: tuple[float, float], scale: float, line: int) -> None:
    if mark.size:
        edges = pygame.FRect(0, 0, mark.size[0] * scale, mark.size[1] * scale).move_to(center=place)
        pygame.draw.rect(areas, mark.colour, edges.clip(areas.get_rect().inflate(4 * line, 4 * line)), line)
    if radius := min(mark.radius * scale, sum(areas.size)):
        if mark.kind == "zone":
            pygame.draw.circle(areas, (12, 40, 32, 110), place, radius)
        pygame.draw.aacircle(areas, mark.colour, place, radius, line)


def legend_of(landmarks: Sequence[Landmark]) -> list[tuple[Landmark, str]]:
    """One of each sort, with its words. They say so where there are too many to show."""
    every, shown = Counter(mark.label for mark in landmarks), Counter(mark.label for mark in _shown(landmarks))
    firsts = {mark.label: mark for mark in reversed(landmarks)}
    return [
        (firsts[label], label + f" ({shown[label]} of {every[label]} shown)" * (shown[label] < every[label]))
        for label in every
    ]


def _shown(landmarks: Sequence[Landmark]) -> list[Landmark]:
    shown, counts = [], Counter[str]()
    for mark in landmarks:
        counts[mark.kind] += 1
        if counts[mark.kind] <= MOST_OF_A_KIND or not counts[mark.label]:
            shown.append(mark)
        counts[mark.label] += 1
    return shown


def _within(tile: float, length: int) -> float:
    return min(max(tile + 0.5, 0), length)
