import random

import pygame
import pytest

from game.storage.settings import Settings, load_settings
from game.ui.controls.keyboard import chord_of, control_group
from game.ui.controls.keys import ACTIONS, Keymap, reserved_for
from game.ui.settings.screen import SettingsScreen
from tests.support.driver import Driver


@pytest.fixture
def driver():
    with Driver(SettingsScreen()) as driver:
        yield driver


def test_changes_apply_and_are_stored(driver):
    driver.click("Edge scrolling")
    driver.click("Music")
    driver.press("right", "f11")
    driver.click("Interface scale")
    driver.click("80%")
    expected = Settings(music_volume=55, full_screen=True, interface_scale=80, edge_scrolling=False)
    assert driver.app.settings == load_settings()[0] == expected
    assert driver.ui.scale == pytest.approx(0.8)


def test_rebinding_asks_before_taking_a_key_and_can_be_reset(driver):
    driver.click("stop/0")
    driver.press("1")
    assert driver.shows("kept for control groups")
    driver.press("h")
    assert driver.shows("Hold position")
    driver.click("Reassign")
    driver.click("note/1")
    driver.press("cmd+;")
    keys = Keymap(load_settings()[0].keys)
    assert (keys.chords("stop"), keys.chords("hold"), keys.chords("note")) == (("h",), (), ("n", "ctrl+semicolon"))
    driver.click("Reset keys")
    driver.click("Reset")
    assert load_settings()[0].keys == {}
    assert driver.app.keys.chords("hold") == ("h",)


def test_a_key_is_removed_by_keyboard(driver):
    driver.click("stop/0")
    driver.press("tab", "return")
    assert driver.app.keys.chords("stop") == ()


def test_a_damaged_file_is_explained_and_kept_while_changes_still_apply(home):
    home.mkdir()
    (home / "settings.ini").write_text("rubble")
    with Driver(SettingsScreen()) as driver:
        assert driver.shows("is damaged")
        driver.click("OK")
        driver.click("Edge scrolling")
        assert not driver.app.settings.edge_scrolling
        assert "is damaged" in driver.toasts()[0]
    assert (home / "settings.ini").read_text() == "rubble"


def test_random_input_leaves_the_file_matching_the_settings(driver):
    chance = random.Random(1)
    keys = ["tab", "shift+tab", "return", "space", "escape", "up", "down", "left", "right", "a", "ctrl+z", "end"]
    for _ in range(30):
        with driver.one_frame():
            for _ in range(4):
                driver.click((chance.randrange(1024), chance.randrange(640)), chance.choice([1, 1, 3]))
                driver.press(chance.choice(keys))
    assert load_settings() == (driver.app.settings, [])


def test_default_keys_are_distinct_and_each_action_suits_a_laptop():
    chords = [chord for action in ACTIONS for chord in action.defaults]
    assert len(chords) == len(set(chords))
    assert not any(map(reserved_for, chords))
    missing = {"home", "end", "pageup", "pagedown", "delete", *(f"f{number}" for number in range(1, 13))}
    assert [action.id for action in ACTIONS if set(action.defaults) <= missing] == []


def test_every_default_key_triggers_its_action(driver):
    pressed = []
    driver.screen.captures = lambda event: pressed.append(driver.app.keys.action(event)) or True
    with driver.one_frame():
        driver.press(*(chord for action in ACTIONS for chord in action.defaults))
    assert list(filter(None, pressed)) == [action.id for action in ACTIONS for _ in action.defaults]


def test_french_digits_and_russian_letters_go_by_position(driver):
    assert control_group(pygame.Event(pygame.KEYDOWN, key=ord("é"), scancode=pygame.KSCAN_2, mod=0)) == 2
    assert chord_of(pygame.Event(pygame.KEYDOWN, key=ord("ы"), scancode=pygame.KSCAN_S, mod=0)) == "s"
