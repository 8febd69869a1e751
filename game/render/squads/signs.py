"""What is shown beside a squad: its ground, a blow on its flank, and what bears on it."""

import numpy as np

from game.render.art import sign_art
from game.render.art.sign_art import HEADINGS, heading_of
from game.render.art.svg import Sprite
from game.render.camera import MAP_ZOOM
from game.render.layers.batch import SpriteTable
from game.render.layers.conditions import HARMFUL, ICONS, conditions
from game.render.layers.frame import Frame
from game.render.layers.motion import TURNS, Motion
from game.render.squads.banners import banner_width
from game.render.squads.pins import Pins
from game.rules.stock import RESOURCES
from game.sim.bearings import FRONT
from game.sim.state import FIGHTING, FREE
from game.sim.view import View
from game.terrain.grid import TILE
from game.terrain.ground import Surface

IN_ACTION_TICKS = 40
MOST_EXPLAINED = 12
"""Over a larger selection, conditions would be clutter."""
_BITS = 1 << np.arange(len(ICONS))
_ALWAYS_SHOWN, _SHOWN_IN_ACTION, _BRACED, _HIGH = (
    sum(1 << list(ICONS).index(name) for name in names)
    for names in (("wading", "hidden", "refilling"), ("high", "crossing"), ("braced",), ("high",))
)


def flanked(view: View, motion: Motion, rows: np.ndarray) -> np.ndarray:
    return (motion.struck_on(rows, view.tick) != FRONT) & (view.troops.running[rows] == 0)


class SquadSigns:
    def __init__(self, view: View, motion: Motion) -> None:
        self._motion, owners = motion, view.owners
        self._plots = SpriteTable(_plot, (HEADINGS, 2, 2))
        self._thrusts = SpriteTable(
            lambda size, heading, owner: sign_art.thrust(size, heading, owners[owner].colour), (HEADINGS, len(owners))
        )
        self._conditions = SpriteTable(_condition_column, (1 << len(ICONS),))
        self._loads = SpriteTable(_load, (len(RESOURCES),))

    def mark_chosen(self, frame: Frame, pins: Pins, rows: np.ndarray, selected: np.ndarray) -> None:
        """The ground under each, with a point on the side that it faces."""
        troops = frame.view.troops
        foe = ~frame.view.is_friend(troops.side[rows])
        pins.add(frame.sprites(self._plots, heading_of(troops.facing[rows]), foe, selected), rows)

    def mark_flanks(self, frame: Frame, pins: Pins, rows: np.ndarray, lift: float) -> None:
        """An arrow in the attacker's colour, into the side on which each was struck. It lies under the banners."""
        if len(rows := rows[flanked(frame.view, self._motion, rows)]):
            source = self._motion.flanked_from[rows]
            offset = TURNS[source] * max(0.5 * frame.zoom, 5) - 1j * lift
            whose = heading_of(source), self._motion.flanked_by[rows]
            pins.add(
                frame.signs_of(self._thrusts, frame.sign_size(26 if frame.zoom > MAP_ZOOM else 19, 52), *whose),
                rows,
                offset,
                -2000,
            )

    def mark_conditions(self, frame: Frame, pins: Pins, rows: np.ndarray, chosen: np.ndarray, flag: np.ndarray) -> None:
        """Beside each banner, whose foot is at `flag`: all of them when chosen, and otherwise those that matter now."""
        view, troops = frame.view, frame.view.troops
        bits = _BITS @ np.array([*conditions(view, rows).values()])
        in_action = (troops.action[rows] != FREE) | (view.tick - troops.hurt_at[rows] < IN_ACTION_TICKS)
        told = _ALWAYS_SHOWN | in_action * _SHOWN_IN_ACTION | (troops.action[rows] != FIGHTING) * _BRACED
        # Height is worth a sign only over an enemy who lacks it.
        level = (
            view.ground.surface.take(
                troops.aim_z[rows] // TILE * view.ground.width + troops.aim_x[rows] // TILE, mode="clip"
            )
            == Surface.HIGH.value
        )
        told &= ~(level * _HIGH)
        explained = chosen & (len(frame.selected) <= MOST_EXPLAINED)
        bits = np.where(explained, bits, bits & told) * (troops.running[rows] == 0)
        if len(on := bits.nonzero()[0]):
            width = banner_width(frame)
            pins.add(frame.signs_of(self._conditions, width * 2 // 3 + 1, bits[on]), rows[on], flag[on] + width / 2)

    def mark_loads(self, frame: Frame, pins: Pins, rows: np.ndarray) -> None:
        load = frame.view.troops.load[rows]
        if len(on := (load >= 0).nonzero()[0]):
            pins.add(frame.sprites(self._loads, load[on]), rows[on], -1.15j * frame.zoom)


def _plot(zoom: int, heading: int, foe: int, selected: int) -> Sprite:
    return sign_art.plot(zoom, heading, sign_art.FOE if foe else sign_art.FRIEND, 0.9 if selected else 0.6, bool(foe))


def _condition_column(side: int, bits: int) -> Sprite:
    held = [name for place, name in enumerate(ICONS) if bits >> place & 1]
    icons = [(ICONS[name], sign_art.FOE if name in HARMFUL else sign_art.GOLD) for name in held]
    return sign_art.icon_column(icons, side)


def _load(zoom: int, resource: int) -> Sprite:
    return sign_art.icon(RESOURCES[resource], max(zoom // 2, 14), sign_art.GOLD)
