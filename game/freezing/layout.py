"""The names of a build's parts."""

import sys

FOLDER = "Muster"
# On Windows a program has a console always or never, so there are two.
WINDOW_PROGRAM, CONSOLE_PROGRAM = ("Muster.exe", "muster-cli.exe") if sys.platform == "win32" else ("muster", "muster")
PROGRAMS = tuple(dict.fromkeys((WINDOW_PROGRAM, CONSOLE_PROGRAM)))
INTERNAL = "_internal"
OPENING_KIT = "playtest.kit"
"""Beside the program, it opens on start."""
ORIGINS = "origins.json"
"""In the work folder only, since it holds the builder's paths."""
