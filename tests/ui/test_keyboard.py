"""Layouts, AltGr and held keys. The key codes and places are those that SDL reports under X11."""

from collections import defaultdict

import pygame
import pytest

from game.ui.controls.keyboard import forget_layout
from game.ui.shell.screen import Screen
from game.ui.widgets import Box
from tests.support.driver import Driver

DEAD = chr(0)
PLACES = ["MINUS", "EQUALS", "LEFTBRACKET", "RIGHTBRACKET", "BACKSLASH", "M", "COMMA", "PERIOD", "SLASH"]
LAYOUTS = {"us": "-=[]\\m,./", "fr": f")={DEAD}$*,;:!", "de": f"ß{DEAD}ü+#m,.-", "ru": "-=хъ\\ьбю."}
PUNCTUATED = ["slower", "faster", "zoom_out", "zoom_in", "rewind", "skip_ahead"]


class Form(Screen):
    text, submitted = "abcdef", False

    def entered(self):
        self.actions = []

    def draw(self, ui):
        self.text = ui.text_field(Box(10, 10, 200, 40), "Name", self.text)
        self.submitted |= ui.button(Box(10, 60, 200, 40), "OK", primary=True)

    def handle(self, event):
        if event.type == pygame.KEYDOWN:
            self.actions.append(self.app.keys.action(event))


@pytest.fixture
def driver():
    with Driver(Form()) as driver:
        yield driver
    forget_layout()


def tap(driver, character, place, mod=0):
    key = 1 << 30 if character == DEAD else ord(character)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        driver.send(kind, key=key, scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod)


@pytest.mark.parametrize(
    ("layout", "keys", "labels"),
    [
        ("us", "-=[],.", ["−", "+", "[", "]", "Ctrl+,", "Ctrl+."]),
        ("fr", f")={DEAD}$,:", [")", "+", "After P", "$", "Ctrl+,", "Ctrl+:"]),
        ("de", "-+ü#,.", ["−", "+", "Ü", "#", "Ctrl+,", "Ctrl+."]),
        ("ru", "-=хъбю", ["−", "+", "Х", "Ъ", "Ctrl+Б", "Ctrl+."]),
    ],
)
def test_every_layout_has_the_punctuation_shortcuts_and_shows_its_own_keys(driver, monkeypatch, layout, keys, labels):
    place_of = dict(zip(LAYOUTS[layout], PLACES, strict=True))
    for number, character in enumerate(keys):
        tap(driver, character, place_of[character], pygame.KMOD_LCTRL * (number >= 4))
    assert driver.screen.actions == PUNCTUATED
    assert driver.app.keys.label("zoom_in")  # as it was before the layout changed
    scancodes = {ord(character): getattr(pygame, f"KSCAN_{place}") for character, place in place_of.items()}
    monkeypatch.setattr(pygame.key, "ScancodeWrapper", lambda _: defaultdict(int, scancodes))
    driver.send(pygame.KEYMAPCHANGED)
    assert list(map(driver.app.keys.label, PUNCTUATED)) == labels


def test_a_key_bound_by_what_it_types_comes_before_its_place(driver):
    driver.app.change_settings(keys={"stop": ("ü",)})
    tap(driver, "ü", "LEFTBRACKET")
    assert driver.screen.actions == ["stop"]


def test_select_all_works_in_russian(driver):
    driver.click("Name")
    tap(driver, "ф", "A", pygame.KMOD_LCTRL)
    driver.type("я")
    assert driver.screen.text == "я"


@pytest.mark.parametrize("right_alt", [pygame.KMOD_RALT, pygame.KMOD_MODE, pygame.KMOD_RALT | pygame.KMOD_LCTRL])
def test_right_alt_is_alt_with_enter_and_alt_gr_with_a_letter(driver, right_alt):
    tap(driver, "\r", "RETURN", right_alt)
    tap(driver, "s", "S", right_alt)
    assert (driver.app.settings.full_screen, driver.screen.submitted, driver.screen.actions) == (True, False, ["stop"])


def test_alt_enter_presses_nothing_when_it_is_not_bound(driver):
    driver.app.change_settings(keys={"full_screen": ()})
    driver.press("alt+return")
    assert not driver.screen.submitted


def test_a_held_key_repeats_once_a_frame_at_most_and_never_after_its_release(driver):
    driver.click("Name")
    driver.press("end")
    key = {"key": pygame.K_BACKSPACE, "scancode": pygame.KSCAN_BACKSPACE, "mod": 0}
    driver.send(pygame.KEYDOWN, **key)
    driver.step(seconds=0.2)
    assert driver.screen.text == "abcde"
    driver.step(seconds=5)
    driver.step(seconds=0.05)
    assert driver.screen.text == "abc"
    driver.post(pygame.KEYUP, **key)
    driver.step(seconds=5)
    assert (driver.screen.text, pygame.key.get_repeat()) == ("abc", (0, 0))


def test_text_input_is_on_only_while_a_field_has_the_focus(monkeypatch):
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append("off"))
    with Driver(Form()) as driver:
        assert switches == ["off"]
        driver.click("Name")
        driver.type("a")
        assert switches == ["off", "on"]
        driver.app.push(Screen())
        driver.step()
        driver.press("escape", "tab")
        assert switches == ["off", "on", "off", "on", "off"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("stopp = x", "nearest name is stop"),
        ("stop = shift+x", "is not a key"),
        ("stop = ctrl+1", "kept for control groups"),
        ("stop = ü, ctrl+alt+comma, pageup", "“pageup”, which is one too many"),
    ],
)
def test_a_binding_that_cannot_work_is_explained(home, line, words):
    home.mkdir()
    (home / "settings.ini").write_text(f"[keys]\n{line}", encoding="utf-8")
    with Driver(Screen()) as driver:
        assert driver.shows(words)
