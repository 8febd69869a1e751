"""Turns a map file's features into ground, in the order that the format gives."""

import math
from itertools import pairwise

import numpy as np

from game.content.features import RIVER_BANK, Bridge, Wading
from game.content.fields import tile_of
from game.content.landforms import Landform
from game.content.maps import MapFile
from game.content.paint import UNPAINTED
from game.content.prop_kinds import PROP_RADII
from game.content.scenario import Scenario
from game.terrain.fords import shallows
from game.terrain.ground import Ground, Surface, listed_fords
from game.terrain.hills import hill_of, ramps
from game.terrain.scatter import scatter
from game.terrain.shapes import Patch, basin, ellipse, strip, stroke, unit_vector

USUAL_FLAT_TAPER = 0.2
_DRAWN_FORD = len(Surface)
"""Stands for a `,` tile until the fords are laid, so that features go on top of it as of any other."""
_TILE_SURFACES = {"=": Surface.BRIDGE, "^": Surface.HIGH, "~": Surface.WATER, "#": Surface.ROCK, ",": _DRAWN_FORD}


def build_ground(scenario: Scenario) -> Ground:
    battlefield = scenario.map
    ground = _base(battlefield)
    shape = ground.surface.shape
    peaks = np.array([form.centre for form in battlefield.terrain if form.type == "mountain"], float)
    for form in battlefield.terrain:
        if form.type == "hill":
            _hill(ground, form)
        else:
            _landform(ground, form, peaks)
    for lake in battlefield.lakes:
        round_lake = lake.radius and not {"width", "depth"} & lake.model_fields_set
        a, b = (lake.radius, lake.radius) if round_lake else (lake.width / 2, lake.depth / 2)
        outline = basin if lake.shape == "basin" else ellipse
        _paint(ground, outline(shape, lake.x, lake.z, a, b, lake.rotation), Surface.WATER)
    for river in battlefield.rivers:
        for start, end in river.pieces:
            window, bank = stroke(shape, start, end, river.reach)
            ramp = ground.kept_open[window] & (ground.surface[window] != Surface.BRIDGE.value)
            _paint(ground, (window, bank & ~ramp), Surface.WATER)
            _paint(ground, stroke(shape, start, end, river.width / 2), Surface.WATER)
    for forest in battlefield.forests:
        window, inside = ellipse(shape, forest.x, forest.z, forest.radius, forest.radius)
        ground.forest[window] |= inside
    for flat in (form for form in battlefield.terrain if form.type == "flat" and form.fields):
        window, inside = ellipse(shape, *flat.centre, *flat.half_axes, flat.rotation)
        ground.forest[window] &= ~inside
    _overpaint(ground, battlefield)
    _bridges(ground, battlefield)
    wet = _fords(ground, battlefield)
    for road in battlefield.roads:
        for start, end in road.pieces:
            window, inside = stroke(shape, start, end, road.width / 2)
            ground.road[window] |= inside
    ground.road &= ground.walkable & ~wet
    ground.forest &= ground.walkable & ~ground.road & ~ground.kept_open
    _props(ground, battlefield, wet)
    if battlefield.biome:
        scatter(ground, scenario, battlefield.biome)
    return ground


def _base(battlefield: MapFile) -> Ground:
    shape = battlefield.height, battlefield.width
    tiles = np.zeros(shape, np.uint8)
    if battlefield.tiles:
        tiles = np.frombuffer("".join(battlefield.tiles).encode(), np.uint8).reshape(shape)
    surface = np.zeros(shape, np.uint8)
    for character, kind in _TILE_SURFACES.items():
        surface[tiles == ord(character)] = kind
    road, forest, bridge = (tiles == ord(character) for character in ":f=")
    return Ground(surface, road, forest, bridge, np.zeros((0, 6)), np.zeros(0, str), *np.zeros((3, 0)))


def _overpaint(ground: Ground, battlefield: MapFile) -> None:
    """A road or a forest that is painted on a hilltop or a ramp leaves it one."""
    if not battlefield.paint:
        return
    tiles = np.full(ground.surface.shape, ord(UNPAINTED), np.uint8)
    for row in (row for row in battlefield.paint if row.z < ground.height):
        run = np.frombuffer(row.tiles.encode(), np.uint8)[: max(ground.width - row.x, 0)]
        np.copyto(tiles[row.z, row.x : row.x + len(run)], run, where=run != ord(UNPAINTED))
    painted, road, forest = tiles != ord(UNPAINTED), tiles == ord(":"), tiles == ord("f")
    raised = (ground.surface == Surface.HIGH.value) | (ground.surface == Surface.RAMP.value)
    everywhere = slice(None), slice(None)
    _paint(ground, (everywhere, painted & ~((road | forest) & raised)), Surface.OPEN)
    for character, kind in _TILE_SURFACES.items():
        ground.surface[tiles == ord(character)] = kind
    ground.kept_open |= tiles == ord("=")
    np.copyto(ground.road, road, where=painted)
    np.copyto(ground.forest, forest, where=painted)


def _paint(ground: Ground, patch: Patch, surface: Surface, *, over_rock: bool = True, keep_open: bool = False) -> None:
    window, inside = patch
    if not over_rock:
        inside = inside & (ground.surface[window] != Surface.ROCK.value)
    ground.surface[window][inside] = surface
    ground.kept_open[window][inside] = keep_open


def _landform(ground: Ground, form: Landform, peaks: np.ndarray) -> None:
    (a, b), rotation = form.half_axes, form.rotation
    if form.type == "mountain" and not (form.width or form.depth):
        a, b = max(1.38 * form.radius, form.radius + 6), max(0.55 * form.radius, 5)
        rotation += _bearing_to_next_mountain(form, peaks)
    elif form.type == "flat":
        level = 1 - (USUAL_FLAT_TAPER if form.taper is None else form.taper) / 2
        a, b = level * a, level * b
    outline = basin if form.outline == "basin" else ellipse
    window, inside = patch = outline(ground.surface.shape, *form.centre, a, b, rotation)
    if form.type == "flat":
        _paint(ground, patch, Surface.OPEN)
        ground.forest[window] &= ~inside
    elif form.type == "forest":
        ground.forest[window] |= inside
    elif form.type in ("mountain", "lake"):
        _paint(ground, patch, Surface.ROCK if form.type == "mountain" else Surface.WATER)


def _bearing_to_next_mountain(form: Landform, peaks: np.ndarray) -> float:
    """`peaks` has a row for every mountain, this one included."""
    offsets = peaks - form.centre
    others = np.delete(offsets, (offsets == 0).all(axis=1).argmax(), axis=0)
    dx, dz = others[(others * others).sum(axis=1).argmin()].tolist() if len(others) else (1, 0)
    return round(math.degrees(math.atan2(dz, dx)), 6)


def _hill(ground: Ground, form: Landform) -> None:
    hill = hill_of(ground.surface.shape, form)
    _paint(ground, hill.outline, Surface.SLOPE, over_rock=False)
    _paint(ground, hill.top, Surface.HIGH, over_rock=False)
    for window, ramp in ramps(ground.surface.shape, form, hill):
        surface = ground.surface[window]
        ramp &= surface != Surface.ROCK.value
        surface[ramp & (surface >= Surface.SLOPE.value)] = Surface.RAMP
        ground.kept_open[window] |= ramp


def _bridges(ground: Ground, battlefield: MapFile) -> None:
    reaches = np.array([(*a, *b, river.width) for river in battlefield.rivers for a, b in pairwise(river.points)])
    ground.bridges = np.array([_refit(bridge, reaches.reshape(-1, 5)) for bridge in battlefield.bridges]).reshape(-1, 6)
    for x, z, cos, sin, half_length, half_width in ground.bridges.tolist():
        deck = strip(ground.surface.shape, (x, z), (cos, sin), half_length, half_width)
        _paint(ground, deck, Surface.BRIDGE, over_rock=False, keep_open=True)


def _refit(bridge: Bridge, reaches: np.ndarray) -> tuple[float, ...]:
    """A row of `Ground.bridges`. `reaches` has a row a river segment: both its ends, and its width."""
    span_x, span_z = bridge.end.x - bridge.start.x, bridge.end.z - bridge.start.z
    middle_x, middle_z = bridge.start.x + span_x / 2, bridge.start.z + span_z / 2
    half_width = max(bridge.width, 8) / 2
    x, z, end_x, end_z, width = reaches.T
    flow_x, flow_z, to_x, to_z = end_x - x, end_z - z, middle_x - x, middle_z - z
    with np.errstate(all="ignore"):
        skew = flow_x * span_z - flow_z * span_x
        on_river, on_bridge = (to_x * span_z - to_z * span_x) / skew, (to_x * flow_z - to_z * flow_x) / skew
        crosses = (on_river >= 0) & (on_river <= 1) & (abs(on_bridge) <= 0.5)
        nearest = np.clip((to_x * flow_x + to_z * flow_z) / (flow_x * flow_x + flow_z * flow_z), 0, 1)
    along = np.where(crosses, on_river, nearest)
    gap = np.sqrt((along * flow_x - to_x) ** 2 + (along * flow_z - to_z) ** 2)
    usable = np.flatnonzero(crosses if crosses.any() else gap <= 3 * width)
    if not len(usable):
        return middle_x, middle_z, *unit_vector(span_x, span_z), math.sqrt(span_x**2 + span_z**2) / 2, half_width
    at = usable[gap[usable].argmin()]
    centre = x[at] + along[at] * flow_x[at], z[at] + along[at] * flow_z[at]
    return *centre, *unit_vector(-flow_z[at], flow_x[at]), RIVER_BANK * width[at] + 3, half_width


def _fords(ground: Ground, battlefield: MapFile) -> np.ndarray:
    """Returns the tiles that it opened."""
    drawn = ground.surface == _DRAWN_FORD
    numbers, figures = drawn.astype(np.int16), [Wading.model_construct()] if drawn.any() else []
    for wading, patches in shallows(battlefield):
        figures.append(wading)
        for window, inside in patches:
            numbers[window][inside & (ground.surface[window] == Surface.WATER.value)] = len(figures)
    wet = numbers > 0
    if figures:
        _paint(ground, ((slice(None), slice(None)), wet), Surface.OPEN, keep_open=True)
        ground.ford_tiles = listed_fords(numbers)
        ground.fords = np.array([(ford.speed, ford.exposure, ford.cold) for ford in figures], float)
    return wet


def _props(ground: Ground, battlefield: MapFile, wet: np.ndarray) -> None:
    props = [(prop.type, prop.x, prop.z, prop.scale) for prop in battlefield.world_props if prop.type in PROP_RADII]
    props += [("firecamp", fire.x, fire.z, 1.0) for fire in battlefield.firecamps]
    props = [prop for prop in props if 0 <= tile_of(prop[1]) < ground.width and 0 <= tile_of(prop[2]) < ground.height]
    props = [prop for prop in props if not wet[tile_of(prop[2]), tile_of(prop[1])]]
    if props:
        ground.prop_kind, ground.prop_x, ground.prop_z, ground.prop_scale = map(np.array, zip(*props, strict=True))
