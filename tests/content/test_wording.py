import pytest

from game.phrases import counted, name_from_id
from game.rules.hints import troop_noun
from tests.support.rules import TROOPS


def test_counts_and_ids_read_as_english():
    assert [counted(count, "wave") for count in (0, 1, 1200)] == ["0 waves", "1 wave", "1,200 waves"]
    ids = ("the_gates_of_rome", "legio_IX", "_волки__", "")
    assert list(map(name_from_id, ids)) == ["The Gates of Rome", "Legio IX", "Волки", ""]


@pytest.mark.parametrize(
    ("kind", "one", "many"),
    [
        ("swordsman", "Swordsman", "Swordsmen"),
        ("horse_archer", "Horse archer", "Horse archers"),
        ("catapult", "Catapult", "Catapults"),
        ("horse_swordsman", "Cavalry", "Cavalry"),
        ("roman_legion_organizer", "Fabius", "Fabius"),
    ],
)
def test_a_troop_is_named_in_the_number_of_its_count(kind, one, many):
    assert (troop_noun(TROOPS[kind], 1), troop_noun(TROOPS[kind], 2)) == (one, many)
