"""The three bots: their limits, what each knows, and that none is given more than another."""

from collections import Counter

import numpy as np
import pytest

from game import Launch, Order
from game.ai.army_mix import appetites
from game.ai.mind import Expedition, Intent
from game.ai.outlook import BURST
from game.ai.squad_craft import rest_the_worn
from game.ai.targets import targets
from game.bots import BOTS
from game.sim.state import HOLD
from game.sim.units import ticks
from game.storage.saves import load_match, save_match
from tests.support.battles import CONSUL, HANNIBAL, RICH, Battle, holding, map_scenario, painted
from tests.support.bots import outlook_of, squads
from tests.support.files import spawn
from tests.support.rules import RULES

NOTHING = dict.fromkeys(RICH, 0)
CAMPS = [
    spawn("barracks", 8, 22, 1),
    spawn(CONSUL, 6, 27, 1),
    spawn("barracks", 112, 22, 2),
    spawn(HANNIBAL, 114, 27, 2),
]


class Watched(Battle):
    """The bot has seat 1, and its orders are noted."""

    def __init__(self, bot, spawns, stock=NOTHING, skill=(), tiles=None, **habits):
        rules = {"tuning": {"ai": {"skills": {bot: dict(skill)}, **habits}}}
        scenario = map_scenario(CAMPS + spawns, tiles or painted(120, 80), starting_resources=stock, rules=rules)
        super().__init__(scenario, Launch.of(scenario, stand_in=True, bot=bot))
        self.world.state.owners[1].automatic, self.world.state.owners[2].automatic = True, False
        self.given, submit = [], self.match.submit
        self.match.submit = lambda order: (
            order.owner == 1 and self.given.append((self.match.tick, order)),
            submit(order),
        )[1]

    def kinds(self):
        return Counter(order.kind for _, order in self.given)


def test_no_bot_starts_with_more_or_sees_more():
    starts = [Watched(bot, squads("swordsman", 4, 20, 20, 1), RICH).world.state for bot in BOTS]
    for other in starts[1:]:
        for mine, theirs in (
            (other.troops.data, starts[0].troops.data),
            (other.stock, starts[0].stock),
            (other.visible, starts[0].visible),
        ):
            assert np.array_equal(mine, theirs)


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_with_too_much_to_do_keeps_to_its_orders_a_minute(bot):
    town = [spawn("marketplace", 8, 12, 1), spawn("builder", 14, 22, 1)]
    battle = Watched(bot, town, dict.fromkeys(RICH, 90_000), {"orders_a_minute": 40})
    battle.match.run(120)
    in_a_burst = 40 * BURST // ticks(60)
    assert 60 <= len(battle.given) <= 80 + 2 * in_a_burst


def test_the_better_bot_looks_more_often():
    looks = [outlook_of(Watched(bot, [])).look_ticks for bot in BOTS]
    assert looks[0] > looks[1] > looks[2]


@pytest.mark.parametrize(("bot", "noticed"), [("novice", 2), ("regular", 6), ("expert", 8)])
def test_a_bot_attends_to_only_so_many_places(bot, noticed):
    places = [(30, 10), (30, 60), (70, 10), (70, 60)]
    spawns = [spawn("archer", x, z, 1) for x, z in places] + [
        holding("spearman", x + 13, z + n, 2) for x, z in places for n in (0, 2)
    ]
    outlook = outlook_of(Watched(bot, spawns))
    assert (len(outlook.foes), len(outlook.strangers)) == (noticed, 8)


def test_the_novice_lets_gold_pile_up_and_waits_in_a_crowd():
    battles = [Watched(bot, squads("swordsman", 6, 16, 18, 1), RICH | {"gold": 100}) for bot in ("novice", "regular")]
    for battle in battles:
        battle.match.run(12)
    novice, regular = (battle.kinds() for battle in battles)
    assert not novice["recruit"] and not novice["stance"]
    assert regular["recruit"] and regular["stance"]


def test_the_expert_scouts_and_its_rider_comes_home():
    army = [*squads("swordsman", 8, 16, 15, 1), spawn("horse_swordsman", 14, 30, 1)]
    theirs = [holding("swordsman", 104, 17 + 2 * n, 2) for n in range(6)]
    for bot, scouts in (("regular", False), ("expert", True)):
        battle = Watched(bot, army + theirs, truce_seconds=900, news_goes_stale=20)
        battle.match.run(45)
        assert bool(battle.match.mind(1).army_seen) == scouts
    battle.match.run(15)
    (rider,) = battle.world.rows_of(battle.ids(1, "horse_swordsman"))
    assert battle.world.troops.x[rider] < 60 * 256


def test_the_expert_takes_a_worn_veteran_out_of_the_army_before_a_worn_recruit():
    battle = Watched("expert", squads("swordsman", 5, 50, 18, 1))
    troops, (veteran, recruit) = battle.world.troops, battle.world.rows_of(battle.ids(1, "swordsman")[:2])
    troops.rank[veteran], troops.health[[veteran, recruit]] = 2, troops.max_health[veteran] * 0.4
    battle.match._views.clear()
    rest_the_worn(outlook := outlook_of(battle), outlook.soldiers)
    assert [(order.kind, order.troops) for _, order in battle.given] == [("move", (troops.id[veteran],))]


def test_a_squad_that_is_sent_to_rest_leaves_the_expedition():
    battle = Watched("expert", squads("swordsman", 3, 50, 18, 1))
    worn, *others = battle.ids(1, "swordsman")
    battle.match.mind(1).expedition = expedition = Expedition(Intent.ATTACKING, 0, 0, troops=[worn, *others])
    battle.world.troops.health[battle.world.rows_of([worn])] = 1
    battle.match._views.clear()
    rest_the_worn(outlook := outlook_of(battle), outlook.soldiers)
    assert expedition.troops == others


def test_once_it_pays_upkeep_the_expert_leans_to_dearer_squads():
    def leaning(bot, army):
        outlook = outlook_of(Watched(bot, squads("swordsman", army, 20, 5, 1)))
        cheap, dear = appetites(outlook, [RULES.troops[name] for name in ("swordsman", "legionary")])
        return dear / cheap

    few, many = 2, RULES.tuning.free_squads
    assert leaning("expert", many) > 2 * leaning("expert", few)
    assert leaning("regular", many) == leaning("regular", few)


@pytest.mark.parametrize(("army", "waits"), [(6, True), (30, False)])
def test_the_regular_goes_early_for_its_own_free_camp_only_with_an_army_that_it_can_hardly_pay(army, waits):
    battle = Watched("regular", [spawn("barracks", 52, 50), *squads("swordsman", army, 20, 5, 1)])
    (camp,) = (target for target in targets(outlook_of(battle), []) if not target.hostile)
    assert camp.contested == waits


def attacked(bot, ours, theirs, tiles=None):
    battle = Watched(bot, ours + theirs, tiles=tiles, skill={"withdraws": False, "raids": False}, outmatched=9)
    battle.match.submit(Order("attack_move", 2, tuple(battle.ids(2, "swordsman")), 8 * 256, 22 * 256))
    return battle


def test_the_expert_receives_an_attack_in_a_line_and_steadies_those_in_melee():
    battle, held = attacked("expert", squads("swordsman", 6, 26, 18, 1), squads("swordsman", 7, 48, 17, 2)), 0
    for _ in range(25):
        battle.match.run(1)
        held = max(held, (battle.world.troops.steady[battle.world.troops.owner == 1] > 0).sum())
    assert held >= 4 and any(order.to_x >= 0 for _, order in battle.given)
    assert not (battle.world.troops.order == HOLD).all()


def test_the_expert_loses_less_than_the_regular_and_the_novice_in_the_same_fight():
    def left(bot):
        ours = squads("swordsman", 6, 34, 18, 1) + squads("horse_swordsman", 2, 31, 12, 1)
        battle = attacked(bot, ours, squads("swordsman", 10, 56, 14, 2))
        battle.match.run(45)
        troops = battle.world.troops
        return troops.health[troops.owner == 1].sum() - troops.health[troops.owner == 2].sum()

    assert left("expert") > max(left("regular"), left("novice"))


def test_a_change_of_bot_is_an_order_and_survives_a_save():
    battle = Watched("novice", squads("swordsman", 4, 20, 20, 1), RICH)
    battle.match.run(5)
    assert battle.match.submit(Order("stand_in", 1, what="expert")) is None
    battle.match.run(5)
    save_match(battle.match, "bots")
    loaded = load_match("bots").match
    for match in (battle.match, loaded):
        match.run(20)
    assert loaded.digest() == battle.match.digest()
    assert [owner["bot"] for owner in loaded.report()["owners"]] == ["expert", None]
