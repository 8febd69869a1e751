"""The models of horses and elephants."""

import numpy as np

from game.render.art.figures.beasts import Beast
from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import FORWARD, Mark, Piece, Shape, ball, band, beam, bent, paired, rod


def _cloth(length: float, drop: float, trim: P) -> tuple[Mark, Mark]:
    return (
        (trim, lambda x, y, z: (abs(x + 1) < length) & (z > drop)),
        (P.TEAM, lambda x, y, z: (abs(x + 1) < length - length**0.5 / 2) & (z > drop + length**0.5 / 2)),
    )


def horse(coat: P, mane: P, socks: P, trim: P | None = P.LINEN, barding: P | None = None) -> Beast:
    """With no `trim` it has no saddlecloth, and wears the team's colour as a collar alone."""
    rings = (
        (-33, 0, 0, -3), (-31, 7, 6.5, -3), (-26, 11.5, 11.6, -2), (-18, 13, 13, -1.5), (-6, 11.8, 12, 0),
        (8, 13, 12.2, 0.5), (19, 13.4, 12, -1), (26, 10, 9.4, -1), (30, 0, 0, -1),
    )  # fmt: skip
    collar: Mark = P.TEAM, lambda x, y, z: abs(x + z * 0.9 - 24) < (2.4 if trim else 4)
    body = [Shape(coat, rings, axis=FORWARD, marks=(collar, *(_cloth(19, -8, trim) if trim else ())))]
    if barding:
        hem = band(P.TEAM, -22, -12), band(P.GOLD, -12, -10), *_cloth(14, -4, P.GOLD)
        skirts = (-21, 35, 16), (0, 34, 14.6), (9, 31, 10.4), (14, 24, 4), (14.4, 0, 0)
        body = [Shape(barding, skirts, (-1.5, 0, 0), marks=hem, folds=18)]
    bridle: Mark = P.LEATHER, lambda x, y, z: abs(x - z * 0.9 - 10) < 1.1
    muzzle: Mark = P.BLACK if mane is P.BLACK else P.DAPPLE, lambda x, y, z: x - z * 0.9 > 14.5
    eye: Mark = P.BLACK, lambda x, y, z: np.hypot(x - 20, z - 23.5) < 1.2
    hoof = band(P.BLACK, 19, 23)
    skull = (-4, 0), (-2, 4, 3.6), (3, 5.6, 4.4), (10, 4, 3.3), (17, 3.2, 2.9), (19.5, 0)
    head = Piece(
        Shape(barding or coat, ((-4, 10, 7.6), (8, 8, 5.8), (19, 5.6, 4.2, -1), (27, 4.6, 3.8)), axis=(15, 0, 23)),
        Shape(P.GOLD if barding else coat, skull, (16, 0, 24), (13, 0, -11), (bridle, muzzle, eye)),
        *bent(P.TEAM if barding else mane, (-6, 0, 9, 1.8), (3, 0, 20, 2.8), (13, 0, 28, 2.2)),
        *paired(rod(coat, (14, 2.6, 27), (14, 3.2, 32), 1.5, 0.6)),
        *([rod(P.TEAM, (16, 0, 30), (15, 0, 39), 1.4, 2.8)] if barding else []),
    )
    return Beast(
        Piece(*body), head, head,
        tail=Piece(*bent(mane, (0, 0, 0, 1.8), (-6, 0, -6, 3.2), (-7, 0, -26, 1.4))),
        upper_leg=Piece(Shape(coat, ((-5, 0), (-1, 6.4, 4), (8, 5, 3.6), (17, 2.7, 2.5), (22, 2.6), (23, 0)))),
        lower_leg=Piece(Shape(socks, ((0, 2.4), (6, 1.8), (16, 1.9), (22, 3), (22, 0)), marks=(hoof,))),
        height=47, girth=12, neck=(19, 0, 3), dock=(-31, 0, 7), shoulder=(18, 7, -4), hip=(-22, 7.6, -3), leg_bone=21,
    )  # fmt: skip


def elephant() -> Beast:
    rings = (
        (-54, 0), (-51, 15, 14), (-42, 26, 23), (-26, 31, 27), (0, 32, 28, 1), (20, 31, 26, -1), (34, 24, 20, -2),
        (41, 0, 0, -2),
    )  # fmt: skip
    lozenge: Mark = P.LINEN, lambda x, y, z: abs(x + 1) + abs(z - 3) * 0.8 < 7
    crupper: Mark = P.TEAM, lambda x, y, z: (x < 0) & (abs(z - 13) < 4)
    battlements: Mark = P.CLEAR, lambda x, y, z: (z > 54) & (np.cos((x + y + 8) * 0.52) < 0)
    tower = Shape(P.WOOD, ((27, 17, 15), (59, 18, 16)), (-8, 0, 0), square=True, lining=P.DARK_WOOD)
    body = Piece(
        Shape(P.HIDE, rings, axis=FORWARD, marks=(crupper, *_cloth(27, -15, P.GOLD), lozenge)),
        tower.marked(band(P.GOLD, 49, 52), band(P.DARK_WOOD, 27, 35), battlements),
        beam(P.DARK_WOOD, (-8, 0, 40), (-8, 0, 41), 16, 14),
        *paired(ball(P.TEAM, (-8, 16, 43), 7.5, 2, 7.5)),
        *(ball(P.TEAM, (x, 0, 43), 2, 7.5, 7.5) for x in (-26, 10)),
    )

    def head(flare: float, *trunk: tuple[float, float, float, float]) -> Piece:
        frontlet: Mark = P.TEAM, lambda x, y, z: (abs(y) < 3 + (z - 2) * 0.4) & (x > 10) & (z > 2)
        eye: Mark = P.BLACK, lambda x, y, z: np.hypot(x - 22, z - 2) < 1.6
        return Piece(
            ball(P.HIDE, (13, 0, 2), 18, 15, 20).marked(frontlet, eye),
            *paired(ball(P.DAPPLE, (1, 24, 3), 20, 17, 2.2, axis=(flare, 1, 0.45))),
            *paired(*bent(P.WHITE, (22, 8, -12, 2.9), (33, 11, -22, 2.6), (45, 11, -22, 2), (54, 9, -15, 0.8))),
            *bent(P.HIDE, (24, 0, -5, 9), *trunk),
        )

    leg = (-6, 0), (-2, 13, 10), (12, 11.4, 9.6), (26, 9), (30, 0)
    foot = (-4, 0), (0, 9), (16, 8), (27, 9.8), (27, 0)
    return Beast(
        body,
        head(0.9, (33, 0, -22, 6.4), (35, 0, -42, 4.6), (33, 0, -57, 3.6), (39, 0, -63, 2.8)),
        head(3, (39, 0, -8, 6.4), (50, 0, 4, 4.8), (50, 0, 20, 3.6), (57, 0, 28, 2.8)),
        tail=Piece(*bent(P.HIDE, (0, 0, 0, 2.4), (-5, 0, -14, 1.6), (-5, 0, -34, 1.8))),
        upper_leg=Piece(Shape(P.HIDE, leg)),
        lower_leg=Piece(Shape(P.HIDE, foot, marks=(band(P.WOOL, 24.5, 28),))),
        height=72, girth=27, neck=(33, 0, 12), dock=(-52, 0, 8), shoulder=(21, 15, -19), hip=(-33, 15, -19),
        leg_bone=25.7, agility=0.55,
    )  # fmt: skip
