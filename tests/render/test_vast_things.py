"""What is far larger than the view costs only what shows."""

import pygame
import pytest

from game.render.art.rings import draw_ring
from game.render.ground import bridges
from game.terrain.shaping import build_ground
from tests.support.grids import scenario_of

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def deck_picture(**keys):
    picture = pygame.Surface((128, 128), 0, 32)
    list(bridges.Bridges(build_ground(scenario_of(**keys))).draw(picture, 0, 0, 16, 8))
    return picture


def test_a_vast_ring_shows_its_arc(monkeypatch):
    monkeypatch.delattr(pygame.draw, "circle")
    surface = pygame.Surface((100, 100))
    draw_ring(surface, WHITE, (50, 50), 1e7, 2)
    assert pygame.transform.average_color(surface)[:3] == BLACK
    draw_ring(surface, WHITE, (50, 1e7 + 30.5), 1e7, 2)
    assert [surface.get_at((x, y))[:3] for x, y in ((0, 30), (99, 30), (50, 40))] == [WHITE, WHITE, BLACK]


@pytest.mark.parametrize("copies", [1, 50])
def test_vast_bridges_draw_a_few_planks_near_the_chunk(monkeypatch, copies):
    drawn, polygon = [], pygame.draw.polygon
    monkeypatch.setattr(pygame.draw, "polygon", lambda *arguments: drawn.append(arguments[2]) or polygon(*arguments))
    bridge = {"start": [-300, 8], "end": [300, 8], "width": 300}
    picture = deck_picture(grid={"width": 16, "height": 16}, bridges=[bridge] * copies)
    assert len(drawn) < 200 and max(abs(value) for points in drawn for point in points for value in point) < 1000
    assert all(picture.get_at(corner)[:3] != BLACK for corner in ((0, 0), (127, 127)))


def test_too_many_bridge_tiles_are_shown_plain(monkeypatch):
    monkeypatch.setattr(bridges, "MOST_TILE_DECKS", 10)
    picture = deck_picture(tiles=["=~" * 8, "~=" * 8] * 8)
    assert [picture.get_at((x, 124))[:3] for x in (116, 124)] == [BLACK, bridges.PLANK_COLOURS[0]]
