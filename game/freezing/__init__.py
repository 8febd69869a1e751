"""Builds the folder that runs with no Python, and zips it with a kit."""
