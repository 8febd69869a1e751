"""Records the golden digests of a new simulation version: `python -m tests.golden`."""

import json
import sys

from game.version import SIMULATION_VERSION
from tests.golden.battles import BATTLES, DIGESTS

digests = {name: battle() for name, battle in BATTLES.items()}
recorded = json.loads(DIGESTS.read_bytes())
if recorded["simulation"] >= SIMULATION_VERSION and recorded["digests"] != digests:
    sys.exit("Play has changed, so raise SIMULATION_VERSION in game/version.py first.")
DIGESTS.write_text(json.dumps({"simulation": SIMULATION_VERSION, "digests": digests}, indent=2) + "\n")
