"""A posed figure, in the form that is quick to draw."""

import math
from typing import NamedTuple

import numpy as np

from game.render.art.figures.shapes import Piece, Posed
from game.render.art.figures.space import frame

MAN_HEIGHT = 72
FOOT_TO_HEAD_SHADES = 24
"""A figure darkens towards the ground, so in a crowd each head stands out from the legs behind it."""
BULKY = 30_000
"""The area, in square units, above which a figure is painted in larger dabs."""


class Rig(NamedTuple):
    pieces: tuple[Piece, ...]
    moves: np.ndarray
    """For each piece, the 8×8 matrix that carries its points and their normals."""
    scale: float
    dab: int
    """How many fine pixels across each point paints. A bulky figure would need too many points of one."""

    @classmethod
    def of(cls, posed: Posed) -> "Rig":
        pieces, frames = zip(*posed, strict=True)
        moves = np.zeros((len(pieces), 8, 8), np.float32)
        moves[:, :4, :4] = frames
        scales = np.sqrt((moves[:, :3, 0] ** 2).sum(axis=1))
        moves[:, 4:7, 4:7] = moves[:, :3, :3] / scales[:, None, None]
        moves[:, 7, 7] = 1
        height = float(moves[:, 2, 3].max())
        gain = FOOT_TO_HEAD_SHADES / max(height, MAN_HEIGHT)
        moves[:, 7, :4] = moves[:, 2, :4] * gain
        moves[:, 7, 3] -= 0.74 * height * gain
        dab = 2 if sum(piece.area for piece in pieces) > BULKY else 1
        return cls(pieces, moves, round(float(scales.max()), 2), dab)

    def moves_facing(self, degrees: float) -> np.ndarray:
        """The moves for a figure turned this far clockwise from east, with nothing flat left edge on."""
        moves = self.moves.copy()
        for number, piece in enumerate(self.pieces):
            if piece.flat:
                x, y, z = moves[number, 4:7, 4 + piece.flat.normal].tolist()
                showing = (math.degrees(math.atan2(y, x)) - degrees + 90) % 180 - 90
                if abs(showing) < piece.flat.degrees and abs(z) < 0.6:
                    turn = frame(yaw=math.copysign(piece.flat.degrees, showing) - showing)[:3, :3]
                    for part in moves[number, :3, :3], moves[number, 4:7, 4:7]:
                        part[:] = turn @ part
        return moves
