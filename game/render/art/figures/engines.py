"""Siege engines, which roll, shoot and break, and the mound that the dead climb out of."""

from dataclasses import dataclass

import numpy as np

from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import FORWARD, Mark, Piece, Posed, Shape, ball, beam, bent, drum, paired, rod
from game.render.art.figures.space import Point, frame, moved

_ROLLING = "walk", "carry", "charge", "flee"
_WHEEL_RADIUS = 13
_SPOKES: Mark = P.CLEAR, lambda x, y, z: (np.hypot(x, z) < 8.6) & (np.minimum(abs(x), abs(z)) > 1.9)
_TYRE: Mark = P.MAIL, lambda x, y, z: np.hypot(x, z) > _WHEEL_RADIUS - 1
_WHEEL = Piece(
    drum(P.WOOD, (0, -2, 0), (0, 2, 0), _WHEEL_RADIUS).marked(_SPOKES, _TYRE), ball(P.BRONZE, (0, 0, 0), 3, 4, 3)
)


@dataclass(frozen=True, eq=False)
class Engine:
    carriage: Piece
    top: Piece
    """What stands on the carriage, and comes off when it breaks."""
    wheels: tuple[tuple[float, float], ...]
    """Those on the left."""
    pivot: Point
    action: tuple[tuple[Piece, float, float], ...]
    """The working part in each frame of a strike, with its pitch and how far it has slid forward."""
    tumble: tuple[float, float] = 30, 38
    """When it breaks, the degrees that its top leans and how far it sinks."""

    def posed(self, clip: str, step: int) -> Posed:
        part, pitch, slide = self.action[step if clip in ("strike", "work") else 0]
        if clip == "fall":
            return self._wrecked((step + 1) ** 2 / 16, pitch)
        rolling = clip in _ROLLING
        jolt = 0, 0, step % 2 * 0.9 if rolling else 0
        return [
            (self.carriage, frame(jolt)),
            (self.top, frame(jolt)),
            (part, frame(moved(self.pivot, (slide, 0, jolt[2])), pitch=pitch + (step % 2 if clip == "idle" else 0))),
            *self._wheels(step * 22.5 if rolling else 0, 0),
        ]

    def _wrecked(self, ruin: float, pitch: float) -> Posed:
        (x, _, z), (lean, sinks) = self.pivot, self.tumble
        part = frame((x, -20 * ruin, z + (7 - z) * ruin), 28 * ruin, pitch * (1 - ruin))
        top = frame((4 * ruin, -22 * ruin, 0), roll=-lean * ruin).dot(frame((0, 0, -sinks * ruin)))
        carriage = frame((0, 0, -10 * ruin), -8 * ruin, 4 * ruin)
        return [(self.carriage, carriage), (self.top, top), (self.action[2][0], part), *self._wheels(20, ruin)]

    def _wheels(self, turn: float, ruin: float) -> Posed:
        height = _WHEEL_RADIUS + (3 - _WHEEL_RADIUS) * ruin
        return [
            (_WHEEL, frame((x, side * (y + 10 * ruin), height), roll=-side * 82 * ruin).dot(frame(pitch=turn)))
            for x, y in self.wheels
            for side in (1, -1)
        ]


def _chassis(back: float, front: float, width: float) -> tuple[Shape, ...]:
    panel: Mark = P.TEAM, lambda x, y, z: abs(x - (back + front) / 2) < (front - back) / 6
    rails = paired(beam(P.WOOD, (back, width, 16), (front, width, 16), 4, 3).marked(panel))
    return (*rails, *(beam(P.DARK_WOOD, (x, -width, 15), (x, width, 15), 3) for x in (back + 6, front - 6)))


def _flag(x: float, y: float, low: float, high: float) -> tuple[Shape, Shape]:
    cloth = Shape(P.TEAM, ((0, 6, 0.7), (10, 4.6, 1.4, -1), (22, 0.6, 0.6, 1)), (x, y, high - 6), (-1, 0.5, 0))
    return rod(P.DARK_WOOD, (x, y, low), (x, y, high), 1), cloth


def catapult() -> Engine:
    arm = beam(P.ASH, (0, 0, 0), (-58, 0, 0), 2.6), ball(P.DARK_WOOD, (-63, 0, 1), 8.5, 8.5, 3.6)
    empty, loaded = Piece(*arm), Piece(*arm, ball(P.STONE, (-63, 0, 7), 6.4))
    skein, winch = drum(P.WOOL, (2, -16, 18), (2, 16, 18), 6), drum(P.ASH, (-44, -24, 21), (-44, 24, 21), 3.4)
    top = Piece(
        *paired(beam(P.WOOD, (16, 18, 18), (16, 18, 60), 3.4), beam(P.DARK_WOOD, (50, 18, 19), (18, 18, 53), 2.4)),
        drum(P.TEAM, (15, -16, 56), (15, 16, 56), 6.4),
        *_flag(16, 18, 60, 86),
    )
    action = (loaded, 24, 0), (loaded, 11, 0), (empty, 96, 0), (empty, 62, 0)
    return Engine(Piece(*_chassis(-58, 58, 18), skein, winch), top, ((38, 24), (-36, 24)), (2, 0, 19), action)


def ballista() -> Engine:
    def bow(tips: float, nock: float, *bolt: Shape) -> Piece:
        return Piece(
            beam(P.WOOD, (-52, 0, 0), (42, 0, 0), 2.6, 3.6),
            drum(P.DARK_WOOD, (-48, -10, 0), (-48, 10, 0), 3.4),
            *(beam(P.WOOD, (26, -17, z), (26, 17, z), 4.6, 2) for z in (-10, 14)),
            *paired(
                drum(P.TEAM, (26, 11, -9), (26, 11, 13), 5.6),
                ball(P.BRONZE, (26, 11, 17), 4, 4, 2.4),
                *bent(P.ASH, (26, 14, 3, 2.8), (22 + tips / 4, 30, 3, 2.4), (14 + tips, 44, 3, 1.6)),
                rod(P.CORD, (14 + tips, 44, 3), (nock, 0, 4), 0.6),
            ),
            *bolt,
        )

    bolt = rod(P.LINEN, (-26, 0, 5), (50, 0, 5), 1.4), Shape(P.IRON, ((48, 1), (52, 3.6), (66, 0)), (0, 0, 5), FORWARD)
    ready, loosed = bow(-6, -24, *bolt), bow(8, 16)
    carriage = Piece(
        beam(P.DARK_WOOD, (8, -24, 13), (8, 24, 13), 3),
        *paired(beam(P.WOOD, (14, 12, 16), (-60, 5, 3), 3).marked((P.TEAM, lambda x, y, z: abs(x + 26) < 12))),
    )
    top = Piece(beam(P.WOOD, (6, 0, 14), (6, 0, 40), 4.4), beam(P.DARK_WOOD, (-34, 0, 10), (-20, 0, 36), 2))
    action = (ready, -7, 0), (bow(-12, -36, *bolt), -10, 0), (loosed, -14, -5), (loosed, -8, -2)
    return Engine(carriage, top, ((8, 25),), (0, 0, 42), action)


def ram(roofing: P) -> Engine:
    log = Piece(
        drum(P.DARK_WOOD, (-54, 0, 0), (52, 0, 0), 5.6),
        Shape(P.BRONZE, ((48, 6.6), (58, 8.4), (66, 6), (72, 4, 4, 2), (73, 0, 0, 2)), axis=FORWARD),
        *paired(ball(P.GOLD, (56, 8, 2), 5.4, 3, 5.4)),
    )
    seams: Mark = P.DARK_WOOD, lambda x, y, z: (x + 50) % 11.5 < 1.3
    cover: Mark = P.TEAM, lambda x, y, z: abs(x + 4) < 16
    roof = Piece(
        Shape(roofing, ((40, 46, 27), (54, 45, 16), (68, 44, 1)), (-4, 0, 0), marks=(seams, cover), square=True),
        rod(P.DARK_WOOD, (-52, 0, 68), (44, 0, 68), 2.4),
        *paired(*(beam(P.WOOD, (x, 19, 18), (x, 19, 42), 2.6) for x in (-44, -4, 36))),
    )
    action = (log, 0, 0), (log, -2, -16), (log, 0, 20), (log, 0, 7)
    return Engine(Piece(*_chassis(-52, 44, 19)), roof, ((28, 25), (-36, 25)), (0, 0, 30), action)


def siege_tower() -> Engine:
    storeys: Mark = P.DARK_WOOD, lambda x, y, z: ((z - 18) % 36 < 4) | (np.minimum(abs(x), abs(y)) > 26 - z / 20)
    hanging: Mark = P.TEAM, lambda x, y, z: (abs(z - 74) < 16) & (np.minimum(abs(x), abs(y)) < 14)
    loopholes: Mark = P.BLACK, lambda x, y, z: (abs(z - 108) < 6) & (abs(np.minimum(abs(x), abs(y)) - 8) < 2.6)
    battlements: Mark = P.CLEAR, lambda x, y, z: (z > 139) & (np.cos((x + y) * 0.4) < 0)
    tower = Piece(
        Shape(P.WOOD, ((18, 30, 30), (126, 24, 24)), marks=(storeys, hanging, loopholes), square=True),
        Shape(P.ASH, ((126, 27, 27), (146, 27, 27)), marks=(battlements,), square=True, lining=P.DARK_WOOD),
        beam(P.DARK_WOOD, (0, 0, 125), (0, 0, 128), 27),
        *_flag(-22, 22, 128, 170),
    )
    drawbridge = Piece(beam(P.ASH, (0, 0, 0), (0, 0, 44), 1.6, 15).marked((P.DARK_WOOD, lambda x, y, z: z % 9 < 1.6)))
    action = tuple((drawbridge, pitch, 0) for pitch in (14, 40, 88, 60))
    return Engine(Piece(*_chassis(-38, 38, 28)), tower, ((24, 34), (-24, 34)), (28, 0, 92), action, (88, 76))


class Mound:
    """Broken earth, which heaves from frame to frame."""

    _HEAP = Piece(
        Shape(
            P.EARTH, ((0, 21), (3, 15), (5, 10), (2, 7), (1, 0)), marks=((P.BLACK, lambda x, y, z: np.hypot(x, y) < 8),)
        ),
        *(
            ball(P.EARTH, (np.cos(n * 2.4) * (10 + n * 0.7), np.sin(n * 2.4) * (10 + n * 0.7), 5 - n / 4), 4.6 - n / 6)
            for n in range(18)
        ),
    )

    def posed(self, clip: str, step: int) -> Posed:
        return [(self._HEAP, frame((0, 0, step % 2), step * 25))]
