"""Weapons, shields and loads. A weapon points up from the fist; a shield or bow faces forward from it."""

from typing import NamedTuple

import numpy as np

from game.render.art.figures import poses
from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import FORWARD, Flat, Mark, Piece, Shape, ball, band, beam, bent, drum, rod


class Weapon(NamedTuple):
    drill: poses.Drill
    right: Piece | None = None
    left: Piece | None = None
    drawn: Piece | None = None
    """Takes the place of `left` at full draw."""
    load: Piece | None = None
    """Rests on the right shoulder."""


def _pole(paint: P, low: float, high: float, radius: float = 1.05) -> Shape:
    return rod(paint, (0, 0, low), (0, 0, high), radius)


def _point(paint: P, base: float, length: float, width: float) -> Shape:
    return Shape(paint, ((base, 0.9), (base + length * 0.3, width, width * 0.7), (base + length, 0.3)))


def _sword(paint: P, length: float, curve: float = 0) -> Weapon:
    rings = (3, 2, 1.4), (length * 0.7, 2.2 + curve / 4, 1.5, curve), (length, 0.4, 0.4, curve / 3)
    return Weapon(poses.SWORD, Piece(Shape(paint, rings), ball(P.BRONZE, (0, 0, 3), 3.4, 2.4, 1.3)))


def _bow(paint: P, reach: float) -> Weapon:
    def strung(bend: float, pull: float) -> Piece:
        curve = (-1, 1.0, -0.85), (-0.86, 1.2, -0.85), (-0.6, 1.6, -0.33), (-0.25, 1.9, 0.02), (0, 1.9, 0)
        both = (*curve, *((-up, radius, back) for up, radius, back in curve[-2::-1]))
        stave = Shape(paint, tuple((up * reach, radius, radius, back * bend) for up, radius, back in both))
        tip = -0.85 * bend
        cord = Shape(P.CORD, ((-reach * 0.9, 0.4, 0.4, tip), (0, 0.4, 0.4, tip - pull), (reach * 0.9, 0.4, 0.4, tip)))
        return Piece(stave, cord._replace(arc=(-60, 240)), flat=Flat(1, 50))

    return Weapon(poses.BOW, left=strung(15, 0), drawn=strung(18, 10))


def _pennon(top: float, length: float, height: float) -> Shape:
    rings = (0, height, 0.6), (length * 0.5, height * 0.7, 1.2, -1), (length, 0.6, 0.6, 1)
    return Shape(P.TEAM, rings, (0, 0, top - height), (-1, 0.45, 0))


def _standard(*top: Shape) -> Weapon:
    flag = Shape(P.TEAM, ((44, 4, 12), (68, 2, 12)), (1, 0, 0), (0, 0, 1), (band(P.GOLD, 44, 46.5),), folds=6)
    return Weapon(
        poses.STANDARD,
        Piece(_pole(P.DARK_WOOD, -44, 74), flag, rod(P.GOLD, (0, -13, 68), (0, 13, 68), 1.2), *top, flat=Flat(0, 45)),
    )


ARROW = Piece(_pole(P.LINEN, 0, 38, 0.7))
GLADIUS = _sword(P.IRON, 29)
FALCATA = _sword(P.IRON, 31, 3)
LONG_SWORD = _sword(P.IRON, 38)
RUSTY_SWORD = _sword(P.MAIL, 31, 2)
SPEAR = Weapon(poses.SPEAR, Piece(_pole(P.ASH, -45, 84), _point(P.IRON, 83, 16, 3)))
PIKE = Weapon(poses.SPEAR, Piece(_pole(P.ASH, -45, 95, 1.2), _point(P.GOLD, 93, 19, 3.2)))
LANCE = Weapon(poses.SPEAR, Piece(_pole(P.ASH, -34, 76), _point(P.IRON, 75, 15, 2.5), _pennon(74, 19, 4.5)))
JAVELIN = Weapon(poses.THROW, Piece(_pole(P.ASH, -26, 32, 0.9), _point(P.IRON, 31, 10, 1.9)))
SLING = Weapon(poses.THROW, Piece(_pole(P.CORD, -22, 0, 0.7), ball(P.LEATHER, (0, 0, -24), 3, 2.4, 3.6)))
BOW = _bow(P.STRAW, 33)
SHORT_BOW = _bow(P.STRAW, 28)
BONE_BOW = _bow(P.BONE, 33)
GILDED_BOW = _bow(P.GOLD, 31)
SERPENT_STAFF = Weapon(
    poses.STAFF,
    Piece(
        _pole(P.WOOD, -48, 36),
        *bent(P.LEAF, (0, 2, 12, 1.2), (3, -2, 18, 1.5), (-3, 2, 24, 1.5), (3, -2, 30, 1.5)),
        ball(P.LEAF, (0, 0, 38), 3.6),
    ),
)
SOUL_STAFF = Weapon(
    poses.STAFF,
    Piece(
        _pole(P.RUST, -48, 36),
        *bent(P.BONE, (4, 4, 50, 0.8), (5, 5, 41, 1.3), (0, 0, 35, 1.5), (-5, -5, 41, 1.3), (-4, -4, 50, 0.8)),
        Shape(P.TEAM_GLOW, ((39, 0), (41, 3.4), (45, 4), (56, 0))),
    ),
)
MALLET = Weapon(
    poses.TOOL,
    Piece(_pole(P.ASH, -8, 27, 1.2), beam(P.IRON, (-7, 0, 28), (7, 0, 28), 3.4)),
    load=Piece(*(drum(P.WOOD, (-22, y, z), (20 - z, y, z), 3.4) for y, z in ((2, 0), (-4, 1), (-1, 6)))),
)
AMPHORA = Weapon(
    poses.PORTER,
    load=Piece(Shape(P.CLAY, ((-4, 0), (0, 4), (8, 7), (13, 6), (16, 2.6), (21, 2.6), (22, 4), (22, 0)), (-2, -1, 0))),
)
BARE_HANDS = Weapon(poses.HANDS)
EAGLE = _standard(
    ball(P.GOLD, (0, 0, 78), 3, 3, 5), *bent(P.GOLD, (-2, -10, 85, 1.2), (0, 0, 77, 3), (-2, 10, 85, 1.2))
)
CRESCENT = _standard(
    ball(P.GOLD, (0, 0, 75), 3, 4.5, 4.5),
    *bent(P.GOLD, (0, -8, 90, 0.8), (0, -5, 84, 1.6), (0, 0, 82, 2), (0, 5, 84, 1.6), (0, 8, 90, 0.8)),
)


def _round_shield(width: float, height: float, rim: P, *marks: Mark, boss: P = P.BRONZE) -> Piece:
    """A shallow bowl, with a shade of the team's colour inside, which is what shows from behind."""
    rings = tuple((out, height * share, width * share) for out, share in ((0, 1), (2.2, 0.86), (4, 0.5), (4.8, 0)))
    edge: Mark = rim, lambda x, y, z: (y / width) ** 2 + (z / height) ** 2 > 0.76
    bowl = Shape(P.TEAM, rings, (1, 0, 0), FORWARD, (edge, *marks), lining=P.TEAM_DARK)
    return Piece(bowl, ball(boss, (5.6, 0, 0), 2, 2.9, 2.9), flat=Flat(0, 40))


def _scutum(height: float, rim: P, *marks: Mark) -> Piece:
    edge: Mark = rim, lambda x, y, z: (abs(z) > height - 1.9) | (abs(y) > 10.2)
    rings = (-height, 11, 13), (height, 11, 13)
    board = Shape(P.TEAM, rings, (-6, 0, 0), marks=(edge, *marks), arc=(-62, 62), lining=P.TEAM_DARK)
    return Piece(board, ball(rim, (5, 0, 0), 2.2, 3.2, 3.2), flat=Flat(0, 40))


def _spine(paint: P, length: float) -> Mark:
    return paint, lambda x, y, z: (abs(y) < 1.1) & (abs(z) < length)


_WINGS: Mark = P.GOLD, lambda x, y, z: (abs(abs(z) - abs(y) * 1.5) < 1.5) & (abs(y) < 7)
_HALO: Mark = P.WHITE, lambda x, y, z: abs(np.hypot(y, z) - 6) < 1.1
_MOON: Mark = P.WHITE, lambda x, y, z: (np.hypot(y, z) < 8) & (np.hypot(y, z - 3) > 7.5)
_BITE: Mark = P.CLEAR, lambda x, y, z: (z > 2) & (abs(y - z * 0.5) < z * 0.35)

SCUTUM = _scutum(20, P.BRONZE, _spine(P.BRONZE, 14))
TOWER_SHIELD = _scutum(23, P.GOLD, _WINGS)
OVAL_SHIELD = _round_shield(12, 22, P.LINEN, _spine(P.LINEN, 17), boss=P.IRON)
ROUND_SHIELD = _round_shield(12.5, 13, P.BRONZE)
MOON_SHIELD = _round_shield(12.5, 13, P.BRONZE, _MOON)
GREAT_SHIELD = _round_shield(15, 16, P.GOLD, _HALO, boss=P.GOLD)
BUCKLER = _round_shield(9, 9.5, P.LEATHER)
BROKEN_SHIELD = _round_shield(11, 12, P.RUST, _BITE, boss=P.RUST)
