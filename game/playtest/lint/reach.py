"""Passes about ground that keeps troops from where they should be. Walls and gates can be broken, so they do not."""

from itertools import islice

import numpy as np

from game.content import conditions as kinds
from game.difficulty import NORMAL
from game.mission.conditions import enemy_troops, structures, zone_of
from game.mission.state import Script
from game.mission.waves import wave_models
from game.playtest.compare import Comparison
from game.playtest.lint.subject import PLAYER, as_written, goals
from game.playtest.slips.meaning import Findings
from game.sim.state import NOBODY, WILD
from game.terrain.grid import PASSABLE_OR_PROP, gait_of, to_tiles, to_units
from game.terrain.track import track_of

MOST_LISTED = 500
MOST_BLOCKED_PIECES = 10
REMEDY = "Move it, or open a way with a bridge, a ramp or a gap."
Spot = tuple[int, int]


def moved_spawns(comparison: Comparison) -> Findings:
    paths = {
        id(spawn): f"{key}[{index}]"
        for key in ("spawns", "structures")
        for index, spawn in enumerate(getattr(comparison.scenario.map, key))
    }
    moved = comparison.deployments[NORMAL.rank].moved
    for each in islice(moved, MOST_LISTED):
        x, z = each.spawn.position
        yield (
            paths[id(each.spawn)],
            f"the {each.spawn.type} at ({x:g}, {z:g}) is on blocked ground, and is moved to "
            f"({each.x:g}, {each.z:g}). Put it there, or on other open ground.",
        )
    if len(moved) > MOST_LISTED:
        yield "spawns", f"{len(moved) - MOST_LISTED:,} more spawns are moved off blocked ground."


def cut_off_entry_points(comparison: Comparison) -> Findings:
    script = as_written(comparison)
    world, placer, homes = script.world, script.world.placer(), footholds(script, PLAYER)
    reaches: dict[tuple[int, int, int], bool] = {}
    for wave in (wave for wave in script.state.waves if wave.phase != NOBODY and homes):
        force, side = script.state.ledger[wave.force], world.state.owners[wave.slot].side
        for model in wave_models(script, wave):
            heavy = comparison.scenario.rules.troops[model.type].heavy
            key = gait_of(side, heavy), model.x, model.z
            if key not in reaches:
                start = world.grid.tile_at(*next(placer.fill(model.x, model.z, heavy)))
                reaches[key] = any(
                    world.router.atlas.can_reach(key[0], start, *home, comparison.scenario.rules.tuning.bowshot)
                    for home in homes
                )
            if not reaches[key]:
                yield (
                    f"ai_setups[{force.owner - 2}].waves[{force.index}]",
                    f"the wave's {model.type} cannot reach the player from the entry point "
                    f"{_named((model.x, model.z))}. {REMEDY}",
                )
                break


def blocked_route(comparison: Comparison) -> Findings:
    """Wagons drive through anything, but their escort cannot."""
    script = as_written(comparison)
    if not script.state.convoy:
        return
    grid, gait = script.world.grid, gait_of(script.world.state.owners[PLAYER].side, heavy=False)
    walkable = PASSABLE_OR_PROP[gait : gait + 256]
    pieces = enumerate(track_of(comparison.scenario).tiles())
    blocked = (
        (at, x[~clear][0], z[~clear][0]) for at, (x, z) in pieces if not (clear := walkable[grid.codes[z, x]]).all()
    )
    for at, x, z in islice(blocked, MOST_BLOCKED_PIECES):
        yield (
            f"convoy.route[{at}]",
            f"the way from here to the next point cannot be walked at ({x}, {z}). The wagons drive through, and "
            "their escort must go round. Add points that keep to open ground.",
        )


def cut_off_seats(comparison: Comparison) -> Findings:
    script = as_written(comparison)
    if not comparison.scenario.mission:
        for slot in script.state.camps:
            homes = footholds(script, slot)
            if slot != PLAYER and homes and len(_cut_off(script, homes)) == len(homes):
                seat = script.world.state.owners[slot].id
                yield "", f"seat {seat} at {_named(homes[0])} cannot be reached from the first seat. {REMEDY}"


def cut_off_objectives(comparison: Comparison) -> Findings:
    script = as_written(comparison)
    world, troops, buildings = script.world, script.world.troops, script.world.buildings
    enemies, camps = enemy_troops(script, PLAYER), world.town.camps
    hostile = ~np.isin(buildings.side[camps], (WILD, world.state.owners[PLAYER].side))
    targets = {
        "eliminate_commanders": [
            (troops.x[row], troops.z[row]) for row in enemies[world.stats.commander[troops.kind[enemies]]]
        ],
        "destroy_all_enemies": [(buildings.x[row], buildings.z[row]) for row in camps[hostile]],
    }
    for where, goal in goals(comparison, kinds.Condition):
        spots, spare, within = targets.get(goal.type, []), 0, comparison.scenario.rules.tuning.bowshot
        if isinstance(goal, kinds.AboutZone) and (zone := zone_of(script, goal)):
            spots = [(buildings.x[zone.shrine], buildings.z[zone.shrine])]
        elif isinstance(goal, kinds.CountsStructures):
            rows = structures(script, goal)
            wanted = goal.count
            if goal.type == "control_structures":
                wanted -= int(np.count_nonzero(buildings.owner[rows] == PLAYER))
            spots = [(buildings.x[row], buildings.z[row]) for row in rows[buildings.owner[rows] != PLAYER]]
            spare = max(len(spots) - wanted, 0)
        elif isinstance(goal, kinds.ReachPosition) and goal.target:
            spots, within = [(to_units(goal.target.x), to_units(goal.target.z))], max(round(goal.target_radius), 1)
        if len(lost := _cut_off(script, spots, within)) > spare:
            yield where, f"the objective of {goal.type} at {_named(lost[0])} cannot be reached by the player. {REMEDY}"


def footholds(script: Script, slot: int) -> list[Spot]:
    """Where a seat starts: one spot on each separate piece of ground that it has troops on, else its camp."""
    world, troops = script.world, script.world.troops
    rows = np.flatnonzero(troops.owner == slot)
    network = world.router.atlas.network(gait_of(world.state.owners[slot].side, heavy=False), breaching=True)
    _, first = np.unique(network.pieces_at(world.grid.tiles_at(troops.x[rows], troops.z[rows])), return_index=True)
    spots = [(int(troops.x[row]), int(troops.z[row])) for row in rows[first]]
    if not spots and world.town.counts[slot].any():
        return [next(world.placer().fill(*script.state.camps[slot], False))]
    return spots


def _cut_off(script: Script, spots: list[Spot], within: int | None = None) -> list[Spot]:
    """Those that no light troop of the player's can get near."""
    world, within = script.world, script.world.tuning.bowshot if within is None else within
    gait = gait_of(world.state.owners[PLAYER].side, heavy=False)
    starts = [world.grid.tile_at(*home) for home in footholds(script, PLAYER)]
    return [
        (x, z)
        for x, z in spots
        if starts and not any(world.router.atlas.can_reach(gait, start, int(x), int(z), within) for start in starts)
    ]


def _named(spot: Spot) -> str:
    return f"({to_tiles(spot[0]):.0f}, {to_tiles(spot[1]):.0f})"
