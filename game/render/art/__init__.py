"""Sprites. They know nothing of a match."""
