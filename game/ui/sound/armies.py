"""The sounds of many men and horses at once."""

import numpy as np

from game.ui.sound.synth import AH, OH, Random, Wave, crowd, drum, echoed, horn, knock, layered, metal, noise, shaped

STRIDE = 0.4
"""Seconds, at the gallop."""


def _scattered(random: Random, waves: list[Wave], count: int, seconds: float, bunching: float = 1) -> Wave:
    """Copies of a few waves at uneven strengths and times, crowded towards the start as `bunching` goes above 1."""
    starts, strengths = seconds * random.random(count) ** bunching, random.uniform(0.25, 1, count)
    return layered(*((starts[at], np.float32(strengths[at]) * waves[at % len(waves)]) for at in range(count)))


def _arms(random: Random) -> list[Wave]:
    """Blades, and shields."""
    blades = [0.7 * metal(random.uniform(800, 2200), 0.16) for _ in range(5)]
    return blades + [knock(random, random.uniform(130, 330)) for _ in range(4)]


def hooves(random: Random) -> Wave:
    beats = [knock(random, random.uniform(150, 380), 0.07) for _ in range(5)]
    falls = [
        (lead + stride * STRIDE + beat * 0.07, strength * beats[(horse + beat) % len(beats)])
        for horse, lead in enumerate(random.uniform(0, 0.13, 3))
        for stride in range(4)
        for beat, strength in enumerate((0.55, 0.7, 1))
    ]
    return shaped(layered(*falls, (0, 0.35 * noise(random, 1.6, 60, 240))), 0.25, 0.3)


def war_cry(random: Random) -> Wave:
    return shaped(crowd(random, 1.5, (170, 250, 262, 240), AH), 0.18, 1.2)


def crash(random: Random) -> Wave:
    splinters = shaped(noise(random, 0.4, 500, 4000), decay=7)
    return layered(
        (0, 0.8 * drum(random, 78)), (0, splinters), (0.01, 0.9 * _scattered(random, _arms(random), 18, 0.6, 2))
    )


def din(random: Random) -> Wave:
    voices = 0.7 * crowd(random, 2, tuple(random.uniform(140, 230, 6)), AH)
    return shaped(layered((0, voices), (0, _scattered(random, _arms(random), 44, 1.85))), 0.3, 0.2)


def rout(random: Random) -> Wave:
    """Cries and a horn that fall away, and arms thrown down."""
    cries = shaped(crowd(random, 1.6, (350, 320, 240, 170), OH), 0.06, 2.2)
    call = layered((0, horn(58, 0.25)), (0.25, horn(55, 0.25)), (0.5, horn(52, 0.7)))
    return layered((0, cries), (0.1, 0.3 * call), (0.25, 0.22 * _scattered(random, _arms(random), 9, 1)))


def rally(random: Random) -> Wave:
    call = layered((0, horn(62, 0.16)), (0.17, horn(62, 0.16)), (0.34, horn(69, 0.55)))
    return layered((0, 0.7 * echoed(call)), (0.6, shaped(crowd(random, 0.9, (170, 230, 250), AH), 0.1, 2)))


def graves(random: Random) -> Wave:
    """Earth splits, bones rattle and something groans."""
    splits = [shaped(noise(random, 0.16, 180, random.uniform(900, 2400)), 0.001, 6) for _ in range(3)]
    bones = [knock(random, random.uniform(700, 1400), 0.03) for _ in range(4)]
    groan = shaped(crowd(random, 2, (62, 84, 78, 58), OH), 0.6, 1)
    return layered(
        (0, 0.6 * drum(random, 48, 0.8)),
        (0, _scattered(random, splits, 9, 0.9, 1.6)),
        (0.5, 0.4 * _scattered(random, bones, 26, 1.5)),
        (0.3, 0.8 * groan),
    )
