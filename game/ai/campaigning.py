"""Leads an army that takes the field: defend first, else see a sortie through, else choose the next."""

import numpy as np

from game.ai.mind import Sortie
from game.ai.outlook import Outlook, Spot, distance, towards
from game.ai.postings import CAMP_RADIUS, fit_commanders, front, intruders, muster, send, spread
from game.ai.targets import Target, only_has_to_wait, open_goals, targets
from game.mission.state import MARCHING, WAITING
from game.sim.state import FIGHTING, FREE, IDLE, NOBODY, WILD
from game.sim.stats import ARMED, BUILDER, SHRINE, ticks, units
from game.sim.table import Rows

BATTLE_RADIUS = units(22)
OUTMATCHED, HOPELESS = 1.3, 2.5
SKIRMISHERS = 150
IMPATIENCE = ticks(5)
"""Each time this passes with no attack, it accepts odds worse by a hundredth."""
WORST_ODDS, NOTHING_TO_LOSE = 45, 15
MISSION_CAUTION, MISSION_ODDS = 30, 110
GIVES_UP_AFTER = 25
"""Thoughts spent standing at a target to no effect."""
REINFORCEMENT = 4


def command_army(view: Outlook) -> None:
    mind = view.mind
    army = np.sort(np.concatenate([view.soldiers, fit_commanders(view)]))
    if not len(army):
        mind.sortie, mind.intent = None, "Raising an army"
        return
    out = np.intersect1d(view.world.rows_of(mind.sortie.troops), army, assume_unique=True) if mind.sortie else army[:0]
    reserve = np.setdiff1d(army, out, assume_unique=True) if len(out) else army
    defending = len(foes := intruders(view)) and _defend(view, foes, army, out, reserve)
    if defending or _gives_battle(view, army):
        return
    if mind.sortie and not _press_on(view, mind.sortie, out, reserve):
        mind.sortie = None
        _set_out(view, army, view.middle(out if len(out) else army))
    elif not mind.sortie and mind.thoughts % 2 == 0:
        _set_out(view, army, view.middle(army))
    if not mind.sortie:
        mind.intent = "Mustering"
        muster(view, army)


def _gives_battle(view: Outlook, army: Rows) -> bool:
    """Once blows are traded, all who are near join in, unless it is hopeless."""
    troops = view.world.troops
    struck = army[(view.tick - troops.hurt_at[army] < view.mind.think_ticks) | (troops.stance[army] == FIGHTING)]
    # A stray squad that blunders into the wild is not worth the army's while.
    worthy = (troops.side[view.foes] != WILD) | ((len(struck) >= REINFORCEMENT) & (troops.stance[view.foes] != FREE))
    rivals = view.foes[worthy & (troops.kind[view.foes] != BUILDER)]
    if not len(struck) or not len(foes := view.near(rivals, here := view.middle(struck), BATTLE_RADIUS)):
        return False
    ready, against = view.near(army, here, 2 * BATTLE_RADIUS), view.strength(foes)
    if against < SKIRMISHERS or view.strength(ready) * HOPELESS < against:
        return False
    spot = view.troop_at(view.nearest(foes, here))
    if not view.world.router.atlas.can_reach(
        int(troops.gait[struck[0]]), view.world.grid.tile_at(*here), *spot, 1, breaching=False
    ):
        return False
    view.mind.intent = "Giving battle"
    # A battle that it should win is worth the reserves' march from home.
    called = army if view.strength(ready) >= against and not view.on_a_mission else ready
    if len(free := called[(troops.may_charge[called] == 0) | (troops.target[called] < 0)]):
        send(view, free, spot)
    return True


def _defend(view: Outlook, foes: Rows, army: Rows, out: Rows, reserve: Rows) -> bool:
    """Returns whether that takes the whole army."""
    spot, threat = view.troop_at(view.nearest(foes, view.home)), view.strength(foes)
    at_home = distance(spot, view.home) <= CAMP_RADIUS + units(2)
    cover = view.towers_near(spot, friendly=True)
    if not at_home and (view.strength(army) + cover < threat * 1.1 or distance(spot, view.middle(army)) > units(90)):
        return False
    if len(out):
        fighting = np.count_nonzero(view.world.troops.stance[out] == FIGHTING) * 3 >= len(out)
        if view.strength(reserve) + cover >= threat or (
            fighting and distance(view.middle(out), spot) > 2 * BATTLE_RADIUS
        ):
            if len(reserve) and view.strength(reserve) + cover >= threat * (0.7 if at_home else 1.2):
                send(view, reserve, spot)
            return False
    view.mind.sortie, view.mind.intent = None, "Defending the camp" if at_home else "Defending an outpost"
    if at_home and distance(spot, view.home) > units(13):
        # Better to meet them together and under the towers than to run out in ones and twos.
        unseen_shooters = (view.tick - view.world.troops.hurt_at[army] < view.mind.think_ticks).any()
        if not unseen_shooters and view.strength(view.near(army, view.home, CAMP_RADIUS)) < threat * 2:
            spot = towards(view.home, spot, units(6))
    if not _gives_battle(view, army):
        send(view, army, spot)
    elif len(far := np.setdiff1d(army, view.near(army, spot, 2 * BATTLE_RADIUS))):
        send(view, far, spot)
    return True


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


def _odds_wanted(view: Outlook, target: Target) -> int:
    mind, mission = view.mind, view.script.scenario.mission
    # An army that cannot grow gains nothing by waiting.
    if not len(view.barracks):
        return NOTHING_TO_LOSE
    if len(view.soldiers) + len(view.builders) + 3 >= view.world.state.cap:
        return WORST_ODDS
    odds = mind.caution - (view.tick - mind.quiet_since) // IMPATIENCE * (
        target.hostile or target.contested or mission is not None
    )
    if view.on_a_mission:
        # Garrisons do not grow, and there is always another fight to keep an army for.
        odds = max(odds + MISSION_CAUTION, MISSION_ODDS)
    for limit in mission.losses if mission and view.on_a_mission else ():
        if limit.type == "time_limit" and view.tick > ticks(limit.duration * 0.7):
            odds = odds * 2 // 3
    return max(odds, WORST_ODDS)


def _set_out(view: Outlook, army: Rows, start: Spot) -> None:
    mind, goals = view.mind, open_goals(view)
    if view.shuns("sorties") or only_has_to_wait(view, goals):
        return
    # Those far off would each take a road of their own, so they follow as reinforcements.
    army = view.near(army, start, units(30))
    strength, best, best_score = view.strength(army), None, 0
    # With no barracks there is nothing to wait for.
    enough = (
        len(view.soldiers) >= mind.attack_size or not len(view.barracks) or view.tick - mind.quiet_since > ticks(300)
    )
    for target in targets(view, goals):
        spot = target.sortie.x, target.sortie.z
        if (target.hostile and not enough) or (view.tick < mind.truce_until and (target.hostile or target.contested)):
            continue
        if strength * 100 < target.defence * _odds_wanted(view, target):
            continue
        # A side trip that lies nearer to home starts from home, with the new recruits and by safe roads.
        if not (target.hostile or goals) and distance(spot, start) > distance(spot, view.home) + units(16):
            continue
        if strength < target.defence * 3 and _wave_is_near(view, distance(spot, view.home)):
            continue
        score = (
            target.worth
            * (90 + view.world.roll(20))
            * 1000
            // (distance(spot, start) // units(1) + 20 + target.defence // 25)
        )
        if score > best_score:
            best, best_score = target, score
    if best is None:
        return
    spot, leader = (best.sortie.x, best.sortie.z), view.nearest(army, start)
    if not view.world.router.atlas.can_reach(
        int(view.world.troops.gait[leader]), view.world.grid.tile_at(*view.troop_at(leader)), *spot, 7
    ):
        view.shun(best.sortie.key, 120)
        return
    mind.sortie, mind.intent = best.sortie, best.sortie.purpose
    mind.sortie.troops = view.world.troops.id[army].tolist()
    if best.hostile or view.script.scenario.mission:
        mind.quiet_since = (mind.quiet_since + view.tick) // 2
    view.order("attack_move", army, spot)


def _press_on(view: Outlook, sortie: Sortie, out: Rows, reserve: Rows) -> bool:
    """Returns whether the sortie goes on."""
    troops, buildings, spot = view.world.troops, view.world.buildings, (sortie.x, sortie.z)
    view.mind.intent = sortie.purpose
    if not len(out) or (sortie.building != NOBODY and view.believed_sides[sortie.building] in (NOBODY, view.side)):
        return False
    here = view.middle(out)
    foes = view.near(view.foes, here, BATTLE_RADIUS)
    if len(foes) and _falls_back(view, sortie, out, foes, here):
        return False
    # Recruits join the army if it is close, and else gather at home and follow in a body.
    waiting = reserve[troops.order[reserve] == IDLE]
    at_home, close = view.near(waiting, view.home, CAMP_RADIUS), view.near(waiting, here, units(32))
    fresh = np.union1d(at_home, close) if len(at_home) >= REINFORCEMENT else close
    if len(fresh):
        sortie.troops = sorted({*sortie.troops, *troops.id[fresh].tolist()})
        view.order("attack_move", fresh, spot)
    muster(view, waiting)
    idle = out[(troops.order[out] == IDLE) & (troops.may_charge[out] == 0)]
    if len(idle) and distance(here, spot) > BATTLE_RADIUS:
        # After a fight on the way, all go on together.
        view.order("attack_move", out, spot)
        sortie.idle_thoughts += len(idle) == len(out)
        if sortie.idle_thoughts < GIVES_UP_AFTER:
            return True
    if not len(idle):
        return True
    capturing = sortie.building != NOBODY and buildings.captor[sortie.building] != NOBODY
    if len(defenders := view.near(view.foes, spot, BATTLE_RADIUS)) and sortie.idle_thoughts % 4 < 3 and not capturing:
        view.order("attack_move", idle, view.troop_at(view.nearest(defenders, here)))
    elif (
        len(away := np.setdiff1d(idle, view.near(idle, spot, min(spread(out), units(8)))))
        and sortie.idle_thoughts % 2 == 0
    ):
        view.order("attack_move", away, spot)
    if len(idle) * 2 > len(out):
        sortie.idle_thoughts += 1
    if sortie.building == NOBODY:
        return (bool(len(defenders)) and sortie.idle_thoughts < GIVES_UP_AFTER) or sortie.idle_thoughts == 0
    stuck = sortie.idle_thoughts > GIVES_UP_AFTER // 2 and not capturing
    if stuck and (buildings.side[sortie.building] != WILD or buildings.kind[sortie.building] == SHRINE):
        view.order("raze", idle, target=sortie.building)
    if sortie.idle_thoughts >= GIVES_UP_AFTER:
        view.shun(sortie.key, 90)
    return sortie.idle_thoughts < GIVES_UP_AFTER


def _falls_back(view: Outlook, sortie: Sortie, out: Rows, foes: Rows, here: Spot) -> bool:
    troops = view.world.troops
    friends = np.union1d(out, view.near((troops.side == view.side).nonzero()[0], here, BATTLE_RADIUS))
    against = view.strength(foes[ARMED[troops.kind[foes]]]) + view.towers_near(here)
    engaged = ((troops.stance[out] == FIGHTING) & (troops.target[out] >= 0)).any()
    desperation = max(100 / _odds_wanted(view, Target(sortie, 0, 0, True)), 1)
    if against <= view.strength(friends) * (HOPELESS if engaged else OUTMATCHED) * desperation:
        return False
    view.order("move", out, towards(view.home, front(view), units(6)))
    view.shun(sortie.key, 40)
    view.shun("sorties", 20)
    return True
