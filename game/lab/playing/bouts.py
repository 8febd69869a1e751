"""One match of the lab's: what to play, and what came of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from game.bots import REGULAR, Bot
from game.chronicle.chronicler import Chronicler
from game.content.launch import Launch
from game.content.scenario import Scenario, Source, scenario_from
from game.difficulty import Preset
from game.documents.errors import refusal
from game.forces.plan import plan_forces
from game.forces.seating import allies_on_normal
from game.lab.playing.account import Account
from game.lab.playing.accounting import account_of
from game.lab.playing.witness import Witness
from game.match import Match
from game.sim.events import Events
from game.sim.units import ticks
from game.storage.recording import Recording
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground


@dataclass(frozen=True)
class Bout:
    sources: tuple[Source, ...]
    """The scenario's text, so that an edit during the run changes nothing."""
    preset: Preset
    launch: Launch
    seconds: float
    override: Source | None = None
    replay: Path | None = None


@dataclass(frozen=True)
class Measures:
    outcome: str
    """`victory`, `defeat` or `undecided`, for the stand-in."""
    seconds: float
    troops_lost: int
    strength_destroyed: int
    unspent_stock: int
    """The opponents', all five resources added up."""
    asked: int = 0
    """The troops that were asked for, of those enemy forces that came before the match ended."""
    arrived: int = 0
    short_of_cap: int = 0
    short_of_ground: int = 0


@dataclass(frozen=True)
class Result:
    bout: Bout
    measures: Measures | None
    """None if the match failed."""
    digest: str = ""
    error: str = ""
    account: Account | None = None


def launches(
    scenario: Scenario,
    preset: Preset,
    seeds: Iterable[int],
    fixed: Mapping[int, str] | None = None,
    teams: Mapping[int, int] | None = None,
    bot: Bot = REGULAR,
) -> list[Launch]:
    """Only the stand-in's enemies get `preset`, and of those not the seats in `fixed`."""
    plan = plan_forces(scenario, Launch.of(scenario, teams=teams))
    if plan.unplayable:
        raise refusal(scenario.sources[0].path, plan.unplayable)
    presets = {**allies_on_normal(scenario, plan.seats), **(fixed or {})}
    return [
        Launch.of(scenario, preset, seed=seed, presets=presets, teams=teams, stand_in=True, bot=bot) for seed in seeds
    ]


def play_bout(bout: Bout) -> Result:
    scenario, ground = _prepared(bout.sources, bout.override)
    match = Match.start(scenario, bout.launch, ground)
    player = Recording(match) if bout.replay else _Chronicled(match)
    witness, end = Witness(match), ticks(bout.seconds)
    while match.tick < end and match.outcome is None:
        witness.note(player.step())
    if bout.replay and isinstance(player, Recording):
        player.write(bout.replay)
    return Result(bout, measures_of(match), match.digest(), account=account_of(match, player.chronicle, witness))


class _Chronicled(Chronicler):
    """Steps a match as a `Recording` does, but keeps only the chronicle."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._match = match

    def step(self) -> Events:
        self.note(events := self._match.step())
        return events


@lru_cache(maxsize=1)
def _prepared(sources: tuple[Source, ...], override: Source | None) -> tuple[Scenario, Ground]:
    scenario = scenario_from(*sources, override=override)
    return scenario, build_ground(scenario)


def measures_of(match: Match) -> Measures:
    state = match.world.state
    assert match.human is not None
    own = state.owners[match.human]
    opponents = [slot for slot, owner in enumerate(state.owners) if owner.is_seat and owner.side != own.side]
    friends = {owner.id for owner in state.owners if owner.side == own.side}
    came = [force for force in match.ledger if force.arrived is not None and (force.zone or force.owner not in friends)]
    return Measures(
        match.outcome or "undecided",
        match.seconds,
        own.troops_lost,
        own.strength_destroyed,
        int(state.stock[opponents].sum()),
        sum(force.asked for force in came),
        sum(force.arrived or 0 for force in came),
        sum(force.short_of_cap for force in came),
        sum(force.short_of_ground for force in came),
    )
