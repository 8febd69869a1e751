"""What the playtest overlay draws on the field: walkability, zones, wave entries and extras."""

from itertools import islice

import numpy as np
import pygame

from game.content.colours import UNDEAD_COLOUR, Colour
from game.forces.arrivals import zone_circle
from game.match import Match
from game.mission.state import WAITING
from game.phrases import name_from_id
from game.render.art.rings import draw_ring
from game.render.camera import Camera
from game.terrain.footprints import Footprint
from game.terrain.grid import FOREST, GATEPOST, OPEN, PASSAGE, TILE
from game.ui import theme
from game.ui.parts.labels import force_name
from game.ui.widgets import Box, Ui

EXTRA: Colour = (255, 120, 226)
LEGEND = (("Blocked", (232, 58, 48)), ("Light troops", (250, 214, 70)), ("Gate", (80, 170, 255)))
_MOST_MARKS = 400
MOST_TAGS = 100
_GRID_LINES_FROM_ZOOM = 16


def _tints() -> np.ndarray:
    blocked, light_only, gate = ((*colour, 105) for _, colour in LEGEND)
    tints = np.full((256, 4), blocked, np.uint8)
    tints[OPEN], tints[FOREST], tints[PASSAGE:GATEPOST] = 0, light_only, gate
    return tints


def draw_walkability(surface: pygame.Surface, camera: Camera, match: Match) -> None:
    view, zoom = match.view(None), camera.zoom
    left, top, right, bottom = (int(edge // TILE) for edge in camera.bounds())
    left, top, right, bottom = (
        max(left, 0),
        max(top, 0),
        min(right + 1, view.ground.width),
        min(bottom + 1, view.ground.height),
    )
    size = right - left, bottom - top
    tiles = pygame.image.frombytes(
        _tints()[view.ways.codes(Footprint(left, top, right, bottom))].tobytes(), size, "RGBA"
    )
    picture = pygame.transform.scale(tiles.convert_alpha(), (size[0] * zoom, size[1] * zoom))
    if zoom >= _GRID_LINES_FROM_ZOOM:
        for x in range(0, picture.width, zoom):
            picture.fill((0, 0, 0, 46), (x, 0, 1, picture.height))
        for y in range(0, picture.height, zoom):
            picture.fill((0, 0, 0, 46), (0, y, picture.width, 1))
    surface.blit(picture, camera.to_screen(float(left * TILE), float(top * TILE)))


def draw_zones(ui: Ui, camera: Camera, match: Match) -> None:
    for zone, state in zip(match.scenario.map.undead_zones, match.script.state.zones, strict=True):
        circle = zone_circle(zone)
        (x, y), radius = camera.to_screen(float(circle.x), float(circle.z)), circle.radius * camera.zoom / TILE
        draw_ring(ui.surface, UNDEAD_COLOUR, (x, y), radius, 2)
        words = f"{name_from_id(zone.id)}: {state.status}, {state.risen} of {len(state.forces)} risen"
        if tag_in_sight(ui, x, y - radius):
            draw_tag(ui, x, y - radius, words, UNDEAD_COLOUR)
    entries: dict[tuple[int, int], int] = {}
    for wave in match.script.state.waves:
        for entry in wave.entries if wave.status == WAITING else ():
            entries.setdefault(entry, wave.force)
    places = ((camera.to_screen(float(east), float(south)), force) for (east, south), force in entries.items())
    for place, force in islice((pair for pair in places if tag_in_sight(ui, *pair[0])), MOST_TAGS):
        draw_tag(ui, *place, f"{force_name(match, match.ledger[force])} enters here", theme.BAD)


def draw_extras(
    surface: pygame.Surface, camera: Camera, match: Match, places: tuple[np.ndarray, np.ndarray] | None = None
) -> None:
    """A plus over each extra, and a line from a copy to a ring on the troop that it was copied from.

    `places` are where the troops are shown, if not where they stand.
    """
    view, troops = match.view(None), match.view(None).troops
    x, y = camera.to_screen(*(places or (troops.x, troops.z)))
    shown = (x > 0) & (x < surface.width) & (y > 0) & (y < surface.height)
    size, lift = max(camera.zoom * 0.22, 4), camera.zoom * 0.3
    for row in np.flatnonzero(shown & (troops.extra > 0))[:_MOST_MARKS].tolist():
        mark = pygame.Vector2(x[row], y[row] - lift)
        if (source := view.row_of(int(troops.copied_from[row]))) >= 0:
            draw_source(surface, mark, pygame.Vector2(x[source], y[source] - lift), size)
        draw_plus(surface, mark, size)


def draw_source(surface: pygame.Surface, mark: pygame.Vector2, origin: pygame.Vector2, size: float) -> None:
    pygame.draw.aaline(surface, EXTRA, mark, origin, 2)
    pygame.draw.aacircle(surface, theme.INK, origin, size)
    pygame.draw.aacircle(surface, EXTRA, origin, size, 2)


def draw_plus(surface: pygame.Surface, mark: pygame.Vector2, size: float) -> None:
    pygame.draw.aacircle(surface, theme.INK, mark, size + 2)
    pygame.draw.aacircle(surface, EXTRA, mark, size + 1)
    for arm in ((size * 0.7, 0), (0, size * 0.7)):
        pygame.draw.line(surface, theme.INK, mark - arm, mark + arm, 2)


def tag_in_sight(ui: Ui, x: float, y: float) -> bool:
    """Whether a tag here could reach the window."""
    return -ui.surface.width < x < 2 * ui.surface.width and -20 * ui.scale < y < ui.surface.height + 20 * ui.scale


def draw_tag(ui: Ui, x: float, y: float, words: str, colour: Colour) -> None:
    box = Box(x / ui.scale, y / ui.scale, 0, 0).centred(ui.text_width(words, theme.CAPTION) + 14, 20)
    ui.shape(box, theme.tinted(colour, 10))
    ui.text(box, words, theme.CAPTION, theme.PARCHMENT, "centre")
