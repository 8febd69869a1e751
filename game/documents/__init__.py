"""Reads a JSON file against a model, and words every fault and warning. It knows nothing of the game."""
