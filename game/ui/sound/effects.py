"""The recipe for each sound effect."""

from collections.abc import Callable
from dataclasses import dataclass

from game.ui.sound import armies
from game.ui.sound.synth import Random, Wave, drum, echoed, glide, horn, knock, layered, lyre, metal, noise, shaped

BED, MOMENT, ALARM = 1, 2, 3
"""Ranks."""


@dataclass(frozen=True)
class Effect:
    """`gap` is the least time between two plays. Battle noise comes in several takes and never drowns a signal."""

    make: Callable[[Random], Wave]
    peak: float
    gap: float = 0.04
    battle: bool = False
    rank: int = 0
    """To be heard in full, it cuts short whatever has a lower one."""


def _plucked(notes: tuple[int, ...], interval: float, seconds: float) -> Wave:
    return layered(*((index * interval, lyre(note, seconds)) for index, note in enumerate(notes)))


def _call(*notes: tuple[float, int, float]) -> Wave:
    """A horn call, from (start, note, length)."""
    return echoed(layered(*((start, horn(note, seconds)) for start, note, seconds in notes)))


def _melee(random: Random) -> Wave:
    return layered((0, knock(random, random.uniform(130, 200))), (0.005, metal(random.uniform(900, 1700), 0.2)))


def _arrow(random: Random) -> Wave:
    flight = shaped(noise(random, 0.24, random.uniform(1500, 2400), 5000), 0.07, 3)
    return layered((0, 0.5 * lyre(random.uniform(48, 54), 0.09)), (0.01, flight))


def _siege(random: Random) -> Wave:
    return layered((0, drum(random, random.uniform(46, 60), 0.6)), (0.02, 0.5 * shaped(noise(random, 0.5, 150, 1400))))


def _death(random: Random) -> Wave:
    fall = shaped(glide(random.uniform(170, 220), 80, 0.28) + 0.5 * noise(random, 0.28, 300, 900), 0.02, 3)
    return layered((0, fall), (0.16, knock(random, 90, 0.15)), (0.19, 0.25 * metal(random.uniform(600, 800), 0.15)))


def _collapse(random: Random) -> Wave:
    rubble = ((random.uniform(0.05, 1), 0.4 * knock(random, random.uniform(90, 420), 0.12)) for _ in range(16))
    return layered((0, drum(random, 44, 0.9)), (0, shaped(noise(random, 1.5, 50, 700), 0.03, 3)), *rubble)


def _rumble(random: Random) -> Wave:
    moan = shaped(glide(146, 104, 2.2) + glide(155, 110, 2.2), 0.8, 1.5)
    bones = ((random.uniform(0.6, 2), 0.12 * knock(random, random.uniform(600, 1100), 0.04)) for _ in range(14))
    return layered((0, shaped(noise(random, 2.6, 35, 170), 0.5, 1.5)), (0.2, 0.2 * moan), *bones)


def _alarm(random: Random) -> Wave:
    """Higher and quicker than any other call, on an interval that none of them uses."""
    call = _call(*((step * 0.19, 74 if step % 2 else 80, 0.18) for step in range(6)), (1.14, 80, 0.6))
    return layered((0, call), *((beat * 0.38, 0.7 * drum(random, 84, 0.3)) for beat in range(4)))


def _victory(random: Random) -> Wave:
    call = _call((0, 57, 0.22), (0.22, 62, 0.22), (0.44, 66, 0.22), (0.66, 69, 0.5), (1.16, 66, 0.22), (1.38, 74, 1.5))
    return layered(
        (0, call), (1.38, 0.6 * _call((0, 62, 1.5), (0, 69, 1.5))), (0.66, drum(random)), (1.38, drum(random))
    )


def _defeat(random: Random) -> Wave:
    call = _call((0, 57, 0.7), (0.7, 53, 0.7), (1.4, 52, 0.7), (2.1, 50, 1.6), (2.1, 38, 1.6))
    return layered((0, call), (0, drum(random, 48, 0.9)), (2.1, drum(random, 42, 1.2)))


EFFECTS = {
    "click": Effect(lambda random: knock(random, 620, 0.05), 0.2),
    "select": Effect(lambda random: layered((0, 0.5 * knock(random, 420)), (0, lyre(69, 0.2))), 0.2),
    "order": Effect(lambda random: layered((0, knock(random, 210, 0.1)), (0.06, knock(random, 300, 0.1))), 0.28),
    "refusal": Effect(lambda _: _plucked((47, 46), 0.1, 0.22), 0.3, gap=0.25),
    "melee": Effect(_melee, 0.13, gap=0.08, battle=True),
    "arrow": Effect(_arrow, 0.08, gap=0.1, battle=True),
    "siege": Effect(_siege, 0.24, gap=0.25, battle=True),
    "death": Effect(_death, 0.13, gap=0.25, battle=True),
    "work": Effect(lambda random: knock(random, random.uniform(280, 380), 0.11), 0.1, gap=0.3, battle=True),
    "din": Effect(armies.din, 0.14, gap=1.6, battle=True, rank=BED),
    "hooves": Effect(armies.hooves, 0.17, gap=1.2, battle=True, rank=BED),
    "war_cry": Effect(armies.war_cry, 0.16, gap=7, battle=True, rank=MOMENT),
    "crash": Effect(armies.crash, 0.26, gap=0.6, battle=True, rank=MOMENT),
    "rout": Effect(armies.rout, 0.2, gap=3, battle=True, rank=MOMENT),
    "rally": Effect(armies.rally, 0.18, gap=3, battle=True, rank=MOMENT),
    "graves": Effect(armies.graves, 0.28, gap=2, battle=True, rank=MOMENT),
    "alarm": Effect(_alarm, 0.55, gap=3, rank=ALARM),
    "collapse": Effect(_collapse, 0.35, gap=0.7),
    "built": Effect(
        lambda random: layered((0, knock(random, 300)), (0.1, _plucked((62, 69, 74), 0.08, 0.7))), 0.3, 0.5
    ),
    "recruit": Effect(lambda random: layered((0, drum(random, 110, 0.2)), (0.08, horn(62, 0.28))), 0.24, gap=0.5),
    "coins": Effect(
        lambda random: layered(*((n * 0.05, metal(random.uniform(2300, 3300), 0.2)) for n in range(4))), 0.18
    ),
    "alert": Effect(lambda _: layered((0, metal(587, 0.6)), (0.2, metal(587, 0.9))), 0.38, gap=2),
    "capture": Effect(lambda _: _call((0, 62, 0.18), (0.18, 66, 0.18), (0.36, 69, 0.6)), 0.36, gap=1),
    "horn": Effect(lambda _: _call((0, 50, 0.6), (0.55, 57, 1.5)), 0.42, gap=2),
    "rumble": Effect(_rumble, 0.45, gap=2),
    "victory": Effect(_victory, 0.5, gap=3),
    "defeat": Effect(_defeat, 0.5, gap=3),
}
