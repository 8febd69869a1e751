import re
from typing import get_args

import pygame
import pytest

from game.paths import bundled_root
from game.render.art.scenery import (
    DRAWN_SIZES,
    FLAG_BEARERS,
    FLAG_FRAMES,
    PROP_VARIANTS,
    Condition,
    ScenerySprites,
)
from game.render.art.svg import load_svg, render_svg
from game.rules.types import BuildingLooks

ART = bundled_root() / "assets" / "art"
ROME, CARTHAGE, UNDEAD = "roman", "punic", "undead"
BLUE, RED = (48, 112, 214), (206, 58, 42)
FOOTPRINTS = {
    "barracks": (4, 4), "home": (4, 4), "marketplace": (5, 5), "temple": (6, 4), "defense_tower": (2, 2),
    "farm": (6, 6), "wall_segment": (2, 2), "wall_gate": (9, 3), "shrine": (2, 2), "forge": (4, 4), "mine": (3, 3),
    "wall_ladder": (1, 1), "cursed_gold_vein": (1, 1), "camp": (4, 4),
}  # fmt: skip


@pytest.fixture
def sprites():
    return ScenerySprites()


def pixels(sprite):
    return pygame.image.tobytes(sprite[0], "RGBA")


def solid_share(sprite, area):
    """How much of `area`, measured from the anchor, the sprite hides."""
    surface, (x, y) = sprite
    solid = pygame.mask.from_surface(surface, 200)
    covered = solid.overlap_area(pygame.Mask(area.size, fill=True), (x + area.x, y + area.y))
    return covered / (area.width * area.height)


def test_placeholders_become_the_team_colour_its_shade_and_its_highlight():
    stripes = "".join(
        f'<rect x="{x}" width="1" height="1" fill="{fill}"/>'
        for x, fill in enumerate(["#aa00aa", "#FF00FF", "#ff88ff"])
    )
    surface = render_svg(f'<svg viewBox="0 0 3 1">{stripes}</svg>', (30, 10), BLUE)
    shade, plain, highlight = (surface.get_at((x, 5)) for x in (5, 15, 25))
    assert plain[:3] == BLUE
    assert all(shade[channel] < plain[channel] < highlight[channel] for channel in range(3))


def test_every_look_that_the_rules_allow_is_drawn():
    assert set(get_args(BuildingLooks)) == set(DRAWN_SIZES)


def test_a_picture_is_centred_in_a_size_of_another_shape():
    surface = render_svg('<svg viewBox="0 0 1 1"><rect width="1" height="1"/></svg>', (30, 10))
    assert surface.get_size() == (30, 10)
    assert surface.get_bounding_rect() == (10, 0, 10, 10)


def test_every_icon_shows_and_no_two_are_alike():
    icons = [load_svg(f"icons/{path.stem}", (16, 16), BLUE) for path in (ART / "icons").glob("*.svg")]
    assert all(pygame.mask.from_surface(icon).count() >= 16 for icon in icons)
    assert len({pygame.image.tobytes(icon, "RGBA") for icon in icons}) == len(icons) > 0


@pytest.mark.parametrize("folder", ["buildings", "props", "icons", "ui"])
def test_art_uses_nothing_the_loader_ignores(folder):
    texts = {path: path.read_text(encoding="utf-8") for path in (ART / folder).rglob("*.svg")}
    assert texts
    assert [path for path, text in texts.items() if re.search("<(text|use|clipPath|filter)", text)] == []


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("nation", [ROME, CARTHAGE])
@pytest.mark.parametrize("type_id", DRAWN_SIZES)
def test_a_building_fills_its_footprint_and_little_more(sprites, type_id, nation, turned):
    width, depth = FOOTPRINTS[type_id][:: -1 if turned else 1]
    footprint = pygame.Rect(0, 0, 0, 0).inflate(width * 16, depth * 16)
    sprite = sprites.building(type_id, nation, BLUE, 16, turned)
    assert solid_share(sprite, footprint) > 0.9
    assert pygame.mask.from_surface(sprite[0], 200).get_bounding_rects()[0].width <= footprint.width + 16


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("type_id", DRAWN_SIZES)
def test_every_condition_has_its_own_look(sprites, type_id, turned):
    looks = {pixels(sprites.building(type_id, ROME, BLUE, 8, turned, condition)) for condition in Condition}
    assert len(looks) == len(Condition)


@pytest.mark.parametrize("type_id", [type_id for type_id in DRAWN_SIZES if type_id != "shrine"])
def test_a_building_shows_its_nation_and_team(sprites, type_id):
    owners = [(nation, colour) for nation in (ROME, CARTHAGE, UNDEAD) for colour in (BLUE, RED)]
    assert len({pixels(sprites.building(type_id, *owner, 8)) for owner in owners}) == len(owners)


@pytest.mark.parametrize(("type_id", "turned"), [("wall_gate", False), ("wall_gate", True), ("shrine", False)])
def test_opening_changes_a_gate_or_shrine(sprites, type_id, turned):
    closed, opened = (sprites.building(type_id, ROME, BLUE, 8, turned, opened=state) for state in (False, True))
    assert pixels(closed) != pixels(opened)


@pytest.mark.parametrize("zoom", [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64])
def test_wall_pieces_meet_without_a_gap_at_every_zoom(sprites, zoom):
    piece = sprites.building("wall_segment", ROME, BLUE, zoom)
    assert solid_share(piece, pygame.Rect(-zoom, -zoom, 2 * zoom, 2 * zoom)) == 1


@pytest.mark.parametrize("type_id", PROP_VARIANTS)
def test_a_prop_stands_on_its_anchor_and_its_variants_differ(sprites, type_id):
    variants = [sprites.prop(type_id, 32, variant) for variant in range(PROP_VARIANTS[type_id])]
    assert all(surface.get_at(anchor).a > 60 for surface, anchor in variants)
    assert len({pixels(sprite) for sprite in variants}) == len(variants)
    assert sprites.prop(type_id, 32, len(variants)) is variants[0]


def test_scale_resizes_a_prop_within_bounds(sprites):
    def width(zoom, scale):
        return sprites.prop("tent", zoom, scale=scale)[0].get_width()

    assert width(32, 2) == pytest.approx(2 * width(32, 1), abs=4)
    assert width(64, 1e6) < 2048
    assert width(2, 0) <= 2


@pytest.mark.parametrize("type_id", DRAWN_SIZES)
def test_a_portrait_fills_its_square(sprites, type_id):
    portrait = sprites.building_portrait(type_id, CARTHAGE, RED, 48)
    assert portrait.get_size() == (48, 48)
    assert max(portrait.get_bounding_rect().size) >= 46


def test_the_cache_drops_the_sprite_unused_for_longest():
    sprites = ScenerySprites(cache_pixels=16_000)  # Two wall pieces at this zoom, but not three.

    def wall(colour):
        return sprites.building("wall_segment", ROME, colour, 30)

    blue, red = wall(BLUE), wall(RED)
    wall(BLUE)
    wall((0, 0, 0))
    assert wall(BLUE) is blue
    assert wall(RED) is not red


def test_an_unknown_type_is_refused_by_name(sprites):
    with pytest.raises(ValueError, match="aqueduct"):
        sprites.building("aqueduct", ROME, BLUE, 32)
    with pytest.raises(ValueError, match="fountain"):
        sprites.prop("fountain", 32)


@pytest.mark.parametrize("nation", [ROME, "punic"])
@pytest.mark.parametrize("type_id", FLAG_BEARERS)
def test_a_flag_comes_off_its_building_and_waves(type_id, nation):
    sprites = ScenerySprites()
    assert len({pixels(sprites.building(type_id, nation, BLUE, 16, flag=flag)) for flag in (True, False)}) == 2
    assert len({pixels(sprites.flag(type_id, nation, BLUE, 32, frame)) for frame in range(FLAG_FRAMES)}) == FLAG_FRAMES


@pytest.mark.parametrize("nation", [ROME, CARTHAGE])
@pytest.mark.parametrize("type_id", [type_id for type_id in DRAWN_SIZES if type_id != "shrine"])
def test_damage_blackens_a_building_and_fire_glows_in_it(sprites, type_id, nation):
    def colours(condition):
        picture = sprites.building(type_id, nation, BLUE, 16, condition=condition)[0]
        return pygame.surfarray.array3d(picture)[pygame.surfarray.array_alpha(picture) > 200].astype(int)

    whole, damaged, burning = map(colours, (Condition.WHOLE, Condition.DAMAGED, Condition.BURNING))
    assert damaged.mean() < 0.85 * whole.mean()
    glowing = [((each[:, 0] > 200) & (each[:, 2] < 90)).sum() for each in (damaged, burning)]
    assert glowing[1] > glowing[0] + 10
