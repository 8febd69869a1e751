"""New map documents: a blank one, or a whole skirmish map from a `Recipe`."""

from game.editing.generating.making import blank_map, generate_map
from game.editing.generating.recipe import (
    LEAST_BLANK_SIDE,
    MOST_GENERATED_SIDE,
    MOST_SEED,
    SEATS,
    SYMMETRY_NAMES,
    Recipe,
    RecipeError,
    least_side,
    symmetries_for,
)

__all__ = [
    "LEAST_BLANK_SIDE",
    "MOST_GENERATED_SIDE",
    "MOST_SEED",
    "SEATS",
    "SYMMETRY_NAMES",
    "Recipe",
    "RecipeError",
    "blank_map",
    "generate_map",
    "least_side",
    "symmetries_for",
]
