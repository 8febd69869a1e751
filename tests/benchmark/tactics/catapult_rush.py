"""A player who builds nothing but catapults, and aims them all at the enemy's commander."""

from game.ai.outlook import Spot, towards
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.match import Match
from game.rules.stock import RESOURCES
from game.sim.nearby import within
from game.sim.orders import Order
from game.sim.state import IDLE
from game.sim.units import units
from tests.support.rules import STATS, TROOPS

LONGEST = 25 * 60
BUILDERS = 8
LOOSES_WITHIN = units(21)
CATAPULT = TROOPS["catapult"]


def post(match: Match, ahead: float) -> Spot:
    camps = match.script.state.camps
    return towards(camps[1], camps[2], units(ahead))


def keep_house(match: Match) -> None:
    """A refused order changes nothing, so each is simply tried."""
    world, troops = match.world, match.world.troops
    builders = ((troops.owner == 1) & STATS.builds[troops.kind]).nonzero()[0]
    for row in builders[troops.order[builders] == IDLE].tolist():
        resource = RESOURCES.index("iron" if troops.id[row] % 3 == 0 else "wood")
        source = world.sources.near(*post(match, 0), units(200), world.state.prop_loads, resource)[:1]
        if not len(source):
            continue
        source = source[0]
        match.submit(
            Order("gather", 1, (int(troops.id[row]),), int(world.sources.x[source]), int(world.sources.z[source]))
        )
    for name, held in zip(RESOURCES[1:], world.state.stock[1, 1:].tolist(), strict=True):
        if held >= CATAPULT.cost.by_name.get(name, 0) + 50 and len(builders) >= BUILDERS:
            match.submit(Order("sell", 1, what=name))
    for barracks in world.owned(1, STATS.camp).tolist():
        if barracks not in world.state.recruiting:
            recruit = "builder" if len(builders) < BUILDERS and match.seconds < 60 else CATAPULT.id
            match.submit(Order("rally", 1, (), *post(match, 3), target=barracks))
            match.submit(Order("recruit", 1, target=barracks, what=recruit))


def give_orders(match: Match) -> None:
    troops = match.world.troops
    own = troops.owner == 1
    engines = (own & (troops.kind == CATAPULT.index)).nonzero()[0]
    if match.tick == 0:
        screen = troops.id[own & ~STATS.builds[troops.kind]].tolist()
        match.submit(Order("move", 1, tuple(screen), *post(match, 11)))
    elif match.seconds == 20:
        match.submit(
            Order(
                "hold", 1, tuple(troops.id[own & ~STATS.builds[troops.kind] & (troops.kind != CATAPULT.index)].tolist())
            )
        )
    keep_house(match)
    for foe in ((troops.owner == 2) & STATS.commander[troops.kind]).nonzero()[0]:
        finishing = troops.health[foe] < troops.max_health[foe] // 2
        hunters = (own & ~STATS.builds[troops.kind]).nonzero()[0] if finishing else engines
        ready = hunters[within(troops.x[hunters], troops.z[hunters], troops.x[foe], troops.z[foe], LOOSES_WITHIN)]
        match.submit(Order("attack", 1, tuple(troops.id[ready].tolist()), target=int(troops.id[foe])))


def wins(scenario: Scenario, seed: int) -> bool:
    """Once the commander is dead, all go for his camp."""
    match = Match.start(scenario, Launch.of(scenario, "hard", seed=seed))
    while match.outcome is None and match.seconds < LONGEST:
        give_orders(match)
        troops = match.world.troops
        if match.tick % 100 == 0 and not (STATS.commander[troops.kind] & (troops.owner == 2)).any():
            army = troops.id[(troops.owner == 1) & ~STATS.builds[troops.kind]]
            match.submit(Order("attack_move", 1, tuple(army), *match.script.state.camps[2]))
        match.run(0.5)
    return match.outcome == "victory"
