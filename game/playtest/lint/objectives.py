"""Passes about objectives that can never be met."""

import numpy as np

from game.content import conditions as kinds
from game.documents.errors import nearest_spelling, quoted
from game.mission.conditions import enemy_troops, structures
from game.mission.state import Script
from game.mission.waves import phase_count
from game.phrases import clock
from game.playtest.compare import Comparison
from game.playtest.lint.subject import PLAYER, as_written, goals
from game.playtest.slips.meaning import Findings
from game.sim.state import NOBODY


def too_few_phases(comparison: Comparison) -> Findings:
    phases = phase_count(as_written(comparison))
    for where, goal in goals(comparison, kinds.SurviveWaves):
        if (wanted := goal.count) > phases:
            yield (
                where,
                f"survive_waves cannot be met: it needs {wanted} phases, and the enemy's waves make {phases}. "
                "Lower wave_count or add waves; those with the same phase or timing count as one.",
            )


def no_commander_to_kill(comparison: Comparison) -> Findings:
    script = as_written(comparison)
    coming = [script.state.ledger[wave.force] for wave in script.state.waves if wave.phase != NOBODY]
    if script.world.stats.commander[script.world.troops.kind[enemy_troops(script, PLAYER)]].any() or any(
        comparison.scenario.rules.troops[role.type].commander and role.asked for force in coming for role in force.roles
    ):
        return
    for where, _ in goals(comparison, kinds.EliminateCommanders):
        yield (
            where,
            "eliminate_commanders cannot be met: no enemy has a commander. "
            "Add one to the map's spawns, to starting_units or to a wave.",
        )


def unknown_zones(comparison: Comparison) -> Findings:
    battlefield = comparison.scenario.map
    for where, goal in goals(comparison, kinds.AboutZone):
        if battlefield.zone_index(goal.zone_id) is None:
            nearest = nearest_spelling(goal.zone_id, (zone.id for zone in battlefield.undead_zones))
            remedy = f"Did you mean {quoted(nearest)}?" if nearest else "Add it to the map's undead_zones."
            yield where, f"{goal.type} cannot be met: unknown zone {quoted(goal.zone_id)}. {remedy}"
    if not comparison.scenario.mission and battlefield.victory.type == "undead_zones" and not battlefield.undead_zones:
        yield "victory", "undead_zones cannot be met: the map has no zone. Add one, or choose another type."


def too_few_structures(comparison: Comparison) -> Findings:
    script = as_written(comparison)
    for where, goal in goals(comparison, kinds.CountsStructures):
        owners, wanted = script.world.buildings.owner[structures(script, goal)], goal.count
        to_hold = goal.type == "control_structures"
        there = len(owners) if to_hold else int(np.count_nonzero(owners != PLAYER))
        if wanted > there and not goal.engines(script.world.rules) and not (to_hold and _can_build(script)):
            yield (
                where,
                f"{goal.type} cannot be met with what stands at the start: it needs {wanted} "
                f"{' or '.join(goal.structures(script.world.rules))}, and finds {there}. "
                "Lower the count or add structures.",
            )


def _can_build(script: Script) -> bool:
    troops = script.world.troops
    return bool(
        script.world.town.count(PLAYER, script.world.stats.camp)
        or (script.world.stats.builds[troops.kind[troops.owner == PLAYER]]).any()
    )


def too_little_time(comparison: Comparison) -> Findings:
    mission = comparison.scenario.mission
    limits = [loss.duration for loss in mission.losses if isinstance(loss, kinds.TimeLimit)] if mission else []
    for where, goal in goals(comparison, kinds.SurviveDuration):
        if limits and goal.duration > min(limits):
            yield (
                where,
                f"survive_duration cannot be met: it lasts {clock(goal.duration)}, and time_limit ends the mission "
                f"at {clock(min(limits))}. Shorten it or raise the limit.",
            )
