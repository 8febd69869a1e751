"""Draws where a comparison's troops stand. It needs no display."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import pygame

from game.content.colours import NEUTRAL_COLOUR, Colour
from game.content.rules import BUILDING_TYPES, NATIONS, TROOPS
from game.playtest.compare import Comparison
from game.playtest.deployment import Deployment, Placed
from game.render.camera import ZOOMS
from game.render.ground.painter import GroundPainter, chunk_tiles
from game.render.preview import map_picture
from game.render.scenery import ScenerySprites
from game.render.svg import render_svg
from game.terrain.grid import to_tiles

Size = tuple[int, int]

MARK_NAMES = {"authored": "As at Normal", "extra": "Extra", "withdrawn": "Withdrawn", "commander": "Commander"}
_MARKS = {
    "authored": '<circle r="7" fill="#ff00ff" stroke="#140f0c" stroke-width="1.8"/>'
    '<circle r="5.5" fill="none" stroke="#ff88ff" stroke-width="0.9"/>',
    "extra": '<path d="M0-9.4 9.4 0 0 9.4-9.4 0Z" fill="#fff0c4" stroke="#140f0c" stroke-width="1.3"/>'
    '<path d="M0-4.8V4.8M-4.8 0H4.8" stroke="#aa00aa" stroke-width="2.8"/>',
    "withdrawn": '<path d="M-6-6 6 6M6-6-6 6" stroke="#140f0c" stroke-width="6" stroke-linecap="round"/>'
    '<path d="M-6-6 6 6M6-6-6 6" stroke="#ffffff" stroke-width="3" stroke-linecap="round"/>',
    "commander": '<path d="M0-9.2 2.9-3.4 9.2-2.6 4.6 2 5.7 8.3 0 5.3-5.7 8.3-4.6 2-9.2-2.6-2.9-3.4Z" fill="#ff00ff" '
    'stroke="#140f0c" stroke-width="1.4" stroke-linejoin="round"/>',
}
_POST_REACH = 16
"""Changes within this many tiles of a busy spot make one post."""
_MOST_POSTS_A_SEAT = 3
_LEAST_CLOSE_SCALE = 0.5
"""Pixels to a tile, below which painting the ground in chunks is wasted."""
_SMALLEST_SCENE = 14
_SCENE_MARGIN = 3
_BEYOND_THE_MAP = (20, 15, 12)


@dataclass(frozen=True)
class Scene:
    """A part of the map worth looking at, in tiles. `owner` is None for the whole map."""

    name: str
    owner: int | None
    x: float
    z: float
    width: float
    depth: float


def scenes_of(comparison: Comparison) -> list[Scene]:
    """Each seat whose troops a preset changes, and if they are far apart its busiest posts; then the whole map."""
    changed = [
        troop
        for deployment in comparison.deployments
        for troop in (*deployment.withdrawn, *(troop for troop in deployment.troops if troop.extra))
    ]
    scenes = []
    for owner in sorted({troop.owner for troop in changed}):
        troops = [troop for troop in changed if troop.owner == owner]
        scenes.append(whole := _scene_around(f"Seat {owner}", troops))
        if max(whole.width, whole.depth) > 3 * _POST_REACH:
            posts = enumerate(_busiest_posts(troops), 1)
            scenes += [_scene_around(f"Seat {owner}, post {number}", post) for number, post in posts]
    width, depth = comparison.ground.width, comparison.ground.height
    return [*scenes, Scene("Whole map", None, (width - 1) / 2, (depth - 1) / 2, width, depth)]


def _busiest_posts(troops: list[Placed]) -> list[list[Placed]]:
    def cell(troop: Placed) -> tuple[float, float]:
        return troop.x // _POST_REACH, troop.z // _POST_REACH

    posts: list[list[Placed]] = []
    while troops and len(posts) < _MOST_POSTS_A_SEAT:
        busiest = Counter(map(cell, troops)).most_common(1)[0][0]
        centre = next(troop for troop in troops if cell(troop) == busiest)
        near = {troop for troop in troops if max(abs(troop.x - centre.x), abs(troop.z - centre.z)) <= _POST_REACH}
        posts.append([troop for troop in troops if troop in near])
        troops = [troop for troop in troops if troop not in near]
    return sorted(posts, key=len, reverse=True)


def _scene_around(name: str, troops: list[Placed]) -> Scene:
    across, down = [troop.x for troop in troops], [troop.z for troop in troops]
    width, depth = (max((max(side) - min(side)) * 1.1 + _SCENE_MARGIN, _SMALLEST_SCENE) for side in (across, down))
    return Scene(name, troops[0].owner, (min(across) + max(across)) / 2, (min(down) + max(down)) / 2, width, depth)


def mark_picture(mark: str, side: int, colour: Colour) -> pygame.Surface:
    """One of `MARK_NAMES`. Each has a shape of its own, so that colour never carries the meaning alone."""
    return render_svg(f'<svg viewBox="-10 -10 20 20">{_MARKS[mark]}</svg>', (side, side), colour)


class DeploymentPainter:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self._scenery = ScenerySprites()
        self._ground = GroundPainter(comparison.ground, comparison.scenario.map.biome, self._scenery)
        self._mark = lru_cache(64)(mark_picture)

    def pictures(self, scene: Scene, size: Size) -> list[pygame.Surface]:
        """One for each preset."""
        scale = min(size[0] / scene.width, size[1] / scene.depth)
        ground = self.comparison.ground
        left = _start(scene.x, size[0] / scale, ground.width)
        top = _start(scene.z, size[1] / scale, ground.height)
        if scene.owner is None or scale < _LEAST_CLOSE_SCALE:
            field = pygame.Surface(size, 0, 32)
            field.fill(_BEYOND_THE_MAP)
            whole = max(round(ground.width * scale), 1), max(round(ground.height * scale), 1)
            field.blit(map_picture(ground, self.comparison.scenario.map.biome, whole), (-left * scale, -top * scale))
        else:
            field = self._close_view(left, top, scale, size)
        field.fill((205, 205, 205), special_flags=pygame.BLEND_RGB_MULT)
        return [self._marked(field.copy(), each, left, top, scale) for each in self.comparison.deployments]

    def _close_view(self, left: float, top: float, scale: float, size: Size) -> pygame.Surface:
        zoom = next((zoom for zoom in ZOOMS if zoom >= scale), ZOOMS[-1])
        view = pygame.Surface((round(size[0] * zoom / scale), round(size[1] * zoom / scale)), 0, 32)
        view.fill(_BEYOND_THE_MAP)
        ground, tiles = self.comparison.ground, chunk_tiles(zoom)
        origin = round(left * zoom), round(top * zoom)
        for row in _chunks(top, size[1] / scale, ground.height, tiles):
            for column in _chunks(left, size[0] / scale, ground.width, tiles):
                corner = column * tiles * zoom - origin[0], row * tiles * zoom - origin[1]
                view.blit(self._ground.chunk(zoom, column, row), corner)
        self._stand_scenery(view, origin, zoom)
        return pygame.transform.smoothscale(view, size)

    def _stand_scenery(self, view: pygame.Surface, origin: Size, zoom: int) -> None:
        ground, world = self.comparison.ground, self.comparison.deployments[0].world
        reach, buildings, standing = view.get_rect().inflate(14 * zoom, 14 * zoom), world.buildings, []

        def pixel(x: float, z: float) -> tuple[float, float]:
            return (x + 0.5) * zoom - origin[0], (z + 0.5) * zoom - origin[1]

        for prop, kind in enumerate(ground.prop_kind.tolist()):
            if reach.collidepoint(place := pixel(float(ground.prop_x[prop]), float(ground.prop_z[prop]))):
                standing.append((place, self._scenery.prop(kind, zoom, prop, float(ground.prop_scale[prop]))))
        for row in range(len(buildings)):
            if reach.collidepoint(place := pixel(to_tiles(buildings.x[row]), to_tiles(buildings.z[row]))):
                kind, nation = BUILDING_TYPES[buildings.kind[row]].id, NATIONS[buildings.nation[row]]
                colour = world.state.owners[buildings.owner[row]].colour
                standing.append(
                    (place, self._scenery.building(kind, nation, colour, zoom, bool(buildings.turned[row])))
                )
        for (x, y), (sprite, anchor) in sorted(standing, key=lambda thing: thing[0][1]):
            view.blit(sprite, (x - anchor[0], y - anchor[1]))

    def _marked(
        self, field: pygame.Surface, deployment: Deployment, left: float, top: float, scale: float
    ) -> pygame.Surface:
        colours = {owner.id: owner.colour for owner in deployment.world.state.owners}
        marks = [(troop, _mark_of(troop)) for troop in deployment.troops]
        marks += [(troop, "withdrawn") for troop in _side_by_side(deployment.withdrawn)]
        for troop, mark in sorted(marks, key=lambda pair: list(MARK_NAMES).index(pair[1])):
            side = round(max(scale * 1.25, field.height / 22, 8))
            picture = self._mark(mark, side, colours.get(troop.owner, NEUTRAL_COLOUR))
            field.blit(picture, ((troop.x + 0.5 - left) * scale - side / 2, (troop.z + 0.5 - top) * scale - side / 2))
        return field


def _side_by_side(troops: list[Placed]) -> Iterator[Placed]:
    """A group's withdrawn troops all have its one point, and would look like a single troop."""
    seen: Counter[Placed] = Counter()
    for troop in troops:
        row, column = divmod(seen[troop], 4)
        seen[troop] += 1
        yield replace(troop, x=troop.x + column, z=troop.z + row)


def _mark_of(troop: Placed) -> str:
    return "extra" if troop.extra else "commander" if TROOPS[troop.type].commander else "authored"


def _start(centre: float, shown: float, length: int) -> float:
    """Where a view begins along one axis, kept on the map; a map that is too small is centred."""
    return (length - shown) / 2 if shown >= length else min(max(centre + 0.5 - shown / 2, 0), length - shown)


def _chunks(start: float, shown: float, length: int, tiles: int) -> range:
    return range(int(max(start, 0)) // tiles, int(min(start + shown, length - 1)) // tiles + 1)
