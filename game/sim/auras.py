"""What commanders and grave priests do for the troops around them."""

import numpy as np

from game.content.rules import TROOP_TYPES, TUNING
from game.sim.nearby import nearest, within
from game.sim.stats import COMMANDER, GRAVE_PRIEST, REACH, SPEED, ticks, units
from game.sim.world import World

AURA_RADIUS = units(TUNING.aura_radius)
RESTED_AFTER = ticks(8)
_PRIEST_HEALING = round(TROOP_TYPES[GRAVE_PRIEST].heal / TROOP_TYPES[GRAVE_PRIEST].every)


def spread_auras(world: World) -> None:
    """Once a second. Auras of one kind do not add up."""
    troops = world.troops
    covered = {aura: np.zeros(len(troops), bool) for aura in ("damage", "speed", "healing")}
    leaders = COMMANDER[troops.kind].nonzero()[0]
    for row in leaders.tolist():
        near = within(troops.x, troops.z, troops.x[row], troops.z[row], AURA_RADIUS) & (troops.side == troops.side[row])
        covered[TROOP_TYPES[troops.kind[row]].aura] |= near
    troops.inspired[:] = covered["damage"]
    troops.speed[:] = SPEED[troops.kind] * np.where(covered["speed"], TUNING.aura_speed, 1)
    healing = covered["healing"] * TUNING.aura_healing
    healing[leaders[world.state.tick - troops.hurt_at[leaders] > RESTED_AFTER]] += TUNING.commander_recovery
    if len(priests := (troops.kind == GRAVE_PRIEST).nonzero()[0]):
        undead = np.isin(troops.owner, troops.owner[priests]).nonzero()[0]
        flock, tended_by = ((troops.x[rows], troops.z[rows], troops.owner[rows]) for rows in (undead, priests))
        healing[undead[nearest(flock, np.full(len(undead), REACH[GRAVE_PRIEST]), tended_by, False) >= 0]] += (
            _PRIEST_HEALING
        )
    np.minimum(troops.health + healing, troops.max_health, out=troops.health)
