"""Pays a phase's or a shrine's reward."""

from collections.abc import Sequence

import numpy as np

from game.sim.economy.treasury import receive
from game.sim.events import Notice
from game.sim.world import World


def reward(world: World, slot: int, amounts: Sequence[int]) -> None:
    if any(amounts):
        receive(world, slot, np.array(amounts))
        world.notify(Notice("reward", slot, amounts=tuple(amounts)))
