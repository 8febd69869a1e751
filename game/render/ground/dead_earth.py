"""Dead, cracked earth."""

from functools import cache, lru_cache

import numpy as np
import pygame

from game.render.art.svg import Sprite
from game.render.ground.noise import clouds

PERIOD, DETAIL, PLATES = 8, 48, 14
"""Tiles after which the texture repeats, its pixels to a tile, and plates of earth along its side."""
ASH, CRACK, GLOW = np.array([(214, 198, 192), (58, 48, 52), (30, 104, 60)], np.float32)


def blighted(ground: pygame.Surface, area: pygame.Rect, zoom: int, strength: np.ndarray) -> None:
    """Kills a chunk: in patches where `strength`, from 0 to 1 for each pixel, is middling, and all over at 1."""
    shade, light, frailty = _textures(zoom)
    dead = pygame.Surface(ground.size, pygame.SRCALPHA)
    dead.blit(pygame.transform.grayscale(ground))
    part = pygame.Rect((area.left % PERIOD * zoom, area.top % PERIOD * zoom), ground.size)
    dead.blit(shade, (0, 0), part, pygame.BLEND_RGB_MULT)
    dead.blit(light, (0, 0), part, pygame.BLEND_RGB_ADD)
    patches = np.clip((strength + frailty[part.top : part.bottom, part.left : part.right]) * 8, 0, 1)
    pall = np.clip(strength * 190, 0, 130)
    pygame.surfarray.pixels_alpha(dead).T[:] = pall + patches * (pall * -0.45 + 178)
    ground.blit(dead)


def ashen(sprite: Sprite) -> Sprite:
    picture = pygame.transform.grayscale(sprite[0])
    picture.fill((255, 244, 236), special_flags=pygame.BLEND_RGB_MULT)
    return picture, sprite[1]


@lru_cache(2)
def _textures(zoom: int) -> tuple[pygame.Surface, pygame.Surface, np.ndarray]:
    """What multiplies the ground, what is added to it, and minus the strength at which each pixel dies."""
    side, scaled = PERIOD * zoom, []
    repeats = range(0, side + 256, side)
    for master in masters():
        picture, tile = pygame.Surface((side + 256,) * 2, 0, 32), pygame.transform.smoothscale(master, (side, side))
        picture.fblits([(tile, (x, y)) for x in repeats for y in repeats])
        scaled.append(picture)
    return scaled[0], scaled[1], np.ascontiguousarray(pygame.surfarray.pixels_red(scaled[2]).T) / np.float32(-255)


@cache
def masters() -> list[pygame.Surface]:
    random, side = np.random.default_rng(5), PERIOD * DETAIL

    def noise(sizes: dict[int, float]) -> np.ndarray:
        return clouds(random, (side, side), sizes)

    gap, tone = _plates(random)
    down, right = np.indices((side, side))
    jagged = tuple((axis + noise({24: 4, 8: 2.4, 4: 1.4}).astype(int)) % side for axis in (down, right))
    gap, tone = gap[jagged], tone[jagged]
    hardiness = np.clip(0.48 + noise({96: 0.3, 48: 0.2, 16: 0.12, 4: 0.08}) + 0.08 * tone, 0.1, 0.85)
    width = np.clip(0.04 + noise({96: 0.05, 48: 0.04, 12: 0.03}), 0.003, 1)
    crack = np.clip(1.5 - gap / width, 0, 1) * np.minimum(width * 22, 1)
    lip = np.roll(crack, (2, 1), (0, 1)) * (1 - crack)
    earth = ASH * (0.9 + 0.035 * tone + noise({96: 0.12, 24: 0.07, 3: 0.08}) + 0.22 * lip)[..., None]
    # Only earth that outlasts a sleeping zone has light in its cracks.
    lit = np.clip((hardiness - 0.52) * 7, 0, 1) * (crack + 0.25 * np.clip(1 - gap / (4 * width), 0, 1))
    layers = earth + (CRACK - earth) * crack[..., None], GLOW * lit[..., None], 255 * np.dstack([hardiness] * 3)
    pictures = [pygame.Surface((side, side), 0, 32) for _ in layers]
    for picture, layer in zip(pictures, layers, strict=True):
        pygame.surfarray.blit_array(picture, np.clip(layer, 0, 255).astype(np.uint8).swapaxes(0, 1))
    _strew_stalks(pictures[1], random, hardiness)
    return pictures


def _strew_stalks(light: pygame.Surface, random: np.random.Generator, hardiness: np.ndarray) -> None:
    """Tufts of bleached grass, bent over."""
    for x, y in random.integers(16, PERIOD * DETAIL - 16, (60, 2)).tolist():
        for lean, tall in random.uniform((-7, 5), (7, 12), (5, 2)).tolist() * bool(hardiness[y, x] > 0.3):
            stalk = [(x + lean / 4, y), (x + lean * 0.7, y - tall), (x + lean * 1.6, y - tall * 0.6)]
            pygame.draw.aalines(light, (74, 64, 40), False, stalk)


def _plates(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """How far each pixel is from the edge of its plate, in plates, and that plate's tone from -1 to 1."""
    along = (np.arange(PERIOD * DETAIL, dtype=np.float32) + 0.5) * (PLATES / (PERIOD * DETAIL))
    seeds, cell = random.random((3, PLATES, PLATES), np.float32), along.astype(np.int8)
    nearest, second, tone = np.full((3, len(along), len(along)), 9, np.float32)
    for down, right in np.ndindex(3, 3):
        column, row = cell + right - 1, cell + down - 1
        x, y, shade = seeds.take(row, 1, mode="wrap").take(column, 2, mode="wrap")
        distance = np.hypot(column + x - along, 1.25 * ((row - along)[:, None] + y))
        np.copyto(tone, 2 * shade - 1, where=distance < nearest)
        nearest, second = np.minimum(nearest, distance), np.minimum(second, np.maximum(nearest, distance))
    return second - nearest, tone
