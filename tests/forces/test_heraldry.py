import json
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from game import Launch, Match
from game.content.colours import NAMED_COLOURS
from game.content.launch import Seat
from game.content.scenario import Source, scenario_from
from game.forces.seating import plan_seats
from game.rules.types import ColourName
from tests.support.menus import field
from tests.support.rules import CARTHAGE, ROME

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "full": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def seated(*choices, rules=None):
    scenario = scenario_from(Source("field.json", json.dumps(field(len(choices)) | {"rules": rules or {}})))
    seats = tuple(Seat(id=owner, **choice) for owner, choice in enumerate(choices, 1))
    return scenario, Launch(scenario=scenario.reference, seats=seats)


def worn(*choices, rules=None):
    names = {colour: name for name, colour in NAMED_COLOURS.items()}
    return [(seat.name, names[seat.colour]) for seat in plan_seats(*seated(*choices, rules=rules))]


def test_a_nation_keeps_its_name_and_colour_in_any_seat():
    assert worn({"nation": ROME}, {"nation": CARTHAGE}) == [("Rome", "red"), ("Carthage", "purple")]
    assert worn({"nation": CARTHAGE}, {"nation": ROME}) == [("Carthage", "purple"), ("Rome", "red")]


def test_namesakes_are_told_apart_by_number_and_by_colour():
    sides = worn({"nation": ROME}, {"nation": CARTHAGE}, {"nation": ROME})
    assert sides == [("Rome I", "red"), ("Carthage", "purple"), ("Rome III", "orange")]
    assert all(len(set(column)) == 12 for column in zip(*worn(*[{"nation": ROME}] * 12), strict=True))


def test_a_chosen_colour_wins_and_is_worn_by_no_other():
    assert worn({"nation": ROME}, {"nation": CARTHAGE, "colour": "red"}) == [("Rome", "orange"), ("Carthage", "red")]


def test_a_new_nation_wears_its_own_colours_or_else_none_of_another_nations():
    rules = {"nations": {"gaul": {"like": ROME, "colours": ["green"]}, "syracuse": {"like": CARTHAGE}}}
    sides = worn({"nation": "syracuse"}, {"nation": "gaul"}, {"nation": CARTHAGE}, rules=rules)
    assert sides == [("Syracuse", "blue"), ("Gaul", "green"), ("Carthage", "purple")]
    assert set(get_args(ColourName)) == set(NAMED_COLOURS)


def test_a_match_names_its_owners_as_its_plan_does_and_keeps_the_colours_on_its_field():
    match = Match.start(*seated({"nation": ROME}, {"nation": ROME}))
    match.world.state.owners[1].colour = NAMED_COLOURS["blue"]
    assert match.names == ["Neutral", *(seat.name for seat in match.seats)] == ["Neutral", "Rome I", "Rome II"]
    assert match.seats[0].colour == NAMED_COLOURS["blue"]


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_first_two_seats_of_each_nation_differ_in_lightness(sight):
    def lightness(seat):
        seen = np.clip(np.array(SIGHTS[sight]) @ ((np.array(seat.colour) / 255 + 0.055) / 1.055) ** 2.4, 0, 1)
        return 116 * (seen @ (0.2126, 0.7152, 0.0722)) ** (1 / 3) - 16

    seats = plan_seats(*seated(*[{"nation": ROME}, {"nation": CARTHAGE}] * 2))
    assert abs(lightness(seats[0]) - lightness(seats[1])) >= 10
    assert min(abs(lightness(one) - lightness(other)) for one, other in combinations(seats, 2)) >= 7
