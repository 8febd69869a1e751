"""Starts the script and runs its systems in order."""

from game.forces.deploy import camp_of
from game.forces.plan import ForcePlan
from game.mission import lesson, messages
from game.mission.conditions import note_what_seats_have, progress
from game.mission.convoy import drive_convoy, start_convoy
from game.mission.escorts import lead_escorts, start_escorts
from game.mission.events.commands import lead_hunts
from game.mission.events.firing import count_happening, run_events, start_events
from game.mission.state import Script, ScriptState, SeatPast
from game.mission.undead import run_zones, start_zones
from game.mission.verdict import judge, protect_objectives
from game.mission.waves import run_waves, start_waves
from game.sim.events import Notice
from game.sim.timetable import Timetable
from game.sim.units import TICKS_PER_SECOND
from game.sim.world import World

SYSTEMS = Timetable[Script](
    (TICKS_PER_SECOND // 2, 1, run_zones),
    (TICKS_PER_SECOND, 0, lesson.advance_lesson),
    (TICKS_PER_SECOND, 0, lambda script: run_waves(script, held=lesson.holds_waves(script))),
    (TICKS_PER_SECOND, 0, lead_hunts),
    (TICKS_PER_SECOND, 0, messages.watch_fortunes),
)
CONVOY_SYSTEMS = Timetable[Script]((1, 0, drive_convoy), (TICKS_PER_SECOND, 0, lead_escorts))


def start_script(world: World, plan: ForcePlan) -> Script:
    camps = {slot: camp_of(world, plan, seat) for slot, seat in enumerate(plan.seats, 1)}
    pasts = {slot: SeatPast() for slot in camps}
    script = Script(
        plan.scenario, world, ScriptState(plan.forces, camps, pasts, lesson=0 if plan.scenario.tutorial else None)
    )
    script.state.zones, script.state.waves = start_zones(script), start_waves(script)
    start_convoy(script)
    start_escorts(script)
    protect_objectives(script)
    note_what_seats_have(script)
    start_events(script)
    messages.start_messages(script)
    return script


def run_script(script: Script) -> None:
    """After each step of the simulation."""
    tick, notices = script.world.state.tick, script.world.events.notices
    bereaved = [notice.owner for notice in notices if notice.kind == "commander_fell"]
    script.state.commanders_lost += bereaved
    if script.state.convoy:
        CONVOY_SYSTEMS.run(tick, script)
    SYSTEMS.run(tick, script)
    # The human's fall is judged at once, or a clock could still run out in their favour.
    human = script.human
    fell = human is not None and (human in bereaved or script.world.state.owners[human].collapsed)
    if judging := tick % TICKS_PER_SECOND == 0 or fell:
        note_what_seats_have(script)
        _tick_off_objectives(script)
    for notice in notices:
        count_happening(script, notice)
    if tick >= script.state.next_event:
        run_events(script)
    if judging and script.state.outcome is None:
        judge(script)
    for notice in notices:
        lesson.hear(script, notice)
        messages.hear(script, notice)
    if script.state.pending:
        messages.show_due_messages(script)


def _tick_off_objectives(script: Script) -> None:
    mission, human, state = script.scenario.mission, script.human, script.state
    if mission is None or human is None:
        return
    for index, stage in enumerate(mission.stages):
        if stage.judged and index not in state.stages_done and progress(stage, script, human).done:
            state.stages_done.append(index)
            script.world.notify(Notice("stage_done", human, subject=index))
    for index, optional in enumerate(mission.optional_objectives):
        if optional.judged and index not in state.optionals_done and progress(optional, script, human).done:
            state.optionals_done.append(index)
            script.world.notify(Notice("optional_done", human, subject=index))
