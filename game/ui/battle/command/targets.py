"""What lies under the pointer, and which order is the obvious one for it."""

from dataclasses import dataclass, replace

import numpy as np

from game.rules.stock import RESOURCES
from game.sim.orders import OrderKind
from game.sim.state import NOBODY, Buildings, Troops
from game.sim.view import View
from game.terrain.grid import TILE
from game.ui.battle.command.selection import Selection
from game.ui.viewport.stage import Stage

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
    """An order that has yet to be given its troops or buildings. `words` name it beside the pointer."""

    kind: OrderKind
    x: int
    z: int
    target: int = NOBODY
    words: str = ""


def target_at(stage: Stage, pointer: tuple[int, int]) -> Target:
    picture = stage.picture
    troop, building = picture.troop_at(pointer), picture.building_at(pointer)
    source = picture.source_at(pointer) if building is None else None
    return Target(*stage.camera.point_at(pointer), troop, building, source)


def target_on_minimap(stage: Stage, place: tuple[int, int]) -> Target:
    """Only what the minimap shows can be meant: a hostile camp or shrine, an enemy's dot, or a source."""
    view, (x, z) = stage.view, place
    troops, buildings = view.troops, view.buildings
    reach = _MINIMAP_REACH * stage.app.painter.scale * stage.picture.map_size[0] * TILE / stage.minimap.area.width
    side = view.owners[stage.match.human or 0].side

    def nearest(things: Troops | Buildings, wanted: np.ndarray) -> int | None:
        gaps = np.where(wanted & (things.side != side), np.hypot(things.x - x, things.z - z), np.inf)
        return int(gaps.argmin()) if len(gaps) and gaps.min() <= reach else None

    known_prizes = np.isin(np.arange(len(buildings)), view.town.capturable)
    if (building := nearest(buildings, known_prizes)) is not None:
        return Target(x, z, building=building)
    if (row := nearest(troops, troops.health > 0)) is not None:
        return Target(x, z, troop=int(troops.id[row]))
    return Target(x, z, source=view.ways.source_at(x, z) if view.has_explored(x, z) else None)


def obvious_intent(view: View, selection: Selection, side: int, target: Target) -> Intent | None:
    """What a right-click means; None if nothing is selected that takes orders."""
    kinds, buildings = view.troops.kind[selection.own_rows], view.buildings
    if not len(kinds):
        if selection.towers and (aim := aimed_intent(view, side, "aim", target)):
            return aim
        return aimed_intent(view, side, "rally", target) if selection.working(view.stats.recruits) else None
    builders = view.stats.builds[kinds]
    attack = _attack(view, side, target) if view.stats.armed[kinds].any() else None
    if attack and attack.kind == "attack":
        return attack
    if escort := _escort(view, side, target):
        return escort
    if (building := target.building) is not None:
        if attack and building in view.town.capturable:
            return Intent("attack_move", attack.x, attack.z, words="Capture")
        if attack:
            return attack
        hurt = (
            buildings.health[building] < view.stats.building_health[buildings.kind[building]]
            or buildings.unbuilt[building]
        )
        if builders.any() and hurt and buildings.side[building] == side:
            return aimed_intent(view, side, "repair", target)
    elif target.source is not None and builders.any():
        return aimed_intent(view, side, "gather", target)
    return Intent("move", target.x, target.z)


def aimed_intent(view: View, side: int, kind: OrderKind, target: Target) -> Intent | None:
    """What a click means once an order's button has been pressed; None if it needs another kind of target."""
    x, z, sources, buildings = target.x, target.z, view.sources, view.buildings
    if target.source is not None and kind in ("gather", "rally"):
        x, z = int(sources.x[target.source]), int(sources.z[target.source])
    match kind:
        case "attack_move":
            return _attack(view, side, target) or Intent(kind, x, z, words="Attack-move")
        case "guard":
            return _escort(view, side, target) or Intent(kind, x, z)
        case "aim":
            attack = _attack(view, side, replace(target, building=None))
            return attack and replace(attack, kind=kind, words="Shoot")
        case "gather" if target.source is not None:
            return Intent(kind, x, z, words=f"Gather {RESOURCES[sources.resource[target.source]]}")
        case "repair":
            if (row := target.building) is None:
                return None
            words = "Finish building" if buildings.unbuilt[row] else "Repair"
            return Intent(kind, int(buildings.x[row]), int(buildings.z[row]), row, words)
    return Intent(kind, x, z)


def _escort(view: View, side: int, target: Target) -> Intent | None:
    troops, row = view.troops, NOBODY if target.troop is None else view.row_of(target.troop)
    if row == NOBODY or troops.side[row] != side or not view.stats.wagon[troops.kind[row]]:
        return None
    return Intent("guard", int(troops.x[row]), int(troops.z[row]), int(troops.id[row]), "Escort")


def _attack(view: View, side: int, target: Target) -> Intent | None:
    troops, buildings = view.troops, view.buildings
    if target.troop is not None and troops.side[row := view.row_of(target.troop)] != side:
        return Intent("attack", int(troops.x[row]), int(troops.z[row]), target.troop, "Attack")
    if target.building is not None:
        row = target.building
        if buildings.side[row] != side:
            return Intent("raze", int(buildings.x[row]), int(buildings.z[row]), row, "Raze")
    return None
