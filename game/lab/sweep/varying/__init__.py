"""Finds a number in a content file by its path, and changes it in the text."""
