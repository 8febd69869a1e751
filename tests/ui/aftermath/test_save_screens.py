import io

import pygame
import pytest

from game.difficulty import BRUTAL, HARD, NORMAL
from game.storage.saves import list_saves, load_match, save_match
from game.storage.settings import load_settings
from game.ui.battle.launching import resume_match
from game.ui.campaign.screen import WarTableScreen
from game.ui.main_menu.screen import MainMenu
from game.ui.saves.screen import LoadScreen, SaveScreen
from game.ui.shell.screen import Screen
from tests.support.driver import Driver
from tests.support.stored import replace_save, stored_save, with_header, with_part
from tests.ui.aftermath.small_wars import battle_match, campaign, field, loaded, opened, played, show, sortie, troops


def save_screen(match):
    return SaveScreen(match, b"", lambda name: save_match(match, name))


def names():
    return [slot.name for slot in list_saves()]


def test_a_save_on_hard_loads_on_hard_whatever_the_menus_remember(tmp_path):
    match = played(sortie(tmp_path), "hard", seconds=2).match
    with opened(save_screen(match)) as driver:
        driver.type("Before the wave")
        driver.press("return")
        assert driver.toasts() == ["Saved as “Before the wave”."]
        driver.app.change_settings(difficulty=BRUTAL)
    with opened(LoadScreen()) as driver:
        assert driver.shows("Mission The Sortie Game time 0:02")
        driver.press("return")
        resumed = battle_match(driver)
        assert (resumed.baseline, troops(resumed, 2), resumed.digest()) == (HARD, 6, match.digest())
        assert len(driver.app.screens) == 2
    assert load_settings()[0].difficulty is BRUTAL


def test_overwriting_and_deleting_ask_first(tmp_path):
    scenario = sortie(tmp_path)
    save_match(played(scenario, seconds=1).match, "Ford")
    with opened(save_screen(played(scenario, seconds=2).match)) as driver:
        driver.type(" FORD ")
        driver.press("return")
        assert driver.shows("Overwrite this save?")
        driver.press("return")
        assert list_saves()[0].header.seconds == 1
        driver.click("Ford")
        driver.click("Save")
        driver.click("Overwrite")
        assert [(slot.name, slot.header.seconds) for slot in list_saves()] == [("Ford", 2)]
        show(driver, LoadScreen())
        driver.press("delete", "return")
        assert names() == ["Ford"]
        driver.click("Delete")
        driver.click("Delete")
        assert names() == []
        assert driver.shows("No saves yet")


def test_a_mixed_skirmish_shows_each_seat_and_its_picture(tmp_path):
    picture, png = pygame.Surface((32, 18)), io.BytesIO()
    picture.fill((0, 200, 0))
    pygame.image.save(picture, png, "png")
    match = played(field(tmp_path), "easy", seconds=1, presets={3: "brutal"}).match
    save_match(match, "Torn picture", png.getvalue()[:40])
    save_match(match, "Mixed", png.getvalue())
    with opened(LoadScreen()) as driver:
        assert driver.shows("Carthage Easy Rome III Brutal")
        for row, green in (("Mixed", True), ("Torn picture", False)):
            cell = driver.control(row).rect
            assert (driver.app.surface.get_at((cell.x + 20, cell.centery)).g > 190) is green


@pytest.mark.parametrize(
    ("change", "listed", "message"),
    [
        (lambda data: data[:100], True, "damaged"),
        (lambda data: with_header(data, version=99), True, "newer version"),
        (lambda data: with_part(data, "snapshots/00000.bin", b"garbled"), False, "damaged"),
    ],
)
def test_a_bad_save_gives_its_message_and_leaves_the_match_alone(tmp_path, change, listed, message):
    match = played(sortie(tmp_path), seconds=2).match
    save_match(match, "Bad")
    replace_save("Bad", change(stored_save("Bad")))
    digest = match.digest()
    with Driver(Screen()) as driver:
        resume_match(driver.app, match)
        battle = loaded(driver)
        battle.recording.pin_note("Something to lose")
        driver.press("escape")
        driver.click("Load")
        assert not listed or driver.shows(message)
        driver.double_click("Bad")
        if not listed:
            assert driver.shows("Leave this battle?")
            driver.press("return")
        loaded(driver)
        assert driver.shows(message)
        driver.press("escape", "escape", "escape")
        assert driver.screen is battle
        assert battle.match.digest() == digest
    assert names() == ["Bad"]


def test_a_deleted_mission_is_named(tmp_path):
    scenario = sortie(tmp_path)
    save_match(played(scenario, seconds=1).match, "Orphan")
    scenario.sources[0].path.unlink()
    with opened(LoadScreen()) as driver:
        driver.click("Load")
        assert battle_match(driver).scenario.title == "The Sortie"
        assert f"{scenario.sources[0].path} is gone" in " ".join(driver.toasts())


def test_a_tutorial_resumes_as_one(tmp_path):
    save_match(played(sortie(tmp_path, tutorial=True), seconds=1).match, "Lesson")
    with opened(LoadScreen()) as driver:
        driver.app.change_settings(difficulty=BRUTAL)
        driver.click("Load")
        match = battle_match(driver)
        assert match.scenario.tutorial
        assert (match.baseline, troops(match, 2)) == (NORMAL, 4)


def test_a_campaign_save_is_won_for_its_campaign_and_leads_to_the_war_table(tmp_path):
    scenario, war = campaign(tmp_path)
    save_match(played(scenario, seconds=5.8, campaign=war).match, "Nearly")
    with Driver(MainMenu()) as driver:
        driver.click("Load")
        driver.click("Load")
        match = battle_match(driver)
        driver.act("pause")
        while match.outcome is None:
            driver.step(seconds=0.2)
        driver.press("escape")
        assert driver.shows("1 OF 2 MISSIONS WON")
        driver.click("Continue")
        assert isinstance(driver.screen, WarTableScreen)
        assert driver.shows("The Sequel")


def test_a_save_that_fails_says_so_and_can_be_made_again(tmp_path, home):
    match = played(sortie(tmp_path), seconds=1).match
    home.write_text("a file where the folder should be")
    with opened(save_screen(match)) as driver:
        driver.click("Save")
        assert driver.shows("The match was not saved")
        home.unlink()
        driver.press("escape")
        driver.click("Save")
    assert load_match("The Sortie 0:01").match.digest() == match.digest()
