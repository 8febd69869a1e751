"""A change in play cannot go unnoticed. If it is meant, raise SIMULATION_VERSION and run `python -m tests.golden`."""

import json

import pytest

from game.version import SIMULATION_VERSION
from tests.golden.battles import BATTLES, DIGESTS

RECORDED = json.loads(DIGESTS.read_bytes())


def test_the_digests_are_of_this_simulation_version():
    assert RECORDED["simulation"] == SIMULATION_VERSION


@pytest.mark.parametrize("name", BATTLES)
def test_a_battle_plays_as_it_was_recorded(name):
    assert BATTLES[name]() == RECORDED["digests"][name]
