"""Siege engines, for the conditions that name them among their structures. One that is like a named type counts."""

from typing import NamedTuple

from game.content.conditions import AboutStructures
from game.mission.state import Script
from game.sim.state import NOBODY


class Engines(NamedTuple):
    standing: int
    lost: int


def note_engines(script: Script) -> None:
    troops, kinds = script.world.troops, script.world.rules.troop_types
    for row in script.world.stats.siege[troops.kind].nonzero()[0].tolist():
        if past := script.state.pasts.get(int(troops.owner[row])):
            past.had_engines[int(troops.id[row])] = kinds[troops.kind[row]].id


def engines_of(script: Script, condition: AboutStructures, slot: int) -> Engines:
    """As of the last whole second."""
    world, had = script.world, script.state.pasts[slot].had_engines
    named = set(condition.engines(world.rules)) if had else set()
    rows = [world.row_of(troop) for troop, kind in had.items() if named.intersection(world.rules.troops[kind].lineage)]
    standing = sum(row != NOBODY and bool(world.troops.owner[row] == slot) for row in rows)
    return Engines(standing, len(rows) - standing)
