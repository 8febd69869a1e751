"""Plays each tactical situation on varied layouts and seeds, and prints it beside its target.

Usage: python -m tests.benchmark.tactics [--count N] [--first-seed N] [ROW...]. It exits with 1 if a target is missed.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, median

from tests.benchmark.measuring import Figure
from tests.benchmark.tactics import fights, matches

SCREENING = 4
"""Layouts on which the answers to a type are tried, to pick the best."""


def rate(what, wins, least=0, most=100):
    share = 100 * fmean(wins)
    target = f"{least}% or more" if most == 100 else f"{most}% or less" if not least else f"{least} to {most}%"
    return Figure(what, f"{share:.0f}%", target, least <= share <= most)


def numbers(play):
    yield rate("15 beat 12 of the same foot, on open ground", play(fights.more_of_the_same), least=90)


def bridge(play):
    yield rate("16 mixed foot on Hold behind a 3-tile bridge beat 24", play(fights.behind_a_bridge), least=80)
    yield rate("The same 16 on open ground", play(fights.without_the_bridge), most=20)


def height(play):
    yield rate("16 on Hold on high ground beat 19", play(fights.on_high_ground), least=70)


def hammer(play):
    yield rate(
        "Foot pins and horse strikes the rear, against 1.3 times the cost", play(fights.hammer_and_anvil), least=70
    )
    yield rate("The same army, head-on", play(fights.head_on), most=30)


def spears(play):
    yield rate("Braced spears beat horse of equal cost from the front", play(fights.braced_spears), least=90)
    yield rate("The same spears, hit behind while engaged", play(fights.spears_hit_behind), most=49)


def answers(play):
    for kind, tried in fights.ANSWERS.items():
        bouts = {answer: partial(fights.one_type, kind=kind, answer=answer) for answer in tried}
        best = min(tried, key=lambda answer: sum(play(bouts[answer], range(SCREENING)))) if len(tried) > 1 else tried[0]
        yield rate(f"`{kind}` alone beats `{best}` of equal cost", play(bouts[best]), most=20)


def rush(play):
    yield rate("The catapult rush on the commander wins on Hard", play(matches.catapults_at_the_commander), most=10)


def normal(play):
    played = play(matches.rome_against_carthage)
    yield rate("Rome beats Carthage on Normal, of those decided", [each.won for each in played if each.decided], 40, 60)
    minutes, separate = median(each.seconds for each in played) / 60, median(each.fights for each in played)
    yield Figure("Those skirmishes: median length", f"{minutes:.1f} minutes", "8 to 15", 8 <= minutes <= 15)
    yield Figure("Those skirmishes: median of separate fights", f"{separate:g}", "3 or more", separate >= 3)
    yield rate("Those skirmishes: decided in 25 minutes", [each.decided for each in played], least=90)


def easy(play):
    yield rate("Selecting all and attack-moving wins on Easy", play(matches.one_crowd_on_easy), least=50)


def hard(play):
    yield rate("The stand-in wins on Hard", play(matches.stand_in_on_hard), 10, 35)


def brutal(play):
    yield rate("A Brutal seat beats an Easy one", play(matches.brutal_against_easy), least=90)


ROWS = {
    row.__name__: row for row in (numbers, bridge, height, hammer, spears, answers, rush, easy, normal, hard, brutal)
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark.tactics", description=__doc__.partition("\n")[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; default: all")
    parser.add_argument("--count", type=int, default=40, metavar="N", help="layouts and seeds for each; default 40")
    parser.add_argument("--first-seed", type=int, default=2001, metavar="N", help="default 2001; tune on others")
    options, missed = parser.parse_args(), 0
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row called {unknown[0]}; choose from {', '.join(ROWS)}")
    print("| Situation | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    with ProcessPoolExecutor() as pool:

        def play(bout, seeds=range(options.first_seed, options.first_seed + options.count)):
            return list(pool.map(bout, seeds))

        for row in options.rows or ROWS:
            for figure in ROWS[row](play):
                print(figure, flush=True)
                missed += figure.missed
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
