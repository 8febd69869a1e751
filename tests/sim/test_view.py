"""What the fog hides changes nothing in a side's view, and so nothing that its AI does."""

import pytest

from game import Launch, Match
from game.paths import bundled_root
from game.sim.economy.structures import hand_over
from game.sim.events import Cause
from game.sim.state import IDLE
from tests.support.battles import CONSUL, MIDDLE, RICH, Battle, map_scenario, mission, painted
from tests.support.files import spawn

HOME = [
    spawn("barracks", 10, 20, 1),
    spawn(CONSUL, 14, 20, 1),
    *(spawn("swordsman", 16, 12 + 2 * z, 1) for z in range(8)),
]
FAR = [
    spawn("barracks", 150, 20, 2),
    spawn("barracks", 110, 8, 0),
    spawn("home", 150, 8, 2),
    spawn("archer", 140, 20, 2),
]


def orders_given(meddle, monkeypatch):
    scenario = map_scenario(
        HOME + FAR, painted(160, 40), starting_resources=RICH, rules={"tuning": {"ai": {"truce_seconds": 0}}}
    )
    battle, given, submit = Battle(scenario, Launch.of(scenario, seed=2)), [], Match.submit
    battle.world.state.owners[1].automatic = True
    meddle(battle)
    with monkeypatch.context() as patch:
        patch.setattr(Match, "submit", lambda match, order: (given.append(order), submit(match, order))[1])
        battle.run(45)
    return given


def giants(battle):
    rows = battle.world.rows_of(battle.ids(2))
    battle.world.troops.health[rows] = battle.world.troops.max_health[rows] = 10**6
    battle.world.troops.z[rows] = 300


HIDDEN = {
    "a far stronger army, elsewhere": giants,
    "an empty treasury": lambda battle: battle.world.state.stock[2].fill(0),
    "a camp taken": lambda battle: hand_over(battle.world, battle.building("barracks", 2), 2),
    "a camp razed": lambda battle: battle.raze(battle.building("barracks", 2)),
    "a soldier dead": lambda battle: battle.kill(battle.ids(2, "archer")),
}


@pytest.mark.parametrize("secret", HIDDEN)
def test_the_ai_does_the_same_whatever_happens_out_of_its_sight(secret, monkeypatch):
    usual = orders_given(lambda battle: None, monkeypatch)
    assert {"recruit", "attack_move", "build"} <= {order.kind for order in usual}
    assert orders_given(HIDDEN[secret], monkeypatch) == usual


def test_that_check_finds_an_ai_that_sees_through_the_fog(monkeypatch):
    view = Match.view
    monkeypatch.setattr(Match, "view", lambda match, side: view(match, None))
    assert orders_given(giants, monkeypatch) != orders_given(lambda battle: None, monkeypatch)


def test_a_view_shows_an_enemy_in_sight_but_not_its_orders_queue_or_stock():
    battle = mission(
        [
            spawn("healer", 10, 10, 1),
            spawn("barracks", 14, 14, 2),
            spawn("healer", 15, 8, 2),
            spawn("healer", 45, 45, 2),
        ],
        map_keys={"starting_resources": RICH},
    )
    (near, _), camp = battle.ids(2), battle.building("barracks")
    battle.order("patrol", [near], (15, 4), owner=2)
    battle.order("recruit", target=camp, what="archer", owner=2)
    ours, theirs = battle.match.view(1), battle.match.view(2)
    assert ours.troops.id.tolist() == [*battle.ids(1), near]
    assert (ours.troops.order[1], ours.troops.post_z[1], ours.tasks(near), ours.queue(camp)) == (IDLE, 0, (), ())
    assert (
        not ours.stock(2).any() and theirs.stock(2).all() and theirs.queue(camp) == ("archer",) and theirs.tasks(near)
    )


def test_a_blow_says_who_hit_whom_for_how_much_and_why():
    battle = mission([spawn("spearman", 10, 10, 1), spawn("horse_swordsman", 11, 10, 2, behavior="hold")])
    spear, horse = battle.unit(1), battle.unit(2)
    blows = next(blows for _ in range(50) for blows in battle.step().blows if spear["id"] in blows.id)
    blow = blows.only(blows.id == spear["id"])
    assert (blow.victim[0], blow.damage[0]) == (horse["id"], horse["health"] - battle.unit(2)["health"])
    assert Cause.COUNTER in Cause(int(blow.causes[0]))


@pytest.mark.parametrize("owners", [(1, 3), (3, 1)])
def test_a_kill_goes_to_the_heaviest_blow_whichever_troop_is_listed_first(owners):
    kinds = {1: "swordsman", 3: "spearman"}
    attackers = [
        spawn(kinds[owner], 10, MIDDLE - 1.4 + 2.8 * at, owner, behavior="hold") for at, owner in enumerate(owners)
    ]
    battle = mission(
        [*attackers, spawn("healer", 10, MIDDLE, 2, behavior="hold")],
        player_setup={"team_id": 1},
        ai_setups=[{}, {"team_id": 1}],
    )
    battle.wound(battle.ids(2), 1)
    battle.world.troops.ready_ms[:] = 6000  # by when both have turned to face a flank of his
    battle.until(lambda: not battle.ids(2), 7)
    assert [owner.troops_killed for owner in battle.world.state.owners] == [0, 1, 0, 0]


def test_nothing_that_draws_or_thinks_reaches_round_the_view():
    files = [file for package in ("ai", "render", "ui") for file in (bundled_root() / "game" / package).rglob("*.py")]
    assert len(files) > 100
    assert [
        file.name for file in files if any(f".{name}" in file.read_text() for name in ("world.", "_world", "state.sim"))
    ] == []
