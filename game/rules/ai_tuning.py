"""The figures by which every computer seat plays."""

from game.documents.model import Model
from game.rules.figures import MOST, fact, figure, seconds, share, tiles, times
from game.rules.materials import Materials, Prices
from game.rules.skills import Skills


class AttackSizes(Model):
    rusher: int = figure("squads", 1, 1000, "With the strategy rusher.")
    harasser: int = figure("squads", 1, 1000, "With the strategy harasser.")
    aggressive: int = figure("squads", 1, 1000, "With the strategy aggressive.")
    balanced: int = figure("squads", 1, 1000, "With the strategy balanced.")
    expansionist: int = figure("squads", 1, 1000, "With the strategy expansionist.")
    defensive: int = figure("squads", 1, 1000, "With the strategy defensive.")
    economic: int = figure("squads", 1, 1000, "With the strategy economic.")


class RoleShares(Model):
    line: int = figure("weight", 0, 1000, "For foot that fight in melee.")
    missile: int = figure("weight", 0, 1000, "For foot that shoot.")
    horse: int = figure("weight", 0, 1000, "For cavalry.")
    beast: int = figure("weight", 0, 1000, "For elephants.")
    engine: int = figure("weight", 0, 1000, "For siege engines.")


class AiTuning(Model):
    skills: Skills = fact("bots", "novice, regular and expert", "The limits and the tactics of each bot.")

    # Temper
    think_seconds: float = seconds("Between two thoughts, before the authored dial.", 0.5)
    truce_seconds: float = seconds("How long it leaves other seats' camps alone at the start.")
    attack_sizes: AttackSizes = fact("squads", "1 to 1,000 for each", "The smallest attack, by strategy.")
    caution: float = times("The odds that it wants before attacking, at the start.")
    impatience_seconds: float = seconds(
        "Each time this passes with no attack, it accepts odds worse by a hundredth.", 0.1
    )
    expands_at: float = times("Of its gold income, the upkeep at which it goes for a free camp without waiting.")
    stalled_at: float = times("With upkeep this many times what is left of its income, its army has stopped growing.")
    stalled_odds: float = times("The odds that it then wants.", 0.01)
    worst_odds: float = times("The worst odds that impatience brings it to.", 0.01)
    desperate_odds: float = times("The odds that it accepts with no camp left.", 0.01)
    mission_caution: float = times("Added to the stand-in's odds in a mission, where there is always another fight.")
    mission_odds: float = times("The worst odds that the stand-in accepts in a mission.")

    # Fighting
    camp_radius: float = tiles("Enemies this near a camp are attacking it.")
    escort_reach: float = tiles("The stand-in turns on enemies that are this near to striking a wagon.")
    garrison_range: float = tiles("A garrison's troops this near their camp turn out to defend it.")
    battle_radius: float = tiles("Troops this near each other are in one battle.")
    outmatched: float = times("It turns back from an enemy this much stronger.")
    hopeless: float = times("It breaks off a fight with an enemy this much stronger.")
    skirmisher_strength: int = figure("strength", 0, MOST, "Weaker enemies are left to whoever meets them.")
    detachment: int = figure("squads", 1, 1000, "The fewest worth moving, or moving for.")
    gives_up_after: int = figure("thoughts", 2, 1000, "Spent standing at a target to no effect.")
    withdraws_against: float = times("Away from home, it leaves a battle in which the enemy is this much stronger.")
    regroups_for: float = seconds("After a withdrawal, before it will march out again.")
    refills_below: float = share("With less of its health than this, an army goes home instead of on.")
    home_ground: float = times("What it takes the defenders of a rival's first camp to be worth.")
    all_in_after: float = seconds("From then on in a skirmish, it goes for first camps and is slower to turn back.")
    flank_width: float = tiles("How far beyond an enemy's wing its horse ride.")
    raid_every: float = seconds("Between two raids on builders.")
    holds_ground_within: float = share("Of the way to the enemy, how far out it will hold a crossing or a hill.")
    upgrades_from: int = figure(
        "squads", 0, 1000, "With so many it saves for an upgrade, and for another with each few more."
    )

    # The commander
    escort: int = figure("squads", 1, 1000, "The fewest that a commander can shelter behind.")
    dangerous_strength: int = figure("strength", 0, MOST, "Enemies this strong could kill him before he got away.")
    holds_back_at: float = share("Below this health he keeps behind the line.")
    withdraws_at: float = share("Below this he leaves the fight.")
    returns_at: float = share("Above this he comes back.")
    goes_home_at: float = share("Below this he goes home.")

    # What it supposes
    forgets_after: float = seconds("How long it remembers a troop that it no longer sees.")
    remembers_garrisons: float = seconds("Likewise for the stand-in in a mission, where troops keep to their posts.")
    good_look: int = figure("squads", 1, 1000, "So many in sight show it a side's army.")
    news_goes_stale: float = seconds("After so long unseen, a rival's army is taken to equal its own.", 0.1)
    unscouted_guard: int = figure("strength", 0, MOST, "Of the guard of a building that it has not seen.")
    unscouted_zone: int = figure("strength", 0, MOST, "Of an undead zone.")
    unscouted_camp: int = figure("strength", 0, MOST, "Of a rival's first camp.")
    mission_garrison: int = figure(
        "strength", 0, MOST, "Added to those by the stand-in, as missions fortify their objectives."
    )
    guarded_within: float = tiles("Enemies seen this near a target guard it.")
    relief_within: float = tiles("Enemies seen this near will come to its help.")
    side_trip: float = tiles("How far it goes for a prize that it does not need.", 10_000)

    # Economy
    working_stock: Materials = fact(
        "stock", f"1 to {MOST:,} of each", "Builders go to whatever is furthest below this."
    )
    sells_above: Prices = fact("stock", f"1 to {MOST:,} of each", "It sells what it has above this.")
    gathers_within: float = tiles("It prefers sources this near a camp.", 10_000)
    danger_within: float = tiles("Builders keep this far from enemies.")
    rich: int = figure("gold", 0, MOST, "With more than this it builds further camps and farms.")
    towers: int = figure("buildings", 0, 100, "How many it raises at home in a skirmish.")
    soldiers_per_healer: int = figure("squads", 1, 1000, "It recruits one healer for so many.")
    role_shares: RoleShares = fact(
        "weight", "0 to 1,000 for each", "Its taste in recruits, before it weighs each type's cost and counters."
    )
    siege_share: int = figure("weight", 0, 1000, "Its taste for an engine while it knows of walls and has none.")
