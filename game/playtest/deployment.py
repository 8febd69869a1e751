"""One launch, set up but not played: where everyone stands, and what would become of the forces still to come."""

from dataclasses import dataclass, replace
from functools import cached_property

from game.content.actions import Spawn
from game.content.landforms import Spot
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.documents.errors import refusal
from game.forces.arrivals import line_up, zone_circle
from game.forces.deploy import deploy
from game.forces.ledger import Force
from game.forces.new_world import new_world
from game.forces.plan import plan_forces
from game.forces.shrines import graves, undead_slot
from game.forces.wave_room import limit_beside
from game.mission.director import start_script
from game.mission.events.actions import spawn_models
from game.mission.waves import wave_models
from game.playtest.landmarks import Landmark, landmarks_of
from game.sim.enlisting import Newcomer
from game.sim.view import View
from game.terrain.grid import to_tiles
from game.terrain.ground import Ground


@dataclass(frozen=True)
class Placed:
    """A troop at the start of the match, in tile coordinates."""

    owner: int
    type: str
    x: float
    z: float
    extra: bool = False
    commander: bool = False


class Deployment:
    """Raises `ContentError` if the launch cannot be played, unless it is to be set up `regardless`."""

    def __init__(self, scenario: Scenario, launch: Launch, ground: Ground, *, regardless: bool = False) -> None:
        self.scenario, self.launch = scenario, launch
        self.plan = plan_forces(scenario, launch)
        if self.plan.unplayable and not regardless:
            raise refusal(scenario.sources[0].path, self.plan.unplayable)
        self.world = new_world(self.plan, ground)
        self.moved = deploy(self.world, self.plan)
        self.script = start_script(self.world, self.plan)
        self.view = View(self.world, None)

    @cached_property
    def troops(self) -> list[Placed]:
        """Everyone on the field, commanders and extras included."""
        owners, troops = self.world.state.owners, self.world.troops
        columns = (troops.owner, troops.kind, troops.x, troops.z, troops.extra)
        return [
            Placed(
                owners[slot].id,
                self.world.rules.troop_types[kind].id,
                to_tiles(x),
                to_tiles(z),
                bool(extra),
                self.world.rules.troop_types[kind].commander,
            )
            for slot, kind, x, z, extra in zip(*(column.tolist() for column in columns), strict=True)
        ]

    @cached_property
    def landmarks(self) -> tuple[Landmark, ...]:
        return landmarks_of(self.world, self.plan, for_author=True)

    @cached_property
    def withdrawn(self) -> list[Placed]:
        """The troops that Easy takes away, where the file puts them."""
        things = [self.scenario.map.things[index] for index in sorted(self.plan.withdrawn)]
        gone = [Placed(thing.player_id, thing.type, *thing.position) for thing in things]
        for force in self.plan.forces:
            if force.source == "group" and self.scenario.mission:
                group = self.scenario.mission.setups[force.owner].starting_units[force.index]
                camp_x, camp_z = map(to_tiles, self.script.state.camps[force.owner])
                x, z = (group.position.x, group.position.z) if group.position else (camp_x, camp_z)
                gone += [Placed(force.owner, group.type, x, z)] * (force.authored - force.asked)
        return gone

    @property
    def rehearsed(self) -> list[Force]:
        """The ledger, with each force to come as short as it would be if it came alone onto the starting field."""
        return self._rehearsal[0]

    @property
    def wave_extras(self) -> dict[tuple[int, int], list[Spot]]:
        """Where each wave's extras would then stand, by its owner and its place in his list."""
        return self._rehearsal[1]

    @cached_property
    def _rehearsal(self) -> tuple[list[Force], dict[tuple[int, int], list[Spot]]]:
        """Only the first firing of an event is rehearsed."""
        script, zones = self.script, self.scenario.map.undead_zones
        forces = [replace(force) for force in self.plan.forces]
        sleeping = [zone for zone in zones if "mission_start" not in zone.awaken_on]
        extras: dict[tuple[int, int], list[Spot]] = {}
        for wave in script.state.waves:
            if (force := forces[wave.force]).asked > force.authored:
                placed = line_up(self.world, force, wave_models(script, wave), sleeping)
                self._allow_for_recruits(force, wave.slot)
                arriving = placed[: force.asked - force.short_of_cap - force.short_of_ground]
                extras[force.owner, force.index] = [(to_tiles(one.x), to_tiles(one.z)) for one in arriving if one.extra]
        for at, force in enumerate(forces):
            if force.source == "event" and not force.firing and force.asked > force.authored:
                spawn = dict(self.scenario.names.events[force.index].doing(Spawn))[force.action]
                line_up(self.world, force, models := spawn_models(script, spawn, at), sleeping)
                self._allow_for_recruits(force, models[0].slot)
        for zone, state in zip(zones, script.state.zones, strict=True):
            centre, slot = zone_circle(zone), undead_slot(self.world, zone)
            others = [other for other in sleeping if other is not zone]
            rises_from = graves(self.world, zone, state.shrine)
            shortfalls: dict[tuple[tuple[str, int, int], ...], int] = {}
            for force in (forces[at] for at in state.forces if forces[at].asked > forces[at].authored):
                # A zone may have a thousand risings, most of them alike.
                if (mix := tuple((role.type, role.authored, role.asked) for role in force.roles)) not in shortfalls:
                    models = [Newcomer(role.type, slot, centre.x, centre.z) for role in force.roles]
                    line_up(self.world, force, models, others, rises_from)
                    shortfalls[mix] = force.short_of_ground
                force.short_of_ground = shortfalls[mix]
        return forces, extras

    def _allow_for_recruits(self, wave: Force, slot: int) -> None:
        """A computer leaves room for any wave that can fit, so this matters only for one larger than the cap."""
        cap = self.world.state.cap
        if len(self.world.owned(slot, self.world.stats.camp)):
            room = max(
                cap - limit_beside(self.world.tuning, wave, cap, self.world.troop_count(slot)) - wave.authored, 0
            )
            wave.short_of_cap = max(wave.short_of_cap, wave.asked - wave.authored - wave.short_of_ground - room)
