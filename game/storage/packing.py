"""A snapshot as bytes: one line of JSON, then each array's own bytes, all deflated."""

import json
import re
import zlib
from math import prod

import numpy as np

from game.match.codec import Snapshot
from game.storage.archive import MEGABYTE, parse_json
from game.storage.damage import require

MOST_INFLATED = 40 * MEGABYTE
MOST_IN_ARRAYS = 96 * MEGABYTE
"""More than the above, because truth values are packed eight to a byte."""
_TOO_LARGE = "a snapshot unpacks to more than any match needs"
_PLAIN_TYPE = re.compile(r"[<>|](b1|[iu][1248]|f[48]|U[1-9]\d?)")


def pack(snapshot: Snapshot) -> bytes:
    arrays = snapshot.arrays
    layout = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    # Keys keep their order, because the simulation walks its dictionaries.
    line = json.dumps({"values": snapshot.values, "arrays": layout}, separators=(",", ":")).encode()
    bodies = ((np.packbits(array) if array.dtype == bool else array).tobytes() for array in arrays.values())
    return zlib.compress(b"".join([line, b"\n", *bodies]), 1)


def unpack(packed: bytes) -> Snapshot:
    """For use inside `reading`."""
    inflater = zlib.decompressobj()
    data = inflater.decompress(packed, MOST_INFLATED)
    require(inflater.eof, _TOO_LARGE if len(data) == MOST_INFLATED else "a snapshot is cut short")
    offset = data.index(b"\n") + 1
    document = parse_json(data[:offset])
    arrays, room = {}, MOST_IN_ARRAYS
    for name, (code, shape) in document["arrays"].items():
        well_formed = len(shape) <= 4 and all(type(side) is int and 0 <= side < 2**31 for side in shape)
        require(well_formed and _PLAIN_TYPE.fullmatch(code), f"{name} is not a plain array")
        dtype, count = np.dtype(code), prod(shape)
        room -= count * dtype.itemsize
        require(room >= 0, _TOO_LARGE)
        if dtype.kind == "b":
            stored = np.frombuffer(data, np.uint8, (count + 7) // 8, offset)
            arrays[name] = np.unpackbits(stored, count=count).view(bool).reshape(shape)
        else:
            stored = np.frombuffer(data, dtype, count, offset)
            arrays[name] = stored.astype(dtype.newbyteorder("="), copy=False).reshape(shape)
        offset += stored.nbytes
    return Snapshot(document["values"], arrays)
