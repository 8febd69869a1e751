"""main.py, in a copy whose only dependency is a local wheel, so that no test needs the network."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import main

CLI = """
import multiprocessing, sys

def main():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(abs, [-7]), sys.argv[1:], sys.prefix.endswith(".venv"))
    return 3
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my game é"
    (root / "game").mkdir(parents=True)
    (root / "game" / "__init__.py").touch()
    (root / "game" / "cli.py").write_text(CLI)
    (root / "wheels").mkdir()
    shutil.copy(main.__file__, root)
    return root


def launch(root, python=sys.executable):
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (root / "wheels").as_uri()}
    command = [python, str(root / "main.py"), "two words"]
    return subprocess.run(command, cwd=root.parent, env=offline, capture_output=True, text=True, errors="replace")


def publish_wheel(root):
    with zipfile.ZipFile(root / "wheels" / "muster_probe-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            "muster_probe-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: muster_probe\nVersion: 1.0\n"
        )
        wheel.writestr(
            "muster_probe-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr("muster_probe-1.0.dist-info/RECORD", "")


def test_with_its_dependencies_it_just_runs(checkout):
    (checkout / "requirements.txt").write_text("numpy>=2.0,<99\n")
    result = launch(checkout)
    assert (result.returncode, result.stdout.startswith("7 ['two words']"), result.stderr) == (3, True, "")
    assert not (checkout / ".venv").exists()


def test_without_them_it_sets_itself_up_and_carries_on_after_a_failure(checkout):
    (checkout / "requirements.txt").write_text("muster_probe>=1\n")
    failed = launch(checkout)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert re.search("has no release of a package .* run the same command", failed.stderr)
    publish_wheel(checkout)
    resumed = launch(checkout)
    assert (resumed.returncode, resumed.stdout) == (3, "7 ['two words'] True\n")
    shutil.rmtree(checkout / "wheels")
    again = launch(checkout)
    assert (again.returncode, again.stdout, again.stderr) == (3, resumed.stdout, "")


@pytest.mark.skipif(os.name != "posix", reason="only there does an upgrade replace Python in place")
@pytest.mark.parametrize("activated", [False, True])
def test_an_environment_left_by_an_older_python_is_rebuilt(checkout, activated):
    (checkout / "requirements.txt").write_text("muster_probe>=1\n")
    publish_wheel(checkout)
    environment = checkout / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    next((environment / "lib").iterdir()).rename(environment / "lib" / "python3.9")
    settings = environment / "pyvenv.cfg"
    settings.write_text(re.sub(r"version = .*", "version = 3.9.2", settings.read_text()))
    result = launch(checkout, environment / "bin" / "python" if activated else sys.executable)
    assert (result.returncode, result.stdout) == (3, "7 ['two words'] True\n")
    assert result.stderr.count("Rebuilding") == 1 and not (environment / "lib" / "python3.9").exists()


NO_VERSIONS = "\nERROR: No matching distribution found for numpy>=2.0"
RETRYING = "WARNING: Retrying (Retry(total=0)) after connection broken by "


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (RETRYING + "'NewConnectionError('Temporary failure in name resolution')'" + NO_VERSIONS, "the network"),
        (RETRYING + "'SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]" + NO_VERSIONS, "trusted"),
        (RETRYING + "'ProxyError('Cannot connect to proxy.', NewConnectionError(" + NO_VERSIONS, "proxy cannot"),
        (NO_VERSIONS, f"for this Python ({sys.version.split()[0]})"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied: 'x'", "cannot be written"),
        ("error: metadata-generation-failed", "failed to compile"),
        ("ERROR: HTTP error 403 while getting numpy", "refused a download"),
        ("The virtual environment was not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("ERROR: Can not perform a '--user' install.", "the lines above"),
    ],
)
def test_a_failure_is_put_down_to_its_own_cause(output, cause):
    assert cause in main.cause_of(output)
    assert ("network" in main.cause_of(output)) == (cause == "the network")


def test_a_dependency_of_the_wrong_version_is_not_installed():
    assert main.is_installed(f"numpy>={np.__version__}")
    assert not any(map(main.is_installed, ["numpy>=99", "numpy>=1,<2", "muster_probe"]))


def test_it_understands_every_requirement_of_the_project():
    assert [needed for needed in main.requirements("dev") if not main.is_installed(needed)] == []


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("build --out there", "build"),
        ("pack mine.json --with-game", "build"),
        ("pack mine.json --with-game --build=there", ""),
        ("build --help", ""),
        ("play build", ""),
        ("", ""),
    ],
)
def test_pyinstaller_is_fetched_only_for_a_build(command, extra):
    assert main.extra_for(command.split()) == extra
    assert any(needed.startswith("pyinstaller") for needed in main.requirements(extra)) == bool(extra)


def test_an_old_python_is_told_so(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 9))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later"):
        main.prepare(str(Path(main.__file__)))
