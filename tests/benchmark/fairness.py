"""Computer against computer on the bundled skirmish maps: are the seats fair, and does material decide?

Usage: python -m tests.benchmark.fairness [SEEDS]. The favoured seat changes with each seed.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import product

from game.content.launch import Launch
from game.content.library import scan_library
from game.content.scenario import load_scenario
from game.match import Match
from game.sim.units import ticks

LONGEST = 25 * 60
DUELS = ("Brutal against Easy", "Normal against Normal", "twice the stock")
CROWDED = ("one Brutal among Normal",)


@dataclass(frozen=True)
class Result:
    won: bool
    decided: bool
    early_rising: bool


def play(reference: str, bout: str, seed: int) -> Result:
    scenario = load_scenario(reference)
    favoured = scenario.seats[0 if bout == "Normal against Normal" else seed % len(scenario.seats)]
    others = "easy" if bout == "Brutal against Easy" else "normal"
    presets = {favoured: "brutal"} if "Brutal" in bout else {}
    match = Match.start(scenario, Launch.of(scenario, others, seed=seed, presets=presets, observe=True))
    if bout == "twice the stock":
        match.world.state.stock[match.world.slot_of(favoured)] *= 2
    match.run(LONGEST)
    risings = [force.arrived_at for force in match.ledger if force.source == "rising" and force.arrived_at is not None]
    return Result(favoured in match.script.state.winners, bool(match.outcome), any(at <= ticks(180) for at in risings))


def main(seeds: int = 20) -> None:
    maps = [entry.scenario for entry in scan_library().skirmish_maps if entry.bundled and entry.scenario]
    with ProcessPoolExecutor() as pool:
        runs = {
            (scenario, bout): [pool.submit(play, scenario.reference, bout, seed) for seed in range(1, seeds + 1)]
            for scenario, bout in product(sorted(maps, key=lambda scenario: len(scenario.seats)), DUELS + CROWDED)
            if (bout in DUELS) == (len(scenario.seats) == 2)
        }
        print("| Map | Seats | Bout | Wins | Decided in 25 min | Rising in 3 min |\n|---|---|---|---|---|---|")
        for (scenario, bout), matches in runs.items():
            results = [match.result() for match in matches]
            wins, decided = sum(result.won for result in results), sum(result.decided for result in results)
            risings = sum(result.early_rising for result in results) if scenario.map.undead_zones else "no undead"
            print(f"| `{scenario.id}` | {len(scenario.seats)} | {bout} | {wins} | {decided} | {risings} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
