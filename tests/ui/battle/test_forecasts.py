"""How a fight would go, under the pointer, and who is winning the one on screen."""

import pytest

from tests.support.files import load_mission, spawn
from tests.ui.battle.field import GROUND


@pytest.fixture
def facing(open_field, tmp_path):
    """Two lines, each selected or pointed at as a player would."""

    def open_lines(ours, theirs, gap=7):
        spawns = [spawn(kind, 30, 20 + 2 * n, 1) for n, kind in enumerate(ours)]
        spawns += [spawn(kind, 30 + gap, 20 + 2 * n, 2, behavior="hold") for n, kind in enumerate(theirs)]
        rules = {"victory_conditions": [{"type": "survive_duration", "duration": 600}], "ai_setups": [{}]}
        rules["defeat_conditions"] = [{"type": "time_limit", "duration": 900}]
        field = open_field(load_mission(tmp_path, GROUND | {"spawns": spawns}, **rules))
        field.look_at(33, 22)
        field.press("ctrl+a")
        return field

    return open_lines


def card(field, kind):
    field.move(field.on(field.ids(kind, 2)[0]))
    field.step(2)
    return [row.text for row in field.battle.squad_card.rows]


@pytest.mark.parametrize(
    ("ours", "theirs", "verdict"),
    [(4, 1, "You would win"), (2, 2, "An even fight"), (1, 3, "You would be beaten")],
)
def test_hovering_an_enemy_says_how_the_selection_would_fare(facing, ours, theirs, verdict):
    field = facing(["swordsman"] * ours, ["swordsman"] * theirs)
    said = card(field, "swordsman")
    assert said[0] == verdict and f"against {theirs} in sight" in said[1]
    assert "They hold the line" in said and field.shows(verdict)


def test_the_card_gives_its_reasons(facing):
    field = facing(["horse_swordsman"] * 2, ["spearman"] * 3, gap=9)
    field.match.world.troops.momentum[field.troops.owner == 2] = -99
    field.play(until=lambda: field.match.tick > 0)
    said = card(field, "spearman")
    assert "Braced spears would break your charge" in said
    assert any(row.startswith("Their spearmen: ") for row in said)


def test_the_balance_shows_only_while_a_fight_is_in_view_and_names_the_winner(facing):
    field = facing(["swordsman"] * 4, ["swordsman"] * 2, gap=4)
    assert field.battle.balance.shown is None
    field.right_click(field.on(field.ids("swordsman", 2)[0]))
    field.play(until=lambda: field.troops.hurt_at.max() > 0)
    field.step(2)
    balance = field.battle.balance.shown
    assert (balance.left.standing, balance.right.standing) == (4, 2) and balance.lead > 0
    assert field.shows("4 standing")
    field.look_at(75, 45)
    assert field.battle.balance.shown is None
