"""What the edits do, as the game then reads the files."""

import numpy as np
import pytest

from game import Launch, Match
from game.content.scenario import scenario_from
from game.documents.keywords import OneOf
from game.editing import painting, placing
from game.editing.appraisal import Question, appraise
from game.editing.chart import Chart
from game.editing.courses import simplified
from game.editing.dials import dials_of, sweep_path
from game.editing.form_edits import from_typed, shown_at, with_new_name, with_setting
from game.editing.forms import kind_at
from game.editing.generating import Recipe, blank_map, generate_map, least_side
from game.editing.handles import handles_of, pulled
from game.editing.mirroring import HALF_TURN, MIRRORS, NO_MIRROR, WEST_EAST, mirror_for, twins_of
from game.editing.places import CAP
from game.editing.session import Session
from game.editing.sheets import Home, Sheet
from game.editing.starters import Setting, new_mission, with_new_entry, with_type
from game.editing.trying import scenario_of, skip_to_wave
from game.editing.work import MAP, MISSION, Work
from game.lab.sweep.varying.file_number import FileNumber
from game.mission.state import CANCELLED, MARCHING, WAITING
from game.playtest.check import warnings_of
from game.terrain.grid import PASSAGE
from game.terrain.shaping import build_ground
from tests.support.editor import document, session_on


def blank(mirror=NO_MIRROR, size=(80, 80)):
    session = Session(Work(Sheet(Home(), blank_map(*size))))
    session.mirror = mirror
    return session


def loaded(work):
    return scenario_from(*work.sources())


@pytest.mark.parametrize("mirror", MIRRORS[1:], ids=lambda mirror: mirror.name)
def test_a_mirrored_map_stays_symmetrical_tile_for_tile_and_seats_everyone_alike(mirror):
    session = blank(mirror)
    session.add("Camp", placing.camp(Setting(session.chart, (15, 22)), 1))
    session.add("Wall", placing.walls(Setting(session.chart, (0, 0)), 1, [(28, 16), (28, 26)]))
    session.add("Road", placing.line(session.work, "roads", [(20, 22), (30, 33), (39, 39)], 3))
    session.add("Hill", placing.landform(session.work, "hill", (30, 6), 5))
    session.move(2, 1)
    session.grow(1)
    session.turn(1)
    painting.brush(mask := painting.blank_mask(session.work.frame), (3, 3), (9, 5), 3, session.shifts)
    session.commit("Paint", painting.painted(session.work, mask, "~"))
    scenario = loaded(session.work)
    world = Match.start(scenario).world
    ground, built = world.ground, world.grid.codes[:80, :80] >= PASSAGE
    tiles = ground.surface + 8 * ground.road + 16 * ground.forest + 32 * built
    for turn, flipped in mirror.images:
        assert np.array_equal(np.rot90(tiles[::-1] if flipped else tiles, -turn // 90), tiles)
    first, *others = np.bincount(world.troops.owner)[1:].tolist()
    assert others == [first] * len(mirror.images) and warnings_of(scenario) == []
    session.delete()
    assert "terrain" not in document(session)


def test_a_line_near_its_own_image_becomes_it_and_stays_so_when_it_is_bent():
    session = blank(HALF_TURN)
    session.add("River", placing.line(session.work, "rivers", [(30, -2), (50, 80)], 3))
    for spot in ((39.5, 39.5), (20, 20)):
        ((address, river),) = session.selected
        bend = next(handle for handle in handles_of(river) if handle.does == "add")
        session.commit("Bend", session.work.put(address, pulled(river, bend, spot, session.work.frame, session.shifts)))
    bends = [[20, 20], [39.5, 39.5], [59, 59]]
    assert document(session)["rivers"] == [{"start": [29.5, -1.5], "end": [49.5, 80.5], "width": 3, "waypoints": bends}]


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(least_side(4), least_side(4), 4, "mirror_four")])
def test_a_generated_maps_troops_have_twins_under_its_own_mirror(recipe):
    session = Session(Work(Sheet(Home(), generate_map(recipe))))
    mirror = mirror_for(recipe.symmetry, recipe.seats, session.work.frame)
    owned = [
        at for key in ("spawns", "structures") for at, figure in session.chart.listed(MAP.to(key)) if figure.player
    ]
    assert {len(twins_of(session.chart, address, mirror)) for address in owned} == {recipe.seats - 1}


def test_a_twin_takes_a_changed_key_but_keeps_its_owner():
    session = blank(WEST_EAST)
    session.add("Archer", placing.force(Setting(session.chart, (10, 10)), 1, "archer", 1, False))
    for key, value in (("behavior", "hold"), ("player_id", 3)):
        address = MAP.to("spawns", 0, key)
        session.change("Set", session.work.put(address, value), [address])
    troops = [(each["x"], each["player_id"], each["behavior"]) for each in document(session)["spawns"]]
    assert troops == [(10, 3, "hold"), (69, 2, "hold")]


def test_the_fill_stops_at_other_ground_and_erasing_takes_the_key_out():
    session = blank(size=(20, 16))
    session.add("River", placing.line(session.work, "rivers", [(10, -2), (10, 18)], 1))
    before = session.work
    filled = painting.painted(before, painting.flooded(build_ground(loaded(before)), (2, 2), []), "f")
    assert filled.at(painting.PAINT) == [{"z": z, "x": 0, "tiles": "f" * 9} for z in range(16)]
    assert build_ground(loaded(filled)).forest.sum() == 9 * 16
    assert painting.painted(filled, ~painting.blank_mask(before.frame), " ").map.text == before.map.text


def test_nothing_that_must_be_on_the_map_is_dragged_or_pasted_off_it(mission):
    session = session_on(mission)
    session.selection = MAP.to("spawns", 0), MISSION.to("ai_setups", 0, "waves", 0), MISSION.to("regions", 0)
    clipping = session.copy()
    session.move(-500, 500)
    session.paste(clipping, (59, 0))
    scenario = loaded(session.work)
    assert scenario.map.spawns[0].position == (0, 37)
    assert [region.id for region in scenario.mission.regions] == ["pass", "pass_2"]
    assert blank().paste(clipping, (9, 9)) == 2


def lists_in(work, address):
    for name, key in kind_at(work, address).keys(work.at(address)).items():
        if key.kind.shape == "list":
            yield address.to(name)


def test_a_new_entry_of_any_list_and_of_any_type_loads(mission):
    first = session_on(mission).chart
    waiting, tried = [(first.work, at) for root in (MAP, MISSION) for at in lists_in(first.work, root)], set()
    for before, address in waiting:
        work, entry = with_new_entry(Setting(Chart(before, first.rules, first), (22, 16)), address)
        loaded(work)
        if isinstance(reader := kind_at(work, entry).reader, OneOf) and reader.keyword.what not in tried:
            tried.add(reader.keyword.what)
            for word in reader.models:
                loaded(with_type(Setting(Chart(work, first.rules, first), (22, 16)), entry, word))
        waiting += [(work, inner) for inner in lists_in(work, entry)]
    assert len(waiting) > 40 and {"event action", "event trigger", "stage type"} <= tried


def test_a_new_mission_on_an_empty_map_passes_the_check_with_a_wave_an_ambush_and_another_seat():
    session = blank()
    session.commit(
        "Mission", session.work.with_sheet("mission", Sheet(Home(), new_mission(Setting(session.chart, (0, 0)))))
    )
    session.commit("Seat", with_new_entry(Setting(session.chart, (0, 0)), MISSION.to("ai_setups"))[0])
    session.add("Wave", placing.wave(Setting(session.chart, (70, 70)), 3))
    session.add("Ambush", placing.ambush(Setting(session.chart, (40, 40)), 1, 5))
    scenario = loaded(session.work)
    assert warnings_of(scenario) == [] and set(Match.start(scenario).world.troops.owner) == {1, 2, 3}


def test_a_new_id_is_followed_by_whatever_named_the_old_one(mission):
    chart = session_on(mission).chart
    work = with_setting(Setting(chart, (0, 0)), chart.work, MISSION.to("regions", 0, "id"), "gap")
    assert loaded(work).mission.events[0].trigger.region == "gap"


def test_a_rule_shows_the_games_value_and_only_a_change_is_written(mission):
    chart = session_on(mission).chart
    setting, health = Setting(chart, (0, 0)), MISSION.to("rules", "troops", "archer", "health")
    assert shown_at(chart, health) == chart.rules.troops["archer"].health
    work = with_setting(setting, chart.work, health, 7)
    assert loaded(work).rules.changed == ("troops.archer.health",)
    assert with_setting(setting, work, health, None).mission.text == chart.work.mission.text
    work = with_setting(setting, chart.work, MISSION.to("rules", "tuning", "default_rising", 1, "count"), 9)
    counts = [role.count for role in chart.rules.tuning.default_rising]
    assert [role.count for role in loaded(work).rules.tuning.default_rising] == [counts[0], 9, *counts[2:]]
    assert "hero" in loaded(with_new_name(setting, MISSION.to("rules", "troops"), "hero")).rules.troops


def test_a_typed_number_is_read_as_meant_or_refused(mission):
    keys = kind_at(session_on(mission).work, MISSION.to("ai_setups", 0, "waves", 0)).keys(None)
    typed = [("timing", "1:30"), ("strength", " 1,5 "), ("timing", ""), ("phase", "−2")]
    assert [from_typed(keys[name], text) for name, text in typed] == [90, 1.5, None, -2]
    for name, texts in {"timing": ("-1", "1,500", "nan", "1e999", "soon"), "phase": ("1.5", "1.000")}.items():
        for text in texts:
            with pytest.raises(ValueError, match=r"must be|not a number"):
                from_typed(keys[name], text)


def test_the_cap_that_is_offered_leaves_every_bonus_whole_and_a_route_takes_the_bridge(mission):
    work = session_on(mission).work.put(CAP, 5)
    _, findings = appraise(Question(work.sources(), "hard"))
    assert any("eats the bonus" in problem.cause for problem in findings.problems)
    (route,) = findings.routes
    assert route.arrives and all(abs(z - 24) < 6 for x, z in route.course if 28 < x < 33)
    _, findings = appraise(Question(work.put(CAP, findings.roomy_cap).remove(MAP.to("bridges")).sources(), "hard"))
    assert not findings.roomy_cap and not findings.routes[0].arrives


def test_trying_from_a_wave_calls_off_the_earlier_ones_and_keeps_the_later_ones_distance(mission):
    session = session_on(mission)
    for _ in range(2):
        session.add("Wave", placing.wave(Setting(session.chart, (56, 34)), 2))
    scenario = scenario_of(session.work)
    match = Match.start(scenario, Launch.of(scenario))
    skip_to_wave(match, 2, 1)
    match.run(17)
    first, second, third = match.script.state.waves
    assert (first.status, second.status, third.status) == (CANCELLED, MARCHING, WAITING)
    assert third.due - second.due == 900


def test_every_number_offered_to_measure_is_one_that_a_sweep_can_vary(mission):
    chart = session_on(mission).chart
    for page in (MAP.to("rivers", 0), MISSION.to("rules", "troops", "archer"), MISSION.to("ai_setups", 0, "waves", 0)):
        dials = dials_of(chart, page)
        assert next(iter(dials)).parent == page
        assert all(FileNumber.find(loaded(chart.work), sweep_path(chart, address)).current for address in dials)


def test_a_trail_keeps_only_its_bends():
    assert simplified([(0, 0), (5, 0.4), (10, 0), (10.3, 5), (10, 10)], 1) == [(0, 0), (10, 0), (10, 10)]


def test_neither_a_mirror_nor_a_turn_puts_a_building_off_the_map():
    session = blank(WEST_EAST)
    session.add("Add", [(MAP.to("structures"), {"type": "barracks", "x": 0, "z": 2, "player_id": 1})])
    assert [each["x"] for each in document(session)["structures"]] == [0, 79]
    session.mirror, session.selection = NO_MIRROR, (MAP.to("structures", 0), MAP.to("structures", 1))
    session.turn(1)
    assert min(each["z"] for each in document(session)["structures"]) == 0
    assert len(loaded(session.work).map.structures) == 2
