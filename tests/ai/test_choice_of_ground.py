"""Where a bot waits, what it marches on, and how far it follows."""

import pytest

from game import Launch
from game.ai.expeditions import press_on
from game.ai.field_army import command_army
from game.ai.lines import strongpoint
from game.ai.mind import Expedition, Intent
from game.ai.targets import targets
from game.sim.units import ticks, units
from tests.support.battles import AN_HOUR, CONSUL, HANNIBAL, Battle, holding, map_scenario, mission_scenario, painted
from tests.support.bots import outlook_of, squads
from tests.support.files import spawn

CAMPS = [
    spawn("barracks", 8, 20, 1),
    spawn(CONSUL, 6, 25, 1),
    spawn("barracks", 112, 20, 2),
    spawn(HANNIBAL, 114, 25, 2),
]
OPEN = painted(120, 40)


def zone(x, z):
    return {"id": "barrow", "x": x, "z": z, "waves": [{"trigger": "initial", "units": {"skeleton_swordsman": 1}}]}


def played_by(bot, scenario):
    return Battle(scenario, Launch.of(scenario, stand_in=True, bot=bot))


def worth_of(battle, building):
    (target,) = (one for one in targets(outlook_of(battle), []) if one.expedition.building == building)
    return target.worth


@pytest.mark.parametrize(("zones", "waits_at_the_ford"), [([], True), ([zone(42, 26)], False)])
def test_it_draws_up_no_line_beside_the_undead(zones, waits_at_the_ford):
    battle = played_by("regular", map_scenario(CAMPS, painted(120, 40, (",", 44, 47, 0, 39)), undead_zones=zones))
    found = strongpoint(outlook_of(battle))
    assert bool(found and found[0][0] > units(30)) == waits_at_the_ford


@pytest.mark.parametrize(("goal", "turns_back"), [(AN_HOUR, True), ({"type": "destroy_all_enemies"}, False)])
def test_when_it_has_only_to_hold_out_it_does_not_follow_a_beaten_enemy_far(goal, turns_back):
    chase = [*squads("swordsman", 6, 70, 16, 1), *(holding("swordsman", 73, z, 2) for z in (19, 21))]
    battle = played_by("regular", mission_scenario(CAMPS + chase, OPEN, victory_conditions=[goal]))
    command_army(outlook_of(battle.run(3)))
    assert battle.match.mind(1).intent == (Intent.WITHDRAWING if turns_back else Intent.GIVING_BATTLE)


def test_it_does_not_take_a_fight_with_guards_for_a_chase():
    fight = [*squads("swordsman", 6, 70, 16, 1), *(holding("swordsman", 73, z, 0) for z in (19, 21))]
    battle = played_by("regular", map_scenario(CAMPS + fight, OPEN, rules={"tuning": {"ai": {"detachment": 1}}}))
    command_army(outlook_of(battle.run(3)))
    assert battle.match.mind(1).intent == Intent.GIVING_BATTLE


def test_an_outlying_camp_counts_as_much_as_a_home_once_it_was_its_own_or_the_match_is_old():
    battle = played_by("regular", map_scenario([*CAMPS, spawn("barracks", 24, 8, 2), spawn("archer", 22, 14, 1)], OPEN))
    outlying, mind = battle.building("barracks", 2), battle.match.mind(1)
    early = worth_of(battle, outlying)
    mind.camps_held = [outlying]
    lost = worth_of(battle, outlying)
    mind.camps_held, battle.world.state.tick = [], ticks(3600)
    battle.match._views.clear()
    assert early < lost == worth_of(battle, outlying)


def test_the_expert_values_the_free_camp_on_its_own_side_above_a_rivals():
    battle = played_by("expert", map_scenario([*CAMPS, spawn("barracks", 50, 8), spawn("barracks", 70, 32)], OPEN))
    near, far = sorted(
        (one for one in targets(outlook_of(battle), []) if not one.hostile), key=lambda one: one.expedition.x
    )
    assert near.worth > far.worth


@pytest.mark.parametrize(("truce", "goes_on"), [(900, False), (0, True)])
def test_during_the_truce_it_leaves_a_camp_that_a_rival_took_first(truce, goes_on):
    spawns = [*CAMPS, spawn("barracks", 70, 8, 2), *squads("swordsman", 4, 63, 8, 1)]
    battle = played_by("expert", map_scenario(spawns, OPEN))
    battle.match.mind(1).truce_until = ticks(truce)
    outlook = outlook_of(battle.run(1))
    (camp,) = (row for row in range(3) if outlook.building_at(row)[0] // units(1) == 70)
    expedition = Expedition(Intent.TAKING_A_CAMP, *outlook.building_at(camp), camp)
    assert press_on(outlook, expedition, outlook.soldiers, outlook.soldiers[:0]) == goes_on


def test_it_remembers_every_camp_that_it_has_held():
    battle = played_by("regular", map_scenario([*CAMPS, spawn("barracks", 24, 8, 1)], OPEN))
    home, outlying = outlook_of(battle).camps.tolist()
    outlook_of(battle).remember()
    battle.world.buildings.health[outlying] = 0
    (later := outlook_of(battle.run(1))).remember()
    assert (later.camps.tolist(), later.mind.camps_held) == ([home], [home, outlying])


def test_the_novice_reckons_on_half_as_many_undead():
    goals = [{"type": "clear_undead_zone", "zone_id": "barrow"}]
    scenario = mission_scenario(CAMPS, OPEN, {"undead_zones": [zone(60, 20)]}, victory_conditions=goals)

    def feared(bot):
        outlook = outlook_of(played_by(bot, scenario))
        (target,) = targets(outlook, outlook.intel.goals)
        return target.defence

    assert 0 < feared("novice") == feared("regular") // 2
