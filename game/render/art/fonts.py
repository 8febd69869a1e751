"""The typefaces."""

from importlib.resources import files

import pygame

# The packages' own lists of their files come from a glob, which finds nothing under a path with brackets in it.
FONT_FILES = {
    "sans": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Semibold.ttf"),
    "serif": ("font_source_serif_pro", "SourceSerifPro-Semibold.otf"),  # its .ttf gives % almost no width
}


def load_font(face: str, pixels: int) -> pygame.Font:
    package, name = FONT_FILES[face]
    return pygame.Font(str(files(package) / "files" / name), pixels)
