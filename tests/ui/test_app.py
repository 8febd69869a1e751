import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.ui import theme
from game.ui.shell.desktop import NoDisplayError, require_display
from game.ui.shell.dialogs import ConfirmDialog, MessageDialog
from game.ui.shell.screen import Screen
from tests.support.driver import Driver


class Guarded(Screen):
    dropped = None

    def intercept_close(self):
        self.app.push(ConfirmDialog("Leave?", "The battle will end.", self.app.quit, "Leave", danger=True))
        return True

    def file_dropped(self, path):
        self.dropped = path
        return True

    def recover(self, error):
        self.app.pop_to(self)
        self.app.push(MessageDialog("Sorry", str(error)))
        return True


class Broken(Screen):
    def draw(self, ui):
        raise RuntimeError("The ford gave way")


def test_closing_asks_once_and_enter_does_not_agree_to_a_danger():
    with Driver(Guarded()) as driver:
        driver.close_window()
        driver.close_window()
        driver.press("return")
        assert isinstance(driver.screen, Guarded)
        driver.close_window()
        driver.click("Leave")
        assert not driver.app.running


def test_a_screen_lower_down_takes_dropped_files_and_exceptions():
    first = Guarded()
    with Driver(first) as driver:
        driver.app.push(Screen())
        driver.drop("ford.json")
        driver.app.push(Broken())
        driver.step()
        assert first.dropped == Path("ford.json")
        assert driver.shows("The ford gave way")
        driver.press("escape")
        assert driver.app.screens == [first]


def test_an_exception_that_no_screen_takes_is_raised():
    with Driver(Screen()) as driver, pytest.raises(RuntimeError, match="ford"):
        driver.app.push(Broken())
        driver.step()


def test_a_still_screen_draws_nothing_until_there_is_input(monkeypatch):
    log = []

    def nap(_):
        log.append("nap")
        if log.count("nap") == 3:
            pygame.event.post(pygame.Event(pygame.QUIT))

    app = Driver(Screen()).app
    app.top.paint = lambda _: log.append("paint")
    monkeypatch.setattr(app.sound, "start", lambda: None)
    monkeypatch.setattr("game.ui.app.time.sleep", nap)
    app.run()
    assert log == ["paint", "nap", "nap", "nap"]


def test_losing_the_focus_releases_held_keys():
    with Driver(Screen()) as driver, driver.holding("shift", "left"):
        driver.send(pygame.WINDOWFOCUSLOST)
        assert not (driver.app.input.window_focused or driver.app.input.shift or driver.app.holding("camera_left"))


def test_a_long_message_scrolls_by_keyboard():
    with Driver(MessageDialog("Faults", "\n".join(f"Fault {number}." for number in range(200)))) as driver:
        driver.press("end")
        assert driver.shows("Fault 199.") and not driver.shows("Fault 0.")
        assert driver.layout_faults() == []


@pytest.mark.parametrize("window", [(1024, 640), (1280, 720), (1100, 1400), (3840, 2160)])
@pytest.mark.parametrize("percent", [70, 100, 130])
def test_no_scale_leaves_less_than_the_smallest_layout(window, percent):
    scale = theme.interface_scale(window, percent)
    assert window[0] / scale >= 1024 and window[1] / scale >= 640


def test_a_dummy_driver_that_nobody_asked_for_is_no_display(monkeypatch):
    require_display()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(NoDisplayError, match="simulate"):
        require_display()


def test_the_window_opens_without_scipy():
    script = "import sys, game.ui.app, game.ui.parts.presets, game.ui.settings.screen; sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], env=os.environ).returncode == 0
