"""A chronicle as a part of a save or a replay."""

import json
from collections.abc import Iterator
from functools import cache

from pydantic import TypeAdapter

from game.chronicle.record import MOST_DEEDS, MOST_FIGHTS, Chronicle
from game.match import Match
from game.storage.archive import CHRONICLE, MEGABYTE, Archive
from game.storage.damage import reading, require
from game.terrain.grid import TILE

MOST_BYTES = 8 * MEGABYTE


def chronicle_text(chronicle: Chronicle) -> bytes:
    return json.dumps(chronicle, default=vars, separators=(",", ":"), check_circular=False).encode()


def read_chronicle(archive: Archive, match: Match) -> Chronicle:
    """`match` is as the archive ends. One that was stored with no chronicle gets one that begins there."""
    if CHRONICLE not in archive:
        return Chronicle(match.tick)
    with reading(archive.label):
        chronicle = _adapter().validate_json(archive.read(CHRONICLE, MOST_BYTES))
        fights, deeds, rules, ground = chronicle.fights, chronicle.deeds, match.scenario.rules, match.world.ground
        require(len(fights) <= MOST_FIGHTS and len(deeds) <= MOST_DEEDS, "its chronicle is too long")
        require(all(fight.surges and fight.parts for fight in fights), "its chronicle has an empty fight")
        require(max(_slots(chronicle), default=0) < len(match.records), "its chronicle has an unknown owner")
        require({*_types(chronicle)} <= {*rules.troops, *rules.buildings}, "its chronicle has an unknown type")
        happenings = [(deed.tick, deed.x, deed.z) for deed in deeds]
        happenings += [(max(fight.end, tick), x, z) for fight in fights for _, tick, x, z in fight.surges]
        require(
            all(
                tick <= match.tick and x <= ground.width * TILE and z <= ground.height * TILE
                for tick, x, z in happenings
            ),
            "its chronicle tells of another time or place",
        )
        return chronicle


@cache
def _adapter() -> TypeAdapter[Chronicle]:
    return TypeAdapter(Chronicle)


def _slots(chronicle: Chronicle) -> Iterator[int]:
    yield from chronicle.service
    yield from (blow[0] for blow in chronicle.last_blows.values())
    for deed in chronicle.deeds:
        yield from (deed.owner, deed.by)
    for fight in chronicle.fights:
        for slot, part in fight.parts.items():
            yield from (slot, *part.harm)


def _types(chronicle: Chronicle) -> Iterator[str]:
    yield from (kind for kinds in chronicle.service.values() for kind in kinds)
    yield from (blow[1] for blow in chronicle.last_blows.values())
    yield from (deed.what for deed in chronicle.deeds if deed.kind != "rising")
    for part in (part for fight in chronicle.fights for part in fight.parts.values()):
        yield from part.lost
        for harm in part.harm.values():
            yield from (*harm.strikers, *harm.counters, *(kind for kinds in harm.counters.values() for kind in kinds))
