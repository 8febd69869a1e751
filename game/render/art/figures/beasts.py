"""Four-legged mounts and their gaits."""

from dataclasses import dataclass
from typing import NamedTuple

from game.render.art.figures.man import Man
from game.render.art.figures.shapes import Piece, Posed, within
from game.render.art.figures.space import Point, carried, frame, jointed


class Gait(NamedTuple):
    """One frame, in a horse's measure."""

    feet: tuple[tuple[float, float], ...] = ((1, 0), (-2, 0), (-3, 0), (1, 0))
    """How far forward and up each is: left fore, right fore, left hind and right hind."""
    lift: float = 0
    pitch: float = 0
    nod: float = 0
    tail: float = 0


_STEPS = (10, 0), (0, 0), (-11, 1), (1, 8)
_WALK = tuple(
    Gait(tuple(_STEPS[(step + lag) % 4] for lag in (0, 2, 1, 3)), step % 2 - 1.5, 0, 4 * (step % 2), 8)
    for step in range(4)
)
_GALLOP = (
    Gait(((27, 16), (20, 8), (-27, 12), (-21, 6)), 1, -2, 14, 62),
    Gait(((8, 0), (-6, 0), (-14, 17), (-6, 14)), -2, 6, 18, 70),
    Gait(((-14, 12), (-8, 17), (15, 9), (9, 12)), 2, 1, 8, 50),
    Gait(((14, 22), (6, 18), (-8, 0), (4, 0)), 0, -8, 6, 44),
)
_FIGHT = (
    Gait(),
    Gait(((9, 16), (4, 8), (0, 0), (4, 0)), 2, -9, -8, 16),
    Gait(((10, 0), (4, 0), (-8, 0), (-4, 0)), -2, 3, 14, 24),
    Gait(((5, 0), (0, 4), (-5, 0), (0, 0)), -1, 0, 5, 10),
)
_GAITS = {
    "idle": (Gait(), Gait(nod=4, tail=7)),
    "rise": (Gait(), _FIGHT[1]),
    "brace": (_FIGHT[3],),
    "walk": _WALK,
    "carry": _WALK,
    "charge": _GALLOP,
    "flee": _GALLOP,
    "strike": _FIGHT,
    "work": _FIGHT,
    "fall": (
        _FIGHT[1],
        Gait(((-8, 2), (2, 0), (-4, 0), (0, 0)), -11, 13, 10, 30),
        Gait(((6, 14), (-4, 10), (-8, 8), (4, 10)), 0, 0, 20, 20),
        Gait(((10, 8), (-3, 10), (-12, 5), (2, 7)), 0, 0, 38, 25),
    ),
}
_ROLLS = 0, 10, 52, 86


@dataclass(frozen=True, eq=False)
class Beast:
    """Its body is modelled about the middle of the barrel, which stands `height` above the ground."""

    body: Piece
    head: Piece
    roused_head: Piece
    tail: Piece
    upper_leg: Piece
    lower_leg: Piece
    height: float
    girth: float
    neck: Point
    dock: Point
    shoulder: Point
    hip: Point
    leg_bone: float
    agility: float = 1
    """How much of a horse's stride and plunge it has."""

    def posed(self, clip: str, step: int) -> Posed:
        """The body comes first."""
        gait, agility = _GAITS[clip][step], self.agility
        body = frame((0, 0, self.height + gait.lift * agility), pitch=gait.pitch * agility)
        roused = clip in ("charge", "flee") or (clip in ("strike", "fall") and step == 1)
        posed = [
            (self.body, body),
            (self.roused_head if roused else self.head, body.dot(frame(self.neck, pitch=gait.nod * agility))),
            (self.tail, body.dot(frame(self.dock, pitch=gait.tail * agility))),
        ]
        for leg, (forward, up) in enumerate(gait.feet):
            x, y, z = self.shoulder if leg < 2 else self.hip
            y *= -1 if leg % 2 else 1
            foot = x + forward * agility**0.5, y, up * agility + 2
            bones = jointed(carried((x, y, z), body), foot, self.leg_bone, (1 if leg < 2 else -1, 0, 0))
            posed += zip((self.upper_leg, self.lower_leg), bones, strict=True)
        if clip == "fall" and step:
            roll = _ROLLS[step]
            height = self.height + (self.girth - self.height) * (roll / _ROLLS[-1]) ** 1.5
            return within(frame((0, 0, height), roll=-roll).dot(frame((0, 0, -self.height))), posed)
        return posed


@dataclass(frozen=True, eq=False)
class Mounted:
    beast: Beast
    rider: Man
    seat: Point = (1, 0, 13)
    rider_scale: float = 0.94

    def posed(self, clip: str, step: int) -> Posed:
        posed = self.beast.posed(clip, step)
        if clip == "fall" and step > 1:
            thrown = frame(
                (-1.5 * self.beast.girth, self.beast.girth + 11 * step - 4, 14 * (3 - step)), 15, scale=self.rider_scale
            )
            return posed + within(thrown, self.rider.posed(clip, step))
        saddle = posed[0][1].dot(frame(self.seat, scale=self.rider_scale))
        return posed + within(saddle, self.rider.astride(clip, step, 15))
