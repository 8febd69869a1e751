"""The bundled maps and missions are clean, fair and playable as written."""

import json
from collections import Counter
from functools import cache
from itertools import combinations, product
from math import dist

import numpy as np
import pytest
from scipy import ndimage

from game.content.actions import Spawn
from game.content.campaigns import load_campaign
from game.content.conditions import AboutZone
from game.content.fields import HUMAN, tile_of
from game.content.scenario import json_files, load_scenario
from game.difficulty import resolve_difficulty, scaled_force_count
from game.paths import bundled_root
from game.terrain.footprints import footprints_of
from game.terrain.grid import BUILT, GATEPOST, OPEN, PASSAGE, WalkGrid, gait_of, to_units
from game.terrain.ground import PROP_YIELDS
from game.terrain.routes import Router
from game.terrain.shaping import build_ground
from tests.support.rules import BUILDINGS, TROOPS, TUNING

SEATS = {"two_fords": 2, "high_pass": 2, "salt_flats": 3, "barrow_crossing": 4, "ring_of_kings": 8}
CAMPAIGN = load_campaign(bundled_root() / "missions" / "the_long_road.json")
CHAPTERS = [chapter.mission_id for chapter in CAMPAIGN.chapters]
MISSIONS = ["first_muster", "hold_the_ford", "hammer_and_anvil", "the_hollow_legion", *CHAPTERS]
every_map = pytest.mark.parametrize("name", SEATS)
every_mission = pytest.mark.parametrize("name", MISSIONS)
CONVOYS = ["the_white_stair"]
"""Played on the march, with no camp."""
every_settled = pytest.mark.parametrize("name", [name for name in (*SEATS, *MISSIONS) if name not in CONVOYS])
every_scenario = pytest.mark.parametrize("name", [*SEATS, *MISSIONS])


class Battlefield:
    """A scenario with its buildings standing. Each owner is a side of its own."""

    def __init__(self, name):
        self.scenario = load_scenario(name)
        self.map, self.mission = self.scenario.map, self.scenario.mission
        self.ground = build_ground(self.scenario)
        self.grid = WalkGrid(self.ground, np.ones(len(self.ground.prop_kind), bool))
        self.bare_codes = self.codes.copy()
        self.buildings = [thing for thing in self.map.things if thing.type in BUILDINGS]
        self.barracks = [building for building in self.buildings if building.type == "barracks"]
        self.mines = [building for building in self.buildings if building.type == "mine"]
        self.troops = [(one.player_id, one.type, one.position) for one in self.map.things if one.type in TROOPS]
        for owner, setup in self.mission.setups.items() if self.mission else ():
            for group in setup.starting_units:
                self.troops += [(owner, group.type, (group.position.x, group.position.z))] * group.count
        for building in self.buildings:
            self._raise(building)

    def _raise(self, building):
        kind, side = BUILDINGS[building.type], building.player_id
        for area in footprints_of(building, BUILDINGS[building.type], self.map.width, self.map.height):
            self.grid.stamp(area, (GATEPOST if kind.passage else BUILT) + side, area)
            if kind.passage:
                self.grid.stamp(area.passage(kind.passage), PASSAGE + side, area)

    @property
    def codes(self):
        return self.grid.codes[: self.map.height, : self.map.width]

    @property
    def waves(self):
        return [wave for setup in self.mission.ai_setups for wave in setup.waves] if self.mission else []

    def tile(self, position):
        return self.grid.tile_at(*map(to_units, position))

    def camp(self, owner):
        return next(barracks.position for barracks in self.barracks if barracks.player_id == owner)

    def commander(self, owner):
        (position,) = [spot for seat, kind, spot in self.troops if seat == owner and TROOPS[kind].commander]
        return position

    def footholds(self, owner):
        """Where its first troop starts, and where events bring its others."""
        arrivals = [spawn for event in self.scenario.names.events for _, spawn in event.doing(Spawn)]
        first = [spot for seat, _, spot in self.troops if seat == owner][:1]
        return first + [(spawn.at.x, spawn.at.z) for spawn in arrivals if spawn.owner == owner]

    def team(self, owner):
        return self.mission.setups[owner].team_id if self.mission and owner else owner

    def tile_distances(self, position):
        z, x = np.indices(self.codes.shape)
        return np.sqrt((x - position[0]) ** 2 + (z - position[1]) ** 2)

    def node_distances(self, resource, position):
        yields = np.array([PROP_YIELDS.get(kind) == resource for kind in self.ground.prop_kind])
        return np.sort(np.hypot(self.ground.prop_x - position[0], self.ground.prop_z - position[1])[yields])


battlefield = cache(Battlefield)


def test_every_bundled_file_is_checked_here_and_states_its_format():
    files = json_files(bundled_root() / "maps") + json_files(bundled_root() / "missions")
    used = [source.path for name in [*SEATS, *MISSIONS] for source in battlefield(name).scenario.sources]
    assert sorted(file.stem for file in files) == sorted([CAMPAIGN.id, *(path.stem for path in used)])
    assert len({file.stem for file in files}) == len(files)
    assert {json.loads(file.read_bytes())["muster_format"] for file in files} == {1}


@every_scenario
def test_loads_without_warnings(name):
    field = battlefield(name)
    assert (field.scenario.id, field.scenario.warnings) == (name, ())
    assert field.map.skirmish_hidden == (name in MISSIONS)
    assert bool(field.mission and field.mission.convoy) == (name in CONVOYS)


@every_scenario
def test_nothing_starts_on_blocked_ground(name):
    field = battlefield(name)
    spots = [spot for _, _, spot in field.troops] + [(zone.x, zone.z) for zone in field.map.undead_zones]
    spots += [spot for owner in field.scenario.seats for spot in field.footholds(owner)]
    spots += [(entry.x, entry.z) for wave in field.waves for entry in wave.entries]
    assert [spot for spot in spots if field.grid.flat[field.tile(spot)] != OPEN] == []
    for building in field.buildings:
        if not building.is_wall_run:
            (area,) = footprints_of(building, BUILDINGS[building.type], field.map.width, field.map.height)
            assert (field.bare_codes[area.window] == OPEN).all(), building


@every_scenario
def test_no_enemies_start_in_sight_of_each_other(name):
    field = battlefield(name)
    for (owner, kind, spot), (other, other_kind, other_spot) in combinations(set(field.troops), 2):
        if field.team(owner) != field.team(other):
            assert dist(spot, other_spot) > max(TROOPS[kind].sight, TROOPS[other_kind].sight), (spot, other_spot)


@every_scenario
def test_heavy_troops_reach_every_barracks_zone_entry_and_target(name):
    field = battlefield(name)
    places = [*field.barracks, *field.map.undead_zones, *(entry for wave in field.waves for entry in wave.entries)]
    places += [stage.target for stage in field.mission.stages if stage.target] if field.mission else []
    atlas = Router(field.grid).atlas
    for owner in field.scenario.seats:
        assert field.footholds(owner)
        for start, place in product(field.footholds(owner), places):
            # A stage may send light troops to hide in a wood.
            heavy = not field.ground.forest[tile_of(place.z), tile_of(place.x)]
            goal = to_units(place.x), to_units(place.z)
            assert atlas.can_reach(gait_of(owner, heavy), field.tile(start), *goal, within=3), (owner, start, place)


@every_settled
def test_camps_are_joined_by_ground_five_tiles_wide(name):
    field = battlefield(name)
    pieces, _ = ndimage.label(ndimage.minimum_filter(field.ground.walkable & ~field.ground.forest, 5, mode="constant"))
    (piece,) = {pieces[tile_of(barracks.z), tile_of(barracks.x)] for barracks in field.barracks}
    assert piece > 0


@pytest.mark.parametrize("name", ["hammer_and_anvil", "the_gates_of_rome"])
def test_city_walls_have_no_gap(name):
    field = battlefield(name)
    defender = next(building.player_id for building in field.buildings if building.type == "wall_gate")
    inside, outside = field.commander(defender), field.commander(HUMAN)
    router = Router(field.grid)
    assault = router.find(gait_of(HUMAN, heavy=False), field.tile(outside), *map(to_units, inside), may_breach=True)
    assert field.grid.flat[assault.obstacle] in (PASSAGE + defender, GATEPOST + defender)
    assert router.atlas.can_reach(gait_of(defender, True), field.tile(inside), *map(to_units, outside), 1, False)


@every_settled
def test_players_have_resources_and_room_for_a_farm(name):
    field = battlefield(name)
    farm_sites = ndimage.minimum_filter(field.codes == OPEN, BUILDINGS["farm"].size, mode="constant")
    for owner in [HUMAN] if field.mission else field.scenario.seats:
        camp = field.camp(owner)
        at_hand = field.tile_distances(camp) <= 16
        assert (farm_sites & at_hand).any()
        assert (field.ground.forest & at_hand).any()
        for resource in ("wood", "stone", "iron"):
            assert field.node_distances(resource, camp)[2] <= 16, resource
        assert sum(seat == owner and kind == "builder" for seat, kind, _ in field.troops) >= 2


@every_scenario
def test_the_cap_leaves_room_for_brutal(name):
    field = battlefield(name)
    brutal = resolve_difficulty("brutal")
    for owner in field.scenario.seats:
        standing = sum(seat == owner for seat, _, _ in field.troops)
        setup = field.mission.setups[owner] if field.mission and owner != HUMAN else None
        waves = [
            sum(scaled_force_count(role.count, setup.wave_multiplier(index) * brutal.waves) for role in wave.roles)
            for index, wave in enumerate(setup.waves if setup else ())
        ]
        spawns = [spawn for event in field.scenario.names.events for _, spawn in event.doing(Spawn)]
        brought = sum(role.count for spawn in spawns if setup and spawn.owner == owner for role in spawn.roles)
        assert (standing + brought) * brutal.troops + max(waves, default=0) <= field.map.max_troops_per_player


@every_map
def test_seats_start_with_the_same_forces(name):
    field = battlefield(name)
    assert field.scenario.seats == tuple(range(1, SEATS[name] + 1))
    assert not any(thing.team_id for thing in field.map.things)
    forces = set()
    for owner in field.scenario.seats:
        troops = [TROOPS[kind] for seat, kind, _ in field.troops if seat == owner]
        forces.add(tuple((troop.health, troop.damage, troop.speed, troop.range, troop.aura) for troop in troops))
        assert sorted(one.type for one in field.buildings if one.player_id == owner) == ["barracks", "marketplace"]
    assert [len(force) for force in forces] == [{"two_fords": 9, "high_pass": 9}.get(name, 11)]


@every_map
def test_everything_is_equally_far_from_each_seat(name):
    field = battlefield(name)

    def distances(camp):
        places = [*field.barracks, *field.mines, *field.map.undead_zones]
        nodes = [field.node_distances(resource, camp) for resource in ("wood", "stone", "iron")]
        return np.concatenate([sorted(dist(camp, (place.x, place.z)) for place in places), *nodes])

    # A third of a turn does not carry tiles onto tiles.
    rounding = 1.5 if SEATS[name] == 3 else 1e-9
    first, *others = (distances(field.camp(owner)) for owner in field.scenario.seats)
    for other in others:
        assert other == pytest.approx(first, abs=rounding)


@pytest.mark.parametrize("name", [name for name, seats in SEATS.items() if seats != 3])
def test_the_ground_is_the_same_from_each_seat(name):
    field = battlefield(name)
    layers = np.minimum(field.codes, BUILT).ravel().tolist(), field.ground.surface.ravel().tolist()
    first, *others = (
        Counter(zip(field.tile_distances(field.camp(owner)).ravel().tolist(), *layers, strict=True))
        for owner in field.scenario.seats
    )
    assert all(other == first for other in others)


@every_map
def test_each_seat_has_a_mine_near_home_and_more_lie_between(name):
    field = battlefield(name)
    atlas = Router(field.grid).atlas
    assert len(field.mines) >= 2 * SEATS[name]
    assert not any(mine.player_id for mine in field.mines)
    for owner in field.scenario.seats:
        gait, start = gait_of(owner, heavy=True), field.tile(field.commander(owner))
        assert sum(dist(field.camp(owner), mine.position) <= 26 for mine in field.mines) == 1
        for mine in field.mines:
            assert atlas.can_reach(gait, start, *map(to_units, mine.position), within=3, breaching=False), mine


def test_two_fords_is_crossed_only_by_wading_and_either_ford_will_do():
    field = battlefield("two_fords")
    camps = [tuple(map(tile_of, field.camp(owner)))[::-1] for owner in field.scenario.seats]
    for closed, joined in (([1], True), ([2], True), ([1, 2], False)):
        pieces, _ = ndimage.label(field.ground.walkable & ~np.isin(field.ground.ford_numbers, closed))
        assert (pieces[camps[0]] == pieces[camps[1]]) == joined


@every_mission
def test_a_mission_has_two_teams(name):
    field = battlefield(name)
    teams = {setup.team_id for setup in field.mission.setups.values()}
    assert len(teams) == 2
    assert 0 not in teams


@every_mission
def test_objectives_can_be_met(name):
    field = battlefield(name)
    mission = field.mission
    hostile = [setup for setup in mission.ai_setups if setup.team_id != field.team(HUMAN)]
    phases = {wave.phase for setup in hostile for wave in setup.waves}
    for goal in (*mission.wins, *mission.optional_objectives, *mission.stages):
        if goal.type == "survive_waves":
            assert goal.wave_count <= len(phases)
        if goal.type == "capture_structures":
            assert goal.min_count <= sum(field.team(one.player_id) != field.team(HUMAN) for one in field.barracks)
        if isinstance(goal, AboutZone):
            assert field.map.zone_index(goal.zone_id) is not None
        for resource in ("stone", "iron") if goal.type == "accumulate_resources" else ():
            loads = len(field.node_distances(resource, (0, 0))) * getattr(TUNING.loads_in_node, resource)
            assert (getattr(goal.resources, resource) or 0) <= loads * getattr(TUNING.load, resource)
    if any(win.type == "survive_waves" for win in mission.wins):
        assert any(setup.posture == "field" for setup in hostile)


def test_the_campaign_rises_in_challenge_and_never_repeats_its_goal():
    challenges = [chapter.difficulty_modifier for chapter in CAMPAIGN.chapters]
    assert CAMPAIGN.warnings == ()
    assert challenges == sorted(set(challenges))
    assert all(chapter.position and chapter.intro_text and chapter.outro_text for chapter in CAMPAIGN.chapters)
    assert len({battlefield(name).mission.wins[0].type for name in CHAPTERS}) == 6


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_campaign_mission_ends_whatever_the_player_does(name):
    assert any(loss.type == "time_limit" for loss in battlefield(name).mission.losses)
