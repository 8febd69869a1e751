"""What lies under the pointer, and which order is the obvious one for it."""

from dataclasses import dataclass

import numpy as np

from game.content.rules import BUILDING_TYPES, RESOURCES, recruits_of
from game.render.frame import Frame
from game.sim.orders import OrderKind
from game.sim.state import NOBODY, Buildings, Troops
from game.sim.stats import ARMED, BUILDER, BUILDING_HEALTH
from game.sim.work import source_at
from game.sim.world import World
from game.terrain.grid import TILE
from game.ui.battle.selection import Selection
from game.ui.battle.stage import Stage

_MINIMAP_REACH = 3


@dataclass(frozen=True)
class Target:
    """A place, and the troop (by id), building or resource source that stands there."""

    x: int
    z: int
    troop: int | None = None
    building: int | None = None
    source: int | None = None


@dataclass(frozen=True)
class Intent:
    """An order that has yet to be given its troops. `words` name it beside the pointer."""

    kind: OrderKind
    x: int
    z: int
    target: int = NOBODY
    words: str = ""


def target_at(stage: Stage, pointer: tuple[int, int]) -> Target:
    view = stage.view
    troop, building = view.troop_at(pointer), view.building_at(pointer)
    source = view.source_at(pointer) if building is None else None
    return Target(*stage.camera.point_at(pointer), troop, building, source)


def target_on_minimap(stage: Stage, place: tuple[int, int]) -> Target:
    """Only what the minimap shows can be meant: a hostile barracks or shrine, an enemy's dot, or a source."""
    world, (x, z) = stage.match.world, place
    frame, troops, buildings = Frame(world, stage.camera, viewer=stage.viewer), world.troops, world.buildings
    reach = _MINIMAP_REACH * stage.app.painter.scale * stage.view.map_size[0] * TILE / stage.minimap.area.width
    side = world.state.owners[stage.match.human or 0].side

    def nearest(things: Troops | Buildings, wanted: np.ndarray) -> int | None:
        gaps = np.where(wanted & (things.side != side), np.hypot(things.x - x, things.z - z), np.inf)
        return int(gaps.argmin()) if len(gaps) and gaps.min() <= reach else None

    known_prizes = (frame.known_buildings()[1] >= 0) & np.isin(np.arange(len(buildings)), world.town.capturable)
    if (building := nearest(buildings, known_prizes)) is not None:
        return Target(x, z, building=building)
    if (row := nearest(troops, frame.known_troops())) is not None:
        return Target(x, z, troop=int(troops.id[row]))
    return Target(x, z, source=source_at(world, x, z) if frame.has_explored(np.array([x]), np.array([z]))[0] else None)


def obvious_intent(world: World, selection: Selection, side: int, target: Target) -> Intent | None:
    """What a right-click means; None if nothing is selected that takes orders."""
    kinds, buildings = world.troops.kind[selection.own_rows], world.buildings
    if not len(kinds):
        home = selection.own_building
        recruits = home is not None and recruits_of(BUILDING_TYPES[buildings.kind[home]].id, "")
        return aimed_intent(world, selection, side, "rally", target) if recruits else None
    builders = kinds == BUILDER
    attack = _attack(world, selection, side, target) if ARMED[kinds].any() else None
    if attack and attack.kind == "attack":
        return attack
    if (building := target.building) is not None:
        if attack and building in world.town.capturable:
            return Intent("attack_move", attack.x, attack.z, words="Capture")
        if attack:
            return attack
        hurt = buildings.health[building] < BUILDING_HEALTH[buildings.kind[building]] or buildings.unbuilt[building]
        if builders.any() and hurt and buildings.side[building] == side:
            return aimed_intent(world, selection, side, "repair", target)
    elif target.source is not None and builders.any():
        return aimed_intent(world, selection, side, "gather", target)
    return Intent("move", target.x, target.z)


def aimed_intent(world: World, selection: Selection, side: int, kind: OrderKind, target: Target) -> Intent | None:
    """What a click means once an order's button has been pressed; None if it needs another kind of target."""
    x, z, sources, buildings = target.x, target.z, world.sources, world.buildings
    if target.source is not None and kind in ("gather", "rally"):
        x, z = int(sources.x[target.source]), int(sources.z[target.source])
    match kind:
        case "attack_move":
            return _attack(world, selection, side, target) or Intent(kind, x, z, words="Attack-move")
        case "rally" if selection.building is not None:
            return Intent(kind, x, z, selection.building)
        case "gather" if target.source is not None:
            return Intent(kind, x, z, words=f"Gather {RESOURCES[sources.resource[target.source]]}")
        case "repair":
            if (row := target.building) is None:
                return None
            words = "Finish building" if buildings.unbuilt[row] else "Repair"
            return Intent(kind, int(buildings.x[row]), int(buildings.z[row]), row, words)
    return Intent(kind, x, z)


def _attack(world: World, selection: Selection, side: int, target: Target) -> Intent | None:
    troops, buildings = world.troops, world.buildings
    if target.troop is not None and troops.side[row := world.row_of(target.troop)] != side:
        return Intent("attack", int(troops.x[row]), int(troops.z[row]), target.troop, "Attack")
    if target.building is not None:
        row = target.building
        if world.state.owners[selection.believed_owner(row)].side != side:
            # One that fell out of sight is marched on, so that no refusal gives away what the fog hides.
            kind: OrderKind = "raze" if buildings.health[row] > 0 else "attack_move"
            return Intent(kind, int(buildings.x[row]), int(buildings.z[row]), row, "Raze")
    return None
