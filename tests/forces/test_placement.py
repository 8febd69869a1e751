"""Where troops stand when they arrive, and when an extra is withdrawn."""

import random
from collections import Counter
from math import dist

import pytest

from game.content.launch import Launch, Seat
from game.documents.errors import ContentError
from tests.support.battles import (
    CONSUL,
    HANNIBAL,
    Battle,
    group,
    map_scenario,
    mission,
    painted,
    point,
    skirmish,
    wave,
    where,
)
from tests.support.files import spawn
from tests.support.grids import random_rows, steps_from, tiles_of
from tests.support.rules import TROOPS


def spots(units):
    return sorted(map(where, units))


def test_rule_18_an_extra_takes_the_first_free_tile_in_a_fixed_order():
    assert spots(mission([spawn("archer", 10, 10, 2)], preset="brutal").units(extra=True)) == [(10, 9)]


def test_rule_18_an_extra_keeps_its_distance_from_a_troop_between_tiles():
    battle = mission([spawn("archer", 0.5, 0, 2), spawn("healer", 2.3, 0, 1)], ["......"], preset="brutal")
    assert spots(battle.units()) == [(0.5, 0), (2.3, 0), (4, 0)]


@pytest.mark.parametrize(
    ("tiles", "kind", "arrived"),
    [
        ([".~..."], "archer", 1),
        ([".#..."], "archer", 1),
        ([".f..."], "spearman", 1),
        ([".f..."], "archer", 2),
        ([".=..."], "spearman", 2),
        ([".~.", "~..", "..."], "archer", 1),
        (["."], "archer", 1),
    ],
)
def test_rule_18_the_search_crosses_only_what_the_type_can_walk(tiles, kind, arrived):
    row = mission([spawn(kind, 0, 0, 2)], tiles, preset="brutal").row(2, "map")
    assert (row["asked"], row["arrived"], row["short"]) == (2, arrived, {"cap": 0, "ground": 2 - arrived})


@pytest.mark.parametrize("barrier", ["wall_segment", "wall_gate", "home"])
def test_rule_18_the_search_never_crosses_a_building_or_its_owners_gate(barrier):
    half = {"wall_segment": 1, "wall_gate": 1, "home": 2}[barrier]
    spawns = [spawn(barrier, 1 + half, 0, 2, rotation=90), spawn("archer", 0, 0, 2)]
    assert mission(spawns, ["." * 12], preset="brutal").row(2, "map")["short"]["ground"] == 1


@pytest.mark.parametrize(("crowd", "expected"), [(23, [(24, 0)]), (24, [])])
def test_rule_18_the_search_walks_past_troops_for_24_steps(crowd, expected):
    spawns = [spawn("archer", 0, 0, 2), *(spawn("healer", x + 1, 0, 1) for x in range(crowd))]
    assert spots(mission(spawns, ["." * 30], preset="brutal").units(extra=True)) == expected


@pytest.mark.parametrize("blocker", ["~", "#", "barracks"])
def test_rule_18_a_blocked_origin_still_gets_its_full_count(blocker):
    built = blocker == "barracks"
    battle = mission(
        [spawn("barracks", 15, 15, 2)] * built + [spawn("archer", 15, 15, 2)],
        painted(30, 30, ("." if built else blocker, 10, 20, 10, 20)),
        preset="brutal",
        ai_setups=[{"starting_units": [group("spearman", 4, 15, 15)], "waves": [wave(15, 15, swordsman=3)]}],
    ).run(1)
    assert [row["arrived"] for row in battle.rows()] == [2, 8, 6]
    assert battle.all_on_legal_ground()


@pytest.mark.parametrize("size", [30, 12])
def test_rule_18_a_blocked_origin_passes_over_a_sealed_pocket(size):
    tiles = painted(size, 7, ("#", 0, 7, 0, 6), (".", 1, 3, 2, 4))
    battle = mission(tiles=tiles, preset="brutal", ai_setups=[{"starting_units": [group("archer", 3, 4, 3)]}])
    assert len(battle.units()) == 6
    assert all(unit["x"] >= 8 for unit in battle.units())


def test_rule_18_an_extra_wakes_no_zone_even_once_the_crowd_has_settled():
    battle = mission(
        tiles=painted(30, 3),
        map_keys={"undead_zones": [{"x": 14, "z": 1, "radius": 3.9}]},
        preset="brutal",
        ai_setups=[{"starting_units": [group("archer", 20, 7, 1)]}],
    )
    assert all(dist(where(unit), (14, 1)) > 3.9 for unit in battle.units())
    assert battle.row(2, "group")["arrived"] == 40
    assert not battle.run(8).times_of("rising")


def test_rule_18_an_origin_inside_a_zone_may_fill_it():
    battle = mission([spawn("archer", 20, 25, 2)], map_keys={"undead_zones": [point(25, 25)]}, preset="brutal")
    assert spots(battle.units(extra=True)) == [(20, 24)]


@pytest.mark.parametrize(("side", "arrived"), [(1, 4), (3, 8), (5, 8)])
def test_rule_18_a_rising_on_an_islet_keeps_its_extras_and_its_shrine_there(side, arrived):
    tiles = painted(24, 12, ("~", 0, 7, 0, 11), (".", 1, side, 1, side))
    zone = {"x": (side + 1) // 2, "z": (side + 1) // 2, "awaken_on": "mission_start"}
    battle = mission(tiles=tiles, map_keys={"undead_zones": [zone]}, preset="brutal").run(0.1)
    assert battle.row(99, "rising")["arrived"] == arrived
    assert all(unit["x"] <= side for unit in battle.units(extra=True))
    assert battle.world.footprint(battle.building("shrine")).right <= 6


def test_rule_19_a_shrine_moves_no_spawn_and_shuts_no_way():
    battle = mission([spawn("archer", 10, 0, 1)], ["." * 21], {"undead_zones": [point(10, 0)]})
    assert where(battle.unit(1)) == (10, 0)
    assert battle.world.grid.allows(0, 9) and battle.world.grid.allows(0, 11)


def test_rule_19_a_map_spawn_stands_exactly_where_written_unless_it_cannot():
    spawns = [spawn("archer", 1.25, 0.4, 1), spawn("archer", 1.25, 0.4, 1), spawn("archer", 4, 0, 1)]
    battle = mission([*spawns, spawn("spearman", 5, 0, 1)], ["...fff...."])
    assert [where(unit) for unit in battle.units()] == [(1.25, 0.4), (1.25, 0.4), (4, 0), (6, 0)]


def test_rule_19_every_owners_authored_troops_come_before_any_extra():
    setups = [{}, {"difficulty_scaling": False, "starting_units": [group("healer", 2, 1, 0)]}]
    battle = mission([spawn("archer", 0, 0, 2)], ["..."], preset="brutal", ai_setups=setups)
    assert (spots(battle.units(3)), battle.row(2, "map")["short"]["ground"]) == ([(1, 0), (2, 0)], 1)


def test_rule_19_authored_troops_spill_from_an_islet_and_extras_do_not():
    tiles = painted(12, 3, ("~", 1, 2, 0, 2))
    battle = mission(tiles=tiles, preset="brutal", ai_setups=[{"starting_units": [group("archer", 5, 0, 1)]}])
    assert (battle.row(2, "group")["arrived"], battle.row(2, "group")["short"]["ground"]) == (5, 5)
    assert battle.closest_pair() >= 1


@pytest.mark.parametrize("tile", [".", "~"])
def test_rule_19_authored_troops_are_never_withdrawn_even_on_a_map_of_one_tile(tile):
    battle = mission(
        [spawn("archer", 0, 0, 1)],
        [tile],
        {"max_troops_per_player": 3, "undead_zones": [point(0, 0)]},
        preset="brutal",
        ai_setups=[{"starting_units": [group("archer", 2, 0, 0)], "waves": [wave(0, 0, archer=2)]}],
    ).run(3)
    assert [row["arrived"] for row in battle.rows()] == [1, 2, 2, 4]
    assert all(abs(unit["x"]) <= 0.5 and abs(unit["z"]) <= 0.5 for unit in battle.units())


@pytest.mark.parametrize(("cap", "arrived"), [(0, [3, 3]), (7, [3, 3]), (9, [5, 3]), (11, [6, 4]), (13, [6, 6])])
def test_rule_19_the_cap_counts_the_commander_and_serves_map_extras_first(cap, arrived):
    battle = mission(
        [spawn(HANNIBAL, 2, 2, 2), *(spawn("archer", x, 10, 2) for x in (5, 10, 15))],
        map_keys={"max_troops_per_player": cap},
        preset="brutal",
        ai_setups=[{"starting_units": [group("spearman", 3, 30, 30)]}],
    )
    assert [row["arrived"] for row in battle.rows()] == arrived
    assert [row["short"] for row in battle.rows()] == [{"cap": 6 - count, "ground": 0} for count in arrived]


def test_rule_19_a_waves_cap_is_counted_at_the_moment_that_it_lands():
    waves = [wave(10, 10, 1, archer=3), wave(30, 30, 1, archer=3), wave(10, 30, 3, spearman=3)]
    battle = mission(map_keys={"max_troops_per_player": 8}, preset="brutal", ai_setups=[{"waves": waves}]).run(2)
    assert battle.seat(2)["troops"] == 8
    battle.kill(battle.ids(2)[:4])
    assert [row["arrived"] for row in battle.run(1).rows()] == [5, 3, 4]


@pytest.mark.parametrize("seed", range(40))
def test_rules_18_19_and_21_on_random_grids_no_extra_is_stacked_cut_off_or_over_the_cap(seed):
    rng = random.Random(seed)
    rows, cap = random_rows(rng, "~~##f"), rng.choice([5, 12, 25, 500])
    kinds, land = ["archer", "spearman", "healer", "catapult", "builder"], sorted(tiles_of(rows, "."))
    listed = [(rng.choice(kinds), *rng.choice(land), rng.randint(1, 3)) for _ in range(rng.randint(0, 14))]
    origins = {owner: (rng.choice(kinds), *rng.choice(land)) for owner in (2, 3)}
    setups = [
        {
            "starting_units": [group(kind, rng.randint(0, 9), x, z)],
            "waves": [wave(x, z, **{kind: max(rng.randint(0, 9), 1)})],
        }
        for kind, x, z in origins.values()
    ]
    preset = rng.choice(["easy", "hard", "very_hard", "very_hard"])
    battle = mission(
        [spawn(*troop) for troop in listed], rows, {"max_troops_per_player": cap}, preset, ai_setups=setups
    )
    listed += [(*origin, owner) for owner, origin in origins.items()]
    reached = {}
    for kind, x, z, owner in listed:
        steps = steps_from((x, z), tiles_of(rows, "." if TROOPS[kind].heavy else ".f"))
        reached.setdefault((owner, kind), set()).update(tile for tile, count in steps.items() if count <= 24)
    known = set()
    for seconds in (0, 1):
        everyone = battle.run(seconds).units()
        living = Counter(unit["owner"] for unit in everyone)
        for extra in (unit for unit in everyone if unit["extra"] and unit["id"] not in known):
            assert where(extra) in reached[extra["owner"], extra["type"]]
            assert all(dist(where(extra), where(other)) >= 0.89 for other in everyone if other is not extra)
            assert living[extra["owner"]] <= cap
        known = {unit["id"] for unit in everyone}
    for row in battle.rows():
        assert row["asked"] - row["short"]["cap"] - row["short"]["ground"] + row["spared"] == row["arrived"]
        assert row["arrived"] >= min(row["asked"], row["authored"])
    assert sum(row["arrived"] for row in battle.rows()) == battle.world.state.next_id - 1


def test_a_skirmish_seats_commander_is_the_chosen_one_else_the_maps_else_its_nations():
    spawns = [spawn(HANNIBAL, 5, 5, 1), spawn("carthage_bow_commander", 40, 5, 2), spawn("archer", 5, 40, 4)]
    scenario = map_scenario([*spawns, spawn("barracks", 40, 40, 3, nation="carthage")])
    battle = Battle(scenario, Launch(seats=(Seat(id=1, control="human", commander="roman_field_commander"),)))
    assert where(battle.unit(1, "roman_field_commander")) == (5, 5)
    assert where(battle.unit(2, "carthage_bow_commander")) == (40, 5)
    assert battle.all_near(3, (39.5, 39.5), 3, HANNIBAL)
    assert battle.all_near(4, (5, 40), 1, CONSUL)
    assert len(battle.units()) == 5


def test_a_commander_stays_on_the_islet_of_its_barracks():
    tiles = painted(40, 20, ("~", 0, 12, 0, 19), (".", 2, 7, 2, 7))
    battle = skirmish([spawn("barracks", 5, 5, 1), spawn("barracks", 30, 10, 2)], tiles)
    assert battle.all_near(1, (4.5, 4.5), 3)


def test_a_closed_seats_things_are_left_out():
    things = (("archer", 5), ("barracks", 20))
    scenario = map_scenario([spawn(kind, 12 * seat, z, seat) for seat in (1, 2, 3) for kind, z in things])
    battle = Battle(scenario, Launch(seats=(Seat(id=2, control="closed"), Seat(id=3, preset="brutal"))))
    assert [(seat["id"], seat["troops"]) for seat in battle.match.report()["owners"]] == [(1, 2), (3, 3)]
    assert (len(battle.units()), len(battle.world.buildings), battle.rows(2)) == (5, 2, [])


@pytest.mark.parametrize(
    ("seats", "teams", "reason"), [((1, 2), {1: 3, 2: 3}, "same team"), ((1,), {}, "two teams"), ((0,), {}, "no seats")]
)
def test_a_skirmish_that_would_be_won_at_once_cannot_start(seats, teams, reason):
    with pytest.raises(ContentError, match=reason):
        skirmish([spawn("archer", 9 * seat, 5, seat) for seat in seats], launch={"teams": teams})
