"""Buildings that pay their owner in gold, and take it out of his troops."""

from game.arrays import some
from game.sim.combat.casualties import remove_dead
from game.sim.economy.treasury import price, receive
from game.sim.nearby import within
from game.sim.state import NEUTRAL
from game.sim.units import TICKS_PER_SECOND, units
from game.sim.world import World


def take_tolls(world: World) -> None:
    """Once a second."""
    troops, buildings = world.troops, world.buildings
    for building in world.town.cursed:
        curse, slot = world.rules.building_types[buildings.kind[building]].curse, int(buildings.owner[building])
        if world.state.tick // TICKS_PER_SECOND % curse.every:
            continue
        receive(world, slot, gold := price(gold=curse.gold))
        world.state.gathered[slot] += gold
        near = within(troops.x, troops.z, buildings.x[building], buildings.z[building], units(curse.range))
        troops.health[near & (troops.owner == slot)] -= curse.damage
        if some(dead := troops.health <= 0):
            troops.hurt_by[dead] = NEUTRAL
            remove_dead(world)
