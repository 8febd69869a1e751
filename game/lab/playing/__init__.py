"""Plays many matches, and says what came of each."""
