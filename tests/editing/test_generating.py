"""Generated maps are judged on the game's own walkability grid, and not by the generator's proof."""

import json
import random
from collections import Counter
from functools import cache
from hashlib import sha256

import numpy as np
import pytest
from scipy import ndimage

from game.content.scenario import Source, scenario_from
from game.editing.generating import SEATS, Recipe, RecipeError, blank_map, generate_map, least_side, symmetries_for
from game.editing.generating.frame import Frame
from game.editing.generating.marches import marches_round
from game.editing.generating.proof import prove
from game.editing.generating.sketch import Cramped
from game.playtest.lint import lint
from game.terrain.footprints import footprint
from game.terrain.grid import OPEN, WalkGrid
from game.terrain.shaping import build_ground


def some_recipes():
    """Every number of seats with each of its symmetries, at or near the least size, on odd and even sides."""
    chance = random.Random(16)
    for seats in SEATS:
        for symmetry in symmetries_for(seats):
            width, height = (least_side(seats) + chance.choice((0, 1, 15, 30)) for _ in "wh")
            yield Recipe(width, height, seats, symmetry, chance.randrange(1000))
    yield from (Recipe(side, side, seats, "rotation") for side, seats in ((96, 4), (113, 4), (128, 6), (160, 8)))


RECIPES = list(some_recipes())
made = cache(generate_map)


def loaded(document):
    return scenario_from(Source("generated.json", json.dumps(document)))


def walk_codes(scenario):
    ground = build_ground(scenario)
    codes = WalkGrid(ground, np.ones(len(ground.prop_kind), bool)).codes[: ground.height, : ground.width].copy()
    for each in scenario.map.structures:
        codes[footprint(scenario.rules.buildings[each.type], *each.position).window] = 255
    return ground, codes


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
def test_every_seat_has_the_same_start_and_heavy_troops_reach_every_other(recipe):
    document = made(recipe)
    scenario = loaded(document)
    assert not scenario.warnings
    assert (scenario.map.width, scenario.map.height, len(scenario.seats)) == (recipe.width, recipe.height, recipe.seats)
    pieces, _ = ndimage.label(walk_codes(scenario)[1] == OPEN)
    stood_on = {pieces[each["z"], each["x"]] for each in document["spawns"]}
    assert len(stood_on) == 1 and 0 not in stood_on

    def start(seat):
        own = [each for each in document["structures"] + document["spawns"] if each.get("player_id") == seat]
        camp = complex(own[0]["x"], own[0]["z"])
        near = [each for each in document["world_props"] if abs(complex(each["x"], each["z"]) - camp) < 14]
        kinds = [each["type"] for each in own + near]
        return Counter("commander" if scenario.rules.is_commander(kind) else kind for kind in kinds)

    assert all(start(seat) == start(1) for seat in scenario.seats)
    assert all(start(1)[kind] for kind in ("barracks", "commander", "builder", "spearman", "boulder", "iron_ore"))
    assert sum(each["type"] == "mine" for each in document["structures"]) >= recipe.seats


def turnings(recipe):
    if recipe.symmetry == "mirror_two":
        return [np.fliplr if recipe.width >= recipe.height else np.flipud]
    if recipe.symmetry == "mirror_four":
        return [np.fliplr, np.flipud]
    square = recipe.width == recipe.height
    if recipe.symmetry == "rotation" and recipe.seats % 2 == 0 and not (square and recipe.seats > 4):
        return [np.rot90 if square and recipe.seats == 4 else np.flip]
    return []


@pytest.mark.parametrize("recipe", [*filter(turnings, RECIPES)], ids=str)
def test_a_symmetry_that_tiles_allow_is_exact(recipe):
    document = made(recipe)
    scenario = loaded(document)
    ground, codes = walk_codes(scenario)
    things = np.full(codes.shape, "", object)
    for each in document["spawns"] + document["world_props"]:
        things[each["z"], each["x"]] += "commander" if scenario.rules.is_commander(each["type"]) else each["type"]
    for grid in (codes, ground.surface, ground.road, ground.ford_numbers > 0, things):
        assert all(np.array_equal(grid, turn(grid)) for turn in turnings(recipe))


@pytest.mark.parametrize("recipe", RECIPES[::4], ids=str)
def test_it_passes_the_lint(recipe):
    assert lint(loaded(made(recipe))) == []


def test_seats_that_share_a_side_of_the_mirror_are_a_team():
    camps = [each for each in made(Recipe(128, 96, 4, "mirror_two"))["structures"] if "nation" in each]
    assert [(each["player_id"], each["team_id"], each["x"] < 64) for each in camps] == [
        (1, 1, True), (2, 1, True), (3, 2, False), (4, 2, False)
    ]  # fmt: skip


def test_seeds_differ_and_each_is_tidy():
    documents = [made(Recipe(seed=seed)) for seed in range(12)]
    assert len({each["description"].partition(".")[0] for each in documents}) >= 5
    assert len({each["biome"]["ground_type"] for each in documents}) >= 3
    for key in ("rivers", "bridges", "fords", "lakes", "undead_zones"):
        assert 0 < sum(key in each for each in documents) < len(documents)
    for document in documents:
        assert len(document["terrain"]) < 100
        assert all(len(line.get("waypoints", ())) <= 16 for line in document["roads"] + document.get("rivers", []))
        decimals = []
        json.loads(json.dumps(document | {"biome": None}), parse_float=decimals.append)
        assert all(number[-2] == "." for number in decimals)


def test_every_machine_makes_the_same_maps():
    """The digest changes whenever the generator is changed on purpose."""
    text = json.dumps([made(Recipe(seed=3)), made(Recipe(110, 110, 3, "rotation", 1))])
    assert sha256(text.encode()).hexdigest()[:16] == "a3636ca32410fd40"


@pytest.mark.parametrize(
    ("symmetry", "lake", "cause"),
    [
        ("none", {"x": 56, "z": 48, "width": 4, "depth": 400}, "cut off|no ground"),
        ("rotation", {"x": 0, "z": 0, "radius": 3}, "copies differ"),
    ],
)
def test_the_proof_refuses_a_spoilt_map(symmetry, lake, cause):
    recipe = Recipe(symmetry=symmetry)
    document = made(recipe) | {"terrain": [], "rivers": [], "bridges": [], "fords": []}
    with pytest.raises(Cramped, match=cause):
        prove(document | {"lakes": [lake]}, Frame(recipe))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"seats": 9}, "seats must be a whole number from 2 to 8, not 9"),
        ({"seats": 8}, "For 8 seats, the width must be a whole number from 160 to 512, not 112"),
        ({"height": 513}, "height must be a whole number from 80 to 512"),
        ({"width": 100.5}, "width must be a whole number"),
        ({"width": 200}, "at most twice the other"),
        ({"seats": 3, "symmetry": "mirror_two"}, "must be one of rotation, none, not 'mirror_two'"),
        ({"symmetry": "mirror_four"}, "must be one of rotation, mirror_two, none"),
        ({"seed": -1}, "seed must be a whole number from 0"),
    ],
)
def test_an_impossible_recipe_says_why(asked, cause):
    with pytest.raises(RecipeError, match=cause):
        Recipe(**asked)


def test_a_march_goes_round_a_wall():
    free = np.ones((20, 20), bool)
    assert marches_round(free, [(0, 0), (0, 10), (5, 0)]).tolist() == [1000, 5 * 224, 500]
    free[:10, 5] = False
    assert marches_round(free, [(0, 0), (0, 10)]).tolist() == pytest.approx([2240, 2240], rel=0.05)


def test_a_blank_map_is_open_ground():
    scenario = loaded(blank_map(40, 24))
    assert not scenario.warnings
    assert np.array_equal(walk_codes(scenario)[1], np.full((24, 40), OPEN))
    with pytest.raises(RecipeError, match="height must be a whole number from 16 to 2,048, not 4000"):
        blank_map(40, 4000)
