"""The order in which a mission's waves come. The player knows a phase as an assault."""

from dataclasses import dataclass, replace
from itertools import accumulate

from game.content.fields import HUMAN
from game.content.missions import MissionFile
from game.content.waves import Wave


@dataclass(frozen=True)
class ScheduledWave:
    owner: int
    index: int
    wave: Wave
    follows: bool
    """Whether it waits for its owner's wave before it."""
    checkpoint: int | None
    """The place in the convoy's route from which its timing counts."""
    earliest: float
    """The second at which it lands; for one that waits, if each before it is broken at once."""
    phase: int | None = None
    """From 0, in order of first landing; None for the player's or an ally's wave."""

    @property
    def path(self) -> str:
        if self.owner == HUMAN:
            return f"convoy.reinforcements[{self.index}]"
        return f"ai_setups[{self.owner - HUMAN - 1}].waves[{self.index}]"


def schedule(mission: MissionFile) -> list[ScheduledWave]:
    """By owner, and in file order."""
    listed, arrivals = [], convoy_arrivals(mission)
    for owner in mission.setups:
        earliest = 0.0
        for index, wave in enumerate(mission.waves_of(owner)):
            stop = mission.checkpoint_of(wave)
            follows = wave.trigger != "time" and index > 0 and not wave.convoy_checkpoint
            timed = wave.timing + (0 if stop is None else arrivals[stop])
            earliest = round(earliest + wave.grace_seconds + 1 if follows else timed, 1)
            listed.append(ScheduledWave(owner, index, wave, follows, stop, earliest))
    enemies, numbers = _enemies(mission), dict[tuple[object, ...], int]()
    for due in sorted(listed, key=lambda due: due.earliest):
        if due.owner in enemies:
            numbers.setdefault(_phase_key(due), len(numbers))
    return [replace(due, phase=numbers[_phase_key(due)]) if due.owner in enemies else due for due in listed]


def convoy_arrivals(mission: MissionFile) -> list[float]:
    """The second at which the first wagon reaches each point of its route, if each wave is broken as it lands."""
    if (convoy := mission.convoy) is None:
        return []
    waits = [0.0] * len(convoy.route)
    for wave in (wave for owner in _enemies(mission) for wave in mission.waves_of(owner)):
        if (stop := mission.checkpoint_of(wave)) is not None:
            waits[stop] = max(waits[stop], wave.timing)
    return [convoy.seconds_to(stop) + waited for stop, waited in enumerate(accumulate(waits[:-1], initial=0.0))]


def _enemies(mission: MissionFile) -> list[int]:
    setups = enumerate(mission.ai_setups, HUMAN + 1)
    return [owner for owner, setup in setups if not 0 < setup.team_id == mission.player_setup.team_id]


def phase_count(mission: MissionFile) -> int:
    return len({wave.phase for wave in schedule(mission)} - {None})


def _phase_key(due: ScheduledWave) -> tuple[object, ...]:
    """A wave that waits for another, and was given no time, goes with those at the same place in other AIs' lists."""
    if due.wave.phase is not None:
        return "phase", due.wave.phase
    return ("place", due.index) if due.follows and not due.wave.timing else ("timing", due.checkpoint, due.wave.timing)
