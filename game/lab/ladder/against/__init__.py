"""Compares a ladder with an older version of its files or rules, on the same seeds."""
