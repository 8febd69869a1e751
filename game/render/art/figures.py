"""Poses the troop drawings in `assets/art/troops/` and turns them into pixels.

A drawing stands on the origin, faces right and has 100 units to the tile. Its motion is part of it:

- `<use href="kit/arms.svg#spear"/>` is replaced by that shared part (the SVG loader cannot do this itself).
- `data-nation="rome"` or `"carthage"` keeps an element for that nation only.
- `data-walk="-30|0|30|-8 2 -5"` gives one key per frame of a clip: degrees about `data-pivot`, then an optional
  shift in x and y, or `off` to hide the element. `data-rest` is the key for clips that it does not list.
- `data-joint="torso"` borrows those attributes from `kit/joints.svg`.
"""

import math
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pygame

from game.content.colours import Colour
from game.paths import bundled_root
from game.render.art.svg import Sprite, render_svg

UNITS_PER_TILE = 100
INK = "#2a1c14"
SKINS = {"roman": "#efbd90", "punic": "#c98f5e", "undead": "#aab8a4"}
STAND_IN_CLIPS = {"carry": "walk", "work": "strike", "flee": "walk", "charge": "walk"}
FACINGS = 8
EDGE_OFFSETS = ((0, 1), (2, 1), (1, 0), (1, 2))


@dataclass(frozen=True)
class Stance:
    """One frame of one drawing, whatever its size and team colour."""

    drawing: str
    nation: str
    clip: str = "idle"
    frame: int = 0
    facing: int = 0
    """In eighths of a turn: 0 is east and 2 south."""


@dataclass(frozen=True)
class _Part:
    """An element with its shared parts filled in and its motion separated from its markup."""

    opening: str
    closing: str
    children: tuple["_Part", ...]
    data: dict[str, str]

    def markup(self, stance: Stance) -> str:
        gear = "rome" if stance.nation == "roman" else "carthage"
        key = self._key(stance)
        if key == "off" or self.data.get("nation", gear) != gear:
            return ""
        inner = "".join([child.markup(stance) for child in self.children])
        motion = ""
        if key:
            angle, _, shift = key.partition(" ")
            motion = f"translate({shift or '0 0'}) rotate({angle} {self.data.get('pivot', '0 0')})"
        transform = f"{self.data.get('transform', '')} {motion}".strip()
        body = self.opening + inner + self.closing
        return f'<g transform="{transform}">{body}</g>' if transform else body

    def _key(self, stance: Stance) -> str | None:
        keys = self.data.get(stance.clip) or self.data.get(STAND_IN_CLIPS.get(stance.clip, ""))
        return keys.split("|")[stance.frame] if keys else self.data.get("rest")


class Figures:
    """Reads each drawing once and draws it in any stance, at any size."""

    def __init__(self) -> None:
        self._folder = bundled_root() / "assets" / "art" / "troops"
        self._files: dict[Path, ElementTree.Element] = {}
        self._drawings: dict[str, tuple[_Part, ...]] = {}
        self._markup: dict[Stance, str] = {}

    def sprite(self, stance: Stance, colour: Colour, zoom: float) -> Sprite:
        """The whole figure with a dark edge, cropped, at `zoom` pixels to the tile."""
        scale = zoom / UNITS_PER_TILE
        left, top, width, height = (number * scale for number in self._numbers(stance.drawing, "viewBox"))
        origin = math.ceil(-left), math.ceil(-top)
        picture = self._draw(stance, colour, (math.ceil(width), math.ceil(height)), origin, scale)
        inked = picture.get_bounding_rect()
        edged = _with_edge(picture.subsurface(inked), strength=min(170, round(40 + zoom * 3)))
        x, y = origin[0] - inked.x + 1, origin[1] - inked.y + 1
        if 2 < stance.facing < 6:
            return pygame.transform.flip(edged, True, False), (edged.width - x, y)
        return edged, (x, y)

    def close_up(self, stance: Stance, colour: Colour, size: int) -> pygame.Surface:
        """The square that the drawing's `data-portrait` frames, on a clear background."""
        left, top, side = self._numbers(stance.drawing, "data-portrait")
        scale = size / side
        return self._draw(stance, colour, (size, size), (-left * scale, -top * scale), scale)

    def _draw(
        self, stance: Stance, colour: Colour, size: tuple[int, int], origin: tuple[float, float], scale: float
    ) -> pygame.Surface:
        # Inner lines give way at small sizes, where they would turn the colours to mud.
        line_opacity = min(1.0, 1.5 * scale)
        text = (
            f'<svg width="{size[0]}" height="{size[1]}">'
            f'<g transform="translate({origin[0]} {origin[1]}) scale({scale})" fill="{SKINS[stance.nation]}" '
            f'stroke="{INK}" stroke-opacity="{line_opacity}" stroke-width="1.5" stroke-linejoin="round">'
            f"{self._posed(stance)}</g></svg>"
        )
        return render_svg(text, size, colour)

    def _posed(self, stance: Stance) -> str:
        if stance not in self._markup:
            if stance.drawing not in self._drawings:
                path = self._folder / f"{stance.drawing}.svg"
                self._drawings[stance.drawing] = tuple(self._part(element, path) for element in self._file(path))
            self._markup[stance] = "".join(part.markup(stance) for part in self._drawings[stance.drawing])
        return self._markup[stance]

    def _part(self, element: ElementTree.Element, path: Path) -> _Part:
        tag = element.tag.rpartition("}")[2]
        if tag == "use":
            file_name, _, name = element.attrib["href"].partition("#")
            return self._part(self._named(path.parent / file_name, name), path.parent / file_name)
        attributes = dict(element.attrib)
        if joint := attributes.pop("data-joint", None):
            attributes = self._named(self._folder / "kit" / "joints.svg", joint).attrib | attributes
        attributes.pop("id", None)
        moving = [name for name in attributes if name == "transform" or name.startswith("data-")]
        data = {name.removeprefix("data-"): attributes.pop(name) for name in moving}
        paint = "".join(f' {name}="{value}"' for name, value in attributes.items())
        if tag != "g":
            return _Part(f"<{tag}{paint}/>", "", (), data)
        children = tuple(self._part(child, path) for child in element)
        return _Part(f"<g{paint}>", "</g>", children, data) if paint else _Part("", "", children, data)

    def _named(self, path: Path, name: str) -> ElementTree.Element:
        element = self._file(path).find(f"*[@id='{name}']")
        if element is None:
            raise ValueError(f"{path} has no part called {name!r}")
        return element

    def _numbers(self, drawing: str, attribute: str) -> list[float]:
        return [float(number) for number in self._file(self._folder / f"{drawing}.svg").attrib[attribute].split()]

    def _file(self, path: Path) -> ElementTree.Element:
        if path not in self._files:
            self._files[path] = ElementTree.parse(path).getroot()
        return self._files[path]


def _with_edge(picture: pygame.Surface, strength: int) -> pygame.Surface:
    """The picture inside a one-pixel dark line, which keeps it readable on any ground."""
    silhouette = picture.copy()
    silhouette.fill((30, 22, 16, strength), special_flags=pygame.BLEND_RGBA_MULT)
    edged = pygame.Surface((picture.get_width() + 2, picture.get_height() + 2), pygame.SRCALPHA)
    edged.fblits([(silhouette, offset) for offset in EDGE_OFFSETS])
    edged.blit(picture, (1, 1))
    return edged
