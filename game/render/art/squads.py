"""One cached picture for each squad, corpse, rising and portrait."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from enum import Enum
from typing import Any

import pygame

from game.content.colours import Colour
from game.render.art.figures import UNITS_PER_TILE, Figures, Stance
from game.render.art.formations import FORMATIONS, FULL_STRENGTH, Member
from game.render.art.svg import Sprite, load_svg, render_svg


class Pose(Enum):
    IDLE = "idle"
    WALK = "walk"
    STRIKE = "strike"
    WORK = "work"
    CARRY = "carry"


FRAME_COUNTS = {Pose.IDLE: 2, Pose.WALK: 4, Pose.STRIKE: 4, Pose.WORK: 4, Pose.CARRY: 4}
FALL_FRAMES = 4
RISE_FRAMES = 6
SYMBOL_ZOOM = 8
"""At this zoom and below, a squad is a symbol."""
SYMBOL_SCALES = {
    "commander": 1.7, "elephant": 1.3, "horse": 1.25, "siege": 1.2, "spear": 1.1,
    "heavy_sword": 1.15, "heavy_spear": 1.25, "light_horse": 1.2, "heavy_horse": 1.4, "ram": 1.25,
}  # fmt: skip
CACHE_BYTES = 64 * 2**20

POOL = """<svg width="{width}" height="{height}"><radialGradient id="pool" gradientUnits="userSpaceOnUse" cx="0" cy="0"
r="1"><stop offset=".4" stop-color="#ff00ff" stop-opacity="{opacity}"/><stop offset="1" stop-color="#ff00ff"
stop-opacity="0"/></radialGradient><circle transform="matrix({x} 0 0 {y} {x} {y})" r="1" fill="url(#pool)"/></svg>"""
SHADOW_COLOUR = (16, 18, 10)
PORTRAIT_BACKGROUND = (38, 31, 26)

Placed = tuple[Sprite, tuple[int, int]]


class SquadSprites:
    """Draws on first use and keeps the most recently used `cache_bytes` of pictures. Callers must not draw on them."""

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self._figures = Figures()
        self._cache: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._spare_bytes = cache_bytes

    def squad(
        self,
        looks: str,
        nation: str,
        colour: Colour,
        zoom: int,
        pose: Pose = Pose.IDLE,
        frame: int = 0,
        facing_left: bool = False,
        strength: int = FULL_STRENGTH,
    ) -> Sprite:
        """A whole squad with its shadows. `frame` wraps round; `strength` is 1 to 4 quarters of health."""
        if zoom <= SYMBOL_ZOOM:
            return self._cached(_symbol, FORMATIONS[looks].symbol, colour, zoom)
        frame %= FRAME_COUNTS[pose]
        return self._cached(self._squad, looks, nation, colour, zoom, pose, frame, facing_left, strength)

    def fallen(self, looks: str, nation: str, colour: Colour, zoom: int, frame: int, facing_left: bool) -> Sprite:
        """One figure toppling. From frame `FALL_FRAMES - 1` on, it lies still."""
        return self._cached(self._fallen, looks, nation, colour, zoom, min(frame, FALL_FRAMES - 1), facing_left)

    def rising(self, looks: str, colour: Colour, zoom: int, frame: int) -> Sprite:
        """A squad clawing out of the ground. From frame `RISE_FRAMES - 1` on, it stands clear."""
        if zoom <= SYMBOL_ZOOM:
            return self.squad(looks, "undead", colour, zoom)
        return self._cached(self._rising, looks, colour, zoom, min(frame, RISE_FRAMES - 1))

    def portrait(self, looks: str, nation: str, colour: Colour, size: int) -> pygame.Surface:
        """An opaque square close-up."""
        return self._cached(self._portrait, looks, nation, colour, size)[0]

    def _cached(self, draw: Callable[..., Sprite], *arguments: Any) -> Sprite:
        key = draw.__name__, arguments
        if sprite := self._cache.get(key):
            self._cache.move_to_end(key)
            return sprite
        sprite = self._cache[key] = draw(*arguments)
        self._spare_bytes -= _bytes(sprite)
        while self._spare_bytes < 0:
            self._spare_bytes += _bytes(self._cache.popitem(last=False)[1])
        return sprite

    def _squad(
        self,
        looks: str,
        nation: str,
        colour: Colour,
        zoom: int,
        pose: Pose,
        frame: int,
        facing_left: bool,
        strength: int,
    ) -> Sprite:
        if facing_left:
            return _mirrored(self.squad(looks, nation, colour, zoom, pose, frame, False, strength))
        formation = FORMATIONS[looks]
        shadows, figures = [], []
        for phase, member in _back_to_front(formation.standing(zoom, strength)):
            # Two phases keep a squad out of step, yet a miss draws at most two new frames of a figure.
            own_frame = (frame + phase % 2) % FRAME_COUNTS[pose]
            stance = Stance(member.drawing, formation.nation or nation, pose.value, own_frame)
            shadows.append((self._pool_under(member, zoom, SHADOW_COLOUR), _place(member, zoom)))
            figures.append((self._figure(stance, member, colour, zoom), _place(member, zoom)))
        return _composed(shadows + figures)

    def _fallen(self, looks: str, nation: str, colour: Colour, zoom: int, frame: int, facing_left: bool) -> Sprite:
        if facing_left:
            return _mirrored(self.fallen(looks, nation, colour, zoom, frame, False))
        formation = FORMATIONS[looks]
        member = formation.standing(zoom)[0]
        stance = Stance(member.drawing, formation.nation or nation, "fall", frame)
        picture, anchor = self._figures.sprite(stance, colour, zoom * member.scale)
        # The dead are dimmed so that they are never mistaken for troops.
        picture.fill((255 - 20 * frame,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        return _composed([(self._pool_under(member, zoom, SHADOW_COLOUR), (0, 0)), ((picture, anchor), (0, 0))])

    def _rising(self, looks: str, colour: Colour, zoom: int, frame: int) -> Sprite:
        glows, figures = [], []
        for phase, member in _back_to_front(FORMATIONS[looks].standing(zoom)):
            place = _place(member, zoom)
            glows.append((self._pool_under(member, zoom, colour), place))
            delay = phase % 3 * 0.6
            risen = (frame + 1 - delay) / (RISE_FRAMES - delay)
            if risen >= 1:
                figures.append((self._figure(Stance(member.drawing, "undead"), member, colour, zoom), place))
                continue
            if risen > 0:
                clawing = Stance(member.drawing, "undead", "rise", (frame + phase) % 2)
                picture, (x, height) = self._figure(clawing, member, colour, zoom)
                showing = round(height * risen)
                figures.append(((picture.subsurface(0, 0, picture.get_width(), showing), (x, showing)), place))
            mound = Stance("mound", "undead", "idle", (frame + phase) % 2)
            figures.append((self._figure(mound, member, colour, zoom), place))
        return _composed(glows + figures)

    def _portrait(self, looks: str, nation: str, colour: Colour, size: int) -> Sprite:
        picture = pygame.Surface((size, size), pygame.SRCALPHA)
        picture.fill(PORTRAIT_BACKGROUND)
        halo = pygame.Color(colour).lerp((255, 240, 205), 0.55)
        glow, _ = _pool(round(size * 1.4), round(size * 1.4), (halo.r, halo.g, halo.b), 0.62)
        picture.blit(glow, glow.get_rect(center=picture.get_rect().center))
        picture.blit(self._figures.close_up(Stance(looks, FORMATIONS[looks].nation or nation), colour, size))
        return picture, (size // 2, size // 2)

    def _figure(self, stance: Stance, member: Member, colour: Colour, zoom: int) -> Sprite:
        return self._cached(self._figures.sprite, stance, colour, zoom * member.scale)

    def _pool_under(self, member: Member, zoom: int, colour: Colour) -> Sprite:
        scale = member.scale * zoom / UNITS_PER_TILE
        width, depth = member.shadow_width * 1.15, 16 + member.shadow_width * 0.17
        return self._cached(_pool, math.ceil(width * scale), math.ceil(depth * scale), colour, 0.45)


def _symbol(name: str, colour: Colour, zoom: int) -> Sprite:
    side = round((5 + zoom) * SYMBOL_SCALES.get(name, 1))
    return load_svg(f"troops/symbols/{name}", (side, side), colour), (side // 2, side // 2)


def _pool(width: int, height: int, colour: Colour, opacity: float) -> Sprite:
    """A soft-edged ellipse of shadow or light."""
    text = POOL.format(width=width, height=height, x=width / 2, y=height / 2, opacity=opacity)
    return render_svg(text, (width, height), colour), (width // 2, height // 2)


def _back_to_front(members: tuple[Member, ...]) -> list[tuple[int, Member]]:
    """Members in drawing order, each with its number in the formation."""
    return sorted(enumerate(members), key=lambda numbered: numbered[1].y)


def _place(member: Member, zoom: int) -> tuple[int, int]:
    return round(member.x * zoom / UNITS_PER_TILE), round(member.y * zoom / UNITS_PER_TILE)


def _composed(layers: list[Placed]) -> Sprite:
    boxes = [picture.get_rect(topleft=(x - anchor[0], y - anchor[1])) for (picture, anchor), (x, y) in layers]
    whole = boxes[0].unionall(boxes[1:])
    canvas = pygame.Surface(whole.size, pygame.SRCALPHA)
    for ((picture, _), _), box in zip(layers, boxes, strict=True):
        canvas.blit(picture, (box.x - whole.x, box.y - whole.y))
    return canvas, (-whole.x, -whole.y)


def _mirrored(sprite: Sprite) -> Sprite:
    picture, (x, y) = sprite
    return pygame.transform.flip(picture, True, False), (picture.get_width() - x, y)


def _bytes(sprite: Sprite) -> int:
    return sprite[0].get_pitch() * sprite[0].get_height()
