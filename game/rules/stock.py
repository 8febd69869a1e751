"""The five resources."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from game.difficulty import SATURATION
from game.documents.model import Model

RESOURCES = ("gold", "food", "wood", "stone", "iron")
GOLD, FOOD, WOOD, STONE, IRON = range(len(RESOURCES))

Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, SATURATION))]


class Stock(Model):
    gold: Count = 0
    food: Count = 0
    wood: Count = 0
    stone: Count = 0
    iron: Count = 0

    @property
    def amounts(self) -> tuple[int, ...]:
        return tuple(getattr(self, name) for name in RESOURCES)

    def overlaid(self, other: "Stock") -> "Stock":
        return self.model_copy(update=other.model_dump(exclude_unset=True))


def amounts_in_words(amounts: Sequence[int]) -> str:
    """`200 gold, 50 wood`."""
    return ", ".join(f"{amount} {name}" for name, amount in zip(RESOURCES, amounts, strict=True) if amount)
