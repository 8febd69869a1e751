"""The noise of the field, from what the viewer can see."""

from functools import lru_cache

import numpy as np

from game.render.camera import DEFAULT_ZOOM, Camera
from game.rules.ruleset import Ruleset
from game.rules.types import TroopType
from game.sim.events import Events
from game.sim.view import View
from game.ui.sound import Sound

EARSHOT = 1.4
"""In half-windows from the middle of the view."""
_WORK_TICKS = 7


def _blow_sound(kind: TroopType) -> str:
    if not kind.weapon:
        return ""
    return "siege" if kind.body == "siege" else "arrow" if kind.ranged else "melee"


@lru_cache(2)
def _blow_sounds(rules: Ruleset) -> np.ndarray:
    return np.array([*map(_blow_sound, rules.troop_types)])


def play_battle_sounds(sound: Sound, camera: Camera, view: View, events: Events) -> None:
    def play(name: str, x: np.ndarray, z: np.ndarray) -> None:
        if not len(x):
            return
        right, down = camera.to_screen(x, z)
        across = 2 * right / camera.viewport[0] - 1
        distance = np.maximum(np.abs(across), np.abs(2 * down / camera.viewport[1] - 1))
        distance[~view.sees(x, z)] = np.inf
        nearest = distance.argmin()
        if distance[nearest] < EARSHOT:
            closeness = min(camera.zoom / DEFAULT_ZOOM, 1) ** 0.5
            sound.play(name, closeness * (1 - 0.5 * float(distance[nearest])), 0.8 * float(across[nearest]))

    for blows in events.blows:
        names = np.full(len(blows.id), "arrow") if blows.by_towers else _blow_sounds(view.rules)[blows.kind]
        for name in ("melee", "arrow", "siege"):
            play(name, blows.x[names == name], blows.z[names == name])
    for fallen in events.fallen:
        if fallen.killed:
            play("death", fallen.x, fallen.z)
    for notice in events.notices:
        if notice.kind == "razed":
            play("collapse", np.array([notice.x]), np.array([notice.z]))
    if view.tick % _WORK_TICKS == 0:
        working = view.troops.worked > 0
        play("work", view.troops.x[working], view.troops.z[working])
