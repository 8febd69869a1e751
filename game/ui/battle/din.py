"""The noise of the field, from what the viewer can see."""

import numpy as np

from game.content.rules import TROOP_TYPES, TroopType
from game.render.camera import DEFAULT_ZOOM, Camera
from game.sim.events import Events
from game.sim.fog import sees
from game.sim.world import World
from game.ui.sound import Sound

EARSHOT = 1.4
"""In half-windows from the middle of the view."""
_WORK_TICKS = 7


def _blow_sound(kind: TroopType) -> str:
    if not kind.weapon:
        return ""
    return "siege" if kind.body == "siege" else "arrow" if kind.ranged else "melee"


_BLOW_SOUNDS = np.array([*map(_blow_sound, TROOP_TYPES), "arrow"])
"""By troop type. The last is a tower's, whose kind is −1."""


def play_din(sound: Sound, camera: Camera, world: World, viewer: int | None, events: Events) -> None:
    def play(name: str, x: np.ndarray, z: np.ndarray) -> None:
        if not len(x):
            return
        right, down = camera.to_screen(x, z)
        across = 2 * right / camera.viewport[0] - 1
        distance = np.maximum(np.abs(across), np.abs(2 * down / camera.viewport[1] - 1))
        if viewer is not None:
            distance[~sees(world.state, viewer, x, z)] = np.inf
        nearest = distance.argmin()
        if distance[nearest] < EARSHOT:
            closeness = min(camera.zoom / DEFAULT_ZOOM, 1) ** 0.5
            sound.play(name, closeness * (1 - 0.5 * float(distance[nearest])), 0.8 * float(across[nearest]))

    for blows in events.blows:
        names = _BLOW_SOUNDS[blows.kind]
        for name in ("melee", "arrow", "siege"):
            play(name, blows.x[names == name], blows.z[names == name])
    for fallen in events.fallen:
        if fallen.killed:
            play("death", fallen.x, fallen.z)
    for notice in events.notices:
        if notice.kind == "razed":
            play("collapse", np.array([notice.x]), np.array([notice.z]))
    if world.state.tick % _WORK_TICKS == 0:
        working = world.troops.worked > 0
        play("work", world.troops.x[working], world.troops.z[working])
