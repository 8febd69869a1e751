"""Drives the editor, and walks the path that docs/editor.md describes."""

import json
import time

import pygame

from game.editing.opening import open_work
from game.editing.session import Session
from game.ui.editor.screen import EditorScreen
from tests.support.driver import Driver


class SameProcess:
    """Takes the place of the appraiser's `Helper`, which is slow to start."""

    alive = True

    def __init__(self, answer):
        self._answer, self.pipe = answer, self

    def send(self, question):
        self._question = question

    def recv(self):
        return self._answer(self._question)

    def kill(self):
        pass

    stop = kill


def session_on(path):
    return Session(open_work(path))


def document(session, file="map"):
    """As it would be saved."""
    return json.loads(session.work.sheets[file].text)


def wait_until(driver, is_done):
    deadline = time.monotonic() + 120
    driver.step(seconds=0)
    while not is_done():
        assert time.monotonic() < deadline, driver.texts()
        time.sleep(0.02)
        driver.step(seconds=0)
    driver.step(seconds=0)


class EditorDriver(Driver):
    until = wait_until

    @property
    def editor(self):
        return next(screen for screen in reversed(self.app.screens) if isinstance(screen, EditorScreen))

    @property
    def desk(self):
        return self.editor.desk

    def written(self, file="map"):
        return document(self.desk.session, file)

    def settle(self):
        """Until the field, the ledger and the warnings are those of the work as it is."""
        self.until(lambda: self.desk.field.caught_up)
        assert not self.desk.field.appraiser.failure
        return self

    def at(self, x, z):
        return self.desk.field.pixel((x, z))

    def stroke(self, *spots):
        """Drags through places on the map."""
        first, *others = (self.at(*spot) for spot in spots)
        self.app.now += 0.5
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.move(first), button=pygame.BUTTON_LEFT)
        for pixel in others:
            self.move(pixel, buttons=(1, 0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=self.position(others[-1]), button=pygame.BUTTON_LEFT)

    def fill_in(self, field, text):
        self.click(field)
        self.type(text)
        self.press("return")

    def choose(self, dropdown, option):
        self.click(dropdown)
        self.click(option)


def first_map(driver):
    """From the main menu."""
    driver.click("Editor")
    driver.until(lambda: driver.control("Edit it").enabled)
    driver.click("Edit it")
    driver.settle()
    driver.click("tool/River")
    driver.stroke((40, 1), (39, 30), (40, 62))
    driver.click("tool/Bridge")
    driver.stroke((33, 32), (47, 32))
    driver.click("tool/Camp")
    driver.click(driver.at(14, 34))
    driver.click("tool/Road")
    driver.stroke((18, 34), (26, 34), (34, 32))
    driver.click("tool/Hill")
    driver.stroke((23, 12), (31, 12))
    driver.settle()


def first_waves(driver):
    driver.click("tool/Wave")
    for entry in ((72, 6), (70, 55), (52, 58)):
        driver.click(driver.at(*entry))
    driver.click("tool/Ambush")
    driver.click(driver.at(51, 42))
    driver.click("tool/Select")
    last = driver.position("beat/mission:ai_setups[0].waves[2]")
    driver.drag(last, (last[0] + 30 * driver.ui.scale, last[1]))
    driver.fill_in("mission:ai_setups[0].waves[2].strength", "2")
    driver.click("preset/very_hard")
    driver.settle()
