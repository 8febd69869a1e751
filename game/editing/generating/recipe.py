"""What is asked of the generator, and the limits on it."""

from dataclasses import dataclass

SEATS = range(2, 9)
LEAST_BLANK_SIDE = 16
MOST_GENERATED_SIDE = 512
MOST_SEED = 999_999_999
SYMMETRY_NAMES = {
    "rotation": "Rotation",
    "mirror_two": "Mirror in two",
    "mirror_four": "Mirror in four",
    "none": "None",
}
_LEAST_SIDES = {2: 80, 3: 96, 4: 96, 5: 128, 6: 128, 7: 160, 8: 160}
_SEATS_DIVIDE_BY = {"mirror_two": 2, "mirror_four": 4}


class RecipeError(ValueError):
    """Its text is a sentence for the designer."""


def symmetries_for(seats: int) -> tuple[str, ...]:
    return tuple(name for name in SYMMETRY_NAMES if seats % _SEATS_DIVIDE_BY.get(name, 1) == 0)


def least_side(seats: int) -> int:
    """The shortest side that leaves room between so many camps."""
    return _LEAST_SIDES[seats]


def require_within(what: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise RecipeError(f"{what} must be a whole number from {least:,} to {most:,}, not {value!r}.")


@dataclass(frozen=True)
class Recipe:
    width: int = 112
    height: int = 96
    seats: int = 2
    symmetry: str = "rotation"
    seed: int = 1

    def __post_init__(self) -> None:
        require_within("The number of seats", self.seats, SEATS[0], SEATS[-1])
        for name, side in (("width", self.width), ("height", self.height)):
            require_within(f"For {self.seats} seats, the {name}", side, least_side(self.seats), MOST_GENERATED_SIDE)
        if max(self.width, self.height) > 2 * min(self.width, self.height):
            raise RecipeError(f"One side may be at most twice the other, and {self.width}×{self.height} is narrower.")
        if self.symmetry not in (allowed := symmetries_for(self.seats)):
            raise RecipeError(
                f"For {self.seats} seats, the symmetry must be one of {', '.join(allowed)}, not {self.symmetry!r}."
            )
        require_within("The seed", self.seed, 0, MOST_SEED)
