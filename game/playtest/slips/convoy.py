"""Passes about a convoy that will not run as its author means. They need no match set up."""

from collections import Counter

from game.content import conditions as kinds
from game.content.fields import tile_of
from game.content.missions import MissionFile
from game.content.phases import convoy_arrivals, schedule
from game.content.scenario import Scenario
from game.documents.errors import nearest_spelling, quoted
from game.phrases import clock, counted
from game.playtest.slips.meaning import Findings

MOST_LISTED = 10


def unknown_checkpoints(scenario: Scenario, mission: MissionFile) -> Findings:
    known = [stop.id for stop in mission.convoy.route if stop.id] if mission.convoy else []
    lost = [due for due in schedule(mission) if due.wave.convoy_checkpoint and due.checkpoint is None]
    for due in lost[:MOST_LISTED]:
        nearest = nearest_spelling(name := due.wave.convoy_checkpoint, known)
        advice = f"Did you mean {quoted(nearest)}?" if nearest else "Give a point of the convoy's route that id."
        cause = f"unknown checkpoint {quoted(name)}, so this wave's timing counts from the start. {advice}"
        yield f"{due.path}.convoy_checkpoint", cause
    for name, count in Counter(name.lower() for name in known).most_common(MOST_LISTED):
        if count > 1:
            yield "convoy.route", f"{count} points have the id {quoted(name)}, and it means the first. Rename the rest."


def too_few_wagons(scenario: Scenario, mission: MissionFile) -> Findings:
    wagons = len(mission.convoy.wagons) if mission.convoy else 0
    for key in ("victory_conditions", "defeat_conditions", "optional_objectives", "stages"):
        for index, goal in enumerate(getattr(mission, key)):
            if isinstance(goal, kinds.EscortConvoy | kinds.LoseConvoy) and goal.count > wagons:
                holds = wagons and isinstance(goal, kinds.LoseConvoy)
                has = f"the convoy has {wagons}. Lower min_count" if wagons else "the mission has no convoy. Add one"
                outcome = "holds from the start" if holds else "is never met"
                yield f"{key}[{index}]", f"{goal.type} {outcome}: it counts {counted(goal.count, 'wagon')}, and {has}."


def odd_route(scenario: Scenario, mission: MissionFile) -> Findings:
    if (convoy := mission.convoy) is None:
        return
    for index, stop in enumerate(convoy.route):
        if not (0 <= tile_of(stop.x) < scenario.map.width and 0 <= tile_of(stop.z) < scenario.map.height):
            yield f"convoy.route[{index}]", "is off the map, so the nearest place on its edge is used."
            break
    if convoy.head_start >= convoy.distances[-1]:
        yield (
            "convoy.route",
            f"is {convoy.distances[-1]:.0f} tiles long, and the wagons stand over {convoy.head_start:.0f}, "
            "so the first is delivered at once. Lengthen it, or lower wagon_spacing.",
        )
    limit = min((loss.duration for loss in mission.losses if isinstance(loss, kinds.TimeLimit)), default=None)
    if limit is not None and (soonest := convoy_arrivals(mission)[-1]) > limit:
        yield (
            "convoy.speed",
            f"the first wagon needs {clock(soonest)} at the least, and time_limit ends the mission at {clock(limit)}.",
        )
