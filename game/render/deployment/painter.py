"""Draws where a comparison's troops stand. It needs no display."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pygame

from game.content.colours import NEUTRAL_COLOUR, Colour
from game.playtest.compare import Comparison
from game.playtest.deployment import Deployment, Placed
from game.render.art.scenery import ScenerySprites, fitting_zoom
from game.render.art.svg import render_svg
from game.render.camera import ZOOMS
from game.render.deployment.crosses import set_apart
from game.render.ground.painter import GroundPainter, chunk_tiles
from game.render.layers.props import LARGEST_SCALE
from game.render.preview import map_picture
from game.terrain.footprints import Footprint
from game.terrain.grid import to_tiles
from game.terrain.ground import Ground, listed_fords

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
_SURVEY_MARGIN = 32
_MARK_TILES = 1.25
_WIDEST_SPACING = 4
"""Tiles between crosses, beyond which they would seem to belong somewhere else."""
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
        for troop in (
            *set_apart(deployment.withdrawn, deployment.troops, _MARK_TILES),
            *(troop for troop in deployment.troops if troop.extra),
        )
    ]
    scenes, names = [], {seat.id: seat.name for seat in comparison.deployments[0].plan.seats}
    for owner in sorted({troop.owner for troop in changed}):
        troops = [troop for troop in changed if troop.owner == owner]
        scenes.append(whole := _scene_around(names[owner], troops))
        if max(whole.width, whole.depth) > 3 * _POST_REACH:
            posts = enumerate(_busiest_posts(troops), 1)
            scenes += [_scene_around(f"{names[owner]}, post {number}", post) for number, post in posts]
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
        self._painter = lru_cache(1)(self._painter_of)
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
        part = _part_round(left, top, size[0] / scale, size[1] / scale, ground)
        for row in _chunks(top, size[1] / scale, ground.height, tiles):
            for column in _chunks(left, size[0] / scale, ground.width, tiles):
                corner = column * tiles * zoom - origin[0], row * tiles * zoom - origin[1]
                chunk = self._painter(part).chunk(zoom, column - part.left // tiles, row - part.top // tiles)
                view.blit(chunk, corner)
        self._stand_scenery(view, origin, zoom)
        return pygame.transform.smoothscale(view, size)

    def _painter_of(self, part: Footprint) -> GroundPainter:
        """Surveying the whole of a large map for one view would take seconds."""
        ground = self.comparison.ground
        grids = {name: getattr(ground, name)[part.window] for name in ("surface", "road", "forest", "kept_open")}
        bridges = ground.bridges - (part.left, part.top, 0, 0, 0, 0)
        fords = listed_fords(ground.ford_numbers[part.window])
        return GroundPainter(
            replace(ground, bridges=bridges, ford_tiles=fords, **grids),
            self.comparison.scenario.map.biome,
            self._scenery,
        )

    def _stand_scenery(self, view: pygame.Surface, origin: Size, zoom: int) -> None:
        ground, field = self.comparison.ground, self.comparison.deployments[0].view
        reach, buildings, standing = view.get_rect().inflate(14 * zoom, 14 * zoom), field.buildings, []

        def pixel(x: float, z: float) -> tuple[float, float]:
            return (x + 0.5) * zoom - origin[0], (z + 0.5) * zoom - origin[1]

        x, y = (ground.prop_x + 0.5) * zoom - origin[0], (ground.prop_z + 0.5) * zoom - origin[1]
        for prop in np.flatnonzero(
            (x >= reach.left) & (x < reach.right) & (y >= reach.top) & (y < reach.bottom)
        ).tolist():
            scale = min(float(ground.prop_scale[prop]), LARGEST_SCALE)
            standing.append(((x[prop], y[prop]), self._scenery.prop(str(ground.prop_kind[prop]), zoom, prop, scale)))
        for row in range(len(buildings)):
            if reach.collidepoint(place := pixel(to_tiles(buildings.x[row]), to_tiles(buildings.z[row]))):
                kind, nation = (
                    field.rules.building_types[buildings.kind[row]],
                    field.rules.nation_types[buildings.nation[row]],
                )
                colour = field.owners[buildings.owner[row]].colour
                standing.append(
                    (
                        place,
                        self._scenery.building(
                            kind.looks, nation.looks, colour, fitting_zoom(kind, zoom), bool(buildings.turned[row])
                        ),
                    )
                )
        for place, (sprite, anchor) in sorted(standing, key=lambda thing: thing[0][1]):
            view.blit(sprite, (place[0] - anchor[0], place[1] - anchor[1]))

    def _marked(
        self, field: pygame.Surface, deployment: Deployment, left: float, top: float, scale: float
    ) -> pygame.Surface:
        colours = {owner.id: owner.colour for owner in deployment.view.owners}
        side = round(max(scale * _MARK_TILES, field.height / 22, 8))
        shown = pygame.FRect(left, top, field.width / scale - 1, field.height / scale - 1)
        crosses = set_apart(deployment.withdrawn, deployment.troops, min(side / scale, _WIDEST_SPACING), shown)
        living = sorted(deployment.troops, key=lambda troop: list(MARK_NAMES).index(_mark_of(troop)))
        # Crosses go underneath, for a view so distant that they cannot be set apart.
        for troop, mark in (
            *((troop, "withdrawn") for troop in crosses),
            *((troop, _mark_of(troop)) for troop in living),
        ):
            picture = self._mark(mark, side, colours.get(troop.owner, NEUTRAL_COLOUR))
            field.blit(picture, ((troop.x + 0.5 - left) * scale - side / 2, (troop.z + 0.5 - top) * scale - side / 2))
        return field


def _part_round(left: float, top: float, width: float, depth: float, ground: Ground) -> Footprint:
    """A view and a margin, in whole chunks of any zoom."""
    chunk = chunk_tiles(ZOOMS[0])
    starts = (max(int(edge - _SURVEY_MARGIN) // chunk, 0) * chunk for edge in (left, top))
    right, bottom = ((int(edge + _SURVEY_MARGIN) // chunk + 1) * chunk for edge in (left + width, top + depth))
    return Footprint(next(starts), next(starts), min(right, ground.width), min(bottom, ground.height))


def _mark_of(troop: Placed) -> str:
    return "extra" if troop.extra else "commander" if troop.commander else "authored"


def _start(centre: float, shown: float, length: int) -> float:
    """Where a view begins along one axis, kept on the map; a map that is too small is centred."""
    return (length - shown) / 2 if shown >= length else min(max(centre + 0.5 - shown / 2, 0), length - shown)


def _chunks(start: float, shown: float, length: int, tiles: int) -> range:
    return range(int(max(start, 0)) // tiles, int(min(start + shown, length - 1)) // tiles + 1)
