"""How a build starts, when there may be no arguments and no console."""

import os
import sys

import pygame
import pytest

from game.cli import frozen
from game.freezing.layout import CONSOLE_PROGRAM, OPENING_KIT
from tests.support.builds import as_a_build


@pytest.fixture
def boxes(monkeypatch, tmp_path):
    shown = []
    as_a_build(monkeypatch, tmp_path)
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, **_: shown.append(" ".join(text.split())))
    return shown


def test_a_double_click_opens_the_menu_or_the_kit_and_a_drop_opens_its_file(boxes, tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(frozen, "main", lambda command: commands.append(command) or 0)
    monkeypatch.chdir(tmp_path)
    frozen.start([])
    for name in (OPENING_KIT, "my map.json", "won.REPLAY", "list"):
        (tmp_path / name).touch()
    for arguments in ([], ["my map.json"], ["won.REPLAY"], ["list"], ["--help"]):
        frozen.start(arguments)
    assert not boxes
    assert commands == [
        [],
        ["play", str(tmp_path / OPENING_KIT)],
        ["play", str(tmp_path / "my map.json")],
        ["replay", str(tmp_path / "won.REPLAY")],
        ["list"],
        ["--help"],
    ]


@pytest.mark.parametrize("console", [True, False])
def test_a_crash_after_a_double_click_is_shown_with_where_the_log_is(boxes, muster, monkeypatch, home, console):
    monkeypatch.setattr("game.cli.window.show", lambda *_, **__: 1 / 0)
    if not console:
        monkeypatch.setattr(sys, "stdout", None)
        monkeypatch.setattr(sys, "stderr", None)
    assert frozen.start([]) == 1
    assert len(boxes) == 1 and "ZeroDivisionError" in boxes[0] and str(home) in boxes[0]
    assert "Traceback" in (home / "muster.log").read_text(encoding="utf-8")


def test_a_command_in_a_script_never_waits_at_a_box(boxes, capsys):
    assert frozen.start(["forces", "no_such_map"]) == 1
    assert not boxes and "no such file" in capsys.readouterr().err


def test_with_no_console_a_command_points_to_the_program_that_has_one(boxes, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert frozen.start(["--version"]) == 0 and f"run {CONSOLE_PROGRAM}." in boxes[0]


@pytest.mark.parametrize("own", [None, "/opt/lib"])
def test_a_browser_gets_the_users_library_path(monkeypatch, own):
    monkeypatch.setattr(
        os, "environ", {"LD_LIBRARY_PATH": "_internal"} | ({"LD_LIBRARY_PATH_ORIG": own} if own else {})
    )
    frozen.restore_library_path()
    assert os.environ.get("LD_LIBRARY_PATH") == own
