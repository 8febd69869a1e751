"""The simulation with no window: two armies beside the baseline, and whole matches."""

from collections.abc import Iterator
from statistics import median

from game.content.launch import Launch
from game.content.library import scan_library
from game.content.scenario import Scenario, load_scenario
from game.match import Match
from tests.benchmark.armies import clash
from tests.benchmark.baseline import cost_per_game_second
from tests.benchmark.measuring import LARGE, NO_SAMPLES, Figure, cpu_seconds, large_sample, peak_megabytes

ROUNDS = 3
CLASH_SECONDS = 10
LONGEST_MATCH = 20 * 60


def armies() -> Iterator[Figure]:
    costs = {}
    for squads, share in ((500, 10), (5000, 15)):
        rounds = [
            (cpu_seconds(clash(squads).run, CLASH_SECONDS) / CLASH_SECONDS, cost_per_game_second(squads, CLASH_SECONDS))
            for _ in range(ROUNDS)
        ]
        costs[squads], baseline = map(median, zip(*rounds, strict=True))
        ratio = median(theirs / ours for ours, theirs in rounds)
        yield Figure(
            f"{squads:,} squads, a game second",
            f"{costs[squads] * 1000:.1f} ms: 1/{ratio:.1f} of the baseline's {baseline * 1000:.0f} ms "
            "(it ticks twice as often)",
            f"1/{share} or less",
            ratio >= share,
        )
    growth, peak = costs[5000] / costs[500], peak_megabytes()
    yield Figure("Ten times the squads", f"{growth:.1f} times the time", "12 or less", growth <= 12)
    yield Figure("Peak memory, 5,000 squads", f"{peak:.0f} MB", "under 1 GB", peak < 1024)


def duel_maps() -> list[Scenario]:
    scenarios = [entry.scenario for entry in scan_library().skirmish_maps if entry.bundled and entry.scenario]
    return [scenario for scenario in scenarios if len(scenario.seats) == 2]


def matches() -> Iterator[Figure]:
    for scenario in duel_maps():
        launches = [Launch.of(scenario, seed=seed, observe=True) for seed in range(1, ROUNDS + 1)]
        yield _whole_matches(f"`{scenario.id}`", scenario, launches, 150)
    if path := large_sample():
        scenario = load_scenario(path)
        launches = [Launch.of(scenario, "brutal", seed=seed, stand_in=True) for seed in range(1, ROUNDS + 1)]
        yield _whole_matches(f"{LARGE} at Brutal", scenario, launches, 50)
    else:
        yield NO_SAMPLES


def _whole_matches(name: str, scenario: Scenario, launches: list[Launch], target: int) -> Figure:
    speeds = []
    for launch in launches:
        match = Match.start(scenario, launch)
        spent = cpu_seconds(match.run, LONGEST_MATCH)
        speeds.append(match.seconds / spent)
    measured = f"{median(speeds):.0f} times real time ({min(speeds):.0f} to {max(speeds):.0f})"
    return Figure(f"Whole matches, {name}", measured, f"{target} or more", median(speeds) >= target)
