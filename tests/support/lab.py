"""A mission that is played in milliseconds, and a stand-in for the lab's workers, which are slow to start."""

from game.lab.playing.bouts import play_bout
from game.lab.playing.errors import Stopped
from game.lab.playing.pool import attempt
from tests.support.sorties import group, sortie, wave

BRIEF = 8
"""Seconds in which `last_stand` is decided."""


def last_stand(folder, **keys):
    """A lone, frail commander must last out a wave. One archer is too slow to kill him, and Hard's two are not."""
    rules = {"troops": {"roman_veteran_consul": {"health": 60}}}
    enemy = {"starting_units": [], "waves": [wave(1, x=9, z=12, timing=0)]}
    player = {"starting_units": [group("roman_veteran_consul", 1, 2, 12), group("builder", 1, 2, 22)]}
    wins = [{"type": "survive_duration", "duration": BRIEF}]
    return sortie(folder, enemy=enemy, player_setup=player, victory_conditions=wins, rules=rules, **keys)


class InThisProcess:
    """Takes the place of a `Pool`."""

    def __init__(self, jobs=1, play=play_bout, *, stopping=None, **_):
        self.stopping, self._play = stopping, play

    def play(self, bouts):
        for bout in bouts:
            if self.stopping and self.stopping.is_set():
                raise Stopped
            yield attempt(bout, self._play)

    def close(self):
        pass
