import pkgutil
import random
from contextlib import nullcontext
from importlib import import_module

import pygame
import pytest

import game.ui
from game.ui.controls.keys import ACTIONS
from game.ui.shell.desktop import SMALLEST_WINDOW
from game.ui.shell.screen import Screen
from game.ui.theme import MIN_SIZE
from tests.support.editor import SameProcess
from tests.support.lab import InThisProcess
from tests.ui.every_screen import MAY_SHORTEN, SCENES, Tour

FRAMES_A_SCENE = 6
INPUTS_A_FRAME = 10
MENU_KEYS = ["tab", "shift+tab", "return", "space", "escape", "up", "down", "left", "right", "home", "end", "delete"]
GAME_KEYS = [*(chord for action in ACTIONS for chord in action.defaults), "1", "ctrl+1", "shift+q", "backspace"]


@pytest.fixture
def open_tour(tmp_path, monkeypatch):
    monkeypatch.setattr("game.content.library.bundled_root", lambda: tmp_path / "install")
    monkeypatch.setattr("game.lab.playing.pool.Pool", InThisProcess)
    monkeypatch.setattr("game.editing.appraiser.Helper", SameProcess)
    monkeypatch.setattr("game.ui.editor.field.spare_the_collector", lambda: None)
    return lambda size=MIN_SIZE: Tour(tmp_path, size)


def faults_by_scene(tour, find):
    faults = {}
    for name in SCENES:
        tour.visit(name)
        if found := find():
            faults[name] = found
    return faults


def descendants(base):
    return {kind for child in base.__subclasses__() for kind in (child, *descendants(child))}


def test_the_list_holds_every_screen():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        import_module(module.name)
    screens = [kind for kind in descendants(Screen) if kind.__module__.startswith("game.")]
    only_bases = {"Dialog", "LiveBattle", "MenuScreen", "MissionChoice", "_SavesScreen"}
    assert {kind.__name__ for kind in screens} - only_bases == {screen for screen, _ in SCENES.values()}


@pytest.mark.parametrize("size", [SMALLEST_WINDOW, (1024, 534), MIN_SIZE, (3840, 2160)])
def test_no_text_but_a_long_name_is_cut_and_none_overlaps(open_tour, size):
    painted = set()

    def faults():
        # The largest window is slow to fill, so a screen's later scenes are only laid out there.
        if size == MIN_SIZE or type(tour.screen) not in painted:
            painted.add(type(tour.screen))
            tour.step(seconds=0)
        return tour.layout_faults(MAY_SHORTEN)

    with open_tour(size) as tour:
        assert faults_by_scene(tour, faults) == {}


def test_every_control_is_reached_by_keyboard(open_tour):
    def unreachable():
        with tour.unpainted():
            return {name.partition("#")[0] for name in tour.unreachable_by_tab()} - {"Minimap"}  # the arrows work it

    with open_tour() as tour:
        assert faults_by_scene(tour, unreachable) == {}


def send_anything(tour, dice):
    """Half of the clicks aim at a control, since most of a window is empty."""

    def somewhere():
        controls = [control.visible for control in tour.controls() if control.visible]
        if controls and dice.random() < 0.5:
            return dice.choice(controls).center
        return tuple(map(dice.randrange, tour.app.surface.size))

    button = dice.choice([pygame.BUTTON_LEFT] * 3 + [pygame.BUTTON_RIGHT] * 2 + [pygame.BUTTON_MIDDLE])
    dice.choice(
        [
            *[lambda: tour.click(somewhere(), button, times=dice.choice([1, 1, 2]))] * 4,
            *[lambda: tour.press(dice.choice(MENU_KEYS)), lambda: tour.press(dice.choice(GAME_KEYS))] * 2,
            lambda: tour.drag(somewhere(), somewhere(), button),
            lambda: tour.wheel(dice.choice([-3, -1, 1, 3]), somewhere()),
            lambda: tour.type(dice.choice("aЖΩ/ 7😀")),
        ]
    )()


def test_thousands_of_random_clicks_and_keys_raise_nothing(open_tour, caplog):
    """An exception that a screen recovers from is logged, so the log is checked too."""
    with open_tour() as tour:
        for name in SCENES:
            dice, scene = random.Random(name), None
            for frame in range(1, FRAMES_A_SCENE + 1):
                if scene not in tour.app.screens:
                    tour.visit(name)
                    scene = tour.screen
                with tour.unpainted() if frame % 3 else nullcontext(), tour.one_frame():
                    for _ in range(INPUTS_A_FRAME):
                        send_anything(tour, dice)
                assert not any(record.exc_info for record in caplog.records), f"{name}\n{caplog.text}"
