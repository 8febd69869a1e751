"""The figures of facing, charges, morale and ground, by which skill can outweigh numbers."""

from typing import Any

from game.documents.model import Flag, Model
from game.rules.figures import fact, figure, seconds, share, tiles, times, trait

FULL_MORALE = 1000


def _morale(description: str) -> Any:
    return figure("morale", 0, FULL_MORALE, description)


class Arcs(Model):
    front: float = times("From the front.")
    flank: float = times("From either side.")
    rear: float = times("From behind.")


class BattleTuning(Model):
    # Facing and charges
    melee_damage: Arcs = fact("multipliers", "0 to 100 for each", "A melee blow's damage, by where it lands.")
    melee_shock: Arcs = fact("multipliers", "0 to 100 for each", "The morale that a point of that damage costs.")
    missile_shock: float = times(
        "Likewise for a missile. At 1, losing all its health would cost a squad all its morale."
    )
    turns_within: float = tiles("A squad that was given a facing keeps it until an enemy is this near.")
    charge_seconds: float = seconds("How long a run makes a charge.")
    charge_head_on: float = share("Of a charge's extra damage, how much tells on a squad that faces it.")
    charge_shock: float = times("Multiplies the morale that a charge costs.")
    brace_seconds: float = seconds("How long standing still takes to brace.")
    brace_blow: float = times("The extra blow that a braced squad deals to a charger.")
    steady_front: float = times("The damage that foot who hold the line take from the front.")
    into_melee: float = times("The damage of a missile at a squad in melee, which must be aimed with care.")

    # Morale
    wavers_below: int = _morale("Below this a squad wavers. At 0 it runs.")
    wavering_damage: float = times("What it then deals.")
    rallies_at: int = _morale("A running squad rallies at this, if no enemy is near.")
    scatters_below: float = share("A running squad with less health than this scatters for good instead.")
    rallies_beyond: float = tiles("How near that is.")
    recovery: int = _morale("Regained each second that it is left alone.")
    calm_seconds: float = seconds("How long after a wound that begins.")
    least_heart: float = share("Of full morale, the most that a squad with almost no health can regain.")
    panic: int = _morale("Lost when a neighbour runs, falls, or is charged in the flank or the rear.")
    panic_within: float = tiles("Who is a neighbour.")
    commander_lost: int = _morale("Lost by all of an owner's troops when its commander falls.")
    commander_lost_collapses: Flag = trait("Whether a seat is out once its last commander falls.")
    led_nerve: float = times("Nerve inside a commander's aura.", 0.1)
    home_nerve: float = times("Nerve near one of its side's camps.", 0.1)
    home_within: float = tiles("How near that is. Squads can refill there too.")
    running_speed: float = times("The speed of a squad that runs.", 0.1, 10)
    runs_for: float = tiles("How far it runs before it looks back.", 100, 2)

    # Ground
    downhill: float = times("Melee damage dealt from higher ground.")
    uphill: float = times("Any damage dealt from lower ground, or from a bridge.")
    crossing_exposure: float = times("The damage taken on a bridge, and until clear of it.")
    high_range: float = times("A missile's range from high ground.", 0.1, 3)
    climb_seconds: int = figure(
        "seconds",
        1,
        3600,
        "Out of any fight, for a squad that has climbed or crossed a bridge to equal those already there.",
    )
    forest_cover: float = share("Of the arrows shot into forest, how many it stops.")
    spotted_within: float = tiles("A light squad that keeps quiet in forest is hidden from further off.")
    wading_damage: float = times("What a squad in a ford deals.")
    wading_missiles: float = times("What missiles do to it, beyond the ford's `exposure`.")
    chill_gain: float = share("The chill that a second in a ford of `cold` 1 adds.")
    chill_fades: float = seconds("For full chill to pass.", 1)
    chill_damage: float = share("The damage that full chill costs.")
    chill_speed: float = figure("share", 0, 0.9, "The speed that it costs.")

    # Veterans
    rank_damage: float = times(
        "A squad gains a rank, of three, each time that it deals this many times its health.", 0.01
    )
    rank_bonus: float = times("Added to its damage and its nerve by each rank.")
    refill_price: float = times("What replacing losses costs, against recruiting as many.")
    refill_seconds: float = seconds("To refill a whole squad.", 1)

    # Commanders' abilities
    ability_seconds: float = seconds("How long one lasts.")
    ability_rest: float = seconds("From one use to the next.")
    rally_morale: int = _morale("What a rally gives back at once. It also stops those who run.")
    rally_nerve: float = times("Nerve while it lasts.", 0.1)
    onslaught_damage: float = times("Damage during an onslaught.")
    march_speed: float = times("Speed during a forced march.", 0.1, 10)
