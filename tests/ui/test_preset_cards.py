import pytest

from game.difficulty import BRUTAL, EASY, HARD, NORMAL, PRESETS
from game.ui.parts.presets import CARDS_HEIGHT, RICH_CARDS_HEIGHT, difficulty_chip, preset_badge, preset_selector
from game.ui.shell.screen import Screen
from game.ui.widgets import Box
from tests.support.driver import Driver


class Chooser(Screen):
    chosen = seat = NORMAL

    def __init__(self, size=(560, CARDS_HEIGHT), roster=False):
        self.size, self.roster = size, roster

    def draw(self, ui):
        self.chosen = preset_selector(ui, Box(10, 10, *self.size), self.chosen, roster=self.roster) or self.chosen
        self.seat = difficulty_chip(ui, Box(10, 300, 92, 26), self.seat)
        preset_badge(ui, Box(200, 300, 84, 22), self.seat)


def test_each_card_shows_its_name_quip_and_exact_effects():
    with Driver(Chooser()) as driver:
        effects = [text for text in driver.texts() if text.endswith("%")]
        assert effects == ["−20%", "−20%", "−25%", *["±0%"] * 3, *["+50%"] * 3, *["+100%"] * 3]
        assert all(driver.shows(f"{preset.name} {preset.quip}") for preset in PRESETS)
        assert not driver.shows("missions only")


def test_arrows_step_through_the_cards_and_stop_at_the_ends():
    with Driver(Chooser()) as driver:
        driver.click("Hard")
        seen = []
        for key in ["right"] * 2 + ["left"] * 4:
            driver.press(key)
            seen.append(driver.screen.chosen)
        assert seen == [BRUTAL, BRUTAL, HARD, NORMAL, EASY, EASY]
        assert driver.unreachable_by_tab() == []


def test_the_chip_cycles_and_wraps():
    with Driver(Chooser()) as driver:
        for expected in (HARD, BRUTAL, EASY, NORMAL):
            driver.click("Difficulty")
            assert driver.screen.seat is expected


@pytest.mark.parametrize("size", [(560, CARDS_HEIGHT), (700, RICH_CARDS_HEIGHT)])
def test_the_roster_cards_fit_at_every_window_size(size):
    with Driver(Chooser(size, roster=True)) as driver:
        for window in [(1024, 640), (1440, 810), (1536, 864), (1600, 900), (1920, 1080), (2560, 1440), (3840, 2160)]:
            driver.resize(window)
            assert driver.layout_faults() == [], window
        assert driver.texts().count("(missions only)") == 4
