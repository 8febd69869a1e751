"""Writes small maps, missions and campaigns for tests, and loads them.

    scenario = load_map(tmp_path, ["..~..", "..=.."], spawns=[spawn("archer", 0, 0, 1)])
    scenario = load_mission(tmp_path, {"grid": {"width": 80}}, ai_setups=[{"waves": [{"archetype": "probe"}]}])

A map's `content` is a dict of its keys or a list of tile rows; keyword arguments add further keys.
"""

import json
import os
from pathlib import Path

import pytest

from game.content.scenario import load_scenario


def spawn(kind, x, z, owner=0, **keys):
    return {"type": kind, "x": x, "z": z, "player_id": owner, **keys}


def write_json(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def write_map(folder, content=(), *, stem="field", **keys):
    """Writes `folder/maps/STEM.json`. With no size given, the map is 50×50 open ground."""
    document = content if isinstance(content, dict) else {"tiles": list(content)} if content else {}
    return write_json(folder / "maps" / f"{stem}.json", document | keys)


def write_mission(folder, map_content=(), *, stem="sortie", **keys):
    """Writes `folder/missions/STEM.json`, and its map as `folder/maps/STEM_map.json`."""
    battlefield = write_map(folder, map_content, stem=f"{stem}_map")
    return write_json(folder / "missions" / f"{stem}.json", {"map_path": f"../maps/{battlefield.name}", **keys})


def write_campaign(folder, missions, *, stem="war", **keys):
    """Writes `folder/campaigns/STEM.json`. Each mission is a file's stem, or a whole entry."""
    entries = [{"mission_id": mission} if isinstance(mission, str) else mission for mission in missions]
    return write_json(folder / "campaigns" / f"{stem}.json", {"missions": entries, **keys})


def load_map(folder, content=(), **keys):
    return load_scenario(write_map(folder, content, **keys))


def load_mission(folder, map_content=(), **keys):
    return load_scenario(write_mission(folder, map_content, **keys))


def samples():
    """The Standard of Iron folder, with `maps/`, `missions/` and `campaigns/`. Skips the test if there is none."""
    if not os.environ.get("MUSTER_SAMPLES"):
        pytest.skip("MUSTER_SAMPLES is not set")
    return Path(os.environ["MUSTER_SAMPLES"]) / "standard-of-iron"
