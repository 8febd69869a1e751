"""The order of the systems, and how often each runs."""

from collections.abc import Callable

from game.sim import fog, tasks
from game.sim.combat import alarms, auras, blows, capturing, targeting
from game.sim.economy import recruiting, treasury, work
from game.sim.movement import following, routing, walking
from game.sim.units import TICKS_PER_SECOND
from game.sim.world import World

# Period in ticks, offset, system. The offsets spread the heavier systems over different ticks.
SYSTEMS: tuple[tuple[int, int, Callable[[World], None]], ...] = (
    (4, 1, targeting.choose_targets),
    (4, 3, tasks.finish_what_is_done),
    (work.PERIOD, 2, work.work),
    (1, 0, routing.find_ways),
    (1, 0, blows.fight),
    (blows.TOWER_PERIOD, 3, blows.fire_towers),
    (1, 0, walking.move),
    (3, 0, following.follow_routes),
    (TICKS_PER_SECOND, 9, following.check_progress),
    (TICKS_PER_SECOND, 5, auras.spread_auras),
    (capturing.PERIOD, 7, capturing.contest),
    (recruiting.PERIOD, 4, recruiting.train),
    (TICKS_PER_SECOND, 0, treasury.collect_income),
    (TICKS_PER_SECOND, 1, alarms.raise_alarms),
    (8, 7, fog.update_fog),
)


def step(world: World) -> None:
    world.state.tick = tick = world.state.tick + 1
    for period, offset, system in SYSTEMS:
        if tick % period == offset:
            system(world)
