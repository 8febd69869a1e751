"""What only a real process shows."""

import json
import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from game.paths import bundled_root
from tests.support.sorties import skirmish, sortie

COMMAND = [sys.executable, str(bundled_root() / "main.py")]
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals, pipes or displays")


def run(*arguments, **environment):
    changed = {name: value for name, value in (os.environ | environment).items() if value is not None}
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, env=changed, check=False)


def heed_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and that is inherited."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_json_is_alone_on_standard_output_though_pygame_is_used(tmp_path):
    ran = run("forces", skirmish(tmp_path), "--json", "--png", tmp_path / "a.png", PYGAME_HIDE_SUPPORT_PROMPT=None)
    assert json.loads(ran.stdout)["scenario"] == "field"


def test_an_ascii_terminal(tmp_path):
    ran = run("forces", sortie(tmp_path, title="Брод"), PYTHONIOENCODING="ascii")
    assert (ran.returncode, ran.stderr) == (0, "") and "(x1.5) 675" in ran.stdout


def test_light_commands_leave_the_heavy_libraries_alone():
    imported = run("list", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "pydantic" in imported and "scipy" not in imported and "pygame" not in imported


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display():
    ran = run(SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None, XDG_RUNTIME_DIR=os.devnull)
    assert ran.returncode == 1 and "no display" in ran.stderr and "simulate" in ran.stderr


@posix_only
def test_a_closed_pipe():
    with subprocess.Popen([*COMMAND, "schema"], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@posix_only
def test_ctrl_c_keeps_a_ladders_finished_matches(tmp_path):
    arguments = ["ladder", sortie(tmp_path), "--seeds", "100", "--seconds", "3", "--jobs", "1", "--json"]
    command = [*COMMAND, *arguments, "--out", tmp_path / "out"]
    with subprocess.Popen(
        command, stdout=PIPE, stderr=PIPE, text=True, start_new_session=True, preexec_fn=heed_ctrl_c
    ) as process:
        assert "matches played" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
    kept = sum(preset["matches"] for preset in json.loads(out)["presets"])
    assert process.returncode == 130 and "Traceback" not in err and 40 <= kept < 400
    assert len((tmp_path / "out" / "results.csv").read_text().splitlines()) == kept + 1
