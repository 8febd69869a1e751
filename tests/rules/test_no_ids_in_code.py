"""Code asks what a type does, never what it is called."""

import json
import re

from game import Launch, Match
from game.content.scenario import Source, scenario_from
from game.rules.likeness import SECTIONS
from game.rules.ruleset import Ruleset
from tests.golden.battles import CAMPS, VALLEY, VALLEY_KEYS
from tests.support.rules import RULES

NEW_IDS = {name: f"kind_{number}" for number, name in enumerate([*RULES.troops, *RULES.buildings, *RULES.nations])}
NOT_IDS = ("looks", "body", "weapon", "aliases")


def renamed(part, key=""):
    if key in NOT_IDS or key == "counters":
        return part
    if isinstance(part, dict):
        return {NEW_IDS[name] if key in SECTIONS else name: renamed(value, name) for name, value in part.items()}
    if isinstance(part, list):
        return [*map(renamed, part)]
    return NEW_IDS.get(part, part) if isinstance(part, str) else part


def played(document, rules):
    scenario = scenario_from(Source("valley.json", json.dumps(document)), stored=rules)
    match = Match.start(scenario, Launch.of(scenario, "brutal", seed=3, stand_in=True))
    match.run(1500)
    return match.report() | {"digest": None, "rules_changed": None}


def test_a_whole_match_plays_the_same_with_every_id_renamed():
    document = {"spawns": CAMPS, "tiles": VALLEY, **VALLEY_KEYS}
    usual = played(document, RULES)
    other = played(renamed(document), Ruleset.of(renamed(json.loads(RULES.text))))
    assert usual["outcome"] and len({building["type"] for building in usual["buildings"]}) > 3
    old_ids = {new: old for old, new in NEW_IDS.items()}
    assert json.loads(re.sub(r"kind_\d+", lambda found: old_ids[found[0]], json.dumps(other))) == usual
