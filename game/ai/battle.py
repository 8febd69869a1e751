"""Leads a battle: the line stands while the enemy comes on, horse go round a flank, and a lost fight is left."""

import numpy as np

from game.ai.horse import ride_round, time_charges
from game.ai.lines import receives
from game.ai.mind import Intent, Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.ai.positioning import commander_is_caught, send
from game.ai.squad_craft import steady_the_line
from game.ai.targets import only_has_to_wait
from game.arrays import among, some
from game.sim.nearby import within
from game.sim.orders.to_armies import ability_waits
from game.sim.state import CLOSING, FIGHTING, FREE, MOVE, WILD, holding
from game.sim.table import Rows, without
from game.sim.units import ticks, units

UNDER_THE_TOWERS, JUST_SEEN = units(13), ticks(30)


def gives_battle(outlook: Outlook, army: Rows) -> bool:
    """Once blows are about to be traded, all who are near join in, unless it is hopeless."""
    if not len(outlook.foes):
        return False
    troops, habits, radius = outlook.view.troops, outlook.habits, units(outlook.habits.battle_radius)
    struck = army[
        (outlook.tick - troops.hurt_at[army] < max(outlook.look_ticks, outlook.mind.think_ticks))
        | (troops.action[army] != FREE)
    ]
    if not len(struck):
        return False
    # A stray squad that blunders into the wild is not worth the army's while.
    worthy = (troops.side[outlook.foes] != WILD) | (
        (len(struck) >= habits.detachment) & (troops.action[outlook.foes] != FREE)
    )
    rivals = outlook.foes[worthy & ~outlook.view.stats.builds[troops.kind[outlook.foes]]]
    if not len(foes := outlook.near(rivals, here := outlook.middle(struck), radius)):
        return False
    if outlook.intel.post and len(struck) < habits.detachment and distance(here, outlook.middle(army)) > radius:
        # An army with somewhere to be does not turn back for a straggler.
        return False
    ready, against = outlook.near(army, here, 2 * radius), outlook.strength(foes)
    if against < habits.skirmisher_strength:
        return False
    if outlook.skill.withdraws and _withdraws(outlook, ready, foes, here):
        return True
    if outlook.skill.picks_ground and _declines(outlook, ready, foes, here):
        return True
    spot = outlook.troop_at(outlook.nearest(foes, here))
    if _would_leave_its_post(outlook, here, spot, foes):
        return False
    if outlook.strength(ready) * habits.hopeless < against or not outlook.can_reach(
        struck[0], here, spot, 1, breaching=False
    ):
        return False
    outlook.mind.intent = Intent.GIVING_BATTLE
    call_for_ability(outlook)
    if outlook.skill.picks_ground and receives(outlook, ready, foes):
        return True
    if outlook.skill.times_charges:
        ready = without(ready, np.array(time_charges(outlook, ready, foes), int))
    elif outlook.skill.flanks:
        ride_round(outlook, ready, foes)
    if outlook.skill.steadies:
        ready = without(ready, steady_the_line(outlook, ready))
    troops = outlook.view.troops
    free = ((troops.may_charge[ready] == 0) | (troops.target[ready] < 0)) & (troops.order[ready] != MOVE)
    if _comes_on(outlook, foes):
        free &= ~(holding(troops)[ready] & among(ready, outlook.near(ready, spot, units(7))))
    if some(free):
        send(outlook, ready[free], spot)
    return True


def _at_its_post(outlook: Outlook, here: Spot) -> bool:
    post = outlook.intel.post
    return post is not None and distance(here, post) <= units(outlook.habits.battle_radius)


def _would_leave_its_post(outlook: Outlook, here: Spot, spot: Spot, foes: Rows) -> bool:
    """To go after an enemy who is neither at it nor striking from near it."""
    post, leash = outlook.intel.post, units(outlook.view.tuning.idle_leash)
    if post is None or not _at_its_post(outlook, here) or distance(spot, post) <= leash:
        return False
    return not (outlook.view.troops.action[outlook.near(foes, post, 2 * leash)] == FIGHTING).any()


def call_for_ability(outlook: Outlook) -> None:
    """A rally once several squads are shaken, an onslaught once several fight, a march once they close."""
    if not outlook.skill.calls_abilities:
        return
    view, troops = outlook.view, outlook.view.troops
    for row in outlook.commanders[ability_waits(view, outlook.commanders, outlook.tick) == 0].tolist():
        near = outlook.near(outlook.soldiers, outlook.troop_at(row), units(view.tuning.aura_radius))
        occasions = {
            "rally": troops.morale[near] < view.tuning.battle.wavers_below,
            "onslaught": troops.action[near] == FIGHTING,
            "march": troops.action[near] == CLOSING,
        }
        helped = np.count_nonzero(occasions.get(view.rules.troop_types[troops.kind[row]].ability, ()))
        if helped >= max(len(near) // 4, 2):
            outlook.order("ability", [row])


def _comes_on(outlook: Outlook, foes: Rows) -> bool:
    troops = outlook.view.troops
    return bool((outlook.view.stats.melee[troops.kind[foes]] & (troops.action[foes] != FREE)).any())


def _withdraws(outlook: Outlook, ready: Rows, foes: Rows, here: Spot) -> bool:
    troops, mind = outlook.view.troops, outlook.mind
    friends = outlook.near(
        ((troops.side == outlook.side) & (troops.running == 0)).nonzero()[0],
        here,
        2 * units(outlook.habits.battle_radius),
    )
    strength = outlook.strength(friends) + outlook.towers_near(here, friendly=True)
    against = outlook.strength(foes) + outlook.towers_near(here)
    at_home = distance(here, outlook.home) <= units(outlook.habits.camp_radius) or not len(outlook.camps)
    # Guards and the undead keep to their posts, so they cannot lead it astray.
    strayed = some(troops.side[foes] != WILD) and _keeps_to_its_ground(outlook) and _has_strayed(outlook, here)
    if at_home or _at_its_post(outlook, here) or commander_is_caught(outlook, here):
        return False
    if not (strayed or strength * outlook.habits.withdraws_against * (1 + outlook.all_in / 2) <= against):
        return False
    if len(staying := ready[troops.order[ready] != MOVE]):
        outlook.order("move", staying, outlook.home)
    if mind.expedition:
        outlook.shun(*mind.expedition.matter, seconds=40)
    outlook.shun(Matter.EXPEDITIONS, seconds=outlook.habits.regroups_for)
    mind.expedition, mind.intent = None, Intent.WITHDRAWING
    return True


def _declines(outlook: Outlook, ready: Rows, foes: Rows, here: Spot) -> bool:
    """It will not go to a stronger enemy, counting those just seen behind them. Let them come to its camp instead."""
    troops, mind, seen = outlook.view.troops, outlook.mind, outlook.mind.sightings
    threat = outlook.troop_at(outlook.nearest(foes, outlook.home))
    in_melee = np.count_nonzero(outlook.tick - troops.pressed_at[ready] < ticks(2))
    if (
        not len(outlook.camps)
        or outlook.intel.in_a_mission
        or in_melee * 4 > len(ready)
        or distance(threat, outlook.home) < UNDER_THE_TOWERS
    ):
        return False
    behind = (seen.side != WILD) & (outlook.tick - seen.tick < JUST_SEEN) & within(seen.x, seen.z, *here, units(40))
    if (
        seen.strength[behind].sum()
        < (outlook.strength(ready) + outlook.towers_near(here, friendly=True)) * outlook.habits.outmatched
    ):
        return False
    camp = towards(outlook.home, threat, units(5))
    afield = without(ready, outlook.near(ready, camp, units(9)))
    if len(afield := afield[troops.order[afield] != MOVE]):
        outlook.order("move", afield, camp)
    if mind.expedition:
        outlook.shun(*mind.expedition.matter, seconds=40)
    outlook.shun(Matter.EXPEDITIONS, seconds=20)
    mind.expedition, mind.intent = None, Intent.WITHDRAWING
    return True


def _keeps_to_its_ground(outlook: Outlook) -> bool:
    """In a mission it follows up a success, unless all that it has to do is hold its camp."""
    intel = outlook.intel
    return not intel.in_a_mission or (not intel.post and only_has_to_wait(outlook))


def _has_strayed(outlook: Outlook, here: Spot) -> bool:
    """A beaten enemy is not followed far from its own ground, nor into a camp that it did not come to take."""
    if (expedition := outlook.mind.expedition) is None:
        return not _on_own_ground(outlook, here)
    reach = units(outlook.habits.battle_radius)
    return (
        expedition.purpose != Intent.ATTACKING
        and any(distance(here, camp) < reach for camp in outlook.enemy_camps)
        and distance(here, expedition.spot) > reach // 2
    )


def _on_own_ground(outlook: Outlook, here: Spot) -> bool:
    view, reach = outlook.view, units(outlook.habits.battle_radius)
    held = view.town.capturable[view.buildings.side[view.town.capturable] == outlook.side]
    return distance(here, outlook.mind.line) < reach or bool(
        within(view.buildings.x[held], view.buildings.z[held], *here, reach).any()
    )
