"""The noise of the field, from what the viewer can see."""

from functools import lru_cache

import numpy as np

from game.render.camera import DEFAULT_ZOOM, Camera
from game.render.layers.conditions import charging
from game.rules.ruleset import Ruleset
from game.rules.types import TroopType
from game.sim.events import Cause, Events
from game.sim.state import FIGHTING
from game.sim.view import View
from game.ui.sound import Sound

EARSHOT = 1.4
"""In half-windows from the middle of the view."""
NOTICE_SOUNDS = {"razed": "collapse", "routed": "rout", "rallied": "rally"}
LOUDEST_DIN, LOUDEST_CHARGE = 24, 4
"""So many squads are as loud as any more."""
LEAST_DIN = 3
_WORK_TICKS, _LISTEN_TICKS = 7, 3
_SHOCKS = int(Cause.CHARGE | Cause.BRACE)


def _blow_sound(kind: TroopType) -> str:
    if not kind.weapon:
        return ""
    return "siege" if kind.body == "siege" else "arrow" if kind.ranged else "melee"


@lru_cache(2)
def _blow_sounds(rules: Ruleset) -> np.ndarray:
    return np.array([*map(_blow_sound, rules.troop_types)])


def play_battle_sounds(sound: Sound, camera: Camera, view: View, events: Events) -> None:
    def play(name: str, x: np.ndarray, z: np.ndarray, loudest: int = 1, least: int = 1) -> None:
        """From the nearest place, or if more are louder, from the middle of all in earshot."""
        if not len(x) or not sound.is_due(name):
            return
        right, down = camera.to_screen(x, z)
        across = 2 * right / camera.viewport[0] - 1
        distance = np.maximum(np.abs(across), np.abs(2 * down / camera.viewport[1] - 1))
        if len(heard := np.flatnonzero((distance < EARSHOT) & view.sees(x, z))) >= least:
            nearest = heard[distance[heard].argmin()]
            volume = min(camera.zoom / DEFAULT_ZOOM * len(heard) / loudest, camera.zoom / DEFAULT_ZOOM, 1) ** 0.5
            pan = across[heard].mean() if loudest > 1 else across[nearest]
            sound.play(name, volume * (1 - 0.5 * float(distance[nearest])), 0.8 * float(pan))

    troops = view.troops
    for notice in events.notices:
        if notice.kind in NOTICE_SOUNDS:
            play(NOTICE_SOUNDS[notice.kind], np.array([notice.x]), np.array([notice.z]))
    if events.risen:
        rows = view.rows_of(events.risen)
        play("graves", troops.x[rows], troops.z[rows])
    for blows in events.blows:
        shocks = (blows.causes & _SHOCKS) > 0
        play("crash", blows.at_x[shocks], blows.at_z[shocks])
        names = np.full(len(blows.id), "arrow") if blows.by_towers else _blow_sounds(view.rules)[blows.kind]
        for name in ("melee", "arrow", "siege"):
            play(name, blows.x[names == name], blows.z[names == name])
    for fallen in events.fallen:
        if fallen.killed:
            play("death", fallen.x, fallen.z)
    if view.tick % _LISTEN_TICKS == 2:
        melee = (troops.action == FIGHTING) & view.stats.melee[troops.kind]
        horse = charging(view, np.arange(len(troops)))
        play("din", troops.x[melee], troops.z[melee], LOUDEST_DIN, LEAST_DIN)
        for name in ("hooves", "war_cry"):
            play(name, troops.x[horse], troops.z[horse], LOUDEST_CHARGE)
    if view.tick % _WORK_TICKS == 0:
        working = troops.worked > 0
        play("work", troops.x[working], troops.z[working])
