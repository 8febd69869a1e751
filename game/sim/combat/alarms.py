"""Tells an owner that it is under attack, without nagging."""

from game.sim.events import Notice
from game.sim.units import TICKS_PER_SECOND, ticks
from game.sim.world import World


def raise_alarms(world: World) -> None:
    """Once a second."""
    troops, state = world.troops, world.state
    for things in (world.buildings, troops):
        if not len(hurt := (things.hurt_at > state.tick - TICKS_PER_SECOND).nonzero()[0]):
            continue
        for slot, row in dict(zip(things.owner[hurt].tolist(), hurt.tolist(), strict=True)).items():
            owner = state.owners[slot]
            if owner.is_seat and state.tick - owner.alerted_at >= ticks(world.tuning.alarm_quiet_seconds):
                owner.alerted_at = state.tick
                world.notify(Notice("attacked", slot, int(things.x[row]), int(things.z[row])))
    for row in world.stats.commander[troops.kind].nonzero()[0].tolist():
        share = troops.health.item(row) / troops.max_health.item(row)
        if share <= world.tuning.commander_alarm_at and not troops.alarmed[row]:
            world.notify(Notice("commander_hurt", int(troops.owner[row]), int(troops.x[row]), int(troops.z[row])))
        troops.alarmed[row] = share <= (
            world.tuning.commander_alarm_reset if troops.alarmed[row] else world.tuning.commander_alarm_at
        )
