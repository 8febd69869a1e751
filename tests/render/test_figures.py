import numpy as np
import pygame
import pytest

from game.render.art.figures import FACINGS, FRAME_COUNTS, Figures, Stance, clouds
from game.render.art.figures.looks import LOOKS
from game.render.art.figures.paints import Paint
from game.render.art.figures.shapes import Piece, ball
from game.render.art.formations import FORMATIONS
from game.render.art.svg import SOLID

BLUE, RED = (48, 112, 214), (206, 58, 42)
TROOPS = [drawing for drawing in LOOKS if drawing != "mound"]


def sprite(drawing, clip="idle", frame=0, facing=0, nation="roman", colour=BLUE, zoom=32):
    return Figures().sprite(Stance(drawing, nation, clip, frame, facing), colour, zoom)


def body(drawn):
    """Where each solid pixel is, across and down from the feet."""
    picture, anchor = drawn
    return np.argwhere(pygame.surfarray.array_alpha(picture) > SOLID) - anchor


def outline(drawn):
    return body(drawn).tobytes()


def test_everyone_in_a_formation_has_a_kit():
    assert {member.drawing for formation in FORMATIONS.values() for member in formation.members} == set(TROOPS)


def test_every_drawing_has_an_outline_of_its_own():
    assert len({outline(sprite(drawing)) for drawing in LOOKS}) == len(LOOKS)


@pytest.mark.parametrize("drawing", TROOPS)
def test_every_troop_moves_in_every_clip(drawing):
    for clip, count in FRAME_COUNTS.items():
        pictures = [sprite(drawing, clip, frame, zoom=24)[0] for frame in range(count)]
        assert all(pygame.mask.from_surface(picture, SOLID).count() > 15 for picture in pictures), clip
        if count == 4:
            assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) > 1, clip


@pytest.mark.parametrize("drawing", TROOPS)
def test_the_side_shows_from_every_facing(drawing):
    for facing in range(FACINGS):
        blue, red = (sprite(drawing, facing=facing, nation="punic", colour=colour) for colour in (BLUE, RED))
        change = pygame.surfarray.array3d(blue[0])[..., 2].astype(int) - pygame.surfarray.array3d(red[0])[..., 2]
        assert 0.06 < (change > 50).sum() / len(body(blue)) < 0.8, facing


@pytest.mark.parametrize("facing", range(FACINGS))
def test_a_levelled_spear_points_the_way_that_its_bearer_faces(facing):
    from_waist = body(sprite("spearman", "strike", 2, facing, zoom=64)) @ (1, 1j) + 28j
    tip = from_waist[abs(from_waist).argmax()]
    assert abs(np.angle(tip / np.exp(2j * np.pi * facing / FACINGS), deg=True)) < 15


@pytest.mark.parametrize("zoom", [24, 32, 48, 64])
def test_a_man_stands_on_his_anchor_and_his_spear_towers_over_him(zoom):
    man, spearman = (body(sprite(drawing, zoom=zoom))[:, 1] / zoom for drawing in ("crew", "spearman"))
    assert man.min() == pytest.approx(-0.74, abs=0.06)
    assert man.max() == pytest.approx(0.03, abs=0.05)
    assert spearman.min() < -1.1


@pytest.mark.parametrize("drawing", ["swordsman", "horse_archer", "elephant"])
def test_the_shadow_is_faint_and_falls_to_the_lower_right(drawing):
    picture, anchor = sprite(drawing, facing=2, zoom=64)
    alpha = pygame.surfarray.array_alpha(picture)
    solid = np.argwhere(alpha > SOLID)
    beside = alpha[solid[:, 0].max() + 3 :]
    assert 40 < beside.max() < 110
    assert np.argwhere(beside > 40)[:, 1].mean() > anchor[1]
    assert not alpha[: max(solid[:, 0].min() - 3, 0)].any()


@pytest.mark.parametrize("drawing", TROOPS)
def test_the_fallen_lie_low(drawing):
    standing, fallen = (-body(sprite(drawing, clip, frame))[:, 1].min() for clip, frame in (("idle", 0), ("fall", 3)))
    assert fallen < 0.75 * standing


@pytest.mark.parametrize("drawing", ["archer", "swordsman", "spearman", "horse_swordsman", "standard_bearer"])
def test_rome_and_carthage_differ_in_kit(drawing):
    assert outline(sprite(drawing, nation="roman")) != outline(sprite(drawing, nation="punic"))


def test_a_builder_shoulders_a_load_and_a_soldier_just_walks():
    assert outline(sprite("builder", "carry")) != outline(sprite("builder", "walk"))
    assert outline(sprite("archer", "carry")) == outline(sprite("archer", "walk"))


def test_a_fleeing_spearman_has_dropped_his_spear():
    assert (
        np.ptp(body(sprite("spearman", "flee")), axis=0).max() < 32 < np.ptp(body(sprite("spearman", "charge"))[:, 0])
    )


def test_the_points_of_pieces_long_unused_are_dropped(monkeypatch):
    monkeypatch.setattr(clouds, "CACHE_BYTES", 200_000)
    kept = clouds.Clouds()
    in_use, forgotten, *others = (Piece(ball(Paint.IRON, (0, 0, 0), 5)) for _ in range(12))
    first, second = kept.of(in_use, 1, 1), kept.of(forgotten, 1, 1)
    for piece in others:
        kept.of(piece, 1, 1)
        assert kept.of(in_use, 1, 1) is first
    assert kept.of(forgotten, 1, 1) is not second
