import pytest

from tests.support.menus import write_skirmish, write_sortie, write_war

LONG = "Переправа Ганнибала через Рону и η μάχη των Καννών με τους ελέφαντες, at the Longest Ford of All the Fords"
VISITS = (
    ("Skirmish",),
    (LONG, "Brutal"),
    ("Compare presets",),
    ("Back", "Back", "Missions"),
    ("Compare presets",),
    ("Back", "Back", "Campaign"),
    ("Deploy",),
)


@pytest.fixture
def wordy(content):
    write_skirmish(content, "Duel")
    write_skirmish(content, LONG, seats=8, id="long", description=LONG * 5)
    write_war(content, title=LONG)
    for stem in ("sortie", "dawn"):
        wins = [{"type": "survive_waves", "description": LONG}]
        write_sortie(content, LONG, stem, summary=LONG * 6, victory_conditions=wins, historical_context=LONG)


@pytest.mark.parametrize("size", [(1024, 640), (3840, 2160)])
def test_no_text_but_a_long_name_is_cut_and_none_overlaps(wordy, open_menu, size):
    menu = open_menu(size).settle()
    assert menu.layout_faults() == []
    for clicks in VISITS:
        assert menu.go(*clicks).layout_faults(may_shorten=[LONG]) == [], clicks


def test_every_control_is_reached_by_keyboard(wordy, open_menu):
    menu = open_menu().settle()
    assert menu.unreachable_by_tab() == []
    for clicks in (VISITS[0], *VISITS[2:]):
        assert menu.go(*clicks).unreachable_by_tab() == [], clicks
