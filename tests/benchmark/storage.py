"""Saving, loading and seeking on the large sample, and the size of a long replay."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from game.content.launch import Launch
from game.content.library import scan_library
from game.content.scenario import load_scenario
from game.match import Match
from game.storage import saves
from game.storage.playback import Playback
from game.storage.recording import SNAPSHOT_TICKS, Recording
from tests.benchmark.measuring import LARGE, NO_SAMPLES, Figure, cpu_seconds, large_sample

REPLAY_SECONDS = 20 * 60


def saves_and_replays() -> Iterator[Figure]:
    path = large_sample()
    yield from _large_map(path) if path else [NO_SAMPLES]
    yield _long_replay()


def _large_map(path: Path) -> Iterator[Figure]:
    scenario = load_scenario(path)
    recording = Recording(Match.start(scenario, Launch.of(scenario, "brutal", seed=1, stand_in=True)))
    recording.run(240)
    yield _timed("Save", [cpu_seconds(saves.save_in_turn, recording.match, [saves.QUICK]) for _ in range(5)], 0.3)
    yield _timed("Load", [cpu_seconds(saves.load_match, saves.QUICK) for _ in range(3)], 3)
    playback = Playback(recording.keep())
    # The tick before a snapshot is the farthest from the one that a seek starts at.
    farthest = range(playback.last_tick - 1, 0, -SNAPSHOT_TICKS)[:5]
    yield _timed("Seek", [cpu_seconds(playback.seek, tick) for tick in farthest], 2)


def _timed(what: str, seconds: list[float], target: float) -> Figure:
    measured = f"{median(seconds):.3f} s (longest {max(seconds):.3f} s)"
    return Figure(f"{what}, {LARGE}", measured, f"under {target} s", max(seconds) < target)


def _long_replay() -> Figure:
    """On our map with the most seats. A match that ends sooner is scaled up to the full time."""
    maps = [entry.scenario for entry in scan_library().skirmish_maps if entry.bundled and entry.scenario]
    scenario = max(maps, key=lambda scenario: len(scenario.seats))
    recording = Recording(Match.start(scenario, Launch.of(scenario, seed=1, observe=True)))
    recording.run(REPLAY_SECONDS)
    megabytes, played = recording.keep().stat().st_size / 1e6, recording.match.seconds
    whole = megabytes * REPLAY_SECONDS / played
    scaled = f" (from {megabytes:.2f} MB for {played / 60:.1f} minutes)" if played < REPLAY_SECONDS else ""
    return Figure(f"A 20-minute replay of `{scenario.id}`", f"{whole:.2f} MB{scaled}", "under 3 MB", whole < 3)
