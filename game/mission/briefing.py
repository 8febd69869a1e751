"""What the player is told about the state of the script. Nothing here changes it."""

from dataclasses import dataclass

import numpy as np

from game.content import conditions as kinds
from game.content.conditions import Condition
from game.forces.arrivals import zone_circle
from game.mission.conditions import enemy_troops, progress, structures
from game.mission.convoy import convoy_of
from game.mission.lesson import STEPS, holds_waves
from game.mission.objective_text import camp_noun, describe
from game.mission.state import MARCHING, WAITING, Script, WaveState
from game.mission.verdict import win_conditions
from game.mission.waves import members, phase_count
from game.phrases import clock
from game.sim.events import Notice
from game.sim.state import NEUTRAL, NOBODY, WILD
from game.sim.table import Rows
from game.sim.units import TICKS_PER_SECOND
from game.terrain.grid import to_units
from game.terrain.track import track_of

_COMPASS = (("north-west", "north", "north-east"), ("west", "camp", "east"), ("south-west", "south", "south-east"))


@dataclass(frozen=True)
class Objective:
    title: str
    detail: str = ""
    progress: str = ""
    done: bool = False
    optional: bool = False
    marker: tuple[int, int] | None = None


@dataclass(frozen=True)
class WaveReport:
    title: str
    owner: int
    """A slot."""
    friendly: bool
    seconds: float | None
    """Until it lands; None if it has, or if it waits for something."""
    marching: bool
    announced: bool
    size: int
    """Asked for, or once it marches, still standing."""
    direction: str
    entry: tuple[int, int]


def objectives(script: Script, slot: int) -> list[Objective]:
    """What wins the match, any time limit, then the optional objectives."""
    listed = [_objective(script, slot, condition) for condition in win_conditions(script)]
    mission = script.scenario.mission
    if mission is None:
        return listed or [Objective("Defeat every rival", _how_to_win_a_skirmish(script))]
    for limit in mission.losses:
        if isinstance(limit, kinds.TimeLimit):
            listed.append(
                Objective(f"Win within {clock(limit.duration)}", progress=progress(limit, script, slot).words)
            )
    for index, optional in enumerate(mission.optional_objectives):
        done = index in script.state.optionals_done
        words = progress(optional, script, slot).words if optional.judged and not done else ""
        listed.append(Objective(describe(optional, script.scenario), progress=words, done=done, optional=True))
    return listed


def current_objective(script: Script, slot: int) -> Objective:
    """The one to show with its marker: the lesson's step, else the first unfinished stage, else what wins."""
    if script.state.lesson is not None:
        step = STEPS[script.state.lesson]
        return Objective(
            step.title, step.text, f"step {script.state.lesson + 1} of {len(STEPS)}", marker=step.marker(script, slot)
        )
    for index, stage in enumerate(script.scenario.mission.stages if script.scenario.mission else ()):
        if stage.judged and index not in script.state.stages_done:
            return _objective(script, slot, stage)
    listed = objectives(script, slot)
    return next((objective for objective in listed if not objective.done and not objective.optional), listed[0])


def title_of_done(script: Script, notice: Notice) -> str:
    """Of the stage, the optional objective or the lesson's step that the notice ticks off."""
    if notice.kind == "lesson_step_done" or (mission := script.scenario.mission) is None:
        return STEPS[notice.subject].title
    done = (mission.stages if notice.kind == "stage_done" else mission.optional_objectives)[notice.subject]
    return done.title or describe(done, script.scenario)


def _how_to_win_a_skirmish(script: Script) -> str:
    buildings = script.world.buildings
    pays = script.world.stats.pays_its_captor[buildings.kind]
    prizes = (pays & (buildings.authored > 0) & (buildings.first_owner == NEUTRAL)).any()
    advice = " Mines and free camps pay for your army, so take them early." if prizes else ""
    return f"Take or raze their last {camp_noun(script.world.rules)}.{advice}"


def _objective(script: Script, slot: int, condition: Condition) -> Objective:
    so_far, title = progress(condition, script, slot), condition.title or describe(condition, script.scenario)
    detail = " ".join(filter(None, [condition.title and condition.description, condition.hint]))
    return Objective(
        title, detail, so_far.words, so_far.done, marker=None if so_far.done else marker(script, slot, condition)
    )


def marker(script: Script, slot: int, condition: Condition) -> tuple[int, int] | None:
    """Where to go for a condition, if it has a place: of several, the nearest to the seat's camp."""
    world, buildings = script.world, script.world.buildings
    if condition.target:
        return world.grid.on_map(to_units(condition.target.x), to_units(condition.target.z))
    if (
        isinstance(condition, kinds.AboutZone)
        and (index := script.scenario.map.zone_index(condition.zone_id)) is not None
    ):
        centre, shrine = zone_circle(script.scenario.map.undead_zones[index]), script.state.zones[index].shrine
        return (
            (int(buildings.x[shrine]), int(buildings.z[shrine]))
            if condition.type == "purify_shrine"
            else (centre.x, centre.z)
        )
    if isinstance(condition, kinds.EscortConvoy) and script.state.convoy:
        return _next_stop(script)
    side = world.state.owners[slot].side
    if isinstance(condition, kinds.CountsStructures):
        rows = structures(script, condition)
        rows = rows[
            (buildings.side[rows] != side) & ((buildings.side[rows] != WILD) | (condition.type != "destroy_structures"))
        ]
        x, z = buildings.x[rows], buildings.z[rows]
    elif condition.type in ("eliminate_commanders", "destroy_all_enemies"):
        rows = enemy_troops(script, slot)
        rows = rows[
            script.world.stats.commander[world.troops.kind[rows]] | (len(rows) <= script.world.tuning.few_enemies)
        ]
        x, z = world.troops.x[rows], world.troops.z[rows]
    else:
        return None
    if not len(rows):
        return None
    camp_x, camp_z = script.state.camps[slot]
    best = ((x - camp_x) ** 2 + (z - camp_z) ** 2).argmin()
    return int(x[best]), int(z[best])


def _next_stop(script: Script) -> tuple[int, int]:
    """Where the convoy waits, else the next point that has a name, else the route's end."""
    convoy, state = convoy_of(script)
    ahead = range(state.reached - state.waiting, len(convoy.route))
    return track_of(script.scenario).points[next((at for at in ahead if state.waiting or convoy.route[at].name), -1)]


def wave_reports(script: Script) -> list[WaveReport]:
    """The waves that march or are still to come, soonest first."""
    waves = [wave for wave in script.state.waves if not wave.over]
    waves.sort(key=lambda wave: (wave.status != MARCHING, wave.due is None, wave.due or wave.checkpoint or 0))
    return [_report(script, wave) for wave in waves]


def _report(script: Script, wave: WaveState) -> WaveReport:
    force, marching = script.state.ledger[wave.force], wave.status == MARCHING
    counting = wave.status == WAITING and wave.due is not None and not holds_waves(script)
    seconds = max((wave.due or 0) - script.world.state.tick, 0) / TICKS_PER_SECOND if counting else None
    friendly = wave.phase == NOBODY
    title = force.label or ("Reinforcements" if friendly else f"Assault {wave.phase + 1} of {phase_count(script)}")
    camp = script.state.camps[script.human or wave.slot]
    if wave.checkpoint is not None:
        camp = track_of(script.scenario).points[wave.checkpoint]
    used = wave.entries[: max(len(force.roles), 1)]
    direction = " and ".join(dict.fromkeys(compass(x - camp[0], z - camp[1]) for x, z in used))
    size = len(members(script, wave)) if marching else force.asked
    return WaveReport(
        title, wave.slot, friendly, seconds, marching, wave.warned or marching, size, direction, wave.entries[0]
    )


def compass(dx: int, dz: int) -> str:
    east, south = (
        0 if abs(along) * 12 < abs(across) * 5 else int(np.sign(along)) for along, across in ((dx, dz), (dz, dx))
    )
    return _COMPASS[south + 1][east + 1]


def stragglers(script: Script, slot: int) -> Rows:
    """The rows of enemies shown through the fog: the last few of a wave, or of all."""
    world, enemies = script.world, enemy_troops(script, slot)
    camps = world.buildings.side[world.town.camps]
    if len(enemies) <= script.world.tuning.few_enemies and np.isin(camps, (WILD, world.state.owners[slot].side)).all():
        return enemies
    found = [np.zeros(0, np.int64)]
    for wave in script.state.waves:
        if wave.status == MARCHING and wave.phase != NOBODY:
            rows = members(script, wave)
            if len(rows) <= max(3, (script.state.ledger[wave.force].arrived or 0) // 4):
                found.append(rows)
    return np.concatenate(found)
