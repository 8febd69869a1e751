"""The program's icon on Windows."""

import io
import struct

import pygame

from game.render.art.svg import load_svg

_SIZES = (16, 32, 48, 256)


def windows_icon() -> bytes:
    """The logo as an .ico file: a table of sizes, then a PNG of each."""
    pictures = [_png(size) for size in _SIZES]
    table, offset = struct.pack("<3H", 0, 1, len(_SIZES)), 6 + 16 * len(_SIZES)
    for size, picture in zip(_SIZES, pictures, strict=True):
        table += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return table + b"".join(pictures)


def _png(size: int) -> bytes:
    file = io.BytesIO()
    pygame.image.save(load_svg("ui/logo", (size, size)), file, "png")
    return file.getvalue()
