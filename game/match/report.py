"""The match report. Programs are written against it: keys may be added, never changed or removed."""

from typing import TYPE_CHECKING, Any

from game.content.rules import RESOURCES, TROOP_TYPES
from game.terrain.grid import to_tiles

if TYPE_CHECKING:
    from game.match.match import Match


def report(match: "Match") -> dict[str, Any]:
    state, troops = match.world.state, match.world.troops
    columns = (troops.id, troops.owner, troops.kind, troops.x, troops.z, troops.health, troops.extra)
    return {
        "scenario": match.scenario.id,
        "baseline": match.baseline.id,
        "seed": match.launch.seed,
        "seconds": int(match.seconds) if match.seconds.is_integer() else match.seconds,
        "outcome": match.outcome,
        "winners": list(match.script.state.winners),
        "digest": match.digest(),
        "owners": [
            {
                "id": owner.id,
                "team": owner.team,
                "control": owner.control,
                "preset": preset.id if (preset := match.presets.get(owner.id)) else None,
                "troops": match.world.troop_count(slot),
                "stock": dict(zip(RESOURCES, state.stock[slot].tolist(), strict=True)),
                "spent": dict(zip(RESOURCES, state.spent[slot].tolist(), strict=True)),
            }
            for slot, owner in enumerate(state.owners)
            if owner.is_seat
        ],
        "ledger": [force.report() for force in match.ledger],
        "units": [
            {
                "id": troop_id,
                "owner": state.owners[slot].id,
                "type": TROOP_TYPES[kind].id,
                "x": round(to_tiles(x), 2),
                "z": round(to_tiles(z), 2),
                "health": health,
                "extra": bool(extra),
            }
            for troop_id, slot, kind, x, z, health, extra in zip(*(column.tolist() for column in columns), strict=True)
        ],
    }
