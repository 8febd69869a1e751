"""The game among a desktop's other programs."""

import os
import signal

import pygame
import pytest

from game.storage.settings import Settings, settings_path
from game.ui.app import App
from game.ui.settings.screen import SettingsScreen
from game.ui.shell.desktop import DesktopWindow, opening_size, require_display
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.screen import Screen
from game.ui.sound import NO_DEVICE
from tests.support.driver import Driver


@pytest.mark.parametrize(
    ("remembered", "desktop", "size"),
    [
        ((None, None), (1093, 614), (1024, 534)),
        ((None, None), (1920, 1080), (1632, 918)),
        ((1200, 700), (1920, 1080), (1200, 700)),
        ((3000, 1700), (1366, 768), (1366, 688)),
        ((5, 5), (1366, 768), (800, 500)),
    ],
)
def test_the_window_opens_within_the_desktop(remembered, desktop, size):
    assert opening_size(Settings(window_width=remembered[0], window_height=remembered[1]), desktop) == size


def test_a_scaled_windows_desktop_is_measured_in_points(monkeypatch):
    class At125Percent(pygame.Window):
        size = (512, 384)  # the surface is 640 by 480

    require_display()
    monkeypatch.setattr(pygame, "Window", At125Percent)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    with Driver(App(Screen())) as driver:
        assert driver.app.window.size == (1024, 534)


def test_the_size_is_stored_on_closing_and_only_if_it_changed():
    App(Screen()).close()
    with Driver(App(Screen())) as driver:
        driver.resize((900, 560))
        assert not settings_path().exists()
    with Driver(App(Screen())) as driver:
        assert driver.app.window.size == (900, 560)


def test_maximising_and_full_screen_leave_the_remembered_size_alone():
    with Driver(App(Screen())) as driver:
        driver.resize((900, 560))
        driver.press("f11")
        driver.step()
    with Driver(App(Screen())) as driver:
        driver.press("f11")
        with driver.one_frame():
            driver.resize((1024, 740))
            driver.post(pygame.WINDOWMAXIMIZED)
    with Driver(App(Screen())) as driver:
        assert driver.app.settings == Settings(window_width=900, window_height=560, maximised=True)


def test_only_full_screen_holds_the_mouse():
    with Driver(Screen()) as driver:
        held = [driver.app.window.grab_mouse]
        for _ in range(2):
            driver.press("f11")
            held.append(driver.app.window.grab_mouse)
    assert held == [False, True, False]


def test_on_a_dense_display_the_pointer_is_in_points_and_the_interface_keeps_its_size(monkeypatch):
    monkeypatch.setattr(DesktopWindow, "size", (1024, 640))
    with Driver(SettingsScreen(), size=(2048, 1280)) as driver:
        x, y = driver.position("Edge scrolling")
        driver.click((x / 2, y / 2))
        assert (driver.ui.scale, driver.app.settings.edge_scrolling) == (2, False)
        motion = pygame.Event(pygame.MOUSEMOTION, pos=(5, 6), rel=(1, -2), buttons=(0, 1, 0))
        assert driver.app.window.in_pixels(motion).dict == {"pos": (10, 12), "rel": (2, -4), "buttons": (0, 1, 0)}


def test_sdl_has_its_hints_before_it_starts_and_the_players_own_win(monkeypatch):
    seen = {}
    require_display()
    monkeypatch.delenv("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR")
    monkeypatch.setenv("SDL_WINDOWS_DPI_SCALING", "0")
    monkeypatch.setattr(pygame.display, "init", lambda: seen.update(os.environ))
    require_display()
    assert (seen["SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR"], seen["SDL_WINDOWS_DPI_SCALING"]) == ("0", "0")


class Show(Screen):
    keeps_display_awake = playing = True

    def animating(self):
        return self.playing


def test_the_screensaver_is_held_off_only_while_there_is_something_to_watch():
    with Driver(Show()) as driver:
        assert not pygame.display.get_allow_screensaver()
        for playing, awake in ((False, True), (True, False)):
            driver.screen.playing, driver.screen.keeps_display_awake = playing, awake
            driver.step()
            assert pygame.display.get_allow_screensaver()


def test_no_audio_device_is_told_once_and_in_the_settings(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    pygame.mixer.quit()
    driver, seen = Driver(SettingsScreen()), []
    assert not driver.shows(NO_DEVICE)

    def nap(_):
        seen.append((driver.toasts(), driver.shows(NO_DEVICE), driver.layout_faults()))
        driver.post(pygame.QUIT)

    monkeypatch.setattr("game.ui.app.time.sleep", nap)
    driver.app.run()
    assert seen == [([NO_DEVICE], True, [])]


class Keeper(Screen):
    def __init__(self, name, log):
        self.name, self.log = name, log

    def intercept_close(self):
        return True

    def keep_before_exit(self):
        self.log.append(self.name)
        if self.name == "broken":
            raise OSError("The disk is full")

    def left(self):
        self.log.append("left")


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_an_idle_game_has_every_screen_keep_its_state_then_quits(monkeypatch, caplog, request, name):
    number, log = signal.Signals[name], []
    before = signal.signal(number, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(number, before))
    app = Driver(Keeper("battle", log)).app
    app.push(Keeper("broken", log))
    app.push(MessageDialog("Leave?", "The battle will end."))

    def nap(_):
        assert "signalled" not in log
        signal.raise_signal(number)
        log.append("signalled")

    monkeypatch.setattr(app.sound, "start", lambda: None)
    monkeypatch.setattr("game.ui.app.time.sleep", nap)
    app.run()
    assert log == ["signalled", "broken", "battle", "left", "left"]
    assert "The disk is full" in caplog.text and signal.getsignal(number) is signal.default_int_handler


def test_a_trackpad_scrolls_a_list_as_far_as_a_wheel_does():
    with Driver(SettingsScreen()) as driver:
        top = driver.control("stop/0").rect.top
        for _ in range(8):
            driver.wheel(-0.25, (700, 300))
        assert top - driver.control("stop/0").rect.top == 2 * 48
