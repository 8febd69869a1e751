"""What a cluster's worker runs. Only text and bytes come and go, so that any version can read the question."""

import json
import tempfile
import threading
from dataclasses import asdict, replace
from pathlib import Path

from game.lab.playing.bouts import Bout
from game.lab.playing.build import Build
from game.lab.playing.pool import attempt
from game.lab.playing.wire import bout_text, read_bout, result_text
from game.rules.ruleset import bundled_rules

# Both are read with the code, so that a later edit on disk cannot pass for what this process plays.
_LOADED = Build.on_disk()
bundled_rules()

_ONE_AT_A_TIME = threading.Lock()
"""A process's matches share their ground, and threads would gain nothing."""


def own_build() -> dict[str, object]:
    return asdict(_LOADED)


def job_text(bout: Bout, build: Build) -> str:
    return json.dumps({"build": asdict(build), "bout": bout_text(bout), "recorded": bout.replay is not None})


def play_job(text: str) -> tuple[str, bytes]:
    """The result, and the replay if one was asked for."""
    job = json.loads(text)
    if job["build"] != own_build():
        raise RuntimeError("the worker has another version of Muster")
    with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix="muster-") as folder:
        replay = Path(folder, "match.replay")
        result = attempt(replace(read_bout(job["bout"]), replay=replay if job["recorded"] else None))
        return result_text(result), replay.read_bytes() if replay.exists() else b""
