"""What a fight, a rising and a march through a wood do to the picture of the ground."""

import numpy as np
import pygame
import pytest

from game.render.art.animations import Effect
from game.render.art.mark_art import Mark
from game.render.battlefield import BattlefieldView
from game.render.camera import Camera
from game.render.layers import marks as marks_module
from game.render.layers.marks import FADE_STEP_MS, FADE_STEPS, LYING_MS
from game.sim.economy.structures import demolish
from game.sim.events import Blows, Cause, Events
from game.sim.units import TICK_MS
from game.terrain.grid import TILE, to_units
from tests.support.battles import holding, painted, skirmish
from tests.support.files import spawn

pygame.font.init()

SIZE = (256, 192)
CAMPS = [spawn("barracks", 3, 3, 1), spawn("barracks", 76, 3, 2)]
HERE = 40, 28


class Field:
    def __init__(self, spawns=(), *patches, **keys):
        self.battle = skirmish(CAMPS + list(spawns), painted(80, 40, *patches), **keys)
        self.match, self.picture = self.battle.match, BattlefieldView(self.battle.match)
        self.effects, self.camera = self.picture._effects, Camera((80, 40), SIZE)
        self.ours, self.theirs = (self.match.view(None).owners[slot].side for slot in (1, 2))

    def run(self, seconds, viewer=None):
        """Returns the effects that were under way at any time."""
        seen = set()
        for _ in range(round(seconds * 10)):
            events = self.match.step()
            self.picture.note(self.match.view(viewer).witnessed(events), viewer)
            seen.update(self.effects.particles.rows.effect.tolist())
        return seen

    def look(self, viewer=None, zoom=16, patient=True):
        surface = pygame.Surface(SIZE)
        self.camera.set_zoom(zoom)
        self.camera.look_at(*map(to_units, HERE))
        self.match._views.clear()
        self.picture.draw(surface, self.camera, 1, viewer, patient=patient)
        return pygame.surfarray.array3d(surface).astype(int)

    def settle(self, viewer=None):
        for _ in range(500):
            pixels = self.look(viewer, patient=False)
            if self.picture.settled:
                return pixels
        pytest.fail("the picture never settled")

    def strew(self, mark, witness=None, tiles=3):
        x, z = np.mgrid[-tiles:tiles, -tiles:tiles].reshape(2, -1) * TILE + [[to_units(each)] for each in HERE]
        self.effects.marks.leave(self.match.view(witness), mark, x, z, owner=1)

    def wait(self, milliseconds):
        self.battle.world.state.tick += milliseconds // TICK_MS

    def strike(self, kind, cause=0):
        x, z, index = *map(to_units, HERE), self.match.view(None).rules.troops[kind].index
        blow = Blows(*np.array([[1], [index], [1], [x - 4 * TILE], [z], [2], [0], [2], [x], [z], [9], [cause]]))
        self.picture.note(Events([blow]))
        return self.effects.particles.rows.effect.tolist()


def difference(one, other):
    return np.abs(one - other).sum()


def test_a_fight_leaves_its_dead_its_arrows_and_trampled_ground():
    field = Field([spawn("legionary", 39, 28, 1), holding("archer", 35, 28, 1), holding("swordsman", 41, 28, 2)])
    field.run(12)
    field.look()
    rows = field.effects.marks.rows
    assert {Mark.TRAMPLED, Mark.BODY, Mark.ARROW} <= set(rows.mark.tolist())
    assert np.abs(rows.z - to_units(28)).max() < 6 * TILE


@pytest.mark.parametrize("zoom", [4, 16])
def test_the_dead_lie_for_minutes_and_then_fade(zoom):
    field = Field()
    clean = field.look(zoom=zoom)
    field.strew(Mark.BODY)
    fresh = difference(field.look(zoom=zoom), clean)
    field.wait(LYING_MS - FADE_STEP_MS)
    assert difference(field.look(zoom=zoom), clean) == pytest.approx(fresh, rel=0.05)
    field.wait(2 * FADE_STEP_MS)
    assert 0 < difference(field.look(zoom=zoom), clean) < 0.7 * fresh
    field.wait(FADE_STEPS * FADE_STEP_MS)
    assert difference(field.look(zoom=zoom), clean) < 0.05 * fresh
    assert not len(field.effects.marks.rows)


def test_marks_reach_a_hurried_picture_and_a_seek_clears_them():
    field = Field()
    clean = field.look()
    field.strew(Mark.TRAMPLED)
    field.wait(1000)
    hurried = field.settle()
    assert difference(hurried, clean) > 0 == difference(hurried, field.look())
    field.picture.reset()
    assert difference(field.settle(), clean) == 0


def test_a_side_sees_only_the_marks_that_it_witnessed():
    field = Field()
    ours, theirs = field.look(field.ours), field.look(field.theirs)
    field.strew(Mark.BODY, field.theirs)
    assert difference(field.look(field.theirs), theirs) > 0
    assert difference(field.look(field.ours), ours) == 0


def test_marks_neither_float_nor_heap_up():
    field = Field((), ("~", 40, 50, 20, 39))
    for mark in [*Mark] * 3:
        field.strew(mark)
    field.look()
    rows = field.effects.marks.rows
    assert 0 < len(rows) <= 18 * len(Mark)
    assert rows.x.max() < 40 * TILE


def test_the_oldest_marks_make_room_even_if_nothing_is_drawn(monkeypatch):
    monkeypatch.setattr(marks_module, "MOST_MARKS", 80)
    field = Field()
    for tile in range(1000):
        field.effects.marks.leave(field.match.view(None), Mark.BODY, *np.array([[tile % 80], [tile // 80]]) * TILE)
    rows = field.effects.marks.rows
    assert 0 < len(rows) <= 80
    assert rows.z.min() >= 10 * TILE


def test_each_way_of_striking_has_its_own_look():
    assert Field().strike("archer").count(Effect.ARROW) > 2
    assert set(Field().strike("numidian")) == {Effect.JAVELIN}
    assert Effect.SHOCK not in Field().strike("horse_swordsman")
    assert Effect.SHOCK in Field().strike("horse_swordsman", Cause.CHARGE)
    assert Effect.SHOCK in Field().strike("spearman", Cause.BRACE)


@pytest.mark.parametrize(
    ("kind", "tile", "trail"),
    [("swordsman", ".", set()), ("horse_swordsman", ".", {Effect.PUFF}), ("horse_swordsman", ",", {Effect.SPLASH})],
)
def test_horse_raise_dust_and_waders_splash(kind, tile, trail):
    field = Field([spawn(kind, 30, 28, 1)], (tile, 25, 55, 20, 36))
    field.battle.order("move", field.battle.ids(1, kind), at=(50, 28))
    assert field.run(2) == trail


def test_the_canopy_thins_over_ones_own_troops_alone_and_closes_behind_them():
    field = Field([spawn("swordsman", *HERE, 1)], ("f", 30, 50, 20, 36))
    x, z = np.mgrid[-200:200:20, -100:100:10].reshape(2, -1) + [[to_units(each)] for each in HERE]
    covers = field.picture._canopy.covers
    field.look(field.theirs)
    assert covers(x, z).mean() > 0.2
    assert not covers(x - 20 * TILE, z).any()
    field.look(field.ours)
    assert not covers(x, z).any()
    field.battle.order("move", field.battle.ids(1, "swordsman"), at=(40, 12))
    for _ in range(20):
        field.run(0.5, field.ours)
        field.settle(field.ours)
    assert covers(x, z).mean() > 0.2


def test_a_lone_tree_thins_over_a_squad_and_can_still_be_picked():
    field = Field([spawn("builder", 40, 27, 1)], world_props=[{"type": "oak_tree", "x": 40, "z": 29, "scale": 1.4}])
    field.look(field.ours)
    x, y = map(int, field.camera.to_screen(to_units(40), to_units(29)))
    crown = np.array([x]), np.array([y - 18]), np.array([0])
    assert not field.picture._last.scenery.covers(*crown)[0]
    assert field.picture.source_at((x, y - 18)) == 0
    field.look(field.theirs)
    assert field.picture._last.scenery.covers(*crown)[0]


def test_a_zone_darkens_as_it_rises_stays_so_after_a_load_and_heals():
    field = Field(undead_zones=[{"x": 40, "z": 28, "radius": 9}])

    def greenness():
        red, green, blue = field.look()[20:90].mean(axis=(0, 1))
        return green - (red + blue) / 2

    asleep, shrine = greenness(), field.match.script.state.zones[0].shrine
    field.battle.world.buildings.hurt_at[shrine] = 0
    assert Effect.EARTH in field.run(1.1)
    beginning = greenness()
    field.run(2.5)
    field.effects.particles.clear()
    risen = greenness()
    assert risen < beginning - 5 and risen < asleep - 5
    field.picture = BattlefieldView(field.match)
    assert greenness() == pytest.approx(risen, abs=2)
    demolish(field.battle.world, shrine)
    assert greenness() < asleep
    field.run(5)
    assert greenness() > asleep + 5
