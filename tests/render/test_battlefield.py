import numpy as np
import pygame
import pytest

from game.match import Match
from game.render.battlefield import Ghost, Highlights
from game.render.camera import ZOOMS
from game.render.layers.callouts import WORDS
from game.render.layers.frame import Frame
from game.render.layers.orders import MARKS
from game.render.minimap import Minimap
from game.sim.economy.siting import site_at
from game.sim.economy.structures import demolish
from game.sim.events import Blows, Cause, Events
from game.sim.fog import update_fog
from game.sim.orders import Order
from game.terrain.grid import TILE, to_units
from tests.render.scene import Scene
from tests.support.files import spawn
from tests.support.rules import BUILDINGS


@pytest.mark.parametrize(
    ("column", "value"),
    [("morale", 100), ("running", 1), ("rank", 2), ("wading", 1), ("hidden", 1), ("refill", 9), ("steady", 1),
     ("vantage", 99), ("momentum", -99), ("facing", 64)],
)  # fmt: skip
def test_each_state_of_a_selected_squad_has_a_sign(tmp_path, column, value):
    scene = Scene(tmp_path, [spawn("spearman", 30, 20, 1)])
    selected = Highlights(scene.world.troops.id.tolist())
    scene.show(30, 20, highlights=selected)
    plain = scene.pixels()
    getattr(scene.world.troops, column)[scene.row_at(30)] = value
    scene.show(30, 20, highlights=selected)
    assert (scene.pixels() != plain).any()


def test_a_long_charge_raises_few_words(tmp_path):
    scene, count = Scene(tmp_path, [spawn("spearman", 30, 20, 1)]), 200
    column = np.zeros(count, int)
    blows = Blows(
        *[column] * 7, column + 1, to_units(30) + np.arange(count), column + to_units(20), column, column + Cause.CHARGE
    )
    scene.show(30, 20)
    plain = scene.pixels()
    for _ in range(20):
        scene.view.note(Events([blows]), scene.side)
    assert [(WORDS[callout.word], callout.bad) for callout in scene.view.callouts.recent] == [("Charge!", True)]
    scene.view.callouts.draw(frame := Frame(scene.match.view(None), scene.camera))
    frame.signs.draw(scene.surface)
    assert (scene.pixels() != plain).any()


def test_drawing_never_changes_the_digest(tmp_path):
    ours = [spawn(kind, 30, 16 + 2 * at, 1) for at, kind in enumerate(["archer", "swordsman", "catapult", "healer"])]
    theirs = [spawn(kind, 37, 16 + 2 * at, 2) for at, kind in enumerate(["spearman", "ballista", "civilian"])]
    theirs += [spawn("defense_tower", 42, 20, 2), spawn("wall_gate", 30, 27, 1), spawn("farm", 18, 20, 1)]
    scene = Scene(tmp_path, ours + theirs, undead_zones=[{"x": 32, "z": 12, "radius": 6}])
    unseen, minimap = Match.start(scene.match.scenario), Minimap(scene.view)
    assert list(scene.view.warm_up(scene.camera))[-1] == 1
    ghost = Ghost(BUILDINGS["defense_tower"], 1, site_at(BUILDINGS["defense_tower"], 9000, 5000), False)
    highlights = Highlights(set(scene.world.troops.id.tolist()), (0,), ghosts=(ghost,), objectives=((9000, 4000),))
    for match in (scene.match, unseen):
        for x, queued in ((38, False), (50, True)):
            match.submit(Order("attack_move", 1, tuple(match.world.troops.id.tolist()), x * TILE, 5000, queued=queued))
    for tick in range(200):
        scene.view.note(scene.match.step())
        unseen.step()
        if tick % 3 == 0:
            viewer = scene.side if tick % 2 else None
            scene.camera.set_zoom(ZOOMS[tick // 19])
            scene.view.mark(list(MARKS)[tick % len(MARKS)], 9000, 5000)
            scene.view.draw(scene.surface, scene.camera, 0.5, viewer, highlights)
            minimap.draw(scene.surface, pygame.Rect(0, 0, 90, 90), scene.camera, viewer, [(9000, 4000)], [(5000, 5000)])
            for pick in (scene.view.troop_at, scene.view.building_at, scene.view.source_at):
                pick((200, 150))
    assert sum(owner.troops_lost for owner in scene.world.state.owners) > 0
    assert scene.match.digest() == unseen.digest()


def test_fog_hides_an_enemy_from_the_eye_and_the_pointer(tmp_path):
    scene = Scene(tmp_path, [spawn("swordsman", 50, 20, 2)])
    row = scene.row_at(50)
    pointer = scene.show(50, 20)
    assert scene.view.troop_at(pointer) == scene.world.troops.id[row]
    assert scene.view.troops_in(pygame.Rect(pointer, (0, 0)).inflate(-40, -40)) == [scene.world.troops.id[row]]
    scene.show(50, 20, scene.side)
    with_enemy = scene.pixels()
    assert scene.view.troop_at(pointer) is None
    assert scene.view.troops_in(scene.surface.get_rect()) == []
    scene.world.troops.keep(np.arange(len(scene.world.troops)) != row)
    scene.show(50, 20, scene.side)
    assert np.array_equal(scene.pixels(), with_enemy)


def test_ground_and_buildings_are_remembered(tmp_path):
    scene = Scene(tmp_path, [spawn("archer", 20, 6, 1), spawn("home", 50, 20, 2)])
    home = int(np.flatnonzero(abs(scene.world.buildings.x - to_units(50)) < TILE)[0])
    scout, brightness, found = scene.row_at(20), [], []
    for x in (20, 48, 20):
        scene.world.troops.x[scout], scene.world.troops.z[scout] = to_units(x), to_units(15)
        update_fog(scene.world)
        pointer = scene.show(50, 20, scene.side)
        brightness.append(scene.pixels()[pointer[0] + 60, pointer[1]].sum())
        found.append(scene.view.building_at(pointer))
    assert brightness[0] < brightness[2] < brightness[1]
    assert found == [None, home, home]
    demolish(scene.world, home)
    assert scene.view.building_at(scene.show(50, 20, scene.side)) == home
    assert scene.view.building_at(scene.show(50, 20)) is None


def test_a_squad_glides_between_ticks_but_not_across_a_seek(tmp_path):
    scene = Scene(tmp_path, [spawn("archer", 40, 20, 1)])
    row = scene.row_at(40)
    troop = scene.world.troops.id[row]
    scene.world.troops.x[row] += 2 * TILE
    scene.view.note(scene.match.step())
    for blend, tile in ((0, 40), (0.5, 41), (1, 42)):
        found = [x for x in (40, 41, 42) if scene.view.troop_at(scene.show(x, 20, blend=blend)) == troop]
        assert found == [tile]
    scene.view.reset()
    assert scene.view.troop_at(scene.show(42, 20, blend=0)) == troop


def test_a_tree_is_picked_by_its_crown_until_it_is_felled(tmp_path):
    scene = Scene(tmp_path, [], world_props=[{"type": "oak_tree", "x": 40, "z": 20}])
    x, y = scene.show(40, 20)
    assert scene.view.source_at((x, y - 22)) == 0
    assert scene.view.source_at((x + 60, y)) is None
    scene.world.state.prop_loads[0] = 0
    scene.show(40, 20)
    assert scene.view.source_at((x, y - 22)) is None


def test_the_minimap_maps_both_ways_and_shows_only_known_troops_and_stragglers(tmp_path):
    scene = Scene(tmp_path, [spawn("swordsman", 60, 10, 2)])
    minimap, box, place = Minimap(scene.view), pygame.Rect(20, 20, 160, 160), (to_units(60), to_units(10))

    def shows_red(viewer, stragglers=()):
        minimap.draw(scene.surface, box, scene.camera, viewer, stragglers=stragglers)
        colour = scene.surface.get_at(tuple(map(int, minimap.to_screen(*place))))
        return colour.r > 1.5 * colour.g

    straggler = [place]
    assert [shows_red(None), shows_red(scene.side), shows_red(scene.side, straggler)] == [True, False, True]
    assert minimap.area == (20, 60, 160, 80)
    assert minimap.to_world(minimap.to_screen(*place)) == pytest.approx(place, abs=1)
    assert minimap.to_world((0, 999)) == (0, 40 * TILE - 1)


def test_the_minimap_shows_where_a_camp_began_but_not_who_has_taken_it_unseen(tmp_path):
    scene = Scene(tmp_path, [spawn("barracks", 60, 10, 0)])
    free = int(np.flatnonzero(scene.world.buildings.x > to_units(55))[-1])

    def picture():
        scene.match._views.clear()
        minimap = Minimap(scene.view)
        minimap.draw(scene.surface, pygame.Rect(0, 0, 160, 80), scene.camera, scene.side)
        return scene.pixels()[100:160, :80]

    before = picture()
    assert before[14:28, 14:28].min(axis=2).max() > 120 > before[14:28, 34:48].max()
    assert scene.world.buildings.owner[free] == 0
    scene.world.buildings.owner[free] = 2
    assert (picture() == before).all()


def test_the_picture_catches_up_with_ticks_that_were_never_noted(tmp_path):
    scene = Scene(tmp_path, [spawn("archer", 20, 20, 1)])
    troop = int(scene.world.troops.id[scene.row_at(20)])
    scene.match.submit(Order("move", 1, (troop,), to_units(30), to_units(20)))
    scene.match.run(6)
    assert scene.view.troop_at(scene.show(30, 20)) == troop


def test_a_forest_is_picked_by_the_crowns_that_hang_over_open_ground(tmp_path):
    scene = Scene(tmp_path, [], forests=[{"x": x, "z": 22, "radius": 5} for x in range(34, 47)])
    scene.show(40, 20)
    edge = int(scene.world.ground.forest[:, 40].argmax())

    def picks(z):
        places = (scene.camera.to_screen(int(x * TILE), int(z * TILE)) for x in np.arange(36, 45, 0.25))
        return [scene.view.source_at((int(x), int(y))) is not None for x, y in places]

    assert not scene.world.ground.forest[edge - 1].any()
    assert sum(picks(edge - 0.3)) >= 9
    assert not any(picks(edge - 5))


@pytest.mark.parametrize("thing", ["tree", "blight"])
def test_what_goes_out_of_sight_seems_to_be_there_until_the_place_is_seen(tmp_path, thing):
    keys = {"world_props": [{"type": "oak_tree", "x": 50, "z": 20}], "undead_zones": [{"x": 50, "z": 22, "radius": 4}]}
    scene = Scene(tmp_path, [spawn("archer", 20, 6, 1)], **keys)

    def picture(viewer):
        scene.show(50, 20, viewer)
        return scene.pixels()

    fogged, clear = picture(scene.side), picture(None)
    if thing == "tree":
        scene.world.state.prop_loads[0] = 0
    else:
        demolish(scene.world, scene.match.script.state.zones[0].shrine)
    assert np.array_equal(picture(scene.side), fogged)
    assert not np.array_equal(picture(None), clear)
    scout = scene.row_at(20)
    scene.world.troops.x[scout], scene.world.troops.z[scout] = to_units(47), to_units(20)
    update_fog(scene.world)
    around = np.s_[220:280, 120:200]
    assert np.array_equal(picture(scene.side)[around], picture(None)[around])


def test_a_frame_can_be_repeated_only_from_where_it_was_drawn(tmp_path):
    scene = Scene(tmp_path, [spawn("spearman", 30, 20, 1)])
    for _ in range(3):
        scene.show(30, 20)
    drawn = scene.pixels()
    scene.surface.fill("white")
    scene.view.note(scene.match.step())
    assert scene.view.repeat(scene.surface, scene.camera) and (scene.pixels() == drawn).all()
    scene.camera.pan(5, 0)
    assert not scene.view.repeat(scene.surface, scene.camera)
