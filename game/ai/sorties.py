"""Chooses where an army marches, sees the sortie through, and calls it off."""

import numpy as np

from game.ai.mind import Sortie
from game.ai.outlook import Outlook, Spot, distance, towards
from game.ai.postings import CAMP_RADIUS, front, muster, spread
from game.ai.targets import Target, only_has_to_wait, open_goals, targets
from game.content.conditions import Condition, TimeLimit
from game.mission.state import MARCHING, WAITING
from game.sim.state import FIGHTING, IDLE, NOBODY, WILD
from game.sim.stats import ARMED, SHRINE, ticks, units
from game.sim.table import Rows

BATTLE_RADIUS = units(22)
OUTMATCHED, HOPELESS = 1.3, 2.5
IMPATIENCE = ticks(5)
"""Each time this passes with no attack, it accepts odds worse by a hundredth."""
WORST_ODDS, NOTHING_TO_LOSE = 45, 15
MISSION_CAUTION, MISSION_ODDS = 30, 110
GIVES_UP_AFTER = 25
"""Thoughts spent standing at a target to no effect."""
DETACHMENT = 4
"""The fewest squads worth moving, or moving for."""
BOWSHOT = 7


def set_out(view: Outlook, army: Rows, start: Spot) -> None:
    mind, goals = view.mind, open_goals(view)
    if view.shuns("sorties") or only_has_to_wait(view, goals):
        return
    # Those far off would each take a road of their own, so they follow as reinforcements.
    army = view.near(army, start, units(30))
    feasible = [target for target in targets(view, goals) if _dares(view, target, view.strength(army), start, goals)]
    appeals = [_appeal(view, target, start) for target in feasible]
    if max(appeals, default=0) == 0:
        return
    best = feasible[appeals.index(max(appeals))]
    if not view.can_reach(leader := view.nearest(army, start), view.troop_at(leader), best.sortie.spot, BOWSHOT):
        view.shun(best.sortie.key, 120)
        return
    army = view.connected(army, start)
    mind.sortie, mind.intent = best.sortie, best.sortie.purpose
    mind.sortie.troops = view.world.troops.id[army].tolist()
    if best.hostile or view.script.scenario.mission:
        mind.quiet_since = (mind.quiet_since + view.tick) // 2
    view.order("attack_move", army, best.sortie.spot)


def _dares(view: Outlook, target: Target, strength: int, start: Spot, goals: list[Condition]) -> bool:
    mind, spot, provokes = view.mind, target.sortie.spot, target.hostile or target.contested
    still_mustering = len(view.soldiers) < mind.attack_size and view.tick - mind.quiet_since <= ticks(300)
    if (target.hostile and still_mustering and len(view.barracks)) or (provokes and view.tick < mind.truce_until):
        return False
    # A side trip that lies nearer to home starts from home, with the new recruits and by safe roads.
    if not (target.hostile or goals) and distance(spot, start) > distance(spot, view.home) + units(16):
        return False
    if strength < target.defence * 3 and _wave_is_near(view, distance(spot, view.home)):
        return False
    return strength * 100 >= target.defence * _odds_wanted(view, provokes)


def _appeal(view: Outlook, target: Target, start: Spot) -> int:
    effort = distance(target.sortie.spot, start) // units(1) + 20 + target.defence // 25
    return target.worth * (90 + view.world.roll(20)) * 1000 // effort


def _wave_is_near(view: Outlook, away: int) -> bool:
    """Whether a wave that the player has been told of would reach the camp before a trip this long is over."""
    if view.slot != view.script.human:
        return False
    for wave in view.script.state.waves:
        if wave.phase != NOBODY and wave.due is not None and wave.status in (WAITING, MARCHING):
            arrives = wave.due + distance(wave.entries[0], view.home) // units(0.25)
            if arrives < view.tick + 2 * away // units(0.2) + ticks(20) and view.tick < arrives + ticks(60):
                return True
    return False


def _odds_wanted(view: Outlook, provokes: bool) -> int:
    """In hundredths."""
    mind, mission = view.mind, view.script.scenario.mission
    # An army that cannot grow gains nothing by waiting.
    if not len(view.barracks):
        return NOTHING_TO_LOSE
    if len(view.soldiers) + len(view.builders) + 3 >= view.world.state.cap:
        return WORST_ODDS
    odds = mind.caution
    if provokes or mission:
        odds -= (view.tick - mind.quiet_since) // IMPATIENCE
    if mission and view.on_a_mission:
        # Garrisons do not grow, and there is always another fight to keep an army for.
        odds = max(odds + MISSION_CAUTION, MISSION_ODDS)
        for limit in mission.losses:
            if isinstance(limit, TimeLimit) and view.tick > ticks(limit.duration * 0.7):
                odds = odds * 2 // 3
    return max(odds, WORST_ODDS)


def press_on(view: Outlook, sortie: Sortie, out: Rows, reserve: Rows) -> bool:
    """Returns whether the sortie goes on."""
    troops = view.world.troops
    view.mind.intent = sortie.purpose
    if not len(out) or (sortie.building != NOBODY and view.believed_sides[sortie.building] in (NOBODY, view.side)):
        return False
    here = view.middle(out)
    if _falls_back(view, sortie, out, here):
        return False
    _reinforce(view, sortie, reserve, here)
    if not len(idle := out[(troops.order[out] == IDLE) & (troops.may_charge[out] == 0)]):
        return True
    if distance(here, sortie.spot) > BATTLE_RADIUS:
        # After a fight on the way, all go on together.
        view.order("attack_move", out, sortie.spot)
        sortie.idle_thoughts += len(idle) == len(out)
        if sortie.idle_thoughts < GIVES_UP_AFTER:
            return True
    return _finish_the_job(view, sortie, out, idle, here)


def _reinforce(view: Outlook, sortie: Sortie, reserve: Rows, here: Spot) -> None:
    """Recruits join the army if it is close, and else gather at home and follow in a body."""
    troops = view.world.troops
    waiting = reserve[troops.order[reserve] == IDLE]
    at_home, close = view.near(waiting, view.home, CAMP_RADIUS), view.near(waiting, here, units(32))
    fresh = np.union1d(at_home, close) if len(at_home) >= DETACHMENT else close
    if len(fresh) and len(fresh := view.connected(fresh, here)):
        sortie.troops = sorted({*sortie.troops, *troops.id[fresh].tolist()})
        view.order("attack_move", fresh, sortie.spot)
    muster(view, waiting)


def _finish_the_job(view: Outlook, sortie: Sortie, out: Rows, idle: Rows, here: Spot) -> bool:
    """At the target: roots out its defenders, closes in to capture it, and razes what will not be taken."""
    buildings, building = view.world.buildings, sortie.building
    capturing = building != NOBODY and buildings.captor[building] != NOBODY
    defenders = view.near(view.foes, sortie.spot, BATTLE_RADIUS)
    away = np.setdiff1d(idle, view.near(idle, sortie.spot, min(spread(out), units(8))))
    if len(defenders) and sortie.idle_thoughts % 4 < 3 and not capturing:
        view.order("attack_move", idle, view.troop_at(view.nearest(defenders, here)))
    elif len(away) and sortie.idle_thoughts % 2 == 0:
        view.order("attack_move", away, sortie.spot)
    if len(idle) * 2 > len(out):
        sortie.idle_thoughts += 1
    if building == NOBODY:
        return sortie.idle_thoughts < (GIVES_UP_AFTER if len(defenders) else 1)
    stuck = sortie.idle_thoughts > GIVES_UP_AFTER // 2 and not capturing
    if stuck and (buildings.side[building] != WILD or buildings.kind[building] == SHRINE):
        view.order("raze", idle, target=building)
    if sortie.idle_thoughts >= GIVES_UP_AFTER:
        view.shun(sortie.key, 90)
    return sortie.idle_thoughts < GIVES_UP_AFTER


def _falls_back(view: Outlook, sortie: Sortie, out: Rows, here: Spot) -> bool:
    troops = view.world.troops
    if not len(foes := view.near(view.foes, here, BATTLE_RADIUS)):
        return False
    friends = np.union1d(out, view.near((troops.side == view.side).nonzero()[0], here, BATTLE_RADIUS))
    against = view.strength(foes[ARMED[troops.kind[foes]]]) + view.towers_near(here)
    engaged = ((troops.stance[out] == FIGHTING) & (troops.target[out] >= 0)).any()
    desperation = max(100 / _odds_wanted(view, provokes=True), 1)
    if against <= view.strength(friends) * (HOPELESS if engaged else OUTMATCHED) * desperation:
        return False
    view.order("move", out, towards(view.home, front(view), units(6)))
    view.shun(sortie.key, 40)
    view.shun("sorties", 20)
    return True
