"""Measures how hard a scenario is, by having bots play it many times."""
