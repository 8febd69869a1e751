"""When waves land and when they are broken."""

import numpy as np

from game.content.fields import HUMAN
from game.content.phases import schedule
from game.difficulty import exact
from game.forces.arrivals import land
from game.forces.wave_room import army_limit
from game.mission.escorts import guard_the_nearest
from game.mission.marching import steer
from game.mission.rewards import reward
from game.mission.state import BROKEN, CANCELLED, MARCHING, WAITING, Script, WaveState
from game.mission.undead import sleeping_zones
from game.sim.enlisting import Newcomer
from game.sim.events import Notice, NoticeKind
from game.sim.state import NOBODY
from game.sim.table import Rows
from game.sim.units import TICKS_PER_SECOND, ticks
from game.terrain.grid import to_units

SHORTEST_NOTICE = ticks(10)


def start_waves(script: Script) -> list[WaveState]:
    """Resolves the wave list, once."""
    rows = (at for at, force in enumerate(script.state.ledger) if force.source == "wave")
    waves = []
    for at, due in zip(rows, schedule(script.scenario.mission) if script.scenario.mission else (), strict=True):
        wave, slot = due.wave, due.owner
        entries = [(to_units(entry.x), to_units(entry.z)) for entry in wave.entries] or [script.state.camps[slot]]
        timing, grace = (None, ticks(wave.grace_seconds)) if due.follows else (ticks(wave.timing), None)
        phase, prize = NOBODY if due.phase is None else due.phase, list(wave.clear_reward.amounts)
        state = WaveState(at, slot, entries, timing, ticks(wave.warning_seconds), grace, phase, prize)
        if due.checkpoint is not None:
            state.due, state.checkpoint, state.pause = None, due.checkpoint, ticks(wave.timing)
        waves.append(state)
    return waves


def phase_count(script: Script) -> int:
    return max((wave.phase for wave in script.state.waves), default=NOBODY) + 1


def recruiting_limit(script: Script, slot: int) -> int:
    """How many troops a computer may have and still leave room for its waves and its events' troops."""
    state, world, troops = script.state, script.world, script.world.troops
    waves = [wave for wave in state.waves if wave.slot == slot and wave.status == WAITING]
    owner = world.state.owners[slot].id
    spawns = [row for row in state.ledger if row.source == "event" and row.owner == owner and row.arrived is None]
    if not waves and not spawns:
        return world.state.cap
    listed = sum(row.arrived or 0 for row in state.ledger if row.owner == owner and row.source in ("map", "group"))
    commanders = int(
        np.count_nonzero((troops.owner == slot) & (troops.force == NOBODY) & script.world.stats.commander[troops.kind])
    )
    coming = [(None if wave.due is None else wave.due / TICKS_PER_SECOND, state.ledger[wave.force]) for wave in waves]
    return army_limit(world.tuning, world.state.cap, listed + commanders, coming + [(None, row) for row in spawns])


def members(script: Script, wave: WaveState) -> Rows:
    """Those of its troops that still count."""
    troops = script.world.troops
    return ((troops.force == wave.force) & (troops.stranded == 0)).nonzero()[0]


def run_waves(script: Script, held: bool) -> None:
    """Once a second. While `held`, the waves' clock stops short of the first warning."""
    world, tick = script.world, script.world.state.tick
    previous: dict[int, WaveState] = {}
    for index, wave in enumerate(script.state.waves):
        if wave.status == WAITING and world.state.owners[wave.slot].collapsed:
            wave.status = CANCELLED
        elif wave.status == WAITING and wave.due is None and wave.grace is not None and previous[wave.slot].over:
            wave.due = tick + wave.grace
        elif wave.status in (MARCHING, BROKEN) and wave.slot != HUMAN:
            _lead(script, index, wave)
        previous[wave.slot] = wave
    if held:
        _put_off(script.state.waves, tick)
    else:
        _count_down(script)
    _reward_broken_phases(script)


def _lead(script: Script, index: int, wave: WaveState) -> None:
    if len(rows := (script.world.troops.force == wave.force).nonzero()[0]):
        steer(script, wave.slot, script.state.ledger[wave.force].arrived_at or 0, rows)
    if wave.status != MARCHING:
        return
    arrived, broken_at = script.state.ledger[wave.force].arrived or 0, exact(script.world.tuning.wave_broken_at)
    if len(members(script, wave)) <= arrived * broken_at:
        wave.status = BROKEN
        _announce(script, "wave_broken", index, wave)


def _put_off(waves: list[WaveState], tick: int) -> None:
    """All by the same delay, so that they keep their spacing."""
    timed = [(wave, wave.due) for wave in waves if wave.status == WAITING and wave.due is not None]
    delay = max([0, *(tick + max(wave.warning, SHORTEST_NOTICE) - due for wave, due in timed)])
    for wave, due in timed:
        wave.due = due + delay


def _announce(script: Script, kind: NoticeKind, index: int, wave: WaveState) -> None:
    script.world.notify(Notice(kind, wave.slot, *wave.entries[0], script.state.ledger[wave.force].label, subject=index))


def wave_models(script: Script, wave: WaveState) -> list[Newcomer]:
    """One for each role, at that role's entry point."""
    entries, led = wave.entries, wave.slot != HUMAN
    return [
        Newcomer(
            role.type,
            wave.slot,
            *entries[turn % len(entries)],
            role.nation,
            elite=role.elite,
            scripted=led,
            force=wave.force,
        )
        for turn, role in enumerate(script.state.ledger[wave.force].roles)
    ]


def _count_down(script: Script) -> None:
    state, tick, landing = script.state, script.world.state.tick, []
    for index, wave in enumerate(state.waves):
        if wave.status != WAITING or wave.due is None:
            continue
        if wave.due <= tick:
            landing.append((state.ledger[wave.force], wave_models(script, wave)))
            # The player's own are in his hands once they have landed.
            wave.status = BROKEN if wave.slot == HUMAN else MARCHING
            _announce(script, "wave_landed", index, wave)
        elif wave.due - tick <= wave.warning and not wave.warned:
            wave.warned = True
            _announce(script, "wave_warning", index, wave)
    if landing:
        rows, troops = land(script.world, landing, sleeping_zones(script)), script.world.troops
        guard_the_nearest(script, rows[(troops.owner[rows] == HUMAN) & ~script.world.stats.builds[troops.kind[rows]]])


def _reward_broken_phases(script: Script) -> None:
    waves, human = script.state.waves, script.human
    unbroken = {wave.phase for wave in waves if not wave.over}
    for phase in range(phase_count(script)):
        if phase not in unbroken and phase not in script.state.phases_broken and human is not None:
            script.state.phases_broken.append(phase)
            reward(script.world, human, np.sum([wave.reward for wave in waves if wave.phase == phase], axis=0).tolist())
