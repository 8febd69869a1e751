"""Whether memory stays flat over a long match, and over many."""

from collections.abc import Iterator

from game.content.launch import Launch
from game.match import Match
from game.storage.recording import Recording
from tests.benchmark.frames import film, open_battle, open_window
from tests.benchmark.measuring import Figure, in_new_process, peak_megabytes
from tests.benchmark.simulation import duel_maps

MOST_GROWTH = 1.1


def long_runs() -> Iterator[Figure]:
    yield in_new_process(_two_hours)
    yield in_new_process(_fifty_matches)


def _two_hours() -> Figure:
    """Two computers fight on, recorded. Whenever one of them wins, the verdict is taken back."""
    scenario = duel_maps()[0]
    recording = Recording(Match.start(scenario, Launch.of(scenario, seed=1, observe=True)))
    peaks = []
    for minutes in (30, 120):
        while recording.match.seconds < minutes * 60:
            recording.match.script.state.outcome = None
            recording.step()
        peaks.append(peak_megabytes())
    return _flat("two game hours", *peaks, "30 minutes")


def _fifty_matches() -> Figure:
    """Each is loaded into the one window, played for two game minutes, drawn and left."""
    maps, peaks, app = duel_maps(), [], open_window()
    for seed in range(50):
        scenario = maps[seed % len(maps)]
        battle = open_battle(Match.start(scenario, Launch.of(scenario, seed=seed, observe=True)), app)
        battle.recording.run(120)
        film(battle, 0.2)
        battle.leave()
        peaks.append(peak_megabytes())
    return _flat("fifty matches", peaks[9], peaks[-1], "ten")


def _flat(what: str, early: float, late: float, when: str) -> Figure:
    measured = f"{early:.0f} MB after {when}, {late:.0f} MB at the end"
    return Figure(f"Peak memory over {what}", measured, "flat (within 10%)", late <= early * MOST_GROWTH)
