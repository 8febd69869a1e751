"""Finds the value at which a bot wins a given share of its matches."""
