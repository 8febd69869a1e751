"""Panels that are kept between frames must be just what drawing them afresh would give."""

import random
import time
from copy import copy

import numpy as np
import pygame
import pytest

from game.storage.playback import Playback
from game.ui.battle import layout
from game.ui.replays.viewer import ReplayViewer
from game.ui.shell.screen import Screen
from tests.support.driver import Driver
from tests.support.files import load_mission, spawn
from tests.ui.battle.field import CAMP, FAR_CAMP, GROUND, WAVE

TICK = 0.1
KEYS = ["k", "ctrl+a", "ctrl+b", "i", "b", "q", "w", "r", "m", "ctrl+1", "1", "tab", "plus", "minus", "f3", "l"]


class Comparer:
    """Draws each of a screen's frames twice, first with nothing kept."""

    def __init__(self, screen, monkeypatch):
        self.screen, self.compared, self.waited = screen, 0, False
        self._run = screen.ui.run
        monkeypatch.setattr(screen.ui, "run", self.run)
        self._monkeypatch = monkeypatch

    def run(self, draw, surface, painter, *, painting, **keys):
        ui, waited, self.waited = self.screen.ui, self.waited, painting and self.screen.stage.busy
        assert not (waited and self.waited)
        if not painting or self.waited:
            self._run(draw, surface, painter, painting=painting, **keys)
            return
        fresh, field, now = copy(ui), surface.copy(), time.monotonic()
        fresh.keep = lambda name, box, draw, follows=(), may_wait=False: draw(fresh, box)
        with self._monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda: now)
            type(ui).run(fresh, draw, surface, painter, painting=True, **keys)
            expected = pygame.surfarray.array2d(surface)
            surface.blit(field)
            self._run(draw, surface, painter, painting=True, **keys)
        assert _records(ui) == _records(fresh)
        assert np.count_nonzero((pygame.surfarray.array2d(surface) ^ expected) & 0xFFFFFF) == 0
        self.compared += 1


def _records(ui):
    tips = [control.tooltip() if callable(control.tooltip) else control.tooltip for control in ui.controls.values()]
    controls = [(each.id, each.label, each.rect, each.disabled) for each in ui.controls.values()]
    return ui.texts, ui.cover, controls, tips


@pytest.fixture
def fight(open_field, tmp_path):
    """At a scale that is not whole. Enemies are on the commander, and a wave and a speech are coming."""
    enemies = [spawn("swordsman", 20, 24, 2), spawn("archer", 28, 20, 2), spawn("spearman", 23, 21, 2)]
    line = {
        "speaker": "carthage_sword_commander",
        "text": "Yield.",
        "duration": 2,
        "trigger": {"type": "mission_start"},
    }
    scenario = load_mission(
        tmp_path,
        GROUND | {"spawns": CAMP + FAR_CAMP + enemies},
        ai_setups=[{"waves": [WAVE | {"entry_point": {"x": 70, "z": 20}}]}],
        victory_conditions=[{"type": "survive_waves"}],
        commander_messages=[line],
    )
    field = open_field(scenario, size=(900, 560))
    field.battle.recover = lambda error: False
    field.battle.stage.pace.paused = False
    return field


def meddle(driver, dice, keys, rounds, spared=()):
    """After each deed, frames with no input follow, in which only `follows` can keep the panels true."""

    def somewhere():
        controls = [each.visible.center for each in driver.ui.controls.values() if each.label not in spared]
        return dice.choice([*controls, *(panel.center for panel in driver.ui.cover), (450, 280)])

    for key in [*keys, *[None] * rounds]:
        if key:
            driver.press(key)
        else:
            place = driver.move(somewhere())
            if dice.random() < 0.5 and (under := driver.ui._control_at(place)) and under.label not in spared:
                driver.click(place)
        driver.step(seconds=2 * TICK)
        driver.step(seconds=0.01)


def test_a_battle_s_kept_frames_equal_fresh_ones(fight, monkeypatch):
    comparer = Comparer(fight.battle, monkeypatch)
    meddle(fight, random.Random(1), KEYS, 10, spared=("Menu", "Keys", "Objectives and log", "Pause", "Note"))
    fight.press("f3", "ctrl+a")
    fight.drag(fight.on_minimap(10, 10), fight.on_minimap(60, 30))
    for _ in range(12):
        fight.step(seconds=7 * TICK)
    fight.resize((1000, 600))
    assert comparer.compared > 60 and fight.match.seconds > 12 and fight.troops.hurt_at.max() > 0


def test_a_replay_s_kept_frames_equal_fresh_ones(fight, monkeypatch, tmp_path):
    fight.battle.recording.run(12)
    fight.battle.recording.write(tmp_path / "fight.replay")
    fight.app.push(viewer := ReplayViewer(Playback(tmp_path / "fight.replay")))
    viewer.recover = lambda error: False
    fight.step()
    comparer = Comparer(viewer, monkeypatch)
    meddle(fight, random.Random(2), ["ctrl+e", "plus"], 4, spared=("Back", "Take over"))
    timeline = fight.control("Timeline").rect
    for across in (0.3, 0.4):
        fight.move((timeline.x + timeline.width * across, timeline.bottom - 4))
    fight.drag(fight.app.input.pointer, timeline.midleft)
    assert comparer.compared > 10


def test_panels_are_laid_out_once_a_tick_in_the_frame_after_it_however_the_view_moves(fight, monkeypatch):
    fight.press("ctrl+a")
    fight.step(12)
    draw, laid_out, first = layout._draw_panels, [], fight.match.tick
    monkeypatch.setattr(layout, "_draw_panels", lambda *each: (laid_out.append(fight.battle.stage.busy), draw(*each)))
    with fight.holding("right"):
        for frame in range(30):
            fight.move((400 + frame, 280))
        laid_out, ticks = laid_out[1:], fight.match.tick - first
        assert ticks == 5 and ticks - 1 <= len(laid_out) <= ticks and not any(laid_out)


def test_a_kept_part_may_not_paint_behind_the_toolkit_s_back():
    class Careless(Screen):
        def draw(self, ui):
            ui.keep("part", ui.bounds, lambda ui, box: pygame.draw.circle(ui.surface, "red", (9, 9), 5))

    with Driver(Screen()) as driver, pytest.raises(RuntimeError, match="live"):
        driver.app.push(Careless())
        driver.step()
