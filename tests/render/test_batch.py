import numpy as np
import pygame

from game.render.layers.batch import Allowance, Batch, SpriteTable


def square(zoom, kind, shade):
    picture = pygame.Surface((zoom, zoom))
    picture.fill((kind, shade, 0))
    return picture, (zoom // 2, zoom)


def colours(sprites):
    return [tuple(picture.get_at((0, 0)))[:2] for picture in sprites.pictures]


def test_a_frame_out_of_time_shows_stand_ins_and_a_later_one_the_real_thing():
    table, kinds, shades = SpriteTable(square, (200, 5), dispensable=(1,)), np.arange(200), np.arange(200) % 5
    table.look_up(8, Allowance(), kinds, 0)
    spent = Allowance(0)
    hurried = table.look_up(16, spent, kinds, shades)
    assert spent.stand_ins
    assert colours(hurried) == [(kind, 0) for kind in kinds]
    assert hurried.pictures[7].size == (16, 16)
    assert colours(table.look_up(16, Allowance(), kinds, shades)) == list(zip(kinds, shades, strict=True))


def test_the_nearer_sprite_is_drawn_in_front():
    table, batch, surface = SpriteTable(square, (200, 1)), Batch(), pygame.Surface((20, 20))
    batch.add(table.look_up(8, Allowance(), np.array([100, 50]), 0), np.array([10, 10]), np.array([12, 10]))
    batch.draw(surface)
    assert [surface.get_at((10, y)).r for y in (3, 8)] == [50, 100]


def test_a_see_through_sprite_tints_the_ground_as_a_plain_blit_does():
    glass, surface = pygame.Surface((8, 8), pygame.SRCALPHA), pygame.Surface((8, 8))
    glass.fill((200, 100, 0, 102))
    surface.fill((50, 100, 250))
    table, batch = SpriteTable(lambda zoom, kind: (glass, (0, 0)), (1,)), Batch()
    batch.add(table.look_up(8, Allowance(), 0), np.zeros(1), np.zeros(1))
    batch.draw(surface)
    assert np.allclose(surface.get_at((4, 4))[:3], (110, 100, 150), atol=1)
    assert glass.get_at((4, 4)) == (200, 100, 0, 102)
