"""The editor at 1920×1080 and 60 frames a second, while its helper process follows the edits."""

import math
import time
from collections.abc import Callable, Iterator

import numpy as np
import pygame

from game.difficulty import BRUTAL
from game.editing import placing
from game.editing.appraisal import Question, appraise
from game.editing.chart import Chart
from game.editing.generating import Recipe, generate_map
from game.editing.opening import open_work
from game.editing.sheets import Home, Sheet
from game.editing.starters import Setting, new_mission
from game.editing.work import MAP, Work
from game.render.revised_view import RevisedView
from game.rules.ruleset import bundled_rules
from game.ui.app import FRAME_RATE
from game.ui.editor.desk import Desk
from game.ui.editor.screen import EditorScreen
from game.ui.shell.screen import Screen
from tests.benchmark.frames import SCROLL_PIXELS, SIZE, smooth
from tests.benchmark.measuring import LARGE, NO_SAMPLES, Figure, large_sample
from tests.support.editor import EditorDriver

FOLLOWS_WITHIN = 0.5
DRAG_FRAMES, EDITS = 120, 10


def editing() -> Iterator[Figure]:
    work = Work(Sheet(Home(), generate_map(Recipe(128, 128))))
    work = work.with_sheet("mission", Sheet(Home(), new_mission(Setting(Chart(work, bundled_rules()), (0, 0)))))
    for z in (30, 64, 98):
        work, _ = work.append(*placing.wave(Setting(Chart(work, bundled_rules()), (110, z)), 2)[0])
    yield from _figures("128×128", work, FOLLOWS_WITHIN)
    yield from _figures(LARGE, open_work(sample), None) if (sample := large_sample()) else [NO_SAMPLES]


class Film:
    """Frames at the display's pace, so that the helper has the time between them that it would have."""

    def __init__(self, driver: EditorDriver) -> None:
        self.driver, self.cpu, self.own, self.clock = driver, [], [], []

    def frame(self) -> None:
        started, used, own = time.perf_counter(), time.process_time(), time.thread_time()
        self.driver.app.step()
        self.cpu.append(1000 * (time.process_time() - used))
        self.own.append(1000 * (time.thread_time() - own))
        self.clock.append(1000 * (time.perf_counter() - started))
        time.sleep(max(started + 1 / FRAME_RATE - time.perf_counter(), 0))

    def until(self, is_done: Callable[[], bool]) -> None:
        self.frame()
        while not is_done():
            self.frame()

    def drag(self, x: float, z: float, radius: float) -> None:
        """Once round a circle that starts at the place, and on until the picture is sharp."""
        driver = self.driver
        for step in range(DRAG_FRAMES):
            turn = math.tau * step / DRAG_FRAMES * 0.9
            pixel = driver.position(driver.at(x + radius * (math.cos(turn) - 1), z + radius * math.sin(turn)))
            driver.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(bool(step), 0, 0))
            if not step:
                driver.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
            self.frame()
        driver.post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_LEFT)
        self.until(lambda: driver.desk.field.settled)


def _figures(name: str, work: Work, target: float | None) -> Iterator[Figure]:
    with EditorDriver(Screen(), SIZE) as driver:
        driver.app.push(EditorScreen(work))
        desk, field, film = driver.desk, driver.desk.field, Film(driver)
        desk.preset = BRUTAL
        troop, figure = desk.chart.listed(MAP.to("spawns"))[0]
        x, z = figure.centre
        film.until(lambda: field.settled)
        field.look_at((x, z), closely=True)
        film.until(lambda: field.settled)

        film = Film(driver)
        film.drag(x, z, 5)
        assert desk.session.undoable.startswith("Move")
        driver.press("h")
        film.drag(x + 14, z + 10, 5)
        driver.press("b")
        film.drag(x + 8, z - 8, 8)
        assert desk.session.undoable == "Paint water"
        driver.press("v")
        for _ in range(DRAG_FRAMES):
            field.camera.pan(SCROLL_PIXELS * (1 if x < work.frame.width / 2 else -1), 0)
            film.frame()
        yield smooth(f"editing {name}", np.array(film.cpu), 95)
        yield smooth("the same, in the frame's own thread", np.array(film.own), 95)
        yield smooth("the same, by the clock", np.array(film.clock), 95)

        waits, costs, desk.session.selection = [], [], (troop,)
        for number in range(EDITS):
            started = time.perf_counter()
            desk.session.move(1 - 2 * (number % 2), 0)
            film.until(lambda: field.caught_up)
            waits.append(time.perf_counter() - started)
            costs.append(_cost_of_following(desk))
        yield _delay(f"From an edit to its extras, ledger and warnings, {name}", costs, target)
        yield _delay("The same, by the clock", waits, target)


def _cost_of_following(desk: Desk) -> float:
    """The CPU time of the helper's work and the picture's, done over again in this process."""
    started = time.process_time()
    parade, _ = appraise(Question(desk.work.sources(), desk.preset.id))
    RevisedView(parade.match(), desk.field.showing.picture)
    return time.process_time() - started


def _delay(what: str, seconds: list[float], target: float | None) -> Figure:
    measured = f"{np.median(seconds):.2f} s (longest {max(seconds):.2f} s)"
    return Figure(what, measured, *((f"{target} s or less", max(seconds) <= target) if target else ()))
