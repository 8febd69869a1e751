"""Chooses values and draws conclusions from wins and losses alone. It knows nothing of the game."""
