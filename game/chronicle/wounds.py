"""A spell's blows as one table, so that they can be summed with a few calls however many there are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.chronicle.record import Reason
from game.sim.events import Blows, Cause
from game.sim.stats import Stats

_CAUSES: dict[Reason, Cause] = {
    "flanked": Cause.FLANK | Cause.REAR,
    "charged": Cause.CHARGE,
    "impaled": Cause.BRACE,
    "uphill": Cause.HIGH_GROUND,
    "wading": Cause.WADING,
    "countered": Cause.COUNTER,
}
_MASKS = np.array([[int(cause)] for cause in _CAUSES.values()])
REASONS: tuple[Reason, ...] = (*_CAUSES, "shot", "towers")


class Wounds(NamedTuple):
    """An entry for each blow that hurt, in order of time. Buildings' types are numbered on from the troops'."""

    kind: np.ndarray
    owner: np.ndarray
    victim: np.ndarray
    victim_kind: np.ndarray
    victim_owner: np.ndarray
    x: np.ndarray
    z: np.ndarray
    damage: np.ndarray
    causes: np.ndarray
    tick: np.ndarray

    @classmethod
    def of(cls, struck: Sequence[tuple[int, Blows]], troop_types: int) -> "Wounds":
        parts = [
            (b.kind, b.owner, b.victim, b.victim_kind, b.victim_owner, b.at_x, b.at_z, b.damage, b.causes)
            for _, b in struck
        ]
        if not parts:
            return cls(*np.zeros((len(cls._fields), 0), np.int64))
        shared = np.array([(tick, blows.by_towers, blows.on_buildings) for tick, blows in struck], np.int64)
        tick, by_towers, on_buildings = shared.repeat([len(blows.damage) for _, blows in struck], axis=0).T
        table = np.array([*map(np.concatenate, zip(*parts, strict=True)), tick], np.int64)
        whole = cls(*table)
        whole.kind[:] += by_towers * troop_types
        whole.victim_kind[:] += on_buildings * troop_types
        return cls(*table[:, whole.damage > 0])

    def only(self, kept: np.ndarray) -> "Wounds":
        return self if kept.all() else Wounds(*(column[kept] for column in self))

    def reasons(self, stats: Stats) -> np.ndarray:
        """[reason, blow], with the reasons of `REASONS`."""
        by_towers = self.kind >= len(stats.ranged)
        shot = stats.ranged[np.where(by_towers, 0, self.kind)] & ~by_towers
        return np.vstack([(self.causes & _MASKS) > 0, shot, by_towers])


def totals(keys: Sequence[np.ndarray], amounts: np.ndarray) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Each distinct row of the keys, none of which may be negative, with its sums of the amounts: [amount, entry]."""
    if not amounts.shape[1]:
        return iter(())
    packed = np.ravel_multi_index(tuple(keys), [key.max() + 1 for key in keys])
    order = packed.argsort(kind="stable")
    ordered = packed[order]
    firsts = np.concatenate([[True], ordered[1:] != ordered[:-1]]).nonzero()[0]
    rows = zip(*(key[order[firsts]].tolist() for key in keys), strict=True)
    return zip(rows, np.add.reduceat(amounts[:, order], firsts, axis=1).T.tolist(), strict=True)
