"""What a chart is made of. `chart.svg` draws each shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor, log10

WIDTH, HEIGHT = 480, 250
LEFT, RIGHT, TOP, BOTTOM = 52, 12, 24, 218


@dataclass(frozen=True)
class Line:
    shape = "line"
    x1: float
    y1: float
    x2: float
    y2: float
    style: str


@dataclass(frozen=True)
class Text:
    shape = "text"
    x: float
    y: float
    words: str
    style: str
    hint: str = ""


@dataclass(frozen=True)
class Dot:
    shape = "dot"
    x: float
    y: float
    radius: float
    style: str
    hint: str


@dataclass(frozen=True)
class Curve:
    shape = "curve"
    points: Sequence[tuple[float, float]]
    style: str


class Chart:
    """Marks, in the order that they are drawn, over a scale from 0."""

    width, height = WIDTH, HEIGHT

    def __init__(self, label: str, step: float, steps: int, scale: Callable[[float], str], roof: int = TOP) -> None:
        self.label, self.top, self.roof = label, step * steps, roof
        self.marks: list[Line | Text | Dot | Curve] = []
        for value in (step * count for count in range(steps + 1)):
            self.marks.append(Line(LEFT, self.y(value), WIDTH - RIGHT, self.y(value), "grid"))
            self.marks.append(Text(LEFT - 8, self.y(value) + 4, scale(value), "scale"))

    def y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - self.roof) * value / self.top


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20… that is large enough."""
    power = 10 ** floor(log10(max(least, 1)))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
