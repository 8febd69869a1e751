"""The ladder's processes, on bouts that are only numbers."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from game.lab.playing.errors import Stopped
from game.lab.playing.pool import Pool

FOR_EVER, WHO = -1, -2


def play(bout):
    if bout == FOR_EVER:
        print("playing", flush=True)
        threading.Event().wait()
    return os.getpid() if bout == WHO else bout


@pytest.mark.skipif(os.name != "posix", reason="counts /dev/fd")
def test_a_job_costs_three_descriptors_and_gives_them_back():
    with closing(Pool(1, play)) as pool:
        assert list(pool.play([1])) == [1]  # which also starts multiprocessing's own helper
    before = len(os.listdir("/dev/fd"))
    with closing(Pool(3, play)) as pool, closing(pool.play([1, FOR_EVER, FOR_EVER])) as results:
        assert next(results) == 1
        assert len(os.listdir("/dev/fd")) - before <= 3 * 3
    assert (len(os.listdir("/dev/fd")), multiprocessing.active_children()) == (before, [])


def test_a_worker_in_mid_match_ends_when_its_parent_is_killed():
    script = "from tests.lab.test_pool import *; list(Pool(1, play).play([FOR_EVER]))"
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as run:
        assert run.stdout.readline().strip() == b"playing"
        run.kill()
        # The worker shares the pipe, which therefore closes only when it has gone.
        assert run.communicate(timeout=60)[0] == b""


def test_workers_last_from_call_to_call_and_one_that_died_in_between_costs_no_match():
    with closing(Pool(1, play)) as pool:
        first = list(pool.play([WHO]))
        assert list(pool.play([WHO])) == first
        (worker,) = (child for child in multiprocessing.active_children() if [child.pid] == first)
        worker.kill()
        worker.join()
        assert list(pool.play([7])) == [7]


def test_a_pool_runs_on_another_thread_at_low_priority_until_it_is_stopped():
    stopping = threading.Event()
    with closing(Pool(1, play, low_priority=True, stopping=stopping)) as pool, ThreadPoolExecutor() as threads:
        results = pool.play([WHO, FOR_EVER])
        worker = threads.submit(next, results).result()
        assert os.name != "posix" or os.getpriority(os.PRIO_PROCESS, worker) == min(os.nice(0) + 10, 19)
        endless = threads.submit(next, results)
        stopping.set()
        assert isinstance(endless.exception(60), Stopped)
        assert worker not in [child.pid for child in multiprocessing.active_children()]
