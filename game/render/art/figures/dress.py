"""What is worn on the trunk, about the hips, and the limbs."""

from functools import cache
from typing import NamedTuple

import numpy as np

from game.render.art.figures.headgear import Gear
from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import Mark, Piece, Shape, ball, band, drum, paired, rod

ARM_BONE, LEG_BONE = 13, 18.5
SHOULDER_HEIGHT, SHOULDER_WIDTH, HIP_WIDTH, HEAD_HEIGHT = 23, 9, 4.2, 33.5

STRIPE: Mark = P.TEAM, lambda x, y, z: abs(y) < 3.4
APRON: Mark = P.LEATHER, lambda x, y, z: (x > 0) & (abs(y) < 5) & (z < 17)
BREASTPLATE: Mark = P.BRONZE, lambda x, y, z: (abs(y) < 5) & (abs(z - 17) < 4.5)
SPOTS: Mark = P.HAIR, lambda x, y, z: np.sin(y * 1.5 + x) * np.sin(z * 1.5) > 0.6
_GIRDLE = band(P.TEAM, -1, 6)
_TATTERS: Mark = P.CLEAR, lambda x, y, z: z < -8 + 4 * np.sin(np.arctan2(y, x) * 5)


class Limbs(NamedTuple):
    """Each runs up its z from the joint nearer the trunk."""

    upper_arm: Piece
    forearm: Piece
    thigh: Piece
    shin: Piece


def trunk(paint: P, *marks: Mark, belt: P = P.LEATHER) -> Gear:
    rings = (4, 6.2, 7.4), (8, 5.9, 7), (17, 7.2, 8.6), (23, 6, 9), (26, 3.4, 5.4), (27, 0)
    return Shape(paint, rings, marks=(*marks, band(belt, 4, 7.4))), rod(P.SKIN, (0, 0, 26), (0.6, 0, 29), 2.6)


def skirt(paint: P, *marks: Mark) -> Gear:
    return (Shape(paint, ((-12, 9.6, 10), (-3, 7.8, 8.8), (5, 6.1, 7.3)), marks=marks, folds=9),)


def robe(paint: P, *marks: Mark) -> Gear:
    return (Shape(paint, ((-34, 11, 11), (-12, 8.6, 9.4), (5, 6.1, 7.3)), marks=marks, folds=8),)


def cloak(paint: P = P.TEAM, length: float = 46) -> Gear:
    rings = (26 - length, 9, 12.5, -6), (12, 8, 11.4, -2), (23, 7.2, 11), (27, 3.6, 5)
    return (Shape(paint, rings, arc=(92, 268), lining=paint, folds=11),)


def pauldrons(paint: P) -> Gear:
    return paired(ball(paint, (0, 8.2, 23.6), 4.8, 4.6, 3))


SANDAL = Piece(ball(P.LEATHER, (4, 0, -0.5), 5.4, 2.6, 2.2))
QUIVER: Gear = (drum(P.LEATHER, (-9, 0, 8), (-9, -6, 27), 2.4), rod(P.WHITE, (-9, -6.4, 28), (-9, -8, 33), 1.8, 2.6))
POUCH: Gear = (rod(P.LEATHER, (6, -7, 24), (6, 7, 7), 1.2), ball(P.LEATHER, (2, 10, 2), 4.6, 3, 4.6))
RIBS: Gear = (
    ball(P.BONE, (0.5, 0, 18), 5, 6.6, 7).marked((P.BLACK, lambda x, y, z: (z % 3.8 < 1.6) & (abs(y) > 0.9))),
    rod(P.BONE, (-1, 0, 2), (0, 0, 29), 1.5),
    rod(P.BONE, (0, -9, 23.5), (0, 9, 23.5), 1.6),
)
RAGS: Gear = (
    Shape(P.SHROUD, ((-12, 6.4, 7.6), (4, 4.4, 6), (5, 0)), marks=(_GIRDLE, _TATTERS), lining=P.SHROUD, folds=7),
)
SCARF: Gear = (Shape(P.TEAM, ((16, 6, 7, -1), (25, 4.6, 7), (28, 2.6)), arc=(110, 250), lining=P.TEAM, folds=7),)


@cache
def limbs(sleeve: P, shin: P, cuff: P) -> Limbs:
    """Flesh under a short sleeve, with whatever covers the shin and the forearm."""
    return Limbs(
        Piece(rod(P.SKIN, (0, 0, 0), (0, 0, ARM_BONE), 3.4, 2.6).marked(band(sleeve, -4, 8 if cuff is P.SKIN else 20))),
        Piece(rod(P.SKIN, (0, 0, 0), (0, 0, ARM_BONE), 2.6, 2.2).marked(band(cuff, -4, 10))),
        Piece(rod(P.SKIN, (0, 0, 8), (0, 0, LEG_BONE), 3.8, 3.2)),
        Piece(
            rod(shin, (0, 0, 1), (0, 0, LEG_BONE - 1), 3.2, 2.3).marked(band(P.LEATHER, 14, 30)),
            ball(P.LEATHER, (-2, 0, LEG_BONE + 0.8), 4.8, 2.6, 2.1),
        ),
    )


@cache
def bones() -> Limbs:
    def bone(length: float, radius: float, *end: Shape) -> Piece:
        return Piece(Shape(P.BONE, ((-2, 0), (0, radius * 1.6), (3, radius), (length, radius))), *end)

    hand, foot = ball(P.BONE, (0, 0, ARM_BONE), 2), ball(P.BONE, (-2, 0, LEG_BONE + 1), 4, 2, 1.5)
    return Limbs(bone(ARM_BONE, 1.3), bone(ARM_BONE, 1.2, hand), bone(LEG_BONE, 1.6), bone(LEG_BONE, 1.4, foot))
