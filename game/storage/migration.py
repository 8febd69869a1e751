"""Brings a snapshot of an earlier release up to today's state. What merely has a new field needs nothing here."""

from typing import Any

import numpy as np

from game.ai.mind import Intent
from game.match.codec import Snapshot
from game.mission.ending_text import ending_text, possible_endings
from game.mission.state import EndedBy, Script
from game.terrain.grid import MOST_SIDES

_FOG_MARGIN_OF_1_0 = 12
_NATIONS_OF_1_0 = ["roman_republic", "carthage", "iron_sepulcher"]
_TYPE_FOR_BODY = ("swordsman", "archer", "horse_swordsman", "catapult", "elephant")
_PURPOSES = {
    "Taking a neutral barracks": Intent.TAKING_A_CAMP,
    "Attacking an enemy camp": Intent.ATTACKING,
    "Clearing the undead": Intent.CLEARING_UNDEAD,
    "Hunting the enemy": Intent.HUNTING,
}
LESSON_STEPS = {6: 8, 7: 11}
"""The raid and the last step, which have had others put before them."""
_STREAMS_APART = 0x632BE59BD9B4E019


def migrate(snapshot: Snapshot) -> str:
    """In place. Returns 1.0's words for how the match ended, if it had, which `recover_ending` needs."""
    values = snapshot.values
    if "layout" in values:
        return ""
    sim, script = values["sim"], values["script"]
    troops, buildings = values["troop_types"], values["building_types"]
    values["types"] = {"troop types": troops, "building types": buildings, "nations": _NATIONS_OF_1_0}
    _add_fog_memory(snapshot)
    columns = sim["troops"]["columns"]
    columns[columns.index("stance")] = "action"
    script["lesson"] = LESSON_STEPS.get(script["lesson"], script["lesson"])
    facts = set(script["once_true"])
    script["pasts"] = {slot: _past(facts, slot, buildings) for slot in script["camps"]}
    for mind in values["minds"]:
        sim["owners"][mind["slot"]] |= {"automatic": mind["active"], "resigned": f"{mind['slot']} resigned" in facts}
        mind["random"] = (sim["random"] + mind["slot"] * _STREAMS_APART) % 2**64
        _migrate_mind(mind, snapshot, troops)
    return str(script.pop("ending"))


def recover_ending(script: Script, words: str) -> None:
    """1.0 kept the sentence. If none reads the same today, the first for that outcome is used."""
    endings = possible_endings(script)
    fitting = (EndedBy.LOSS, EndedBy.NO_CAMP) if script.state.outcome == "defeat" else (EndedBy.WIN, EndedBy.LAST_SIDE)
    alike = [ending for ending in endings if ending_text(script, ending) == words]
    script.state.ending = (alike or [ending for ending in endings if ending.by in fitting])[0]


def _add_fog_memory(snapshot: Snapshot) -> None:
    """1.0 showed every side which props were gone."""
    sim, arrays = snapshot.values["sim"], snapshot.arrays
    remembered = arrays["sim.remembered"]
    added = {
        "remembered_sites": np.zeros(remembered.shape, bool),
        "props_seen_gone": np.tile(arrays["sim.prop_loads"] == 0, (min(len(remembered), MOST_SIDES), 1)),
    }
    for name, array in added.items():
        sim[name], arrays[f"sim.{name}"] = {"array": f"sim.{name}"}, array
    sim["fog_margin"] = _FOG_MARGIN_OF_1_0


def _past(facts: set[str], slot: str, buildings: list[str]) -> dict[str, Any]:
    return {
        **{f"had_{what}": f"{what} of {slot}" in facts for what in ("commander", "troops", "following")},
        "had_buildings": [name for name in buildings if f"{name} of {slot}" in facts],
        "faced_commander": f"enemy commander of {slot}" in facts,
        "is_out": f"{slot} is out" in facts,
    }


def _migrate_mind(mind: dict[str, Any], snapshot: Snapshot, troops: list[str]) -> None:
    """What it had put off for a minute or two, it may now try again at once."""
    del mind["shunned"]
    mind["intent"] = _PURPOSES.get(mind["intent"], Intent.MUSTERING)
    if sortie := mind.pop("sortie"):
        mind["expedition"] = sortie | {"purpose": _PURPOSES[sortie["purpose"]]}
    columns, name = mind["sightings"]["columns"], mind["sightings"]["data"]["array"]
    at, data = columns.index("body"), snapshot.arrays[name].copy()
    columns[at], data[at] = "kind", np.array([troops.index(each) for each in _TYPE_FOR_BODY])[data[at]]
    snapshot.arrays[name] = data
