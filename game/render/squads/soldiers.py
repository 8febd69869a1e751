"""Draws single soldiers, each doing what his squad does, and as a silhouette where something stands before him."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from game.render.art.figures import FACINGS, Stance
from game.render.art.formations import FORMATIONS, MOST_MEN
from game.render.art.soldier_sprites import RISE_FRAMES, SoldierSprites
from game.render.art.svg import Sprite
from game.render.layers.batch import Allowance, Drawn, SpriteTable
from game.render.layers.conditions import charging
from game.render.layers.frame import Frame
from game.render.layers.motion import TURNS, Motion
from game.render.squads.ranks import Ranks
from game.sim.combat.forecast import braced
from game.sim.state import FIGHTING
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import TILE

BEATS = 16
_STEPS = "0000111122223333"
ACTS = {
    "idle": ("idle", 2600, "0000000011111111"),
    "walk": ("walk", 560, _STEPS),
    "carry": ("carry", 640, _STEPS),
    "work": ("work", 800, _STEPS),
    "charge": ("charge", 400, _STEPS),
    "flee": ("flee", 400, _STEPS),
    "brace": ("brace", 1000, "0" * BEATS),
    "guard": ("strike", 1000, "0" * BEATS),
    "strike": ("strike", 1000, "2223330000000111"),
}
"""Each has a clip, a length in milliseconds, and the clip's frame on each beat."""
IDLE, WALK, CARRY, WORK, CHARGE, FLEE, BRACE, GUARD, STRIKE = range(len(ACTS))
CLIPS = tuple(dict.fromkeys(clip for clip, _, _ in ACTS.values()))
_CLIP = np.array([CLIPS.index(clip) for clip, _, _ in ACTS.values()])
_LENGTH = np.array([length for _, length, _ in ACTS.values()])
_FRAMES = np.array([list(map(int, beats)) for _, _, beats in ACTS.values()])
DRY, WADING, HIDDEN = range(3)
RISE_STEP_MS, RISE_STAGGER_MS = 260, 900
MOST_DRAWN = 1200
"""Men on one screen. Beyond this, squads are shown by their front ranks."""
CHEST = 0.35
Covers = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Cast(NamedTuple):
    """The men on screen for one tick, an entry each."""

    id: np.ndarray
    start: np.ndarray
    stride: np.ndarray
    figure: np.ndarray
    owner: np.ndarray
    facing: np.ndarray
    act: np.ndarray
    began: np.ndarray
    length: np.ndarray
    manner: np.ndarray
    rises_at: np.ndarray


class Soldiers:
    def __init__(self, view: View, art: SoldierSprites, motion: Motion, under_canopy: Covers) -> None:
        rules = view.rules
        self._owners, self._art, self._motion, self.under_canopy = view.owners, art, motion, under_canopy
        self._ranks, self._ford = Ranks(rules, view.ground, motion), view.ground.ford_numbers > 0
        figures: dict[tuple[str, str], int] = {}
        self._figure = np.zeros((len(rules.troop_types), len(rules.nation_types), MOST_MEN), int)
        self._in_front = np.ones((len(rules.troop_types), MOST_MEN), bool)
        for kind in rules.troop_types:
            formation = FORMATIONS[kind.looks]
            for number, member in enumerate(formation.members):
                self._in_front[kind.index, number] = member.ahead > -10 or kind.ranged
                for nation in rules.nation_types:
                    looks = member.drawing, formation.nation or nation.looks
                    self._figure[kind.index, nation.index, number] = figures.setdefault(looks, len(figures))
        self._looks = list(figures)
        who = len(figures), len(self._owners)
        self._sprites = SpriteTable(self._soldier, (*who, 3, FACINGS, len(CLIPS), 4), dispensable=(5, 4, 3, 2))
        self._rising = SpriteTable(self._riser, (*who, RISE_FRAMES))

    def forget(self) -> None:
        self._ranks.forget()

    def preparing(self, zoom: int, kind: int, nation: int, owner: int) -> Iterator[None]:
        """Draws the pictures that one kind of squad will need most, a facing at a time."""
        poses = sorted({(_CLIP[act], step) for act in (IDLE, WALK, STRIKE, FLEE) for step in _FRAMES[act]})
        for facing in range(FACINGS):
            self._sprites.look_up(
                zoom, Allowance(), self._figure[kind, nation, 0], owner, DRY, facing, *np.array(poses).T
            )
            yield

    def arrange(self, frame: Frame, rows: np.ndarray) -> Cast:
        """Call when the tick or the rows on screen have changed, with all else that stands already in the frame."""
        view, troops = frame.view, frame.view.troops
        act, turn = self._acts(view, rows)
        men = self._ranks.arrange(view, rows, turn, max(MOST_DRAWN // len(rows), 1))
        row, act, luck = rows[men.squad], act[men.squad], men.quirk.real
        kind, striking = troops.kind[row], act == STRIKE
        act[striking & ~self._in_front[kind, men.number]] = GUARD
        length = np.where(striking, view.stats.cooldown_ms[kind].clip(400), _LENGTH[act])
        # Those who march or shoot keep time, more or less. In melee it is each man for himself.
        unison = (act == WALK) | striking & ~view.stats.melee[kind]
        began = np.where(striking, troops.ready_ms[row], troops.id[row] * 373) + luck * np.where(unison, 70, length)
        bearing = np.angle(turn)[men.squad] + men.quirk.imag * (act == FLEE)
        facing = np.rint(bearing * (FACINGS / 2 / np.pi)).astype(int) % FACINGS
        rises_at = self._motion.risen_at[row] * TICK_MS + (abs(luck) * RISE_STAGGER_MS).astype(int)
        figure = self._figure[kind, troops.nation[row], men.number]
        return Cast(
            troops.id[row], men.start, men.end - men.start, figure, troops.owner[row], facing, act, began.astype(int),
            length, self._manners(frame, men.end), rises_at,
        )  # fmt: skip

    def draw(self, frame: Frame, cast: Cast) -> Drawn:
        place = cast.start + cast.stride * frame.blend
        x, y = frame.camera.to_screen(place.real, place.imag)
        step = _FRAMES[cast.act, (frame.now - cast.began) % cast.length * BEATS // cast.length]
        columns = cast.figure, cast.owner, cast.manner, cast.facing, _CLIP[cast.act], step
        sprites = frame.sprites(self._sprites, *columns)
        if frame.now < cast.rises_at.max() + RISE_FRAMES * RISE_STEP_MS:
            risen = ((frame.now - cast.rises_at) // RISE_STEP_MS).clip(0)
            low = (risen < RISE_FRAMES).nonzero()[0]
            sprites.pictures[low], sprites.anchors[low] = frame.sprites(
                self._rising, cast.figure[low], cast.owner[low], risen[low]
            )
        # A silhouette lies over whatever hides it.
        frame.standing.add(sprites, x, y, y + (cast.manner == HIDDEN) * 20_000)
        return Drawn(cast.id, sprites, x, y)

    def _acts(self, view: View, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each squad does, and the way it faces."""
        troops, motion = view.troops, self._motion
        walking, working = motion.walked_at[rows] >= view.tick - 1, troops.worked[rows] > 0
        running, turn = troops.running[rows] > 0, TURNS[troops.facing[rows]]
        act = np.where(troops.steady[rows] | braced(view, rows) & (troops.action[rows] > 0), BRACE, working * WORK)
        act[walking] = np.where(troops.load[rows] >= 0, CARRY, np.where(charging(view, rows), CHARGE, WALK))[walking]
        act[troops.action[rows] == FIGHTING] = STRIKE
        act[running & walking] = FLEE
        if working.any():
            job = troops.aim_x[rows] - troops.x[rows] + 1j * (troops.aim_z[rows] - troops.z[rows])
            np.copyto(turn, np.exp(1j * np.angle(job)), where=working)
        return act, turn

    def _manners(self, frame: Frame, places: np.ndarray) -> np.ndarray:
        (height, width), x, z = self._ford.shape, places.real, places.imag
        manner = (
            self._ford[(z // TILE).astype(int).clip(0, height - 1), (x // TILE).astype(int).clip(0, width - 1)] * WADING
        )
        right, down = frame.camera.to_screen(x, z)
        manner[frame.scenery.covers(right, down - CHEST * frame.zoom, down) | self.under_canopy(x, z)] = HIDDEN
        return manner

    def _soldier(self, zoom: int, figure: int, owner: int, manner: int, facing: int, clip: int, step: int) -> Sprite:
        draw = (self._art.soldier, self._art.wading, self._art.silhouette)[manner]
        return draw(Stance(*self._looks[figure], CLIPS[clip], step, facing), self._owners[owner].colour, zoom)

    def _riser(self, zoom: int, figure: int, owner: int, step: int) -> Sprite:
        return self._art.rising(Stance(*self._looks[figure], facing=2), self._owners[owner].colour, zoom, step)
