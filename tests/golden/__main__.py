"""Records the golden digests of a new simulation version: `python -m tests.golden`."""

import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from game import Match
from game.content.scenario import Source, scenario_from
from game.storage.stored_match import replay_of
from game.version import SIMULATION_VERSION
from tests.golden.battles import BATTLES, DIGESTS, REPLAY
from tests.support.stored import FIELD, play_with_orders, write_watch

digests = {name: battle() for name, battle in BATTLES.items()}
recorded = json.loads(DIGESTS.read_bytes())
if recorded["simulation"] >= SIMULATION_VERSION and recorded["digests"] != digests:
    sys.exit("Play has changed, so raise SIMULATION_VERSION in game/version.py first.")
DIGESTS.write_text(json.dumps({"simulation": SIMULATION_VERSION, "digests": digests}, indent=2) + "\n")
with tempfile.TemporaryDirectory() as folder, chdir(folder):
    scenario = scenario_from(
        Source("watch.json", write_watch(Path()).read_text()), Source("field.json", json.dumps(FIELD))
    )
    REPLAY.write_bytes(replay_of((played := play_with_orders(Match.start(scenario))).match, played.past()))
