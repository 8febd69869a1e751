"""Gets to the side-by-side screen, and to a moment worth seeing in it."""

from game.match import Match
from game.sim.units import ticks
from game.ui.side_by_side.screen import SideBySideScreen
from game.ui.viewport.following import under_attack
from tests.support.battles import group, wave
from tests.support.files import spawn, write_mission

SEARCHED_SECONDS, LONGEST_WAIT_SECONDS = 200, 1200
"""From the first blow, and for it."""
BIG = 0.5
"""A clash is big if it strikes this share of the troops that the biggest does."""


def raid(folder, **keys):
    """A small mission. At Normal, 5 enemies stand far off, and at 0:02 a wave of 4 falls on the player's 4."""
    enemy = {
        "starting_resources": {"gold": 100},
        "waves": [wave(13, 8, 2, swordsman=4) | {"label": "The raiders"}],
        "posture": "garrison",
    }
    written = {
        "title": "Raid",
        "player_setup": {"starting_units": [group("spearman", 4, 8, 8)]},
        "ai_setups": [enemy],
        "victory_conditions": [{"type": "survive_duration", "duration": 60}],
    }
    spawns = [spawn("archer", 50 + step, 42, 2) for step in range(5)]
    battlefield = {"grid": {"width": 64, "height": 56}, "spawns": spawns, "skirmish_hidden": True}
    return write_mission(folder, battlefield | keys.pop("map_keys", {}), stem="raid", **written | keys)


def wait_for_panes(app):
    """Steps through the loading screen, and leaves the matches at their first tick."""
    while not isinstance(app.top, SideBySideScreen) or not app.top.ui.controls:
        assert app.top.animating(), f"{type(app.top).__name__} is not loading anything"
        app.step(0)
    return app.top


def first_big_clash(screen, preset):
    """When and where it is joined on that preset. Rules and missions change, so it is looked for."""
    scenario, ground = screen.lineup.scenario, screen.stage.panes[0].picture.ground
    match = Match.start(scenario, screen.lineup.launch(preset).model_copy(update={"stand_in": True}), ground)
    struck = {}
    until = LONGEST_WAIT_SECONDS
    while match.seconds < until and not match.outcome:
        match.run(1)
        view = match.view(None)
        if len(places := (view.troops.x + 1j * view.troops.z)[under_attack(view)]):
            struck[match.tick], until = places, min(until, match.seconds + SEARCHED_SECONDS)
    assert struck, f"nobody fights in {scenario.title}"
    tick = next(tick for tick, places in struck.items() if len(places) >= BIG * max(map(len, struck.values())))
    central = min(struck[tick], key=lambda place: abs(struck[tick] - place).sum())
    return tick, (central.real, central.imag)


def skip_to(screen, tick, lead_seconds=0):
    stage = screen.stage
    while stage.playing and stage.tick < tick - ticks(lead_seconds):
        stage.step()
    stage.show_action(stage.playing)
