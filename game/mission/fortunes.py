"""The turns of a seat's fortune that a commander may remark on."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.content.fields import HUMAN
from game.mission.state import WAITING, Script
from game.sim.nearby import within
from game.sim.state import ATTACK_MOVE, NOBODY, WILD
from game.sim.units import ticks, units

FEWEST_LOSSES, FEWEST_ATTACKERS = 3, 4
HEAVY_LOSSES, NEAR_DEFEAT = 1 / 3, 3 / 4
"""Shares of all the troops that a seat has had."""
AT_A_CAMP = units(20)


class Fortune(NamedTuple):
    """`owner` and `by` are slots."""

    kind: str
    owner: int
    by: int = NOBODY
    x: int = NOBODY
    z: int = NOBODY

    @property
    def key(self) -> str:
        return f"{self.kind} {self.owner} {self.by}"


def new_fortunes(script: Script) -> list[Fortune]:
    """Those that hold now and did not at the last look. A first contact holds for ever."""
    before, holding = script.state.fortunes, {each.key: each for each in (*_clashes(script), *_plights(script))}
    met = [key for key in before if key.startswith("first_contact")]
    script.state.fortunes = list(dict.fromkeys([*met, *holding]))
    return [fortune for key, fortune in holding.items() if key not in before]


def _clashes(script: Script) -> Iterator[Fortune]:
    world, seats = script.world, script.state.camps
    since = world.state.tick - ticks(world.tuning.alarm_quiet_seconds)
    for things in (world.troops, world.buildings):
        rows = (things.hurt_at > since).nonzero()[0]
        pairs = zip(things.owner[rows].tolist(), things.hurt_by[rows].tolist(), strict=True)
        for (victim, by), row in dict(zip(pairs, rows.tolist(), strict=True)).items():
            if victim in seats:
                yield Fortune("under_attack", victim, by, *(place := (int(things.x[row]), int(things.z[row]))))
                if by in seats and HUMAN in (victim, by):
                    yield Fortune("first_contact", by if victim == HUMAN else victim, HUMAN, *place)


def _plights(script: Script) -> Iterator[Fortune]:
    world, troops, buildings, camps = script.world, script.world.troops, script.world.buildings, script.world.town.camps
    for slot, past in script.state.pasts.items():
        owner, living, own = world.state.owners[slot], world.troop_count(slot), camps[buildings.owner[camps] == slot]
        lost = owner.troops_lost / (owner.troops_lost + living) if owner.troops_lost >= FEWEST_LOSSES else 0
        awaited = any(wave.slot == slot and wave.status == WAITING for wave in script.state.waves)
        theirs = camps[(buildings.side[camps] != owner.side) & (buildings.side[camps] != WILD)]
        marching = ((troops.owner == slot) & (troops.order == ATTACK_MOVE)).nonzero()[0]
        posts = troops.post_x[marching, None], troops.post_z[marching, None]
        attackers = np.count_nonzero(within(*posts, buildings.x[theirs], buildings.z[theirs], AT_A_CAMP).any(axis=1))
        holds = {
            "attack_launched": attackers >= FEWEST_ATTACKERS
            or any(row.arrived_at == world.state.tick and row.owner == owner.id for row in script.state.ledger),
            "heavy_losses": lost >= HEAVY_LOSSES,
            "near_defeat": (lost >= NEAR_DEFEAT and not awaited) or (len(own) == 1 and buildings.held_for[own[0]] > 0),
            "owner_eliminated": owner.collapsed
            or ((past.had_troops or past.had_following) and not (living or len(own) or awaited)),
        }
        yield from (Fortune(kind, slot) for kind in holds if holds[kind])
