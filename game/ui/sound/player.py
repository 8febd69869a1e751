"""Plays sounds, sparingly enough that a big battle stays clear."""

import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame

from game.storage.settings import Settings
from game.ui.sound.effects import EFFECTS, Effect
from game.ui.sound.music import music_loop
from game.ui.sound.synth import RATE, Wave

_MUSIC_CHANNEL = 0
_SIGNAL_CHANNELS = range(1, 5)
_BATTLE_CHANNELS = range(5, 13)
_MUSIC_PEAK = 0.2
_EFFECTS_HEADROOM = 1 - _MUSIC_PEAK
_BATTLE_HEADROOM = 0.4
_FAINTEST = 0.01

NO_DEVICE = "No audio device was found, so there is no sound."

log = logging.getLogger(__name__)


class _Playing(NamedTuple):
    rank: int
    peak: float


class Sound:
    """Silent until `start`, and for good if there is no audio device."""

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.monotonic) -> None:
        self.no_device = False
        self._clock = clock
        self._takes: dict[str, list[pygame.mixer.Sound]] = {}
        self._last_played: dict[str, float] = {}
        self._playing: dict[int, _Playing] = {}
        self._worker: threading.Thread | None = None
        self.set_volumes(settings)

    def set_volumes(self, settings: Settings) -> None:
        self._effects_volume = settings.master_volume * settings.effects_volume / 10_000
        self._music_volume = settings.master_volume * settings.music_volume / 10_000
        if self._worker:
            pygame.mixer.Channel(_MUSIC_CHANNEL).set_volume(self._music_volume)

    def start(self) -> None:
        """Opens the device and synthesises in the background."""
        try:
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            log.info("Running without sound: %s", error)
            self.no_device = True
            return
        pygame.mixer.set_num_channels(_BATTLE_CHANNELS.stop)
        self._worker = threading.Thread(target=self._synthesise, name="sound", daemon=True)
        self._worker.start()

    def wait_until_ready(self) -> None:
        if self._worker:
            self._worker.join()

    def stop(self) -> None:
        if self._worker:
            self.wait_until_ready()
            self._worker, self._takes = None, {}
            pygame.mixer.quit()

    def _synthesise(self) -> None:
        random = np.random.default_rng(1)
        for name, effect in EFFECTS.items():
            if not effect.battle:
                self._takes[name] = [_to_sound(effect.make(random), effect.peak)]
        channel = pygame.mixer.Channel(_MUSIC_CHANNEL)
        channel.play(_to_sound(music_loop(random), _MUSIC_PEAK), loops=-1)
        channel.set_volume(self._music_volume)
        # The menu needs none of these, so they come last.
        for name, effect in EFFECTS.items():
            if effect.battle:
                self._takes[name] = [
                    _to_sound(effect.make(random), effect.peak) for _ in range(2 if effect.rank else 3)
                ]

    def is_due(self, name: str) -> bool:
        """Whether an effect is ready, and its gap has passed."""
        return name in self._takes and self._clock() >= self._last_played.get(name, -np.inf) + EFFECTS[name].gap

    def play(self, name: str, volume: float = 1, pan: float = 0) -> bool:
        """Plays an effect, with `pan` from −1 (left) to 1. Returns False if it was dropped."""
        effect, gain = EFFECTS[name], min(volume, 1) * self._effects_volume
        if not self.is_due(name) or gain < _FAINTEST:
            return False
        free, room = self._make_room(effect, gain * effect.peak)
        gain = min(gain, room / effect.peak)
        if free is None or gain < _FAINTEST:
            return False
        takes = self._takes[name]
        takes.append(takes.pop(0))
        pan = min(max(pan, -1), 1)
        channel = pygame.mixer.Channel(free)
        channel.play(takes[0])
        channel.set_volume(gain * min(1, 1 - pan), gain * min(1, 1 + pan))
        self._last_played[name], self._playing[free] = self._clock(), _Playing(effect.rank, gain * effect.peak)
        return True

    def _make_room(self, effect: Effect, peak: float) -> tuple[int | None, float]:
        """A free channel, and the highest peak that it may have."""
        busy = {number: each for number, each in self._playing.items() if pygame.mixer.Channel(number).get_busy()}
        channels = _BATTLE_CHANNELS if effect.battle else _SIGNAL_CHANNELS
        lesser = [
            number for number in busy if busy[number].rank < effect.rank and (number in channels or not effect.battle)
        ]
        lesser.sort(key=busy.__getitem__, reverse=True)
        while True:
            free = next((number for number in channels if number not in busy), None)
            # Keeping the sum of the peaks in play under 1 means that the mix cannot clip.
            room = _EFFECTS_HEADROOM - sum(each.peak for each in busy.values())
            if effect.battle:
                room = min(room, _BATTLE_HEADROOM - sum(busy[number].peak for number in channels if number in busy))
            if not lesser or (free is not None and room >= peak):
                return free, room
            pygame.mixer.Channel(lesser[-1]).stop()
            del busy[lesser.pop()]


def _to_sound(wave: Wave, peak: float) -> pygame.mixer.Sound:
    samples = (wave * (peak * 32767 / np.abs(wave).max())).astype(np.int16)
    return pygame.mixer.Sound(buffer=samples.repeat(2).tobytes())
