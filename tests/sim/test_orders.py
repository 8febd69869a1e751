"""Orders that are refused, and a storm of random ones."""

import random
from typing import get_args

import pytest

from game.match import Match
from game.rules.stock import RESOURCES
from game.sim.orders import Order, OrderKind
from game.terrain.grid import TILE
from tests.support.battles import RICH, group, mission, painted, point, wave
from tests.support.files import spawn
from tests.support.grids import random_rows
from tests.support.rules import BUILDINGS, TROOPS, TUNING

BUILDER, ARCHER, HEALER, NEAR_FOE, FAR_FOE = range(1, 6)
BARRACKS, HOME, THEIR_BARRACKS = range(3)
FIELD = [
    spawn("builder", 14, 10, 1),
    spawn("archer", 14, 12, 1),
    spawn("healer", 14, 14, 1),
    spawn("builder", 22, 14, 2),
    spawn("archer", 48, 48, 2),
    spawn("barracks", 10, 10, 1),
    spawn("home", 10, 20, 1),
    spawn("barracks", 40, 40, 2),
]


def field(stock=RICH, spawns=FIELD):
    tiles = painted(50, 50, ("~", 16, 20, 0, 3), ("f", 2, 4, 14, 16))
    return mission(spawns, tiles, {"starting_resources": stock}, player_setup={"nation": "roman_republic"})


def building(at, what="home"):
    return {"kind": "build", "troops": [BUILDER], "at": at, "what": what}


REFUSALS = [
    ({"kind": "move", "troops": [ARCHER], "owner": 9}, "out of the battle"),
    ({"kind": "move", "troops": [ARCHER], "owner": 0}, "out of the battle"),
    ({"kind": "resign", "owner": 2}, "Only the player's seat"),
    ({"kind": "move"}, "No selected troop"),
    ({"kind": "move", "troops": [NEAR_FOE, 999]}, "No selected troop"),
    ({"kind": "attack", "troops": [HEALER], "target": NEAR_FOE}, "No selected troop"),
    ({"kind": "attack", "troops": [ARCHER], "target": FAR_FOE}, "out of sight"),
    ({"kind": "attack", "troops": [ARCHER], "target": 999}, "out of sight"),
    ({"kind": "attack", "troops": [ARCHER], "target": HEALER}, "on your side"),
    ({"kind": "raze", "troops": [ARCHER], "target": HOME}, "on your side"),
    ({"kind": "raze", "troops": [ARCHER], "target": 99}, "is gone"),
    ({"kind": "repair", "troops": [BUILDER], "target": HOME}, "needs no repair"),
    ({"kind": "repair", "troops": [BUILDER], "target": THEIR_BARRACKS}, "not on your side"),
    ({"kind": "gather", "troops": [ARCHER], "at": (3, 15)}, "Only builders"),
    ({"kind": "gather", "troops": [BUILDER], "at": (30, 5)}, "Point at a tree"),
    (building((20, 20), "shrine"), "cannot be built"),
    (building((0, 5)), "off the map"),
    (building((45, 5)), "Explore"),
    (building((12, 12)), "Another building"),
    (building((18, 4)), "not clear"),
    (building((20, 14)), "Enemies are too close"),
    ({"kind": "recruit", "target": THEIR_BARRACKS, "what": "archer"}, "not yours"),
    ({"kind": "recruit", "target": BARRACKS, "what": "elephant"}, "cannot recruit"),
    ({"kind": "recruit", "target": BARRACKS, "what": "healer"}, "cannot recruit"),
    ({"kind": "recruit", "target": BARRACKS, "what": "roman_veteran_consul"}, "cannot recruit"),
    ({"kind": "cancel", "target": BARRACKS}, "nothing to cancel"),
    ({"kind": "rally", "target": HOME}, "recruits nobody"),
    ({"kind": "buy", "what": "gold"}, "does not deal"),
    ({"kind": "sell", "what": "wood"}, "need a marketplace"),
]


@pytest.mark.parametrize(("order", "reason"), REFUSALS)
def test_a_refusal_says_why_and_changes_nothing(order, reason):
    battle = field()
    before = battle.match.digest()
    assert reason in battle.try_order(**order)
    assert battle.match.digest() == before


def test_what_cannot_be_paid_for_is_refused_with_the_shortfall():
    battle = field({}, [*FIELD, spawn("marketplace", 10, 30, 1)])
    assert f"{TROOPS['archer'].cost.gold} more gold" in battle.try_order("recruit", target=BARRACKS, what="archer")
    assert f"{BUILDINGS['home'].cost.wood} more wood" in battle.try_order(**building((5, 5)))
    assert f"{TUNING.trade_lot} more iron" in battle.try_order("sell", what="iron")


def test_a_full_queue_a_site_and_a_seat_with_no_barracks_refuse_too():
    battle = field()
    for _ in range(TUNING.queue_length):
        battle.order("recruit", target=BARRACKS, what="archer")
    assert "queue is full" in battle.try_order("recruit", target=BARRACKS, what="archer")
    battle.order(**building((5, 5), "temple"))
    assert "not finished" in battle.try_order("recruit", target=battle.building("temple"), what="healer")
    assert "need a barracks" in field(spawns=FIELD[:1]).try_order("gather", [BUILDER], at=(3, 15))


def random_battle(rng):
    rows = random_rows(rng, "~#f^=")

    def somewhere():
        return rng.randrange(len(rows[0])), rng.randrange(len(rows))

    ordinary = [name for name, kind in TROOPS.items() if not kind.commander] + ["builder"] * 6
    kinds = rng.choices(ordinary, k=30) + rng.choices([name for name in BUILDINGS if name != "shrine"], k=4)
    spawns = [spawn(kind, *somewhere(), rng.randint(0, 3)) for kind in [*kinds, "barracks", "barracks"]]
    props = [{"type": kind} | point(*somewhere()) for kind in ("boulder", "pine_tree", "iron_ore")]
    return mission(
        spawns,
        rows,
        {"starting_resources": RICH, "world_props": props, "undead_zones": [point(*somewhere()) | {"radius": 2}]},
        "hard",
        player_setup={"team_id": 1},
        ai_setups=[
            {"team_id": 1, "starting_units": [group("roman_field_commander", 1, *somewhere())]},
            {"waves": [wave(*somewhere(), 5, spearman=2, archer=2)]},
        ],
        defeat_conditions=[{"type": "time_limit", "duration": 3600}],
    )


def random_order(rng, world):
    troop_ids = range(-1, world.state.next_id + 2)
    kind = rng.choice([kind for kind in get_args(OrderKind) if kind not in ("resign", "stand_in")])
    words = {"build": BUILDINGS, "recruit": TROOPS, "cancel": ["", "archer"]}.get(kind, RESOURCES)
    x, z = (
        rng.choice([-(2**40), -1, 2**40]) if rng.random() < 0.05 else rng.randrange(side * TILE)
        for side in (world.grid.width, world.grid.height)
    )
    return Order(
        kind,
        rng.choice([1, 1, 2, 3, 3, 0, 99]),
        tuple(rng.choices(troop_ids, k=rng.choice([0, 3, 40]))),
        x,
        z,
        rng.choice(troop_ids if kind == "attack" else range(-2, len(world.buildings) + 1)),
        rng.choice([*words, "nonsense"]),
        queued=rng.random() < 0.3,
        turned=rng.random() < 0.5,
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_orders_never_raise_break_the_ground_rules_or_escape_a_snapshot(seed):
    rng = random.Random(seed)
    battle = random_battle(rng)
    match, twin, accepted = battle.match, None, 0
    for tick in range(400):
        if tick == 300:
            twin = Match.restore(match.scenario, match.launch, match.world.ground, match.snapshot())
        order = random_order(rng, match.world)
        refusal = match.submit(order)
        accepted += refusal is None
        match.step()
        if twin:
            assert twin.submit(order) == refusal
            twin.step()
        assert battle.all_on_legal_ground(), order
        assert (match.world.state.stock >= 0).all() and (match.world.troops.health > 0).all()
    assert accepted > 10
    assert twin.digest() == match.digest()
