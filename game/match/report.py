"""The match report. Programs are written against it: keys may be added, never changed or removed."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from game.content.launch import Launch
from game.forces.ledger import Force
from game.forces.seating import baseline_of, plan_seats
from game.mission.state import Script
from game.rules.stock import RESOURCES
from game.sim.bearings import CIRCLE
from game.sim.units import TICKS_PER_SECOND
from game.sim.world import World
from game.terrain.grid import to_tiles


def report(script: Script, launch: Launch, digest: str) -> dict[str, Any]:
    world, state, seconds = script.world, script.world.state, script.world.state.tick / TICKS_PER_SECOND
    presets = {seat.id: seat.preset.id for seat in plan_seats(script.scenario, launch) if seat.preset}
    return {
        "scenario": script.scenario.id,
        "baseline": baseline_of(script.scenario, launch).id,
        "seed": launch.seed,
        "rules_changed": list(world.rules.changed),
        "seconds": int(seconds) if seconds.is_integer() else seconds,
        "outcome": script.state.outcome,
        "winners": list(script.state.winners),
        "digest": digest,
        "owners": [
            {
                "id": owner.id,
                "team": owner.team,
                "control": owner.control,
                "bot": owner.bot if owner.automatic else None,
                "preset": presets.get(owner.id),
                "troops": world.troop_count(slot),
                "stock": dict(zip(RESOURCES, state.stock[slot].tolist(), strict=True)),
                "spent": dict(zip(RESOURCES, state.spent[slot].tolist(), strict=True)),
            }
            for slot, owner in enumerate(state.owners)
            if owner.is_seat
        ],
        "ledger": [force.report() | _cause(script, force) for force in script.state.ledger],
        "events": _events(script),
        "units": _units(world),
        "buildings": _buildings(world),
    }


def _cause(script: Script, force: Force) -> dict[str, Any]:
    if force.source != "event":
        return {}
    event = script.scenario.names.events[force.index]
    named = {"event": event.id or None, "trigger": event.trigger.type, "when": event.words()}
    return named | {"action": force.action, "firing": force.firing}


def _events(script: Script) -> list[dict[str, Any]]:
    return [
        {"index": index, "id": event.id or None, "fired": [tick / TICKS_PER_SECOND for tick in state.fired]}
        for index, (event, state) in enumerate(zip(script.scenario.names.events, script.state.events, strict=False))
    ]


def _rows(*columns: np.ndarray) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in columns), strict=True)


def _thing(world: World, number: int, slot: int, kind: str, x: int, z: int, health: int) -> dict[str, Any]:
    place = {"x": round(to_tiles(x), 2), "z": round(to_tiles(z), 2)}
    return {"id": number, "owner": world.state.owners[slot].id, "type": kind, **place, "health": health}


def _units(world: World) -> list[dict[str, Any]]:
    troops, kinds = world.troops, world.rules.troop_types
    rows = _rows(troops.id, troops.owner, troops.kind, troops.x, troops.z, troops.health)
    more = _rows(troops.extra, np.maximum(troops.morale, 0), troops.running, troops.rank, troops.facing * 360 // CIRCLE)
    return [
        _thing(world, number, slot, kinds[kind].replaces or kinds[kind].id, x, z, health)
        | {"extra": bool(extra), "morale": morale, "routing": bool(running), "rank": rank, "facing": facing}
        for (number, slot, kind, x, z, health), (extra, morale, running, rank, facing) in zip(rows, more, strict=True)
    ]


def _buildings(world: World) -> list[dict[str, Any]]:
    held, kinds = world.buildings, world.rules.building_types
    rows = _rows(held.owner, held.kind, held.x, held.z, held.health, held.unbuilt)
    return [
        _thing(world, number, slot, kinds[kind].id, x, z, health) | {"finished": not unbuilt}
        for number, (slot, kind, x, z, health, unbuilt) in enumerate(rows)
        if health > 0
    ]
