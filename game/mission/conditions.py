"""How far a seat is with each kind of condition. Add a condition here, and its name in `content/objectives.py`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.content.objectives import STAGES, WINS, Condition, Stage
from game.content.rules import BUILDINGS, RESOURCES
from game.mission.state import PURIFIED, WAITING, Script, ZoneState
from game.sim.nearby import within
from game.sim.state import NOBODY, WILD
from game.sim.stats import BARRACKS, COMMANDER, TICKS_PER_SECOND, ticks, units
from game.sim.table import Rows
from game.terrain.grid import gait_of, to_units

FEW = 6
"""So few enemies that they are shown on the minimap."""
BOWSHOT = 7
LONGEST_STANDOFF = ticks(300)


@dataclass(frozen=True)
class Progress:
    done: bool
    words: str = ""
    """Such as `1 of 3`."""


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _counted(have: int, need: int) -> Progress:
    return Progress(have >= need, f"{min(have, need)} of {need}")


def _side(script: Script, slot: int) -> int:
    return script.world.state.owners[slot].side


def enemy_troops(script: Script, slot: int) -> Rows:
    troops = script.world.troops
    return ((troops.side != _side(script, slot)) & (troops.side != WILD) & (troops.stranded == 0)).nonzero()[0]


def structures(script: Script, condition: Condition) -> Rows:
    """The finished buildings of the kinds that a condition names."""
    rows, kinds = script.world.town.finished, np.zeros(len(BUILDINGS), bool)
    kinds[[BUILDINGS[name].index for name in condition.structures]] = True
    return rows[kinds[script.world.buildings.kind[rows]]]


def zone_of(script: Script, condition: Condition) -> ZoneState | None:
    index = script.scenario.map.zone_index(condition.zone_id)
    return None if index is None else script.state.zones[index]


def needed(condition: Condition, plain: int) -> int:
    """A stage counts by `required_count`."""
    return condition.required_count if isinstance(condition, Stage) else plain


def _destroy_all_enemies(script: Script, slot: int, condition: Condition) -> Progress:
    world, mission, side = script.world, script.scenario.mission, _side(script, slot)
    troops, owners = enemy_troops(script, slot), world.buildings.side[world.town.barracks]
    camps = int(np.count_nonzero((owners != side) & (owners != WILD)))
    if mission and mission.include_ambient_undead:
        camps += sum(zone.status != PURIFIED for zone in script.state.zones)
    coming = any(wave.status == WAITING and wave.phase != NOBODY for wave in script.state.waves)
    done = not camps and not coming and (not len(troops) or _are_beyond_reach(script, slot, troops))
    return Progress(done, f"{len(troops)} left" if len(troops) <= FEW and not camps and not coming else "")


def _are_beyond_reach(script: Script, slot: int, enemies: Rows) -> bool:
    """Whether the enemies left over from a battle, or from a long wait, are all where nobody can get at them."""
    world, troops, side = script.world, script.world.troops, _side(script, slot)
    fought = any(owner.troops_lost for owner in world.state.owners if owner.side not in (WILD, side))
    own = (troops.owner == slot).nonzero()[0]
    if not len(own) or not (fought or world.state.tick >= LONGEST_STANDOFF):
        return False
    atlas, gait = world.router.atlas, gait_of(side, heavy=False)
    tiles = world.grid.tiles_at(troops.x, troops.z)
    pieces = atlas.network(gait, True).pieces_at(tiles)
    shores, first = np.unique(pieces[own], return_index=True)
    return not np.isin(pieces[enemies], shores).any() and not any(
        atlas.can_reach(gait, start, int(troops.x[foe]), int(troops.z[foe]), BOWSHOT)
        for foe in enemies.tolist()
        for start in tiles[own[first]].tolist()
    )


def _eliminate_commanders(script: Script, slot: int, condition: Condition) -> Progress:
    living = int(np.count_nonzero(COMMANDER[script.world.troops.kind[enemy_troops(script, slot)]]))
    if living and isinstance(condition, Stage) and "required_count" in condition.model_fields_set:
        fallen = sum(_side(script, loser) not in (WILD, _side(script, slot)) for loser in script.state.commanders_lost)
        return _counted(fallen, condition.required_count)
    return Progress(script.was(f"enemy commander of {slot}") and not living, f"{living} left" if living else "")


def _hold_structures(script: Script, slot: int, condition: Condition) -> Progress:
    buildings, rows = script.world.buildings, structures(script, condition)
    held = buildings.owner[rows] == slot
    if condition.type == "capture_structures":
        held &= buildings.first_owner[rows] != slot
    return _counted(int(np.count_nonzero(held)), needed(condition, condition.min_count))


def _destroy_structures(script: Script, slot: int, condition: Condition) -> Progress:
    buildings, side = script.world.buildings, _side(script, slot)
    first_side = np.array([owner.side for owner in script.world.state.owners])[buildings.first_owner]
    theirs = (
        np.isin(buildings.kind, [BUILDINGS[name].index for name in condition.structures])
        & (first_side != side)
        & (first_side != WILD)
    )
    gone = (buildings.health <= 0) | (buildings.side != first_side)
    return _counted(int(np.count_nonzero(theirs & gone)), needed(condition, condition.min_count))


def _reach_position(script: Script, slot: int, condition: Condition) -> Progress:
    troops = script.world.troops
    if not isinstance(condition, Stage) or condition.target is None:
        return Progress(True)
    there = within(
        troops.x, troops.z, to_units(condition.target.x), to_units(condition.target.z), units(condition.target_radius)
    )
    return Progress(bool(np.count_nonzero(there & (troops.owner == slot)) >= condition.required_count))


def _time_passed(script: Script, slot: int, condition: Condition) -> Progress:
    left = condition.duration - script.world.state.tick / TICKS_PER_SECOND
    return Progress(left <= 0, f"{clock(left)} left" if left > 0 else "")


def _survive_waves(script: Script, slot: int, condition: Condition) -> Progress:
    counted = "wave_count" in condition.model_fields_set
    return _counted(len(script.state.phases_broken), condition.wave_count if counted else needed(condition, 1))


def _accumulate_resources(script: Script, slot: int, condition: Condition) -> Progress:
    rows = zip(RESOURCES, script.world.state.gathered[slot].tolist(), condition.resources.amounts, strict=True)
    short = [f"{name} {have} of {need}" for name, have, need in rows if have < need]
    return Progress(not short, ", ".join(short))


def _undead(script: Script, slot: int, condition: Condition) -> Progress:
    if (zone := zone_of(script, condition)) is None:
        return Progress(False)
    if condition.type == "purify_shrine":
        return Progress(zone.status == PURIFIED, "stand by the shrine to take it" if zone.ended else "")
    need = condition.wave_count if condition.type == "survive_undead_wave" else len(zone.forces)
    return Progress(zone.ended or zone.beaten >= need, f"{min(zone.beaten, need)} of {need} risings")


def _lose_commander(script: Script, slot: int, condition: Condition) -> Progress:
    troops = script.world.troops
    return Progress(script.was(f"commander of {slot}") and not COMMANDER[troops.kind[troops.owner == slot]].any())


def _has_following(script: Script, slot: int) -> bool:
    troops = script.world.troops
    return bool(script.world.town.counts[slot, BARRACKS] or not COMMANDER[troops.kind[troops.owner == slot]].all())


def _only_commander_remaining(script: Script, slot: int, condition: Condition) -> Progress:
    return Progress(script.was(f"following of {slot}") and not _has_following(script, slot))


def _lose_all_units(script: Script, slot: int, condition: Condition) -> Progress:
    return Progress(script.was(f"troops of {slot}") and not script.world.troop_count(slot))


def _lose_structure(script: Script, slot: int, condition: Condition) -> Progress:
    had = any(script.was(f"{name} of {slot}") for name in condition.structures)
    return Progress(
        had and not any(script.world.town.counts[slot, BUILDINGS[name].index] for name in condition.structures)
    )


JUDGES: dict[str, Callable[[Script, int, Condition], Progress]] = {
    "destroy_all_enemies": _destroy_all_enemies,
    "eliminate_commanders": _eliminate_commanders,
    "control_structures": _hold_structures,
    "capture_structures": _hold_structures,
    "destroy_structures": _destroy_structures,
    "reach_position": _reach_position,
    "survive_duration": _time_passed,
    "survive_time": _time_passed,
    "survive_waves": _survive_waves,
    "accumulate_resources": _accumulate_resources,
    "clear_undead_zone": _undead,
    "purify_shrine": _undead,
    "survive_undead_wave": _undead,
    "lose_commander": _lose_commander,
    "only_commander_remaining": _only_commander_remaining,
    "lose_all_units": _lose_all_units,
    "lose_structure": _lose_structure,
    "time_limit": _time_passed,
}


def progress(script: Script, slot: int, condition: Condition) -> Progress:
    """Changes nothing, so the interface may ask at any time."""
    return JUDGES[condition.type](script, slot, condition)


def is_judged(optional: Condition) -> bool:
    """Whether an optional objective is of a kind that can be ticked off. It has no target to reach."""
    return optional.type in (*WINS, *STAGES) and optional.type != "reach_position"


def note_what_seats_have(script: Script) -> None:
    """Keeps the facts behind "after having had one"."""
    world, troops = script.world, script.world.troops
    led = set(troops.owner[COMMANDER[troops.kind]].tolist())
    manned = set(troops.owner[~COMMANDER[troops.kind]].tolist())
    facts = []
    for slot in script.state.camps:
        built = [name for name, count in zip(BUILDINGS, world.town.counts[slot].tolist(), strict=True) if count]
        has = {
            "commander": slot in led,
            "troops": slot in led or slot in manned,
            "following": slot in manned or "barracks" in built,
            "enemy commander": any(_side(script, other) not in (WILD, _side(script, slot)) for other in led),
        }
        facts += [f"{name} of {slot}" for name in (*built, *filter(has.get, has))]
    script.state.once_true += [fact for fact in facts if not script.was(fact)]
