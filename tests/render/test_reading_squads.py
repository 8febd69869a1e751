"""Men in ranks, banners, blocks and the words for a squad's trouble."""

import numpy as np
import pygame
import pytest

from game.render.art.formations import FORMATIONS
from game.render.battlefield import Highlights
from game.render.camera import MAP_ZOOM
from game.render.squads.soldiers import HIDDEN
from game.sim.bearings import CIRCLE
from game.sim.events import Blows, Cause, Events
from game.terrain.grid import TILE, to_units
from tests.render.scene import SIZE, Scene
from tests.support.files import spawn


def men(scene, x=30, z=20):
    """Where each stands, in tiles from there, as x + zj."""
    scene.view.reset()
    scene.show(x, z)
    cast = scene.view._troops._scene.cast
    return (cast.start + cast.stride - complex(to_units(x), to_units(z))) / TILE


def strike(scene, victims, cause):
    troops, column = scene.world.troops, np.ones(len(victims), int)
    x, z = troops.x[victims], troops.z[victims]
    blows = Blows(
        column, column, column * 2, x, z - TILE, troops.id[victims], column, column, x, z, column, column * cause
    )
    scene.match._views.clear()
    scene.view.note(Events([blows]))


def boxes(drawn):
    left, top, right, bottom = drawn.sprites.boxes(drawn.x, drawn.y)
    return [pygame.Rect(*box) for box in zip(left, top, right - left, bottom - top, strict=True)]


@pytest.mark.parametrize(("facing", "along"), [(0, np.imag), (CIRCLE // 4, np.real)])
def test_a_squad_stands_in_two_ranks_across_the_way_it_faces(tmp_path, facing, along):
    scene = Scene(tmp_path, [spawn("spearman", 30, 20, 1)])
    scene.world.troops.facing[:] = facing
    places = men(scene)
    depth = (np.real if along is np.imag else np.imag)(places)
    assert np.ptp(along(places)) > 2 * np.ptp(depth)
    assert (depth > 0.1).sum() == (depth < -0.1).sum() == len(places) / 2


def test_ranks_thin_with_health_and_scatter_in_a_rout(tmp_path):
    scene, whole = Scene(tmp_path, [spawn("swordsman", 30, 20, 1)]), len(FORMATIONS["swordsman"].members)
    troops, formed = scene.world.troops, men(scene)
    troops.running[:] = 1
    assert len(formed) == whole and abs(men(scene) - formed).mean() > 0.5
    troops.health[:] = troops.max_health // 2
    assert len(men(scene)) == whole // 2
    troops.health[:] = 1
    assert len(men(scene)) == 1


def test_every_type_of_foot_has_its_own_banner_and_block(tmp_path):
    scene = Scene(
        tmp_path, [spawn(kind, 28 + 2 * n, 20, 1) for n, kind in enumerate(("swordsman", "spearman", "archer"))]
    )
    for zoom, part in ((32, "banners"), (MAP_ZOOM, "blocks")):
        scene.camera.set_zoom(zoom)
        scene.show(30, 20)
        pictures, _, ids, *_ = getattr(scene.view._troops._scene, part)._joined
        pictures = pictures[ids <= 3]
        assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(pictures) == 3


def test_a_click_on_a_banner_picks_its_squad_and_from_afar_its_company(tmp_path):
    scene = Scene(tmp_path, [spawn("spearman", 30, 19 + 2 * n, 1) for n in range(3)] + [spawn("archer", 28, 21, 1)])
    ids = scene.world.troops.id[:4].tolist()
    for zoom, picks in ((48, [[each] for each in ids]), (8, [ids[:3], ids[3:]])):
        scene.camera.set_zoom(zoom)
        scene.show(30, 21)
        picked = sorted(sorted(scene.view.troops_at(box.center)) for box in boxes(scene.view._troops._flags))
        assert [each for each in picked if each[0] in ids] == picks


def test_men_behind_a_building_are_silhouettes_and_can_be_picked(tmp_path):
    scene = Scene(tmp_path, [spawn("swordsman", 12, 12, 1)])
    troops, buildings = scene.world.troops, scene.world.buildings
    scene.camera.set_zoom(32)
    for z, hidden in ((buildings.bottom[0] + 1, False), (buildings.top[0], True)):
        troops.x[:], troops.z[:] = buildings.x[0], z * TILE
        men(scene, 6, 6)
        assert (scene.view._troops._scene.cast.manner == HIDDEN).any() == hidden
    drawn = scene.view._troops._men
    assert scene.view.troop_at((int(drawn.x[0]), int(drawn.y[0]) - 10)) == troops.id[0]


@pytest.mark.parametrize("zoom", [8, 24, 48])
@pytest.mark.parametrize(("cause", "word"), [(Cause.FLANK, "Flanked"), (Cause.REAR, "Hit in the rear")])
def test_a_flanked_squad_is_named_at_every_zoom_until_it_passes(tmp_path, zoom, cause, word):
    scene = Scene(tmp_path, [spawn("spearman", 30, 20, 1), spawn("spearman", 30, 22, 1)])
    scene.camera.set_zoom(zoom)
    strike(scene, [0], cause)
    scene.show(30, 20)
    assert {troop: said for troop, (said, _) in scene.view._troops.troubles.named.items()} == {
        scene.world.troops.id[0]: word
    }
    scene.match.run(4)
    scene.show(30, 20)
    assert not scene.view._troops.troubles.named


@pytest.mark.parametrize("zoom", [24, 48])
def test_words_hide_no_banner_and_no_other_word(tmp_path, zoom):
    scene = Scene(
        tmp_path, [spawn("spearman", 30 + 2 * side, 17 + 2 * n, 1 + side) for side in (0, 1) for n in range(4)]
    )
    troops = scene.world.troops
    troops.facing[:], troops.morale[1::4], troops.running[2] = (troops.owner - 1) * CIRCLE // 2, 1, 1
    scene.camera.set_zoom(zoom)
    strike(scene, [0, 7], Cause.FLANK)
    scene.show(31, 20)
    layer = scene.view._troops
    signs = layer._scene.signs.draw(scene.view._last, scene.view._last.signs)
    count = len(layer.troubles.named)
    words = list(zip(map(pygame.mask.from_surface, signs.sprites.pictures), boxes(signs), strict=True))[-count:]
    others = [(pygame.Mask(box.size, fill=True), box) for box in boxes(layer._flags)]
    assert count == 5
    for index, (mask, box) in enumerate(words):
        hidden = [mask.overlap_area(other, (at.x - box.x, at.y - box.y)) for other, at in others + words[:index]]
        assert max(hidden) < 60


def test_banners_grow_with_a_large_interface(tmp_path):
    scene, widths = Scene(tmp_path, [spawn("spearman", 30, 20, 1)]), []
    for scene.camera.sign_scale in (1, 2):
        scene.show(30, 20)
        widths.append(boxes(scene.view._troops._flags)[0].width)
    assert widths[1] > 1.7 * widths[0]


def test_a_selected_commander_shows_how_far_he_reaches(tmp_path):
    scene = Scene(tmp_path, [spawn("roman_veteran_consul", 30, 20, 1)])
    middle = scene.show(30, 20)
    assert not scene.view._last.strokes
    scene.show(30, 20, highlights=Highlights([scene.world.troops.id[scene.row_at(30)]]))
    (ring,) = scene.view._last.strokes
    reach = np.hypot(*(np.array(ring.points) - middle).T) / scene.camera.zoom
    assert reach == pytest.approx(scene.match.scenario.rules.tuning.aura_radius, abs=0.1)


@pytest.mark.parametrize("east", [-6, 0, 6])
@pytest.mark.parametrize("south", [-1, 3])
def test_an_auras_words_keep_out_of_the_corners_where_objectives_and_speech_hang(tmp_path, east, south):
    scene = Scene(tmp_path, [spawn("roman_veteran_consul", 30, 20, 1)])
    scene.camera.set_zoom(24)
    scene.show(30 + east, 20 + south, highlights=Highlights([scene.world.troops.id[scene.row_at(30)]]))
    _, places = scene.view._last.signs.in_order(SIZE)
    left, top, _, width, height = places[:, places[3].argmax()]
    assert width > 100, "the widest sign is not the aura's words"
    x, y = (left + width / 2) / SIZE[0], (top + height / 2) / SIZE[1]
    assert y > 0.38 or 0.39 < x < 0.61
