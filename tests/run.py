#!/usr/bin/env python3
"""Runs the tests, first installing what they need if it is missing. Arguments go to pytest, in the project's root.

With none, the whole suite is shared among the cores.
"""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    script = Path(__file__).resolve()
    sys.path[0] = str(script.parent.parent)
    from main import ROOT, prepare

    prepare(str(script), extra="dev")

    import pytest

    os.chdir(ROOT)
    sys.exit(pytest.main(sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]))
