"""The portraits in `assets/art/troops/`, which are flat drawings, since a puppet has no face to speak of.

A drawing's `viewBox` is the square that shows. It may use two things that the SVG loader does not know:

- `<use href="kit/arms.svg#spear"/>` is replaced by that shared part.
- `data-nation="rome"` or `"carthage"` keeps an element for that nation only.
"""

import posixpath
from functools import cache
from xml.etree import ElementTree

import pygame

from game.content.colours import Colour
from game.render.art.svg import read_svg, render_svg

INK = "#2a1c14"
SKINS = {"roman": "#efbd90", "punic": "#c98f5e", "undead": "#aab8a4"}


def portrait(drawing: str, nation: str, colour: Colour, size: int) -> pygame.Surface:
    name = f"troops/{drawing}"
    left, top, side, _ = map(float, _file(name).attrib["viewBox"].split())
    scale = size / side
    # Inner lines give way at small sizes, where they would turn the colours to mud.
    line_opacity = min(1.0, 1.5 * scale)
    text = (
        f'<svg width="{size}" height="{size}">'
        f'<g transform="scale({scale}) translate({-left} {-top})" fill="{SKINS[nation]}" '
        f'stroke="{INK}" stroke-opacity="{line_opacity}" stroke-width="1.5" stroke-linejoin="round">'
        f"{_whole(name, 'rome' if nation == 'roman' else 'carthage')}</g></svg>"
    )
    return render_svg(text, (size, size), colour)


@cache
def _whole(name: str, gear: str) -> str:
    return "".join(_markup(element, name, gear) for element in _file(name))


def _markup(element: ElementTree.Element, name: str, gear: str) -> str:
    tag = element.tag.rpartition("}")[2]
    if element.get("data-nation", gear) != gear:
        return ""
    if tag == "use":
        path, _, part = element.attrib["href"].partition("#")
        source = posixpath.join(posixpath.dirname(name), path.removesuffix(".svg"))
        shared = _file(source).find(f"*[@id='{part}']")
        if shared is None:
            raise ValueError(f"{source}.svg has no part called {part!r}")
        return _markup(shared, source, gear)
    attributes = "".join(f' {key}="{value}"' for key, value in element.items() if key not in ("id", "data-nation"))
    return f"<{tag}{attributes}>{''.join(_markup(child, name, gear) for child in element)}</{tag}>"


@cache
def _file(name: str) -> ElementTree.Element:
    return ElementTree.fromstring(read_svg(name))
