"""Sound effects and music, synthesised while the menu opens. `effects.EFFECTS` lists the names."""

from game.ui.sound.player import NO_DEVICE, Sound

__all__ = ["NO_DEVICE", "Sound"]
