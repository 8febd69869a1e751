"""What the stand-in knows in a mission: that waves are coming, and that its commander must live."""

import pytest

from game import Launch, Order
from game.ai.building_plan import next_building
from game.ai.field_army import command_army
from game.ai.mind import Expedition, Intent
from game.ai.positioning import commander_is_caught, fit_commanders
from game.sim.units import units
from tests.support.battles import CONSUL, HANNIBAL, RICH, Battle, mission_scenario, painted, wave
from tests.support.bots import outlook_of, squads
from tests.support.files import spawn

CAMP = [spawn("barracks", 8, 20, 1), spawn(HANNIBAL, 115, 5, 2)]
COMMANDER = spawn(CONSUL, 13, 20, 1)


def sortie(bot, spawns, wave_at=900, skill=()):
    scenario = mission_scenario(
        CAMP + spawns,
        painted(120, 40),
        player_setup={"starting_resources": RICH},
        ai_setups=[{"waves": [wave(60, 35, wave_at, swordsman=3)]}],
        rules={"tuning": {"ai": {"skills": {bot: dict(skill)}}}},
    )
    return Battle(scenario, Launch.of(scenario, stand_in=True, bot=bot))


@pytest.mark.parametrize(("wanted", "builds"), [(1, False), (2, True)])
def test_it_builds_towers_against_waves_up_to_its_skill(wanted, builds):
    town = [spawn("home", 20 + 6 * n, 4, 1) for n in range(4)] + [spawn("marketplace", 8, 8, 1)]
    battle = sortie("regular", [*town, spawn("defense_tower", 14, 26, 1)], skill={"towers_against_waves": wanted})
    kind = next_building(outlook_of(battle))
    assert bool(kind and kind.damage) == builds


@pytest.mark.parametrize(("heeds", "wave_at", "goes"), [(True, 70, False), (True, 900, True), (False, 70, True)])
def test_with_a_wave_due_it_does_not_leave_its_camp_for_an_outpost(heeds, wave_at, goes):
    beset = [spawn("mine", 60, 10, 1), *squads("archer", 2, 64, 9, 2)]
    battle = sortie("regular", beset + squads("swordsman", 6, 14, 16, 1), wave_at, {"heeds_waves": heeds})
    command_army(outlook_of(battle))
    assert (battle.match.mind(1).intent == Intent.DEFENDING_OUTPOST) == goes


def test_a_commander_alone_in_his_camp_is_not_sent_at_an_army():
    battle = sortie("regular", [COMMANDER, *squads("swordsman", 8, 26, 14, 2)])
    assert not len(fit_commanders(outlook_of(battle)))
    assert battle.run(3).unit(1, CONSUL)["x"] < 13


def test_an_army_knows_when_its_commander_is_caught_in_melee():
    battle = sortie("regular", [COMMANDER, spawn("swordsman", 17, 20, 2)])
    here = units(13), units(20)
    assert not commander_is_caught(outlook_of(battle), here)
    battle.match.submit(Order("attack", 2, tuple(battle.ids(2, "swordsman")), target=battle.unit(1, CONSUL)["id"]))
    assert commander_is_caught(outlook_of(battle.run(4)), here)


@pytest.mark.parametrize(("bot", "waits"), [("regular", False), ("expert", True)])
def test_the_experts_commander_waits_at_the_edge_of_haunted_ground(bot, waits):
    battle = sortie(bot, [COMMANDER, *squads("swordsman", 5, 16, 16, 1)])
    battle.match.mind(1).expedition = Expedition(Intent.CLEARING_UNDEAD, units(30), units(20))
    assert (not len(fit_commanders(outlook_of(battle)))) == waits
