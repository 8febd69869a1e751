"""Sound effects and music, synthesised while the menu opens. `effects.EFFECTS` lists the names."""

from game.ui.sound.player import Sound

__all__ = ["Sound"]
