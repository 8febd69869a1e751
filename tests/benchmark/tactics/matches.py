"""Whole skirmishes between computers, on each bundled 2-seat map in turn and from each seat in turn."""

from functools import cache
from typing import NamedTuple

from game import Launch, Match
from game.content.launch import Seat
from game.sim.units import ticks
from game.terrain.shaping import build_ground
from tests.benchmark.simulation import duel_maps
from tests.benchmark.tactics import catapult_rush, one_crowd
from tests.support.rules import CARTHAGE, ROME, RULES

LONGEST = 25 * 60
LULL = ticks(20)
"""With no blow between the two seats, to part one fight from the next."""
LEAST_FIGHT = 2000
"""The damage that makes more than a brush."""


class Played(NamedTuple):
    won: bool
    decided: bool
    seconds: float
    fights: int


@cache
def _maps():
    return [(scenario, build_ground(scenario)) for scenario in duel_maps()]


def _play(seed, ours, theirs):
    """`ours` and `theirs` are each a seat's choices. It reports for ours."""
    scenario, ground = _maps()[seed % len(_maps())]
    first, second = scenario.seats[:: 1 if seed // len(_maps()) % 2 else -1]
    match = Match.start(
        scenario, Launch(seed=seed, seats=(Seat(id=first, **ours), Seat(id=second, **theirs)), stand_in=True), ground
    )
    fights, last_blow = [], -LULL
    while match.outcome is None and match.seconds < LONGEST:
        for blows in match.step().blows:
            if damage := blows.damage[blows.owner * blows.victim_owner == 2].clip(0).sum():
                if match.tick - last_blow >= LULL:
                    fights.append(0)
                fights[-1], last_blow = fights[-1] + damage, match.tick
    return Played(
        first in match.script.state.winners,
        bool(match.outcome),
        match.seconds,
        sum(int(damage >= LEAST_FIGHT) for damage in fights),
    )


def _of(nation):
    return {"nation": nation, "commander": RULES.default_commander(nation)}


def rome_against_carthage(seed):
    return _play(seed, _of(ROME), _of(CARTHAGE))


def stand_in_on_hard(seed):
    return _play(seed, {"control": "human"}, {"preset": "hard"}).won


def brutal_against_easy(seed):
    return _play(seed, {"preset": "very_hard"}, {"preset": "easy"}).won


def catapults_at_the_commander(seed):
    return catapult_rush.wins(_maps()[seed % len(_maps())][0], seed)


def one_crowd_on_easy(seed):
    return one_crowd.wins(_maps()[seed % len(_maps())][0], seed)
