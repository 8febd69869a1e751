"""The order of the systems, and how often each runs."""

from game.sim import fog, tasks
from game.sim.combat import alarms, blows, capturing, casualties, condition, curses, targeting
from game.sim.economy import recruiting, treasury, work
from game.sim.movement import crowding, following, routing, walking
from game.sim.timetable import Timetable
from game.sim.units import TICKS_PER_SECOND
from game.sim.world import World

# The offsets spread the heavier systems over different ticks.
SYSTEMS = Timetable[World](
    (targeting.PERIOD, 5, targeting.choose_targets),
    (targeting.PERIOD, 2, tasks.finish_what_is_done),
    (work.PERIOD, 2, work.work),
    (blows.PERIOD, 0, blows.fight),
    (blows.TOWER_PERIOD, 4, blows.fire_towers),
    (crowding.PERIOD, 1, routing.find_ways),
    (crowding.PERIOD, 1, walking.steer),
    (1, 0, walking.walk),
    (following.PERIOD, 0, following.follow_routes),
    (TICKS_PER_SECOND, 9, following.check_progress),
    (TICKS_PER_SECOND, 3, casualties.count_the_cost),
    (TICKS_PER_SECOND, 5, condition.take_stock),
    (capturing.PERIOD, 7, capturing.contest),
    (recruiting.PERIOD, 4, recruiting.train),
    (TICKS_PER_SECOND, 0, treasury.collect_income),
    (TICKS_PER_SECOND, 0, curses.take_tolls),
    (TICKS_PER_SECOND, 1, alarms.raise_alarms),
    (TICKS_PER_SECOND, 8, fog.update_fog),
)


def step(world: World) -> None:
    world.state.tick += 1
    SYSTEMS.run(world.state.tick, world)
