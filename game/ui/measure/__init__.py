"""Measure: has bots play a ladder or a sweep in the background, and shows what they find."""
