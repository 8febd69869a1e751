"""A real Dask scheduler and real worker processes, all on this machine's loopback address."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pytest

from game.cli import main
from game.content.scenario import load_scenario
from game.difficulty import preset_or_trial
from game.lab.playing import cluster, remote
from game.lab.playing.bouts import Bout, launches, play_bout
from game.lab.playing.build import Build
from game.lab.playing.errors import ClusterError
from game.paths import bundled_root
from game.storage.playback import verify_replay
from tests.support.sorties import sortie

ROOT = Path(__file__).parents[2]
PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """Starts a Dask program that finds Muster, if at all, only in `install`."""
    with ExitStack() as started:

        def start(program, *arguments, install=""):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *PRIVATE, *map(str, arguments)]
            settings = {"PYTHONPATH": str(install), "TMPDIR": str(tmp_path)}
            process = subprocess.Popen(command, cwd=tmp_path, env=os.environ | settings, stderr=subprocess.DEVNULL)
            started.enter_context(process)
            started.callback(process.kill)
            return process

        yield start


def address_in(file):
    for _ in range(1200):
        if file.exists() and (text := file.read_text()).endswith("}"):
            return json.loads(text)["address"]
        time.sleep(0.05)
    pytest.fail("the scheduler did not start")


def install_with_other_rules(folder):
    shutil.copytree(ROOT / "game", folder / "game")
    shutil.copytree(bundled_root() / "assets" / "rules", folder / "assets" / "rules")
    troops = json.loads((folder / "assets/rules/troops.json").read_bytes())
    troops["spearman"]["health"] += 1
    (folder / "assets/rules/troops.json").write_text(json.dumps(troops))
    return folder


def bouts_in(folder, seeds):
    mission = sortie(folder / "content")
    (folder / "content" / "rules.json").write_text('{"troops": {"swordsman": {"health": 77}}}')
    scenario, trial = load_scenario(mission, rules=folder / "content" / "rules.json"), preset_or_trial("x1.25")
    shutil.rmtree(folder / "content")  # so that it can only travel with the job
    return [
        Bout(scenario.sources, trial, launch, 10, scenario.override, folder / f"{launch.seed}.replay")
        for launch in launches(scenario, trial, seeds)
    ]


def test_a_cluster_plays_as_this_machine_does_whatever_befalls_its_workers(dask, tmp_path, monkeypatch):
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", tmp_path / "scheduler.json")
    bouts, other = bouts_in(tmp_path, range(1, 11)), install_with_other_rules(tmp_path / "other")
    expected = {bout: replace(play_bout(replace(bout, replay=None)), bout=bout) for bout in bouts}
    address, warnings = address_in(tmp_path / "scheduler.json"), []
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
    with pytest.raises(ClusterError, match="has no workers"):
        cluster.Cluster(address, warnings.append)

    doomed, _, _ = (
        dask("worker", address, "--no-nanny", "--nthreads", 1, install=install) for install in (ROOT, ROOT, other)
    )
    with cluster.Client(address, set_as_default=False) as onlooker:
        onlooker.wait_for_workers(3, timeout=120)
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 120)
    with closing(cluster.Cluster(address, warnings.append)) as workers:
        running = workers.play(bouts)
        results = [next(running)]
        doomed.kill()
        results += running
        assert len(results) == len(bouts) and {result.bout: result for result in results} == expected
        assert verify_replay(bouts[-1].replay).match.digest() == expected[bouts[-1]].digest
        assert len(warnings) == 1 and "refused: it has another version of Muster's bundled rules" in warnings[0]

        scheduler.kill()
        with pytest.raises(ClusterError, match="stopped answering"):
            list(workers.play(bouts))


@pytest.mark.parametrize("other", [{"version": "0.9"}, {"simulation": 0}, {"code": "0"}, {"rules": "0"}])
def test_each_job_checks_the_workers_version(tmp_path, other):
    (bout,) = bouts_in(tmp_path, [1])
    build = replace(Build.on_disk(), **other)
    assert build.difference(Build.on_disk())
    with pytest.raises(RuntimeError, match="another version"):
        remote.play_job(remote.job_text(bout, build))


@pytest.fixture
def closed_port():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        return f"127.0.0.1:{ours.getsockname()[1]}"


def test_a_scheduler_that_is_not_there_is_named(tmp_path, capsys, monkeypatch, closed_port):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    assert main(["ladder", str(sortie(tmp_path)), "--cluster", closed_port]) == 1
    out, err = capsys.readouterr()
    assert not out and err.startswith(f"error: no Dask scheduler answers at tcp://{closed_port}")


def test_without_the_extra_it_says_what_to_install(tmp_path, capsys, monkeypatch, closed_port):
    monkeypatch.delitem(sys.modules, cluster.__name__)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["ladder", str(sortie(tmp_path)), "--cluster", closed_port]) == 1
    assert "-m pip install dask distributed" in capsys.readouterr().err


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:99999", "no address"])
def test_what_is_no_address_is_refused_before_anything_is_tried(capsys, monkeypatch, address):
    monkeypatch.setattr(cluster, "Client", None)
    assert main(["ladder", "two_fords", "--cluster", address]) == 2
    assert "must be a scheduler's address" in capsys.readouterr().err
