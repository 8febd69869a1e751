import shutil
from threading import Event

import pygame
import pytest

from game import Match, load_scenario
from game.paths import bundled_root
from game.storage.recording import Recording
from game.ui.browsing import compare_screen, content_list, previews
from game.ui.browsing.content_list import ContentList
from game.ui.browsing.listing import origin_of
from game.ui.replays import viewer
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
    menu.settle()
    assert menu.control("Start battle").enabled and menu.screen.lobby.content.selected("map").title == "Torn"


def test_a_users_copy_is_listed_beside_the_bundled_map_and_says_where_it_is(home):
    (home / "content" / "maps").mkdir(parents=True)
    shutil.copy(bundled_root() / "maps" / "two_fords.json", home / "content" / "maps")
    stocked = ContentList([])
    stocked.refresh()
    assert [origin_of(entry) for entry in stocked.listed("map") if entry.id == "two_fords"] == ["your folder", ""]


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
        menu.settle()
        assert opened(menu) == [screen] and menu.screen.lobby.content.selected(kind).title == title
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


@pytest.fixture
def hold_up(monkeypatch):
    """Makes a function wait until the event that this returns is set. On the frame, it would wait in vain."""
    go_on = Event()

    def held(module, name):
        real = getattr(module, name)

        def waiting(*arguments):
            assert go_on.wait(20), f"{name} held up the frame"
            return real(*arguments)

        monkeypatch.setattr(module, name, waiting)
        return go_on

    yield held
    go_on.set()


def test_slow_drops_show_that_they_are_loading_and_all_are_listed(open_menu, tmp_path, hold_up):
    menu, go_on = open_menu(), hold_up(content_list, "scan_library")
    for name in ("Alpha", "Zeta"):
        menu.drop(write_skirmish(tmp_path / name, name))
    menu.step(3)
    assert menu.shows("zeta.json") and menu.shows("Reading the files")
    go_on.set()
    assert opened(menu.settle()) == ["RosterScreen"] and menu.shows("Alpha")
    assert menu.screen.lobby.content.selected("map").title == "Zeta"


def test_a_slow_rescan_leaves_the_list_in_use(content, open_menu, hold_up):
    write_skirmish(content, "Alpha")
    menu = open_menu().go("Skirmish")
    go_on = hold_up(content_list, "scan_library")
    write_skirmish(content, "Zeta")
    menu.send(pygame.WINDOWFOCUSGAINED)
    assert menu.toasts() == ["Reading the files…"] and menu.shows("Alpha") and not menu.shows("Zeta")
    go_on.set()
    assert menu.settle().shows("Zeta")


def test_a_slow_replay_can_be_given_up(content, open_menu, tmp_path, hold_up):
    Recording(Match.start(load_scenario(write_sortie(content, "Sortie")))).write(tmp_path / "kept.zip")
    menu = open_menu()
    hold_up(viewer, "Playback")
    menu.drop(tmp_path / "kept.zip")
    menu.step(3)
    assert menu.shows("Reading the replay")
    menu.press("escape")
    assert opened(menu) == []


@pytest.mark.parametrize(
    ("module", "name", "notice"),
    [
        (previews, "build_ground", "Deploying"),
        (compare_screen, "compare_presets", "Deploying"),
        (compare_screen, "DeploymentPainter", "Surveying"),
    ],
)
def test_frames_go_on_while_a_comparison_is_made(content, open_menu, hold_up, module, name, notice):
    write_skirmish(content, "Alpha")
    menu, go_on = open_menu(), hold_up(module, name)
    menu.click("Skirmish")
    while "Compare presets" not in menu.labels():
        menu.step()
    menu.click("Compare presets")
    while not menu.shows(notice):
        menu.step()
    menu.step(5)
    assert menu.shows(notice)
    go_on.set()
    assert not menu.settle().shows(notice)


def test_a_preview_that_is_asked_for_again_goes_first():
    made, begun = previews.Previews(), []
    for name in ("chosen", "another", "chosen"):
        made.later(name, lambda name=name: begun.append(name))
    while made.busy:
        made.work()
    assert begun == ["chosen"]
