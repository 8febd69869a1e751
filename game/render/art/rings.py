"""Draws a circle's outline at a cost that depends on the surface, and not on the radius."""

import math

import numpy as np
import pygame

from game.content.colours import Colour

_ARC_POINTS = 48


def draw_ring(surface: pygame.Surface, colour: Colour, centre: tuple[float, float], radius: float, width: int) -> None:
    reach = math.hypot(*surface.size) / 2 + width
    to_x, to_y = surface.width / 2 - centre[0], surface.height / 2 - centre[1]
    if abs(math.hypot(to_x, to_y) - radius) > reach:
        return
    if radius <= 3 * reach:
        pygame.draw.circle(surface, colour, centre, radius, width)
        return
    # Only a short arc can be in view.
    turns = math.atan2(to_y, to_x) + np.linspace(-1, 1, _ARC_POINTS) * math.asin(reach / (radius - reach))
    points = np.column_stack([np.cos(turns), np.sin(turns)]) * radius + centre
    pygame.draw.lines(surface, colour, False, points.tolist(), width)
