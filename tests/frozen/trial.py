"""A build as a tester gets it: zipped with a kit by its own program, unpacked elsewhere, and run with no Python."""

import io
import json
import os
import stat
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pygame

from game.freezing.layout import CONSOLE_PROGRAM, OPENING_KIT, WINDOW_PROGRAM
from game.freezing.stamp import files_in

ROOT = Path(__file__).resolve().parents[2]
_PATIENCE, _AT_REST = 300, 8


class Trial:
    def __init__(self, build, scratch):
        self.build, self.desk, self.home = build, scratch / "a desk", scratch / "hôme"
        self.desk.mkdir()
        self._environment = {"MUSTER_HOME": str(self.home), "PATH": ""}
        self._environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        self.source("build", "--out", build)
        pack = ["pack", "hold_the_ford", "--presets", "normal,hard", "--with-game", "--out", "ford.kit", "--json"]
        self.kit = self.desk / "ford.kit"
        self.zip = self.desk / json.loads(self._run([build / CONSOLE_PROGRAM, *pack]).stdout)["download"]
        self.folder = _unpack(self.zip, scratch / "Téléchargements [Ω] Игры")
        self.as_unpacked = self.listing()

    def listing(self):
        return {name: (self.folder / name).lstat().st_mtime_ns for name in files_in(self.folder)}

    def source(self, *arguments):
        """What Muster prints with `--json`, run from its source."""
        environment = os.environ | {"MUSTER_HOME": str(self.home)}
        return json.loads(self._run([sys.executable, ROOT / "main.py", *arguments, "--json"], 0, environment).stdout)

    def frozen(self, *arguments):
        """Likewise, from the unpacked build."""
        return json.loads(self._run([self.folder / CONSOLE_PROGRAM, *arguments, "--json"]).stdout)

    def refusal(self, *arguments):
        return self._run([self.folder / CONSOLE_PROGRAM, *arguments], 1).stderr

    def _run(self, command, code=0, environment=None):
        ran = subprocess.run(
            command,
            cwd=self.desk,
            env=environment or self._environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        assert ran.returncode == code, f"{command} gave {ran.returncode}:\n{ran.stderr}"
        return ran

    def picture(self, arguments, is_awaited=None, *, with_kit=False):
        """The first frame that `is_awaited`, or else the one it rests on. SDL's dummy driver writes each to a file."""
        drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}
        command = [(self.folder if with_kit else self.build) / WINDOW_PROGRAM, *arguments]
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        assert (command[0].parent / OPENING_KIT).exists() == with_kit
        with subprocess.Popen(command, cwd=self.desk, env=self._environment | drivers, **quiet) as game:
            try:
                return self._wait_for_frame(game, is_awaited)
            finally:
                game.kill()
                game.wait()
                for frame in self.desk.glob("*.bmp"):
                    frame.unlink()
                log = self.home / "muster.log"
                assert "Traceback" not in (said := log.read_text(encoding="utf-8") if log.exists() else ""), said

    def _wait_for_frame(self, game, is_awaited):
        last, changed_at = None, (began := time.monotonic())
        while game.poll() is None and time.monotonic() < began + _PATIENCE:
            for frame in sorted(self.desk.glob("*.bmp")):
                if (pixels := _pixels(frame)) is None:
                    break
                if is_awaited and is_awaited(pixels):
                    return pixels
                if not np.array_equal(pixels, last):
                    last, changed_at = pixels, time.monotonic()
                frame.unlink()
            if not is_awaited and last is not None and time.monotonic() > changed_at + _AT_REST:
                return last
            time.sleep(0.1)
        raise AssertionError(f"it drew no such frame; its exit code is {game.poll()}")


def _pixels(frame):
    """None while the file is being written: Windows locks it, and its size goes into its header last."""
    try:
        bmp = frame.read_bytes()
    except PermissionError:
        return None
    if len(bmp) < 6 or int.from_bytes(bmp[2:6], "little") != len(bmp):
        return None
    return pygame.surfarray.array3d(pygame.image.load(io.BytesIO(bmp))).reshape(-1, 3)


def _unpack(archive, folder):
    """As an unzip tool does. Python's own drops modes and links."""
    with zipfile.ZipFile(archive) as opened:
        for member in opened.infolist():
            file, mode = Path(opened.extract(member, folder)), member.external_attr >> 16
            if stat.S_ISLNK(mode):
                file.unlink()
                file.symlink_to(opened.read(member).decode())
            else:
                file.chmod(mode & 0o555)
    (top,) = folder.iterdir()
    return top
