"""The order in which a mission's waves come. The player knows a phase as an assault."""

from dataclasses import dataclass

from game.content.fields import HUMAN
from game.content.missions import MissionFile, Wave


@dataclass(frozen=True)
class ScheduledWave:
    owner: int
    index: int
    wave: Wave
    follows: bool
    """Whether it waits for its owner's wave before it."""
    earliest: float
    """The second at which it lands; for one that follows, if each before it is broken at once."""
    phase: int | None
    """From 0, in order of first landing; None for an ally's wave."""

    @property
    def path(self) -> str:
        return f"ai_setups[{self.owner - HUMAN - 1}].waves[{self.index}]"


def schedule(mission: MissionFile) -> list[ScheduledWave]:
    """In file order."""
    listed, keys = [], {}
    for owner, setup in enumerate(mission.ai_setups, HUMAN + 1):
        earliest = 0.0
        for index, wave in enumerate(setup.waves):
            follows = wave.trigger != "time" and index > 0
            earliest = round(earliest + wave.grace_seconds + 1 if follows else wave.timing, 1)
            listed.append((owner, index, wave, follows, earliest))
            if not 0 < setup.team_id == mission.player_setup.team_id:
                keys[owner, index] = _phase_key(wave, index, follows)
    numbers: dict[tuple[str, float], int] = {}
    for owner, index, *_ in sorted(listed, key=lambda entry: entry[-1]):
        if (owner, index) in keys:
            numbers.setdefault(keys[owner, index], len(numbers))
    return [ScheduledWave(*entry, numbers[keys[entry[:2]]] if entry[:2] in keys else None) for entry in listed]


def phase_count(mission: MissionFile) -> int:
    return len({wave.phase for wave in schedule(mission)} - {None})


def _phase_key(wave: Wave, index: int, follows: bool) -> tuple[str, float]:
    """A wave that waits for another, and was given no time, goes with those at the same place in other AIs' lists."""
    if wave.phase is not None:
        return "phase", wave.phase
    return ("place", index) if follows and not wave.timing else ("timing", wave.timing)
