"""The instruments. Each returns mono samples."""

from collections.abc import Iterable

import numpy as np

RATE = 32_000
Wave = np.ndarray
Random = np.random.Generator
AH, OH = (760, 1220, 2600), (480, 860, 2500)
"""The resonances that make a vowel."""
VOICES = 9


def pitch(note: float) -> float:
    """The frequency of a MIDI note; 62 is the D above middle C."""
    return 440 * 2 ** ((note - 69) / 12)


def _times(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE), dtype=np.float32) / RATE


def shaped(wave: Wave, attack: float = 0.002, decay: float = 5) -> Wave:
    """Fades in over `attack` seconds, falls by e to the `decay` over its length, and ends in silence."""
    times = np.arange(len(wave), dtype=np.float32) / RATE
    length = times[-1]
    return (
        wave * np.minimum(times / attack, 1) * np.exp(-decay * times / length) * np.minimum(8 - 8 * times / length, 1)
    )


def noise(random: Random, seconds: float, low: float, high: float) -> Wave:
    """Noise mostly between two frequencies."""
    count = int(seconds * RATE)
    frequencies = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = 1 / (1 + (low / frequencies) ** 4) / (1 + (frequencies / high) ** 4)
    wave = np.fft.irfft(np.fft.rfft(random.standard_normal(count)) * band, count)
    return wave / np.abs(wave).max()


def glide(start: float, end: float, seconds: float) -> Wave:
    return np.sin(2 * np.pi * np.cumsum(np.geomspace(start, end, int(seconds * RATE))) / RATE)


def _ringing(frequency: float, seconds: float, partials: Iterable[tuple[float, float]]) -> Wave:
    """Partials as (ratio, strength); the higher die sooner."""
    times = _times(seconds)
    wave = np.zeros_like(times)
    for ratio, strength in partials:
        if frequency * ratio < RATE / 2:
            wave += strength * np.sin(2 * np.pi * frequency * ratio * times) * np.exp(-1.1 * ratio * times / seconds)
    return wave


def lyre(note: float, seconds: float = 1.6) -> Wave:
    partials = [(number, float(np.sin(number * 0.7)) / number**1.3) for number in range(1, 8)]
    return shaped(_ringing(pitch(note), seconds, partials), 0.003, 3.5)


def metal(frequency: float, seconds: float) -> Wave:
    return shaped(_ringing(frequency, seconds, ((1, 0.6), (1.52, 0.4), (2.76, 0.35), (4.07, 0.2), (5.4, 0.1))), 0.001)


def knock(random: Random, frequency: float, seconds: float = 0.08) -> Wave:
    body = glide(frequency * 1.3, frequency, seconds)
    return shaped(body + 0.6 * noise(random, seconds, frequency, frequency * 5), 0.001, 7)


def drum(random: Random, frequency: float = 62, seconds: float = 0.5) -> Wave:
    skin = shaped(noise(random, seconds, 120, 900), decay=22)
    return shaped(glide(frequency * 1.7, frequency * 0.8, seconds)) + 0.5 * skin


def horn(note: float, seconds: float) -> Wave:
    """Brass: it slides up to its note, and brightens as it swells."""
    times = _times(seconds)
    bend = 1 - 0.05 * np.exp(-times * 22) + 0.003 * np.sin(2 * np.pi * 5.2 * times)
    phase = 2 * np.pi * pitch(note) * np.cumsum(bend) / RATE
    swell = np.minimum(times / 0.14, 1) * 0.74
    wave = np.sum([np.sin(number * phase) * swell ** (number - 1) for number in range(1, 9)], axis=0)
    return shaped(wave / 2, 0.04, 0.7)


def crowd(random: Random, seconds: float, tune: tuple[float, ...], vowel: tuple[int, ...]) -> Wave:
    """Hoarse voices that each follow the frequencies of `tune`, roughly and in their own register."""
    times = _times(seconds)
    knots = np.linspace(0, seconds, 24)
    buzz = 0.25 * random.standard_normal(len(times), np.float32)
    for voice in range(VOICES):
        line = np.interp(knots + random.uniform(-0.1, 0.1), np.linspace(0, seconds, len(tune)), tune)
        line *= random.uniform(0.78, 1.25) * random.normal(1, 0.025, len(knots))
        turns = np.cumsum(np.interp(times, knots, line / RATE))
        # A few stand out, or the tune would be lost in the roar.
        buzz += (turns - np.floor(turns) - 0.5) * (0.4 + 2 / (voice + 1))
    frequencies = np.fft.rfftfreq(len(times), 1 / RATE)
    mouth = sum(1 / (1 + ((frequencies - peak) / (70 + peak / 14)) ** 2) / (at + 1) for at, peak in enumerate(vowel))
    wave = np.fft.irfft(np.fft.rfft(buzz) * mouth, len(times))
    return wave / np.abs(wave).max()


def layered(*parts: tuple[float, Wave]) -> Wave:
    """Mixes waves, each given with its start in seconds."""
    mixed = np.zeros(max(int(start * RATE) + len(wave) for start, wave in parts), np.float32)
    for start, wave in parts:
        mixed[int(start * RATE) :][: len(wave)] += wave
    return mixed


def echoed(wave: Wave) -> Wave:
    """As heard across a valley."""
    return layered((0, wave), (0.083, wave * 0.22), (0.191, wave * 0.16), (0.337, wave * 0.09), (0.52, wave * 0.04))
