"""Works out each troop's speed, reach, attack, exposure and fear from all that bears on it, and heals it."""

from math import prod

import numpy as np

from game.arrays import among, filled, some
from game.sim.census import Census
from game.sim.combat.footing import take_footing
from game.sim.nearby import nearest, within
from game.sim.state import MOST_RANK, PER_MILLE
from game.sim.stats import FASTEST_STRIDE
from game.sim.units import ticks, units
from game.sim.world import World

_MOST = 2**31


def take_stock(world: World) -> None:
    """Once a second, so that a blow has only to multiply."""
    troops, stats, tuning, battle = world.troops, world.stats, world.tuning, world.tuning.battle
    troops.rank[:] = np.minimum(troops.experience / (troops.max_health * battle.rank_damage), MOST_RANK)
    nerve = 1 + troops.rank * battle.rank_bonus
    attack, exposure, speed = nerve.astype(float), filled(len(troops), 1.0), stats.speed[troops.kind].astype(float)
    if some(wavering := troops.morale < battle.wavers_below):
        attack[wavering] *= battle.wavering_damage
    if some(troops.running):
        speed[troops.running > 0] *= battle.running_speed
    take_footing(world, attack, exposure, speed)
    covered = _within_auras(world)
    for gift, values, factor in (
        ("damage", attack, tuning.aura_damage),
        ("speed", speed, tuning.aura_speed),
        ("led", nerve, battle.led_nerve),
        ("rally", nerve, battle.rally_nerve),
        ("onslaught", attack, battle.onslaught_damage),
        ("march", speed, battle.march_speed),
    ):
        if gift in covered:
            values[covered[gift]] *= factor
    if "march" in covered:
        # Or a formation would hold them to its usual pace.
        troops.pace[covered["march"] & (troops.scripted == 0)] = 0
    for slot, owner in enumerate(world.state.owners):
        if bought := [tuning.upgrades[name] for name in owner.upgrades]:
            own = troops.owner == slot
            for values, figure in ((attack, "damage"), (exposure, "armour"), (nerve, "nerve")):
                if (factor := prod([getattr(upgrade, figure) for upgrade in bought])) != 1:
                    values[own] *= factor
    nerve[at_home(world)] *= battle.home_nerve
    troops.inspired[:] = covered.get("damage", 0)
    troops.speed[:] = np.minimum(speed, FASTEST_STRIDE)
    troops.attack[:], troops.exposure[:] = (
        np.minimum(attack * PER_MILLE + 0.5, _MOST),
        np.minimum(exposure * PER_MILLE + 0.5, _MOST),
    )
    troops.fear[:] = np.minimum(stats.fear[troops.kind] * PER_MILLE / nerve, _MOST)
    if some(troops.health < troops.max_health):
        _heal(world, covered.get("healing", False))


def at_home(census: Census) -> np.ndarray:
    """A mask of the troops near a camp of their side."""
    troops, buildings, camps = census.troops, census.buildings, census.town.camps
    homes, reach = (
        (buildings.x[camps], buildings.z[camps], buildings.side[camps]),
        units(census.tuning.battle.home_within),
    )
    return nearest((troops.x, troops.z, troops.side), reach, homes, hostile=False) >= 0


def _within_auras(world: World) -> dict[str, np.ndarray]:
    """By aura or ability, and `led` for any, a mask of the troops. Two of one kind do not add up."""
    troops, radius = world.troops, units(world.tuning.aura_radius)
    covered: dict[str, np.ndarray] = {}
    for row in world.stats.commander[troops.kind].nonzero()[0].tolist():
        near = within(troops.x, troops.z, troops.x[row], troops.z[row], radius) & (troops.side == troops.side[row])
        kind = world.rules.troop_types[troops.kind[row]]
        for gift in ("led", kind.aura, *[kind.ability] * bool(troops.ability_until[row] > world.state.tick)):
            covered[gift] = near | covered[gift] if gift in covered else near
    return covered


def _heal(world: World, tended: np.ndarray | bool) -> None:
    troops, stats, tuning = world.troops, world.stats, world.tuning
    rested = troops.hurt_at < world.state.tick - ticks(tuning.commander_rest_seconds)
    healing = (stats.commander[troops.kind] & rested) * tuning.commander_recovery + tended * tuning.aura_healing
    if some(troops.refill):
        arriving = np.minimum(troops.refill, troops.max_health // int(tuning.battle.refill_seconds) + 1) * rested
        troops.refill -= arriving
        healing += arriving
    if some(mends := stats.mending[troops.kind]):
        healing = healing + _mending(world, mends)
    np.minimum(troops.health + healing, troops.max_health, out=troops.health)


def _mending(world: World, mends: np.ndarray) -> np.ndarray:
    """Of several menders in range, only the best counts."""
    troops, stats = world.troops, world.stats
    mended = np.zeros(len(troops), np.int64)
    for kind in set(troops.kind[mends > 0].tolist()):
        menders = (troops.kind == kind).nonzero()[0]
        own = among(troops.owner, troops.owner[menders]).nonzero()[0]
        flock, tended_by = ((troops.x[rows], troops.z[rows], troops.owner[rows]) for rows in (own, menders))
        rows = own[nearest(flock, stats.reach[kind], tended_by, False) >= 0]
        mended[rows] = np.maximum(mended[rows], stats.mending[kind])
    return mended
