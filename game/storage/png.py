"""PNG files. pygame can neither sign one nor pack one lightly, and its own packing can take three frames."""

import struct
import zlib

_MAGIC = b"\x89PNG\r\n\x1a\n"
_AFTER_HEADER = len(_MAGIC) + 25


def png_of(pixels: bytes, size: tuple[int, int], *, level: int = 6, signature: str = "") -> bytes:
    """From rows of 8-bit red, green and blue."""
    row = 3 * size[0]
    rows = b"".join(b"\0" + pixels[start : start + row] for start in range(0, len(pixels), row))
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    signed = _signed(signature) if signature else b""
    return _MAGIC + header + signed + _chunk(b"IDAT", zlib.compress(rows, level)) + _chunk(b"IEND", b"")


def is_signed(png: bytes, signature: str) -> bool:
    return png.startswith(_MAGIC) and png.startswith(_signed(signature), _AFTER_HEADER)


def _signed(signature: str) -> bytes:
    return _chunk(b"tEXt", b"Software\0" + signature.encode())


def _chunk(name: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)
