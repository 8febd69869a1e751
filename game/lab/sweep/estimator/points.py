"""What was played at one value."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    value: float
    matches: int
    """Those that were played to the end, or to the time limit. One that failed is not among them."""
    wins: int
    undecided: int = 0

    @property
    def rate(self) -> float:
        return self.wins / self.matches
