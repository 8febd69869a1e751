"""The ladder's processes, on bouts that are only numbers."""

import multiprocessing
import os
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from game.lab.playing.pool import play_all

FOR_EVER = -1


def play(bout):
    if bout == FOR_EVER:
        print("playing", flush=True)
        threading.Event().wait()
    return bout


@pytest.mark.skipif(os.name != "posix", reason="counts /dev/fd")
def test_a_job_costs_three_descriptors_and_gives_them_back():
    assert list(play_all([1], 1, play)) == [1]  # which also starts multiprocessing's own helper
    before = len(os.listdir("/dev/fd"))
    with closing(play_all([1, FOR_EVER, FOR_EVER], 3, play)) as results:
        assert next(results) == 1
        assert len(os.listdir("/dev/fd")) - before <= 3 * 3
    assert (len(os.listdir("/dev/fd")), multiprocessing.active_children()) == (before, [])


def test_a_worker_in_mid_match_ends_when_its_parent_is_killed():
    script = "from tests.lab.test_pool import *; list(play_all([FOR_EVER], 1, play))"
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as run:
        assert run.stdout.readline().strip() == b"playing"
        run.kill()
        # The worker shares the pipe, which therefore closes only when it has gone.
        assert run.communicate(timeout=60)[0] == b""
