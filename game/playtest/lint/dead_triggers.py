"""Why an event's triggers can never hold, in the match as it is written."""

import numpy as np

from game.content import actions, triggers
from game.content.triggers import Trigger, whose
from game.difficulty import PRESETS
from game.documents.errors import quoted
from game.mission.events.actions import spawn_place
from game.mission.events.triggers import slot_of, troops_of
from game.mission.state import Script
from game.playtest.lint.reach import REMEDY, Spot, footholds
from game.playtest.lint.subject import PLAYER
from game.terrain.areas import Area
from game.terrain.grid import HALF, SHIFT, gait_of

UNKNOWN = "?"
"""Given for a trigger of an unknown type, which has a warning of its own."""


class Obstacles:
    def __init__(self, script: Script) -> None:
        self._script, self._events = script, script.scenario.names.events
        self._gains = {each.to for event in self._events for _, each in event.doing(actions.Transfer)}
        self._reached: dict[tuple[int, str], bool] = {}
        self._spots: dict[int, list[Spot]] = {}

    def of_way(self, way: tuple[Trigger, ...]) -> str:
        return next(filter(None, map(self._of_trigger, way)), "") or _contradiction(way)

    def _of_trigger(self, trigger: Trigger) -> str:
        script, world = self._script, self._script.world
        if type(trigger) is Trigger:
            return UNKNOWN
        if isinstance(trigger, triggers.RegionEntered):
            key = trigger.owner, trigger.region.lower()
            if key not in self._reached:
                self._reached[key] = trigger.owner in self._gains or self._can_reach(*key)
            if not self._reached[key]:
                return f"the region {quoted(trigger.region)} cannot be reached by {whose(trigger.owner)}. {REMEDY}"
            if trigger.count > (most := self._most_troops(trigger.owner)):
                return f"{whose(trigger.owner)} can never have more than {most} troops. Lower its count."
        if isinstance(trigger, triggers.Happening):
            owners = {owner.id for owner in world.state.owners}
            if unknown := {trigger.owner_id, trigger.by_owner_id} - owners - {None}:
                return f"there is no owner {unknown.pop()}."
        if isinstance(trigger, triggers.CommanderDefeated) and not self._has_commander(trigger):
            return "no such commander is on the field or still to come."
        if isinstance(trigger, triggers.StructureCaptured) and trigger.structure_type:
            kind = world.rules.buildings[trigger.structure_type]
            if not (
                kind.capturable or kind.shrine or world.buildings.lasting[world.buildings.kind == kind.index].any()
            ):
                return f"a {trigger.structure_type} cannot be captured. Use structure_destroyed."
        if isinstance(trigger, triggers.Happening) and trigger.structure_type:
            kind = world.rules.buildings[trigger.structure_type]
            if not (kind.buildable or (world.buildings.kind == kind.index).any()):
                return f"there is no {trigger.structure_type}, and none can be built."
        if isinstance(trigger, triggers.WaveBroken) and not script.state.waves:
            return "the mission has no waves."
        if isinstance(trigger, triggers.StageDone) and script.scenario.mission:
            stage = script.scenario.mission.stages[script.scenario.names.stage(trigger.stage) or 0]
            return "" if stage.judged else f"its stage, of type {quoted(stage.type)}, is never ticked off."
        return ""

    def _most_troops(self, owner: int) -> float:
        script, world, slot = self._script, self._script.world, slot_of(self._script, owner)
        troops = world.troops.kind[world.troops.owner == slot]
        if owner in self._gains or world.stats.builds[troops].any() or world.stats.recruits[world.buildings.kind].any():
            return np.inf
        coming = sum(row.asked for row in script.state.ledger if row.owner == owner and row.arrived is None)
        return (len(troops) + coming) * (1 if slot == PLAYER else int(max(each.troops for each in PRESETS)))

    def _has_commander(self, trigger: triggers.CommanderDefeated) -> bool:
        world, owners = self._script.world, self._script.world.state.owners
        kinds, troops = world.rules.troop_types, world.troops
        rows = world.stats.commander[troops.kind]
        found = {
            (owners[slot].id, kinds[kind].id) for slot, kind in zip(troops.owner[rows], troops.kind[rows], strict=True)
        }
        found |= {
            (row.owner, role.type)
            for row in self._script.state.ledger
            for role in row.roles
            if world.rules.is_commander(role.type)
        }
        return any(
            trigger.owner_id in (None, owner, *self._gains) and trigger.unit_type in (None, kind)
            for owner, kind in found
        )

    def _starts(self, owner: int) -> list[Spot]:
        """Every place where the owner's troops start or arrive."""
        if owner not in self._spots:
            script, slot = self._script, slot_of(self._script, owner)
            arrivals = [entry for wave in script.state.waves if wave.slot == slot for entry in wave.entries]
            spawns = (each for event in self._events for _, each in event.doing(actions.Spawn) if each.owner == owner)
            arrivals += [spawn_place(script, each) for each in spawns]
            landed = [next(script.world.placer().fill(*spot, False)) for spot in set(arrivals)]
            self._spots[owner] = footholds(script, slot) + landed
        return self._spots[owner]

    def can_approach(self, owner: int, x: int, z: int, within: int) -> bool:
        world, slot = self._script.world, slot_of(self._script, owner)
        if slot not in self._script.state.camps or owner in self._gains or not self._starts(owner):
            return True
        gait = gait_of(world.state.owners[slot].side, heavy=False)
        starts = (world.grid.tile_at(*start) for start in self._starts(owner))
        return any(world.router.atlas.can_reach(gait, start, x, z, within) for start in starts)

    def _can_reach(self, owner: int, region: str) -> bool:
        """Whether some tile of it is on the same ground as any place where the owner starts or arrives."""
        script, world, slot = self._script, self._script.world, slot_of(self._script, owner)
        if slot not in script.state.camps or len(troops_of(script, owner, region)):
            return True
        area = Area.of(script.scenario.names.region(region))
        network = world.router.atlas.network(gait_of(world.state.owners[slot].side, heavy=False), breaching=True)
        window = world.grid.around(
            world.grid.tile_at(area.x, area.z), (max(area.half_width, area.half_depth) >> SHIFT) + 1
        )
        z, x = (axis * 2 * HALF + HALF for axis in np.ogrid[window.window])
        pieces = network.pieces_in(window.window)[area.holds(x, z, HALF)]
        return any((pieces == network.piece_at(world.grid.tile_at(*start))).any() for start in self._starts(owner))


def _contradiction(way: tuple[Trigger, ...]) -> str:
    for entered in (each for each in way if isinstance(each, triggers.RegionEntered)):
        for other in (each for each in way if isinstance(each, triggers.RegionEmpty | triggers.TroopsBelow)):
            same_place = getattr(other, "region", entered.region).lower() == entered.region.lower()
            if same_place and other.owner == entered.owner and other.count <= entered.count:
                return f"it needs both that {entered.words()} and that {other.words()}."
    return ""
