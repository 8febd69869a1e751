"""The figures of play that belong to no one type."""

from collections.abc import Mapping
from typing import Annotated

from game.documents.model import Flag, Model, Name, Word
from game.rules.ai_tuning import AiTuning
from game.rules.battle_tuning import BattleTuning
from game.rules.figures import MOST, READ_ONLY, fact, figure, seconds, share, tiles, times, trait
from game.rules.materials import Loads, Materials, Prices
from game.rules.types import Cost


class Counters(Model):
    """What one weapon's damage is multiplied by."""

    foot: float = times("Against foot.", default=1)
    cavalry: float = times("Against cavalry.", default=1)
    siege: float = times("Against siege engines.", default=1)
    elephant: float = times("Against elephants.", default=1)
    building: float = times("Against buildings.", default=1)


class Squads(Model):
    type: Word = fact("id", "a troop", "Which.")
    count: int = figure("squads", 1, 1000, "How many.", 1)
    elite: Flag = trait("Whether they have `elite_health`.")


class Upgrade(Model):
    """Bought once, for all of an owner's troops."""

    name: Name = fact("text", "1 to 40 characters", "As the player reads it.", min_length=1, max_length=40)
    bought_at: Word = fact("id", "a building", "Where; also at any building like that.")
    cost: Cost = fact("stock", f"0 to {MOST:,} of each", "Its price.", Cost.model_construct())
    seconds: float = figure("seconds", 0, 36_000, "Until it takes effect. An owner works on one at a time.", default=30)
    damage: float = times("The damage that troops deal.", default=1)
    armour: float = times("The damage that they take.", default=1)
    nerve: float = times("Their nerve.", 0.1, default=1)
    income: float = times("The gold that buildings earn.", default=1)


class Tuning(Model):
    counters: Annotated[Mapping[Word, Counters], READ_ONLY] = fact(
        "multipliers", "up to 200 weapons", "By weapon, then by the victim's body.", max_length=200
    )
    wave_archetypes: Annotated[Mapping[Word, tuple[Squads, ...]], READ_ONLY] = fact(
        "squads", "up to 200 archetypes", "The roles that a wave's `archetype` stands for.", max_length=200
    )
    default_rising: tuple[Squads, ...] = fact(
        "squads", "1 to 20 roles", "What rises in a zone that lists no waves.", min_length=1, max_length=20
    )
    upgrades: Annotated[Mapping[Word, Upgrade], READ_ONLY] = fact(
        "upgrades", "up to 30, by id", "What can be bought to better an army or its pay.", max_length=30
    )
    battle: BattleTuning = fact("figures", "see each", "Facing, charges, morale, ground, ranks and abilities.")
    ai: AiTuning = fact("figures", "see each", "How computers play. A preset changes none of it.")

    # Combat
    bow_in_melee: float = times("The damage of arrows from a squad that has just been struck in melee.")
    bow_pressed_seconds: float = seconds("How long that lasts.")
    bow_from_high_ground: float = times("The damage of arrows shot down from high ground.")
    elite_health: float = times("The health of an elite squad.", 0.1)
    missile_worth: float = times("What a missile troop's damage counts for in its strength.")

    # Commanders
    aura_radius: float = tiles("The reach of a commander's aura.")
    aura_damage: float = times("The damage dealt inside a damage aura.")
    aura_speed: float = times("The speed inside a speed aura, up to 10 tiles a second.", 0.1, 10)
    aura_healing: int = figure("health a second", 0, MOST, "Inside a healing aura.")
    commander_recovery: int = figure("health a second", 0, MOST, "What a rested commander regains.")
    commander_rest_seconds: float = seconds("How long unhurt makes a commander rested.")
    commander_alarm_at: float = share("The health at which his owner is warned.")
    commander_alarm_reset: float = share("The health above which he can be warned of again.")
    alarm_quiet_seconds: float = seconds("Between two warnings that an owner is under attack.")

    # Standing and marching
    squad_spacing: float = tiles("Squads closer than this push each other apart.", 3, 0.5)
    formation_spacing: float = tiles("Between the places of a formation.", 6, 0.5)
    slowest_pace: float = figure("tiles a second", 0.1, 10, "A formation does not wait for troops slower than this.")
    rear_rank_range: float = tiles("Troops that shoot further than this march at the back.")
    idle_leash: float = tiles("How far from its place an idle troop will fight.")
    hold_leash: float = tiles("How far one that holds the line will step, to help a neighbour in melee.")
    pursue_leash: float = tiles("How far one that pursues will go.")
    commander_leash: float = tiles("How far a commander goes for a fight unasked.")
    guard_leash: float = tiles("Likewise for a guard, unless a file gives its guard_radius.")
    provoked_seconds: float = seconds("For how long a wound doubles a troop's leash.")
    longest_charge: float = tiles("From further off, a troop finds a route instead of running straight.")
    closing_in: float = tiles("How far outside its reach a troop leaves its route for a building to break.")
    passing_close: float = tiles("Marching troops let neutral guards lie, unless they pass this close.")
    wary_within: float = tiles("Marching troops burn no house while enemy soldiers are this near.")
    comrades_within: float = tiles("Troops at rest answer an attack on a friend or a building this near.")
    flight: float = times("How far a troop flees, against its distance from the enemy.", 0, 10)

    # Economy
    free_squads: int = figure("squads", 0, MOST, "How many an owner keeps without upkeep.")
    upkeep: float = figure("gold a second", 0, 1000, "For each further squad. It comes out of income, never stock.")
    most_upkeep: float = share("Of gold income, the most that upkeep takes.")
    queue_length: int = figure("recruits", 1, 20, "How many one building can queue.")
    gather_seconds: float = seconds("To gather one load.")
    load: Materials = fact("stock", f"1 to {MOST:,} of each", "What a builder carries.")
    loads_in_node: Loads = fact(
        "loads", "1 to 100 of each", "In one tree, boulder or ore. A forest's edge never runs out."
    )
    builder_reach: float = tiles("How near a builder must be to work.", 10, 2)
    next_source_within: float = tiles("How far a builder looks for another source when one runs out.")
    repair_per_second: int = figure("health a second", 2, MOST, "What one builder mends.")
    foundation_health: float = share("Of its full health, what a site starts with.", 0.01)
    site_clearance: int = figure("tiles", 0, 20, "No site may be laid with an enemy this near.")
    trade_lot: int = figure("stock", 1, MOST, "How much one trade buys or sells.")
    lot_price: Prices = fact("gold", f"1 to {MOST:,} for each", "What a lot costs.")
    selling_price: float = share("Of that price, what the market pays for a lot.")
    builder_wary_within: float = tiles("A builder picks no next source this near an enemy or a haunted shrine.")
    shut_in_below: int = figure("tiles", 0, MOST, "Ground smaller than this is a trap for a builder who closes it off.")
    site_patience: float = seconds("How long a builder waits for others to leave ground that his site will cut off.")

    # Capture
    capture_radius: float = tiles("Troops this near a building count towards holding it.")
    capture_odds: float = times("The captors' health against everyone else's.")
    capture_seconds: float = seconds("For how long it must be held.", 1)
    tower_guards_within: float = tiles("A camp cannot be taken while a tower of its side stands this near.")

    # Waves and verdicts
    wave_broken_at: float = share("A wave is broken when no more than this of it is left.")
    wave_party_radius: float = tiles("A wave's idle troops this near each other march together.")
    wave_at_camp: float = tiles("This near a camp that it cannot take, a wave razes it.")
    wave_hurries_beyond: float = tiles("From further than this a wave makes a forced march.", 10_000)
    wave_slows_within: float = tiles("A forced march ends this near its goal.", 10_000)
    wave_longest_march: float = seconds("How long a forced march aims to take.", 1)
    wave_fastest_pace: float = figure("tiles a second", 0.1, 10, "The pace of a forced march at most.")
    wave_patience: float = seconds("How long after landing a troop that can reach nothing still counts.")
    wave_overlap_seconds: float = seconds(
        "A computer leaves room under the cap for all its waves that land this close together."
    )
    recruits_beside_huge_wave: int = figure(
        "squads", 0, 1000, "What it may recruit while a wave larger than the cap is to come."
    )
    few_enemies: int = figure("squads", 0, 1000, "So few enemies are shown through the fog.")
    bowshot: int = figure("tiles", 1, 60, "Whatever a troop can get this near counts as within reach.")
    longest_standoff: float = seconds("After this, enemies beyond all reach no longer have to be destroyed.")
