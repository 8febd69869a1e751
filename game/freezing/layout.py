"""The names of a build's parts."""

import sys

FOLDER = "Muster"
PROGRAMS = {"Muster.exe": False, "muster-cli.exe": True} if sys.platform == "win32" else {"muster": True}
"""Whether each has a console. On Windows a program has one always or never, so there are two."""
INTERNAL = "_internal"
OPENING_KIT = "playtest.kit"
"""Beside the program, it opens on start."""
ORIGINS = "origins.json"
"""In the work folder only, since it holds the builder's paths."""
