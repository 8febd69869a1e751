import shutil

import pygame

from game import Match, load_scenario
from game.content.paths import bundled_root
from game.storage.recording import Recording
from game.ui.menus.listing import origin_of
from game.ui.menus.shelf import Shelf
from tests.support.menus import write_skirmish, write_sortie, write_war


def opened(menu):
    return [type(screen).__name__ for screen in menu.app.screens[1:]]


def test_a_broken_map_has_one_message_spares_the_rest_and_is_read_again_once_mended(content, open_menu):
    write_skirmish(content, "Sound")
    write_skirmish(content, "Torn", spawns=[{"type": "archr", "x": 1, "z": 1}, {"type": "archer", "x": -9, "z": 1}])
    menu = open_menu().go("Skirmish")
    assert menu.control("Start battle").enabled
    menu.go("torn.json")
    assert menu.shows("torn.json: spawns[0].type") and menu.shows("'archer'") and menu.shows("and 1 more")
    assert menu.control("Start battle").disabled and menu.layout_faults() == []

    write_skirmish(content, "Torn")
    menu.send(pygame.WINDOWFOCUSGAINED)
    assert menu.control("Start battle").enabled and menu.screen.lobby.shelf.selected("map").title == "Torn"


def test_a_users_copy_is_listed_beside_the_bundled_map_and_says_where_it_is(home):
    (home / "content" / "maps").mkdir(parents=True)
    shutil.copy(bundled_root() / "maps" / "two_fords.json", home / "content" / "maps")
    shelf = Shelf([])
    shelf.refresh()
    assert [origin_of(entry) for entry in shelf.listed("map") if entry.id == "two_fords"] == ["your folder", ""]


def test_a_drop_opens_the_right_screen_with_it_selected(content, open_menu, tmp_path):
    write_skirmish(content, "Alpha")
    write_war(tmp_path / "war")
    menu = open_menu().go("Settings")
    for path, screen, kind, title in (
        (write_skirmish(tmp_path / "loose", "Zeta", skirmish_hidden=True), "RosterScreen", "map", "Zeta"),
        (tmp_path / "war", "WarTableScreen", "campaign", "War"),
        (tmp_path / "war" / "missions" / "dusk.json", "MissionsScreen", "mission", "Dusk"),
    ):
        menu.drop(path)
        assert opened(menu) == [screen] and menu.screen.lobby.shelf.selected(kind).title == title
        assert menu.shows(title)


def test_a_drop_that_is_no_content_says_so_and_a_replay_is_watched(content, open_menu, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    menu = open_menu()
    for stray in (tmp_path / "photo.png", tmp_path / "gone"):
        menu.drop(stray)
        assert menu.shows("Nothing to play there")
        menu.go("OK")
    assert menu.app.content_dirs == [content]

    Recording(Match.start(load_scenario(write_sortie(content, "Sortie")))).write(tmp_path / "kept.zip")
    menu.drop(tmp_path / "kept.zip")
    assert opened(menu) == ["LoadingScreen"]
    menu.drop(content)
    assert "MissionsScreen" not in opened(menu) and "cannot be opened from this screen" in menu.toasts()[0]
