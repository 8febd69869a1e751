"""How far a seat is with each kind of condition. Each model in `content/conditions.py` has its judge here."""

from functools import singledispatch
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.arrays import some
from game.content import conditions as kinds
from game.content.actions import Spawn
from game.content.conditions import AboutStructures, AboutZone, Condition, CountsStructures
from game.mission.engines import engines_of, note_engines
from game.mission.state import DELIVERED, LOST, PURIFIED, ROLLING, WAITING, Script, ZoneState
from game.phrases import clock
from game.rules.stock import RESOURCES
from game.sim.nearby import within
from game.sim.state import NOBODY, WILD
from game.sim.table import Rows
from game.sim.units import TICKS_PER_SECOND, ticks, units
from game.terrain.grid import gait_of, to_units

MARKS_WITHIN = 6
"""How far beyond its radius a target may miss the centre of the building that it marks, in tiles."""


class Progress(NamedTuple):
    done: bool
    words: str = ""
    """Such as `1 of 3`."""


def _counted(have: int, need: int) -> Progress:
    return Progress(have >= need, f"{min(have, need)} of {need}")


def _side(script: Script, slot: int) -> int:
    return script.world.state.owners[slot].side


def enemy_troops(script: Script, slot: int) -> Rows:
    troops = script.world.troops
    return ((troops.side != _side(script, slot)) & (troops.side != WILD) & (troops.stranded == 0)).nonzero()[0]


def structures(script: Script, condition: AboutStructures) -> Rows:
    """The finished buildings of the kinds that a condition names."""
    rows = script.world.town.finished
    return rows[_named(script, condition)[rows]]


def _named(script: Script, condition: AboutStructures) -> np.ndarray:
    named = np.zeros(len(script.world.rules.buildings), bool)
    named[[script.world.rules.buildings[name].index for name in condition.structures(script.world.rules)]] = True
    return named[script.world.buildings.kind]


def _count_structures(script: Script, condition: CountsStructures, counts: np.ndarray, engines: int) -> Progress:
    """`counts` is a mask of the buildings. No others make up for the one that the condition's target marks."""
    buildings, named = script.world.buildings, _named(script, condition)
    have = int(np.count_nonzero(counts & named)) + engines
    if (target := condition.target) and len(rows := (named & (buildings.authored > 0)).nonzero()[0]):
        gaps = (buildings.x[rows] - to_units(target.x)) ** 2 + (buildings.z[rows] - to_units(target.z)) ** 2
        if gaps.min() <= units(condition.target_radius + MARKS_WITHIN) ** 2 and not counts[rows[gaps.argmin()]]:
            have = min(have, condition.count - 1)
    return _counted(have, condition.count)


def zone_of(script: Script, condition: AboutZone) -> ZoneState | None:
    index = script.scenario.map.zone_index(condition.zone_id)
    return None if index is None else script.state.zones[index]


@singledispatch
def progress(condition: Condition, script: Script, slot: int) -> Progress:
    """Changes nothing, so the interface may ask at any time."""
    return Progress(False)


@progress.register
def _destroy_all_enemies(condition: kinds.DestroyAllEnemies, script: Script, slot: int) -> Progress:
    world, mission, side = script.world, script.scenario.mission, _side(script, slot)
    troops, owners = enemy_troops(script, slot), world.buildings.side[world.town.camps]
    camps = int(np.count_nonzero((owners != side) & (owners != WILD)))
    if mission and mission.include_ambient_undead:
        camps += sum(zone.status != PURIFIED for zone in script.state.zones)
    coming = any(wave.status == WAITING and wave.phase != NOBODY for wave in script.state.waves)
    coming = coming or (not camps and _event_will_bring_enemies(script, side))
    done = not camps and not coming and (not len(troops) or _are_beyond_reach(script, slot, troops))
    return Progress(
        done,
        f"{len(troops)} left" if len(troops) <= script.world.tuning.few_enemies and not camps and not coming else "",
    )


def _event_will_bring_enemies(script: Script, side: int) -> bool:
    """One that is sure to fire, or while there has been no enemy to destroy, one that may."""
    owners, pasts = script.world.state.owners, script.state.pasts
    enemies = {
        owners[slot].id: past
        for slot, past in pasts.items()
        if owners[slot].side != side and not owners[slot].collapsed
    }
    none_yet = not any(past.had_troops or past.had_following for past in enemies.values())
    return any(
        state.due or (state.begun < event.repeat and (event.is_timed or none_yet))
        for event, state in zip(script.scenario.names.events, script.state.events, strict=False)
        if any(spawn.owner in enemies for _, spawn in event.doing(Spawn))
    )


def _are_beyond_reach(script: Script, slot: int, enemies: Rows) -> bool:
    """Whether the enemies left over from a battle, or from a long wait, are all where nobody can get at them."""
    world, troops, side = script.world, script.world.troops, _side(script, slot)
    fought = any(owner.troops_lost for owner in world.state.owners if owner.side not in (WILD, side))
    own = (troops.owner == slot).nonzero()[0]
    if not len(own) or not (fought or world.state.tick >= ticks(script.world.tuning.longest_standoff)):
        return False
    atlas, gait = world.router.atlas, gait_of(side, heavy=False)
    tiles = world.grid.tiles_at(troops.x, troops.z)
    # The seat's own walls put nobody beyond its reach, so look by the paths of those who would break them.
    for other in sorted({WILD, *troops.side[enemies].tolist()}):
        pieces = atlas.network(gait_of(other, heavy=False), True).pieces_at(tiles)
        if np.isin(pieces[enemies], pieces[own]).any():
            return False
    pieces = atlas.network(gait, True).pieces_at(tiles)
    shores, first = np.unique(pieces[own], return_index=True)
    return not np.isin(pieces[enemies], shores).any() and not any(
        atlas.can_reach(gait, start, int(troops.x[foe]), int(troops.z[foe]), script.world.tuning.bowshot)
        for foe in enemies.tolist()
        for start in tiles[own[first]].tolist()
    )


@progress.register
def _eliminate_commanders(condition: kinds.EliminateCommanders, script: Script, slot: int) -> Progress:
    owners, troops, enemies = script.world.state.owners, script.world.troops, enemy_troops(script, slot)
    wanted = [
        owner.side not in (WILD, _side(script, slot)) and condition.owner_id in (None, owner.id) for owner in owners
    ]
    living = sum(
        wanted[owner] for owner in troops.owner[enemies[script.world.stats.commander[troops.kind[enemies]]]].tolist()
    )
    fallen = sum(wanted[loser] for loser in script.state.commanders_lost)
    if living and condition.required_count is not None:
        return _counted(fallen, condition.required_count)
    had_one = script.state.pasts[slot].faced_commander if condition.owner_id is None else fallen > 0
    return Progress(had_one and not living, f"{living} left" if living else "")


@progress.register
def _hold_structures(
    condition: kinds.ControlStructures | kinds.CaptureStructures, script: Script, slot: int
) -> Progress:
    buildings = script.world.buildings
    held = buildings.owner == slot
    if script.scenario.mission:
        # Nothing can be taken from an ally, so what one has taken must count.
        held |= (buildings.side == _side(script, slot)) & (buildings.owner != buildings.first_owner)
    held &= (buildings.health > 0) & (buildings.unbuilt == 0)
    if isinstance(condition, kinds.CaptureStructures):
        return _count_structures(script, condition, held & (buildings.first_owner != slot), 0)
    return _count_structures(script, condition, held, engines_of(script, condition, slot).standing)


@progress.register
def _destroy_structures(condition: kinds.DestroyStructures, script: Script, slot: int) -> Progress:
    buildings, side = script.world.buildings, _side(script, slot)
    first_side = np.array([owner.side for owner in script.world.state.owners])[buildings.first_owner]
    gone = ((buildings.health <= 0) | (buildings.side != first_side)) & (buildings.planned == 0)
    wrecked = sum(engines_of(script, condition, foe).lost for foe in script.state.pasts if _side(script, foe) != side)
    return _count_structures(script, condition, gone & (first_side != side) & (first_side != WILD), wrecked)


@progress.register
def _reach_position(condition: kinds.ReachPosition, script: Script, slot: int) -> Progress:
    troops, target = script.world.troops, condition.target
    if target is None:
        return Progress(True)
    there = within(troops.x, troops.z, to_units(target.x), to_units(target.z), units(condition.target_radius))
    return Progress(bool(np.count_nonzero(there & (troops.owner == slot)) >= condition.required_count))


@progress.register
def _event_fired(condition: kinds.EventFired, script: Script, slot: int) -> Progress:
    return Progress(bool(condition.event and script.state.events[script.scenario.names.event(condition.event)].fired))


@progress.register
def _time_passed(condition: kinds.SurviveDuration | kinds.TimeLimit, script: Script, slot: int) -> Progress:
    left = condition.duration - script.world.state.tick / TICKS_PER_SECOND
    return Progress(left <= 0, f"{clock(left)} left" if left > 0 else "")


@progress.register
def _survive_waves(condition: kinds.SurviveWaves, script: Script, slot: int) -> Progress:
    return _counted(len(script.state.phases_broken), condition.count)


@progress.register
def _accumulate_resources(condition: kinds.AccumulateResources, script: Script, slot: int) -> Progress:
    rows = zip(RESOURCES, script.world.state.gathered[slot].tolist(), condition.resources.amounts, strict=True)
    short = [f"{name} {have} of {need}" for name, have, need in rows if have < need]
    return Progress(not short, ", ".join(short))


@progress.register
def _purify_shrine(condition: kinds.PurifyShrine, script: Script, slot: int) -> Progress:
    if (zone := zone_of(script, condition)) is None:
        return Progress(False)
    return Progress(zone.status == PURIFIED, "stand by the shrine to take it" if zone.ended else "")


@progress.register
def _beat_risings(condition: kinds.ClearUndeadZone | kinds.SurviveUndeadWave, script: Script, slot: int) -> Progress:
    if (zone := zone_of(script, condition)) is None:
        return Progress(False)
    need = condition.wave_count if isinstance(condition, kinds.SurviveUndeadWave) else len(zone.forces)
    return Progress(zone.ended or zone.beaten >= need, f"{min(zone.beaten, need)} of {need} risings")


@progress.register
def _escort_convoy(condition: kinds.EscortConvoy, script: Script, slot: int) -> Progress:
    fates = script.state.convoy.fates if script.state.convoy else []
    delivered, rolling = fates.count(DELIVERED), fates.count(ROLLING)
    doing = "halted" if script.state.convoy and script.state.convoy.waiting else "on the road"
    rest = "too few are left" if delivered + rolling < condition.count else f"{rolling} {doing}"
    done, words = delivered >= condition.count, f"{min(delivered, condition.count)} of {condition.count} delivered"
    return Progress(done, words if done else f"{words}, {rest}")


@progress.register
def _lose_convoy(condition: kinds.LoseConvoy, script: Script, slot: int) -> Progress:
    convoy = script.state.convoy
    return Progress(convoy is not None and len(convoy.fates) - convoy.fates.count(LOST) < condition.count)


@progress.register
def _lose_commander(condition: kinds.LoseCommander, script: Script, slot: int) -> Progress:
    troops = script.world.troops
    return Progress(
        script.state.pasts[slot].had_commander
        and not some(script.world.stats.commander[troops.kind[troops.owner == slot]])
    )


@progress.register
def _only_commander_remaining(condition: kinds.OnlyCommanderRemaining, script: Script, slot: int) -> Progress:
    troops = script.world.troops
    followed = (
        script.world.town.count(slot, script.world.stats.camp)
        or not script.world.stats.commander[troops.kind[troops.owner == slot]].all()
    )
    return Progress(script.state.pasts[slot].had_following and not followed)


@progress.register
def _lose_all_units(condition: kinds.LoseAllUnits, script: Script, slot: int) -> Progress:
    return Progress(script.state.pasts[slot].had_troops and not script.world.troop_count(slot))


@progress.register
def _lose_structure(condition: kinds.LoseStructure, script: Script, slot: int) -> Progress:
    names, counts = condition.structures(script.world.rules), script.world.town.counts[slot]
    engines = engines_of(script, condition, slot)
    had = engines.lost > 0 or any(name in script.state.pasts[slot].had_buildings for name in names)
    return Progress(
        had and not engines.standing and not any(counts[script.world.rules.buildings[name].index] for name in names)
    )


def note_what_seats_have(script: Script) -> None:
    """Keeps the facts behind "after having had one"."""
    world, troops = script.world, script.world.troops
    if script.scenario.counted_engines:
        note_engines(script)
    leads = world.stats.commander[troops.kind]
    led, manned = set(troops.owner[leads].tolist()), set(troops.owner[~leads].tolist())
    for slot, past in script.state.pasts.items():
        past.had_commander |= slot in led
        past.had_troops |= slot in led or slot in manned
        past.had_following = past.had_following or slot in manned or world.town.count(slot, world.stats.camp) > 0
        past.faced_commander = past.faced_commander or any(
            _side(script, other) not in (WILD, _side(script, slot)) for other in led
        )
        for name in compress(world.rules.buildings, world.town.counts[slot].tolist()):
            if name not in past.had_buildings:
                past.had_buildings.append(name)
