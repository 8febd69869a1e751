"""Sprites of buildings and props, drawn from their SVG files at any zoom.

The files use 32 units to a tile, with the origin at the centre of the footprint or at the prop's foot. Top-level
groups with the ids in `_OPTIONAL_LAYERS` are drawn only in the matching state.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from enum import Enum
from xml.etree import ElementTree

import numpy as np
import pygame

from game.content.colours import Colour
from game.render.art.svg import Sprite, read_svg, render_svg
from game.rules.types import BuildingType

DRAWN_SIZES = {
    "barracks": (4, 4), "home": (4, 4), "marketplace": (5, 5), "temple": (6, 4), "defense_tower": (2, 2),
    "farm": (6, 6), "wall_segment": (2, 2), "wall_gate": (9, 3), "shrine": (2, 2), "forge": (4, 4), "mine": (3, 3),
    "wall_ladder": (1, 1), "cursed_gold_vein": (1, 1), "camp": (4, 4),
}  # fmt: skip
"""The footprint that each picture was drawn for."""
FLAG_BEARERS = ("barracks", "defense_tower", "farm", "marketplace", "mine", "cursed_gold_vein", "camp")
FLAG_FRAMES = 8
PROP_VARIANTS = {
    "pine_tree": 3, "snowy_pine": 3, "oak_tree": 3, "olive_tree": 3, "cypress_tree": 2, "palm_tree": 3,
    "dead_tree": 2, "stump": 1, "boulder": 3, "iron_ore": 2, "tent": 2, "ruins": 2, "abandoned_home": 1,
    "firecamp": 1, "magic_shrine": 1, "supply_cart": 1, "weapon_rack": 1, "statue": 1, "plant": 3,
    "gravestone": 3, "bones": 2,
}  # fmt: skip

_UNITS_PER_TILE = 32
_OBLONG_TYPES = ("temple", "wall_gate")
_OPTIONAL_LAYERS = ("damaged", "burning", "open", "closed", "flag")
_UNDEAD_PALL = (150, 172, 170)
_SMALLEST_DIRECT_ZOOM = 16
FAR_MASTER_ZOOM = 24
"""Every far zoom divides this one, so a building is drawn once for them all and shrunk."""
_LARGEST_PROP_ZOOM = 384
_CACHE_PIXELS = 24_000_000


def fitting_zoom(kind: BuildingType, zoom: int) -> int:
    """At which the picture that a type borrows fits its own footprint."""
    return max(round(zoom * min(own / drawn for own, drawn in zip(kind.size, DRAWN_SIZES[kind.looks], strict=True))), 1)


class Condition(Enum):
    SITE = "site"
    WHOLE = "whole"
    DAMAGED = "damaged"
    BURNING = "burning"
    RUBBLE = "rubble"


_SOOT = {Condition.DAMAGED: 0.45, Condition.BURNING: 0.75}
"""How dark the stains on a building are at their darkest."""


class ScenerySprites:
    """Draws each sprite once and keeps the most recently used. `zoom` is pixels per tile.

    The surfaces are shared between callers: copy one before drawing on it.
    """

    def __init__(self, cache_pixels: int = _CACHE_PIXELS) -> None:
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._spare_pixels = cache_pixels

    def building(
        self,
        looks: str,
        nation: str,
        colour: Colour,
        zoom: int,
        turned: bool = False,
        condition: Condition = Condition.WHOLE,
        opened: bool = False,
        flag: bool = True,
    ) -> Sprite:
        """A building and the pixel at its footprint's centre. `opened` opens a gate or purifies a shrine."""

        def draw() -> Sprite:
            if zoom < _SMALLEST_DIRECT_ZOOM and FAR_MASTER_ZOOM % zoom == 0:
                master = self.building(looks, nation, colour, FAR_MASTER_ZOOM, turned, condition, opened, flag)
                return _shrunk(master, FAR_MASTER_ZOOM // zoom)
            return _draw_building(looks, nation, colour, zoom, turned, condition, opened, flag)

        return self._cached(("building", looks, nation, colour, zoom, turned, condition, opened, flag), draw)

    def flag(self, looks: str, nation: str, colour: Colour, zoom: int, frame: int) -> Sprite:
        """The flag of one of `FLAG_BEARERS` in the wind, to go over a building drawn without it, at the same place."""

        def draw() -> Sprite:
            picture = _parsed(f"buildings/{_style(nation)}/{looks}")
            picture[:] = [part for part in picture if part.get("id") == "flag"]
            picture[0][:] = ElementTree.fromstring(_flying_cloth(frame / FLAG_FRAMES * math.tau))
            return _rendered(picture, zoom, colour)

        return self._cached(("flag", looks, nation, colour, zoom, frame), draw)

    def prop(self, kind: str, zoom: int, variant: int = 0, scale: float = 1.0) -> Sprite:
        """A prop and the pixel at its foot. Any `variant` will do: it wraps round those there are."""
        if kind not in PROP_VARIANTS:
            raise ValueError(f"there is no picture of a prop called {kind!r}")
        name = f"props/{kind}_{variant % PROP_VARIANTS[kind] + 1}"
        # Scale goes in tenths, so that a forest of slightly different trees shares a few sprites.
        prop_zoom = min(zoom * max(round(scale, 1), 0.1), _LARGEST_PROP_ZOOM)
        return self._cached((name, prop_zoom), lambda: _draw(name, prop_zoom))

    def building_portrait(self, looks: str, nation: str, colour: Colour, size: int) -> pygame.Surface:
        """A building filling a square `size` pixels a side, for buttons."""
        key = ("portrait", looks, nation, colour, size)
        return self._cached(key, lambda: (_draw_portrait(looks, nation, colour, size), (0, 0)))[0]

    def _cached(self, key: Hashable, draw: Callable[[], Sprite]) -> Sprite:
        if key in self._sprites:
            self._sprites.move_to_end(key)
            return self._sprites[key]
        sprite = self._sprites[key] = draw()
        self._spare_pixels -= math.prod(sprite[0].get_size())
        while self._spare_pixels < 0:
            _, (oldest, _) = self._sprites.popitem(last=False)
            self._spare_pixels += math.prod(oldest.get_size())
        return sprite


def _draw_building(
    looks: str, nation: str, colour: Colour, zoom: int, turned: bool, condition: Condition, opened: bool, flag: bool
) -> Sprite:
    if looks not in DRAWN_SIZES:
        raise ValueError(f"there is no picture of a building called {looks!r}")
    name = f"{looks}_turned" if turned and looks in _OBLONG_TYPES else looks
    if condition in (Condition.SITE, Condition.RUBBLE):
        name = f"{condition.value}/{name}"
    elif looks != "shrine":
        name = f"{_style(nation)}/{name}"
    layers = ["open" if opened else "closed", *["flag"] * flag]
    if condition in (Condition.DAMAGED, Condition.BURNING):
        layers += ["damaged", condition.value]
    surface, anchor = _draw(f"buildings/{name}", zoom, colour, tuple(layers))
    if condition in _SOOT:
        _blacken(surface, _SOOT[condition])
    if nation == "undead" and looks != "shrine":
        surface.fill(_UNDEAD_PALL, special_flags=pygame.BLEND_RGB_MULT)
    return surface, anchor


def _blacken(picture: pygame.Surface, darkest: float) -> None:
    """Streaks of soot, which lie in the same places at every zoom. They spare what glows."""
    lots = np.random.default_rng(5).uniform(-0.35, 1.2, (11, 6, 1)).clip(0.1, 1)
    stains = pygame.Surface(lots.shape[:2], 0, 32)
    pygame.surfarray.pixels3d(stains)[:] = 255 * (1 - darkest * lots)
    soot = pygame.transform.smoothscale(stains, picture.size)
    red, blue = pygame.surfarray.pixels_red(picture), pygame.surfarray.pixels_blue(picture)
    pygame.surfarray.pixels3d(soot)[(red > 236) & (blue < 150)] = 255
    del red, blue
    picture.blit(soot, special_flags=pygame.BLEND_RGB_MULT)


def _flying_cloth(turn: float) -> str:
    """A swallow-tailed flag with a wave running from its pole to its tips, whose folds catch the light."""

    def edge(along: float, down: float) -> str:
        wave = along * 0.3 - turn
        return f"{along + along / 30 * math.cos(wave):.2f} {down + along**0.7 * 0.36 * math.sin(wave):.2f}"

    hem = [edge(x, 0) for x in range(0, 28, 3)] + [edge(21, 7)] + [edge(x, 14) for x in range(27, -1, -3)]
    shapes = [f'<path d="M{"L".join(hem)}z" fill="#ff00ff" stroke="#3f3140" stroke-width="0.7"/>']
    for x in range(0, 21, 3):
        slope = math.cos((x + 1.5) * 0.3 - turn)
        fold = "L".join([edge(x, 0), edge(x + 3, 0), edge(x + 3, 14), edge(x, 14)])
        paint = "#aa00aa" if slope > 0 else "#ff88ff"
        shapes.append(f'<path d="M{fold}z" fill="{paint}" opacity="{0.7 * abs(slope):.2f}"/>')
    return f"<g>{''.join(shapes)}</g>"


def _style(nation: str) -> str:
    return "punic" if nation == "punic" else "roman"


def _shrunk(sprite: Sprite, factor: int) -> Sprite:
    """Padded first, so that the anchor still falls on a whole pixel."""
    picture, (x, y) = sprite
    left, top = -x % factor, -y % factor
    width, height = math.ceil((left + picture.width) / factor), math.ceil((top + picture.height) / factor)
    padded = pygame.Surface((width * factor, height * factor), pygame.SRCALPHA)
    padded.blit(picture, (left, top))
    return pygame.transform.smoothscale(padded, (width, height)), ((x + left) // factor, (y + top) // factor)


def _draw_portrait(looks: str, nation: str, colour: Colour, size: int) -> pygame.Surface:
    zoom = 32 if size <= 96 else 64
    surface, _ = _draw_building(looks, nation, colour, zoom, False, Condition.WHOLE, False, True)
    subject = surface.get_bounding_rect(min_alpha=160)
    fitted = subject.fit((0, 0, size, size))
    portrait = pygame.Surface((size, size), pygame.SRCALPHA)
    portrait.blit(pygame.transform.smoothscale(surface.subsurface(subject), fitted.size), fitted)
    return portrait


def _parsed(name: str) -> ElementTree.Element:
    return ElementTree.fromstring(read_svg(name).replace(' xmlns="http://www.w3.org/2000/svg"', ""))


def _draw(name: str, zoom: float, colour: Colour | None = None, layers: tuple[str, ...] = ()) -> Sprite:
    picture = _parsed(name)
    picture[:] = [part for part in picture if part.get("id") in layers or part.get("id") not in _OPTIONAL_LAYERS]
    return _rendered(picture, zoom, colour)


def _rendered(picture: ElementTree.Element, zoom: float, colour: Colour | None) -> Sprite:
    # Grow the frame to whole pixels, so that the origin falls exactly on one and wall pieces meet without a seam.
    pixels_per_unit = zoom / _UNITS_PER_TILE
    x, y, width, height = (float(number) * pixels_per_unit for number in picture.attrib["viewBox"].split())
    left, top = math.floor(x), math.floor(y)
    frame = pygame.Rect(left, top, math.ceil(x + width) - left, math.ceil(y + height) - top)
    # The loader drops hairlines, so far zooms are drawn large and shrunk.
    oversampling = math.ceil(_SMALLEST_DIRECT_ZOOM / max(zoom, 1))
    size = (frame.width * oversampling, frame.height * oversampling)
    picture.set("viewBox", " ".join(f"{edge / pixels_per_unit:.4f}" for edge in frame))
    picture.set("width", str(size[0]))
    picture.set("height", str(size[1]))
    surface = render_svg(ElementTree.tostring(picture, encoding="unicode"), size, colour)
    if oversampling > 1:
        surface = pygame.transform.smoothscale(surface, frame.size)

    drawn = surface.get_bounding_rect()
    # A new surface has the screen's byte order, which blits much faster than the loader's.
    trimmed = pygame.Surface(drawn.size, pygame.SRCALPHA)
    trimmed.blit(surface, (0, 0), drawn)
    return trimmed, (-left - drawn.left, -top - drawn.top)
