from fractions import Fraction

from game import Launch, Match, load_scenario
from game.playtest.compare import compare_presets
from tests.support.files import spawn
from tests.support.sorties import army, group, skirmish, sortie, wave


def compared(path):
    return compare_presets(load_scenario(path))


def row_of(comparison, owner, source):
    rows = [row for section in comparison.sections if section.owner == owner for row in section.rows]
    return next(row for row in rows if row.source == source)


def gaps(row):
    return [[gap.words for gap in cell.gaps] for cell in row.cells]


def test_stock_and_troops_at_each_preset(tmp_path):
    comparison = compared(skirmish(tmp_path))
    assert [cell.arrived for cell in row_of(comparison, 2, "stock").cells] == [360, 450, 675, 900]
    troops = row_of(comparison, 2, "map")
    assert (troops.written, [cell.arrived for cell in troops.cells]) == (5, [4, 5, 8, 10])
    assert gaps(troops) == [[], [], ["7.5 rounded"], []]
    assert gaps(row_of(comparison, 1, "map")) == [["exempt: human"]] * 4


def test_deployments_mark_extras_and_withdrawn_troops(tmp_path):
    for path in (skirmish(tmp_path), sortie(tmp_path)):
        deployments = compared(path).deployments
        assert [sum(troop.extra for troop in each.troops) for each in deployments] == [0, 0, 3, 5]
        assert [len(each.withdrawn) for each in deployments] == [1, 0, 0, 0]


def test_a_wave_shows_each_multiplier(tmp_path):
    enemy = {"difficulty": "hard", "wave_escalation": 0.12, "waves": [wave(), wave(), wave()]}
    third = compared(sortie(tmp_path, enemy=enemy)).sections[1].rows[-1]
    assert third.factors == {"dial": Fraction("1.2"), "escalation": Fraction("1.24")}
    assert [(cell.asked, cell.arrived) for cell in third.cells] == [(4, None), (6, None), (9, None), (12, None)]


def test_the_cap_and_the_last_of_a_kind_are_named(tmp_path):
    kinds = [spawn(kind, 20, 4 + 3 * at, 2) for at, kind in enumerate(["archer", "healer", "spearman"])]
    row = row_of(compared(skirmish(tmp_path, spawns=army(1, 6) + kinds, max_troops_per_player=6)), 2, "map")
    assert gaps(row) == [["2.4 rounded", "+1 last of a kind"], [], ["4.5 rounded"], ["−1 cap"]]
    assert [cell.expected for cell in row.cells] == [3, 3, 5, 5]


def test_a_fixed_group_is_exempt(tmp_path):
    enemy = {"starting_units": [group("archer", 5, 30, 10, difficulty_scaling=False)]}
    assert gaps(row_of(compared(sortie(tmp_path, enemy=enemy)), 2, "group")) == [["exempt: fixed group"]] * 4


def test_a_waves_forecast_is_what_the_match_then_fields(tmp_path):
    scenario = load_scenario(sortie(tmp_path, {"max_troops_per_player": 15}, {"waves": [wave(timing=0)]}))
    match = Match.start(scenario, Launch.of(scenario, "brutal"))
    match.run(1)
    assert row_of(compare_presets(scenario), 2, "wave").cells[-1].expected == match.ledger[-1].arrived == 5


def test_risings_scale_in_a_mission_and_not_in_a_skirmish(tmp_path):
    zones = {"undead_zones": [{"x": 30, "z": 4, "radius": 3}]}
    for path, counts in ((sortie(tmp_path, zones), [4, 4, 7, 8]), (skirmish(tmp_path, **zones), [4] * 4)):
        assert [cell.expected for cell in row_of(compared(path), 99, "rising").cells] == counts
