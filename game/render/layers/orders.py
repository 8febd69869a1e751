"""Shows what has been ordered: markers, the selection's routes, a new line, rally flags, ranges and objectives."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.arrays import among
from game.content.colours import Colour
from game.render.art import sign_art
from game.render.art.formations import FORMATIONS
from game.render.art.sign_art import HEADINGS, PULSE_FRAMES
from game.render.art.svg import Sprite, load_svg
from game.render.layers.batch import Allowance, SpriteTable
from game.render.layers.frame import Frame, Line
from game.render.layers.motion import Motion
from game.render.layers.still import Still
from game.sim.state import ATTACK, ATTACK_MOVE, BUILD, GATHER, MOVE, PATROL, RAZE, STILL
from game.sim.units import units
from game.sim.view import Banner
from game.terrain.grid import HALF, TILE

COLOURS: tuple[Colour, ...] = ((170, 244, 140), sign_art.FOE, sign_art.GOLD, (140, 204, 255))
GO, FIGHT, WORK, WATCH = range(len(COLOURS))
MARKS = {
    "move": (GO, ""), "attack": (FIGHT, "attack"), "attack_move": (FIGHT, "attack_move"), "raze": (FIGHT, "attack"),
    "guard": (WATCH, "guard"), "patrol": (WATCH, "patrol"), "hold": (WATCH, "hold"), "stop": (WATCH, "stop"),
    "gather": (WORK, "gather"), "build": (WORK, "build"), "repair": (WORK, "repair"), "rally": (WORK, "rally"),
    "aim": (FIGHT, "range"), "refused": (FIGHT, "cross"),
}  # fmt: skip
"""Each kind's colour and icon."""
ORDER_COLOURS = {MOVE: GO, ATTACK_MOVE: FIGHT, ATTACK: FIGHT, RAZE: FIGHT, PATROL: WATCH, GATHER: WORK, BUILD: WORK}
SYMBOLS = sorted({formation.symbol for formation in FORMATIONS.values()})
MARK_SECONDS = 0.6
DOT_GAP = 13
MOST_ROUTES = MOST_LEGS = 12
SAME_PARTY = 9 * TILE


class Mark(NamedTuple):
    kind: int
    x: int
    z: int
    made: float


class OrderLayer:
    """Runs by the wall clock, as orders are given while the game is paused too."""

    def __init__(self, owners: list[Banner], motion: Motion) -> None:
        self._motion = motion
        self.marks: list[Mark] = []
        self._routes: Still | None = None
        self._pulses = SpriteTable(
            lambda zoom, hue, step: sign_art.order_pulse(zoom, COLOURS[hue], step), (len(COLOURS), PULSE_FRAMES)
        )
        self._icons = SpriteTable(_icon, (len(MARKS),))
        self._dots = SpriteTable(lambda zoom, hue: sign_art.dot(zoom, COLOURS[hue]), (len(COLOURS),))
        self._goals = SpriteTable(
            lambda zoom, hue: sign_art.ring(max(zoom, 24), 10, COLOURS[hue], 1, False), (len(COLOURS),)
        )
        self._flags = SpriteTable(
            lambda zoom, owner, step: sign_art.flag(zoom, owners[owner].colour, step), (len(owners), PULSE_FRAMES)
        )
        self._places = SpriteTable(lambda zoom, hue: sign_art.ring(zoom, 21, COLOURS[hue], 1, False), (len(COLOURS),))
        self._plots = SpriteTable(_plot, (len(COLOURS), HEADINGS))
        self._symbols = SpriteTable(_symbol, (len(SYMBOLS),))
        self._arrows = SpriteTable(_arrow, (len(COLOURS), HEADINGS))
        self._beacons = SpriteTable(sign_art.beacon, (3 * PULSE_FRAMES,))

    def prepare(self, zoom: int) -> None:
        """So that the first order does not wait for its pictures."""
        for table in (self._dots, self._goals):
            table.look_up(zoom, Allowance(), np.arange(len(COLOURS)))

    def mark(self, kind: str, x: int, z: int) -> None:
        self.marks = [
            *self.marks[-15:],
            Mark(list(MARKS).index(kind if kind in MARKS else "move"), x, z, time.monotonic()),
        ]

    def draw(self, frame: Frame) -> None:
        self._draw_marks(frame)
        if frame.highlights.line:
            self._draw_line(frame, frame.highlights.line)
        if len(frame.selected):
            key = frame.scene, frame.selected.tobytes()
            if self._routes is None or not self._routes.serves(key):
                self._routes = Still(frame, key)
                self._draw_routes(self._routes.frame)
            self._routes.add_to(frame)
        for building in frame.highlights.buildings[:MOST_ROUTES]:
            self._draw_building_orders(frame, building)
        for ghost in frame.highlights.ghosts:
            if reach := ghost.building.range:
                area = ghost.area
                self._circle(
                    frame, (area.left + area.right) * HALF, (area.top + area.bottom) * HALF, units(reach), WATCH
                )
        if frame.highlights.objectives:
            x, z = np.array(frame.highlights.objectives).T
            frame.signs.add(
                frame.sprites(self._beacons, frame.now // 50 % (3 * PULSE_FRAMES)), *frame.camera.to_screen(x, z)
            )

    def _draw_marks(self, frame: Frame) -> None:
        now = time.monotonic()
        self.marks = [mark for mark in self.marks if now - mark.made < MARK_SECONDS]
        for mark in self.marks:
            (hue, icon), age = list(MARKS.values())[mark.kind], (now - mark.made) / MARK_SECONDS
            x, y = frame.camera.to_screen(np.array([mark.x]), np.array([mark.z]))
            frame.signs.add(frame.sprites(self._pulses, hue, int(age * PULSE_FRAMES)), x, y)
            if icon:
                frame.signs.add(frame.sprites(self._icons, mark.kind), x, y - 32 - 10 * age, y)

    def _draw_line(self, frame: Frame, line: Line) -> None:
        hue, heading = MARKS[line.kind][0], sign_art.heading_of(np.array([line.facing]))
        (start, end), turn = np.array([line.start, line.end]), heading * 2 * np.pi / HEADINGS
        along = np.linspace(start, end, int(np.hypot(*(end - start)) * frame.zoom / TILE / DOT_GAP) + 2)
        self._dotted(frame, along[:, 0], along[:, 1], hue)
        shown, east, south = frame.on_screen(line.x, line.z, 1), np.cos(turn), np.sin(turn)
        x, y = frame.camera.to_screen(line.x[shown], line.z[shown])
        frame.signs.add(frame.sprites(self._plots, hue, heading), x, y)
        if frame.zoom >= 12:
            symbols = np.array([SYMBOLS.index(FORMATIONS[kind.looks].symbol) for kind in frame.view.rules.troop_types])
            frame.signs.add(frame.sprites(self._symbols, symbols[line.kinds[shown]]), x, y)
        x, y = frame.camera.to_screen(*((start + end) / 2)[:, None])
        ahead = frame.zoom + 16
        frame.signs.add(frame.sprites(self._arrows, hue, heading), x + east * ahead, y + south * ahead)

    def _draw_routes(self, frame: Frame) -> None:
        """One line for each party of the selection that is going the same way."""
        view, troops, rows = frame.view, frame.view.troops, frame.selected
        under_way = among(troops.order[rows], list(ORDER_COLOURS)) & frame.view.is_friend(troops.side[rows])
        rows = rows[under_way & ((troops.leg[rows] != STILL) | among(troops.id[rows], view.troops_with_tasks))]
        # A row a troop: where it is, and where it is going.
        ways = np.column_stack([*self._motion.places(rows, frame.blend), self._goal_of(frame, rows)])
        legs, orders = [], troops.order[rows]
        for _ in range(MOST_ROUTES):
            if not len(rows):
                break
            party = (np.abs(ways - ways[0]).max(axis=1) < SAME_PARTY) & (orders == orders[0])
            x, z, *goal = ways[party].mean(axis=0).tolist()
            queued = view.tasks(int(troops.id[rows[0]]))[:MOST_LEGS]
            for order, to_x, to_z in [(int(orders[0]), *goal), *((task.order, task.x, task.z) for task in queued)]:
                if order in ORDER_COLOURS and min(to_x, to_z) > 0:
                    legs.append((x, z, to_x, to_z, ORDER_COLOURS[order]))
                    x, z = to_x, to_z
            rows, ways, orders = rows[~party], ways[~party], orders[~party]
        if legs:
            self._lines(frame, legs)
            *_, x, z, hues = np.array(legs).T
            frame.signs.add(frame.sprites(self._goals, hues.astype(int)), *frame.camera.to_screen(x, z))

    def _goal_of(self, frame: Frame, rows: np.ndarray) -> np.ndarray:
        troops = frame.view.troops
        chasing = (
            (troops.order[rows] == ATTACK)
            & (troops.target[rows] >= 0)
            & frame.view.sees(troops.aim_x[rows], troops.aim_z[rows])
        )
        return np.where(chasing, (troops.aim_x[rows], troops.aim_z[rows]), (troops.post_x[rows], troops.post_z[rows])).T

    def _draw_building_orders(self, frame: Frame, row: int) -> None:
        buildings = frame.view.buildings
        if row >= len(buildings) or buildings.health[row] <= 0:
            return
        if reach := int(frame.view.stats.tower_range[buildings.kind[row]]):
            self._circle(frame, buildings.x[row], buildings.z[row], reach, WATCH)
        if buildings.quarry[row] >= 0 and (foe := frame.view.row_of(int(buildings.quarry[row]))) >= 0:
            x, z = self._motion.places(np.array([foe]), frame.blend)
            self._lines(frame, [(buildings.x[row], buildings.z[row], x[0], z[0], FIGHT)])
            x, y = frame.camera.to_screen(x, z)
            frame.signs.add(frame.sprites(self._places, FIGHT), x, y)
            frame.signs.add(frame.sprites(self._icons, list(MARKS).index("aim")), x, y - 2 * frame.zoom, y)
        if buildings.rally_x[row] >= 0 and frame.view.is_friend(buildings.side[[row]])[0]:
            rally = np.array([buildings.rally_x[row], buildings.rally_z[row]])
            self._lines(frame, [(buildings.x[row], buildings.z[row], *rally, WORK)])
            flag = frame.sprites(self._flags, buildings.owner[row], frame.now // 90 % PULSE_FRAMES)
            frame.signs.add(flag, *frame.camera.to_screen(rally[:1], rally[1:]))

    def _lines(self, frame: Frame, legs: Sequence[tuple[float, ...]]) -> None:
        """Each is a start, an end and a hue. Dots count from the end, so they lie still as troops walk over them."""
        x, z, to_x, to_z, hues = np.array(legs, float).T
        lengths = np.hypot(to_x - x, to_z - z) * frame.zoom / TILE
        counts = np.maximum((lengths - frame.zoom) // DOT_GAP, 0).astype(int)
        leg = np.arange(len(counts)).repeat(counts)
        share = (np.arange(1, len(leg) + 1) - (counts.cumsum() - counts)[leg]) * DOT_GAP / lengths[leg]
        x, z = to_x[leg] + (x - to_x)[leg] * share, to_z[leg] + (z - to_z)[leg] * share
        self._dotted(frame, x, z, hues.astype(int)[leg])

    def _circle(self, frame: Frame, x: float, z: float, radius: int, hue: int) -> None:
        turn = np.linspace(0, 2 * np.pi, max(round(radius * frame.zoom / TILE * 0.6), 12), endpoint=False)
        self._dotted(frame, x + radius * np.cos(turn), z + radius * np.sin(turn), hue)

    def _dotted(self, frame: Frame, x: np.ndarray, z: np.ndarray, hue: np.ndarray | int) -> None:
        shown = frame.in_scene(x, z, 1)
        dots = frame.sprites(self._dots, np.broadcast_to(hue, x.shape)[shown])
        frame.flat.add(dots, *frame.camera.to_screen(x[shown], z[shown]))


def _arrow(zoom: int, hue: int, heading: int) -> Sprite:
    return sign_art.arrowhead(72, heading, COLOURS[hue])


def _plot(zoom: int, hue: int, heading: int) -> Sprite:
    return sign_art.plot(zoom, heading, COLOURS[hue], 1, barbed=False)


def _symbol(zoom: int, symbol: int) -> Sprite:
    side = min(zoom * 3 // 4, 26)
    return load_svg(f"symbols/{SYMBOLS[symbol]}", (side, side), sign_art.FRIEND), (side // 2, side // 2)


def _icon(zoom: int, kind: int) -> Sprite:
    hue, name = list(MARKS.values())[kind]
    return sign_art.icon(name, 28, COLOURS[hue])
