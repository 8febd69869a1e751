"""What hangs round a squad: its bars, rank, white flag, conditions and load, and the way it faces."""

import numpy as np

from game.render.art import sign_art
from game.render.art.sign_art import BAR_STEPS, HEADINGS
from game.render.art.squads import SYMBOL_ZOOM
from game.render.art.svg import Sprite
from game.render.layers.batch import SpriteTable
from game.render.layers.conditions import HARMFUL, ICONS, conditions
from game.render.layers.frame import Frame
from game.rules.battle_tuning import FULL_MORALE
from game.rules.stock import RESOURCES
from game.sim.state import MOST_RANK
from game.sim.units import TICK_MS
from game.sim.view import Banner

BAR_SHOWN_MS = 6000
"""Zoomed far out, a bar shows only this long after a wound."""
CLOSE_ZOOM = 16
MOST_EXPLAINED = 60
"""Over a larger selection, conditions would be clutter."""
_BITS = 1 << np.arange(len(ICONS))
_ALWAYS_SHOWN = sum(1 << list(ICONS).index(name) for name in ("wading", "hidden", "refilling"))


class SquadSigns:
    def __init__(self, owners: list[Banner]) -> None:
        self._owners = owners
        self._bars = SpriteTable(self._bar, (len(owners), BAR_STEPS + 1))
        self._morale = SpriteTable(_morale_bar, (BAR_STEPS + 1, 2))
        self._badges = SpriteTable(sign_art.rank_badge, (2,))
        self._chevrons = SpriteTable(sign_art.chevrons, (MOST_RANK + 1,))
        self._flags = SpriteTable(sign_art.white_flag, (2,))
        self._conditions = SpriteTable(_condition_row, (1 << len(ICONS),))
        self._loads = SpriteTable(_load, (len(RESOURCES),))
        self._arrows = SpriteTable(_arrow, (HEADINGS, 2))

    def draw_facing(self, frame: Frame, rows: np.ndarray, x: np.ndarray, y: np.ndarray, radius: np.ndarray) -> None:
        """An arrowhead on each ring, whose radius is in pixels. It lies over the figures, who would hide it."""
        troops = frame.view.troops
        heading = sign_art.heading_of(troops.facing[rows])
        turn, squash = heading * (2 * np.pi / HEADINGS), sign_art.RING_SQUASH if frame.zoom > SYMBOL_ZOOM else 1
        arrows = frame.sprites(self._arrows, heading, ~frame.view.is_friend(troops.side[rows]))
        frame.signs.add(arrows, x + radius * np.cos(turn), y + radius * squash * np.sin(turn))

    def draw(self, frame: Frame, rows: np.ndarray, ringed: np.ndarray, x: np.ndarray, top: np.ndarray) -> None:
        troops, zoom, far = frame.view.troops, frame.zoom, frame.zoom <= SYMBOL_ZOOM

        def hang(table: SpriteTable, on: np.ndarray, *columns: np.ndarray, right: float = 0, down: float = 0) -> None:
            if on.any():
                sprites = frame.sprites(table, *(column[on] for column in columns))
                frame.signs.add(sprites, x[on] + right, top[on] + down, top[on])

        health, most, running = troops.health[rows], troops.max_health[rows], troops.running[rows] > 0
        morale, wavers = troops.morale[rows], frame.view.tuning.battle.wavers_below
        shaken = (morale < np.where(ringed, FULL_MORALE, (FULL_MORALE + wavers) // 2)) & ~running & (not far)
        hurt = health < most
        if far:
            hurt &= frame.now - troops.hurt_at[rows] * TICK_MS < BAR_SHOWN_MS
        barred = (hurt | ringed | shaken) & (zoom >= 6)
        hang(self._bars, barred, troops.owner[rows], np.clip(health * BAR_STEPS // most, 1, BAR_STEPS))
        hang(self._morale, shaken, np.clip(morale * BAR_STEPS // FULL_MORALE, 1, BAR_STEPS), morale < wavers)
        if zoom >= 6:
            hang(self._flags, running, (troops.id[rows] + frame.now // 250) % 2, down=-4)
        commander = frame.view.stats.commander[troops.kind[rows]]
        badged, lift = ((troops.elite[rows] > 0) | commander & (not far)) & ~running, max(zoom // 6, 4)
        hang(self._badges, badged & barred, commander, down=-lift - zoom // 10 - 4)
        hang(self._badges, badged & ~barred, commander, down=-lift)
        if zoom < CLOSE_ZOOM:
            return
        rank, load = troops.rank[rows], troops.load[rows]
        hang(self._chevrons, rank > 0, rank, right=-zoom * 0.5 - 7)
        hang(self._loads, load >= 0, load, right=zoom * 0.8, down=zoom * 0.3)
        bits = _BITS @ np.array([*conditions(frame.view, rows).values()])
        explained = ringed & (len(frame.selected) <= MOST_EXPLAINED)
        bits = np.where(explained, bits, bits & _ALWAYS_SHOWN) * ~running
        hang(self._conditions, (bits > 0) & ~badged, bits, down=-zoom // 10 - 3)
        hang(self._conditions, (bits > 0) & badged, bits, down=-zoom // 2 - 8)

    def _bar(self, zoom: int, owner: int, steps: int) -> Sprite:
        share = steps / BAR_STEPS
        return sign_art.bar(*_bar_size(zoom), share, sign_art.health_colour(share), self._owners[owner].colour)


def _bar_size(zoom: int) -> tuple[int, int]:
    return max(zoom * 7 // 8, 8), min(max(zoom // 10, 2), 5)


def _morale_bar(zoom: int, steps: int, wavering: int) -> Sprite:
    colour = sign_art.WAVERING_COLOUR if wavering else sign_art.MORALE_COLOUR
    picture, (middle, _) = sign_art.bar(*_bar_size(zoom), steps / BAR_STEPS, colour, colour)
    return picture, (middle, 1)


def _condition_row(zoom: int, bits: int) -> Sprite:
    held = [name for place, name in enumerate(ICONS) if bits >> place & 1]
    icons = [(ICONS[name], sign_art.FOE if name in HARMFUL else sign_art.FRIEND) for name in held]
    return sign_art.icon_row(icons, min(max(zoom * 9 // 16, 12), 22))


def _load(zoom: int, resource: int) -> Sprite:
    return sign_art.icon(RESOURCES[resource], max(zoom * 5 // 8, 14), sign_art.GOLD)


def _arrow(zoom: int, heading: int, foe: int) -> Sprite:
    return sign_art.arrowhead(min(max(zoom * 5 // 4, 16), 44), heading, sign_art.FOE if foe else sign_art.FRIEND)
