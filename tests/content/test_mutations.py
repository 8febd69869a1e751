"""A damaged file loads and builds its ground, or raises ContentError with a cause. Never anything else."""

import copy
import json
import random
from collections import Counter
from pathlib import Path

import pytest

from game.content.campaigns import load_campaign
from game.content.scenario import load_scenario
from game.documents.errors import ContentError
from tests.support.grids import built_up_grid

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "content-v1"
FILES = ("maps/old_ford.json", "missions/old_watch.json", "campaigns/old_war.json")
ROUNDS = 250
NUMBERS = [
    0,
    -0.0,
    1,
    -1,
    0.5,
    1e-320,
    2,
    47.49,
    300,
    999_999,
    -999_999,
    2**31,
    10**400,
    1e308,
    float("nan"),
    "4",
    True,
]
TEXTS = ["", " ", "\x00", "\ud800", "../..", "/", ":/", "x" * 300, "world", "hill", "flat", "wall_gate", "sheep"]
SHAPES = [None, [], {}, [[]], [None], [1, 2], {"x": 1}, {"\ud800": {}}]


def slots(value):
    """Every container in a document, with each of its keys or indices."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(rng, document):
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 3)):
        places = list(slots(document))
        (holder, key), (donor, donated) = rng.choice(places), rng.choice(places)
        alike = TEXTS if isinstance(holder[key], str) else NUMBERS
        match rng.randrange(8):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(donor[donated])
            case 2 if isinstance(holder, dict):
                holder[str(donated)] = copy.deepcopy(donor[donated])
            case 3:
                holder[key] = copy.deepcopy(rng.choice(NUMBERS + TEXTS + SHAPES))
            case _:
                holder[key] = rng.choice(alike)
    raw = json.dumps(document).encode()
    if rng.random() < 0.1:
        at = rng.randrange(len(raw))
        return raw[:at] + rng.randbytes(rng.randrange(3)) + raw[at + rng.choice([0, 1, len(raw)]) :]
    return raw


def play(folder, name):
    if name.startswith("campaigns"):
        campaign = load_campaign(folder / name)
        (campaign.title + campaign.description).encode()
        scenarios = [campaign.load_mission(chapter) for chapter in campaign.chapters[:1]]
    else:
        scenarios = [load_scenario(folder / name)]
    for scenario in scenarios:
        assert built_up_grid(scenario).width == scenario.map.width
        assert all(str(warning).isprintable() for warning in scenario.warnings)
        (scenario.mission or scenario.map).model_dump_json()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FILES)
def test_a_mutated_file_plays_or_says_why_not(tmp_path, name):
    for other in FILES:
        (tmp_path / other).parent.mkdir()
        (tmp_path / other).write_bytes((FORMAT_1 / other).read_bytes())
    rng, document, outcomes = random.Random(name), json.loads((FORMAT_1 / name).read_bytes()), Counter()
    for _ in range(ROUNDS):
        (tmp_path / name).write_bytes(mutated(rng, document))
        try:
            play(tmp_path, name)
            outcomes["played"] += 1
        except ContentError as error:
            assert str(error)
            assert all(problem.cause and str(problem).isprintable() for problem in error.problems)
            outcomes["refused"] += 1
    assert min(outcomes["played"], outcomes["refused"]) > ROUNDS // 10
