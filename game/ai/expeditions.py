"""Chooses where an army marches, sees the expedition through, and calls it off."""

import numpy as np

from game.ai.mind import Expedition, Intent, Matter
from game.ai.outlook import Outlook, Spot, distance, towards
from game.ai.positioning import commander_is_caught, front, muster, spread
from game.ai.targets import Target, only_has_to_wait, targets
from game.content.conditions import Condition
from game.rules.stock import GOLD
from game.sim.state import FIGHTING, IDLE, NOBODY, WILD
from game.sim.table import Rows, without
from game.sim.units import ticks, units


def set_out(outlook: Outlook, army: Rows, start: Spot) -> None:
    mind, goals = outlook.mind, outlook.intel.goals
    if outlook.shuns(Matter.EXPEDITIONS) or only_has_to_wait(outlook):
        return
    troops, soldiers = outlook.view.troops, outlook.soldiers
    worn = troops.health[soldiers].sum() < troops.max_health[soldiers].sum() * outlook.habits.refills_below
    if (
        worn
        and len(outlook.camps)
        and outlook.tick - mind.quiet_since < ticks(300)
        and outlook.view.income(outlook.slot)[0][GOLD]
    ):
        return
    # Those far off would each take a road of their own, so they follow as reinforcements.
    army = outlook.near(army, start, units(30))
    feasible = [
        target for target in targets(outlook, goals) if _dares(outlook, target, outlook.strength(army), start, goals)
    ]
    appeals = [_appeal(outlook, target, start) for target in feasible]
    if max(appeals, default=0) == 0:
        return
    best = feasible[appeals.index(max(appeals))]
    if not outlook.can_reach(
        leader := outlook.nearest(army, start),
        outlook.troop_at(leader),
        best.expedition.spot,
        outlook.view.tuning.bowshot,
    ):
        outlook.shun(*best.expedition.matter, seconds=120)
        return
    army = outlook.connected(army, start)
    mind.expedition, mind.intent = best.expedition, best.expedition.purpose
    mind.expedition.troops = outlook.view.troops.id[army].tolist()
    if (best.hostile and not outlook.all_in) or outlook.intel.in_a_mission:
        mind.quiet_since = (mind.quiet_since + outlook.tick) // 2
    outlook.order("stance", army, what="defend")
    outlook.order("attack_move", army, best.expedition.spot)


def _dares(outlook: Outlook, target: Target, strength: int, start: Spot, goals: list[Condition]) -> bool:
    mind, spot, provokes = outlook.mind, target.expedition.spot, target.hostile or target.contested
    still_mustering = len(outlook.soldiers) < mind.attack_size and outlook.tick - mind.quiet_since <= ticks(300)
    if (target.hostile and still_mustering and len(outlook.camps)) or (provokes and outlook.tick < mind.truce_until):
        return False
    # A side trip that lies nearer to home starts from home, with the new recruits and by safe roads.
    if not (target.hostile or goals) and distance(spot, start) > distance(spot, outlook.home) + units(16):
        return False
    if strength < target.defence * 3 and wave_is_near(outlook, distance(spot, outlook.home), ticks(20)):
        return False
    return strength * 100 >= target.defence * _odds_wanted(outlook, provokes)


def _appeal(outlook: Outlook, target: Target, start: Spot) -> int:
    effort = distance(target.expedition.spot, start) // units(1) + 20 + target.defence // 25
    return target.worth * (90 + outlook.mind.roll(20)) * 1000 // effort


def wave_is_near(outlook: Outlook, away: int, stay: int) -> bool:
    """Whether a wave that the player has been told of would reach the camp before a trip and its stay are over."""
    for due, entry in outlook.intel.assaults:
        if due is not None:
            arrives = due + distance(entry, outlook.home) // units(0.25)
            if arrives < outlook.tick + 2 * away // units(0.2) + stay and outlook.tick < arrives + ticks(60):
                return True
    return False


def _odds_wanted(outlook: Outlook, provokes: bool) -> int:
    """In hundredths."""
    mind, mission = outlook.mind, outlook.intel.in_a_mission
    # An army that cannot grow gains nothing by waiting.
    if not len(outlook.camps):
        return round(100 * outlook.habits.desperate_odds)
    if len(outlook.soldiers) + len(outlook.builders) + 3 >= outlook.view.cap:
        return round(100 * outlook.habits.worst_odds)
    income, upkeep = outlook.view.income(outlook.slot)
    odds = (
        mind.caution
        if mission or upkeep <= income[GOLD] * outlook.habits.stalled_at
        else min(mind.caution, round(100 * outlook.habits.stalled_odds))
    )
    if provokes or mission:
        odds -= (outlook.tick - mind.quiet_since) // ticks(outlook.habits.impatience_seconds)
    if outlook.on_a_mission:
        # Garrisons do not grow, and there is always another fight to keep an army for.
        odds = max(odds + round(100 * outlook.habits.mission_caution), round(100 * outlook.habits.mission_odds))
        if any(outlook.tick > deadline * 0.7 for deadline in outlook.intel.deadlines):
            odds = odds * 2 // 3
    return max(odds, round(100 * outlook.habits.worst_odds))


def press_on(outlook: Outlook, expedition: Expedition, out: Rows, reserve: Rows) -> bool:
    """Returns whether the expedition goes on."""
    troops = outlook.view.troops
    outlook.mind.intent = expedition.purpose
    if not len(out) or (
        expedition.building != NOBODY and outlook.believed_sides[expedition.building] in (NOBODY, outlook.side)
    ):
        return False
    if _would_break_the_truce(outlook, expedition):
        return False
    here = outlook.middle(out)
    if _falls_back(outlook, expedition, out, here):
        return False
    _reinforce(outlook, expedition, reserve, here)
    if not len(idle := out[(troops.order[out] == IDLE) & (troops.may_charge[out] == 0)]):
        return True
    if distance(here, expedition.spot) > units(outlook.habits.battle_radius):
        # After a fight on the way, all go on together.
        outlook.order("attack_move", out, expedition.spot)
        expedition.idle_thoughts += len(idle) == len(out)
        if expedition.idle_thoughts < outlook.habits.gives_up_after:
            return True
    return _finish_the_job(outlook, expedition, out, idle, here)


def _would_break_the_truce(outlook: Outlook, expedition: Expedition) -> bool:
    """A place that was free when the army set out may be a rival's by the time that it is in sight."""
    return bool(
        expedition.purpose == Intent.TAKING_A_CAMP
        and outlook.tick < outlook.mind.truce_until
        and outlook.believed_sides[expedition.building] > WILD
    )


def _reinforce(outlook: Outlook, expedition: Expedition, reserve: Rows, here: Spot) -> None:
    """Recruits join the army if it is close, and else gather at home and follow in a body."""
    troops = outlook.view.troops
    waiting = reserve[troops.order[reserve] == IDLE]
    at_home, close = (
        outlook.near(waiting, outlook.home, units(outlook.habits.camp_radius)),
        outlook.near(waiting, here, units(32)),
    )
    fresh = np.union1d(at_home, close) if len(at_home) >= outlook.habits.detachment else close
    if len(fresh) and len(fresh := outlook.connected(fresh, here)):
        expedition.troops = sorted({*expedition.troops, *troops.id[fresh].tolist()})
        outlook.order("stance", fresh, what="defend")
        outlook.order("attack_move", fresh, expedition.spot)
    muster(outlook, waiting)


def _finish_the_job(outlook: Outlook, expedition: Expedition, out: Rows, idle: Rows, here: Spot) -> bool:
    """At the target: roots out its defenders, closes in to capture it, and razes what will not be taken."""
    buildings, building = outlook.view.buildings, expedition.building
    capturing = building != NOBODY and buildings.captor[building] != NOBODY
    defenders = outlook.near(outlook.foes, expedition.spot, units(outlook.habits.battle_radius))
    away = without(idle, outlook.near(idle, expedition.spot, min(spread(out), units(8))))
    if len(defenders) and expedition.idle_thoughts % 4 < 3 and not capturing:
        outlook.order("attack_move", idle, outlook.troop_at(outlook.nearest(defenders, here)))
    elif len(away) and expedition.idle_thoughts % 2 == 0:
        outlook.order("attack_move", away, expedition.spot)
    if len(idle) * 2 > len(out):
        expedition.idle_thoughts += 1
    if building == NOBODY:
        return expedition.idle_thoughts < (outlook.habits.gives_up_after if len(defenders) else 1)
    stuck = expedition.idle_thoughts > outlook.habits.gives_up_after // 2 and not capturing
    if stuck and (outlook.believed_sides[building] != WILD or outlook.view.stats.shrine[buildings.kind[building]]):
        outlook.order("raze", idle, target=building)
    if expedition.idle_thoughts >= outlook.habits.gives_up_after:
        outlook.shun(*expedition.matter, seconds=90)
    return expedition.idle_thoughts < outlook.habits.gives_up_after


def _falls_back(outlook: Outlook, expedition: Expedition, out: Rows, here: Spot) -> bool:
    troops = outlook.view.troops
    foes = outlook.near(outlook.foes, here, units(outlook.habits.battle_radius))
    if not len(foes) or commander_is_caught(outlook, here):
        return False
    friends = np.union1d(
        out, outlook.near((troops.side == outlook.side).nonzero()[0], here, units(outlook.habits.battle_radius))
    )
    against = outlook.strength(foes[outlook.view.stats.armed[troops.kind[foes]]]) + outlook.towers_near(here)
    engaged = ((troops.action[out] == FIGHTING) & (troops.target[out] >= 0)).any()
    desperation = max(100 / _odds_wanted(outlook, provokes=True), 1)
    if (
        against
        <= outlook.strength(friends) * (outlook.habits.hopeless if engaged else outlook.habits.outmatched) * desperation
    ):
        return False
    outlook.order("move", out, towards(outlook.home, front(outlook), units(6)))
    outlook.shun(*expedition.matter, seconds=40)
    outlook.shun(Matter.EXPEDITIONS, seconds=20)
    return True
