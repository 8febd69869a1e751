"""What is shown beside a squad: its ground, a blow on its flank, what bears on it, and a word for its trouble."""

import numpy as np

from game.render.art import sign_art
from game.render.art.banner_art import RUNNING, WAVERING
from game.render.art.sign_art import HEADINGS, heading_of
from game.render.art.svg import Sprite
from game.render.layers.batch import SpriteTable
from game.render.layers.conditions import HARMFUL, ICONS, conditions
from game.render.layers.frame import Frame
from game.render.layers.motion import TURNS, Motion
from game.render.squads.banners import banner_width, foes, nerves
from game.render.squads.pins import Pins
from game.rules.stock import RESOURCES
from game.sim.bearings import FRONT
from game.sim.state import FIGHTING, FREE
from game.sim.view import View

TROUBLES = ("", "Wavering", "Flanked", "Hit in the rear", "Running")
"""The gravest last."""
_TROUBLE_ICONS = ("", "morale", "flanked", "flanked", "routing")
IN_ACTION_TICKS = 40
MOST_WORDS, WORD_ROOM, SAME_WORD_ROOM = 8, (104, 22), 150
MOST_EXPLAINED = 12
"""Over a larger selection, conditions would be clutter."""
_BITS = 1 << np.arange(len(ICONS))
_ALWAYS_SHOWN, _SHOWN_IN_ACTION, _BRACED = (
    sum(1 << list(ICONS).index(name) for name in names)
    for names in (("wading", "hidden", "refilling"), ("high", "crossing"), ("braced",))
)


def flanked(view: View, motion: Motion, rows: np.ndarray) -> np.ndarray:
    return (motion.struck_on(rows, view.tick) != FRONT) & (view.troops.running[rows] == 0)


class SquadSigns:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._plots = SpriteTable(_plot, (HEADINGS, 2, 2))
        self._thrusts = SpriteTable(_thrust, (HEADINGS,))
        self._conditions = SpriteTable(_condition_column, (1 << len(ICONS),))
        self._loads = SpriteTable(_load, (len(RESOURCES),))
        self._words = SpriteTable(_word, (len(TROUBLES), 2))

    def mark_chosen(self, frame: Frame, pins: Pins, rows: np.ndarray, selected: np.ndarray) -> None:
        """The ground under each, with a point on the side that it faces."""
        troops = frame.view.troops
        foe = ~frame.view.is_friend(troops.side[rows])
        pins.add(frame.sprites(self._plots, heading_of(troops.facing[rows]), foe, selected), rows)

    def mark_flanks(self, frame: Frame, pins: Pins, rows: np.ndarray, lift: float) -> None:
        """An arrow into the side on which each was struck."""
        if len(rows := rows[flanked(frame.view, self._motion, rows)]):
            source = self._motion.flanked_from[rows]
            offset = TURNS[source] * max(0.5 * frame.zoom, 5) - 1j * lift
            pins.add(frame.sprites(self._thrusts, heading_of(source)), rows, offset, over=2000)

    def mark_conditions(self, frame: Frame, pins: Pins, rows: np.ndarray, chosen: np.ndarray, flag: np.ndarray) -> None:
        """Beside each banner, whose foot is at `flag`: all of them when chosen, and otherwise those that matter now."""
        view, troops = frame.view, frame.view.troops
        bits = _BITS @ np.array([*conditions(view, rows).values()])
        in_action = (troops.action[rows] != FREE) | (view.tick - troops.hurt_at[rows] < IN_ACTION_TICKS)
        told = _ALWAYS_SHOWN | in_action * _SHOWN_IN_ACTION | (troops.action[rows] != FIGHTING) * _BRACED
        explained = chosen & (len(frame.selected) <= MOST_EXPLAINED)
        bits = np.where(explained, bits, bits & told) * (troops.running[rows] == 0)
        if len(on := bits.nonzero()[0]):
            pins.add(frame.sprites(self._conditions, bits[on]), rows[on], flag[on] + banner_width(frame.zoom) / 2)

    def mark_loads(self, frame: Frame, pins: Pins, rows: np.ndarray) -> None:
        load = frame.view.troops.load[rows]
        if len(on := (load >= 0).nonzero()[0]):
            pins.add(frame.sprites(self._loads, load[on]), rows[on], -1.15j * frame.zoom)

    def name_troubles(self, frame: Frame, pins: Pins, rows: np.ndarray, above: np.ndarray) -> None:
        """A few, the gravest first, and none over another."""
        view, motion, nerve = frame.view, self._motion, nerves(frame.view, rows)
        trouble = np.where(flanked(view, motion, rows), 1 + motion.flanked_on[rows], nerve == WAVERING)
        trouble[nerve == RUNNING] = TROUBLES.index("Running")
        if not len(troubled := trouble.nonzero()[0]):
            return
        troubled = troubled[(-trouble[troubled]).argsort(kind="stable")]
        x, y = frame.camera.to_screen(motion.x[rows[troubled]], motion.z[rows[troubled]])
        spot = x + 1j * y + above[troubled]
        named: list[int] = []
        while len(troubled) and len(named) < MOST_WORDS:
            named.append(troubled[0])
            gap = spot - spot[0]
            clear = (abs(gap.real) > WORD_ROOM[0]) | (abs(gap.imag) > WORD_ROOM[1])
            clear &= (trouble[troubled] != trouble[named[-1]]) | (abs(gap) > SAME_WORD_ROOM)
            troubled, spot = troubled[clear], spot[clear]
        words = frame.sprites(self._words, trouble[named], foes(view, rows[named]))
        pins.add(words, rows[named], above[named], over=4000)


def _plot(zoom: int, heading: int, foe: int, selected: int) -> Sprite:
    return sign_art.plot(zoom, heading, sign_art.FOE if foe else sign_art.FRIEND, 0.9 if selected else 0.6, bool(foe))


def _thrust(zoom: int, heading: int) -> Sprite:
    return sign_art.thrust(min(max(zoom, 20), 44), heading)


def _condition_column(zoom: int, bits: int) -> Sprite:
    held = [name for place, name in enumerate(ICONS) if bits >> place & 1]
    icons = [(ICONS[name], sign_art.FOE if name in HARMFUL else sign_art.GOLD) for name in held]
    return sign_art.icon_column(icons, banner_width(zoom) * 2 // 3 + 1)


def _load(zoom: int, resource: int) -> Sprite:
    return sign_art.icon(RESOURCES[resource], max(zoom // 2, 14), sign_art.GOLD)


def _word(zoom: int, trouble: int, foe: int) -> Sprite:
    colour = sign_art.GOLD if foe else sign_art.ALARM
    return sign_art.tag(TROUBLES[trouble], 13 if zoom < 32 else 15, colour, _TROUBLE_ICONS[trouble])
