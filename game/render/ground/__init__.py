"""Paints the parts of a map that never change."""
