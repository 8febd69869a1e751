"""A man's kit, and how it is put together in a pose."""

from dataclasses import dataclass
from functools import cache

from game.render.art.figures import dress
from game.render.art.figures.arms import ARROW, Weapon
from game.render.art.figures.headgear import FACE, Gear
from game.render.art.figures.paints import Paint
from game.render.art.figures.poses import Hold, Stride, hold_for, shortened, stride_for
from game.render.art.figures.shapes import Piece, Posed, within
from game.render.art.figures.space import carried, frame, jointed, moved

_TOPPLING = ((0, 0, 0), -4), ((6, 0, 0), -30), ((20, 0, 3), -66), ((34, 0, 5), -90)
"""Where the feet are in each frame of a fall, and how far back he has tipped."""
_KILT = dress.skirt(Paint.TEAM)


@dataclass(frozen=True, eq=False)
class Man:
    weapon: Weapon
    hat: Gear
    chest: Gear
    waist: Gear = _KILT
    shield: Piece | None = None
    sleeves: Paint = Paint.TEAM
    cuffs: Paint = Paint.SKIN
    shins: Paint = Paint.SKIN
    head: Gear = FACE
    fleshless: bool = False
    robed: bool = False
    scale: float = 1

    def posed(self, clip: str, step: int) -> Posed:
        stride = stride_for(clip, step)
        posed = self._assembled(shortened(stride) if self.robed else stride, hold_for(self.weapon.drill, clip, step))
        if clip == "fall":
            feet, pitch = _TOPPLING[step]
            # He twists as he goes, since a body that lay straight up the screen would seem to stand.
            return within(frame(feet, step * 7, pitch, scale=self.scale), posed)
        return posed if self.scale == 1 else within(frame(scale=self.scale), posed)

    def astride(self, clip: str, step: int, girth: float) -> Posed:
        """Seated on the origin, with his feet `girth` to either side."""
        lean = stride_for(clip, step).lean * 0.8
        seat = Stride((0, 0, 3), (5, girth, -25), (5, -girth, -25), lean)
        return self._assembled(seat, hold_for(self.weapon.drill, clip, step)._replace(crouch=0), splay=0.9)

    def _assembled(self, stride: Stride, hold: Hold, splay: float = 0.15) -> Posed:
        limbs = dress.bones() if self.fleshless else dress.limbs(self.sleeves, self.shins, self.cuffs)
        hips = moved(stride.hips, (0, 0, -hold.crouch))
        spine = frame(hips, pitch=stride.lean)
        chest = spine.dot(frame(yaw=hold.twist))
        neck = carried((0, 0, dress.SHOULDER_HEIGHT), spine)
        posed = [
            (_piece(self.chest), chest),
            (_piece(self.waist), frame(hips, pitch=stride.lean * 0.4)),
            (_piece(self.head + self.hat), frame(carried((0.5, 0, dress.HEAD_HEIGHT), spine), hold.twist * 0.15, -17)),
        ]
        right, left = moved(neck, hold.right), moved(neck, hold.left)
        for side, hand, foot in ((1, left, stride.left), (-1, right, stride.right)):
            shoulder = carried((0, side * dress.SHOULDER_WIDTH, dress.SHOULDER_HEIGHT - 0.5), chest)
            arm = jointed(shoulder, hand, dress.ARM_BONE, (-0.7, side * 0.6, -0.6))
            leg = jointed(moved(hips, (0, side * dress.HIP_WIDTH, 0)), foot, dress.LEG_BONE, (1, side * splay, 0.1))
            posed += zip((limbs.upper_arm, limbs.forearm), arm, strict=True)
            posed += [(dress.SANDAL, frame(foot))] if self.robed else zip((limbs.thigh, limbs.shin), leg, strict=True)

        weapon = self.weapon
        if hold.weapon == "dropped":
            held = [(self.shield, spine.dot(frame((-8, 0, 11), 172)))]
        elif hold.weapon == "stowed":
            held = [(weapon.load, frame(moved(neck, (0, -10, 6)), pitch=-8))]
        else:
            in_left = weapon.drawn if hold.weapon == "drawn" else weapon.left or self.shield
            in_right = {"held": weapon.right, "drawn": ARROW, "loosed": None}[hold.weapon]
            held = [(in_left, frame(left, *hold.guard)), (in_right, frame(right, hold.aim[1], 90 - hold.aim[0]))]
        return posed + [(piece, place) for piece, place in held if piece]


@cache
def _piece(gear: Gear) -> Piece:
    return Piece(*gear)
