"""How blows look: volleys, sparks and the shock of a charge, and the marks that they leave."""

import numpy as np

from game.render.art.animations import Effect
from game.render.art.dust_art import DIRECTIONS
from game.render.art.mark_art import VARIANTS, Mark
from game.render.layers.marks import Marks
from game.render.layers.particles import ARC, Particles, heading, scatter
from game.rules.types import TroopType
from game.sim.events import Blows, Cause
from game.sim.units import TICK_MS
from game.sim.view import View
from game.terrain.grid import HALF, TILE

MISSILES = {"arrow": Effect.ARROW, "bolt": Effect.BOLT, "stone": Effect.STONE, "fire": Effect.GRAVE_FIRE}
THROWN = {"numidian": Effect.JAVELIN, "velites": Effect.JAVELIN, "slinger": Effect.SLINGSTONE}
"""By `looks`, what is drawn in place of arrows."""
CHEST, TOWER_TOP = TILE * 7 // 16, TILE * 5 // 2
MOST_BLOWS = 80
"""Of one tick's, how many are shown."""
TOWER_VOLLEY, RAGGED_MS = 2, 220
SPARK_ODDS = 3
_SHOCKS = int(Cause.CHARGE | Cause.BRACE)


def _effect_of(kind: TroopType) -> Effect:
    if kind.missile == "arrow" and kind.looks in THROWN:
        return THROWN[kind.looks]
    return Effect.HEAL if kind.healer else MISSILES.get(kind.missile, Effect.SPARK)


def _volley_of(kind: TroopType) -> int:
    return {"foot": 5, "cavalry": 3}.get(kind.body, 1) if kind.missile == "arrow" and not kind.commander else 1


class Strikes:
    def __init__(self, view: View, particles: Particles, marks: Marks) -> None:
        self._particles, self._marks = particles, marks
        self._effect = np.array([_effect_of(kind) for kind in view.rules.troop_types])
        self._volley = np.array([_volley_of(kind) for kind in view.rules.troop_types])

    def note(self, view: View, blows: Blows) -> None:
        if len(shocks := np.flatnonzero(blows.causes & _SHOCKS)):
            self._shock(view, blows.only(shocks[:MOST_BLOWS]))
        if len(blows.id) > MOST_BLOWS:
            blows = blows.only(slice(None, None, len(blows.id) // MOST_BLOWS + 1))
        effect = np.full(len(blows.id), Effect.ARROW.value) if blows.by_towers else self._effect[blows.kind]
        if (flies := ARC[effect] > 0).any():
            self._loose(view, blows.only(flies), effect[flies])
        if (melee := effect == Effect.SPARK.value).any():
            self._clash(view, blows.only(melee))
        if (heals := effect == Effect.HEAL.value).any():
            place = blows.at_x[heals], blows.at_z[heals]
            self._particles.start(Effect.HEAL, blows.id[heals] % 3, view.tick * TICK_MS, *place, CHEST)

    def _loose(self, view: View, blows: Blows, effect: np.ndarray) -> None:
        count = np.full(len(effect), TOWER_VOLLEY) if blows.by_towers else self._volley[blows.kind]
        blow = np.arange(len(count)).repeat(count)
        seed, effect, several = blows.id[blow] * 37 + view.tick * 11 + np.arange(len(blow)), effect[blow], count > 1
        start = scatter(seed, blows.x[blow], blows.z[blow], several[blow] * (0 if blows.by_towers else HALF))
        end = scatter(seed * 3 + 1, blows.at_x[blow], blows.at_z[blow], HALF)
        last = count.cumsum() - 1
        # The last of a volley goes wide, and stays in the ground.
        end[:, last] = scatter(seed[last] * 5, blows.at_x, blows.at_z, np.where(several, TILE * 3 // 2, 40))
        born = view.tick * TICK_MS + seed * 89 % RAGGED_MS * several[blow]
        lands = self._particles.throw(effect, born, start, TOWER_TOP if blows.by_towers else CHEST, end)
        effect, seed, lands, start, end = effect[last], seed[last], lands[last], start[:, last], end[:, last]
        heavy = (effect == Effect.STONE.value) | (effect == Effect.BOLT.value)
        impact = np.where(effect == Effect.STONE.value, Effect.DUST.value, Effect.SPARK.value)
        self._particles.start(impact[heavy], seed[heavy] % 3, lands[heavy], *end[:, heavy])
        if not blows.on_buildings:
            spent = (effect != Effect.GRAVE_FIRE.value) & (effect != Effect.SLINGSTONE.value)
            mark = np.where(effect == Effect.ARROW.value, Mark.ARROW.value, Mark.JAVELIN.value)
            mark[effect == Effect.STONE.value] = Mark.TRAMPLED
            way = heading(end[0] - start[0], end[1] - start[1], VARIANTS)[spent]
            self._marks.leave(view, mark[spent], *end[:, spent], born=lands[spent], variant=way)

    def _clash(self, view: View, blows: Blows) -> None:
        seed = blows.id * 37 + view.tick // 3 * 11
        front = (blows.at_x, blows.at_z) if blows.on_buildings else _between(blows)
        sparks = seed % SPARK_ODDS == 0
        (x, z), born = scatter(seed, *front, TILE // 3)[:, sparks], view.tick * TICK_MS + seed[sparks] * 53 % 280
        self._particles.start(Effect.SPARK, seed[sparks] // 3 % 3, born, x, z, CHEST)
        underfoot = (blows.x, blows.z) if blows.on_buildings else front
        self._marks.leave(view, Mark.TRAMPLED, *scatter(seed, *underfoot, TILE * 5 // 4), variant=seed % VARIANTS)

    def _shock(self, view: View, blows: Blows) -> None:
        """Everything flies the way the blow went: onwards from a charge, and back from braced spears."""
        way = heading(blows.at_x - blows.x, blows.at_z - blows.z, DIRECTIONS)
        self._particles.start(Effect.SHOCK, way, view.tick * TICK_MS, *_between(blows))
        self._marks.leave(view, Mark.TRAMPLED, blows.at_x, blows.at_z, variant=blows.id % VARIANTS)


def _between(blows: Blows) -> tuple[np.ndarray, np.ndarray]:
    return (blows.x + blows.at_x) // 2, (blows.z + blows.at_z) // 2
