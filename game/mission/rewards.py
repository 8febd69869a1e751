"""Pays a phase's or a shrine's reward."""

from collections.abc import Sequence

import numpy as np

from game.content.rules import RESOURCES
from game.sim.events import Notice
from game.sim.treasury import receive
from game.sim.world import World


def reward(world: World, slot: int, amounts: Sequence[int]) -> None:
    if any(amounts):
        receive(world, slot, np.array(amounts))
        words = ", ".join(f"{amount} {name}" for name, amount in zip(RESOURCES, amounts, strict=True) if amount)
        world.notify(Notice("reward", slot, what=words))
