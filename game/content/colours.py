"""Team colours. Red and purple, which meet most often, differ in lightness under each kind of colour blindness."""

import re

Colour = tuple[int, int, int]

NAMED_COLOURS: dict[str, Colour] = {
    "blue": (48, 112, 214),
    "red": (220, 60, 42),
    "yellow": (240, 204, 56),
    "teal": (24, 170, 150),
    "purple": (100, 34, 150),
    "orange": (238, 138, 34),
    "sky": (132, 204, 244),
    "pink": (236, 146, 190),
    "green": (62, 150, 70),
    "brown": (146, 92, 48),
    "white": (236, 234, 226),
    "black": (52, 50, 56),
    "cyan": (60, 204, 220),
    "gold": (214, 170, 70),
    "jade": (104, 226, 176),
    "grey": (140, 140, 146),
    "gray": (140, 140, 146),
}
SEAT_COLOURS = tuple(NAMED_COLOURS)[:12]
NEUTRAL_COLOUR: Colour = (176, 170, 156)
UNDEAD_COLOUR = NAMED_COLOURS["jade"]


def name_of_colour(colour: Colour) -> str:
    """What `parse_colour` would read it from."""
    return next((name for name, named in NAMED_COLOURS.items() if named == colour), f"#{bytes(colour).hex()}")


def parse_colour(text: str) -> Colour | None:
    """A colour name or `#rrggbb`; None for anything else."""
    text = text.strip().lower()
    if re.fullmatch("#[0-9a-f]{6}", text):
        red, green, blue = bytes.fromhex(text[1:])
        return red, green, blue
    return NAMED_COLOURS.get(text)
