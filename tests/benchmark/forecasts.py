"""How often the forecast under the pointer, and the balance over a fight, name the side that goes on to win."""

from collections.abc import Iterator

import numpy as np

from game.sim.combat.forecast import LIKELY, fighters, forecast
from game.sim.state import FIGHTING
from tests.benchmark.measuring import Figure
from tests.benchmark.tactics.field import MIDDLE, SIDE, Field, worth

SEEDS = range(7001, 7201)
KINDS = (
    "swordsman",
    "spearman",
    "archer",
    "legionary",
    "triarius",
    "horse_swordsman",
    "horse_spearman",
    "horse_archer",
)
LEAST_RIGHT = 85


def play(seed: int) -> tuple[float, float | None, bool]:
    """The odds before a random attack and eight seconds into its fight, and whether the attack won."""
    field = Field(seed)
    dice, gold = field.dice, field.dice.uniform(400, 2000)
    ground = dice.choice(["open"] * 4 + ["hill", "bridge"])
    if ground == "hill":
        field.paint("^", MIDDLE + 4, MIDDLE + 20, MIDDLE - 10, MIDDLE + 10)
    if ground == "bridge":
        field.paint("~", MIDDLE + 2, MIDDLE + 6, 0, SIDE)
        field.paint("=", MIDDLE + 2, MIDDLE + 6, MIDDLE - 1, MIDDLE + 1)
    armies = []
    for owner, front, purse in ((1, MIDDLE - 12, gold * 2 ** dice.uniform(-0.8, 0.8)), (2, MIDDLE + 8, gold)):
        kinds = sorted(dice.sample(KINDS, dice.randint(1, 3)), key=lambda kind: "archer" in kind)
        armies.append(field.draw_up(owner, [each for kind in kinds for each in worth(kind, purse / len(kinds))], front))
    field.start()
    if dice.random() < 0.5:
        field.order(2, "hold", armies[1])
    field.match.run(3)

    def odds(joined: bool) -> float | None:
        view = field.match.view(None)
        sides = [fighters(view, view.rows_of(army)) for army in armies]
        return forecast(view, *sides, joined=joined).odds if all(map(len, sides)) else None

    before = odds(False)
    field.press(1)
    while field.match.seconds < 40 and not (field.match.view(None).troops.action == FIGHTING).any():
        field.match.run(1)
    field.match.run(8)
    during = odds(True)
    return before, during, field.fight_out(1) == 1


def forecasts() -> Iterator[Figure]:
    before, during, won = np.array([play(seed) for seed in SEEDS], float).T
    for what, odds in (("before an attack", before), ("eight seconds into a fight", during)):
        called = abs(np.log(odds)) >= np.log(LIKELY)
        right = 100 * np.mean((odds[called] > 1) == won[called])
        measured = f"{right:.0f}% of the {called.sum()} fights that it called, out of {len(SEEDS)}"
        yield Figure(f"The forecast {what} is right", measured, f"{LEAST_RIGHT}% or more", bool(right >= LEAST_RIGHT))
