"""Frames of the real battle screen at 1920×1080: input, ticks, recording, sound, field and panels."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from game.content.launch import Launch
from game.content.scenario import Scenario, load_scenario, scenario_from
from game.match import Match
from game.mission.state import WAITING
from game.sim.state import FIGHTING
from game.sim.units import TICKS_PER_SECOND
from game.storage import saves
from game.terrain.grid import TILE
from game.ui.app import FRAME_RATE, App
from game.ui.battle.launching import resume_match
from game.ui.battle.saving import AUTOSAVE_TICKS
from game.ui.battle.screen import BattleScreen
from game.ui.shell.screen import Screen
from tests.benchmark.armies import MIX, clash
from tests.benchmark.measuring import LARGE, NO_SAMPLES, Figure, cpu_seconds, large_sample

SIZE = (1920, 1080)
SMOOTH_MS, HITCH_MS = 16.7, 33
SCROLL_PIXELS = 24
ORDERED_SQUADS = 200


def open_window() -> App:
    app = App(Screen(), size=SIZE)
    app.sound.start()
    app.sound.wait_until_ready()
    return app


def open_battle(match: Match, app: App | None = None) -> BattleScreen:
    """Through the loading screen, as a player gets there."""
    app = app or open_window()
    resume_match(app, match)
    while not isinstance(app.top, BattleScreen):
        app.step()
    app.top.stage.pace.paused = app.top.stage.follower.active = False
    return app.top


def film(battle: BattleScreen, seconds: float, act: Callable[[int], object] = lambda frame: None) -> np.ndarray:
    """Each frame's milliseconds. `act` is the player's hand, and counts as part of the frame."""

    def frame(number: int) -> None:
        act(number)
        battle.app.step()

    costs = np.array([cpu_seconds(frame, number) for number in range(round(seconds * FRAME_RATE))]) * 1000
    assert battle.app.top is battle and not battle.match.outcome, "the battle ended while it was being measured"
    return costs


def _skip_to(battle: BattleScreen, tick: int) -> None:
    battle.recording.run((tick - battle.match.tick) / TICKS_PER_SECOND)
    battle.stage.reset()
    film(battle, 0.5)


def smooth(what: str, costs: np.ndarray, share: int) -> Figure:
    within = 100 * np.mean(costs <= SMOOTH_MS)
    measured = f"{within:.1f}% (median {np.median(costs):.1f} ms, longest {costs.max():.0f} ms)"
    return Figure(f"Frames, {what}", measured, f"{share}% within {SMOOTH_MS} ms", bool(within >= share))


def _no_hitch(what: str, costs: np.ndarray) -> Figure:
    longest = float(costs.max())
    return Figure(f"Longest frame, {what}", f"{longest:.1f} ms", f"{HITCH_MS} ms or less", longest <= HITCH_MS)


def crowd() -> Iterator[Figure]:
    battle = open_battle(clash(5000, turned=True))
    camera, world = battle.stage.camera, battle.match.world
    camera.set_zoom(16)
    camera.look_at(np.median(world.troops.x), np.median(world.troops.z))
    film(battle, 1)
    costs = film(battle, 8)
    left, top, right, bottom = camera.bounds()
    x, z = world.troops.x, world.troops.z
    in_view = np.sum((left <= x) & (x < right) & (top <= z) & (z < bottom))
    yield smooth(f"5,000 squads at 16 px a tile ({in_view:,} in view at the end)", costs, 95)
    battle.app.close()


def large_map() -> Iterator[Figure]:
    path = large_sample()
    if path is None:
        yield NO_SAMPLES
        return
    scenario = load_scenario(path)
    battle = open_battle(Match.start(scenario, Launch.of(scenario, "brutal", seed=1)))
    yield smooth(f"{LARGE} at Brutal, still", film(battle, 8), 99)
    yield from _touring(battle)
    yield _autosaving(battle)
    yield _wave_landing(battle)
    battle.app.close()
    yield _fighting(scenario)
    yield _ordering(scenario)


def _touring(battle: BattleScreen) -> Iterator[Figure]:
    """The fog is lifted, since ground that it hides has nothing on it to draw."""
    stage, camera = battle.stage, battle.stage.camera
    home, zoom = (camera.x, camera.z), camera.zoom
    heading = np.array(camera.map_size) * TILE / 2 - home
    right, down = heading / np.hypot(*heading) * SCROLL_PIXELS

    def scroll_and_zoom(frame: int) -> None:
        camera.pan(right / 2, down / 2)
        if frame % 15 == 0:
            camera.zoom_by(-1 if frame // 150 % 2 == 0 else 1)

    stage.fog_lifted = True
    yield smooth("scrolling over new ground", film(battle, 10, lambda frame: camera.pan(right, down)), 99)
    yield smooth("zooming over new ground", film(battle, 10, scroll_and_zoom), 99)
    stage.fog_lifted = False
    camera.set_zoom(zoom)
    camera.look_at(*home)


def _autosaving(battle: BattleScreen) -> Figure:
    battle.app.now += AUTOSAVE_TICKS / TICKS_PER_SECOND
    _skip_to(battle, AUTOSAVE_TICKS - 2 * TICKS_PER_SECOND)
    assert not saves.list_saves()
    costs = film(battle, 3)
    assert saves.list_saves()
    return _no_hitch("an autosave", costs)


def _wave_landing(battle: BattleScreen) -> Figure:
    waves = battle.match.script.state.waves
    wave = min((wave for wave in waves if wave.status == WAITING and wave.due), key=lambda wave: wave.due)
    _skip_to(battle, wave.due - 2 * TICKS_PER_SECOND)
    costs = film(battle, 5)
    assert wave.status != WAITING
    return _no_hitch("a wave landing", costs)


def _fighting(scenario: Scenario) -> Figure:
    """The stand-in plays for ten minutes; the player takes over at the moment when most squads were fighting."""
    launch = Launch.of(scenario, "brutal", seed=1, stand_in=True)
    match = Match.start(scenario, launch)
    peaks = [(0, 0.0, match.snapshot())]
    while match.seconds < 600 and not match.outcome:
        match.run(2)
        if (fighting := np.sum(match.world.troops.action == FIGHTING)) > peaks[-1][0]:
            peaks.append((fighting, match.seconds, match.snapshot()))
    # The film must end before the battle does.
    most, _, thickest = [peak for peak in peaks if peak[1] < match.seconds - 30][-1]
    match = Match.restore(scenario, launch, match.world.ground, thickest)
    match.hand_to_player(match.human)
    battle, troops = open_battle(match), match.world.troops
    x, z = troops.x[troops.action == FIGHTING], troops.z[troops.action == FIGHTING]
    middle = np.argmax(np.sum(np.hypot(x - x[:, None], z - z[:, None]) < 15 * TILE, axis=1))
    battle.stage.look_at(x[middle], z[middle])
    battle.commands.selection.choose_troops(battle.commands.selection.army())
    film(battle, 0.5)
    costs = film(battle, 10)
    battle.app.close()
    return smooth(f"in the thick of a fight ({most} squads fighting)", costs, 99)


def _ordering(scenario: Scenario) -> Figure:
    """The sample gives the player fewer squads than this, so more are written into its map."""
    mission, battlefield = scenario.sources
    written = json.loads(battlefield.text)
    first = next(spawn for spawn in written["spawns"] if spawn.get("player_id") == 1)
    written["spawns"] += [
        {"type": MIX[index % len(MIX)], "x": first["x"] + index % 20, "z": first["z"] + index // 20, "player_id": 1}
        for index in range(ORDERED_SQUADS)
    ]
    scenario = scenario_from(mission, replace(battlefield, text=json.dumps(written)))
    battle = open_battle(Match.start(scenario, Launch.of(scenario, "brutal", seed=1)))
    camera, selection = battle.stage.camera, battle.commands.selection
    army = selection.army()[-ORDERED_SQUADS:]
    selection.choose_troops(army)
    selection.centre()
    film(battle, 1)
    x, z = (round(tiles * TILE - here) for tiles, here in zip(camera.map_size, (camera.x, camera.z), strict=True))

    def order(frame: int) -> None:
        if frame == 0:
            assert len(army) == ORDERED_SQUADS and battle.commands.give(battle.commands.order("move", x=x, z=z))

    costs = film(battle, 4, order)
    battle.app.close()
    return _no_hitch(f"ordering {ORDERED_SQUADS} squads across that map", costs)
