"""What a sweep is to play. All that can be refused is refused here, before any match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, floor

from game.bots import REGULAR, Bot
from game.content.scenario import Scenario
from game.difficulty import MULTIPLIER_RANGE, NORMAL, Preset, preset_or_trial
from game.documents.errors import Problem
from game.lab.playing.bouts import Bout, launches
from game.lab.sweep.estimator.scale import Scale, plain
from game.lab.sweep.varying.file_number import FileNumber
from game.lab.sweep.varying.paths import find_number

MATERIAL = "material"
MATERIAL_RANGE = (0.25, 8)
USUAL_SPREAD = 4
"""With no range, a number goes from this many times less than it is to this many times more."""


class PlanError(ValueError):
    """A range or a list of values that does not suit what is varied."""


@dataclass(frozen=True)
class Plan:
    id: str
    title: str
    scenarios: tuple[Scenario, ...]
    is_campaign: bool = False
    bot: Bot = REGULAR
    vary: str | None = None
    """The path of a number. None varies the enemy's material."""
    range: tuple[float, float] | None = None
    values: tuple[float, ...] = ()
    target: float = 0.5
    matches: int = 48
    confirm: int = 12
    difficulty: Preset = NORMAL
    """With `vary` only."""
    seed: int = 1
    seconds: float = 1800
    seats: Mapping[int, str] = field(default_factory=dict)
    teams: Mapping[int, int] = field(default_factory=dict)


class Axis:
    """What a plan varies in one of its scenarios. Making one raises `ContentError` or `PlanError`."""

    def __init__(self, plan: Plan, scenario: Scenario) -> None:
        self.plan, self.scenario = plan, scenario
        self.difficulty = NORMAL if scenario.tutorial else plan.difficulty
        self.number = None if plan.vary is None else FileNumber.find(scenario, plan.vary)
        self.scale = _number_scale(plan, self.number) if self.number else _material_scale(plan)
        self.warnings = self._tried(plan.values or (self.scale.low, self.scale.high))
        """Those that the scenario has at some value, and not as written."""

    @property
    def is_fixed(self) -> bool:
        """No trial reaches a tutorial."""
        return self.scenario.tutorial and not self.number

    def spelt(self, value: float) -> str:
        return str(plain(value)) if self.number else f"x{plain(round(value, 12))}"

    def bouts(self, value: float, seeds: Iterable[int]) -> list[Bout]:
        return self._bouts_of(self.number.scenario_at(value) if self.number else self.scenario, value, seeds)

    def _bouts_of(self, scenario: Scenario, value: float, seeds: Iterable[int]) -> list[Bout]:
        plan = self.plan
        preset = self.difficulty if self.number else preset_or_trial(self.spelt(value))
        return [
            Bout(scenario.sources, preset, launch, plan.seconds, scenario.override)
            for launch in launches(scenario, preset, seeds, plan.seats, plan.teams, bot=plan.bot)
        ]

    def _tried(self, values: Sequence[float]) -> list[Problem]:
        if not self.number:
            self.bouts(self.scale.low, ())
            return []
        warnings: dict[Problem, Problem] = {}
        read = set()
        for value in map(plain, sorted(set(values))):
            self._bouts_of(scenario := self.number.scenario_at(value), value, ())
            read.add(find_number(scenario, self.number.path).value)
            for warning in (each for each in scenario.warnings if each not in self.scenario.warnings):
                warnings.setdefault(warning, self.number.blamed(warning, value))
        if len(read) == 1:
            raise PlanError(f"{self.number.path} is read as {read.pop()} at all of those values")
        return list(warnings.values())


def _material_scale(plan: Plan) -> Scale:
    least, most = map(float, MULTIPLIER_RANGE)
    for value in plan.values or plan.range or ():
        if not least <= value <= most:
            raise PlanError(f"the enemy's material goes from {least:g} to {most:g}, so it cannot be {value:g}")
    return _scale(plan.values, plan.range or MATERIAL_RANGE, whole=False)


def _number_scale(plan: Plan, number: FileNumber) -> Scale:
    if number.whole and (broken := [value for value in plan.values if value != int(value)]):
        raise PlanError(f"{number.path} is a whole number, so it cannot be {broken[0]:g}")
    if plan.values or plan.range:
        return _scale(plan.values, plan.range or (0, 0), whole=number.whole)
    if not number.current or number.current < 0:
        raise PlanError(f"{number.path} has no value above 0 to search round; give it a range or a list of values")
    low, high = (float(f"{number.current * times:.3g}") for times in (1 / USUAL_SPREAD, USUAL_SPREAD))
    return _scale((), (max(low, number.least), min(high, number.most)), whole=number.whole)


def _scale(values: Sequence[float], ends: tuple[float, float], *, whole: bool) -> Scale:
    low, high = (ceil(ends[0]), floor(ends[1])) if whole else ends
    if len(set(values)) == 1 or (not values and low >= high):
        raise PlanError(f"a sweep needs at least two different {'whole numbers' if whole else 'values'} to choose from")
    return Scale.of(values, whole=whole) if values else Scale.between(low, high, whole=whole)
