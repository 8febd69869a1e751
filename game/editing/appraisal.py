"""What the game makes of the work: the field as a preset sets it up; then the ledger, the warnings and the routes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from math import dist
from typing import NamedTuple

import numpy as np

from game.content.fields import HUMAN
from game.content.landforms import Spot
from game.content.launch import Launch
from game.content.scenario import Scenario, Source
from game.difficulty import NORMAL
from game.documents.errors import Problem
from game.editing.courses import simplified
from game.editing.salvage import salvaged
from game.forces.ledger import TO_COME
from game.forces.plan import plan_forces
from game.match import Match
from game.match.state import MEASURES, MatchState, types_of
from game.mission.marching import first_quarry
from game.mission.state import ScriptState, WaveState
from game.playtest.check import warnings_of
from game.playtest.compare import Comparison, Section, compare_presets
from game.playtest.deployment import Deployment, Placed
from game.sim.state import NOBODY, SimState
from game.sim.world import World
from game.terrain.grid import TILE, gait_of, to_tiles
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground
from game.terrain.track import track_of

MOST_ROUTES, MOST_STAGES = 100, 12
ROUTE_SLACK = 0.4
ARRIVED_WITHIN = 8
"""In tiles. A route that ends further from its goal is cut off."""


class Question(NamedTuple):
    sources: tuple[Source, ...]
    preset: str


@dataclass(frozen=True)
class Parade:
    """The field before the first tick."""

    scenario: Scenario
    """Of faulty files, what could be salvaged."""
    launch: Launch
    ground: Ground
    state: SimState
    script: ScriptState
    withdrawn: list[Placed]

    def match(self) -> Match:
        """To be drawn, and never stepped."""
        rules, history = self.scenario.rules, np.zeros((0, len(self.state.owners), len(MEASURES)), np.int64)
        state = MatchState(self.state, self.script, [], history, types_of(rules))
        return Match(self.scenario, self.launch, World(rules, self.ground, self.state), state)


class Route(NamedTuple):
    owner: int
    wave: int
    course: list[Spot]
    arrives: bool


@dataclass(frozen=True, eq=False)
class Findings:
    problems: tuple[Problem, ...]
    """As `check` gives them."""
    sections: tuple[Section, ...] = ()
    """The ledger. A scenario that cannot be played has none."""
    routes: tuple[Route, ...] = ()
    roomy_cap: int = 0
    """If the cap eats a bonus, one that would not."""
    wave_extras: tuple[dict[tuple[int, int], list[Spot]], ...] = ()
    """One for each preset, as `Deployment.wave_extras` gives them."""


def appraise(question: Question) -> Iterator[Parade | Findings]:
    """The quick answer first, so that the rest can be given up for a later question."""
    scenario, _, ground = _founded(question.sources)
    launch = Launch.of(scenario, question.preset)
    deployment = Deployment(scenario, launch, ground, regardless=True)
    yield Parade(scenario, launch, ground, deployment.world.state, deployment.script.state, deployment.withdrawn)
    yield _findings(question.sources)


@lru_cache(1)
def _founded(sources: tuple[Source, ...]) -> tuple[Scenario, tuple[Problem, ...], Ground]:
    scenario, faults = salvaged(sources)
    return scenario, faults, build_ground(scenario)


@lru_cache(1)
def _findings(sources: tuple[Source, ...]) -> Findings:
    """They are the same for every preset."""
    scenario, faults, ground = _founded(sources)
    if plan_forces(scenario, Launch.of(scenario)).unplayable:
        return Findings(faults or tuple(warnings_of(scenario)))
    comparison = compare_presets(scenario, ground=ground)
    problems = faults or tuple(warnings_of(scenario, comparison=comparison))
    routes = tuple(_routes(comparison.deployments[NORMAL.rank]))
    extras = tuple(deployment.wave_extras for deployment in comparison.deployments)
    return Findings(problems, comparison.sections, routes, _roomy_cap(comparison), extras)


def _routes(deployment: Deployment) -> Iterator[Route]:
    """From each entry to what the wave would first make for."""
    world, state = deployment.world, deployment.script.state

    @cache
    def way(gait: int, entry: tuple[int, int], goal: tuple[int, int]) -> tuple[list[Spot], bool]:
        course = [entry]
        for _ in range(MOST_STAGES):  # a very long way is found a stage at a time
            x, z, _ = deployment.view.ways.road(gait, course[-1], goal)
            before, course = course[-1], [*course, *zip(x[::4].tolist(), z[::4].tolist(), strict=True)]
            if (arrives := dist(course[-1], goal) <= ARRIVED_WITHIN * TILE) or dist(course[-1], before) < 4 * TILE:
                break
        return simplified([(to_tiles(x), to_tiles(z)) for x, z in course], ROUTE_SLACK), arrives

    entries = ((each, entry) for each in state.waves for entry in each.entries)
    for wave, entry in islice(entries, MOST_ROUTES):
        force = state.ledger[wave.force]
        if force.owner != HUMAN and (goal := _goal(deployment, wave, entry)):
            heavy = any(world.rules.troops[role.type].heavy for role in force.roles)
            yield Route(force.owner, force.index, *way(gait_of(world.state.owners[wave.slot].side, heavy), entry, goal))


def _goal(deployment: Deployment, wave: WaveState, entry: tuple[int, int]) -> tuple[int, int] | None:
    if wave.checkpoint is not None and wave.phase != NOBODY:
        return track_of(deployment.scenario).points[wave.checkpoint]
    return first_quarry(deployment.script, wave.slot, *entry)


def _roomy_cap(comparison: Comparison) -> int:
    """Room for a seat's starting troops and its largest force to come, on the hardest preset, in round figures."""
    hardest, needs = comparison.deployments[-1], [0]
    for seat in hardest.plan.seats:
        forces = [force for force in hardest.rehearsed if force.owner == seat.id and force.zone is None]
        if short := max((force.short_of_cap for force in forces), default=0):
            starting = sum(troop.owner == seat.id for troop in hardest.troops)
            starting += sum(force.short_of_cap for force in forces if force.source not in TO_COME)
            coming = max((force.asked for force in forces if force.source in TO_COME), default=0)
            needs += [starting + coming, hardest.world.state.cap + short]
    return -(-max(needs) // 10) * 10
