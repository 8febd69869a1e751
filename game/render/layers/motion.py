"""What the picture remembers of each squad between ticks. The simulation keeps none of it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.arrays import among
from game.render.art.formations import FORMATIONS
from game.rules.ruleset import Ruleset
from game.sim.bearings import CIRCLE, FLANK, FRONT, REAR, bearing_of
from game.sim.events import Blows, Cause, Events
from game.sim.state import LONG_AGO
from game.sim.table import Column, Table, column
from game.sim.view import View
from game.terrain.grid import TILE

WALKING_STEP = 12
FLANKED_TICKS = 30
LEAP = 3 * TILE
"""A troop that moves further in one tick was placed there, and does not glide."""
TURNS = np.exp(2j * np.pi * np.arange(CIRCLE) / CIRCLE)
"""Each bearing as a step of length one. A place is a complex number here, x + zj, so turning is a product."""
_UNAWARES, _IMPACT = int(Cause.FLANK | Cause.REAR), int(Cause.CHARGE | Cause.BRACE)


class Downed(NamedTuple):
    """An entry for each single soldier who has just fallen. `facing` is a bearing."""

    id: np.ndarray
    kind: np.ndarray
    nation: np.ndarray
    owner: np.ndarray
    x: np.ndarray
    z: np.ndarray
    facing: np.ndarray


class Motion(Table):
    """Its rows match those of `view.troops` after every `follow`."""

    id: Column
    kind: Column
    nation: Column
    owner: Column
    x: Column
    z: Column
    from_x: Column
    from_z: Column
    facing: Column
    men: Column
    walked_at: Column = column(LONG_AGO)
    risen_at: Column = column(LONG_AGO)
    flanked_at: Column = column(LONG_AGO)
    flanked_from: Column  # the bearing of its attacker
    flanked_on: Column
    flanked_by: Column  # its attacker's owner
    shocked_at: Column = column(LONG_AGO)  # by a charge, or by the spears that it charged
    shocked_from: Column

    def match_rows(self, view: View) -> None:
        """Drops those that have died or gone out of sight, and adds those that have come."""
        troops = view.troops
        if len(self) == len(troops) and (self.id == troops.id).all():
            return
        self.keep(among(self.id, troops.id))
        new = ~among(troops.id, self.id)
        known = {name: getattr(troops, name)[new] for name in ("id", "kind", "nation", "owner", "x", "z", "facing")}
        self.append(len(known["id"]), from_x=known["x"], from_z=known["z"], men=_men(view)[new], **known)
        self.data[:] = self.data[:, self.id.argsort(kind="stable")]

    def follow(self, view: View, events: Events) -> Downed:
        """Catches up with one tick."""
        killed = [fallen.id for fallen in events.fallen if fallen.killed]
        dead = among(self.id, np.concatenate(killed)) if killed else np.zeros(len(self), bool)
        lost = self._downed(view.rules, np.where(dead, 0, self.men)) if killed else None
        self.match_rows(view)
        troops, tick = view.troops, view.tick
        distance = np.abs(troops.x - self.x) + np.abs(troops.z - self.z)
        leapt = distance > LEAP
        self.from_x[:], self.from_z[:] = np.where(leapt, troops.x, self.x), np.where(leapt, troops.z, self.z)
        self.x[:], self.z[:], self.facing[:], self.owner[:] = troops.x, troops.z, troops.facing, troops.owner
        self.walked_at[distance >= WALKING_STEP] = tick
        if events.risen:
            self.risen_at[view.rows_of(events.risen)] = tick
        for blows in events.blows:
            if not blows.on_buildings and (blows.causes & (_UNAWARES | _IMPACT)).any():
                self._note_blows(blows, tick)
        men = _men(view)
        thinned = self._downed(view.rules, men)
        self.men[:] = men
        return Downed._make(map(np.concatenate, zip(lost, thinned, strict=True))) if lost else thinned

    def places(self, rows: np.ndarray, blend: float) -> tuple[np.ndarray, np.ndarray]:
        from_x, from_z = self.from_x[rows], self.from_z[rows]
        return from_x + (self.x[rows] - from_x) * blend, from_z + (self.z[rows] - from_z) * blend

    def struck_on(self, rows: np.ndarray, tick: int) -> np.ndarray:
        """`FLANK` or `REAR` for a while after a blow there, and otherwise `FRONT`."""
        return np.where(tick - self.flanked_at[rows] < FLANKED_TICKS, self.flanked_on[rows], FRONT)

    def _note_blows(self, blows: Blows, tick: int) -> None:
        blows = blows.only(among(blows.victim, self.id))
        rows, source = self.id.searchsorted(blows.victim), bearing_of(blows.x - blows.at_x, blows.z - blows.at_z)
        unawares, impact = (blows.causes & _UNAWARES) > 0, (blows.causes & _IMPACT) > 0
        self.flanked_at[rows[unawares]], self.flanked_from[rows[unawares]] = tick, source[unawares]
        self.flanked_by[rows[unawares]] = blows.owner[unawares]
        self.flanked_on[rows[unawares]] = np.where(blows.causes[unawares] & int(Cause.REAR), REAR, FLANK)
        self.shocked_at[rows[impact]], self.shocked_from[rows[impact]] = tick, source[impact]

    def _downed(self, rules: Ruleset, left: np.ndarray) -> Downed:
        """They fall along the front, and those behind step up."""
        if not len(rows := (left < self.men).nonzero()[0]):
            return Downed._make([rows] * len(Downed._fields))
        thins = muster(rules)[1][self.kind[rows]]
        counts = np.where(thins, self.men[rows] - left[rows], 1)
        rows = rows.repeat(counts)
        seed = self.id[rows] * 7 + self.men[rows] - np.arange(len(rows)) + (counts.cumsum() - counts).repeat(counts)
        offset = (seed * 37 % 90 - 20 + 1j * (seed * 101 % 280 - 140)) * TURNS[self.facing[rows]] * thins.repeat(counts)
        x, z = (
            np.abs(middle[rows] + part.astype(int)) for middle, part in ((self.x, offset.real), (self.z, offset.imag))
        )
        facing = (self.facing[rows] + (seed * 53 % 96 - 48) * thins.repeat(counts)) % CIRCLE
        return Downed(seed, self.kind[rows], self.nation[rows], self.owner[rows], x, z, facing)


@lru_cache(maxsize=8)
def muster(rules: Ruleset) -> tuple[np.ndarray, np.ndarray]:
    """By type, the men in a whole squad, and whether it loses them one by one."""
    formations = [FORMATIONS[kind.looks] for kind in rules.troop_types]
    return np.array([len(each.members) for each in formations]), np.array([each.thins for each in formations])


def _men(view: View) -> np.ndarray:
    troops = view.troops
    whole, thins = (values[troops.kind] for values in muster(view.rules))
    return np.where(thins, np.minimum(np.maximum(-(-troops.health * whole // troops.max_health), 1), whole), whole)
