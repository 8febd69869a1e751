from itertools import count

import numpy as np
import pygame
import pytest

from game.storage.settings import Settings
from game.ui.sound import Sound
from game.ui.sound.effects import EFFECTS


@pytest.fixture(scope="module")
def sound():
    ticks = count()
    sound = Sound(Settings(master_volume=100, effects_volume=100), clock=lambda: next(ticks) / 100)
    sound.start()
    sound.wait_until_ready()
    yield sound
    sound.stop()


@pytest.mark.parametrize("name", EFFECTS)
def test_each_effect_is_audible_and_ends_without_a_click(name):
    wave = EFFECTS[name].make(np.random.default_rng(0))
    assert np.abs(wave).max() > 0.1
    assert abs(wave[0]) < 0.01 and abs(wave[-1]) < 0.01


def test_a_flood_of_blows_is_thinned_and_a_horn_still_sounds(sound):
    pygame.mixer.pause()
    played = [sound.play(name) for _ in range(100) for name in ("melee", "arrow", "siege")]
    assert 0 < sum(played) <= 8
    assert sound.play("horn")
    assert not sound.play("horn")


@pytest.mark.parametrize("name", ["crash", "alarm"])
def test_what_matters_most_is_heard_in_full_through_any_noise_without_clipping(sound, name):
    pygame.mixer.stop()
    for _ in range(50):
        for noise in ("melee", "arrow", "siege", "collapse"):
            sound.play(noise)
    assert sound.play(name)
    peaks = [each.peak for number, each in sound._playing.items() if pygame.mixer.Channel(number).get_busy()]
    assert EFFECTS[name].peak in peaks and sum(peaks) <= 0.8 + 1e-9


def test_no_audio_device_is_silence(monkeypatch):
    def fail(*_, **__):
        raise pygame.error("No such audio device")

    monkeypatch.setattr(pygame.mixer, "init", fail)
    sound = Sound(Settings())
    sound.start()
    assert not sound.play("victory")
