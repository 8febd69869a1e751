"""Places and turns in a figure's own space: x is forward, y left and z up, in hundredths of a tile."""

import math

import numpy as np

Point = tuple[float, float, float]
Frame = np.ndarray
"""A 4×4 matrix that carries a piece to its place."""

ORIGIN: Point = (0, 0, 0)


def frame(at: Point = ORIGIN, yaw: float = 0, pitch: float = 0, roll: float = 0, scale: float = 1) -> Frame:
    """In degrees: `roll` tips the top to the right, then `pitch` tips it forward, then `yaw` turns to the left."""
    yaw, pitch, roll = math.radians(yaw), math.radians(pitch), math.radians(roll)
    cy, sy = math.cos(yaw) * scale, math.sin(yaw) * scale
    cp, sp, cr, sr = math.cos(pitch), math.sin(pitch), math.cos(roll), math.sin(roll)
    return np.array((
        (cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr, at[0]),
        (sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr, at[1]),
        (-sp * scale, cp * sr * scale, cp * cr * scale, at[2]),
        (0.0, 0.0, 0.0, 1.0),
    ))  # fmt: skip


def aimed(start: Point, end: Point) -> Frame:
    """Stands at `start` with its z towards `end`, and its y as near to the left as it can be."""
    x, y, z = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    return frame(start, 0, math.degrees(math.atan2(x, z)), -math.degrees(math.atan2(y, math.hypot(x, z))))


def moved(point: Point, by: Point) -> Point:
    return point[0] + by[0], point[1] + by[1], point[2] + by[2]


def carried(point: Point, by: Frame) -> Point:
    x, y, z, _ = by.dot((*point, 1)).tolist()
    return x, y, z


def jointed(root: Point, tip: Point, length: float, bend: Point) -> tuple[Frame, Frame]:
    """The two bones, each `length` long, of a limb that reaches for `tip` with its joint pushed towards `bend`."""
    x, y, z = tip[0] - root[0], tip[1] - root[1], tip[2] - root[2]
    span = math.hypot(x, y, z)
    along = (bend[0] * x + bend[1] * y + bend[2] * z) / span**2
    out = bend[0] - along * x, bend[1] - along * y, bend[2] - along * z
    push = math.sqrt(max(0.0, length**2 - span**2 / 4)) / math.hypot(*out)
    joint = moved(root, (x / 2 + out[0] * push, y / 2 + out[1] * push, z / 2 + out[2] * push))
    return aimed(root, joint), aimed(joint, tip)
