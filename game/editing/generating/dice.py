"""Chance that falls alike on every machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Option = TypeVar("Option")


class Dice:
    """Everything derives from `random()`, the one method whose sequence Python promises to keep."""

    def __init__(self, *seed: object) -> None:
        self._roll = Random(" ".join(map(str, seed))).random

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self._roll()

    def spread(self, most: float) -> float:
        return self.between(-most, most)

    def whole(self, least: int, most: int) -> int:
        return least + int(self._roll() * (most - least + 1))

    def chance(self, share: float) -> bool:
        return self._roll() < share

    def pick(self, options: Sequence[Option]) -> Option:
        return options[self.whole(0, len(options) - 1)]
