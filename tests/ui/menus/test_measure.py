"""Measure, from each menu that has it."""

import json
import multiprocessing
import shutil
import threading
import time

import pytest

from game.cli import main
from game.content.scenario import load_scenario
from game.lab.playing import runner
from game.lab.playing.errors import Stopped
from game.ui.measure.screen import MeasureScreen
from game.ui.replays.viewer import ReplayViewer
from tests.support.lab import InThisProcess, last_stand
from tests.support.menus import write_skirmish, write_sortie, write_war


class Gated(InThisProcess):
    """Plays only as many matches as it has been allowed."""

    def play(self, bouts):
        for bout in bouts:
            while not self.allowed.acquire(timeout=0.005):
                if self.stopping.is_set():
                    raise Stopped
            self.seen.append(bout)
            yield from super().play([bout])


@pytest.fixture
def workers(monkeypatch):
    kind = type("Workers", (Gated,), {"allowed": threading.Semaphore(0), "seen": []})
    monkeypatch.setattr("game.lab.playing.pool.Pool", kind)
    monkeypatch.setattr(runner, "Pool", InThisProcess)
    return kind


@pytest.fixture
def measure(content, open_menu):
    """Its screen, set to a ladder of 24 matches by the regular."""
    last_stand(content, title="Stand")
    return open_menu().go("Missions", "Measure", "Novice", "Expert")


def until(menu, happened):
    for _ in range(6000):
        with menu.unpainted():
            menu.step(seconds=0)
        if happened():
            menu.step(seconds=0)
            return menu
        time.sleep(0.02)
    pytest.fail(f"it never happened: {menu.texts()}")


def finish(menu):
    return until(menu, lambda: "Start" in menu.labels())


def command(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_ladder_fills_in_as_it_goes_and_ends_as_the_command_does(measure, workers, content, capsys):
    assert measure.shows("24 matches, under a minute") and measure.shows("Bots are not people")
    measure.go("Start")
    workers.allowed.release(1)
    until(measure, lambda: "Regular on Easy" in measure.labels())
    assert measure.shows("1 of 24 matches") and "Regular on Hard" not in measure.labels()
    assert measure.control("Save report").disabled and measure.control("Expert").disabled
    workers.allowed.release(23)
    finish(measure)

    report = command(capsys, "ladder", content / "missions" / "sortie.json", "--seeds", 6)
    wins = [preset["wins"] for preset in report["presets"]]
    assert wins[0] > wins[-1]
    assert [text for text in measure.texts() if text.endswith(" of 6")] == [f"{count} of 6" for count in wins]
    measure.go("Regular on Easy")
    assert measure.shows(report["findings"][0]["words"]) and not measure.shows("WHY THE REGULAR LOST")
    measure.press("right", "right", "right")
    assert measure.shows("WHY THE REGULAR LOST ON BRUTAL") and measure.shows("All 6 losses")


def test_a_stopped_ladder_can_be_saved_and_watched_and_carries_on(measure, workers, home, browsed):
    measure.go("Start")
    workers.allowed.release(4)
    until(measure, lambda: measure.shows("4 of 24 matches"))
    finish(measure.go("Stop"))
    assert measure.shows("Stopped after 4 of 24 matches")

    until(measure.go("Save report"), lambda: measure.shows("Report saved")).go("Open it")
    (page,) = (home / "reports").glob("*/report.html")
    assert "Stand" in page.read_text(encoding="utf-8") and len(list(page.parent.glob("replays/*.replay"))) == 4
    until(measure, lambda: browsed == [page.as_uri()])

    measure.go("Regular on Brutal").click("Watch")
    until(measure, lambda: isinstance(measure.screen, ReplayViewer))
    header = measure.screen.playback.header
    assert (header.outcome, header.difficulty) == ("defeat", "very_hard")
    measure.app.pop()
    measure.step()

    workers.allowed.release(20)
    assert finish(measure.go("Start")).shows("24 matches, 4 of them played before")


def test_a_sweep_goes_on_behind_other_screens_and_ends_as_the_command_does(measure, workers, content, capsys):
    measure.go("Breaking point", "Expert", "24", "Start", "Back", "Back")
    workers.allowed.release(36)
    until(measure, lambda: "Measure has its results for Stand." in measure.toasts())
    measure.go("Missions", "Measure")
    report = command(capsys, "sweep", content / "missions" / "sortie.json", "--bot", "expert", "--matches", 24)
    assert f"x{report['estimate']}" in measure.texts() and measure.shows("Expert wins")
    assert {bout.launch.bot for bout in workers.seen} == {"expert"} and measure.layout_faults() == []
    until(measure.go("Save report"), lambda: measure.shows("Report saved"))


def test_results_are_shown_only_for_the_text_that_was_played(measure, workers, content):
    workers.allowed.release(1)
    until(measure.go("Start"), lambda: "Regular on Easy" in measure.labels()).go("Back")
    last_stand(content, title="Stand", summary="Edited.")
    measure.go("Back", "Missions", "Measure")
    assert "Regular on Easy" not in measure.labels()
    first = measure.screen.bench.running
    assert measure.go("Start").shows("Stop the other measuring?")
    measure.go("Stop it and start")
    assert not first.running and measure.shows("0 of 24 matches")


def test_a_map_is_played_as_the_roster_seats_it(content, open_menu, workers, monkeypatch):
    monkeypatch.setattr("game.ui.measure.studies.LONGEST_MATCH", 1)
    write_skirmish(content, "Four", seats=4)
    menu = open_menu().go("Skirmish", "Easy")
    scenario, roster = menu.screen.lobby.content.selected("map").scenario, menu.screen.roster
    roster.set_control(scenario, 1, "human")
    roster.set_control(scenario, 3, "closed")
    for place in (1, 2):
        roster.set_team(scenario, place, 1)
    workers.allowed.release(4)
    until(menu.go("Measure", "Start"), lambda: menu.shows("4 of 72 matches"))
    seats = [(seat.control, seat.preset) for seat in workers.seen[3].launch.seats]
    assert seats == [("ai", "very_hard"), ("human", None), ("ai", "normal"), ("closed", None)]


def test_the_campaign_measures_its_chosen_mission_and_a_tutorial_cannot_be_measured(content, open_menu):
    write_war(content)
    write_sortie(content, "A Lesson", stem="a_lesson", tutorial=True)
    menu = open_menu().go("Campaign", "Missions/2", "Measure")
    assert isinstance(menu.screen, MeasureScreen) and menu.shows("Noon")
    assert "always played on Normal" in menu.go("Back", "Back", "Missions", "A Lesson").control("Measure").disabled


def test_a_user_folder_that_cannot_be_written_stops_no_match(measure, workers, home):
    home.mkdir(exist_ok=True)
    for name in ("cache", "reports"):
        (home / name).write_text("in the way")
    workers.allowed.release(2)
    until(measure.go("Start"), lambda: measure.shows("2 of 24 matches"))
    assert finish(measure.go("Stop")).shows("new results are not kept")
    until(measure.go("Save report"), lambda: measure.shows("The report could not be saved"))


def test_real_workers_play_a_scenario_that_is_on_no_disk_and_go_when_the_game_quits(tmp_path, open_menu, monkeypatch):
    monkeypatch.setattr("game.ui.measure.measurement.JOBS", 1)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    scenario, before = load_scenario(last_stand(tmp_path / "gone")), set(multiprocessing.active_children())
    shutil.rmtree(tmp_path / "gone")
    menu = open_menu()
    menu.app.go.measure(scenario)
    menu.settle().step()
    until(menu.go("20", "Start"), lambda: "Novice on Easy" in menu.labels())
    assert set(multiprocessing.active_children()) - before and list(tmp_path.glob("muster-*/*.replay"))
    menu.close_window()
    menu.app.close()
    assert not set(multiprocessing.active_children()) - before
    assert not list(tmp_path.glob("muster-*"))
