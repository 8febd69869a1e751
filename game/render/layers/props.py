"""Draws trees, rocks and camp furniture, the graveyards of undead zones, and light on the water."""

import math
from collections.abc import Sequence

import numpy as np

from game.content.maps import Zone
from game.render.art.animations import Effect
from game.render.art.scenery import PROP_VARIANTS, ScenerySprites
from game.render.art.svg import Sprite
from game.render.ground.growth import CROSS_X, CROSS_Z
from game.render.ground.noise import chance
from game.render.layers.batch import Sprites, SpriteTable
from game.render.layers.blight import Blight
from game.render.layers.canopy import OPACITIES, Canopy, thinned
from game.render.layers.effects import GOLDEN_ANGLE, Effects
from game.render.layers.frame import SCENE_STEP, Frame
from game.render.layers.still import Still
from game.terrain.grid import HALF, TILE
from game.terrain.ground import PROP_YIELDS, Ground, Surface

KINDS = tuple(PROP_VARIANTS)
VARIANTS = np.array(list(PROP_VARIANTS.values()))
STUMP, GRAVESTONE, BONES, FIRE, PINE, DEAD_TREE = map(
    KINDS.index, ("stump", "gravestone", "bones", "firecamp", "pine_tree", "dead_tree")
)
TREE = np.array([kind.endswith(("_tree", "_pine")) for kind in KINDS])
SCALE_STEPS = 5
LARGEST_SCALE = 6
GLINT_ZOOM = 12
MOST_PER_ZONE = 60
GRAVE_SPACING = 2.9


class PropLayer:
    def __init__(
        self,
        ground: Ground,
        zones: Sequence[Zone],
        snowy: bool,
        scenery: ScenerySprites,
        effects: Effects,
        blight: Blight,
        canopy: Canopy,
    ) -> None:
        self._ground, self._art, self._effects, self._blight, self._canopy = ground, scenery, effects, blight, canopy
        limits = len(KINDS), int(VARIANTS.max()), LARGEST_SCALE * SCALE_STEPS + 1, len(OPACITIES)
        self._props = SpriteTable(self._prop, limits, dispensable=(3, 1))
        self._kind = np.array([KINDS.index(kind) for kind in ground.prop_kind.tolist()], int)
        self._seed = (chance(11, *ground.prop_tiles) * 600).astype(int)
        if snowy:
            self._kind[(self._kind == PINE) & (self._seed > 380)] = KINDS.index("snowy_pine")
        self._x, self._z = ((place * TILE + HALF).astype(int) for place in (ground.prop_x, ground.prop_z))
        # A prop on a tile's centre was scattered there; a nudge hides the lattice.
        nudged = (self._x % TILE == HALF) & np.isin(ground.prop_kind, list(PROP_YIELDS))
        self._x += nudged * (self._seed % 29 - 14) * 4
        self._z += nudged * (self._seed % 23 - 11) * 4
        self._scale = np.clip(np.rint(ground.prop_scale * SCALE_STEPS), 1, LARGEST_SCALE * SCALE_STEPS).astype(int)
        self._graves = _graves(ground, zones)
        self._still: Still | None = None
        self._moving: Still | None = None
        self._rows = self._fires = self._glints = self._near_graves = np.zeros(0, int)

    def take_sprites_of(self, earlier: "PropLayer") -> None:
        self._props, self._effects = earlier._props, earlier._effects

    def draw(self, frame: Frame, edition: int) -> None:
        """`edition` is the dressing's, which thins and withers trees."""
        if self._moving is None or not self._moving.serves((frame.scene, edition)):
            if self._still is None or not self._still.serves(self._key(frame, edition)):
                self._survey(frame)
                self._still = Still(frame, self._key(frame, edition))
                self._arrange(self._still.frame)
            self._moving = Still(frame, (frame.scene, edition))
            self._still.add_to(self._moving.frame)
            self._animate(self._moving.frame)
        self._moving.add_to(frame)

    def at(self, frame: Frame, pointer: tuple[int, int]) -> int | None:
        """A prop that can still be gathered, by its picture."""
        rows, x, y = self._shown(frame)
        near = (np.abs(x - pointer[0]) < 4 * frame.zoom) & (np.abs(y - pointer[1]) < 6 * frame.zoom)
        near &= frame.view.props_standing[rows] & (frame.view.sources.resource[rows] >= 0)
        front = self._sprites(frame, rows[near], thinning=False).front_at(x[near], y[near], pointer)
        return None if front is None else int(rows[near][front])

    def _key(self, frame: Frame, edition: int) -> object:
        """The props themselves outlast a tick."""
        return frame.scene[1:], edition, frame.view.props_standing[self._rows].tobytes()

    def _survey(self, frame: Frame) -> None:
        self._rows = np.flatnonzero(frame.in_scene(self._x, self._z, self._scale * (3 / SCALE_STEPS)))
        self._fires = self._rows[self._kind[self._rows] == FIRE]
        self._near_graves = self._graves[:, frame.in_scene(self._graves[1], self._graves[2], 2)]
        self._glints = _glints(self._ground, frame) if frame.zoom >= GLINT_ZOOM else np.zeros((3, 0), int)

    def _arrange(self, frame: Frame) -> None:
        rows, x, y = self._shown(frame)
        if len(rows):
            frame.standing.add(self._sprites(frame, rows, thinning=True), x, y)
        _, x, z, seed = self._near_graves
        if len(x):
            kind, scale = np.where(seed % 4 == 0, [[BONES], [SCALE_STEPS - 2]], [[GRAVESTONE], [SCALE_STEPS]])
            sprites = frame.sprites(self._props, kind, seed // 4 % VARIANTS[kind], scale, 0)
            frame.standing.add(sprites, *frame.camera.to_screen(x, z))

    def _animate(self, frame: Frame) -> None:
        """Once a tick, which is about as often as these have a new picture."""
        loop, to_screen = self._effects.loop, frame.camera.to_screen
        if len(fires := self._fires[frame.view.props_standing[self._fires]]):
            x, y = to_screen(self._x[fires], self._z[fires])
            loop(frame, frame.standing, Effect.FLAME, x, y + 1, fires)
            loop(frame, frame.airborne, Effect.SMOKE, x, y - frame.zoom * 0.6, fires, 3)
        if self._near_graves.size:
            zone, x, z, seed = self._near_graves
            restless = self._blight.restless[zone] & frame.view.sees(x, z)
            loop(frame, frame.airborne, Effect.WISP, *to_screen(x[restless], z[restless]), seed[restless])
        if self._glints.size:
            x, z, seed = self._glints
            loop(frame, frame.flat, Effect.GLINT, *to_screen(x, z), seed)

    def _shown(self, frame: Frame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = self._rows[frame.view.props_standing[self._rows] | TREE[self._kind[self._rows]]]
        return rows, *frame.camera.to_screen(self._x[rows], self._z[rows])

    def _sprites(self, frame: Frame, rows: np.ndarray, *, thinning: bool) -> Sprites:
        kind = np.where(frame.view.props_standing[rows], self._kind[rows], STUMP)
        trees, thinness = np.flatnonzero(TREE[kind]), np.zeros(len(rows), int)
        x, z, scale = self._x[rows[trees]], self._z[rows[trees]], self._scale[rows[trees]]
        if thinning:
            # A tall tree hides what one of the usual size would from further back. None hides what is before it.
            foot = z - np.maximum(scale - SCALE_STEPS, 0) * TILE // 3
            thinness[trees] = np.minimum(self._canopy.thinness(x, foot), self._canopy.thinness(x, foot - TILE))
        kind[trees[self._blight.withers(x / TILE, z / TILE)]] = DEAD_TREE
        return frame.sprites(self._props, kind, self._seed[rows] % VARIANTS[kind], self._scale[rows], thinness)

    def _prop(self, zoom: int, kind: int, variant: int, scale: int, thinness: int) -> Sprite:
        return thinned(self._art.prop(KINDS[kind], zoom, variant, scale / SCALE_STEPS), zoom, thinness)


def _glints(ground: Ground, frame: Frame) -> np.ndarray:
    """Places on open water in the scene. The rows are x, z and a seed."""
    beyond = np.array([-1, -1, 1, 1]) * (SCENE_STEP / frame.zoom + 1)
    left, top, right, bottom = np.maximum(np.array(frame.camera.bounds()) / TILE + beyond, 0).astype(int) // 3 * 3
    row, column = np.nonzero(ground.surface[top + 1 : bottom + 3 : 3, left + 1 : right + 3 : 3] == Surface.WATER.value)
    x, z = left + 1 + 3 * column, top + 1 + 3 * row
    seed = (chance(12, x, z) * 900).astype(int)
    x, z = x + seed % 3 - 1, z + seed // 3 % 3 - 1
    around = np.clip(z + CROSS_Z, 0, ground.height - 1), np.clip(x + CROSS_X, 0, ground.width - 1)
    clear = (ground.surface[around] == Surface.WATER.value).all(axis=0)
    x, z = x * TILE + HALF, z * TILE + HALF
    return np.array([x, z, seed])[:, clear & frame.in_scene(x, z, 1)]


def _graves(ground: Ground, zones: Sequence[Zone]) -> np.ndarray:
    """Places that fill each zone evenly, like a sunflower's seeds. The rows are zone, x, z and a seed."""
    places = []
    for index, zone in enumerate(zones):
        count = min(max(round(math.pi * (zone.radius / GRAVE_SPACING) ** 2), 4), MOST_PER_ZONE)
        for place in range(count):
            reach, turn = 0.92 * zone.radius * math.sqrt((place + 0.5) / count), place * GOLDEN_ANGLE + index
            x, z = zone.x + 0.5 + reach * math.cos(turn), zone.z + 0.5 + reach * math.sin(turn)
            if not (0 <= x < ground.width and 0 <= z < ground.height):
                continue
            tile = int(z), int(x)
            wooded = ground.forest[tile[0] : tile[0] + 3, max(tile[1] - 1, 0) : tile[1] + 2].any()
            if reach > 2.4 and ground.surface[tile] < Surface.BRIDGE and not (ground.road[tile] or wooded):
                places.append((index, int(x * TILE), int(z * TILE), (place * 7 + index) % 97))
    return np.array(places, int).reshape(-1, 4).T
