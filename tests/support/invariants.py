"""What must hold at every moment of any match."""

import numpy as np

from game.sim.state import FREE, STILL
from game.sim.units import ticks, units
from tests.support.rules import RULES

STUCK_AFTER = ticks(60)
HEADWAY = units(2)


class Watch:
    def __init__(self, match):
        self.match = match
        self.last_headway = {}
        self.recruited = self._recruited()

    def _recruited(self):
        return [owner.recruited for owner in self.match.world.state.owners]

    def faults(self):
        world, troops = self.match.world, self.match.world.troops
        found = [
            f"on blocked ground: {self._name(row)}"
            for row in np.flatnonzero(~world.grid.passable(troops.gait, troops.x, troops.z))
        ]
        found += [f"stuck: {self._name(row)}" for row in self._stuck()]
        if (world.state.stock < 0).any():
            found.append(f"negative stock: {world.state.stock.tolist()}")
        # Only authored troops may pass the cap, so an owner over it has had no recruit or extra since the last look.
        before, self.recruited = self.recruited, self._recruited()
        for slot, owner in enumerate(world.state.owners):
            landed = [
                force
                for force in self.match.ledger
                if force.owner == owner.id and (force.arrived_at or -99) > self.match.tick - 10
            ]
            grew = (
                any(force.arrived > force.authored for force in landed)
                if landed
                else self.recruited[slot] > before[slot]
            )
            if owner.is_seat and grew and world.troop_count(slot) > world.state.cap:
                found.append(f"owner {owner.id} passed the cap")
        return found

    def _stuck(self):
        """Those that have wanted to walk for a minute and got nowhere."""
        troops, tick, walking = self.match.world.troops, self.match.tick, {}
        for row in np.flatnonzero((troops.leg != STILL) & (troops.action == FREE)).tolist():
            here = int(troops.x[row]), int(troops.z[row]), tick
            x, z, since = self.last_headway.get(int(troops.id[row]), here)
            moved = abs(here[0] - x) + abs(here[1] - z) > HEADWAY
            walking[int(troops.id[row])] = here if moved else (x, z, since)
            if not moved and tick - since >= STUCK_AFTER:
                yield row
        self.last_headway = walking

    def _name(self, row):
        troops = self.match.world.troops
        columns = " ".join(
            f"{name}={getattr(troops, name)[row]}" for name in ("id", "owner", "order", "leg", "stalls", "snags")
        )
        place = f"({troops.x[row] / 256:.1f}, {troops.z[row] / 256:.1f})"
        return f"{RULES.troop_types[troops.kind[row]].id} at {place} {columns}"
