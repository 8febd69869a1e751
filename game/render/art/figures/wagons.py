"""A convoy's covered wagon, and the mule that draws it."""

from dataclasses import dataclass

from game.render.art.figures.beasts import Beast
from game.render.art.figures.engines import Engine
from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import FORWARD, Mark, Piece, Posed, Shape, ball, beam, paired, rod, within
from game.render.art.figures.space import frame
from game.render.art.figures.stable import horse


@dataclass(frozen=True, eq=False)
class Wagon:
    cart: Engine
    mule: Beast

    def posed(self, clip: str, step: int) -> Posed:
        clip = "walk" if clip in ("charge", "flee") else clip
        return within(frame((-36, 0, 0), scale=1.25), self.cart.posed(clip, step)) + within(
            frame((72, 0, 0)), self.mule.posed(clip, step)
        )


def wagon() -> Wagon:
    planks: Mark = P.DARK_WOOD, lambda x, y, z: (z % 7 < 1.2) | ((x + 44) % 28 < 2.6)
    bed = Piece(
        beam(P.WOOD, (-44, 0, 30), (44, 0, 30), 11, 21).marked(planks),
        *(beam(P.DARK_WOOD, (x, -25, 14), (x, 25, 14), 2.6) for x in (-28, 28)),
        *paired(rod(P.ASH, (40, 14, 26), (104, 12, 42), 1.6)),
    )
    hoops: Mark = P.WOOL, lambda x, y, z: (x + 44) % 17 < 1.6
    stripe: Mark = P.TEAM, lambda x, y, z: abs(x + 9) < 15
    rings = (0, 0, 0), (0, 33, 22), (68, 35, 22)
    below: Mark = P.CLEAR, lambda x, y, z: z < 39
    tilt = Piece(Shape(P.LINEN, rings, (-43, 0, 40), FORWARD, (hoops, stripe, below), lining=P.DARK_WOOD))
    jar = (0, 4), (8, 7.5), (14, 6), (17, 2.8), (22, 3.6), (22, 0)
    load = Piece(Shape(P.CLAY, jar, (0, 10, 0)), ball(P.STRAW, (0, -8, 6), 9, 10, 8), ball(P.WOOL, (-12, 0, 12), 9))
    cart = Engine(bed, tilt, ((28, 25), (-28, 25)), (34, 0, 40), ((load, 0, 0),) * 4)
    return Wagon(cart, horse(P.DAPPLE, P.BLACK, P.HAIR, trim=None))
