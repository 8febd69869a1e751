"""Colours, text styles and panel skins. Sizes are in logical units."""

from typing import NamedTuple

from game.content.colours import Colour

MIN_SIZE = (1024, 640)
REFERENCE_SIZE = (1366, 768)

INK: Colour = (20, 15, 12)
PARCHMENT: Colour = (240, 229, 205)
MUTED: Colour = (178, 164, 140)
FAINT: Colour = (128, 116, 99)
LINE: Colour = (78, 64, 47)
GOLD: Colour = (226, 182, 96)
GOOD: Colour = (134, 198, 126)
WARNING: Colour = (242, 168, 72)
BAD: Colour = (240, 112, 94)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
        round(start[2] + (end[2] - start[2]) * share),
    )


def interface_scale(window: tuple[int, int], percent: int, density: float = 1) -> float:
    """Pixels to a logical unit, given `density` pixels to a point. It never leaves less room than MIN_SIZE."""
    natural = max(density, min(window[0] / REFERENCE_SIZE[0], window[1] / REFERENCE_SIZE[1]))
    return min(natural * percent / 100, window[0] / MIN_SIZE[0], window[1] / MIN_SIZE[1])


class TextStyle(NamedTuple):
    face: str  # "sans", "bold" or "serif"
    size: float
    colour: Colour = PARCHMENT

    @property
    def line_height(self) -> float:
        return self.size * 1.35


DISPLAY = TextStyle("serif", 56, GOLD)
TITLE = TextStyle("serif", 32, GOLD)
HEADING = TextStyle("serif", 22, GOLD)
SUBHEADING = TextStyle("serif", 18)
BODY = TextStyle("sans", 16)
STRONG = TextStyle("bold", 16)
SMALL = TextStyle("sans", 14, MUTED)
SMALL_STRONG = TextStyle("bold", 14)
CAPTION = TextStyle("bold", 12, MUTED)


class Skin(NamedTuple):
    """A rounded rectangle shaded from `top` to `bottom`."""

    top: Colour
    bottom: Colour
    border: Colour = LINE
    radius: float = 6
    border_width: float = 1
    shadow: float = 0
    opacity: float = 1
    sheen: float = 0.07  # the light line under the top edge
    shadow_colour: Colour = (0, 0, 0)

    def lit(self, share: float = 0.09) -> "Skin":
        """The same skin under the pointer."""
        light = (255, 232, 184)
        return self._replace(
            top=mix(self.top, light, share), bottom=mix(self.bottom, light, share), border=mix(self.border, GOLD, 0.5)
        )

    def sunk(self) -> "Skin":
        """The same skin while it is pressed."""
        return self._replace(top=mix(self.bottom, INK, 0.25), bottom=self.bottom, sheen=0)


def flat(colour: Colour, radius: float = 4, opacity: float = 1) -> Skin:
    return Skin(colour, colour, colour, radius, border_width=0, opacity=opacity, sheen=0)


def outline(colour: Colour, radius: float = 6, width: float = 1) -> Skin:
    return Skin(colour, colour, colour, radius, border_width=width, opacity=0, sheen=0)


def tinted(colour: Colour, radius: float = 6, strength: float = 0.22) -> Skin:
    """A dark skin washed and edged with a colour."""
    return Skin(mix((38, 31, 26), colour, strength), mix((26, 21, 18), colour, strength / 4), colour, radius)


PANEL = Skin((43, 35, 29), (27, 22, 19), (88, 71, 48), radius=9, shadow=12)
HUD = PANEL._replace(radius=6, shadow=3)
BAR = HUD._replace(radius=0)
POPUP = Skin((48, 39, 31), (29, 23, 19), (146, 116, 66), radius=8, shadow=14)
WELL = Skin((17, 13, 11), (23, 19, 16), (62, 51, 39), sheen=0)
ROW = Skin((54, 45, 37), (46, 38, 32), (66, 55, 43), sheen=0.03)
SELECTED = tinted(GOLD, strength=0.24)
BUTTON = Skin((72, 59, 46), (46, 37, 30), (112, 91, 61), shadow=3, sheen=0.1)
PRIMARY = Skin((242, 204, 122), (196, 144, 60), (250, 222, 156), shadow=4, sheen=0.4)
DANGER = Skin((140, 54, 42), (94, 34, 28), (190, 92, 74), shadow=3, sheen=0.12)
DISABLED = Skin((39, 33, 29), (35, 30, 26), (58, 50, 42), sheen=0)
