"""Every effect, with its drawing and its timing."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from game.render.art import dust_art, effect_art
from game.render.art.svg import Sprite


class Effect(IntEnum):
    ARROW = 0
    BOLT = 1
    STONE = 2
    GRAVE_FIRE = 3
    SPARK = 4
    HEAL = 5
    DUST = 6
    COLLAPSE = 7
    SMOKE = 8
    FLAME = 9
    WISP = 10
    GLINT = 11
    BURST = 12
    JAVELIN = 13
    SHOCK = 14
    PUFF = 15
    CLOUD = 16
    SPLASH = 17
    EARTH = 18
    GRAVE_LIGHT = 19
    BLESSING = 20
    SLINGSTONE = 21


class Animation(NamedTuple):
    markup: Callable[[float, int], str]
    reach: int
    frames: int
    seconds: float
    """For a missile, the time it takes to fly ten tiles."""
    arc: float = 0
    """A missile's greatest height, as a share of the distance."""
    low: bool = False
    """It is drawn under the troops, so as never to hide them."""


ANIMATIONS = {
    Effect.ARROW: Animation(effect_art.arrow, 18, 1, 0.6, 0.15),
    Effect.BOLT: Animation(effect_art.bolt, 34, 1, 0.22, 0.02),
    Effect.STONE: Animation(effect_art.stone, 30, 1, 0.4, 0.24),
    Effect.GRAVE_FIRE: Animation(effect_art.grave_fire, 26, 1, 0.5, 0.05),
    Effect.SPARK: Animation(effect_art.spark, 9, 4, 0.2),
    Effect.HEAL: Animation(effect_art.heal, 36, 10, 0.9),
    Effect.DUST: Animation(dust_art.dust, 42, 10, 0.7),
    Effect.COLLAPSE: Animation(dust_art.collapse, 110, 16, 1.4),
    Effect.SMOKE: Animation(effect_art.smoke, 92, 36, 2.6),
    Effect.FLAME: Animation(effect_art.flame, 34, 8, 0.7),
    Effect.WISP: Animation(effect_art.wisp, 48, 32, 3.2),
    Effect.GLINT: Animation(effect_art.glint, 24, 16, 2.6),
    Effect.BURST: Animation(effect_art.burst, 124, 16, 0.9),
    Effect.SLINGSTONE: Animation(effect_art.slingstone, 30, 1, 0.8, 0.11),
    Effect.JAVELIN: Animation(effect_art.javelin, 30, 1, 0.8, 0.11),
    Effect.SHOCK: Animation(dust_art.shock, 72, 10, 0.75),
    Effect.PUFF: Animation(dust_art.puff, 40, 10, 1.2, low=True),
    Effect.CLOUD: Animation(dust_art.cloud, 54, 12, 1.5, low=True),
    Effect.SPLASH: Animation(dust_art.splash, 16, 8, 0.8, low=True),
    Effect.EARTH: Animation(dust_art.earth, 42, 12, 0.9),
    Effect.GRAVE_LIGHT: Animation(partial(effect_art.light, colour="#8cf58a"), 60, 12, 1.6, low=True),
    Effect.BLESSING: Animation(partial(effect_art.light, colour="#ffe9a0"), 60, 12, 1.6, low=True),
}


def effect_sprite(zoom: int, effect: int, frame: int, variant: int) -> Sprite:
    animation = ANIMATIONS[Effect(effect)]
    return effect_art.drawn(animation.markup((frame + 0.5) / animation.frames, variant), animation.reach, zoom)
