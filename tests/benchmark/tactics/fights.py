"""Each plays one layout, and says whether owner 1 won."""

from tests.benchmark.tactics.field import MIDDLE, SIDE, Field, price, worth
from tests.support.rules import TROOPS

FOOT, HORSE = ("swordsman", "spearman"), ("horse_swordsman", "horse_spearman")
ANSWERS = {
    "archer": ["horse_swordsman"],
    "spearman": ["swordsman"],
    "swordsman": ["horse_spearman", "horse_archer"],
    "legionary": ["horse_spearman", "horse_archer", "elephant"],
    "triarius": ["swordsman", "legionary"],
    "horse_archer": ["archer", "horse_swordsman"],
    "numidian": ["archer", "horse_swordsman"],
    "horse_spearman": ["spearman"],
    "horse_swordsman": ["spearman"],
    "sacred_band": ["spearman"],
    "elephant": ["spearman", "archer"],
    "catapult": ["horse_swordsman"],
    "ballista": ["horse_swordsman"],
}
"""By type, what to try against it."""


def _meet(field, west, east):
    gap = field.dice.randint(9, 15)
    ours, theirs = (
        field.draw_up(1, west, MIDDLE - gap),
        field.draw_up(2, east, MIDDLE + gap, MIDDLE + field.dice.uniform(-3, 3)),
    )
    field.start()
    return ours, theirs


def _mixed(field):
    """Eight squads."""
    return field.dice.choice([(3, 3, 2), (4, 2, 2), (2, 4, 2), (3, 2, 3)])


def _in_mix(mix, eights):
    return [kind for kind, count in zip((*FOOT, "archer"), mix, strict=True) for _ in range(count * eights)]


def more_of_the_same(seed):
    field = Field(seed)
    kind = field.dice.choice(FOOT)
    _meet(field, [kind] * 15, [kind] * 12)
    return field.fight_out(1, 2) == 1


def _hold_against_half_again(seed, river):
    field = Field(seed)
    mix, width = _mixed(field), field.dice.randint(3, 6)
    if river:
        field.paint("~", MIDDLE, MIDDLE + width - 1, 0, SIDE)
        field.paint("=", MIDDLE, MIDDLE + width - 1, MIDDLE - 1, MIDDLE + 1)
    front = MIDDLE - field.dice.uniform(1, 2.5)
    defenders = field.draw_up(1, _in_mix(mix, 2), front, files=field.dice.randint(4, 8))
    attackers = field.draw_up(2, _in_mix(mix, 3), MIDDLE + field.dice.randint(18, 24))
    field.start()
    field.order(1, "hold", defenders)
    field.order(2, "attack_move", attackers, (front - 4, MIDDLE))
    return field.fight_out(2) == 1


def behind_a_bridge(seed):
    return _hold_against_half_again(seed, river=True)


def without_the_bridge(seed):
    return _hold_against_half_again(seed, river=False)


def on_high_ground(seed):
    field = Field(seed)
    brow, half = MIDDLE + field.dice.randint(0, 5), field.dice.randint(7, 12)
    field.paint("^", MIDDLE - 12, brow, MIDDLE - half, MIDDLE + half)
    army = field.dice.choice([["swordsman"] * 19, ["spearman"] * 19, [*_in_mix(_mixed(field), 2), *FOOT, "archer"]])
    defenders = field.draw_up(1, army[:16], MIDDLE, files=field.dice.randint(4, 8))
    attackers = field.draw_up(2, sorted(army, key=lambda kind: kind == "archer"), MIDDLE + 24)
    field.start()
    field.order(1, "hold", defenders)
    field.order(2, "attack_move", attackers, (MIDDLE - 3, MIDDLE))
    return field.fight_out(2) == 1


def _foot_and_horse(seed, round_the_flank):
    field = Field(seed)
    foot, horse = ["swordsman"] * field.dice.randint(7, 10), [field.dice.choice(HORSE)] * field.dice.randint(3, 5)
    enemy, side = worth("swordsman", 1.3 * price(foot + horse)), field.dice.choice((-1, 1))
    anvil = field.draw_up(1, foot, MIDDLE - 6, files=len(foot))
    hammer = field.draw_up(1, horse, MIDDLE - 9, MIDDLE + side * 20 * round_the_flank, files=len(horse))
    theirs = field.draw_up(2, enemy, MIDDLE + 12, files=field.dice.randint(7, 11))
    field.start()
    field.order(2, "attack_move", theirs, (MIDDLE - 10, MIDDLE))
    if not round_the_flank:
        field.order(1, "attack_move", anvil + hammer, (MIDDLE + 14, MIDDLE))
        return field.fight_out(1, 2) == 1
    field.order(1, "hold", anvil)
    field.order(1, "move", hammer, (MIDDLE + 12, MIDDLE + side * 20))
    while not field.in_melee(1, anvil) and field.match.seconds < 30:
        field.match.run(0.5)
    field.order(1, "move", hammer, (MIDDLE + 7, MIDDLE + side * 2))
    field.order(1, "attack_move", hammer, (MIDDLE - 5, MIDDLE), queued=True)
    field.match.run(10)
    field.order(1, "stop", anvil)
    return field.fight_out(1, 2) == 1


def hammer_and_anvil(seed):
    return _foot_and_horse(seed, round_the_flank=True)


def head_on(seed):
    return _foot_and_horse(seed, round_the_flank=False)


def _spears_and_horse(field):
    spears = ["spearman"] * field.dice.randint(8, 14)
    return spears, worth(field.dice.choice(HORSE), price(spears))


def braced_spears(seed):
    field = Field(seed)
    spears, _ = _meet(field, *_spears_and_horse(field))
    field.order(1, "hold", spears)
    field.match.run(2)
    return field.fight_out(2) == 1


def spears_hit_behind(seed):
    """The horse's side spends a third of its gold on foot to pin them."""
    field = Field(seed)
    spears, horse = _spears_and_horse(field)
    pinning = worth("spearman", price(spears) / 3)
    ours = field.draw_up(1, spears, MIDDLE, files=len(pinning) + field.dice.randint(0, 2))
    pin = field.draw_up(2, pinning, MIDDLE + 10, files=len(pinning))
    riders = field.draw_up(2, worth(horse[0], price(spears) - price(pinning)), MIDDLE - 24, back=-1)
    field.start()
    field.order(1, "hold", ours)
    field.order(2, "attack_move", pin, (MIDDLE - 2, MIDDLE))
    while not field.in_melee(2, pin) and field.match.seconds < 30:
        field.match.run(0.5)
    field.order(2, "attack_move", riders, (MIDDLE + 2, MIDDLE))
    return field.fight_out(2) == 1


def one_type(seed, kind, answer):
    field = Field(seed)
    gold = max(field.dice.randint(900, 1500), 3 * TROOPS[kind].cost.gold, 3 * TROOPS[answer].cost.gold)
    army = worth(kind, gold)
    _meet(field, army, worth(answer, price(army)))
    return field.fight_out(1, 2) == 1
