"""Small matches, and ways to the screens that look back on them."""

from game.content.launch import Launch
from game.content.scenario import reference_to
from game.match import Match
from game.sim.combat.casualties import collapse
from game.storage.recording import Recording
from game.ui.battle.screen import BattleScreen
from game.ui.result.screen import ResultScreen
from game.ui.shell.loading import LoadingScreen
from game.ui.shell.screen import Screen
from tests.support.battles import CONSUL, HANNIBAL, group, wave
from tests.support.driver import Driver
from tests.support.files import load_map, load_mission, spawn, write_campaign

WAVE_TICK, END_TICK = 30, 60


def sortie(folder, seconds=END_TICK / 10, map_keys=(), **keys):
    """Won by waiting. At Normal the enemy has 4 troops, 100 gold and a wave of 2."""
    enemy = {
        "starting_units": [group("spearman", 4, 35, 35)],
        "starting_resources": {"gold": 100},
        "waves": [wave(35, 30, WAVE_TICK / 10, archer=2)],
    }
    written = {
        "title": "The Sortie",
        "player_setup": {"starting_units": [group(CONSUL, 1, 4, 4), group("archer", 3, 6, 6)]},
        "ai_setups": [enemy],
        "victory_conditions": [{"type": "survive_duration", "duration": seconds}],
    }
    return load_mission(folder, {"grid": {"width": 40, "height": 40}, **dict(map_keys)}, **written | keys)


def field(folder, seats=3, **keys):
    """Each seat has a commander and two spearmen."""
    spawns = []
    for seat in range(seats):
        x, z = 4 + seat % 3 * 20, 4 + seat // 3 * 20
        spawns += [spawn(HANNIBAL if seat % 2 else CONSUL, x, z, seat + 1)]
        spawns += [spawn("spearman", x + step, z + 2, seat + 1) for step in (0, 2)]
    return load_map(folder, {"name": "The Field", "spawns": spawns} | keys)


def campaign(folder, outro="The ford is ours.", **keys):
    """Returns the first of its two missions, and its reference."""
    sortie(folder, stem="sequel", title="The Sequel")
    path = write_campaign(folder, [{"mission_id": "sortie", "outro_text": outro}, "sequel"], title="The War")
    return sortie(folder, **keys), reference_to(path)


def played(scenario, preset="normal", seconds=60, falling=(), note=None, **launch):
    recording = Recording(Match.start(scenario, Launch.of(scenario, preset, **launch)))
    recording.run(1)
    if note:
        recording.pin_note(note)
    for owner in falling:
        collapse(recording.match.world, recording.match.world.slot_of(owner))
    recording.run(seconds - 1)
    return recording


def opened(screen, size=(1024, 640)):
    """The screen, over a blank one that stands for the menus."""
    driver = Driver(Screen(), size)
    show(driver, screen)
    return driver


def show(driver, screen):
    driver.app.push(screen)
    driver.step(seconds=0)


def result_of(recording, size=(1024, 640)):
    return opened(ResultScreen(recording), size)


def loaded(driver):
    """Waits out any loading screen, and returns the one that follows."""
    while isinstance(driver.screen, LoadingScreen):
        driver.step(seconds=0)
    return driver.screen


def battle_match(driver):
    assert isinstance(loaded(driver), BattleScreen)
    return driver.screen.match


def troops(match, owner):
    return sum(unit["owner"] == owner for unit in match.report()["units"])
