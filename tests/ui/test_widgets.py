import pygame
import pytest

from game.ui.shell.dialogs import TextDialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Tooltip
from tests.support.driver import Driver

ROWS = [f"Row {number}" for number in range(40)]


class Gallery(Screen):
    def __init__(self):
        self.log, self.raw = [], []
        self.chip = self.nation = self.tab = self.row = 0
        self.fog, self.level, self.name, self.title = False, 0.5, "", "Gallery"

    def draw(self, ui):
        panel = ui.panel(Box(0, 0, 400, 640))
        ui.text(panel.cut_top(30), self.title)
        if ui.button(panel.cut_top(36, 4), "Go", primary=True):
            self.log.append("go")
        hint = Tooltip("Archer", ["Shoots."], {"gold": 50})
        if ui.button(panel.cut_top(36, 4), "Recruit", disabled="Too poor.", tooltip=hint, key="slot_1"):
            self.log.append("recruit")
        if ui.command_button(panel.cut_top(48, 4), "stop", "Stop", key="stop"):
            self.log.append("stop")
        if ui.icon_button(panel.cut_top(30, 4), "note", "Note", key="note"):
            self.app.push(TextDialog("Note", "What happened?", self.log.append))
        self.chip = ui.chip(panel.cut_top(30, 4), "Team", ["1", "2", "3"], self.chip)
        self.nation = ui.dropdown(panel.cut_top(30, 4), "Nation", ["Rome", "Carthage"], self.nation)
        self.tab = ui.tabs(panel.cut_top(36, 4), ["Army", "Stock"], self.tab)
        self.fog = ui.toggle(panel.cut_top(30, 4), "Fog", self.fog)
        self.level = ui.slider(panel.cut_top(30, 4), "Level", self.level, step=0.25)
        self.name = ui.text_field(panel.cut_top(36, 4), "Name", self.name, max_length=12)
        self.row, _, opened = ui.list_box(panel, "Rows", ROWS, self.row)
        if opened:
            self.log.append(ROWS[self.row])

    def handle(self, event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.raw.append(getattr(event, "key", event.type))


@pytest.fixture
def driver():
    with Driver(Gallery()) as driver:
        yield driver


def test_nothing_is_lost_when_everything_arrives_in_one_frame(driver):
    gallery = driver.screen
    with driver.one_frame():
        driver.click("Go", times=2)
        driver.click("Team")
        driver.press("s", "s")
        driver.click("Note")
        driver.type("Ford held")
        driver.press("return")
        driver.click("Team")
    assert (gallery.log, gallery.chip) == (["go", "go", "stop", "stop", "Ford held"], 2)


def test_the_key_that_opens_a_dialog_does_not_type_in_it(driver):
    driver.type("nice")
    assert driver.screen.value == "ice"


def test_a_disabled_control_does_nothing_and_says_why(driver):
    driver.click("Recruit")
    driver.press("q")
    assert (driver.screen.log, driver.toasts()) == ([], ["Too poor."])
    driver.move((800, 300))
    driver.press("up")
    driver.press("down")
    assert driver.tooltip() == "Archer Q 50 Shoots. Too poor."


def test_releasing_elsewhere_cancels_a_click(driver):
    driver.drag("Go", (800, 300))
    assert driver.screen.log == driver.screen.raw == []


def test_everything_works_by_keyboard(driver):
    gallery = driver.screen
    assert driver.unreachable_by_tab() == []
    driver.press("tab", "return", "down", "down", "space", "tab", "tab", "return")
    driver.press("tab", "return", "down", "return", "tab", "right", "tab", "space", "tab", "left", "tab")
    driver.type("Hanno")
    driver.press("tab", "end", "up", "return")
    assert gallery.log == ["go", "stop", "Row 38"]
    assert (gallery.chip, gallery.nation, gallery.tab, gallery.fog) == (1, 1, 1, True)
    assert (gallery.level, gallery.name) == (0.25, "Hanno")
    assert driver.shows("Row 38") and not driver.shows("Row 0")


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_everything_works_by_mouse(driver, size):
    gallery = driver.screen
    driver.resize(size)
    driver.right_click("Team")
    for name in ("Nation", "Carthage", "Stock", "Fog"):
        driver.click(name)
    driver.drag("Level", (size[0] - 1, 0))
    driver.double_click("Row 30")
    assert (gallery.chip, gallery.nation, gallery.tab, gallery.fog, gallery.level) == (2, 1, 1, True, 1)
    assert gallery.log == ["Row 30"]


def test_a_click_outside_a_menu_only_closes_it(driver):
    go = driver.position("Go")
    driver.click("Nation")
    driver.click(go)
    assert driver.screen.log == []
    assert "Carthage" not in driver.labels()


def test_text_is_edited_at_the_caret_and_hotkeys_stay_quiet(driver):
    driver.click("Name")
    driver.type("scipo\0")
    driver.press("left")
    driver.type("i")
    driver.press("home", "delete", "end", "backspace")
    assert (driver.screen.name, driver.screen.log) == ("cipi", [])
    driver.press("cmd+a")
    driver.type("Ганнибал Барка")
    assert driver.screen.name == "Ганнибал Бар"


def test_a_battle_gets_what_the_widgets_leave(driver):
    battle = driver.screen
    battle.navigation = False
    driver.click("Team")
    driver.press("left", "space", "s")
    assert driver.ui.pointer_over_panel
    driver.drag((800, 300), "Go")
    assert battle.raw == [pygame.K_LEFT, pygame.K_SPACE, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]
    assert (battle.log, battle.chip) == (["stop"], 1)
    driver.move((800, 300))
    assert not driver.ui.pointer_over_panel


def test_a_held_hotkey_acts_once(driver):
    with driver.holding("s", "s", "left"):
        driver.step()
        assert driver.app.holding("camera_left")
    assert driver.screen.log == ["stop"]
    assert not driver.app.holding("camera_left")


@pytest.mark.parametrize("title", ["\0", "\u200b", "\ud800", "\u0301", "two\nlines", ""])
def test_unprintable_text_is_drawn_without_fault(driver, title):
    driver.screen.title = title
    driver.step()
    assert driver.layout_faults() == []


def test_long_text_is_cut_reported_and_shown_whole_under_the_pointer(driver):
    driver.screen.title = title = " ".join(["Θερμοπύλες"] * 8)
    driver.move((100, 28))
    assert driver.layout_faults() == [f"cut: {title}"]
    assert driver.tooltip() == title


def test_the_driver_notices_overlap_and_controls_that_tab_misses():
    class Careless(Screen):
        def draw(self, ui):
            ui.text(Box(0, 0, 200, 30), "One")
            ui.text(Box(10, 4, 200, 30), "Two")
            ui.control(Box(1000, 0, 50, 50), "Lost", focusable=False)

    with Driver(Careless()) as driver:
        assert driver.layout_faults() == ["overlap: One / Two", "off the window: Lost"]
        assert driver.unreachable_by_tab() == ["Lost"]
