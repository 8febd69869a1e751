"""What the script tells one seat: what a player reads in the objectives, the wave list and the markers."""

from functools import cached_property
from typing import NamedTuple

from game.content.conditions import AboutZone, Condition, EventFired, TimeLimit
from game.mission.briefing import marker, stragglers
from game.mission.conditions import progress
from game.mission.state import PURIFIED, Script
from game.mission.verdict import win_conditions
from game.mission.waves import recruiting_limit
from game.sim.fog import has_explored
from game.sim.state import NOBODY
from game.sim.units import ticks

Spot = tuple[int, int]


class Assault(NamedTuple):
    due: int | None
    entry: Spot


class Haunt(NamedTuple):
    """An undead zone that is not known to be purified."""

    shrine: int
    cleared: bool
    needed: bool
    """For one of the seat's goals."""
    rewards: bool


class Intel:
    """Good for one tick. A mission's goals and waves are told to the player's seat alone."""

    def __init__(self, script: Script, slot: int) -> None:
        self._script, self._slot, mission = script, slot, script.scenario.mission
        self.in_a_mission = mission is not None
        self.is_the_player = slot == script.human
        owners = script.world.state.owners
        self.helps_the_player = (
            self.in_a_mission and not self.is_the_player and owners[slot].side == owners[script.human or 0].side
        )
        self.camps = script.state.camps
        """Where each seat began, by slot."""
        self.posture = script.state.postures.get(slot)
        """If an event has set one."""
        self._mission = mission if self.is_the_player else None
        self.needs_every_goal = bool(self._mission and self._mission.victory_mode == "all")

    @cached_property
    def goals(self) -> list[Condition]:
        """The victory conditions that it has yet to meet."""
        if self.in_a_mission and not self.is_the_player:
            return []
        return [goal for goal in win_conditions(self._script) if not progress(goal, self._script, self._slot).done]

    def marker(self, goal: Condition) -> Spot | None:
        return marker(self._script, self._slot, goal)

    @property
    def stage_markers(self) -> list[Spot]:
        """Of the unfinished stages, in order."""
        return [spot for spot in map(self.marker, self._stages_ahead) if spot]

    @property
    def post(self) -> Spot | None:
        """The place that the stage on show marks, if all that it asks is to be there until something happens."""
        stage = self._stages_ahead[0] if self._stages_ahead else None
        return self.marker(stage) if isinstance(stage, EventFired) else None

    @cached_property
    def _stages_ahead(self) -> list[Condition]:
        stages, done = self._mission.stages if self._mission else (), self._script.state.stages_done
        return [stage for index, stage in enumerate(stages) if stage.judged and index not in done]

    @property
    def deadlines(self) -> list[int]:
        losses = self._mission.losses if self._mission else ()
        return [ticks(loss.duration) for loss in losses if isinstance(loss, TimeLimit)]

    @property
    def assaults(self) -> list[Assault]:
        """The hostile waves that march or are still to come."""
        waves = self._script.state.waves if self.is_the_player else ()
        return [Assault(wave.due, wave.entries[0]) for wave in waves if wave.phase != NOBODY and not wave.over]

    @property
    def wagons(self) -> list[int]:
        """The troop ids of those on the road, the foremost first."""
        convoy = self._script.state.convoy
        return [convoy.wagons[number] for number in convoy.on_the_road] if convoy and self.is_the_player else []

    @property
    def haunts(self) -> list[Haunt]:
        battlefield, state, buildings = (
            self._script.scenario.map,
            self._script.world.state,
            self._script.world.buildings,
        )
        named = {battlefield.zone_index(goal.zone_id) for goal in self.goals if isinstance(goal, AboutZone)}
        ambient = bool(self._mission and self._mission.include_ambient_undead)
        all_needed = ambient and any(goal.type == "destroy_all_enemies" for goal in self.goals)
        found = []
        for index, (written, zone) in enumerate(zip(battlefield.undead_zones, self._script.state.zones, strict=True)):
            needed, side = all_needed or index in named, state.owners[self._slot].side
            told = needed or bool(has_explored(state, side, buildings.x[zone.shrine], buildings.z[zone.shrine]))
            if not (told and zone.status == PURIFIED):
                found.append(Haunt(zone.shrine, told and zone.ended, needed, any(written.clear_reward.amounts)))
        return found

    @property
    def stragglers(self) -> list[Spot]:
        """The last few enemies, which are marked through the fog."""
        troops, rows = self._script.world.troops, stragglers(self._script, self._slot)
        return list(zip(troops.x[rows].tolist(), troops.z[rows].tolist(), strict=True))

    @property
    def recruiting_limit(self) -> int:
        return recruiting_limit(self._script, self._slot)
