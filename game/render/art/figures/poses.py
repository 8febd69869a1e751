"""How a man stands and holds his arms in each frame of each clip."""

from collections.abc import Mapping
from typing import NamedTuple

from game.render.art.figures.space import Point

FRAME_COUNTS = {
    "idle": 2, "walk": 4, "charge": 4, "flee": 4, "strike": 4, "brace": 1, "work": 4, "carry": 4, "fall": 4, "rise": 2,
}  # fmt: skip
_STAND_INS = {"work": "strike", "carry": "walk", "charge": "walk", "walk": "idle", "brace": "strike"}


class Stride(NamedTuple):
    hips: Point
    left: Point
    right: Point
    lean: float = 0


class Hold(NamedTuple):
    """Hands are placed from between the shoulders."""

    right: Point
    aim: tuple[float, float]
    """How far the weapon points above level, and to the left."""
    left: Point
    guard: tuple[float, float, float] = (35, 0, 0)
    """The yaw, pitch and roll of the shield or bow."""
    twist: float = 0
    crouch: float = 0
    weapon: str = "held"
    """Or "drawn", "loosed", "dropped", or "stowed" in favour of a load."""


Drill = Mapping[str, tuple[Hold, ...]]
"""The holds of each clip for one way of fighting. A short run of them repeats."""


def hold_for(drill: Drill, clip: str, frame: int) -> Hold:
    while clip not in drill:
        clip = _STAND_INS[clip]
    return drill[clip][frame % len(drill[clip])]


def stride_for(clip: str, frame: int) -> Stride:
    return _STRIDES[clip][frame]


def shortened(stride: Stride) -> Stride:
    """The steps that a long robe allows."""
    left, right = ((x * 0.5, y * 0.8, 3 + (z - 3) * 0.4) for x, y, z in (stride.left, stride.right))
    return stride._replace(left=left, right=right)


def _both_feet(*strides: Stride) -> tuple[Stride, ...]:
    """Half of a cycle, then the same on the other foot."""
    swapped = (s._replace(left=(s.right[0], 4.5, s.right[2]), right=(s.left[0], -4.5, s.left[2])) for s in strides)
    return (*strides, *swapped)


_WALK = _both_feet(
    Stride((0, 0, 38), (13, 4.5, 3), (-13, -4.5, 5), 4), Stride((0, 0, 40), (0, 4.5, 3), (-3, -4.5, 11), 3)
)
_RUN = _both_feet(
    Stride((0, 0, 38), (18, 4.5, 8), (-23, -4.5, 14), 17), Stride((0, 0, 37), (-3, 4.5, 3), (-4, -4.5, 19), 15)
)
_STAND = Stride((0, 0, 39.6), (3, 6, 3), (-3, -6, 3))
_GUARD = Stride((0, 0, 37), (10, 6, 3), (-11, -7, 3), 7)
_FIGHT = (
    _GUARD,
    _GUARD._replace(hips=(-3, 0, 37.5), lean=-4),
    Stride((6, 0, 34), (18, 6, 3), (-11, -7, 3), 19),
    Stride((3, 0, 36), (14, 6, 3), (-11, -7, 3), 11),
)
_STRIDES = {
    "idle": (_STAND, _STAND._replace(hips=(0.4, 0.7, 39.2), lean=1.5)),
    "walk": _WALK,
    "carry": _WALK,
    "charge": _RUN,
    "flee": _RUN,
    "strike": _FIGHT,
    "work": (_GUARD, _FIGHT[1], _GUARD._replace(hips=(-2, 0, 34), lean=36), _GUARD._replace(lean=22)),
    "brace": (Stride((0, 0, 34), (13, 7, 3), (-15, -8, 3), 14),),
    "fall": (
        Stride((-2, 0, 38), (8, 6, 5), (-5, -6, 3), -12),
        Stride((0, 0, 31), (10, 7, 6), (0, -6, 3), -8),
        Stride((0, 0, 37), (10, 8, 6), (4, -7, 3), 6),
        Stride((0, 0, 39), (0, 12, 4), (0, -7, 9)),
    ),
    "rise": (_STAND._replace(lean=8), _STAND._replace(lean=-4)),
}

_UNARMED: Drill = {
    "flee": (
        Hold((12, -15, 10), (0, 0), (-12, 16, -10), twist=14, weapon="dropped"),
        Hold((6, -18, 2), (0, 0), (4, 18, -4), weapon="dropped"),
        Hold((-12, -16, -10), (0, 0), (12, 15, 10), twist=-14, weapon="dropped"),
        Hold((4, -18, -4), (0, 0), (6, 18, 2), weapon="dropped"),
    ),
    "fall": (
        Hold((6, -20, 2), (75, -60), (8, 18, -8), (55, -12, 0)),
        Hold((8, -24, 8), (70, -70), (8, 22, -2), (45, -10, 0)),
        Hold((6, -26, 6), (85, -80), (6, 24, -6), (20, 0, 0)),
        Hold((-2, -25, -12), (80, -90), (-1, 24, -8), (6, 0, -20)),
    ),
    "rise": (
        Hold((8, -12, 24), (80, 0), (14, 14, 6), (30, -25, 0), twist=10),
        Hold((14, -14, 8), (55, 0), (6, 13, 24), (30, -40, 0), twist=-10),
    ),
}


def _swinging(hold: Hold, right: float, left: float) -> tuple[Hold, ...]:
    """The hands swing by these lengths against the legs."""
    (rx, ry, rz), (lx, ly, lz) = hold.right, hold.left
    return tuple(hold._replace(right=(rx + right * k, ry, rz), left=(lx - left * k, ly, lz)) for k in (1, 0, -1, 0))


_SWORD_REST = Hold((1, -17, -15), (72, -50), (15, 9, -18), (34, 0, 0), -20)
SWORD: Drill = {
    **_UNARMED,
    "idle": (_SWORD_REST,),
    "walk": _swinging(_SWORD_REST, 4, 1),
    "charge": _swinging(Hold((10, -16, 7), (42, 0), (17, 6, -10), (22, 4, 0)), 3, 1),
    "strike": (
        Hold((5, -14, -11), (22, 4), (16, 6, -12), (22, 0, 0), -14),
        Hold((-5, -15, 15), (128, 10), (16, 6, -11), (20, 0, 0), -30),
        Hold((26, -7, -1), (2, 6), (8, 13, -12), (52, 0, 0), 28),
        Hold((17, -10, -13), (-18, 12), (12, 10, -12), (36, 0, 0), 8),
    ),
    "brace": (Hold((8, -14, -4), (8, 4), (17, 3, -7), (14, -8, 0), -16),),
}

_SPEAR_REST = Hold((5, -15, -16), (84, -25), (14, 9, -13), (34, 0, 0), -20)
SPEAR: Drill = {
    **_UNARMED,
    "idle": (_SPEAR_REST, _SPEAR_REST._replace(aim=(83, -25))),
    "walk": _swinging(_SPEAR_REST._replace(right=(9, -14, -11), aim=(78, -14)), 1, 1),
    "charge": _swinging(Hold((4, -13, -14), (4, 3), (16, 7, -8), (24, 4, 0), -12), 3, 1),
    "strike": (
        Hold((-1, -13, -13), (9, 3), (15, 7, -9), (24, 0, 0), -18),
        Hold((-14, -14, -10), (8, 3), (15, 7, -9), (20, 0, 0), -36),
        Hold((20, -9, -6), (1, 3), (9, 12, -9), (46, 0, 0), 20),
        Hold((8, -12, -11), (5, 3), (13, 9, -9), (32, 0, 0), -4),
    ),
    "brace": (Hold((6, -12, -16), (15, 3), (16, 5, -8), (18, -8, 0), -18, crouch=10),),
}

_BOW_REST = Hold((1, -13, -23), (0, 0), (25, 11, -6), (4, 8, -8), -24)
BOW: Drill = {
    **_UNARMED,
    "idle": (_BOW_REST,),
    "walk": _swinging(_BOW_REST, 7, 2),
    "charge": _swinging(Hold((2, -13, -14), (0, 0), (24, 11, -5), (4, 20, -8)), 9, 3),
    "strike": (
        Hold((10, -2, -9), (0, 0), (20, 5, -8), (4, 14, -12), -24),
        Hold((1, -3, 3), (15, 9), (26, 2, 10), (2, -14, -10), -58, weapon="drawn"),
        Hold((-9, -9, 5), (0, 0), (26, 2, 10), (2, -12, -10), -62),
        Hold((-6, -10, 10), (0, 0), (21, 7, -3), (4, 6, -10), -30),
    ),
}

_THROW_REST = Hold((8, -14, -13), (68, -4), (10, 10, -14))
THROW: Drill = {
    **_UNARMED,
    "idle": (_THROW_REST,),
    "walk": _swinging(_THROW_REST, 2, 1),
    "charge": _swinging(Hold((-2, -15, 11), (8, 0), (14, 9, -11), twist=-16), 2, 1),
    "strike": (
        Hold((1, -15, 9), (12, 0), (14, 9, -10), twist=-14),
        Hold((-16, -14, 12), (22, 0), (17, 7, -5), twist=-42),
        Hold((24, -7, 7), (10, 0), (4, 15, -13), (60, 0, 0), 30, weapon="loosed"),
        Hold((15, -5, -13), (0, 0), (9, 12, -13), twist=12, weapon="loosed"),
    ),
}

_STAFF_REST = Hold((11, -14, -13), (90, 0), (5, 11, -21))
STAFF: Drill = {
    **_UNARMED,
    "idle": (_STAFF_REST,),
    "walk": _swinging(_STAFF_REST._replace(right=(12, -14, -10), aim=(85, 0)), 2, 6),
    "strike": (
        Hold((13, -12, -8), (86, 0), (11, 10, -12)),
        Hold((9, -13, 8), (96, 0), (9, 17, 9)),
        Hold((21, -9, 5), (62, 0), (20, 13, 2), twist=10),
        Hold((16, -11, -4), (76, 0), (14, 12, -8)),
    ),
}

_STANDARD_REST = Hold((11, -8, -15), (90, 5), (11, -6, -4))
STANDARD: Drill = {
    **_UNARMED,
    "idle": (_STANDARD_REST,),
    "walk": _swinging(_STANDARD_REST._replace(right=(11, -8, -11), aim=(87, 5)), 1, -1),
    "charge": _swinging(Hold((10, -8, -11), (72, 5), (14, -6, -1)), 1, -1),
    "flee": _swinging(Hold((6, -12, -5), (150, 5), (2, 14, -14)), 1, 9),
    "strike": tuple(Hold((12, -8, up - 13), (90 - up, 5), (12, -6, up - 3)) for up in (0, 4, 8, 4)),
}

_HAND_REST = Hold((3, -13, -23), (-50, -10), (2, 13, -23))
_CARRYING = _swinging(Hold((6, -15, 10), (0, 0), (2, 13, -22), weapon="stowed"), 0, 7)
_TOOL_REST = _HAND_REST._replace(right=(13, -15, -9), aim=(104, 40))
TOOL: Drill = {
    **_UNARMED,
    "idle": (_TOOL_REST,),
    "walk": _swinging(_TOOL_REST, 1, 8),
    "carry": _CARRYING,
    "strike": (
        Hold((13, -6, -7), (62, 0), (10, -2, -12)),
        Hold((2, -8, 17), (140, 0), (7, -3, 13), twist=-20),
        Hold((18, -3, -14), (-22, 0), (13, 0, -12), twist=10),
        Hold((17, -4, -11), (18, 0), (12, 0, -13)),
    ),
}

HANDS: Drill = {
    **_UNARMED,
    "idle": (_HAND_REST,),
    "walk": _swinging(_HAND_REST, 8, 8),
    "carry": _CARRYING,
    "strike": tuple(Hold((x, -7, z), (0, 0), (x, 7, z)) for x, z in ((17, -9), (11, 1), (20, -13), (15, -17))),
}

PORTER: Drill = {**HANDS, "idle": _CARRYING[1:2], "walk": _CARRYING}
