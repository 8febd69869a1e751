"""Plays each campaign mission twice through the scripting interface: by its stages' advice, and as one crowd.

Usage: python -m tests.benchmark.campaign [MISSION...] [--presets P,P] [--seed N]
"""

import argparse
from math import dist
from statistics import median

from game import Launch, Match, Order, load_scenario
from game.phrases import clock
from tests.support.rules import TROOPS

LOOKS_EVERY = 4
WAGONS_GUARDED_WITHIN = 45
IN_MELEE_WITHIN = 3
RALLIES_FOR = 3


def where(thing):
    return thing["x"], thing["z"]


def middle(units):
    return median(unit["x"] for unit in units), median(unit["z"] for unit in units)


class Player:
    """Whatever it does in the field, it refills, buys swordsmen, rallies, and keeps its commander with its archers."""

    def __init__(self, match):
        self.match, self.report = match, match.report()

    def own(self, wanted):
        return [unit for unit in self.report["units"] if unit["owner"] == 1 and wanted(TROOPS[unit["type"]])]

    def soldiers(self, wanted=bool):
        return self.own(lambda kind: kind.weapon and not (kind.builds or kind.commander) and wanted(kind))

    def order(self, kind, units, at=(0, 0), to=None, **details):
        x, z, *end = (round((tiles + 0.5) * 256) for tiles in (*at, *(to or ())))
        ends = dict(zip(("to_x", "to_z"), end, strict=False))
        self.match.submit(Order(kind, 1, tuple(unit["id"] for unit in units), x, z, **ends, **details))

    def keep_house(self):
        self.order("refill", self.soldiers())
        stock = self.report["owners"][0]["stock"]
        for material in ("food", "wood", "iron"):
            if stock[material] < getattr(TROOPS["swordsman"].cost, material):
                self.order("buy", (), what=material)
        for camp in self.report["buildings"]:
            if (camp["owner"], camp["type"]) == (1, "barracks"):
                self.order("recruit", (), target=camp["id"], what="swordsman")
        if sum(unit["routing"] for unit in self.soldiers()) >= RALLIES_FOR:
            self.order("ability", self.own(lambda kind: kind.commander))
        if archers := self.soldiers(lambda kind: kind.id == "archer"):
            self.order("move", self.own(lambda kind: kind.commander), middle(archers))

    def charge(self):
        """Everyone attack-moves on the nearest enemy or prize, or with none near a convoy, goes back to it."""
        if not (army := self.soldiers()):
            return
        prizes = [each for each in self.report["buildings"] if each["type"] in ("barracks", "shrine")]
        foes = [unit for unit in self.report["units"] if not unit["routing"]]
        wagons = self.own(lambda kind: kind.id == "supply_wagon")
        spots = [where(each) for each in (foes if wagons else foes + prizes) if each["owner"] != 1]
        here = middle(wagons or army)
        spot = min(spots, key=lambda each: dist(each, here), default=None)
        self.order("stance", army, what="defend")
        if wagons and (spot is None or dist(spot, here) > WAGONS_GUARDED_WITHIN):
            self.order("guard", army, target=wagons[0]["id"])
        elif spot:
            unengaged = [unit for unit in army if all(dist(where(unit), each) > IN_MELEE_WITHIN for each in spots)]
            self.order("attack_move", unengaged, spot)


def line(start, end, wanted=bool):
    def lay(player):
        player.order("stance", player.soldiers(wanted), what="hold")
        player.order("move", player.soldiers(wanted), start, end)

    return lay


def march(spot):
    def go(player):
        player.order("stance", player.soldiers(), what="defend")
        player.order("attack_move", player.soldiers(), spot)

    return go


def heavy(kind):
    return kind.heavy


def light(kind):
    return not kind.heavy


def spears(kind):
    return kind.braces


def all_but_spears(kind):
    return not kind.braces


BRIDGE = [line((41, 40), (41, 48))]
WOODS = [line((76, 33), (56, 33), light), line((88, 47), (88, 40), heavy)]
CHARGE = []
PLANS = {
    "iron_for_the_road": [
        ("", 0, CHARGE),
        ("cohort_sighted", 0, BRIDGE),
        ("bridge_held", 0, BRIDGE),
        ("river_held", 0, CHARGE),
    ],
    "the_rhone_crossing": [
        ("", 0, [line((43, 46), (43, 58))]),
        ("gauls_beaten", 0, [march((52, 14))]),
        ("island_reached", 12, [march((85, 29))]),
        ("smoke", 0, [line((88, 35), (81, 33))]),
        ("smoke", 30, CHARGE),
        ("scipio_stirs", 20, [line((95, 67), (81, 68))]),
        ("legion_spent", 0, CHARGE),
    ],
    "the_white_stair": [
        ("", 0, CHARGE),
        ("guides_turn", 10, [line((64, 65), (64, 58), light), line((82, 58), (82, 66), heavy)]),
        ("white_rock_beset", 25, CHARGE),
        ("last_bend_won", 0, [march((42, 14))]),
        ("last_bend_won", 16, [march((70, 12))]),
        ("on_the_ridge", 10, CHARGE),
    ],
    "mist_on_trasimene": [
        ("", 0, WOODS),
        ("trap", 0, CHARGE),
        ("van_destroyed", 0, [march((98, 38))]),
        ("van_destroyed", 36, WOODS),
        ("second_trap", 0, CHARGE),
        ("dust_in_the_east", 0, [line((110, 39), (110, 49), spears), line((106, 38), (106, 50), all_but_spears)]),
        ("fabius_rides", 12, CHARGE),
    ],
    "the_field_of_cannae": [
        ("", 0, [line((58, 38), (58, 54))]),
        ("skirmish_over", 0, [line((35, 37), (35, 55))]),
        ("hasdrubal", 8, CHARGE),
        ("hasdrubal", 36, [march((30, 46))]),
        ("legions_broken", 0, [march((20, 44))]),
        ("scipios_horse", 200, [march((90, 38))]),
        ("scipios_horse", 245, [march((110, 26))]),
        ("scipios_horse", 262, [march((114, 46))]),
        ("scipios_horse", 300, CHARGE),
    ],
    "the_gates_of_rome": [
        ("", 0, [line((36, 41), (36, 51), spears)]),
        ("sally_over", 0, [march((69, 91))]),
        ("city_open", 0, [line((34, 70), (24, 70), spears), line((36, 64), (22, 64), all_but_spears)]),
        ("rearguard", 8, [line((34, 70), (24, 70), spears)]),
        ("scipio", 12, [march((28, 73))]),
        ("relief_spent", 10, [march((20, 42))]),
        ("relief_spent", 150, CHARGE),
    ],
}
"""Steps, each of them so many seconds after an event or the start. A step with no orders charges until the next."""


def play(scenario, plan, preset, seed):
    match, steps, charging = Match.start(scenario, Launch.of(scenario, preset, seed=seed)), list(plan), True
    while match.outcome is None:
        player = Player(match)
        fired = {"": [0]} | {event["id"]: event["fired"] for event in player.report["events"]}
        while steps and fired[steps[0][0]] and match.seconds >= fired[steps[0][0]][0] + steps[0][1]:
            orders = steps.pop(0)[2]
            charging = not orders
            for give in orders:
                give(player)
        if charging:
            player.charge()
        player.keep_house()
        match.run(LOOKS_EVERY)
    verdict = "Won" if match.outcome == "victory" else "Lost"
    return f"{verdict} at {clock(match.seconds)}, {match.records[match.human].troops_lost} fell"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark.campaign", description=__doc__.partition("\n")[0])
    parser.add_argument("missions", nargs="*", metavar="MISSION", default=list(PLANS), help="default: all six")
    parser.add_argument("--presets", default="normal", metavar="P,P", help="presets or trials; default normal")
    parser.add_argument("--seed", type=int, default=3001, metavar="N", help="default 3001")
    options = parser.parse_args()
    if unknown := [name for name in options.missions if name not in PLANS]:
        parser.error(f"there is no plan for {unknown[0]}; choose from {', '.join(PLANS)}")
    print("| Mission | Preset | By the stages | As one crowd |\n|---|---|---|---|")
    for name in options.missions:
        scenario = load_scenario(name)
        for preset in options.presets.split(","):
            results = (play(scenario, plan, preset, options.seed) for plan in (PLANS[name], []))
            print(f"| `{name}` | {preset} | {' | '.join(results)} |", flush=True)


if __name__ == "__main__":
    main()
