"""A small, busy mission for storage tests, and ways to tamper with what is stored."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.match import Match
from game.sim.orders import Order
from game.storage.archive import checksum
from game.storage.database import database_path
from game.storage.packing import pack, unpack
from game.storage.recording import Recording
from game.terrain.grid import to_units
from tests.support.files import spawn, write_mission

FIELD = {
    "name": "Gué",
    "grid": {"width": 48, "height": 40},
    "starting_resources": {"gold": 400, "food": 300, "wood": 200},
    "forests": [{"x": 6, "z": 6, "radius": 3}],
    "rivers": [{"start": [24, -2], "end": [24, 14], "width": 2}],
    "world_props": [{"type": "boulder", "x": 10, "z": 26}],
    "spawns": [
        *(spawn("swordsman", 12, 16 + 2 * row, 1) for row in range(4)),
        spawn("builder", 8, 24, 1),
        spawn("archer", 19, 19, 2),
        spawn("spearman", 40, 24, 2),
    ],
    "structures": [spawn("barracks", 5, 18, 1), spawn("barracks", 43, 18, 2)],
    "undead_zones": [{"id": "barrow", "x": 30, "z": 35, "radius": 3, "awaken_on": ["mission_start"]}],
}
WAVE_TICK = 120


def write_watch(folder, spearmen=3, stem="watch", **keys):
    """A fight and a rising from the start, a wave at 12 s, and a late one of so many spearmen."""
    waves = [
        {"timing": timing, "entry_point": {"x": 46, "z": 8}, "composition": [{"type": "spearman", "count": count}]}
        for timing, count in ((WAVE_TICK / 10, 1), (300, spearmen))
    ]
    mission = {
        "title": "Veillée",
        "ai_setups": [{"posture": "field", "waves": waves}],
        "victory_conditions": [{"type": "survive_duration", "duration": 900}],
    }
    return write_mission(folder, FIELD, stem=stem, **(mission | keys))


def start(path, difficulty="brutal", **choices):
    scenario = load_scenario(path)
    return Match.start(scenario, Launch.of(scenario, difficulty, **choices))


def march(match, x, z, kind="move", **details):
    """An order to all the human's troops, in numpy's numbers as the interface gives it."""
    troops = match.world.troops
    return Order(kind, 1, tuple(troops.id[troops.owner == match.human]), to_units(x), to_units(z), **details)


def play_with_orders(match, seconds=35):
    """Orders before the first step, several on one tick, on a snapshot's tick, and after the last step."""
    recording = Recording(match)
    assert recording.submit(march(match, 16, 20, "attack_move")) is None
    recording.run(5)
    assert recording.submit(march(match, 10, 12)) is None
    assert recording.submit(march(match, 14, 20, "guard", queued=True)) is None
    assert recording.submit(Order("recruit", 1, target=999, what="archer")) is not None
    recording.pin_note("  The <b>left</b>\nis thin ")
    recording.run(min(seconds, 30) - 5)
    assert recording.submit(march(match, 10, 20)) is None
    recording.run(max(seconds - 30, 0))
    assert recording.submit(march(match, 9, 14)) is None
    return recording


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def with_header(data, without=(), **changes):
    parts = parts_of(data)
    header = {key: value for key, value in json.loads(parts["header.json"]).items() if key not in without}
    return zipped(parts | {"header.json": json.dumps(header | changes)})


def with_part(data, name, content):
    """With the checksum put right, so that only deeper checks can object."""
    parts = parts_of(data)
    checksums = json.loads(parts["header.json"])["checksums"] | {name: checksum(content)}
    return with_header(zipped(parts | {name: content}), checksums=checksums)


def with_snapshot(data, edit, index=0):
    """With the digest put right too."""
    parts, name = parts_of(data), f"snapshots/{index:05}.bin"
    snapshot, marks = unpack(parts[name]), json.loads(parts["header.json"])["marks"]
    snapshot.arrays.update({key: array.copy() for key, array in snapshot.arrays.items()})
    edit(snapshot)
    marks[index]["digest"] = snapshot.digest
    return with_header(with_part(data, name, pack(snapshot)), marks=marks)


def sql(statement, *values):
    with closing(sqlite3.connect(database_path())) as database, database:
        return database.execute(statement, values).fetchall()


def stored_save(name):
    return sql("SELECT archive FROM saves WHERE name = ?", name)[0][0]


def replace_save(name, data):
    sql("UPDATE saves SET archive = ? WHERE name = ?", data, name)


def as_far_as(found, expected):
    """`found` without the keys that later reports have added."""
    if isinstance(expected, dict):
        return {key: as_far_as(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_far_as(*pair) for pair in zip(found, expected, strict=True)]
    return found
