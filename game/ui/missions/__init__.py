"""The list of missions."""
