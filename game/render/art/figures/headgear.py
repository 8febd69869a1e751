"""Heads, helmets and crests, about the middle of the head."""

from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import Mark, Shape, ball, band, bent, paired, rod

Gear = tuple[Shape, ...]

_EYES: Mark = P.HAIR, lambda x, y, z: (x > 3) & (abs(z + 0.2) < 0.7) & (abs(abs(y) - 2.1) < 0.9)
_HAIR: Mark = P.HAIR, lambda x, y, z: z > x * 0.8 + 0.4
_OPEN_FACE: Mark = P.CLEAR, lambda x, y, z: (x > 1.6) & (z < 1.8) & (abs(y) < 4.4)
_SOCKETS: Mark = P.BLACK, lambda x, y, z: (x > 2) & (abs(z + 0.2) < 1.5) & (abs(abs(y) - 2.3) < 1.5)

FACE: Gear = (ball(P.SKIN, (0.6, 0, 0), 5.2, 4.8, 6).marked(_EYES, _HAIR),)
SKULL: Gear = (ball(P.BONE, (0.6, 0, 0.6), 5.3, 4.7, 5.2).marked(_SOCKETS), ball(P.BONE, (2.8, 0, -4.4), 2.8, 3, 2.2))


def beard(paint: P = P.HAIR, length: float = 3.6) -> Gear:
    return (ball(paint, (3.2, 0, -2 - length * 0.8), 3.2, 3.9, length),)


def helmet(paint: P) -> Gear:
    """A bowl with cheek pieces and a neck guard."""
    rings = (-4, 6.4, 6, -0.8), (-1.5, 5.8, 5.6), (2, 6.3, 5.8), (5, 5.2, 4.8), (7.2, 2.8), (8, 0)
    return (Shape(paint, rings, marks=(_OPEN_FACE,)),)


def cone(paint: P) -> Gear:
    return (Shape(paint, ((-3, 6, 5.8), (2, 6.3, 5.9), (6, 4.4), (14, 0.4)), marks=(_OPEN_FACE,)),)


def phrygian(paint: P, *marks: Mark) -> Gear:
    """A cap whose peak curls forward."""
    rings = (-3, 6, 5.7, -0.6), (2, 6.3, 5.8), (6, 5, 4.4), (10, 3.4, 2.7, 1.8), (12, 2.6, 2, 3.4), (13, 0, 0, 4)
    return (Shape(paint, rings, marks=(*marks, _OPEN_FACE)),)


def hood(paint: P, peak: float = 0) -> Gear:
    rings = (-10, 7, 9, -1), (-4, 6.2, 6.2), (2, 6.6, 6.2), (6, 4.8, 4.4, -1), (8 + peak, 0, 0, -1 - peak)
    return (Shape(paint, rings, marks=(_OPEN_FACE,)),)


def crest(paint: P, size: float = 1, across: bool = False) -> Gear:
    """A brush of horsehair, from brow to nape or from ear to ear."""
    long, thick = 9 * size, 2.1
    depth, width = (thick, long) if across else (long, thick)
    rings = (4, depth * 0.6, width * 0.6), (6 + 2 * size, depth, width), (6 + 6 * size, depth * 0.75, width * 0.75)
    top = (6 + 8 * size, depth * 0.4, width * 0.4), (6 + 8.6 * size, 0, 0)
    return (Shape(paint, rings + top, (0 if across else -1, 0, 0), folds=14),)


def plume(paint: P, height: float = 19) -> Gear:
    """A horsetail that rises and falls down the back."""
    return bent(paint, (0, 0, 8, 1.4), (-1, 0, height, 3.2), (-7, 0, height - 1, 3.2), (-12, 0, height - 14, 1.2))


def feathers(paint: P) -> Gear:
    return (rod(paint, (0, 0, 8), (0, 0, 16), 1.2, 1.8), *paired(rod(paint, (0, 2, 7), (-1, 5, 14), 1.1, 1.6)))


def turban(*marks: Mark) -> Gear:
    return (ball(P.WHITE, (-0.4, 0, 4.4), 6.8, 6.5, 4.4).marked(*marks),)


CAP: Gear = (Shape(P.LEATHER, ((1.5, 6, 5.6), (4.5, 5.2, 4.9), (6.6, 3), (7.4, 0)), marks=(band(P.TEAM, 0, 3.2),)),)
RUSTY_CAP: Gear = (ball(P.RUST, (-1.6, 0, 3.8), 4.6, 4.8, 3.4),)
HEADBAND: Gear = (Shape(P.WHITE, ((1.6, 5.7, 5.3), (3.4, 5.2, 4.8)), (0.4, 0, 0)),)
STRAW_HAT: Gear = (
    Shape(P.STRAW, ((2.5, 10), (4.4, 5.2), (7.5, 4), (8.5, 0)), (-1, 0, 0), (-0.2, 0, 1), lining=P.WOOL),
)
PRIEST_HAT: Gear = (Shape(P.WHITE, ((2, 5.7), (13, 6.4), (13.5, 0)), marks=(band(P.TEAM, 2, 5),)),)
LAUREL: Gear = (ball(P.WHITE, (-0.6, 0, 2), 5.4, 5.2, 4.8), Shape(P.LEAF, ((1.6, 5.8), (3, 7), (4.6, 5.4)), folds=9))
CROWN: Gear = (
    Shape(P.GOLD, ((2, 6), (7, 7)), lining=P.BRONZE),
    *(rod(P.GOLD, (x, y, 6), (x * 1.2, y * 1.2, 13), 1.7, 0.5) for x, y in ((6, 0), (0, 6), (-6, 0), (0, -6))),
)
BEAST_PELT: Gear = (*hood(P.WOOL), *paired(ball(P.WOOL, (0, 4.4, 7), 2)))
