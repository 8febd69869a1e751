"""What a measurement has found so far. Its thread makes a new one as results come, and frames only read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from game.bots import Bot
from game.difficulty import Preset

if TYPE_CHECKING:
    from game.lab.sweep.charts import CurveChart

Tone = Literal["heading", "answer", "good", "doubt", "loss", "plain"]


class Moment(NamedTuple):
    """Where to open a replay."""

    replay: Path
    tick: int = 0
    place: tuple[int, int] | None = None


class Remark(NamedTuple):
    words: str
    tone: Tone = "plain"
    moment: Moment | None = None


class Cell(NamedTuple):
    """One bot's matches on one preset."""

    wins: int
    losses: int
    undecided: int
    interval: tuple[float, float]
    remarks: tuple[Remark, ...] = ()

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.undecided


@dataclass(frozen=True, eq=False)
class Reading:
    remarks: tuple[Remark, ...] = ()
    cells: Mapping[tuple[Bot, Preset], Cell] = field(default_factory=dict)
    curve: "CurveChart | None" = None
    estimate: float | None = None
