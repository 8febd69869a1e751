"""Arrows at the edge of the field, to places that are out of the window or behind a panel."""

import pygame

from game.content.colours import Colour
from game.render.camera import Camera
from game.ui import theme
from game.ui.widgets import Box, Ui

RADIUS = 15
_CLEARANCE = 10


def hidden_at(ui: Ui, camera: Camera, place: tuple[int, int]) -> bool:
    spot = pygame.Rect(camera.to_screen(float(place[0]), float(place[1])), (2, 2))
    return not ui.surface.get_rect().colliderect(spot) or spot.collidelist(ui.cover) >= 0


def point_to(ui: Ui, field: Box, camera: Camera, place: tuple[int, int], colour: Colour, radius: float = RADIUS) -> Box:
    """Draws a disc with a point towards the place, and returns the disc's box."""
    area, size = ui.pixels(field), radius * ui.scale
    rail, middle = area.inflate(-4 * size, -4 * size), pygame.Vector2(area.center)
    way = pygame.Vector2(camera.to_screen(float(place[0]), float(place[1]))) - middle or pygame.Vector2(0, -1)
    spot = middle + way / max(abs(way.x) / max(rail.width / 2, 1), abs(way.y) / max(rail.height / 2, 1), 1)
    way.normalize_ip()
    # It slides inwards until no panel covers it.
    room = pygame.Rect((0, 0), [2 * (size + _CLEARANCE * ui.scale)] * 2)
    for _ in ui.cover:
        room.center = round(spot.x), round(spot.y)
        if (panel := room.collidelist(ui.cover)) < 0:
            break
        crossing = ui.cover[panel].inflate(room.width + 2, room.height + 2).clipline(middle, spot)
        spot = pygame.Vector2(crossing[0]) if crossing else spot
    points = [spot + way * 1.8 * size, *(spot + way.rotate(turn) * size for turn in (-48, 48))]
    pygame.draw.polygon(ui.surface, colour, points)
    pygame.draw.aalines(ui.surface, theme.INK, True, points)
    disc = Box(spot.x / ui.scale - radius, spot.y / ui.scale - radius, 2 * radius, 2 * radius)
    ui.shape(disc, theme.tinted(colour, 99)._replace(border_width=2))
    return disc
