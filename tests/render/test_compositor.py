"""Painting only what has changed gives the picture that painting everything does."""

import numpy as np
import pygame
import pytest

from game.render.compositor import Compositor
from game.render.layers.batch import Batch, Sprites

SIZE = (700, 500)
LAND = pygame.Rect(60, -40, 768, 512)


def blot(dice, most, alpha):
    picture = pygame.Surface(dice.integers(1, most, 2).tolist(), pygame.SRCALPHA)
    picture.fill((*dice.integers(0, alpha + 1, 3).tolist(), alpha))
    return picture


def slab(dice):
    picture = pygame.Surface((256, 256))
    picture.fill(dice.integers(0, 256, 3).tolist())
    return picture


@pytest.mark.parametrize("seed", range(3))
def test_a_resting_camera_shows_every_change_and_paints_little_else(seed, monkeypatch):
    dice, compositor, painted = np.random.default_rng(seed), Compositor(), []
    ground = [(slab(dice), (LAND.x + x, LAND.y + y)) for x in (0, 256, 512) for y in (0, 256)]
    things = [[blot(dice, 90, 180), *dice.integers(-60, 720, 3)] for _ in range(80)]
    fog = [(blot(dice, 256, 90), corner) for _, corner in ground[:3]]
    paint_area = compositor._paint_area

    def noting(surface, *rest):
        painted.append(np.prod(surface.get_clip().size))
        paint_area(surface, *rest)

    monkeypatch.setattr(compositor, "_paint_area", noting)
    for frame in range(60):
        thing = things[dice.integers(len(things))]
        match frame % 6:
            case 0:
                thing[0] = blot(dice, 90, 180)
            case 1:
                thing[dice.integers(1, 3)] += 1
            case 2:
                thing[3] = dice.integers(720)
            case 3:
                things.append(list(thing))
            case 4:
                things.pop()
            case 5:
                ground[frame % 5], fog = (slab(dice), ground[frame % 5][1]), fog[1:]
        batch = Batch()
        batch.add(Sprites.of([(each[0], (0, 0)) for each in things]), *np.array([each[1:] for each in things]).T)
        kept, fresh = pygame.Surface(SIZE), pygame.Surface(SIZE)
        compositor.paint(kept, LAND, ground, [batch], fog)
        Compositor().paint(fresh, LAND, ground, [batch], fog)
        assert pygame.image.tobytes(kept, "RGB") == pygame.image.tobytes(fresh, "RGB"), frame
    assert sum(painted) < 0.2 * 60 * np.prod(SIZE)
