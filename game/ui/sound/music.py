"""A quiet loop for lyre and frame drum, in the Dorian mode on D."""

from game.ui.sound.synth import RATE, Random, Wave, drum, echoed, layered, lyre

_BEAT = 0.42
_BEATS_IN_BAR = 6
_REST = 0
# Each bar is its bass note and a melody note for every beat.
_BARS = (
    (50, (62, 0, 65, 69, 0, 67)),
    (50, (65, 0, 64, 62, 0, 0)),
    (48, (64, 0, 67, 72, 0, 71)),
    (45, (69, 0, 0, 0, 0, 0)),
    (53, (69, 0, 72, 74, 0, 72)),
    (55, (71, 0, 69, 67, 0, 65)),
    (48, (64, 0, 65, 64, 0, 60)),
    (50, (62, 0, 0, 0, 0, 0)),
    (50, (0, 0, 0, 74, 0, 76)),
    (53, (77, 0, 76, 74, 0, 72)),
    (55, (74, 0, 71, 67, 0, 0)),
    (45, (69, 0, 0, 0, 0, 0)),
    (53, (65, 0, 67, 69, 0, 65)),
    (48, (67, 0, 64, 60, 0, 64)),
    (50, (62, 0, 0, 0, 0, 0)),
    (50, (0, 0, 0, 0, 0, 0)),
)


def music_loop(random: Random) -> Wave:
    notes = {note for bass, melody in _BARS for note in (bass, bass + 7, bass + 12, *melody)} - {_REST}
    strings = {note: lyre(note, 2.4) for note in notes}
    low, high = drum(random, 58, 0.6), drum(random, 120, 0.2)
    parts = []
    for bar, (bass, melody) in enumerate(_BARS):
        beats = [(0, 0.7, strings[bass]), (2, 0.35, strings[bass + 7]), (4, 0.3, strings[bass + 12])]
        beats += [(0, 0.5, low), (3, 0.16, high), (5, 0.1, high)]
        beats += [(beat, 0.85, strings[note]) for beat, note in enumerate(melody) if note != _REST]
        for beat, strength, wave in beats:
            start = (bar * _BEATS_IN_BAR + beat) * _BEAT + random.uniform(0, 0.015)
            parts.append((start, wave * (strength * random.uniform(0.85, 1))))
    music = echoed(layered(*parts))
    length = int(len(_BARS) * _BEATS_IN_BAR * _BEAT * RATE)
    # What still rings at the end carries over to the start, so that the loop has no seam.
    music[: len(music) - length] += music[length:]
    return music[:length]
