"""Builds Muster and checks the result from end to end: `python -m tests.frozen`. It needs the build extra."""

import argparse
import sys
import tempfile
import traceback
from pathlib import Path

from game.cli.terminal import prepare_streams
from tests.frozen.checks import CHECKS
from tests.frozen.trial import Trial

parser = argparse.ArgumentParser("python -m tests.frozen", description=__doc__)
parser.add_argument("--build", type=Path, default=Path("dist", "Muster"), help="made first, unless it is up to date")
parser.add_argument("names", nargs="*", metavar="CHECK", help=f"only these, of {', '.join(CHECKS)}")
options = parser.parse_args()
if unknown := set(options.names) - set(CHECKS):
    parser.error(f"no such check: {', '.join(unknown)}")

prepare_streams()
failed = 0
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
    trial = Trial(options.build.resolve(), Path(scratch).resolve())
    for name in options.names or CHECKS:
        try:
            print(f"ok      {name}: {CHECKS[name](trial)}", flush=True)
        except Exception:
            failed += 1
            print(f"FAILED  {name}\n{traceback.format_exc()}", flush=True)
sys.exit(1 if failed else 0)
