"""The preset table and its arithmetic. Rows run Easy, Normal, Hard, Brutal."""

import random
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from game.content.launch import Launch, Seat
from game.content.missions import AiSetup
from game.difficulty import (
    PRESETS,
    authored_dial,
    difficulty_applies_to,
    effect_label,
    find_preset,
    resolve_difficulty,
    scaled_amount,
    scaled_force_count,
    scenario_challenge,
)


def test_rule_1_the_table():
    rows = [(p.name, p.id, p.resources, p.troops, p.waves) for p in map(resolve_difficulty, PRESETS)]
    assert rows == [
        ("Easy", "easy", Fraction(4, 5), Fraction(4, 5), Fraction(3, 4)),
        ("Normal", "normal", 1, 1, 1),
        ("Hard", "hard", 1.5, 1.5, 1.5),
        ("Brutal", "very_hard", 2, 2, 2),
    ]
    assert [effect_label(preset.troops) for preset in PRESETS] == ["−20%", "±0%", "+50%", "+100%"]


def test_rule_2_a_launch_holds_ids_never_shown_names():
    launch = Launch(baseline="Brutal", seats=(Seat(id=2, preset="Veteran"),))
    assert (launch.baseline, launch.presets_by_owner) == ("very_hard", {2: "hard"})


@pytest.mark.parametrize(
    ("stored", "spellings"),
    [
        ("easy", "easy,recruit"),
        ("normal", "normal,medium,standard"),
        ("hard", "hard,veteran"),
        ("very_hard", "very_hard,brutal,legendary,very hard,very-hard,veryhard"),
    ],
)
def test_rule_3_spellings_ignore_case_and_outer_spaces(stored, spellings):
    for word in spellings.split(","):
        assert {find_preset(typed).id for typed in (word, word.upper(), f" {word.title()}\t")} == {stored}


@pytest.mark.parametrize("spelling", ["", " ", "hardest", "ha rd", None, 2, ["hard"]])
def test_rule_3_anything_else_is_normal(spelling):
    assert (find_preset(spelling), resolve_difficulty(spelling).id) == (None, "normal")


@pytest.mark.parametrize(
    ("computer", "enemy", "own", "scaling", "reached"),
    [
        pytest.param(True, True, None, True, True, id="enemy"),
        pytest.param(True, False, None, True, False, id="ally or neutral"),
        pytest.param(True, False, "hard", True, True, id="ally, or observed seat, with its own preset"),
        pytest.param(True, False, "normal", True, True, id="own preset of Normal"),
        pytest.param(False, False, "hard", True, False, id="human"),
        pytest.param(True, True, None, False, False, id="set piece"),
        pytest.param(True, True, "hard", False, False, id="set piece with its own preset"),
    ],
)
def test_rule_4_whom_a_preset_reaches(computer, enemy, own, scaling, reached):
    assert difficulty_applies_to(computer=computer, enemy_of_human=enemy, own_preset=own, scaling=scaling) is reached


def test_rule_10_forces_and_stock():
    forces = [[scaled_force_count(count, preset.troops) for count in (0, 1, 2, 5, 7)] for preset in PRESETS]
    assert forces == [[0, 1, 2, 4, 6], [0, 1, 2, 5, 7], [0, 2, 3, 8, 11], [0, 2, 4, 10, 14]]
    stocks = [[scaled_amount(amount, preset.resources) for amount in (450, 0)] for preset in PRESETS]
    assert stocks == [[360, 0], [450, 0], [675, 0], [900, 0]]


@pytest.mark.parametrize(
    ("count", "multiplier", "expected"),
    [
        (3, 1.5, 5),  # round() gives 4
        (50, 1.15, 58),  # floats give 57.49999…
        (1, 0.1, 1),
        (100, 0, 10),
        (100, -3, 10),
        (100, 1e300, 800),
        (2_000_000_000, 2, 2_147_483_647),
    ],
)
def test_rule_10_exact_halves_floor_clamp_and_saturation(count, multiplier, expected):
    assert scaled_force_count(count, multiplier) == expected


def test_rule_10_agrees_with_decimal_arithmetic():
    rng = random.Random(10)
    for _ in range(2000):
        amount, written = rng.randrange(500), Decimal(rng.randint(10, 800)) / 100
        assert scaled_amount(amount, float(written)) == (amount * written).quantize(1, ROUND_HALF_UP)


@pytest.mark.parametrize(
    ("count", "setup", "expected"),
    [
        (1, {}, [1, 1, 2, 2]),
        (2, {}, [2, 2, 3, 4]),
        (3, {}, [2, 3, 5, 6]),
        (5, {}, [4, 5, 8, 10]),
        (2, {"difficulty": "hard"}, [2, 2, 4, 5]),
        (5, {"difficulty": "very_hard"}, [5, 7, 11, 14]),
        (4, {"difficulty": "hard", "wave_escalation": 0.12}, [4, 6, 9, 12]),
        (10, {"waves": [{}, {}, {"strength": 1.15}]}, [9, 12, 17, 23]),
    ],
)
def test_rules_14_and_15_a_role_of_the_third_wave_is_rounded_once(count, setup, expected):
    authored = AiSetup.model_validate({"waves": [{}] * 3} | setup).wave_multiplier(2)
    assert [scaled_force_count(count, authored * preset.waves) for preset in PRESETS] == expected


def test_rule_15_the_authored_dial_has_its_own_numbers():
    dials = [authored_dial(word) for word in ("Recruit", "nonsense", "hard", "brutal")]
    assert [float(dial.waves) for dial in dials] == [0.75, 1, 1.2, 1.4]
    assert [float(dial.think_interval) for dial in dials] == [1.35, 1, 0.9, 0.75]


@pytest.mark.parametrize(
    ("modifier", "stars", "roman"),
    [
        (0.5, 1, "I/V"),
        (1, 1, "I/V"),
        (1.15, 1, "I/V"),
        (1.3, 2, "II/V"),
        (1.45, 3, "III/V"),
        (1.5, 4, "IV/V"),
        (9, 5, "V/V"),
    ],
)
def test_rule_26_the_scenario_challenge(modifier, stars, roman):
    assert (scenario_challenge(modifier).stars, scenario_challenge(modifier).roman) == (stars, roman)


def test_rule_26_no_modifier_no_rating():
    assert scenario_challenge(None) is scenario_challenge(0) is None
