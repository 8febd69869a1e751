"""Figures that come one for each resource."""

from game.documents.model import Model
from game.rules.figures import MOST, figure


class Materials(Model):
    wood: int = figure("wood", 1, MOST, "Wood.")
    stone: int = figure("stone", 1, MOST, "Stone.")
    iron: int = figure("iron", 1, MOST, "Iron.")


class Loads(Model):
    wood: int = figure("loads", 1, 100, "Of wood.")
    stone: int = figure("loads", 1, 100, "Of stone.")
    iron: int = figure("loads", 1, 100, "Of iron.")


class Prices(Model):
    food: int = figure("stock", 1, MOST, "For food.")
    wood: int = figure("stock", 1, MOST, "For wood.")
    stone: int = figure("stock", 1, MOST, "For stone.")
    iron: int = figure("stock", 1, MOST, "For iron.")
