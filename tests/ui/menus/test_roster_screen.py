from game.difficulty import BRUTAL
from game.storage.settings import load_settings
from tests.support.files import spawn
from tests.support.menus import camp, write_skirmish


def chips(menu):
    """Each chip's word, by seat."""
    return {
        int(control.label.split()[1]): next(text.text for text in menu.ui.texts if control.rect.contains(text.rect))
        for control in menu.controls()
        if control.label.endswith(" difficulty")
    }


def test_a_chip_cycles_and_wraps_and_the_row_says_what_arrives(content, open_menu):
    write_skirmish(content, "Duel")
    menu = open_menu().go("Skirmish")
    assert menu.shows("(missions only)")
    for name, troops, gold in (("Hard", 8, 675), ("Brutal", 10, 900), ("Easy", 4, 360), ("Normal", 5, 450)):
        menu.go("Seat 2 difficulty")
        assert chips(menu) == {2: name}
        assert {f"{troops} troops", str(gold)} <= set(menu.texts())


def test_presets_survive_edits_a_smaller_map_and_a_return_visit_and_ignore_the_default(content, open_menu):
    write_skirmish(content, "Duel")
    write_skirmish(content, "Square", seats=4)
    menu = open_menu()
    menu.app.change_settings(difficulty=BRUTAL)
    menu.go("Skirmish", "Square")
    assert chips(menu) == {2: "Normal", 3: "Normal", 4: "Normal"}

    menu.go("Easy", "Seat 4 difficulty", "Seat 4 difficulty", "Seat 4 colour")
    menu.choose("Seat 4 team", "1")
    menu.choose("Seat 4 nation", "Carthage")
    menu.choose("Seat 4 commander", "Hanno")
    menu.choose("Seat 3 player", "Closed")
    menu.choose("Seat 3 player", "Computer")
    menu.go("Duel", "Back", "Skirmish", "Square")
    assert chips(menu) == {2: "Easy", 3: "Easy", 4: "Hard"} and menu.shows("Hanno")
    assert load_settings()[0].difficulty is BRUTAL


def test_start_is_disabled_with_the_reason(content, open_menu):
    write_skirmish(content, "Duel")
    menu = open_menu().go("Skirmish")
    menu.choose("Seat 1 team", "1")
    menu.choose("Seat 2 team", "1")
    assert all("same team" in menu.control(name).disabled for name in ("Start battle", "Observe", "Compare presets"))
    assert menu.shows("same team") and menu.layout_faults() == []

    menu.choose("Seat 2 team", "2")
    menu.choose("Seat 1 player", "Computer")
    assert "No seat is yours" in menu.control("Start battle").disabled and menu.control("Observe").enabled


def test_a_shortfall_of_cap_or_ground_is_not_shown_as_a_full_bonus(content, open_menu):
    write_skirmish(content, "Capped", max_troops_per_player=8)
    tiles = ["." * 12 + "~" * 8] * 3 + ["." * 12 + "~" + "." * 6 + "~"] + ["." * 12 + "~" * 8] * 3
    marooned = [spawn("archer", x, 3, 2) for x in range(13, 18)] + [spawn("carthage_sword_commander", 18, 3, 2)]
    write_skirmish(content, "Islet", tiles=tiles, spawns=[*camp(1), *marooned])

    menu = open_menu().go("Skirmish", "Capped", "Brutal")
    assert {"7 of 10 troops", "3 over the cap"} <= set(menu.texts()) and "10 troops" not in menu.texts()
    menu.go("Islet")
    assert {"5 of 10 troops", "5 with no ground"} <= set(menu.texts())


def test_eight_seats_fit_the_smallest_window_and_more_scroll(content, open_menu):
    write_skirmish(content, "Eight", seats=8)
    write_skirmish(content, "Twelve", seats=12)
    menu = open_menu().go("Skirmish", "Eight")
    last = menu.control("Seat 8 difficulty")
    assert last.visible == last.rect and "Seats scrollbar" not in menu.labels()

    menu.go("Twelve")
    assert not menu.control("Seat 12 difficulty").visible
    menu.go("Seat 12 difficulty")
    assert menu.screen.roster.choices[11].preset.name == "Hard"
