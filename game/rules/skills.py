"""What sets one bot apart from another: human limits, and which tactics it knows. None gets more sight or material."""

from game.documents.model import Model
from game.rules.figures import MOST, fact, figure, seconds, times, trait


class Skill(Model):
    # Limits
    orders_a_minute: int = figure("orders", 10, 10_000, "The most that it keeps up, before the authored dial.")
    reaction: float = times("Of `think_seconds`, the time between two looks at a fight.", 0.2)
    places_watched: int = figure("places", 1, 100, "How many screens' worth of enemies it attends to at once.")
    tends_camp_every: float = seconds("The least time between two rounds of building and recruiting.")

    # Its camp
    lets_pile_up: int = figure("stock", 0, MOST, "The gold before it recruits, and the extra stock before it sells.")
    builders: int = figure("squads", 0, 100, "How many it keeps beyond two for each of its first two camps.")
    towers_against_waves: int = figure("towers", 0, 100, "How many it wants while a mission has waves to come.")
    picks_recruits: bool = trait("It recruits what is best against the enemies that it has seen, and counts upkeep.")
    expands: bool = trait("It takes the free camp on its own side early, unless it has seen an army there.")
    steals_camps: bool = trait("It does so on a rival's side too.")
    refills: bool = trait("It refills worn squads.")
    upgrades: bool = trait("It buys upgrades.")

    # Its army
    forms_lines: bool = trait("It waits in a line, at a crossing or on a hill. Otherwise it waits in a crowd.")
    withdraws: bool = trait("It leaves a fight that it is losing.")
    flanks: bool = trait("It sends horse round a wing.")
    raids: bool = trait("It sends horse at builders.")
    calls_abilities: bool = trait("It calls its commander's ability.")
    scouts: bool = trait("It keeps a rider out to watch the enemy's army.")
    picks_ground: bool = trait("It meets an army that is coming for it in a line, on high ground if any is near.")
    heeds_waves: bool = trait("With a wave due at its camp, it does not go off to help elsewhere.")
    wary_of_undead: bool = trait(
        "It expects more undead to rise than it has seen. Otherwise it goes in with half as many."
    )
    times_charges: bool = trait("It flanks only once the lines have met, and gives each squad of horse a target.")
    steadies: bool = trait("It has foot hold the line once they are in melee.")
    saves_veterans: bool = trait("It takes worn squads out of a fight, the ranked ones soonest.")
    leads_in_person: bool = trait("Its commander keeps off haunted ground, and in a skirmish fights sooner.")


class Skills(Model):
    novice: Skill = fact("bot", "a skill", "A beginner.")
    regular: Skill = fact("bot", "a skill", "The usual stand-in, and every opponent.")
    expert: Skill = fact("bot", "a skill", "A practised player.")
